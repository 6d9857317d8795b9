"""A script that is compiled in pieces is still the same script."""

import ast

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from grader.runtime.loops.pieces import pieces_of
from grader.runtime.protocol import Source
from tests.lab.scoring import grade
from tests.lab.test_lines import HELPERS

STATEMENTS = (
    "x = 1",
    "a = 1; b = 2",
    "# for the record",
    "",
    '"""\nfor i in x:\n    pass\nx = 1\n"""',
    "t = [\n    1 +\nx\nfor x in y\nif x\n]",
    "x = 1 \\\nif y else 2",
    "x = 1 + \\\nf(2)",
    "@wrap\n@wrap(\n    1)\ndef f():\n    pass",
    "if x:\n    pass\n# or\nelif y:\n    pass\nelse :\n    pass",
    "try:\n    pass\nexcept E:\n    pass\n\nfinally:\n    pass",
    "for i in x: pass\nelse: pass",
    "class C:\n    x = 1\n\n    def f(self):\n        return (1,\nx, 2)",
    "match x:\n    case 1:\n        pass",
)


def dumped(statements):
    return [ast.dump(each, include_attributes=True) for each in statements]


@seed(0)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(STATEMENTS), max_size=8).map("\n".join))
def test_the_pieces_hold_the_statements_of_the_whole_at_their_lines(text):
    pieces = list(pieces_of(Source("a.py", (), text), 0))
    assert dumped(each for piece in pieces for each in piece.parsed().body) == dumped(ast.parse(text).body)


def test_an_edit_changes_one_piece():
    before, after = (
        set(pieces_of(Source("a.py", (), text), 0)) for text in (HELPERS, HELPERS.replace(">= 0", "> 0"))
    )
    assert (len(before), len(before - after)) == (5, 1)


def test_a_long_script_has_few_pieces():
    text = "def f():\n    pass\n" * 5000
    assert len(list(pieces_of(Source("a.py", (), text), 0))) < 50


@pytest.mark.parametrize("opening", ["from __future__ import annotations\n", '"""Mine."""\nassert __doc__\n'])
def test_what_must_open_a_script_still_does(course, sandbox, opening):
    assert grade(course, sandbox, {"tp.py": opening + HELPERS})["learning"].status.value == "pass"
