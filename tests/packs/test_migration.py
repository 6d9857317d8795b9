"""A stored pack whose judge uses the old names of `grader.watching` is migrated as it is opened."""

import zipfile
from pathlib import Path

from grader.checks import load_course
from grader.course.pack import opened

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
