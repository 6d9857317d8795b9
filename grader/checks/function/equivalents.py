"""Copies of the reference that are just as right, but have other rounding errors, orders of sets or luck.

An example on which they disagree would fail some right programs.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from importlib.resources import files as package_files
from typing import Any

from grader.checks.programs import CourseProgram, may_use_chance
from grader.model.syntax import last_name

_SUMS = ("sum", "fsum", "mean", "fmean", "dot", "hypot", "dist", "norm")
_FLOAT_MODULES = ("math", "numpy", "statistics")
_ITERATING = "list tuple iter min max sorted enumerate zip map filter join extend".split()  # noqa: SIM905
_DECIMAL = re.compile(r"(?<![\w.])[0-9]{1,15}\.[0-9]{1,15}")
_HELPERS = "_nudge"  # the name of `nudge.py` beside a copy of the reference


class Equivalents:
    """Each copy is given as the files to replace. `parts` are the statements that can be reached, by file."""

    def __init__(self, reference: CourseProgram, parts: Mapping[str, Sequence[ast.stmt]]) -> None:
        self._texts = {file: reference.files[file] for file in parts}
        self._nodes = [node for each in parts.values() for part in each for node in ast.walk(part)]
        self._rounded: dict[tuple[bool, float], list[dict[str, str]]] = {}

    def rounded_otherwise(self, has_inexact_inputs: bool, scale: float) -> list[dict[str, str]]:
        """Their rounding errors go up, down, or both ways. There are none if no float is met."""
        if not (has_inexact_inputs or self.makes_floats):
            return []
        if (key := (has_inexact_inputs, scale)) not in self._rounded:
            each_way = (1,), (-1,), (1, -1, 0, -1, 1)
            self._rounded[key] = [self.rewritten(partial(_Nudging, signs, *key)) for signs in each_way]
        return self._rounded[key]

    def with_other_luck(self, takes_sets: bool) -> Iterator[tuple[str, dict[str, str]]]:
        """One that goes through its sets in another order, and one that draws other random numbers."""
        if takes_sets or any(
            isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset")
            for node in self._nodes
        ):
            yield "set-order", self.rewritten(_Reversing)
        if may_use_chance(text := "".join(self._texts.values())):
            uses_numpy = any(name in text for name in ("numpy", "pandas", "scipy", "sklearn"))
            yield "chance", self.rewritten(ast.NodeTransformer, f"reseed({uses_numpy})")

    @cached_property
    def makes_floats(self) -> bool:
        return any(
            f"{name} " in text or f"{name}." in text
            for text in self._texts.values()
            for name in _FLOAT_MODULES
        ) or any(
            isinstance(node, ast.Div | ast.Pow)
            or (isinstance(node, ast.Constant) and type(node.value) is float)
            for node in self._nodes
        )

    def rewritten(self, transformer: Callable[[], ast.NodeTransformer], first: str = "") -> dict[str, str]:
        """A copy that `transformer` has changed. It may call `nudge.py` through `helped`."""
        texts = {f"{_HELPERS}.py": package_files(__package__).joinpath("nudge.py").read_text("utf-8")}
        for file, text in self._texts.items():
            tree = transformer().visit(ast.parse(text))
            is_future = [getattr(each, "module", None) == "__future__" for each in tree.body]
            after = max((place + 1 for place, future in enumerate(is_future) if future), default=0)
            tree.body[after:after] = ast.parse(f"import {_HELPERS}\n{first and f'{_HELPERS}.{first}'}").body
            texts[file] = ast.unparse(tree)
        return texts


def has_inexact_float(packed: Any) -> bool:
    if isinstance(packed, Mapping | list):
        return any(map(has_inexact_float, packed.values() if isinstance(packed, Mapping) else packed))
    if isinstance(packed, str):  # as typed for a script
        return any(has_inexact_float(float(each)) for each in _DECIMAL.findall(packed))
    return isinstance(packed, float) and not (packed * 1024).is_integer()


def has_constant_column(value: Any) -> bool:
    """Whether a list, or a column of a table, is one inexact float three times or more.

    The usual formulas for its mean and variance then miss that float and zero, by a rounding error.
    """
    if isinstance(value, str):  # as typed for a script
        value = list(map(float, _DECIMAL.findall(value)))
    items = list(value.values()) if isinstance(value, Mapping) else value
    if not isinstance(items, list):
        return False
    rows = [list(each.values()) if isinstance(each, Mapping) else each for each in items]
    columns = zip(*rows, strict=False) if all(isinstance(row, list) for row in rows) else [rows]
    return any(
        len(column) > 2 and has_inexact_float(column[0]) and column.count(column[0]) == len(column)
        for column in columns
    ) or any(map(has_constant_column, rows))


def helped(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(_HELPERS), function), list(arguments), [])


class _Reversing(ast.NodeTransformer):
    """Goes through each set in another order."""

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = helped("backwards", node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = last_name(node.func)
        # `min` and `max` may also choose between several sets.
        if name in _ITERATING and (len(node.args) == 1 or name not in ("min", "max")):
            node.args = [
                each if isinstance(each, ast.Starred) else helped("backwards", each) for each in node.args
            ]
        return node


class _Nudging(ast.NodeTransformer):
    """Passes the floats of each arithmetic operation through `nudge`, with these signs in turn."""

    def __init__(self, signs: Sequence[int], always: bool, scale: float) -> None:
        self._signs, self._always, self._scale, self._sites = signs, always, scale, 0

    def _nudged(self, node: ast.expr) -> ast.expr:
        self._sites += 1
        settings = self._signs[self._sites % len(self._signs)], self._always, self._scale
        return helped("nudge", node, *map(ast.Constant, settings))

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        node.left, node.right = (
            self._nudged(side) if isinstance(side, ast.Constant) and type(side.value) is float else side
            for side in (node.left, node.right)
        )
        return self._nudged(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        node.value = self._nudged(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return self._nudged(node) if last_name(node.func) in _SUMS else node

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        node.body = [self.visit(statement) for statement in node.body]
        return node
