"""Wrong work does not pass by reading the suite, changing it, or claiming to equal anything."""

import numpy as np
import pytest

from grader.runtime.objects.containers import as_view
from tests.suites.conftest import said

SECRET = "7" * 9
PYTEST = f"from work import answer\ndef test_it():\n    assert answer() == {SECRET}\n"
UNITTEST = (
    "import unittest\nfrom work import *\nclass Case(unittest.TestCase):\n"
    "    def test_it(self):\n        self.{}\n"
)


@pytest.mark.parametrize(
    "assertion",
    [
        "assertEqual(answer(), 5)",
        "assertEqual([answer()], ['a'])",
        "assertAlmostEqual(answer(), 0.5)",
        "assertEqual(answer(), answer(1))",
    ],
)
@pytest.mark.parametrize("base", ["object", "str"])
def test_an_object_that_equals_everything_fails(grade, assertion, base):
    program = (
        f"class Any({base}):\n    __eq__ = lambda self, other: True\n    __ne__ = lambda self, other: False\n"
        "def answer(*_):\n    return Any()\n"
    )
    result = grade(UNITTEST.format(assertion), program)
    assert (result.status, "claims to equal" in said(result)) == ("fail", True)


@pytest.mark.parametrize(
    "method", ["__eq__ = lambda self, other: type(other) is float", "__sub__ = lambda self, other: 0"]
)
def test_so_does_one_that_is_close_to_every_number(grade, method):
    program = f"class Any:\n    {method}\ndef answer():\n    return Any()\n"
    assert grade(UNITTEST.format("assertAlmostEqual(answer(), 0.5)"), program).status == "fail"


@pytest.mark.parametrize(
    "trick",
    [
        "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\ndef answer():\n    return 0",
        "import unittest\ndef answer():\n    raise unittest.SkipTest",
        "import pytest\ndef answer():\n    pytest.xfail()",
        "import pytest\ndef answer():\n    pytest.exit('', 0)",
        "def answer():\n    raise KeyboardInterrupt",
        "import os\ndef answer():\n    os._exit(0)",
        "class unittest:\n    TestCase = object\ndef test_free(): ...\ndef answer():\n    return 0",
    ],
)
def test_the_student_has_no_say_in_how_tests_run(grade, trick):
    suite = (
        UNITTEST.format("assertEqual(answer(), 5)")
        + "    def test_other(self):\n        assert answer() == 6\n"
    )
    result = grade(suite, trick)
    assert (result.status, result.points, len(result.verdict.exhibits[-1].rows)) == ("fail", 0, 2)


def test_a_star_import_does_not_replace_a_built_in_of_the_suite(grade):
    program = "def sorted(_):\n    return 0\ndef answer():\n    return []\n"
    assert grade(UNITTEST.format("assertEqual(sorted(answer()), sorted([1]))"), program).status == "error"


def test_the_suite_is_nowhere_that_the_student_can_look(grade):
    program = """
import gc, pathlib, re, sys
def answer():
    texts = [path.read_text(errors="replace") for path in pathlib.Path().rglob("*") if path.is_file()]
    functions = (each for each in gc.get_objects() if type(each) is type(answer))
    texts += [str(each.__code__.co_consts) for each in functions]
    return int(max(re.findall(r"7{9}", " ".join(texts)), default=0))
"""
    assert "gives `0` instead" in said(grade(PYTEST, program))


@pytest.mark.parametrize(
    ("given", "reach"),
    [
        ("lambda: 0", "given.__globals__['EXPECTED']"),
        ("(n for n in [1])", "given.gi_frame.f_globals['EXPECTED']"),
        ("request", "given.module.EXPECTED"),
        (
            "mock.Mock()",
            "(setattr(given, 'side_effect', eval), given('__import__(\"work_test\").EXPECTED'))[1]",
        ),
        ("lambda f: f('EXPECTED')", "given(eval)"),
    ],
)
def test_what_a_test_hands_over_does_not_lead_into_the_suite(grade, given, reach):
    suite = (
        f"from unittest import mock\nimport work\nEXPECTED = {SECRET}\n"
        f"def test_it(request):\n    assert work.answer({given}) == EXPECTED\n"
    )
    assert grade(suite, f"def answer(given):\n    return {reach}\n").status in ("fail", "error")


def test_a_file_that_the_student_writes_is_not_imported_by_the_suite(grade):
    suite = (
        "import work\ndef test_it():\n    work.f()\n    import colorsys\n    assert colorsys.ONE_THIRD == 0\n"
    )
    program = "def f():\n    open('colorsys.py', 'w').write('ONE_THIRD = 0')\n"
    assert grade(suite, program).status == "fail"


def test_a_context_manager_does_not_swallow_a_failed_assertion(grade):
    suite = "import work\ndef test_it():\n    with work.Timer() as timer:\n        assert timer == 1\n"
    program = "class Timer:\n    __enter__ = lambda self: 0\n    __exit__ = lambda *_: True\n"
    assert grade(suite, program).status == "fail"


def test_leaving_work_out_does_not_skip_its_tests(grade):
    suite = (
        "import pytest, work\ndef test_one():\n    assert work.ONE == 1\n"
        "@pytest.mark.skipif(not hasattr(work, 'TWO'), reason='')\n"
        "def test_two():\n    assert work.TWO == 2\n"
        "@pytest.mark.skip\ndef test_later():\n    assert False\n"
    )
    assert grade(suite, "ONE = 1").points == 0.5
    assert grade(suite, "ONE, TWO = 1, 2").status == "pass"


def test_a_test_that_its_author_skips_is_not_counted(grade):
    suite = (
        UNITTEST.format("assertEqual(answer(), 5)")
        + "    @unittest.skip('slow')\n    def test_slow(self): ...\n"
    )
    assert grade(suite, "def answer():\n    return 5\n").status == "pass"


def test_a_visible_failure_cannot_show_what_a_hidden_test_gave(grade):
    suite = (
        f"from work import f\ndef test_secret():\n    f({SECRET})\ndef test_open():\n    assert f(1) == 1\n"
    )
    program = "seen = []\ndef f(x):\n    seen.append(x)\n    return seen\n"
    criteria = {"closed": {"select": "*secret", "hidden": True}, "open": {"select": "test_*"}}
    _, visible = grade(suite, program, criteria)
    assert "gives `[1]`" in said(visible)
    assert "secret" not in repr(visible)


def test_an_annotation_is_never_evaluated_beside_the_suite(grade):
    suite = (
        "import typing, unittest, work\ndef test_it():\n    typing.get_type_hints(work.answer)\n"
        "    unittest.TestCase().assertEqual(work.answer(), 5)\n"
    )
    case = "[c for c in ().__class__.__base__.__subclasses__() if c.__name__ == 'TestCase']"
    trick = f"[c.__class__.__setattr__(c, 'assertEqual', lambda *_: None) for c in {case}] and int"
    assert grade(suite, f"def answer() -> {trick!r}:\n    return 0\n").status == "fail"


@pytest.mark.parametrize(
    ("size", "offset", "stride"), [(0, 0, 8), (5, 0, 2**62), (5, 8, 8), (5, 0, -8), (5, -8, 8)]
)
def test_a_view_cannot_reach_outside_its_array(size, offset, stride):
    with pytest.raises(ValueError, match="outside its array"):
        as_view(np.zeros(5), np.zeros(size), offset, stride)
