"""Which script a person is asked to mark."""

import pytest

from grader.checks import built_in, load_course
from grader.checks.base import Job
from grader.model.submission import Submission
from tests.support import write

HEAD = "title: T\nstatement: S\ncriteria:\n  style: {check: review, title: Style, rubric: Clear.}\n"
LEAP = "def is_leap(year):\n    return year % 4 == 0\n"


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    files = {
        "exercises/course.yaml": "title: T",
        "exercises/leap.yaml": HEAD + "functions: {is_leap: {arguments: [year]}}",
        "exercises/essay.yaml": HEAD,
        "exercises/ex2.yaml": HEAD,
    }
    return load_course(write(tmp_path_factory.mktemp("course"), files))


@pytest.mark.parametrize(
    ("id", "files", "marked"),
    [
        ("leap", {"homework.py": LEAP}, ["homework.py"]),
        ("leap", {"leap.py": "# Leap years\n"}, []),
        ("essay", {"homework.py": "print(1)"}, ["homework.py"]),
        ("essay", {"essay.py": "print(1)", "draft.py": "print(2)"}, ["essay.py"]),
        ("essay", {"homework.py": LEAP, "ex2.py": "import tools", "tools.py": "x = 1"}, []),
    ],
)
def test_work_under_another_name_is_never_a_final_zero(reviewed, id, files, marked):
    exercise = reviewed.exercises[id]
    job = Job(reviewed, exercise, Submission("s", {n: text.encode() for n, text in files.items()}), None)
    verdict = built_in("review").run(job, exercise.criteria)["style"]
    assert verdict.status == ("review" if marked else "missing")
    assert [finding.place.file for finding in verdict.findings] == marked
