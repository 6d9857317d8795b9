"""Which examples a criterion takes without being told, and which failure it shows."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.author.verify import prove
from grader.checks import load_course
from grader.checks.function import examples, mutants, strategies
from grader.checks.function.check import FunctionCheck
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.thresholds import thresholds
from grader.model.errors import UserError
from grader.model.messages import Translator

t = Translator("en")
LEAP = "def f(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
SEARCH = "def f(x, seq):\n    return sum(item < x for item in seq)\n"


@pytest.fixture(scope="module")
def course_of(build):
    def course_of(arguments, reference, criteria="c: {title: C}", more=None):
        spec = f"title: T\nstatement: S\nfunctions:\n  f:\n    arguments: {arguments}\n"
        spec += f"    reference: reference.r.f\ncriteria:\n  {criteria}\n"
        return build({"exercises/e.yaml": spec, "reference/r.py": reference} | (more or {}))

    return course_of


@pytest.fixture(scope="module")
def leap(course_of):
    criteria = "c: {title: C}\n  secret: {title: H, hidden: true}"
    return course_of('{year: "int(1, 2400)"}', LEAP, criteria)


@pytest.fixture(scope="module")
def entries(box):
    def entries(course, key="c"):
        exercise = course.exercises["e"]
        with ReferenceRunners(course, exercise, box) as references:
            return examples.entries_of(references, FunctionCheck().plan(course, exercise, key))

    return entries


@pytest.fixture(scope="module")
def report(box):
    def report(course):
        lines = prove(course, course.exercises["e"], (), box, 1)
        return [
            " ".join(t(each) for line in lines for each in getattr(line, part)) for part in ("notes", "gaps")
        ]

    return report


@pytest.mark.parametrize(
    "rule",
    ["year % 4 == 0", "year % 4 == 0 and year % 100 != 0", "year % 400 == 0 or year % 100 > 0 == year % 2"],
)
def test_each_rule_of_leap_years_is_tried_with_no_case(leap, grade, pack_of, rule):
    script = f"def f(year): return {rule}"
    assert [each.status for each in grade(leap, "e", script).values()] == ["fail", "fail"]
    assert grade(pack_of(leap), "e", script)["c"].status == "fail"


def test_a_threshold_far_from_small_numbers_is_tried_on_both_sides(course_of, grade):
    reference = "LIMIT = 73519\ndef f(pay):\n    return 'high' if pay >= LIMIT else 'low'"
    course = course_of('{pay: "float(0, 1000000)"}', reference)
    scripts = [reference, reference.replace(">=", ">"), reference.replace("73519", "73518")]
    assert [grade(course, "e", script)["c"].status for script in scripts] == ["pass", "fail", "fail"]


DATE = """
def f(day, month, year):
    if month == 2:
        return day <= (29 if year % 4 == 0 and year % 100 != 0 else 28)
    return day <= (30 if month in (4, 6, 9, 11) else 31)
