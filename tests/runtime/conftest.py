import json
import textwrap
from pathlib import Path

import pytest

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.sandbox import Sandbox
from tests.support import CONFINES


@pytest.fixture(scope="session")
def box():
    with Sandbox(unconfined=not CONFINES) as sandbox:
        yield sandbox


def saved(content):
    """Bytes, the text of a script, or a list of the cells of a notebook."""
    if isinstance(content, list):
        cells = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in content]
        return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}).encode()
    return content if isinstance(content, bytes) else textwrap.dedent(content).encode()


@pytest.fixture(scope="session")
def judge(box):
    """The status of the one criterion of `leap` or `savings`, and all that its verdict says."""
    basics = load_course(Path(__file__).parents[2] / "examples" / "python-basics")
    t = Translator("en", basics.templates)

    def judge(exercise, work, others=None):
        name = f"{exercise}.ipynb" if isinstance(work, list) else f"{exercise}.py"
        files = work if isinstance(work, dict) else {name: work, **(others or {})}
        submission = Submission("s", {name: saved(content) for name, content in files.items()})
        result = grade_exercise(basics, basics.exercises[exercise], submission, box, fixes=False).criteria[0]
        said = [t(result.verdict.message), *(t(finding.message) for finding in result.verdict.findings)]
        return result.status.value, " ".join(said) + (result.fault or "")

    return judge
