"""Questions as a pack stores them: their kinds, and the few values that students may have."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from grader.checks.answer.kind import WITHHELD, Answer
from grader.course.load import Course
from grader.model.messages import Message, Text
from grader.model.values import Packer, TooLargeError, unpack

FROZEN = "frozen"  # in a pack's spec, the name of the solver, of the draw and of the stored questions
UNUSED = ()  # the expected value of an answer that is checked against the question alone
_AUTHORING = "grader.authoring"  # our classes are stored by their public names, which survive refactoring
_WORDS: dict[str, Any] = {"message": Message, "text": Text}


def thaw_answers(course: Course, text: str) -> Mapping[str, Answer]:
    """Each question is stored as the fields of its `Answer`."""
    return {key: Answer(**{"value": WITHHELD, **fields}) for key, fields in thaw(course, text).items()}


def freeze(value: object, may_name: Callable[[str], bool]) -> str:
    """Serialises a value as JSON. Raises `TypeError` for anything that is not data.

    An instance of a course's class keeps that class if `may_name` allows it, and otherwise only its fields.
    """
    try:
        return json.dumps(_Freezer(may_name).pack(value), ensure_ascii=False, separators=(",", ":"))
    except TooLargeError:
        raise TypeError("the questions are too large") from None


def name_of(kind: type, may_name: Callable[[str], bool]) -> str:
    package, _, module = kind.__module__.partition(".")
    if package == "grader" and getattr(import_module(_AUTHORING), kind.__name__, None) is kind:
        return str(kind.__name__)
    is_the_courses = module.partition(".")[0] in ("exercises", "reference")
    name = f"{module}.{kind.__name__}"
    return name if is_the_courses and may_name(name) else ""


class _Freezer(Packer):
    def __init__(self, may_name: Callable[[str], bool]) -> None:
        super().__init__()
        self._may_name = may_name

    def record(self, value: Any, fields: Mapping[str, Any], level: int) -> Any:
        kind = type(value)
        if kind in _WORDS.values():
            return {kind.__name__.lower(): self.pack(list(fields.values()), level + 1)}
        if dataclasses.is_dataclass(kind):
            fields = {each.name: fields[each.name] for each in dataclasses.fields(kind) if each.init}
        return {"record": [name_of(kind, self._may_name), self.pack(fields, level + 1)]}

    def opaque(self, value: Any) -> Any:
        raise TypeError(f"{type(value).__name__} is not plain data")


def thaw(course: Course, text: str) -> Any:
    def record(content: list[Any]) -> Any:
        name, fields = content
        if not name:
            return SimpleNamespace(**fields)
        return (course.resolve(name) if "." in name else getattr(import_module(_AUTHORING), name))(**fields)

    data = json.loads(text)
    if any(isinstance(first, list) for first in data["dict"][:1]):  # a pair, and not a question's key
        data = _from_format_1(data)
    readers = {"record": record, "message": lambda parts: Message(*parts), "text": lambda parts: Text(*parts)}
    return unpack(data, readers=readers, strict=True)


def _from_format_1(data: Any) -> Any:
    """Converts data from a pack of format 1, which wrote four of the tags differently."""
    if not isinstance(data, dict):
        return [_from_format_1(item) for item in data] if isinstance(data, list) else data
    ((tag, content),) = data.items()
    if tag == "dict":
        return {tag: _from_format_1([part for pair in content for part in pair])}
    if tag == "record":
        return {tag: [content[0], _from_format_1({"dict": content[1].items()})]}
    if tag == "fraction":
        return Packer().pack(Fraction(content))
    if tag == "array":
        return Packer().pack(import_module("numpy").array(*content))
    return {tag: _from_format_1(content)}
