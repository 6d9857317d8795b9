"""Why points were lost. A problem that fails several criteria is one cause, which every output then states
once.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.model.exhibits import Exhibit, Verbatim
from grader.model.messages import Message, Words, say
from grader.model.results import CriterionResult, ExerciseResult, SubmissionResult, messages_in
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.reports.python_errors import errors_in, explanations

_FIXES = ("fix.alone", "fix.together", "fix.syntax")  # findings at a line that a verified fix changes
# Verdicts that say no more than that the script did not run.
_UNRUN = ("watch.nothing-runs", "function.syntax", "code.syntax", "watch.crashes-first")
_LONGEST_QUOTE = 200


class Cause(Struct, frozen=True):
    exercise: ExerciseResult
    criteria: tuple[CriterionResult, ...]  # the criteria that it fails
    title: Words
    shown: CriterionResult  # the one whose evidence is shown
    stake: float  # the points that mending it gives back, on the criteria's own scale
    at_most: bool = False  # some of them may be lost for another reason as well

    @property
    def is_gap(self) -> bool:
        return self.shown.status == Status.MISSING

    @property
    def stake_words(self) -> Message:
        return say("report.at-most" if self.at_most else "report.at-stake", points=round(self.stake, 2))

    def adds(self, criterion: CriterionResult) -> bool:
        """Whether one of its criteria has evidence of its own, such as another example that goes wrong."""
        verdict, shown = criterion.verdict, self.shown.verdict
        is_same = _id(verdict.message) in _UNRUN or verdict.message == shown.message
        if self.is_gap:
            return any(each not in shown.findings for each in verdict.findings)
        return not (is_same and verdict.exhibits in ((), shown.exhibits))

    @property
    def affected(self) -> tuple[Words, ...]:
        """The titles of its criteria, unless its own title says as much."""
        titles = tuple(each.title for each in self.criteria)
        return () if self.title == self.exercise.title or titles == (self.title,) else titles


def causes(submission: SubmissionResult) -> list[Cause]:
    """The causes in order: Python's errors, verified fixes, other wrong work, gaps in what was begun, and the
    rest.

    Within each kind, the costliest comes first.
    """

    def rank(cause: Cause) -> tuple[bool | float, ...]:
        shown = cause.shown
        is_error = any(errors_in((shown.verdict.message, shown.verdict.findings)))
        is_untouched = cause.exercise.status == Status.MISSING
        stops_all = _id(shown.verdict.message) in ("cause.unread", "cause.stops")
        urgency = not stops_all, not is_error, not shown.fix, -sum(each.lost for each in cause.criteria)
        return cause.is_gap, is_untouched, shown.hidden, *urgency

    return sorted((cause for exercise in submission.exercises for cause in _causes(exercise)), key=rank)


def _causes(exercise: ExerciseResult) -> Iterator[Cause]:
    left = [each for each in exercise.criteria if each.status in (Status.FAIL, Status.MISSING)]
    counted: set[str] = set()
    for error in dict.fromkeys(filter(None, map(_stopping_error, left))):
        struck = [each for each in left if _stopping_error(each) == error]
        if error.is_syntax or len(struck) > 1:
            rest = [_without(each, error) for each in struck]
            yield _error_cause(exercise, error, struck, at_most=any(rest) or not error.is_syntax)
            left = [*(each for each in left if each not in struck), *filter(None, rest)]
            counted |= {each.id for each in struck if error.is_syntax}
    for group in _alike(left, is_untouched=exercise.status == Status.MISSING):
        lead = max(group, key=_tells)
        title = exercise.title if 1 < len(group) == len(exercise.criteria) else lead.title
        if len(group) > 1 and all(is_unanswered(each) for each in group):
            keys = tuple(f"`{each.id.partition('.')[2]}`" for each in group)
            verdict = replace(lead.verdict, message=say("cause.unanswered", keys=keys))
            title, lead = exercise.title, replace(lead, verdict=verdict)
        stake = sum(each.lost for each in group if each.id not in counted)
        yield Cause(exercise, tuple(group), title, _with_lines_of(lead, group), stake)


def _alike(criteria: Sequence[CriterionResult], is_untouched: bool) -> list[list[CriterionResult]]:
    """Criteria that share a sign, directly or through another, have the same cause."""
    groups: list[tuple[set[Hashable], list[CriterionResult]]] = []
    failed = {criterion.id for criterion in criteria}
    for criterion in criteria:
        signs = {criterion.id} if criterion.mark else {criterion.id, *_signs(criterion, failed, is_untouched)}
        joined = [group for group in groups if group[0] & signs]
        members = [*(member for _, each in joined for member in each), criterion]
        at = groups.index(joined[0]) if joined else len(groups)
        groups = [group for group in groups if not group[0] & signs]
        groups.insert(at, (signs.union(*(each for each, _ in joined)), members))
    return [members for _, members in groups]


def _signs(criterion: CriterionResult, failed: set[str], is_untouched: bool) -> Iterator[Hashable]:
    verdict = criterion.verdict
    if is_untouched or is_unanswered(criterion):
        yield Status.MISSING
    elif _id(verdict.message) == "grading.needs.fail":
        yield from [id for id in criterion.needs if id in failed][:1]
    elif not criterion.hidden:
        places = tuple(each.place for each in verdict.findings if each.place)
        yield repr(verdict.message), places
        if fixes := [each for each in verdict.findings if _id(each.message) in _FIXES]:
            yield repr(fixes)
        elif places and (error := next(errors_in((verdict.message, verdict.findings)), None)):
            yield error[0], places[0]
        if criterion.mistakes and verdict.answer is None:  # on a sheet, each answer is mended by itself
            yield frozenset(each.id for each in criterion.mistakes)


def is_unanswered(criterion: CriterionResult) -> bool:
    """A blank on an answer sheet, of which its status says all that there is to say."""
    return _id(criterion.verdict.message) == "answer.missing"


def _tells(criterion: CriterionResult) -> tuple[bool | float, ...]:
    """How well it shows a cause that it shares."""
    verdict = criterion.verdict
    is_mute = criterion.hidden or _id(verdict.message) == "grading.needs.fail"
    return not is_mute, criterion.fix is not None, bool(verdict.findings), criterion.lost


def _with_lines_of(lead: CriterionResult, group: Sequence[CriterionResult]) -> CriterionResult:
    """A named mistake may lie at a line that only another criterion points at."""
    known = {each.place for each in lead.verdict.findings}
    named = [mistake.id for mistake in lead.mistakes]
    alike = (each for each in group if named and named == [m.id for m in each.mistakes])
    more = (f for each in alike for f in each.verdict.findings if f.place and f.place not in known)
    return replace(lead, verdict=replace(lead.verdict, findings=(*lead.verdict.findings, *more)))


class _Error(NamedTuple):
    place: Place
    is_syntax: bool


def _stopping_error(criterion: CriterionResult) -> _Error | None:
    """A syntax error, or a crash of the whole script that no verified fix accounts for."""
    for finding in () if criterion.mark else criterion.verdict.findings:
        id = _id(finding.message)
        if finding.place and id.endswith(".syntax") and any(errors_in(finding)):
            return _Error(finding.place, True)
        if finding.place and id == "watch.crash" and not criterion.fix:
            return _Error(finding.place, False)
    return None


def _about(criterion: CriterionResult, error: _Error) -> list[Finding]:
    """The findings that are about the error, rather than about anything else that is wrong."""
    findings = criterion.verdict.findings
    quoting = next(each for each in findings if each.place == error.place and any(errors_in(each)))
    said = (quoting.message, *explanations(quoting))
    ids = ("fix.syntax", "fix.credit.syntax", "fix.guess.crash")
    return [f for f in findings if f.message in said or _id(f.message) in ids]


def _error_cause(
    exercise: ExerciseResult, error: _Error, struck: Sequence[CriterionResult], at_most: bool
) -> Cause:
    lead = max(struck, key=lambda each: (each.fix is not None, len(_about(each, error))))
    title, message = ("cause.syntax", "cause.unread") if error.is_syntax else ("cause.crash", "cause.stops")
    verdict = Verdict(Status.FAIL, say(message), tuple(_about(lead, error)))
    shown = replace(lead, verdict=verdict, mistakes=(), model=None)
    return Cause(exercise, tuple(struck), say(title), shown, sum(each.lost for each in struck), at_most)


def _without(criterion: CriterionResult, error: _Error) -> CriterionResult | None:
    """What is wrong with the criterion beside the error, if anything is known to be."""
    about, verdict = _about(criterion, error), criterion.verdict
    findings = [each for each in verdict.findings if each not in about]
    message = verdict.message
    if _id(message) in _UNRUN or any(each.message == message for each in about):
        # A script whose syntax was mended has been run, and the next thing that went wrong is told.
        then = next((each for each in findings if _id(each.message) == "fix.then"), None)
        if then is None:
            return None
        message, findings = then.message, [each for each in findings if each != then]
    mistakes = tuple(each for each in criterion.mistakes if each.id != "syntax-error")
    verdict = replace(verdict, message=message, findings=tuple(findings))
    return replace(criterion, verdict=verdict, mistakes=mistakes, fix=None)


def _id(words: Words) -> str:
    return words.id if isinstance(words, Message) else ""


class Remarks(NamedTuple):
    """What is said of one line of the work, or of no line."""

    place: Place | None
    quote: str  # that line, if it is known
    messages: list[Words]


class Evidence(NamedTuple):
    """A verdict's findings and exhibits, in the order in which they are read."""

    fixes: list[Remarks]  # the lines to change, which come before the verdict's message
    findings: list[Remarks]
    exhibits: list[Exhibit]


