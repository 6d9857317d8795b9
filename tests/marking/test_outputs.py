"""How marks reach the grades, the reports and the replies."""

import csv
from email import message_from_bytes, policy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.grading.job import collect, faulty
from grader.marks.apply import decided
from grader.marks.decisions import NOT_FOR, Decisions
from grader.model.messages import Text, Translator
from grader.model.results import Results, SubmissionResult
from grader.model.submission import Conflict, Origin, Seat, Student, Worksheet
from grader.reports import publish as publishing
from grader.reports import store, student_files
from grader.reports.files import OutputFolder
from grader.reports.reply import reply
from grader.reports.worksheet import filled_worksheet
from tests.support import results_in

BLANK = Results("q", Text("Q", "Q"), Text("C", "C"), 20, ())


def publish(klass, marks):
    klass.marks.write_text(marks, encoding="utf-8")
    with OutputFolder(klass.out) as folder:
        publishing.publish(store.load(klass.out).results, folder, "en")


def gradebook(klass):
    rows = csv.DictReader((klass.out / "grades.csv").read_text("utf-8-sig").splitlines())
    return {row["Email"].split("@")[0] or row["Name"]: (row["Grade"], row["Status"]) for row in rows}


def told(klass, id):
    """Everything that a group receives."""
    message = message_from_bytes((klass.out / f"replies/{id}.eml").read_bytes(), policy=policy.default)
    (report,) = message.iter_attachments()
    assert report.get_payload(decode=True) == (klass.out / f"reports/{id}.html").read_bytes()
    return f"{message.items()}{message.get_body().get_content()}{report.get_content()}"


def test_marks_decide_the_grade_and_leave_the_stored_results_alone(klass):
    stored = store.load(klass.out)
    assert gradebook(klass)["ben"] == ("0 to 4", "provisional")
    publish(
        klass,
        "ben:\n  q.why: {points: 2.5, comment: Which <b>?}\n  q.header: 4\ngus: {q.header: 4, penalty: 0}",
    )
    assert (gradebook(klass)["ben"], gradebook(klass)["gus"]) == (("6.5", "final"), ("4", "final"))
    assert [klass.criterion("ben", key)["status"] for key in ("q.why", "q.header")] == ["fail", "pass"]
    assert "Which &lt;b&gt;?" in told(klass, "ben")
    assert "6.5 / 10" in told(klass, "ben")
    assert klass.criterion("ben", "q.header")["findings"] == []
    assert store.load(klass.out) == stored


def test_a_wrong_mark_stops_the_grading_and_loses_nothing(klass):
    before = (klass.out / "results.json").read_bytes(), store.load(klass.out)
    klass.marks.write_text(typed := "ben:\n  q.why: {points: 5}\n", encoding="utf-8")
    run = klass.resubmit(7, "fay", "A new answer.")
    assert (run.returncode, "marks.yaml, line 2" in run.stderr) == (2, True)
    assert ((klass.out / "results.json").read_bytes(), store.load(klass.out)) == before
    assert klass.marks.read_text("utf-8") == typed


def test_a_mark_typed_before_a_resubmission_is_kept_and_flagged_until_it_changes(klass):
    klass.marks.write_text("ben: {q.why: 1}\nabe_ana: {q.why: 1}\n", encoding="utf-8")
    assert klass.resubmit(7, "ben", "By contradiction.").returncode == 0
    assert (gradebook(klass)["ben"], gradebook(klass)["ana"]) == (("1", "to recheck"), ("1", "final"))
    assert klass.criterion("ben", "q.why")["mark"]["recheck"]
    assert "resubmitted since marked" in (klass.out / "index.html").read_text("utf-8")
    publish(klass, "ben: {q.why: 3}\n")
    assert gradebook(klass)["ben"] == ("3", "final")


def test_settling_a_conflict_takes_the_student_out_of_the_other_group(klass):
    assert gradebook(klass)["eve"][1] == "conflict"
    publish(klass, "dan_eve: {q.header: 4}\ncleo_eve: {not_for: Eve@example.org}")
    assert gradebook(klass)["eve"] == ("4", "final")
    assert results_in(klass.out)["conflicts"] == []
    assert "eve@" not in told(klass, "cleo_eve")


