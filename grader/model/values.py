"""Python values as JSON data, and back. What JSON lacks is written `{kind: content}`."""

import math
import numbers
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, MappingView, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

MOST_ITEMS = 200_000
MOST_LEVELS = 45


@dataclass(frozen=True)
class File:
    """An argument that the function receives as a path. Without content, the function is to write it."""

    name: str
    content: str | bytes | None = None

    def __repr__(self) -> str:
        return repr(self.name)


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data. It equals nothing."""

    text: str

    def __repr__(self) -> str:
        return self.text


class _TooLargeError(Exception):
    pass


class Packer:
    def __init__(self) -> None:
        self.size = 0

    def pack(self, value: Any, level: int = 0) -> Any:
        kind = type(value)
        self.size += 1
        if kind is float:
            return value if math.isfinite(value) else {"float": repr(value)}
        if kind is int and -(2**63) < value < 2**63 or kind is bool or value is None:  # noqa: RUF021
            return value
        if self.size > MOST_ITEMS or level > MOST_LEVELS:
            raise _TooLargeError
        if kind is list:
            return [self.pack(item, level + 1) for item in value]
        if isinstance(value, str):
            self._count(len(value) // 8)
            return str.encode(value, errors="backslashreplace").decode()
        return self._rarer(value, level)

    def _count(self, items: int) -> None:
        self.size += items
        if self.size > MOST_ITEMS:
            raise _TooLargeError

    def _rarer(self, value: Any, level: int) -> Any:
        def each(items: Iterable[Any]) -> list[Any]:
            self._count(len(listed := list(islice(items, MOST_ITEMS + 1))) // 2)
            return [self.pack(item, level + 1) for item in listed]

        if isinstance(value, tuple):
            return {"tuple": each(value)}
        if isinstance(value, Mapping):
            return {"dict": each(part for pair in value.items() for part in pair)}
        if isinstance(value, list | deque | range | MappingView | Iterator):
            return each(value)  # type: ignore[arg-type]
        if isinstance(value, Set):
            return {"set": sorted(each(value), key=repr)}
        if isinstance(value, int):
            self._count(value.bit_length() // 32)
            return int(value) if abs(value) < 2**63 else {"int": hex(value)}
        if isinstance(value, bytes | bytearray):
            self._count(len(value) // 4)
            return {"bytes": value.hex()}
        if isinstance(value, File):
            return {"file": each((value.name, value.content))}
        if isinstance(value, numbers.Real | Decimal) and not isinstance(value, numbers.Integral):
            return self.pack(float(value))
        if isinstance(value, complex):
            return {"complex": each((value.real, value.imag))}
        if hasattr(type(value), "tolist"):
            self._count(getattr(value, "size", 0) // 2)
            return self.pack(value.tolist(), level + 1)
        return {"opaque": self.pack(re.sub(r" at 0x\w+", "", repr(value))[:200])}


def pack(value: Any, packer: Packer | None = None) -> Any:
    """Arrays, ranges and iterators become lists, and numbers of any kind plain ones."""
    try:
        return (packer or Packer()).pack(value)
    except _TooLargeError:
        return {"opaque": f"<{type(value).__name__}: …>"}


def unpack(data: Any, *, lists: bool = False) -> Any:
    """With `lists`, tuples become lists wherever they can. Never raises, since a child can send anything."""
    if type(data) is list:
        return [unpack(item, lists=lists) if type(item) in (list, dict) else item for item in data]
    if type(data) is not dict:
        return data
    try:
        ((kind, content),) = data.items()
        match kind:
            case "tuple":
                return unpack(list(content), lists=True) if lists else tuple(unpack(content))
            case "dict":
                return dict(zip(map(_key, content[::2]), unpack(content[1::2], lists=lists), strict=True))
            case "set":
                return set(map(_key, content))
            case "int":
                return int(content, 16)
            case "float":
                return float(content)
            case "bytes":
                return bytes.fromhex(content)
            case "complex":
                return complex(*unpack(content))
            case "file":
                return File(*unpack(content))
        return Opaque(str(content)[:200])
    except (ValueError, TypeError, LookupError, OverflowError):
        return Opaque("<?>")


def _key(data: Any) -> Any:
    return _frozen(unpack(data))


def _frozen(value: Any) -> Any:
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_frozen, value)) if isinstance(value, tuple) else value
