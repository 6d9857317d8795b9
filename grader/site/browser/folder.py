"""A child's folder, which lies in its worker's memory, and its changes for a child that shares it."""

import io
import os
import shutil
import tempfile
from pathlib import Path

from grader.sandbox import scratch
from grader.site.browser.host import Changes

_PATH = Path("/home/work")
_SMALL = 20_000  # bytes


class ChildFolder:
    """Starts empty, and becomes the current folder."""

    def __init__(self) -> None:
        self._listed: dict[str, object] = {}  # as the other child has it
        os.chdir("/")
        shutil.rmtree(_PATH, ignore_errors=True)
        _PATH.mkdir()
        os.chdir(_PATH)
        os.environ["HOME"] = tempfile.tempdir = str(_PATH)

    def apply(self, changes: Changes) -> None:
        for name, content in changes.items():
            if content is None and name.endswith("/"):
                shutil.rmtree(_PATH / name, ignore_errors=True)
            elif content is None:
                (_PATH / name).unlink(missing_ok=True)
            elif name.endswith("/"):
                (_PATH / name).mkdir(parents=True, exist_ok=True)
            else:
                scratch.lay(_PATH, {name: content})
        if changes:
            self._listed = _listing()

    def changes(self) -> Changes:
        before, self._listed = self._listed, _listing()
        changes: Changes = dict.fromkeys(before.keys() - self._listed.keys())
        for name, state in self._listed.items():
            if before.get(name) != state:
                changes[name] = b"" if name.endswith("/") else _content(_PATH / name)
        return changes


def _listing() -> dict[str, object]:
    """A small file is listed with its content, since two writes can fall in the same millisecond."""
    listed: dict[str, object] = {}
    for folder, folders, files in os.walk(_PATH):
        start = f"{folder}/".removeprefix(f"{_PATH}/")
        listed |= {f"{start}{name}/": True for name in folders}
        for path in (Path(folder, name) for name in files):
            if not path.is_symlink():
                size = (status := path.stat()).st_size
                listed[start + path.name] = _content(path) if size < _SMALL else (size, status.st_mtime_ns)
    return listed


def _content(path: Path) -> bytes:
    """Not by `open`, which a test may have replaced with a mock."""
    with io.FileIO(path) as file:
        return file.readall()
