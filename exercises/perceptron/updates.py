"""What the correction of a weight looks like in a script."""

import ast
from collections.abc import Iterator

from grader.watching import identifiers


def updates(tree: ast.Module) -> Iterator[ast.AST]:
    return filter(is_update, ast.walk(tree))


def is_update(node: ast.AST) -> bool:
    """Whether a statement moves a value by a product, in more than the plain sum of a dot product."""
    if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.Return):
        value = node.value if isinstance(node, ast.Return) else node.elt
        moves = (
            p.right
            for p in ast.walk(value or node)
            if isinstance(p, ast.BinOp) and type(p.op) in (ast.Add, ast.Sub)
        )
        return any(
            isinstance(move, ast.BinOp) and isinstance(getattr(move.left, "op", 0), ast.Mult)
            for move in moves
        )
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return False
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    names = {*identifiers(target), *identifiers(target, ast.Store)}
    kinds = [type(part) for part in ast.walk(node.value)]
    if ast.Mult not in kinds or (isinstance(node, ast.Assign) and names.isdisjoint(identifiers(node.value))):
        return False
    subtracts = isinstance(getattr(node, "op", None) or getattr(node.value, "op", None), ast.Sub)
    return not isinstance(target, ast.Name) or kinds.count(ast.Mult) > 1 or ast.ListComp in kinds or subtracts
