"""`grader term`, on made-up students."""

import csv
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner

from grader import api
from grader.cli import main
from grader.model.messages import Text, say
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult
from grader.model.submission import Origin, Seat, SetAside, Student, Worksheet
from grader.model.verdicts import Status, Verdict
from grader.reports import store
from grader.reports.files import OutputFolder
from tests.support import CONFINES, ROOT, SCRIPT, mail, mbox, quick_course, write

WORDS = Text("Lab", "TP")
ANA, BEN, CLEO = (
    Student(name, f"{name.split()[0].lower()}@example.org") for name in ("Ana Blanc", "Ben Costa", "Cleo Roy")
)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def graded(tmp_path):
    """Stores a class. Each piece of work is its student or its id, with a grade; None awaits a mark."""

    def submission(position, who, grade, out_of):
        status = Status.REVIEW if grade is None else Status.FAIL
        criterion = CriterionResult("e.a", WORDS, status, grade or 0, out_of, Verdict(status, WORDS))
        id, students = (who, ()) if isinstance(who, str) else (f"s{position}", (who,))
        return SubmissionResult(id, out_of, (ExerciseResult("e", WORDS, (criterion,)),), students)

    def save(name, *work, out_of=20, **fields):
        submissions = tuple(submission(n, *each, out_of) for n, each in enumerate(work))
        with OutputFolder(tmp_path / name) as folder:
            store.save(folder, Results(name, WORDS, WORDS, out_of, submissions, **fields), "en")

    return save


def run(*arguments):
    return CliRunner().invoke(main, ["term", "--out", "term", "--lang", "en", *arguments])


def grades(*arguments):
    """By name: the grade, with the status unless it is final."""
    done = run(*arguments)
    assert done.exit_code == 0, done.output
    with open("term/grades.csv", encoding="utf-8-sig") as file:  # noqa: PTH123
        rows = list(csv.DictReader(file))
    return {row["Name"]: f"{row['Grade']} {row['Status']}".removesuffix(" final") for row in rows}


@pytest.mark.parametrize(
    ("options", "ana", "ben"),
    [
        ("a b c", "14", "8"),
        ("a b:0,5 c:3/2", "14.67", "10"),
        ("a:25% b:25% c:50%", "15", "9"),
        ("a b c:0", "12", "6"),
        ("b", "7", "0"),
        ("a b c --out-of 100", "70", "40"),
        ("a b c --absent skip", "14", "12"),
        ("a b c --excuse BEN@example.org=b", "14", "12"),
        ("a b c --zero ana@example.org=./c", "8", "8"),
        ("a b c --drop-lowest 1", "16", "12"),
        ("a b c:2 --drop-lowest 1 --never-drop c", "16", "12"),
        ("a b c:2 --drop-lowest 1 --never-drop c --excuse ana@example.org=a", "16", "12"),
        ("a b c:4 --round 1", "16", "10"),
        ("a b:5 c --round 0.5 --round-up", "14", "3.5"),
        ("a b c term", "14", "8"),
    ],
)
def test_the_rules(graded, options, ana, ben):
    graded("a", (ANA, 10), (BEN, 12))
    graded("b", (ANA, 7), absent=(BEN,), out_of=10)
    graded("c", (ANA, 18), (BEN, 12))
    assert grades(*options.split()) == {"Ana Blanc": ana, "Ben Costa": ben}


