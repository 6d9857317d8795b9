"""`grader send`, against aiosmtpd and Dovecot on loopback."""

import os
from contextlib import ExitStack
from email import message_from_bytes

import pytest
from click.testing import CliRunner

from grader.cli import main
from tests.dovecot import PASSWORD, dovecot
from tests.postman import post_office

MARKED = "abe_ana: {q.why: 4}\nben: {q.why: 2}\ncleo_eve: {q.why: 0, not_for: eve@example.org}\n"
EVERYONE = ["abe", "ana", "ben", "cleo", "dan", "eve", "fay", "gus"]
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as running:
        yield lambda kind="starttls": running.enter_context(post_office(tmp_path, kind))


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    for module in ("mailing", "smtp"):
        monkeypatch.setattr(f"grader.send.{module}.sleep", taken.append)
    return taken


@pytest.fixture
def send(klass, tmp_path):
    def send(*options, answer="", **env):
        env = {"SSL_CERT_FILE": str(tmp_path / "ca.pem"), "GRADER_SMTP_PASSWORD": PASSWORD, **env}
        return CliRunner().invoke(main, ["send", str(klass.out), "--lang", "en", *options], answer, env)

    return send


@pytest.mark.parametrize("kind", ["starttls", "smtps"])
def test_it_asks_then_sends_final_grades_once_and_changed_ones_again(klass, serve, send, kind):
    postman = serve(kind)
    shown = send("--smtp", postman.url, answer="n\n")
    for text in ("0 / 10  fay@example.org", "ben: the grade is provisional", "is in several submissions"):
        assert text in shown.output
    assert (send("--smtp", postman.url).exit_code, postman.reached) == (0, [])
    assert send("--smtp", postman.url, answer="y\n").exit_code == 0
    assert postman.reached == ["fay", "gus"]
    klass.marks.write_text(MARKED, encoding="utf-8")
    assert send("--yes").exit_code == 0
    assert "nothing to send" in send("--yes").output
    assert sorted(postman.reached) == EVERYONE
    klass.marks.write_text(MARKED.replace("2", "3"), encoding="utf-8")
    assert "they were told 2 / 10" in send("--yes").output
    last = postman.messages[-1]
    assert postman.reached[len(EVERYONE) :] == ["ben"]
    assert "3 / 10" in last.get_body().get_content()
    assert [last[name] for name in ("From", "In-Reply-To", "X-Unsent")] == [
        "prof@example.org",
        "<2@example.org>",
        None,
    ]
    assert len({each["Message-ID"] for each in postman.messages if each["Date"]}) == len(postman.messages)
    written = (file.read_bytes() for file in klass.out.rglob("*") if file.is_file())
    assert not any(PASSWORD.encode() in data for data in written)


@pytest.mark.parametrize(
    "trouble",
    [
        {("cleo", "data"): "451 Try later"},
        {("cleo", "data"): "421 Closing"},
        {("cleo", "rcpt"): "hang up"},
        {("ana", "rcpt"): "452 Mailbox full"},
        {("ben", "rcpt"): "550 Unknown"},
    ],
)
def test_a_rerun_after_a_failure_half_way_reaches_everyone_once(klass, serve, send, trouble):
    klass.marks.write_text(MARKED, encoding="utf-8")
    postman = serve()
    postman.trouble |= trouble
    assert send("--smtp", postman.url, "--yes").exit_code == 2
    assert 0 < len(postman.reached) < len(EVERYONE)
    assert send("--yes").exit_code == 0
    assert sorted(postman.reached) == EVERYONE


def test_it_slows_down_when_told_to_and_reaches_everyone_once(klass, serve, send, pauses):
    klass.marks.write_text(MARKED, encoding="utf-8")
    postman = serve()
    postman.trouble["ana", "rcpt"] = "450 4.7.1 Slow down"
    postman.trouble["cleo", "data"] = ["421 4.4.2 Message submission rate has exceeded the limit"] * 2
    run = send("--smtp", postman.url, "--yes")
    assert (run.exit_code, sorted(postman.reached), pauses) == (0, EVERYONE, [2, 2, 4])
    assert "421 4.4.2 Message submission rate" in run.output


