"""Finds the smallest change with which a failed criterion passes. See docs/reference/courses.md.

A check's `screens` sift the edits that `search` proposes. What passes is then graded like any submission, so
a fix rests on the same evidence as a grade.
"""

import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from grader.checks import checks_of
from grader.checks.base import Job
from grader.checks.screen import Screen, is_faultless, mended
from grader.fixes import search, syntax
from grader.fixes.search import Candidate
from grader.model.messages import Message, say
from grader.model.results import CriterionResult, Fix
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status
from grader.sandbox import Stopped

Graded = dict[str, CriterionResult]  # by key
Grade = Callable[[Job], Graded]

_MOST_CONFIRMED = 8  # programs that pass one screen
_MOST_READINGS = 3  # of a script that does not parse


@dataclass(frozen=True)
class _Mended:
    script: Script  # as it was sent
    original: str  # its text that was edited
    candidate: Candidate
    job: Job  # with the mended script
    results: Graded

    def fix(self) -> Fix:
        file, source = self.script.file, self.candidate.source
        if self.script.cells:
            source = next(each.as_typed for each in self.job.scripts if each.file == file)
        lines = search.lines_to_change(self.original, self.candidate)
        return Fix(file, lines, source, borrowed=self.candidate.is_borrowed)

    def findings(self, id: str) -> Iterator[Finding]:
        for line, kind in sorted(search.located(self.original, self.candidate).items()):
            where = say("fix.line", line=line)
            for cell in (each for each in self.script.cells if each.first <= line <= each.last):
                where = say("fix.cell", cell=cell.number, line=line - cell.first + 1)
            words = say(id, line=where, what=say(f"fix.kind.{kind}"))
            yield Finding(words, Place(self.script.file, line))


def with_fixes(job: Job, results: Graded, grade: Grade) -> Graded:
    """The results with the fixes found. Never raises: a fault in the search changes no verdict, and is noted
    for the instructor.
    """
    try:
        broken = [each for each in job.scripts if not each.problem and each.syntax_errors]
        with warnings.catch_warnings(action="ignore"):  # a wild edit makes NumPy warn in the checks
            if broken and (past := _past_syntax(job, broken[0], results, grade)):
                return past
            runs = not any(isinstance(each.tree, SyntaxError) for each in broken)  # but for some cells
            return _searched(job, results, grade) if runs else results
    except Exception:
        fault = traceback.format_exc().encode(errors="replace").decode()
        return {
            key: replace(each, fault=fault) if each.status is Status.FAIL else each
            for key, each in results.items()
        }


def _screens(job: Job, results: Graded, status: Status = Status.FAIL) -> Iterator[Screen]:
    for check, keys in checks_of(job.course, job.exercise):
        if taken := {
            key: each.verdict for key, each in results.items() if key in keys and each.status is status
        }:
            yield from check.screens(job, taken)


def _searched(job: Job, results: Graded, grade: Grade) -> Graded:
    found, fixes = dict(results), list[_Mended]()
    for screen in _screens(job, results):
        # An edit may meet a limit of the sandbox. That ends this search, and costs the student nothing.
        with suppress(Stopped), screen:
            confirmed = next((each for each in fixes if _mends(each, screen)), None)
            if confirmed is None:
                screen.start()
                found |= {key: replace(results[key], verdict=screen.explained(key)) for key in screen.failed}
                confirmed = _confirmed(screen, results, grade)
                fixes += [confirmed] if confirmed else []
            if confirmed:
                share = job.exercise.slips.line
                found |= {key: _with_fix(results[key], key, confirmed, share) for key in screen.failed}
    return _joined(job, found, fixes, grade) if len(fixes) > 1 else found


def _mends(found: _Mended, screen: Screen) -> bool:
    return all(is_faultless(found.results[key].verdict) for key in screen.failed) and screen.holds(found.job)


def _joined(job: Job, results: Graded, fixes: Sequence[_Mended], grade: Grade) -> Graded:
    """Separate fixes become one if they are few lines in all, so that the file is right as a whole."""
    script, mended_keys = fixes[0].script, [key for key, each in results.items() if each.fix]
    lines = tuple(sorted({line for each in fixes for line in each.fix().lines}))
    source = search.merged(script.source, [each.candidate.source for each in fixes])
    if source is None or len(lines) > search.MOST_LINES or any(each.script is not script for each in fixes):
        return results
    after = grade(whole) if (whole := mended(job, script, source)) else results
    if not (
        _is_harmless(job, results, after) and all(is_faultless(after[key].verdict) for key in mended_keys)
    ):
        return results
    fix = Fix(script.file, lines, source, borrowed=any(each.candidate.is_borrowed for each in fixes))
    return results | {key: replace(results[key], fix=fix) for key in mended_keys}


def _confirmed(screen: Screen, before: Graded, grade: Grade) -> _Mended | None:
    for candidate in islice(search.candidates(screen), _MOST_CONFIRMED):
        job = mended(screen.job, screen.script, candidate.source)
        if job and screen.holds(job):
            after = grade(job)
            if all(is_faultless(after[key].verdict) for key in screen.failed) and _is_harmless(
                job, before, after
            ):
                return _Mended(screen.script, screen.script.source, candidate, job, after)
    return None


