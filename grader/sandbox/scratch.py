"""A child's scratch folder. Its file names come from a student, and the child may leave it in any state."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.sandbox.limits import SandboxFault

MAX_ENTRIES = 1000

_SEPARATORS = re.compile(r"[/\\:\0]" if sys.platform == "win32" else r"[/\\\0]")
_UNUSABLE_NAME = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL, errno.EILSEQ)


class Size(NamedTuple):
    bytes: int
    entries: int


def lay(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes the files. Parts of a name such as `..` are dropped, and so is a file whose name the system
    refuses.
    """
    for name, content in files.items():
        path = folder.joinpath(*(part for part in _SEPARATORS.split(name) if part.strip(". ")))
        if path == folder:
            continue
        try:
            for parent in reversed(path.relative_to(folder).parents):
                (folder / parent).mkdir(exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            if error.errno not in _UNUSABLE_NAME:
                raise


def require_room(folder: Path, size: int) -> None:
    """Raises a `SandboxFault` if the disk is too full, so that a script is not blamed for a failed write."""
    if shutil.disk_usage(folder.parent).free < size:
        raise SandboxFault(f"the disk of {folder.parents[1]} is full")


def measure(folder: Path, max_entries: float = float("inf")) -> Size:
    """The folder's size, counting at most `max_entries`. Raises OSError if part of it was made unreadable."""
    size = entries = 0
    pending = [str(folder)]
    while pending:
        # The child may still be running, and a file that has just vanished takes no room.
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as listing:
            for entry in listing:
                entries += 1
                if entries > max_entries:
                    return Size(size, entries)
                with suppress(FileNotFoundError):
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
    return Size(size, entries)


def remove(folder: Path) -> None:
    """Removes a folder whose child is dead, whatever its depth and modes, and follows no link.

    Each folder that is not empty moves up to the top before it is entered, so paths stay short.
    """
    if _removed(folder):  # empty, or swapped for a link
        return
    pending, emptied = [folder], []
    while pending:
        emptied.append(current := pending.pop())
        with suppress(OSError):
            current.chmod(0o700)
            for path in list(current.iterdir()):
                if not _removed(path):
                    with suppress(OSError):
                        path.chmod(0o700)
                        if not _removed(path):  # Windows keeps a read-only file
                            pending.append(path.rename(folder / os.urandom(8).hex()))
    for path in reversed(emptied):
        _removed(path)


def _removed(path: Path) -> bool:
    for attempt in (path.unlink, path.rmdir):
        with suppress(OSError):
            attempt()
            return True
    return False
