"""Which line a wrong step is blamed on, and the fix that follows from it."""

import pytest

from grader.grading.job import grade_exercise
from grader.model.submission import Submission

SCRIPTS = {
    "newton": """\
def f(t):
    return t * t * t - 2 * t - 5
def slope(t):
    return 3 * pow(t, 2) - 2
def solve(g, dg, x):
    while abs(g(x)) > 1e-9:
        x = x - g(x) / dg(x)
        print(x)
solve(f, slope, 3.0)
""",
    "regression": """\
x = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0]
y = [1.9, 3.2, 3.8, 5.1, 6.2, 6.8, 8.1, 9.2, 9.7, 11.1]
def gradient(a, b):
    da, db = 0, 0
    for i in range(0, len(x)):
        da += (a * x[i] + b - y[i]) * x[i]
        db += a * x[i] + b - y[i]
    return da, db
a, b = 0.5, 0.5
for turn in range(30):
    ga, gb = gradient(a, b)
    a -= 0.002 * ga
    b -= 0.002 * gb
    print(sum((a * u + b - v) ** 2 for u, v in zip(x, y)) / len(x))
""",
}
SLIPS = [
    ("newton", "2 * t - 5", "2 * t + 5"),
    ("newton", "2) - 2", "2) + 2"),
    ("newton", "solve(f, slope,", "solve(slope, f,"),
    ("regression", "range(0, len", "range(1, len"),
    ("regression", "db += a * x[i] + b", "db += a * x[i] - b"),
]


def update(courses, sandbox, lab, script, fixes):
    work, course = Submission("s", {"tp.py": script.encode()}), courses[lab]
    return grade_exercise(course, course.exercises[lab], work, sandbox, fixes=fixes).criteria[0]


@pytest.mark.parametrize(("lab", "right", "wrong"), SLIPS)
def test_the_faulty_line_is_cited_first(courses, sandbox, lab, right, wrong):
    script = SCRIPTS[lab]
    result = update(courses, sandbox, lab, script.replace(right, wrong), fixes=False)
    lines = [finding.place.line for finding in result.verdict.findings]
    assert lines[0] == script[: script.index(right)].count("\n") + 1
    assert len(lines) <= 2


def test_the_fix_is_looked_for_on_that_line(courses, sandbox):
    wrong = SCRIPTS["regression"].replace("range(0, len", "range(1, len")
    assert update(courses, sandbox, "regression", wrong, fixes=True).fix.lines == (5,)


def test_a_very_long_formula_changes_no_verdict(courses, sandbox):
    wrong = SCRIPTS["newton"].replace("2 * t - 5", "2 * t + 5" + " + 0 * t" * 180)
    result = update(courses, sandbox, "newton", wrong, fixes=False)
    assert (result.status.value, result.fault) == ("fail", "")
