"""Whether a loop or a recursive call seems to be there only to meet a rule. It is never more than a doubt."""

import ast
from collections.abc import Iterable, Iterator

from grader.checks.code.scopes import COMPREHENSIONS, Scopes, live_children

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_DISPLAYS = (ast.Constant, ast.List, ast.Set, ast.Dict, ast.Tuple, *COMPREHENSIONS)
_ACTING = ("print", "input", "next", "setattr")  # built-ins
_OUTWARD = (ast.Yield, ast.YieldFrom, ast.Await, ast.Global, ast.Nonlocal)


def is_pretence(node: ast.AST, scopes: Scopes) -> bool:
    """`node` is a loop, a comprehension, or the function's name in a recursive call."""
    if isinstance(node, _LOOPS):
        return _turns_once(node) or _repeats_itself(node) or not _has_effect(node, scopes)
    if isinstance(node, COMPREHENSIONS):
        is_unused = _is_discarded(node, scopes) and not _acts(node, None, scopes)
        return is_unused or all(_is_single(each.iter) for each in node.generators)
    call, function = scopes.parent[node], scopes.function_around(node)
    if isinstance(call, ast.Call) and isinstance(node, ast.Name) and isinstance(function, ast.FunctionDef):
        is_direct = call.func is node and node.id == function.name
        is_idle = _is_discarded(call, scopes) or _makes_no_progress(call, function)
        return is_direct and is_idle and not _acts(function, call, scopes)
    return False


def _turns_once(loop: ast.For | ast.AsyncFor | ast.While) -> bool:
    leaves = any(isinstance(each, ast.Return | ast.Break | ast.Raise) for each in loop.body)
    if leaves and not any(isinstance(each, ast.Continue) for each in _inside(loop)):
        return True
    return not isinstance(loop, ast.While) and _is_single(loop.iter)


def _is_single(items: ast.expr) -> bool:
    """Whether it is written as holding at most one item."""
    match items:
        case ast.List([] | [ast.Name() | ast.Constant()]) | ast.Tuple([] | [ast.Name() | ast.Constant()]):
            return True
        case ast.Call(ast.Name("range"), [ast.Constant(int(end))]):
            return end <= 1
        case ast.Call(ast.Name("range"), [ast.Constant(int(start)), ast.Constant(int(end))]):
            return end - start <= 1
    return isinstance(items, ast.Constant) and isinstance(items.value, str) and len(items.value) <= 1


def _repeats_itself(loop: ast.For | ast.AsyncFor | ast.While) -> bool:
    """Whether it only assigns variables from nothing that it changes: `for _ in xs: total = sum(xs)`."""
    assignments = [each for each in loop.body if isinstance(each, ast.Assign)]
    if assignments != loop.body or not all(
        isinstance(t, ast.Name) for each in assignments for t in each.targets
    ):
        return False
    nodes = [node for each in assignments for node in _inside(each.value)]
    if any(isinstance(each, ast.Attribute) or vars(each).get("id") in _ACTING for each in nodes):
        return False
    return _names(_inside(loop), ast.Store).isdisjoint(_names(nodes, ast.Load))


def _has_effect(loop: ast.For | ast.AsyncFor | ast.While, scopes: Scopes) -> bool:
    """Whether it can end the function, act outside it, or change a variable that is read outside the loop."""
    function = scopes.function_around(loop)
    if function is None:  # any variable of a script may be its result
        return not all(isinstance(each, ast.Pass | ast.Continue) for each in loop.body)
    inside = set(_inside(loop))
    if any(isinstance(each, ast.Return | ast.Raise | ast.Assert) for each in inside) or _acts(
        loop, None, scopes
    ):
        return True
    changed = {owner.id for each in inside if isinstance(owner := _changed_by(each), ast.Name)}
    return not _wanted(set(_inside(function)) - inside).isdisjoint(_names(inside, ast.Store) | changed)


def _acts(code: ast.AST, ignored: ast.AST | None, scopes: Scopes) -> bool:
    """Whether it may print, or change an object that its function did not make."""
    for node in _inside(code):
        if isinstance(node, _OUTWARD):
            return True
        if node is not ignored and (owner := _changed_by(node)) and not _is_own_object(owner, scopes):
            return True
        match node:
            case ast.Call(ast.Name(name) as called) if node is not ignored:
                if scopes.bindings(called) or name in _ACTING:
                    return True
    return False


def _changed_by(node: ast.AST) -> ast.expr | None:
    """The object that a method call or an assignment to an item may change."""
    match node:
        case ast.Call(ast.Attribute(owner)):
            return owner
        case ast.Attribute(owner, _, ast.Store() | ast.Del()) | ast.Subscript(
            owner, _, ast.Store() | ast.Del()
        ):
            return owner
    return None


def _is_own_object(node: ast.expr, scopes: Scopes) -> bool:
    function = scopes.function_around(node)
    bindings = scopes.bindings(node) if isinstance(node, ast.Name) else []
    return bool(bindings) and all(
        each.exact
        and isinstance(each.node, ast.Name)
        and isinstance(each.source, _DISPLAYS)
        and scopes.function_around(each.node) is function
        for each in bindings
    )


def _is_discarded(value: ast.expr, scopes: Scopes) -> bool:
    match scopes.parent[value], scopes.function_around(value):
        case ast.Assign([ast.Name(name)]), ast.FunctionDef() as function:
            return name not in _wanted(set(_inside(function)))
    return isinstance(scopes.parent[value], ast.Expr)


def _makes_no_progress(call: ast.Call, function: ast.FunctionDef) -> bool:
    """Whether it passes only constants and unchanged parameters, as with a flag that ends the recursion."""
    stored = _names(_inside(function), ast.Store)
    return all(
        each.id not in stored if isinstance(each, ast.Name) else not _names(_inside(each), ast.Load)
        for each in (*call.args, *(keyword.value for keyword in call.keywords))
    )


def _wanted(nodes: set[ast.AST]) -> set[str]:
    """The variables whose values matter to this code: those that it reads, or shares with another scope."""
    shared = (each.names for each in nodes if isinstance(each, ast.Global | ast.Nonlocal))
    return _names(nodes, ast.Load).union(*shared)


def _names(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> set[str]:
    return {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, use)}


def _inside(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        pending += live_children(each)
