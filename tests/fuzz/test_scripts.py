"""Whatever a script holds, reading its form and comparing it with others cannot fail."""

import pytest

from grader.grading.fingerprints import fingerprints
from grader.grading.job import assemble, grade_exercise
from grader.model.submission import Student, Submission
from grader.reports.highlighting import highlight
from grader.sandbox import Sandbox
from tests.fuzz.mutations import cases, damaged_text
from tests.support import SAMPLES

UNUSED = Sandbox()  # it starts nothing until asked


@pytest.fixture(scope="module")
def form(course):
    lab = course.exercises["perceptron"]
    return lab.model_copy(update={"criteria": {k: c for k, c in lab.criteria.items() if c.check != "watch"}})


def test_a_damaged_script_never_breaks_the_grader(course, form):
    files = sorted(file for file in SAMPLES.glob("perceptron/*") if file.is_file())
    found = []
    for chance in cases(40, "scripts"):
        file = chance.choice(files)
        lines = file.read_text("utf-8").split("\n")
        for at in chance.sample(range(len(lines)), 2) + chance.sample(range(12), 1):
            lines[at] = damaged_text(lines[at], chance, lines)
        submission = Submission("s", {file.name: "\n".join(lines).encode()}, (Student("Ana Roux"),))
        result = grade_exercise(course, form, submission, UNUSED)
        listings = assemble(course.assignment("perceptron"), submission, (result,)).listings
        fingerprints(listings, form.provided)
        for listing in listings:
            highlight(listing)
        found += [each.fault[-600:] for each in result.criteria if each.status == "error"]
    assert found == []
