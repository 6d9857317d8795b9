"""What the class page says of failures, and how it finds people; and what the marking page shows as work."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from grader.model.messages import Text, Translator, say
from grader.model.results import Fix, Listing, NamedMistake
from grader.model.submission import Student
from grader.model.verdicts import Status, Verdict
from grader.reports import store
from grader.reports.class_page import class_page
from grader.reports.files import OutputFolder
from grader.reports.publish import publish
from grader.review.app import create_app
from grader.review.session import MarkingSession
from tests.support import SCRIPT


def with_criteria(results, change):
    def changed(submission):
        (exercise,) = submission.exercises
        criteria = tuple(change(submission, each) for each in exercise.criteria)
        return replace(submission, exercises=(replace(exercise, criteria=criteria),))

    return replace(results, submissions=tuple(map(changed, results.submissions)))


def slipped(submission, criterion):
    """Ben and Fay make one mistake, which spoils two criteria, and which one edit mends."""
    if submission.id not in ("ben", "fay") or criterion.id == "q.header":
        return criterion
    script = next(each for each in submission.listings if each.file == "tp.py")
    fix = Fix("tp.py", (5,), script.text.replace("+=", "-=")) if criterion.id == "q.types" else None
    verdict = Verdict(Status.FAIL, say("marks.given"))
    mistakes = (NamedMistake("slip", Text("A slip", "Une étourderie")),)
    return replace(criterion, status=Status.FAIL, verdict=verdict, mistakes=mistakes, fix=fix)


def test_failures_are_grouped_named_or_not_and_anyone_is_found(klass, browser):
    results = with_criteria(store.require(klass.out).results, slipped)
    absent = Student("Nour Haddad", "nh@example.org", "2200101")
    index = klass.out / "index.html"
    index.write_text(class_page(replace(results, absent=(absent,)), Translator("en")), encoding="utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(index.as_uri())
        causes = [text.split("\n")[0] for text in page.locator("#causes summary").all_inner_texts()]
        assert causes == ["6Header", "4Types", "2A slip"]
        expect(page.locator("#fixes summary")).to_contain_text("2Fix: += → -=")
        expect(page.locator(".rates")).to_contain_text("0% passed")
        rows = page.locator("#class tbody tr:visible")
        page.click(".rates >> text=Why")
        expect(rows).to_have_text([re.compile(name) for name in ("ben", "dan", "fay", "gus")])
        page.click("#only a")
        for typed in ("Haddad Nour ", "NH@example.org", "2200101", "Nour Haddad <nh+tp@example.org>"):
            page.fill("#filter", typed)
            expect(rows).to_have_text("Nour Haddadno submission")
        page.fill("#filter", "nobody at all")
        expect(page.locator("#nobody")).to_be_visible()
        page.fill("#filter", "gus")
        page.click("#class tbody tr:visible a >> nth=0")
        page.go_back()
        expect(rows).to_have_count(1)


def pane(klass, results, criterion, id):
    with OutputFolder(klass.out) as folder:
        publish(results, folder, "en")
    client = create_app(MarkingSession(klass.out), "token", "en").test_client()
    return client.get("/token/case", query_string={"criterion": criterion, "id": id}).text


def test_a_verified_fix_is_shown_as_a_diff(klass):
    html = pane(klass, with_criteria(store.require(klass.out).results, slipped), "q.types", "ben")
    lines = re.findall(r'data-n="([−+] \d+)"[^>]*>(.*?)</div>', html)
    assert [(sign, text.strip()) for sign, text in lines] == [
        ("− 5", "result += value"),
        ("+ 5", "result -= value"),
    ]
    assert "-= value" not in (klass.out / "reports/ben.html").read_text("utf-8")


def test_another_exercises_script_is_not_shown_for_missing_work(klass):
    def missing(_, criterion):
        return replace(criterion, status=Status.MISSING, verdict=Verdict(Status.MISSING, say("marks.given")))

    results = with_criteria(store.require(klass.out).results, missing)
    others = tuple(replace(each, listings=(Listing("ex10.py", SCRIPT),)) for each in results.submissions)
    html = pane(klass, replace(results, submissions=others), "q.header", "ben")
    assert ("Nothing was handed in" in html, "ex10" in html) == (True, False)


def test_a_class_with_no_work_still_has_its_pages(klass):
    with OutputFolder(klass.out) as folder:
        publish(replace(store.require(klass.out).results, submissions=(), conflicts=()), folder, "en")
    client = create_app(MarkingSession(klass.out), "token", "en").test_client()
    paths = (
        "",
        "progress",
        "people",
        "decisions",
        "student?handle=x",
        "class/index.html",
        "class/grades.csv",
    )
    assert {client.get(f"/token/{path}", buffered=True).status_code for path in paths} == {200}
