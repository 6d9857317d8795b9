"""Python values as JSON data that keeps their types, and back: for calls to student code, and for packs.

Lists and scalars stand for themselves. Anything else is an object with one key, `{tag: content}`, where the
content is packed in turn. Unpacking runs no code from the data and expects any data, since a child can send
anything. numpy and pandas are imported only to unpack one of their values.
"""

import dataclasses
import datetime as dt
import math
import numbers
import re
import sys
from collections import UserList, UserString, deque, namedtuple
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec

from grader.model import arrays

MOST_ITEMS = 200_000
MOST_LEVELS = 45
_MOST_BITS = 100_000  # of a fraction's numerator and denominator, since reducing them takes quadratic time
_MOST_CLASSES = 50  # record classes created while unpacking one value
_MOST_FIELDS = 200

Readers = Mapping[str, Callable[[Any], Any]]  # by tag: from the unpacked content to the value


@dataclasses.dataclass(frozen=True)
class File:
    """An argument that the function receives as a path. Without content, the function is to write it."""

    name: str
    content: str | bytes | None = None

    def __repr__(self) -> str:
        return repr(self.name)


@dataclasses.dataclass(frozen=True)
class Expression:
    """An argument given by its source, such as `lambda x: x + 1`. Unpacking it does not evaluate it."""

    source: str

    def __repr__(self) -> str:
        return self.source


@dataclasses.dataclass(frozen=True)
class Opaque:
    """Stands for an object that could not be copied. A check takes it to equal nothing."""

    text: str

    def __repr__(self) -> str:
        return self.text


class TooLargeError(Exception):
    """A value has more than `MOST_ITEMS` items or `MOST_LEVELS` levels."""


