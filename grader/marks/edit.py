"""Updates values in YAML text and leaves every other character where it is: comments, order and layout."""

import re
import sys
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple

import yaml

from grader.model.yaml_tree import YamlNode

# By key: a new value, further changes below that key, or None to remove it.
Updates = Mapping[str, Any]
_Pairs = dict[str, tuple[YamlNode, YamlNode]]


class _Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def edited(text: str, root: YamlNode | None, changes: Updates) -> str:
    """`text` with the changes made. It must end with a line break, and `root` is its parsed tree."""
    if root is None:
        return text + "".join(_block(key, value, 0) for key, value in _kept(changes).items())
    pieces, done = [], 0
    for start, end, new in sorted(_edits(text, root, changes), key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _edits(text: str, mapping: YamlNode, changes: Updates, top: bool = True) -> Iterator[_Splice]:
    pairs = mapping.value
    assert isinstance(pairs, dict)
    gone = {key for key in pairs.keys() & changes.keys() if _empties(pairs[key][1], changes[key])}
    for key, change in changes.items():
        if key in pairs and key not in gone:
            name, old = pairs[key]
            if isinstance(change, Mapping) and isinstance(old.value, dict) and not old.shared:
                yield from _edits(text, old, change, top=False)
            elif (new := _merged(old, change)) != _value(old):
                yield _replacement(text, name, old, new)
    added = _kept({key: change for key, change in changes.items() if key not in pairs})
    if mapping.flow:
        yield from _resize_flow(mapping, pairs, gone, added)
        return
    for key in gone:
        yield _removal(text, *pairs[key])
    if added:
        column, end = next(iter(pairs.values()))[0].column, text.index("\n", mapping.end) + 1
        yield _Splice(end, end, "".join(_block(key, value, column, top) for key, value in added.items()))


def _removal(text: str, name: YamlNode, old: YamlNode) -> _Splice:
    """Removes an entry's lines. The comments on them are kept, each on a line of its own."""
    start, end = text.rfind("\n", 0, name.start) + 1, text.index("\n", old.end) + 1
    bounds = [start, *(bound for leaf in (name, *_leaves(old)) for bound in (leaf.start, leaf.end)), end]
    between = "\n".join(text[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True))
    return _Splice(start, end, "".join(f"{' ' * name.column}{each}\n" for each in re.findall("#.*", between)))


def _leaves(node: YamlNode) -> Iterator[YamlNode]:
    if isinstance(node.value, str) or node.shared:
        yield node
    else:
        for part in node.value if isinstance(node.value, list) else chain(*node.value.values()):
            yield from _leaves(part)


def _replacement(text: str, name: YamlNode, old: YamlNode, new: object) -> _Splice:
    if old.blank:
        return _Splice(name.end, old.end, f": {_flow(new)}")
    if isinstance(old.value, str) or old.flow or old.shared:
        return _Splice(old.start, old.end, _flow(new))
    start, end, comments = _removal(text, name, old)
    return _Splice(start, end, comments + _block(str(name.value), new, name.column, top=False))


def _resize_flow(mapping: YamlNode, pairs: _Pairs, gone: set[str], added: Updates) -> Iterator[_Splice]:
    entries = list(pairs.items())
    tail = max((index + 1 for index, (key, _) in enumerate(entries) if key not in gone), default=0)
    for (key, (name, _)), (_, (following, _)) in pairwise(entries[:tail]):
        if key in gone:
            yield _Splice(name.start, following.start)
    new = _flow(added)[1:-1]
    if tail:
        yield _Splice(entries[tail - 1][1][1].end, entries[-1][1][1].end, new and f", {new}")
    else:
        yield _Splice(mapping.start, mapping.end, _flow(added))


def _empties(old: YamlNode, change: object) -> bool:
    if not isinstance(change, Mapping):
        return change is None
    if not isinstance(old.value, dict):
        return not _kept(change)
    stays = (key not in change or not _empties(value, change[key]) for key, (_, value) in old.value.items())
    return not any(stays) and not _kept(change)


def _value(node: YamlNode) -> Any:
    if isinstance(node.value, dict):
        return {key: _value(value) for key, (_, value) in node.value.items()}
    return node.value if isinstance(node.value, str) else [_value(item) for item in node.value]


def _merged(old: YamlNode, change: object) -> object:
    if not isinstance(change, Mapping):
        return change
    pairs = old.value if isinstance(old.value, dict) else {}
    below = {key: _merged(pairs[key][1], new) if key in pairs else new for key, new in change.items()}
    return _kept({key: _value(value) for key, (_, value) in pairs.items()} | below)


def _kept(changes: Updates) -> dict[str, Any]:
    """The changes without the removals, and without the mappings that held nothing else."""
    values = {key: _kept(new) if isinstance(new, Mapping) else new for key, new in changes.items()}
    return {key: value for key, value in values.items() if value not in (None, {})}


def _block(key: str, value: object, column: int, top: bool = True) -> str:
    line = f"{' ' * column}{_flow(key)}:"
    if top and isinstance(value, Mapping):
        return f"{line}\n" + "".join(_block(name, each, column + 2, False) for name, each in value.items())
    return f"{line} {_flow(value)}\n"


def _flow(value: object) -> str:
    """A value as YAML on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").rstrip(".")
    style = '"' if isinstance(value, str) and not value.isprintable() else None
    return yaml.safe_dump(
        [value], default_flow_style=True, default_style=style, allow_unicode=True, width=sys.maxsize
    )[1:-2]
