"""Text as people save and type it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import filterfalse

_CODE = re.compile(r"`([^`\n]+)`")
_NOTATIONS = (
    (re.compile(r"(?<=\d)[, \xa0\u202f_'](?=\d{3}(?!\d))"), ""),  # 1,250
    (re.compile(r"(?<=\d),(?=\d)"), "."),  # 20,50 is two numbers, or one in French
    (re.compile(r"(?<=[^\W\d])(?<!\d[eE])(?=-?\d)|(?<=\D\.)(?=\d)"), " "),  # 1h05, total...5
    (re.compile("−"), "-"),
    (re.compile(r"(?<=[^\W\d])\^-?\d|--+"), " "),  # kg/m^2, total--5
)


def decode(data: bytes, *, is_python: bool = False, keep_line_ends: bool = False) -> str | None:
    """The text of a file with `\\n` line ends, or None if it is not text.

    What is not Unicode is Windows-1252, or what a Python script's `coding:` line says.
    """
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(b"\n".join(data[:1000].splitlines()[:2])) if is_python else None
    legacy = declared if declared and not declared.startswith(("utf", "ascii")) else "cp1252"
    # With a sample of one character and no threshold, the library takes the first encoding that fits. Left
    # to judge which reading looks best, it would reject terse code, and take rare letters for cp1252.
    match = from_bytes(
        data, 1, 1, threshold=10.0, cp_isolation=["utf_8", "utf_16", legacy], preemptive_behaviour=False
    ).best()
    if match is None:
        return None
    return str(match) if keep_line_ends else str(match).replace("\r\n", "\n").replace("\r", "\n")


def spans(text: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a message, each with whether it is code."""
    return ((piece, bool(index % 2)) for index, piece in enumerate(_CODE.split(text)) if piece)


def fold(text: str) -> str:
    """`text` without case or accents, for comparing words."""
    text = unicodedata.normalize("NFKD", text.casefold())
    return text if text.isascii() else "".join(filterfalse(unicodedata.combining, text))


def bare(name: str) -> str:
    """A name in a script, however its words are joined: `mean_mass` and `MeanMass` give the same."""
    return fold(name).replace("_", "")


def greek_name(letter: str) -> str:
    """`λ` gives `lambda`, which Unicode spells without its b."""
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")


def spelling(text: str) -> str:
    """`Exo_08 (Bayes)` gives ` ex 8 bayes `, so that a name is found however it was typed."""
    found = re.findall(r"[^\W\d_]+|[0-9]+", fold(text))
    found = ["ex" if word in ("exo", "exercice", "exercise") else word.lstrip("0") or "0" for word in found]
    return f" {' '.join(found)} "


def other_readings(texts: Sequence[str]) -> Iterator[str]:
    """The texts with their numbers as Python writes them, for each notation that they may be in."""
    readings = dict.fromkeys(texts)
    for notation, meaning in _NOTATIONS:
        readings |= dict.fromkeys([notation.sub(meaning, text) for text in readings])
    yield from (reading for reading in readings if reading not in texts)
