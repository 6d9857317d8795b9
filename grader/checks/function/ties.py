"""Copies of the reference that break its ties the other way, as a right program may if no rule is given."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from grader.checks.function.equivalents import Equivalents, helped
from grader.checks.function.trial import Attempt, PropertyFailed
from grader.model.syntax import last_name, names_in

_CHOOSING = ("min", "max", "sorted", "nlargest", "nsmallest")  # by a `key`
_INDEXED = re.compile(r"\w\[[a-z_]")
_ITEM = re.compile(r"\b[a-z_]\w*\b(?!\()(\[[a-z_][^][]*\])?")  # in `len(rows[j + 1])` or `row[1]`
_OTHERWISE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


def with_other_ties(equivalents: Equivalents, scale: float) -> list[dict[str, str]]:
    """The copies that differ from the reference, each as the files to replace."""
    copies = [equivalents.rewritten(partial(_OtherTies, sign, scale)) for sign in (1, -1)]
    copies = [equivalents.rewritten(ast.NodeTransformer), *copies, equivalents.rewritten(_NoTies)]
    return [each for place, each in enumerate(copies) if place and each not in copies[:place]]


def shows_tie(attempt: Attempt) -> bool:
    """For an attempt of such a copy. Any other failure is one of the rewriting."""
    is_trapped = attempt.run_error and attempt.run_error.error == "ZeroDivisionError"
    return bool(is_trapped) or isinstance(attempt.failure, PropertyFailed)


class _OtherTies(ast.NodeTransformer):
    """Of equal candidates it takes the last for the first. It rounds an exact half in the direction `sign`,
    where `round` takes it to the even number.
    """

    def __init__(self, sign: int, scale: float) -> None:
        self._nudge = sign, True, scale
        self._extremes: set[str] = set()  # the names of a minimum or a maximum

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name, has_key = last_name(node.func), any(each.arg == "key" for each in node.keywords)
        if any(isinstance(each, ast.Starred) for each in node.args):
            return node
        match node.func, node.args:
            case _, [value, *rest] if name == "round":
                node.args = [helped("nudge", value, *map(ast.Constant, self._nudge)), *rest]
            case _, [_, _, *_] if name in ("min", "max") and has_key:
                node.args.reverse()
            case _, [*rest, items] if (name in _CHOOSING and has_key) or name == "mode":
                node.args = [*rest, helped("last_first", items)]
            case ast.Attribute(items, "most_common") as method, _:
                method.value = helped("last_first", items)
            case ast.Attribute(items, "sort") as method, _ if has_key:
                method.value = helped("reversed_in_place", items)
            case ast.Attribute(items, "index"), [best] if self._is_extreme(best):
                return helped("last_index", items, best)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        if self._is_extreme(node.value):
            self._extremes.update(map(ast.unparse, node.targets))
        return node

    def _is_extreme(self, node: ast.expr) -> bool:
        is_call = isinstance(node, ast.Call) and last_name(node.func) in ("min", "max")
        return is_call or ast.unparse(node) in self._extremes

    def visit_If(self, node: ast.If | ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        for test in ast.walk(node.test):
            match test:
                case ast.Compare(left, [sign], [right]) if type(sign) in _OTHERWISE:
                    if any(_is_rival(*pair, left, right) for pair in _rivals(node, test)):
                        test.ops = [_OTHERWISE[type(sign)]()]
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        return self.visit_If(node)


class _NoTies(ast.NodeTransformer):
    """Crashes where a sort that is written by hand compares equal keys. It need not be stable, so to turn
    its comparison round would not show every tie.
    """

    def __init__(self) -> None:
        self._loops = 0

    def visit(self, node: ast.AST) -> Any:
        is_loop = isinstance(node, ast.For | ast.While)
        self._loops += is_loop
        self.generic_visit(node)
        self._loops -= is_loop
        match node:
            case ast.Compare(left, [sign], [right]) if self._loops > 1 and type(sign) in _OTHERWISE:
                texts = [ast.unparse(each) for each in (left, right)]
                one, other = (_ITEM.sub("_", text, 1) for text in texts)
                if one == other != "_" and any(map(_INDEXED.search, texts)) and not _INDEXED.search(one):
                    trap = f"({' == '.join(texts)} and 1 / 0) or {ast.unparse(node)}"
                    return ast.parse(trap, mode="eval").body
        return node


def _rivals(branch: ast.If | ast.IfExp, test: ast.Compare) -> Iterator[tuple[str, ast.expr]]:
    """If all that the branch does is to choose, each name with the value that may win over it."""
    match branch.body:
        case (ast.Name() as value) | [ast.Return(ast.Name() as value)]:
            # `if len(a) > len(b): return a`. Without a key, it is a threshold.
            if not isinstance(test.left, ast.Name):
                yield from ((name, value) for name in names_in(test))
        case [*body] if all(isinstance(each, ast.Assign) for each in body):
            # `if len(word) > len(best): best = word`
            pairs = [pair for each in body for pair in _assigned(cast(ast.Assign, each))]
            if names_in(*(value for _, value in pairs)).isdisjoint(name for name, _ in pairs):
                yield from pairs


def _assigned(statement: ast.Assign) -> Iterator[tuple[str, ast.expr]]:
    targets, values = (getattr(each, "elts", [each]) for each in (statement.targets[0], statement.value))
    return zip(map(ast.unparse, targets), values if len(targets) > 1 else [statement.value], strict=False)


def _is_rival(name: str, value: ast.expr, left: ast.expr, right: ast.expr) -> bool:
    """Whether giving `name` this value turns one side of a comparison into the other."""
    whole, sides = re.compile(rf"(?<![\w.]){re.escape(name)}(?!\w)"), [ast.unparse(left), ast.unparse(right)]
    pairs = zip(sides, reversed(sides), strict=True)
    return name.isidentifier() and any(whole.sub(lambda _: ast.unparse(value), a) == b for a, b in pairs)
