"""Follows a script's data flow backwards, through its functions, to the lines that a value depends on.

This is a static backward slice (Weiser, "Program slicing", 1981) that ignores the order of statements.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from grader.checks.watch import scenarios
from grader.checks.watch.watcher import Watcher
from grader.model.syntax import last_name, walk
from grader.model.verdicts import Place
from grader.runtime.loops.instrument import is_recursive

_ADDING = ("append", "add", "extend", "insert")
_COPYING = ("list", "tuple", "array", "asarray", "float", "copy", "deepcopy", "dict")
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
    parameter: Variable | None = None  # that receives the argument

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return walk(self.value)

    @cached_property
    def calls(self) -> set[str]:
        return {last_name(node.func) for node in self.nodes if isinstance(node, ast.Call)}

    @property
    def loops(self) -> list["Line"]:
        return [head for head in self.within if not head.is_test]

    @property
    def is_test(self) -> bool:
        return isinstance(self.node, ast.If) and not self.parameter

    @property
    def is_loop(self) -> bool:
        return isinstance(self.node, ast.For | ast.While) and not self.parameter

    @cached_property
    def adds(self) -> bool:
        """Whether it adds to what its target holds, as in `s += x`, `s = s + x` or `s.append(x)`."""
        match self.node, self.targets, self.value:
            case ast.Assign(), [target], ast.BinOp(left, ast.Add() | ast.Sub()):
                while isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub):
                    left = left.left
                return ast.unparse(target) == ast.unparse(left)
        return bool(self.targets) and isinstance(self.node, ast.AugAssign | ast.Expr)

    @property
    def is_optional(self) -> bool:
        """Whether it is under an `if` that has no `else`."""
        test = self.within[-1].node if self.within else None
        return isinstance(test, ast.If) and not test.orelse and self.node in test.body and not self.parameter

    @property
    def sets_afresh(self) -> bool:
        return not self.adds and not any(isinstance(each, ast.Subscript) for each in self.targets)

    @cached_property
    def compares(self) -> bool:
        """Whether it tells which of two numbers is the greater, or takes a number's sign."""
        signs = (ast.Gt, ast.GtE, ast.Lt, ast.LtE)
        return bool(self.calls & {"heaviside", "sign"}) or any(type(node) in signs for node in self.nodes)


