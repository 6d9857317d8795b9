"""Every test here passes under plain pytest, and so must pass across processes."""

import asyncio
import copy
import dataclasses
import datetime
import inspect
import io
import itertools
import json
import logging
import random
import sys
import threading
import types
import unittest
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import redirect_stdout
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import work
from shapes import Link, Shape, ShapeError, Side
from work import REGISTRY, Account, Money, Overdrawn, same

VALUES = [
    None, True, -(2**70), 0.1, 2j, "é\ud800", b"\0", bytearray(b"a"), (1, [2]), {1: {2}}, frozenset([(1,)]),
    range(3), slice(1, None), Decimal("1.10"), Fraction(1, 3), datetime.date(2027, 1, 2), Path("a/b"), ..., int,
]  # fmt: skip


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_values_keep_their_types(value):
    assert same(value) == value
    assert type(same(value)) is type(value)


def test_identity_and_changes_in_place():
    values, marker = [3, 1, 2], object()
    assert same(values) is values and same(marker) is marker and same(len) is len
    work.sort_in_place(values)
    assert values == [1, 2, 3]
    values.append(values)
    assert same(values)[3] is values


def test_a_container_stays_shared():
    history = [5]
    account = Account(history)
    history.append(2)
    account.history.append(1)
    assert account.balance == 8
    account.withdraw(3)
    assert history == [5, 2, 1, -3]
    work.register("a")
    assert REGISTRY == {"a": 0}


def test_the_containers_of_collections():
    counter, ordered, default, queue = work.containers()
    assert list(map(type, work.containers())) == [Counter, OrderedDict, defaultdict, deque]
    assert counter.most_common(1) == [("a", 2)] and list(ordered) == ["b", "a"]
    assert default["z"] == [] and queue.maxlen == 2


def test_callbacks():
    assert work.apply(lambda x, *, by: work.apply(lambda: x * by), 3, by=4) == 12
    assert work.apply(str.upper, "a") == "A" and work.apply(int, "7") == 7
    spy = mock.Mock(return_value=1)
    assert work.apply(spy, 2, key=[3]) == 1
    spy.assert_called_once_with(2, key=[3])


def test_an_exception_of_the_suite_comes_back_as_itself():
    class Boom(Exception):
        pass

    boom = Boom("x")
    with pytest.raises(Boom) as caught:
        work.apply(mock.Mock(side_effect=boom))
    assert caught.value is boom


def test_exceptions():
    with pytest.raises(Overdrawn, match="^4 short$") as caught:
        Account([1]).withdraw(5)
    assert type(caught.value) is Overdrawn and isinstance(caught.value, ValueError)
    assert caught.value.missing == 4 and caught.value.args == ("4 short",)
    with pytest.raises(KeyError) as caught:
        work.parse("{")
    assert isinstance(caught.value.__cause__, json.JSONDecodeError) and caught.value.__cause__.pos == 1
    with pytest.raises(FileNotFoundError) as caught:
        work.first_line("absent.txt")
    assert caught.value.filename == "absent.txt"
    with pytest.raises(SystemExit) as caught:
        work.leave()
    assert caught.value.code == 3
    with pytest.raises(dataclasses.FrozenInstanceError):
        Money(1).cents = 2


def test_the_recursion_limit():
    assert work.depth(900) == 900
    with pytest.raises(RecursionError):
        work.depth(sys.getrecursionlimit())


def test_generators():
    numbers = work.naturals()
    assert inspect.isgenerator(numbers) and isinstance(numbers, Iterator | types.GeneratorType)
    assert list(itertools.islice(numbers, 3)) == [0, 1, 2]
    assert numbers.send(10) == 12
    assert work.apply(sum, (n for n in range(4))) == 6


def test_operators():
    assert Money(1) + Money(2) == 3 * Money(1) != Money(4)
    assert sorted([Money(2), Money(1)]) == [Money(1), Money(2)]
    assert {Money(1): "a"}[Money(1)] == "a" and same({Money(1)}) == {Money(1)}
    assert f"{Money(150):.2f}" == "1.50" and repr(Money(1)) == "Money(cents=1, notes=())"
    assert Money(1) != 1 and Money(1) == mock.ANY
    assert work.Modulo(3) == 5 and not isinstance(work.Modulo(3), Hashable)
    with pytest.raises(TypeError):
        Money(1) + 1
    with pytest.raises(TypeError):
        len(Money(1))


