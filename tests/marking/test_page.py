"""The marking page, in Chromium, against the real command."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import yaml
from playwright.sync_api import expect

from grader.marks.decisions import Mark
from grader.review.session import MarkingSession
from tests.support import ROOT, results_in

expect.set_options(timeout=30_000)


@contextmanager
def served(folder):
    command = [sys.executable, "-m", "grader", "review", folder, "--no-browser", "--lang", "en"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            process.url = next(line for line in process.stdout if line.startswith("http")).strip()
            yield process
        finally:
            process.terminate()
            process.communicate()


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:

        def tab(server):
            page = context.new_page()
            page.goto(server.url)
            page.wait_for_selector("#panes section")
            return page

        yield tab


def mark(page, points, comment=""):
    page.keyboard.type(points)
    if comment:
        page.keyboard.press("Tab")
        page.keyboard.type(comment)
    page.keyboard.press("Enter")


def at(page, who):
    expect(page.locator("#who")).to_contain_text(who)
    page.wait_for_selector("#panes section")


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def test_a_class_is_marked_from_the_keyboard_and_a_regrade_keeps_it_all(klass, tab):
    klass.marks.write_text("# My own note\n", encoding="utf-8")
    with served(klass.out) as server:
        page = tab(server)
        for text in ("3 answers left", "By induction.", "MODEL-TEXT", "RUBRIC-TEXT", "2 identical answers"):
            expect(page.locator("body")).to_contain_text(text)
        mark(page, "2,5", "On what, exactly?")
        at(page, "cleo")
        expect(page.locator(".answer")).to_have_text(klass.hostile)
        assert page.title() == "Quiz · Marking"
        mark(page, "a")
        page.check("[name='eve@example.org'][value=dan_eve]")
        page.check("[data-kind=penalty] input")
        page.check("[data-subject=answers] input")
        expect(page.locator("#remaining")).to_have_text("Nothing left to mark")
        page.click("#questions >> text=Header")
        page.wait_for_selector(".source")
        page.keyboard.type("/gus\n")
        at(page, "gus")
        mark(page, "+", "No date needed.")
        saved(page)
    assert server.returncode == 0
    published = results_in(klass.out)
    assert klass.regrade().returncode == 0
    assert results_in(klass.out) == published
    grades = {each["id"]: each["grade"] for each in published["submissions"]}
    assert grades == {"abe_ana": 2.5, "ben": 2.5, "cleo_eve": 2.5, "dan_eve": 0, "fay": 0, "gus": 4}
    assert published["conflicts"] == []
    assert klass.criterion("gus", "q.header")["status"] == "pass"
    assert "On what, exactly?" in (klass.out / "reports/cleo_eve.html").read_text("utf-8")
    assert "MODEL-TEXT" in (klass.out / "reports/ben.html").read_text("utf-8")
    assert klass.marks.read_text("utf-8").startswith("# My own note\n")


def test_a_second_tab_cannot_overwrite_unseen_and_a_kill_loses_nothing(klass, tab):
    with served(klass.out) as server:
        first, second = tab(server), tab(server)
        mark(first, "1")
        saved(first)
        mark(second, "3", "Better.")
        expect(second.locator("#refusal")).to_be_visible()
        assert yaml.safe_load(klass.marks.read_bytes())["ben"] == {"q.why": {"points": 1}}
        second.keyboard.press("Escape")
        expect(second.locator("#flags")).to_contain_text("Your mark: 1")
        expect(second.locator("#comment")).to_have_value("Better.")
        second.keyboard.press("Enter")
        saved(second)
        server.kill()
        at(second, "cleo")
        mark(second, "4")
        expect(second.locator("#reason")).to_contain_text("no longer answers")
    assert klass.regrade().returncode == 0
    assert klass.criterion("ben", "q.why")["points"] == 3


def test_a_resubmission_comes_back_for_another_look(klass, tab):
    klass.marks.write_text("ben: {q.why: 1}\nabe_ana: {q.why: 1}\ncleo_eve: {q.why: 0}\n", encoding="utf-8")
    with served(klass.out) as server:
        assert klass.resubmit(7, "ben", "By contradiction, says Ben.").returncode == 0
        page = tab(server)
        expect(page.locator("#flags")).to_contain_text("Resubmitted")
        page.check("#blind")
        expect(page.locator(".answer")).to_have_text("By contradiction, says ▒▒▒.")
        assert not re.search(r"(?i)\b(ben|ana|cleo)\b", page.inner_text("body"))
        for wrong in ("1/2", "5", "2 a"):
            mark(page, wrong)
            assert page.input_value("#points") == wrong
        mark(page, "1")
        saved(page)
    assert klass.criterion("ben", "q.why")["mark"] == {"comment": "", "recheck": False}


def test_work_that_counts_for_nobody_needs_no_mark_and_a_mark_can_be_taken_back(klass, tab):
    klass.marks.write_text("cleo_eve: {not_for: [cleo@example.org, eve@example.org]}\n", encoding="utf-8")
    with served(klass.out) as server:
        page = tab(server)
        expect(page.locator("#remaining")).to_have_text("2 answers left to mark")
        page.uncheck("#together")
        mark(page, "4")
        at(page, "ben")
        expect(page.locator("#remaining")).to_have_text("1 answer left to mark")
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Shift+Delete")
        expect(page.locator("#remaining")).to_have_text("2 answers left to mark")
    assert yaml.safe_load(klass.marks.read_bytes()).keys() == {"cleo_eve"}


def test_only_the_holder_of_the_token_gets_in(klass):
    with served(klass.out) as server:
        url = urlsplit(server.url)

        def status(path, body=None, **headers):
            connection = HTTPConnection(url.hostname, url.port)
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as response:
                return response.status

        release, json = '{"kind": "release", "subject": "answers", "value": true}', "application/json"
        assert url.hostname == "127.0.0.1"
        assert status(url.path) == 200
        assert {status(path) for path in ("/", "/progress", "/wrong/progress", "/static/review.js")} == {403}
        assert status(url.path, Host="example.org") == 400
        assert status(f"{url.path}decide", release, Content_Type=json, Origin="http://example.org") == 403
        assert status(f"{url.path}decide", release, Content_Type="text/plain") == 415
        assert not klass.marks.exists()
        assert status(f"{url.path}decide", release, Content_Type=json) == 200


def test_two_servers_on_one_folder_lose_no_mark(klass):
    ids = [each["id"] for each in results_in(klass.out)["submissions"]]

    def mark_all(key):
        session = MarkingSession(klass.out, "en")
        for id in ids:
            session.mark(key, {id: session.view().version(key, id)}, Mark(1))

    keys = ("q.why", "q.header", "q.types")
    with ThreadPoolExecutor() as pool:
        list(pool.map(mark_all, keys))
    assert yaml.safe_load(klass.marks.read_bytes()) == {
        id: {key: {"points": 1} for key in keys} for id in ids
    }
