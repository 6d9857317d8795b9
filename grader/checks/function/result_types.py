"""Whether a result has the type that a spec requires, such as `list[tuple[str, int]]`."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from grader.checks.display import brief, type_name
from grader.course.shapes import Shape, read_type
from grader.model.messages import Message, say
from grader.model.values import unpack
from grader.runtime.protocol import Outcome

# As in annotations, a whole number will do for a float.
_ALSO = {"float": "int", "iterator": "generator", "set": "frozenset"}


def misfit(outcome: Outcome, required: str) -> Message | None:
    value = unpack(outcome.value)
    name = outcome.kind or _name(value)
    for found in _misfits(value, name, read_type(required)):
        if found is value:
            return say("function.type", actual=name[:50], required=required)
        return say("function.type-inside", value=brief(found), actual=_name(found), required=required)
    return None


def _name(value: Any) -> str:
    return type_name(value)[:100]


def _misfits(value: Any, name: str, required: Shape) -> Iterator[Any]:
    """The value, or the items in it, that are not as required."""
    if required.kind == "either":
        if all(list(_misfits(value, name, each)) for each in required.parts):
            yield value
    elif name not in (required.kind, _ALSO.get(required.kind)) and not (
        required.kind == "tuple" and isinstance(value, tuple)
    ):
        yield value
    elif required.parts:
        parts = [part for part in required.parts if part.kind != "..."]
        if required.kind == "tuple" and len(parts) == len(required.parts) != len(value):
            yield value
            return
        items: Iterable[Any] = value if isinstance(value, list | tuple | set | frozenset) else ()
        if isinstance(value, dict):
            items = (each for pair in value.items() for each in pair)
        for item, part in zip(items, cycle(parts)):
            yield from _misfits(item, _name(item), part)
