"""A YAML file that an instructor wrote, validated with errors that name the line."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.text import decode
from grader.model.yaml_tree import ValueLoader, odd_space_line

M = TypeVar("M", bound=BaseModel)
Keys = Sequence[str | int]


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = decode(path.read_bytes())
        if text is None:
            raise self.error((), say("spec.not-text"), line=1)
        loader = ValueLoader(text)
        try:
            self._root = loader.get_single_node()
            if not isinstance(self._root, yaml.MappingNode):
                raise self.error((), say("spec.not-mapping"), line=1)
            self._refuse_repeats(self._root, set())
            self.content: dict[str, Any] = loader.construct_document(self._root)
        except (yaml.YAMLError, ValueError) as error:
            if isinstance(error, yaml.YAMLError) and (line := odd_space_line(text)):
                raise self.error((), say("spec.odd-space"), line) from error
            mark = getattr(error, "problem_mark", None)
            problem = say("spec.yaml", problem=getattr(error, "problem", None) or str(error))
            raise self.error((), problem, line=mark.line + 1 if mark else 1) from error

    def validate(self, model: type[M], content: object, at: Keys = ()) -> M:
        """`content`, which stands under the keys `at` in this file, as a `model`."""
        try:
            return model.model_validate(content)
        except ValidationError as error:
            located = (self.error((*at, *e["loc"]), _explain(e, model)) for e in error.errors())
            raise UserError(*(message for each in located for message in each.messages)) from error

    def error(self, at: Keys, problem: Message, line: int | None = None) -> UserError:
        return UserError(say("spec.at", file=str(self.path), line=line or self._line(at), problem=problem))

    def _line(self, at: Keys) -> int:
        node, line = self._root, 1
        for key in at:
            if isinstance(node, yaml.MappingNode):
                for name, child in node.value:
                    if name.value == str(key):
                        node, line = child, name.start_mark.line + 1
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                line = node.start_mark.line + 1
        return line

    def _refuse_repeats(self, node: yaml.Node, visited: set[int]) -> None:
        """PyYAML would keep the last of two equal keys and say nothing."""
        if not isinstance(node, yaml.CollectionNode) or id(node) in visited:
            return
        visited.add(id(node))
        seen = set()
        for child in node.value:
            if isinstance(node, yaml.MappingNode):
                key, child = child
                if str(key.value) in seen:
                    raise self.error((), say("spec.repeated", key=key.value), key.start_mark.line + 1)
                seen.add(str(key.value))
            self._refuse_repeats(child, visited)


def _settings(annotation: Any, at: Keys) -> list[str]:
    """The names that are allowed under the keys `at`."""
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        inner = at[1:] if get_origin(annotation) in (dict, list, tuple) else at
        return [name for part in get_args(annotation) for name in _settings(part, inner)]
    fields = annotation.model_fields
    if "root" in fields:
        return _settings(fields["root"].annotation, at)
    if not at:
        return list(fields)
    return _settings(fields[str(at[0])].annotation, at[1:]) if at[0] in fields else []


def _explain(error: ErrorDetails, model: type[BaseModel]) -> Message:
    key = str(error["loc"][-1]) if error["loc"] else ""
    if error["type"] == "missing":
        return say("spec.missing", key=key)
    if error["type"] == "extra_forbidden":
        close = get_close_matches(key, _settings(model, error["loc"][:-1]), n=1)
        return say("spec.misspelt", key=key, known=close[0]) if close else say("spec.unknown", key=key)
    return say(
        "spec.invalid",
        key=".".join(map(str, error["loc"])),
        problem=error["msg"].removeprefix("Value error, "),
    )
