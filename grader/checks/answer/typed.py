"""Splits what a student typed into text, lists and labels, before a `Kind` interprets it."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from grader.model.messages import Field, say
from grader.model.text import fold

Typed = str | list["Typed"] | dict[str, "Typed"]

MAX_DEPTH = 40
MAX_ITEMS = 300

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "oui", "vrai"), True),
    **dict.fromkeys(("false", "no", "non", "faux"), False),
}
_SPACED = re.compile(r"[-+−]?\d[\d.,/]*(?: ?%)?(?:\s+[-+−]?\d[\d.,/]*(?: ?%)?)+")
_JOINING = re.compile(
    r"(?<=[\d%]) (et|and) (?=\S)|(?<=\d) o[ru] (?=\w+ ?=)|(?<=[)\]]) ?(->|=>|→|puis|then|et|and) ?(?=[(\[])"
)
_MARKS = re.compile(r'"[^"]*"|[\[\](){},;\n]')
_PAIR = re.compile(r"([^:]+):\s*(\[.*\]|[^,;\n]*)", re.DOTALL)
_NAMED = re.compile(
    r"((?:[^\W\d](?:[\w .'’-]|\([^()]{0,40}\)|\[[^\[\]]{0,40}\]){0,60}?)|\d{1,3}(?= ?:)) ?[=:≈] ?(.+)",
    re.DOTALL,
)
_SPELT = {"sigma": "σ", "epsilon": "ε", "var": "v", "variance": "v"}
# The centre and the radius of `x = 1 ± √2`.
PLUS_OR_MINUS = re.compile(r"^(?:[^\W\d]\w* ?= ?)?([^±;]{0,400}?) ?(?:±|\\pm|\+/?-) ?([^±;]{1,400})$")


class UnreadableError(Exception):
    """The answer cannot be understood, which is not the same as being wrong."""

    def __init__(self, id: str, /, **fields: Field) -> None:
        super().__init__(id)
        self.reason = say(id, **fields)


def excerpt(text: str, length: int = 60) -> str:
    """`text` on one line and shortened, for quoting in a message."""
    line = " ".join(text[: 4 * length].replace("`", "'").split())
    return line if len(line) <= length else line[: length - 1] + "…"


def as_text(typed: Typed, limit: int = 2000) -> str:
    if isinstance(typed, list) and len(typed) == 1:
        return as_text(typed[0], limit)
    if not isinstance(typed, str):
        raise UnreadableError("unreadable.not-single")
    if len(typed) > limit:
        raise UnreadableError("unreadable.too-big")
    depth = 0
    for bracket in re.findall(r"[\[\](){}]", typed) if len(typed) > MAX_DEPTH else ():
        depth += 1 if bracket in "[({" else -1
        if depth > MAX_DEPTH:
            raise UnreadableError("unreadable.too-big")
    return typed.strip().rstrip(",;").strip("\"'`“”‘’«»").strip()


def _outer_marks(text: str) -> list[re.Match[str]]:
    """The separators that lie outside all brackets and quotes, and the brackets that close a group."""
    depth, marks = 0, []
    for mark in _MARKS.finditer(text):
        depth += (mark[0] in "[({") - (mark[0] in "])}")
        if depth < 0:
            break
        if depth == 0 and mark[0][0] != '"':
            marks.append(mark)
    if depth:
        raise UnreadableError("unreadable.brackets")
    return marks


def _cut(text: str, marks: Sequence[re.Match[str]]) -> list[Typed]:
    starts, ends = [0, *(m.end() for m in marks)], [*(m.start() for m in marks), len(text)]
    parts = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    if not parts[-1]:
        parts.pop()
    if len(parts) > MAX_ITEMS:
        raise UnreadableError("unreadable.too-big")
    return list(parts)


def items(typed: Typed, size: int | None = None, *, whole: bool = False) -> list[Typed]:
    """The items of a list, typed in YAML or as text, with or without brackets.

    A comma between two digits may be a decimal mark. It is one if the list uses `;`, and is not if it uses
    decimal points. Otherwise it separates items only if that is clearly meant: all commas are spaced alike
    and the list has its `size`, or the items are usually `whole` numbers and there are as many as wanted.
    """
    if isinstance(typed, dict):
        raise UnreadableError("unreadable.not-list")
    if isinstance(typed, list):
        if len(typed) > MAX_ITEMS:
            raise UnreadableError("unreadable.too-big")
        return typed
    text = typed.strip().replace("“", '"').replace("”", '"').replace("'", '"')
    text = _JOINING.sub(", " if ", " in text else " ; ", text)
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        text = text[1:-1].strip()
    as_text(text, limit=20_000)
    marks = _outer_marks(text)
    if len(marks) == 1 and text[0] in "[({" and marks[0].end() == len(text):
        text = text[1:-1].strip()
        marks = _outer_marks(text)
    elif (breaks := [m for m in marks if m[0] == "\n"]) and not re.search(r"[,;] *\n", text):
        return _cut(text, breaks)
    if semicolons := [m for m in marks if m[0] == ";"]:
        return _cut(text, semicolons)
    if _SPACED.fullmatch(text) and not re.search(r",(\s|$)", text):
        return list(re.split(r"\s+(?![%\s])", text)[: MAX_ITEMS + 1])
    commas = [m for m in marks if m[0] == ","]
    if not commas:
        return _cut(text, [m for m in marks if m[0] == "\n"])
    parts = _cut(text, commas)
    tight = sum(text[m.start() - 1].isdigit() and text[m.end() : m.end() + 1].isdigit() for m in commas)
    if tight:
        fits = size in (None, len(parts))
        if re.search(r"\d\.\d", text):
            is_clear = fits or not size or tight == len(commas)
        else:
            padded = any(re.fullmatch(r"0\d+", str(part)) for part in parts)
            is_clear = fits and (whole or (tight == len(commas) and not padded))
        if not is_clear:
            raise UnreadableError("unreadable.commas")
    return parts


def pairs(typed: Typed) -> list[tuple[str, Typed]]:
    """The entries of a mapping, typed in YAML, as a list of entries, or as `a: x, b -> y`."""
    if isinstance(typed, dict):
        return list(typed.items())
    if isinstance(typed, list):
        return [pair for item in items(typed) for pair in pairs(item)]
    text = re.sub(r"->|=>|→|↦|=", ":", as_text(typed, limit=20_000)).strip("{} \n")
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    found: list[tuple[str, Typed]] = []
    pending = ""
    for part in _cut(text, [m for m in _outer_marks(text) if m[0] in ",;\n"]):
        pending += f" {part}"  # a description may itself hold a comma
        if match := _PAIR.fullmatch(pending):
            found.append((match[1].strip(), match[2].strip()))
            pending = ""
    if pending.strip():
        raise UnreadableError("unreadable.not-pairs")
    return found


@lru_cache(maxsize=4096)
def plain(label: str) -> str:
    """`label` without case, accents, spaces or punctuation. A sign stays, as in `-1` or `+`."""
    text = re.sub(r"[\s\"'“”‘’«»]", "", fold(label)).replace("−", "-").replace("–", "-")
    return re.sub(r"(?<=\w)[-_,=]|(?<=\w)(\^|\*\*)(?=\d)|[()\[\]]|[.!]$", "", text)


def truth(word: str) -> bool | None:
    return _BOOLEANS.get(plain(word))


def label(typed: Typed, labels: Sequence[str], aliases: Mapping[str, str] | None = None) -> str:
    """The one of `labels` that is meant."""
    text = as_text(typed, limit=200)
    if text in labels:
        return text
    word = plain(text)
    names = {plain(name): meant for name, meant in {**(aliases or {}), **{k: k for k in labels}}.items()}
    if word in names:
        return names[word]
    word = re.sub(r"^classe?", "", word)
    number = re.fullmatch(r"([0-9]+)(\.0+)?", word)
    meant = {
        k
        for name, k in names.items()
        if name == word
        or (truth(word) is not None and truth(word) == truth(name))
        or (number and (digits := re.fullmatch(r"[a-z]?([0-9]+)", name)) and int(digits[1]) == int(number[1]))
    }
    if len(meant) != 1:
        raise UnreadableError("unreadable.label", text=excerpt(text), labels=tuple(labels))
    return meant.pop()


def named_items(
    typed: Typed, names: Sequence[str], aliases: Mapping[str, str] | None = None, *, whole: bool = False
) -> list[Typed]:
    """The items, which may be named as in `V = 3,75 ; E = 5`, in the order of `names`.

    Those with no name, or an unknown one, fill the places left."""
    known = {plain(name): meant for name, meant in {**(aliases or {}), **{n: n for n in names}}.items()}
    if isinstance(typed, dict):
        entries = list(typed.items())
    elif len(chain := _unchained(*_entry(typed), known)) == max(len(names), 2):
        entries = chain  # not split into items, since the comma of `a = b = 0,5` is no separator
    else:
        entries = [_entry(item) for item in items(typed, len(names), whole=whole)]
    if len(entries) < len(names):
        entries = [each for entry in entries for each in _unchained(*entry, known)]
    is_numbered = [name for name, _ in entries] == [str(n + 1) for n in range(len(entries))]
    if len(entries) != len(names) or is_numbered or not any(name for name, _ in entries):
        return [value for _, value in entries]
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


def _unchained(name: str, value: Typed, known: Container[str]) -> list[tuple[str, Typed]]:
    """`w1 = w2 = 1` gives a value to both names."""
    names = [name]
    while plain(name) in known and plain((inner := _entry(value))[0]) in known and inner[0]:
        name, value = inner
        names.append(name)
    return [(each, value) for each in names]


def _by_word(entries: Sequence[tuple[str, Typed]], names: Sequence[str]) -> list[str | None]:
    """Matches each entry to a name by a word that only that name has: `Gain(gorge)` means `gorge`."""
    uses = Counter(word for name in names for word in _words(name))
    owners = {word: name for name in names for word in _words(name) if uses[word] == 1}
    meant = ({owners[word] for word in _words(name) if word in owners} for name, _ in entries)
    return [each.pop() if len(each) == 1 else None for each in meant]


def _words(name: str) -> set[str]:
    return {_SPELT.get(word, word) for word in re.findall(r"[^\W_]+", fold(name[:200]))}
