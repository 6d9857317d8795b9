"""A paper exercise as a form, and the conversion between its fields and `answers.yaml`."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.checks.answer.judge import read_entry
from grader.checks.answer.sheet import FILE, SheetEntry, sheet_files, sheet_in
from grader.checks.answer.spec import questions, solved, witnesses
from grader.checks.answer.teaching import variant_line
from grader.checks.answer.typed import UnreadableError, excerpt
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Message, Translator, Words, say

Answers = dict[str, dict[str, str]]  # as typed, by exercise and key


@dataclass(frozen=True)
class Field:
    key: str
    title: Words
    form: Words
    points: float | None = None
    is_prose: bool = False
    outline: str = ""  # the entries to fill in


class SheetAnswers(NamedTuple):
    answers: Answers
    variant: str
    files: set[str]  # those that held answers
    notes: list[Message]


def fields_of(course: Course, exercise: Exercise) -> Iterator[Field]:
    """A yes-or-no question is followed by both its witnesses, to hide which is right."""
    witness_keys = witnesses(exercise)
    for key, spec in exercise.criteria.items():
        if not spec.reads_sheet:
            continue
        if _is_prose(exercise, key):
            yield Field(key, spec.title, say("site.prose"), spec.points, is_prose=True)
        elif key not in witness_keys:
            kind = solved(course, exercise, key).kind
            outline = "\n".join(f"{_as_key(blank)}: " for blank in kind.blanks())
            yield Field(key, spec.title, kind.form(), spec.points, outline=outline)
            for name, title in zip(spec.telltales, ("site.if-yes", "site.if-no"), strict=False):
                yield Field(name, say(title), solved(course, exercise, name).kind.form())


def _is_prose(exercise: Exercise, key: str) -> bool:
    """Whatever else reads the sheet, such as a study, takes free text too."""
    spec = questions(exercise).get(key)
    return spec.by_hand if spec else key not in witnesses(exercise)


def _as_key(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d]\w*", name) else json.dumps(name, ensure_ascii=False)


def sheet_text(course: Course, answers: Answers, variant: str, t: Translator) -> str:
    """The answers as the text of `answers.yaml`. Empty if nothing is answered."""
    lines: list[str] = []
    for id, exercise in course.exercises.items():
        typed = {key: text for key, text in answers.get(id, {}).items() if text.strip()}
        lines += [f"{id}:"] if typed else []
        for key in dict.fromkeys((*exercise.criteria, *witnesses(exercise))):
            if key in typed:
                lines.append(_entry(course, id, key, typed[key]))
    opening = variant_line(variant, t) if variant else ""
    return opening + "\n".join(lines) + "\n" if lines else ""


def _entry(course: Course, id: str, key: str, text: str) -> str:
    """One answer as a student would write it. Prose is quoted, and so is a text that would spill over."""
    text = textwrap.dedent("\n".join(text.expandtabs(4).splitlines())).strip("\n").rstrip()
    below = textwrap.indent(text, "    ")
    is_block = "\n" in text or re.match(r'[\w" ]+: ', f"{text} ")
    plain = f"  {key}:\n{below}" if is_block else f"  {key}: {text}"
    return (
        f"  {key}: |\n{below}"
        if _is_prose(course.exercises[id], key) or _spills(course, id, plain)
        else plain
    )


def _spills(course: Course, id: str, entry: str) -> bool:
    """Whether the sheet's reader finds more than one answer in it, or misreads the line that follows it."""
    sheet = sheet_in(course, {FILE: f"{id}:\n{entry}\n  what follows: 1".encode()})
    starts = [each.place.line for entries in sheet.answers.values() for each in entries]
    strays = [(under, each.name) for under, entries in sheet.strays.items() for each in entries]
    return starts not in ([], [2]) or strays != [(id, "what follows")] or bool(sheet.variants)


def answers_in(course: Course, files: Mapping[str, bytes]) -> SheetAnswers:
    """The answers in these files. A line that fits no field is reported, since the form would lose it."""
    sheet = sheet_in(course, files)
    answers: Answers = {}
    notes = []
    for (id, key), entries in sheet.answers.items():
        exercise, texts = course.exercises[id], dict.fromkeys(entry.text for entry in entries)
        if key in exercise.criteria and not exercise.criteria[key].reads_sheet:
            notes.append(_left_out(entries[0].place.line, entries[0].name))
        elif len(texts) > 1 and (_is_prose(exercise, key) or _disagree(course, exercise, key, entries)):
            answers.setdefault(id, {})[key] = "\n".join(texts)  # the student must choose
            notes.append(say("site.twice", name=excerpt(entries[0].name), line=entries[1].place.line))
        else:
            answers.setdefault(id, {})[key] = entries[0].text
    if any(each.reads_sheet for exercise in course.exercises.values() for each in exercise.criteria.values()):
        notes += [_left_out(entry.place.line, entry.name) for each in sheet.strays.values() for entry in each]
        notes += [each.message for each in sheet.problems.values() if isinstance(each.message, Message)]
    held = {name for name, data in sheet_files(files) if sheet_in(course, {name: data}).answers}
    return SheetAnswers(answers, next(iter(sheet.variants), ""), held, notes[:10])


def _disagree(course: Course, exercise: Exercise, key: str, entries: Sequence[SheetEntry]) -> bool:
    kind = solved(course, exercise, key).kind
    try:
        return any(read_entry(kind, entry) != read_entry(kind, entries[0]) for entry in entries[1:20])
    except UnreadableError:
        return True


def _left_out(line: int, name: str) -> Message:
    return say("site.left-out", line=line, name=excerpt(name))
