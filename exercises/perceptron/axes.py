"""The geometry of what a script drew on one pair of axes."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.watching import Curve, Drawn, Plot, say
from reference import perceptron
from reference.perceptron import Vector

Point = tuple[float, float]
NEAR = 0.01  # of the figure's size


@dataclass(frozen=True)
class Axes:
    marks: list[Drawn]

    @property
    def points(self) -> list[tuple[Point, str]]:
        """Failing dots, symbols written as text. Beside dots, those are only their labels."""
        kind = "points" if any(mark.kind == "points" for mark in self.marks) else "symbol"
        return [
            (point, mark.colours[index % len(mark.colours)] if mark.colours else "")
            for mark in self.marks
            if mark.kind == kind
            for index, point in enumerate(mark.points)
        ]

    @property
    def lines(self) -> list[Drawn]:
        """The lines that stand out or, if all are faint, the last. Axes through the origin are decoration."""
        lines = [m for m in self.marks if m.kind == "line" and len(m.points) > 1 and not _is_axis(m)]
        return [line for line in lines if not line.faint] or lines[-1:]

    def plot(self) -> Plot:
        by_colour: dict[str, list[Point]] = defaultdict(list)
        for point, colour in self.points[:600]:
            by_colour[_safe(colour)].append(point)
        lines = [mark for mark in self.marks if mark.kind == "line" and all(map(is_finite, mark.points))]
        earlier = lines[: -1 : 1 + len(lines) // 40]
        curves = [Curve("faint", tuple(line.points[:: 1 + len(line.points) // 50])) for line in earlier]
        curves += [
            Curve("points", tuple(filter(is_finite, p)), colour=colour) for colour, p in by_colour.items()
        ]
        curves += [
            Curve("line", tuple(m.points[:300]), colour=_safe("".join(m.colours[:1]))) for m in lines[-1:]
        ]
        return Plot(say("lab.figure.title"), tuple(curves))


def _safe(colour: str) -> str:
    return colour if len(colour) == 7 and colour[0] == "#" and colour[1:].isalnum() else ""


def is_finite(point: Sequence[float]) -> bool:
    return all(abs(value) < 1e100 for value in point)


def _is_axis(line: Drawn) -> bool:
    return any(all(point[axis] == 0 for point in line.points) for axis in (0, 1))


def is_boundary(mark: Drawn, weights: Vector, size: float) -> bool:
    if mark.kind == "grid":
        sides = [(perceptron.output(weights, p), s) for p, s in zip(mark.points, mark.shades, strict=False)]
        low, high = ([shade for side, shade in sides if side == k] for k in (0, 1))
        return bool(low and high) and (max(low) < min(high) or max(high) < min(low))
    norm = math.hypot(*weights[1:])
    return len(set(mark.points)) > 1 and all(
        is_finite(p) and abs(perceptron.activation(weights, p)) < NEAR * norm * max(size, math.hypot(*p) / 2)
        for p in mark.points
    )


def separates(line: Drawn, points: list[tuple[Point, str]]) -> bool:
    (x0, y0), (x1, y1) = line.points[0], line.points[-1]
    sides: dict[str, set[bool]] = defaultdict(set)
    for (x, y), colour in points:
        if abs(cross := (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) > 1e-9:
            sides[colour].add(cross > 0)
    return sorted(map(sorted, sides.values())) == [[False], [True]]
