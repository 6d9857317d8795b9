"""Variants are as good as the spec's own exercises, whatever their name."""

import hashlib
import json
import os

import pytest

from grader.checks import model_answer
from grader.checks.answer.spec import questions, solved, varies
from grader.checks.answer.variants import course_variant, variant_named, variant_of
from grader.course.data import Grid
from grader.course.statement import statement
from grader.model.errors import UserError
from grader.model.messages import Translator
from tests.support import write

VARIED = [
    f"ex{n:02}" for n in (*range(2, 8), 9, *range(11, 16), *range(17, 30), 37, 38, 40)
]  # fmt: skip
NAMES = [*map(str, range(1, int(os.environ.get("VARIANTS", 8)))), "ana@example.org"]


def sheet(course, id):
    exercise = course.exercises[id]
    keys = [key for key, spec in questions(exercise).items() if not spec.model]
    return f"{id}:\n" + "".join(f"  {key}: {model_answer(course, exercise, key).answer}\n" for key in keys)


def ties(value):
    """In a tree, a choice or a rule."""
    if hasattr(value, "children"):
        return bool(value.ties) or any(map(ties, value.children))
    return any(map(ties, value.values())) if isinstance(value, dict) else len(value) != 1


def test_these_exercises_have_variants(course):
    assert [id for id, exercise in course.exercises.items() if varies(course, exercise)] == VARIED


@pytest.mark.parametrize("id", VARIED)
def test_a_variant_is_solvable_untied_and_new(course, grade, id):
    exercise, statements = course.exercises[id], set()
    may_stay = {*exercise.variants.same, *exercise.variants.free}
    for name in NAMES:
        varied = course_variant(course, [id], name)
        shown = varied.exercises[id]
        statements.add(statement(varied, shown, "en") + json.dumps(shown.data.get("golf")))
        assert "{{" not in statement(varied, shown, "fr")
        own, stale = (grade(sheet(each, id), id, course=varied) for each in (varied, course))
        assert "fail" in {result.status for result in stale.values()}, name
        for key in (key for key, spec in questions(shown).items() if not spec.model):
            answer = solved(varied, shown, key)
            kind = type(answer.kind).__name__
            assert own[f"{id}.{key}"].status == "pass", (name, key)
            if kind in ("Choice", "Rule", "BuiltTree", "EquivalentTree"):
                assert not ties(answer.value) and not answer.also, (name, key)
            if kind not in ("Boolean", "Choice", "Rule") and key not in may_stay:
                assert stale[f"{id}.{key}"].status == "fail", (name, key)
            if key in exercise.variants.same:
                assert stale[f"{id}.{key}"].status == "pass", (name, key)
    assert len(statements) >= min(len(NAMES) * 0.75, 25)


def test_variants_do_not_drift(course):
    """Students work on a variant for weeks. If this must change, so must the changelog's upgrade steps."""
    data = [variant_of(course, course.exercises[id], "1").data for id in VARIED]
    assert hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16] == "4a0ac30319f0169c"


@pytest.mark.parametrize("name", NAMES)
def test_what_the_texts_claim_holds(course, name):
    varied = course_variant(course, ["ex11", "ex14", "ex15", "ex23", "ex40"], name)
    golf, tree, identifier, tail, networks = (varied.exercises[f"ex{n}"] for n in (11, 14, 15, 23, 40))
    assert (
        golf.data["golf"]
        == tree.data["golf"]
        == identifier.data["golf"]
        != course.exercises["ex11"].data["golf"]
    )
    assert "75" in {day["Humidity"] for day in Grid.parse(golf.data["golf"]).records()}
    assert golf.data["given"]["t3"] in model_answer(varied, golf, "t3_perfect").answer.fr
    assert solved(varied, identifier, "tree").value.label == "num"
    first, second = (sorted(run) for run in tail.data["runs"])
    assert second[-1] > first[-1] > 3 * max(first[-2], second[-2])
    training, test = (solved(varied, networks, key).value for key in ("train_errors", "test_errors"))
    assert training[0] > training[1] > training[2] and test[0] > test[2] > test[1]


def test_a_name_is_read_however_it_is_typed():
    assert {variant_named(text) for text in ("7", " 007 ", '"7"', "7\x1b\ud800")} == {"7"}
    assert variant_named("<Zoé.Gaude@Example.org>") == "zoe.gaude@example.org"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("None", "it returned nothing"),
        ("{'run': run[::-1]}", "`mean.mean` kept its answer"),
        ("{'run': []}", "ZeroDivisionError"),
        ("1 / 0", "cannot work with these data"),
    ],
)
def test_a_draw_that_cannot_succeed_is_explained(tmp_path, body, cause):
    from grader.checks import load_course

    files = {
        "exercises/course.yaml": "title: Test",
        "exercises/mean.yaml": "title: Mean\nstatement: Average.\ndata: {run: [1, 2, 6]}\n"
        "variants: {draw: exercises.means.draw}\n"
        "criteria:\n  mean: {check: answer, title: Mean, solver: exercises.means.solve}\n",
        "exercises/means.py": "from grader.authoring import Answer, Number\n"
        "def solve(run): return {'mean': Answer(Number(), sum(run) / len(run))}\n"
        f"def draw(dice, run): return {body}\n",
    }
    course = load_course(write(tmp_path, files))
    with pytest.raises(UserError) as caught:
        variant_of(course, course.exercises["mean"], "1")
    said = Translator("en")(caught.value.messages[0])
    assert "mean.yaml, line" in said and cause in said
