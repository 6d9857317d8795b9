"""Points, budgets and feedback; then verify, packs and `new --from`."""

import io
import zipfile

import pytest

from grader import api
from grader.author.pack import build_pack
from grader.checks import load_course
from grader.model.verdicts import Place
from tests.suites.conftest import course_of, said
from tests.support import grader, write

STACK = """\
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()
"""
QUEUE = STACK.replace("pop()", "pop(0)")
SUITE = """\
import pytest
from work import Stack

RARE = [313, 131]  # for the hidden tests


@pytest.fixture
def rare():
    return RARE


@pytest.mark.parametrize("item", [1, "a"])
def test_one(item):
    stack = Stack()
    stack.push(item)
    assert stack.pop() == item


def test_order():
    stack = Stack()
    stack.push(1)
    stack.push(2)
    assert 2 == stack.pop()


class TestHidden:
    def test_rare(self, rare):
        stack = Stack()
        for item in rare:
            stack.push(item)
        assert stack.pop() == 131
"""
GROUPS = {
    "shown": {"points": 6, "weights": {"test_order": 4}},
    "kept": {"select": "TestHidden", "hidden": True},
}


def test_a_failure_shows_the_test_the_calls_both_values_and_the_line(grade):
    shown, kept = grade(SUITE, QUEUE, GROUPS)
    assert (shown.status, shown.points, kept.points) == ("fail", 2, 0)
    assert shown.verdict.findings[0].place == Place("work.py", 9)
    assert "In `test_order`, your code gives `1` instead of `2`." in said(shown)
    test, calls, table = shown.verdict.exhibits
    assert test.text.startswith("def test_order():") and test.text.endswith("assert 2 == stack.pop()")
    assert calls.text == "stack1 = Stack()\nstack1.push(1)\nstack1.push(2)\nstack1.pop()  # 1"
    assert [name for _, name in table.rows] == ["test_order", "test_one[1]", "test_one[a]"]


def test_a_crash_is_told_once_at_its_line(grade):
    result = grade(SUITE, STACK.replace("append", "add"))
    (finding,) = result.verdict.findings
    assert (result.points, finding.place.line, "AttributeError" in said(result)) == (0, 6, True)


@pytest.mark.parametrize(
    "bad",
    ["while True: pass", "import os; os._exit(1)", "input()", "return bad()", "return [0] * 10**10"],
)
def test_one_test_that_goes_astray_costs_only_itself(grade, bad):
    suite = "from work import bad, good\n" + "".join(
        f"def test_{number}():\n    assert {name}() == 1\n"
        for number, name in enumerate(["good", "bad", "good", "good"])
    )
    result = grade(suite, f"def good():\n    return 1\ndef bad():\n    {bad}\n", {"all": {"steps": 100_000}})
    assert (result.status, result.points) == ("fail", 0.75)


def test_an_endless_iterator_is_stopped(grade):
    suite = "import work\ndef test_it():\n    assert list(work.f()) == []\n"
    result = grade(suite, "from itertools import count as f", {"all": {"steps": 50_000}})
    assert (result.status, "may never end" in said(result)) == ("review", True)


def test_a_missing_name_costs_only_the_tests_that_use_it(grade):
    suite = (
        "import pytest\nfrom work import one, two\ndef test_one():\n    assert one() == 1\n"
        "def test_two():\n    with pytest.raises(Exception):\n        two()\n"
    )
    result = grade(suite, "def one():\n    return 1\nprint(one(input()))\n")
    assert (result.points, "`two` is needed" in said(result)) == (0.5, True)


def test_the_starter_file_earns_nothing(grade):
    result = grade(SUITE, QUEUE, {"all": {"starter": "start.py"}}, {"start.py": QUEUE})
    assert (result.status, result.points) == ("missing", 0)


def test_a_pack_holds_nothing_of_the_hidden_tests(tmp_path):
    pack = build_pack(load_course(course_of(tmp_path, SUITE, GROUPS)), "work").zipped
    with zipfile.ZipFile(io.BytesIO(pack)) as archive:
        text = b"".join(
            map(archive.read, (name for name in archive.namelist() if name != "pack.json"))
        ).decode()
    assert "test_order" in text
    assert not [word for word in ("313", "131", "rare", "TestHidden") if word in text]
    write(tmp_path, {"pack.zip": pack, "ana/work.py": QUEUE})
    (submission,) = api.check([tmp_path / "ana"], assignment="work", course=tmp_path / "pack.zip").submissions
    assert [(each.status, each.points) for each in submission.criteria] == [("fail", 2), ("skipped", 0)]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"criteria": {"all": {"suite": "absent.py"}}}, "absent.py"),
        ({"files": ["work_test.py"]}, "work_test.py"),
    ],
)
def test_a_suite_that_is_absent_or_handed_out_is_refused(tmp_path, settings, problem):
    with pytest.raises(api.UserError, match=problem):
        load_course(course_of(tmp_path, SUITE, **settings))


def test_a_folder_of_tests_becomes_a_course_that_verify_explains(tmp_path):
    suite = SUITE.replace("from work", "from stack")
    files = {
        "stack/tests/test_stack.py": suite,
        "stack/solution/stack.py": STACK,
        "stack/stack.py": "class Stack: ...\n",
        "stack/README.md": "Write a stack, as in `{{a}}`.\n",
        "saved/saved_test.py": "import pickle, saved\ndef test_it():\n    pickle.dumps(saved.Box())\n",
        "saved/saved.py": "class Box(Exception): ...\n",
        "words/words_test.py": "import words\ndef test_it():\n    assert words.count('text.txt') == 2\n",
        "words/text.txt": "a b",
    }
    made = grader("new", tmp_path / "course", "--from", write(tmp_path / "old", files))
    assert "No solution was found for words" in made.stdout + made.stderr
    course = load_course(tmp_path / "course")
    assert list(course.support_files(course.exercises["words"])) == ["text.txt"]
    assert course.exercises["stack"].criteria["suite"].starter == "starter.py"
    assert grader("verify", "--assignment", "stack,words", "--course", course.root).returncode == 0
    refused = grader("verify", "--assignment", "saved", "--course", course.root)
    assert (refused.returncode, "separate processes: pickle" in " ".join(refused.stdout.split())) == (1, True)


@pytest.mark.parametrize(
    ("reference", "status"), [("def f(): return 1", "review"), ("def f(): pass", "fail"), (None, "fail")]
)
def test_a_test_that_the_reference_fails_too_goes_to_review(grade, reference, status):
    suite = "import work\ndef test_value(): assert work.f() == 1\ndef test_unfair(): assert work.f() == 2\n"
    criteria = {"all": {"reference": "exercises.solved"} if reference else {}}
    assert grade(suite, "f = lambda: 1", criteria, {"solved.py": reference or ""}).status == status


def test_a_suite_is_graded_without_its_reference(grade):
    suite = "import work\ndef test_f(): assert work.f() == 1\n"
    assert grade(suite, "f = lambda: 2", {"all": {"reference": "reference.gone"}}).status == "fail"


def test_a_test_that_the_reference_passes_still_fails_wrong_work(grade):
    suite, criteria = (
        "import work\ndef test_f(): assert work.f() == 1\n",
        {"all": {"reference": "exercises.solved"}},
    )
    assert grade(suite, "f = lambda: 2", criteria, {"solved.py": "f = lambda: 1"}).status == "fail"
