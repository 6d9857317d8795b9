"""Weights, networks, certificates and traces as answers. All but traces prove themselves."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from math import lcm
from operator import mul

from grader.authoring import (
    Diagram,
    Edge,
    Exhibit,
    Fault,
    Kind,
    Message,
    Node,
    Plot,
    Series,
    Text,
    Typed,
    UnreadableError,
    Words,
    items,
    label,
    localised,
    named_items,
    pairs,
    read_exact,
    say,
)

Vector = tuple[Fraction | int, ...]
Layers = Sequence[Sequence[Vector]]
Examples = Sequence[tuple[Vector, int]]

MAX_WEIGHTS = 1500
_LIST = re.compile(r"[\[;]|, |,.*,|\d +-?\d|^\(.*,")
_SIDES = {"positif": "positive", "positifs": "positive", "positives": "positive", "+": "positive"} | {
    "negatif": "negative", "negatifs": "negative", "negatives": "negative", "-": "negative",
}  # fmt: skip


def _vector(typed: Typed, size: int, inputs: Sequence[str] = ()) -> Vector:
    """A weight may be named by its rank, as `w1`, or by its input, as `w_X`."""
    names = [f"w{i}" for i in range(size)]
    aliases = {f"{w}{name}": f"w{i}" for i, name in enumerate(inputs, 1) for w in ("w", "")}
    vector = tuple(map(read_exact, named_items(typed, names, aliases, whole=True)))
    if len(vector) != size:
        raise UnreadableError("cells.size", given=len(vector), wanted=size)
    return vector


def _is_flat(typed: Typed) -> bool:
    """Whether this is a list of numbers, and not of lists."""
    return all(isinstance(item, str) and not _LIST.search(item) for item in items(typed, whole=True))


def written(vector: Vector) -> str:
    return f"[{', '.join(f'{float(v):g}' if Fraction(f'{float(v):g}') == v else str(v) for v in vector)}]"


def _shown(x: Vector) -> str:
    return "".join(map(str, x)) if set(x) <= {0, 1} else f"({written(x)[1:-1]})"


def displayed(vector: Vector) -> Text:
    return localised(written(vector))


def _sum_of(side: Sequence[Vector]) -> Text:
    """Such as `3 × (1, 2) + (4, 0)`."""
    terms = [(f"{count} × " * (count > 1), localised(_shown(x))) for x, count in Counter(side).items()]
    return Text(*(" + ".join(times + x[lang] for times, x in terms) for lang in ("en", "fr")))


def _whole(cell: Vector) -> Vector:
    """The same cell with integer weights, which add up faster."""
    scale = lcm(*(w.denominator for w in cell))
    return tuple(w.numerator * (scale // w.denominator) for w in cell)


def _outputs(layers: Layers, x: Vector, fires: Callable[[Vector, Fraction | int], bool]) -> Vector:
    for layer in layers:
        x = tuple([int(fires(cell, sum(map(mul, cell[1:], x)))) for cell in layer])
    return x


def _strictly(cell: Vector, total: Fraction | int) -> bool:
    return cell[0] + total > 0


_MISREADINGS: Mapping[str, Callable[[Vector, Fraction | int], bool]] = {
    "loose-threshold": lambda cell, total: cell[0] + total >= 0,
    "threshold-sign": lambda cell, total: total > cell[0],
}


def _counter_example(layers: Layers, examples: Examples, message: str) -> Fault | None:
    layers = [[_whole(cell) for cell in layer] for layer in layers]
    for x, c in examples:
        if _outputs(layers, x, _strictly) != (c,):
            named = (
                id
                for id, fires in _MISREADINGS.items()
                if all(_outputs(layers, x, fires) == (c,) for x, c in examples)
            )
            return Fault(say(message, found=1 - c, input=localised(_shown(x))), mistakes=tuple(named)[:1])
    return None


def plane(title: Words, names: Sequence[str], examples: Examples, cell: Vector | None = None) -> Plot:
    """Examples with two inputs, and the line on which a cell's sum is zero."""
    series = [
        Series("points", tuple((float(x[0]), float(x[1])) for x, c in examples if c == k), sign)
        for k, sign in ((1, "+"), (0, "−"))
    ]
    if cell and any(cell[1:]):
        w0, w1, w2 = (float(w) / max(abs(float(each)) for each in cell) for w in cell)
        far = 2 + 2 * max(abs(float(v)) for x, _ in examples for v in x)
        if max(abs(w1), abs(w2)) > 1e-9:
            ends = [
                (t, -(w0 + w1 * t) / w2) if abs(w2) > abs(w1) else (-(w0 + w2 * t) / w1, t)
                for t in (-far, far)
            ]
            series.append(Series("line", tuple(ends), displayed(cell)))
    return Plot(title, tuple(series), names[0], names[1])


