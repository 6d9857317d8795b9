"""The edits that the search proposes, without running any."""

import ast
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.spec import EditKind
from grader.fixes import borrowed, expressions, search, statements, syntax
from grader.fixes.code import Code
from grader.model.messages import engine_templates
from grader.model.scripts import Script
from tests.support import ROOT, SAMPLES

PATHS = sorted([*(ROOT / "tests/programs/solutions").rglob("*.py"), *SAMPLES.rglob("*.py")])


def proposed(source):
    code = Code(source)
    nodes = [*code.statements, *(node for each in code.statements for node in search.own_expressions(each))]
    pairs = [*product(expressions.RULES, nodes), *product(statements.RULES, code.statements)]
    return [edit for rule, node in pairs for edit in rule(node, code)]


@settings(max_examples=8)
@given(st.sampled_from(PATHS))
def test_each_edit_has_words_and_a_true_span(path):
    source = path.read_text("utf-8", errors="replace")
    if isinstance(Script("a.py", source).tree, ast.Module):
        for edit in proposed(source):
            assert edit.kind in get_args(EditKind)
            assert source.encode()[edit.start : edit.end].decode() == edit.old
            assert 1 <= edit.line <= source.count("\n") + 1


@given(st.integers(0, 299), st.lists(st.sampled_from(["a", "b", ""]), max_size=3), st.integers(0, 3))
def test_changes_lead_from_one_long_script_to_the_other(at, added, removed):
    old = [f"x = {number % 7}" for number in range(300)] + ["end"] * 4
    new = old[:at] + added + old[at + removed :]
    for before, after in reversed(search.changes("\n".join(old), "\n".join(new))):
        old[before.start : before.stop] = new[after.start : after.stop]
    assert old == new


def test_every_kind_has_its_message():
    assert {f"fix.kind.{kind}" for kind in get_args(EditKind)} <= engine_templates().keys()


def test_a_parameter_that_is_never_read_is_tried_however_many_variables_are_nearer():
    source = "def f(turns):\n    a = b = c = d = e = g = h = i = j = 0\n    return list(range(1))\n"
    assert any("range(turns)" in edit.apply(source) for edit in proposed(source))


def test_no_edit_is_an_accident():
    source = "def f(lst, i):\n    if lst[0] < i <= lst[-1]:\n        return lst[i - 1] * 2\n"
    mended = "".join(edit.apply(source) for edit in proposed(source))
    assert "lst[i]" in mended
    for silly in ("- 0", "+ 0", "-1 + 1", "- 1 + 1", "* 1\n", "[-0]", "> i <="):
        assert silly not in mended


@pytest.mark.parametrize(
    ("broken", "meant"),
    [
        ("print('nombre d'erreurs :', n)", r"print('nombre d\'erreurs :', n)"),
        ('print("total, n)', 'print("total", n)'),
        ("if n = 3:\n    pass", "if n == 3:\n    pass"),
        ("if n =< 3:  # small\n    pass", "if n <= 3:  # small\n    pass"),
        ("for i in range(3)  # each\n    pass", "for i in range(3):  # each\n    pass"),
        ("for i in range(len(a):\n    pass", "for i in range(len(a)):\n    pass"),
        ("x = max(a, b\ny = 2", "x = max(a, b)\ny = 2"),
        ("x = a[0]]", "x = a[0]"),
        ("x = [1, 2)", "x = [1, 2]"),
        ("x = [1 2]", "x = [1, 2]"),
        ("print 'a', n", "print('a', n)"),
        ("if a:\n    x = 1\nelse if b:\n    x = 2", "if a:\n    x = 1\nelif b:\n    x = 2"),
        ("if a:\n    x = 1\n     y = 2", "if a:\n    x = 1\n    y = 2"),
        ("if a:\nx = 1", "if a:\n    x = 1"),
        ("def f():\n    x = 1\nreturn x", "def f():\n    x = 1\n    return x"),
        ("x = “a”", 'x = "a"'),
        ("If a && b:\n    pass", None),
        ("x = 2y", "x = 2*y"),
        ("i++", "i += 1"),
        ("if a\n    x = 1\nwhile b\n    x = 2", "if a:\n    x = 1\nwhile b:\n    x = 2"),
    ],
)
def test_the_first_reading_of_a_syntax_slip(broken, meant):
    first = next(syntax.candidates(Script("a.py", broken + "\n")), None)
    assert (first and first.source) == (meant and meant + "\n")


def test_a_short_reference_lends_nothing():
    assert not borrowed.pieces_of("def area(w, h):\n    return w * h")


def test_a_piece_holds_no_name_of_the_reference():
    model = "def f(secret):\n    hidden = 0\n    hidden += helper(secret)\n    return hidden + len(secret)"
    assert [piece.template for piece in borrowed.pieces_of(model)] == ["{1} = 0", "return {1} + len({0})"]
