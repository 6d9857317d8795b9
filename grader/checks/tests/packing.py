"""Cuts a suite down to its visible tests, for a pack."""

import ast
from collections.abc import Iterator, Sequence

from grader.course.reach import defined_by
from grader.runtime.suite.protocol import CriterionTests

_Holder = ast.Module | ast.ClassDef


def only(sources: Sequence[bytes], selections: Sequence[CriterionTests]) -> list[bytes]:
    """The suite and its `conftest.py`, without comments, the unselected tests, and whatever only
    those use.
    """
    trees = [ast.parse(source) for source in sources]
    used = _used(trees)
    _drop_tests(trees[0], selections)
    # Remove only what has fallen out of use. A definition that was never referenced may be a hook, such as
    # `setUp`.
    while orphans := used - _used(trees):
        for holder in list(_holders(trees)):
            _keep(holder, [each for each in holder.body if _has_tests(each) or not _is_orphan(each, orphans)])
        used -= orphans
    return [f"{ast.unparse(tree)}\n".encode() for tree in trees]


def _drop_tests(tree: ast.Module, selections: Sequence[CriterionTests]) -> None:
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]

    def family(cls: ast.ClassDef) -> list[str]:
        """The names of the class and of its subclasses, which run its tests under their own names."""
        children = (
            each for each in classes if each.lineno > cls.lineno and cls.name in map(ast.unparse, each.bases)
        )
        return [cls.name, *(name for child in children for name in family(child))]

    def is_shown(test: str, holder: _Holder) -> bool:
        names = [f"{cls}.{test}" for cls in family(holder)] if isinstance(holder, ast.ClassDef) else [test]
        return any(selection.takes(name) for selection in selections for name in names)

    runs: dict[str, set[str]] = {}  # by class, its tests and those that it inherits
    for cls in classes:
        for name in family(cls):
            runs.setdefault(name, set()).update(each.name for each in cls.body if _is_test(each))  # type: ignore[attr-defined]
    unseen = {
        cls.name
        for cls in classes
        if runs[cls.name] and not any(is_shown(test, cls) for test in runs[cls.name])
    }
    unseen -= {name for cls in classes if cls.name not in unseen for name in map(ast.unparse, cls.bases)}
    for holder in list(_holders([tree])):
        kept = (each for each in holder.body if not _is_test(each) or is_shown(each.name, holder))  # type: ignore[attr-defined]
        _keep(holder, [each for each in kept if not (isinstance(each, ast.ClassDef) and each.name in unseen)])


def _is_orphan(statement: ast.stmt, orphans: set[str]) -> bool:
    return bool(names := defined_by(statement)) and names <= orphans


def _keep(holder: _Holder, body: list[ast.stmt]) -> None:
    holder.body = body or [ast.Pass()]


def _holders(trees: Sequence[ast.Module]) -> Iterator[_Holder]:
    return (node for tree in trees for node in ast.walk(tree) if isinstance(node, _Holder))


def _is_test(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test")


def _has_tests(node: ast.stmt) -> bool:
    return any(map(_is_test, ast.walk(node)))


def _used(trees: Sequence[ast.Module]) -> set[str]:
    """Every name that is read, or asked for as a fixture, outside the statements that define it."""
    names: set[str] = set()
    for statement in (each for tree in trees for each in tree.body):
        found = set()
        for node in ast.walk(statement):
            match node:
                case (
                    ast.Name(name, ast.Load())
                    | ast.Attribute(_, name)
                    | ast.arg(name)
                    | ast.Constant(str(name))
                ):
                    found.add(name)
        names |= found - defined_by(statement)
    return names