class _Program:
    """A submission's lines, with what each reads and writes."""

    def __init__(self, trees: Iterable[tuple[int, ast.Module]]) -> None:
        self.lines: list[Line] = []
        self.functions: dict[str, ast.FunctionDef] = {}
        self._locals: dict[ast.AST | None, set[str]] = {None: set()}
        self._outer: dict[ast.AST, ast.FunctionDef | None] = {}
        for index, tree in trees:
            self._read(index, tree.body, None, ())
        self.lines += [argument for line in self.lines for argument in self._arguments(line)]
        self.callees = {
            line: [
                called for node in line.nodes if isinstance(node, ast.Call) and (called := self.called(node))
            ]
            for line in self.lines
        }
        self.written = {line: self._written(line) for line in self.lines}
        self.read = {line: self._reads(line) for line in self.lines}
        self.writers: dict[Variable, list[Line]] = defaultdict(list)
        self.readers: dict[Variable, list[Line]] = defaultdict(list)
        for line in sorted(self.lines, key=lambda line: line.location):
            for variable in self.written[line]:
                self.writers[variable].append(line)
            for variable in self.read[line]:
                self.readers[variable].append(line)

    def _read(
        self, file: int, block: Iterable[ast.AST], function: ast.FunctionDef | None, within: tuple[Line, ...]
    ) -> None:
        for node in map(_as_definition, block):
            inner = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr)]
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name], self._outer[node] = node, function
                first = len(self.lines)
                self._read(file, node.body, node, ())
                self._locals[node] = _local_names(node, self.lines[first:])
            elif isinstance(node, ast.stmt) and (parts := _parts(node)):
                for value, targets in parts:
                    line = Line(scenarios.location(file, node), node, value, targets, function, within)
                    self.lines.append(line := line if len(line.nodes) <= _MOST_NODES else _blank(line))
                self._read(file, inner, function, (*within, line))
                within += (line,) if _guards_the_rest(line) else ()
            else:
                self._read(file, inner, function, within)
                if isinstance(node, ast.ClassDef) and self.functions.get("__init__") in node.body:
                    self.functions[node.name] = self.functions["__init__"]

    def variable(self, node: ast.expr, function: ast.FunctionDef | None) -> Variable:
        while isinstance(node, ast.Subscript | ast.Starred):
            node = node.value
        while function and not (isinstance(node, ast.Name) and node.id in self._locals[function]):
            function = self._outer[function]
        return function, last_name(node)

    def called(self, call: ast.Call) -> ast.FunctionDef | None:
        """The script's function that is called. An unknown name may be an object with a `__call__`."""
        is_object = isinstance(call.func, ast.Name) and not hasattr(builtins, call.func.id)
        return self.functions.get(last_name(call.func)) or (
            self.functions.get("__call__") if is_object else None
        )

    def _arguments(self, line: Line) -> Iterator[Line]:
        for call in line.nodes:
            if isinstance(call, ast.Call) and (called := self.called(call)):
                names = [each.arg for each in called.args.args if each.arg != "self"]
                given = [*zip(names, call.args, strict=False), *((k.arg, k.value) for k in call.keywords)]
                for name, value in given:
                    yield replace(line, value=value, targets=(), parameter=(called, name or ""))

    def _written(self, line: Line) -> list[Variable]:
        """A function's result counts as a variable of its name."""
        if line.parameter:
            return [line.parameter]
        if line.function and isinstance(line.node, ast.Return):
            return [(None, line.function.name)]
        return [self.variable(target, line.function) for target in line.targets]

    def _reads(self, line: Line) -> list[Variable]:
        nodes = line.nodes + walk(*(each.slice for each in line.targets if isinstance(each, ast.Subscript)))
        # The variables of a comprehension or a lambda are not the script's.
        own = {each.arg for each in nodes if isinstance(each, ast.arg)}
        own |= {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        names = (each for each in nodes if isinstance(each, ast.Name | ast.Attribute))
        used = [self.variable(each, line.function) for each in names if last_name(each) not in own]
        used += [(None, function.name) for function in self.callees[line]]
        return list(dict.fromkeys(used + (self.written[line] if line.adds else [])))


_program_of = lru_cache(maxsize=4)(_Program)


class Flow:
    """The data flow around one loop, whose state is in the recorded `variables` if they are known."""

    def __init__(self, watcher: Watcher, loop: int, variables: Sequence[str] = ()) -> None:
        self.watcher, self.loop = watcher, loop
        self._program = program = _program_of(tuple(scenarios.trees(watcher.scripts)))
        self.lines, self.functions = program.lines, program.functions
        self.read, self.written, self.readers = program.read, program.written, program.readers
        self.callees = program.callees
        self._repeated = self._run_by(scenarios.statement_at(watcher.scripts, loop))
        self._sources: dict[Line, list[Line]] = {}
        self.state = self.holders(variables)
        if not self.stores():
            self.state = self._carried()
        # What was recorded may be a copy, kept to compare with the next state.
        copies = [line for line in self.stores() if not (self.computes(line) or self.callees[line])]
        originals = (variable for line in copies for variable in self.read[line])
        self.state |= {
            each for each in originals if {*map(self.repeats, self.every_writer(each))} == {True, False}
        }

    def _run_by(self, loop: ast.AST | None) -> set[Line]:
        found = [
            line
            for line in self.lines
            if loop in (line.function, *(head.node for head in line.within))
            or (line.node is loop and isinstance(loop, ast.While))
        ]
        entered = {loop}
        for line in found if loop else ():
            for called in {*self.callees[line]} - entered:
                entered.add(called)
                found += (each for each in self.lines if each.function is called)
        return set(found) if loop else set()

    def holders(self, variables: Sequence[str]) -> set[Variable]:
        """The script's variables for recorded ones, with the parameters to which the loop passes them."""
        home = next((line.function for line in self.lines if line.location == self.loop), None)
        home = home or next((f for f in self.functions.values() if f.lineno == self.loop), None)
        names = names_of(variables)
        found = [(None, name) for name in names] + [self._program.variable(ast.Name(n), home) for n in names]
        for variable in found:
            for line in self.readers.get(variable, ()):
                is_passed = isinstance(line.value, ast.Name | ast.Attribute) and self.repeats(line)
                if line.parameter and is_passed and line.parameter not in found:
                    found += [line.parameter] if last_name(line.value) == variable[1] else []
        return set(found)

    def _carried(self) -> set[Variable]:
        """The variables that the loop only ever changes from their own value, other than by a constant."""
        found = set[Variable]()
        for variable, every in self._program.writers.items():
            writers = [line for line in every if self.repeats(line) and not line.parameter]
            are_changes = all(not line.sets_afresh or variable in self.read[line] for line in writers)
            if are_changes and any(len(self.read[line]) > 1 for line in writers):
                found.add(variable)
        return found

    def repeats(self, line: Line) -> bool:
        """Whether the line is in the loop, or in a function that the loop calls."""
        return line in self._repeated

    def reads_state(self, line: Line) -> bool:
        return not self.state.isdisjoint(self.read[line])

    def is_unread(self, variable: Variable, writer: Line) -> bool:
        return all(each is writer for each in self.readers.get(variable, ()))

    def computes(self, line: Line) -> bool:
        """Whether it does more than pass values on, or copy them."""
        kinds = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.IfExp)
        indices = [node.slice for node in line.nodes if isinstance(node, ast.Subscript)]
        operates = any(isinstance(node, kinds) and node not in indices for node in line.nodes)
        is_added = isinstance(line.node, ast.AugAssign) and not line.parameter
        return operates or is_added or bool(line.calls - {*_COPYING, *self.functions})

    def every_writer(self, variable: Variable) -> list[Line]:
        return self._program.writers.get(variable, [])

    def writers(self, variable: Variable) -> list[Line]:
        """The lines that may give a variable the value that it has in the loop."""
        every = self.every_writer(variable)
        inside = [line for line in every if self.repeats(line)]
        if any(line.sets_afresh and not line.is_optional for line in inside):
            return inside
        outside = [line for line in every if not self.repeats(line)]
        before = [line for line in outside if line.location < self.loop and line.sets_afresh]
        return inside + (before[-1:] or outside)

    def sources(self, line: Line) -> list[Line]:
        """The lines that write what it reads in the same turn, then the loops and tests around it."""
        if line not in self._sources:
            heads = [head for head in line.within if self.repeats(head) and head.location != self.loop]
            found = [each for variable in self.read[line] for each in self._reaching(variable, line)]
            self._sources[line] = list(dict.fromkeys(found + heads))
        return self._sources[line]

    def _reaching(self, variable: Variable, line: Line) -> list[Line]:
        """Those of the variable's writers whose value the line may read."""
        writers = self.writers(variable)
        if variable in self.state:
            return [
                each
                for each in writers
                if each.parameter and self.repeats(each) and each not in self.stores()
            ]
        own = [each for each in writers if each.function is line.function and not each.parameter]
        # A line that always sets it before this one hides the others, unless they come in between.
        hiding = [
            each
            for each in own
            if each.sets_afresh
            and each.location < line.location
            and (each in line.within if each.is_loop else each.within == line.within[: len(each.within)])
        ]
        if not hiding or variable[1] in self.functions:
            return writers
        last = hiding[-1]
        inner = {*line.loops, *([line] if isinstance(line.node, ast.While) else ())} - {*last.within}
        between = (e for e in own if last.location < e.location < line.location or inner & {*e.loops})
        return [last, *between, *(each for each in writers if each not in own and not each.parameter)]

    def behind(self, starts: Iterable[Line], *, arguments: bool = True) -> dict[Line, int]:
        """These lines and all that they depend on within a turn, each with its distance from them.

        Without `arguments`, a function is not followed back to its callers.
        """
        found = dict.fromkeys(starts, 0)
        queue = list(found)
        for line in queue:
            for each in self.sources(line) if len(found) <= _MOST_LINES else ():
                if each not in found and (arguments or not each.parameter):
                    found[each] = found[line] + 1
                    queue.append(each)
        return found

    def stores(self, state: Collection[Variable] | None = None) -> list[Line]:
        """The lines of the loop that change the state, or a part of it. A recursive call is one."""
        found = (line for variable in state or self.state for line in self.every_writer(variable))
        kept = (
            line
            for line in found
            if self.repeats(line) and not (line.parameter and line.parameter[0] is not line.function)
        )
        return sorted(set(kept), key=self.lines.index)

    def updates(self, state: Collection[Variable] | None = None) -> list[Line]:
        """The lines that compute the new state. One that only passes it on is traced back."""
        lines = self.stores(state)
        for line in lines:
            if not self.computes(line):
                read = (
                    each for name in self.read[line] if name not in self.state for each in self.writers(name)
                )
                called = self.callees[line]
                lines += (
                    each
                    for each in read
                    if each not in lines
                    and self.repeats(each)
                    and not (called and not isinstance(each.node, ast.Return))
                )
        return [line for line in lines if self.computes(line) and not line.is_loop] or lines

    @cached_property
    def origins(self) -> list[Line]:
        """The lines that give the state its first value."""
        lines = [line for name in self.state for line in self.every_writer(name) if not self.repeats(line)]
        for line in lines:
            if not self.computes(line) and len(lines) <= _MOST_LINES:
                lines += {e for name in self.read[line] for e in self.every_writer(name)} - {*lines}
        return sorted((line for line in lines if not self.repeats(line)), key=self.lines.index)