def evidence_of(criterion: CriterionResult, submission: SubmissionResult) -> Evidence:
    verdict = criterion.verdict
    fixed = [each.place for each in verdict.findings if _id(each.message) in _FIXES]
    said = (verdict.message, *messages_in(verdict.message))  # with those that it quotes
    # All that is said of a line to change goes with it.
    ordered = sorted(verdict.findings, key=lambda f: fixed.index(f.place) if f.place in fixed else len(fixed))
    remarks = [
        Remarks(place, _quote(place, submission), [f.message for f in each if f.message not in said])
        for place, each in groupby(ordered, lambda finding: finding.place)
    ]
    if any(each.messages and each.quote and not each.quote.startswith("def ") for each in remarks):
        # then a bare `def` line adds nothing
        remarks = [each for each in remarks if each.messages or not each.quote.startswith("def ")]
    for before, each in reversed(list(pairwise(remarks))):  # what holds for several lines is said once
        if each.messages == before.messages:
            each.messages.clear()
    quotes = [each.quote for each in remarks]

    def is_quoted(exhibit: Exhibit) -> bool:
        is_answer = isinstance(exhibit, Verbatim) and exhibit.text == verdict.answer
        return is_answer and any(quote.endswith(str(verdict.answer).strip()) for quote in quotes)

    return Evidence(
        [each for each in remarks if each.place in fixed],
        [each for each in remarks if each.place not in fixed and (each.place or each.messages)],
        [each for each in verdict.exhibits if not is_quoted(each)],
    )


def _quote(place: Place | None, submission: SubmissionResult) -> str:
    for listing in submission.listings:
        if place and listing.file == place.file:
            line = "".join(listing.text.split("\n", place.line)[place.line - 1 : place.line]).strip()
            return line[:_LONGEST_QUOTE] + "…" * (len(line) > _LONGEST_QUOTE)
    return ""


def released_fix(criterion: CriterionResult, submission: SubmissionResult) -> tuple[str, str] | None:
    """The file as it was sent and once mended, if the instructor lets the student see that."""
    fix = criterion.fix
    if fix and fix.released and fix.source is not None:
        return next(((each.text, fix.source) for each in submission.listings if each.file == fix.file), None)
    return None
