"""Who is in a group, and which of its messages counts."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.intake.roster import Roster
from grader.model.submission import Student
from tests.support import SCRIPT, mail

V1, V2 = {"tp.py": SCRIPT}, {"tp.py": SCRIPT + "print(2)\n"}


def signed(header):
    return {"tp.py": f"# {header}\n{SCRIPT}"}


def test_the_group_is_the_sender_with_to_and_cc(inbox):
    got = inbox(mail(1, "ana", "ben", V1, to="prof cle"))
    assert got.groups == {"1": "ana ben cle"}
    assert [student.name for student in got.intake.absent] == ["Dan Evans", "Eva Blanchard"]


@pytest.mark.parametrize(
    ("header", "members"),
    [
        ("Auteurs : Ana Blanc et DA SILVA Cleo", "ana cle"),
        ("ana blanc ben costa", "ana ben"),
        ("with dan@example.org", "ana dan"),
        ("Auteurs : Ana Blanc, B. Costa", "ana"),
        ("Auteurs : Eva Blanc", "ana"),
        ("Auteurs : Ben Costa-Lopez", "ana"),
        ("Ana Blanc, merci à Ben Costa", "ana"),
    ],
)
def test_a_header_adds_only_whom_the_roster_confirms(inbox, header, members):
    assert inbox(mail(1, "ana", files=signed(header))).groups == {"1": members}


def test_homonyms_are_not_guessed(inbox):
    roster = Roster(
        Student(n, f"{a}@example.org") for n, a in [("A B", "ana"), ("Li Wu", "l1"), ("Li Wu", "l2")]
    )
    got = inbox(mail(1, "ana", files=signed("Li Wu")), roster=roster)
    assert got.groups == {"1": "ana"}
    assert [remark.id for remark in got.work[0].remarks] == ["roster.homonyms"]


def test_the_latest_attempt_is_used_whole_and_keeps_the_id(inbox):
    first = mail(1, "ana", "ben", {"a.py": SCRIPT, "b.py": "old = 1"})
    before = inbox(first)
    got = inbox(mail(2, "ben", "ana", {"a.py": "new = 1", "c.py": "new = 2"}), first)
    assert got.work[0].files == {"a.py": b"new = 1", "c.py": b"new = 2"}
    assert got.aside == {"1": "superseded"}
    assert got.work[0].id == before.work[0].id == got.intake.set_aside[0].submission


def test_the_id_survives_a_partner_added_later(inbox):
    first = mail(1, "ben", files=V1)
    assert inbox(first).work[0].id == inbox(first, mail(2, "ben", "ana", V2)).work[0].id


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_naming_a_classmate_never_replaces_their_work(inbox, order):
    got = inbox(mail(order[0], "ben", files=V1), mail(order[1], "ana", "ben", V2))
    assert got.groups == {str(order[0]): "ben", str(order[1]): "ana ben"}
    assert got.conflicts == ["ben"]


def test_a_classmates_name_on_another_address_replaces_nothing(inbox):
    got = inbox(mail(1, "ben", files=V1), mail(2, "Ben Costa <other@example.net>", files=V2))
    assert (got.groups, got.conflicts) == ({"1": "ben", "2": "ben"}, ["ben"])


def test_a_personal_address_is_credited_by_name_and_can_resubmit(inbox):
    sender = "COSTA Ben <ben77@example.net>"
    got = inbox(mail(1, sender, "ana", V1), mail(2, sender, "ana", V2))
    assert (got.groups, got.aside) == ({"2": "ana ben"}, {"1": "superseded"})


def test_a_resubmission_without_the_cc_keeps_the_partner(inbox):
    assert inbox(mail(1, "ana", "ben", V1), mail(2, "ana", files=V2)).groups == {"2": "ana ben"}
    reply = mail(2, "ben", files=V2, In_Reply_To="<1@example.org>")
    assert inbox(mail(1, "ana", "ben", V1), reply).groups == {"2": "ana ben"}


def test_a_group_that_splits_is_a_conflict(inbox):
    got = inbox(
        mail(1, "ana", "ben", signed("Ana Blanc, Ben Costa")), mail(2, "ana", files=signed("Ana Blanc"))
    )
    assert (got.groups, got.conflicts) == ({"1": "ana ben", "2": "ana"}, ["ana"])


def test_a_forgotten_attachment_passes_on_its_cc(inbox):
    got = inbox(mail(1, "ana", "ben", body="Our script is attached."), mail(2, "ana", files=V1))
    assert (got.groups, got.aside) == ({"2": "ana ben"}, {"1": "no-script"})
    assert got.intake.set_aside[0].submission == got.work[0].id


def test_the_partner_may_send_the_forgotten_attachment(inbox):
    reply = mail(2, "ben", files=V1, In_Reply_To="<1@example.org>")
    assert inbox(mail(1, "ana", "ben"), reply).groups == {"2": "ana ben"}


def test_an_earlier_question_passes_on_nothing(inbox):
    assert inbox(mail(1, "ana", "ben", body="Which room?"), mail(2, "ana", files=V1)).groups == {"2": "ana"}


@pytest.mark.parametrize(
    ("first", "second", "body", "files"),
    [
        ({"main.py": "import tools"}, {"tools.py": SCRIPT}, "Here.", ["main.py", "tools.py"]),
        ({"tools.py": SCRIPT}, {"main.py": "from tools import *"}, "Here.", ["main.py", "tools.py"]),
        ({"v0.py": SCRIPT}, {"v1.py": V2["tp.py"]}, "J'ai oublié le second fichier", ["v0.py", "v1.py"]),
        ({"v0.py": SCRIPT}, {"v1.py": V2["tp.py"]}, "Sorry, we forgot v1.py", ["v0.py", "v1.py"]),
        ({"tp.py": "open('iris.csv')"}, {"iris.csv": "1,2"}, "Here.", ["iris.csv", "tp.py"]),
        ({"tp.py": SCRIPT}, {"tp2.py": V2["tp.py"]}, "J'avais oublié les commentaires", ["tp2.py"]),
        (
            {"tp.py": SCRIPT},
            {"tp2.py": V2["tp.py"]},
            "Wrong file, I forgot to attach the new one",
            ["tp2.py"],
        ),
    ],
)
def test_a_follow_up_completes_only_with_a_forgotten_file(inbox, first, second, body, files):
    got = inbox(mail(1, "ana", "ben", first), mail(2, "ana", files=second, body=body))
    assert (got.groups, sorted(got.work[0].files)) == ({"2": "ana ben"}, files)


def test_code_quoted_in_a_question_replaces_no_script(inbox):
    got = inbox(mail(1, "ana", files={"tp.py": SCRIPT * 5}), mail(2, "ana", body=f"Is this right?\n{SCRIPT}"))
    assert (got.groups, got.aside) == ({"1": "ana"}, {"2": "fragment"})


def test_without_a_roster_the_instructors_are_worked_out(inbox):
    messages = [mail(n, f"s{n}", f"p{n}", V1, to="prof tutor") for n in range(3)]
    got = inbox(*messages, mail(8, "prof", files=V1, to="s1"), mail(9, "office"), roster=Roster())
    assert got.groups == {str(n): f"p{n} s{n}" for n in range(3)}
    assert got.aside == {"8": "from-instructor", "9": "unrelated"}


def test_an_instructor_on_the_roster_joins_no_group(inbox):
    got = inbox(*(mail(n, name, files=V1, to="eva") for n, name in enumerate(["ana", "ben", "cle", "dan"])))
    assert (got.conflicts, got.intake.absent) == ([], ())


def test_a_reply_to_the_whole_class_is_not_a_group(inbox):
    everyone = " ".join(f"s{n}" for n in range(30))
    assert inbox(mail(1, "ana", everyone, V1), roster=Roster()).groups == {"1": "ana"}


def test_the_same_message_twice_counts_once_but_a_borrowed_id_hides_nothing(inbox):
    got = inbox(mail(1, "ana", files=V1), mail(1, "ana", files=V1), mail(1, "ben", files=V2))
    assert sorted(got.groups.values()) == ["ana", "ben"]
    assert got.aside == {"1": "duplicate"}


PEOPLE = st.sampled_from(["ana", "ben", "cle", "dan"])


@settings(suppress_health_check=list(HealthCheck), max_examples=60)
@given(st.lists(st.tuples(PEOPLE, st.sets(PEOPLE, max_size=2), st.booleans()), min_size=1, max_size=7))
def test_no_message_vanishes_and_only_a_member_replaces_work(inbox, sent):
    messages = [
        mail(n, sender, " ".join(sorted(cc)), {"tp.py": f"x = {n}"} if attached else None)
        for n, (sender, cc, attached) in enumerate(sent)
    ]
    got = inbox(*messages)
    assert sorted(map(int, [*got.groups, *got.aside])) == list(range(len(sent)))
    assert inbox(*reversed(messages)).groups == got.groups
    for submission in got.work:
        chain = [int(origin.source[1]) for origin in (*submission.earlier, submission.origin)]
        assert submission.files == {"tp.py": f"x = {max(chain)}".encode()}
        members = {student.email[:3] for student in submission.students}
        assert all({sent[n][0], *sent[n][1]} <= members for n in chain)
        if len(chain) > 1:
            assert any(sent[max(chain)][0] in {sent[n][0], *sent[n][1]} for n in chain if n < max(chain))
