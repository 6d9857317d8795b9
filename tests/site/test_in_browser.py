"""A student's session in Chromium. The tests share one page, since Python takes seconds to start there."""

import pytest
from playwright.sync_api import expect

from tests.site.conftest import cli
from tests.support import ROOT, grader, results_in, write

pytestmark = pytest.mark.slow

RIGHT = (ROOT / "submissions" / "perceptron" / "arnaud-diallo.py").read_text("utf-8")
SHOWN = ".exercise:not([hidden])[data-exercise]"
COURSE = {
    "course.yaml": """
extends: bundled
assignments:
  week: {title: Week, exercises: [perceptron, ex03, shout, factorial]}
""",
    "factorial.yaml": """
title: Factorial
statement: Multiply the numbers from 1 to n.
functions:
  factorial: {arguments: {n: "int(1, 15)"}, reference: exercises.products.factorial}
criteria:
  right: {title: It is right}
""",
    "products.py": "import math\ndef factorial(n):\n    return math.prod(range(1, n + 1))\n",
    "shout.yaml": """
title: Shout
statement: Copy a file in capitals.
file: shout.py
criteria:
  suite: {check: tests, suite: shout_test.py}
""",
    "shout_test.py": """
from shout import shout

def test_copy(tmp_path):
    (tmp_path / "a.txt").write_text("hi")
    shout(str(tmp_path / "a.txt"), str(tmp_path / "b.txt"))
    assert (tmp_path / "b.txt").read_text() == "HI"
""",
}
SHOUT = "def shout(a, b):\n    with open(b, 'w') as file:\n        file.write(open(a).read().upper())\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course") / "exercises", COURSE).parent


@pytest.fixture(scope="module")
def server(course, pyodide, serve, tmp_path_factory):
    out = tmp_path_factory.mktemp("www")
    options = "--with-answers", "--variants", 1, "--libraries", pyodide
    cli("site", "--course", course, "-a", "week", "--out", out / "week", *options)
    return serve(out)


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context(locale="en", base_url=f"{server.url}week/") as context:
        context.set_default_timeout(240_000)
        page = context.new_page()
        page.goto("./")
        yield page


def go(page, exercise):
    page.click(f".contents a[href='#{exercise}']")
    page.wait_for_selector(f"[id='{exercise}'][data-exercise]")


def outcome(page):
    return page.inner_text(f"{SHOWN} .progress:not(.busy):not(:empty)")


def check(page):
    page.keyboard.press("Control+Enter")
    return outcome(page)


def check_script(page, exercise, text):
    go(page, exercise)
    page.fill(f"{SHOWN} .code textarea", text)
    return check(page)


def test_a_student_mends_a_script_answers_on_paper_and_hands_in(page, server, course, tmp_path):
    wrong = RIGHT.replace("activation >= 0", "activation > 0")
    page.set_input_files("#chooser", write(tmp_path, {"tp.py": wrong}) / "tp.py")
    assert outcome(page) != "Checked: 20 / 20"
    expect(page.locator(f"{SHOWN} .lines .fail").first).to_be_visible()
    page.locator(f"{SHOWN} .report .quote a").first.click()
    expect(page.locator(f"{SHOWN} .code textarea")).to_be_focused()
    expect(page.locator(f"{SHOWN} .editor .notice")).to_be_visible()
    assert check_script(page, "perceptron", RIGHT) == "Checked: 20 / 20"

    go(page, "ex03")
    page.get_by_label("Formula for P(1/d)").fill("1/2^f")
    page.wait_for_selector(".read mfrac")
    page.fill("textarea[data-key=bayes_class]", "2")
    assert check(page) == "Checked: 3.33 / 20"
    expect(page.locator(".field .badge.pass")).to_have_count(1)

    assert check_script(page, "shout", SHOUT) == "Checked: 20 / 20"

    go(page, ":all")
    shown = check(page)
    with page.expect_download() as download:
        page.click(f"{SHOWN} [data-do=download]")
    download.value.save_as(tmp_path / "class" / "ana.zip")
    run = grader(
        "grade", tmp_path / "class", "--course", course, "-a", "week", "-o", tmp_path / "out", "-j", 1
    )
    assert run.returncode == 0, run.stderr
    (submission,) = results_in(tmp_path / "out")["submissions"]
    assert shown == f"Checked: {submission['grade']:g} / 20" and 10 < submission["grade"] < 20
    assert {method for method, _ in server.requests} == {"GET"}
    assert [path for _, path in server.requests if "ipython" in path or "hypothesis" in path] == []


