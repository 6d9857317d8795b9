from pathlib import Path

import pytest

from grader.checks.answer.spec import questions
from grader.grading.job import grade_exercise
from grader.model.submission import Submission


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).resolve().parents[2] / "submissions" / "sheet"


@pytest.fixture(scope="session")
def right(samples):
    """A sheet that gets every checkable question right."""
    return (samples / "camille-roux" / "answers.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def checkable(course):
    return [
        (id, key)
        for id, e in course.exercises.items()
        for key, spec in questions(e).items()
        if not spec.model
    ]


@pytest.fixture(scope="session")
def grade(course, sandbox):
    """Results by criterion id."""

    def grade(work, *ids, course=course):
        files = work if isinstance(work, dict) else {"answers.yaml": work}
        submission = Submission("s", {n: d if isinstance(d, bytes) else d.encode() for n, d in files.items()})
        exercises = (course.exercises[id] for id in ids or course.assignment("sheet").exercises)
        results = {
            c.id: c for e in exercises for c in grade_exercise(course, e, submission, sandbox).criteria
        }
        assert not [c.fault for c in results.values() if c.status == "error"]
        return results

    return grade


@pytest.fixture(scope="session")
def answer(grade):
    def answer(id, text):
        exercise, key = id.split(".")
        return grade(f"{exercise}:\n  {key}: {text}\n", exercise)[id]

    return answer
