"""Logs the values that chosen expressions take, turn by turn. They show where a step first goes wrong."""

import ast
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from grader.runtime.loops.protocol import Span, ValueLog
from grader.runtime.loops.values import SEQUENCE, is_number

T = TypeVar("T")

HOOK = "_logged_"
MOST_NUMBERS = 200  # of one expression in one turn


def span_of(node: ast.expr, base: int = 0) -> Span:
    return base + node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0


def with_logging(tree: ast.Module, spans: Collection[Span], base: int = 0) -> ast.Module:
    """The tree with a call of `HOOK` around each of these expressions. The target of a `+=` is logged once
    it is changed.
    """
    _Logging({span: index for index, span in enumerate(spans)}, base).visit(tree)
    return ast.fix_missing_locations(tree)


class _Logging(ast.NodeTransformer):
    def __init__(self, indices: dict[Span, int], base: int) -> None:
        self._indices, self._base = indices, base

    def _logged(self, node: ast.expr, value: ast.expr) -> ast.expr:
        if (index := self._indices.get(span_of(node, self._base))) is None:
            return value
        return ast.copy_location(ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(index), value], []), node)

    def visit(self, node: ast.AST) -> Any:
        # Before Python 3.12, the positions of an f-string's parts are unreliable.
        if isinstance(node, ast.JoinedStr | ast.pattern):
            return node
        if isinstance(node, ast.AugAssign) and span_of(node.target, self._base) in self._indices:
            total = ast.parse(ast.unparse(node.target), mode="eval").body
            after = ast.copy_location(ast.Expr(self._logged(node.target, total)), node)
            return [self.generic_visit(node), after]
        self.generic_visit(node)
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        return self._logged(node, node) if is_read and isinstance(node, ast.expr) else node


def logger(log: ValueLog, turn: Callable[[], int]) -> Callable[[int, T], T]:
    """The hook. It logs nothing while the `turn` is negative."""

    def logged(index: int, value: T) -> T:
        if (now := turn()) >= 0:
            numbers = log.setdefault(index, {}).setdefault(now, [])
            with suppress(OverflowError, TypeError, ValueError):
                numbers += map(float, islice(_numbers(value, 4), MOST_NUMBERS - len(numbers)))
        return value

    return logged


def _numbers(value: Any, depth: int) -> Iterator[Any]:
    if is_number(type(value)):
        yield value
    elif isinstance(value, np.ndarray):
        yield from value.flat if value.dtype.kind in "biuf" else ()
    elif depth and isinstance(value, (*SEQUENCE, dict)) and len(value) <= MOST_NUMBERS:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _numbers(part, depth - 1)
