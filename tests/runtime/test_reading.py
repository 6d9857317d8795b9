"""Newer syntax and notebooks, as text."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.scripts import scripts_in
from grader.model.syntax import parse
from tests.runtime.conftest import saved


@pytest.mark.parametrize(
    ("string", "value"),
    [
        ('f"{"a" if d else "b"}!"', "a!"),
        ('f"{d["k"]:{"<"}4}|{{}}"', "7   |{}"),
        ('f"{"\\n".join("ab")!r}"', "'a\\nb'"),
        ('f"{f"{d["k"] + 1}"}" "x"', "8x"),
        ('f"{d["k"] = }"', 'd["k"] = 7'),
        ('f"{d["k"] != 7}\\N{BULLET}"', "False•"),
        ('f"{\n  d["k"]  # a "comment}\n}"', "7"),
        ("rf'\\d{d['k']}'", "\\d7"),
    ],
)
def test_an_f_string_of_python_3_12(string, value):
    tree = parse(f"d = {{'k': 7}}  # it's\nfound = {string}\nlast = 1", "a.py")
    exec(compile(tree, "a.py", "exec"), names := {})
    assert names["found"] == value and tree.body[-1].lineno == 3 + string.count("\n")


def test_generics_and_several_exceptions():
    text = "type P[T] = tuple[T, Later]\nclass Box[T: (int, list[int])]: ...\n"
    text += "try: [][0]\nexcept KeyError, IndexError: caught = True"
    exec(compile(parse(text, "a.py"), "a.py", "exec"), names := {})
    assert names["caught"] and "Box" in names


@pytest.mark.parametrize("text", ['f"{}"', 'f"{1 +}"', 'f"{x"', 'f"}"', "print 'a'", "def f[](): ..."])
def test_what_no_python_reads_stays_an_error(text):
    with pytest.raises(SyntaxError):
        parse(text, "a.py")


LINES = (
    "x = 1",
    "",
    " ",
    "  y = 2",
    "if x:",
    "  !ls",
    "%time x",
    "%%time",
    "%%bash",
    "f(",
    "x?",
    "!a \\",
    "'''",
    "a = !b",
)


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(LINES), max_size=4).map("\n".join), max_size=3))
def test_no_cell_spoils_or_moves_a_later_one(cells):
    (script,) = scripts_in({"a.ipynb": saved([*cells, "last = 1"])})
    before = sum(len(cell.rstrip("\n").splitlines()) + 1 for cell in cells)
    assert ast.unparse(script.tree.body[-1]) == "last = 1"
    assert script.tree.body[-1].lineno == script.cells[-1].first == before + 1
