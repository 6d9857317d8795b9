"""YAML as typed: every scalar stays text, every node knows its place, and size and depth are bounded."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import yaml
from msgspec import Struct
from msgspec.structs import replace

# LibYAML is much faster, but PyYAML can be built without it.
TextLoader: Any = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_SafeLoader: Any = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_SafeDumper: Any = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper

# In an indent or after a key, where YAML wants a plain space.
_ODD_SPACE = re.compile(r"^ *[\t\xa0\u202f]|^ *[^\s#:]+:[\xa0\u202f]", re.MULTILINE)

# Between braces, YAML splits `{a: 0,5}` at the comma and reads `5` as a key with no value. A `Rejoin` takes
# the text on each side and whether a space follows the comma. It returns the rejoined value, or None to keep
# the split.
Rejoin = Callable[[str, str, bool], str | None]


class _Pathless:
    """A loader calls these at each node, for tags that depend on its path. We have none, and any built-in is
    quicker than an empty method.
    """

    descend_resolver, ascend_resolver = slice, tuple


class _TextComposer(_Pathless, TextLoader):  # type: ignore[misc]
    resolve = slice  # likewise, since no tag is read


class _Dumper(_SafeDumper):  # type: ignore[misc]
    def represent_text(self, text: str) -> Any:
        return self.represent_scalar(self.DEFAULT_SCALAR_TAG, text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


class ValueLoader(_Pathless, _SafeLoader):  # type: ignore[misc]
    """The safe loader, with a short cut for text and a memory of which plain words are text."""

    resolve = staticmethod(lru_cache(maxsize=1024)(yaml.resolver.Resolver().resolve))

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        is_text = node.tag == self.DEFAULT_SCALAR_TAG and isinstance(node, yaml.ScalarNode)
        return node.value if is_text else super().construct_object(node, deep)


class TooBigError(yaml.MarkedYAMLError):
    """Past the reader's limit of depth or size."""


class YamlNode(Struct):
    value: (
        str | list[YamlNode] | dict[str, tuple[YamlNode, YamlNode]]
    )  # a mapping holds each key's node and its value's
    start: int
    end: int
    line: int
    column: int
    flow: bool = False  # in braces or brackets
    plain: bool = False  # a scalar with no quotes
    shared: bool = False  # it is an alias, so its content is written elsewhere
    repeats: tuple[
        tuple[YamlNode, YamlNode], ...
    ] = ()  # a mapping's later entries for keys that it already has

    @property
    def blank(self) -> bool:
        return self.plain and self.value == ""


def load_text(text: str) -> Any:
    """Plain lists, dicts and strings, for the files that we write ourselves."""

    def plain(node: yaml.Node) -> Any:
        if isinstance(node, yaml.MappingNode):
            return {key.value: plain(value) for key, value in node.value}
        return list(map(plain, node.value)) if isinstance(node, yaml.SequenceNode) else node.value

    root = yaml.compose(text, _TextComposer)
    return root and plain(root)


def dump_yaml(content: object, heading: str = "") -> bytes:
    """For people to edit: keys keep their order, and a text of several lines is a block."""
    text = yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110)
    return f"{heading}{text}".encode()


def odd_space_line(text: str) -> int | None:
    """The first line with a tab or a no-break space that YAML refuses. Its own error would not say so."""
    space = _ODD_SPACE.search(text)
    return text.count("\n", 0, space.start()) + 1 if space else None


class TreeReader:
    """Reads YAML texts that share their anchors and one size limit. Raises `yaml.YAMLError`.

    Sizes are in characters, and an alias counts for all that it stands for, so a few lines cannot expand into
    millions. `largest` bounds one scalar or alias, and `total` all that is read.
    """

    def __init__(
        self, rejoin: Rejoin, deepest: int, largest: float = math.inf, total: float = math.inf
    ) -> None:
        self._rejoin, self._deepest, self._largest, self._total = rejoin, deepest, largest, total
        self._anchors: dict[str, tuple[YamlNode, int, int]] = {}  # each with its size and height
        self._size = 0
        self._reached = 0  # the greatest depth within the node being read
        self.with_repeats: list[YamlNode] = []  # the mappings that give a key twice

    def documents(self, text: str) -> list[YamlNode]:
        """The root node of each document in `text`, except the empty ones."""
        self._text, self._events = text, yaml.parse(text, TextLoader)
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        return [root for _ in starts if not (root := self._node(next(self._events), 0)).blank]

    def _node(self, event: Any, depth: int) -> YamlNode:
        at = event.start_mark
        node = YamlNode("", at.index, event.end_mark.index, at.line + 1, at.column)
        before, outer, self._reached = self._size, self._reached, depth
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1 + len(event.value))
            node.value, node.plain = event.value, not event.style
            if event.style in ("|", ">"):
                node.end = node.start + len(self._text[node.start : node.end].rstrip(" \n"))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise yaml.MarkedYAMLError(problem=f"*{event.anchor}", problem_mark=at)
            target, size, height = self._anchors[event.anchor]
            self._reached += height
            self._count(event, size)
            node = replace(target, start=node.start, end=node.end, line=node.line, shared=True)
        else:
            self._count(event, 1)
            node.flow = bool(event.flow_style)
            parts = list(self._parts(node, depth + 1))
            node.end = node.end if node.flow else parts[-1].end
            node.value = self._mapping(node, parts) if isinstance(event, yaml.MappingStartEvent) else parts
        if event.anchor and not node.shared:
            self._anchors[event.anchor] = node, self._size - before, self._reached - depth
        if outer > self._reached:
            self._reached = outer
        return node

    def _count(self, event: Any, size: int) -> None:
        if self._reached > self._deepest or size > self._largest or self._size + size > self._total:
            raise TooBigError(problem_mark=event.start_mark)
        self._size += size

    def _parts(self, node: YamlNode, depth: int) -> Iterator[YamlNode]:
        for event in self._events:
            node.end = event.end_mark.index if event.end_mark else node.end
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._node(event, depth)

    def _mapping(self, node: YamlNode, parts: list[YamlNode]) -> dict[str, tuple[YamlNode, YamlNode]]:
        pairs: dict[str, tuple[YamlNode, YamlNode]] = {}
        repeats, last = [], None
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key.value, str):
                mark = yaml.Mark("", key.start, key.line - 1, key.column, None, 0)
                raise yaml.MarkedYAMLError(problem="a key must be a word", problem_mark=mark)
            if node.flow and value.blank and ":" not in self._text[key.end : value.end]:
                value.start = value.end = key.end
                if last and last.plain and key.plain and not (last.blank or last.shared):
                    whole = self._rejoin(str(last.value), key.value, key.start > last.end + 1)
                    if whole is not None:
                        last.value, last.end = whole, key.end
                        continue
            if key.value in pairs:
                repeats.append((key, value))
            else:
                pairs[key.value] = key, value
            last = value
        if repeats:
            node.repeats = tuple(repeats)
            self.with_repeats.append(node)
        return pairs
