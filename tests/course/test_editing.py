"""An instructor edits a spec and nothing else."""

import shutil

import pytest

from grader.checks import load_course, model_answer
from grader.course.statement import statement
from grader.model.errors import UserError
from grader.model.messages import Translator


@pytest.fixture
def edited(course, tmp_path):
    def edited(id, before, after):
        for folder in ("exercises", "reference"):
            shutil.copytree(course.root / folder, tmp_path / folder)
        (path,) = tmp_path.rglob(f"{id}.yaml")
        text = path.read_text(encoding="utf-8")
        assert before in text
        path.write_text(text.replace(before, after, 1), encoding="utf-8")
        return load_course(tmp_path)

    return edited


def test_answers_and_statements_follow_a_table(edited):
    course = edited("ex11", "81           78        false  N", "99           78        false  P")
    assert model_answer(course, course.exercises["ex11"], "error_t1").answer == "2/7"
    assert model_answer(course, course.exercises["ex15"], "tree").answer.startswith("num(P,N,")
    assert "| 99 |" in statement(course, course.exercises["ex14"], "fr")


def test_a_copy_with_other_data_has_other_answers(course):
    exercise = course.exercises["ex20"]
    variant = exercise.model_copy(update={"data": exercise.data | {"p": "1/2"}})
    assert [model_answer(course, e, "q4_expected").answer for e in (exercise, variant, exercise)] == [
        "5",
        "10",
        "5",
    ]


@pytest.mark.parametrize(
    ("id", "before", "after", "cause"),
    [
        ("ex02", "0.2   1", "0.3   1", "add up to 1"),
        ("ex02", "0.2   1", "0.2", "has 2 cells, not 3"),
        ("ex02", "solvers.professions", "solvers.jobs", "cannot be loaded"),
        ("ex02", "  error_bayes:", "  error_best:", "no answer for `error_best`"),
        ("ex02", "accuracy]", "acuracy]", "no mistake `acuracy`"),
        ("ex02", "{{ classes", "{{ klasses", "statement cannot be filled in"),
        ("ex14", "borrows: [ex11]", "borrows: [ex99]", "no spec has the id `ex99`"),
        ("ex17", "1   moyen ", "1   moyne ", "moyne is not a value of M"),
    ],
)
def test_a_bad_edit_names_its_file_line_and_cause(edited, id, before, after, cause):
    with pytest.raises(UserError) as caught:
        course = edited(id, before, after)
        for key in course.exercises[id].criteria:
            model_answer(course, course.exercises[id], key)
        statement(course, course.exercises[id], "en")
    said = Translator("en")(caught.value.messages[0])
    assert f"{id}.yaml, line " in said and cause in said
