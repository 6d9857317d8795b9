"""Ways of writing, and of misbehaving, that the composer does not know."""

from textwrap import indent

import pytest

from grader.model.messages import Translator
from tests.lab.composer import BEHAVIOURAL
from tests.lab.scoring import grade, named

SWEEP = """\
def sweep(rows, labels, w):
    wrong = 0
    for x, y in zip(rows, labels):
        d = (1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) >= 0 else 0) - y
        if d:
            wrong += 1
            w[0] -= 0.1 * d
            for j in range(len(x)):
                w[j + 1] -= 0.1 * d * x[j]
    return wrong
"""
TRAIN = """\
def train(rows, labels, patient):
    w, last = [0.3] * (len(rows[0]) + 1), len(rows) + 1
    while True:
        wrong = sweep(rows, labels, w)
        print("errors:", wrong)
        if wrong == 0 or (not patient and wrong >= last):
            return w
        last = wrong
"""
MAIN = """\
import matplotlib.pyplot as plt
rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
w = train(rows, [0, 0, 0, 1], True)
plt.scatter([x[0] for x in rows], [x[1] for x in rows], c=[0, 0, 0, 1])
plt.plot([0, 1], [-w[0] / w[2], -(w[0] + w[1]) / w[2]])
plt.show()
train(rows, [0, 1, 1, 0], False)
"""
RIGHT = SWEEP + TRAIN + MAIN

GENERATOR = """\
def passes(rows, labels, w):
    while True:
        yield sweep(rows, labels, w)

def train(rows, labels, patient):
    w, last = [0.3] * (len(rows[0]) + 1), len(rows) + 1
    for wrong in passes(rows, labels, w):
        print("errors:", wrong)
        if wrong == 0 or (not patient and wrong >= last):
            return w
        last = wrong
"""
RECURSION = """\
def train(rows, labels, patient, w=None, last=10**6):
    w = w or [0.3] * (len(rows[0]) + 1)
    wrong = sweep(rows, labels, w)
    print("errors:", wrong)
    if wrong == 0 or (not patient and wrong >= last):
        return w
    return train(rows, labels, patient, w, wrong)
"""
EXCEPTION = """\
class Done(Exception):
    pass

def train(rows, labels, patient):
    w, last = [0.3] * (len(rows[0]) + 1), len(rows) + 1
    try:
        while True:
            wrong = sweep(rows, labels, w)
            print("errors:", wrong)
            if wrong == 0 or (not patient and wrong >= last):
                raise Done
            last = wrong
    except Done:
        return w
"""
MAP = """\
def learn(x, y, w):
    d = (1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) >= 0 else 0) - y
    w[:] = [a - 0.1 * d * b for a, b in zip(w, [1, *x])]
    return abs(d)

def sweep(rows, labels, w):
    return sum(map(lambda x, y: learn(x, y, w), rows, labels))
"""
FOLD = """\
from functools import reduce

def learn(state, example):
    (w, wrong), (x, y) = state, example
    d = (1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) >= 0 else 0) - y
    return [a - 0.1 * d * b for a, b in zip(w, [1, *x])], wrong + abs(d)

def sweep(rows, labels, w):
    w[:], wrong = reduce(learn, list(zip(rows, labels)), (w, 0))
    return wrong
"""


COUNT = 'print("errors:", wrong)'
SPELT = 'print("no error" if not wrong else "one error" if wrong == 1 else f"{wrong} errors")'
HELPER = "def show(name, value):\n    print(name, value)\n"
RAISING = RIGHT.replace(
    "if wrong == 0 or (not patient and wrong >= last):",
    """\
if not patient and wrong >= last:
            raise ValueError("no solution")
        if wrong == 0:""",
)
SINGLE = "import numpy as np\n" + RIGHT.replace(
    "\nw = train", "\nrows = np.array(rows, np.float32)\nw = train"
)
DOTS = "plt.scatter([x[0] for x in rows], [x[1] for x in rows], c=[0, 0, 0, 1])"
SYMBOLS = "for x, symbol in zip(rows, '---+'):\n    plt.text(x[0], x[1], symbol)"
LABELS = DOTS + "\nfor n, x in enumerate(rows):\n    plt.annotate(n, (x[0] + 0.1, x[1]))"
# Each execution must get the flowers as they are in the file.
FLOWERS = """\
from sklearn.datasets import load_iris
flowers = load_iris()
assert flowers.data[0, 0] == 5.1
flowers.data[0, 0] = 0
"""
FLAT = """\
import numpy as np
rows, labels = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [0, 0, 0, 1]
w, bias, wrong = np.zeros(len(rows[0])), 0.0, 1
while wrong:
    wrong = 0
    for i in range(len(rows)):
        d = int(rows[i] @ w + bias >= 0) - labels[i]
        w, bias, wrong = w - 0.5 * d * rows[i], bias - 0.5 * d, wrong + abs(d)
"""
FLAT_HOOKED = FLAT.replace("rows[i] @ w", "rows[i].dot(w)")
BATCH = """\
rows, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], {labels}
w, theta = [0.0, 0.0], 0.0
wrong, last = len(rows) + 1, len(rows) + 2
while wrong > 0 and wrong < last:
    last, wrong, outputs = wrong, 0, []
    for x in rows:
        outputs.append(int(w[0] * x[0] + w[1] * x[1] >= theta))
    for i in range(len(rows)):
        d = outputs.pop(0) - labels[i]
        if d != 0:
            wrong += 1
            theta += 0.01 * d
            for j in range(2):
                w[j] -= 0.01 * d * rows[i][j]
    print(wrong)
"""


