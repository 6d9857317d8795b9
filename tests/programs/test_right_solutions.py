"""A property must hold for every right program. `SEEDS=20 pytest` tries them on 20 sets of examples."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from grader.grading.job import grade_exercise
from grader.model.submission import Submission

pytestmark = pytest.mark.slow

PROGRAMS = ["ex08", "ex10", "ex30", "ex31", "ex32", "ex41", "ex42", "ex43"]
ALGORITHMS = ["decision_rules", "tree_building", "tree_pruning", "intervals"]


@pytest.fixture(scope="module", params=range(int(os.environ.get("SEEDS", 1))))
def seeded(course, request):
    settings = course.settings.model_copy(update={"seed": request.param})
    return replace(course, settings=settings) if request.param else course


@pytest.mark.parametrize("style", ["loops", "arrays"])
@pytest.mark.parametrize("id", PROGRAMS + ALGORITHMS)
def test_a_right_solution_passes_every_property(seeded, sandbox, style, id):
    files = {
        path.name: path.read_bytes() for path in (Path(__file__).parent / "solutions" / style).glob("*.py")
    }
    exercise = seeded.exercises[id]
    results = grade_exercise(seeded, exercise, Submission(style, files), sandbox).criteria
    by_check = list(zip((spec.check for spec in exercise.criteria.values()), results, strict=True))
    properties = [result for check, result in by_check if check == "function"]
    assert len(properties) >= 2
    assert [(each.id, each.fault or each.verdict) for each in properties if each.status != "pass"] == []
    for study in (result for check, result in by_check if check == "study"):
        (plot,) = study.verdict.exhibits
        assert study.status == "review"
        assert all(len(series.points) > 1 for series in plot.series)
