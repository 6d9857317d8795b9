"""Values, comparison and the drawing of examples."""

import os
import subprocess
import sys
from itertools import product

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.compare import difference
from grader.checks.function import strategies
from grader.model.values import pack, unpack
from tests.support import ROOT, write

keys = (
    st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.tuples(st.integers(), st.text())
)
values = st.recursive(
    keys | st.floats() | st.sets(keys),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=10,
)
kinds = st.sampled_from(
    ["tuple", "dict", "set", "int", "float", "bytes", "complex", "file", "opaque", "other"]
)
forged = st.recursive(
    st.none() | st.integers() | st.text(max_size=3) | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(kinds, inner, max_size=2),
)


@given(values)
def test_a_value_survives_freezing_and_equals_itself(value):
    thawed = unpack(msgspec.json.decode(msgspec.json.encode(pack(value))))
    assert type(thawed) is type(value)
    assert difference(thawed, value, tolerance=0) is None
    assert difference([thawed], [value, value]) is not None


@given(forged)
def test_whatever_a_child_sends_differs_from_a_text_that_it_lacks(data):
    assert difference(unpack(data), "expected") is not None
    assert difference(unpack(data, lists=True), [{"expected": 1.0}], ignore=["order"]) is not None


def test_shapes_give_what_they_say():
    shapes = {
        "n": "int(1, 4)",
        "xs": "sorted(distinct(float(-1, 1, 1), n))",
        "line": 'joined(list(text(2, 2, "ab"), len(xs)), ",")',
        "rest": 'tuple(bool, either(choice(None), set(int(0, n), 1, 2)), dict(choice("k"), int(5, 5), 1))',
    }
    strategy = strategies.of_shapes(shapes)
    drawn = strategies.draw(strategy, 50, 0)
    drawn += strategies.take(strategies.smallest(strategy), 30)
    drawn += strategies.take(strategies.neighbours(strategy, drawn, [7, 0.5, 1000]), 50)
    drawn += strategies.take(strategies.related(strategy, 0), 100)
    drawn = [each.value for each in drawn]
    assert {each["n"] for each in drawn} == {1, 2, 3, 4}
    for n, xs, line, (flag, maybe, table) in (each.values() for each in drawn):
        assert xs == sorted({round(x, 1) for x in xs if -1 <= x <= 1})
        assert len(xs) == n == len(line.split(",")) and set(line) <= set("ab,") and len(line) == 3 * n - 1
        assert type(flag) is bool and (maybe is None or max(maybe) <= n) and table == {"k": 5}


def test_a_bound_may_be_an_earlier_argument_with_an_offset():
    strategy = strategies.of_shapes(
        {"xs": "list(bool, 0, 2)", "i": "int(0, len(xs) - 1)", "j": "int(i + 1, 2)"}
    )
    drawn = strategies.draw(strategy, 50, 0) + strategies.take(strategies.smallest(strategy), 30)
    drawn += strategies.take(strategies.neighbours(strategy, drawn, [7]), 50)
    found = {(len(each.value["xs"]), each.value["i"], each.value["j"]) for each in drawn}
    assert found == {(1, 0, 1), (1, 0, 2), (2, 0, 1), (2, 0, 2), (2, 1, 2)}


def test_the_smallest_values_come_first_and_none_is_left_out():
    strategy = strategies.of_shapes({"xs": "tuple(int(-1, 1), 0, 2)"})
    listed = [each.value["xs"] for each in strategies.take(strategies.smallest(strategy), 100)]
    assert listed[:2] == [(), (0,)]
    assert sorted(listed) == sorted(each for size in range(3) for each in product((-1, 0, 1), repeat=size))


def test_examples_do_not_depend_on_the_process(tmp_path):
    """Hypothesis would otherwise draw the constants of the extra module."""
    write(tmp_path, {"extra.py": f"NUMBERS = {list(range(1000, 900_000, 997))}"})
    code = (
        "from hypothesis import strategies as st\nfrom grader.checks.function.strategies import draw\n"
        "print([each.value for each in draw(st.tuples(st.integers(0, 10**6), st.floats(0, 1e6)), 200, 0)])"
    )

    def drawn(before, hashing):
        env = {**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}", "PYTHONHASHSEED": hashing}
        run = [sys.executable, "-B", "-c", before + code]
        return subprocess.run(run, env=env, cwd=tmp_path, capture_output=True, check=True).stdout

    assert drawn("", "1") == drawn("import extra\n", "2")
    assert [path.name for path in tmp_path.iterdir()] == ["extra.py"]
