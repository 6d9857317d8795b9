"""Describes real Matplotlib figures from their artists, so that it does not matter who drew them or how."""

from __future__ import annotations

import inspect
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial, wraps
from importlib import import_module
from itertools import count
from typing import Any

import numpy as np
from matplotlib import collections, ticker
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.colors import to_hex
from matplotlib.dates import date2num
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import StepPatch, Wedge
from matplotlib.text import Text
from msgspec.structs import replace

from grader.runtime.figures.description import Captions, Drawn, FigureLog, MarkKind, Moment, Point

# Dots coloured through a colour map get one of two colours: one for the lowest value, one for all others.
_LOWEST, _OTHERS = "#1f77b4", "#d62728"
_ADDERS = ("add_line", "add_collection", "add_patch", "add_image", "add_artist", "axline", "text", "annotate")
_observers: list[Observer] = []  # the active observer, if any

mark = partial(Drawn, 0, 0, 0)  # makes a mark whose time and axes are filled in later
Reading = Callable[[], Iterable[Drawn]]


@dataclass
class _DrawnEntry:
    """Something drawn. Its marks are read as late as possible, since a library may adjust an artist after
    adding it.
    """

    axes: int
    moment: Moment
    read: Reading

    def freeze(self) -> None:
        try:
            marks = list(self.read())
        except Exception:
            marks = [mark("other", [])]
        self.read = lambda: marks


@dataclass
class _AxesState:
    id: int
    entries: list[_DrawnEntry] = field(default_factory=list)


class Observer:
    """Notes what is drawn on real axes, from now until `finish`."""

    def __init__(self, log: FigureLog) -> None:
        self.log, self.is_busy = log, False
        self.lines: dict[Line2D, _DrawnEntry] = {}
        self.counted = deque[tuple[Any, Any, Any]](maxlen=50)  # by `np.histogram`: values, counts and edges
        self._entries: list[_DrawnEntry] = []
        self._panels: dict[Any, _AxesState] = {}
        self._ids = count()
        _install()
        _observers[:] = [self]

    def note(self, axes: Any, read: Reading) -> _DrawnEntry:
        if axes not in self._panels:
            self._panels[axes] = _AxesState(next(self._ids))
        panel = self._panels[axes]
        panel.entries.append(entry := _DrawnEntry(panel.id, self.log.now(), read))
        self._entries.append(entry)
        return entry

    def added(self, axes: Any, artist: Any) -> None:
        def read() -> Iterable[Drawn]:
            is_shown = artist.get_visible() and (self.log.is_history or artist.axes is not None)
            return marks_of(artist) if is_shown else ()

        entry = self.note(axes, read)
        if isinstance(artist, Line2D) and self.log.is_history:
            self.lines[artist] = entry

    def close(self, axes: Any) -> None:
        """Reads axes that are about to be cleared. What is drawn on them next has another id."""
        if (panel := self._panels.pop(axes, None)) is None:
            return
        is_key = hasattr(axes, "_colorbar")
        for entry in panel.entries:
            if is_key or axes.name != "rectilinear":
                entry.read = list if is_key else lambda: [mark("other", [])]
            entry.freeze()
        if not is_key:
            self.log.figures.captions[panel.id] = _captions(axes)

    def finish(self) -> None:
        _observers.clear()
        for axes in list(self._panels):
            self.close(axes)
        for entry in self._entries:
            for each in entry.read():
                index, location = entry.moment
                self.log.add(replace(each, trace_index=index, location=location, axes=entry.axes))


@cache
def _install() -> None:
    def hook(owner: object, name: str, handle: Callable[..., Any]) -> None:
        """Wraps a method or function. Only the outermost call is handled, so the rectangles that `bar`
        adds are not separate marks.
        """
        real = getattr(owner, name)

        @wraps(real)
        def method(*arguments: Any, **options: Any) -> Any:
            if not (arguments and _observers) or (observer := _observers[0]).is_busy:
                return real(*arguments, **options)
            observer.is_busy = True
            try:
                return handle(observer, arguments[0], partial(real, *arguments, **options))
            finally:
                observer.is_busy = False

        setattr(owner, name, method)

    for name in _ADDERS:
        hook(Axes, name, _adding)
    for name in ("set_data", "set_xdata", "set_ydata"):
        hook(Line2D, name, _moving)
    hook(Axes, "clear", _clearing)
    for name, read in _CALLS.items():
        hook(Axes, name, partial(_calling, read))
    hook(np, "histogram", _counting)


