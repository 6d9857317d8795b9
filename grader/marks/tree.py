"""Reads `marks.yaml` as a tree, and explains its errors of syntax."""

from __future__ import annotations

from typing import cast

import yaml

from grader.model.messages import Message, say
from grader.model.yaml_tree import TooBigError, TreeReader, YamlNode, odd_space_line

_DEEPEST = 8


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
