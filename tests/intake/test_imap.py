"""IMAP, against Dovecot on loopback."""

import os
from datetime import UTC, datetime

import pytest

from grader.intake.mail.imap import read_imap
from tests.dovecot import PASSWORD, dovecot
from tests.support import SCRIPT, grader, mail, quick_course, results_in


@pytest.fixture(scope="module")
def server():
    with dovecot() as server:
        with server.connect() as client:
            client.create_folder("TP rendus é")
            for day, sender in ((20, "ana"), (22, "ben")):
                data = mail(day, sender, files={"tp.py": SCRIPT}).as_bytes()
                client.append("TP rendus é", data, msg_time=datetime(2026, 11, day, tzinfo=UTC))
        yield server


@pytest.fixture
def grade(server, tmp_path):
    def grade(url, **env):
        env = {"SSL_CERT_FILE": str(server.root / "ca.pem"), "GRADER_IMAP_PASSWORD": PASSWORD, **env}
        options = ["-a", "quick", "--course", quick_course(tmp_path / "course"), "--out", tmp_path / "out"]
        address = url.format(user="prof@example.org", **vars(server))
        return grader("grade", address, *options, "--deadline", "2026-11-21", "-j1", env=env)

    return grade


@pytest.mark.parametrize("url", ["imaps://{user}@127.0.0.1:{secure}", "imap://{user}@127.0.0.1:{plain}"])
def test_a_folder_is_graded_and_left_unread(server, grade, tmp_path, url):
    run = grade(f"{url}/TP rendus é")
    assert run.returncode == 0, run.stderr
    graded = {s["id"]: (s["files"], s["late"]) for s in results_in(tmp_path / "out")["submissions"]}
    assert graded == {"ana": (["tp.py"], False), "ben": (["tp.py"], True)}
    with server.connect() as client:
        client.select_folder("TP rendus é", readonly=True)
        assert len(client.search("UNSEEN")) == 2
    written = [file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file()]
    assert not any(PASSWORD.encode() in data for data in written)


def test_a_message_marked_as_deleted_is_known_for_one(server, monkeypatch):
    with server.connect() as client:
        client.create_folder("Marked")
        for flags in ([rb"\Seen"], [rb"\Seen", rb"\Deleted"]):
            client.append("Marked", mail(1, "ana").as_bytes(), flags)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.root / "ca.pem"))
    found = read_imap(f"imaps://prof@example.org@127.0.0.1:{server.secure}/Marked", lambda account: PASSWORD)
    assert [each.deleted for each in found] == [False, True]


@pytest.mark.parametrize(
    ("url", "env", "said"),
    [
        ("imaps://{user}@127.0.0.1:{secure}", {"SSL_CERT_FILE": os.devnull}, "could not be verified"),
        ("imap://{user}@127.0.0.1:{plain}", {"SSL_CERT_FILE": os.devnull}, "could not be verified"),
        ("imaps://{user}@localhost:{secure}", {}, "could not be verified"),
        ("imaps://{user}@127.0.0.1:{secure}", {"GRADER_IMAP_PASSWORD": "wrong"}, "Authentication failed."),
        ("imaps://{user}@127.0.0.1:{secure}", {"GRADER_IMAP_PASSWORD": ""}, "GRADER_IMAP_PASSWORD"),
        ("imaps://{user}:hunter2@127.0.0.1:{secure}", {}, "Take the password out"),
        ("imaps://{user}@127.0.0.1:{secure}/Other", {}, "TP rendus é"),
    ],
)
def test_what_is_wrong_is_said(grade, url, env, said):
    run = grade(url, **env)
    assert (run.returncode, said in run.stderr, "hunter2" in run.stderr) == (2, True, False), run.stderr
