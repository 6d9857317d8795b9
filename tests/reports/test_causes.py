"""One cause is stated once, with its line and all the points at stake."""

import io
import random
import re

import pytest
from msgspec.structs import replace
from rich.console import Console

from grader.model.exhibits import Verbatim
from grader.model.messages import Text, Translator, say
from grader.model.results import (
    CriterionResult,
    ExerciseResult,
    Fix,
    Listing,
    NamedMistake,
    Results,
    SubmissionResult,
    after_needs,
)
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.reports.causes import causes
from grader.reports.feedback import print_submission
from grader.reports.student import as_returned, student_page

T = Translator("en")
SOURCE = "def f(x):\n    y = x + 1\n    return y\n"
AT = Place("tp.py", 2)


def words(text):
    return Text(text, text)


def criterion(key, out_of, message, *findings, status=Status.FAIL, **fields):
    verdict = Verdict(status, words(message) if isinstance(message, str) else message, findings)
    points = out_of * (status == Status.PASS)
    return CriterionResult(f"e.{key}", words(key.title()), status, points, out_of, verdict, **fields)


def results_of(*exercises):
    done = tuple(ExerciseResult(f"e{n}", words("Lab"), tuple(each)) for n, each in enumerate(exercises))
    submission = SubmissionResult("s", 20, done, listings=(Listing("tp.py", SOURCE),))
    return as_returned(Results("e", words("Lab"), words("Course"), 20, ()), submission)


def media(*criteria):
    """The page above its listing, and the terminal, as plain text."""
    results, submission = results_of(criteria)
    page = student_page(results, submission, T).partition("<main>")[2].partition("line by line")[0]
    console = Console(file=io.StringIO(), width=200)
    print_submission(console, T, results, everything=True)
    return re.sub("<[^>]*>", "", page), console.file.getvalue()


def test_a_syntax_error_is_told_once_with_its_line_and_all_its_points():
    error = Finding(say("watch.syntax", problem="expected ':'"), AT)
    struck = [
        criterion(key, n, say("watch.nothing-runs"), error) for key, n in (("a", 7), ("b", 4), ("c", 4))
    ]
    for text in media(criterion("types", 9, "No types."), *struck):
        assert (text.count("must end with a colon"), text.count("y = x + 1")) == (1, 1)
        assert text.index("15 points to gain") < text.index("line 2") < text.index("No types.")


def test_a_crash_does_not_hide_what_else_is_wrong():
    crash = Finding(say("watch.crash", error="NameError", text="name 'w' is not defined"), AT)
    for text in media(criterion("a", 7, "Wrong sign.", crash), criterion("b", 2, "No figure.", crash)):
        assert text.count("Python does not know") == 1
        assert text.index("up to 9 points") < text.index("Wrong sign.") < text.index("No figure.")


def test_what_waits_for_a_criterion_adds_to_its_stake():
    rules = criterion("rules", 1, "No sorted.")
    waiting = after_needs(criterion("sorts", 5, "Right.", status=Status.PASS), [rules])
    _, submission = results_of([rules, waiting, criterion("types", 2, "No types.")])
    assert [(c.shown.id, c.stake) for c in causes(submission)] == [("e.rules", 6), ("e.types", 2)]


def test_a_named_mistake_is_one_cause_and_gives_every_line():
    named = (NamedMistake("zero", words("A gap counts as zero")),)
    mean = criterion("mean", 2, "Wrong mean.", Finding(words("Set here."), AT), mistakes=named)
    table = criterion(
        "table", 1, "Too long.", Finding(words("Made here."), Place("tp.py", 3)), mistakes=named
    )
    (cause,) = causes(results_of([table, mean, criterion("ok", 1, "Right.", status=Status.PASS)])[1])
    assert (cause.stake, [each.place.line for each in cause.shown.verdict.findings]) == (3, [2, 3])


def test_the_line_to_change_comes_before_all_else():
    change = Finding(say("fix.alone", line=say("fix.line", line=2), what=say("fix.kind.comparison")), AT)
    fixed = [criterion(key, 1, f"Wrong on {key}.", change, fix=Fix("tp.py", (2,), None)) for key in "ab"]
    for text in media(criterion("types", 9, "No types."), *fixed):
        assert text.count("look at the comparison") == 1
        order = ["2 points to gain", "y = x + 1", "look at the comparison", "Wrong on a.", "No types."]
        assert sorted(order, key=text.index) == order


def test_one_message_for_nine_criteria_is_printed_once():
    for text in media(*(criterion(f"k{n}", 1, "Name it.", status=Status.MISSING) for n in range(9))):
        assert text.count("Name it.") == 1


def test_unanswered_questions_are_named_by_their_titles_and_their_keys_are_given_once():
    gaps = [criterion(k, 1, say("answer.missing", key=k), status=Status.MISSING) for k in ("bell", "size")]
    for text in media(criterion("mean", 1, "Right.", status=Status.PASS), *gaps):
        assert [text.count(each) for each in ("Bell", "bell", "Size", "size")] == [1, 1, 1, 1]


def test_answers_that_are_wrong_in_the_same_words_stay_apart():
    wrong = [criterion(f"k{n}", 1, "No.", Finding(words("No."), Place("tp.py", n))) for n in (1, 2)]
    assert len(causes(results_of(wrong)[1])) == 2


def test_no_point_is_at_stake_twice_or_forgotten():
    dice = random.Random(0)
    findings = [Finding(say("watch.syntax", problem="invalid syntax"), AT), Finding(words("Here."), AT)]
    for _ in range(200):
        criteria = [
            criterion(
                f"k{n}",
                dice.randint(1, 5),
                dice.choice(["A", "B", say("watch.nothing-runs")]),
                *dice.sample(findings, dice.randint(0, 2)),
                status=dice.choice(list(Status)),
            )
            for n in range(6)
        ]
        found = causes(results_of(criteria)[1])
        assert sum(cause.stake for cause in found) == sum(each.lost for each in criteria)
        assert {c.id for cause in found for c in cause.criteria} == {c.id for c in criteria if c.lost}


def test_a_sheets_tile_opens_its_exercise_and_gaps_do_not_look_wrong(browser):
    right, blank = criterion("a", 1, "Right.", status=Status.PASS), say("answer.missing", key="density_plot")
    gap = criterion("the curve", 1, blank, status=Status.MISSING)
    prose = criterion("why", 1, "To be read.", status=Status.REVIEW)
    prose = replace(prose, verdict=replace(prose.verdict, exhibits=(Verbatim(words("Yours"), "Because."),)))
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(student_page(*results_of([right, gap], [right, criterion("b", 1, "No.")], [prose]), T))
    colours = page.locator(".map a").evaluate_all("all => all.map(a => getComputedStyle(a).color)")
    assert len(set(colours)) == 3
    assert not page.get_by_text("Because.").is_visible()
    page.locator(".map a").last.click()
    assert page.get_by_text("Because.").is_visible()
    page.close()


@pytest.mark.parametrize("released", [False, True])
def test_a_released_fix_is_a_diff(released):
    fix = Fix("tp.py", (2,), SOURCE.replace("+ 1", "- 77"), released)
    for text in media(criterion("a", 7, "Wrong value.", fix=fix)):
        assert ("y = x - 77" in text) == released
