"""Other ways to check the fixed-interface exercise. Each returns its CPU time a submission.

A figure counts only if the tool passed every right solution and failed every wrong one.
"""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from benchmarks.speed.meter import run
from grader.checks import load_course
from grader.checks.function.check import FunctionCheck
from grader.checks.function.examples import entries_of
from grader.checks.function.references import ReferenceRunners
from grader.model.values import unpack
from grader.sandbox import Sandbox
from tests.support import write

COURSE = Path(__file__).with_name("course")

_PEDAL = """\
from pedal import *
import json
import numpy  # or Pedal would try to load it anew for each student, and fail

for arguments, expected in json.load(open({cases!r})):
    assert_equal(call("train", *arguments), expected)
"""
_OTTER = """\
from otter.test_files import test_case

OK_FORMAT = False
name = "weights"

@test_case(points=1)
def test_weights(train):
    import json

    for arguments, expected in json.load(open({cases!r})):
        assert train(*arguments) == expected
"""
_PYTEST = """\
import os, runpy
from hypothesis import given, settings
from exercises.inputs import trainings
from reference.rule import train

student = runpy.run_path(os.environ["SUBMISSION"])["train"]

@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(trainings())
def test_weights(arguments):
    assert student(**arguments) == train(**arguments)
"""


class Peers:
    """`python` has pedal, otter-grader, ipykernel, pytest and hypothesis."""

    def __init__(self, python: Path, folder: Path) -> None:
        self._bin, self._folder = python.absolute().parent, folder
        course = load_course(COURSE)
        reference = course.resolve("reference.rule.train")
        exercise = course.exercises["train"]
        with Sandbox() as sandbox, ReferenceRunners(course, exercise, sandbox) as references:
            entries = entries_of(references, FunctionCheck().plan(course, exercise, "weights"))
        examples = [entry.example for entry in entries]
        calls = [[unpack(value) for value in example.values()] for example in examples]
        self.examples = len(calls)
        shutil.copytree(COURSE, folder)
        cases = str(folder / "cases.json")
        files = {
            cases: json.dumps([(arguments, reference(*arguments)) for arguments in calls]),
            "control.py": _PEDAL.format(cases=cases),
            "otter/tests/weights.py": _OTTER.format(cases=cases),
            "test_train.py": _PYTEST,
        }
        write(folder, files)

    def pedal(self, solutions: Path) -> float:
        """On the whole folder, in one process, and without its static analysis, which fails right work."""
        cost = run(self._bin / "pedal", "grade", "control.py", solutions, "--skip_tifa", cwd=self._folder)
        scores = [line.rpartition(", ")[2] for line in cost.output.splitlines() if line.startswith("control")]
        _require(scores == ["1"] * len(list(solutions.iterdir())), cost.output)
        return cost.cpu / len(scores)

    def pytest(self, files: Iterable[Path], *, wrong: bool = False) -> float:
        """It draws its own 100 examples from the same strategy, and shrinks a failure."""
        command = self._bin / "python", "-m", "pytest", "-q", "test_train.py"
        costs = [run(*command, cwd=self._folder, SUBMISSION=str(file)) for file in files]
        for cost in costs:
            _require(("1 failed" if wrong else "1 passed") in cost.output, cost.output)
        return fmean(cost.cpu for cost in costs)

    def otter(self, files: Iterable[Path]) -> float:
        """`otter run`, without Docker."""
        folder, otter, costs = self._folder / "otter", self._bin / "otter", []
        made = run(otter, "generate", cwd=folder)
        _require(made.status == 0, made.output)
        for file in files:
            costs.append(cost := run(otter, "run", "-a", "autograder.zip", file, cwd=folder))
            _require("Total Score: 1.000 / 1.000" in cost.output, cost.output)
        return fmean(cost.cpu for cost in costs)


def _require(holds: bool, output: str) -> None:
    if not holds:
        raise SystemExit(f"A peer gave an unexpected verdict:\n{output[-3000:]}")
