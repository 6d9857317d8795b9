"""Both pages, in a real browser."""

import pytest

from grader.reports.files import OutputFolder
from grader.reports.publish import publish


@pytest.fixture(params=["en", "fr"])
def page(request, browser, results, tmp_path):
    with OutputFolder(tmp_path) as folder:
        publish(results, folder, request.param)
    page = browser.new_page(viewport={"width": 390, "height": 800})
    troubles = []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or troubles.append(sent.url))
    page.goto((tmp_path / "index.html").as_uri())
    yield page
    page.close()
    assert troubles == []


def assert_sound(page, scripts):
    assert (page.locator("script").count(), page.locator("img").count()) == (scripts, 0)
    assert '<script>document.title="owned"</script>' in page.locator("main").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_class_page_sorts_and_filters(page):
    assert_sound(page, scripts=1)
    names = page.locator("#class tbody tr:visible td:first-child > a:first-child")
    assert [name[:3] for name in names.all_inner_texts()] == ["Ana", "Ben"]
    page.locator("#class th button").nth(1).click()
    assert [name[:3] for name in names.all_inner_texts()] == ["Ben", "Ana"]
    page.fill("#filter", "ÂNA")
    assert names.all_inner_texts() == ["Ana, Cleo"]
    for section in ("conflicts", "absent", "set-aside", "similar", "remarks", "review"):
        assert page.locator(f"#{section}").is_visible()


def test_a_report_draws_its_evidence_and_holds_nothing_of_others(page):
    page.locator("#class").get_by_text("Ana, Cleo").click()
    assert_sound(page, scripts=0)
    assert page.locator(".grade b").inner_text() in ("15.5", "15,5")
    for drawn in (".plot svg path.points", ".table td", ".verbatim pre", ".diagram ellipse"):
        assert page.locator(drawn).count()
    page.locator(".quote a").click()
    assert page.locator(":target").inner_text() == "b = 2"
    assert page.locator(":target + p").inner_text() in ("One · Look here.", "Un · Ici.")
    assert not any(text in page.content() for text in ("Ben", "the instructor.", "l’enseignant.", "imilar"))


def test_a_pending_grade_reads_as_a_range(page):
    page.locator("#class").get_by_text("Ben, Cleo").click()
    assert page.locator(".grade b").inner_text().replace(",", ".") == "5.5 – 15.5"
