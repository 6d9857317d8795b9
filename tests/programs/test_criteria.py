"""What an author can say in a spec, and who is blamed when the course is at fault."""

import msgspec
import pytest

from grader.grading.job import collect, grade_submission
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.reports.visible import for_students

HEAD = """\
title: T
statement: S
functions:
  f:
    arguments:
      xs: list(int(1, 9), 2, 5)
    reference: reference.r.f
criteria:
"""
SHARES = "def f(xs): return [x / sum(xs) for x in sorted(xs, reverse=True)]"


@pytest.fixture
def one(build):
    def one(criteria, reference=SHARES, laws="", head=HEAD):
        lines = "".join(f"  {key}: {{title: {key}, {text}}}\n" for key, text in criteria.items())
        files = {"exercises/e.yaml": head + lines, "reference/r.py": reference, "exercises/laws.py": laws}
        return build(files)

    return one


@pytest.mark.parametrize(
    ("script", "failing"),
    [
        (SHARES, ""),
        ("def f(xs): return tuple(x / sum(xs) for x in sorted(xs)[::-1])", ""),
        ("def f(xs): return [x / sum(xs) for x in xs]", "matches never-increases"),
        ("def f(xs): return sorted(xs)[::-1]", "matches sums-to-one any-order"),
        ("def f(xs):\n xs.sort(reverse=True)\n return [x / sum(xs) for x in xs]", "leaves-arguments"),
        ("def f(xs):\n for _ in range(999): pass\n return [x / sum(xs) for x in sorted(xs)[::-1]]", "ends"),
        ("def f(xs): xs", "matches sums-to-one never-increases leaves-arguments ends any-order"),
    ],
)
def test_each_stock_property_fails_on_its_own_fault(one, grade, script, failing):
    stock = {
        name: f"property: {name}"
        for name in ("matches", "sums-to-one", "never-increases", "leaves-arguments")
    }
    course = one({**stock, "ends": "property: ends, steps: 100", "any-order": "ignore: [order]"})
    assert [
        key for key, result in grade(course, "e", script).items() if result.status != "pass"
    ] == failing.split()


@pytest.mark.parametrize(
    ("status", "result"),
    [
        ("fail", "[x for x in xs if -x in xs]"),
        ("fail", "[xs.index(x) for x in xs]"),
        ("fail", "max(xs, key=xs.count)"),
        ("fail", "[sum(xs[:i]) for i in range(len(xs))]"),
        ("pass", "[x for known in [set(xs)] for x in xs if -x in known]"),
        ("pass", "[max(x, 0) for x in xs if xs[0] in xs and str(x)[0] in '-0123456789']"),
        ("pass", "[sum(xs), min(xs), max(xs), sorted(set(xs)), xs.count(0), isinstance(xs, list)]"),
    ],
)
def test_ends_counts_the_loops_inside_built_ins_and_no_other_property_does(one, grade, status, result):
    settings = f"steps: 2000, examples: 0, cases: [{{xs: {list(range(1, 501))}}}]"
    criteria = {"ends": f"property: ends, {settings}", "after": f"property: leaves-arguments, {settings}"}
    results = grade(one(criteria, "def f(xs): return sum(xs)"), "e", f"def f(xs): return {result}")
    assert (results["ends"].status, results["after"].status) == (status, "pass")


def test_a_dictionary_that_is_put_back_as_it_was_is_unchanged(one, grade):
    head = HEAD.replace("list(int(1, 9), 2, 5)", "dict(int(1, 9), bool, 2, 5)")
    course = one({"c": "property: leaves-arguments"}, "def f(xs): return len(xs)", head=head)
    script = "def f(xs):\n k = next(iter(xs))\n xs[k] = xs.pop(k)\n return 1"
    assert grade(course, "e", script)["c"].status == "pass"
    assert grade(course, "e", script.replace("= xs.pop", "= not xs.pop"))["c"].status == "fail"


def test_changing_in_place_and_raising_are_compared_too(one, grade):
    right = "def f(xs):\n if len(xs) == 2: raise ValueError\n xs.sort()"
    course = one(
        {"c": "points: 1"},
        right,
        head=HEAD.replace("    reference", "    raises: [ValueError]\n    reference"),
    )
    scripts = [
        right,
        right.replace("Value", "Key"),
        "def f(xs): xs.sort()",
        right.replace("xs.sort()", "return sorted(xs)"),
    ]
    assert [grade(course, "e", script)["c"].status for script in scripts] == ["pass", "fail", "fail", "fail"]


