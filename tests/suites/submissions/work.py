"""A right program that uses much of Python, for `work_checks.py`."""

import asyncio
import json
import logging
import os
import random
import sys
import time
import warnings
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path

from shapes import Link, Shape, ShapeError, Side

REGISTRY = {}
Point = namedtuple("Point", "x y")


def same(value):
    return value


def sort_in_place(values):
    values.sort()


def register(name):
    REGISTRY[name] = len(REGISTRY)


def apply(function, *arguments, **keywords):
    return function(*arguments, **keywords)


def naturals():
    n = 0
    while True:
        n += (yield n) or 1


def containers():
    return Counter("aab"), OrderedDict(b=1, a=2), defaultdict(list, a=[1]), deque([1, 2], maxlen=2)


def reverse(link):
    previous = None
    while link:
        link.next, previous, link = previous, link, link.next
    return previous


def prepend(value, link):
    return Link(value, link)


def turn(side):
    if not isinstance(side, Side):
        raise ShapeError("no side")
    return Side.LEFT if side is Side.RIGHT else Side.RIGHT


class Square(Shape):
    def area(self):
        return 4


class Colour(Enum):
    RED = "r"
    BLUE = "b"


class Level(IntEnum):
    LOW = 1


class Bag(list):
    def add(self, item):
        self.append(item)


class Letters(Sequence):
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return "abc"[index]


@dataclass(frozen=True, order=True)
class Money:
    cents: int
    notes: tuple = field(default=(), compare=False)

    def __add__(self, other):
        return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented

    def __rmul__(self, factor):
        return Money(self.cents * factor)

    def __format__(self, spec):
        return format(self.cents / 100, spec)


class Modulo:
    def __init__(self, n):
        self.n = n % 2

    def __eq__(self, other):
        return self.n == getattr(other, "n", other) % 2


class Account:
    count = 0

    def __init__(self, history=None):
        """Opens it."""
        self.history = [] if history is None else history
        Account.count += 1

    @classmethod
    def of(cls, amount):
        return cls([amount])

    @property
    def balance(self):
        return sum(self.history) - self.fee()

    def fee(self):
        return 0

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn(amount - self.balance)
        self.history.append(-amount)


class Overdrawn(ValueError):
    def __init__(self, missing):
        super().__init__(f"{missing} short")
        self.missing = missing


def parse(text):
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise KeyError("bad") from error


@contextmanager
def ignoring(kind, log):
    log.append("in")
    try:
        yield len(log)
    except kind:
        log.append("caught")


def use(resource):
    with resource as opened:
        return [line.strip() for line in opened]


def copy_upper(source, target):
    Path(target).write_text(Path(source).read_text().upper())


def first_line(name):
    with open(name) as file:
        return file.readline()


def greet():
    name = input("Name? ")
    print("Hello", name)
    print("done", file=sys.stderr)


def roll():
    return random.randint(1, 10**6)


def stamp():
    return f"{os.environ.get('WHO')} {time.time()}"


def helper():
    return 1


def uses_helper():
    return helper() + 1


def complain():
    logging.getLogger(__name__).info("noted")
    warnings.warn("old", DeprecationWarning, stacklevel=1)


def depth(n):
    return n and depth(n - 1) + 1


def leave():
    sys.exit(3)


async def later(value):
    await asyncio.sleep(0)
    return value


def scale(array):
    array *= 2
    return array.sum(axis=0)


def test_of_my_own():
    assert False
