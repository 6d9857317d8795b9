"""What the errors of a script's run change in the verdict on one of its results."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.programs import error_message
from grader.model.messages import Message, say
from grader.model.text import bare
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.protocol import RunError


def with_run_errors(
    job: Job,
    verdict: Verdict,
    errors: Sequence[RunError],
    variable: str,
    source: Finding | None,
    unneeded: Collection[str],
) -> Verdict:
    """`source` is where the script makes the result. The lack of an `unneeded` library cannot change it."""
    if verdict.status is Status.PASS:
        harmless = [each for each in errors if each.kind != "input" and not each.lack]
        notes = [_finding(job, each, "script.harmless") for each in harmless[:1] if each not in job.shared]
        job.shared.update(dict.fromkeys(harmless))  # said once for the whole exercise
        return replace(verdict, findings=(*verdict.findings, *notes))
    is_absent = verdict.status is Status.MISSING
    if is_absent and not any(bare(variable) in bare(script.source) for script in job.scripts):
        return verdict
    errors = [each for each in errors if not (each.lack and each.lack.name.partition(".")[0] in unneeded)]
    if source and (place := source.place) and len(errors) > 1:
        # The likeliest cause goes first: the last error above that line that does not follow from another.
        above = [each for each in errors if each.line <= place.line and each.error != "NameError"]
        errors = list(dict.fromkeys((*above[-1:], *errors)))
    is_right_on_given_data = message_id(verdict).startswith("script.")
    if not is_right_on_given_data and (excuses := [each for each in errors if _excuses(each, is_absent)]):
        cause = _finding(job, excuses[0])
        told = (cause,) if is_absent else (cause, Finding(say("script.as-run", verdict=verdict.message)))
        return Verdict(Status.REVIEW, say("script.review", problem=cause.message), told, verdict.exhibits)
    findings = tuple(_finding(job, each) for each in errors[:3] if each.kind != "input")
    if is_absent and findings:
        message = say("function.both", first=verdict.message, second=findings[0].message)
        return Verdict(Status.FAIL, message, findings)
    if verdict.status is Status.FAIL and source:
        findings = (source, *findings)
    return replace(verdict, findings=(*verdict.findings, *findings))


def message_id(verdict: Verdict) -> str:
    return verdict.message.id if isinstance(verdict.message, Message) else ""


def _finding(job: Job, error: RunError, id: str = "") -> Finding:
    message = say("script.input") if error.kind == "input" else error_message(error)
    place = Place(error.file, error.line) if error.line > 0 and error.file in job.submission.files else None
    return Finding(say(id, problem=message) if id else message, place)


def _excuses(error: RunError, is_absent: bool) -> bool:
    """Whether this machine, or a file that was not sent, may be why the result is wrong or absent."""
    lacks_file = error.kind == "lacks" and "OSError" in (error.error, *error.bases)
    return bool(error.lack) or error.kind == "wall" or (is_absent and (lacks_file or error.kind == "input"))
