"""Counts the loops that run inside built-ins, such as `x in items`, for a call that tests efficiency.

Only such a call pays for it: the program is compiled again first.
"""

import ast
import builtins
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from functools import partial
from types import BuiltinMethodType
from typing import Any

from grader.model.syntax import walk

ITEMS_PER_STEP = 4  # so that a few passes of a built-in cost no more than one loop
FEWEST_ITEMS = 100  # a shorter scan, as of an alphabet, takes constant time

_SCANNING = "__scanning__"
_SEQUENCES = (list, tuple, deque, str)
_FUNCTIONS = {each.__name__: each for each in (sum, min, max, sorted, list, tuple, set, frozenset, Counter)}
_SEARCHES = ("__contains__", "index", "remove")  # these stop at the first match
_METHODS = (*_SEARCHES, "count", "sort")


def mark_scans(body: Iterable[ast.stmt]) -> None:
    """Wraps each expression that may scan a collection. What it is can be told only as the program runs."""
    vars(builtins)[_SCANNING] = _unchanged
    for node in walk(*body):
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [searched]):
                node.comparators = [_wrapped(searched, "in")]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name) as function) if (
                name in _FUNCTIONS or name in _METHODS
            ):
                node.func = _wrapped(function, "call")
        if isinstance(node, ast.Call):  # as in `max(items, key=items.count)`
            node.args = [*map(_passed, node.args)]
            for keyword in node.keywords:
                keyword.value = _passed(keyword.value)


def _passed(node: ast.expr) -> ast.expr:
    return _wrapped(node, "call") if isinstance(node, ast.Attribute) and node.attr in _METHODS else node


def _wrapped(node: ast.expr, use: str) -> ast.expr:
    call = ast.Call(ast.Name(_SCANNING, ast.Load()), [node, ast.Constant(use)], [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


@contextmanager
def counted(spend: Callable[[int], object]) -> Iterator[None]:
    """Tells `spend` the steps of each marked scan. Outside this block they are free."""
    vars(builtins)[_SCANNING] = partial(_scanning, spend)
    try:
        yield
    finally:
        vars(builtins)[_SCANNING] = _unchanged


def _unchanged(value: object, use: str) -> object:
    return value


def _scanning(spend: Callable[[int], object], value: Any, use: str) -> Any:
    if use == "in":
        return _Searched(partial(_scan, spend, value.__contains__)) if type(value) in _SEQUENCES else value
    return partial(_scan, spend, value) if _is_method(value) or _is_function(value) else value


class _Searched:
    def __init__(self, contains: Callable[[object], bool]) -> None:
        self._contains = contains

    def __contains__(self, item: object) -> bool:
        return self._contains(item)


def _is_method(value: Any) -> bool:
    return isinstance(value, BuiltinMethodType) and type(value.__self__) in _SEQUENCES


def _is_function(value: Any) -> bool:
    return any(value is each for each in _FUNCTIONS.values())


def _scan(spend: Callable[[int], object], function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if _is_function(function):
        length = len(arguments[0]) if len(arguments) == 1 and isinstance(arguments[0], Sized) else 0
    else:
        length = len(items := function.__self__)
        if function.__name__ in _SEARCHES and length > FEWEST_ITEMS:
            with suppress(ValueError, TypeError):  # it is absent, or the call itself is about to raise
                length = items.index(*arguments)
            if len(arguments) > 1:  # `index` from a position
                length -= arguments[1] % len(items)
    if length > FEWEST_ITEMS:
        spend(length // ITEMS_PER_STEP)
    return function(*arguments, **keywords)
