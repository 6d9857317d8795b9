"""Proves confinement by trying to break it, rather than by trusting what the system says it supports.

It sets up decoy files and a socket, on which `canary_guest` tries each forbidden action.
"""

import os
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

import msgspec

from grader.model.messages import Message, say
from grader.sandbox import interpreter
from grader.sandbox.canary_guest import Decoys, Findings
from grader.sandbox.child import Child
from grader.sandbox.limits import ConfinementFault, Stopped
from grader.sandbox.methods import lacking
from grader.sandbox.readable import ReadablePaths
from grader.sandbox.wire import Method

_GUEST = "grader.sandbox.canary_guest:serve"
_FILES_PER_HIDDEN_PATH = 20


class Confinement(msgspec.Struct, frozen=True):
    confined: bool
    method: str
    gaps: tuple[Message, ...] = ()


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
