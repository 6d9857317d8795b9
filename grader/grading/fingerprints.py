"""Reduces a submission's code to fingerprints that survive renaming and reformatting.

A script becomes the sequence of its syntax nodes, without comments, strings, types, imports, prints or data.
Each run of `RUN` nodes is a fingerprint. A name is replaced by the distance to its previous use, so renaming
changes nothing.
"""

import ast
import hashlib
import zlib
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from grader.grading.cache import FilePrints, Prints
from grader.model.results import Listing
from grader.model.scripts import Script, is_script
from grader.model.text import fold

RUN = 24
Marks = NDArray[np.uint64]

# A run's hash is its dot product with these, which is the same in every process.
_FACTORS = np.frombuffer(hashlib.shake_128().digest(8 * RUN), np.uint64)


class _Token(NamedTuple):
    kind: str
    name: str  # of a variable or a function
    line: int


def fingerprints(listings: Iterable[Listing], provided: Collection[str]) -> Prints:
    """`provided` names the functions that were handed to students."""
    given = {fold(name) for name in provided}
    files, handed_out = [], []
    for listing in listings:
        tree = Script(listing.file, listing.text).tree if is_script(listing.file) else None
        if isinstance(tree, ast.Module):
            theirs: list[ast.AST] = []
            parts = [_nodes(statements, given, theirs) for statements in _parts(tree)]
            lines = np.array([node.line for part in parts for node in part], np.uint32)
            files.append(FilePrints(listing.file, b"".join(map(_marks, parts)), lines.tobytes()))
            handed_out += [_marks(_nodes([function], (), [])) for function in theirs]
    return Prints(tuple(files), b"".join(handed_out))


def _parts(tree: ast.Module) -> list[list[ast.stmt]]:
    """Each definition separately, so that their order does not matter, then the rest of the script."""
    definitions = ast.FunctionDef | ast.ClassDef
    rest = [node for node in tree.body if not isinstance(node, definitions)]
    apart: list[list[ast.stmt]] = [[node] for node in tree.body if isinstance(node, definitions)]
    return [*apart, rest]


def _marks(nodes: Sequence[_Token]) -> bytes:
    marks = np.zeros(len(nodes), np.uint64)
    if len(nodes) >= RUN:
        last: dict[str, int] = {}
        gaps = []
        for index, node in enumerate(nodes):
            gaps.append(index - last.get(node.name, index) if node.name else 0)
            last[node.name] = index
        kinds = np.array([zlib.crc32(node.kind.encode()) * RUN for node in nodes], np.uint64)
        back = sliding_window_view(np.array(gaps, np.uint64), RUN)
        within = back * (back <= np.arange(RUN))
        marks[: len(back)] = (sliding_window_view(kinds, RUN) + within) @ _FACTORS
    return marks.tobytes()


def _nodes(roots: Sequence[ast.AST], given: Collection[str], theirs: list[ast.AST]) -> list[_Token]:
    """The tokens under `roots`. The provided functions are added to `theirs` instead."""
    nodes: list[_Token] = []
    stack: list[tuple[ast.AST, int]] = [(root, 1) for root in reversed(roots)]
    while stack:
        node, line = stack.pop()
        line = getattr(node, "lineno", line)
        if isinstance(node, ast.FunctionDef) and fold(node.name) in given:
            theirs.append(node)
            continue
        if _is_left_out(node):
            continue
        if _is_data(node):
            nodes.append(_Token("data", "", line))
            continue
        name = getattr(node, "id", None) or getattr(node, "arg", None) or getattr(node, "attr", "")
        nodes.append(_Token("Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__, name, line))
        types = (getattr(node, "annotation", None), getattr(node, "returns", None))
        stack += reversed([(child, line) for child in ast.iter_child_nodes(node) if child not in types])
    return nodes


def _is_left_out(node: ast.AST) -> bool:
    match node:
        case (
            ast.Import() | ast.ImportFrom() | ast.expr_context() | ast.Pass() | ast.Expr(value=ast.Constant())
        ):
            return True
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
        case ast.FunctionDef(body=body):  # a stub from the starter file
            return all(isinstance(each, ast.Raise) or _is_left_out(each) for each in body)
    return False


def _is_data(node: ast.AST) -> bool:
    """A constant, or a table that starts with one."""
    while isinstance(node, ast.List | ast.Tuple) and node.elts:
        node = node.elts[0]
    if isinstance(node, ast.UnaryOp):
        node = node.operand
    return isinstance(node, ast.Constant | ast.JoinedStr)
