"""The names in Moodle's and Canvas's downloads and worksheets, and those that their imports take back."""

import csv
import io
import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks import load_course
from grader.grading.recognition import CourseTopic
from grader.intake.roster import Roster
from grader.intake.worksheets import is_worksheet, read_worksheet
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.submission import Student
from grader.reports.worksheet import fill_worksheet
from tests.support import SCRIPT, quick_course, write, zipped

GRADEBOOK = """\
LastName,FirstName,ID,SIS Login ID,Section,Notes,Lab (41)
,,,,,,Manual Posting
    Points Possible,,,,,,10.00
Blanc,Ana,101,ana@example.org,A,,
Costa,Ben,102,ben@example.org,A,"Also at
b@example.org",EX
Evans,Dan,1,dan@example.org,A,,N/A
Student,Test,9,abc123,A,,
"""
HEADER = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Online text,Feedback comments"


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def moodle(*people):
    rows = (
        [f"Participant {n}", name, email, "", team, "", "20.00", "", ""] for n, name, email, team in people
    )
    return table(HEADER.split(","), *rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


def participants_in(folder, text):
    return read_worksheet(write(folder, {"w.csv": text}) / "w.csv", "", (), 20)


@pytest.fixture
def download(take, folder):
    """Reads files as a zip, with a worksheet that serves as the roster."""

    def download(files, worksheet="", **more):
        if worksheet:
            people = participants_in(folder, worksheet)
            more = {"participants": people, "roster": Roster(each.student for each in people.people), **more}
        files = files if isinstance(files, dict) else dict.fromkeys(files, SCRIPT)
        return take(write(folder, {"d.zip": zipped(files)}) / "d.zip", **more)

    return download


def test_canvas_names_of_every_shape(download):
    @settings(max_examples=60)
    @given(
        st.sampled_from(["blancana", "gaudézoé", "team_b", "team_1", "7", "", "शर्मा", "late", "a__b"]),
        st.booleans(),
        st.sampled_from(["tp.py", "1_tp.py", "2026_11_tp.py", "my text.py", "a_LATE_5_6_b.py"]),
        st.sampled_from(["", GRADEBOOK]),
    )
    def check(owner, late, file, gradebook):
        got = download([f"{owner}{'_LATE' * late}_101_9001_{file}"], gradebook)
        (work,) = got.work
        assert (list(work.files), work.late, work.origin.source) == ([file], late, f"{owner}_101")
        # Canvas's import takes the first two numbers for the user and the file.
        assert [part for part in work.origin.feedback.split("_") if part.isdigit()] == ["101", "9001"]

    check()


def test_canvas_with_anonymous_marking(download):
    got = download(["LATE_anon_Xy3a9_901_tp.py", "anon_12345_902_tp.py"], GRADEBOOK)
    assert [(each.late, each.origin.feedback) for each in got.work] == [
        (True, "anon_Xy3a9_901_"),
        (False, "anon_12345_902_"),
    ]
    assert (got.intake.absent, len(got.intake.unplaced)) == ((), 3)


def test_the_partners_of_a_canvas_group_are_not_absent(download):
    alone, group = (download([f"{name}_101_9001_tp.py"], GRADEBOOK).intake for name in ("anablanc", "team_b"))
    assert [len(each) for each in (alone.absent, alone.unplaced, group.absent, group.unplaced)] == [
        2,
        0,
        0,
        2,
    ]
    teams = {"ana": "Team_B", "ben": "Team_B", "dan": "Team C"}
    roster = Roster(Student("", f"{name}@example.org", section=team) for name, team in teams.items())
    got = download(["team_b_101_9001_tp.py"], GRADEBOOK, roster=roster)
    assert (got.groups, [each.email for each in got.intake.absent]) == (
        {"team_b_101": "ana ben"},
        ["dan@example.org"],
    )


@pytest.mark.parametrize(
    ("uploaded", "read"),
    [
        ({"tp-1.py": "open('rules.txt')", "rules-1.txt": "a"}, ["rules.txt", "tp.py"]),
        ({"tp-2.py": "open('rules-1.txt')", "rules-1.txt": "a"}, ["rules-1.txt", "tp.py"]),
        ({"tp.py": "open(f'data-{n}.csv')", "data-1.csv": "a"}, ["data-1.csv", "tp.py"]),
        (
            {"part-1.py": "a", "part-2.py": "b", "data-2026.csv": "c"},
            ["data-2026.csv", "part-1.py", "part-2.py"],
        ),
        ({"ex-1.py": "a"}, ["ex-1.py"]),
        ({"ex-1-1.py": "a"}, ["ex-1.py"]),
        ({"Exercice-1.py": "a"}, ["Exercice-1.py"]),
        ({"ex11-2.py": "a"}, ["ex11-2.py"]),
        ({"ex1-1.py": "a"}, ["ex1.py"]),
        ({"tp-0b9f6c1e-52aa-4c0e-9d1b-7f3e2a1c4d5e.py": "a"}, ["tp.py"]),
        ({"tp.py-1.txt": "a"}, ["tp.py.txt"]),
        ({"work.tar-1.gz": zipped({"b-1.py": "a"})}, ["b-1.py"]),
    ],
)
def test_a_file_uploaded_to_canvas_again_has_its_own_name(download, tmp_path, uploaded, read):
    spec = "title: T\nstatement: S\nfile: {}\ncriteria:\n  t: {{check: types, title: T, requires: [result]}}"
    specs = {
        f"exercises/task{n}.yaml": spec.format(f"{file}.py")
        for n, file in enumerate(("ex-1", "ex11", "ex11-2"))
    }
    topic = CourseTopic(
        load_course(write(quick_course(tmp_path), specs)), "quick", SimpleNamespace(try_out=lambda *_: [])
    )
    files = {f"blancana_101_{n}_{name}": data for n, (name, data) in enumerate(uploaded.items(), 900)}
    (work,) = download(files, topic=topic).work
    assert sorted(work.files) == read
    assert sorted(work.names_as_sent) == (read if "b-1.py" in read else sorted(uploaded))


def test_a_gradebook_without_addresses_meets_the_roster_by_name_unless_two_share_it(download):
    book = 'Student,ID,Section,Lab (41)\n"Blanc, Ana",101,A,\n"Li, Bo",102,A,\n"Li, Bo",103,A,\n'
    roster = Roster([Student("Ana Blanc", "ana@example.org", "2026001"), Student("Bo Li", "bo@example.org")])
    got = download(["blancana_101_9001_tp.py", "libo_102_9002_tp.py"], book, roster=roster)
    assert got.groups == {"blancana_101": "ana", "libo_102": ""}
    assert [seat.submissions for seat in got.intake.worksheet.seats] == [("blancana_101",), ("libo_102",), ()]


def test_moodle_teams_are_found_by_their_cleaned_names(download):
    teams = {
        "ana": "R&D 2",
        "ben": "R&D 2",
        "cle": "A/B_c",
        "dan": "Default group",
        "eva": "X/Y",
        "fay": "XY",
    }
    teams |= {"gus": "Q&A", "hal": "Team 1-2", "ida": "Team 12"}
    sheet = moodle(
        *((n, f"{who} Roy", f"{who}@example.org", team) for n, (who, team) in enumerate(teams.items(), 1))
    )
    folders = ["RD 2_8", "AB c_1", "Default group", "XY_5", "Qamp;A_2", "Team 12_3"]
    got = download([f"{name}_assignsubmission_file/tp.py" for name in folders], sheet)
    assert got.groups == dict(zip(folders, ["ana ben", "cle", "dan", "", "gus", "ida"], strict=True))
    assert [each.origin.feedback for each in got.work][1:3] == ["AB c_1_assignsubmission_file_", ""]
    assert not any(seat.feedback for seat in got.intake.worksheet.seats)


def test_moodle_names_of_every_shape(download):
    sheet = moodle(
        (1, "Ana Blanc", "", ""), (2, "Ana Blanc", "", ""), (3, "Participant 3 (Bo Li)", "bo@example.org", "")
    )
    files = {
        "Ana Blanc_1_assignsubmission_file___init__.py": SCRIPT,
        "Ana Blanc_2_assignsubmission_onlinetext/onlinetext.html": f"<pre>{SCRIPT}</pre>",
        "Participant_3_assignsubmission_onlinetext_/tp.py": SCRIPT,
    }
    got = download(files, sheet)
    assert [list(each.files) for each in got.work] == [["__init__.py"], ["pasted.py"], ["tp.py"]]
    assert [seat.submissions for seat in got.intake.worksheet.seats] == [(each.id,) for each in got.work]


TEXT = st.lists(st.sampled_from([*"a-+=@ ,;\"'\n\té", "\r\n", "ana@example.org"]), max_size=6).map("".join)


@settings(max_examples=60)
@given(st.lists(TEXT, min_size=4, max_size=4))
def test_a_worksheet_returns_with_only_its_grades_changed(folder, texts):
    rows = [
        HEADER.split(","),
        ["Participant 1", "=Ana Blanc", "", "", "", "", "20.00", *texts[:2]],
        ["Participant 2", "Ben Costa", "", "", "", "7.00", "20.00", *texts[2:]],
    ]
    people = participants_in(folder, table(*rows))
    filled = fill_worksheet(people.seated(Roster(), {}), {people.people[0].student.key: 0.75})
    rows[1][5] = "15.00"
    assert filled.decode("utf-8-sig") == table(*rows)


def test_an_exempt_student_gets_no_grade(folder):
    people = participants_in(folder, GRADEBOOK)
    assert [each.student.name for each in people.people] == ["Ana Blanc", "Ben Costa", "Dan Evans"]
    filled = fill_worksheet(people.seated(Roster(), {}), {each.student.key: 0.5 for each in people.people})
    expected = re.sub(r"(?m)(ana@.*)$", r"\g<1>5.00", GRADEBOOK)
    assert filled.decode("utf-8-sig").replace("\r", "") == expected


def test_a_scale_is_named_and_still_makes_a_roster(folder):
    with pytest.raises(UserError) as raised:
        participants_in(folder, 'Identifier,Full name,Grade,Scale\nParticipant 1,Ana Blanc,,"Fail\nPass"\n')
    assert "on a scale (`Fail` and `Pass`)" in Translator("en")(raised.value.messages[0])
    assert not is_worksheet(folder / "w.csv")
