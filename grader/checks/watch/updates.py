"""Finds the lines that compute a loop's next state, to point a student at them."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from grader.checks.watch import scenarios
from grader.checks.watch.watcher import Watcher
from grader.model.verdicts import Place
from grader.runtime.loops.protocol import LINES

MOST_PLACES = 4
Located = tuple[int, ast.AST]  # with the index of its file


def code_of(watcher: Watcher, loop: int) -> list[Located]:
    """The loop, then the functions that it calls, directly or not."""
    functions, statement = _functions(watcher), scenarios.statement_at(watcher.scripts, loop)
    scopes: list[Located] = [(loop // LINES, statement)] if statement else []
    for _, scope in scopes:
        called = (functions[name] for name in _called(scope) if name in functions)
        scopes += [function for function in dict.fromkeys(called) if function not in scopes]
    return scopes


def _functions(watcher: Watcher) -> dict[str, tuple[int, ast.FunctionDef]]:
    nodes = ((index, node) for index, tree in scenarios.trees(watcher.scripts) for node in ast.walk(tree))
    return {node.name: (index, node) for index, node in nodes if isinstance(node, ast.FunctionDef)}


def update_places(watcher: Watcher, loop: int, variables: Sequence[str]) -> list[Place]:
    """The assignments to `variables` in the loop and in the functions that it calls.

    One that only copies a name or a function's result is traced back to the line that does the arithmetic.
    """
    scopes, functions = code_of(watcher, loop), _functions(watcher)
    names = {re.sub(r"\[.*?\]|['…]", "", variable).rpartition(".")[2] for variable in variables}
    found: dict[int, None] = {}
    seen: set[int] = set()

    def trace(index: int, scope: ast.AST, value: ast.expr, at: ast.AST) -> None:
        """Notes the lines behind `value`, which the statement `at` stores or returns."""
        seen.add(id(value))
        sources = [] if isinstance(at, ast.AugAssign) else list(_sources(index, scope, value, functions))
        if not sources:
            found[scenarios.location(index, at)] = None
        for source in sources:
            if id(source[2]) not in seen:
                trace(*source)

    for index, scope in scopes:
        for at, value in _stores(scope, names):
            trace(index, scope, value, at)
        if found:
            break
    return [place for place in map(watcher.place, sorted(found)[:MOST_PLACES]) if place]


def _sources(
    index: int, scope: ast.AST, value: ast.expr, functions: dict[str, tuple[int, ast.FunctionDef]]
) -> Iterator[tuple[int, ast.AST, ast.expr, ast.AST]]:
    """Where a value that is merely passed on was made."""
    match value:
        case ast.Tuple(elts=parts) | ast.List(elts=parts) if all(isinstance(p, ast.Name) for p in parts):
            for part in parts:
                yield from _sources(index, scope, part, functions)
        case ast.Name(id=name):
            yield from ((index, scope, each, at) for at, each in _stores(scope, {name}))
        case ast.Call() if (name := _last_name(value.func)) in functions:
            home, function = functions[name]
            returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
            yield from ((home, function, node.value, node) for node in returns if node.value)
        case ast.Call(args=[ast.Name() as inner]) | ast.Call(func=ast.Attribute(value=inner), args=[]):
            yield from _sources(index, scope, inner, functions)


def _stores(scope: ast.AST, names: set[str]) -> Iterator[tuple[ast.AST, ast.expr]]:
    """The statements that change one of `names`, with what they put there. An empty container is not one."""
    for node in ast.walk(scope):
        match node:
            case ast.Assign(value=ast.List(elts=[]) | ast.Constant()):
                pass
            case ast.Assign(targets=targets) if names.intersection(_stored(targets)):
                yield node, node.value
            case ast.AugAssign(target=target) if names.intersection(_stored([target])):
                yield node, node.value
            case ast.Call(func=ast.Attribute(attr="append", value=to), args=[item]) if (
                _last_name(to) in names
            ):
                yield node, item
            case ast.Call(args=arguments) if _last_name(node.func) == getattr(scope, "name", None):
                parameters = [each.arg for each in vars(scope)["args"].args if each.arg != "self"]
                given = zip(parameters, arguments, strict=False)
                yield from ((node, argument) for parameter, argument in given if parameter in names)


def _stored(targets: Iterable[ast.expr]) -> Iterator[str]:
    for target in targets:
        yield from _stored(target.elts) if isinstance(target, ast.Tuple | ast.List) else [_last_name(target)]


def _called(scope: ast.AST) -> list[str]:
    return [_last_name(node.func) for node in ast.walk(scope) if isinstance(node, ast.Call)]


def _last_name(node: ast.AST) -> str:
    """`w` for `w`, `self.w` and `w[0]`."""
    if isinstance(node, ast.Subscript):
        return _last_name(node.value)
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))
