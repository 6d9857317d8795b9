"""Compiles a watched script in pieces, so that an edit or a setting costs only those that it touches."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import accumulate
from types import CodeType
from typing import NamedTuple

from grader.model import syntax
from grader.runtime.budget import add_steps, counted_nodes
from grader.runtime.loader import compile_statements
from grader.runtime.loops.facts import Facts
from grader.runtime.loops.instrument import hooked, unfolded
from grader.runtime.loops.protocol import Span
from grader.runtime.loops.value_log import with_logging
from grader.runtime.protocol import Source
from grader.runtime.stack import LINES

_LONG_SCRIPT, _MOST_PIECES = 10_000, 40  # from this many characters, a script has only about as many pieces
_KEPT = 2000
# A line at the margin that opens a block, or follows one. Parsing tells whether it really begins a statement.
_BOUNDARY = re.compile(
    r"^(?=(?:def|class|for|while|if|with|try)\b|@)"
    r"|^[ \t].*\n(?:(?:#.*)?\n)*(?!(?:else|elif|except|finally)\b)(?=\w+[ (,.[=:])",
    re.MULTILINE,
)


class Piece(NamedTuple):
    """A notebook's cell, or some whole statements at the top level of a script."""

    file: str
    base: int  # the location of the file
    first: int  # its first line
    text: str
    own: tuple[str, ...]  # the functions of the script that have the name of one that `unfolded` rewrites

    def holds(self, location: int) -> bool:
        return 0 <= location - self.base - self.first <= self.text.count("\n")

    def parsed(self) -> ast.Module:
        tree = syntax.parse("\n" * (self.first - 1) + self.text, self.file)
        return unfolded(tree, self.text, self.own)


def pieces_of(source: Source, index: int) -> Iterator[Piece]:
    """`index` is that of the file. If it does not parse, neither does its last piece."""
    text = source.text
    own = tuple(re.findall(r"^def +(reduce|accumulate)\b", text, re.MULTILINE))
    piece = partial(Piece, source.file, index * LINES, own=own)
    if source.cells:
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        yield from (piece(c.first, text[starts[c.first - 1] : starts[c.last]]) for c in source.cells)
        return
    start, line = 0, 1
    least = shortest = len(text) // _LONG_SCRIPT * (_LONG_SCRIPT // _MOST_PIECES)  # no small edit changes it
    for boundary in () if "await" in text else _BOUNDARY.finditer(text):  # all awaits share one event loop
        if boundary.end() - start > least:
            if facts_of(found := piece(line, text[start : boundary.end()])):
                yield found
                start, line, least = boundary.end(), line + found.text.count("\n"), shortest
            else:
                least = len(found.text) + shortest
    yield piece(line, text[start:])


@lru_cache(maxsize=_KEPT)
def facts_of(piece: Piece) -> Facts | None:
    """None if it does not parse."""
    try:
        return Facts(*piece.parsed().body, base=piece.base)
    except (SyntaxError, ValueError, RecursionError):
        return None


def code_of(piece: Piece, switch: tuple[str, str] | None, survey: bool, logged: tuple[Span, ...]) -> CodeType:
    """The piece with the recorder's hooks. The arguments are those of a `RunPlan`."""
    is_switched = switch and switch[0].rpartition(".")[2] in piece.text
    is_logged = any(piece.holds(span[0]) for span in logged)
    return _compiled(piece, switch if is_switched else None, survey, logged if is_logged else ())


@lru_cache(maxsize=_KEPT)
def _compiled(
    piece: Piece, switch: tuple[str, str] | None, survey: bool, logged: tuple[Span, ...]
) -> CodeType:
    tree = piece.parsed()
    counted = counted_nodes(tree.body, statements=False)  # found first, while the tree is small
    hooked(with_logging(tree, logged, piece.base) if logged else tree, piece.base, switch, survey=survey)
    add_steps(counted)
    # Only imports are made skippable, as the recorder has its own rule for other statements.
    return compile_statements(tree.body, piece.file, may_lack=False)
