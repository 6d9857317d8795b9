"""Finds the lines that compute a loop's next state, to point a student at them."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.checks.watch import scenarios
from grader.checks.watch.watcher import Watcher
from grader.model.syntax import last_name
from grader.model.verdicts import Place
from grader.runtime.loops.protocol import LINES

MOST_PLACES = 4
Functions = dict[str, tuple[int, ast.FunctionDef]]  # by name, each with the index of its file


class _Value(NamedTuple):
    file: int
    scope: ast.AST  # the loop or the function that holds it
    value: ast.expr
    statement: ast.AST  # that stores or returns it


def code_of(watcher: Watcher, loop: int) -> list[tuple[int, ast.AST]]:
    """The loop, then the functions that it calls, directly or not. Each comes with the index of its file."""
    functions, statement = _functions(watcher), scenarios.statement_at(watcher.scripts, loop)
    scopes: list[tuple[int, ast.AST]] = [(loop // LINES, statement)] if statement else []
    for _, scope in scopes:
        called = (functions[name] for name in _called(scope) if name in functions)
        scopes += [function for function in dict.fromkeys(called) if function not in scopes]
    return scopes


def update_places(watcher: Watcher, loop: int, variables: Sequence[str]) -> list[Place]:
    """The assignments to `variables` in the loop and in the functions that it calls.

    One that only copies a name or a function's result is traced back to the line that does the arithmetic.
    """
    return _places(watcher, _updates(watcher, loop, variables))


def names_of(variables: Sequence[str]) -> set[str]:
    """The names in the script of recorded variables such as `w[0]` or `self.line.a`."""
    names = {re.sub(r"\[.*?\]|['…]", "", variable).rpartition(".")[2] for variable in variables}
    return names | {name for each in variables for name in re.findall(r"\.(\w+)", each)[-2:]}


def _places(watcher: Watcher, values: Sequence[_Value]) -> list[Place]:
    locations = list(dict.fromkeys(scenarios.location(each.file, each.statement) for each in values))
    return [place for place in map(watcher.place, sorted(locations[:MOST_PLACES])) if place]


def _functions(watcher: Watcher) -> Functions:
    nodes = ((index, node) for index, tree in scenarios.trees(watcher.scripts) for node in ast.walk(tree))
    return {node.name: (index, node) for index, node in nodes if isinstance(node, ast.FunctionDef)}


def _updates(watcher: Watcher, loop: int, variables: Sequence[str]) -> list[_Value]:
    functions, names = _functions(watcher), names_of(variables)
    stores = (
        [_Value(index, scope, value, at) for at, value in _stores(scope, names)]
        for index, scope in code_of(watcher, loop)
    )
    values = next(filter(None, stores), [])
    found = []
    for each in values:
        sources = [] if isinstance(each.statement, ast.AugAssign) else list(_sources(each, functions))
        found += [] if sources else [each]
        values += [one for one in sources if all(one.value is not other.value for other in values)]
    return found


def _sources(of: _Value, functions: Functions) -> Iterator[_Value]:
    """The expressions that computed a value which is only passed on here."""
    match of.value:
        case ast.Tuple(elts=parts) | ast.List(elts=parts) if all(isinstance(p, ast.Name) for p in parts):
            for part in parts:
                yield from _sources(of._replace(value=part), functions)
        case ast.Name(id=name):
            yield from (_Value(of.file, of.scope, value, at) for at, value in _stores(of.scope, {name}))
        case ast.Call(func=called) if last_name(called) in functions:
            file, function = functions[last_name(called)]
            returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
            yield from (_Value(file, function, node.value, node) for node in returns if node.value)
        case ast.Call(args=[ast.Name() as inner]) | ast.Call(func=ast.Attribute(value=inner), args=[]):
            yield from _sources(of._replace(value=inner), functions)


def _stores(scope: ast.AST, names: set[str]) -> list[tuple[ast.AST, ast.expr]]:
    """The statements that change one of `names`, with what they put there."""
    return [(statement, value) for name, statement, value in _all_stores(scope) if name in names]


@lru_cache(maxsize=32)
def _all_stores(scope: ast.AST) -> list[tuple[str, ast.AST, ast.expr]]:
    """Each store of a name, with its statement and value. Constants and empty lists are left out, and a
    recursive call stores its arguments.
    """
    found: list[tuple[str, ast.AST, ast.expr]] = []
    for node in ast.walk(scope):
        match node:
            case ast.Assign(value=ast.List(elts=[]) | ast.Constant()):
                pass
            case ast.Assign(targets=targets):
                found += [(name, node, node.value) for name in _stored(targets)]
            case ast.AugAssign(target=target):
                found.append((last_name(target), node, node.value))
            case ast.Call(func=ast.Attribute(attr="append", value=to), args=[item]):
                found.append((last_name(to), node, item))
            case ast.Call(args=arguments) if last_name(node.func) == getattr(scope, "name", None):
                parameters = [each.arg for each in vars(scope)["args"].args if each.arg != "self"]
                found += [(name, node, value) for name, value in zip(parameters, arguments, strict=False)]
    return found


def _stored(targets: Iterable[ast.expr]) -> Iterator[str]:
    for target in targets:
        yield from _stored(target.elts) if isinstance(target, ast.Tuple | ast.List) else [last_name(target)]


def _called(scope: ast.AST) -> list[str]:
    return [last_name(node.func) for node in ast.walk(scope) if isinstance(node, ast.Call)]
