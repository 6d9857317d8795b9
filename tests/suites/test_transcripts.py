"""A program that replies like one that passed is passed without pytest, and no other is."""

import pytest

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from tests.suites.conftest import course_of

STACK = """
import pytest, work
def test_order():
    stack = work.Stack()
    stack.push(item=1)
    stack.push(2)
    assert [stack.pop(), stack.pop()] == [2, 1]
def test_empty():
    with pytest.raises(IndexError):
        work.Stack().pop()
"""
RIGHT = """
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
"""


@pytest.fixture
def in_turn(tmp_path, sandbox, monkeypatch):
    """For each program, its result and how many times pytest was started for it."""
    start, guests = sandbox.child, []
    monkeypatch.setattr(sandbox, "child", lambda guest, **how: guests.append(guest) or start(guest, **how))

    def grade(suite, *programs):
        course = load_course(course_of(tmp_path, suite))
        for number, program in enumerate(programs):
            guests.clear()
            work = Submission("ana", {"work.py": program.encode(), f"notes{number}.py": b"x = 1"})
            (result,) = grade_exercise(course, course.exercises["work"], work, sandbox, fixes=False).criteria
            yield result, sum("runner" in guest for guest in guests)

    return lambda *arguments: list(grade(*arguments))


def test_results_do_not_depend_on_who_came_before(in_turn):
    programs = [
        RIGHT,
        f"# Elsewhere, with a helper\n{RIGHT}    def _size(self): return len(self.items)\n",
        RIGHT.replace("items.pop()", "items.pop(0)"),
        RIGHT.replace("self.items.pop()", "self.items.pop() if self.items else None"),
        RIGHT.replace("self.items.pop()", "self.items.pop() if self.items else __import__('os')._exit(0)"),
        RIGHT.replace("self.items.pop()", "self.items.pop() if self.items else [][0]"),
    ]
    results, runs = zip(*in_turn(STACK, *programs, programs[2], programs[5]), strict=True)
    assert [each.status for each in results[:6]] == ["pass", "pass", "fail", "fail", "fail", "pass"]
    assert list(results[:6]) == [in_turn(STACK, program)[0][0] for program in programs]
    assert (runs[:4], runs[5:]) == ((1, 0, 1, 1), (1, 1, 0))


@pytest.mark.parametrize(
    ("test", "right", "wrong"),
    [
        ("work.f(); assert open('out').read() == 'a'", "return open('out', 'w').write('a')", "return 1"),
        ("assert work.f().exists()", "(p := Path('out')).touch(); return p", "return Path('out')"),
        ("import time; assert work.f() == (time.time() > 0)", "return True", "return False"),
    ],
    ids=["file", "path", "clock"],
)
def test_a_suite_that_looks_beyond_the_replies_is_run_each_time(in_turn, test, right, wrong):
    programs = [f"from pathlib import Path\ndef f():\n    {each}\n" for each in (right, right, wrong)]
    results, runs = zip(*in_turn(f"import work\ndef test_it():\n    {test}\n", *programs), strict=True)
    assert ([each.status for each in results], runs) == (["pass", "pass", "fail"], (1, 1, 1))


def test_a_very_long_reply_stands_for_no_other(in_turn):
    suite = "import work\ndef test_it():\n    assert set(work.f()) == {'a'}\n"
    programs = [f"def f():\n    return '{letter}' * 300_000\n" for letter in "ab"]
    assert [each.status for each, _ in in_turn(suite, *programs)] == ["pass", "fail"]


def test_a_suite_that_draws_at_random_starts_over_when_it_asks_something_else(in_turn):
    suite = "import random, work\ndef test_it():\n    x = random.random()\n    assert work.same(x) == x\n"
    programs = [f"def same(x):\n    {each}return x\n" for each in ("", "print(); ", "")]
    assert [(each.status, runs) for each, runs in in_turn(suite, *programs)] == [
        ("pass", 1),
        ("pass", 2),
        ("pass", 1),
    ]
