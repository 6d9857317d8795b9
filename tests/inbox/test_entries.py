"""Folders as they really come: wrapped, with rival copies, and with files that cannot be read."""

import os
from pathlib import Path

import pytest

from grader import api
from grader.intake import limits
from tests.inbox.work import LEAP, SAVINGS, TYPED, UNTYPED, WRONG_LEAP, lab
from tests.support import write, zipped

ANA, BEN = lab("abcd"), lab("a", "u")


@pytest.mark.parametrize(
    "files",
    [
        {"TP1/Ana Blanc.py": ANA, "TP1/Ben Costa.py": BEN},
        {"TP1/a.py": f"# Ana Blanc\n{ANA}", "TP1/b.py": f"# Ben Costa\n{BEN}"},
        {
            "all/TP1/blanc-ana/tp.py": ANA,
            "all/TP1/costa-ben.zip": zipped({"tp.py": BEN}),
            "all/sheet.pdf": "",
        },
        {"TP1.zip": zipped({"TP1/Ana Blanc/tp.py": ANA, "TP1/Ben Costa.zip": zipped({"tp.py": BEN})})},
        {"A/Ana Blanc.py": ANA, "A/Ben Costa.py": BEN, "B/empty/readme.md": ""},
    ],
)
def test_a_folder_that_wraps_several_students_is_opened(term, files):
    grades = term.files("gradient", files)
    assert (
        grades["ana"],
        grades["ben"],
        [len(each.listings) for each in term.by_id.values() if each.students],
    ) == (20, 5, [1, 1])


@pytest.mark.parametrize(
    "files",
    [
        {"x/Ana Blanc.py": ANA, "x/Ben Costa.py": BEN},
        {"d.zip": zipped({"blancana_11_901_tp.py": ANA, "costaben_12_902_tp.py": BEN}), "other/x.pdf": ""},
        {"TP1/ana.py": ANA, "TP1/ben.py": BEN},
        {"TP1/ana/tp.py": ANA, "TP1/ben/tp.py": BEN},
        {"monday/1.py": f"# Author: Ana Blanc\n{ANA}", "monday/2.py": f"# Author: Ben Costa\n{BEN}"},
    ],
)
def test_it_is_opened_without_a_roster_too(term, files):
    assert sorted(filter(None, term.files("gradient", files, roster=None).values())) == [5, 20]


def test_the_folders_of_several_sections_are_opened(term):
    files = {
        "A/blanc.py": ANA,
        "A/costa.py": BEN,
        **{f"B/{name}/tp.py": ANA for name in ("xu", "yao", "zhu")},
    }
    assert term.files("gradient", files) == {"blanc": 20, "costa": 5, "xu": 20, "yao": 20, "zhu": 20}


@pytest.mark.parametrize(
    "files",
    [
        {"blanc-ana_costa-ben/Ana Blanc.py": lab("ab"), "blanc-ana_costa-ben/Ben Costa.py": lab("cd", "u")},
        {
            "g1/v0.py": "# Ana Blanc\n" + lab("ab"),
            "g1/v1.py": "# Ben Costa\n" + lab("cd", "u"),
            "dan.py": ANA,
        },
        {"g1/run.py": "# Ana Blanc\nimport steps\n" + lab("ab"), "g1/steps.py": "# Ben Costa\n" + lab("cd")},
        {"g1/iris.py": "# Ana Blanc, Ben Costa\n" + lab("ab"), "g1/gates.py": lab("cd", "u"), "dan.py": ANA},
    ],
)
def test_one_groups_folder_stays_whole(term, files):
    assert term.files("gradient", files)["ana ben"] == 20


@pytest.mark.parametrize(
    ("assignment", "files"),
    [
        ("leap", {"leap.py": WRONG_LEAP, "leap_final.py": LEAP}),
        ("leap", {"old/leap.py": LEAP, "try.py": WRONG_LEAP}),
        ("savings", {"savings.py": SAVINGS, "savings (2).py": "print(0)"}),
        ("gradient", {"tp.py": lab("a"), "tp_final.py": lab("abc")}),
        ("digits", {"answers.yaml": "digits:\n  turns: 3\n", "answers_final.yaml": "digits:\n  turns: 4\n"}),
    ],
)
def test_rival_files_that_earn_different_grades_go_to_review(term, assignment, files):
    term.files(assignment, {f"ana/{name}": text for name, text in files.items()})
    work = term.by_id["ana"]
    said = {api.Translator("en")(c.verdict.message) for c in work.criteria if c.status == "review"}
    assert [all(f"`{name}`" in text for name in files) for text in said] == [True]
    assert {each.id for each in work.doubts[0].alternatives} == files.keys()


