from pathlib import Path

import pytest

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.sandbox import Sandbox
from tests.runtime.conftest import saved
from tests.support import CONFINES, write

STATION = Path(__file__).parents[2] / "examples" / "field-station"
BIRDS = (STATION / "exercises" / "birds.csv").read_text()
OPENING = (
    "import pandas as pd, numpy as np, matplotlib.pyplot as plt\ndf = pd.read_csv('birds.csv').dropna()\n"
)


@pytest.fixture(scope="session")
def box():
    with Sandbox(preload=["pandas", "matplotlib.pyplot"], unconfined=not CONFINES) as sandbox:
        yield sandbox


def lab(folder, criteria, reference, more=None):
    """A course of one exercise, `lab`, which hands out `birds.csv`."""
    spec = "title: Lab\nstatement: Birds.\nfiles: [birds.csv]\n"
    spec += f"each: {{check: variable, title: T, reference: reference.lab}}\ncriteria:\n{criteria}"
    files = {"exercises/course.yaml": "title: T", "exercises/lab.yaml": spec, "exercises/birds.csv": BIRDS}
    return load_course(write(folder, files | {"reference/lab.py": reference} | (more or {})))


def graded(course, box, work, others=None, fixes=False):
    """By key, the result of a script, or of a notebook given as a list of cells."""
    files = {"lab.ipynb" if isinstance(work, list) else "lab.py": work, **(others or {})}
    submission = Submission("s", {name: saved(content) for name, content in files.items()})
    result = grade_exercise(course, course.exercises["lab"], submission, box, fixes=fixes)
    return dict(zip(course.exercises["lab"].criteria, result.criteria, strict=True))


def said(result, lang="en"):
    t = Translator(lang)
    return " ".join(t(each.message) for each in (result.verdict, *result.verdict.findings)) + (
        result.fault or ""
    )
