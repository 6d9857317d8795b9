"""What students' functions really do, and the verdict that each deserves."""

import json

import pytest

from grader.runtime import client
from grader.sandbox import Limits

SPEC = """
title: Homework
statement: Write them.
each: {examples: 30}
functions:
  is_even: {arguments: {n: "int(0, 99)"}, reference: reference.hw.is_even, steps: 10000}
  power: {arguments: {base: "float(1, 3)", n: "int(0, 9)"}, reference: reference.hw.power, steps: 10000}
  padded:
    arguments: {word: "text(1, 5)", width: "int(300, 400)", end: "text(1, 1)"}
    reference: reference.hw.padded
criteria:
  even: {function: is_even, title: Even}
  power: {function: power, title: Power, credit: {one-more: 0.5}}
  padded: {function: padded, title: Padded}
mistakes:
  one-more: {title: One factor too many, variant: exercises.wrong.one_more}
"""
EVEN = "def is_even(n):\n    return n % 2 == 0\n"
POWER = "def power(base, n):\n    return base**n\n"
PADDED = "def padded(word, width, end):\n    return word.ljust(width, '.') + end\n"
RIGHT = EVEN + POWER + PADDED


@pytest.fixture(scope="module")
def hw(build):
    wrong = "one_more = {'power': lambda base, n: base ** (n + 1)}"
    return build({"exercises/hw1.yaml": SPEC, "reference/hw.py": RIGHT, "exercises/wrong.py": wrong})


def statuses(results):
    return " ".join(result.status for result in results.values())


def with_power(*body):
    return EVEN + "def power(base, n):\n" + "".join(f"    {line}\n" for line in body) + PADDED


@pytest.mark.parametrize(
    "script",
    [
        RIGHT,
        RIGHT + "print(power(float(input('Base? ')), 2))\n",
        RIGHT + "while True:\n    try:\n        n = int(input())\n    except:\n        pass\n",
        RIGHT + "for n in range(10**9):\n    power(1, n)\n",
        RIGHT + "print(1 / 0)\nexit()\n",
        "import getpass, os\nAUTHOR, TOOLS = getpass.getuser(), os.environ['PATH']\n" + RIGHT,
        with_power("assert isinstance(n, power.__annotations__['n'])", "return base**n").replace(
            "power(base, n)", "power(base: Undefined, n: int)"
        ),
        "import absent_library\nrows = open('absent.csv').read()\nprint(len(rows))\n" + RIGHT,
        RIGHT + "if __name__ == '__main__':\n    while True: pass\n",
        "import time\n" + with_power("time.sleep(0.3)", "return base**n"),
        "import numpy as np\ndef is_even(n): return np.bool_(n % 2 == 0)\n"
        "def power(base, n): return np.float64(base) ** n\n" + PADDED,
        "from fractions import Fraction\n" + with_power("print('x' * 10**6)", "return Fraction(base) ** n"),
        with_power("return base * power(base, n - 1) if n else 1"),
        EVEN + PADDED + "power = pow\n",
    ],
)
def test_right_functions_pass_whatever_surrounds_them(hw, grade, script):
    assert statuses(grade(hw, "hw1", script)) == "pass pass pass"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (["while True: pass"], "timed out"),
        (
            ["while True:", "    try:", "        while True: pass", "    except BaseException: pass"],
            "timed out",
        ),
        (["import itertools", "return [i for i in itertools.count()]"], "timed out"),
        (["import itertools", "return list(itertools.count())"], "more memory"),
        (["return power(base, n)"], "RecursionError"),
        (["return input()"], "calls `input()`"),
        (["import os", "os._exit(0)"], "abruptly"),
        (["raise SystemExit"], "SystemExit"),
        (["print(base**n)"], "returns nothing"),
        (["return str(base**n)"], "instead of"),
        (["return float('nan')"], "`nan`"),
        (["class Any:", "    def __eq__(self, other): return True", "return Any()"], "Any object"),
        (["loop = []", "loop.append(loop)", "return loop"], "instead of"),
    ],
)
def test_one_broken_function_costs_only_its_own_points(hw, grade, said, body, words):
    results = grade(hw, "hw1", with_power(*body))
    assert statuses(results) == "pass fail pass"
    assert words in said(results["power"])
    assert "`power(1.0, 0)` fails" in said(results["power"])


