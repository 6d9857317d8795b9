"""Small edits of Python source, each of the kind that a slip would make or mend.

An edit replaces one span of the text, so the rest of the file keeps its layout and comments. Nothing here
runs the code. The `RULES` here make mutants of a reference; `grader.fixes` adds those that only mend.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

_COMPARISONS: Mapping[str, Sequence[str]] = {
    "<": ("<=", ">"),
    "<=": ("<", ">=", "=="),
    ">": (">=", "<"),
    ">=": (">", "<=", "=="),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
}
# No operator is changed to `**`, which can compute for minutes within a single step.
_ARITHMETIC: Mapping[str, Sequence[str]] = {
    "+": ("-",),
    "-": ("+",),
    "*": ("+", "/"),
    "/": ("*", "//"),
    "//": ("/", "%"),
    "%": ("//",),
    "**": ("*",),
    "+=": ("-=", "="),
    "-=": ("+=", "="),
    "*=": ("+=", "="),
    "/=": ("*=", "//="),
    "//=": ("/=", "%="),
}
_LOGIC: Mapping[str, Sequence[str]] = {"and": ("or",), "or": ("and",)}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "floor": "ceil", "ceil": "floor"}
# Calls that are easily forgotten, because most inputs come out of them unchanged.
_FORGETTABLE = {"abs", "sorted", "reversed", "round", "int", "set", "lower", "upper", "strip", "copy"}
_NOT_EDITED = {"annotation", "returns", "decorator_list", "pattern", "ctx"}
_OPERATOR = re.compile(rb"#[^\n]*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!]+)")


class Edit(Struct, frozen=True):
    kind: str  # here: comparison, arithmetic, logic, number, bound, call, statement or condition
    line: int
    start: int  # in the source's UTF-8 bytes, as `ast` counts
    end: int
    old: str
    new: str
    cost: float = 1  # the less likely the slip that it mends, the higher

    def apply(self, source: str) -> str:
        data = source.encode()
        return (data[: self.start] + self.new.encode() + data[self.end :]).decode()


class SourceText:
    """Finds the text of a node, and makes the edits that replace it."""

    def __init__(self, source: str) -> None:
        self._data = source.encode()
        self._line_starts = [0, *accumulate(map(len, self._data.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        starts = self._line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    def of(self, node: ast.expr | ast.stmt) -> str:
        return self._data[slice(*self.span(node))].decode()

    def replace(self, kind: str, node: ast.expr | ast.stmt, new: str, cost: float = 1) -> Edit:
        start, end = self.span(node)
        return Edit(kind, node.lineno, start, end, self._data[start:end].decode(), new, cost)

    def replace_lines(self, kind: str, first: int, last: int, lines: Iterable[str], cost: float = 1) -> Edit:
        """With `last` just before `first`, the lines are inserted between them."""
        start, end = self._line_starts[first - 1], self._line_starts[last]
        opening = "\n" if self._data[start - 1 : start] not in (b"", b"\n") else ""
        new = opening + "".join(f"{line}\n" for line in lines)
        return Edit(kind, max(1, min(first, last)), start, end, self._data[start:end].decode(), new, cost)

    def replace_operator(
        self, kind: str, left: ast.expr, right: ast.expr, others: Mapping[str, Sequence[str]]
    ) -> Iterator[Edit]:
        """The edits that replace an operator. The tree gives it no position, so it is searched for between
        its operands.
        """
        for match in _OPERATOR.finditer(self._data, self.span(left)[1], self.span(right)[0]):
            if match[1]:
                old, line = match[1].decode(), self._data.count(b"\n", 0, match.start()) + 1
                for new in others.get(" ".join(old.split()), ()):
                    yield Edit(kind, line, *match.span(), old, new)


Rule = Callable[[ast.AST, SourceText], Iterator[Edit]]


def operators(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    match node:
        case ast.Compare(ast.BinOp(op=ast.Mod()) as left, [ast.Eq() | ast.NotEq()], [right]):
            # A remainder is not negative, so `<= 0` would only be another way to write `== 0`.
            yield from text.replace_operator("comparison", left, right, {"==": ("!=",), "!=": ("==",)})
        case ast.Compare(first, _, rest):
            for left, right in pairwise([first, *rest]):
                yield from text.replace_operator("comparison", left, right, _COMPARISONS)
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            yield from text.replace_operator("arithmetic", left, right, _ARITHMETIC)
        case ast.BoolOp(_, operands):
            for left, right in pairwise(operands):
                yield from text.replace_operator("logic", left, right, _LOGIC)
        case ast.UnaryOp(ast.Not() | ast.USub() as sign, operand):
            kind = "logic" if isinstance(sign, ast.Not) else "arithmetic"
            yield text.replace(kind, node, enclosed(operand, text))


def _constants(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool(truth)):
            yield text.replace("logic", node, str(not truth))
        case ast.Constant(int(number) | float(number)) if abs(number) < 10**15:
            for other in (number + 1, number - 1):
                yield text.replace("number", node, repr(round(other, 12)))


def bounds(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    """Off-by-one edits in a range or a slice. A bound that ends with a number is left to `_constants`."""
    limits: Sequence[ast.expr | None] = ()
    match node:
        case ast.Call(ast.Name("range"), arguments):
            limits = arguments[:2]
        case ast.Slice(lower, upper):
            limits = lower, upper
    for bound in limits:
        if isinstance(bound, ast.Name | ast.Call | ast.Attribute | ast.Subscript):
            yield from (text.replace("bound", bound, f"{text.of(bound)} {sign} 1") for sign in "+-")


def calls(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Name(name) as called) if name in _OPPOSITES:
            yield text.replace("call", called, _OPPOSITES[name])
        case ast.Call(ast.Name(name), [inner, *_]) if name in _FORGETTABLE:
            if not isinstance(inner, ast.Starred):
                yield text.replace("call", node, enclosed(inner, text))
        case ast.Call(ast.Attribute(attr="pop") as method, []):
            yield text.replace("call", node, f"{text.of(method)}(0)")
        case ast.Call(ast.Attribute(inner, name), []) if name in _FORGETTABLE:
            yield text.replace("call", node, enclosed(inner, text))


def _statements(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    match node:
        case ast.Break() | ast.Continue() | ast.Raise() | ast.AugAssign() | ast.Expr(ast.Call()):
            yield text.replace("statement", node, "pass")
        case ast.Assign([ast.Subscript() | ast.Attribute()]):
            yield text.replace("statement", node, "pass")


def _forced_conditions(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    """Edits that force a condition, or part of one, as if its test had been forgotten."""
    for test in conditions(node):
        yield from (text.replace("condition", test, truth) for truth in ("True", "False"))
    if isinstance(node, ast.BoolOp):
        neutral = str(isinstance(node.op, ast.And))
        yield from (text.replace("condition", operand, neutral) for operand in node.values)


RULES: Sequence[Rule] = (operators, _constants, bounds, calls, _statements, _forced_conditions)


def edits(source: str, within: Iterable[ast.AST] | None = None, rules: Sequence[Rule] = RULES) -> list[Edit]:
    """Every edit, in source order. `within` are the parts of the source's tree to edit, by default all."""
    text = SourceText(source)
    roots = [ast.parse(source)] if within is None else within
    found = (
        edit for root in roots for node in code_nodes(root) for rule in rules for edit in rule(node, text)
    )
    distinct = {(edit.start, edit.end, edit.new): edit for edit in found if edit.new != edit.old}
    return sorted(distinct.values(), key=lambda edit: edit.start)


def conditions(node: ast.AST) -> Sequence[ast.expr]:
    """The tests by which this node chooses a branch."""
    if isinstance(node, ast.If | ast.IfExp):
        return [node.test]
    return node.ifs if isinstance(node, ast.comprehension) else []


def code_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """The nodes that can be edited: not annotations, decorators or patterns, nor f-strings, in which Python
    3.11 misplaces nodes.
    """
    pending = [root]
    while pending:
        yield (node := pending.pop())
        for field in reversed(node._fields):
            if field not in _NOT_EDITED:
                value = getattr(node, field, None)
                for child in reversed(value) if type(value) is list else (value,):
                    if isinstance(child, ast.AST) and type(child) is not ast.JoinedStr:
                        pending.append(child)


def enclosed(node: ast.expr, text: SourceText) -> str:
    """The node's text, in brackets if it needs them to be used inside another expression."""
    is_atom = isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.Constant)
    return text.of(node) if is_atom and node.lineno == node.end_lineno else f"({text.of(node)})"
