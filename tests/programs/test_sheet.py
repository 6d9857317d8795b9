"""The sheet's programs, handed in together."""

from pathlib import Path

import pytest

from grader.checks import starter_files
from grader.checks.base import Job
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from tests.support import SAMPLES

pytestmark = pytest.mark.slow

LOOPS = {
    path.name: path.read_bytes() for path in (Path(__file__).parent / "solutions" / "loops").glob("*.py")
}
ARRAYS = {
    path.name: path.read_bytes() for path in (Path(__file__).parent / "solutions" / "arrays").glob("*.py")
}


def sample(name):
    return {path.name: path.read_bytes() for path in (SAMPLES / "sheet" / name).iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def graded(course, sandbox):
    def graded(id, files):
        return grade_exercise(
            course, course.exercises[id], Submission("s", files), sandbox, fixes=False
        ).criteria

    return graded


@pytest.mark.parametrize(
    ("id", "files", "scope"),
    [
        ("ex31", LOOPS, ["ex31.py"]),
        ("ex41", ARRAYS, ["ex41.py", "nets.py"]),
        ("ex41", {"ex42.py": ARRAYS["ex42.py"]}, []),
        ("ex43", {"ex41.py": LOOPS["ex41.py"] + LOOPS["ex43.py"]}, ["ex41.py"]),
        ("ex10", {"Exercice 10/main.py": LOOPS["ex10.py"], "ex1.py": b"x = 1"}, ["Exercice 10/main.py"]),
        ("ex30", {"tp.py": b"def f(a, b, c, d): return a"}, []),
        ("perceptron", {"ex30.py": b"x = 1", "tp.py": b"x = 2"}, ["ex30.py", "tp.py"]),
    ],
)
def test_each_exercise_sees_its_own_scripts(course, id, files, scope):
    job = Job(course, course.exercises[id], Submission("s", files), None)
    assert [script.file for script in job.scripts] == scope


def test_another_programs_faults_cost_nothing(graded):
    files = sample("camille-roux") | sample("hugo-marchal") | {"ex31.py": b"def gradient_descent(:"}
    for id in ("ex30", "ex32"):
        assert [each.status for each in graded(id, files)] == ["pass"] * 7 + ["review"]
    assert {each.status for each in graded("ex41", files)} == {"missing"}


@pytest.mark.parametrize("name", ["sheet", "algorithms"])
def test_untouched_starters_are_missing(course, graded, name):
    assignment = course.assignment(name)
    files = {
        file: text.encode()
        for file, text in starter_files(course, assignment, Translator("fr", course.templates)).items()
    }
    programs = [id for id in assignment.exercises if course.exercises[id].program]
    assert {each.status for id in programs for each in graded(id, files)} == {"missing"}


@pytest.mark.parametrize(
    ("id", "script"),
    [
        ("ex08", "def train(a, b, c): open(c, 'w').write('x')\n"
         "def classify(a, b, c):\n k = open(a).readline()[:-2].split(', ')\n"
         " return dict.fromkeys(k, 1 / len(k))"),
        ("ex30", "def widrow_hoff_step(w, x, c, r): return w\n"
         "def widrow_hoff(s, w, r, t, m): return w, [0.0]"),
        ("ex31", "def gradient_descent(s, w, r, t, m): return w, [0.0]"),
        ("ex32", "def flip_labels(sample, count): return sample"),
        ("ex43", "def gradient_decay(n, s, g): return [[[0] * len(c) for c in k] for k in n]\n"
         "def backpropagate_decay(n, s, r, p, g): return n"),
    ],
)  # fmt: skip
def test_a_program_that_does_nothing_earns_no_property(course, graded, id, script):
    checks = [spec.check for spec in course.exercises[id].criteria.values()]
    results = graded(id, {f"{id}.py": script.encode()})
    properties = [result for check, result in zip(checks, results, strict=True) if check == "function"]
    assert [each.id for each in properties if each.points or each.pending] == []


@pytest.mark.parametrize(
    ("student", "id", "mistakes"),
    [
        ("hugo-marchal", "ex10", {"strict-thresholds", "underflow"}),
        ("ines-belkacem", "ex08", {"not-normalised"}),
        ("theo-vasseur", "ex30", {"output-recomputed"}),
    ],
)
def test_the_sample_class_has_just_its_own_mistakes_named(graded, student, id, mistakes):
    assert {name for each in graded(id, sample(student)) for name in each.verdict.mistakes} == mistakes


def test_a_classifier_that_keeps_its_model_in_memory_fails_after_a_restart(graded):
    script = LOOPS["ex08.py"].replace(b"in open(bayes_path):", b"in MODEL:")
    script = script.replace(
        b"\n\ndef classify", b"    globals()['MODEL'] = list(open(bayes_path))\n\ndef classify"
    )
    result = graded("ex08", {"ex08.py": script})[-1]
    assert (result.id, result.status) == ("ex08.saved_files", "fail")


@pytest.mark.parametrize(
    ("id", "style", "file", "old", "new", "mistake"),
    [
        ("ex30", LOOPS, "ex30.py", b"<= seuil", b"< seuil", "strict-threshold"),
        ("ex30", LOOPS, "ex30.py", b"avant = w[:]", b"avant = w", "weights-not-copied"),
        ("ex30", ARRAYS, "ex30.py", b"weights, float", b"weights", "integer-weights"),
        ("ex31", LOOPS, "ex31.py", b"map(abs, delta)", b"delta", "wrong-move"),
        ("ex41", LOOPS, "ex41.py", b"[j][i + 1] for", b"[j][i] for", "bias-offset"),
        ("ex08", LOOPS, "ex08.py", b"+ len(valeurs[i]))", b"+ len(classes))", "classes-for-values"),
        ("ex08", LOOPS, "ex08.py", b'"w")', b'"a")', None),
        ("tree_pruning", LOOPS, "algorithms.py", b"confidence) <= cost", b"confidence) < cost", "tie-kept"),
        ("tree_pruning", LOOPS, "algorithms.py", b"n - max(leaf", b"min(leaf", "two-classes"),
    ],
)
def test_a_slip_in_a_right_solution_is_caught_and_named(course, graded, id, style, file, old, new, mistake):
    assert old in style[file]
    results = graded(id, style | {file: style[file].replace(old, new)})
    specs = course.exercises[id].criteria.values()
    failed = [
        r for spec, r in zip(specs, results, strict=True) if spec.check == "function" and r.status == "fail"
    ]
    assert failed
    assert {name for each in failed for name in each.verdict.mistakes} == {mistake} - {None}


def test_a_script_that_was_not_sent_is_named_first(graded, said):
    result = graded(
        "ex32", {"ex32.py": b"from ex30 import sortie\n" + LOOPS["ex32.py"].replace(b"ex30.", b"")}
    )[3]
    assert (result.status, "No module named 'ex30'" in said(result).splitlines()[0]) == ("review", True)


def test_a_long_text_is_shown_as_a_short_expression(graded):
    call = graded("ex10", sample("hugo-marchal"))[-1].verdict.exhibits[0].text
    assert len(call) < 300
    assert eval(call, {"classify_text": lambda corpus, words, text: len(text.split())}) > 600
