"""Whatever is typed in an answer sheet, each question gets a verdict that can be stored and shown."""

import math
import re
from fractions import Fraction

import pytest

from grader.checks import model_answer
from grader.checks.answer.arithmetic import evaluate, parse, plain_notation
from grader.checks.answer.spec import questions, solved
from grader.grading.job import assemble, collect, grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.reports.student import student_page
from grader.sandbox import Sandbox
from tests.fuzz.mutations import cases, damaged_text
from tests.support import SAMPLES

UNUSED = Sandbox()  # it starts nothing until asked


@pytest.fixture(scope="module")
def by_kind(course):
    """Questions and their model answers, grouped so that rare kinds are tried as often as numbers."""
    kinds = {}
    for exercise in course.exercises.values():
        for key, spec in questions(exercise).items():
            if not spec.model and (answer := solved(course, exercise, key)).value is not None:
                text = model_answer(course, exercise, key).answer
                kinds.setdefault(type(answer.kind).__name__, []).append((exercise.id, key, text))
    return kinds


def faults(course, id, text, shown=False):
    submission = Submission("s", {"answers.yaml": text.encode()})
    result = grade_exercise(course, course.exercises[id], submission, UNUSED)
    if shown:
        results = collect(course, id, [assemble(course.assignment(id), submission, (result,))])
        student_page(results, results.submissions[0], Translator("fr", results.templates)).encode()
    return [(text[:300], each.fault[-600:]) for each in result.criteria if each.status == "error"][:1]


def test_a_damaged_answer_never_breaks_the_grader(course, by_kind):
    found = []
    for chance in cases(1500, "answers"):
        kind = by_kind[chance.choice(sorted(by_kind))]
        id, key, text = chance.choice(kind)
        typed = damaged_text(text, chance, [chance.choice(kind)[2]])
        layout = chance.choice(["{}", "{}", "'{}'", "|\n    {}", "\n    - {}"])
        found += faults(course, id, f"{id}:\n  {key}: {layout.format(typed)}\n", chance.random() < 0.05)
    assert found == []


def test_a_damaged_sheet_never_breaks_the_grader(course, by_kind):
    ids = sorted({id for kind in by_kind.values() for id, _, _ in kind})
    sheets = [path.read_text("utf-8") for path in sorted(SAMPLES.glob("sheet/*/answers.yaml"))]
    found = []
    for chance in cases(600, "sheets"):
        id, sheet = chance.choice(ids), chance.choice(sheets)
        part = sheet[max(0, sheet.find(f"{id}:")) :][:500]
        found += faults(course, id, damaged_text(part, chance, [sheet[:200], f"{id}: {{", f"{id}."]))
    assert found == []


def expression(chance, depth):
    """As a student writes it, and as Python does."""
    if not depth or chance.random() < 0.2:
        number = chance.choice(
            [str(chance.randint(1, 12)), f"{chance.randint(0, 9)}.{chance.randint(1, 99)}"]
        )
        return chance.choice([number, number.replace(".", ",")]), f"Fraction('{number}')"
    (a, python_a), (b, python_b) = expression(chance, depth - 1), expression(chance, depth - 1)
    typed, python = chance.choice(
        [
            *((f"{{}}{sign}{{}}", f"{{}}{sign}{{}}") for sign in "+-*/"),
            ("{} × ({})", "{}*({})"),
            ("[{}] ÷ {}", "({})/{}"),
            ("−({})^2 + {}", "-({})**2 + {}"),
            ("({})² - -{}", "({})**2 - -{}"),
            ("2^-2*{} + {}", "2**Fraction(-2)*{} + {}"),
        ]
    )
    return typed.format(a, b), python.format(python_a, python_b)


def test_arithmetic_agrees_with_pythons():
    for chance in cases(600, "arithmetic"):
        typed, python = expression(chance, 3)
        try:
            expected = eval(python, {"Fraction": Fraction})
        except ZeroDivisionError:
            expected = math.nan
        assert evaluate(parse(plain_notation(typed))) == pytest.approx(expected, nan_ok=True), typed


def test_spaces_and_case_leave_a_right_answer_right(course, by_kind):
    for chance in cases(300, "spacing"):
        id, key, text = chance.choice(by_kind[chance.choice(sorted(by_kind))])
        parts = re.split(r"([][(){}|&*^]|, )", text)
        typed = "".join(part + chance.choice(["", "", " ", "\u00a0", "\t"]) for part in parts)
        typed = chance.choice([str, str.lower, str.upper])(typed)
        submission = Submission("s", {"answers.yaml": f"{id}:\n  {key}: {typed}\n".encode()})
        results = grade_exercise(course, course.exercises[id], submission, UNUSED).criteria
        assert next(each.status for each in results if each.id == f"{id}.{key}") == "pass", (id, key, typed)
