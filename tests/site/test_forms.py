import random

import pytest

from grader.checks import load_course
from grader.checks.answer.judge import judge
from grader.checks.answer.sheet import FILE, sheet_in
from grader.checks.answer.spec import questions, solved
from grader.model.messages import Translator
from grader.site.forms import answers_in, fields_of, sheet_text
from grader.site.readback import read_back
from tests.support import ROOT


@pytest.fixture(scope="module")
def course():
    return load_course()


def saved(course, answers, variant=""):
    return {FILE: sheet_text(course, answers, variant, Translator("en")).encode()}


def verdicts(course, files):
    sheet = sheet_in(course, files)
    return {
        (id, key): judge(answer, entries, ()).status
        for (id, key), entries in sheet.answers.items()
        if key in (specs := questions(course.exercises[id])) and not specs[key].by_hand
        if (answer := solved(course, course.exercises[id], key)).value is not None
    }


@pytest.mark.parametrize("folder", sorted((ROOT / "submissions" / "sheet").iterdir()), ids=lambda p: p.name)
def test_a_sheet_that_goes_through_the_form_is_marked_alike(course, folder):
    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    before = verdicts(course, files)
    assert len(before) > 5
    assert verdicts(course, saved(course, answers_in(course, files).answers)) == before


def test_nothing_typed_in_a_field_reaches_another(course):
    dice = random.Random(0)
    pieces = [
        "ex12:",
        "t1: A",
        "bayes_class: 1",
        "variant: 3",
        "\n",
        "\n  ",
        "\r",
        "[",
        '"',
        "{",
        "# ",
        "|",
        "- ",
    ]
    for _ in range(400):
        text = "".join(dice.choices([*pieces, "0,5", "a: b", "\t", "---"], k=dice.randint(1, 6)))
        found = answers_in(course, saved(course, {"ex03": {"formula_1": text, "posteriors": "[1, 2, 3]"}}))
        found.answers["ex03"].pop("formula_1", None)
        assert (found.answers, found.variant) == ({"ex03": {"posteriors": "[1, 2, 3]"}}, ""), text


def test_prose_and_the_variant_come_back(course):
    id, key = next((e.id, k) for e in course.exercises.values() for k, s in questions(e).items() if s.by_hand)
    answers = {id: {key: "First: see # 2.\n\nex03: [a\n  b"}}
    assert answers_in(course, saved(course, answers, "7"))[:2] == (answers, "7")


def test_a_study_has_a_field_and_comes_back(course):
    (field,) = fields_of(course, course.exercises["ex30"])
    answers = {"ex30": {field.key: "A larger rate\nneeds fewer passes."}}
    assert field.is_prose and answers_in(course, saved(course, answers)).answers == answers


def test_a_line_that_fits_no_field_is_reported(course):
    found = answers_in(course, {FILE: b"ex03:\n  bayes_class: 2\n  bayes_class: 3\n  bays: 1\n"})
    assert [note.fields["line"] for note in found.notes] == [3, 4]


def test_every_model_answer_is_read_back_and_no_outline_is(course):
    t, count = Translator("fr", course.templates), 0
    for exercise in course.exercises.values():
        for field in fields_of(course, exercise):
            if not field.is_prose and (answer := solved(course, exercise, field.key)).value is not None:
                is_read, html = read_back(course, exercise, field.key, answer.kind.write(answer.value), t)
                assert is_read and "Lu comme" in html, (exercise.id, field.key)
                assert read_back(course, exercise, field.key, field.outline, t) == (True, "")
                count += 1
    assert count > 200


@pytest.mark.parametrize(
    ("id", "key", "text", "is_read", "shown"),
    [
        ("ex03", "formula_1", "1/2^f", True, "<mfrac>"),
        ("ex03", "posteriors", "1/4; 0,5; 25 %", True, "(0.25, 0.5, 0.25)"),
        ("ex21", "q5_n_99", "26/2", True, "<b>13</b>"),
        ("ex12", "t1", "P1(A,B)", True, "<svg"),
        ("ex03", "bayes_class", "<img src=x>", False, "&lt;img"),
    ],
)
def test_an_answer_is_shown_as_it_is_understood(course, id, key, text, is_read, shown):
    read = read_back(course, course.exercises[id], key, text, Translator("en", course.templates))
    assert read[0] == is_read and shown in read[1] and "<img" not in read[1]
