"""The text of `marks.yaml`: reads decisions from it, and writes changes into it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

import yaml

from grader.marks.decisions import (
    CHOOSE,
    DROPPED,
    GROUPS,
    MAIL,
    MISTAKES,
    NOT_FOR,
    PENALTY,
    RELEASE,
    Changes,
    Credit,
    Decision,
    Decisions,
    Drop,
    Key,
    Mark,
    Release,
    WorkChoice,
    read_points,
    read_share,
)
from grader.marks.edit import edited
from grader.model.messages import Message, say
from grader.model.yaml_tree import TooBigError, TreeReader, YamlNode, odd_space_line

_DEEPEST = 8

_TRUTHS = {"true": True, "yes": True, "oui": True, "false": False, "no": False, "non": False}
_SIGNED = ("by", "at")
_GROUP = re.compile(r"[^/]+/(mistake|fix|fails)/.+")


class _SectionText(NamedTuple):
    """A part of the text that is YAML on its own."""

    text: str
    root: YamlNode | None
    entries: dict[Key, Decision]


def read_decisions(text: str) -> Decisions:
    """`text` ends with a line break. Raises `LineError`."""
    entries: dict[Key, Decision] = {}
    for piece in _pieces(text):
        entries |= piece.entries
    return Decisions(entries)


def with_changes(text: str, changes: Changes) -> str:
    """The text with the changes written in. Comments, order and layout are kept, and new sections go at the
    end.
    """
    sections: dict[str, dict[str, Any]] = {}
    for (section, name), decision in changes.items():
        sections.setdefault(section, {})[name] = _written(decision)
    *others, last = _pieces(text)
    texts = []
    for piece in others:
        own = {section: sections.pop(section) for section in _pairs(piece.root) if section in sections}
        texts.append(edited(piece.text, piece.root, own) if own else piece.text)
    return "".join([*texts, edited(last.text, last.root, sections)])


def lines_of(text: str, paths: Sequence[Sequence[str]]) -> Iterator[int]:
    """For each path of keys, the line of the last one that the text has."""
    root = parse(text)
    for path in paths:
        node, line = root, 1
        for key in path:
            if node and isinstance(node.value, dict) and key in node.value:
                name, node = node.value[key]
                line = name.line
        yield line


@lru_cache(maxsize=2)
def _pieces(text: str) -> list[_SectionText]:
    """One piece for each section, so that saving a mark parses that section again and not the whole file.

    The text stays whole if its sections do not stand alone, as with an anchor, or if it has an error.
    """
    try:
        pieces = [_section(each) for each in re.split(r"(?<=\n)(?=[^\s#])", text)]
        names = [name for piece in pieces for name in _pairs(piece.root)]
        aligned = all(not (piece.root.flow or piece.root.column) for piece in pieces if piece.root)
        if aligned and len(set(names)) == len(names) and not re.search(r"^(---|\.\.\.)", text, re.MULTILINE):
            return pieces
    except LineError:
        pass
    return [_read(text)]


def _read(text: str) -> _SectionText:
    root, entries = parse(text), {}
    for section, (_, node) in _pairs(root).items():
        if section == RELEASE:
            _fields(node, Release._fields)
        for name, (at, value) in _pairs(node).items():
            if (decision := _decision(section, at, value, text)) is not None:
                entries[section, name] = decision
    return _SectionText(text, root, entries)


_section = lru_cache(maxsize=8192)(_read)


def _decision(section: str, name: YamlNode, node: YamlNode, text: str) -> Decision | None:
    """Reads one decision. None for an entry that decides nothing, such as `answers: false`."""
    long = isinstance(node.value, dict)
    if section in (RELEASE, MAIL):
        return _truth(node) or None
    if section == DROPPED:
        return Drop(**_signed(_fields(node, _SIGNED))) if long else Drop() if _truth(node) else None
    if section == MISTAKES:
        fields = _with_value(name, node, ("credit", *_SIGNED))
        if (share := read_share(typed := _text(fields["credit"]))) is None:
            raise LineError(fields["credit"].line, say("marks.not-share", text=typed))
        return Credit(share, **_signed(fields))
    if section == GROUPS and not _GROUP.fullmatch(_text(name)):
        raise LineError(name.line, say("marks.not-group", text=_text(name)))
    if name.value == NOT_FOR:
        people = node.value if isinstance(node.value, list) else [node]
        return tuple(_text(person) for person in people if not person.blank) or None
    if _text(name).startswith(CHOOSE):
        fields = _with_value(name, node, ("work", *_SIGNED))
        return WorkChoice(_text(fields["work"]), **_signed(fields))
    if name.value == PENALTY:
        return _points(node)
    fields = _with_value(name, node, ("points", "comment", *_SIGNED))
    comment = _comment(fields["comment"], text) if "comment" in fields else ""
    return Mark(_points(fields["points"]), comment, **_signed(fields))


def _written(decision: Decision | None) -> object:
    """A decision in the form that `edited` takes, where None removes a key."""
    match decision:
        case Mark(points, comment):
            fields: dict[str, object] = {"points": float(points), "comment": comment or None}
        case Credit(share):
            fields = {"credit": float(share)}
        case WorkChoice(work):
            fields = {"work": work}
        case Drop() if decision.by or decision.at:
            fields = {}
        case Drop():
            return True
        case _:
            return list(decision) if isinstance(decision, tuple) else decision
    return fields | {"by": decision.by or None, "at": decision.at or None}


def _comment(node: YamlNode, text: str) -> str:
    """Reads a mark's comment. YAML ends unquoted text at ` #`, which would silently truncate "see question
    #2".

    A `#` before a digit is part of the comment, and the node is widened to hold it. After two spaces, a `#`
    starts a private note. Any other could be either, and a guess would lose text or reveal the note.
    """
    rest = text[node.end : text.find("\n", node.end)]
    if node.plain and not node.shared and re.match(r"\s+#", rest):
        tail = re.split(r"(?:\s\s|\t)#(?!\d)", rest)[0].rstrip()
        if tail and not re.match(r"\s+#\d", tail):
            raise LineError(node.line, say("marks.hash", text=tail.strip()))
        if tail:
            node.start += len(tail) - len(tail.lstrip()) if node.blank else 0
            node.value, node.end = _text(node) + tail, node.end + len(tail)
    node.value = _text(node).strip()  # so that writing the same comment again changes nothing
    return node.value


def _pairs(node: YamlNode | None) -> dict[str, tuple[YamlNode, YamlNode]]:
    if node is None or node.blank:
        return {}
    if not isinstance(node.value, dict):
        raise LineError(node.line, say("spec.not-mapping"))
    return node.value


def _fields(node: YamlNode, known: tuple[str, ...]) -> dict[str, YamlNode]:
    for key, (name, _) in _pairs(node).items():
        if key not in known:
            listed = tuple(f"`{each}`" for each in known)
            raise LineError(name.line, say("marks.unknown-key", key=key, known=listed))
    return {key: value for key, (_, value) in _pairs(node).items()}


def _with_value(name: YamlNode, node: YamlNode, known: tuple[str, ...]) -> dict[str, YamlNode]:
    """A mapping's fields. The first of the `known` ones is required, and may be written alone instead of the
    mapping.
    """
    fields = _fields(node, known) if isinstance(node.value, dict) else {known[0]: node}
    if known[0] not in fields:
        raise LineError(name.line, say("marks.no-value", key=_text(name), field=known[0]))
    return fields


def _signed(fields: dict[str, YamlNode]) -> dict[str, str]:
    return {key: _text(fields[key]) for key in _SIGNED if key in fields}


def _text(node: YamlNode) -> str:
    if not isinstance(node.value, str):
        raise LineError(node.line, say("marks.not-text"))
    return node.value


def _points(node: YamlNode) -> float:
    typed = node.value if isinstance(node.value, str) else "…"
    if (points := read_points(typed)) is None:
        raise LineError(node.line, say("marks.not-number", text=typed))
    return points


def _truth(node: YamlNode) -> bool:
    if _text(node).lower() not in _TRUTHS:
        raise LineError(node.line, say("marks.not-truth", text=_text(node)))
    return _TRUTHS[_text(node).lower()]


class LineError(Exception):
    def __init__(self, line: int, problem: Message) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, problem


def parse(text: str) -> YamlNode | None:
    """The text's root node, or None if it holds only comments."""
    # Always rejoin at commas: `{points: 5,5}` and `{comment: Good, but short}` each hold one value.
    reader = TreeReader(lambda before, after, spaced: f"{before},{' ' * spaced}{after}", _DEEPEST)
    try:
        roots = reader.documents(text)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise LineError(line, say("spec.yaml", problem=error.reason)) from error
    except yaml.MarkedYAMLError as error:
        raise _explained(text, error) from error
    for mapping in reader.with_repeats:
        key, _ = mapping.repeats[0]
        first, _ = cast(dict[object, tuple[YamlNode, YamlNode]], mapping.value)[key.value]
        raise LineError(key.line, say("marks.repeated", key=str(key.value), line=first.line))
    if roots[1:]:
        raise LineError(roots[1].line, say("marks.documents"))
    return roots[0] if roots else None


def _explained(text: str, error: yaml.MarkedYAMLError) -> LineError:
    if isinstance(error, TooBigError) and error.problem_mark:
        return LineError(error.problem_mark.line + 1, say("marks.deep"))
    if line := odd_space_line(text):
        return LineError(line, say("spec.odd-space"))
    # An unclosed quote or brace is noticed far below the line that opened it.
    unclosed = error.context_mark if "block" not in (error.context or "block") else None
    mark = unclosed or error.problem_mark
    return LineError(mark.line + 1 if mark else 1, say("spec.yaml", problem=error.problem or ""))
