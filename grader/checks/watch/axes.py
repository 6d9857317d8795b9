"""What a script drew, one pair of axes at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.model.exhibits import Plot, Point, Series
from grader.model.messages import say
from grader.runtime.loops.protocol import Drawn

NEAR = 0.01  # an error below this share of the figure's size is not visible


@dataclass(frozen=True)
class DrawnAxes:
    marks: list[Drawn]

    @property
    def points(self) -> list[tuple[Point, str]]:
        """The dots with their colours. If there are none, symbols drawn as text count as dots."""
        kind = "points" if any(mark.kind == "points" for mark in self.marks) else "symbol"
        return [
            (point, mark.colours[index % len(mark.colours)] if mark.colours else "")
            for mark in self.marks
            if mark.kind == kind
            for index, point in enumerate(mark.points)
        ]

    @property
    def lines(self) -> list[Drawn]:
        """The prominent lines or, if all are faint, the last one. Axes drawn through the origin are
        left out.
        """
        lines = [m for m in self.marks if m.kind == "line" and len(m.points) > 1 and not m.is_axis]
        return [line for line in lines if not line.faint] or lines[-1:]

    @property
    def unreadable(self) -> bool:
        """Whether it holds a kind of drawing that is not recorded."""
        return any(mark.kind == "other" for mark in self.marks)

    def plot(self) -> Plot:
        by_colour: dict[str, list[Point]] = defaultdict(list)
        for point, colour in self.points[:600]:
            by_colour[_safe(colour)].append(point)
        lines = [mark for mark in self.marks if mark.kind == "line" and all(map(is_finite, mark.points))]
        earlier = lines[: -1 : 1 + len(lines) // 40]
        curves = [Series("faint", tuple(line.points[:: 1 + len(line.points) // 50])) for line in earlier]
        curves += [
            Series("points", tuple(filter(is_finite, p)), colour=colour) for colour, p in by_colour.items()
        ]
        curves += [
            Series("line", tuple(m.points[:300]), colour=_safe("".join(m.colours[:1]))) for m in lines[-1:]
        ]
        return Plot(say("watch.figure"), tuple(curves))


def axes_in(drawn: Iterable[Drawn]) -> list[DrawnAxes]:
    marks: dict[int, list[Drawn]] = defaultdict(list)
    for mark in drawn:
        marks[mark.axes].append(mark)
    return list(map(DrawnAxes, marks.values()))


def is_finite(point: Sequence[float]) -> bool:
    return all(abs(value) < 1e100 for value in point)


def _safe(colour: str) -> str:
    return colour if len(colour) == 7 and colour[0] == "#" and colour[1:].isalnum() else ""
