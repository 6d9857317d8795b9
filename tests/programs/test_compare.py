"""The rules by which values are compared, as they arrive from the sandbox."""

from collections import namedtuple
from dataclasses import make_dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.compare import difference, differences
from grader.checks.display import literal, located, table_of, whole
from grader.model.messages import Translator
from grader.model.values import pack, unpack

MEANS = pd.Series([1.5, 2.5], index=["a", "b"])
TABLE = pd.DataFrame({"n": [1, 2], "mass": [0.5, None]}, index=["a", "b"])
Point = make_dataclass("Point", ["x", "y"])
t = Translator("en")


def sent(value):
    return unpack(pack(value))


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (0.1 + 0.2, 0.3),
        (0.1 * 3 * 10, 3),
        (Fraction(1, 3), 1 / 3),
        (Decimal("NaN"), float("nan")),
        ([[1, 2]], np.array([[1.0, 2.0]])),
        (MEANS, [1.5, 2.5]),
        (MEANS.rename("other") + 1e-9, MEANS),
        (TABLE[["mass", "n"]].convert_dtypes(), TABLE),
        (pd.Series([1, 2], index=[None, "a"]), pd.Series([1.0, 2.0], index=[np.nan, "a"])),
        (pd.Series([None, "x"], dtype=object), pd.Series([None, "x"])),
        (namedtuple("P", "x y")(1, 2), Point(1, 2)),
        (date(2026, 1, 2), date(2026, 1, 2)),
    ],
)
def test_values_that_are_the_same(actual, expected):
    assert difference(sent(actual), sent(expected)) is None


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (10**9 + 1, 10**9, "`1000000001` instead of"),
        (1e9 + 1, 10**9, "instead of"),
        (0.3001, 0.3, "`0.3001` instead of `0.3`"),
        ([1.5, 2.5], MEANS, "type `list` instead of a value of type `Series`"),
        (MEANS.to_dict(), MEANS, "type `dict`"),
        (MEANS.to_frame(), MEANS, "type `DataFrame`"),
        (TABLE, 1, "type `DataFrame`"),
        (MEANS.reset_index(drop=True), MEANS, "without the label `'a'`"),
        (MEANS.set_axis(["b", "a"]), MEANS, "order `['b', 'a']`"),
        (pd.concat([MEANS, MEANS]), MEANS, "unexpected label `'a'`"),
        (TABLE.rename(columns={"n": "N"}), TABLE, "without the column `'n'`"),
        (TABLE.fillna(0), TABLE, "At `['mass']['b']` it gives `0.0` instead of `nan`"),
        (np.array([[1], [2]]), np.array([1, 2]), "At `[0]` it gives `[1]` instead of `1`"),
        (np.array([1]), 1, "`[1]` instead of `1`"),
        ([Point(1, 3)], [Point(1, 2)], "At `[0].y`"),
        ({"a": 1, "b": 2}, {"a": 1}, "a dictionary with the unexpected key `'b'`"),
        ([1, 2], {1, 2}, "instead of `{1, 2}`"),
        (object(), object(), "instead of"),
    ],
)
def test_values_that_differ_and_the_words_for_it(actual, expected, words):
    found = list(differences(sent(actual), sent(expected)))
    assert words in t(located(found[0]))
    assert Translator("fr")(located(found[0])) and len(table_of(found).rows) == len(found)


def test_rows_in_any_order_keep_their_labels():
    assert not difference(TABLE[::-1], TABLE, ignore=["order"])
    assert difference(MEANS.set_axis(["b", "a"]), MEANS, ignore=["order"]).path == ("a",)


def test_items_in_any_order_are_not_each_compared_with_all(monkeypatch):
    compared = []
    monkeypatch.setattr("grader.checks.compare.plain", lambda value: compared.append(value) or value)
    expected = [(f"w{n}", n / 7) for n in range(300)]
    actual = [[word.upper(), share + 1e-13] for word, share in reversed(expected)]
    assert not difference(actual, expected, ignore=["order", "case"])
    assert len(compared) < 10 * len(expected)
    assert difference([*actual[1:], actual[1]], expected, ignore=["order", "case"])
    assert not difference([10**5000, 1], [1, 10**5000], ignore=["order"])


@given(st.lists(st.tuples(st.integers(0, 3), *[st.sampled_from([0.5, 1.0, None])] * 2), min_size=1))
def test_rows_that_are_numbered_alike_differ_as_named_ones_do(rows):
    table = pd.DataFrame(rows, columns=["row", "actual", "expected"], dtype=float)
    numbered = table.set_axis(table.row.astype(int))
    paths = [
        [str(each.path[0]) for each in differences(one.actual, one.expected)]
        for one in (numbered, numbered.set_axis(numbered.index.astype(str)))
    ]
    assert paths == [[str(row) for row, actual, expected in rows if actual != expected]] * 2


def test_a_table_of_differences_lists_the_first_ones():
    table = table_of(differences(pd.Series(range(1, 50)), pd.Series(range(50))))
    assert (t(table.title), len(table.rows)) == ("The first differences", 10)
    assert [[t(cell) for cell in row] for row in table.rows[:2]] == [
        ["the whole value", "label `49`", "nothing"],
        ["[0]", "0", "1"],
    ]


keys = st.none() | st.booleans() | st.integers() | st.text("ab") | st.tuples(st.integers(), st.text("ab"))
cells = st.lists(st.integers(0, 2), min_size=1, max_size=2)
tables = cells.map(np.array) | cells.map(pd.Series) | cells.map(lambda xs: pd.DataFrame({"x": xs}))
values = st.recursive(
    keys | st.floats(-9, 9) | st.sets(keys, max_size=3) | tables,
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)


@given(values, values)
def test_any_two_values_can_be_compared_and_a_value_is_written_as_its_source(value, other):
    assert difference(eval(literal(value), {"np": np, "pd": pd}), value, tolerance=0) is None
    assert difference([value], [value, value]).kind == "length"
    for found in differences(other, value):
        assert t(located(found)) and whole(found.actual)
