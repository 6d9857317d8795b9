"""Ranks the lines on which a wrong value depends, so that a student is shown the one or two likeliest.

A line is the more suspect the more it computes, the nearer it is to the value, and the less it is like the
lab's own step. The signs of a slip count most. They decide no verdict: right code shows them too.
"""

import ast
import inspect
import math
import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.checks.watch.flow import Flow, Line, sets_afresh
from grader.checks.watch.updates import names_of, update_places
from grader.model.syntax import last_name, walk

MOST_CITED = 2
_SURE, _LIKELY, _POSSIBLE = 3.0, 2.0, 1.0
_FURTHER = 0.1  # taken off for each step back from the wrong value
_LOSSY = ("abs", "fabs", "sign", "round", "int", "floor", "ceil", "clip", "median", "min", "max", "sorted",
          "argmax", "astype")  # fmt: skip
_PLUMBING = ("len", "range", "zip", "enumerate", "list", "tuple", "array", "float", "copy")
_OPERATORS: Mapping[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


@dataclass(frozen=True)
class StepTraits:
    """What the lab's own step is made of."""

    calls: frozenset[str] = frozenset()
    sums: frozenset[float] = frozenset()  # their fingerprints


@lru_cache(maxsize=32)
def model_of(step: Callable[..., Any]) -> StepTraits:
    """Reads `step` and the functions of its file that it calls."""
    file = Path(getattr(getattr(inspect.unwrap(step), "__code__", None), "co_filename", ""))
    tree = ast.parse(file.read_bytes() if file.is_file() else "")
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    names, nodes = [getattr(step, "__name__", "")], list[ast.AST]()
    for name in names:
        nodes += walk(functions[name]) if name in functions else ()
        names += sorted({last_name(each.func) for each in nodes if isinstance(each, ast.Call)} - {*names})
    calls = {*names, *(name.removeprefix("arg") for name in names)}
    ends = {name: node.body[-1] for name, node in functions.items()}
    results = {name: end.value for name, end in ends.items() if isinstance(end, ast.Return) and end.value}
    # A script may call a function where the step does, or write its formula out.
    sums = (_fingerprint(each, known) for each in nodes if _is_sum(each) for known in ({}, results))
    return StepTraits(frozenset(calls), frozenset(sums))


def updates_of(flow: Flow, variables: Sequence[str], right: Collection[str] = ()) -> list[Line]:
    """The lines that compute these variables, without those that only store one of the `right` ones."""
    places = update_places(flow.watcher, flow.loop, variables)
    lines = [line for line in flow.lines if flow.watcher.place(line.location) in places and _stores(line)]
    return [
        each for each in lines if not each.targets or {*map(ast.unparse, each.targets)} - {*right}
    ] or lines


def _stores(line: Line) -> bool:
    return not isinstance(line.node, ast.If | ast.For | ast.While)


def likeliest(
    flow: Flow,
    lines: Mapping[Line, int],
    state: Sequence[str],
    model: StepTraits | None = None,
    favoured: Collection[Line] = (),
    cleared: Collection[Line] = (),
) -> list[Line]:
    """The most suspect of `lines`, which come with their distance from the wrong value.

    `state` names the variables that the loop is meant to carry from one turn to the next. The run itself
    speaks against the `favoured` lines, and for the `cleared` ones.
    """
    names = names_of(state)

    def suspicion(line: Line) -> float:
        signs = max(_signs(line, flow, names, model or StepTraits()), default=0.0)
        evidence = _POSSIBLE * (line in favoured) - _SURE * (line in cleared)
        return signs + evidence + _computation(line, flow, model) - _FURTHER * lines[line]

    ranked = sorted(lines, key=lambda line: (-suspicion(line), line.location))
    first: dict[int, Line] = {}
    for line in ranked:
        if not first or suspicion(line) > 0:
            first.setdefault(line.location, line)
    return list(first.values())[:MOST_CITED]


def _computation(line: Line, flow: Flow, model: StepTraits | None) -> float:
    """How much room a line leaves for a slip. A formula of the lab's own step leaves none."""
    nodes = walk(line.value)
    is_formula = line.function or any(isinstance(node, ast.Lambda) for node in nodes)
    if line.is_argument:  # functions that are passed together are easily swapped
        return 0.7 * (isinstance(line.value, ast.Name) and line.value.id in flow.functions)
    if not (flow.repeats(line) or is_formula):
        return 0.0
    operations = sum(isinstance(node, ast.BinOp | ast.Compare) for node in nodes)
    operations += sum(isinstance(node, ast.Call) and last_name(node.func) not in _PLUMBING for node in nodes)
    size = 0.2 * min(operations + isinstance(line.node, ast.AugAssign), 5)
    if model and _is_sum(line.value) and _fingerprint(line.value) in model.sums - {0}:
        return size / 3
    if not (model and model.sums and (sums := list(_sums(line)))):
        return size
    return size / 3 if all(_fingerprint(each) in model.sums for each in sums) else size + _POSSIBLE / 2


def _sums(line: Line) -> Iterator[ast.AST]:
    """The whole sums and differences in a line, other than indices and what it adds to its target."""
    pending: list[tuple[ast.AST, bool]] = [(line.value, line.adds and isinstance(line.node, ast.Assign))]
    for node, is_term in pending:
        if _is_sum(node) and not is_term:
            yield node
        if not isinstance(node, ast.Subscript):
            pending += ((child, _is_sum(node)) for child in ast.iter_child_nodes(node))


def _is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _fingerprint(formula: ast.AST, results: Mapping[str, ast.expr] | None = None) -> float:
    """A formula's size with the same number for every unknown, so that names and spelling do not count."""

    def value(node: ast.AST) -> float:
        match node:
            case ast.Constant(int(number) | float(number)):
                return float(number)
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(called, [base, power]) if last_name(called) in ("pow", "power"):
                return math.pow(value(base), value(power))
            case ast.Call(ast.Name(name)) if results and name in results:
                return value(results[name])
        return 1.7

    try:
        return round(abs(value(formula)), 9)
    except (ArithmeticError, ValueError, RecursionError):
        return math.nan


# The signs of a slip


def _signs(line: Line, flow: Flow, state: Collection[str], model: StepTraits) -> Iterator[float]:
    nodes = walk(line.value)
    if sets_afresh(line) and isinstance(line.node, ast.Assign) and not line.is_argument:
        yield from _of_a_start(line, flow, state)
    has_no_effect = isinstance(line.node, ast.Expr) and isinstance(line.node.value, ast.BinOp | ast.Compare)
    if has_no_effect or _repeats_itself(line, flow) or _forgets_the_best(line, flow):
        yield _SURE
    if _takes_one_item(line):
        yield _LIKELY
    if isinstance(line.node, ast.For):
        yield from _of_a_loop(line)
    if any(isinstance(node, ast.FloorDiv | ast.BitXor) for node in nodes):
        yield _LIKELY
    called = {last_name(node.func) for node in nodes if isinstance(node, ast.Call)}
    if flow.repeats(line) and called.intersection(_LOSSY) - model.calls:
        yield _POSSIBLE if called & {"int", "max", "astype"} else _LIKELY


def _of_a_start(line: Line, flow: Flow, state: Collection[str]) -> Iterator[float]:
    """Signs that a variable gets its first value at the wrong moment, or gets the wrong one."""
    numbers = [node.value for node in walk(line.value) if isinstance(node, ast.Constant)]
    for variable in (each for each in flow.written(line) if each[1] not in state):
        changes = [each for each in flow.writers(variable) if each is not line and flow.repeats(each)]
        # A total is added to in a loop of its own. A counter or a history grows once a turn.
        totals = [
            each for each in changes if each.adds and any(h.location != flow.loop for h in _loops(each, flow))
        ]
        if not flow.repeats(line):
            if totals:
                yield _SURE  # never reset
            if not changes and any(name in state for _, name in flow.read(line)) and not _is_size(line):
                yield _LIKELY  # never brought up to date
        elif totals and all(each.loops == line.loops for each in totals):
            yield _LIKELY  # reset at each term
        if totals and numbers[:1] == [1] and not isinstance(line.value, ast.Call | ast.Subscript):
            yield _LIKELY
        match line.value:
            case ast.Call(called, [ast.List()], []) if last_name(called) == "array" and changes:
                yield _LIKELY * all(type(number) is int for number in numbers)  # it truncates what it stores


def _loops(line: Line, flow: Flow) -> list[Line]:
    return [head for head in line.loops if flow.repeats(head)]


def _is_size(line: Line) -> bool:
    return any(last_name(node) in ("len", "shape", "size") for node in walk(line.value))


def _of_a_loop(line: Line) -> Iterator[float]:
    """Signs that a loop leaves out an item, or takes the variable of a loop around it."""
    names = {last_name(each) for each in line.targets} - {"_"}
    if any(last_name(each) in names for head in line.loops for each in head.targets):
        yield _SURE
    items = {ast.unparse(node) for node in walk(line.node) if isinstance(node, ast.Subscript)}
    counter = min(names, default="")
    match line.value:
        case ast.Call(ast.Name("range"), [ast.Constant(1), ast.BinOp(_, ast.Sub())]):
            yield _SURE
        case ast.Call(ast.Name("range"), [ast.Constant(1), _]):
            yield _LIKELY * (not any(item.endswith(f"[{counter} - 1]") for item in items))
        case ast.Call(ast.Name("range"), [*_, ast.BinOp(size, ast.Sub())]):
            table = ast.unparse(size).removeprefix("len(").removesuffix(")")
            yield _LIKELY * (f"{table}[{counter} + 1]" not in items)


def _takes_one_item(line: Line) -> bool:
    """Whether it takes `x[0]` at each turn of a loop over the indices of `x`."""
    heads = {ast.unparse(head.value) for head in line.loops}
    return "len(" not in ast.unparse(line.value) and any(
        isinstance(node, ast.Subscript)
        and isinstance(node.slice, ast.Constant)
        and f"range(len({ast.unparse(node.value)}))" in heads
        for node in walk(line.value)
    )


def _repeats_itself(line: Line, flow: Flow) -> bool:
    """Whether a formula was copied and left unchanged, within the line or from the line before."""
    for node in walk(line.value):
        match node:
            case (
                ast.BinOp(left, ast.Add() | ast.Sub(), right)
                | ast.Tuple([left, right])
                | ast.List([left, right])
            ):
                if isinstance(left, ast.BinOp | ast.Call) and ast.dump(left) == ast.dump(right):
                    return True
    if line.is_argument or not flow.repeats(line) or not line.targets:
        return False
    before = flow.lines[flow.lines.index(line) - 1]
    return (
        before is not line
        and before.within == line.within
        and any(isinstance(node, ast.Name) for node in walk(line.value))
        and any(isinstance(node, ast.Mult | ast.Div) for node in walk(line.value))
        and not any(isinstance(node, ast.List) for node in walk(line.value))
        and ast.dump(before.value) == ast.dump(line.value)
    )


def _forgets_the_best(line: Line, flow: Flow) -> bool:
    """Whether it compares with a best value so far, which is set before its loop and never in it."""
    match line.node:
        case ast.If(ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right])) if line.loops:
            sides = {each.id for each in (left, right) if isinstance(each, ast.Name)}
            for writers in (flow.writers(each) for each in flow.read(line) if each[1] in sides):
                if writers and all(
                    flow.repeats(each) and each.targets and each.loops == line.loops[:-1] for each in writers
                ):
                    return True
    return False
