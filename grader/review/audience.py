"""How the page speaks to whoever is marking: in which language, and with or without students' names."""

import builtins
import keyword
import re
from collections.abc import Iterable
from html import unescape
from pathlib import PurePosixPath
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.model.messages import Field, Translator
from grader.model.results import SubmissionResult
from grader.model.submission import Student
from grader.model.text import fold
from grader.reports.class_page import handle
from grader.review.session import Graded

_BLANK = "▒▒▒"
_WORD = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])[^\W\d_]*|[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|\d{4,}")  # `TomLou` is two
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+")
# A header may name people whom no roster knows.
_AUTHORS = re.compile(r"(?i)(\b(?:aut(?:h?or|eur|rice)e?s?|bin[oô]me|noms?)(?:\(s\))?\s*:[ \t]*)[^\n]+")
_PYTHON = {*keyword.kwlist, *dir(builtins)}  # a student called Max does not hide `max`


class Audience(NamedTuple):
    graded: Graded
    t: Translator
    blind: bool

    def plain(self, words: Field) -> str:
        return self.t(words).replace("`", "")

    def name(self, id: str) -> str:
        """A submission's name, or its code when names are hidden."""
        if id not in self.graded.submissions:
            return _BLANK if self.blind else id
        return f"#{self.graded.aliases[id]}" if self.blind else self.graded.submissions[id].name

    def student(self, student: Student) -> str:
        if not self.blind:
            return student.name or student.email
        return self.t.say("page.a-student", code=handle(student)[:4].upper())

    def text(self, text: str, submission: SubmissionResult) -> str:
        return _Mask(submission, self.t)(text) if self.blind else text

    def html(self, html: str, submission: SubmissionResult) -> Markup:
        """Hides the students' names in `html`. It is our own markup, so each `<` opens a tag. Attributes are
        left alone.
        """
        if not self.blind:
            return Markup(html)
        mask, parts = _Mask(submission, self.t), re.split(r"(<[^>]*>)", html)
        return Markup("".join(p if n % 2 else escape(mask(unescape(p))) for n, p in enumerate(parts)))


class _Mask:
    """Blanks out what identifies a submission's authors: their names, addresses, numbers and file names."""

    def __init__(self, submission: SubmissionResult, t: Translator) -> None:
        people = (f"{s.name} {s.email.partition('@')[0]} {s.number}" for s in submission.students)
        self._names = {fold(word) for word in _WORD.findall(" ".join(people) or submission.id)}
        sent = (name for attempt in submission.attempts for name in attempt.files)
        files = dict.fromkeys((*(each.file for each in submission.listings), *submission.files, *sent))
        neutral = {"answers", *(exercise.id for exercise in submission.exercises)}
        telling = [name for name in files if name.rpartition(".")[0] not in neutral]
        self._files = {
            name: t.say("page.a-file", number=number, suffix=PurePosixPath(name).suffix)
            for number, name in enumerate(telling, 1)
        }
        self._file = _any_of(self._files)

    def __call__(self, text: str) -> str:
        text = self._file.sub(lambda found: self._files[found[0]], text)
        text = _ADDRESS.sub(_BLANK, _AUTHORS.sub(rf"\1{_BLANK}", text))
        return _WORD.sub(lambda found: _BLANK if self._tells(found[0]) else found[0], text)

    def _tells(self, word: str) -> bool:
        if word in _PYTHON or len(word) < 2 or (len(word) == 2 and word.islower()):
            return False
        return (folded := fold(word)) in self._names or any(n in folded for n in self._names if len(n) > 4)


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile("|".join(rf"(?<!\w){re.escape(text)}(?!\w)" for text in longest_first) or "(?!)")
