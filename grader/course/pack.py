"""Opens a pack: a zip of a course without its solutions. See docs/reference/packs.md."""

import shutil
import zlib
from functools import cache
from pathlib import Path

import msgspec

from grader.course.extends import merged
from grader.course.load import Course
from grader.course.migration import has_old_lines, migrated
from grader.course.modules import temporary_folder
from grader.model.errors import UserError
from grader.model.messages import say

FORMAT = 2
MANIFEST = "pack.json"
MAX_BYTES = 100_000_000  # zipped or not
MAX_FILES = 10_000


class Manifest(msgspec.Struct, frozen=True):
    format: int
    written_by: str  # the release of Gradewell
    assignment: str
    withheld: tuple[str, ...]  # the exercises that it cannot check in full
    files: dict[str, int]  # the checksum of each one that the grader reads


class _Heading(msgspec.Struct):
    """The part of the manifest that every format has."""

    format: int


def opened(path: Path, with_specs: bool = True) -> Path:
    """The folder of the whole course at `path`. It is a temporary one for a pack, or with `extends`."""
    folder = path
    if path.is_file():
        _unzip(path, folder := temporary_folder())
    if not (manifest := _read_manifest(folder, path)):
        return merged(folder, with_specs)
    for name, expected in manifest.files.items():
        if not (folder / name).is_file() or checksum((folder / name).read_bytes()) != expected:
            raise UserError(say("pack.damaged", file=str(path), problem=say("pack.altered", name=name)))
    return _up_to_date(folder, manifest) if manifest.format == 1 or has_old_lines(folder) else folder


def _up_to_date(folder: Path, manifest: Manifest) -> Path:
    """A copy of the pack with its Python migrated, if any needs to be."""
    if not (changed := migrated(folder, manifest.files)):
        return folder
    copy = shutil.copytree(folder, temporary_folder(), dirs_exist_ok=True)
    for name, content in changed.items():
        (copy / name).write_bytes(content)
    files = manifest.files | {name: checksum(content) for name, content in changed.items()}
    (copy / MANIFEST).write_bytes(msgspec.json.encode(msgspec.structs.replace(manifest, files=files)))
    return copy


def checksum(content: bytes) -> int:
    """Detects accidental changes only. Line ends are ignored, since Git may change them in an
    unzipped pack.
    """
    return zlib.crc32(content.replace(b"\r\n", b"\n"))


@cache
def manifest_of(course: Course) -> Manifest | None:
    """The pack's manifest, or None if the course is not a pack."""
    return _read_manifest(course.root, course.root)


def refuse_pack(course: Course, command: str) -> None:
    if manifest_of(course):
        raise UserError(say("pack.needs-course", command=command))


def refuse_partial_pack(course: Course, assignment: str) -> None:
    """Refuses to grade with a pack that skips criteria: they would be left out of the grade, making
    it wrong.
    """
    manifest = manifest_of(course)
    ids = [id for id in course.assignment(assignment).exercises if manifest and id in manifest.withheld]
    if ids:
        raise UserError(say("pack.cannot-grade", count=len(ids), first=ids[0]))


def _unzip(path: Path, folder: Path) -> None:
    import zipfile

    too_big = UserError(say("pack.too-big", file=str(path), megabytes=MAX_BYTES // 10**6, files=MAX_FILES))
    if path.stat().st_size > MAX_BYTES:
        raise too_big
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            # `zipfile` reads no more than the stated sizes, and writes nothing outside the folder.
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise too_big
            if MANIFEST not in archive.namelist():
                raise UserError(say("pack.not-a-pack", file=str(path), manifest=MANIFEST))
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise UserError(say("pack.damaged", file=str(path), problem=str(error))) from error


def _read_manifest(folder: Path, origin: Path) -> Manifest | None:
    if not (folder / MANIFEST).is_file():
        return None
    data = (folder / MANIFEST).read_bytes()
    try:
        if (found := msgspec.json.decode(data, type=_Heading).format) > FORMAT:
            raise UserError(say("pack.newer", file=str(origin), found=found, known=FORMAT))
        return msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UserError(say("pack.damaged", file=str(origin), problem=f"{MANIFEST}: {error}")) from error