"""
JOINT_LIMITS = {
    "free delivery": (
        '{kg: "float(0, 50, 1)", km: "int(0, 2000)", express: bool, member: bool}',
        "def f(kg, km, express, member):\n    return member and kg <= 2 and km < 100 and not express",
        [("kg <= 2", "kg < 2"), ("km < 100", "km <= 100")],
    ),
    "a computed quantity": (
        '{kg: "float(40, 150, 1)", m: "float(1.4, 2.1)"}',
        "def f(kg, m):\n    return 'over' if kg / m**2 >= 25 else 'normal'",
        [(">= 25", "> 24.9"), ("kg / m**2", "round(kg / m**2, 1)")],
    ),
    "the end of February": (
        '{day: "int(1, 31)", month: "int(1, 12)", year: "int(1800, 2200)"}',
        DATE,
        [("29 if", "28 if"), ("else 28", "else 29"), (" and year % 100 != 0", ""), ("9, 11", "9")],
    ),
    "the end of an hour": (
        '{h: "int(0, 23)", m: "int(0, 59)", s: "int(0, 59)"}',
        "def f(h, m, s):\n    t = (3600 * h + 60 * m + s + 1) % 86400\n"
        "    return t // 3600, t // 60 % 60, t % 60",
        [(" % 86400", ""), ("t // 3600", "t and h")],
    ),
}


@pytest.mark.parametrize(("shapes", "reference", "slips"), JOINT_LIMITS.values(), ids=JOINT_LIMITS)
def test_a_limit_that_needs_several_arguments_just_so_is_tried(course_of, grade, shapes, reference, slips):
    course = course_of(shapes, reference)
    assert grade(course, "e", reference)["c"].status == "pass"
    assert [
        slip for slip in slips if grade(course, "e", reference.replace(*slip))["c"].status != "fail"
    ] == []


@settings(max_examples=20)
@given(st.integers(-900, 900))
def test_bisection_ends_on_both_sides_of_a_threshold(limit):
    strategy = st.integers(-1000, 1000)
    (zero,) = strategies.take(strategies.smallest(strategy), 1)
    known = strategies.moved(strategy, [(zero, 0, number) for number in range(-1000, 1001, 250)])
    found = thresholds(strategy, known, lambda values: [str(each.value > limit) for each in values])
    assert {each.value for each in found} == {limit, limit + 1}


def test_a_script_has_its_boundaries_too(build, grade):
    reference = "print('free' if int(input()) >= 4950 else 'paid')"
    criterion = "{check: output, title: C, reference: reference.r, lines: {total: 'int(0, 9999)'}}"
    course = build(
        {
            "exercises/e.yaml": f"title: T\nstatement: S\ncriteria: {{c: {criterion}}}",
            "reference/r.py": reference,
        }
    )
    assert [grade(course, "e", each)["c"].status for each in (reference, reference.replace(">=", ">"))] == [
        "pass",
        "fail",
    ]


def test_a_shortcut_that_changes_no_result_is_still_taken(course_of, entries):
    reference = "def f(n):\n    if n == 4321:\n        return n * 2\n    return n * 2"
    code = mutants.ReferenceCode(mutants.CourseProgram({"reference/r.py": reference}), ["f"])
    assert {"if-true", "if-false"} <= {each.edit.kind for each in code.mutants()}
    assert {"n": 4321} in [each.example for each in entries(course_of('{n: "int(0, 99999)"}', reference))]


def test_the_smallest_inputs_are_all_tried(course_of, grade, said):
    course = course_of('{x: "int(-500, 500)", seq: "tupled(sorted(list(int(-500, 500), 0, 9)))"}', SEARCH)
    wrong = SEARCH.replace("return", "return (seq == (x,) and x != 0) +")
    assert "`f(1, (1,))` fails" in said(grade(course, "e", wrong)["c"])


def test_no_example_is_added_at_a_tie_that_rounding_decides(course_of, grade, entries):
    """0.01 + 0.06 is below 0.07, and 0.07 - 0.06 is above 0.01."""
    shapes = '{a: "float(0, 50)", b: "float(0, 50)", c: "float(0, 100)"}'
    course = course_of(shapes, "def f(a, b, c):\n    return a + b < c")
    added = [each.example.values() for each in entries(course) if each.origin != "drawn"]
    assert len(added) > 20
    assert [(a, b, c) for a, b, c in added if a % 0.25 and b % 0.25 and abs(a + b - c) < 1e-9] == []


def test_verify_lists_the_mutants_that_survive(course_of, report, leap):
    reference = "def f(year):\n    if year > 9000:\n        return 0\n    return year // 2\n"
    notes, gaps = report(course_of('{year: "int(1, 60)"}', reference))
    assert "reference/r.py, line 2: `year > 9000` is never true" in notes
    assert "line 4" not in notes and not gaps
    assert "No mutant survives" in report(leap)[0]
    few = course_of("[year]", LEAP, "c: {title: C, cases: [f(2023), f(2024)]}")
    assert "`True` in place of `year % 100 != 0" in report(few)[0]


def test_a_small_input_that_stops_the_reference_is_a_gap_and_costs_no_student(course_of, report, grade):
    reference = "def f(a, b):\n    return 1 / ((a - 2) ** 2 + (b - 3) ** 2)"
    course = course_of('{a: "int(0, 99999)", b: "int(0, 99999)"}', reference)
    assert grade(course, "e", reference)["c"].status == "pass"
    gap = (
        "line 8: on `f(2, 3)` the reference stops with `ZeroDivisionError: division by zero` (reference/r.py"
    )
    assert gap in report(course)[1]


def test_a_pack_holds_no_example_of_a_hidden_criterion(leap, entries, pack_of):
    public = msgspec.json.decode((pack_of(leap).root / "exercises/frozen/e.c.json").read_bytes())["examples"]
    hidden = [each.example for each in entries(leap, "secret")]
    assert len(hidden) >= 100 and len(public) > 75
    assert [each for each in hidden if each in public] == []


def test_a_hidden_criterion_on_few_inputs_tries_the_unseen_ones_and_is_a_gap(course_of, entries, report):
    shown = "c: {title: C, examples: 0, cases: [f(1), f(2), f(3), f(4), f(5), f(6)]}"
    course = course_of(
        '{year: "int(1, 8)"}', LEAP, shown + "\n  secret: {title: H, hidden: true, examples: 5}"
    )
    years = {each.example["year"] for each in entries(course, "secret")}
    assert len(years) >= 5 and {7, 8} < years
    assert "Its examples are not hidden: `c`" in report(course)[1]


def test_examples_are_made_once_and_again_when_the_course_changes(course_of, entries, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    inputs = "from hypothesis import strategies as st\nyears = st.tuples(st.integers(1, 500))"
    settings = "[year]", LEAP, "c: {title: C, examples: 30, inputs: exercises.i.years}"
    first = entries(course := course_of(*settings, {"exercises/i.py": inputs}))
    (file,) = (path for path in (tmp_path / "examples").iterdir() if not path.suffix)
    with monkeypatch.context() as patch:
        patch.delattr(strategies, "draw")
        assert entries(load_course(course.root)) == first
    file.write_bytes(file.read_bytes()[:-9])
    assert entries(load_course(course.root)) == first
    monkeypatch.setenv("GRADER_CACHE", str(file))  # where no folder can be made
    assert entries(load_course(course.root)) == first
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    other = course_of(*settings, {"exercises/i.py": inputs.replace("1, 500", "501, 900")})
    assert min(each.example["year"] for each in entries(other)) == 501


@pytest.mark.parametrize(
    ("cases", "body", "shown"),
    [
        ("[]", "return sum(xs) - any(x >= 617 for x in xs)", "`f([617])` fails"),
        ("[{xs: [900, 1, 800, 2, 700]}]", "return sum(xs) - any(x >= 617 for x in xs)", "`f([617])` fails"),
        ("[{xs: [5000, 1]}]", "return sum(xs) - any(x > 1000 for x in xs)", "`f([5000, 1])` fails"),
        ("[]", "return sum(xs) if len(xs) < 7 else xs[99]", "`f([0, 0, 0, 0, 0, 0, 0])` fails"),
    ],
)
def test_the_failure_shown_is_the_simplest(course_of, grade, said, cases, body, shown):
    course = course_of(
        '{xs: "list(int(0, 1000), 0, 12)"}', "f = lambda xs: sum(xs)", f"c: {{title: C, cases: {cases}}}"
    )
    assert shown in said(grade(course, "e", f"def f(xs):\n    {body}")["c"])


def test_shrinking_does_not_depend_on_who_came_before(course_of, grade, said):
    course = course_of('{xs: "list(int(0, 1000), 0, 12)"}', "f = lambda xs: sum(xs)")
    for limit in (617, 617, 618, 616, 618):
        script = f"def f(xs):\n    return sum(xs) - any(x >= {limit} for x in xs)"
        assert f"`f([{limit}])` fails" in said(grade(course, "e", script)["c"])


def test_shrinking_keeps_the_failure_that_was_judged(course_of, grade, said, entries):
    """Just below the failing example lies another fault, on an input that no example has."""
    course = course_of('{n: "int(0, 1000000)"}', "f = lambda n: n")
    first = min(each.example["n"] for each in entries(course) if each.example["n"] > 5000)
    known = {each.example["n"] for each in entries(course)}
    script = (
        f"def f(n):\n    if n < {first} and n not in {known}: raise KeyError\n    return n - (n >= {first})"
    )
    assert f"`f({first})` fails. It gives" in said(grade(course, "e", script)["c"])


def test_cases_hold_tuples(course_of, grade, said):
    cases = '[{x: 1, seq: [[1, 2]]}, {x: 2, seq: "((3, 4),)"}, "f(3, seq=((5, 6), (7, 8)))"]'
    shapes = '{x: "int(0, 9)", seq: "tuple(tuple(int(0, 9), int(0, 9)), 0, 3)"}'
    course = course_of(
        shapes, "def f(x, seq): return len(seq) + x", f"c: {{title: C, examples: 12, cases: {cases}}}"
    )
    script = "def f(x, seq): return len(seq + ()) + x + 0 * hash(seq)"
    assert grade(course, "e", script)["c"].status == "pass"
    assert "`f(1, ((1, 2),))` fails" in said(grade(course, "e", script + " - (seq == ((1, 2),))")["c"])


@pytest.mark.parametrize(
    ("arguments", "criterion", "words"),
    [
        ('{xs: "distinct(bool, 3)"}', "", "more distinct items than there are"),
        ('{a: "int(0, 9)", b: "list(bool, 5, a)"}', "", "a bound that depends on another argument"),
        ('{a: "int(0, b)", b: "int(5, 9)"}', "", "b is not an earlier argument"),
        ("{a: int(0, 9)}", "", "put the shape in quotes"),
        ('{a: "int(0 9)"}', "", "check its commas"),
        ('{a: "int(0, 9)", b: null}', "cases: [{a: 1, b: 2}]", "the cases alone with `examples: 0`"),
        ("[a]", "examples: 0", "nothing would be tried"),
        ("[a]", "cases: [{a: (1, 2)}]", "YAML cut a value at its comma"),
        ("[a]", 'cases: ["f(1, 2)"]', "the arguments of `f` are a"),
        ("[a]", "inputs: reference.r.NUMBERS", "not a Hypothesis strategy"),
        ("[a]", "cases: [f(0)]", "on `f(0)` the reference stops with `ZeroDivisionError"),
        ("[a]", "cases: [f(2)]", "gives `<object object>`, which cannot be compared"),
    ],
)
def test_an_authors_slip_is_put_in_the_authors_words(course_of, report, arguments, criterion, words):
    reference = "NUMBERS = [1, 2]\ndef f(a, b=0): return object() if 1 / a < 1 else 0"
    try:
        text = report(course_of(arguments, reference, f"c: {{title: C, {criterion}}}"))[1]
    except UserError as error:
        text = str(error)
    assert words in text and "e.yaml, line " in text
    assert not any(dump in text for dump in ("Call(", "Outcome(", "Message(", "hypothesis."))