def test_new_data_and_another_language_lose_no_answer(page, tmp_path):
    go(page, "ex03")
    field, statement = page.locator("textarea[data-key=bayes_class]"), page.locator(f"{SHOWN} .statement")
    sheet = write(tmp_path, {"answers.yaml": "ex03:\n  bayes_class: 3\n"}) / "answers.yaml"
    page.set_input_files("#chooser", sheet)
    expect(field).to_have_value("3", timeout=240_000)
    own = statement.inner_text()
    page.get_by_role("button", name="Practise on new data").click()
    expect(field).to_have_value("")
    assert statement.inner_text() != own
    page.get_by_role("button", name="Back to the assignment").click()
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_role("button", name="Vérifier", exact=True)).to_be_visible()
    expect(field).to_have_value("3")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("button", name="Français")).to_be_visible()


def test_one_check_leaves_nothing_for_the_next(page):
    spoiling = f"import builtins\nassert not hasattr(builtins, 'seen')\nbuiltins.seen = True\n{SHOUT}"
    assert [check_script(page, "shout", spoiling), check(page)] == ["Checked: 20 / 20"] * 2


def test_a_library_that_cannot_be_loaded_fails_nobody(page):
    check_script(
        page, "shout", f"import pandas\n{SHOUT.replace('open(a)', 'pandas.io.common.get_handle(a).handle')}"
    )
    expect(page.locator(f"{SHOWN} .report")).to_contain_text(
        "cannot be checked here. Your browser could not load pandas"
    )
    assert outcome(page).startswith("Checked in part")
    expect(page.locator(f"{SHOWN} .report .badge.fail")).to_have_count(0)
    assert check_script(page, "factorial", COURSE["products.py"]) == "Checked: 20 / 20"


def test_numpy_s_narrow_integers_fail_nobody(page):
    script = "import numpy as np\ndef factorial(n):\n    return np.prod(np.arange(1, n + 1))\n"
    check_script(page, "factorial", script)
    expect(page.locator(f"{SHOWN} .report")).to_contain_text("whole numbers stop at two billion")
    expect(page.locator(f"{SHOWN} .report .badge.fail")).to_have_count(0)
    assert check_script(page, "factorial", script.replace("n + 1", "n")) == "Checked: 0 / 20"


def test_an_endless_call_can_be_stopped_and_work_outlasts_a_reload(page):
    endless = "import itertools\ndef shout(a, b):\n    sum(itertools.repeat(0))\n"
    go(page, "shout")
    page.fill(f"{SHOWN} .code textarea", endless)
    page.keyboard.press("Control+Enter")
    page.click(f"{SHOWN} [data-do=stop]")
    assert outcome(page) == "Stopped."
    page.reload()
    expect(page.locator(f"{SHOWN} .code textarea")).to_have_value(endless)


def test_without_pyodide_the_page_still_shows_and_keeps_work(browser, serve, tmp_path):
    server = serve(tmp_path)
    cli("site", "-a", "perceptron", "--out", tmp_path, "--libraries", f"{server.url}nowhere")
    with browser.new_context(locale="fr", viewport={"width": 360, "height": 700}) as context:
        page = context.new_page()
        page.goto(server.url)
        page.wait_for_selector("html[lang=fr] .tabs button")
        editor = page.get_by_role("textbox", name="Votre script")
        editor.fill("if a:")
        for key in ("Enter", "b", "Enter", "Tab", "c", "Escape", "Tab"):
            page.keyboard.press(key)
        expect(editor).to_have_value("if a:\n    b\n        c")
        expect(page.get_by_role("button", name="Vérifier")).to_be_focused()
        assert "ne peut pas être vérifié ici" in check(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
