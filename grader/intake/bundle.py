"""The files of one submission, gathered from a folder, an archive or attachments, within the limits."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection
from pathlib import Path, PurePosixPath

from grader.intake import limits
from grader.intake.archives import (
    ARCHIVE_ERRORS,
    ArchiveTooLargeError,
    Member,
    TooManyError,
    disk_member,
    is_archive,
    is_sealed,
    is_zip_in_disguise,
    members,
    without_extension,
)
from grader.intake.pasted import is_script_in_disguise
from grader.model.messages import Message, say
from grader.model.scripts import is_script

_LITTER = re.compile(
    r"(^|/)(\.(?!venv(/|$))[^/]*|__MACOSX|__pycache__|site-packages|node_modules|[^/]*\.egg-info"
    r"|Thumbs\.db|desktop\.ini|~\$[^/]*|[^/]*(\.pyc|~))(/|$)",
    re.IGNORECASE,
)
_VENV_MARK = "pyvenv.cfg"
_CACHE_MARK = "CACHEDIR.TAG"  # some tools put it in environments too; without one, it marks a mere cache
_ENVIRONMENT_MARKS = (_VENV_MARK, "conda-meta", _CACHE_MARK)
_IN_ENVIRONMENT = re.compile(rf"(.*?/|)({'|'.join(map(re.escape, _ENVIRONMENT_MARKS))})(/|$)")
_ENVIRONMENT_NAME = re.compile(r"(.*?/|)\.?venv/", re.IGNORECASE)
_ENVIRONMENT_PART = re.compile(
    r"(bin|[Ss]cripts|[Ll]ib(s|64|rary|exec)?|[Ii]nclude|share|etc|man|ssl|sbin|DLLs|Tools|pkgs|envs|shell"
    r"|conda[^/]*|compiler_compat|[^/]*-conda[^/]*|pyvenv\.cfg|CACHEDIR\.TAG)(/|$)"
)
_COURSE_MARK = "exercises/course.yaml"


def is_litter(name: str) -> bool:
    """Whether this is a file that systems, editors or tools create, rather than someone's work."""
    return _LITTER.search(name) is not None


def is_environment(folder: Path) -> bool:
    """A virtual environment or a tool's cache, whatever its name."""
    return folder.name in ("venv", ".venv") or any(
        os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS
    )


def own_children(folder: Path) -> list[Path]:
    """A folder's entries, without litter or a virtual environment's own parts. Beginners often work inside
    their environment.
    """
    children = [child for child in sorted(folder.iterdir()) if not is_litter(child.name)]
    if not is_environment(folder):
        return children
    if (folder / _CACHE_MARK).exists() and not (folder / _VENV_MARK).exists():
        return []
    return [child for child in children if not _ENVIRONMENT_PART.match(child.name)]


