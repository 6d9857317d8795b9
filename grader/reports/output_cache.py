"""Rewrites only the outputs whose inputs have changed."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from grader import __version__
from grader.reports.files import STATE, OutputFolder, write_atomically

_Stamps = dict[str, str]  # by name: a digest of the file's inputs and of its content


def digest(*inputs: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(inputs)).hexdigest()


@cache
def _renderer() -> str:
    """A digest of the code and templates that turn results into files, which is one more of their inputs."""
    package = Path(__file__).parent
    files = (*package.rglob("*.*"), *package.parent.glob("marks/*.*"))
    return digest(__version__, [file.read_bytes() for file in sorted(files) if file.suffix != ".pyc"])


def _stamp(inputs: str, content: bytes) -> str:
    return digest(_renderer(), inputs, content)


class OutputCache:
    """One pass over the outputs. Its record is a cache: without it everything is made again."""

    def __init__(self, folder: OutputFolder) -> None:
        self._folder = folder
        self._path = folder.root / STATE / "edition.msgpack"
        self._old: _Stamps = {}
        self._new: _Stamps = {}
        with suppress(FileNotFoundError, msgspec.DecodeError):
            self._old = msgspec.msgpack.decode(self._path.read_bytes(), type=_Stamps)

    def keeps(self, name: str, inputs: str) -> bool:
        """Whether the file is up to date. `inputs` is a digest of everything that it depends on."""
        path = self._folder.root / name
        if stands := path.is_file() and self._old.get(name) == _stamp(inputs, path.read_bytes()):
            self._new[name] = self._old[name]
        return stands

    def put(self, name: str, inputs: str, content: bytes) -> None:
        self._folder.write(name, content)
        self._new[name] = _stamp(inputs, content)

    def make(self, name: str, inputs: str, content: Callable[[], bytes]) -> None:
        if not self.keeps(name, inputs):
            self.put(name, inputs, content())

    def close(self) -> None:
        """Removes the outputs that this pass did not ask for."""
        self._folder.prune(self._new)
        if self._new != self._old:
            write_atomically(self._path, msgspec.msgpack.encode(self._new))