@pytest.mark.parametrize("answers", [["451 4.7.0 Too many messages"] * 7, ["550 5.4.5 Daily quota exceeded"]])
def test_it_stops_at_a_limit_that_waiting_does_not_lift(serve, send, pauses, answers):
    postman = serve()
    postman.trouble["fay", "data"] = answers
    run = send("--smtp", postman.url, "--yes", "--per-minute", "12")
    assert (run.exit_code, postman.reached, answers[0] in run.output) == (2, [], True)
    pauses.clear()
    assert (send("--yes").exit_code, postman.reached, pauses) == (0, ["fay", "gus"], [5])


def test_a_reply_that_may_have_gone_waits_for_the_instructors_word(klass, serve, send):
    klass.marks.write_text(MARKED, encoding="utf-8")
    postman = serve()
    postman.trouble["ben", "data"] = "hang up"
    assert send("--smtp", postman.url, "--yes").exit_code == 2
    assert "--again ben" in send("--yes").output
    assert sorted(postman.reached) == EVERYONE
    send("--yes", "--again", "ben")
    assert postman.reached[len(EVERYONE) :] == ["ben"]


@pytest.mark.parametrize(
    ("kind", "edit", "options", "env", "said"),
    [
        ("starttls", ("", ""), (), {"SSL_CERT_FILE": os.devnull}, "could not be verified"),
        ("smtps", ("127.0.0.1", "localhost"), (), {}, "could not be verified"),
        (
            "starttls",
            ("", ""),
            (),
            {"GRADER_SMTP_PASSWORD": "wrong"},
            "refused the password of prof@example.org: “535 5.7.8",
        ),
        ("starttls", ("", ""), (), {"GRADER_SMTP_PASSWORD": ""}, "GRADER_SMTP_PASSWORD"),
        ("starttls", ("@127", ":hunter2@127"), (), {}, "Take the password out"),
        ("plain", ("", ""), (), {}, "does not offer TLS"),
        ("plain", ("", ""), ("--no-tls",), {}, "never cross a network in clear"),
        ("starttls", ("", ""), ("--only", "nobody"), {}, "No submission has the id"),
    ],
)
def test_nothing_leaves_when_something_is_wrong(serve, send, kind, edit, options, env, said):
    postman = serve(kind)
    run = send("--smtp", postman.url.replace(*edit), "--yes", *options, **env)
    assert (run.exit_code, postman.reached) == (2, [])
    assert said in run.output
    assert "hunter2" not in run.output


def test_a_server_on_this_machine_may_do_without_tls(serve, send):
    postman = serve("plain")
    url = postman.url.replace("prof@example.org@", "")
    run = send("--smtp", url, "--no-tls", "--from", "Léa Roy <lea@example.org>", "--only", "fay", "--yes")
    assert (run.exit_code, postman.reached) == (0, ["fay"])
    assert postman.messages[0]["From"] == "Léa Roy <lea@example.org>"


def test_drafts_are_filed_once(send):
    with dovecot() as server:
        with server.connect() as client:
            client.create_folder("Drafts")
        env = {"SSL_CERT_FILE": str(server.root / "ca.pem"), "GRADER_IMAP_PASSWORD": PASSWORD}
        for _ in range(2):
            run = send("--drafts", f"imaps://prof@example.org@127.0.0.1:{server.secure}", "--yes", **env)
            assert run.exit_code == 0, run.output
        with server.connect() as client:
            client.select_folder("Drafts", readonly=True)
            drafts = client.fetch(client.search("DRAFT"), ["RFC822"]).values()
    assert [message_from_bytes(each[b"RFC822"])["To"] for each in drafts] == [
        "fay@example.org",
        "gus@example.org",
    ]