@pytest.mark.parametrize(
    ("law", "status", "points"),
    [
        ("return float('nan')", "error", 0),
        ("return 1.5", "error", 0),
        ("return 'yes'", "error", 0),
        ("return undefined", "error", 0),
        ("assert result == 0", "error", 0),
        ("return 0.25 if result == 7 else 1", "fail", 0.25),
        ("return result != 7", "fail", 0),
        ("assert len(result)", "fail", 0),
    ],
)
def test_a_property_at_fault_is_never_the_students_zero(one, grade, law, status, points):
    laws = f"def law(student, xs):\n    result = student.f(xs)\n    {law}"
    course = one({"law": "property: exercises.laws.law, examples: 5", "other": "property: ends"}, laws=laws)
    results = grade(course, "e", "def f(xs): return 7")
    assert (results["law"].status, results["law"].points, results["other"].status) == (status, points, "pass")


@pytest.mark.parametrize(
    "reference", ["raise OSError('broken')\n" + SHARES, "def f(xs): return 1 / 0", "def f(xs):\n while 1: 0"]
)
def test_a_broken_reference_is_the_graders_fault(one, grade, reference):
    result = grade(one({"c": "points: 1"}, reference), "e", SHARES)["c"]
    assert (result.status, result.pending) == ("error", True)


def test_ten_tenths_make_one(one, box):
    course = one({f"c{n}": f"points: 0.1, cases: [{{xs: [{n + 1}]}}], examples: 0" for n in range(10)})
    graded = grade_submission(course, course.assignment("e"), Submission("s", {"e.py": SHARES.encode()}), box)
    assert (graded.exercises[0].score, graded.grade.low) == ((1.0, 1.0, 1.0), 20)


def test_a_hidden_argument_reaches_no_student(one, box):
    course = one({"secret": "hidden: true, cases: [{xs: [424242]}], examples: 0", "shown": "points: 1"})
    script = b"seen = []\ndef f(xs):\n    seen.append(xs)\n    print(seen)\n    raise ValueError(seen)"
    graded = grade_submission(course, course.assignment("e"), Submission("s", {"e.py": script}), box)
    results = collect(course, "e", [graded])
    assert [each.status for each in graded.criteria] == ["fail", "fail"]
    assert b"424242" in msgspec.json.encode(results)
    assert b"424242" not in msgspec.json.encode(for_students(results))


def test_a_criterion_earns_nothing_without_what_it_needs(one, grade, said):
    course = one({"a": "points: 1", "b": "property: ends, needs: [a]", "c": "property: ends, needs: [b]"})
    results = grade(course, "e", "def f(xs): return 0")
    assert [(each.status, each.points) for each in results.values()] == [("fail", 0)] * 3
    assert "only once “a” passes" in said(results["b"])
    assert [each.points for each in grade(course, "e", SHARES).values()] == [1, 1, 1]
    broken = one({"a": "property: exercises.laws.absent", "b": "property: ends, needs: [a]"})
    assert grade(broken, "e", SHARES)["b"].status == "review"


@pytest.mark.parametrize(
    ("spec", "line", "remedy"),
    [
        (HEAD, 8, "criteria"),
        (HEAD + "  c:\n    title:", 10, "write a text"),
        (HEAD + "  c:\n    title: C\n    cases: [1900]", 11, "by name"),
        (HEAD + "  {}", 8, "at least 1"),
        (HEAD.replace("list(", "lst(") + "  c: {title: C}", 5, "use one of bool, int"),
        (HEAD.replace("2, 5", "5, 2") + "  c: {title: C}", 5, "smaller bound first"),
        (HEAD.replace("int(1, 9)", "int") + "  c: {title: C}", 5, "like int(0, 100)"),
        (HEAD.replace("    reference:", "    referance:") + "  c: {title: C}", 7, "Did you mean `reference`"),
        (HEAD + "  c:\n    title: C\n    property: sum-to-one", 11, "sums-to-one"),
        (HEAD + "  c:\n    title: C\n    function: g", 11, "one of f"),
        (HEAD + "  c:\n    title: C\n    needs: [c]", 11, "not an earlier criterion"),
        (HEAD + "  c:\n    title: C\n    cases:\n    - {ys: [1]}", 12, "arguments of `f` are xs"),
        (HEAD + "  c:\n    title: C\n    credit: {slip: 0.5}", 11, "no mistake `slip`"),
    ],
)
def test_a_spec_error_gives_the_file_the_line_and_the_remedy(build, spec, line, remedy):
    with pytest.raises(UserError) as raised:
        build({"exercises/e.yaml": spec})
    text = Translator("en")(raised.value.messages[0])
    assert f"e.yaml, line {line}:" in text
    assert remedy in text
