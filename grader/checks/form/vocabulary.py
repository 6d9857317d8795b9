"""The French and English wording that the form checks recognise, read from `vocabulary.yaml`."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import yaml

from grader.model.text import fold

_WORD = re.compile(r"[^\W_]+")
_NAME_PART = re.compile(r"[^\W\d_]+|\d+")
_HUMP = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])")
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "`": "", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "≠": "!=", "→": "->", "⇒": "->"}
)
_FRAME = " #*=~_-+|/\\•·─━═║│┃╔╗╚╝╠╣┌┐└┘├┤"
_NOTHING = re.compile(r"(?<=:) ?(?:[/∅Ø-]|--|//)$")
_IDENTIFIER = re.compile(r"\w+")


@cache
def _lists() -> dict[str, str]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    lists: dict[str, str] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return lists


def _alternatives(name: str) -> str:
    joined = "|".join(_lists()[name].splitlines())
    return "(?:" + re.sub(r"<<([\w-]+)>>", lambda other: _alternatives(other[1]), joined) + ")"


@cache
def wording(name: str) -> re.Pattern[str]:
    """Any entry of that list, never as part of a longer word. It applies to folded text."""
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(edge + _alternatives(name) + edge, re.IGNORECASE)


def tidy(line: str) -> str:
    """A line of comment without its frame, bullet, Markdown emphasis or typographic variants."""
    line = " ".join(unicodedata.normalize("NFC", line).translate(_TYPOGRAPHY).replace("**", "").split())
    if line.startswith(">>>"):
        return ""
    line = _NOTHING.sub(" none", line)
    arrow = "-> " if line.lstrip("# ").startswith(("->", "=>", "-->", "==>")) else ""
    return arrow + line.lstrip(_FRAME + ".>%!").rstrip(_FRAME)


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def identifiers(text: str) -> list[str]:
    return _IDENTIFIER.findall(text)


def content_words(text: str) -> list[str]:
    """The words of folded `text` that carry meaning."""
    return [
        word
        for word in words(text)
        if len(word) > 1 and word.isalpha() and not wording("function-word").fullmatch(word)
    ]


def name_parts(name: str) -> list[str]:
    """`maxIter2` and `max_iter_2` both give max, iter and 2."""
    return _NAME_PART.findall(fold(_HUMP.sub(" ", name)))