@pytest.mark.parametrize(
    "other",
    [
        {"leap_v2.py": f"# again\n{LEAP}"},
        {"test_leap.py": "assert 0"},
        {"leap_old.py": "def is_leap(year):\n    pass"},
    ],
)
def test_other_files_raise_no_doubt(term, other):
    files = {f"ana/{name}": text for name, text in ({"leap.py": LEAP} | other).items()}
    assert term.files("leap", files) == {"ana": 20}


def test_a_program_is_recognised_by_what_it_does(term):
    files = {"ana/ex2.py": SAVINGS, "ana/notes.py": "print(1)", "ben/notes.py": "print(1)"}
    assert term.files("savings", files) == {"ana": 20, "ben": 0}
    assert [listing.file for listing in term.by_id["ana"].listings] == ["ex2.py", "notes.py"]


@pytest.mark.parametrize("folder", ["", "tp/", "venv/", ".venv/"])
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_script_inside_a_virtual_environment_is_work(term, folder, is_zipped):
    files = {
        "first.py": TYPED,
        "pyvenv.cfg": "",
        "bin/activate_this.py": UNTYPED,
        "Lib/site-packages/x.py": "",
    }
    files = {folder + name: text for name, text in files.items()}
    files = {"ana.zip": zipped(files)} if is_zipped else {f"ana/{name}": text for name, text in files.items()}
    grades = term.files("first", {**files, "env/pyvenv.cfg": "", "env/bin/x.py": UNTYPED})
    assert (grades, term.by_id["ana"].files) == ({"ana": 20}, ("first.py",))


def test_work_that_is_too_large_or_damaged_is_never_a_final_zero(term, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    big, other = "x" * 1001, "print(1)"
    files = {
        "a/tp.ipynb": big,
        "a/tools.py": other,
        "b/tp.ipynb": "{",
        "b/tools.py": other,
        "c/tp.py": "open('data.csv')",
        "c/data.csv": big,
        "d/tp.py": other,
        "d/film.mp4": big,
        "Ana Blanc.ipynb": big,
    }
    assert term.files("gradient", files) == {"a": (0, 20), "b": (0, 20), "c": (0, 20), "d": 0}
    assert (term.aside, "ana" in term.absent) == ({"Ana Blanc.ipynb": "too-large"}, False)


def test_a_new_version_that_cannot_be_opened_leaves_the_old_one_provisional(term):
    assert term.files("gradient", {"ben.zip": zipped({"tp.py": BEN})}) == {"ben": 5}
    assert term.files("gradient", {"ben.zip": "PK"}) == {"ben": (5, 20)}


def test_a_file_that_may_not_be_read_is_no_absence(term, monkeypatch):
    def refuse(path, *arguments, **options):
        if path.name in ("Ana Blanc.py", "locked.py"):
            raise PermissionError(13, os.strerror(13))
        return opened(path, *arguments, **options)

    term.files("gradient", {"Ana Blanc.py": ANA, "Ben Costa/locked.py": ANA, "Ben Costa/other.py": BEN})
    term.out, opened = term.folder / "again", Path.open
    monkeypatch.setattr(Path, "open", refuse)  # modes mean nothing to root
    assert (term.grade("gradient", "class"), term.absent) == ({"ben": (5, 20)}, ["cle", "dan"])


def test_a_self_check_recognises_a_program_as_a_class_run_does(term_course, tmp_path):
    write(tmp_path, {"ex2.py": SAVINGS, "notes.py": "print(1)"})
    (checked,) = api.check(tmp_path, "savings", course=term_course.root).submissions
    assert checked.grade.low == 20
    assert [note.fields for note in checked.notes] == [{"file": "ex2.py", "program": "savings.py"}]
