"""Students' code and sheets as coloured HTML.

Each language is one pattern, whose groups are named after the colours of `listing.css`. Pygments took ten
times as long, which was half the time of a report.
"""

import builtins
import keyword
import re
from functools import cache, lru_cache
from html import escape

from markupsafe import Markup

from grader.model.results import Listing
from grader.model.scripts import is_script

_LONGEST_LINE = 2_000

_STRING = r"""  "(?:[^"\\\n]|\\.)*+"?  |  '(?:[^'\\\n]|\\.)*+'?  """
_LONG_STRING = r"""  "{3} (?:[^"\\]|\\.|"(?!""))*+ (?:"{3})?  |  '{3} (?:[^'\\]|\\.|'(?!''))*+ (?:'{3})?  """
_PYTHON = rf"""
    (?P<c> \#[^\n]*+ | ^[ \t]*+ [rRuU]? (?:{_LONG_STRING}) )
  | (?P<s> [rRbBuUfF]{{0,2}} (?:{_LONG_STRING} | {_STRING}) )
  | (?P<n> \d[\d_]*+ (?:\.[\d_]*+)? (?:[eE][-+]\d)? \w*+ )
  | (?P<f> (?: (?<=\bdef\ ) | (?<=\bclass\ ) ) \w++ )
  | \.?+ \w++
"""
_YAML = rf"""
    (?P<c> (?<!\S) \#[^\n]*+ )
  | (?P<f> \w[\w.-]*+ (?=:(?!\S)) )
  | (?P<s> (?<![\w)]) (?:{_STRING}) )
  | \w[\w.-]*+
"""
_WORDS = {name: "b" for name in vars(builtins) if name.islower()} | dict.fromkeys(keyword.kwlist, "k")


def highlight(listing: Listing) -> list[Markup]:
    """One item for each line of the file, so that findings can stand between them."""
    text = listing.text.removesuffix("\n")
    if max(map(len, lines := text.split("\n"))) > _LONGEST_LINE:
        return [Markup.escape(line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE)) for line in lines]
    pattern, words = (_PYTHON, _WORDS) if is_script(listing.file) else (_YAML, {})
    pieces: list[str] = []
    end = 0
    for token in _compiled(pattern).finditer(text):
        if colour := token.lastgroup or words.get(token[0]):
            opening = f'<span class="{colour}">'
            inside = escape(token[0]).replace("\n", f"</span>\n{opening}")
            pieces += escape(text[end : token.start()]), opening, inside, "</span>"
            end = token.end()
    return list(map(Markup, "".join((*pieces, escape(text[end:]))).split("\n")))


def hanging(line: Markup) -> Markup:
    """The attribute with which what is wrapped of a highlighted line lines up with its indentation."""
    indent = re.match(r"(?:<span[^>]*>)?([ \t]*)", line)
    return _attribute(indent[1] if indent else "")


@lru_cache(maxsize=64)
def _attribute(indent: str) -> Markup:
    return Markup(f' style="--in:{len(indent.expandtabs(4))}"' if indent else "")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.MULTILINE | re.DOTALL)
