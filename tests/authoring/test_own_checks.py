"""A course adds a kind of check: that of examples/own-python."""

import json
import zipfile

import jsonschema
import pytest
import yaml

from grader import api
from grader.author.pack import build_pack
from grader.checks import load_course
from tests.support import CONFINES, ROOT, files_in, grader, write

FILES = files_in(ROOT / "examples" / "own-python")
LONG = f"print(1)\nprint({'1' * 50})\n"


@pytest.fixture
def tidy(tmp_path):
    write(tmp_path, {"class/ada/tidy.py": "print(1)\n", "class/bob/tidy.py": LONG})
    return write(tmp_path / "course", FILES)


def only(results):
    (criterion,) = results.submissions[0].criteria
    return criterion


def packed(course):
    return write(course.parent, {"p.zip": build_pack(load_course(course), "tidy").zipped}) / "p.zip"


def test_it_is_verified_and_checked_in_the_course_and_in_a_pack(tidy):
    assert api.verify(tidy, unconfined=not CONFINES).gaps == ()
    for course in (tidy, packed(tidy)):
        results = api.check(tidy.parent / "class/bob", "tidy", course=course)
        verdict = only(results).verdict
        assert (verdict.status, verdict.findings[0].place.line) == ("fail", 2)
        assert api.Translator("fr", results.templates)(verdict.message) == "Une ligne dépasse 40 caractères."


def test_it_grades_a_class_and_editing_it_regrades(tidy):
    def grades():
        options = {"course": tidy, "jobs": 1, "unconfined": not CONFINES}
        results = api.grade(tidy.parent / "class", "tidy", tidy.parent / "out", **options)
        return [each.grade.low for each in results.submissions]

    assert grades() == [20, 0]
    write(tidy, {"exercises/width.py": FILES["exercises/width.py"].replace("> columns", "> 2 * columns")})
    assert grades() == [20, 20]


def test_a_pack_goes_without_a_class_that_is_not_public(tidy):
    write(tidy, {"exercises/course.yaml": FILES["exercises/course.yaml"].replace("public", "# ")})
    pack = packed(tidy)
    assert not [name for name in zipfile.ZipFile(pack).namelist() if "width" in name]
    assert only(api.check(tidy.parent / "class/bob", "tidy", course=pack)).status == "skipped"


def test_the_schema_describes_it(tidy):
    validator = jsonschema.Draft202012Validator(json.loads(grader("schema", "--course", tidy).stdout))
    assert validator.is_valid(yaml.safe_load(FILES["exercises/tidy.yaml"]))
    assert not validator.is_valid(yaml.safe_load(FILES["exercises/tidy.yaml"].replace("columns", "colums")))


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("width: exercises.width.Absent", "cannot be loaded"),
        ("width: exercises.width.judge", "subclass of `Check`"),
        ("function: exercises.width.WidthCheck", "built-in"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_line(tidy, entry, problem):
    write(tidy, {"exercises/course.yaml": f"title: T\nchecks: {{{entry}}}"})
    with pytest.raises(api.UserError, match=rf"course\.yaml, line 2: .*{problem}"):
        load_course(tidy)