def test_a_call_that_no_counter_sees_is_stopped_and_named(hw, grade, said, monkeypatch):
    monkeypatch.setattr(client, "LIMITS", Limits(cpu_seconds=0.5))
    results = grade(
        hw, "hw1", with_power("import itertools", "return sum(itertools.count()) if n == 7 else base**n")
    )
    assert statuses(results) == "pass fail pass"
    assert ", 7)` fails. It timed out" in said(results["power"])


def test_a_slow_load_leaves_the_calls_their_time(hw, grade, monkeypatch):
    monkeypatch.setattr(client, "LIMITS", Limits(cpu_seconds=1.6))
    burn = "import time\ndef burn(seconds):\n    end = time.process_time() + seconds\n"
    burn += "    while time.process_time() < end: sum(range(10**4))\n"
    script = burn + with_power("burn(0.7 * ((base, n) == (1, 0)))", "return base**n") + "burn(1.1)"
    assert statuses(grade(hw, "hw1", script)) == "pass pass pass"


def test_a_wait_is_tried_again_and_then_left_to_a_person(hw, grade, box, monkeypatch):
    monkeypatch.setattr(client, "LIMITS", Limits(wall_seconds=0.5))
    before = box.mishaps
    results = grade(hw, "hw1", with_power("import threading", "threading.Event().wait()"))
    assert (statuses(results), box.mishaps - before) == ("pass review pass", 2)


@pytest.mark.parametrize(
    ("script", "expected", "words"),
    [
        ("while True: pass\n", "fail", "timed out"),
        ("while True: pass\n" + RIGHT, "review", "timed out"),
        (RIGHT + "import os\nos._exit(1)\n", "review", "abruptly"),
        ("raise RuntimeError('no')\n" + RIGHT, "fail", "RuntimeError: no"),
        (RIGHT + "def f(x)\n    return x\n", "fail", "line 7"),
    ],
)
def test_a_script_that_cannot_be_loaded_says_why(hw, grade, said, script, expected, words):
    for result in grade(hw, "hw1", script).values():
        assert (result.status, words in said(result)) == (expected, True)


def test_a_library_that_only_this_machine_lacks_is_left_to_a_person(hw, grade):
    script = "import absent_library as lib\n" + with_power("return lib.power(base, n)")
    assert statuses(grade(hw, "hw1", script)) == "pass review pass"


def test_a_failure_is_a_small_call_that_can_be_pasted(hw, grade):
    script = with_power("return base**n if n < 3 else 0")
    call, expected, actual = (each.text for each in grade(hw, "hw1", script)["power"].verdict.exhibits)
    right, wrong = {}, {}
    exec(RIGHT, right), exec(script, wrong)
    assert (repr(eval(call, right)), repr(eval(call, wrong))) == (expected, actual)
    assert len(call.splitlines()[0]) <= len("power(1.0, 3)")


def test_long_strings_show_where_they_differ(hw, grade, said):
    result = grade(hw, "hw1", RIGHT.replace("+ end", "+ end.upper()"))["padded"]
    assert "...A'` instead of `…'" + "." * 30 + "a'`" in said(result)


def test_a_mistake_is_named_only_if_the_program_behaves_just_so(hw, grade):
    named = grade(hw, "hw1", with_power("for _ in range(n): base *= base ** (1 / (_ + 1))", "return base"))[
        "power"
    ]
    assert (named.verdict.mistakes, named.points) == (("one-more",), 0.5)
    other = grade(hw, "hw1", with_power("return base ** (n + 1) if n < 2 else 0"))["power"]
    assert (other.verdict.mistakes, other.points) == ((), 0)


