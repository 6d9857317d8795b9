"""Python values as JSON that keeps their types, for packs. See docs/packs.md for the format."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import msgspec

from grader.course.load import Course
from grader.model.messages import Message, Text

_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset, "dict": dict}
_STRUCTS: dict[str, Any] = {"message": Message, "text": Text}
_AUTHORING = "grader.authoring"  # the engine's classes go by their published names, which outlast its layout


def freeze(value: object, may_name: Callable[[str], bool]) -> str:
    """A record of a course's class keeps that class if `may_name` its module, and else only its fields.

    Raises `TypeError` for anything that is not data.
    """

    def plain(value: Any) -> object:
        kind = type(value)
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, Fraction):
            return {"fraction": str(value)}
        if isinstance(value, Message | Text):
            return {kind.__name__.lower(): [plain(each) for each in msgspec.structs.astuple(value)]}
        if is_dataclass(kind) or hasattr(kind, "_fields"):
            names = (
                [field.name for field in fields(kind) if field.init] if is_dataclass(kind) else kind._fields
            )
            return {
                "record": [name_of(kind, may_name), {name: plain(getattr(value, name)) for name in names}]
            }
        if isinstance(value, Mapping):
            return {"dict": [[plain(key), plain(item)] for key, item in value.items()]}
        if isinstance(value, set | frozenset):
            return {kind.__name__: sorted(map(plain, value), key=json.dumps)}
        if isinstance(value, list | tuple | range):
            items = [plain(item) for item in value]
            return items if isinstance(value, list) else {"tuple": items}
        if kind.__module__ == "numpy":
            return {"array": [value.tolist(), str(value.dtype)]} if value.ndim else value.item()
        raise TypeError(f"{kind.__name__} is not plain data")

    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def name_of(kind: type, may_name: Callable[[str], bool]) -> str:
    package, _, module = kind.__module__.partition(".")
    if package == "grader" and getattr(import_module(_AUTHORING), kind.__name__, None) is kind:
        return str(kind.__name__)
    is_the_courses = module.partition(".")[0] in ("exercises", "reference")
    return f"{module}.{kind.__name__}" if is_the_courses and may_name(module) else ""


def thaw(course: Course, text: str) -> Any:
    def value(plain: Any) -> Any:
        if not isinstance(plain, dict):
            return [value(item) for item in plain] if isinstance(plain, list) else plain
        ((tag, content),) = plain.items()
        if tag == "record":
            name, given = content
            return _class(course, name)(**{field: value(item) for field, item in given.items()})
        if tag == "array":
            return import_module("numpy").array(*content)
        if tag in _STRUCTS:
            return _STRUCTS[tag](*value(content))
        return Fraction(content) if tag == "fraction" else _COLLECTIONS[tag](value(content))

    return value(json.loads(text))


def _class(course: Course, name: str) -> Any:
    if not name:
        return SimpleNamespace
    return course.resolve(name) if "." in name else getattr(import_module(_AUTHORING), name)
