"""An exercise's `files`: the course's data and support files, which are copied next to each
student's work.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.course.document import Document
from grader.course.modules import files_in
from grader.course.spec import Exercise
from grader.model.messages import say

MAX_MEGABYTES = 30  # for one exercise; a pack holds them three times, with the starters of each language


def listed_paths(specs: Iterable[Document]) -> set[Path]:
    """The paths under the specs' `files`. They are needed before validation, to tell YAML data from specs."""
    listed = ((spec, spec.content.get("files")) for spec in specs)
    entries = ((spec, str(typed)) for spec, files in listed if isinstance(files, list) for typed in files)
    return {path for spec, typed in entries for _, path in _expanded(spec, typed)}


def support_paths(root: Path, spec: Document, exercise: Exercise, private: set[Path]) -> dict[str, Path]:
    """The exercise's `files`, by the name that each has next to the work. Raises if one is
    among `private`.
    """
    found: dict[str, Path] = {}
    for position, typed in enumerate(exercise.files):
        at, files = ("files", position), list(_expanded(spec, typed))
        if not files:
            raise spec.error(at, say("spec.no-file", file=typed))
        for name, path in files:
            if not _is_inside(root, path):
                raise spec.error(at, say("spec.file-outside", file=typed))
            if path in private:
                raise spec.error(at, say("spec.file-private", file=name))
            if name in (exercise.program, "answers.yaml"):
                raise spec.error(at, say("spec.file-is-work", file=name))
            if found.setdefault(name, path) != path:
                raise spec.error(at, say("spec.repeated", key=name))
    if sum(path.stat().st_size for path in found.values()) > MAX_MEGABYTES * 10**6:
        raise spec.error(["files"], say("spec.files-too-big", megabytes=MAX_MEGABYTES))
    return found


def private_paths(root: Path, spec: Document, exercise: Exercise) -> list[Path]:
    """The files that the criteria name, such as a test suite. Raises if one is not in the course."""
    paths = []
    for key, criterion in exercise.criteria.items():
        for setting, typed in criterion.private_files.items():
            at, path = ("criteria", key, setting), _normal(spec.path.parent / _normal(typed))
            if not path.is_file():
                raise spec.error(at, say("spec.no-file", file=typed))
            if not _is_inside(root, path):
                raise spec.error(at, say("spec.file-outside", file=typed))
            paths.append(path)
    return paths


def _is_inside(root: Path, path: Path) -> bool:
    """Whether the path is a visible file under `exercises`, since nothing else is sent to a cluster."""
    is_under = path.is_relative_to(root / "exercises")
    return is_under and not any(part.startswith(".") for part in path.relative_to(root).parts)


def laid_name(typed: str) -> str:
    """A file's name beside the work is its path from the spec, less any leading `../`."""
    return "/".join(part for part in _normal(typed).parts if part != "..")


def _normal(typed: str | Path) -> Path:
    return Path(os.path.normpath(str(typed).replace("\\", "/")))


def _expanded(spec: Document, typed: str) -> Iterator[tuple[str, Path]]:
    """The name and the path of each file that an entry of `files` designates. A folder stands for all its
    files.
    """
    if _normal(typed).is_absolute():
        return
    path = _normal(spec.path.parent / _normal(typed))
    if path.is_file():
        yield laid_name(typed), path
    yield from ((laid_name(f"{typed}/{name}"), file) for name, file in files_in(path))