def test_what_is_unsettled_stays_so_in_every_file_until_it_is_marked(graded, tmp_path):
    dan, eve = Student("Dan Ito", "dan@example.org"), Student("=Eve <b>", "eve@example.org")
    aside = (
        SetAside(Origin(), "unreadable", students=(dan,)),
        SetAside(Origin(), "no-script", students=(eve,)),
    )
    graded("a", (ANA, None), (BEN, 8), (BEN, 16), (CLEO, 10), set_aside=aside, absent=(eve,))
    graded("b", *((each, 10) for each in (ANA, BEN, CLEO, dan, eve)))
    rows = [f"Participant {n},{s.name},{s.email},,100" for n, s in enumerate((ANA, BEN, CLEO, dan), 1)]
    write(tmp_path, {"m.csv": "\n".join(["Identifier,Full name,Email address,Grade,Maximum grade", *rows])})
    assert grades("a", "b", "--worksheet", "m.csv") == {
        "Ana Blanc": "5 to 15 provisional",
        "Ben Costa": "9 to 13 conflict",
        "Cleo Roy": "10",
        "Dan Ito": "5 to 15 set aside",
        "'=Eve <b>": "5",
    }
    filled = (tmp_path / "term/moodle.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [line.split(",")[3] for line in filled] == ["", "", "50.00", ""]
    sheet = openpyxl.load_workbook("term/grades.xlsx").active
    assert [cell.value for cell in sheet["C"]] == ["Grade", 5, "5 to 15", "9 to 13", 10, "5 to 15"]
    page = (tmp_path / "term/index.html").read_text("utf-8")
    assert "Eve &lt;b&gt;" in page
    assert "Eve <b>" not in page
    assert 'href="../a/reports/s3.html"' in page
    assert "Cleo" not in page[page.index('id="unsettled"') : page.index('id="grades"')]

    write(tmp_path, {"a/marks.yaml": "s0: {e.a: 20}\ns1: {not_for: [ben@example.org]}\n"})
    assert list(grades("a", "b", "--zero", "Ito Dan=a").values()) == ["5", "15", "13", "10", "5"]
    assert not (tmp_path / "term/moodle.csv").exists()


def test_a_student_whom_the_platform_excused_is_excused(graded):
    sheet = Worksheet("canvas", (("Lab",), ("EX",)), ",", ".", 0, (Seat(1, 20, (), BEN.key),))
    graded("a", (ANA, 10), absent=(BEN,), worksheet=sheet)
    graded("b", (ANA, 10), (BEN, 14))
    assert grades("a", "b")["Ben Costa"] == "14"
    assert grades("a")["Ben Costa"] == " no grade"


def test_students_are_found_by_address_number_or_full_name(graded, tmp_path):
    roster = "Name,Email,Other email,Student number\nAna Blanc,ana@example.org,zz@example.org,220001\n"
    write(
        tmp_path, {"r.csv": roster + "Ben Costa,ben@example.org,,220002\nCleo Roy,cleo@example.org,,220003"}
    )
    graded("a", (Student("Zz", "zz@example.org"), 20), (Student("", "ben+tp@example.org"), 10))
    graded("b", ("BLANC_Ana, ben-costa", 8), ("220003", 12))
    graded(
        "c", (ANA, 2), (Student("COSTA Ben", "home@example.org"), 6), (Student("Joe", "joe@example.org"), 3)
    )
    found = grades("a", "b", "c", "--roster", "r.csv")
    assert found == {"Ana Blanc": "10", "Ben Costa": "8", "Cleo Roy": "4", "Joe": "1"}
    said = run("a", "b", "c", "--roster", "r.csv").output
    assert "home@example.org was taken for Ben Costa" in said
    assert "c has work from Joe, not on the roster" in said


def test_namesakes_stay_apart_and_work_under_their_name_alone_leaves_both_open(graded):
    twin = Student(ANA.name, "ana2@example.org")
    graded("a", (ANA, 10), (twin, 20))
    graded("b", (ANA, 10), absent=(twin,))
    graded("c", ("Ana Blanc", 10))
    for folders, expected in (("ab", "final"), ("abc", "unplaced")):
        rows = {row.student: row for row in api.term(list(folders), "term").rows}
        assert (rows[ANA].status, rows[twin].status) == (expected, expected)
    assert [row.grade.low for row in api.term({"a": 3, "b": 1}, "term").rows] == [15, 10]


def test_names_that_differ_by_a_digit_are_different_people(graded):
    graded("a", ("s01", 10), ("s02", 20), ("Lab team 1", 4))
    graded("b", ("S01", 12), ("Lab team 2", 8))
    assert grades("a", "b") == {"s01": "11", "s02": "10", "Lab team 1": "2", "Lab team 2": "4"}


def test_a_folder_of_the_first_release_and_a_new_one_from_a_terms_inbox(tmp_path):
    zipfile.ZipFile(ROOT / "tests/inbox/format-1.zip").extractall(tmp_path / "old")
    work = {"tp.py": "# 2026-11-16\n" + SCRIPT}
    course, said = quick_course(tmp_path / "course"), []
    letters = [mail(1, "ana", files=work), mail(2, "dan", files=work)]
    for count in (1, 2):
        inbox = mbox(tmp_path / "inbox.mbox", *letters[:count])
        api.grade(
            inbox, "quick", "new", course=course, jobs=1, unconfined=not CONFINES, on_notice=said.append
        )
    assert say("changes.arrived", count=1, ids="`dan`") in said
    api.decide("new", criterion="style.types", drop=True)
    found = grades("old/out", "new")
    assert (found["Ana Blanc"], found["Ben Costa"], found["Dan Evans"], len(found)) == (
        "17.5",
        "7.5",
        "18",
        6,
    )


def test_a_student_who_joined_later_gets_no_zero_until_the_instructor_decides(tmp_path):
    course = quick_course(tmp_path / "course")
    for name, listed, authors in (("a", (ANA, BEN), (ANA,)), ("b", (ANA, BEN, CLEO), (ANA, BEN, CLEO))):
        files = {
            f"work-{name}/{each.name}.py": "# 2026-11-16\ndef double(n: int) -> int:\n    return 2 * n\n"
            for each in authors
        }
        write(tmp_path, files | {"r.csv": "Name,Email\n" + "".join(f"{s.name},{s.email}\n" for s in listed)})
        api.grade(
            f"work-{name}", "quick", name, course=course, roster="r.csv", jobs=1, unconfined=not CONFINES
        )
    assert grades("a", "b") == {
        "Ana Blanc": "20",
        "Ben Costa": "10",
        "Cleo Roy": "10 to 20 not on its roster",
    }
    assert "The roster of a does not have Cleo Roy" in run("a", "b").output
    decided = (("--excuse", "Cleo Roy=a"), ("--zero", "Cleo Roy=a"), ("--absent", "skip"))
    assert [grades("a", "b", *options)["Cleo Roy"] for options in decided] == ["20", "10", "20"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("a b:x", "`b:x`"),
        ("a b:-1", "`b:-1`"),
        ("a b:1e999999999", "not a number"),
        ("a:0", "above zero"),
        ("a:50% b", "percentages"),
        ("a ./a", "twice"),
        ("a c", "Nothing has been graded in c"),
        ("a b --drop-lowest 2", "from 0 to 1"),
        ("a --round 0", "--round"),
        ("a --excuse ana=a", "`ana`"),
        ("a --excuse ana@example.org", "a student and a folder"),
        ("a --excuse ana@example.org=b", "none of the term’s folders"),
        ("a --out b", "Choose another"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(graded, tmp_path, options, cause):
    for name in "ab":
        graded(name, (ANA, 10))
    done = run(*options.split())
    assert (done.exit_code, cause in done.output) == (2, True), done.output
    assert not list(tmp_path.glob("*/grades.csv"))


def test_an_edited_gradebook_is_not_replaced(graded, tmp_path):
    graded("a", (ANA, 10))
    grades("a")
    write(tmp_path, {"term/grades.csv": "mine"})
    assert run("a").exit_code == 2
    assert (tmp_path / "term/grades.csv").read_text() == "mine"
