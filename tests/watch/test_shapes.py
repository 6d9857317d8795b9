"""The stock properties on scripts of many shapes, right and wrong."""

import pytest

from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from tests.watch.cases import OTHERS, cases


@pytest.mark.parametrize("case", [*cases(), *cases(OTHERS)], ids=lambda case: f"{case.lab}: {case.name}")
def test_verdicts(courses, sandbox, case):
    work = Submission("s", {"tp.py": case.script.encode()})
    course = courses[case.lab]
    results = grade_exercise(course, course.exercises[case.lab], work, sandbox, fixes=False).criteria
    assert not [result.fault for result in results if result.fault]
    statuses = [result.status.value[0].upper() for result in results]
    assert (
        "".join(got if due != "?" else "?" for got, due in zip(statuses, case.statuses, strict=True))
        == case.statuses
    )
    assert case.mistakes <= {mistake.id for result in results for mistake in result.mistakes}
    assert case.lines <= {finding.place.line for result in results for finding in result.verdict.findings}
