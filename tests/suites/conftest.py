from itertools import count

import pytest
import yaml

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from tests.support import write


def course_of(folder, suite, criteria=None, beside=None, **exercise):
    """One exercise, `work`, with this suite."""
    criteria = {
        key: {"check": "tests", "suite": "work_test.py", **own}
        for key, own in (criteria or {"all": {}}).items()
    }
    spec = {"title": "Work", "statement": "Do it.", "criteria": criteria, **exercise}
    files = {
        "course.yaml": "title: Test\n",
        "work.yaml": yaml.safe_dump(spec, sort_keys=False),
        "work_test.py": suite,
    }
    return write(folder / "exercises", files | (beside or {})).parent


@pytest.fixture
def grade(tmp_path, sandbox):
    """The criteria's results, or the only one's."""
    numbers = count()

    def run(suite, program, criteria=None, beside=None, **exercise):
        course = load_course(course_of(tmp_path / str(next(numbers)), suite, criteria, beside, **exercise))
        files = program if isinstance(program, dict) else {"work.py": program}
        submission = Submission("ana", {name: text.encode() for name, text in files.items()})
        results = grade_exercise(course, course.exercises["work"], submission, sandbox, fixes=False).criteria
        assert not any(result.fault for result in results), results[0].fault
        return results if criteria and len(criteria) > 1 else results[0]

    return run


def said(result):
    """All that the student reads, in English."""
    t, verdict = Translator("en"), result.verdict
    parts = [t(verdict.message), *(t(finding.message) for finding in verdict.findings)]
    return "\n".join((*parts, *(getattr(exhibit, "text", "") for exhibit in verdict.exhibits)))
