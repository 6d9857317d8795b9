"""The search for a fix, for each kind of check. The programs are made up."""

import ast
import json
import textwrap
from functools import partial

import pytest

from grader.grading.job import grade_exercise
from grader.marks.apply import _released
from grader.marks.decisions import Release
from grader.model.exhibits import Table
from grader.model.messages import Text
from grader.model.results import ExerciseResult, SubmissionResult
from grader.model.submission import Submission
from grader.model.verdicts import Status
from grader.reports.visible import visible

PLACE = """
def place(value, items):
    for index, item in enumerate(items):
        if value <= item:
            return index
    return len(items)
"""
POSITIVE = """
def mean_positive(values):
    total = 0
    count = 0
    for value in values:
        if value > 0:
            total += value
            count += 1
    return total / max(count, 1)
"""
COUNTER = """
class Counter:
    def __init__(self, limit):
        self.limit, self.count = limit, 0

    def tick(self):
        self.count += 1
        if self.count >= self.limit:
            self.count = 0
        return self.count
"""
SUM = "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    total += i\nprint('Sum:', total)\n"
LEAP = "def leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
SCORES = "marks = [12, 9, 10, 17]\nkept = [m for m in marks if m >= 10]\nbest, count = max(kept), len(kept)\n"
CHART = "import matplotlib.pyplot as plt\nxs = list(range(5))\nplt.plot(xs, [2 * x + 1 for x in xs])\n"
PLACE_SPEC = """
title: Place
statement: s
functions:
  place:
    arguments: {value: "int(-9, 9)", items: "sorted(list(int(-9, 9), 0, 6))"}
    reference: reference.place.place
criteria:
  right: {check: function, title: Right, points: 10, examples: 20}
  secret: {check: function, title: Secret, hidden: true, examples: 10}
"""


@pytest.fixture(scope="module")
def exercises(build):
    def spec(criteria, rest=""):
        return f"title: T\nstatement: s\n{rest}criteria:\n" + "".join(f"  {each}\n" for each in criteria)

    matches = "right: {check: function, title: R, examples: 20}"
    mean = (
        "functions:\n  mean_positive:\n    arguments: {values: 'list(int(-9, 9), 0, 6)'}\n"
        "    reference: reference.positive.mean_positive\n"
    )
    return build(
        {
            "reference/place.py": PLACE,
            "reference/positive.py": POSITIVE,
            "reference/counter.py": COUNTER,
            "reference/total.py": SUM,
            "reference/scores.py": SCORES,
            "reference/chart.py": CHART,
            "exercises/place.yaml": PLACE_SPEC + "slips: {syntax: 0.8, line: 0.5}\n",
            "exercises/lenient.yaml": spec([matches], mean),
            "exercises/positive.yaml": spec([matches, "rules: {check: code, title: C, forbid: [len]}"], mean),
            "exercises/counter.yaml": spec(
                ["right: {check: class, title: R, examples: 10}"],
                "classes:\n  Counter:\n    arguments: {limit: 'int(1, 3)'}\n    methods: {tick: }\n"
                "    reference: reference.counter.Counter\n",
            ),
            "exercises/total.yaml": spec(
                ["right: {check: output, title: R, reference: reference.total, lines: {n: 'int(0, 9)'}}"]
            ),
            "exercises/leap.yaml": spec(["right: {check: tests, suite: leap_test.py}"]),
            "exercises/leap_test.py": """
                import pytest
                from leap import leap

                @pytest.mark.parametrize("year", [2024, 2000, 1996])
                def test_leap(year):
                    assert leap(year)

                @pytest.mark.parametrize("year, reason", [(1900, "century"), (2023, "odd")])
                def test_common(year, reason):
                    assert not leap(year)

                def test_with_a_fixture(tmp_path):
                    assert leap(4)
                """,
            "exercises/ticks.yaml": spec(["right: {check: tests, suite: ticks_test.py}"]),
            "exercises/ticks_test.py": """
                import unittest
                from ticks import Counter

                class Ticks(unittest.TestCase):
                    def setUp(self):
                        self.counter = Counter(3)

                    def test_counts(self):
                        self.assertEqual([self.counter.tick(), self.counter.tick()], [1, 2])

                    def test_wraps(self):
                        self.assertEqual([self.counter.tick() for _ in range(4)], [1, 2, 0, 1])
                """,
            "exercises/scores.yaml": spec(
                [
                    f"{name}: {{check: variable, title: R, name: {name}, reference: reference.scores}}"
                    for name in ("best", "count")
                ]
            ),
            "exercises/chart.yaml": spec(["right: {check: figure, title: R, reference: reference.chart}"]),
        }
    )


@pytest.fixture(scope="module")
def grade(grade):
    return partial(grade, fixes=True)


def notebook(*cells):
    return {"place.ipynb": json.dumps({"cells": [{"cell_type": k, "source": text} for k, text in cells]})}


def slipped(source, right, wrong):
    assert right in source
    return source.replace(right, wrong)


