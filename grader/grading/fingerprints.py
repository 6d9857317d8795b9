"""Reduces a submission's code to fingerprints that survive renaming and reformatting.

A script becomes the sequence of its syntax nodes, without comments, strings, types, imports, prints or data.
Each run of `RUN` nodes is a fingerprint. A name is replaced by the distance to its previous use, so renaming
changes nothing.
"""

import ast
import hashlib
import zlib
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from grader.grading.cache import FilePrints, Prints
from grader.model import syntax
from grader.model.results import Listing
from grader.model.scripts import is_script
from grader.model.text import fold

RUN = 24
Marks = NDArray[np.uint64]

# A run's hash is its dot product with these, which is the same in every process.
_FACTORS = np.frombuffer(hashlib.shake_128().digest(8 * RUN), np.uint64)
_PLACES = np.arange(RUN)

_Token = tuple[str, str, int]  # the kind of node, the name of its variable or function, and its line
_TYPES_AND_CONTEXT = ("annotation", "returns", "ctx")


def fingerprints(listings: Iterable[Listing], provided: Collection[str]) -> Prints:
    """`provided` names the functions that were handed to students."""
    given = {fold(name) for name in provided}
    files, handed_out = [], []
    for listing in listings:
        if tree := _tree(listing):
            theirs: list[ast.AST] = []
            parts = [_nodes(statements, given, theirs) for statements in _parts(tree)]
            lines = np.array([line for part in parts for _, _, line in part], np.uint32)
            files.append(FilePrints(listing.file, b"".join(map(_marks, parts)), lines.tobytes()))
            handed_out += [_marks(_nodes([function], (), [])) for function in theirs]
    return Prints(tuple(files), b"".join(handed_out))


def _tree(listing: Listing) -> ast.Module | None:
    try:
        return syntax.parse(listing.text, listing.file) if is_script(listing.file) else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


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
        for index, (_, name, _) in enumerate(nodes):
            gaps.append(index - last.get(name, index) if name else 0)
            last[name] = index
        kinds = np.array([zlib.crc32(kind.encode()) * RUN for kind, _, _ in nodes], np.uint64)
        runs = np.arange(len(nodes) - RUN + 1)[:, None] + _PLACES
        back = np.array(gaps, np.uint64)[runs]
        marks[: len(runs)] = (kinds[runs] + back * (back <= _PLACES)) @ _FACTORS
    return marks.tobytes()


def _nodes(roots: Sequence[ast.AST], given: Collection[str], theirs: list[ast.AST]) -> list[_Token]:
    """The tokens under `roots`. The provided functions are added to `theirs` instead."""
    nodes: list[_Token] = []
    stack: list[tuple[ast.AST, int]] = [(root, 1) for root in reversed(roots)]
    while stack:
        node, line = stack.pop()
        line = getattr(node, "lineno", line)
        if type(node) is ast.Name:  # the commonest
            nodes.append(("Name", node.id, line))
        elif isinstance(node, ast.FunctionDef) and fold(node.name) in given:
            theirs.append(node)
        elif isinstance(node, ast.expr) and _is_data(node):
            nodes.append(("data", "", line))
        elif not (isinstance(node, ast.stmt) and _is_left_out(node)):
            name = getattr(node, "arg", None) or getattr(node, "attr", "")
            nodes.append(("Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__, name, line))
            for field in reversed(node._fields):
                value = None if field in _TYPES_AND_CONTEXT else getattr(node, field, None)
                for child in reversed(value) if type(value) is list else (value,):
                    if isinstance(child, ast.AST):
                        stack.append((child, line))
    return nodes


def _is_left_out(node: ast.AST) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(value=ast.Constant()):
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
