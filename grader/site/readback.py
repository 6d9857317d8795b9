"""Shows a typed answer as the grader understands it. It says nothing of whether the answer is right."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from grader.checks.answer.judge import read_entry
from grader.checks.answer.numeric import Quantity
from grader.checks.answer.sheet import FILE, sheet_in
from grader.checks.answer.spec import solved
from grader.checks.answer.typed import UnreadableError
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator, say
from grader.reports.html import environment
from grader.reports.typesetting import typeset
from grader.site.forms import sheet_text


def read_back(course: Course, exercise: Exercise, key: str, text: str, t: Translator) -> tuple[bool, str]:
    """Whether the answer can be read, and HTML that shows its meaning or says why it has none."""
    sheet = sheet_in(course, {FILE: sheet_text(course, {exercise.id: {key: text}}, "", t).encode()})
    if not (entries := sheet.answers.get((exercise.id, key))):
        problem = next(iter(sheet.problems.values()), None)
        return not problem, typeset(problem.message, t) if problem else ""
    kind, entry = solved(course, exercise, key).kind, entries[0]
    try:
        given = read_entry(kind, entry)
    except UnreadableError as error:
        return False, typeset(error.reason, t)
    if drawings := kind.draw(given, say("site.read-as")):
        macros: Any = environment(t).get_template("exhibits.html").module
        return True, macros.exhibits(drawings)
    shown = typeset(words, t) if (words := kind.typeset(given)) else _in_words(given, t) or entry.text
    return True, Markup("<span>{}</span> <b>{}</b>").format(t.say("site.read-as"), shown)


def _in_words(value: object, t: Translator) -> str:
    """A value in words. Empty for a course's own type of value."""
    match value:
        case bool():
            return t.say("site.read-yes" if value else "site.read-no")
        case Quantity():
            return _in_words(value.value, t)
        case str() | int():
            return t(value)
        case float() | Fraction():
            return t(float(value)).replace("inf", "∞")
        case dict():
            return " ; ".join(f"{name} → {_in_words(item, t)}" for name, item in value.items())
        case [only]:
            return _in_words(only, t)
        case list() | tuple():
            return f"({(' ; ' if t.lang == 'fr' else ', ').join(_in_words(item, t) for item in value)})"
    return ""
