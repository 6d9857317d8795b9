"""A stored pack whose judge uses the old names of `grader.watching` is migrated as it is opened."""

import zipfile
from pathlib import Path

from exercises.perceptron.solution import scripts
from grader.checks import load_course
from grader.course.pack import opened
from grader.sandbox import Sandbox
from tests.lab.scoring import grade
from tests.support import CONFINES

PACK = Path(__file__).with_name("format-1-lab.zip")


def test_an_unzipped_pack_is_left_as_it_is_and_migrated_once(tmp_path):
    zipfile.ZipFile(PACK).extractall(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    folder = opened(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert "record.traces" in (folder / "exercises/perceptron/runs.py").read_text(encoding="utf-8")
    assert opened(folder) == folder


def test_a_course_with_such_a_judge_is_migrated_too(tmp_path):
    zipfile.ZipFile(PACK).extractall(tmp_path)
    (tmp_path / "pack.json").unlink()
    (tmp_path / "exercises/perceptron/plots.py").write_text("from grader.authoring import Series\n")
    course = load_course(tmp_path)
    assert course.resolve("exercises.perceptron.runs.LoopTrace").__name__ == "LoopTrace"
    assert course.resolve("exercises.perceptron.plots.Series").__name__ == "Series"
    assert "record.series" in (tmp_path / "exercises/perceptron/runs.py").read_text(encoding="utf-8")


def test_the_perceptron_pack_of_the_second_release_still_judges():
    course = load_course(PACK.with_name("format-2-lab.zip"))
    script = scripts()["flipped-sign"]
    with Sandbox(unconfined=not CONFINES) as sandbox:
        verdict = grade(course, sandbox, {"tp.py": script})["learning"].verdict
    assert verdict.mistakes == ("flipped-sign",)
    assert "weights[j] += move" in script.split("\n")[verdict.findings[0].place.line - 1]
