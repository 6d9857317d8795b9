"""Messages as they come."""

import base64
import html
import json
import mailbox
import shutil
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import msgforge
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.course.spec import LatePolicy, read_deadline
from grader.intake import limits
from grader.intake.schedule import Schedule
from grader.model.scripts import scripts_in
from tests.support import SCRIPT, mail, mbox, write, zipped

WORK = {"tp.py": SCRIPT}


def only_script(got):
    (submission,) = got.work
    (data,) = submission.files.values()
    return data.decode().replace("\r\n", "\n")


def test_every_store_gives_the_same_submissions(take, tmp_path):
    messages = [mail(1, "ana", "ben", WORK), mail(2, "cle", files={"é.py": SCRIPT}), mail(3, "dan")]
    maildir = mailbox.Maildir(tmp_path / "maildir")
    for message in messages:
        maildir.add(message)
    write(
        tmp_path / "saved", {f"{n}.eml": m.as_bytes().replace(b"\n", b"\r\n") for n, m in enumerate(messages)}
    )
    expected = take(mbox(tmp_path / "Inbox", *messages))
    assert (expected.groups, expected.aside) == ({"1": "ana ben", "2": "cle"}, {"3": "no-script"})
    shutil.copytree(tmp_path / "maildir/new", tmp_path / "copied/new")
    shutil.copytree(tmp_path / "saved", tmp_path / "nested/monday")
    write(tmp_path, {"resaved": b"\xef\xbb\xbf" + (tmp_path / "Inbox").read_bytes().replace(b"\n", b"\r\n")})
    singles = ([tmp_path / name] for name in ("maildir", "copied", "saved", "nested", "resaved"))
    for sources in (*singles, sorted((tmp_path / "saved").iterdir())):
        got = take(*sources)
        assert (got.work, got.aside) == (expected.work, expected.aside)


def test_an_outlook_message(take, tmp_path):
    sent = datetime(2026, 11, 18, 9, 30, tzinfo=UTC)
    message = msgforge.Message(
        "Devoir d’Ana",
        text_body="Voici.",
        sender=("ana@example.org", "Ana Blanc"),
        to=[("prof@example.org", "Prof")],
        cc=[("ben@example.org", "Ben Costa")],
        sent=sent,
    )
    message.attach_bytes("réponse.py", SCRIPT.encode()).attach_bytes("logo.png", b"PNG", content_id="logo")
    write(tmp_path, {"in/a.msg": message.as_bytes(), "in/cut.msg": message.as_bytes()[:900]})
    got = take(tmp_path / "in")
    assert (got.groups, got.aside) == ({"a.msg": "ana ben"}, {"cut.msg": "unreadable"})
    assert got.work[0].files == {"réponse.py": SCRIPT.encode()}
    assert (got.work[0].origin.subject, got.work[0].origin.received) == ("Devoir d’Ana", sent)


@pytest.mark.parametrize(
    ("headers", "name"),
    [
        ('Content-Type: image/png; name="tp.py"\nContent-ID: <a@b>', ("tp.py",)),
        ("Content-Type: text/plain\nContent-Disposition: inline; filename=tp.py", ("tp.py",)),
        ('Content-Disposition: attachment; filename="=?iso-8859-1?Q?=E9t=E9.py?="', ("été.py",)),
        ("Content-Disposition: attachment; filename*0*=utf-8''%C3%A9t; filename*1*=%C3%A9.py", ("été.py",)),
        ('Content-Disposition: attachment; filename="été.py"', ("été.py",)),
        ('Content-Disposition: attachment; filename="../../tp.py"', ("tp.py",)),
        ('Content-Disposition: attachment; filename="tp.txt"', ("tp.txt",)),
        ("Content-Type: text/x-python", ()),
        ("Content-Type: application/octet-stream", ()),
    ],
)
def test_attachments_however_labelled(inbox, headers, name):
    raw = (
        "From: ana@example.org\nTo: prof@example.org\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"--b\n\nHello\n--b\n{headers}\nContent-Transfer-Encoding: base64\n\n"
        f"{base64.encodebytes(SCRIPT.encode()).decode()}--b--\n"
    )
    got = inbox(raw.encode())
    assert (only_script(got), got.work[0].names_as_sent) == (SCRIPT, name)


