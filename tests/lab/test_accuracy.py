"""The lab's verdicts against labels: the corpus's, and those of scripts composed to have them."""

import pytest
from hypothesis import Phase, example, given, settings

from tests.lab.composer import (
    BEHAVIOURAL,
    CATALOGUE,
    OFF_CATALOGUE,
    Recipe,
    compose,
    disguises,
    expected,
    expected_mistake,
    recipes,
)
from tests.lab.scoring import Score, grade, is_slip, labelled, named

pytestmark = pytest.mark.slow


def misses(course, sandbox, recipe):
    score = Score(course)
    score.add("", grade(course, sandbox, compose(recipe)), expected(recipe), [expected_mistake(recipe)])
    return score.misses


def test_the_corpus(course, sandbox, corpus):
    score = Score(course)
    for name, files, labels in labelled(corpus):
        score.add(name, results := grade(course, sandbox, files), labels, labels["mistakes"])
        if is_slip(labels):
            score.add_slip(name, results, files, labels)
    counts = score.counts
    assert counts["right work failed"] == counts["wrong work passed"] == 0, score.misses
    assert counts["agree"] >= 0.99 * counts["verdicts"] > 0, score.misses
    assert counts["within one"] == counts["checklists"] > 0, score.misses
    assert score.slips["first"] >= 0.85 * score.slips["slips"] > 0, score.misses
    assert counts["named"] >= 0.8 * counts["mistakes"], score.misses


@pytest.mark.parametrize("mistake", CATALOGUE + OFF_CATALOGUE)
def test_each_mistake_is_caught(course, sandbox, mistake):
    assert misses(course, sandbox, Recipe(mistake=mistake)) == []


@settings(max_examples=30, phases=[Phase.explicit, Phase.generate])
@example(recipe=Recipe(mistake="stops-at-once", counts="last-only"))
@example(recipe=Recipe(mistake="never-stops", separable=("nor", "or4"), weights="scalars", comments="prose"))
@example(recipe=Recipe(mistake="one-sided-update", inseparable=(), home="helper"))
@given(recipes())
def test_composed_scripts(course, sandbox, recipe):
    assert misses(course, sandbox, recipe) == []


@settings(max_examples=15, phases=[Phase.generate])
@given(recipes(), disguises())
def test_a_disguise_changes_no_behavioural_verdict(course, sandbox, recipe, disguise):
    plain, disguised = (
        grade(course, sandbox, files) for files in (compose(recipe), disguise(compose(recipe)))
    )
    assert {key: disguised[key].status for key in BEHAVIOURAL} == {
        key: plain[key].status for key in BEHAVIOURAL
    }
    assert named(disguised) == named(plain)