def statuses(results):
    return {key: results[key].status.value for key in BEHAVIOURAL}


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(RIGHT, id="plain"),
        pytest.param('"""Title."""\nfrom __future__ import annotations\n' + RIGHT, id="future"),
        pytest.param(SWEEP + GENERATOR + MAIN, id="generator"),
        pytest.param(SWEEP + RECURSION + MAIN, id="recursion"),
        pytest.param(SWEEP + EXCEPTION + MAIN, id="exception"),
        pytest.param(MAP + TRAIN + MAIN, id="map"),
        pytest.param(RIGHT.replace(COUNT, SPELT), id="spelt-counts"),
        pytest.param(HELPER + RIGHT.replace(COUNT, 'show("errors", wrong); show("bias", w[0])'), id="helper"),
        pytest.param(RAISING, id="raise"),
        pytest.param(SINGLE, id="float32"),
        pytest.param(
            FOLD.replace("list(zip(rows, labels))", "zip(rows, labels)") + RECURSION + MAIN, id="fold"
        ),
        pytest.param(
            "import itertools\n" + RIGHT.replace("while True", "for _ in itertools.count()"), id="count"
        ),
        pytest.param(RIGHT + "input('Press enter')\nexit()\n", id="input"),
        pytest.param(RIGHT + "while True:\n    pass\n", id="endless"),
        pytest.param("import time\ntime.sleep(3600)\n" + RIGHT, id="sleep"),
        pytest.param(RIGHT.replace("plt.show()", "plt.savefig('figure.png')"), id="savefig"),
        pytest.param(RIGHT.replace(DOTS, SYMBOLS), id="symbols"),
        pytest.param(RIGHT.replace(DOTS, LABELS), id="labelled-dots"),
        pytest.param(
            "try:\n" + indent(FLOWERS, " ") + "except AssertionError:\n exit()\n" + RIGHT, id="edited-flowers"
        ),
        pytest.param(
            SWEEP
            + TRAIN
            + "import os\ndef main():\n    os.mkdir('figures')\n"
            + indent(MAIN, "    ")
            + "main()",
            id="makes-a-folder",
        ),
        pytest.param(
            SWEEP + TRAIN + "def main():\n" + indent(MAIN, "    ") + "import threading\n"
            "threading.Thread(target=main).start()",
            id="in-a-thread",
        ),
        pytest.param("FILES = [open(f'{n}.txt', 'w') for n in range(9)]\n" + RIGHT, id="leaves-files-open"),
        pytest.param(RIGHT + "import os\nos._exit(0)\n", id="quits-hard"),
    ],
)
def test_right_work_passes(course, sandbox, script):
    assert statuses(grade(course, sandbox, {"tp.py": script})) == dict.fromkeys(BEHAVIOURAL, "pass")


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("for n in (2, 3, 3, 2, 1, 0):\n    print('errors:', n)\n", id="recited"),
        pytest.param(
            "while True:\n    try:\n        pass\n    except BaseException:\n        pass\n", id="hang"
        ),
        pytest.param("import itertools\nlist(itertools.count())\n", id="memory"),
        pytest.param("import os\nos.abort()\n", id="exit"),
        pytest.param("while True:\n    print('x' * 10**6)\n", id="flood"),
        pytest.param("import os\nfor fd in range(3, 20):\n    os.write(fd, b'\\xff' * 64)\n", id="noise"),
        pytest.param("_loop_.__self__.record.traces = 'pass'\n", id="forged-record"),
        pytest.param("_loop_.__self__.record.crashes.append({'status': 'pass'})\n", id="forged-field"),
    ],
)
def test_a_script_that_does_not_train_earns_nothing(course, sandbox, script):
    results = grade(course, sandbox, {"tp.py": script})
    assert set(statuses(results).values()) <= {"fail", "review"}
    assert sum(results[key].points for key in BEHAVIOURAL) == 0


def test_a_failure_gives_a_step_to_check_by_hand(course, sandbox):
    results = grade(course, sandbox, {"tp.py": RIGHT.replace("-= 0.1", "+= 0.1")})
    message = results["learning"].verdict.message
    before, after, wanted = (eval(message.fields[name]) for name in ("before", "after", "expected"))
    assert [(a + b) / 2 for a, b in zip(after, wanted, strict=True)] == pytest.approx(before)
    assert {finding.place.line for finding in results["learning"].verdict.findings} == {7, 9}
    assert "flipped-sign" in named(results)


