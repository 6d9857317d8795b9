"""YAML as typed: every scalar stays text, and every node knows where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import yaml

from grader.model.messages import Message, say

_DEEPEST = 8
# In an indent or after a key, where YAML wants a plain space.
_ODD_SPACE = re.compile(r"^ *[\t\xa0\u202f]|^ *[^\s#:]+:[\xa0\u202f]", re.MULTILINE)


class LineError(Exception):
    def __init__(self, line: int, problem: Message) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, problem


@dataclass(slots=True)
class Node:
    value: str | list[Node] | dict[str, tuple[Node, Node]]  # a mapping holds each key's node and its value's
    start: int
    end: int
    line: int
    column: int
    flow: bool = False  # in braces or brackets
    plain: bool = False  # a scalar with no quotes
    shared: bool = False  # an alias: its parts stand elsewhere

    @property
    def blank(self) -> bool:
        return self.plain and self.value == ""


def parse(text: str) -> Node | None:
    """None if the text holds only comments."""
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        roots = [
            _Reader(text, events).node(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise LineError(line, say("spec.yaml", problem=error.reason)) from error
    except yaml.MarkedYAMLError as error:
        raise _explained(text, error) from error
    roots = [root for root in roots if not root.blank]
    if roots[1:]:
        raise LineError(roots[1].line, say("marks.documents"))
    return roots[0] if roots else None


def _explained(text: str, error: yaml.MarkedYAMLError) -> LineError:
    if space := _ODD_SPACE.search(text):
        return LineError(text.count("\n", 0, space.start()) + 1, say("marks.odd-space"))
    # An unclosed quote or brace is noticed far below the line that opened it.
    unclosed = error.context_mark if "block" not in (error.context or "block") else None
    mark = unclosed or error.problem_mark
    return LineError(mark.line + 1 if mark else 1, say("spec.yaml", problem=error.problem or ""))


class _Reader:
    def __init__(self, text: str, events: Iterator[Any]) -> None:
        self._text, self._events = text, events
        self._anchors: dict[str, Node] = {}

    def node(self, event: Any, depth: int) -> Node:
        at = event.start_mark
        node = Node("", at.index, event.end_mark.index, at.line + 1, at.column)
        if depth > _DEEPEST:
            raise LineError(node.line, say("marks.deep"))
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.plain = event.value, not event.style
            if event.style in ("|", ">"):
                node.end = node.start + len(self._text[node.start : node.end].rstrip(" \n"))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise LineError(node.line, say("spec.yaml", problem=f"*{event.anchor}"))
            return replace(
                self._anchors[event.anchor], start=node.start, end=node.end, line=node.line, shared=True
            )
        else:
            node.flow, parts = bool(event.flow_style), []
            for inner in self._events:
                node.end = inner.end_mark.index
                if isinstance(inner, yaml.CollectionEndEvent):
                    break
                parts.append(self.node(inner, depth + 1))
            node.end = node.end if node.flow else parts[-1].end
            node.value = (
                self._mapping(parts, node.flow) if isinstance(event, yaml.MappingStartEvent) else parts
            )
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _mapping(self, parts: list[Node], flow: bool) -> dict[str, tuple[Node, Node]]:
        pairs: dict[str, tuple[Node, Node]] = {}
        last = None
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key.value, str):
                raise LineError(key.line, say("spec.not-mapping"))
            if flow and value.blank and ":" not in self._text[key.end : value.end]:
                value.start = value.end = key.end
                # YAML cuts `{points: 5,5}` and `{comment: Good, but short}` at the comma: join them again.
                if last and last.plain and key.plain and not (last.blank or last.shared):
                    last.value = f"{last.value},{' ' * (key.start > last.end + 1)}{key.value}"
                    last.end = key.end
                    continue
            if key.value in pairs:
                first = pairs[key.value][0].line
                raise LineError(key.line, say("marks.repeated", key=key.value, line=first))
            pairs[key.value], last = (key, value), value
        return pairs
