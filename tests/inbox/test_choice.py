"""Which work is graded, in a whole term's inbox."""

import pytest

from grader.model.results import chosen
from tests.inbox.work import DAY, LEAP, PRIME, SAVINGS, TYPED, UNTYPED, WRONG_LEAP, lab
from tests.support import mail

GOOD, OTHER = {"tp.py": lab("abc")}, {"tp.py": lab("", "knn")}


@pytest.mark.parametrize(
    ("days", "files", "subject"),
    [
        (30, {"knn.py": lab("", "knn")}, "TP 4"),
        (30, OTHER, "TP"),
        (30, {"tp.py": lab("", "v") + "nearest = 1\nvotes = 2\nk = 3\n"}, "TP"),
        (1, {"knn.py": lab("", "knn")}, "TP"),
        (7, OTHER, "Re: gradient descent"),
        (7, {"tp.py": "# as for the gradient\n" + lab("", "knn")}, "TP"),
        (7, {"tp.py": lab("ab", "knn")}, "TP"),
        (1, {"tp.py": "# clusters\n" + lab("wxyz")}, "TP"),
        (1, {"prime.py": PRIME}, "TP"),
    ],
)
def test_mail_for_another_assignment_replaces_nothing(term, days, files, subject):
    later = mail(days * DAY, "ana", "cle", files, Subject=subject)
    assert term.mail("gradient", mail(0, "ana", files=GOOD, Subject="TP"), later) == {"ana": 15}
    assert (term.aside, term.absent) == ({str(days * DAY): "other-assignment"}, ["ben", "cle", "dan"])


@pytest.mark.parametrize(
    ("days", "files", "grade"),
    [
        (20, {"tp.py": lab("abc") + "("}, 0),  # the same script, broken
        (20, {"new.py": lab("abcd", "rewritten")}, 20),
        (1, {"gradient.py": lab("", "rewritten")}, 0),
    ],
)
def test_a_true_resubmission_counts_even_if_it_is_worse(term, days, files, grade):
    assert term.mail("gradient", mail(0, "ana", files=GOOD), mail(days * DAY, "ana", files=files)) == {
        "ana": grade
    }
    assert term.aside == {"0": "superseded"}


@pytest.mark.parametrize(
    ("days", "files", "other"),
    [
        (1, OTHER, 0),
        (30, {"tp.py": "# gradient\n" + lab("a", "mlp")}, 5),
    ],
)
def test_in_doubt_the_instructor_chooses_between_messages(term, days, files, other):
    messages = mail(0, "ana", files=GOOD), mail(days * DAY, "ana", files=files)
    assert term.mail("gradient", *messages) == {"ana": (other, 15)}
    work = term.by_id["ana"]
    (doubt,) = work.doubts
    picked = {each.id: chosen(work, "gradient", each.id) for each in doubt.alternatives}
    assert {id: each.grade[:2] for id, each in picked.items()} == {
        "<0@example.org>": (15, 15),
        f"<{days * DAY}@example.org>": (other, other),
    }
    # Both files are called `tp.py`, and each result points into its own.
    texts = {listing.file: listing.text for listing in work.listings}
    cited = {id: texts[each.criteria[0].verdict.findings[0].place.file] for id, each in picked.items()}
    assert cited == {"<0@example.org>": GOOD["tp.py"], f"<{days * DAY}@example.org>": files["tp.py"]}


def test_each_assignment_finds_its_own_mail_and_its_own_groups(term):
    messages = [
        mail(0, "ana", "ben", {"tp.py": lab("abcd")}),
        mail(1, "cle", "dan", {"tp.py": lab("ab")}),
        mail(7 * DAY, "ana", "cle", {"tp.py": lab("wxy", "k")}),
        mail(7 * DAY + 1, "ben", files={"tp.py": lab("wxyz", "k")}),
        mail(14 * DAY, "dan", "ana", {"tp.py": LEAP}),
        mail(21 * DAY, "dan", "ben", {"tp.py": LEAP, "prime.py": PRIME}),
    ]
    expected = {
        "gradient": {"ana ben": 20, "cle dan": 10},
        "clusters": {"ana cle": 15, "ben": 20},
        "leap": {"ana dan": 20},
    }
    for assignment, grades in expected.items():
        term.out = term.folder / assignment
        assert (term.mail(assignment, *messages), term.results.conflicts) == (grades, ())


@pytest.mark.parametrize("subject", ["TP n°4", "Clustering"])
def test_a_lab_that_builds_on_this_one_is_not_taken_for_it(term, subject):
    messages = (
        mail(0, "ana", "ben", GOOD, Subject="TP3"),
        mail(14 * DAY, "ana", "ben cle", {"tp.py": lab("abcw")}, Subject=subject),
    )
    assert term.mail("gradient", *messages, deadline="2026-11-17") == {"ana ben": 15}


def test_a_script_that_has_grown_into_another_lab_is_not_late_work(term):
    grown = {"tp.py": lab("abc") + lab("", "momentum")}
    messages = mail(0, "ana", files=GOOD), mail(14 * DAY, "ana", "ben", grown)
    assert term.mail("gradient", *messages, deadline="2026-11-17") == {"ana": 15}


