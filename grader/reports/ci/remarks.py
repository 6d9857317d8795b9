"""What to pin on the lines of a repository."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, zip_longest

from grader.model.messages import Translator, Words, say
from grader.model.results import CriterionResult, SubmissionResult
from grader.model.scripts import is_notebook
from grader.model.verdicts import Place
from grader.reports.feedback import in_order, name_of
from grader.reports.terminal import harmless
from grader.reports.wording import hints


@dataclass(frozen=True)
class Remark:
    criterion: CriterionResult
    title: str
    text: str
    path: str | None
    line: int | None


def remarks(submission: SubmissionResult, t: Translator, paths: Mapping[str, str]) -> list[Remark]:
    """Every criterion's first remark comes before any second one, since a system shows only so many."""
    each = (_remarks(criterion, submission, t, paths) for criterion in in_order(submission))
    distinct: dict[tuple[str | None, int | None, str], Remark] = {}
    for remark in filter(None, chain.from_iterable(zip_longest(*each))):
        distinct.setdefault((remark.path, remark.line, remark.text if remark.path else remark.title), remark)
    return list(distinct.values())


def _remarks(
    criterion: CriterionResult, submission: SubmissionResult, t: Translator, paths: Mapping[str, str]
) -> Iterator[Remark]:
    verdict = criterion.verdict
    by_place: dict[Place | None, list[Words]] = {}
    for finding in verdict.findings:
        by_place.setdefault(finding.place, []).append(finding.message)
    opening = [verdict.message, *by_place.pop(None, ())]
    closing: list[Words] = [say("terminal.hint", hint=hint) for hint in hints(criterion)]
    title = harmless(name_of(criterion, submission, t))
    places: list[Place | None] = [*by_place] or [None]
    for place in places:
        words = [*opening, *by_place.get(place, ()), *closing]
        path = paths.get(place.file) if place else None
        line = _line(place, submission) if place and path else None
        if place and not line:
            words.insert(0, say("feedback.place", file=place.file, line=place.line))
        yield Remark(criterion, title, harmless("\n".join(dict.fromkeys(map(t, words)))), path, line)
        opening, closing = [], []


def _line(place: Place, submission: SubmissionResult) -> int | None:
    """A notebook's lines are not those of its file, and Python reports some errors one line past the end."""
    if is_notebook(place.file):
        return None
    ends = (
        len(each.text.rstrip("\n").split("\n")) for each in submission.listings if each.file == place.file
    )
    return max(1, min(place.line, next(ends, place.line)))
