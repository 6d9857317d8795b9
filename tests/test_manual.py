"""The manual's links lead somewhere, its options are the commands' own, and its examples work."""

import re

import click
import pytest

from grader import api
from grader.cli import main
from tests.support import CONFINES, ROOT, examples_in, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
COMMANDS = {
    name: main.get_command(click.Context(main), name) for name in main.list_commands(click.Context(main))
}


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options(command):
    return {name for parameter in command.params for name in parameter.opts if name.startswith("--")}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_pages_that_code_and_messages_cite_exist():
    files = [file for folder in ("grader", "exercises") for file in (ROOT / folder).rglob("*")]
    text = "".join(file.read_text("utf-8") for file in files if file.suffix in (".py", ".yaml"))
    cited = set(re.findall(r"(?<![./\w])docs/[\w/-]+\.md", text))
    assert cited
    assert [page for page in cited if not (ROOT / page).exists()] == []


def test_commands_are_shown_with_options_that_they_take():
    text = "".join(page.read_text("utf-8") for page in PAGES).replace("\\\n", "")
    calls = re.findall(rf"(?<!-)\bgrader ({'|'.join(COMMANDS)})\b([^`#\n]*)", text)
    shown = {(name, option) for name, rest in calls for option in re.findall(r"--[\w-]+", rest)}
    assert ("grade", "--roster") in shown
    assert {(name, option) for name, option in shown if option not in options(COMMANDS[name])} == set()


def test_every_option_is_explained_by_its_help_or_by_the_manual():
    shown = set(re.findall(r"--[\w-]+", "".join(page.read_text("utf-8") for page in PAGES)))
    every = [
        each for command in COMMANDS.values() for each in command.params if isinstance(each, click.Option)
    ]
    assert [each.opts for each in every if not each.help and shown.isdisjoint(each.opts)] == []


def test_the_examples_make_a_course_that_verify_accepts(tmp_path):
    files = examples_in("guides/author.md", "reference/labs.md", "reference/answers.md")
    found = api.verify(write(tmp_path, files), unconfined=not CONFINES)
    assert (sorted(found.lines), found.gaps) == (["heron", "median", "run"], ())
