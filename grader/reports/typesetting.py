"""Text as HTML: words and Markdown, with their mathematics and French punctuation, and highlighted code."""

import re
from functools import cache, lru_cache
from html import escape as escape_text
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup, escape
from pygments.lexers.data import YamlLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Token, _TokenType

from grader.model.maths import FORMULA, Maths, as_mathml
from grader.model.messages import Field, Lang, Message, Text, Translator, say
from grader.model.results import Listing
from grader.model.scripts import is_script
from grader.reports.wording import spans

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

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
_FRENCH_SPACE = re.compile(r"(?<=«) | (?=[»?!:;%])")


def typeset(value: Field, t: Translator) -> Markup:
    """A message, an author's text, a number or a plain string."""
    if isinstance(value, Message) and not value.fields:
        return _fixed(value.id, t)
    return _fixed(value, t) if isinstance(value, Text) else _typeset(value, t)


@lru_cache(maxsize=4096)
def _fixed(words: Text | str, t: Translator) -> Markup:
    """Titles and labels are the same in every report of a class. A string is a message's id."""
    return _typeset(say(words) if isinstance(words, str) else words, t)


def _typeset(value: Field, t: Translator) -> Markup:
    html: list[str] = []
    for is_text, pieces in groupby(t.pieces(value), lambda piece: isinstance(piece, str)):
        if is_text:
            for text, is_code in spans("".join(map(str, pieces))):
                html.append(f"<code>{escape(text)}</code>" if is_code else _prose(text, t.lang))
        else:
            html += [as_mathml(piece, t.lang) for piece in pieces if isinstance(piece, Maths)]
    return Markup("".join(html))


def typeset_markdown(text: str, lang: Lang) -> Markup:
    """A statement. HTML in it stays text."""
    if lang == "fr":  # the author's own line may end where the reader's must not
        text = re.sub(r"(?<=«)\n *|\n *(?=[»?!:;](\s|[.,]))", " ", text)
    return Markup(_markdown(lang).render(text))


def _prose(text: str, lang: Lang) -> str:
    """In French, no line breaks inside « » or before a two-part sign."""
    return escape(_FRENCH_SPACE.sub("\u00a0", str(text)) if lang == "fr" else str(text))


@cache
def _markdown(lang: Lang) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    def formula(state: "StateInline", silent: bool) -> bool:
        if match := FORMULA.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("html_inline", "", 0).content = as_mathml(Maths.of(match), lang)
            state.pos = match.end()
        return bool(match)

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.inline.ruler.before("escape", "formula", formula)
    markdown.add_render_rule("text", lambda _, tokens, at, *rest: str(_prose(tokens[at].content, lang)))
    return markdown


def highlight(listing: Listing) -> list[Markup]:
    """One item for each line of the file, so that findings can stand between them."""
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
                pieces[-1].append(
                    f'<span class="{name}">{escape_text(piece)}</span>' if name else escape_text(piece)
                )
    return [Markup("".join(line)) for line in pieces[: len(lines)]]


def indentation(line: Markup) -> int:
    """In columns, for a line that `highlight` gave. What is wrapped lines up with it."""
    text = re.sub(r"^<span[^>]*>", "", str(line)).expandtabs(4)
    return len(text) - len(text.lstrip(" "))


@cache
def _class_of(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")
