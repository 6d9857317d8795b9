"""Small edits of source text."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.edits import edits


def edited(source):
    return {edit.apply(source) for edit in edits(source)}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a < b", {"a <= b", "a > b"}),
        ("é = 'é' not  in (b)", {"é = 'é' in (b)"}),
        ("(a  # or not + \n or b)", {"(a  # or not + \n and b)", "(False  # or not + \n or b)"}),
        ("range(n)", {"range(n + 1)", "range(n - 1)"}),
        ("c * abs(a - b)", {"c * (a - b)", "c * abs(a + b)", "c / abs(a - b)"}),
        ("for x in y:\r\n    n += 1\r\n", {"for x in y:\r\n    n = 1\r\n", "for x in y:\r\n    pass\r\n"}),
        ("[x for x in y if x]", {"[x for x in y if True]", "[x for x in y if False]"}),
    ],
)
def test_an_edit_changes_one_span_and_keeps_the_rest(source, expected):
    assert expected <= edited(source)


def test_annotations_and_f_strings_are_left_alone():
    assert edited("def f(x: A[1]) -> B[2]:\n    return f'{x + 1}'") == set()


expressions = st.recursive(
    st.sampled_from(["a", "0", "1.5", "True", "'é'"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({} + {})", "({}\n<= {})", "({} and {})", "(not {})", "(-{})", "a[{}:{}]"),
                *("abs({})", "({}).lower()", "({} if {} else a)", "sorted(x for x in {} if {})"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@given(expressions)
def test_every_edit_parses_and_is_another_program(expression):
    source = f"é = {expression}"
    for edit in edits(source):
        assert ast.dump(ast.parse(edit.apply(source))) != ast.dump(ast.parse(source))
        assert edit.old.splitlines()[0] in source.splitlines()[edit.line - 1]
