"""Classes, tried on sequences of operations."""

import textwrap

import pytest

from grader.author.verify import prove
from grader.model.errors import UserError
from grader.model.exhibits import Table
from grader.model.messages import Translator

STACK = """
class Stack:
    def __init__(self, capacity):
        self.capacity, self.items = capacity, []

    def push(self, item):
        if len(self.items) == self.capacity:
            raise OverflowError("the stack is full")
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def __len__(self):
        return len(self.items)
"""
VECTOR = """
class Vector:
    def __init__(self, x, y):
        self._x, self._y = x, y

    def __add__(self, other):
        return Vector(self._x + other._x, self._y + other._y)

    def __eq__(self, other):
        return (self._x, self._y) == (other._x, other._y)

    def __str__(self):
        return f"({self._x}, {self._y})"
"""
SPEC = """
title: T
statement: S
classes:
  Stack:
    reference: reference.r.Stack
    arguments: {capacity: "int(1, 3)"}
    attributes: [capacity]
    avoids: [IndexError]
    methods:
      push: {arguments: {item: "int(0, 9)"}, raises: [OverflowError]}
      pop:
      __len__: {returns: int}
  Vector:
    reference: reference.r.Vector
    arguments: {x: "int(-3, 3)", y: "int(-3, 3)"}
    methods:
      __add__: {arguments: {other: instance}, returns: Vector}
      __eq__: {arguments: {other: instance}}
      __str__:
each: {examples: 30, operations: 8}
criteria:
  stack: {title: A, class: Stack, credit: {queue: 0.5}}
  words:
    title: B
    class: Stack
    messages: true
    examples: 0
    cases: ["s = Stack(1); s.push(5); s.push(6)"]
  vector: {title: C, class: Vector, operations: 3}
mistakes:
  queue: {title: First in first out, variant: exercises.wrong.queue}
"""
WRONG = (
    "from reference.r import Stack\nclass Queue(Stack):\n    def pop(self): return self.items.pop(0)\n"
    "queue = {'Stack': Queue}"
)
RIGHT = STACK + VECTOR


@pytest.fixture(scope="module")
def files():
    return {"exercises/e.yaml": SPEC, "reference/r.py": RIGHT, "exercises/wrong.py": WRONG}


@pytest.fixture(scope="module")
def course(build, files):
    return build(files)


@pytest.fixture(scope="module")
def pack(course, pack_of):
    return pack_of(course, with_answers=True)


def edited(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new)


def statuses(results):
    return " ".join(result.status for result in results.values())


@pytest.mark.parametrize(
    "script",
    [
        edited("self.items.append(item)", "self.items.append(item)\n        return self"),
        edited("return self.items.pop()", "return self.items.pop() if self.items else None"),
        "class Full(OverflowError): pass\n" + edited("raise OverflowError", "raise Full"),
        RIGHT + "s = Stack(1)\ns.pop()\n",
    ],
)
def test_what_the_statement_leaves_free_is_free(course, pack, grade, script):
    assert statuses(grade(course, "e", script)) == statuses(grade(pack, "e", script)) == "pass pass pass"


@pytest.mark.parametrize(
    ("old", "new", "expected", "words"),
    [
        ("items.pop()", "items[-1]", "fail pass pass", "`a = Stack(1); a.push(0); a.pop(); "),
        ("== self.capacity", "> self.capacity", "fail fail pass", "should raise `OverflowError`"),
        ("OverflowError", "ValueError", "fail fail pass", "It should raise `OverflowError` there."),
        ("is full", "is Full", "pass fail pass", "`'the stack is Full'` instead of"),
        (
            "self.items.append(item)",
            "self.items.append(item); self.capacity += 1",
            "fail fail pass",
            "a.capacity",
        ),
        (
            "return self.items.pop()",
            "print(self.items.pop())",
            "fail pass pass",
            "prints, but returns nothing",
        ),
        ("return self.items.pop()", "while True: pass", "fail pass pass", "timed out"),
        ("def pop", "def take", "fail pass pass", "no attribute 'pop'"),
        (
            "return self.items.pop()",
            "raise NotImplementedError",
            "missing pass pass",
            "`Stack.pop` is not finished",
        ),
        ("class Stack", "class Pile", "missing missing pass", "no class `Stack(capacity)`"),
        ("self, capacity):", "self):", "fail fail pass", "cannot be called as `Stack(capacity)`"),
        ("self._y + other._y", "self._y", "pass pass fail", "result = a + other; str(result)"),
        (
            "return Vector(self._x + other._x, ",
            "return (self._x + other._x, ",
            "pass pass fail",
            "isinstance(result",
        ),
        ("(self._x, self._y) == (other._x, other._y)", "True", "pass pass fail", "a == other"),
    ],
)
def test_a_fault_fails_its_own_criteria_here_and_in_a_pack(
    course, pack, grade, said, old, new, expected, words
):
    results = grade(course, "e", edited(old, new))
    assert statuses(results) == statuses(grade(pack, "e", edited(old, new))) == expected
    assert words in said(next(each for each in results.values() if each.status != "pass"))