@dataclass(frozen=True)
class Weights(Kind[Vector, Vector]):
    """Any cell that is right on the examples."""

    proves_itself = True
    inputs: Sequence[str]
    examples: Examples

    def form(self) -> Message:
        return say("cells.weights-form", names="; ".join(["w0", *(f"w_{name}" for name in self.inputs)]))

    def read(self, typed: Typed) -> Vector:
        return _vector(typed, len(self.inputs) + 1, self.inputs)

    def fault(self, given: Vector, expected: object) -> Fault | None:
        return _counter_example([[given]], self.examples, "cells.wrong-cell")

    def write(self, expected: Vector) -> str:
        return written(expected)

    def draw(self, given: Vector, title: Words) -> list[Exhibit]:
        return [plane(title, self.inputs, self.examples, given)] if len(self.inputs) == 2 else []


@dataclass(frozen=True)
class Network(Kind[Layers, Layers]):
    """Any network that is right on the examples and has the required shape."""

    proves_itself = True
    inputs: Sequence[str]
    examples: Examples
    one_hidden_layer: bool = False
    fan_in: int | None = None  # the most inputs of a hidden cell
    span: int | None = None  # the largest distance between two inputs of a hidden cell
    counting: bool = False  # hidden cell i fires from i ones on; the cells may come in any order

    def form(self) -> Message:
        return say("cells.network-form", inputs=tuple(self.inputs))

    def read(self, typed: Typed) -> Layers:
        layers: list[list[Vector]] = []
        width, size = len(self.inputs), 0
        for layer in [typed] if _is_flat(typed) else items(typed):
            cells = [layer] if _is_flat(layer) else items(layer)
            if (size := size + len(cells) * (width + 1)) > MAX_WEIGHTS:
                raise UnreadableError("unreadable.too-big")
            layers.append([_vector(cell, width + 1) for cell in cells])
            width = len(cells)
        if width != 1:
            raise UnreadableError("cells.last-layer")
        return layers

    def fault(self, given: Layers, expected: object) -> Fault | None:
        if self.one_hidden_layer and len(given) != 2:
            return Fault(say("cells.depth", count=len(given) - 1))
        for number, cell in enumerate(given[0], 1):
            used = [i for i, w in enumerate(cell[1:]) if w]
            if self.fan_in is not None and len(used) > self.fan_in:
                return Fault(say("cells.fan-in", cell=number, count=len(used), most=self.fan_in))
            if self.span is not None and used and used[-1] - used[0] > self.span:
                return Fault(say("cells.span", cell=number, distance=used[-1] - used[0], most=self.span))
        if fault := _counter_example(given, self.examples, "cells.wrong-network"):
            return fault
        return Fault(say("cells.not-counting")) if self.counting and not self._counts(given[0]) else None

    def _counts(self, hidden: Sequence[Vector]) -> bool:
        hidden = [_whole(cell) for cell in hidden]
        found = zip(*(_outputs([hidden], x, _strictly) for x, _ in self.examples), strict=True)
        wanted = (tuple(int(sum(x) > i) for x, _ in self.examples) for i in range(len(self.inputs)))
        return Counter(found) == Counter(wanted)

    def write(self, expected: Layers) -> str:
        return "[" + ", ".join(f"[{', '.join(map(written, layer))}]" for layer in expected) + "]"

    def draw(self, given: Layers, title: Words) -> list[Exhibit]:
        nodes = [Node(name, 0) for name in self.inputs]
        edges: list[Edge] = []
        previous = 0
        for depth, layer in enumerate(given, 1):
            first = len(nodes)
            for cell in layer:
                edges += [Edge(previous + i, len(nodes), float(w)) for i, w in enumerate(cell[1:]) if w]
                nodes.append(Node(say("answer.equals", name="w0", value=float(cell[0])), depth, "round"))
            previous = first
        return [Diagram(title, tuple(nodes), tuple(edges), "right")]


