"""What a child does: it confines itself, receives its files, then serves its guest."""

import gc
import importlib
import inspect
import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import IO, Any, NoReturn, get_type_hints

import msgspec

from grader.sandbox import interpreter, libraries, scratch, wire

_decode_setup = msgspec.msgpack.Decoder(wire.Setup).decode
_decode_files = msgspec.msgpack.Decoder(dict[str, bytes]).decode
_answering: list[Callable[[object], Any]] = []  # holds one function, once the child serves its guest


def exchange(reply: object) -> Any:
    """Lets a guest ask for something in the middle of a request: sends `reply` now, and returns the next
    request.

    What the guest finally returns is the reply to the last request that it received.
    """
    return _answering[0](reply)


def warm_up(preload: Collection[str]) -> None:
    gc.set_threshold(interpreter.GC_THRESHOLD)
    libraries.preload(preload)


@cache
def load_guest(name: str) -> tuple[Callable[[Any], object], msgspec.msgpack.Decoder[Any]]:
    """The function `module:function`, and the decoder of its requests."""
    module, _, attribute = name.partition(":")
    function = getattr(importlib.import_module(module), attribute)
    parameter = next(iter(inspect.signature(function).parameters))
    hints = get_type_hints(function, include_extras=True)
    return function, msgspec.msgpack.Decoder(hints.get(parameter, Any))


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def live(
    receive: Callable[[], wire.Frame], replies: IO[bytes], confine: Callable[[wire.Setup], None]
) -> NoReturn:
    leave = os._exit  # bound now, since a script could replace it; it skips exit handlers and threads
    status, token, failure = 1, wire.NO_TOKEN, wire.FrameKind.ERROR
    try:
        setup = _decode_setup(receive().payload)
        guest, decoder = load_guest(setup.guest)
        _move_in(setup.scratch)
        failure = wire.FrameKind.NOT_CONFINED
        confine(setup)
        failure = wire.FrameKind.ERROR
        wire.send(replies, None)

        if files := _decode_files(receive().payload):
            scratch.lay(Path(setup.scratch), files)
        wire.send(replies, None)

        def answer(reply: object) -> Any:
            nonlocal token
            wire.send(replies, reply, token)
            _, token, payload = receive()
            return decoder.decode(payload)

        _answering.append(answer)
        _, token, payload = receive()
        request = decoder.decode(payload)
        wire.send(replies, None)
        while True:
            request = answer(guest(request))
    except MemoryError:
        status = wire.OUT_OF_MEMORY
    except BaseException:
        wire.send(replies, traceback.format_exc()[-4000:].encode(errors="replace").decode(), token, failure)
    finally:
        leave(status)


def _move_in(folder: str) -> None:
    os.chdir(folder)
    for name, value in interpreter.home_variables(folder).items():
        os.environ[name] = value
    tempfile.tempdir = folder
    sys.argv[:] = [""]
    sys.dont_write_bytecode = True
