"""Generators, functions as arguments, chance, errors and the type of a result."""

import random

import pytest

from grader.author.verify import prove
from grader.checks.function.distributions import widest_gap
from grader.checks.function.trial import misfit
from grader.course.statement import statement
from grader.model.values import pack, unpack
from grader.runtime.protocol import Outcome

FUNCTIONS = {
    "multiples": "def multiples(n):\n    k = 0\n    while True:\n        yield k\n        k += n\n",
    "keep": "def keep(test, xs):\n    return [x for x in xs if test(x)]\n",
    "order": "def order(xs, key):\n    xs.sort(key=key)\n",
    "root": "def root(n):\n    if n < 0: raise ValueError(f'{n} is negative')\n    return n ** 0.5\n",
    "roll": "import random\ndef roll():\n    return random.randint(1, 6) + random.randint(1, 6)\n",
}
SPEC = """
title: T
statement: S
functions:
  multiples: {arguments: {n: "int(1, 9)"}, yields: 6, reference: reference.r.multiples}
  keep:
    arguments:
      test: "function(bool, lambda x: x % 2 == 0, lambda x: math.sqrt(x) > 2)"
      xs: list(int(0, 9), 0, 4)
    returns: list[int]
    reference: reference.r.keep
  order:
    arguments: {xs: "list(int(-9, 9), 2, 4)", key: function(abs)}
    reference: reference.r.order
  root: {arguments: {n: "int(-5, 20)"}, raises: [ValueError], reference: reference.r.root}
  roll: {random: true, reference: reference.r.roll}
each: {examples: 12}
criteria:
  multiples: {title: T, function: multiples}
  keep: {title: T, function: keep, cases: ["keep(lambda x: x > 1, [1, 2])"]}
  kept: {title: T, function: keep, property: exercises.laws.kept}
  order: {title: T, function: order}
  root: {title: T, function: root}
  words: {title: T, function: root, messages: true}
  refuses: {title: T, function: root, property: exercises.laws.refuses}
  roll: {title: T, function: roll, property: same-distribution, repeats: 1500, credit: {flat: 0.5}}
  sums: {title: T, function: roll, property: exercises.laws.sums}
mistakes:
  flat: {title: Every sum is as likely, variant: exercises.wrong.flat}
"""
LAWS = """
from grader.authoring import expect, expect_raises

def kept(student, test, xs):
    expect(all(map(test, student.keep(test, xs))), "An item fails the test.")

def refuses(student, n):
    expect("negative" in expect_raises("ValueError", student.root, -1 - abs(n)), "Say why.")

def sums(student):
    expect({student.roll() for _ in range(700)} == set(range(2, 13)), "Every sum should come up.")
"""
FILES = {
    "exercises/course.yaml": "title: T\nassignments: {all: {title: A, exercises: [e]}}\npublic: [exercises]",
    "exercises/e.yaml": SPEC,
    "exercises/laws.py": LAWS,
    "exercises/wrong.py": "import random\nflat = {'roll': lambda: random.randint(2, 12)}",
    "reference/r.py": "".join(FUNCTIONS.values()),
}


@pytest.fixture(scope="module")
def course(build):
    return build(FILES)


@pytest.fixture(scope="module")
def packed(course, pack_of):
    return pack_of(course, with_answers=True)


