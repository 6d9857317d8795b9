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
    "kmeans": """\
points = [[1.0, 1.2], [1.4, 0.8], [0.7, 1.9], [1.9, 1.5], [2.6, 2.9], [5.1, 4.8], [5.6, 5.5], [4.4, 5.2],
          [3.9, 3.8], [6.0, 4.3], [8.2, 1.1], [7.5, 1.9], [8.8, 2.3], [6.7, 2.6], [9.1, 0.6]]
def square(p, c):
    return (p[0] - c[0]) ** 2 + (p[1] - c[1]) ** 2
centres = [list(points[0]), list(points[3]), list(points[8])]
for turn in range(6):
    groups = [[], [], []]
    for p in points:
        gaps = [square(p, c) for c in centres]
        groups[gaps.index(min(gaps))].append(p)
    for k in range(3):
        centres[k][0] = sum(p[0] for p in groups[k]) / len(groups[k])
        centres[k][1] = sum(p[1] for p in groups[k]) / len(groups[k])
    print(sum(min(square(p, c) for c in centres) for p in points))
""",
}
SLIPS = [
    ("newton", "2 * t - 5", "2 * t + 5"),
    ("newton", "2) - 2", "2) + 2"),
    ("kmeans", "p[1] - c[1]", "p[1] - c[0]"),
    ("kmeans", "list(points[0]), list(points[3]), list(points[8])", "points[0], points[3], points[8]"),
    ("kmeans", "sum(p[1] for", "sum(p[0] for"),
    ("regression", "da += (a", "da = (a"),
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
    lines = list(dict.fromkeys(finding.place.line for finding in result.verdict.findings))
    assert lines[0] == script[: script.index(right)].count("\n") + 1
    assert len(lines) <= 2


def test_functions_passed_in_the_wrong_order_are_cited(courses, sandbox):
    wrong = SCRIPTS["newton"].replace("solve(f, slope,", "solve(slope, f,")
    findings = update(courses, sandbox, "newton", wrong, fixes=False).verdict.findings
    assert [finding.place.line for finding in findings] == [7, 9]


def test_the_fix_is_looked_for_on_that_line(courses, sandbox):
    wrong = SCRIPTS["regression"].replace("range(0, len", "range(1, len")
    assert update(courses, sandbox, "regression", wrong, fixes=True).fix.lines == (5,)


def test_a_very_long_formula_changes_no_verdict(courses, sandbox):
    wrong = SCRIPTS["newton"].replace("2 * t - 5", "2 * t + 5" + " + 0 * t" * 180)
    result = update(courses, sandbox, "newton", wrong, fixes=False)
    assert (result.status.value, result.fault) == ("fail", "")
