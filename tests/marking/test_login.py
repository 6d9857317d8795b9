"""`grader login`, then `grade` and `send` by XOAUTH2. Every server is ours, on loopback."""

import json
import os
import socket
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.intake.mail import accounts
from grader.intake.mail.imap import read_imap
from grader.model.errors import UserError
from grader.model.messages import Translator
from tests.dovecot import dovecot
from tests.postman import post_office
from tests.support import SCRIPT, grader, mail, quick_course, results_in
from tests.token_server import CLIENT, USER, token_server

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with (
        token_server(tmp_path_factory.mktemp("provider")) as provider,
        dovecot(provider.introspection) as imap,
    ):
        with imap.connect() as client:
            client.append("INBOX", mail(1, "ana", files={"tp.py": SCRIPT}).as_bytes())
        yield SimpleNamespace(provider=provider, imap=imap, url=f"imaps://{USER}@127.0.0.1:{imap.secure}")


@pytest.fixture
def login(servers, browser, tmp_path, monkeypatch):
    resolve = socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        assert host in ("127.0.0.1", "localhost")
        return resolve(host, *rest, **options)

    def browse(url, *_, **__):
        pages.put(url)
        return True

    def login(way):
        """The command waits in a thread while Chromium signs in."""
        arguments = ["login", USER, "--lang", "en", "--host", "127.0.0.1", *ways.get(way, [way])]
        with ThreadPoolExecutor(1) as thread, browser.new_page(ignore_https_errors=True) as page:
            run = thread.submit(CliRunner().invoke, main, arguments)
            if way in ("microsoft", "google"):
                page.goto(pages.get(timeout=60), wait_until="commit")
            return run.result()

    pages = Queue()
    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setattr("msal.oauth2cli.authcode._is_inside_docker", lambda: False)  # or it listens to all
    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.setattr(webbrowser, "get", lambda *_: SimpleNamespace(open=browse))
    monkeypatch.setattr(servers.provider, "refusal", "")
    for name in ("HOME", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(servers.provider.ca))
    monkeypatch.setenv("SSL_CERT_FILE", str(servers.imap.root / "ca.pem"))
    url, client = servers.provider.url, tmp_path / "client.json"
    about = {
        "client_id": CLIENT,
        "client_secret": "x",
        "auth_uri": f"{url}/authorize",
        "token_uri": f"{url}/token",
    }
    client.write_text(json.dumps({"installed": about}), encoding="utf-8")
    microsoft = ["--microsoft", CLIENT, "--tenant", url]
    ways = {
        "microsoft": microsoft,
        "code": [*microsoft, "--device-code"],
        "google": ["--google", str(client)],
    }
    return login


def refusal_of(url):
    with pytest.raises(UserError) as raised:
        list(read_imap(url, lambda account: ""))
    return Translator("en")(raised.value.messages[0])


def holds_a_secret(folder, provider):
    files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    return any(secret.encode() in data for secret in provider.secrets for data in files)


@pytest.mark.parametrize("way", ["microsoft", "code", "google"])
def test_one_sign_in_reads_mail_and_sends_replies(servers, login, klass, tmp_path, monkeypatch, way):
    run = login(way)
    assert (run.exit_code, "ABCD-1234" in run.output) == (0, way == "code"), run.output
    assert os.name != "posix" or accounts.login_file(USER).stat().st_mode & 0o077 == 0
    assert len(list(read_imap(servers.url, pytest.fail))) == 1
    pauses = []
    monkeypatch.setattr("grader.send.mailing.sleep", pauses.append)
    with post_office(
        tmp_path, "starttls", lambda token: servers.provider.allows(token, "SMTP.Send")
    ) as postman:
        arguments = ["send", str(klass.out), "--smtp", postman.url, "--yes"]
        run = CliRunner().invoke(main, arguments, env={"SSL_CERT_FILE": str(tmp_path / "ca.pem")})
    assert (run.exit_code, postman.reached) == (0, ["fay", "gus"]), run.output
    assert pauses == ([] if way == "google" else [2])
    assert holds_a_secret(tmp_path / "home", servers.provider)
    assert not holds_a_secret(klass.out, servers.provider)


def test_grade_uses_the_sign_in_until_it_is_forgotten(servers, login, tmp_path):
    login("code")
    out = tmp_path / "out"
    run = grader("grade", servers.url, "-a", "quick", "--course", quick_course(tmp_path), "-o", out, "-j1")
    assert run.returncode == 0, run.stderr
    assert [each["id"] for each in results_in(out)["submissions"]] == ["ana"]
    assert not holds_a_secret(out, servers.provider)
    assert login("--forget").exit_code == 0
    assert "No password was given" in refusal_of(servers.url)


@pytest.mark.parametrize("way", ["microsoft", "google"])
def test_the_providers_reason_is_shown(servers, login, way):
    login(way)
    servers.provider.refusal = "AADSTS50076: You must use multi-factor authentication."
    assert "multi-factor authentication" in refusal_of(servers.url)
    run = login(way)
    assert (run.exit_code, "multi-factor authentication" in run.output) == (2, True)


def test_a_token_goes_to_no_other_host(servers, login):
    login("google")
    assert "No password was given" in refusal_of(servers.url.replace("127.0.0.1", "localhost"))


def test_the_mail_servers_reason_is_shown(servers, login, klass, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_IMAP_TOKEN", "stale")
    assert "refused the token of prof@example.org: “[AUTHENTICATIONFAILED]" in refusal_of(servers.url)
    env = {"SSL_CERT_FILE": str(tmp_path / "ca.pem"), "GRADER_SMTP_TOKEN": "stale"}
    with post_office(tmp_path, "starttls") as postman:
        run = CliRunner().invoke(main, ["send", str(klass.out), "--smtp", postman.url, "--yes"], env=env)
    assert (run.exit_code, "535 5.7.139 SMTP AUTH is disabled" in run.output) == (2, True), run.output


def test_no_password_is_asked_for_microsofts_imap(login):
    account = accounts.read_url(f"imaps://{USER}@outlook.office365.com/Labs", "imap")
    with pytest.raises(UserError, match="takes no password over IMAP"):
        accounts.secret_for(account, pytest.fail)