@pytest.mark.parametrize(
    ("script", "failing", "words"),
    [
        ("import itertools\ndef multiples(n): return itertools.count(0, n)", "", ""),
        ("def multiples(n): return [n * k for k in range(6)]", "multiples", "must be of type `iterator`"),
        ("def multiples(n): yield from range(0, 5 * n, n)", "multiples", "`list(islice(multiples(1), 6))`"),
        ("def multiples(n):\n    yield 0\n    while True: pass", "multiples", "timed out"),
        ("def keep(test, xs): return list(filter(test, xs))", "", ""),
        ("def keep(test, xs): return tuple(filter(test, xs))", "keep kept", "of type `tuple`, and must"),
        ("def keep(test, xs): return filter(test, xs)", "keep kept", "of type `iterator`, and must"),
        ("def keep(test, xs): return [x / 1 for x in xs if test(x)]", "keep kept", "of type `float`"),
        ("def keep(test, xs): return [x for x in xs if x]", "keep kept", "keep(lambda x: x"),
        ("def order(xs, key): xs[:] = sorted(xs, key=key)", "", ""),
        ("def order(xs, key): xs.sort()", "order", ", abs)"),
        (
            "def root(n): return n**0.5 if n >= 0 else int('no')",
            "words refuses",
            "instead of `'-1 is negative'`",
        ),
        ("def root(n): return abs(n) ** 0.5", "root words refuses", "should raise `ValueError`"),
        (
            "def root(n):\n    assert n >= 0\n    return n ** 0.5",
            "root words refuses",
            "should raise `ValueError`",
        ),
        ("import random\nrandom.seed(1)\ndef roll(): return sum(random.choices(range(1, 7), k=2))", "", ""),
        ("import random\ndef roll(): return random.randrange(2, 13)", "roll", "In 1500 calls, `result "),
        (
            "import random\ndef roll():\n    random.seed(1)\n    return random.randint(2, 12)",
            "roll sums",
            "calls",
        ),
    ],
)
def test_each_fault_fails_its_own_criteria_here_and_in_a_pack(
    course, packed, grade, said, script, failing, words
):
    """The other functions are left out, and so are `missing`."""
    for each in (packed, course):
        results = {
            key: result for key, result in grade(each, "e", script).items() if result.status != "missing"
        }
        assert {
            key: result.status for key, result in results.items() if result.status != "pass"
        } == dict.fromkeys(failing.split(), "fail")
    assert results and words in said(results[failing.split()[0]] if failing else next(iter(results.values())))


def test_a_pack_without_answers_still_checks_a_distribution(course, grade, pack_of):
    assert grade(pack_of(course), "e", FUNCTIONS["roll"])["roll"].status == "pass"


def test_a_mistake_of_chance_is_named_by_its_distribution(course, grade):
    named = grade(course, "e", "import random\ndef roll(): return 2 + int(11 * random.random())")["roll"]
    other = grade(course, "e", "import random\ndef roll(): return random.randint(1, 6)")["roll"]
    assert [(each.verdict.mistakes, each.points) for each in (named, other)] == [(("flat",), 0.5), ((), 0)]


def test_verify_proves_it_and_grading_refuses_chance_that_was_not_declared(course, build, box, grade):
    assert [line.gaps for line in prove(course, course.exercises["e"], (), box, 1) if line.gaps] == []
    assert "`keep(test, xs) -> list[int]`" in statement(course, course.exercises["e"], "en")
    spec = (
        "title: T\nstatement: S\nfunctions: {roll: {reference: reference.r.roll}}\ncriteria: {c: {title: C}}"
    )
    careless = build(FILES | {"exercises/e.yaml": spec})
    assert "when chance falls otherwise" in grade(careless, "e", FUNCTIONS["roll"])["c"].fault


def test_a_function_that_a_child_sends_cannot_be_called():
    assert not callable(unpack({"expression": "print"}, lists=True))


def shuffled(chance, items):
    return chance.sample(items, len(items))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (lambda c: c.randint(1, 6), lambda c: c.randrange(1, 6)),
        (lambda c: c.randint(1, 6), lambda c: c.randint(1, 7)),
        (lambda c: c.random() < 0.5, lambda c: c.random() < 0.65),
        (lambda c: c.gauss(0, 1), lambda c: c.uniform(-2, 2)),
        (lambda c: shuffled(c, range(12)), lambda c: c.choices(range(12), k=12)),
        (lambda c: shuffled(c, range(12)), lambda c: [0, *shuffled(c, range(1, 12))]),
    ],
)
def test_samples_of_one_distribution_pass_and_of_another_do_not(right, wrong):
    def sample(draw, seed):
        chance = random.Random(seed)
        return [draw(chance) for _ in range(2000)]

    assert widest_gap(sample(right, 1), sample(right, 0)) is None
    assert widest_gap(sample(wrong, 1), sample(right, 0)) is not None


@pytest.mark.parametrize(
    ("required", "fitting", "unfit"),
    [
        ("bool", True, 1),
        ("int", 1, True),
        ("float", 1, "1"),
        ("tuple[int, str]", (1, "a"), (1, "a", 2)),
        ("tuple[int, ...]", (1, 2, 3), (1, 2.5)),
        ("dict[str, list[int]]", {"a": [1]}, {"a": (1,)}),
        ("set[int] | None", None, [1]),
    ],
)
def test_a_required_type(required, fitting, unfit):
    assert misfit(Outcome(pack(fitting)), required) is None
    assert misfit(Outcome(pack(unfit)), required) is not None
