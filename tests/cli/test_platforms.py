"""From a Moodle or Canvas download to the file that the platform imports."""

import csv
import zipfile

import pytest

from tests.support import grader, quick_course, results_in, write, zipped

FULL, HALF = "# 2026-11-20\ndef f() -> None: ...\n", "def f() -> None: ...\n"
MOODLE = {
    "Zoé D'Arc_11_assignsubmission_file/tp.py": FULL,
    "Max Roy_12_assignsubmission_file_tp.zip": zipped({"tp.py": HALF}),
    "Team 1_11_assignsubmission_file_/tp.py": HALF,
    "Al Wu_15_assignsubmission_file/tp.7z": "7z",
}
WORKSHEET = """\
Identifiant;Nom complet;Adresse de courriel;Statut;Groupe;Note;Note maximale;Dernière modification (note)
Participant11;Zoé D'Arc;zoe@example.org;Remis pour évaluation;;;100,00;-
Participant12;Max Roy;max@example.org;Remis pour évaluation - 2 heures en retard;;;100,00;-
Participant13;Bo Li;bo@example.org;Remis pour évaluation;Team 1;;100,00;-
Participant14;=1+1 Kim;kim@example.org;Pas de travail remis;Team 2;7,00;100,00;-
Participant15;Al Wu;al@example.org;Remis pour évaluation;;;100,00;-
"""
CANVAS = {"roymax_LATE_7_901_tp-1.py": FULL, "libo_8_902_a.py": HALF, "libo_8_903_b.txt": "notes"}
GRADEBOOK = """\
Student,ID,SIS Login ID,Section,Quiz (40),Quick (41),Current Score
    Points Possible,,,,5.00,10.00,(read only)
"Roy, Max",7,max@example.org,A,4.00,,80.00
"Li, Bo",8,bo@example.org,A,,,
"Student, Test",9,abc123,A,,,
"""


@pytest.fixture
def grade(tmp_path):
    course = quick_course(tmp_path / "course")
    return lambda *more: grader(
        "grade", *more, "-a", "quick", "--course", course, "-o", tmp_path / "out", "-j1"
    )


def rows(path, delimiter=","):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=delimiter))


def reports_in(path):
    """For each file of a feedback zip, the submission whose report it is, byte for byte."""
    ids = {report.read_bytes(): report.stem for report in path.with_name("reports").iterdir()}
    with zipfile.ZipFile(path) as archive:
        return {name: ids[archive.read(name)] for name in archive.namelist()}


@pytest.mark.parametrize("source", ["download.zip", "unpacked"])
def test_moodle(grade, tmp_path, source):
    write(write(tmp_path, {"download.zip": zipped(MOODLE), "notes.csv": WORKSHEET}) / "unpacked", MOODLE)
    run = grade(tmp_path / source, "--worksheet", tmp_path / "notes.csv")
    assert run.returncode == 0, run.stderr
    results = results_in(tmp_path / "out")
    assert {s["id"]: ([p["email"] for p in s["students"]], s["late"]) for s in results["submissions"]} == {
        "Zoé D'Arc_11": (["zoe@example.org"], False),
        "Max Roy_12": (["max@example.org"], True),
        "Team 1_11": (["bo@example.org"], False),
    }
    assert [item["reason"] for item in results["set_aside"]] == ["unsupported-archive"]
    expected = rows(tmp_path / "notes.csv", ";")
    expected[1][5], expected[2][5], expected[3][5] = "100,00", "60,00", "60,00"
    assert rows(tmp_path / "out/moodle.csv", ";") == expected
    assert reports_in(tmp_path / "out/moodle-feedback.zip") == {
        f"{id}_assignsubmission_file_report.html": id for id in ("Zoé D'Arc_11", "Max Roy_12", "Team 1_11")
    }


def test_moodle_with_blind_marking(grade, tmp_path):
    worksheet = (
        "Identifier,Status,Grade,Maximum Grade\nParticipant 5,Submitted,,20.00\nParticipant 6,,,20.00\n"
    )
    write(tmp_path, {"a.zip": zipped({"Participant_6_assignsubmission_file/a.py": HALF}), "w.csv": worksheet})
    assert grade(tmp_path / "a.zip", "--worksheet", tmp_path / "w.csv").returncode == 0
    assert [row[2] for row in rows(tmp_path / "out/moodle.csv")] == ["Grade", "", "12.00"]


def test_canvas(grade, tmp_path):
    write(tmp_path, {"submissions.zip": zipped(CANVAS), "book.csv": GRADEBOOK})
    run = grade(tmp_path / "submissions.zip", "--roster", tmp_path / "book.csv")
    assert run.returncode == 0, run.stderr
    results = results_in(tmp_path / "out")
    assert [(s["students"][0]["name"], s["files"], s["late"]) for s in results["submissions"]] == [
        ("Bo Li", ["a.py", "b.txt"], False),
        ("Max Roy", ["tp-1.py"], True),
    ]
    assert results["no_submission"] == []
    expected = rows(tmp_path / "book.csv")
    expected[2][5], expected[3][5] = "10.00", "6.00"
    assert rows(tmp_path / "out/canvas.csv") == expected


def test_canvas_groups(grade, tmp_path):
    book = GRADEBOOK.replace("4.00,,", "4.00,EX,") + '"Wu, Al",6,al@example.org,A,,,\n'
    write(
        tmp_path, {"a.zip": zipped({"team_1_7_901_a.py": FULL, "team_b_8_902_a.py": HALF}), "book.csv": book}
    )
    run = grade(tmp_path / "a.zip", "--worksheet", tmp_path / "book.csv")
    assert ("could not be placed: Al Wu" in run.stdout, results_in(tmp_path / "out")["no_submission"]) == (
        True,
        [],
    )
    assert [row[5] for row in rows(tmp_path / "out/canvas.csv")[2:]] == ["EX", "6.00", "", ""]
    assert "not placed" in rows(tmp_path / "out/grades.csv")[-1]
    assert reports_in(tmp_path / "out/canvas-feedback.zip") == {
        "groupteam1_7_901_report.html": "team_1_7",
        "team_b_8_902_report.html": "team_b_8",
    }


def test_feedback_goes_under_the_file_that_canvas_now_holds(grade, tmp_path):
    for name in ("roymax_7_901_a.py", "roymax_7_950_a-1.py"):
        grade(write(tmp_path, {"a.zip": zipped({name: FULL})}) / "a.zip")
    assert reports_in(tmp_path / "out/canvas-feedback.zip") == {"roymax_7_950_report.html": "roymax_7"}


def test_an_unknown_canvas_column_is_not_guessed(grade, tmp_path):
    write(tmp_path, {"a.zip": zipped(CANVAS), "book.csv": GRADEBOOK.replace("Quick", "Lab")})
    run = grade(tmp_path / "a.zip", "--worksheet", tmp_path / "book.csv")
    assert (run.returncode, "`Quiz (40)` and `Lab (41)`" in run.stderr) == (2, True)
    assert grade(tmp_path / "a.zip", "--worksheet", tmp_path / "book.csv", "--column", "lab").returncode == 0


def test_dated_file_names_are_not_taken_for_canvas(grade, tmp_path):
    grade(write(tmp_path / "class", {"roy_2026_11_tp.py": FULL, "li_2026_11_tp.py": HALF}))
    assert [s["id"] for s in results_in(tmp_path / "out")["submissions"]] == [
        "li_2026_11_tp",
        "roy_2026_11_tp",
    ]
