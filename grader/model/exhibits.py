"""Evidence for a verdict: plots, tables, listings and diagrams. Checks describe it, and reports draw it."""

from typing import Literal

from msgspec import Struct

from grader.model.messages import Scalar, Words

Point = tuple[float, float]


class Series(Struct, frozen=True):
    """`points` are dots, `line` joins them, `faint` is a line in the background, `bars` stand on zero."""

    style: Literal["points", "line", "faint", "bars"]
    points: tuple[Point, ...]
    label: Scalar = ""
    colour: str = ""  # "#rrggbb"; empty lets the report choose


class Plot(Struct, frozen=True, tag=True):
    """If the plot has dots, the axes are fitted to them and the lines are clipped to that window."""

    title: Words
    series: tuple[Series, ...]
    x_label: Scalar = ""
    y_label: Scalar = ""
    x_names: tuple[tuple[float, str], ...] = ()  # ticks that bear a name, in place of numbers


class Table(Struct, frozen=True, tag=True):
    title: Words
    header: tuple[Scalar, ...]
    rows: tuple[tuple[Scalar, ...], ...]
    marked: tuple[int, ...] = ()  # indices of the rows to emphasise


class Verbatim(Struct, frozen=True, tag=True):
    """Code, output or an answer, exactly as written."""

    title: Words
    text: str


class Node(Struct, frozen=True):
    label: Scalar
    layer: int
    shape: Literal["box", "round"] = "box"


class Edge(Struct, frozen=True):
    start: int  # index in `Diagram.nodes`
    end: int
    label: Scalar = ""


class Diagram(Struct, frozen=True, tag=True):
    """Nodes in layers, such as a tree (`down`) or a network (`right`)."""

    title: Words
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    direction: Literal["down", "right"] = "down"


Exhibit = Plot | Table | Verbatim | Diagram
