"""The marking page, in Chromium, against the real command."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import yaml
from msgspec.structs import replace
from playwright.sync_api import expect

from grader.marks.decisions import Mark
from grader.model.submission import Origin, SetAside, Student
from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.publish import publish
from grader.review.session import MarkingSession
from tests.marking.browsing import apply, at, mark, marks_in, saved, served, settle
from tests.support import results_in


def test_a_class_is_marked_from_the_keyboard_and_a_regrade_keeps_it_all(klass, tab):
    klass.marks.write_text("# My own note\n", encoding="utf-8")
    with served(klass.out) as server:
        page = tab(server)
        for text in ("3 left to mark", "By induction.", "MODEL-TEXT", "RUBRIC-TEXT", "2 identical answers"):
            expect(page.locator("body")).to_contain_text(text)
        page.click("#open-share")
        page.fill("#marker", "Ada L.")
        page.keyboard.press("Enter")
        settle(page)
        mark(page, "2", "On what?")
        at(page, "cleo")
        expect(page.locator(".answer")).to_have_text(klass.hostile)
        assert page.title() == "Quiz · Marking"
        page.click(".chip .edit")
        page.fill("#decision-points", "2,5")
        page.fill("#decision-comment", "On what, exactly?")
        apply(page, "2 marks have this comment", "2 grades would move")
        for key in ("Tab", "e", "x", "ArrowDown", "Enter", "Enter"):
            page.keyboard.press(key)
        page.wait_for_selector(".conflict")
        saved(page)
        before = klass.marks.read_bytes()
        for key in ("ArrowUp", "ArrowDown", "Space", "Enter"):
            page.keyboard.press(key)
        page.click(".conflict .line:has-text('dan') button")
        page.keyboard.press("Enter")
        settle(page)
        assert klass.marks.read_bytes() == before
        apply(page, "eve")
        page.click("#penalties button")
        apply(page)
        page.click("#release button >> nth=0")
        apply(page, "No grade would move")
        page.keyboard.type("/GUS@example.org \n")
        page.click(".person >> text=Header")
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
    assert "On what, exactly?" in (klass.out / "reports/cleo_eve.html").read_text("utf-8")
    assert "MODEL-TEXT" in (klass.out / "reports/ben.html").read_text("utf-8")
    assert klass.marks.read_text("utf-8").startswith("# My own note\n")
    entry = yaml.safe_load(klass.marks.read_bytes())["gus"]["q.header"]
    assert (entry["by"], bool(re.match(r"\d{4}-\d\d-\d\dT", entry["at"]))) == ("Ada L.", True)


def test_a_second_tab_is_told_what_it_missed_and_a_kill_loses_nothing(klass, tab):
    with served(klass.out) as server:
        first, second = tab(server), tab(server)
        mark(first, "1")
        saved(first)
        mark(second, "3", "Better.")
        expect(second.locator("#reason")).to_contain_text("It now has: 1")
        assert marks_in(klass.marks)["ben", "q.why"] == (1, "")
        second.keyboard.press("Escape")
        expect(second.locator("#flags")).to_contain_text("Marked · 1")
        expect(second.locator("#comment")).to_have_value("Better.")
        second.keyboard.press("Enter")
        saved(second)
        first.keyboard.press("ArrowUp")
        first.click("#save")
        expect(first.locator("#reason")).to_contain_text("It now has: 3 · Better.")
        server.kill()
        at(second, "cleo")
        mark(second, "4")
        expect(second.locator("#reason")).to_contain_text("no longer answers")
        second.keyboard.press("Escape")
        expect(second.locator("#answers .row:has-text('cleo') .badge")).to_have_text("?")
        expect(second.locator("#unsaved")).to_have_text("1 unsaved")
        expect(second.locator("#points")).to_be_editable()
        expect(second.locator("#points")).to_have_value("4")
    assert klass.regrade().returncode == 0
    assert klass.criterion("ben", "q.why")["points"] == 3


def test_a_resubmission_comes_back_for_another_look_with_names_hidden(klass, tab):
    klass.marks.write_text("ben: {q.why: 1}\nabe_ana: {q.why: 1}\ncleo_eve: {q.why: 0}\n", encoding="utf-8")
    assert klass.resubmit(7, "ben", "By contradiction, says Ben.").returncode == 0
    with served(klass.out) as server:
        page = tab(server)
        expect(page.locator("#flags")).to_contain_text("Resubmitted")
        page.check("#blind")
        expect(page.locator(".answer")).to_have_text("By contradiction, says ▒▒▒.")
        for place in ("question=q.header&submission=ben", "student=ben", "decisions", "question=q.why"):
            page = tab(server, place)
            assert not re.search(r"(?i)\b(ben|ana|cleo|eve)\b", page.text_content("body")), place
            assert "tp.py" not in "".join(page.locator(".listing, #history").all_text_contents())
        for wrong in ("1/2", "5", "2 a", "abc"):
            mark(page, wrong)
            assert page.input_value("#points") == wrong
        mark(page, "1")
        saved(page)
    assert klass.criterion("ben", "q.why")["mark"] == {"comment": "", "recheck": False}


def test_groups_are_marked_at_once_but_blanks_and_those_set_apart_are_not(klass, tab):
    klass.marks.write_text("cleo_eve: {not_for: [cleo@example.org, eve@example.org]}\n", encoding="utf-8")
    with served(klass.out) as server:
        page = tab(server)
        expect(page.locator("#remaining")).to_have_text("2 left to mark")
        page.click("text=Mark them separately")
        page.keyboard.type("4")
        page.dblclick("#save")
        at(page, "ben")
        page.click("#undo")
        expect(page.locator("#remaining")).to_have_text("2 left to mark")
        page.click("#answers >> text=fay")
        expect(page.locator(".work")).to_have_text("Nothing was handed in for this question.")
        mark(page, "1")
        page.click("#questions >> text=Header")
        page.click("#answers >> text=ben")
        mark(page, "3")
        page.select_option("#grouping", "cause")
        page.click("text=Mark them all…")
        page.keyboard.type("2")
        apply(page, "It covers 6 submissions", "1 has a mark of its own")
        expect(page.locator("#answers .row:has-text('fay') .badge")).to_have_text("2 ≡")
        page.click("#answers >> text=abe")
        page.dblclick("#save")
        at(page, "ben")
        page.click("#drop")
        apply(page)
        page.click("#to-decisions")
        page.click("#rules .line:has-text('dropped') button")
        apply(page)
    (group,) = (key for section, key in marks_in(klass.marks) if section == ".groups")
    wanted = {("fay", "q.why"): (1, ""), ("ben", "q.header"): (3, ""), (".groups", group): (2, "")}
    assert marks_in(klass.marks) == wanted
    assert klass.resubmit(8, "hal").returncode == 0
    assert [klass.criterion(id, "q.header")["points"] for id in ("ben", "fay", "hal")] == [3, 2, 2]


def test_the_pages_link_to_one_another_in_the_language_of_the_class_on_a_phone(klass, tab):
    stored = store.require(klass.out)
    with OutputFolder(klass.out) as folder:
        publish(
            replace(stored.results, absent=(Student("Zoé Gaudé", "zg@example.org", "0042"),)), folder, "fr"
        )
    with served(klass.out) as server:
        page = tab(server, "question=q.header&submission=ben")
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.title() == "Quiz · Notation"
        assert page.locator(".guide").bounding_box()["y"] < page.locator(".work").bounding_box()["y"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        expect(page.locator("#queue")).to_be_hidden()
        for typed in ("gaude zoe", "Zoé GAUDÉ ", "zg@example.org", "0042"):
            page.fill("#search", typed)
            expect(page.locator("#found a")).to_have_text("Zoé Gaudésans rendu")
        page.keyboard.press("Escape")
        page.click("#language")
        expect(page).to_have_title("Quiz · Marking")
        page.goto((klass.out / "index.html").as_uri())
        page.click("#class tr:has-text('ben') .open")
        expect(page.locator("#history")).to_contain_text("Message 2")
        assert page.title() == "Quiz · Marking"
        page.click(".person >> text=Their report")
        page.click("nav >> text=Class")
        page.click(".title >> text=Marking page")
        page.wait_for_selector("#panes .guide")
    assert server.url not in (klass.out / ".gradewell/marking.html").read_text("utf-8")
    assert not re.search(r'href="(?!#|data:)', (klass.out / "reports/ben.html").read_text("utf-8"))


def test_two_markers_each_take_a_share_and_merge_on_the_page(klass, tab, tmp_path):
    results = store.require(klass.out).results
    ben = next(each for each in results.submissions if each.id == "ben")
    in_b = replace(ben, students=(replace(ben.students[0], section="B"),))
    with OutputFolder(klass.out) as folder:
        submissions = tuple(in_b if each is ben else each for each in results.submissions)
        publish(replace(results, submissions=submissions), folder, "en")
    theirs = tmp_path / "theirs.yaml"
    theirs.write_text("ben: {q.why: {points: 3, by: Bob}}\nfay: {q.why: {points: 1}}", encoding="utf-8")
    with served(klass.out) as server:
        page = tab(server)
        page.click("#open-share")
        page.select_option("#section", "B")
        page.check("[value='q.why']")
        page.keyboard.press("Enter")
        expect(page.locator("#queue .row")).to_have_text(["Why1", "ben@example.org?"])
        settle(page)
        mark(page, "2")
        saved(page)
        assert marks_in(klass.marks) == {("ben", "q.why"): (2, "")}
        page.set_input_files("#merge-file", theirs)
        page.click("#apply")
        expect(page.locator("#preview")).to_contain_text("1 disagreement")
        page.check("#preview [value=theirs]")
        apply(page, "2 grades would move")
    assert marks_in(klass.marks) == {("ben", "q.why"): (3, ""), ("fay", "q.why"): (1, "")}


def test_the_last_question_takes_no_click_while_the_next_one_loads(klass, tab):
    with served(klass.out) as server:
        page = tab(server)
        page.evaluate("held = new Promise(done => (window.release = done)), null")
        page.click("#questions >> text=Header")
        for stale in ("#answers >> text=cleo", "#drop", "text=Mark them separately"):
            page.click(stale, force=True)
        page.evaluate("release()")
        expect(page.locator("#question")).to_have_text("Header")
        at(page, "abe")
        expect(page.locator("#decision")).to_be_hidden()


def test_only_the_holder_of_the_token_gets_in(klass):
    with served(klass.out) as server:
        url = urlsplit(server.url)

        def status(path, body=None, **headers):
            connection = HTTPConnection(url.hostname, url.port)
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as response:
                return response.status

        release = '{"action": {"kind": "SetRelease", "what": "answers", "released": true}}'
        json = "application/json"
        assert url.hostname == "127.0.0.1"
        assert status(url.path) == 200
        assert {status(path) for path in ("/", "/progress", "/wrong/progress", "/static/review.js")} == {403}
        assert status(url.path, Host="example.org") == 400
        assert status(f"{url.path}decide", release, Content_Type=json, Origin="http://example.org") == 403
        assert status(f"{url.path}decide", release, Content_Type="text/plain") == 415
        assert not klass.marks.exists()
        assert status(f"{url.path}decide", release, Content_Type=json) == 409  # it was not previewed
        assert status(f"{url.path}preview", release, Content_Type=json) == 200
        assert status(f"{url.path}class/marks.yaml") == 404


def test_two_servers_on_one_folder_lose_no_mark(klass):
    ids = [each["id"] for each in results_in(klass.out)["submissions"]]

    def mark_all(key):
        session = MarkingSession(klass.out)
        for id in ids:
            view = session.view()
            session.mark(key, {id: view.version(view.case(key, id))}, Mark(1))

    keys = ("q.why", "q.header", "q.types")
    with ThreadPoolExecutor() as pool:
        list(pool.map(mark_all, keys))
    assert yaml.safe_load(klass.marks.read_bytes()) == {
        id: {key: {"points": 1} for key in keys} for id in ids
    }


def test_mail_taken_for_another_assignments_is_brought_back(klass, tab):
    stored = store.require(klass.out)
    aside = SetAside(Origin("<9@example.org>", None, "hal@example.org", klass.hostile), "other-assignment")
    with OutputFolder(klass.out) as folder:
        store.save(folder, replace(stored.results, set_aside=(aside,)), "en")
    with served(klass.out) as server:
        page = tab(server)
        page.click("#to-decisions")
        expect(page.locator("#other-mail")).to_contain_text(klass.hostile)
        page.click("text=Bring it back…")
        apply(page, "when you next run")
        expect(page.locator("#other-mail")).to_contain_text("to grade at the next run")
    assert yaml.safe_load(klass.marks.read_bytes()) == {".mail": {"<9@example.org>": True}}