def _adding(observer: Observer, axes: Any, call: partial[Any]) -> Any:
    observer.added(axes, artist := call())
    return artist


def _moving(observer: Observer, line: Line2D, call: partial[Any]) -> None:
    if entry := observer.lines.get(line):
        entry.freeze()
    call()
    if entry and line.axes:
        observer.added(line.axes, line)


def _clearing(observer: Observer, axes: Any, call: partial[Any]) -> None:
    observer.close(axes)
    call()


def _counting(observer: Observer, values: Any, call: partial[Any]) -> Any:
    counts, edges = result = call()
    if call.keywords.get("weights") is None:
        observer.counted.append((np.array(values), counts.copy(), edges.copy()))
    return result


def _with_samples(observer: Observer, bars: Drawn, axes: Any) -> Drawn:
    """Bars that fill the bins of `np.histogram`, as seaborn's do, are a histogram of its values."""
    middles, lengths = np.reshape(bars.points, (-1, 2)).T
    for values, counts, edges in reversed(observer.counted) if bars.kind in ("bars", "hbars") else ():
        if len(counts) == len(lengths) > 1 and counts.any() and lengths.any() and values.dtype.kind in "iuf":
            fills = np.allclose([middles, bars.shades], [(edges[1:] + edges[:-1]) / 2, np.diff(edges)])
            is_alike = np.allclose(lengths / lengths.sum(), counts / counts.sum())
            if fills and is_alike and not _names(axes.xaxis if bars.kind == "bars" else axes.yaxis):
                return replace(bars, samples=np.sort(values[np.isfinite(values)] * 1.0).tolist())
    return bars


def _calling(read: Callable[..., Iterable[Drawn]], observer: Observer, axes: Any, call: partial[Any]) -> Any:
    result = call()
    if read is _bars:
        observer.note(axes, lambda: (_with_samples(observer, each, axes) for each in read(result, call)))
    else:  # it reads the arguments, which the script may go on to change
        observer.note(axes, partial(read, result, call)).freeze()
    return result


def marks_of(artist: Any) -> Iterator[Drawn]:
    label = "" if isinstance(artist, Text) else label_of(artist.get_label())
    if isinstance(artist, AxLine):
        ends = endless_line(artist.get_xy1(), artist.get_xy2(), artist.get_slope())
        yield line_mark(artist, ends, label=label)
    elif isinstance(artist, Line2D):
        # they differ between `set_xdata` and `set_ydata`
        if np.size(artist.get_xdata()) == np.size(artist.get_ydata()):
            yield line_mark(artist, _vertices(artist), label=label)
    elif isinstance(artist, collections.PathCollection):
        faces, values = artist.get_facecolor(), artist.get_array()
        colours = [to_hex(each) for each in (faces if len(faces) else artist.get_edgecolor())]  # type: ignore[arg-type]
        dots = pairs(np.ma.filled(np.ma.asarray(artist.get_offsets(), float), np.nan))
        yield dots_mark(dots, colours, None if values is None else np.ma.filled(values * 1.0, np.nan), label)
    elif isinstance(artist, collections.LineCollection):
        for segment in artist.get_segments():
            yield mark("line", pairs(segment), colours=[colour_of(artist)])
    elif isinstance(artist, Text):
        yield from symbol_marks(artist, getattr(artist, "xy", artist.get_position()), artist.get_text())
        if getattr(artist, "arrow_patch", None):
            yield mark("other", [])
    elif isinstance(artist, Wedge):
        share = (artist.theta2 - artist.theta1) / 360
        yield mark("wedge", [(0.0, float(share))], colours=[colour_of(artist)], label=label)
    elif isinstance(artist, StepPatch):
        heights, edges, _ = artist.get_data()
        yield _binned("bars", edges, heights, artist)
    elif type(artist).__name__ != "Legend":
        yield mark("other", [])


def line_mark(line: Line2D, points: list[Point], colour: str = "", label: str = "") -> Drawn:
    """The mark for these points, drawn in the style of `line`."""
    dashes = line.get_linestyle()
    kind: MarkKind = "line" if dashes != "None" and line.get_linewidth() and len(points) != 1 else "points"
    points = points if kind == "line" else [point for point in points if math.isfinite(sum(point))]
    return Drawn(0, 0, 0, kind, points, [], [colour or colour_of(line)], dashes == ":", label)


