"""What the grader says: an id with fields, put into words only when rendered.

Templates live in `messages.yaml` files beside the code that uses them, as `id: {en: ..., fr: ...}`.

    {name}              the field; a tuple reads "a, b and c"; a float has the language's decimal mark
    {name:.2f}          a number with a format
    {name:error|errors} the singular or the plural word for that number
    `code`              shown as code where the medium allows
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal

import msgspec

from grader.model.yaml_tree import load_text

Lang = Literal["en", "fr"]


class Text(msgspec.Struct, frozen=True, tag=True):
    """Words that an author wrote in both languages."""

    en: str
    fr: str

    def __getitem__(self, lang: Lang) -> str:
        return self.fr if lang == "fr" else self.en


class Message(msgspec.Struct, frozen=True, tag=True):
    id: str
    fields: dict[str, Field] = {}


Words = Message | Text
Scalar = str | int | float | Message | Text
Field = Scalar | tuple[Scalar, ...]


def say(id: str, /, **fields: Field) -> Message:
    return Message(id, fields)


def read_templates(files: Iterable[Path]) -> dict[str, Text]:
    return {
        id: Text(**texts)
        for file in sorted(files)
        for id, texts in load_text(file.read_text(encoding="utf-8")).items()
    }


@cache
def engine_templates() -> Mapping[str, Text]:
    root = Path(__file__).parents[1]
    return read_templates(
        f for f in root.rglob("messages.yaml") if "_course" not in f.relative_to(root).parts
    )


class Translator:
    """Renders messages in one language, from the engine's templates and a course's."""

    def __init__(self, lang: Lang, course_templates: Mapping[str, Text] | None = None) -> None:
        self.lang = lang
        self._course_templates = course_templates or {}

    def __call__(self, value: Field, spec: str = "") -> str:
        match value:
            case Message():
                template = self._course_templates.get(value.id) or engine_templates()[value.id]
                return "".join(
                    literal + ("" if name is None else self(value.fields[name], field_spec or ""))
                    for literal, name, field_spec, _ in Formatter().parse(template[self.lang])
                )
            case Text():
                return value[self.lang]
            case str():
                return value
            case tuple():
                *others, last = [self(item, spec) for item in value] or [""]
                return (
                    f"{', '.join(others)} {'et' if self.lang == 'fr' else 'and'} {last}" if others else last
                )
            case _:
                return self._number(value, spec)

    def say(self, id: str, /, **fields: Field) -> str:
        return self(Message(id, fields))

    def _number(self, value: float, spec: str) -> str:
        if "|" in spec:
            singular, plural = spec.split("|")
            return singular if (abs(value) < 2 if self.lang == "fr" else value == 1) else plural
        digits = format(value, spec or ("d" if isinstance(value, int) else ".6g"))
        return digits.replace(".", ",") if self.lang == "fr" else digits
