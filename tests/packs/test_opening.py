"""What is not a sound pack gets a clear error, and what a pack cannot do is said."""

import json
import random
import shutil
import zipfile

import pytest

from grader.checks import load_course
from grader.course import pack as packs
from grader.model.errors import UserError
from tests.support import SAMPLES, zipped


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_same_course_gives_the_same_pack(cli, packed, tmp_path):
    cli("pack", "-a", "ex28", "--out", tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == packed("ex28").read_bytes()


def test_a_pack_that_a_browser_unzipped_still_serves(cli, packed, tmp_path):
    shutil.unpack_archive(packed("ex28"), tmp_path)
    assert cli("show", "ex28", "--course", tmp_path) == cli("show", "ex28")
    assert "cannot work" in cli("solution", "ex28", "--course", tmp_path, status=2)


def test_nothing_comes_from_the_bundled_course(cli, packed):
    assert "neither" in cli("show", "ex02", "--course", packed("ex28"), status=2)
    with pytest.raises(ImportError):
        load_course(packed("ex28")).resolve("reference.cells.output")


@pytest.mark.parametrize(
    "command", [("solution", "ex28"), ("verify",), ("pack", "-a", "ex28", "-o", "x.zip")]
)
def test_commands_that_need_the_solutions_say_so(cli, packed, command):
    assert f"grader {command[0]}" in cli(*command, "--course", packed("ex28"), status=2)


def test_no_class_is_graded_with_a_pack_that_skips(cli, packed, tmp_path):
    arguments = ("grade", SAMPLES / "sheet", "--out", tmp_path / "out", "--jobs", 1, "-a")
    assert "would be wrong" in cli(*arguments, "ex28", "--course", packed("ex28"), status=2)
    assert not (tmp_path / "out").exists()
    cli(*arguments, "ex37", "--course", packed("ex37"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data, _: b"", "damaged"),
        (lambda data, _: data[: len(data) // 2], "damaged"),
        (lambda data, _: b"<html>Please log in</html>", "damaged"),
        (lambda _, files: zipped({"tp.py": "print(1)"}), "not a pack"),
        (lambda _, files: zipped(files | {"pack.json": "{"}), "pack.json"),
        (lambda _, files: zipped(files | {"pack.json": json.dumps({"format": 99})}), "Upgrade"),
        (lambda _, files: zipped(files | {"big": bytes(2_000_000)}), "too large"),
        (lambda _, files: zipped(files | {str(n): "" for n in range(101)}), "too large"),
        (lambda _, files: zipped({n: d for n, d in files.items() if "kinds/cells" not in n}), "cells.py"),
        (lambda _, files: zipped(files | {"exercises/messages.yaml": "{}"}), "messages.yaml"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(cli, packed, tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(packs, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(packs, "MAX_FILES", 100)
    (file := tmp_path / "bad.zip").write_bytes(spoil(packed("ex28").read_bytes(), members(packed("ex28"))))
    said = cli("show", "ex28", "--course", file, status=2)
    assert "bad.zip" in said and cause in said


def test_a_flipped_byte_is_refused_or_harmless(packed, tmp_path):
    data, chance, refused = packed("ex28").read_bytes(), random.Random(0), 0
    sound = load_course(packed("ex28")).exercises
    for position in [*chance.sample(range(len(data)), 40), *range(len(data) - 600, len(data), 5)]:
        (file := tmp_path / "flipped.zip").write_bytes(
            data[:position] + bytes([data[position] ^ 1 << chance.randrange(8)]) + data[position + 1 :]
        )
        try:
            assert load_course(file).exercises == sound
        except UserError:
            refused += 1
    assert refused > 30


def test_a_pack_writes_nothing_outside_its_folder(packed, tmp_path):
    outside = tmp_path / "outside.txt"
    (file := tmp_path / "pack.zip").write_bytes(zipped(members(packed("ex28")) | {f"../..{outside}": "x"}))
    assert "ex28" in load_course(file).exercises and not outside.exists()


def test_a_pack_is_never_written_over_other_work(cli, tmp_path):
    assert ".zip" in cli("pack", "-a", "ex28", "--out", tmp_path / "course.yaml", status=2)
