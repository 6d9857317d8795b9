"""Text as HTML: words and Markdown, with their mathematics and French punctuation."""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from grader.model.maths import FORMULA, Maths, as_mathml
from grader.model.messages import Field, Lang, Message, Text, Translator, say
from grader.model.text import spans

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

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