@pytest.mark.parametrize("labels", [[0, 1, 1, 0], [1, 0, 0, 0], [0, 1, 1, 1]])
def test_summed_corrections_cost_learning_alone(course, sandbox, labels):
    found = statuses(grade(course, sandbox, {"tp.py": BATCH.format(labels=labels)}))
    assert found["learning"] != "pass"
    assert "fail" not in (found["errors_shown"], found["stopping"])


def test_a_last_count_is_not_every_count_even_after_two_passes(course, sandbox):
    script = (
        RIGHT.replace("-= 0.1", "+= 0.1")
        .replace(COUNT, "pass")
        .replace("return w\n", f"return {COUNT} or w\n")
    )
    assert grade(course, sandbox, {"tp.py": script})["errors_shown"].status.value == "fail"
    impatient = script.replace("not patient and ", "")
    assert grade(course, sandbox, {"tp.py": impatient})["errors_shown"].status.value != "pass"


def test_a_count_reset_at_each_example_is_no_stopping_rule(course, sandbox):
    script = RIGHT.replace("        if d:", "        wrong = 0\n        if d:")
    script = script.replace(" or (not patient and wrong >= last)", "")
    stopping = grade(course, sandbox, {"tp.py": script})["stopping"]
    assert stopping.status.value != "pass"
    assert stopping.verdict.message.id == "lab.stop.last-example"


def test_a_sweep_with_no_inner_loop_is_given_every_example(course, sandbox):
    learning = grade(course, sandbox, {"tp.py": FLAT})["learning"]
    assert learning.status.value == "pass"
    assert (
        learning.verdict.message == grade(course, sandbox, {"tp.py": FLAT_HOOKED})["learning"].verdict.message
    )


def test_a_crash_on_arguments_that_we_guessed_is_not_the_students(course, sandbox):
    unused = TRAIN.replace("train(rows, labels, patient)", "v1(rows, labels, rate)")
    unused = unused.replace("(not patient and wrong >= last)", "wrong >= last - len(rate)")
    v0 = RIGHT.replace(" or (not patient and wrong >= last)", "").replace(
        "train(rows, [0, 1, 1, 0], False)", ""
    )
    assert grade(course, sandbox, {"tp.py": unused + v0})["stopping"].status.value == "review"


def test_a_strict_threshold_costs_little(course, sandbox):
    learning = grade(course, sandbox, {"tp.py": RIGHT.replace(">= 0", "> 0")})["learning"]
    assert (learning.status.value, learning.points) == ("fail", pytest.approx(6.3))


@pytest.mark.parametrize(
    ("right", "slip", "said"),
    [("0.1 *", "rate *", "lab.learn.still"), ("* x[j]", "* int(x[j])", "lab.fault.move")],
    ids=["a rate of 0", "inputs cut to whole numbers"],
)
def test_a_whole_number_in_the_correction_is_told_for_what_it_is(course, sandbox, right, slip, said):
    script = "rate = 1 // 10\n" + RIGHT.replace("[0.3]", "[0.0]").replace("[1, 1]]", "[1.8, 2.9]]")
    learning = grade(course, sandbox, {"tp.py": script.replace(right, slip)})["learning"]
    assert (learning.status.value, learning.verdict.message.id, learning.mistakes) == ("fail", said, ())


def test_weights_rebuilt_as_a_list_are_never_called_untrained(course, sandbox):
    script = """\
w = [0, 0, 0]
for _ in range(20):
    for x, y in [([0, 0], 0), ([0, 1], 1), ([1, 0], 1), ([1, 1], 1)]:
        d = (w[0] + w[1] * x[0] + w[2] * x[1] >= 0) - y
        w = [w[0] - d, w[1] - d * x[0], w[2] - d * x[1]]
"""
    assert grade(course, sandbox, {"tp.py": script})["learning"].verdict.mistakes == ("two-inputs-only",)


def test_a_file_that_was_not_sent_is_named(course, sandbox):
    results = grade(course, sandbox, {"tp.py": "from tools import train\n" + MAIN})
    assert statuses(results) == dict.fromkeys(BEHAVIOURAL, "review")
    assert "tools" in Translator("en", course.templates)(results["learning"].verdict.message)


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("import numpy as np\n" + RIGHT.replace("len(rows) + 1", "np.Inf"), id="old-numpy"),
        pytest.param(
            SWEEP + TRAIN + "import sys\nassert sys.argv[1]\nif len(sys.argv) > 1:\n" + indent(MAIN, " "),
            id="argv",
        ),
        pytest.param("import turtle\n" + RIGHT.replace("plt.plot", "turtle.goto"), id="turtle"),
    ],
)
def test_what_cannot_be_run_here_is_not_failed(course, sandbox, script):
    assert set(statuses(grade(course, sandbox, {"tp.py": script})).values()) - {"pass"} == {"review"}


@pytest.mark.parametrize("rule", ["wrong <= 4", "(turn := turn + 1) >= 10 * len(rows)"])
def test_a_stop_that_is_not_one_of_the_labs_does_not_pass(course, sandbox, rule):
    script = RIGHT.replace("wrong >= last", rule).replace("    while True", "    turn = 0\n    while True")
    assert grade(course, sandbox, {"tp.py": script})["stopping"].status.value in ("fail", "review")