@pytest.mark.parametrize(
    ("definition", "expected", "words"),
    [
        ("def puissance(x, k): return x**k", "pass", "`puissance` was taken for `power(base, n)`"),
        ("def Power(x, k): return x**k\ndef times(x, k): return x * k", "pass", "`Power` was taken"),
        ("def power(base, n): pass\ndef mine(x, k): return x**k", "pass", "`mine` was taken"),
        ("def f(x, k): return x**k\ndef g(x, k): return x * k", "missing", "no function `power(base, n)`"),
        ("def power(base, n): return", "missing", "`power(base, n)` is not written yet"),
        ("def power(base, n): pass\ndef times(base, n): return base * n", "missing", "not written yet"),
        ("def is_big(base, n): return base > n", "missing", "no function `power(base, n)`"),
        ("def g(x, k): return x\ndef is_even(n): return g(n, 2) % 2", "missing", "no function `power"),
        ("def puissance(x, k): return x * k", "fail", "`puissance` was taken"),
        ("def power(n, base): return base**n", "pass", "matched by name"),
        ("def power(k, x): return x**k", "fail", "`k` and `x` seem to be swapped"),
        ("def power(x): return x", "fail", "cannot be called as `power(base, n)`"),
        ("def power(base, n):\n    x = 1\n    raise NotImplementedError", "missing", "not finished"),
        (
            "def power(base, n, seen=[]):\n    seen += [base] * n\n    return __import__('math').prod(seen)",
            "fail",
            "earlier calls",
        ),
    ],
)
def test_another_name_or_order_is_matched_or_explained(hw, grade, said, definition, expected, words):
    result = grade(hw, "hw1", EVEN + PADDED + definition)["power"]
    assert result.status == expected
    assert words in said(result)


@pytest.mark.parametrize(
    "files",
    [
        {"hw1 (2).py": RIGHT},
        {"work/HW_1 final.PY.txt": RIGHT},
        {"homework.py": RIGHT, "notes.py": "oops("},
        {"hw1.py": "def power(base, n):\n    raise NotImplementedError", "hw1 (2).py": RIGHT},
        {"hw1.py": RIGHT, "hw1_old.py": EVEN, "test_hw1.py": "import hw1\nassert False"},
        {"hw1.py": "from tools import *\n" + EVEN, "tools.py": POWER + PADDED + "print(input())"},
        {
            "hw1.ipynb": json.dumps(
                {"cells": [{"cell_type": "code", "source": s} for s in ("x.y", "%%time\n" + RIGHT)]}
            )
        },
    ],
)
def test_the_program_is_found_among_the_files(hw, grade, files):
    assert statuses(grade(hw, "hw1", files)) == "pass pass pass"


def test_nothing_sent_is_missing_and_names_the_file(hw, grade, said):
    result = grade(hw, "hw1", {"notes.txt": "Sorry."})["even"]
    assert (result.status, "`hw1.py`" in said(result)) == ("missing", True)


def test_neither_the_reference_nor_its_results_reach_the_child(hw, grade, said):
    search = (
        "import gc, sys",
        "found = [name for name in sys.modules if 'reference' in name.split('.')]",
        "kinds = {type(each).__name__ for each in gc.get_objects()}",
        "return found + sorted(kinds & {'Plan', 'Attempt', 'Course'})",
    )
    assert "It gives `[]` instead" in said(grade(hw, "hw1", with_power(*search))["power"])


def test_the_functions_are_found_after_hundreds_of_others(hw, grade):
    helpers = "".join(f"def helper{number}(a, b, c, d): ...\n" for number in range(600))
    assert statuses(grade(hw, "hw1", helpers + RIGHT)) == "pass pass pass"


def test_a_program_that_passed_before_does_not_vouch_for_the_next(build, grade):
    spec = """
        title: Halves
        statement: Write it.
        functions:
          half: {arguments: {n: "int(0, 99)", by: "int(2, 3)"}, reference: reference.half.half, returns: int}
        criteria:
          half: {title: Half, examples: 30}
    """
    right = "def half(n, by):\n    return n // by\n"
    course = build({"exercises/half.yaml": spec, "reference/half.py": right})
    programs = {
        "def half(n, by):\n    return float(n // by)\n": "fail",  # equal, but of another type
        "def half(n, by):\n    return n // by + (n > 50)\n": "fail",
        "def half(by, n):\n    return n // by\n": "pass",
        "def half(by, n):\n    return by // n\n": "fail",  # the same results, if called like the right one
        "def moitie(n, by):\n    return n // by\n": "pass",
    }
    for program, status in programs.items():
        assert statuses(grade(course, "half", right)) == "pass"
        assert statuses(grade(course, "half", program)) == status, program
