"""Gradescope's `results.json`."""

import msgspec

from grader.model.messages import Translator
from grader.model.results import CriterionResult, Results, SubmissionResult, total
from grader.model.verdicts import Status
from grader.reports.feedback import evidence, grade_line, name_of
from grader.reports.terminal import harmless

# Gradescope renders HTML unless told otherwise, and the standard output holds the hidden detail.
_SETTINGS = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}


def results_file(results: Results, t: Translator) -> bytes:
    """Points are on the assignment's scale. Pending ones are in no score, and the text gives the range."""
    (submission,) = results.submissions
    grade = submission.grade
    lines = [grade_line(submission, t), *map(t, submission.notes)]
    if submission.provisional:
        lines.insert(1, t.say("gradescope.pending"))
    return _encoded(
        score=grade.low,
        output=harmless("\n".join(lines)),
        extra_data={"grade_max": grade.high, "out_of": grade.out_of, "provisional": submission.provisional},
        tests=[_test(criterion, submission, t) for criterion in submission.criteria],
    )


def refusal(t: Translator) -> bytes:
    """The results when grading was refused. Gradescope requires a score, so the text and the only test say
    that it is not a grade.
    """
    said = t.say("gradescope.refused")
    test = {
        "name": t.say("gradescope.not-graded"),
        "status": "failed",
        "output": said,
        "visibility": "visible",
    }
    return _encoded(score=0, output=said, extra_data={"graded": False, "provisional": True}, tests=[test])


def _test(criterion: CriterionResult, submission: SubmissionResult, t: Translator) -> dict[str, object]:
    name = name_of(criterion, submission, t)
    test: dict[str, object] = {"output": evidence(criterion, submission, t), "output_format": "text"}
    test |= {"tags": [criterion.id], "visibility": "visible"}
    if criterion.pending or criterion.status == Status.SKIPPED:
        return {"name": f"{name} ({t.say(f'status.{criterion.status}')})", **test}
    scale = submission.out_of / (total(submission.criteria).out_of or 1)
    return {
        "name": name,
        "status": "passed" if criterion.status == Status.PASS else "failed",
        "score": round(criterion.points * scale, 4),
        "max_score": round(criterion.out_of * scale, 4),
        **test,
    }


def _encoded(**content: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_SETTINGS | content), indent=1) + b"\n"
