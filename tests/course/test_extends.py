"""A course that holds only what differs from another."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import api
from grader.author.gradescope import autograder_zip
from grader.author.pack import build_pack
from grader.author.schema import schema_text
from grader.author.verify import read_anchors
from grader.checks import load_course
from grader.course.statement import statement
from grader.grading.cache_keys import CourseDigests
from grader.grading.plan import Plan
from grader.model.errors import UserError
from grader.reports.model_answers import course_of, model_answers
from tests.support import CONFINES, confines, examples_in, write

SUMS = """\
title: Sums
statement: Add {{ a }} and {{ b }}.
data: {a: 2, b: 3}
mistakes:
  product: {title: Multiplied}
  difference: {title: Subtracted}
each: {check: answer, solver: exercises.solvers.sums, credit: {product: 0.5, difference: 0.25}}
criteria:
  total: {title: Total, points: 2}
  double: {title: Double}
"""
BASE = {
    "exercises/course.yaml": "title: Base\nassignments:\n  one: {title: One, exercises: [sums, peek]}\n"
    "  two: {title: Two, exercises: [peek]}\n",
    "exercises/week/sums.yaml": SUMS,
    "exercises/week/peek.yaml": "title: Peek\nstatement: Look.\nfile: peek.py\nfiles: [table.csv]\n"
    "criteria:\n  suite: {check: tests, title: Suite, suite: peek_test.py}\n",
    "exercises/week/peek_test.py": "import peek\n\ndef test_blind():\n    assert peek.seen() == ['base']\n",
    "exercises/week/table.csv": "base",
    "exercises/week/messages.yaml": "hello: {en: Hello, fr: Bonjour}\n",
    "exercises/solvers.py": "from grader.authoring import Answer, Count\nfrom reference.sums import add\n\n"
    "def sums(a: int, b: int):\n"
    "    return {'total': Answer(Count(), add(a, b)), 'double': Answer(Count(), 2 * add(a, b))}\n",
    "exercises/anchors.yaml": "sums:\n"
    "  - {source: Known, call: reference.sums.add, arguments: [1, 1], gives: 2}\n",
    "reference/sums.py": "def add(a: int, b: int) -> int:\n    return a + b\n",
}


def child_of(folder, files=None, more=""):
    write(folder / "base", BASE)
    own = {
        f"exercises/{name}" if "reference/" not in name else name: it for name, it in (files or {}).items()
    }
    return write(folder / "child", {"exercises/course.yaml": f"extends: ../base\n{more}", **own})


def test_the_manuals_example_changes_the_bundled_course_and_keeps_the_rest(tmp_path):
    course, bundled = load_course(write(tmp_path, examples_in("reference/courses.md"))), load_course()
    mine, theirs = (each.exercises["perceptron"].criteria for each in (course, bundled))
    assert list(mine) == [key for key in theirs if key != "types"]
    assert mine["learning"].points == 10
    assert mine["learning"].credit == theirs["learning"].credit | {"strict-threshold": 1}
    assert (mine["figure"].hint.en[:7], mine["figure"].hint.fr) == ("Use the", theirs["figure"].hint.fr)
    assert course.assignment("perceptron").deadline.day == 20
    assert course.assignment("sheet").exercises == bundled.assignment("sheet").exercises[1:]
    assert course.settings.mistakes == bundled.settings.mistakes
    assert course.templates == bundled.templates
    assert read_anchors(course) == read_anchors(bundled)
    unchanged = bundled.exercises.keys() - {"perceptron", "ex01"}
    assert all(course.exercises[id] == bundled.exercises[id] for id in unchanged)


@settings(max_examples=15)
@given(
    st.lists(st.dictionaries(st.sampled_from(["total", "double"]), st.integers(0, 9)), min_size=1, max_size=4)
)
def test_along_a_chain_the_last_to_speak_wins(tmp_path_factory, changes):
    folder, expected = tmp_path_factory.mktemp("chain"), {"total": 2, "double": 1}
    write(folder / "0", BASE)
    for number, change in enumerate(changes, 1):
        spec = json.dumps({"criteria": {key: {"points": points} for key, points in change.items()}})
        parent = f"{'../' * (1 + number % 2)}{number - 1}"  # from the course's folder, or from course.yaml
        files = {"exercises/course.yaml": f"extends: {parent}", f"exercises/in{number}/sums.yaml": spec}
        last, expected = write(folder / str(number), files), expected | change
    assert {
        key: each.points for key, each in load_course(last).exercises["sums"].criteria.items()
    } == expected


def test_data_texts_messages_and_shared_credits_change_one_at_a_time(tmp_path):
    spec = "title: {fr: Sommes}\ndata: {b: 5}\ncriteria:\n  total: {credit: {product: 1}}\n"
    course = load_course(child_of(tmp_path, {"sums.yaml": spec, "messages.yaml": "hello: {fr: Salut}"}))
    sums = course.exercises["sums"]
    assert (sums.title.en, sums.title.fr, statement(course, sums, "en")) == ("Sums", "Sommes", "Add 2 and 5.")
    assert sums.criteria["total"].credit == {"product": 1, "difference": 0.25}
    assert sums.criteria["double"].credit == {"product": 0.5, "difference": 0.25}
    assert (course.templates["hello"].en, course.templates["hello"].fr) == ("Hello", "Salut")


def test_an_exercise_leaves_with_its_anchors_and_an_assignment_with_its_last_exercise(tmp_path):
    course = load_course(child_of(tmp_path, more="without: [peek]"))
    assert {name: each.exercises for name, each in course.settings.assignments.items()} == {"one": ("sums",)}
    assert read_anchors(load_course(child_of(tmp_path, more="without: [sums]"))) == {}


def test_paths_start_from_the_spec_that_holds_them(tmp_path):
    files = {"peek.yaml": "files: [table.csv, more.yaml]", "more.yaml": "a: 1", "week/table.csv": "child"}
    course = load_course(child_of(tmp_path, files))
    assert course.support_files(course.exercises["peek"]) == {"table.csv": b"child", "more.yaml": b"a: 1"}


@pytest.mark.parametrize(
    ("files", "more", "place", "cause"),
    [
        ({"sums.yaml": "criteria:\n  total:\n    points: many"}, "", "sums.yaml, line 3", "`points`"),
        ({"sums.yaml": "criteria:\n  totl: {points: 1}"}, "", "sums.yaml, line 2", "closest: `total`"),
        ({"sums.yaml": "criteria:\n  total:\n  double: {}"}, "", "sums.yaml, line 2", "has no value"),
        ({"sums.yaml": "criteria:\n  total: {credit: {prodct: 1}}"}, "", "sums.yaml, line 2", "`product`"),
        ({"sums.yaml": "\neach: {hiden: true}"}, "", "sums.yaml, line 2", "`hidden`"),
        ({"sum.yaml": "criteria: {total: {points: 1}}"}, "", "sum.yaml, line 1", "closest: `sums`"),
        ({"peek.yaml": "\nfiles: [table.csv]", "table.csv": ""}, "", "peek.yaml, line 2", "exercises/week/"),
        ({"messages.yaml": "helo: {fr: Salut}"}, "", "messages.yaml, line 1", "`helo`"),
        ({}, "assignments:\n  one: {deadline: soon}", "course.yaml, line 3", "deadline"),
        ({}, "without: [sms]", "course.yaml, line 2", "`sums`"),
        ({"course.yaml": "\nextends: ../bass"}, "", "course.yaml, line 2", "is not a course"),
        ({"course.yaml": "extends: ."}, "", "course.yaml, line 1", "extending itself"),
        ({"course.yaml": "title: A\nwithout: [a]"}, "", "course.yaml, line 2", "`extends` is missing"),
    ],
)
def test_a_fault_of_the_child_is_placed_in_its_file(tmp_path, files, more, place, cause):
    with pytest.raises(UserError) as raised:
        load_course(child := child_of(tmp_path, files, more))
    assert str(raised.value).startswith(str(child / "exercises" / place))
    assert cause in str(raised.value)


def test_a_fault_of_the_parent_is_placed_in_its_file(tmp_path):
    child = child_of(tmp_path, {"sums.yaml": "criteria: {total: {hint: Add.}}"})
    spec = tmp_path / "base/exercises/week/sums.yaml"
    spec.write_text(SUMS.replace("points: 2", "points: -2"))
    with pytest.raises(UserError) as raised:
        load_course(child)
    assert str(raised.value).startswith(f"{spec}, line 9")
    write(tmp_path / "base", {"exercises/course.yaml": "extends: ../child"})
    with pytest.raises(UserError, match="extending itself"):
        load_course(child)


def test_an_edit_of_either_course_changes_the_cache_key_of_that_exercise_alone(tmp_path):
    child = child_of(tmp_path, {"sums.yaml": "data: {b: 5}"})

    def keys():
        return CourseDigests(load_course(child), ["sums", "peek"]).digests

    seen = [keys()]
    assert keys() == seen[0]
    for edit in ({"child/exercises/sums.yaml": "data: {b: 6}"}, {"base/reference/sums.py": "add = max"}):
        write(tmp_path, edit)
        seen.append(keys())
    assert [len({each[id] for each in seen}) for id in ("sums", "peek")] == [3, 1]


def test_a_childs_module_grades_shows_model_answers_and_is_shipped(tmp_path):
    child = child_of(
        tmp_path, {"reference/sums.py": "def add(a: int, b: int) -> int:\n    return a + b + 10\n"}
    )
    work = write(tmp_path / "class", {"ana/answers.yaml": "sums: {total: 15, double: 10}"})
    results = api.grade(work, "sums", tmp_path / "out", course=child, jobs=1, unconfined=not CONFINES)
    assert [each.status for each in results.submissions[0].criteria] == ["pass", "fail"]
    course = course_of(results)
    assert model_answers(course, results)["sums.double", ""].answer == "30"

    (pack := tmp_path / "pack.zip").write_bytes(build_pack(course, "sums", with_answers=True).zipped)
    zipfile.ZipFile(io.BytesIO(autograder_zip(course, "sums", "en", ()))).extractall(tmp_path / "upload")
    (tmp_path / "base").rename(tmp_path / "gone")
    for shipped in (pack, tmp_path / "upload/course"):
        (checked,) = api.check(work / "ana", "sums", course=shipped).submissions
        assert [each.status for each in checked.criteria] == ["pass", "fail"]


def test_a_mistake_that_is_made_free_is_no_gap(tmp_path):
    solver = BASE["exercises/solvers.py"].replace("add(a, b))", "add(a, b), slips={'product': a * b})", 1)
    spec = "mistakes: {difference: null}\neach: {credit: {product: 1, difference: null}}\n"
    child = child_of(tmp_path, {"sums.yaml": spec, "solvers.py": solver})
    found = api.verify(child, "sums", unconfined=not CONFINES)
    assert found.ok, found.gaps
    assert {line.kind for line in found.lines["sums"]} >= {"mistake", "anchor"}


def test_the_instructors_guide_sets_three_assignments(tmp_path):
    course = load_course(write(tmp_path, examples_in("guides/instructor.md")))
    assert [course.assignment(name).out_of for name in ("lab1", "lab2", "exam")] == [20, 10, 20]


@confines
def test_student_code_is_kept_from_every_course_of_the_chain(tmp_path):
    course = load_course(child := child_of(tmp_path))
    worker = load_course(course.root)  # as a worker is given it
    with Plan(course.root, "two").sandbox(worker) as sandbox:
        assert {child / "exercises", tmp_path / "base/reference"} <= set(sandbox._view.hidden)
    secrets = [str(each / "exercises/course.yaml") for each in (child, tmp_path / "base", course.root)]
    script = (
        f"def seen():\n    found = []\n    for path in ['table.csv', *{secrets}]:\n"
        "        try:\n            found.append(open(path).read())\n"
        "        except OSError:\n            pass\n"
        "    return found\n"
    )
    (checked,) = api.check(write(tmp_path / "ana", {"peek.py": script}), "two", course=child).submissions
    assert checked.criteria[0].status == "pass"


def test_the_schema_of_a_child_requires_nothing(tmp_path):
    assert "required" not in json.loads(schema_text("exercise", load_course(child_of(tmp_path))))
    assert "required" in json.loads(schema_text("exercise", load_course(tmp_path / "base")))
