"""What else an answer that did not pass may have meant. If one of these is right, a person decides."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from grader.checks.answer.typed import PLUS_OR_MINUS, plain

_LONGEST = 300
_MOST_WORDS = 30
_LONGEST_LABEL = 4  # words
_NUMBER = r"(?:(?<![\w%)])[-−])?[0-9]+(?:[.,/][0-9]+)*(?: ?%)?"
_WORD = re.compile(rf"{_NUMBER}|[^\W\d]\w*")
_REASON = re.compile(
    r"[ ,;:]*[ (](car|parce qu|puisqu|because|since)(e|['’])?\b.*", re.IGNORECASE | re.DOTALL
)
# A choice, a list of words or a bound.
_SEVERAL = re.compile(r"\b(or|ou)\b|^\[\D*\]$|^\w? ?[<>≤≥]", re.IGNORECASE)
_AMBIGUITIES: Sequence[tuple[str, str | Callable[[re.Match[str]], str]]] = (
    # 0x1A is not simply read, since the question may be to convert it.
    (r"(?i)\b0(x[0-9a-f]+|b[01]+|o[0-7]+)\b", lambda found: str(int(found[0], 0))),
    (PLUS_OR_MINUS.pattern, r"\1+\2; \1-\2"),  # the larger first
    (r"^([1-9][0-9]{0,2})[,.]([0-9]{3})$", r"\1\2"),  # 12,500
    (r"^([0-9.,/]+) \(.*\)$", r"\1"),  # 12 (3 × 4)
    (r"^([0-9.,]+) ?(±|\+/?-)(.*%)$", r"\1 % ±\3"),  # 20 ± 8 %
    (r"/ ?([0-9]+[a-z])\b", r"/(\1)"),  # 1/2n
    (r"\^(-?[0-9]*[a-z]|-?[0-9]+(?=/))(/[0-9]+)?", r"^(\1\2)"),  # e^2x, e^-x/2
    (r"(?<=[×·*x.]10)(?=-[0-9]+$)", "^"),  # an exponent that was pasted flat
    (r"log\b", "log2"),
    (r"log\b", "log10"),
)
_PUNCTUATION = (
    (r"(?m)^ *([0-9]+[.):]|\w+ ?=) *(?=[(\[])", ""),  # a row's number or name
    (r"(?<=[)\]])[ +]*(?=[(\[])| (et|and|/) ", ", "),
    (r"(?m)^ *\||\| *$|\.$|,(?=\s*[)\]])", ""),
    (r"^([0-9.,]+) ?°$", r"\1π/180"),
    (r"(?<=^[0-9])( in |:)(?=[0-9]+$)", "/"),
    (r"\|", ";"),
    (r"\{", "("),
    (r"\}", ")"),
    (r"(?m)(?<=[^\W\d]) (\(|car |because ).*", ""),  # a remark after a label
)


def without_reason(text: str) -> str:
    """`yes` for `yes, because...`."""
    return _REASON.sub("", text) if len(text) <= 10 * _LONGEST else text


def other_meanings(text: str) -> Iterator[str]:
    """For an answer in a notation that has several meanings."""
    for pattern, meaning in _AMBIGUITIES if len(text) <= _LONGEST else ():
        if (other := re.sub(pattern, meaning, text)) != text:
            yield other


def repunctuated(text: str) -> Iterator[str]:
    """For an answer that was not read: the same with more and more of the usual brackets and separators."""
    for pattern, usual in _PUNCTUATION if len(text) <= 10 * _LONGEST else ():
        yield (text := re.sub(pattern, usual, text))


def with_label(text: str, typed: str, labels: Sequence[str]) -> str:
    """`text` with the label that `typed` holds, as `C(tall)` does, or that it misspells."""
    known = {plain(label): label for label in labels}
    words = list(map(plain, (typed, *_WORD.findall(typed))))
    meant = known.keys() & words or {
        near for word in words for near in get_close_matches(word, known, 2, 0.8)
    }
    return text.replace(typed, known[meant.pop()], 1) if len(meant) == 1 else text


def mentions(text: str, labels: Sequence[str]) -> list[str]:
    """The labels that a sentence names, in its order. One may span several words: `tall and fair`."""
    known = {plain(label): label for label in labels}
    words, found = [word for word in map(plain, _WORD.findall(text)) if word not in ("et", "and")], []
    while words:
        sizes = () if words[0].isdigit() else range(_LONGEST_LABEL, 1, -1)  # `1 1` is not `11`
        size = next((size for size in sizes if "".join(words[:size]) in known), 1)
        name, words = "".join(words[:size]), words[size:]
        found += [known[name]] if name in known else []
    return found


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
