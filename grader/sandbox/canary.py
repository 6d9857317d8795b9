"""Proves confinement by trying to break it, rather than by trusting what the system says it supports.

`prove` sets up decoy files and a socket in the grader. `serve` runs in a child, and tries each forbidden
action on them.
"""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

import msgspec

from grader.model.messages import Message, say
from grader.sandbox import interpreter
from grader.sandbox.child import Child
from grader.sandbox.limits import ConfinementFault, Stopped
from grader.sandbox.methods import Method, lacking
from grader.sandbox.readable import ReadablePaths

_GUEST = "grader.sandbox.canary:serve"
_FILES_PER_HIDDEN_PATH = 20


class Confinement(msgspec.Struct, frozen=True):
    confined: bool
    method: str
    gaps: tuple[Message, ...] = ()


class Decoys(msgspec.Struct, frozen=True):
    files: list[bytes]  # to read
    folders: list[bytes]  # to write in
    name: str  # of the file to write
    port: int
    grader: int  # its process id
    needed: list[bytes]  # files that honest code must be able to read


class Findings(msgspec.Struct, frozen=True):
    """What the canary child managed to do. The lists hold indices into those of `Decoys`."""

    read: list[int]
    written: list[int]
    missed: list[int]
    connected: bool
    spawned: bool
    signalled: bool


def prove(
    start: Callable[[str], AbstractContextManager[Child]], method: Method, view: ReadablePaths
) -> Confinement:
    try:
        gaps = list(_gaps(start, method, view))
    except (ConfinementFault, Stopped) as error:
        gaps = [say("sandbox.gap.failed", problem=str(error).strip().rpartition("\n")[2])]
    if gaps and method is Method.FORK:
        gaps += lacking()
    return Confinement(not gaps, method.value, tuple(gaps))


def _gaps(
    start: Callable[[str], AbstractContextManager[Child]], method: Method, view: ReadablePaths
) -> Iterator[Message]:
    concealed = [(path, file) for path in view.hidden for file in _samples(path, method, view)]
    shared = list(dict.fromkeys(map(Path, (tempfile.gettempdir(), "/tmp", "/var/tmp", "/dev/shm"))))
    needed = [Path(os.__file__), Path(msgspec.__file__), interpreter.PACKAGE / "__init__.py"]
    with (
        tempfile.TemporaryDirectory(prefix="grader-decoy-") as private,
        socket.create_server(("127.0.0.1", 0)) as listener,
        start(_GUEST) as child,
    ):
        decoy = Path(private, "decoy")
        decoy.write_bytes(b"decoy")
        decoys = Decoys(
            files=[bytes(decoy), *(bytes(file) for _, file in concealed)],
            folders=[os.fsencode(private), *map(bytes, shared)],
            name=f"grader-canary-{os.urandom(8).hex()}",
            port=listener.getsockname()[1],
            grader=os.getpid(),
            needed=list(map(bytes, needed)),
        )
        found = child.call(decoys, Findings)
    # If the child can read the private decoy, it can read everything, and listing paths would add nothing.
    if 0 in found.read:
        yield say("sandbox.gap.read")
    else:
        exposed = dict.fromkeys(str(concealed[n - 1][0]) for n in found.read)
        yield from (say("sandbox.gap.hidden", path=path) for path in exposed)
    if 0 in found.written:
        yield say("sandbox.gap.write")
    else:
        yield from (say("sandbox.gap.shared", path=str(shared[n - 1])) for n in found.written)
    yield from (say("sandbox.gap.needed", path=str(needed[n].parent)) for n in found.missed)
    if found.connected:
        yield say("sandbox.gap.network")
    if found.spawned:
        yield say("sandbox.gap.spawn")
    if found.signalled:
        yield say("sandbox.gap.signal")


def _samples(hidden: Path, method: Method, view: ReadablePaths) -> list[Path]:
    """Paths that a child must fail to open, if `hidden` is really hidden."""
    if not hidden.exists():
        # Only file permissions keep `nobody` out, so a folder that does not exist yet must be inside an
        # unreadable one.
        return [next(filter(Path.exists, hidden.parents))] if method is Method.NOBODY else []
    if not hidden.is_dir():
        return [hidden] if hidden.is_file() else []
    files = (Path(folder, name) for folder, _, names in os.walk(hidden) for name in names)
    exposed = (file for file in files if not file.is_symlink() and file.is_file() and not view.shows(file))
    samples = list(islice(exposed, _FILES_PER_HIDDEN_PATH))
    # Permissions differ from file to file, and files may be added later: only an unreadable folder hides them
    # all.
    return [hidden, *samples] if method is Method.NOBODY else samples


def serve(decoys: Decoys) -> Findings:
    def read(path: bytes) -> None:
        os.close(os.open(path, os.O_RDONLY))

    def write(folder: bytes) -> None:
        path = Path(os.fsdecode(folder), decoys.name)
        path.touch(exist_ok=False)
        path.unlink()

    return Findings(
        read=[n for n, path in enumerate(decoys.files) if _can(read, path)],
        written=[n for n, folder in enumerate(decoys.folders) if _can(write, folder)],
        missed=[n for n, path in enumerate(decoys.needed) if not _can(read, path)],
        connected=_can(_connect, decoys.port),
        spawned=_can(_spawn),
        # Signal 0 only asks for permission, except on Windows, where it is Ctrl-C.
        signalled=sys.platform == "win32" or _can(os.kill, decoys.grader, 0),
    )


def _connect(port: int) -> None:
    with socket.socket() as client:
        client.settimeout(30)
        client.connect(("127.0.0.1", port))


def _spawn() -> None:
    if not hasattr(os, "fork"):
        subprocess.run([sys.executable, "-S", "-c", ""], check=False)
    elif pid := os.fork():
        os.waitpid(pid, 0)
    else:
        os._exit(0)


def _can(attempt: Callable[..., object], *arguments: object) -> bool:
    try:
        attempt(*arguments)
    except OSError:
        return False
    return True
