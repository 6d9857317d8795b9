"""The wire format between the grader and its processes: framed MessagePack, never pickle."""

import gc
import io
import struct
from enum import IntEnum, StrEnum
from functools import cache
from typing import IO, Any, NamedTuple

import msgspec
import msgspec.inspect

from grader.sandbox.limits import Limits, Stopped

MAX_DEPTH = 100
NO_TOKEN = bytes(8)
OUT_OF_MEMORY = 86  # a child's exit status: sending a frame would take memory

Stream = IO[bytes] | io.BufferedIOBase

_HEADER = struct.Struct("!B8sQ")


class Method(StrEnum):
    """A way to run a child."""

    LANDLOCK = "landlock"
    NOBODY = "nobody"
    SANDBOX_EXEC = "sandbox-exec"
    FORK = "fork"  # unconfined
    PORTABLE = "portable"  # unconfined

    @property
    def forks(self) -> bool:
        return self in (Method.LANDLOCK, Method.NOBODY, Method.FORK)


class FrameKind(IntEnum):
    DATA = 1
    ERROR = 2  # a traceback
    NOT_CONFINED = 3  # a traceback


class Frame(NamedTuple):
    kind: int
    token: bytes  # a reply repeats its request's
    payload: bytes


class Settings(msgspec.Struct, frozen=True):
    """The same for all of a sandbox's children."""

    method: Method
    preload: tuple[str, ...]
    folder: str  # holds the scratch folders
    readable: tuple[str, ...]
    listable: tuple[str, ...]


class Setup(msgspec.Struct, frozen=True):
    """What a child needs in order to confine itself. It holds nothing from a student."""

    guest: str
    scratch: str
    limits: Limits
    file_bytes: int  # the largest size that a file may reach


class Fork(msgspec.Struct, tag=True):
    guest: str
    preload: tuple[str, ...]  # modules that the server imports first, unless it has already


class Reap(msgspec.Struct, tag=True):
    pid: int


class ProcessExit(msgspec.Struct, frozen=True):
    status: int  # as `Popen.returncode`
    cpu_seconds: float = 0  # where it is known


def send(stream: Stream, value: object, token: bytes = NO_TOKEN, kind: FrameKind = FrameKind.DATA) -> None:
    payload = msgspec.msgpack.encode(value)
    stream.write(_HEADER.pack(kind, token, len(payload)))
    stream.write(payload)
    stream.flush()


def receive(stream: Stream) -> Frame:
    """The next frame from a process that runs no student code. Raises EOFError if there is none."""
    kind, token, size = _HEADER.unpack(_exactly(stream, _HEADER.size))
    return Frame(kind, token, _exactly(stream, size))


def receive_reply(stream: Stream, token: bytes, max_bytes: float, expected: Any) -> Any:
    """The next value from a process that may send anything. Raises Stopped or EOFError."""
    kind, echoed, size = _HEADER.unpack(_exactly(stream, _HEADER.size))
    if echoed != token or kind not in (FrameKind.DATA, FrameKind.ERROR):
        raise Stopped("protocol", "not a reply to this request")
    if size > max_bytes:
        raise Stopped("output", f"a reply of {size} bytes")
    payload = _exactly(stream, size)
    if kind == FrameKind.ERROR:
        raise Stopped("exit", decode_reply(payload, str)[-4000:])
    return decode_reply(payload, expected)


def decode_reply(payload: bytes, expected: Any) -> Any:
    # Outside the `try`: a type that msgspec cannot decode is the caller's fault.
    decoder, is_open = _decoder(expected)
    try:
        # Skipping over the value allocates nothing, so a false length is caught before memory is reserved for
        # it.
        msgspec.msgpack.decode(payload, type=msgspec.Raw)
        level = [msgspec.msgpack.decode(payload)] if is_open else []
        for _ in range(MAX_DEPTH + 1):
            if not (level := gc.get_referents(*level)):  # the items of every container, at C speed
                return decoder.decode(payload)
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise Stopped("protocol", str(error)[:400]) from None
    raise Stopped("protocol", f"nested more than {MAX_DEPTH} deep")


@cache
def _decoder(expected: Any) -> tuple[msgspec.msgpack.Decoder[Any], bool]:
    """The decoder of a type, and whether that type allows values of any depth, which must then be checked."""
    shape = repr(msgspec.inspect.type_info(expected))  # shows a type that holds itself as "..."
    return msgspec.msgpack.Decoder(expected), any(sign in shape for sign in ("AnyType", "RawType", "..."))


def _exactly(stream: Stream, size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise EOFError
    return data
