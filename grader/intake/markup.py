"""The text of an HTML message, with the indentation of any code pasted in it.

Tags are cut out with a pattern, since `html.parser` takes quadratic time on unclosed ones.
"""

import re
from html import unescape

from grader.model.scripts import MAX_CHARACTERS

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PIECE = re.compile(r"<(/?)([a-zA-Z!?][\w:]*+)([^<>]*+)>|([^<]+|<)")
_LINK = re.compile(r"""href=["']?(https?://[^\s"']+)""")
_LINES = ("p", "div", "pre", "li", "tr", "h1", "h2", "h3")
_UNSEEN = ("style", "script", "title", "blockquote")


def text_of_html(html: str) -> str:
    """Without what the message quotes."""
    pieces, unseen, verbatim = ["\n"], 0, 0
    for closing, tag, attributes, data in _PIECE.findall(_COMMENT.sub("", html[: 3 * MAX_CHARACTERS])):
        tag, step = tag.lower(), -1 if closing else 1
        unseen = max(0, unseen + step * (tag in _UNSEEN))
        verbatim = max(0, verbatim + step * (tag == "pre"))
        if unseen:
            continue
        if tag == "br" or (tag in _LINES and not pieces[-1].endswith("\n")):
            pieces.append("\n")
        elif tag == "a" and (link := _LINK.search(attributes)):
            pieces.append(f"<{unescape(link[1])}> ")
        elif data and (verbatim or "\n" not in data or data.strip(" \t\r\n")):
            # Line ends in the source are only spaces. Runs of spaces are kept: a style may make them count.
            pieces.append(unescape(data if verbatim else re.sub(r"\r?\n[ \t]*", " ", data.strip("\r\n"))))
    return "".join(pieces)