class Packer:
    """Packs values, and counts their `size` together. Override `other`, `record` or `opaque` to extend it."""

    def __init__(self) -> None:
        self.size = 0

    def pack(self, value: Any, level: int = 0) -> Any:
        kind = type(value)
        self.size += 1
        if kind is float:
            return value if math.isfinite(value) else {"float": repr(value)}
        if (kind is int and -(2**63) < value < 2**63) or kind is bool or value is None:
            return value
        if self.size > MOST_ITEMS or level > MOST_LEVELS:
            raise TooLargeError
        if kind is list:
            return [self.pack(item, level + 1) for item in value]
        if kind is tuple:
            return {"tuple": self._each(value, level)}
        return self._text(value) if kind is str else self.other(value, level)

    def other(self, value: Any, level: int) -> Any:
        """Anything but a plain scalar, list or tuple. A subclass of a known type is packed as that type."""
        if isinstance(value, str | UserString):
            return self._text(value if isinstance(value, str) else value.data)
        if isinstance(value, numbers.Number):
            return self._number(value, level)
        if isinstance(value, File | Opaque):
            is_file = isinstance(value, File)
            return {"file": self._each(dataclasses.astuple(value), level)} if is_file else self.opaque(value)
        if isinstance(value, Expression):
            return {"expression": self._text(value.source)}
        if (fields := fields_of(value)) is not None:
            return self.record(value, fields, level)
        if isinstance(value, tuple):
            return {"tuple": self._each(value, level)}
        if isinstance(value, Mapping):
            return {"dict": self._each((part for pair in value.items() for part in pair), level)}
        if isinstance(value, list | UserList | deque | range | MappingView | Iterator):
            return self._each(value, level)  # type: ignore[arg-type]
        if isinstance(value, Set):
            tag = "frozenset" if isinstance(value, frozenset) else "set"
            return {tag: sorted(self._each(value, level), key=repr)}
        if isinstance(value, bytes | bytearray):
            self._count(len(value) // 4)
            return {"bytes": value.hex()}
        return self._library_value(value, level)

    def record(self, value: Any, fields: Mapping[str, Any], level: int) -> Any:
        """A dataclass, a msgspec struct or a named tuple: the name of its class, and its fields."""
        tag = "namedtuple" if isinstance(value, tuple) else "record"
        return {tag: [type(value).__name__, self.pack(fields, level + 1)]}

    def opaque(self, value: Any) -> Any:
        """What stands for a value that cannot be copied."""
        return {"opaque": self._text(re.sub(r" at 0x\w+", "", repr(value))[:200])}

    def _count(self, items: int) -> None:
        self.size += items
        if self.size > MOST_ITEMS:
            raise TooLargeError

    def _each(self, items: Iterable[Any], level: int) -> list[Any]:
        self._count(len(listed := list(islice(items, MOST_ITEMS + 1))) // 2)
        return [self.pack(item, level + 1) for item in listed]

    def _text(self, text: str) -> str:
        self._count(len(text) // 8)
        return str.encode(text, errors="backslashreplace").decode()

    def _number(self, value: Any, level: int) -> Any:
        if isinstance(value, int):
            self._count(value.bit_length() // 32)
            return int(value) if abs(value) < 2**63 else {"int": hex(value)}
        if isinstance(value, Fraction):
            return {"fraction": self._each((value.numerator, value.denominator), level)}
        if isinstance(value, Decimal):
            return {"decimal": self._text(str(value))}
        if isinstance(value, numbers.Integral):
            return self._library_value(value, level)
        if isinstance(value, numbers.Real):
            return self.pack(float(value))
        if isinstance(value, numbers.Complex):
            return {"complex": self._each((value.real, value.imag), level)}
        return self.opaque(value)

    def _library_value(self, value: Any, level: int) -> Any:
        if "numpy" in sys.modules:
            self._count(arrays.size(value) // 2)
            if parts := arrays.split(value):
                return {parts[0]: self.pack(parts[1], level + 1)}
        for kind in (dt.datetime, dt.date, dt.time):
            if isinstance(value, kind):
                return {kind.__name__: kind.isoformat(value)}  # type: ignore[arg-type]
        if isinstance(value, dt.timedelta):
            return {"timedelta": [value.days, value.seconds, value.microseconds]}
        if hasattr(type(value), "tolist"):
            return self.pack(value.tolist(), level + 1)
        return self.opaque(value)


def pack(value: Any, packer: Packer | None = None) -> Any:
    """Ranges, deques and iterators become lists, and numpy's scalars plain ones."""
    try:
        return (packer or Packer()).pack(value)
    except TooLargeError:
        return {"opaque": f"<{type(value).__name__}: …>"}


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of a dataclass, a msgspec struct or a named tuple. None for anything else."""
    if dataclasses.is_dataclass(type(value)):
        names = [field.name for field in dataclasses.fields(value)]
    elif isinstance(value, msgspec.Struct):
        names = list(value.__struct_fields__)
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        names = list(value._fields)
    else:
        return None
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def unpack(data: Any, *, lists: bool = False, readers: Readers | None = None, strict: bool = False) -> Any:
    """The value that was packed. A part that makes no sense becomes an `Opaque`, or raises if `strict`.

    With `lists`, tuples and arrays become lists wherever they can, and fractions and decimals become floats.
    `readers` add tags or replace ours. They too may be given anything.
    """
    return _Unpacker(readers or {}, strict).unpack(data, lists) if type(data) in (list, dict) else data


class _Unpacker:
    def __init__(self, readers: Readers, strict: bool) -> None:
        self._readers, self._strict = readers, strict
        self._classes: set[tuple[Any, ...]] = set()

    def unpack(self, data: Any, lists: bool = False) -> Any:
        if type(data) is list:
            return [self.unpack(item, lists) if type(item) in (list, dict) else item for item in data]
        if type(data) is not dict:
            return data
        try:
            ((tag, content),) = data.items()
            value = self._tagged(tag, content, lists)
            return _as_plain(tag, value) if lists else value
        except Exception:
            if self._strict:
                raise
            return Opaque("<?>")

    def _tagged(self, tag: str, content: Any, lists: bool) -> Any:
        if tag in self._readers:
            return self._readers[tag](self.unpack(content))
        match tag:
            case "tuple":
                return self.unpack(list(content), True) if lists else tuple(self.unpack(content))
            case "dict":
                values = self.unpack(content[1::2], lists)
                return dict(zip(map(self._key, content[::2]), values, strict=True))
            case "set" | "frozenset":
                return (set if lists or tag == "set" else frozenset)(map(self._key, content))
            case "record" | "namedtuple":
                name, fields = self.unpack(content, lists)
                self._classes.add(key := (tag, str(name)[:100], tuple(fields)))
                if len(self._classes) > _MOST_CLASSES or len(fields) > _MOST_FIELDS:
                    raise TooLargeError
                return class_like(*key)(*fields.values())
        read = _READERS.get(tag) or arrays.READERS.get(tag)
        return read(self.unpack(content)) if read else Opaque(str(content)[:200])

    def _key(self, data: Any) -> Any:
        return _hashable(self.unpack(data))


def _hashable(value: Any) -> Any:
    """Makes a key hashable, since packs of format 1 wrote a frozen set as a set."""
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if type(value) is tuple else value


def _as_plain(tag: str, value: Any) -> Any:
    if tag in ("fraction", "decimal"):
        return float(value)
    return value.tolist() if tag == "array" else list(value) if tag == "namedtuple" else value


@lru_cache(maxsize=4 * _MOST_CLASSES)
def class_like(tag: str, name: str, fields: tuple[str, ...]) -> Any:
    """A class with the name and the fields of the original, and none of its code."""
    if tag == "namedtuple":
        return namedtuple(name, fields, rename=True)
    if any(field.startswith("__") for field in fields):
        raise ValueError("a field cannot replace a special method")
    return dataclasses.make_dataclass(name, fields, unsafe_hash=True)


def _fraction(terms: list[int]) -> Fraction:
    numerator, denominator = terms
    if min(numerator.bit_length(), denominator.bit_length()) > _MOST_BITS:
        raise TooLargeError
    return Fraction(numerator, denominator)


def _decimal(text: str) -> Decimal:
    """Refuses a decimal such as `1e999999999`, which is short to send but takes forever to compare with an
    integer.
    """
    if (value := Decimal(text)).is_snan() or abs(value.adjusted()) > _MOST_BITS:
        raise TooLargeError
    return value


_READERS: Readers = {
    "int": lambda digits: int(digits, 16),
    "float": float,
    "complex": lambda parts: complex(*parts),
    "fraction": _fraction,
    "decimal": _decimal,
    "bytes": bytes.fromhex,
    "file": lambda parts: File(*parts),
    "expression": lambda source: Expression(str(source)),
    "datetime": dt.datetime.fromisoformat,
    "date": dt.date.fromisoformat,
    "time": dt.time.fromisoformat,
    "timedelta": lambda parts: dt.timedelta(*parts),
}
