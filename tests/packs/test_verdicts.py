"""A pack gives the course's verdict, or none."""

from collections import Counter

import pytest

from grader.checks import load_course, starter_files
from grader.checks.answer.spec import questions, solved
from grader.course.statement import statement
from grader.grading.job import grade_exercise, grade_submission
from grader.intake.own import read_paths
from grader.model.messages import Translator
from grader.model.submission import Submission
from tests.support import ROOT, SAMPLES

pytestmark = pytest.mark.slow

ASSIGNMENTS = list(load_course().settings.assignments)


def graded(course, name, submission, sandbox=None):
    result = grade_submission(course, course.assignment(name), submission, sandbox)
    assert [c.fault for c in result.criteria if c.fault] == []
    return {c.id: c for c in result.criteria}


def told(course, result):
    t = Translator("fr", course.templates)
    return result.status, result.points, t(result.verdict.message), result.mistakes


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_statements_and_starters_are_the_courses(course, packed, name):
    pack = load_course(packed(name))
    for lang in ("en", "fr"):
        ours, theirs = (
            starter_files(c, c.assignment(name), Translator(lang, c.templates)) for c in (course, pack)
        )
        assert ours == theirs
        for id, exercise in pack.exercises.items():
            assert statement(pack, exercise, lang) == statement(course, course.exercises[id], lang)


@pytest.mark.parametrize("with_answers", [False, True])
def test_the_sample_sheets(course, packed, sandbox, with_answers):
    pack, seen = load_course(packed("sheet", *["--with-answers"] * with_answers)), Counter()
    for folder in sorted((SAMPLES / "sheet").iterdir()):
        submission = (
            read_paths([folder / "answers.yaml"])
            if (folder / "answers.yaml").exists()
            else read_paths([folder])
        )
        ours, theirs = (graded(each, "sheet", submission, sandbox) for each in (course, pack))
        for exercise in course.exercises.values():
            for key, spec in questions(exercise).items():
                mine, packs = ours[f"{exercise.id}.{key}"], theirs[f"{exercise.id}.{key}"]
                if key in exercise.telltales:
                    (pair,) = (c.telltales for c in exercise.criteria.values() if key in c.telltales)
                    (packs,) = (c for k in pair if (c := theirs[f"{exercise.id}.{k}"]).status != "skipped")
                is_read = mine.status in ("pass", "fail") and mine.verdict.message.id not in (
                    "answer.unreadable",
                    "answer.conflict",
                )
                if is_read and not with_answers and not solved(course, exercise, key).kind.proves_itself:
                    assert packs.status == "skipped" and not spec.model
                elif mine.status == "missing":
                    assert packs.status == "missing"
                else:
                    assert told(pack, packs) == told(course, mine), mine.id
                seen[packs.status] += 1
    assert seen["pass"] > 20 and seen["fail"] and bool(seen["skipped"]) != with_answers


@pytest.mark.parametrize(
    ("evidence", "statuses"),
    [
        ("certificate: {positive: [01, 10], negative: [00, 11]}", ("skipped", "pass")),
        ("certificate: {positive: [01], negative: [00]}", ("skipped", "fail")),
        ("weights: [0, 1, 1]", ("fail", "skipped")),
        ("weights: [0, 1, 1]\n  certificate: {positive: [01, 10], negative: [00, 11]}", ("skipped", "pass")),
        ("", ("missing", "skipped")),
    ],
)
def test_one_piece_of_evidence_counts(packed, evidence, statuses):
    sheet = Submission("s", {"answers.yaml": f"ex28:\n  converges: no\n  {evidence}\n".encode()})
    results = graded(load_course(packed("ex28")), "ex28", sheet)
    assert (results["ex28.weights"].status, results["ex28.certificate"].status) == statuses
    assert results["ex28.converges"].status == "skipped"


def test_the_lab(course, packed, sandbox):
    pack, seen = load_course(packed("perceptron")), set()
    for path in sorted((SAMPLES / "perceptron").iterdir())[:2]:
        ours, theirs = (graded(each, "perceptron", read_paths([path]), sandbox) for each in (course, pack))
        assert [told(course, c) for c in ours.values()] == [told(pack, c) for c in theirs.values()]
        seen |= {c.status for c in theirs.values()}
    assert {"pass", "fail"} <= seen


@pytest.mark.parametrize(
    ("name", "id"), [("sheet", "ex08"), ("sheet", "ex30"), ("algorithms", "tree_building")]
)
def test_a_right_program_loses_nothing(packed, sandbox, name, id):
    submission = read_paths([ROOT / "tests" / "programs" / "solutions" / "loops"])
    pack = load_course(packed(name))
    results = grade_exercise(pack, pack.exercises[id], submission, sandbox).criteria
    tried = [
        c for c, spec in zip(results, pack.exercises[id].criteria.values(), strict=True) if spec.runs_program
    ]
    assert {c.status for c in tried if c.id != "tree_building.tree"} == {"pass"}
    assert {c.status for c in tried} <= {"pass", "skipped"}
