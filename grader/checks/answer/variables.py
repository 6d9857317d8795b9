"""The ways to write a formula's variable, such as `R`, `v0` or `theta`."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from grader.model.text import greek_name

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_GREEK = {greek_name(letter): letter for letter in "αβγδεζηθκλμνξρστφχψω"}


def with_marks(text: str, variables: Sequence[str], reserved: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The text with a mark for each variable that is not one small letter, and the variable of each mark.

    No variable is sought inside a `reserved` word.
    """
    longer = [name for name in variables if not re.fullmatch("[a-z]", name)]
    marks = {f"§{letter}": name for letter, name in zip(ascii_lowercase, longer, strict=False)}
    if not marks:
        return text, {}
    spelt = {each: mark for mark, name in marks.items() for each in _spellings(name)}
    spelt = {each.lower(): mark for each, mark in spelt.items() if each.lower() not in variables} | spelt
    pattern = "|".join(map(re.escape, sorted({*reserved, *spelt}, key=lambda word: (-len(word), word))))
    return re.sub(pattern, lambda word: spelt.get(word[0], word[0]), text), marks


def _spellings(variable: str) -> Iterator[str]:
    """`theta0` may also be typed `θ_0` or `θ₀`."""
    stem, index = _stem_and_index(variable)
    for each in (stem, _GREEK.get(stem, stem), *(name for name in _GREEK if _GREEK[name] == stem)):
        indices = (index, f"_{index}", f"_{{{index}}}", index.translate(_LOWERED)) if index else ("",)
        yield from (each + written for written in indices)


def _stem_and_index(variable: str) -> tuple[str, str]:
    stem = variable.partition("_")[0].rstrip("0123456789")
    return stem, variable[len(stem) :].removeprefix("_")


def variable_latex(variable: str) -> str:
    stem, index = _stem_and_index(variable)
    return _GREEK.get(stem, stem) + (index and f"_{{{index}}}")
