"""Weights in a NumPy array of integers, which drops the decimals of each correction."""

import pytest

from tests.lab.scoring import grade

SCRIPT = """\
import numpy as np

def train(rows, labels, rate):
    w = {start}
    for _ in range(200):
        wrong = 0
        for x, y in zip(rows, labels):
            d = int(w[0] + w[1:] @ x >= 0) - y
            wrong += abs(d)
            {correction}
        if not wrong:
            break

for rate in {rates}:
    train(np.array({rows}), [0, 0, 0, 1], rate)
"""
IN_PLACE = "w[:] = w - rate * d * np.append(1, x)"
GATE, MEASURES = [[0, 0], [0, 1], [1, 0], [1, 1]], [[0.3, 1.4], [1.2, 2.6], [2.7, 0.4], [4.5, 3.8]]


def learning(course, sandbox, start, rates, rows, correction=IN_PLACE, **options):
    script = SCRIPT.format(start=start, rates=rates, rows=rows, correction=correction)
    return grade(course, sandbox, {"tp.py": script}, **options)["learning"]


@pytest.mark.parametrize(
    ("start", "rates", "rows"),
    [
        ("np.array([0] * (len(rows[0]) + 1))", [0.1], GATE),
        ("np.array([1] * (len(rows[0]) + 1))", [0.1], GATE),
        ("np.array([-1] * len(rows[0]) + [1])", [0.01], MEASURES),
        ("np.zeros(len(rows[0]) + 1, dtype=np.uint8)", [1], GATE),
        ("np.zeros(len(rows[0]) + 1, dtype=int)", [1], MEASURES),
    ],
)
def test_lost_decimals_fail_at_the_line_that_makes_the_array(course, sandbox, start, rates, rows):
    result = learning(course, sandbox, start, rates, rows, fixes=True)
    assert (result.status, result.verdict.hint.id) == ("fail", "lab.hint.integers")
    assert result.verdict.findings[0].place.line == 4
    assert result.fix.lines == (4,)


@pytest.mark.parametrize(
    ("start", "rates", "rows", "correction"),
    [
        ("np.array([0] * (len(rows[0]) + 1))", [1], GATE, IN_PLACE),
        ("np.array([0] * (len(rows[0]) + 1))", [0.1], MEASURES, IN_PLACE.replace("w[:]", "w")),
        ("np.random.randint(-3, 4, len(rows[0]) + 1)", [1], GATE, IN_PLACE),
        ("np.zeros(len(rows[0]) + 1)", [10], MEASURES, IN_PLACE),
        ("np.zeros(len(rows[0]) + 1)", [1, 0.1], GATE, IN_PLACE),
        ("np.array([-3.0] + [2] * len(rows[0]))", [0.1], GATE, IN_PLACE),
    ],
)
def test_whole_weights_that_lose_nothing_pass(course, sandbox, start, rates, rows, correction):
    assert learning(course, sandbox, start, rates, rows, correction).status == "pass"
