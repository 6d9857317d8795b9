"""The one guest, through its client and through the checks that use it."""

import random

import msgspec
import pytest

from exercises.perceptron.solution import scripts
from grader.checks import load_course
from grader.checks.base import Job
from grader.grading.job import grade_exercise
from grader.model.scripts import Script
from grader.model.submission import Submission
from grader.runtime.client import Runner, load_of
from grader.runtime.protocol import SCRIPT, Call
from grader.watching import RunPlan, Scenario, watch
from tests.lab.scoring import grade
from tests.runtime.conftest import saved
from tests.support import write


def result(runner, function, *arguments):
    runner.perform([call := Call(function, msgspec.json.encode(arguments), 1000)])
    return runner.outcomes[call]


def test_chance_is_the_same_in_every_child(box):
    code = """
import random, numpy as np
def draw():
    return [each.random() for each in (random, np.random, random.Random(), np.random.default_rng())]
def draws():
    first = draw()
    random.seed()
    np.random.seed()
    return [*first, *draw(), hash("text"), random.Random(42).random()]
"""
    draws = []
    for _ in range(2):
        with Runner(box, load_of([Script("a.py", code)], ["draws"])) as runner:
            draws.append(result(runner, "draws").value)
    assert draws[0] == draws[1] and len(set(draws[0])) == 10
    assert draws[0][-1] == random.Random(42).random()


def test_any_change_to_an_argument_is_seen_and_each_call_has_its_own_output(box):
    code = """
import sys
def f(items, change):
    exec(change)
"""
    changes = {
        "items[0] = 1": None,
        "items[0] = 1.0": None,  # equal, so no check would call it a change
        "print('a'); items[1] = [2]": [1, [2]],
        "sys.stdout = None; items.pop()": [1],
        "print('b'); items[0] = 2": [2, {"tuple": [2]}],
        "items += [items, items]": None,  # too deep to send
    }
    calls = [Call("f", msgspec.json.encode([[1, {"tuple": [2]}], each]), 1000) for each in changes]
    with Runner(box, load_of([Script("a.py", code)], ["f"])) as runner:
        runner.perform(calls)
    outcomes = [runner.outcomes[call] for call in calls]
    assert [each.changed and each.changed[0] for each in outcomes] == list(changes.values())
    assert [each.printed for each in outcomes] == ["", "", "a\n", "", "b\n", ""]


def test_each_run_of_a_script_draws_the_same(box):
    with Runner(box, load_of([Script("a.py", "import random; print(random.random())")])) as runner:
        assert {result(runner, SCRIPT, typed).value for typed in "ab"} == {f"{random.Random(0).random()}\n"}


def test_one_child_serves_edited_programs(box):
    def version(number):
        main = Script("a.py", "import os\nfrom b import N\ndef f(): return [N, os.getpid()]")
        return load_of([main, Script("b.py", f"N = {number}")], ["f"])

    with Runner(box, version(1)) as runner:
        one, child = result(runner, "f").value
        runner.reload(version(2))
        assert (one, result(runner, "f").value) == (1, [2, child])


def test_a_crash_has_its_place_and_its_classes(box):
    with Runner(box, load_of([Script("a.py", "def f():\n    return {}[0]")], ["f"])) as runner:
        error = result(runner, "f").run_error
    assert (error.file, error.line, error.error, error.lack) == ("a.py", 2, "KeyError", None)
    assert "LookupError" in error.bases


TYPED = {
    "exercises/course.yaml": "title: T\nassignments:\n  all: {title: All, exercises: [typed]}",
    "exercises/typed.yaml": """
title: Typed
statement: Centre, then label.
functions:
  centred: {reference: reference.typed.centred, arguments: [x], inputs: exercises.inputs.arrays}
  totals: {reference: reference.typed.totals, arguments: [table], inputs: exercises.inputs.tables}
  area: {reference: reference.typed.area, arguments: [box], inputs: exercises.inputs.boxes}
criteria:
  centred: {check: function, title: Centred, function: centred, examples: 5}
  totals: {check: function, title: Totals, function: totals, examples: 5}
  area: {check: function, title: Area, function: area, examples: 5}
""",
    "exercises/inputs.py": """
import numpy, pandas
from hypothesis import strategies as st
from reference.typed import Box
rows = st.lists(st.integers(0, 9), min_size=3, max_size=3)
arrays = rows.map(numpy.array).map(lambda x: {"x": x})
tables = rows.map(lambda n: {"table": pandas.DataFrame({"kind": list("aba"), "n": n})})
boxes = st.integers(1, 9).map(lambda side: {"box": Box(side)})
""",
    "reference/typed.py": """
from dataclasses import dataclass
@dataclass
class Box:
    side: int
    def squared(self): return self.side ** 2
def centred(x): return x - x.mean()
def totals(table): return table.groupby("kind").n.sum()
def area(box): return box.side * box.side
""",
}


