"""Tells from its source whether a function or a method of the course returns a value, or prints."""

import ast
import inspect
import re
import textwrap
from typing import Any


def returns_nothing(function: Any) -> bool:
    """Whether it never returns a value."""

    def gives_value(node: ast.AST) -> bool:
        if isinstance(node, ast.Return):
            return not re.fullmatch(r"return( None| print\(.*\))?", ast.unparse(node))
        children = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.FunctionDef))
        return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(gives_value, children))

    node = _definition(function)
    return node is not None and not gives_value(node)


def may_print(function: Any, callers: tuple[Any, ...] = ()) -> bool:
    """Whether it prints, or names a function of the course that does."""
    if function in callers or not (definition := _definition(function)):
        return False
    names = {ast.unparse(node) for node in ast.walk(definition) if isinstance(node, ast.Name | ast.Attribute)}
    named = (getattr(function, "__globals__", {}).get(name) for name in names)
    own = (each for each in named if inspect.isfunction(each) and ".reference." in f".{each.__module__}.")
    return bool(names & {"print", "sys.stdout"}) or any(may_print(each, (*callers, function)) for each in own)


def only_prints(method: Any) -> bool:
    """Whether it prints and changes nothing. One that does change its object may word a message freely."""
    nodes = list(ast.walk(node)) if (node := _definition(method)) else []
    called = {
        ast.unparse(n.value.func) for n in nodes if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call)
    }
    parts = (node for node in nodes if isinstance(node, ast.Attribute | ast.Subscript))
    return called == {"print"} and all(isinstance(node.ctx, ast.Load) for node in parts)


def _definition(function: Any) -> ast.FunctionDef | None:
    try:
        node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):  # it has no source, as when a dataclass makes it
        return None
    return node if isinstance(node, ast.FunctionDef) else None
