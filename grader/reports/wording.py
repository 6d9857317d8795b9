"""Wording that the terminal, the pages and the replies share."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from grader.model.messages import Message, Translator, Words, say
from grader.model.results import CriterionResult, Score
from grader.model.submission import SetAside, Student


def report_name(id: str) -> str:
    return f"reports/{id}.html"


def names(students: Iterable[Student]) -> tuple[str, ...]:
    return tuple(student.name or student.email for student in students)


def number(value: float, t: Translator) -> str:
    return t(round(value, 2))


def earned(score: Score, t: Translator) -> str:
    """`14.5`, or `11 – 18` while some of it is pending."""
    low, high = number(score.low, t), number(score.high, t)
    return low if low == high else f"{low} – {high}"


@lru_cache(maxsize=1024)
def fraction(score: Score, t: Translator) -> str:
    return f"{earned(score, t)} / {number(score.out_of, t)}" if score.out_of else "–"


def moment(time: datetime, t: Translator) -> str:
    return time.strftime("%d/%m/%Y %H:%M" if t.lang == "fr" else "%Y-%m-%d %H:%M")


def hints(criterion: CriterionResult) -> list[Words]:
    """The hints of the named mistakes, or else the criterion's own."""
    named: list[Words] = [mistake.hint for mistake in criterion.mistakes if mistake.hint]
    return named or ([criterion.verdict.hint] if criterion.verdict.hint else [])


def why_set_aside(item: SetAside) -> tuple[Message, ...]:
    if item.reason in ("superseded", "completed", "fragment") or not item.details:
        return (say(f"reason.{item.reason}"),)
    return item.details[:5]
