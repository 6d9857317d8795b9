"""The French and English wording that the form checks recognise, read from `vocabulary.yaml`."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path

from grader.model.text import fold
from grader.model.yaml_tree import load_text

STEM = 5  # letters that a word shares with its other forms, and often with its translation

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
    lists: dict[str, str] = load_text(text)
    return lists


def _alternatives(name: str) -> str:
    joined = "|".join(_lists()[name].splitlines())
    return "(?:" + re.sub(r"<<([\w-]+)>>", lambda other: _alternatives(other[1]), joined) + ")"


@cache
def wording(name: str) -> re.Pattern[str]:
    """A pattern for any entry of the named list, as a whole word. It applies to folded text."""
    return _as_words(_alternatives(name))


@cache
def entries(name: str) -> list[re.Pattern[str]]:
    """Likewise, a pattern for each line of the named list."""
    return [_as_words(f"(?:{line})") for line in _lists()[name].splitlines()]


def _as_words(pattern: str) -> re.Pattern[str]:
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(edge + pattern + edge, re.IGNORECASE)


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
    return list(filter(_carries_meaning, words(text)))


@lru_cache(maxsize=10_000)
def _carries_meaning(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and not wording("function-word").fullmatch(word)


@lru_cache(maxsize=1000)
def stems(text: str) -> frozenset[str]:
    """What a text or some code is about: the beginnings of its words, other than those that fit anything."""
    found = {word for word in content_words(" ".join(name_parts(text))) if len(word) > 2}
    return frozenset(w.removesuffix("s")[:STEM] for w in found if not wording("general").fullmatch(w))


def is_filler(word: str) -> bool:
    """Whether the word was typed only to fill a space: `bla`, `xxx`, `qsdf`."""
    return bool(wording("filler").fullmatch(word))


def corrected(line: str, names: frozenset[str]) -> str:
    """The folded `line` with typos corrected in the words that we look for, which include `names`."""
    return _IDENTIFIER.sub(lambda word: _corrected(word[0], names), line)


@lru_cache(maxsize=5000)
def _corrected(word: str, names: frozenset[str]) -> str:
    if not 4 <= len(word) <= 20 or word in names or word in _listed_words():
        return word
    # A typo seldom affects the first letter, and short words are too alike to allow more than a swap.
    targets = [one for one in (*sorted(names), *_lists()["keyword"].split()) if one[0] == word[0]]
    best = min(targets, key=lambda one: _slips(word, one), default=word)
    return best if _slips(word, best) <= (len(best) > 4) + (len(word) > 8) else word


def _slips(word: str, target: str) -> int:
    """How many letters are wrong, missing or added. Letters that are only out of order do not count."""
    if abs(len(word) - len(target)) > 2:
        return len(word)
    if sorted(word) == sorted(target):
        return 0
    shared = sum(block.size for block in SequenceMatcher(None, word, target).get_matching_blocks())
    return max(len(word), len(target)) - shared


@cache
def _listed_words() -> frozenset[str]:
    return frozenset(words(" ".join(_lists().values())))


def name_parts(name: str) -> list[str]:
    """`maxIter2` and `max_iter_2` both give max, iter and 2."""
    return _NAME_PART.findall(fold(_HUMP.sub(" ", name)))
