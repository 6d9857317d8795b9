"""Which line a wrong training is blamed on."""

import pytest

from grader.checks.base import Job
from grader.model.messages import Translator
from grader.model.submission import Submission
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
    (HELPERS, "errors += 1", "error = errors + 1"),
    (HELPERS, "errors == 0", "errors != 0"),
    (HELPERS, "    return s", "        return s"),
    (HELPERS, "s += w[j + 1]", "s = w[j + 1]"),
    (HELPERS, ">= 0", "<= 0"),
    (HELPERS, "w[0] = w[0] -", "bias = w[0] -"),
    (HELPERS, "- Y[i]", "+ Y[i]"),
    (HELPERS, "errors += 1", "errors += d"),
    (HELPERS, "len(x)):\n        w", "len(x) // 2):\n        w"),
    (ARRAYS, "w - 0.1 * delta * xi", "-0.1 * delta * xi"),
    (ARRAYS, "b - 0.1 * delta", "b - 0.1"),
]


@pytest.fixture
def cited(course, sandbox):
    """The lines cited for a script with a slip, and the line of the slip. Only `learning` is judged."""

    def cited(script, right, wrong):
        exercise = course.exercises["perceptron"]
        work = Submission("s", {"tp.py": script.replace(right, wrong, 1).encode()})
        job = Job(course, exercise, work, sandbox)
        verdict = course.resolve(exercise.criteria["learning"].judge)(job, keys=["learning"])["learning"]
        assert verdict.status.value == "fail"
        return [each.place.line for each in verdict.findings], script[: script.index(right)].count("\n") + 1

    return cited


@pytest.mark.parametrize(("script", "right", "wrong"), SLIPS, ids=[wrong for *_, wrong in SLIPS])
def test_the_faulty_line_is_cited_first(cited, script, right, wrong):
    lines, faulty = cited(script, right, wrong)
    assert lines[0] == faulty
    assert len(lines) <= 2


@pytest.mark.parametrize(
    ("script", "right", "wrong"),
    [
        (HELPERS, "len(x)):\n        w", "len(w)):\n        w"),
        (HELPERS, "    return s", "    print(s)"),
        (ARRAYS, "out - yi", "yi - out"),
    ],
)
def test_the_source_of_a_crash_or_of_two_wrong_corrections_is_cited_second(cited, script, right, wrong):
    lines, faulty = cited(script, right, wrong)
    assert lines[1:] == [faulty]


def test_a_training_that_reads_global_labels_in_place_of_its_own_fails(course, sandbox):
    data = "E, ET, OU = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], [0, 1, 1, 1]\n"
    calls = data + "train(E, ET)\ntrain(E, OU)\n"
    right = HELPERS[: HELPERS.index("print(train")] + calls
    assert grade(course, sandbox, {"tp.py": right})["learning"].status.value == "pass"
    verdict = grade(course, sandbox, {"tp.py": right.replace("Y[i]", "ET[i]")})["learning"].verdict
    assert (verdict.message.id, verdict.findings[0].place.line) == ("lab.learn.ignored-argument", 19)


def test_examples_that_one_pass_uses_up_are_cited(cited):
    script = ARRAYS.replace("in zip(X, y)", "in pairs").replace(
        "b = 0.1", "b = 0.1\n    pairs = list(zip(X, y))"
    )
    lines, faulty = cited(script, "list(zip(X, y))", "zip(X, y)")
    assert lines == [faulty]


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("        errors = 0\n", "        errors = 0\n        w = np.array([0.5, -1.0])\n", 8),
        (
            "w = w - 0.1 * delta * xi\n            b = b - 0.1 * delta\n            errors += abs(delta)",
            "b = b - 0.1 * delta\n            errors += abs(delta)\n        w = w - 0.1 * delta * xi",
            14,
        ),
    ],
    ids=["reset", "after-the-pass"],
)
def test_a_weight_that_never_learns_is_traced_to_its_line(course, sandbox, right, wrong, line):
    learning = grade(course, sandbox, {"tp.py": ARRAYS.replace(right, wrong)})["learning"]
    assert learning.status.value != "pass"
    assert line in [each.place.line for each in learning.verdict.findings]


def test_a_training_that_crashes_on_its_own_examples_does_not_pass_on_ours(course, sandbox):
    script = ARRAYS.replace("X.shape[1]", "len(X[0])").replace("np.array(", "(")
    learning = grade(course, sandbox, {"tp.py": script})["learning"]
    assert (learning.status.value != "pass", learning.verdict.findings[0].place.line) == (True, 12)


def test_a_guess_says_what_is_odd_about_its_line(course, sandbox):
    work = {"tp.py": HELPERS.replace("w[0] = w[0] -", "bias = w[0] -")}
    first = grade(course, sandbox, work)["learning"].verdict.findings[0]
    assert "never reaches the variable" in Translator("en", course.templates)(first.message)


@pytest.mark.parametrize(
    "head",
    [
        "[([0, 0], 0), ([0, 1], 1), ([1, 0], 1), ([1, 1], 1)]",
        "zip([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1])",
    ],
)
def test_examples_may_stand_in_the_head_of_their_loop(cited, head):
    script = HELPERS[: HELPERS.index("def train")] + (
        f"w, errors = [0.2, 0.2, 0.2], 1\nwhile errors:\n    errors = 0\n    for x, y in {head}:\n"
        "        d = output(w, x) - y\n        errors += abs(d)\n        correct(w, x, d)\n"
    )
    lines, faulty = cited(script, "w[0] - 0.1", "w[0] + 0.1")
    assert lines[0] == faulty


def test_a_verified_fix_replaces_the_guesses(course, sandbox):
    work = {"tp.py": HELPERS.replace("w[0] - 0.1", "w[0] + 0.1")}
    learning = grade(course, sandbox, work, fixes=True)["learning"]
    assert [finding.message.id for finding in learning.verdict.findings if finding.place] == ["fix.alone"]
    assert learning.fix.source == HELPERS


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("output(w, X[i]) - Y[i]", "Y[i] - output(w, X[i])"),
        ("d * x[j]", "d"),
        ("d * x[j]", "d * x[-1]"),
        ("for i in range(len(X)):", "for i in list(range(len(X)))[:-1]:"),
    ],
)
def test_the_usual_slips_are_mended_on_their_line(course, sandbox, right, wrong):
    fix = grade(course, sandbox, {"tp.py": HELPERS.replace(right, wrong)}, fixes=True)["learning"].fix
    assert fix.lines == (HELPERS[: HELPERS.index(right)].count("\n") + 1,)


def test_a_script_and_its_edits_share_one_child(course, sandbox, monkeypatch):
    started, start = [], sandbox.child
    monkeypatch.setattr(sandbox, "child", lambda *given, **named: started.append(1) or start(*given, **named))
    assert grade(course, sandbox, {"tp.py": HELPERS.replace("d * x[j]", "d")}, fixes=True)["learning"].fix
    assert len(started) == 1
