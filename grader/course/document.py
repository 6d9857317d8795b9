"""A YAML file that an instructor wrote, validated with errors that name the line."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import msgspec
import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.text import decode
from grader.model.yaml_tree import ValueLoader, odd_space_line

M = TypeVar("M", bound=BaseModel)
Keys = Sequence[str | int]

SOURCES = ".sources"  # in the folder into which a course was merged with those that it extends


class MergeRecord(msgspec.Struct, frozen=True):
    courses: list[str] = []  # their folders
    files: dict[str, list[str]] = {}  # by each merged file's name, those that it was made of


def sources_of(root: Path) -> MergeRecord:
    """The files that the course at `root` was merged from. Empty for a course that extends no other."""
    path = root / SOURCES
    return msgspec.msgpack.decode(path.read_bytes(), type=MergeRecord) if path.is_file() else MergeRecord()


def origins(path: Path) -> list[Path]:
    """The source files that `path` was merged from, the child course's last. Just `path` if it was not
    merged.
    """
    for root in path.parents:
        if (root / "exercises").is_dir() and (
            found := sources_of(root).files.get(path.relative_to(root).as_posix())
        ):
            return list(map(Path, found))
    return [path]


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
        """Validates `content`, which was found under the keys `at` in this file, as a `model`."""
        try:
            return model.model_validate(content)
        except ValidationError as error:
            located = (self.error((*at, *e["loc"]), _explain(e, model)) for e in error.errors())
            raise UserError(*(message for each in located for message in each.messages)) from error

    def error(self, at: Keys, problem: Message, line: int | None = None) -> UserError:
        """An error that names the file and the line of the keys `at`.

        For a merged file, it names the source that has the most of these keys, and the child course's in a
        tie.
        """
        paths = origins(self.path)
        path = paths[-1]
        if not line:
            documents = [self if each == self.path else Document(each) for each in reversed(paths)]
            places = [(*each._locate(at)[:2], each.path) for each in documents]
            if len(at) > 2 and at[0] == "criteria":  # the setting may be one that the criteria share
                shared = ((*each._locate(("each", *at[2:]))[:2], each.path) for each in documents)
                places += [(depth + 1, line, path) for depth, line, path in shared if depth > 1]
            _, line, path = max(places, key=lambda place: place[0])
        return UserError(say("spec.at", file=str(path), line=line, problem=problem))

    def is_blank(self, at: Keys) -> bool:
        """Whether nothing at all was typed after this key."""
        return bool(self._locate(at)[2].value == "")

    def _locate(self, at: Keys) -> tuple[int, int, Any]:
        """How many of the keys exist in the file, with the line and the node of the last one that does."""
        depth, line, node = 0, 1, self._root
        for key in at:
            if isinstance(node, yaml.MappingNode):
                for name, child in node.value:
                    if name.value == str(key):
                        depth, line, node = depth + 1, name.start_mark.line + 1, child
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                depth, line = depth + 1, node.start_mark.line + 1
        return depth, line, node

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
