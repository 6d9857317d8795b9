"""Mutable containers (lists, dicts, arrays), of which each process has a copy that is kept in sync with the
other's.

This lets a function sort its argument in place, and a test append to a list that an object holds.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from importlib import import_module
from operator import is_
from typing import Any, NamedTuple

from grader.model import values

_MOST_ITEMS = 2_000_000  # of an array or a table


class ItemAccess(NamedTuple):
    """How to read and replace a container's items, without running any method of a subclass."""

    read: Callable[[Any], list[Any]]
    refill: Callable[[Any, list[Any]], object]
    packed: bool = False  # its one item is its whole content, packed by the value codec


def _collection(kind: Any, add: Callable[[Any, list[Any]], object]) -> ItemAccess:
    def refill(container: Any, items: list[Any]) -> None:
        kind.clear(container)
        add(container, items)

    return ItemAccess(lambda container: list(kind.__iter__(container)), refill)


def _mapping(kind: Any) -> ItemAccess:
    def refill(container: Any, items: list[Any]) -> None:
        half = len(items) // 2
        kind.clear(container)
        for key, value in zip(items[:half], items[half:], strict=True):
            kind.__setitem__(container, key, value)

    return ItemAccess(lambda container: [*kind.keys(container), *kind.values(container)], refill)


def pack(value: object) -> Any:
    """Packs a value with the codec, with a size limit raised to fit a data set. Raises `TooLargeError`."""
    packer = values.Packer()
    packer.size -= _MOST_ITEMS
    return packer.pack(value)


def _packed(refill: Callable[[Any, Any], object]) -> ItemAccess:
    return ItemAccess(
        lambda whole: [pack(whole)], lambda whole, items: refill(whole, values.unpack(items[0])), True
    )


BY_TYPE: dict[type, ItemAccess] = {
    list: _collection(list, list.extend),
    set: _collection(set, set.update),
    deque: _collection(deque, deque.extend),
    dict: _mapping(dict),
    Counter: _mapping(dict),
    defaultdict: _mapping(dict),
    OrderedDict: _mapping(OrderedDict),
    bytearray: _packed(lambda buffer, new: buffer.__init__(new)),
}
# An instance of a class that both processes have is copied as its attributes.
ATTRIBUTES = ItemAccess(lambda instance: [vars(instance)], lambda instance, items: _adopt(instance, items[0]))
ARRAY = _packed(lambda array, new: array.__setitem__(..., new))
TABLE = _packed(lambda table, new: table.__init__(new))


def _adopt(instance: object, attributes: dict[str, Any]) -> None:
    object.__setattr__(instance, "__dict__", attributes)


def library_access(kind: type) -> ItemAccess | None:
    """For numpy's and pandas's types, which are recognised without importing either."""
    library = kind.__module__.partition(".")[0]
    if (library, kind.__name__) == ("numpy", "ndarray"):
        return ARRAY
    return TABLE if library == "pandas" and kind.__name__ in ("Series", "DataFrame") else None


def _place_in(whole: Any, view: Any) -> list[int] | None:
    """The offset and the strides of an array that is a view of another, in bytes."""
    if not (_holds(whole, view) and view.size and view.flags.writeable):
        return None
    bounds = import_module("numpy.lib.array_utils").byte_bounds
    (start, end), (low, high) = bounds(whole), bounds(view)
    return [view.ctypes.data - start, *view.strides] if start <= low and high <= end else None


def as_view(copy: Any, whole: Any, offset: int, *strides: int) -> Any:
    """The view at that place, if `whole` is laid out here as it is there.

    The place may come from hostile code, and NumPy's own check of it misses an empty buffer or an overflow.
    """
    if not _holds(whole, copy):
        return copy
    spans = [stride * (length - 1) for stride, length in zip(strides, copy.shape, strict=True)]
    low, high = (offset + sum(end(span, 0) for span in spans) for end in (min, max))
    if not 0 <= low <= high <= whole.nbytes - copy.itemsize:
        raise ValueError("a view lies outside its array")
    return type(copy)(copy.shape, copy.dtype, whole, offset, strides)


def _holds(whole: Any, part: Any) -> bool:
    are_arrays = type(whole) is type(part) and library_access(type(whole)) is ARRAY
    return bool(
        are_arrays and whole.flags.c_contiguous and whole.dtype == part.dtype and part.dtype.kind in "biufc"
    )


class Copies:
    """This process's copies, by number, each with the items that the other process last knew it to hold."""

    def __init__(self, objects: dict[int, Any]) -> None:
        self._objects = objects
        self._known: dict[int, tuple[ItemAccess, list[Any] | None]] = {}

    def __contains__(self, number: int) -> bool:
        return number in self._known

    def add(self, number: int, access: ItemAccess) -> None:
        self._known[number] = access, None

    def drop(self, number: int) -> None:
        del self._known[number]

    def read(self, number: int) -> list[Any]:
        """Reads a container's items for sending, and remembers them as known to the other process."""
        access = self._known[number][0]
        items = access.read(self._objects[number])
        self._known[number] = access, items
        return items

    def viewed_by(self, view: Any) -> list[int]:
        """The number of an array of which this one is a view, then its place there. Otherwise empty."""
        for number in self._known if view.base is not None else ():
            if place := _place_in(self._objects[number], view):
                return [number, *place]
        return []

    def is_packed(self, number: int) -> bool:
        return self._known[number][0].packed

    def refill(self, number: int, items: list[Any]) -> None:
        self._known[number][0].refill(self._objects[number], items)
        self.read(number)

    def changed(self) -> list[int]:
        changed = []
        for number, (access, known) in self._known.items():
            items = access.read(self._objects[number])
            if (
                known is None
                or len(items) != len(known)
                or not (items == known if access.packed else all(map(is_, items, known)))
            ):
                changed.append(number)
        return changed

    def unused(self) -> Iterator[int]:
        """The containers that nothing but this table refers to. Dropping them keeps `changed` quick."""
        for number in list(self._known):
            if sys.getrefcount(self._objects[number]) <= 2:  # the table, and this call
                yield number