@pytest.mark.parametrize(
    ("id", "source", "right", "wrong", "line", "words"),
    [
        ("place", PLACE, "<=", "<", 4, "the comparison"),
        ("place", PLACE, "return index", "print(index)", 5, "printing a value"),
        ("place", PLACE, "    return len(items)\n", "", 5, "without a `return`"),
        ("place", PLACE, "    return len", "        return len", 6, "the indentation"),
        ("place", PLACE, "enumerate(items)", "enumerate(item_list)", 3, "the names"),
        ("place", PLACE, "item:", "item", 4, "how the line ends"),
        ("positive", POSITIVE, "total += value", "total = value", 7, "operators"),
        ("counter", COUNTER, ">=", ">", 8, "the comparison"),
        ("total", SUM, "n + 1", "n", 3, "off by one"),
        ("scores", SCORES, ">=", ">", 2, "the comparison"),
        ("chart", CHART, "+ 1", "- 1", 3, "operators"),
    ],
)
def test_a_slip_is_undone(exercises, grade, said, id, source, right, wrong, line, words):
    result = next(each for each in grade(exercises, id, slipped(source, right, wrong)).values() if each.lost)
    assert (result.status, result.fault) == (Status.FAIL, "")
    assert (result.fix.file, result.fix.lines, result.fix.source) == (f"{id}.py", (line,), source)
    assert result.verdict.findings[0].place.line == line
    assert words in said(result)
    assert not result.fix.borrowed


def test_a_suite_is_rehearsed_and_only_the_fix_is_graded(exercises, grade, monkeypatch):
    monkeypatch.setattr("grader.checks.screen.Screen._graded", lambda *_: pytest.fail("an edit was graded"))
    source = slipped(COUNTER, "    self.count = 0", "    self.limit = 0")
    assert grade(exercises, "ticks", source)["right"].fix.source == COUNTER
    assert grade(exercises, "leap", slipped(LEAP, "!=", "=="))["right"].fix.source == LEAP


def test_two_slips_are_mended_together_and_earn_nothing(exercises, grade):
    source = slipped(slipped(PLACE, "<=", "<"), "len(items)", "len(items) - 1")
    results = grade(exercises, "place", source)
    assert [(each.fix.lines, each.fix.source, each.points) for each in results.values()] == [
        ((4, 6), PLACE, 0)
    ] * 2
    assert grade(exercises, "place", source) == results


def test_a_slip_earns_its_share_only_where_the_spec_asks(exercises, grade, said):
    line = grade(exercises, "place", slipped(PLACE, "<=", "<"))["right"]
    assert (line.status, line.points) == (Status.FAIL, 5)
    assert "you keep 50%" in said(line)
    assert grade(exercises, "place", slipped(PLACE, "item:", "item"))["right"].points == 8
    both = grade(exercises, "place", slipped(PLACE, "<= item:", "< item"))["right"]
    assert (both.points, both.fix.source) == (4, PLACE)
    assert grade(exercises, "positive", slipped(POSITIVE, "> 0", ">= 0"))["right"].points == 0
    assert grade(exercises, "positive", slipped(POSITIVE, "> 0:", "> 0"))["right"].points == 0


def test_fixes_of_two_functions_make_one_right_file(build, grade):
    source = "def double(n):\n    return 2 * n\n\n\ndef is_small(n):\n    return n <= 3\n"
    function = "{{arguments: {{n: 'int(0, 9)'}}, reference: reference.both.{}}}".format
    spec = f"""
        title: T
        statement: s
        functions: {{double: {function("double")}, is_small: {function("is_small")}}}
        criteria:
          double: {{check: function, title: D, function: double, examples: 8}}
          small: {{check: function, title: S, function: is_small, examples: 8}}
        """
    both = build({"reference/both.py": source, "exercises/both.yaml": spec})
    results = grade(both, "both", source.replace("2 *", "2 +").replace("<=", "<")).values()
    assert [(each.fix.lines, each.fix.source) for each in results] == [((2, 6), source)] * 2
    assert [each.verdict.findings[0].place.line for each in results] == [2, 6]


def test_a_fix_breaks_no_rule(exercises, grade):
    """Only `len` would mend it, which this exercise forbids."""
    source = POSITIVE.replace("for value in values:", "for i in range(values):\n        value = values[i]")
    assert "len(values)" in grade(exercises, "lenient", source)["right"].fix.source
    assert grade(exercises, "positive", source)["right"].fix is None


def test_an_edit_that_suits_only_the_fixed_examples_is_no_fix(build, grade):
    spec = PLACE_SPEC.partition("criteria")[0] + textwrap.dedent("""\
        criteria:
          right: {check: function, title: R, examples: 3, cases: ["place(5, [1, 2])"]}
        """)
    few = build({"reference/place.py": PLACE, "exercises/place.yaml": spec})
    result = grade(few, "place", "def place(value, items):\n    return len(items) + 1\n")["right"]
    assert (result.status, result.fix) == (Status.FAIL, None)


