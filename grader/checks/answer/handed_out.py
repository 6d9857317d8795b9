"""The record of the variants that were handed out, whose data no later edit of the course may change."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from grader.checks.answer.frozen import freeze, thaw
from grader.course.document import origins
from grader.course.load import SETTINGS, Course
from grader.model.errors import UserError
from grader.model.messages import say

FILE = "exercises/handed-out.json"
Record = dict[
    str, dict[str, dict[str, Any]]
]  # frozen data, by exercise and by a digest of the variant's name


def path_in(course: Course) -> Path:
    """Where the record is written: in the author's own folder, if the course extends another."""
    return origins(course.root / SETTINGS)[-1].parents[1] / FILE


@lru_cache(maxsize=8)
def _read(course: Course) -> Record:
    path = course.root / FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record) if path.is_file() else {}
    except msgspec.DecodeError as error:
        raise UserError(
            say("variant.record-damaged", file=str(origins(path)[-1]), cause=str(error))
        ) from error


def recorded(course: Course, id: str, variant: str) -> dict[str, Any] | None:
    stored = _read(course).get(id, {}).get(_key(variant))
    return None if stored is None else dict(thaw(course, json.dumps(stored)))


def with_more(course: Course, data: Mapping[tuple[str, str], Mapping[str, Any]]) -> bytes:
    """The record's content once it also holds these data, given by exercise and variant."""
    record = {id: dict(variants) for id, variants in _read(course).items()}
    for (id, variant), each in data.items():
        record.setdefault(id, {})[_key(variant)] = json.loads(frozen(course, id, each))
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"


def frozen(course: Course, id: str, data: Mapping[str, Any]) -> str:
    try:
        return freeze(dict(sorted(data.items())), lambda name: True)
    except TypeError as error:
        problem = say("pack.not-data", problem=str(error))
        raise course.error(course.exercises[id], ["variants"], problem) from error


def _key(variant: str) -> str:
    """The name is often a student's address, and the course may be public."""
    return sha256(variant.encode()).hexdigest()[:32]