def test_right_work_counts_in_the_thread_of_another_assignment(term):
    assert term.mail("gradient", mail(0, "ana", files=GOOD, Subject="Re: Clustering")) == {"ana": 15}


def test_a_partners_better_work_with_someone_else_takes_nothing_away(term):
    messages = mail(0, "ana", "ben", GOOD), mail(1, "cle", "ben", {"mine.py": lab("", "poor")})
    assert (term.mail("gradient", *messages), len(term.results.conflicts)) == (
        {"ana ben": 15, "ben cle": 0},
        1,
    )


def test_unrecognised_work_is_a_final_zero_only_in_an_inbox_of_one_assignment(term):
    good, poor = mail(0, "ana", files=GOOD), mail(1, "ben", files={"mine.py": lab("", "poor")})
    stray, late = (
        mail(2, "ana", files={"notes.py": "x = 1"}),
        mail(20 * DAY, "dan", files={"tp.py": lab("a")}),
    )
    assert term.mail("gradient", good, poor, stray, late) == {"ana": 15, "ben": 0, "dan": 5}
    term.out = term.folder / "term"
    later = [
        mail(30 * DAY + n, name, files={f"{name}.py": lab("", "knn")})
        for n, name in enumerate(["ana", "cle"])
    ]
    assert term.mail("gradient", good, poor, *later) == {"ana": 15, "ben": (0, 20)}
    assert set(term.aside.values()) == {"other-assignment"}


def test_among_poor_scripts_the_one_that_came_with_the_classs_counts(term):
    last_week = [
        mail(n, name, files={"tp.py": lab("ab", "knn")}) for n, name in enumerate(["ana", "ben", "cle"])
    ]
    ours = mail(7 * DAY, "ana", files=GOOD), mail(7 * DAY + 1, "ben", "dan", {"tp.py": lab("a")})
    assert term.mail("gradient", *last_week, *ours) == {"ana": 15, "ben dan": 5, "cle": (10, 20)}


def test_a_message_is_run_once_and_a_rerun_runs_nothing(term):
    messages = mail(0, "ana", files=GOOD), mail(9 * DAY, "ana", files=OTHER)
    term.mail("gradient", *messages)
    assert len(term.tasks) == 2
    term.mail("gradient", *messages)
    assert term.tasks == []


@pytest.mark.parametrize(
    "sent",
    [
        [{"leap.py": LEAP}, {"savings.py": SAVINGS}],
        [{"leap.py": WRONG_LEAP, "savings.py": SAVINGS}, {"leap.py": LEAP}],
        [{"tp.py": LEAP}, {"tp.py": SAVINGS}],
        [{"leap.py": LEAP, "savings.py": SAVINGS}, {"leap.py": "def is_leap(year):\n    pass\n"}],
        [{"leap.py": "from tools import is_leap", "savings.py": SAVINGS}, {"tools.py": LEAP}],
        [{"leap.py": "from tools import *", "tools.py": "x = 1", "savings.py": SAVINGS}, {"tools.py": LEAP}],
        [
            {"savings.py": "import tools", "tools.py": SAVINGS, "leap.py": LEAP},
            {"savings.py": "import tools\n#"},
        ],
    ],
)
def test_each_exercise_is_graded_on_the_last_attempt_that_holds_it(term, sent):
    messages = (mail(n, "ana", files=files) for n, files in enumerate(sent))
    assert term.mail("leap,savings", *messages) == {"ana": 20}


def test_answers_and_programs_may_come_apart(term):
    sheets = "digits:\n  turns: 3\n  total: 1\n", "digits:\n  turns: 4\n  total: 13\n", "digits:\n  turns:\n"
    first, second, blank = ({"answers.yaml": sheet} for sheet in sheets)
    sent = [first | {"leap.py": LEAP}, second, blank | {"savings.py": SAVINGS}]
    term.mail("week1", *(mail(n, "ana", files=files) for n, files in enumerate(sent)))
    work = term.by_id["ana"]
    assert [c.id for c in work.criteria if c.status != "pass"] == ["digits.purpose"]
    assert [attempt.exercises for attempt in work.attempts] == [("leap",), ("digits",), ("savings",)]


@pytest.mark.parametrize(
    ("first", "second", "body", "grade"),
    [
        ({"v0.py": lab("ab"), "v1.py": lab("c", "u")}, {"v1.py": lab("cd", "u")}, "Corrected.", 20),
        ({"a.py": lab("ab")}, {"b.py": lab("cd", "u")}, "Here is part 2.", 20),
        ({"v0.py": lab("ab")}, {"v1.py": lab("cd", "u")}, "Hello.", (10, 20)),
        ({"tp.py": lab("abc"), "try.py": lab("d", "u")}, {"tp.py": lab("abc") + "e()"}, "Hello.", 20),
    ],
)
def test_a_free_form_lab_may_come_in_parts(term, first, second, body, grade):
    messages = mail(0, "ana", files=first), mail(60, "ana", files=second, body=body)
    assert term.mail("gradient", *messages) == {"ana": grade}