def test_a_statement_of_the_reference_is_marked_and_is_no_slip(exercises, grade, said):
    source = PLACE.replace("index", "k").replace("enumerate(items)", "zip(items, items)")
    result = grade(exercises, "place", source)["right"]
    assert (result.fix.borrowed, result.points) == (True, 0)
    assert "for k, item in enumerate(items)" in result.fix.source
    assert "enumerate" not in said(result)


def test_a_pack_mends_with_what_it_holds(exercises, grade, pack_of):
    pack = pack_of(exercises)
    result = grade(pack, "place", slipped(PLACE, "<=", "<"))["right"]
    assert (result.fix.source, result.points) == (PLACE, 5)
    assert grade(pack, "place", PLACE.replace("enumerate(items)", "zip(items, items)"))["right"].fix is None


def test_without_a_fix_the_variables_are_shown(exercises, grade, said):
    source = "def place(v, items):\n    seen = 0\n    for i in items:\n        seen = seen * 2 + 7\n"
    result = grade(exercises, "place", source)["right"]
    (table,) = (each for each in result.verdict.exhibits if isinstance(each, Table))
    assert result.fix is None
    assert table.rows[1] == (2, "seen = 0", "seen = 0")
    assert "without meeting a `return`" in said(result)


def test_a_notebook_is_mended_in_its_listing(exercises, grade):
    cells = [
        ("markdown", "# Work\nSome words"),
        ("code", "%matplotlib inline"),
        ("code", slipped(PLACE, "<=", "<")),
    ]
    fix = grade(exercises, "place", notebook(*cells))["right"].fix
    assert fix.source.split("\n")[fix.lines[0] - 1].strip() == "if value <= item:"
    assert ast.dump(ast.parse(fix.source)) == ast.dump(ast.parse(PLACE))


def test_a_syntax_slip_in_a_cell_is_mended_and_cited_by_cell(exercises, grade, said):
    broken = ("code", "%matplotlib inline" + slipped(PLACE, "item:", "item"))
    quoted = ("code", "print('it's ready')")
    result = grade(exercises, "place", notebook(("markdown", "Words"), quoted, broken))["right"]
    assert (result.status, result.points) == (Status.FAIL, 8)
    assert "Cell 2, line 1: look at the quotes" in said(result)
    assert "Cell 3, line 4: look at how the line ends" in said(result)
    assert [result.fix.source.split("\n")[line - 1].strip() for line in result.fix.lines] == [
        "print('it\\'s ready')",
        "if value <= item:",
    ]


def test_a_broken_cell_that_is_not_the_cause_hides_no_fix(exercises, grade, said):
    work = notebook(("code", slipped(PLACE, "<=", "<")), ("code", "print('it's done')"))
    result = grade(exercises, "place", work)["right"]
    assert result.points == 5
    assert "Cell 1, line 4: look at the comparison" in said(result)


def test_right_work_is_not_searched(exercises, grade, monkeypatch):
    monkeypatch.setattr("grader.fixes.with_fixes", lambda *_: pytest.fail("it was searched"))
    assert grade(exercises, "place", PLACE)["right"].status is Status.PASS


def test_a_fault_of_the_search_changes_no_verdict(exercises, grade, monkeypatch):
    monkeypatch.setattr("grader.fixes.search.candidates", lambda _: 1 / 0)
    result = grade(exercises, "positive", slipped(POSITIVE, "> 0", ">= 0"))["right"]
    assert (result.status, result.fix) == (Status.FAIL, None)
    assert "ZeroDivisionError" in result.fault


def test_a_borrowed_fix_waits_for_the_model_answers(exercises, grade):
    results = grade(exercises, "place", PLACE.replace("enumerate(items)", "zip(items, items)"))
    work = SubmissionResult("s", 20, (ExerciseResult("place", Text("", ""), tuple(results.values())),))

    def sources(**release):
        return [
            each.fix and each.fix.source for each in visible(_released(work, Release(**release), {})).criteria
        ]

    assert sources(fixes=True) == sources(answers=True) == [None, None]
    assert sources(fixes=True, answers=True) == [PLACE, None]


def test_the_lab_grades_past_a_slip(course, sandbox):
    right = course.resolve("exercises.perceptron.solution.scripts")()[""]
    work = Submission("s", {"tp.py": (right + "print('c'est fini')\n").encode()})
    results = grade_exercise(course, course.exercises["perceptron"], work, sandbox).criteria
    learning = next(each for each in results if each.id == "perceptron.learning")
    assert (learning.status, learning.points) == (Status.FAIL, 5.6)
    assert learning.fix.lines == (right.count("\n") + 1,)


@pytest.mark.parametrize(("name", "lines", "points"), [("s03", (39,), 6.3), ("s38", (51, 52), 3.5)])
def test_slips_of_the_corpus(corpus, course, sandbox, name, lines, points):
    """A mistake's own credit prevails over the share for a slip."""
    work = Submission("s", {path.name: path.read_bytes() for path in (corpus / "scripts" / name).iterdir()})
    results = grade_exercise(course, course.exercises["perceptron"], work, sandbox).criteria
    learning = next(each for each in results if each.id == "perceptron.learning")
    assert (learning.status, learning.fix.lines, learning.points) == (Status.FAIL, lines, points)
