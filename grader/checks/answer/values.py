"""One YAML value, with every scalar left as text, and its size and depth bounded."""

import re
from functools import lru_cache
from itertools import pairwise

import yaml

from grader.checks.answer.typed import MAX_DEPTH, Typed, UnreadableError, excerpt
from grader.model.yaml_tree import TooBigError, TreeReader, YamlNode

_MAX_SIZE = 400_000  # characters, once aliases are expanded
_TIGHT_ENTRY = re.compile(r"([^:]+):(.+)")  # `{a:1}`, which is one word to YAML
_NOTHING = ("", "~", "null", "Null", "NULL", "None", "?", "...", "…")


class Entries(dict[str, Typed]):
    """A mapping that remembers all its entries, repeated ones included, with their lines from 0."""

    def __init__(self) -> None:
        super().__init__()
        self.located: list[tuple[str, Typed, int]] = []

    def __repr__(self) -> str:
        return f"Entries({[entry[:2] for entry in self.located]!r})"


def is_blank(typed: Typed) -> bool:
    if isinstance(typed, dict):
        return all(map(is_blank, typed.values()))
    return all(map(is_blank, typed)) if isinstance(typed, list) else typed.strip() in _NOTHING


def refuse_repeats(typed: Typed) -> None:
    if isinstance(typed, Entries):
        for name, value, _ in typed.located:
            if value != typed[name] and not is_blank(value):
                raise UnreadableError("unreadable.twice", name=excerpt(name))


class ValueReader:
    """Reads the YAML values of one file, with every scalar left as text."""

    def __init__(self) -> None:
        self._trees = TreeReader(_rejoined, MAX_DEPTH, largest=_MAX_SIZE // 10, total=_MAX_SIZE)

    def read(self, text: str) -> Typed:
        """Raises `yaml.YAMLError`, or `UnreadableError` past the limits."""
        try:
            is_alone = len(text) < 2000 and "&" not in text and "*" not in text  # no anchor or alias
            roots = _documents(text) if is_alone else self._trees.documents(text)
            value, *others = [_typed(root) for root in roots] or [""]
        except TooBigError:
            raise UnreadableError("unreadable.too-big") from None
        if others:
            raise yaml.YAMLError
        return value


@lru_cache(maxsize=1024)  # most of a class types the same
def _documents(text: str) -> list[YamlNode]:
    return TreeReader(_rejoined, MAX_DEPTH).documents(text)


def _rejoined(before: str, after: str, spaced: bool) -> str | None:
    """Rejoins a value that YAML split at a comma, as in `{a: 0,5}` and `{a: f(x,y)}`. Not in `{a: x, b}` or
    `{a: 0, 1:2}`.
    """
    is_cut = before.count("(") > before.count(")") or (before[-1].isdigit() and after[:1].isdigit())
    return f"{before},{after}" if is_cut and not _TIGHT_ENTRY.fullmatch(after) else None


def _typed(node: YamlNode) -> Typed:
    if isinstance(node.value, str):
        return "" if node.plain and is_blank(node.value) else node.value
    if isinstance(node.value, dict):
        return _entries(
            sorted([*node.value.values(), *node.repeats], key=lambda pair: pair[0].start), node.flow
        )
    if not node.flow or any(item.shared or not isinstance(item.value, str) for item in node.value):
        return [_typed(item) for item in node.value]
    # YAML cuts `[0,5; 0,25]` at its commas. It is put back as text, for `items`, which knows decimal commas.
    commas = ["", *("," if b.start == a.end + 1 else ", " for a, b in pairwise(node.value))]
    texts = (str(_typed(item)) if item.plain else f'"{item.value}"' for item in node.value)
    return f"[{''.join(comma + text for comma, text in zip(commas, texts, strict=False))}]"


def _entries(nodes: list[tuple[YamlNode, YamlNode]], flow: bool) -> Entries:
    entries = Entries()
    for key, node in nodes:
        name, value = str(_typed(key)), _typed(node)
        if flow and value == "" and (tight := _TIGHT_ENTRY.fullmatch(name)):
            name, value = tight[1], tight[2]
        entries.located.append((name, value, key.line - 1))
        if is_blank(entries.get(name, "")):
            entries[name] = value
    return entries