@pytest.mark.parametrize(
    "header",
    ['"Costa, Ben" <ben@example.org>', "Costa, Ben <BEN@Example.org>", "ben@example.org; prof@example.org"],
)
def test_addresses_however_written(inbox, header):
    raw = mail(1, "ana", "cle", WORK).as_bytes().replace(b"cle@example.org", header.encode())
    assert inbox(raw).groups == {"1": "ana ben"}


def test_an_address_used_as_a_name_is_not_the_sender(inbox):
    assert inbox(mail(1, '"ben@example.org" <ana@example.org>', files=WORK)).groups == {"1": "ana"}


def test_a_script_pasted_among_prose(inbox):
    body = (
        f"Bonjour,\nvoici le code :\n\n# Titre\n{SCRIPT}\nEt pour l'essai :\nprint(total([]))\n\nMerci\nAna\n"
    )
    assert only_script(inbox(mail(1, "ana", body=body))) == (
        f"# Titre\n{SCRIPT}\n# Et pour l'essai :\nprint(total([]))\n"
    )


def test_a_pasted_script_keeps_its_own_syntax_error(inbox):
    broken = SCRIPT.replace("values:", "values")
    assert only_script(inbox(mail(1, "ana", body=f"Hello,\n{broken}\nBye"))) == broken


def test_a_script_pasted_in_html_or_flowed_text(inbox):
    rich, flowed = mail(1, "ana"), mail(1, "ana")
    lines = (html.escape(line).replace("    ", "&nbsp; &nbsp; ") or "<br>" for line in SCRIPT.splitlines())
    rich.set_content("<p>Hello</p>\n" + "\n".join(f"<div>{line}</div>" for line in lines), subtype="html")
    stuffed = SCRIPT.replace("\n ", "\n  ").replace("[1, ", "[1, \n")
    flowed.set_content(stuffed, params={"format": "flowed"})
    assert only_script(inbox(rich)) == only_script(inbox(flowed)) == SCRIPT


def test_quoted_code_is_not_a_new_attempt(inbox):
    quoted = "".join(f"> {line}\n" for line in SCRIPT.splitlines())
    assert inbox(mail(1, "ana", body=f"Did you get it?\n{quoted}")).aside == {"1": "no-script"}


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (mail(1, "ana", body="The attachment tp.py was removed by the mail filter."), "stripped"),
        (mail(1, "ana", files={"tp.py.txt": "Cette pièce jointe a été supprimée."}), "stripped"),
        (mail(1, "ana", files={"Deleted Attachment.txt": "tp.py: blocked type"}), "stripped"),
        (mail(1, "ana", files={"tp.py": ""}), "stripped"),
        (mail(1, "ana", body="See https://drive.example.org/abc"), "link"),
        (mail(1, "ana", body="Hi\n-- \nhttps://www.example.org/~ana"), "no-script"),
        (mail(1, "ana", body="Attached.\nAna, https://www.example.org/"), "no-script"),
        (mail(1, "ana", files={"tp.rar": "Rar!"}), "unsupported-archive"),
        (mail(1, "ana", files={"tp.zip": zipped(WORK)[:40]}), "unreadable"),
        (mail(1, "ana", files=WORK).as_bytes()[:-120], "unreadable"),
        (mail(1, "ana", files={"tp.pdf": "%PDF"}), "no-script"),
        (mail(1, "ana", Auto_Submitted="auto-replied"), "auto-reply"),
        (mail(1, "mailer-daemon", files={"x": mail(2, "ana", files=WORK)}), "auto-reply"),
        (mail(1, "shop", body="Offers at https://shop.example.org"), "unrelated"),
        (mail(1, "ana", files={f"{n}.py": "x" for n in range(limits.MESSAGE_PARTS)}), "too-large"),
    ],
)
def test_what_cannot_be_graded_costs_one_message_and_says_why(inbox, message, reason):
    got = inbox(message, mail(5, "ben", files=WORK))
    assert (got.groups, got.aside) == ({"5": "ben"}, {"1": reason})


def test_deep_nesting_is_refused(inbox):
    nested = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(5000))
    assert inbox(f"From: ana@example.org\nMessage-ID: <1@example.org>\n{nested}".encode()).aside == {
        "1": "too-large"
    }


def test_a_students_forward_has_the_forwards_time(inbox):
    got = inbox(mail(50, "ana", files={"x": mail(1, "ana", "ben", WORK, to="porf")}))
    assert (got.groups, got.work[0].origin.received.minute) == ({"50": "ana ben"}, 50)


