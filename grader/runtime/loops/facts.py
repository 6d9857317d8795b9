"""What the recorder needs to know of a submission's text. Each fact is worked out when first asked for."""

import ast
from collections.abc import Iterator
from functools import cached_property

from grader.model.syntax import walk
from grader.runtime.loops.instrument import identifiers

_WORDS: dict[type, tuple[type, ...]] = {
    **dict.fromkeys((ast.Compare, ast.Dict, ast.MatchValue), (str, int)),
    **dict.fromkeys((ast.Tuple, ast.List), (str,)),
}


class LoopFacts:
    """About a loop, or a function that calls itself."""

    def __init__(self, node: ast.stmt) -> None:
        self._node = node

    @cached_property
    def carried(self) -> tuple[str, ...]:
        """The names that a turn reads before it writes them."""
        parameters = self._node.args.args if isinstance(self._node, ast.FunctionDef) else ()
        first_use = {each.arg: True for each in parameters}
        for name, is_read in _uses(self._node):
            first_use.setdefault(name, is_read)
        return tuple(name for name, is_read in first_use.items() if is_read)

    @cached_property
    def assigned(self) -> set[str]:
        return set(identifiers(self._node, ast.Store))

    @cached_property
    def tested(self) -> set[str]:
        """The names in its conditions."""
        return set(_tested(self._node))


class Facts:
    """About the piece of a script that it is made from, and those that are added to it."""

    def __init__(self, *statements: ast.stmt, base: int = 0) -> None:
        self.loops: dict[int, LoopFacts] = {}  # by location
        self.words: dict[str, None] = {}  # constants that the script may compare a typed answer with
        self.asks = False  # whether it mentions `input`
        self._functions: list[LoopFacts] = []  # those with parameters
        for node in walk(*statements):
            if isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
                self.loops[base + node.lineno] = facts = LoopFacts(node)
                self._functions += [facts] if isinstance(node, ast.FunctionDef) and node.args.args else []
            elif type(node) is ast.Name:
                self.asks |= node.id == "input"
            elif kinds := _WORDS.get(type(node)):
                constants = (each for each in ast.iter_child_nodes(node) if type(each) is ast.Constant)
                self.words |= {str(each.value): None for each in constants if type(each.value) in kinds}

    def add(self, other: "Facts") -> None:
        self.loops |= other.loops
        self.words |= other.words
        self.asks |= other.asks
        self._functions += other._functions

    @cached_property
    def options(self) -> set[str]:
        """The names in the conditions of functions with parameters."""
        return {name for function in self._functions for name in function.tested}


def _tested(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            yield from identifiers(node.test)
        elif isinstance(node, ast.Compare | ast.BoolOp):
            yield from identifiers(node)


def _uses(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each use of a name, in the order of evaluation, and whether it is a read."""
    if isinstance(node, ast.Name):
        yield node.id, isinstance(node.ctx, ast.Load)
        return
    children = [child for child in ast.iter_child_nodes(node) if child._fields]
    match node:
        case ast.AugAssign(target=ast.Name(id=name)):
            yield name, True
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            children.sort(key=lambda child: child is not node.value)
        case ast.For() | ast.comprehension():
            children.sort(key=lambda child: child is not node.iter)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            children.sort(key=lambda child: not isinstance(child, ast.comprehension))
    for child in children:
        yield from _uses(child)
