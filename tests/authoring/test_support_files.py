"""An exercise's `files`, and a course's `libraries`."""

import pytest

from grader import api
from grader.author.pack import build_pack
from grader.checks import load_course
from grader.course.modules import course_files
from grader.grading.cache_keys import CourseDigests
from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from tests.support import CONFINES, grader, write

RIGHT = """\
import rates

def price(n):
    return n * rates.RATE + int(open("data/fee.txt").read())
"""
SPEC = """\
title: Price
statement: S
files: [rates.py, ../data, table.yaml]
functions:
  price: {arguments: {n: "int(0, 99)"}, reference: reference.price.price}
criteria:
  right: {title: Right, examples: 8}
  rules: {check: code, title: Rules, forbid: [round]}
"""
COURSE = {
    "exercises/course.yaml": "title: T",
    "exercises/week/price.yaml": SPEC,
    "exercises/week/rates.py": "RATE = round(3.2)\n",
    "exercises/week/table.yaml": "- 1\n- 2\n",
    "exercises/data/fee.txt": "7\n",
    "exercises/data/logo.bin": bytes(range(256)),
    "reference/price.py": RIGHT,
}


@pytest.fixture
def shop(tmp_path):
    return write(tmp_path / "course", COURSE)


def statuses(course, folder, files):
    results = api.check(write(folder, files), "price", course=course)
    return [criterion.status for criterion in results.submissions[0].criteria]


def test_they_lie_beside_the_work_and_a_students_copy_never_counts(shop, tmp_path):
    assert api.verify(shop, unconfined=not CONFINES).gaps == ()
    pack = write(tmp_path, {"p.zip": build_pack(load_course(shop), "price").zipped}) / "p.zip"
    for n, course in enumerate((shop, pack)):
        spoilt = {"price.py": RIGHT, "rates.py": "RATE = round(0)", "data/fee.txt": "0"}
        assert statuses(course, tmp_path / f"spoilt{n}", spoilt) == ["pass", "pass"]
    for n, name in enumerate(("rates.py", "rates/__init__.py", "lib/Rates (1).py")):
        cheat = {"price.py": RIGHT.replace("rates.RATE", "(rates.RATE + 1)"), name: "RATE = 2"}
        assert statuses(shop, tmp_path / f"cheat{n}", cheat)[0] == "fail"


def test_start_writes_them_from_a_pack(shop, tmp_path):
    write(tmp_path, {"p.zip": build_pack(load_course(shop), "price").zipped})
    assert grader("start", "price", "--course", tmp_path / "p.zip", "--out", tmp_path / "w").returncode == 0
    written = {path.relative_to(tmp_path / "w").as_posix() for path in (tmp_path / "w").rglob("*.*")}
    assert written == {"price.py", "rates.py", "table.yaml", "data/fee.txt", "data/logo.bin"}
    assert (tmp_path / "w/data/logo.bin").read_bytes() == bytes(range(256))


@pytest.mark.parametrize("file", ["exercises/data/fee.txt", "exercises/data/tools.py"])
def test_they_are_in_the_cache_key_and_go_to_a_cluster(shop, file):
    write(shop, {file: "1"})
    before = CourseDigests(load_course(shop), ["price"]).digests
    write(shop, {file: "2"})
    assert CourseDigests(load_course(shop), ["price"]).digests != before
    assert file in course_files(shop.resolve())


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("absent.csv", "there is no file"),
        ("../../reference/price.py", "must lie within"),
        ("price.yaml", "specs, settings"),
        (".", "specs, settings"),
        ("../price.py", "what students hand in"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_line(shop, entry, problem):
    write(shop, {"exercises/week/price.yaml": SPEC.replace("rates.py", entry), "exercises/price.py": ""})
    with pytest.raises(api.UserError, match=rf"price\.yaml, line 3: .*{problem}"):
        load_course(shop)


def test_a_lacking_library_stops_everything_before_any_grading(shop, tmp_path):
    write(shop, {"exercises/course.yaml": "title: T\nlibraries: [numpy, no_such_library.part]"})
    work = write(tmp_path / "class", {"ada/price.py": RIGHT})
    for call in (
        lambda: api.grade(work, "price", tmp_path / "out", course=shop),
        lambda: api.check(work / "ada", "price", course=shop),
        lambda: api.verify(shop),
    ):
        with pytest.raises(api.UserError, match="needs `no_such_library`"):
            call()
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"data": "a file where the course has a folder"},
        {"data/fee.txt/inner.txt": "a folder where the course has a file"},
        {"rates.pyc": "", "rates.so": ""},
    ],
)
def test_a_students_file_cannot_stand_in_their_way(shop, sandbox, files):
    course = load_course(shop)
    work = Submission("s", {name: text.encode() for name, text in (files | {"price.py": RIGHT}).items()})
    assert grade_exercise(course, course.exercises["price"], work, sandbox).criteria[0].status == "pass"


def test_work_in_a_subfolder_finds_them(shop, sandbox):
    course = load_course(shop)
    work = Submission(
        "s", {"tp/price.py": RIGHT.encode(), "tp/data/fee.txt": b"0", "tp/rates.py": b"RATE = 0"}
    )
    assert grade_exercise(course, course.exercises["price"], work, sandbox).criteria[0].status == "pass"


def test_a_tab_in_a_spec_is_named(shop):
    write(shop, {"exercises/week/price.yaml": SPEC.replace("  right", "\tright")})
    with pytest.raises(api.UserError, match="line 7: there is a tab"):
        load_course(shop)