def test_classes():
    before = Account.count
    account = Account.of(3)
    assert type(account) is Account and Account.count == before + 1
    assert vars(account) == {"history": [3]} and not hasattr(account, "nothing")
    assert isinstance(Account.__dict__["balance"], property) and Account.__module__ == "work"
    assert list(inspect.signature(Account.withdraw).parameters) == ["self", "amount"]
    assert inspect.getdoc(Account.__init__) == "Opens it."
    assert dataclasses.asdict(Money(2)) == {"cents": 2, "notes": ()}
    twin = copy.deepcopy(account)
    twin.withdraw(1)
    assert (account.balance, twin.balance) == (3, 2)


def test_subclasses_of_built_in_types():
    point, bag = work.Point(1, 2), work.Bag()
    bag.add(4)
    assert point == (1, 2) and point.y == 2 and isinstance(point, tuple)
    assert bag == [4] and isinstance(bag, list) and json.dumps(bag) == "[4]"
    assert isinstance(work.Letters(), Sequence) and list(reversed(work.Letters())) == ["c", "b", "a"]
    assert issubclass(work.Colour, Enum) and work.Colour("r") is work.Colour.RED is work.Colour["RED"]
    assert [each.name for each in work.Colour] == ["RED", "BLUE"] and work.Level.LOW + 1 == 2


def test_the_suite_extends_a_class_of_the_students():
    class Costly(Account):
        def __init__(self, fee):
            super().__init__([10])
            self.cost = fee

        def fee(self):
            return super().fee() + self.cost

    assert Costly(3).balance == 7 and isinstance(Costly(0), Account)


def test_classes_of_a_support_file():
    chain = None
    for value in range(2000):
        chain = Link(value, chain)
    first = work.reverse(chain)
    assert (first.value, first.next.value, chain.next) == (0, 1, None)
    assert work.prepend(1, None) == Link(1)
    assert isinstance(work.Square(), Shape) and work.Square().describe() == "area 4"
    assert work.turn(Side.LEFT) is Side.RIGHT
    with pytest.raises(ShapeError):
        work.turn(1)


def test_context_managers():
    log = []
    with work.ignoring(ZeroDivisionError, log) as depth:
        1 / 0
    assert (depth, log) == (1, ["in", "caught"])
    file = io.StringIO("a\nb\n")
    assert work.use(file) == ["a", "b"] and file.closed


def test_files(tmp_path, monkeypatch):
    (tmp_path / "in.txt").write_text("abc")
    work.copy_upper(tmp_path / "in.txt", str(tmp_path / "out.txt"))
    monkeypatch.chdir(tmp_path)
    assert work.first_line("out.txt") == (tmp_path / "out.txt").read_text() == "ABC"
    with mock.patch("builtins.open", mock.mock_open(read_data="x\ny")):
        assert work.first_line("nowhere") == "x\n"


def test_the_console(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ana")
    work.greet()
    assert capsys.readouterr() == ("Hello Ana\n", "done\n")
    monkeypatch.undo()
    with mock.patch("sys.stdin", io.StringIO("Ben\n")), redirect_stdout(io.StringIO()) as screen:
        work.greet()
    assert screen.getvalue() == "Name? Hello Ben\n"


def test_patches_and_seeds(monkeypatch):
    random.seed(5)
    expected = random.randint(1, 10**6)
    random.seed(5)
    assert work.roll() == expected
    with mock.patch("random.randint", return_value=0):
        assert work.roll() == 0
    assert work.roll() != 0
    with mock.patch("work.helper", return_value=5), mock.patch.object(Account, "fee", lambda self: 1):
        assert work.uses_helper() == 6 and Account([3]).balance == 2
    assert work.uses_helper() == 2 and Account([3]).balance == 3
    monkeypatch.setenv("WHO", "Ana")
    with mock.patch("time.time", lambda: 7):
        assert work.stamp() == "Ana 7"


def test_logs_and_warnings(caplog):
    with caplog.at_level(logging.INFO), pytest.warns(DeprecationWarning, match="old"):
        work.complain()
    assert [(record.name, record.message) for record in caplog.records] == [("work", "noted")]


def test_coroutines_and_threads():
    assert asyncio.run(work.later(3)) == 3
    account = Account([100])
    threads = [threading.Thread(target=account.withdraw, args=(1,)) for _ in range(5)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert account.balance == 95


def test_arrays():
    array = np.array([[1.0, 2.0], [3.0, 4.0]])
    assert work.scale(array) == pytest.approx([8, 12])
    np.testing.assert_array_equal(array, [[2, 4], [6, 8]])


def test_a_fixture_of_conftest(rich_account):
    assert rich_account.balance == 1000


class OldStyle(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.account = Account([2])

    def test_subtests(self):
        for amount in (1, 1):
            with self.subTest(amount=amount):
                self.account.withdraw(amount)
        self.assertEqual(self.account.balance, 0)
        self.assertListEqual(work.Bag([1]), [1])
        self.assertAlmostEqual(work.Level.LOW, 1.0)
