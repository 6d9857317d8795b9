"""`new`, `verify` and `schema`, as an author runs them."""

import json
import re
import shutil

import jsonschema
import pytest
import yaml

from grader.author.schema import KINDS, schema_text
from grader.author.verify import prove, read_anchors
from grader.checks import load_course
from grader.model.messages import Translator
from tests.support import ROOT, grader, write

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "course"
    assert grader("new", folder).returncode == 0
    return folder


def edited(source, target, file, old, new):
    for name in ("exercises", "reference"):
        shutil.copytree(source / name, target / name)
    text = (target / file).read_text(encoding="utf-8")
    assert old in text
    return write(target, {file: text.replace(old, new)})


def test_a_new_course_is_proved_and_is_never_overwritten(fresh):
    run = grader("verify", "--course", fresh, "--seeds", 2, "--lang", "en")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "3 exercises proved, with no gap.")
    assert len((fresh / "exercises" / "median.yaml").read_text().splitlines()) <= 15
    assert grader("new", fresh).returncode == 2


@pytest.mark.parametrize(
    ("id", "file", "old", "new", "gap"),
    [
        ("median", "reference/week1.py", "sorted(values)", "list(values)", "gives `2.5`, not `3`"),
        ("median", "exercises/median.yaml", "int(-20, 20), 1, 8", "int(1, 2), 1, 1", "Only 2 different"),
        ("median", "exercises/median.yaml", "int(-20, 20), 1, 8", "int(3, 3), 1, 30", "one same result"),
        ("median", "exercises/median.yaml", "1, 8", "0, 8", "IndexError"),
        ("median", "exercises/median.yaml", "week1.median", "week1.mediane", "median.yaml, line 9"),
        (
            "shares",
            "reference/week1.py",
            "sum(counts)",
            "max(counts)",
            "the reference itself fails the property",
        ),
        ("shares", "exercises/mistakes.py", "100 *", "1 *", "No criterion catches it"),
        (
            "shares",
            "exercises/shares.yaml",
            "    variant: exercises.mistakes.percentages\n",
            "",
            "Nothing shows it",
        ),
        ("shares", "exercises/laws.py", "Program, counts:", "Program, count:", "the property takes `count`"),
        (
            "shares",
            "exercises/laws.py",
            "student.shares(counts)",
            "shares(counts)",
            "is not defined` (exercises/laws.py, line 7)",
        ),
        (
            "shares",
            "exercises/laws.py",
            '"Doubling every count should change no share."',
            'say("typo")',
            "laws.py, line 9",
        ),
        ("minutes", "exercises/minutes.yaml", "    reference: reference.minutes\n", "", "has no `reference`"),
    ],
)
def test_verify_finds_each_kind_of_gap(fresh, tmp_path, box, id, file, old, new, gap):
    course = load_course(edited(fresh, tmp_path, file, old, new))
    lines = prove(course, course.exercises[id], read_anchors(course).get(id, ()), box, 1)
    assert gap in " ".join(Translator("en")(each) for line in lines for each in line.gaps)


def test_a_wrong_logarithm_in_our_reference_fails_verify(tmp_path):
    course = edited(ROOT, tmp_path, "reference/trees.py", "base: float = 2)", "base: float = 3)")
    run = grader("verify", "--course", course, "-a", "ex13", "--lang", "en")
    assert run.returncode == 1
    assert re.search(r"GAP +anchor +entropy", run.stdout)


def test_the_published_schemas_are_current_and_accept_our_specs(fresh):
    for kind in KINDS:
        assert (ROOT / "docs" / "schema" / f"{kind}.json").read_text(encoding="utf-8") == schema_text(kind), (
            f"run: grader schema {kind} > docs/schema/{kind}.json"
        )
    validators = {kind: jsonschema.Draft202012Validator(json.loads(schema_text(kind))) for kind in KINDS}
    for path in [*(ROOT / "exercises").rglob("*.yaml"), *(fresh / "exercises").rglob("*.yaml")]:
        if path.name != "messages.yaml":
            validator = validators.get(path.stem, validators["exercise"])
            assert [
                each.message[:200] for each in validator.iter_errors(yaml.safe_load(path.read_bytes()))
            ] == [], path
    misspelt = {"title": "T", "statement": "S", "criteria": {"c": {"title": "C", "pionts": 1}}}
    assert not validators["exercise"].is_valid(misspelt)
