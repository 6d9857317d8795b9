"""Lists whose items a student has named, as in `V = 3,75 ; E = 5`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from grader.checks.answer.typed import Typed, items, plain
from grader.model.text import fold

_NAMED = re.compile(
    r"((?:[^\W\d](?:[\w .'’-]|\([^()]{0,40}\)){0,60}?)|\d{1,3}(?= ?:)) ?[=:≈] ?(.+)", re.DOTALL
)
_SPELT = {"sigma": "σ", "epsilon": "ε", "var": "v", "variance": "v"}


def named_items(
    typed: Typed, names: Sequence[str], aliases: Mapping[str, str] | None = None, *, whole: bool = False
) -> list[Typed]:
    """The items in the order of `names`. Those with no name, or an unknown one, fill the places left."""
    if isinstance(typed, dict):
        entries = list(typed.items())
    else:
        entries = [_entry(item) for item in items(typed, len(names), whole=whole)]
    is_numbered = [name for name, _ in entries] == [str(n + 1) for n in range(len(entries))]
    if len(entries) != len(names) or is_numbered or not any(name for name, _ in entries):
        return [value for _, value in entries]
    known = {plain(name): meant for name, meant in {**(aliases or {}), **{n: n for n in names}}.items()}
    placed: dict[str, int] = {}
    for guesses in ([known.get(plain(name)) for name, _ in entries], _by_word(entries, names)):
        for index, meant in enumerate(guesses):
            if meant and guesses.count(meant) == 1 and index not in placed.values():
                placed.setdefault(meant, index)
    others = (index for index in range(len(entries)) if index not in placed.values())
    return [entries[placed[name] if name in placed else next(others)][1] for name in names]


def _entry(item: Typed) -> tuple[str, Typed]:
    if isinstance(item, dict) and len(item) == 1:
        return next(iter(item.items()))
    match = _NAMED.fullmatch(item) if isinstance(item, str) and len(item) <= 400 else None
    return (match[1].strip(), match[2]) if match else ("", item)


def _by_word(entries: Sequence[tuple[str, Typed]], names: Sequence[str]) -> list[str | None]:
    """`Gain(gorge)` means `gorge`, by a word that is in that name alone."""
    uses = Counter(word for name in names for word in _words(name))
    owners = {word: name for name in names for word in _words(name) if uses[word] == 1}
    meant = ({owners[word] for word in _words(name) if word in owners} for name, _ in entries)
    return [each.pop() if len(each) == 1 else None for each in meant]


def _words(name: str) -> set[str]:
    return {_SPELT.get(word, word) for word in re.findall(r"[^\W_]+", fold(name[:200]))}
