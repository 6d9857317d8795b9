import textwrap

import pytest

from grader.author.pack import build_pack
from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.sandbox import Sandbox
from tests.support import CONFINES, write


@pytest.fixture(scope="session")
def box():
    with Sandbox(unconfined=not CONFINES) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """A course from its files. Unless they say otherwise, its one assignment holds every exercise."""

    def build(files):
        ids = [name[10:-5] for name in files if name.endswith(".yaml") and "anchors" not in name]
        index = f"title: T\nassignments:\n  all: {{title: All, exercises: [{', '.join(ids)}]}}\n"
        files = {"exercises/course.yaml": index} | {
            name: textwrap.dedent(text) for name, text in files.items()
        }
        return load_course(write(tmp_path_factory.mktemp("course"), files))

    return build


@pytest.fixture(scope="session")
def grade(box):
    """Results by key. `work` is the exercise's script, or files by name."""

    def grade(course, id, work, fixes=False):
        files = {f"{id}.py": work} if isinstance(work, str) else work
        submission = Submission("s", {name: textwrap.dedent(text).encode() for name, text in files.items()})
        exercise = course.exercises[id]
        return dict(
            zip(
                exercise.criteria,
                grade_exercise(course, exercise, submission, box, fixes=fixes).criteria,
                strict=True,
            )
        )

    return grade


@pytest.fixture(scope="session")
def said():
    """All that a result says, in English."""
    t = Translator("en")

    def said(result):
        verdict = result.verdict
        texts = [getattr(exhibit, "text", "") for exhibit in verdict.exhibits]
        return "\n".join([t(verdict.message), *(t(finding.message) for finding in verdict.findings), *texts])

    return said


@pytest.fixture(scope="session")
def pack_of(tmp_path_factory):
    """The pack of a course from `build`, opened."""

    def pack_of(course, **options):
        path = tmp_path_factory.mktemp("pack") / "pack.zip"
        path.write_bytes(build_pack(course, "all", **options).zipped)
        return load_course(path)

    return pack_of
