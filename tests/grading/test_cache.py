"""A rerun grades what has changed, and nothing else."""

import zlib

import pytest

from grader.checks import load_course
from grader.grading.cache_keys import CourseDigests
from tests.support import confines, write

pytestmark = [confines, pytest.mark.slow]

EVERYTHING = ["a s1", "a s2", "b s1", "b s2"]


def test_only_what_changed_is_graded_again(desk):
    assert desk.grade() == EVERYTHING
    first = desk.outputs()
    assert desk.grade() == []
    assert (desk.outputs(), "2 submissions were already graded" in desk.said) == (first, True)

    desk.edit("class/s1.py", "1", "7")
    assert desk.grade("--deadline", "2020-01-01 00:00") == ["a s1", "b s1"]
    desk.edit("course/reference/deep.py", "1", "3 + 4")
    assert desk.grade() == ["a s1", "a s2"]
    assert desk.grades() == {"s1": 10, "s2": 10}
    desk.edit("course/exercises/b/messages.yaml", "Saw", "Read")
    assert desk.grade() == ["b s1", "b s2"]

    piecemeal = desk.outputs()
    assert desk.grade("--regrade", "-j2") == EVERYTHING
    assert desk.outputs() == piecemeal
    assert desk.grade("--unconfined") == EVERYTHING


def test_errors_are_not_kept_and_a_damaged_entry_is_ignored(desk):
    (desk.folder / "broken").touch()
    desk.grade(status=3)
    assert "a secret" in (desk.out / "index.html").read_text("utf-8")
    assert "a secret" not in (desk.out / "reports/s1.html").read_text("utf-8")
    (desk.folder / "broken").unlink()
    assert desk.grade() == EVERYTHING
    for entry in (desk.out / ".gradewell/cache").iterdir():
        checksum, content = entry.read_bytes()[:32], zlib.decompress(entry.read_bytes()[32:])
        entry.write_bytes(checksum + zlib.compress(content.replace(b"fail", b"pass") + b" "))
    assert desk.grade() == EVERYTHING
    assert desk.grades() == {"s1": 10, "s2": 10}
    (desk.out / ".gradewell/cache/common").unlink()
    assert desk.grade() == EVERYTHING


def test_a_course_edited_during_a_run_stops_it(desk):
    run = desk.start_held("s2")
    desk.edit("course/reference/b.py", "2", "22")
    desk.worker.kill()
    desk.end(run, 2)
    assert "b.py changed during grading" in desk.said


@pytest.mark.parametrize(
    ("file", "old", "new", "regraded"),
    [
        ("exercises/a/a.yaml", "title: Value,", "title: Value, points: 3,", "a"),
        ("exercises/a/a.yaml", "extra: 0", "extra: 1", "ab"),
        ("exercises/b/judge.py", "==", "!=", "b"),
        ("reference/deep.py", "1", "2", "a"),
        ("reference/__init__.py", None, "import numpy", "ab"),
        ("reference/unused.py", None, "X = 1", ""),
        ("exercises/b/table.csv", None, "1,2", "ab"),
        ("exercises/b/.b.yaml.swp", None, "x", ""),
        ("exercises/course.yaml", "Test", "Test\nlibraries: [decimal]", "ab"),
        ("exercises/course.yaml", "Test", "New\nassignments: {x: {title: X, exercises: [a]}}", ""),
    ],
)
def test_what_an_edit_regrades(desk, file, old, new, regraded):
    before = digests(desk)
    if old:
        desk.edit(f"course/{file}", old, new)
    else:
        write(desk.folder / "course", {file: new})
    assert "".join(id for id, digest in digests(desk).items() if digest != before[id]) == regraded


@pytest.mark.parametrize(
    "use",
    [
        "import reference.deep as d",
        "from reference import (\n    b,\n    deep as d,\n)",
        "def f():\n    if True:\n        from .deep import ONE",
        "from ..reference.deep import *",
        "NAME = 'reference.deep.ONE'",
        "import importlib\nimportlib.import_module('.' + 'peed'[::-1], __package__)",
        "def f(job, name):\n    return job.course.resolve(name)",
    ],
)
def test_a_module_counts_however_it_is_reached(desk, use):
    write(desk.folder / "course", {"reference/b.py": use})
    before = digests(desk)
    desk.edit("course/reference/deep.py", "1", "2")
    assert digests(desk)["b"] != before["b"]


def digests(desk):
    return CourseDigests(load_course(desk.folder / "course"), "ab").digests


def test_a_variant_rests_on_the_exercises_that_share_its_data(desk):
    before = CourseDigests(load_course(desk.folder / "course"), "a").with_variants
    desk.edit("course/reference/b.py", "2", "3")
    assert CourseDigests(load_course(desk.folder / "course"), "a").with_variants != before
