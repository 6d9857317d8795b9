"""What the canary's child does: it tries each forbidden action on the decoys."""

import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec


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
        import subprocess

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