def printable(name: str) -> str:
    """A name in one Unicode form (macOS uses another), without control characters or undecodable bytes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "_", unicodedata.normalize("NFC", name))


def stem_of(path: Path) -> str:
    """The name of a folder, or that of a file without its extension."""
    return printable(path.name if path.is_dir() else without_extension(path.name))


class Bundle:
    """The files of one submission. A file that cannot be taken is left out, with a note."""

    def __init__(self, ours: Collection[Path] = ()) -> None:
        """`ours` are resolved paths that are no part of the work, even inside its folder."""
        self._ours = ours
        self.files: dict[str, bytes] = {}
        self.notes: list[Message] = []
        self.refused = False  # it is past a limit for a whole submission, so none of it is graded
        self.sent_as: dict[str, str] = {}
        self._bytes = 0
        self._entries = 0

    def add_path(self, path: Path) -> None:
        """A file or an archive, or what a folder holds."""
        if path.is_dir():
            self._add_folder(path, "")
        else:
            self.add(disk_member(path.resolve(), path.name))

    def add_link(self, name: str) -> None:
        self.add(Member(name, 0, None))

    def add_bytes(self, name: str, data: bytes) -> None:
        self.add(Member(name, len(data), lambda size: data[:size]))

    def add(self, member: Member, depth: int = 0) -> None:
        """Adds one file or unpacks one archive. An unsafe or unreadable one leaves a note, and litter is
        ignored.
        """
        name = printable(member.name)
        path = PurePosixPath(name)
        if self.refused or not self._count(0):
            return
        if path.is_absolute() or ".." in path.parts or not path.parts or re.match(r"[A-Za-z]:/", name):
            self.notes.append(say("intake.outside", file=name[:200]))
        elif is_litter(name := str(path)) or _is_in_named_environment(name):
            return
        elif len(path.parts) > limits.FOLDER_DEPTH or any(len(part.encode()) > 250 for part in path.parts):
            self.notes.append(say("intake.long-name", file=name[:200]))
        elif member.read is None:
            self.notes.append(say("intake.link", file=name))
        elif is_sealed(name):
            self.notes.append(say("intake.sealed", file=name))
        elif (data := self._read(name, member.size, member.read)) is None:
            return
        elif is_archive(name) or is_zip_in_disguise(name, data):
            self._unpack(name, data, depth)
        else:
            self._keep(name, data)

    def add_unnamed(self, name: str, data: bytes) -> None:
        """Work that came as text rather than as a file."""
        self.add_bytes(name, data)
        self.sent_as[name] = ""

    def finished(self) -> dict[str, bytes]:
        """The final files. If none has a script's name, those that read as Python are given one."""
        files = self._unwrapped()
        if not any(map(is_script, files)):
            for name in [name for name, data in files.items() if is_script_in_disguise(name, data)]:
                files[f"{name}.py"] = files.pop(name)
                self.sent_as[f"{name}.py"] = self.sent_as.get(name, name)
        return files

    def _unwrapped(self) -> dict[str, bytes]:
        """The files, without the folders that wrap them all."""
        if self.refused:
            return {}
        files = _own(self.files)
        folders = [name.split("/")[:-1] for name in files]
        wrapping = len(os.path.commonprefix(folders))  # noqa: RUF071, of lists of parts
        return {name.split("/", wrapping)[-1]: data for name, data in sorted(files.items())}

    def _add_folder(self, folder: Path, prefix: str) -> None:
        try:
            children = own_children(folder)
        except OSError as error:
            self.notes.append(
                say("intake.unreadable", file=printable(folder.name), cause=str(error.strerror))
            )
            return
        for child in children:
            name = prefix + child.name
            if self.refused or (self._ours and child.resolve() in self._ours):
                continue
            if child.is_symlink() or not child.is_dir():
                self.add(disk_member(child, name))
            elif name.count("/") >= limits.FOLDER_DEPTH:
                self.notes.append(say("intake.long-name", file=printable(name)))
            elif self._count(0):
                self._add_folder(child, f"{name}/")

    def _read(self, name: str, size: int, read: Callable[[int], bytes]) -> bytes | None:
        limit = limits.SUBMISSION_BYTES if is_archive(name) else limits.FILE_BYTES
        if size > limit:
            self.notes.append(say("intake.big-file", file=name, limit=limit // limits.MB))
            return None
        try:
            return read(size) if self._count(size, entries=0) else None
        except ARCHIVE_ERRORS as error:
            self.notes.append(_unreadable(name, error))
            return None

    def _unpack(self, name: str, data: bytes, depth: int) -> None:
        if depth >= limits.ARCHIVE_DEPTH:
            self.notes.append(say("intake.deep-archive", file=name, limit=limits.ARCHIVE_DEPTH))
            return
        folder = name[: name.rfind("/") + 1]
        outside, self.files = self.files, {}
        try:
            for member in members(name, data):
                self.add(member, depth + 1)
                if self.refused:
                    break
        except ArchiveTooLargeError:
            self._refuse(say("intake.big-submission", limit=limits.SUBMISSION_BYTES // limits.MB))
        except TooManyError:
            self._refuse(say("intake.many-files", limit=limits.SUBMISSION_FILES))
        except ARCHIVE_ERRORS as error:
            self.notes.append(_unreadable(name, error))
        inside, self.files = self._unwrapped(), outside
        for inner, content in inside.items():
            self._keep(folder + inner, content)

    def _keep(self, name: str, data: bytes) -> None:
        path, copy = PurePosixPath(name), 1
        while self.files.setdefault(name, data) != data:
            copy += 1
            name = str(path.with_stem(f"{path.stem} ({copy})"))
        if len(self.files) > limits.SUBMISSION_FILES:
            self._refuse(say("intake.many-files", limit=limits.SUBMISSION_FILES))

    def _count(self, size: int, entries: int = 1) -> bool:
        self._bytes += size
        self._entries += entries
        if self._bytes > limits.SUBMISSION_BYTES:
            self._refuse(say("intake.big-submission", limit=limits.SUBMISSION_BYTES // limits.MB))
        elif self._entries > limits.ARCHIVE_ENTRIES:
            self._refuse(say("intake.many-files", limit=limits.SUBMISSION_FILES))
        return not self.refused

    def _refuse(self, why: Message) -> None:
        if not self.refused:
            self.refused, self.notes = True, [why]


def _own(files: dict[str, bytes]) -> dict[str, bytes]:
    """The files without a zipped virtual environment, or a copy of the course that the student used for
    checking.
    """
    environments = {found[1] for name in files if (found := _IN_ENVIRONMENT.match(name))}
    foreign = [
        name
        for name in files
        if any(name.startswith(root) and _ENVIRONMENT_PART.match(name, len(root)) for root in environments)
    ]
    foreign += [
        root
        for root in environments
        if root and root + _CACHE_MARK in files and root + _VENV_MARK not in files
    ]
    packed: list[str] = []
    for name in files:
        folder, slash, last = name.rpartition("/")
        if last == "pack.json" and folder + slash + _COURSE_MARK in files:
            packed += [name, f"{folder}{slash}exercises/", f"{folder}{slash}reference/"]
    return {name: data for name, data in files.items() if not name.startswith(tuple(foreign + packed))}


def _is_in_named_environment(name: str) -> bool:
    """Whether the name alone shows that a file is part of an environment. It then does not count towards the
    limits.
    """
    root = _ENVIRONMENT_NAME.match(name)
    return bool(root and _ENVIRONMENT_PART.match(name, root.end()))


def _unreadable(name: str, error: Exception) -> Message:
    if "encrypted" in str(error):
        return say("intake.encrypted", file=name)
    cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
    return say("intake.unreadable", file=name, cause=printable(cause)[:200])
