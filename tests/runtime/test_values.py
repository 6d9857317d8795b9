"""The value codec."""

import dataclasses
import subprocess
import sys
from collections import UserList, UserString, namedtuple
from decimal import Decimal
from fractions import Fraction

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from grader.authoring import Answer, Number
from grader.checks.answer.frozen import freeze, thaw_answers
from grader.model import arrays
from grader.model.messages import Text, say
from grader.model.values import Opaque, Packer, pack, unpack


def sent(value, **options):
    return unpack(msgspec.json.decode(msgspec.json.encode(pack(value))), **options)


scalars = st.one_of(
    st.none(), st.booleans(), st.integers(-(2**200), 2**200), st.floats(allow_nan=False), st.binary(),
    st.text(max_size=4), st.fractions(), st.decimals(allow_nan=False), st.complex_numbers(allow_nan=False),
    st.dates(), st.times(), st.datetimes(), st.timedeltas(),
)  # fmt: skip
keys = scalars | st.tuples(scalars, st.frozensets(st.integers(), max_size=1))
values = st.recursive(
    keys | st.sets(keys, max_size=1),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=6,
)


@settings(max_examples=60)
@given(values)
def test_a_value_keeps_its_types(value):
    assert repr(sent(value)) == repr(value).replace(", fold=1", "")


@settings(max_examples=60)
@given(
    npst.arrays(
        st.sampled_from(["bool", "uint8", "int64", "float32", "float64", "complex128", "datetime64[ns]"]),
        npst.array_shapes(min_side=0, max_side=3),
    )
)
def test_an_array_keeps_its_shape_and_dtype(array):
    np.testing.assert_array_equal(sent(array), array, strict=True)


TABLE = pd.DataFrame(
    {
        "name": ["a", "b", None],
        "mass": [1.5, np.nan, 4.0],
        "count": pd.array([1, None, 3], "Int64"),
        "kind": pd.Categorical(["x", "y", "x"], ["y", "x", "z"], ordered=True),
        "day": pd.to_datetime(["2024-01-02", None, "2024-03-04"]),
        "where": [(0, 1), (1, 2), (2, 3)],
    },
    index=pd.Index([10, 20, 30], name="id"),
)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.iloc[:0],
        TABLE[["mass", "mass"]],
        TABLE.mass,
        TABLE.groupby(["name", "kind"], observed=True).mass.agg(["min", "max"]),
        TABLE.groupby(pd.cut(TABLE.mass, [0, 2, 5]), observed=False).size(),
        TABLE.groupby(TABLE.day.dt.to_period("M")).mass.sum(),
        TABLE.day.dt.tz_localize("Europe/Paris"),
    ],
)
def test_a_table_keeps_its_labels_and_dtypes(table):
    same = pd.testing.assert_frame_equal if table.ndim == 2 else pd.testing.assert_series_equal
    same(sent(table), table)


def test_other_sequences_become_lists():
    assert sent([range(2), UserList([0, 1]), iter((0, 1))]) == [[0, 1]] * 3
    assert sent(UserString("a")) == "a"


def test_records_keep_their_names_and_fields_but_no_code():
    @dataclasses.dataclass
    class Point:
        x: int
        tags: tuple

        def norm(self): ...

    point = sent(Point(1, ("a",)))
    assert repr(point) == "Point(x=1, tags=('a',))" and not hasattr(point, "norm")
    assert point == sent(Point(1, ("a",))) != sent(Point(2, ("a",)))
    pair = sent(namedtuple("Pair", "left right")(1, 2))
    assert pair == (1, 2) and pair.right == 2


def test_lists_asks_for_plain_values():
    assert sent((np.eye(2), Fraction(1, 4), Decimal("0.5")), lists=True) == [[[1, 0], [0, 1]], 0.25, 0.5]


def test_what_cannot_be_copied_goes_through_the_hooks():
    kept = []

    class Keeper(Packer):
        def opaque(self, value):
            kept.append(value)
            return {"handle": len(kept) - 1}

    assert isinstance(sent(print), Opaque)
    assert unpack(pack({1: [print]}, Keeper()), readers={"handle": kept.__getitem__}) == {1: [print]}


@pytest.mark.parametrize(
    "data",
    [
        {"array": [["a"], "U999999999", [1]]},
        {"array": [[], "int64", [10**9, 0]]},
        {"decimal": "1e999999999"},
        {"fraction": [1, 0]},
        {"record": ["X", {"dict": ["x=print(1)", 1]}]},
        {"record": ["X", {"dict": ["__eq__", 1]}]},
    ],
)
def test_forged_data_builds_nothing(data):
    assert isinstance(unpack(data), Opaque)


@settings(max_examples=60)
@given(
    st.sampled_from([*arrays.READERS, "record", "namedtuple", "date", "fraction", "frozenset"]),
    st.recursive(st.none() | st.integers(0, 3) | st.sampled_from(["str", "int64"]), st.lists, max_leaves=8),
)
def test_unpacking_never_raises(tag, content):
    assert len(unpack([{tag: content}])) == 1


def test_plain_values_import_no_library():
    code = "import sys; from grader.model.values import *; unpack(pack([{1: {2}}, print]))\n"
    code += "sys.exit('numpy' in sys.modules or 'pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_questions_frozen_in_format_1_are_read_whole(course):
    stored = (
        '{"dict":[["q",{"dict":[["kind",{"record":["Number",{"rate":false,"chained":false}]}],["value",{"'
        'dict":[[{"tuple":[0,1]},{"fraction":"1/3"}],["m",{"array":[[[1.5,2.0]],"float64"]}],["s",{"froze'
        'nset":[1]}],["n",Infinity]]}],["also",[{"message":["id",{"dict":[["n",{"tuple":[1,2]}]]}]},{"tex'
        't":["a","b"]}]]]}]]}'
    )
    value = {(0, 1): Fraction(1, 3), "m": np.array([[1.5, 2]]), "s": frozenset({1}), "n": float("inf")}
    fields = {"kind": Number(), "value": value, "also": [say("id", n=(1, 2)), Text("a", "b")]}
    for text in (stored, freeze({"q": fields}, bool)):
        assert repr(thaw_answers(course, text)["q"]) == repr(Answer(**fields))