def test_a_settled_conflict_fills_the_worksheet():
    eve = Student("Eve", "eve@example.org")
    sheet = Worksheet("moodle", (("eve", ""),), ",", ".", 1, (Seat(0, 20, ("a", "b"), eve.key),))
    work = tuple(SubmissionResult(id, 20, (), (eve,)) for id in "ab")
    results = replace(BLANK, submissions=work, conflicts=(Conflict(eve, ("a", "b")),), worksheet=sheet)
    settled = decided(results, Decisions({("a", NOT_FOR): (eve.email,)}), (), {})
    assert settled.worksheet.seats[0].submissions == ("b",)
    nowhere = decided(results, Decisions({(id, NOT_FOR): (eve.email,) for id in "ab"}), (), {})
    assert nowhere.absent == (eve,)
    assert filled_worksheet(nowhere, nowhere.worksheet).decode("utf-8-sig").split() == ["eve,"]


@pytest.mark.parametrize(
    ("release", "shown"),
    [
        ("{}", set()),
        ("{answers: yes}", {"MODEL-TEXT"}),
        ("{hidden: true}", {"HIDDEN-HINT", "HIDDEN-COMMENT"}),
    ],
)
def test_students_get_only_what_is_released(klass, release, shown):
    publish(klass, f".release: {release}\nben:\n  q.types: {{points: 1, comment: HIDDEN-COMMENT}}")
    secrets = {"MODEL-TEXT", "RUBRIC-TEXT", "HIDDEN-HINT", "HIDDEN-COMMENT", "ana@", "cleo"}
    assert {secret for secret in secrets if secret in told(klass, "ben")} == shown


def test_every_model_answer_of_the_bundled_course_can_be_released(course, tmp_path):
    exercises = tuple(faulty(exercise, "") for exercise in course.exercises.values())
    results = collect(course, "sheet", [SubmissionResult("s", 20, exercises)])
    (tmp_path / "marks.yaml").write_text(".release: {answers: true}", encoding="utf-8")
    with OutputFolder(tmp_path) as folder:
        (submission,) = publishing.publish(results, folder, "fr").submissions
    released = [criterion.id for criterion in submission.criteria if criterion.model]
    assert {"perceptron.learning", "ex11.error_t1"} < set(released)
    assert (tmp_path / "reports/s.html").read_text("utf-8").count('class="model"') == len(released)


def test_a_mark_renders_only_that_groups_report_and_a_lost_file_comes_back(klass, monkeypatch):
    publish(klass, "")
    rendered, render = [], student_files.student_page
    monkeypatch.setattr(student_files, "student_page", lambda *a: rendered.append(a[1].id) or render(*a))
    (klass.out / "replies/fay.eml").unlink()
    publish(klass, "ben: {q.why: 1}")
    assert rendered == ["ben", "fay"]
    assert "fay@example.org" in told(klass, "fay")


def test_a_reply_goes_to_its_members_under_their_message(klass):
    message = message_from_bytes((klass.out / "replies/abe_ana.eml").read_bytes(), policy=policy.default)
    assert [each.addr_spec for each in message["To"].addresses] == ["abe@example.org", "ana@example.org"]
    headers = [message[name] for name in ("From", "Subject", "In-Reply-To", "References", "Cc")]
    assert headers == ["prof@example.org", "Re: Message 1", "<1@example.org>", "<1@example.org>", None]


PIECES = ["\r\n", "Bcc: x@example.org", "=?utf-8?q?=0ABcc=3A_x?=", ", x@example.org", "é" * 40, '"', "<", " "]
TYPED = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@given(TYPED, TYPED, st.integers(1, 200))
def test_no_name_or_subject_adds_a_recipient_and_long_ids_still_thread(name, subject, length):
    id = f"<{'a' * length}@example.org>"
    origin = Origin(subject=subject, message_id=id, references=(subject,))
    submission = SubmissionResult("s", 20, (), (Student(name, "ana@example.org"),), origin=origin)
    data = reply(BLANK, submission, b"", Translator("fr"))
    message = message_from_bytes(data, policy=policy.default)
    assert [each.addr_spec for each in message["To"].addresses] == ["ana@example.org"]
    assert message["Bcc"] is None
    assert f"In-Reply-To: {id}\r\n".encode() in data