def test_arrays_tables_and_records_keep_their_types_in_a_course(box, tmp_path):
    course = load_course(write(tmp_path, TYPED))

    def statuses(old, new):
        submission = Submission("s", {"typed.py": TYPED["reference/typed.py"].replace(old, new).encode()})
        graded = grade_exercise(course, course.exercises["typed"], submission, box)
        return [criterion.status.value for criterion in graded.criteria]

    assert statuses("box.side * box.side", "box.squared()") == ["pass", "pass", "pass"]
    assert statuses(".sum()", ".sum().reset_index(drop=True)") == ["pass", "fail", "pass"]
    assert statuses(".sum()", ".sum().tolist()") == ["pass", "fail", "pass"]


@pytest.fixture
def record(course, sandbox):
    def record(work):
        files = {"a.ipynb" if isinstance(work, list) else "a.py": saved(work)}
        with watch(
            Job(course, course.exercises["perceptron"], Submission("s", files), sandbox), {}
        ) as watcher:
            return watcher.run(RunPlan(Scenario(0)))

    return record


def printed(record):
    return "".join(each.text for each in record.printed)


def test_a_watched_script_that_divides_by_zero_crashes_there(record):
    seen = record("""
        errors = []
        print("mean", sum(errors) / len(errors))
    """)
    assert printed(seen) == ""
    assert [(crash.error, crash.provoked) for crash in seen.crashes] == [("ZeroDivisionError", False)]


def test_a_zero_that_we_typed_is_no_crash(record):
    seen = record('print(1 / (int(input("How many? 1")) - 1))')
    assert printed(seen) == "inf\n" and not seen.crashes


def test_a_watched_script_gets_the_results_of_real_python(record):
    seen = record("""
        import contextlib, io, random, numpy
        class Dice(random.Random): ...
        print(isinstance(random.Random(), random.Random), Dice(3).random() == random.Random(3).random())
        print(isinstance(numpy.random.default_rng([1, 2]), numpy.random.Generator))
        def inverse(x): return 1 / x
        def parse(): value = int("x")
        for action in (lambda: inverse(0), parse):
            try: action()
            except (ZeroDivisionError, ValueError) as error: print(type(error).__name__)
        try: parse()
        except ValueError: print("caught")
        with contextlib.redirect_stdout(io.StringIO()) as kept: print("quiet")
        print(kept.getvalue().upper(), end="")
    """)
    assert (
        printed(seen) == "True True\nTrue\nZeroDivisionError\nValueError\ncaught\nQUIET\n"
        and not seen.crashes
    )


def test_a_watched_notebook_runs_cell_by_cell(record):
    seen = record(
        ["! pip install numpy", "oops(", "def f(x: Unknown): print(x)", "%%time\nf(1)", "%time f(2)"]
    )
    assert printed(seen) == "1\n2\n" and [crash.error for crash in seen.crashes] == ["SyntaxError"]


def test_a_watched_script_goes_on_without_a_library(record):
    seen = record("import absent_library as style\nstyle.set()\nprint('on')")
    assert printed(seen) == "on\n" and {crash.lacks for crash in seen.crashes} == {"absent_library"}


def test_the_lab_may_import_from_a_package(course, sandbox):
    helper, _, study = scripts()[""].partition("if __name__")
    main = f"from lib import *\nif __name__{study}"
    results = grade(course, sandbox, {"lib/__init__.py": helper, "tp.py": main})
    assert {results[key].status.value for key in ("learning", "errors_shown", "stopping", "figure")} == {
        "pass"
    }


def test_the_lab_names_an_older_numpy_as_the_cause(record):
    (crash,) = record("import numpy\ntargets = numpy.ones((4, 1))\nerror = int(targets[0])").crashes
    assert (crash.lack.what, crash.lack.name) == ("older", "NumPy")


def test_a_reference_never_answers_with_a_statement_skipped(box):
    load = load_of(
        [Script("a.py", "import absent_library\ndef f(v):\n absent_library.sort(v)\n return v")], ["f"]
    )
    with Runner(box, load) as student, Runner(box, load, strict=True) as reference:
        assert result(student, "f", [2, 1]).value == [2, 1]
        assert result(reference, "f", [2, 1]).run_error.lack.name == "absent_library"


def test_an_endless_comprehension_is_cut_in_a_watched_script(record):
    seen = record("import itertools\nprint('before')\nany(False for _ in itertools.count())\nprint('after')")
    assert printed(seen) == "before\n" and len(seen.cuts) == 1
