from pathlib import Path

import pytest
import yaml

from grader.checks import built_in
from grader.checks.base import Job
from grader.course.spec import Exercise
from grader.model.submission import Submission

LAB = Path(__file__).parents[2] / "exercises" / "perceptron" / "perceptron.yaml"


@pytest.fixture(scope="session")
def judge():
    """One form check on a source text or on files by name, in the lab's exercise."""
    lab = yaml.safe_load(LAB.read_text(encoding="utf-8"))
    spec = Exercise(
        id="lab",
        criteria={"any": {"check": "header", "title": "Any"}},
        **{key: lab[key] for key in ("title", "statement", "provided", "mistakes")},
    )

    def judge(check, files, students=(), exercise=None, **settings):
        files = {"tp.py": files} if isinstance(files, str) else files
        files = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        kind = built_in(check)
        # No course and no sandbox: a form check that reached for either would crash.
        job = Job(None, spec.model_copy(update=exercise), Submission("s", files, students), None)
        return kind.run(job, {"key": kind.model(check=check, title="Title", **settings)})["key"]

    return judge
