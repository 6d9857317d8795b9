"""What else an answer that did not pass may have meant. If one of these is right, a person decides."""

import re
from collections.abc import Iterator

_LONGEST = 300
_MOST_WORDS = 30
_NUMBER = r"(?:(?<![\w%)])[-−])?[0-9]+(?:[.,/][0-9]+)*(?: ?%)?"
_WORD = re.compile(rf"{_NUMBER}|[^\W\d]\w*")
_REASON = re.compile(
    r"[ ,;:]*[ (](car|parce qu|puisqu|because|since)(e|['’])?\b.*", re.IGNORECASE | re.DOTALL
)
# A choice, a list of words, a second answer below the first, or a bound.
_SEVERAL = re.compile(r"\b(or|ou)\b|^\[\D*\]$|\n *\S+$|^\w? ?[<>≤≥]", re.IGNORECASE)
_AMBIGUITIES = (
    (r"^([1-9][0-9]{0,2})[,.]([0-9]{3})$", r"\1\2"),  # 12,500
    (r"^([0-9.,/]+) \(.*\)$", r"\1"),  # 12 (3 × 4)
    (r"^([0-9.,]+) ?(±|\+/?-)(.*%)$", r"\1 % ±\3"),  # 20 ± 8 %
    (r"/ ?([0-9]+[a-z])\b", r"/(\1)"),  # 1/2n
    (r"log\b", "log2"),
    (r"log\b", "log10"),
)


def without_reason(text: str) -> str:
    """`yes` for `yes, because...`."""
    return _REASON.sub("", text) if len(text) <= 10 * _LONGEST else text


def other_meanings(text: str) -> Iterator[str]:
    """For an answer that was read, in a notation that has several meanings."""
    for pattern, meaning in _AMBIGUITIES if len(text) <= _LONGEST else ():
        if (other := re.sub(pattern, meaning, text)) != text:
            yield other


def parts(text: str) -> Iterator[str]:
    """For an answer that was not read: what is left of it without some words or a unit."""
    if len(text) > _LONGEST or _SEVERAL.search(text):
        return
    words = list(_WORD.finditer(text))[:_MOST_WORDS]
    yield "; ".join(re.findall(rf"(?<![^\W\d]){_NUMBER}", text))
    yield re.sub(" ?, ?", ",", text)
    for word in words:
        yield from (text[: word.end()], text[word.start() :])
        if len(word[0]) > 1 or word[0].isdigit() or len(words) == 1:
            yield word[0]
