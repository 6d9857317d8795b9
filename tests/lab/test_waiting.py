"""The judge cuts long trainings short. No rule that takes its time may fail for it, and no cap may pass."""

import pytest

from tests.lab.scoring import grade
from tests.lab.test_shapes import MAIN, SWEEP

TRAIN = """\
def train(rows, labels, patient):
    w, best, left, turn, counts = [0.3] * (len(rows[0]) + 1), len(rows) + 1, {start}, 0, []
    {head}:
        wrong = sweep(rows, labels, w)
        turn += 1
        counts.append(wrong)
        left -= 1
        if wrong < best:
            best, left, best_turn = wrong, {start}, turn
        if wrong == 0 or (not patient and ({rule})):
            break
    print("errors:", counts)
    return w
"""
CAP = "while patient or turn < 3000"


def script(rule, head="while True", start=0, main=MAIN):
    return {"tp.py": SWEEP + TRAIN.format(rule=rule, head=head, start=start) + main}


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(script("not left", start=90), id="countdown"),
        pytest.param(script("left == 0", CAP, start=600), id="countdown-and-cap"),
        pytest.param(script("turn - best_turn > 700"), id="long-patience"),
        pytest.param(script("turn - best_turn > 700", CAP), id="long-patience-and-cap"),
        pytest.param(script("turn - best_turn > 25 * len(rows)", "for _ in range(50_000)"), id="computed"),
        pytest.param(script("len(counts) > 500 and min(counts[-500:]) >= min(counts[:-500])"), id="window"),
    ],
)
def test_a_slow_rule_passes(course, sandbox, files):
    assert grade(course, sandbox, files)["stopping"].status.value == "pass"


def test_a_rule_that_looks_now_and_then_is_not_taken_for_a_cap(course, sandbox):
    files = script("turn % 80 == 0 and best_turn + 79 < turn")
    assert grade(course, sandbox, files)["stopping"].status.value == "review"


def test_a_distant_cap_is_named_as_it_was_written(course, sandbox):
    stopping = grade(course, sandbox, script("turn >= 3000"))["stopping"]
    assert (stopping.status.value, stopping.verdict.message.fields) == ("fail", {"passes": 3000})


def test_counts_that_wait_for_a_distant_cap_are_seen(course, sandbox):
    files = script("False", "for _ in range(4000)")
    files["tp.py"] = files["tp.py"].replace("-= 0.1", "+= 0.1")
    assert grade(course, sandbox, files)["errors_shown"].status.value == "pass"


@pytest.mark.parametrize(("rule", "status"), [("turn >= 9000", "pass"), ("False", "review")])
def test_a_figure_after_a_long_training_counts_if_that_training_ends(course, sandbox, rule, status):
    main = "train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], False)\n" + MAIN
    assert grade(course, sandbox, script(rule, main=main))["figure"].status.value == status
