"""Finds Python where it was not expected: in prose, in HTML, or in a file named as text."""

import re
from html import unescape

from grader.model.scripts import MAX_CHARACTERS, Script
from grader.model.text import decode

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PIECE = re.compile(r"<(/?)([a-zA-Z!?][\w:]*+)([^<>]*+)>|([^<]+|<)")
_LINK = re.compile(r"""href=["']?(https?://[^\s"']+)""")
_LINES = ("p", "div", "pre", "li", "tr", "h1", "h2", "h3")
_UNSEEN = ("style", "script", "title", "blockquote")


def text_of_html(html: str) -> str:
    """The text of an HTML message, with the indentation of pasted code, without what the message quotes.

    Tags are cut out with a pattern, since `html.parser` takes quadratic time on unclosed ones.
    """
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


_STATEMENT = re.compile(
    r"(def|class) +\w+ *[(:]|import +[\w.]+( +as +\w+| *,.*)? *(#.*)?$|from +[\w.]+ +import |@\w+"
    r"|(for|while|if|elif|else|try|except|finally|with)\b.*: *(#.*)?$"
    r"|[^\W\d][\w.]*( *\[[^=]*\])?( *, *[\w.]+)*( *: *[\w\[\], ]+)? *[-+*/]?=[^=>]"
    r"|[^\W\d][\w.]*( ?\(.*\) *(#.*)?$|\()"
)
_AROUND = re.compile(r"#|[rRuUfF]?(\"\"\"|''')|[\])}]+ *$")
_BLOCK = re.compile(r"\s*(def|class|for|while|if)\b.*:")
_TEXT_NAME = re.compile(r"(^|/)[^./]+$|\.(te?xt|py[^/]+)$", re.IGNORECASE)
_FEWEST_STATEMENTS = 4
_MOST_REPAIRS = 30


def parses(source: str) -> bool:
    return not isinstance(Script("", source).tree, SyntaxError)


def pasted_script(text: str) -> str:
    """The lines from the first of code to the last, or nothing. Prose between them becomes comments."""
    lines = text[:MAX_CHARACTERS].replace("\xa0", " ").split("\n")
    statements = [n for n, line in enumerate(lines) if _is_statement(line)]
    if len(statements) < _FEWEST_STATEMENTS or not any(_BLOCK.match(lines[n][:500]) for n in statements):
        return ""
    opening = next((n for n in range(statements[0]) if _AROUND.match(lines[n].lstrip())), statements[0])
    end = statements[-1] + 1
    while end < len(lines) and (lines[end][:1] in ("", " ", "\t") or _AROUND.match(lines[end])):
        end += 1
    margin = re.match(r"\s*", lines[statements[0]])
    code = [line.removeprefix(margin[0] if margin else "") for line in lines[opening:end]]
    for _ in range(_MOST_REPAIRS):
        error = Script("", "\n".join(code)).tree
        if not isinstance(error, SyntaxError) or not 0 < (error.lineno or 0) <= len(code):
            break
        line = code[index := (error.lineno or 1) - 1]
        if (
            line[:1].isspace()
            or _is_statement(line)
            or re.match(r"(for|while|if|def|else|print)\b|[#\"']", line)
        ):
            break
        code[index] = f"# {line}"
    return "\n".join(code).rstrip() + "\n"


def is_script_in_disguise(name: str, data: bytes) -> bool:
    """Whether a text file is really a script: students rename `tp.py` to `tp.txt` to get it through a mail
    filter.
    """
    if not _TEXT_NAME.search(name) or len(data) > MAX_CHARACTERS:
        return False
    text = decode(data) or ""
    return 2 * len(pasted_script(text)) > len(text)


def _is_statement(line: str) -> bool:
    return _STATEMENT.match(line.strip()[:300]) is not None
