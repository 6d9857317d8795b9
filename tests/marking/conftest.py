"""A small class that was graded from its mail, with a course of its own."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.marking.browsing import STEADY
from tests.support import SCRIPT, grader, mail, mbox, results_in, write

COURSE = {
    "exercises/course.yaml": """
title: Test
assignments:
  quiz: {title: Quiz, exercises: [q], out_of: 10, late: {points_per_day: 1}}
""",
    "exercises/q.yaml": """
title: Sums
statement: Say why the sum is right.
file: tp.py
criteria:
  why: {check: answer, title: Why, points: 4, model: MODEL-TEXT, rubric: RUBRIC-TEXT}
  header: {check: header, title: Header, points: 4, requires: [date]}
  types: {check: types, title: Types, points: 2, requires: [result], hidden: true, hint: HIDDEN-HINT}
""",
}
HOSTILE = '</pre><img src=x onerror="document.title=1"><script>document.title=1</script>'


def sent(number, sender, why="", cc="", **headers):
    files = {"tp.py": f"# By {sender.title()}\n{SCRIPT}"}
    if why:
        files["answers.yaml"] = f"q:\n  why: |\n    {why}\n"
    return mail(number, sender, cc, files, **headers)


# Ana and Ben answer alike. Eve is in two groups. Fay gives no reason, so her grade is final. Gus is late.
MESSAGES = [
    sent(1, "ana", "By induction.", cc="abe"),
    sent(2, "ben", "By induction."),
    sent(3, "cleo", HOSTILE, cc="eve"),
    sent(4, "dan", cc="eve"),
    sent(5, "fay"),
    sent(90, "gus"),
]


def grade(root, *extra):
    options = ["-a", "quiz", "--course", root / "course", "--out", root / "out", "--lang", "en", "-j1"]
    options += ["--deadline", "2026-11-16 09:00", "--timezone", "UTC", "--instructor", "prof@example.org"]
    return grader("grade", mbox(root / "in.mbox", *MESSAGES, *extra), *options)


@pytest.fixture(scope="session")
def _graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    write(root / "course", COURSE)
    run = grade(root)
    assert run.returncode == 0, run.stderr
    return root


@pytest.fixture
def klass(_graded, tmp_path):
    root = shutil.copytree(_graded, tmp_path / "class")
    out = root / "out"

    def criterion(id, key):
        (submission,) = (each for each in results_in(out)["submissions"] if each["id"] == id)
        return next(each for each in submission["criteria"] if each["id"] == key)

    return SimpleNamespace(
        out=out,
        marks=out / "marks.yaml",
        criterion=criterion,
        regrade=lambda *extra: grade(root, *extra),
        resubmit=lambda *arguments, **headers: grade(root, sent(*arguments, **headers)),
        hostile=HOSTILE,
    )


@pytest.fixture
def tab(browser):
    """Opens the marking page of a server. No page may raise an error."""
    expect.set_options(timeout=30_000)
    errors = []
    with browser.new_context(viewport={"width": 1300, "height": 800}) as context:
        context.add_init_script(STEADY)

        def tab(server, place=""):
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(f"{server.url}#{place}")
            page.wait_for_selector("#panes section")
            return page

        yield tab
    assert errors == []
