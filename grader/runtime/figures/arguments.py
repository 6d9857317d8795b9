"""Reads the arguments of the Matplotlib calls that the recorder handles, and gives up on any that it is
unsure of.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NoReturn, TypeVar, cast

import matplotlib.axes
import matplotlib.pyplot as pyplot
import numpy as np
from matplotlib.axes._base import _process_plot_format  # type: ignore[attr-defined]
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text

from grader.runtime.figures import artists

F = TypeVar("F", bound=Callable[..., Any])
_NUMBERS = {int, float, np.float64, np.int64}
_cycle: list[Any] = [None, []]  # the last cycle of styles, and its colours
given_up: list[bool] = []  # not empty, once the recorder has given up on this execution


class NeedsMatplotlib(BaseException):
    """Ends the execution so that it can be repeated with the real library.

    A script may catch it, so callers check `given_up` instead.
    """


def give_up() -> NoReturn:
    given_up.append(True)
    raise NeedsMatplotlib


def require(condition: object) -> None:
    if not condition:
        give_up()


def or_give_up(method: F) -> F:
    """Turns any error into giving up: only Matplotlib can tell whether the script is at fault, and with what
    message.
    """

    @wraps(method)
    def guarded(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            give_up()

    return cast(F, guarded)


def grid_place(position: tuple[int, ...]) -> tuple[int, ...]:
    rows, columns, index = map(int, str(position[0])) if len(position) == 1 else position or (1, 1, 1)
    require(all(isinstance(each, int | np.integer) for each in (rows, columns, index)))
    require(rows > 0 and 0 < index <= rows * columns)
    return rows, columns, index


def column(numbers: Any) -> list[float]:
    """Reads one number or one column of numbers. It gives up on names, dates, masked arrays and tables."""
    if type(numbers) is list and _NUMBERS.issuperset(map(type, numbers)):
        return list(map(float, numbers))  # the usual two ends of a line, without the cost of an array
    if type(numbers) in _NUMBERS:
        return [float(numbers)]
    array = np.asanyarray(numbers)
    require(type(array) is np.ndarray and array.dtype.kind in "biuf" and array.shape[1:] in ((), (1,)))
    return cast(list[float], array.astype(float).ravel().tolist())


def pop_label(options: dict[str, Any]) -> str:
    label = options.pop("label", None)
    require(label is None or type(label) is str or np.isscalar(label))
    return artists.label_of(label)


def caption(text: object, options: dict[str, Any], *placing: str) -> str:
    cached(
        Text, **{name: value for name, value in options.items() if value is not None and name not in placing}
    )
    return "" if text is None else artists.clean(text)


def colour_cycle() -> list[str]:
    styles = pyplot.rcParams["axes.prop_cycle"]
    if _cycle[0] is not styles:
        require(styles.keys == {"color"})
        _cycle[:] = styles, [to_hex(style["color"]) for style in styles]
    return cast(list[str], _cycle[1])


def cached(make: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """Calls `make`, which validates options by building a real artist outside any figure. Results
    are cached.
    """
    try:
        return _remembered(make, *arguments, **options)
    except TypeError:  # an argument is unhashable, such as a list
        return make(*arguments, **options)


@lru_cache(maxsize=500)
def _remembered(make: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    return make(*arguments, **options)


def line_style(form: str, **options: Any) -> tuple[Line2D, str]:
    """The style that a format string and options describe, and its colour if they give one."""
    given = zip(("linestyle", "marker", "color"), _process_plot_format(form) if form else (), strict=False)
    options = {name: value for name, value in given if value is not None} | matplotlib.cbook.normalize_kwargs(
        options, Line2D
    )
    line = Line2D([], [], **options)
    return line, "" if options.get("color") is None else artists.colour_of(line)


def check_dots(marker: Any = None, cmap: Any = None, plotnonfinite: bool = False, **options: Any) -> None:
    options = {name: value for name, value in options.items() if value is not None}
    require(not plotnonfinite and options.keys().isdisjoint(("facecolor", "facecolors", "fc", "norm")))
    MarkerStyle(marker or "o"), pyplot.get_cmap(cmap)
    PathCollection([]).set(**options)


def dot_colours(given: Any, count: int, *, may_map: bool) -> tuple[list[str], list[float]]:
    """Reads the colour argument of `scatter`: either colours, or values for a colour map. The other list is
    empty.
    """
    if given is None or isinstance(given, str):
        require(given != "none" if given else given is None)
        return [cached(to_hex, given)] if given else [], []
    items = list(given)
    if items and all(isinstance(each, str) for each in items):
        require(len(items) in (1, count))
        return [cached(to_hex, each) for each in items], []
    if may_map and len(items) == count > 0:
        return [], column(given)
    return [to_hex(cast(Any, tuple(column(given))))], []
