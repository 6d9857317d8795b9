"""The part of the value codec that takes numpy and pandas values apart, and rebuilds them.

Such a value can exist only once its library is imported, so `split` never needs to import one.
"""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

# Only these dtypes are accepted from the data, since one such as `U999999999` would exhaust the memory.
_NUMPY_DTYPE = re.compile(r"bool|object|(u?int|float|complex)\d{1,3}|(datetime|timedelta)64(\[\w{1,2}\])?")
_PANDAS_DTYPE = re.compile(r"str|string|boolean|(U?Int|Float)\d{1,2}|datetime64\[\w{1,2}, [\w/+:-]{1,40}\]")
_MOST_CHARACTERS = 4_000_000  # in an array of texts, where each takes the room of the longest


def size(value: Any) -> int:
    """How many items an array or a table holds, known without listing them."""
    is_theirs = type(value).__module__.partition(".")[0] in ("numpy", "pandas")
    count = getattr(value, "size", 0) if is_theirs else 0
    return count if isinstance(count, int) else 0


def split(value: Any) -> tuple[str, Any] | None:
    """Takes a value apart into a tag of `READERS` and simpler values. None if it is of no type known here."""
    numpy, pandas = sys.modules["numpy"], sys.modules.get("pandas")
    if isinstance(value, numpy.datetime64 | numpy.timedelta64):
        return "numpy-time", [int(value.astype("int64")), str(value.dtype)]
    if isinstance(value, numpy.ndarray) and value.ndim and not hasattr(value, "mask"):
        dtype = "str" if value.dtype.kind in "UT" else value.dtype.name
        if dtype == "str" or _NUMPY_DTYPE.fullmatch(dtype):
            items = value.astype("int64") if value.dtype.kind in "mM" else value
            return "array", [items.tolist(), dtype, list(value.shape)]
    if pandas is None:
        return None
    if isinstance(value, pandas.Series):
        return "series", [_column(value), _labels(value.index), value.name]
    if isinstance(value, pandas.DataFrame):
        columns = [_column(column) for _, column in value.items()]
        return "frame", [columns, _labels(value.index), _labels(value.columns)]
    if isinstance(value, pandas.Interval):
        return "interval", [value.left, value.right, value.closed]
    if isinstance(value, pandas.Period):
        return "period", [value.ordinal, value.freqstr]
    if value is pandas.NA or value is pandas.NaT:
        return "missing", str(value)
    return None


def _column(values: Any) -> list[Any]:
    """The items of a Series or an Index, and their dtype. A categorical dtype is its categories and
    `ordered`.
    """
    dtype = values.dtype
    if dtype.name == "category":
        return [values.tolist(), [dtype.categories.tolist(), bool(dtype.ordered)]]
    return [values.tolist(), str(dtype)]


def _labels(index: Any) -> list[Any]:
    return [[_column(index.get_level_values(level)) for level in range(index.nlevels)], list(index.names)]


def _array(content: list[Any]) -> Any:
    numpy = import_module("numpy")
    items, dtype, shape = content
    if dtype != "str" and not _NUMPY_DTYPE.fullmatch(dtype):
        raise ValueError(dtype)
    flat = [items]
    for length in shape:
        if any(type(row) is not list or len(row) != length for row in flat):
            raise ValueError("the items do not have the shape given")
        flat = [item for row in flat for item in row]
    if dtype == "str" and len(flat) * max(map(len, flat), default=0) > _MOST_CHARACTERS:
        dtype = "object"
    if dtype == "str":
        return numpy.array([str.__str__(item) for item in flat], dtype).reshape(shape)
    if "64[" in dtype:
        return numpy.fromiter(flat, "int64").astype(dtype).reshape(shape)
    return numpy.fromiter(flat, dtype, len(flat)).reshape(shape)


def _values(column: list[Any]) -> Any:
    pandas = import_module("pandas")
    items, dtype = column
    if isinstance(dtype, list):
        dtype = pandas.CategoricalDtype(*dtype)
    elif not (_NUMPY_DTYPE.fullmatch(dtype) or _PANDAS_DTYPE.fullmatch(dtype)):
        dtype = None  # pandas tells intervals and periods from the items
    return pandas.Series(list(items), dtype=dtype)


def _index(labels: list[Any]) -> Any:
    pandas = import_module("pandas")
    levels, names = labels
    if len(levels) > 1:
        return pandas.MultiIndex.from_arrays([_values(level) for level in levels], names=names)
    values = _values(levels[0])
    return pandas.Index(values, dtype=values.dtype, name=names[0])


def _series(content: list[Any]) -> Any:
    column, labels, name = content
    series = _values(column).set_axis(_index(labels))
    series.name = name
    return series


def _frame(content: list[Any]) -> Any:
    columns, rows, headings = content
    index = _index(rows)
    if any(len(items) != len(index) for items, _ in columns):
        raise ValueError("the columns do not have the length of the index")
    frame = import_module("pandas").DataFrame(dict(enumerate(map(_values, columns))), index=range(len(index)))
    return frame.set_axis(index).set_axis(_index(headings), axis="columns")


READERS: dict[str, Callable[[Any], Any]] = {
    "array": _array,
    "numpy-time": lambda parts: _array([parts[:1], parts[1], [1]])[0],
    "series": _series,
    "frame": _frame,
    "interval": lambda parts: import_module("pandas").Interval(*parts),
    "period": lambda parts: import_module("pandas").Period(ordinal=parts[0], freq=parts[1]),
    "missing": lambda name: getattr(import_module("pandas"), "NaT" if name == "NaT" else "NA"),
}
