"""Habits of scripts that were not written for this lab, and what the lab tells their authors."""

import pytest

from grader.model.exhibits import Plot, Table
from tests.lab.scoring import grade
from tests.lab.test_shapes import RIGHT, SWEEP, statuses

NEVER_CALLED = """\
import numpy as np

class Neuron:
    def __init__(self, rate=0.1, epochs=200):
        self.rate, self.epochs = rate, epochs

    def answer(self, x):
        return np.where(x @ self.w[1:] + self.w[0] >= 0, {high}, {low})

    def fit(self, X, y):
        self.w = np.zeros(X.shape[1] + 1)
        for _ in range(self.epochs):
            for row, label in zip(X, y):
                step = self.rate * (label - self.answer(row))
                move = step * row
                self.w[1:] += move
                self.w[0] += step
"""
SIZED = (
    NEVER_CALLED.format(high=1, low=-1)
    .replace(
        "self, rate=0.1, epochs=200):",
        "self, no_of_inputs, rate=0.1, epochs=200):\n        self.n = no_of_inputs",
    )
    .replace("X.shape[1]", "self.n")
    .replace("X", "training_inputs")
)
EDITS_ITS_ROWS = """\
class Neuron:
    def __init__(self, rows, labels):
        self.rows, self.labels, self.w = rows, labels, []

    def learn(self):
        for row in self.rows:
            row.insert(0, -1)
        self.w += [0.5] * len(self.rows[0])
        wrong = True
        while wrong:
            wrong = False
            for row, label in zip(self.rows, self.labels):
                d = label - (1 if sum(a * b for a, b in zip(self.w, row)) >= 0 else -1)
                wrong |= d != 0
                for j in range(len(row)):
                    self.w[j] += 0.1 * d * row[j]

Neuron([[1, 4], [5, 7], [1, 3], [6, 9], [2, 1], [8, 4]], [-1, 1, -1, 1, -1, 1]).learn()
"""
SUBSET = """\
rows = [[k / 10, (k * 7 % 20) / 10] for k in range(20)]
labels = [int(k > 8) for k in range(20)]
kept, w, wrong = int(0.8 * len(rows)), [1.0, -3.0, 0.0], 1
while wrong:
    wrong = 0
    for i in range(kept):
        d = int(w[0] + w[1] * rows[i][0] + w[2] * rows[i][1] >= 0) - labels[i]
        wrong += abs(d)
        w = [w[0] - 0.1 * d, w[1] - 0.1 * d * rows[i][0], w[2] - 0.1 * d * rows[i][1]]
    print(wrong)
"""
SIGNED = SWEEP.replace("wrong += 1", "wrong += d") + (
    "w = [0.0, 0.0, 0.0]\nwhile sweep([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], w):\n    pass\n"
)


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(NEVER_CALLED.format(high=1, low=0), id="never-called"),
        pytest.param(NEVER_CALLED.format(high=1, low=-1), id="never-called-with-signs"),
        pytest.param(SIZED, id="never-called-with-a-size"),
        pytest.param(EDITS_ITS_ROWS, id="edits-its-rows"),
    ],
)
def test_a_right_version_0_is_found(course, sandbox, script):
    found = statuses(grade(course, sandbox, {"tp.py": script}))
    assert found == {"learning": "pass", "errors_shown": "fail", "stopping": "fail", "figure": "fail"}


def test_an_import_that_is_lacking_and_unused_hides_nothing(course, sandbox):
    script = "import not_installed as extra\n" + EDITS_ITS_ROWS
    assert statuses(grade(course, sandbox, {"tp.py": script}))["stopping"] == "fail"
    assert statuses(grade(course, sandbox, {"tp.py": script + "extra.run()"}))["stopping"] == "review"


def test_what_the_text_rules_out_fails_even_if_the_training_is_not_understood(course, sandbox):
    script = "w = 0.5\nfor _ in range(9):\n    for x, y in [(1, 1), (-2, 0)]:\n"
    script += "        w += 0.1 * (y - (w * x > 0)) * x\n"
    found = statuses(grade(course, sandbox, {"tp.py": script}))
    assert found == {"learning": "review", "errors_shown": "fail", "stopping": "fail", "figure": "fail"}
    found = statuses(grade(course, sandbox, {"tp.py": script + "    print(w)\n    if w > 9: break\n"}))
    assert (found["errors_shown"], found["stopping"]) == ("review", "review")


def test_a_version_1_may_skip_its_last_passes_in_place_of_leaving_its_loop(course, sandbox):
    script = SWEEP + (
        "rows = [[0, 0], [0, 1], [1, 0], [1, 1]]\nw, last, going = [0.3] * 3, 999, True\n"
        "for _ in range(100):\n    if going:\n        wrong = sweep(rows, [0, 1, 1, 0], w)\n"
        "        going, last = 0 < wrong < last, wrong\n"
    )
    assert statuses(grade(course, sandbox, {"tp.py": script}))["stopping"] == "pass"


def test_counts_are_read_from_a_training_on_part_of_the_data(course, sandbox):
    assert statuses(grade(course, sandbox, {"tp.py": SUBSET}))["errors_shown"] == "pass"


def test_errors_that_cancel_out_are_no_version_1(course, sandbox):
    results = grade(course, sandbox, {"tp.py": SIGNED})
    for key in ("learning", "stopping"):
        assert (results[key].status, results[key].verdict.message.id) == ("fail", "lab.stop.cancels")


def test_a_wrong_step_marks_its_row_and_draws_no_chart(course, sandbox):
    learning = grade(course, sandbox, {"tp.py": RIGHT.replace("w[0] -= 0.1", "w[0] += 0.1 * 3")})["learning"]
    assert [(type(exhibit), exhibit.marked) for exhibit in learning.verdict.exhibits] == [(Table, (0,))]
    assert [finding.place.line for finding in learning.verdict.findings] == [7]
    assert learning.verdict.hint.id == "lab.hint.bias"


def test_a_training_cut_short_is_drawn_beside_its_sequel(course, sandbox):
    script = RIGHT.replace("while True", "for _ in range(3)").replace(
        "last = wrong", "last = wrong\n    return w"
    )
    plot = grade(course, sandbox, {"tp.py": script})["learning"].verdict.exhibits[-1]
    assert isinstance(plot, Plot)
    sequel, yours = (series.points for series in plot.series)
    assert (sequel[: len(yours)], sequel[-1][1]) == (yours, 0)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_message_asks_the_reader_a_question(course, lang):
    """Students read every message, so none may be a question for the instructor."""
    texts = [texts[lang] for id, texts in course.templates.items() if id.startswith("lab.")]
    assert texts
    assert [text for text in texts if "?" in text] == []