def test_a_failure_is_a_short_program_that_shows_it_when_pasted(course, grade):
    script = edited("self.capacity, self.items = capacity, []", "self.capacity = capacity")
    script = script.replace("class Stack:", "class Stack:\n    items = []")
    verdict = grade(course, "e", script)["stack"].verdict
    *lines, last = verdict.exhibits[0].text.splitlines()
    assert len(lines) == 3 and "b = Stack(1)" in lines

    def outcome(source):
        exec(source + "\n".join(lines), names := {})
        try:
            return eval(last, names)
        except OverflowError:
            return "full"

    assert outcome(script) != outcome(RIGHT)


def test_the_steps_shown_leave_out_the_body_of_the_class_and_the_students_own_trials(course, grade):
    script = STACK.replace("self.items.pop()", "str(None)") + "trial = Stack(77)\ntrial.push(77)\n" + VECTOR
    verdict = grade(course, "e", script, fixes=True)["stack"].verdict
    (table,) = (each for each in verdict.exhibits if isinstance(each, Table))
    assert table.rows[0][1] == "def __init__(self, capacity):" and "77" not in str(table.rows)


def test_a_class_whose_name_is_spelt_otherwise_is_graded_with_a_remark(course, grade, said):
    results = grade(course, "e", STACK.replace("Stack", "stack") + VECTOR.replace("Vector", "VECTOR"))
    assert {each.status for each in results.values()} == {"pass"}
    assert "`stack` was taken for `Stack(capacity)`" in said(results["stack"])
    assert (
        grade(course, "e", STACK.replace("Stack", "stack").replace("pop()", "pop(0)"))["stack"].status
        == "fail"
    )


def test_a_reply_without_its_lines_does_not_pass(course, grade):
    forger = "import sys\nguest = sys.modules['grader.runtime.calls']\n"
    forger += "guest._use_class = lambda *_: guest.Outcome()"
    assert statuses(grade(course, "e", RIGHT + forger)) == "fail fail fail"


def test_a_known_mistake_is_named_at_its_method(course, grade):
    result = grade(course, "e", edited("items.pop()", "items.pop(-len(self.items))"))["stack"]
    assert (result.verdict.mistakes, result.points) == (("queue",), 0.5)
    assert "def pop" in RIGHT.splitlines()[result.verdict.findings[0].place.line - 1]


def test_a_reference_that_is_a_dataclass_does_not_require_one(build, files, grade):
    reference = "import dataclasses\n" + edited(
        "class Vector:", "@dataclasses.dataclass\nclass Vector:\n    _x: int"
    )
    spec = SPEC.replace(", returns: Vector", "").replace("examples: 30", "examples: 6")
    result = grade(build(files | {"exercises/e.yaml": spec, "reference/r.py": reference}), "e", RIGHT)[
        "vector"
    ]
    assert (result.status, "set `returns` to the class" in result.fault) == ("error", True)


def test_verify_proves_it_and_the_starter_earns_nothing(course, box):
    lines = prove(course, course.exercises["e"], (), box, 1)
    assert [(line.kind, line.gaps) for line in lines] == [
        (kind, []) for kind in ("criterion", "criterion", "criterion", "mistake", "starter")
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    avoids: [IndexError]\n", "", "); a.pop()` the reference stops with `IndexError"),
        (", returns: Vector", "", "set `returns` to the class"),
        ("class: Vector,", "class: Vector, methods: [norm],", "no method `norm`"),
        ("title: A, class: Stack", "title: A", "say which class"),
        ("__str__:", "__hash__:", "test it with `check: tests`"),
        ("__eq__: {arguments: {other: instance}}", "__eq__:", "takes 1 `arguments`"),
        ('{item: "int(0, 9)"}', "[item]", "`item` has no shape"),
        ("s.push(6)", "s.push(6", "a few lines of Python"),
        ("returns: int", "returns: integer", "integer is not a type"),
    ],
)
def test_an_authors_slip_has_its_remedy(build, files, box, old, new, words):
    spec = textwrap.dedent(SPEC.replace(old, new).replace("examples: 30", "examples: 6"))
    try:
        course = build(files | {"exercises/e.yaml": spec})
        gaps = [gap for line in prove(course, course.exercises["e"], (), box, 1) for gap in line.gaps]
    except UserError as error:
        gaps = error.messages
    assert words in " ".join(map(Translator("en"), gaps))


def test_a_module_that_creates_a_file_is_loaded_afresh_each_time(course, grade):
    script = "LOG = open('log.txt', 'x')\n" + edited(
        "self.items.append(item)", "self.items.append(item); LOG.write('.')"
    )
    assert grade(course, "e", script)["stack"].status == "pass"