def _is_harmless(job: Job, before: Graded, after: Graded) -> bool:
    """Whether a fix does no harm: all that passed still does, and a rule that was already broken is broken no
    more often.
    """
    rules = {key for check, keys in checks_of(job.course, job.exercise) if check.static for key in keys}
    return all(
        after[key].status is Status.PASS
        or (old.status is not Status.PASS and key not in rules)
        or (after[key].status is old.status and len(after[key].verdict.findings) <= len(old.verdict.findings))
        for key, old in before.items()
    )


def _with_fix(result: CriterionResult, key: str, found: _Mended, share: float) -> CriterionResult:
    edits = found.candidate.edits
    findings = list(found.findings("fix.alone" if len(edits) == 1 else "fix.together"))
    if (after := found.results[key]).pending:
        findings.append(Finding(say("fix.doubt", message=after.verdict.message)))
    findings += (each for each in result.verdict.findings if not _is_guess(each))
    result = replace(result, fix=found.fix(), verdict=replace(result.verdict, findings=tuple(findings)))
    if (
        search.is_slip(found.script.source, found.candidate)
        and not _is_priced(result)
        and share > result.verdict.credit
    ):
        return _credited(result, share, Finding(say("fix.credit.line", percent=round(100 * share))))
    return result


def _is_guess(finding: Finding) -> bool:
    return isinstance(finding.message, Message) and finding.message.id.startswith("fix.guess.")


def _is_priced(result: CriterionResult) -> bool:
    """Whether the spec says what this mistake costs, which then takes precedence."""
    return any(mistake.credit is not None for mistake in result.mistakes)


def _credited(result: CriterionResult, share: float, reason: Finding) -> CriterionResult:
    verdict = replace(result.verdict, credit=share, findings=(*result.verdict.findings, reason))
    return replace(result, points=round(share * result.out_of, 6), verdict=verdict)


def _past_syntax(job: Job, script: Script, results: Graded, grade: Grade) -> Graded | None:
    """Grades past a syntax error. Of the few ways to make the script parse, the one that earns most is
    assumed to be what was meant. None if there is none.
    """
    run = {key for check, keys in checks_of(job.course, job.exercise) if not check.static for key in keys}
    failed = [key for key in results if key in run and results[key].status is Status.FAIL]
    best: tuple[float, _Mended] | None = None
    for candidate in islice(syntax.candidates(script), _MOST_READINGS if failed else 0):
        if (parsed := mended(job, script, candidate.source)) is None:
            continue
        after = grade(parsed)
        earned = sum(after[key].points for key in failed)
        if best is None or earned > best[0]:
            best = earned, _Mended(script, script.as_typed, candidate, parsed, after)
        if candidate.edits[0].kind in syntax.UNAMBIGUOUS or all(
            after[k].status is Status.PASS for k in failed
        ):
            break
    if best is None or any(
        each.status is Status.PASS is not best[1].results[key].status for key, each in results.items()
    ):
        return None
    found, parsed = best[1], best[1].job
    after, proven = _searched(parsed, found.results, grade), set[str]()
    for screen in _screens(parsed, {key: found.results[key] for key in failed}, Status.PASS):
        with suppress(Stopped), screen:
            proven |= {*screen.failed} if screen.holds(parsed) else set()
    share = job.exercise.slips.syntax
    return results | {
        key: _past_slip(results[key], after[key], found, share, key in proven) for key in failed
    }


def _past_slip(
    sent: CriterionResult, after: CriterionResult, found: _Mended, share: float, is_proven: bool
) -> CriterionResult:
    """`after` is what the criterion gives once the script parses."""
    fix = found.fix() if is_proven else None
    lines = sorted({*found.fix().lines, *after.fix.lines}) if after.fix else []
    if after.fix and after.fix.file == found.script.file and len(lines) <= search.MOST_LINES:
        fix = replace(after.fix, lines=tuple(lines))
    is_alike = (after.status, after.verdict.message) == (sent.status, sent.verdict.message)
    if is_alike and (after.fix or after.points == sent.points):
        # It was judged from the text, or from a notebook's other cells: the slip is not its cause.
        return replace(after, fix=fix) if after.fix else sent
    findings = [*found.findings("fix.syntax"), *sent.verdict.findings]
    if after.status is not Status.PASS:
        findings += [Finding(say("fix.then", message=after.verdict.message)), *after.verdict.findings]
    exhibits = () if after.status is Status.PASS else after.verdict.exhibits
    verdict = replace(sent.verdict, findings=tuple(findings), exhibits=(*sent.verdict.exhibits, *exhibits))
    result = replace(sent, verdict=verdict, fix=fix)
    if share and after.pending and not is_faultless(after.verdict):
        return replace(
            result, status=Status.REVIEW, points=0.0, verdict=replace(verdict, status=Status.REVIEW)
        )
    earned = share * (1 if is_faultless(after.verdict) else after.verdict.credit)
    reason = Finding(say("fix.credit.syntax", percent=round(100 * share)))
    return (
        _credited(result, earned, reason) if earned > sent.verdict.credit and not _is_priced(sent) else result
    )