@pytest.mark.parametrize(
    ("sender", "cc", "again"),
    [
        ("ana", "ben", GOOD),
        ("ben", "", {"renamed.py": GOOD["tp.py"].replace("\n", "\r\n")}),
        ("ana", "", GOOD | {"report.pdf": "%PDF"}),
    ],
)
def test_unchanged_work_keeps_its_first_time(term, sender, cc, again):
    messages = mail(0, "ana", "ben", GOOD), mail(6 * DAY, sender, cc, again)
    assert term.mail("gradient", *messages, deadline="2026-11-17") == {"ana ben": 15}
    assert (term.aside, term.by_id["ana_ben"].late) == ({str(6 * DAY): "unchanged"}, False)


def test_one_late_part_makes_the_work_late(term):
    messages = mail(0, "ana", files={"first.py": TYPED}), mail(2 * DAY, "ana", files={"second.py": TYPED})
    assert (term.mail("style", *messages, deadline="2026-11-17"), term.by_id["ana"].late) == (
        {"ana": 20},
        True,
    )


def test_forwarding_an_old_version_does_not_silently_bring_it_back(term):
    first = mail(0, "ana", files={"first.py": UNTYPED})
    proof = mail(2, "ana", files={"": first}, Subject="Fwd: I did send it")
    assert term.mail("first", first, mail(1, "ana", files={"first.py": TYPED}), proof) == {"ana": (0, 20)}


def test_a_partner_of_last_month_is_not_inherited_from_an_empty_message(term):
    forgot = mail(0, "ana", "ben", body="Our lab is attached.")
    assert term.mail("gradient", forgot, mail(30 * DAY, "ana", files=GOOD)) == {"ana": 15}


@pytest.mark.parametrize(
    ("options", "grade"),
    [
        ({"subject": "tp1"}, 5),
        ({"until": "2026-11-17"}, 10),
        ({"since": "2026-11-17", "until": "2026-11-17"}, 10),
    ],
)
def test_options_narrow_the_mail_and_are_remembered(term, options, grade):
    subjects = ("Re: TP 1", "TP 10", "TP 2")
    messages = [
        mail(n * DAY, "ana", files={"tp.py": lab("abc"[: n + 1])}, Subject=s) for n, s in enumerate(subjects)
    ]
    assert term.mail("gradient", *messages, **options) == term.mail("gradient", *messages) == {"ana": grade}
    assert term.aside[str(2 * DAY)] == "filtered"
    assert term.mail("gradient", *messages, subject="", since="none", until="none") == {"ana": 15}


def test_deleted_mail_is_not_graded_unless_a_live_copy_is_left(term):
    gone = {"X_Status": "D"}
    messages = [
        mail(0, "ana", files=GOOD, **gone),
        mail(0, "ana", files=GOOD),
        mail(1, "ana", files={"tp.py": lab("")}, **gone),
    ]
    assert (term.mail("gradient", *messages), term.aside) == ({"ana": 15}, {"1": "deleted"})


def test_mail_that_cannot_be_opened_is_neither_a_final_loss_nor_an_absence(term):
    messages = [
        mail(0, "ana", files=GOOD),
        *(mail(n, who, files={"tp.rar": "Rar!"}) for n, who in [(1, "ana"), (2, "ben")]),
    ]
    assert (term.mail("gradient", *messages), term.absent) == ({"ana": (15, 20)}, ["cle", "dan"])
    assert "set aside" in next(
        row for row in (term.out / "grades.csv").read_text("utf-8").split("\n") if "ben@" in row
    )
    assert term.mail("gradient", *messages, mail(3, "ana", files=GOOD)) == {"ana": 15}


def test_a_resend_reopens_only_the_marks_of_the_exercises_that_changed(term):
    def rechecks():
        return [each.id for each in term.by_id["ana"].criteria if each.mark and each.mark.recheck]

    term.files("style", {"ana/first.py": UNTYPED, "ana/second.py": UNTYPED})
    (term.out / "marks.yaml").write_text("ana: {first.t: 0.5, second.t: 0.5}\n")
    term.files("style", {"ana/second.py": "import tools\n" + UNTYPED, "ana/tools.py": "x = 1"})
    assert rechecks() == ["second.t"]
    (term.out / "marks.yaml").write_text("ana: {first.t: 0.5, second.t: 0.25}\n")
    term.files("style", {"ana/tools.py": "x = 2"})
    assert rechecks() == ["second.t"]
    term.files("style", {"ana/data.csv": "1"})
    assert rechecks() == ["first.t", "second.t"]


def test_a_message_that_was_brought_back_counts_whatever_it_seems(term):
    messages = (
        mail(0, "ana", files=GOOD),
        mail(30 * DAY, "ana", files={"knn.py": lab("a", "knn")}, Subject="TP 4"),
    )
    assert term.mail("gradient", *messages) == {"ana": 15}
    (item,) = term.results.set_aside
    (term.out / "marks.yaml").write_text(f".mail:\n  '{item.origin.source}': true\n  mistyped: true\n")
    assert term.mail("gradient", *messages) == {"ana": 5}
    assert [each.fields["source"] for each in term.results.warnings] == ["mistyped"]
