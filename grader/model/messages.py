"""What the grader says: an id with fields, put into words only when rendered.

Templates live in `messages.yaml` files beside the code that uses them, as `id: {en: ..., fr: ...}`.

    {name}              the field; a tuple reads "a, b and c"; a float has the language's decimal mark
    {name:.2f}          a number with a format
    {name:error|errors} the singular or the plural word for that number
    `code`              shown as code where the medium allows
    $x^2$               LaTeX, typeset where the medium allows; its braces are doubled in a template
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Literal

import msgspec

from grader.model.lazy import LazyMapping
from grader.model.maths import Maths, as_line, split_maths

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
    return {id: text for file in sorted(files) for id, text in _templates(file.read_text("utf-8")).items()}


def _templates(yaml: str) -> dict[str, Text]:
    from grader.model.yaml_tree import load_text  # the sandbox's processes make messages, but render none

    return {id: Text(**texts) for id, texts in load_text(yaml).items()}


def engine_message_files() -> list[Path]:
    from grader.model.cache import files_under

    files = files_under(Path(__file__).parents[1])
    return [Path(file) for file in files if file.endswith(f"{os.sep}messages.yaml")]


@cache
def engine_templates() -> Mapping[str, Text]:
    """Each is parsed on first use, since a command needs only a few. So each id must start a line."""
    text = "".join(f"\n{file.read_text('utf-8')}" for file in engine_message_files())
    entries = {entry.partition(":")[0]: entry for entry in re.split(r"\n(?=\w)", text)[1:]}
    return LazyMapping(entries, lambda id: _templates(f"{entries[id]}\n")[id])


@lru_cache(maxsize=4096)
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


class Translator:
    """Renders messages in one language, from the engine's templates and a course's."""

    def __init__(self, lang: Lang, course_templates: Mapping[str, Text] | None = None) -> None:
        self.lang = lang
        self._course_templates = course_templates or {}
        self._fixed: dict[str, str] = {}  # the messages that have no fields, by id

    def __call__(self, value: Field, spec: str = "") -> str:
        if isinstance(value, int | float):
            return self._number(value, spec)
        if isinstance(value, Message) and not value.fields:
            return self._fixed.get(value.id) or self._fixed.setdefault(value.id, self._line(value, spec))
        return self._line(value, spec)

    def _line(self, value: Field, spec: str) -> str:
        pieces = self.pieces(value, spec)
        return "".join([each if isinstance(each, str) else as_line(each, self.lang) for each in pieces])

    def pieces(self, value: Field, spec: str = "") -> Iterator[str | Maths]:
        """The rendered text, split into words and formulas. A plain string may be a student's, so it is never
        LaTeX.
        """
        match value:
            case Message():
                template = self._course_templates.get(value.id) or engine_templates()[value.id]
                for piece in split_maths(template[self.lang]):
                    if isinstance(piece, str):
                        yield from self._filled(piece, value)
                    else:
                        parts = self._filled(piece.latex, value)
                        latex = "".join(each if isinstance(each, str) else each.latex for each in parts)
                        yield Maths(latex, piece.display)
            case Text():
                yield from split_maths(value[self.lang])
            case str():
                yield value
            case tuple():
                has_commas = self.lang == "fr" and any(type(item) is float and item % 1 for item in value)
                last = " et " if self.lang == "fr" else " and "
                for index, item in enumerate(value):
                    if index:
                        yield last if index == len(value) - 1 else " ; " if has_commas else ", "
                    yield from self.pieces(item, spec)
            case _:
                yield self._number(value, spec)

    def _filled(self, template: str, message: Message) -> Iterator[str | Maths]:
        for literal, name, spec, _ in _parsed(template):
            yield literal
            if name is not None:
                yield from self.pieces(message.fields[name], spec or "")

    def say(self, id: str, /, **fields: Field) -> str:
        return self(Message(id, fields))

    def _number(self, value: float, spec: str) -> str:
        if "|" in spec:
            singular, plural = spec.split("|")
            return singular if (abs(value) < 2 if self.lang == "fr" else value == 1) else plural
        digits = format(value, spec or ("d" if isinstance(value, int) else ".6g"))
        return digits.replace(".", ",") if self.lang == "fr" else digits