def dots_mark(dots: list[Point], colours: list[str], values: Any, label: str) -> Drawn:
    """The mark for a scatter plot. If `values` are given, they replace `colours` through a colour map."""
    shades = [] if values is None else np.ravel(values).astype(float).tolist()
    if shades:
        lowest = min(shades)
        colours = [_LOWEST if shade == lowest else _OTHERS for shade in shades]
    kept = [index for index, dot in enumerate(dots) if math.isfinite(dot[0] + dot[1])]

    def finite(items: list[Any]) -> list[Any]:
        return [items[index] for index in kept] if len(kept) < len(dots) == len(items) else items

    return mark("points", finite(dots), finite(shades), finite(colours), label=label)


def symbol_marks(style: Text, at: Any, text: str) -> Iterator[Drawn]:
    if len(symbol := text.strip()) in (1, 2) and all(
        isinstance(each, int | float | np.number) for each in at
    ):
        colour = ascii(symbol) if (colour := to_hex(style.get_color())) == "#000000" else colour
        yield mark("symbol", [(float(at[0]), float(at[1]))], colours=[colour])


def grid_mark(data: tuple[Any, ...]) -> Drawn:
    if len(data) < 3:
        return mark("other", [])
    xs, ys = np.meshgrid(*data[:2]) if np.ndim(data[0]) == 1 else data[:2]
    rows, columns = (slice(0, size, 1 + size // 25) for size in np.shape(data[2]))
    x, y, z = (np.asarray(grid, float)[rows, columns].ravel().tolist() for grid in (xs, ys, data[2]))
    return mark("grid", list(zip(x, y, strict=True)), z)


def endless_line(start: Any, end: Any, slope: float | None) -> list[Point]:
    x, y = map(float, start)
    if end is None:
        end = (x, y + 1) if math.isinf(slope or 0) else (x + 1, y + (slope or 0))
    return [(x, y), (float(end[0]), float(end[1]))]


def pairs(rows: Any) -> list[Point]:
    return [(x, y) for x, y in np.asarray(rows, float).reshape(-1, 2).tolist()]


def label_of(label: object) -> str:
    """Matplotlib leaves out of legends the labels that begin with an underscore."""
    return "" if label is None or str(label).startswith("_") else clean(label)


def colour_of(artist: Any) -> str:
    """The artist's colour, or an empty string if it has no single one."""
    if isinstance(artist, Line2D):
        return to_hex(artist.get_color())
    is_mapped = isinstance(artist, collections.Collection) and artist.get_array() is not None
    if is_mapped or not hasattr(artist, "get_facecolor"):
        return ""
    faces, edges = (np.reshape(each, (-1, 4)) for each in (artist.get_facecolor(), artist.get_edgecolor()))
    is_filled = faces[:, 3].any() and not isinstance(artist, collections.LineCollection)
    return next((to_hex(each) for each in (faces if is_filled else edges)), "")


def _vertices(line: Any) -> list[Point]:
    """A line's points. pandas plots a regular time series in its own periods, which are converted to
    Matplotlib's days.
    """
    points = pairs(line.get_xydata())
    if frequency := getattr(line.axes, "freq", None):
        periods = import_module("pandas").PeriodIndex.from_ordinals(
            [int(x) for x, _ in points], freq=frequency
        )
        return pairs(np.column_stack([date2num(periods.to_timestamp()), [y for _, y in points]]))  # type: ignore[no-untyped-call]
    return points


def _bars(container: Any, call: partial[Any]) -> Iterator[Drawn]:
    is_upright = container.orientation != "horizontal"
    points, thicknesses = [], []
    for bar in container:
        start, thickness, length = (
            (bar.get_x(), bar.get_width(), bar.get_height())
            if is_upright
            else (bar.get_y(), bar.get_height(), bar.get_width())
        )
        points.append((float(start + thickness / 2), float(length)))
        thicknesses.append(float(thickness))
    colours = list(map(colour_of, container))
    colours = colours[:1] if len(set(colours)) == 1 else colours
    yield mark(
        "bars" if is_upright else "hbars",
        points,
        thicknesses,
        colours,
        False,
        label_of(container.get_label()),
    )
    if container.errorbar:
        yield from _error_bars(container.errorbar, call)


def _error_bars(container: Any, _: partial[Any]) -> Iterator[Drawn]:
    """The data, if they are drawn, and each error bar. Its caps are decoration."""
    data, _caps, bars = container.lines
    yield from marks_of(data) if data else ()
    yield from (replace(each, kind="error") for artist in bars for each in marks_of(artist))


def _histogram(result: Any, call: partial[Any]) -> Iterator[Drawn]:
    """Reads a histogram from its counts, since its shapes depend on its `histtype`."""
    given = inspect.signature(call.func).bind(*call.args, **call.keywords).arguments
    counts, edges, shapes = result
    series, counts = [given["x"]], np.atleast_2d(counts)
    if len(counts) > 1:
        series = list(np.asarray(given["x"]).T if hasattr(given["x"], "shape") else given["x"])
    if given.get("stacked") or given.get("histtype") == "barstacked":
        counts = np.diff(counts, axis=0, prepend=0)
    kind: MarkKind = "hbars" if given.get("orientation") == "horizontal" else "bars"
    is_plain = given.get("weights") is None and not given.get("cumulative")
    for values, heights, parts in zip(series, counts, shapes if len(counts) > 1 else [shapes], strict=True):
        try:
            samples = np.sort(np.asarray(values, float).ravel()) if is_plain else np.empty(0)
        except (TypeError, ValueError):  # names or dates
            samples = np.empty(0)
        yield replace(_binned(kind, edges, heights, parts[0]), samples=samples[np.isfinite(samples)].tolist())


def _binned(kind: MarkKind, edges: Any, heights: Any, shape: Any) -> Drawn:
    points = pairs(np.column_stack([(edges[:-1] + edges[1:]) / 2, heights]))
    return mark(
        kind, points, (np.diff(edges) * 1.0).tolist(), [colour_of(shape)], False, label_of(shape.get_label())
    )


def _boxes(parts: Any, call: partial[Any]) -> Iterator[Drawn]:
    statistics = call.args[1] if call.args[1:] else call.keywords["bxpstats"]
    for box, median in zip(statistics, parts["medians"], strict=True):
        xs, ys = median.get_xydata().T
        position = xs.mean() if xs[0] != xs[-1] else ys.mean()
        yield mark("box", [(float(position), float(box["med"]))], [float(box["q1"]), float(box["q3"])])


_CALLS: dict[str, Callable[[Any, partial[Any]], Iterable[Drawn]]] = {
    "bar": _bars,
    "errorbar": _error_bars,
    "hist": _histogram,
    "bxp": _boxes,
    **dict.fromkeys(("contour", "contourf", "pcolormesh"), lambda _, call: [grid_mark(call.args[1:])]),
}


def _captions(axes: Any) -> Captions:
    figure = axes.figure
    twins = [axes, *(each for each in figure.axes if each.bbox.bounds == axes.bbox.bounds)]
    titles = (each.get_title(side) for each in twins for side in ("center", "left", "right"))
    x_labels = (each.get_xlabel() for each in (axes, *axes.get_shared_x_axes().get_siblings(axes)))
    y_labels = (each.get_ylabel() for each in (axes, *axes.get_shared_y_axes().get_siblings(axes)))
    legends = [*filter(None, (each.get_legend() for each in twins)), *figure.legends]
    entries = (
        zip(each.get_texts(), each.legend_handles, strict=False) for each in legends if each.get_visible()
    )
    return Captions(
        _first(*titles, figure.get_suptitle()),
        _first(*x_labels, figure.get_supxlabel()),
        _first(*y_labels, figure.get_supylabel()),
        [(clean(text.get_text()), colour_of(handle)) for text, handle in next(entries, ())],
        _names(axes.xaxis),
        _names(axes.yaxis),
        hasattr(axes, "freq") or "Date" in type(axes.xaxis.get_major_locator()).__name__,
        axes.get_xscale(),
        axes.get_yscale(),
    )


def _names(axis: Any) -> list[tuple[float, str]]:
    formatter = axis.get_major_formatter()
    is_fixed = isinstance(axis.get_major_locator(), ticker.FixedLocator)
    is_named = isinstance(formatter, ticker.FixedFormatter | StrCategoryFormatter)
    if not is_named and not (is_fixed and isinstance(formatter, ticker.FuncFormatter)):
        return []
    places = axis.get_majorticklocs()[:500]
    return [(float(at), clean(name)) for at, name in zip(places, formatter.format_ticks(places), strict=True)]


def _first(*texts: str) -> str:
    return next(filter(None, map(clean, texts)), "")


def clean(text: object) -> str:
    return str(text).strip()[:200].encode(errors="replace").decode()
