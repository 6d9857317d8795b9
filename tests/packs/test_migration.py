"""A stored pack whose judge uses the old names of `grader.watching` is migrated as it is opened."""

import zipfile
from pathlib import Path

from grader.course.pack import opened

PACK = Path(__file__).with_name("format-1-lab.zip")


def test_an_unzipped_pack_is_left_as_it_is_and_migrated_once(tmp_path):
    zipfile.ZipFile(PACK).extractall(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    folder = opened(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert "record.traces" in (folder / "exercises/perceptron/runs.py").read_text(encoding="utf-8")
    assert opened(folder) == folder
