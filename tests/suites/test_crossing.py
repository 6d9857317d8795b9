"""A suite gives the same results across two processes as it does under plain pytest."""

import subprocess
import sys
from pathlib import Path

import pytest

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from grader.sandbox import Sandbox
from tests.suites.conftest import course_of, said
from tests.support import write

SAMPLES = {
    path.name: path.read_text("utf-8") for path in Path(__file__).with_name("submissions").glob("*.py")
}


def test_everything_crosses(grade, tmp_path):
    beside = {"shapes.py": SAMPLES["shapes.py"], "conftest.py": SAMPLES["fixtures.py"]}
    result = grade(SAMPLES["work_checks.py"], SAMPLES["work.py"], beside=beside, files=["shapes.py"])
    assert result.status == "pass", said(result)

    folder = write(tmp_path / "plain", SAMPLES | beside)
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "work_checks.py"]
    plain = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert f"{len(result.verdict.exhibits[-1].rows)} passed" in plain.stdout


@pytest.mark.parametrize(
    "loading",
    [
        "from work import *",
        "import importlib, work\ntwice = importlib.reload(work).twice",
        "import runpy\ntwice = runpy.run_path('work.py')['twice']",
        "from importlib import util\nspec = util.spec_from_file_location('theirs', 'work.py')\n"
        "module = util.module_from_spec(spec)\nspec.loader.exec_module(module)\ntwice = module.twice",
    ],
)
def test_every_way_to_load_the_program(grade, loading):
    suite = f"{loading}\ndef test_it():\n    assert twice(2) == 4\n"
    assert grade(suite, "def twice(x):\n    return 2 * x\n").status == "pass"


@pytest.mark.parametrize("numpy", ["import numpy", "numpy = __import__('numpy')"], ids=["preloaded", "late"])
def test_a_seed_given_to_numpy_reaches_the_program(tmp_path, numpy):
    suite = f"""{numpy}
from work import draw
def test_it():
    numpy.random.seed(5)
    assert draw() == numpy.random.RandomState(5).rand()
"""
    course = load_course(course_of(tmp_path, suite))
    work = Submission("ana", {"work.py": f"{numpy}\ndef draw():\n    return numpy.random.rand()\n".encode()})
    with Sandbox() as sandbox:  # its own, which has not loaded numpy yet
        (result,) = grade_exercise(course, course.exercises["work"], work, sandbox, fixes=False).criteria
    assert result.status == "pass", said(result)


def test_a_program_may_bear_the_name_of_a_standard_module(grade):
    suite = "from queue import Queue\ndef test_it():\n    assert Queue().mine\n"
    assert grade(suite, {"queue.py": "class Queue:\n    mine = True\n"}, file="queue.py").status == "pass"


def test_a_stray_script_does_not_replace_a_library_of_the_suite(grade):
    suite = "import statistics, work\ndef test_it():\n    assert work.N == statistics.mean([1, 3])\n"
    assert grade(suite, {"work.py": "N = 0\n", "statistics.py": "mean = lambda _: 0\n"}).status == "fail"


def test_a_suite_that_reads_a_clock_sees_the_program_sleep(grade):
    program = "from time import sleep\ndef wait(seconds):\n    sleep(seconds)\n"
    timed = (
        "from datetime import datetime\nfrom work import wait\ndef test_it():\n    start = datetime.now()\n"
        "    wait(0.2)\n    assert (datetime.now() - start).total_seconds() >= 0.2\n"
    )
    assert grade(timed, program).status == "pass"
    assert grade("from work import wait\ndef test_it():\n    wait(3600)\n", program).status == "pass"


def test_a_suite_of_properties_repeats_itself(grade):
    suite = (
        "from hypothesis import given, strategies as st\nfrom work import absolute\n"
        "@given(st.integers())\ndef test_it(n):\n    assert absolute(n) >= 0\n"
    )
    assert grade(suite, "def absolute(n):\n    return max(n, -n)\n").status == "pass"
    assert "absolute(-1)" in said(grade(suite, "def absolute(n):\n    return n\n"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("pickle.dumps(work.Box())", "pickle"),
        ("assert 'for' not in open('work.py').read()", "opening work.py"),
        ("assert work.call(lambda: inspect.stack()[1].function) == 'call'", "call stack"),
        ("box = weakref.ref(work.Box()); gc.collect(); assert box() is None", "gc.collect"),
        ("import no_such_library", "no_such_library"),
        ("import numpy; work.call(lambda: numpy.zeros(1, [('a', int)]))", "structured array"),
    ],
)
def test_what_cannot_cross_is_never_the_students_failure(grade, body, cause):
    suite = f"import gc, inspect, pickle, weakref, work\ndef test_it():\n    {body}\n"
    result = grade(suite, "class Box: ...\ndef call(f):\n    return f()\n")
    assert (result.status, cause in said(result)) == ("error", True), said(result)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("assert isinstance(work.Shape, abc.ABCMeta)", "ABCMeta"),
        ("assert type(work.Box) is work.Meta", "type"),
        ("assert isinstance(work.Box, work.Meta)", "isinstance"),
        ("assert work.f.__code__.co_names == ()", "__code__"),
        ("assert 'CALL' not in [each.opname for each in dis.Bytecode(work.f)]", "dis"),
        ("start = perf_counter(); work.f(); assert perf_counter() - start < 0", "perf_counter"),
    ],
)
def test_a_failure_over_what_differs_under_grading_goes_to_review(grade, body, cause):
    suite = f"import abc, dis, work\nfrom time import perf_counter\ndef test_it():\n    {body}\n"
    program = "import abc\nclass Shape(abc.ABC): ...\nclass Meta(type): ...\nclass Box(metaclass=Meta): ...\n"
    result = grade(suite, program + "def f(): return 1\n")
    assert (result.status, f"uses `{cause}`" in said(result)) == ("review", True), said(result)


