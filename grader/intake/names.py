"""Finds people's full names in free text, exactly or not at all."""

import re
from collections.abc import Container, Iterator

from grader.model.text import fold

Words = tuple[str, ...]

_HEADER_CHARACTERS = 5_000
_OPENING = re.compile(
    r"""(?:\s*(?:\#.*|[rRuU]?\"\"\"[\s\S]*?\"\"\"|[rRuU]?'''[\s\S]*?'''|__authors?__\s*=.*"""
    r"""|(?:import|from)\s.*))*"""
)
# A header also names those who helped, taught or lent their code.
_NOT_AUTHORSHIP = re.compile(
    r"\b(merci|remerci\w*|thanks?|credits?|aide\w*|help\w*|inspir\w*|d.apres|based on|adapt\w*|repris\w*"
    r"|emprunt\w*|borrowed|relu\w*|reviewed|sans|without|enseignante?|encadr\w*|prof\w*|teacher|tut(eur|rice|or))\b"
    r"[^\n;)]*"
)


def words(text: str) -> Words:
    return tuple(re.findall(r"[^\W\d_]+", fold(text).replace("œ", "oe").replace("æ", "ae")))


def name_key(name: str) -> Words:
    """The same whatever the order, case, accents and hyphens."""
    return tuple(sorted(words(name)))


def opening_comment(source: str) -> str:
    """The comments and docstring before the first code, without the people whom they only thank."""
    opening = _OPENING.match(source[:_HEADER_CHARACTERS])
    return _NOT_AUTHORSHIP.sub("", fold(opening[0] if opening else ""))


def names_in(text: str, known: Container[Words], longest: int) -> Iterator[Words]:
    """The known names that `text` spells out in full, in the order in which they come."""
    for phrase in re.split(r"[\n,;:/&+()|]|\b(?:et|and|avec|with)\b|\s-+\s", fold(text)):
        # A hyphen joins: Léa Martin-Durand is not Léa Martin.
        units = [unit for piece in re.split(r"[\s_.]+", phrase) if (unit := words(piece))]
        spans = {
            (start, end): key
            for start in range(len(units))
            for end in range(start + 1, min(start + longest, len(units)) + 1)
            if len(key := tuple(sorted(word for unit in units[start:end] for word in unit))) > 1
            and key in known
        }
        yield from (spans[span] for span in _unambiguous(list(spans)))


def _unambiguous(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest of nested names. Overlapping ones stand only if a single reading uses all their words."""
    outer = [(a, b) for a, b in spans if not any(c <= a and b <= d and (c, d) != (a, b) for c, d in spans)]
    runs: list[list[tuple[int, int]]] = []
    for span in outer:
        if runs and span[0] < runs[-1][-1][1]:
            runs[-1].append(span)
        else:
            runs.append([span])
    found = []
    for run in runs:
        chain = run[:1]
        for span in run:
            if span[0] == chain[-1][1]:
                chain.append(span)
        if chain[-1] == run[-1]:
            found += chain
    return found
