"""A script's figures as plain data, whether they were recorded or read from Matplotlib's own artists."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Point = tuple[float, float]
Moment = tuple[int, int]  # a trace index and a location, as the loop recorder counts them
MarkKind = Literal["points", "symbol", "line", "error", "grid", "bars", "hbars", "wedge", "box", "other"]

MOST_LINES = 150  # per axes in a history; beyond that, each new line replaces the last
MOST_POINTS = 100_000  # in all
_LONGEST = 2000  # points of one mark, in a history


class Drawn(Struct, frozen=True, array_like=True):
    """One mark. What `points` and `shades` hold depends on its kind.

    points       the dots, and the values that colour them if there are any
    symbol       where a text of one or two characters stands. If it has no colour, the text stands for one
    line         its vertices, or two points of an endless line
    error        the two ends of an error bar
    grid         a sample of a contour plot's points, and the value at each
    bars, hbars  each bar's middle and length, and its thickness
    wedge        (0, its share of the pie)
    box          (its position, the median), and the other two quartiles
    other        nothing: it cannot be read
    """

    trace_index: int
    location: int
    axes: int
    kind: MarkKind
    points: list[Point]
    shades: list[float] = []
    colours: list[str] = []  # one for the whole mark, or one for each point
    faint: bool = False
    label: str = ""
    samples: list[float] = []  # the values that a histogram counts, in increasing order

    @property
    def is_axis(self) -> bool:
        """Whether it is a line along an axis through the origin."""
        return self.kind == "line" and any(all(point[axis] == 0 for point in self.points) for axis in (0, 1))


class Captions(Struct, omit_defaults=True):
    """The words around one axes. A title, a label or a legend of the whole figure counts for each axes."""

    title: str = ""
    x_label: str = ""
    y_label: str = ""
    legend: list[tuple[str, str]] = []  # each text, and the colour beside it
    x_names: list[tuple[float, str]] = []  # ticks that bear a name
    y_names: list[tuple[float, str]] = []
    x_is_time: bool = False
    x_scale: str = "linear"
    y_scale: str = "linear"


class Figures(Struct):
    marks: list[Drawn] = []
    captions: dict[int, Captions] = {}  # by axes


class FigureLog:
    """Collects `figures`, up to a size limit.

    `now` dates each mark. A history keeps the marks that were later moved or removed; any other log holds the
    final state of each axes.
    """

    def __init__(self, now: Callable[[], Moment], *, is_history: bool) -> None:
        self.figures, self.now, self.is_history = Figures(), now, is_history
        self._room = MOST_POINTS
        self._lines: Counter[int] = Counter()

    def add(self, mark: Drawn) -> None:
        marks = self.figures.marks
        if self.is_history and len(mark.points) > _LONGEST:
            mark = replace(mark, points=mark.points[:_LONGEST], shades=mark.shades[:_LONGEST])
        if self.is_history and mark.kind == "line":
            self._lines[mark.axes] += 1
            is_repeat = marks and (marks[-1].axes, marks[-1].location) == (mark.axes, mark.location)
            if self._lines[mark.axes] > MOST_LINES and is_repeat:
                marks[-1] = mark
                return
        if (size := len(mark.points) + len(mark.samples) + 1) <= self._room:
            self._room -= size
            marks.append(mark)
        # flag the axes as incomplete, so that it is not judged as if whole
        elif not self.is_history and self._room > -100:
            self._room -= 1
            marks.append(Drawn(0, 0, mark.axes, "other", []))
