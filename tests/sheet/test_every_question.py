"""Every checkable question has right answers that pass and wrong ones that fail."""

import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from grader.checks import model_answer
from grader.checks.answer.spec import solved
from grader.model.messages import Translator, say


def spoil(text, kind):
    """A well-formed answer that is close to `text`, and wrong."""
    name = type(kind).__name__
    if name == "Boolean":
        return str(text == "false")
    if name == "Choice":
        return next(label for label in kind.labels if label != text)
    if name == "Rule":
        head, last = text[:-1].rsplit(": ", 1)
        return f"{head}: {next(label for label in kind.labels if label != last)}}}"
    if name.endswith("Tree"):
        head, leaf, tail = re.fullmatch(r"(.*[(,])([^(),]+)(\)+)", text).groups()
        return head + next(k for k in kind.classes if k != leaf) + tail
    if name in ("Formula", "NormalForm"):
        return f"{text} + 0.01" if name == "Formula" else text.rpartition("|")[0]
    head, last, tail = re.fullmatch(r"(.*?)(-?[\d./]+)([\]}]*)", text).groups()
    if name in ("Weights", "Network"):
        return f"{head}{'99' if last.startswith('-') else '-99'}{tail}"
    if name == "Certificate":
        return f"{head}{1 - int(last)}{tail}"
    return (
        f"{head}{last}+1{tail}" if name in ("Count", "Trace") or last == "0" else f"{head}{last}*1.02{tail}"
    )


def test_the_sheet_has_240_questions(course, checkable):
    exercises = [course.exercises[id] for id in course.assignment("sheet").exercises]
    assert (len(exercises), len(checkable)) == (44, 203)
    assert sum(bool(getattr(c, "model", None)) for e in exercises for c in e.criteria.values()) == 29


def test_keys_are_the_catalogues(course):
    path = Path(__file__).resolve().parents[3] / "shared" / "sheets" / "catalogue.md"
    if not path.is_file():
        pytest.skip("the catalogue of questions is not beside the project")
    for id, section in re.findall(r"^## (ex\d\d)(.*?)(?=^## )", path.read_text(), re.M | re.S):
        keys = {
            k for cell in re.findall(r"^\| (`.*?) \|", section, re.M) for k in re.findall(r"`(\w+)`", cell)
        }
        if keys != {"program"}:
            assert set(course.exercises[id].criteria) == keys


def test_a_sheet_written_apart_from_the_solvers_passes(grade, right, checkable):
    results = grade(right)
    assert [q for q in checkable if results[".".join(q)].status != "pass"] == []


def test_model_answers_pass_and_spoilt_ones_fail(course, checkable, answer):
    for id, key in checkable:
        exercise = course.exercises[id]
        worked = model_answer(course, exercise, key)
        for text in (worked.answer, *worked.also):
            assert answer(f"{id}.{key}", text).status == "pass", (id, key, text)
        wrong = answer(f"{id}.{key}", spoil(worked.answer, solved(course, exercise, key).kind))
        assert wrong.status == "fail", (id, key)
        assert wrong.verdict.message.id != "answer.unreadable", (id, key)
        assert wrong.points < wrong.out_of


def test_each_listed_mistake_is_caught_and_named(course, checkable, answer):
    named = Counter()
    for id, key in checkable:
        solution = solved(course, course.exercises[id], key)
        for mistake, value in solution.slips.items():
            named[id, mistake] += (
                mistake in answer(f"{id}.{key}", solution.kind.write(value)).verdict.mistakes
            )
    listed = {(id, mistake) for id, _ in checkable for mistake in course.exercises[id].mistakes}
    assert {pair for pair in listed if not named[pair]} == set()


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_feedback_holds_no_model_answer(course, checkable, grade, lang):
    t = Translator(lang, course.templates)
    unreadable = {id: dict.fromkeys(e.criteria, "@@") for id, e in course.exercises.items()}
    for results in (grade(""), grade(yaml.dump(unreadable))):
        for id, key in checkable:
            result, model = results[f"{id}.{key}"], model_answer(course, course.exercises[id], key).answer
            said = t(result.verdict.message) + t(result.verdict.hint or "")
            assert result.points == 0
            assert not re.search(rf"{re.escape(model)}(?!\d)", said) or re.fullmatch(r"\w+", model), (id, key)


@pytest.mark.parametrize(
    ("id", "typed", "reason", "sign"),
    [
        ("ex02.error_bayes", "(1+2", "unclosed", "("),
        ("ex20.q1_probs", "[0.1, (0.2]", "unclosed", "("),
        ("ex07.cost_tree", "T(M,S))", "unopened", ")"),
        ("ex04.q1_pick", '"oui" "non', "unclosed", '"'),
    ],
)
def test_an_open_sign_is_named_and_gets_no_hint_about_the_subject(answer, id, typed, reason, sign):
    verdict = answer(id, typed).verdict
    assert verdict.message.fields["reason"] == say(f"unreadable.{reason}", sign=sign)
    assert verdict.hint == say("answer.retype")


def test_prose_earns_nothing_and_waits_for_a_person(course, answer):
    result = answer("ex14.discretisation", "Sort: then cut at #3")
    assert (result.status, result.points) == ("review", 0)
    assert [exhibit.text for exhibit in result.verdict.exhibits] == ["Sort: then cut at #3"]
    assert model_answer(course, course.exercises["ex14"], "discretisation").rubric


def test_answers_can_be_typed_as_a_french_solution_shows_them(course, checkable, answer):
    t = Translator("fr", course.templates)
    for id, key in checkable:
        worked = model_answer(course, course.exercises[id], key)
        shown = t(worked.shown[0] if worked.shown else worked.answer)
        assert not re.search(r"\d\.\d", shown)
        if shown != worked.answer and not shown.startswith(
            "Dans la classe"
        ):  # a certificate is told in words
            assert answer(f"{id}.{key}", shown).status == "pass", (id, key, shown)
