"""The formats of other systems, read back by other parsers, whatever a student wrote."""

import json
import re
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml, Skipped
from markdown_it import MarkdownIt

from grader.model.exhibits import Verbatim
from grader.model.messages import Text, Translator, say
from grader.model.results import CriterionResult, ExerciseResult, Listing, Results, SubmissionResult
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.reports.ci import gradescope, repository
from grader.reports.ci.repository import junit_xml

T = Translator("en")
PIECES = [
    "\n",
    "\r",
    "::error::x",
    "##[error]",
    "%0A",
    "```",
    "~~~",
    "<img src=x>",
    "[a](b)",
    "|",
    "]]>",
    "`",
]
PIECES += [
    "\x00",
    "\x1b[2J",
    "\uffff",
    "www.example.org",
    "https://example.org",
    "# ",
    ",line=9",
    "\\",
    "*a*",
]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


def words(text):
    return Text(text, text)


def criterion(key, status, text="Wrong.", places=(("tp.py", 2),)):
    findings = tuple(Finding(words(f"{text} {key} {line}"), Place(file, line)) for file, line in places)
    verdict = Verdict(status, words(text), findings, (Verbatim(words("Output"), text),))
    return CriterionResult(f"lab.{key}", words(key), status, 2.0 * (status == Status.PASS), 2.0, verdict)


def results(*criteria, text="a = 1\n" * 40):
    exercise = ExerciseResult("lab", words("Lab"), criteria)
    notes = (say("intake.link", file=text),)
    submission = SubmissionResult("s", 20.0, (exercise,), listings=(Listing("tp.py", text),), notes=notes)
    return Results("lab", words("Lab"), words("Course"), 20.0, (submission,))


def commands(graded, paths):
    """As GitHub's runner reads them."""
    log = "\n".join(repository.github_annotations(graded.submissions[0], T, paths))
    for line in filter(None, re.split("[\r\n]", log)):
        level, properties, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()
        pairs = (pair.split("=", 1) for pair in properties.split(","))
        yield level, {name: unquote(value) for name, value in pairs}, unquote(message)


@pytest.fixture
def every_status():
    return results(*(criterion(status.value, status) for status in Status))


def test_junit_has_a_case_for_each_criterion(every_status):
    (suite,) = JUnitXml.fromstring(junit_xml(every_status, T, {}))
    outcomes = [[type(each) for each in case.result] for case in suite]
    assert outcomes == [[], [Failure], [Failure], [Skipped], [Skipped], [Error]]
    assert (suite.tests, suite.failures, suite.skipped, suite.errors) == (6, 2, 2, 1)
    assert len({case.name for case in suite}) == 6


def test_gradescope_scores_add_up_and_pending_points_are_no_zero(every_status):
    content = json.loads(gradescope.results_file(every_status, T))
    assert [test.get("score") for test in content["tests"]] == [4, 0, 0, None, None, None]
    assert (content["score"], content["output"].splitlines()[0]) == (4, "Provisional grade: 4 – 12 / 20")


@settings(max_examples=150)
@given(hostile)
def test_a_students_text_stays_text(text):
    graded = results(criterion("a", Status.FAIL, text), text=text)
    paths = {"tp.py": f"a{text}.py"}
    ((level, properties, message),) = commands(graded, paths)
    assert (level, list(properties)) == ("error", ["file", "line", "title"])
    assert "##[" not in message + properties["file"]
    ((case,),) = JUnitXml.fromstring(junit_xml(graded, T, paths))
    assert case.is_failure
    page = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(repository.github_summary(graded, T))
    )
    tags = " ".join(re.findall(r"<(\w+)", page))
    assert tags == "h2 p strong p table thead tr th th th tbody tr td strong td td h3 pre code"


def test_every_criterion_is_annotated_before_githubs_limit_is_met():
    many = criterion("many", Status.FAIL, "x" * 5000, [("tp.py", line) for line in range(1, 30)])
    found = list(commands(results(many, criterion("last", Status.FAIL)), {"tp.py": "tp.py"}))
    assert [properties["title"] for _, properties, _ in found] == ["many", "last", *["many"] * 8]
    assert max(len(message) for *_, message in found) == 4096


def test_a_line_that_the_file_does_not_have_is_not_annotated():
    wrong = criterion("a", Status.FAIL, places=[("tp.py", 41), ("tp.ipynb", 7), ("zipped.py", 3)])
    found = commands(results(wrong), {"tp.py": "tp.py", "tp.ipynb": "tp.ipynb"})
    places = [(properties.get("file"), properties.get("line")) for _, properties, _ in found]
    assert places == [("tp.py", "40"), ("tp.ipynb", None), (None, None)]


def test_gitlab_gets_an_entry_for_each_line():
    graded = results(criterion("a", Status.FAIL, places=[("tp.py", 2), ("tp.py", 5)]))
    entries = json.loads(repository.gitlab_code_quality(graded.submissions[0], T, {"tp.py": "src/tp.py"}))
    assert [each["location"] for each in entries] == [
        {"path": "src/tp.py", "lines": {"begin": n}} for n in (2, 5)
    ]
    assert len({each["fingerprint"] for each in entries}) == 2
