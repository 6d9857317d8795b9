"""Which line a wrong training is blamed on."""

import pytest

from tests.lab.scoring import grade

HELPERS = """\
def activation(w, x):
    s = w[0]
    for j in range(len(x)):
        s += w[j + 1] * x[j]
    return s
def output(w, x):
    if activation(w, x) >= 0:
        return 1
    return 0
def correct(w, x, d):
    w[0] = w[0] - 0.1 * d
    for j in range(len(x)):
        w[j + 1] = w[j + 1] - 0.1 * d * x[j]
def train(X, Y):
    w = [0.2] * (len(X[0]) + 1)
    while True:
        errors = 0
        for i in range(len(X)):
            d = output(w, X[i]) - Y[i]
            if d != 0:
                errors += 1
                correct(w, X[i], d)
        print("errors", errors)
        if errors == 0:
            return w
print(train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]))
"""
ARRAYS = """\
import numpy as np
def train(X, y):
    w = np.zeros(X.shape[1])
    b = 0.1
    errors = 1
    while errors > 0:
        errors = 0
        for xi, yi in zip(X, y):
            z = np.dot(w, xi) + b
            out = 1 if z >= 0 else 0
            delta = out - yi
            w = w - 0.1 * delta * xi
            b = b - 0.1 * delta
            errors += abs(delta)
        print("errors", errors)
    return w, b
print(train(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 0, 1])))
"""
SLIPS = [
    (HELPERS, "s = w[0]", "s = 0"),
    (HELPERS, "s += w[j + 1]", "s += w[j]"),
    (HELPERS, "len(x)):\n        s", "len(x) - 1):\n        s"),
    (HELPERS, ">= 0", ">= 0.5"),
    (HELPERS, "return 0", "return -1"),
    (HELPERS, "w[0] - 0.1", "w[0] + 0.1"),
    (HELPERS, "d * x[j]", "d * x[0]"),
    (HELPERS, "d != 0", "d > 0"),
    (HELPERS, "correct(w, X[i], d)", "correct(w, X[0], d)"),
    (HELPERS, "errors += 1", "errors + 1"),
    (HELPERS, "errors == 0", "errors != 0"),
    (ARRAYS, "out - yi", "yi - out"),
    (ARRAYS, "b - 0.1 * delta", "b - 0.1"),
]


@pytest.mark.parametrize(("script", "right", "wrong"), SLIPS, ids=[wrong for *_, wrong in SLIPS])
def test_the_faulty_line_is_cited_first(course, sandbox, script, right, wrong):
    learning = grade(course, sandbox, {"tp.py": script.replace(right, wrong, 1)})["learning"]
    lines = [finding.place.line for finding in learning.verdict.findings]
    assert learning.status.value == "fail"
    assert lines[0] == script[: script.index(right)].count("\n") + 1
    assert len(lines) <= 2
