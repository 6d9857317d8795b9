"""Reads and writes numbers wherever a script keeps them: in lists, arrays, dicts, objects, globals or
closures.
"""

import copy
import ctypes
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MethodType,
    ModuleType,
    NoneType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from grader.runtime.imports import is_students

_NUMBERS = (float, int, np.floating, np.integer, np.bool_, Fraction, Decimal)
SEQUENCE = (list, tuple, deque)
# Types that hold no numbers of the script's
OPAQUE = frozenset({str, NoneType, FunctionType, MethodType, BuiltinFunctionType, ModuleType, range})
SMALL = 12  # a longer sequence is data, not state
DEEPEST = 5


# Cached, since asking `isinstance` about `Fraction` is slow.
is_number: Callable[[type], bool] = cache(lambda kind: issubclass(kind, _NUMBERS))


def is_flat(value: Any) -> bool:
    """Whether it is a list, a tuple or an array that holds numbers only."""
    if type(value) is np.ndarray:
        return value.ndim == 1 and value.dtype.kind in "biuf"
    return type(value) in (list, tuple) and all(map(is_number, map(type, value)))


class Attribute(str):
    """In a path, a key that is an attribute's name rather than an index."""


Path = tuple[Any, ...]


def parts(value: Any) -> list[tuple[Any, Any]]:
    """The keys and contents of a container; nothing for anything else."""
    if isinstance(value, SEQUENCE) or (isinstance(value, np.ndarray) and value.ndim):
        return list(enumerate(value))
    if isinstance(value, dict):
        return list(value.items())
    if is_number(type(value)) or isinstance(value, str):
        return []
    if isinstance(value, SimpleNamespace) or is_students(value if isinstance(value, type) else type(value)):
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        return [(Attribute(n), getattr(value, n)) for n in names if n[:2] != "__" and hasattr(value, n)]
    return []


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every number inside a small value."""
    if is_number(type(value)):
        yield path, value
    elif len(path) < DEEPEST and len(contents := parts(value)) <= 2 * SMALL:
        for key, part in contents:
            yield from leaves(part, (*path, key))


def get(value: Any, path: Path) -> Any:
    for key in path:
        value = getattr(value, key) if type(key) is Attribute else value[key]
    return value


def put(value: Any, path: Path, new: Any, *, in_place: bool) -> Any:
    """Returns `value` with `new` at `path`. Immutable containers on the way are rebuilt."""
    if not path:
        return new
    key = path[0]
    part = put(get(value, path[:1]), path[1:], new, in_place=in_place) if path[1:] else new
    if isinstance(value, tuple):
        items = list(value)
        items[key] = part
        return remade(value, items)
    if isinstance(value, np.ndarray) and value.dtype.kind in "iub":
        value = value.astype(float)
    elif not in_place:
        value = copy.copy(value)
    if type(key) is not Attribute:
        value[key] = part
    elif isinstance(value, type):
        setattr(value, key, part)
    else:
        object.__setattr__(value, key, part)
    return value


def remade(like: Any, items: list[Any]) -> Any:
    """A new sequence of the same kind as `like`."""
    if isinstance(like, np.ndarray):
        return np.array(items, like.dtype if like.dtype.kind == "f" else None)
    return like._make(items) if hasattr(like, "_make") else type(like)(items)


def spelt(path: Path) -> str:
    return path[0] + "".join(f".{key}" if type(key) is Attribute else f"[{key!r}]" for key in path[1:])  # type: ignore[no-any-return]


def write_locals(frame: FrameType, changes: Mapping[str, Any]) -> None:
    """Rebinds names in a paused frame, as a debugger does."""
    frame.f_locals.update(changes)
    if sys.version_info < (3, 13):
        ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), ctypes.c_int(0))


def roots(frame: FrameType, names: Iterable[str]) -> list[tuple[Any, Path]]:
    """The variables from which code that reads `names` gets its values, following the functions that it
    calls.

    Each root is a holder (a namespace, a closure's cell) and a path of one key into it. A holder of None
    stands for the frame's local names.
    """
    found: dict[tuple[int, Any], tuple[Any, Path]] = {}
    own = frame.f_locals

    def add(holder: Any, key: Any) -> None:
        if (id(holder), key) not in found and (type(holder) is not dict or key in holder):
            try:
                value = get(own if holder is None else holder, (key,))
            except (KeyError, ValueError):
                return
            found[id(holder), key] = holder, (key,)
            follow(value)

    def follow(value: Any) -> None:
        if isinstance(value, MethodType):
            add(holders.setdefault(id(value), {"self": value.__self__}), "self")
        elif isinstance(value, FunctionType) and is_students(value):
            for name in _global_names(value.__code__):
                add(value.__globals__, name)
            for cell in value.__closure__ or ():
                add(cell, Attribute("cell_contents"))
        elif isinstance(value, ModuleType) and is_students(value):
            for name in _global_names(frame.f_code):
                add(vars(value), name)
        elif is_students(type(value)):
            for method in vars(type(value)).values():
                if isinstance(method, FunctionType):
                    follow(method)

    holders: dict[int, Any] = {}
    for name in names:
        add(None if name in own and own is not frame.f_globals else frame.f_globals, name)
    return list(found.values())


@cache
def _global_names(code: CodeType) -> tuple[str, ...]:
    """Without the hooks' names, and with each other name once."""
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _global_names(each))
    return tuple(dict.fromkeys(n for n in (*code.co_names, *inner) if not n[0] == n[-1] == "_" != n))