def update_places(watcher: Watcher, loop: int, variables: Sequence[str]) -> list[Place]:
    """The lines that compute `variables` in a loop, or in the functions that it calls."""
    locations = sorted({line.location for line in Flow(watcher, loop, variables).updates()})
    return [place for place in map(watcher.place, locations) if place]


def names_of(variables: Sequence[str]) -> set[str]:
    """The names in the script of recorded variables such as `w[0]` or `self.line.a`."""
    names = {re.sub(r"\[.*?\]|['…]", "", variable).rpartition(".")[2] for variable in variables}
    return names | {name for each in variables for name in re.findall(r"\.(\w+)", each)[-2:]}


def _as_definition(node: ast.AST) -> ast.AST:
    """A named lambda as the `def` that it stands for."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
            result = ast.copy_location(ast.Return(body), node)
            fields: dict[str, Any] = {"name": name, "args": arguments, "body": [result], "decorator_list": []}
            return ast.copy_location(ast.FunctionDef(**fields), node)
    return node


def _parts(node: ast.stmt) -> list[tuple[ast.expr, tuple[ast.expr, ...]]]:
    """A statement's values, each with its targets."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            return [(value, _unpacked([target])) for target, value in zip(targets, values, strict=True)]
        case ast.Assign(targets, value):
            return [(value, _unpacked(targets))]
        case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
            return [(value, (target,))]
        case ast.For(target, value):
            return [(value, _unpacked([target]))]
        case ast.Expr(ast.Call(ast.Attribute(owner, method), [*_, value])) if method in _ADDING:
            return [(value, (owner,))]
        case ast.Expr(ast.BinOp(left) | ast.Compare(left) as value):  # it was meant to change `left`
            return [(value, (left,))]
        case ast.If(value) | ast.While(value) | ast.Expr(value) | ast.Return(ast.expr() as value):
            return [(value, ())]
        case ast.Break():
            return [(ast.Constant(None), ())]
    return []


def _blank(line: Line) -> Line:
    return replace(line, value=ast.Constant(None))


def _guards_the_rest(line: Line) -> bool:
    """Whether it is a test on which the rest of its block depends, other than one that ends a loop."""
    match line.node:
        case ast.If(_, [*_, ast.Continue()]):
            return True
        case ast.If(_, [*_, ast.Return()]):
            return not line.loops and line.function is not None and not is_recursive(line.function)
    return False


def _unpacked(targets: Iterable[ast.expr]) -> tuple[ast.expr, ...]:
    parts = (_unpacked(each.elts) if isinstance(each, ast.Tuple | ast.List) else [each] for each in targets)
    return tuple(target for part in parts for target in part)


def _local_names(function: ast.FunctionDef, lines: Iterable[Line]) -> set[str]:
    stored = (each for line in lines if line.function is function for each in line.targets)
    names = {each.id for each in stored if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    names |= {each.arg for each in walk(function.args) if isinstance(each, ast.arg)}
    shared = (each for each in function.body if isinstance(each, ast.Global | ast.Nonlocal))
    return names - {name for each in shared for name in each.names}
