"""Highlights a file line by line, so that findings can stand between its lines."""

import re
from functools import cache
from html import escape

from markupsafe import Markup
from pygments.lexers.data import YamlLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Token, _TokenType

from grader.model.results import Listing
from grader.model.scripts import is_script

_CLASSES = (
    (Token.Comment, "c"),
    (Token.String.Doc, "c"),
    (Token.String, "s"),
    (Token.Number, "n"),
    (Token.Keyword, "k"),
    (Token.Operator.Word, "k"),
    (Token.Name.Tag, "f"),
    (Token.Name.Function, "f"),
    (Token.Name.Class, "f"),
    (Token.Name.Builtin, "b"),
)
_LONGEST_LINE = 2_000


def highlight(listing: Listing) -> list[Markup]:
    """One item for each line of the file."""
    lines = listing.text.removesuffix("\n").split("\n")
    # Some of the lexer's patterns are quadratic in the length of a line.
    if max(map(len, lines)) > _LONGEST_LINE:
        return [Markup.escape(line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE)) for line in lines]
    lexer = PythonLexer() if is_script(listing.file) else YamlLexer()
    pieces: list[list[str]] = [[]]
    for _, token, text in lexer.get_tokens_unprocessed(listing.text + "\n"):
        name = _class_of(token)
        for index, piece in enumerate(text.split("\n")):
            if index:
                pieces.append([])
            if piece:
                pieces[-1].append(f'<span class="{name}">{escape(piece)}</span>' if name else escape(piece))
    return [Markup("".join(line)) for line in pieces[: len(lines)]]


def indentation(line: Markup) -> int:
    """In columns, for a line that `highlight` gave. What is wrapped lines up with it."""
    text = re.sub(r"^<span[^>]*>", "", str(line)).expandtabs(4)
    return len(text) - len(text.lstrip(" "))


@cache
def _class_of(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")
