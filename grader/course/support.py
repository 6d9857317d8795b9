"""An exercise's `files`: the course's data and support files, which are laid beside each student's work."""

import os
from collections.abc import Sequence
from pathlib import Path

from grader.course.document import Document
from grader.model.messages import say


def support_paths(root: Path, spec: Document, listed: Sequence[str]) -> dict[str, Path]:
    """By the name that each has beside the work: its path from the spec, less any leading `../`."""
    found: dict[str, Path] = {}
    for position, typed in enumerate(listed):
        path = Path(os.path.normpath(spec.path.parent / typed))
        if not path.is_file() or not path.is_relative_to(root / "exercises"):
            raise spec.error(["files", position], say("spec.no-file", file=typed))
        found["/".join(part for part in Path(os.path.normpath(typed)).parts if part != "..")] = path
    return found