def test_an_instructors_forward_credits_each_student(inbox):
    inner = {"a": mail(1, "ana", "ben", WORK), "b": mail(2, "cle", files=WORK)}
    inline = (
        "---------- Forwarded message ---------\nFrom: Dan <dan@example.org>\nCc: <eva@example.org>\n\nHi"
    )
    got = inbox(mail(50, "prof", files=inner), mail(51, "prof", files=WORK, body=inline))
    assert sorted(got.groups.values()) == ["ana ben", "cle", "dan eva"]


def test_a_forwarded_handout_is_not_work(inbox):
    handout = mail(1, "prof", files=WORK, to="ana ben cle")
    got = inbox(mail(2, "ana", files={"x": handout}), instructors={"prof@example.org"})
    assert (got.groups, got.aside) == ({}, {"2": "no-script"})


def at(time, **more):
    return mail(1, "ana", "ben", WORK, Date=f"{time} +0000", **more)


def schedule(**settings):
    return Schedule(ZoneInfo("Europe/Paris"), read_deadline("2026-11-20 23:59"), **settings)


@pytest.mark.parametrize(
    ("message", "late"),
    [
        (at("20 Nov 2026 22:59:59"), False),
        (at("20 Nov 2026 23:00:00"), True),
        (at("20 Nov 2026 12:00:00", Received="by mx.example.org; 21 Nov 2026 09:00:00 +0100"), True),
        (at("25 Nov 2026 12:00:00", Received="by mx.example.org; 20 Nov 2026 09:00:00 +0100 (CET)"), False),
    ],
)
def test_lateness_follows_the_server_and_costs_nothing_by_default(inbox, message, late):
    (submission,) = inbox(message, schedule=schedule()).work
    assert (submission.late, submission.penalty) == (late, 0)


@pytest.mark.parametrize(
    ("settings", "penalty"),
    [
        ({"policy": LatePolicy(points_per_day=2)}, 4),
        ({"policy": LatePolicy(points_per_day=2, at_most=3)}, 3),
        ({"policy": LatePolicy(points_per_day=2, grace_minutes=1500)}, 0),
        (
            {
                "policy": LatePolicy(points_per_day=2),
                "extensions": {"ben@example.org": read_deadline("2026-11-21")},
            },
            2,
        ),
    ],
)
def test_late_policy(inbox, settings, penalty):
    (submission,) = inbox(at("21 Nov 2026 23:30:00"), schedule=schedule(**settings)).work
    assert (submission.late, submission.penalty) == (bool(penalty), penalty)


SOUND = mail(1, "Cléo <cle@example.org>", "ana", {"é.zip": zipped(WORK), "x": mail(3, "dan")}).as_bytes()


@settings(suppress_health_check=list(HealthCheck), max_examples=150)
@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 30), st.binary(max_size=6)), max_size=4))
def test_a_damaged_message_never_costs_another(take, tmp_path, edits):
    damaged = SOUND
    for start, length, insert in edits:
        damaged = damaged[:start] + insert + damaged[start + length :]
    got = take(write(tmp_path, {"a.eml": damaged, "b.eml": mail(2, "ben", files=WORK).as_bytes()}))
    assert got.groups["2"] == "ben"
    assert len(got.work) + len(got.intake.set_aside) == 2


@pytest.mark.parametrize("name", ["tp.zip.txt", "tp", "tp.zi_"])
def test_a_zip_renamed_to_pass_a_filter_is_opened(inbox, name):
    got = inbox(mail(1, "ana", files={name: zipped(WORK)}), mail(2, "ben", files={"tp.docx": zipped(WORK)}))
    assert (only_script(got), got.aside) == (SCRIPT, {"2": "no-script"})


@pytest.mark.parametrize("name", ["tp.ipynb.json", "tp.ipynb.txt"])
def test_a_notebook_renamed_by_a_browser_is_read(inbox, name):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": SCRIPT}]})
    (submission,) = inbox(mail(1, "ana", files={name: notebook})).work
    assert [script.source for script in scripts_in(submission.files)] == [SCRIPT]


def test_macos_metadata_is_not_taken_for_the_script(inbox):
    message = mail(1, "ana")
    message.add_attachment(b"\0\5\x16\7\0\2", "application", "applefile", filename="tp.py")
    message.add_attachment(SCRIPT, filename="tp.py")
    assert only_script(inbox(message)) == SCRIPT
