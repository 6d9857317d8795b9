"""Edits borrowed from the reference: a statement in the student's own names, a word, or a preference among
edits.

A fix holds at most one such edit, and is then marked `borrowed`, because it reveals part of the model answer.
"""

import ast
import copy
import keyword
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice, permutations
from typing import NamedTuple

from grader.checks.edits import Edit, code_nodes
from grader.fixes.code import BUILT_IN_NAMES, Code, is_docstring, last_line, names_in

KIND = "borrowed"
_SIMPLE = (ast.Return, ast.Assign, ast.AugAssign, ast.Expr)
_MOST_NAMINGS = 6  # of one piece, in one place
_MOST_PIECES = 24
_COST = 2.6
_TOKEN = re.compile(r"'[^'\n]*'|\.?\w+|[<>=!+*/%-]+|\S|\n")
_KEPT = BUILT_IN_NAMES.union(keyword.kwlist)


class Piece(NamedTuple):
    """`template` has `{0}`, `{1}`... for the parameters, by position, and then for the other variables."""

    role: type  # of the statement that it is, or that it is the head of
    template: str
    parameters: int
    variables: int


@lru_cache(maxsize=64)
def pieces_of(function: str) -> Sequence[Piece]:
    """A function's statements as templates. None if it is so short that one statement would be the whole
    answer.
    """
    root = ast.parse(function).body[0]
    statements = [each for each in ast.walk(root) if isinstance(each, ast.stmt) and not is_docstring(each)]
    if not isinstance(root, ast.FunctionDef) or len(statements) < 4:
        return ()
    parameters = [each.arg for each in root.args.args if each.arg != "self"]
    own = {each.id for each in names_in(root) if isinstance(each.ctx, ast.Store)}
    pieces = []
    for statement in statements:
        head = getattr(statement, "test", None) or getattr(statement, "iter", None)
        if (part := copy.deepcopy(statement if isinstance(statement, _SIMPLE) else head)) is None:
            continue
        used = [each.id for each in names_in(part)]
        if not (own.union(parameters, BUILT_IN_NAMES, ["self"])).issuperset(used):
            continue  # it needs a helper or a constant of the reference
        order = list(dict.fromkeys([*parameters, *(name for name in used if name in own)]))
        for name in (each for each in names_in(part) if each.id in order):
            name.id = f"\0{order.index(name.id)}\1"
        text = ast.unparse(part).replace("{", "{{").replace("}", "}}").replace("\0", "{").replace("\1", "}")
        pieces.append(Piece(type(statement), text, len(parameters), len(order) - len(parameters)))
    return list(dict.fromkeys(pieces))[:_MOST_PIECES]


def borrowed(node: ast.stmt, code: Code, models: dict[str, str]) -> Iterator[Edit]:
    """`models` holds the text of the reference's functions, by the names that the student gives them."""
    scope = code.scope[node]
    if (model := models.get(getattr(scope.node, "name", ""))) is None or is_docstring(node):
        return
    variables = [name for name in code.variables(node) if name not in scope.parameters]
    for piece in pieces_of(model):
        if piece.parameters != len(scope.parameters):
            continue
        for rank, names in enumerate(islice(permutations(variables, piece.variables), _MOST_NAMINGS)):
            text, cost = piece.template.format(*scope.parameters, *names), _COST + rank / 10
            if piece.role not in _SIMPLE:
                head = getattr(node, "iter" if piece.role is ast.For else "test", None)
                yield from [code.replace(KIND, head, text, cost)] if head else ()
                continue
            if isinstance(node, _SIMPLE):
                yield code.replace(KIND, node, text, cost + (0 if isinstance(node, piece.role) else 0.5))
            if code.has_own_lines(node) and not isinstance(node, ast.Return):
                yield code.insert(KIND, last_line(node), [code.indent(node) + text], cost + 0.6)


class Wording:
    """Compares an edit with the reference's text, ignoring the names of variables."""

    def __init__(self, model: str, code: Code) -> None:
        self._code, self._data = code, code.source.encode()
        self._phrases = _phrases_of(model)
        theirs, own = _words_of(model), _words(code.tree)
        self._lacking = [word for word in theirs if word not in own]
        self._unusual = {word for word in own if word not in theirs} if model else set()

    def words(self, node: ast.AST, code: Code) -> Iterator[Edit]:
        """Edits that replace a method, a text or a number that the reference lacks by one that only the
        reference has.
        """
        if (word := _word(node)) in self._unusual and isinstance(node, ast.expr) and word:
            others = [other for kind, other in self._lacking if kind == word[0]]
            others.sort(key=lambda other: -SequenceMatcher(None, other, word[1]).ratio())
            opening = f"{code.of(node.value)}." if isinstance(node, ast.Attribute) else ""
            for rank, other in enumerate(others[:3]):
                yield code.replace(KIND, node, opening + other, 1.7 + rank / 5)

    def gain(self, edit: Edit) -> float:
        """From -1 to 1: whether its lines are more like the reference's with it than without."""
        if not self._phrases:
            return 0
        before = self._data[self._data.rfind(b"\n", 0, edit.start) + 1 : edit.start].decode()
        after = "" if edit.new.endswith("\n") else self._data[edit.end :].partition(b"\n")[0].decode()
        old, new = (_phrases(before + text + after) for text in (edit.old, edit.new))
        score = (
            len((new - old) & self._phrases)
            - len((old - new) & self._phrases)
            - len(new - old - self._phrases)
        )
        return max(-1, min(1, score / 2))


def _word(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.Attribute(_, name, ast.Load()):
            return "attribute", name
        case ast.Constant(str(text)) if len(text) <= 60 and "\n" not in text:
            return "text", repr(text)
        case ast.Constant(int(number) | float(number)) if not isinstance(number, bool):
            return "number", repr(number)
    return None


def _words(tree: ast.AST) -> dict[tuple[str, str], None]:
    nodes = list(code_nodes(tree))
    docstrings = {each.value for each in nodes if isinstance(each, ast.Expr)}
    return dict.fromkeys(
        filter(
            None,
            (_word(each) for each in nodes if each not in docstrings or not isinstance(each, ast.Constant)),
        )
    )


@lru_cache(maxsize=16)
def _words_of(model: str) -> dict[tuple[str, str], None]:
    return _words(ast.parse(model))


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Each run of three tokens, with variables made anonymous."""
    tokens = [
        "_" if each.isidentifier() and each not in _KEPT else each
        for each in _TOKEN.findall(text.replace('"', "'"))
    ]
    tokens = ["\n", *tokens, "\n"]
    return {tuple(tokens[at : at + 3]) for at in range(len(tokens) - 2)}


_phrases_of = lru_cache(maxsize=16)(_phrases)
