"""Type hints such as `list[int]` or `Optional[str]`, taken apart for the other end to build equal ones."""

import operator
import sys
import typing
from functools import reduce
from types import GenericAlias, NoneType, UnionType
from typing import Any

_FORMS = "Union Optional Literal ClassVar Final Callable Type Tuple List Dict Set FrozenSet Deque DefaultDict"
_ABSTRACT = "Iterable Iterator Generator Collection Sequence MutableSequence Mapping MutableMapping Counter"
_TYPING: dict[str, Any] = {name: getattr(typing, name) for name in f"{_FORMS} {_ABSTRACT}".split()}
_LITERALS = (NoneType, bool, int, str, type(...))


def taken_apart(value: Any) -> tuple[Any, ...] | None:
    """The name of its form, then its parts. None for anything else, and for a hint with a type variable."""
    if (kind := type(value)) is GenericAlias:
        name, parts = "[]", (value.__origin__, *value.__args__)
    elif kind is UnionType:
        name, parts = "Union" if sys.version_info >= (3, 14) else "|", value.__args__
    elif type(kind) is type and kind.__module__ == "typing":
        name = "Union" if typing.get_origin(value) is typing.Union else getattr(value, "__name__", "")
        if name not in _TYPING or not (value is _TYPING[name] or hasattr(value, "__args__")):
            return None
        parts = getattr(value, "__args__", ())
    else:
        return None
    parts = tuple(each.__forward_arg__ if type(each) is typing.ForwardRef else each for each in parts)
    return (name, *parts) if all(map(_is_plain, parts)) else None


def _is_plain(part: object) -> bool:
    return type(part) in _LITERALS or issubclass(type(part), type) or taken_apart(part) is not None


def built(name: str, *parts: Any) -> object:
    if not all(map(_is_plain, parts)):
        raise TypeError("not the parts of a type hint")
    if name == "[]":
        return GenericAlias(parts[0], parts[1:])
    if name == "|":
        return reduce(operator.or_, parts)
    if name == "Callable" and parts and parts[0] is not ...:
        parts = list(parts[:-1]), parts[-1]
    return _TYPING[name][parts if parts[1:] else parts[0]] if parts else _TYPING[name]