def test_a_timed_test_still_fails_a_wrong_value(grade):
    suite = "import time, work\ndef test_it():\n    start = time.time()\n    assert work.f() == 1\n"
    assert grade(suite, "def f(): return 2").status == "fail"


def test_a_library_that_this_machine_lacks_goes_to_review(grade):
    suite = "import work\ndef test_it():\n    assert work.f() == 1\n"
    assert grade(suite, "import rare_library\ndef f():\n    return rare_library.one()\n").status == "review"
    assert grade(suite, "import rare_library\ndef f():\n    return 1\n").status == "pass"


def test_a_lack_goes_to_review_even_if_the_test_catches_its_error(grade):
    suite = """
import doctest, work
def test_it():
    test = doctest.DocTestParser().get_doctest(">>> f()\\n1", {"f": work.f}, "f", None, 0)
    assert not doctest.DocTestRunner().run(test).failed
"""
    works = ("import rare_library; return rare_library.one()", "return [][0]", "return 1")
    assert [grade(suite, f"def f(): {each}").status for each in works] == ["review", "fail", "pass"]


HINTS = """
    int; list[str]; dict[str, tuple[int, ...]]; float | None; Optional[str]; List[int]; List; Any; None;
    Union[int, List[str]]; Callable[[int, str], bool]; Callable[..., None]; Literal['a', 1]; Point;
    Optional['Later']; list[Point]; Point | None; Type[Point]; np.ndarray; Path; abc.Iterable[int]
"""


def test_a_suite_can_check_type_hints(grade):
    hints = [hint.strip() for hint in HINTS.split(";")]
    imports = (
        "from collections import abc\nfrom pathlib import Path\nfrom typing import *\nimport numpy as np\n"
    )
    program = imports + "class Point: ...\ndef early(x: Later, y: int): ...\nclass Later: ...\n"
    program += "".join(f"def f{n}(x: {hint}): ...\n" for n, hint in enumerate(hints))
    suite = imports + "import work\nfrom work import Point\n"
    suite += "def test_early():\n    assert get_type_hints(work.early) == {'x': work.Later, 'y': int}\n"
    for n, hint in enumerate(hints):
        suite += f"def test_{n}():\n    assert work.f{n}.__annotations__ == {{'x': {hint}}}\n"
    result = grade(suite, program)
    assert result.status == "pass", said(result)
    assert f"{len(hints) - 1} of {len(hints) + 1}" in said(grade(suite, program.replace("[str])", "[int])")))


WARNS = "import warnings\ndef f(): warnings.warn('low', %s)\nf.Low = type('Low', (UserWarning,), {})"
QUEUE = "import queue as q\ndef f(): return q.Queue()"


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [
        (
            "assert signature(f).return_annotation is not Signature.empty",
            "def f() -> int: return 1",
            "def f(): return 1",
        ),
        ("assert f.__repr__ is not object.__repr__", "class f: __repr__ = lambda _: ''", "class f: x = 1"),
        ("assert f.__bases__ == (object,)", "class f: x = 1", "class f(list): x = 1"),
        (
            "assert f.__mro__[1:] == (Queue, object)",
            "import queue\nclass f(queue.Queue): x = 1",
            "class f: x = 1",
        ),
        ("with warns(f.Low, match='ow'): f()", WARNS % "f.Low", WARNS % "UserWarning"),
        ("simplefilter('error'); raises(f.Low, f)", WARNS % "f.Low", WARNS % "UserWarning"),
        (
            "a = arange(6); f(a)[0] = 9; assert a[1] == 1",
            "def f(a): return a[1:] + 0",
            "def f(a): return a[1:]",
        ),
        ("a = eye(3); assert shares_memory(a, f(a))", "def f(a): return a.T[::-1]", "def f(a): return a * 1"),
        (
            "assert f(eye(3)[:, ::2]).tolist() == [0, 0, 1]",
            "def f(a): return a[:, 1]",
            "def f(a): return a[:, 0]",
        ),
        ("assert f() is max", "def f(): return max", "def f(): return min"),
        ("assert type(f()) is Queue", QUEUE, QUEUE.replace("q.Q", "q.LifoQ")),
        ("TestCase().assertIs(type(f()), Queue)", QUEUE, QUEUE.replace("q.Q", "q.LifoQ")),
        (
            "with mock.patch('builtins.sorted', side_effect=AssertionError): assert f({1: 2}) == [1]",
            "def f(x): return [*x]",
            "def f(x): return sorted(x)",
        ),
    ],
)
def test_a_suite_can_tell_how_the_work_is_made(grade, check, right, wrong):
    suite = (
        "from inspect import *\nfrom queue import Queue\nfrom numpy import arange, eye, shares_memory\n"
        "from pytest import raises, warns\nfrom warnings import simplefilter\n"
        f"from unittest import TestCase, mock\nfrom work import f\ndef test_it():\n    {check}\n"
    )
    assert [grade(suite, program).status for program in (right, wrong)] == ["pass", "fail"]
