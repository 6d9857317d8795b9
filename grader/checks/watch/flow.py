"""Follows a script's data flow backwards, through its functions, to the lines that a value depends on.

This is a static backward slice (Weiser, "Program slicing", 1981) that ignores the order of statements.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from grader.checks.watch import scenarios
from grader.checks.watch.updates import code_of
from grader.checks.watch.watcher import Watcher
from grader.model.syntax import last_name, walk

_ADDING = ("append", "add", "extend", "insert")
_MOST_LINES = 200  # that are followed
_MOST_NODES = 400  # of a line: a larger one is data, or too deep to analyse
Variable = tuple[ast.AST | None, str]  # a name, with the function to which it is local


@dataclass(frozen=True, eq=False)
class Line:
    """A simple statement, the head of a compound one, or the passing of one argument."""

    location: int
    node: ast.stmt
    value: ast.expr  # what it stores, returns, tests or loops over
    targets: tuple[ast.expr, ...]
    function: ast.FunctionDef | None
    within: tuple["Line", ...]  # the loops and tests around it in that function, the outermost first
    is_argument: bool = False

    @property
    def loops(self) -> list["Line"]:
        return [head for head in self.within if not isinstance(head.node, ast.If)]

    @property
    def adds(self) -> bool:
        """Whether it adds to what its target holds, as in `s += x`, `s = s + x` or `s.append(x)`."""
        match self.node:
            case ast.Assign([target], ast.BinOp(left, ast.Add() | ast.Sub())):
                while isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub):
                    left = left.left
                return not self.is_argument and ast.unparse(target) == ast.unparse(left)
        return bool(self.targets) and isinstance(self.node, ast.AugAssign | ast.Expr)


class Flow:
    """The data flow around one loop."""

    def __init__(self, watcher: Watcher, loop: int) -> None:
        self.watcher, self.loop = watcher, loop
        self.lines: list[Line] = []
        self.functions: dict[str, ast.FunctionDef] = {}
        self._locals: dict[ast.AST | None, set[str]] = {None: set()}
        self._outer: dict[ast.AST, ast.FunctionDef | None] = {}
        self._writers: dict[Variable, list[Line]] = defaultdict(list)
        self._repeated = set(walk(*(scope for _, scope in code_of(watcher, loop))))
        for index, tree in scenarios.trees(watcher.scripts):
            self._read(index, tree.body, None, ())
        for line in self.lines:
            for variable in self.written(line):
                self._writers[variable].append(line)
            for variable, argument in self._arguments(line):
                self._writers[variable].append(replace(line, value=argument, targets=(), is_argument=True))

    def _read(
        self, file: int, block: Iterable[ast.AST], function: ast.FunctionDef | None, within: tuple[Line, ...]
    ) -> None:
        for node in block:
            inner = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr)]
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name], self._outer[node] = node, function
                self._locals[node] = _local_names(node)
                self._read(file, node.body, node, ())
            elif (
                isinstance(node, ast.stmt) and (parts := _parts(node)) and len(walk(parts[0])) <= _MOST_NODES
            ):
                self.lines.append(
                    line := Line(scenarios.location(file, node), node, *parts, function, within)
                )
                self._read(file, inner, function, (*within, line))
            else:
                self._read(file, inner, function, within)

    def _variable(self, node: ast.expr, function: ast.FunctionDef | None) -> Variable:
        while isinstance(node, ast.Subscript | ast.Starred):
            node = node.value
        while function and not (isinstance(node, ast.Name) and node.id in self._locals[function]):
            function = self._outer[function]
        return function, last_name(node)

    def _arguments(self, line: Line) -> Iterator[tuple[Variable, ast.expr]]:
        for call in walk(line.value):
            if isinstance(call, ast.Call) and (called := self.functions.get(last_name(call.func))):
                names = [each.arg for each in called.args.args if each.arg != "self"]
                yield from (((called, name), given) for name, given in zip(names, call.args, strict=False))
                yield from (((called, each.arg or ""), each.value) for each in call.keywords)

    def written(self, line: Line) -> list[Variable]:
        """A function's result counts as a variable of its name."""
        if line.function and isinstance(line.node, ast.Return):
            return [(None, line.function.name)]
        return [self._variable(target, line.function) for target in line.targets]

    def read(self, line: Line) -> list[Variable]:
        indices = [each.slice for each in line.targets if isinstance(each, ast.Subscript)]
        nodes = walk(line.value, *indices)
        # The variables of a comprehension or a lambda are not the script's.
        own = {each.arg for each in nodes if isinstance(each, ast.arg)}
        own |= {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        names = (each for each in nodes if isinstance(each, ast.Name | ast.Attribute))
        used = [self._variable(each, line.function) for each in names if last_name(each) not in own]
        return list(dict.fromkeys(used + (self.written(line) if line.adds else [])))

    def repeats(self, line: Line) -> bool:
        """Whether the line is in the loop, or in a function that the loop calls."""
        return line.node in self._repeated

    def writers(self, variable: Variable) -> list[Line]:
        """The lines that may give a variable the value that it has in the loop."""
        every = self._writers.get(variable, [])
        inside = [line for line in every if self.repeats(line)]
        if any(map(sets_afresh, inside)):
            return inside
        outside = [line for line in every if not self.repeats(line)]
        before = [line for line in outside if line.location < self.loop and sets_afresh(line)]
        return inside + (before[-1:] or outside)

    def behind(self, starts: Iterable[Line], known: Collection[str], tests: bool = True) -> dict[Line, int]:
        """These lines and all that they depend on, each with its distance from them.

        Variables that are `known` to be right are not followed. Nor, without `tests`, is a comparison.
        """
        found = dict.fromkeys(starts, 0)
        queue = list(found)
        for line in queue:
            if len(found) > _MOST_LINES:
                break
            sources = [
                each for name in self.read(line) if name[1] not in known for each in self.writers(name)
            ]
            heads = [head for head in line.within if self.repeats(head) and head.location != self.loop]
            for each in [*(sources if tests or not compares(line) else ()), *heads]:
                if each not in found:
                    found[each] = found[line] + 1
                    queue.append(each)
        return found


def sets_afresh(line: Line) -> bool:
    return not line.adds and not any(isinstance(each, ast.Subscript) for each in line.targets)


def compares(line: Line) -> bool:
    """Whether it tells which of two numbers is the greater, or takes a number's sign."""
    return any(
        isinstance(node, ast.Gt | ast.GtE | ast.Lt | ast.LtE)
        or (isinstance(node, ast.Call) and last_name(node.func) in ("heaviside", "sign"))
        for node in walk(line.value)
    )


def _parts(node: ast.stmt) -> tuple[ast.expr, tuple[ast.expr, ...]] | None:
    """A statement's value and its targets."""
    match node:
        case ast.Assign(targets, value):
            return value, _unpacked(targets)
        case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
            return value, (target,)
        case ast.For(target, value):
            return value, _unpacked([target])
        case ast.Expr(ast.Call(ast.Attribute(owner, method), [*_, value])) if method in _ADDING:
            return value, (owner,)
        case ast.Expr(ast.BinOp(left) | ast.Compare(left) as value):  # it was meant to change `left`
            return value, (left,)
        case ast.If(value) | ast.While(value) | ast.Expr(value) | ast.Return(ast.expr() as value):
            return value, ()
    return None


def _unpacked(targets: Iterable[ast.expr]) -> tuple[ast.expr, ...]:
    parts = (_unpacked(each.elts) if isinstance(each, ast.Tuple | ast.List) else [each] for each in targets)
    return tuple(target for part in parts for target in part)


def _local_names(function: ast.FunctionDef) -> set[str]:
    nodes = walk(function)
    names = {each.arg for each in nodes if isinstance(each, ast.arg)}
    names |= {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    return names - {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