Sides = Mapping[str, Sequence[Vector]]


@dataclass(frozen=True)
class Certificate(Kind[Sides, Sides]):
    """As many inputs inside the class as outside, with the same sum: no cell can separate them."""

    proves_itself = True
    size: int
    examples: Examples

    def form(self) -> Message:
        return say("cells.certificate-form", size=self.size)

    def read(self, typed: Typed) -> Sides:
        given = [(label(name, ("positive", "negative"), _SIDES), value) for name, value in pairs(typed)]
        if sorted(name for name, _ in given) != ["negative", "positive"]:
            raise UnreadableError("cells.sides")
        return {name: [self._input(item) for item in items(value, whole=True)] for name, value in given}

    def _input(self, typed: Typed) -> Vector:
        is_bits = isinstance(typed, str) and re.fullmatch(r'"?[01]+"?', typed)
        return _vector(list(str(typed).strip('"')) if is_bits else typed, self.size)

    def fault(self, given: Sides, expected: object) -> Fault | None:
        positive, negative = given["positive"], given["negative"]
        if not positive or len(positive) != len(negative):
            return Fault(say("cells.unequal-sides", positive=len(positive), negative=len(negative)))
        classes = dict(self.examples)
        for side, c in (("positive", 1), ("negative", 0)):
            for x in given[side]:
                if classes.get(x) != c:
                    return Fault(say("cells.wrong-side", input=_shown(x), side=side))
        first, second = (tuple(map(sum, zip(*side, strict=True))) for side in (positive, negative))
        return (
            None
            if first == second
            else Fault(say("cells.unequal-sums", positive=written(first), negative=written(second)))
        )

    def write(self, expected: Sides) -> str:
        return (
            "{"
            + ", ".join(f"{name}: [{', '.join(map(written, side))}]" for name, side in expected.items())
            + "}"
        )

    def typeset(self, given: Sides) -> Message:
        positive, negative = given["positive"], given["negative"]
        first, second = (tuple(map(sum, zip(*side, strict=True))) for side in (positive, negative))
        return say(
            "cells.sums",
            positive=_sum_of(positive),
            negative=_sum_of(negative),
            first=localised(f"({written(first)[1:-1]})"),
            second=localised(f"({written(second)[1:-1]})"),
        )


@dataclass(frozen=True)
class Trace(Kind[Sequence[Vector], Sequence[Vector]]):
    """The weights after each correction. The rows before the first wrong one earn their share."""

    start: Vector
    limit: int | None = None  # rows past it are optional, but must be right

    def form(self) -> Message:
        return say("cells.trace-form")

    def read(self, typed: Typed) -> Sequence[Vector]:
        rows = [typed] if items(typed, whole=True) and _is_flat(typed) else items(typed)
        return [_vector(row, len(self.start)) for row in rows]

    def fault(self, given: Sequence[Vector], expected: Sequence[Vector]) -> Fault | None:
        wanted = len(expected[: self.limit])
        right = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(given, expected, strict=False))))
        if right == len(given) >= wanted:
            return None
        changes = [row for row, before in zip(given, [self.start, *given], strict=False) if row != before]
        if len(changes) < len(given) and self.fault(changes, expected) is None:
            return Fault(say("cells.idle-rows"), 0.5, ("idle-rows",))
        message = say("cells.wrong-row", row=right + 1) if right < len(given) else say("cells.unfinished")
        return Fault(message, right / max(len(given), wanted))

    def write(self, expected: Sequence[Vector]) -> str:
        return f"[{', '.join(map(written, expected[: self.limit]))}]"

    def is_like(self, drawn: Sequence[Vector], model: Sequence[Vector]) -> bool:
        rows, wanted = len(drawn[: self.limit]), len(model[: self.limit])
        return rows > 0 and abs(rows - wanted) <= max(1, wanted / 4)
