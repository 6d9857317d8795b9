"""The fork server's own process (Linux). It imports the libraries once, and never sees a byte from a student.

A child copies each page of the server that it touches, and even using an object touches its page. Those
copies are most of what a child costs, so as much as possible is prepared here.
"""

import gc
import os
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

import msgspec

from grader.sandbox import inside, linux, scratch, wire

_decode_order = msgspec.msgpack.Decoder(wire.Fork | wire.Reap).decode


class _Server:
    def __init__(self, settings: wire.Settings) -> None:
        self.children: set[int] = set()
        self._jail = linux.Jail(settings)
        self._imported: set[str] = set()
        inside.warm_up(settings.preload)

    def fork(self, guest: str, preload: tuple[str, ...], requests: int, replies: int) -> int:
        if not self._imported.issuperset((guest, *preload)):
            inside.warm_up(preload)
            inside.load_guest(guest)
            self._imported.update((guest, *preload))
            # A collection in a child would otherwise touch, and so copy, every page of the libraries.
            gc.freeze()
            if sys.version_info < (3, 12):
                sys._clear_type_cache()  # or a child would touch the name of each entry that it replaces
        # Listed rather than closed by range, which can mean a billion calls in a container.
        held = set(map(int, os.listdir("/proc/self/fd")))  # noqa: PTH208
        unwanted = held - {0, 1, 2, requests, replies, *self._jail.descriptors}
        pid = os.fork()
        if pid == 0:
            self._become_child(requests, replies, unwanted)
        self.children.add(pid)
        return pid

    def reap(self, pid: int) -> wire.ProcessExit:
        self.children.remove(pid)
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)  # an unconfined child can have children
        _, status, usage = os.wait4(pid, 0)
        return wire.ProcessExit(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime)

    def _become_child(self, requests: int, replies: int, unwanted: set[int]) -> NoReturn:
        try:
            os.setsid()
            for descriptor in unwanted:
                os.closerange(descriptor, descriptor + 1)  # unlike `close`, it passes over the listing's own
            inside.silence_standard_streams()
            receive = partial(wire.receive, os.fdopen(requests, "rb"))
            inside.live(receive, os.fdopen(replies, "wb"), self._jail.enter)
        finally:
            os._exit(1)


def main() -> NoReturn:
    grader = os.getppid()
    control = socket.socket(fileno=0)
    stream = control.makefile("rwb")
    settings = msgspec.msgpack.decode(wire.receive(stream).payload, type=wire.Settings)
    server = _Server(settings)
    try:
        wire.send(stream, None)
        # Also watch the parent's id: a fork of the grader could keep the channel open after the grader has
        # died.
        while os.getppid() == grader:
            if select.select([control], [], [], 1)[0]:
                data, descriptors, _, _ = socket.recv_fds(control, 4096, 2)
                if not data:
                    break
                try:
                    match _decode_order(data):
                        case wire.Fork(guest, preload):
                            wire.send(stream, server.fork(guest, preload, *descriptors))
                        case wire.Reap(pid):
                            wire.send(stream, server.reap(pid))
                except Exception:
                    wire.send(stream, traceback.format_exc(), kind=wire.FrameKind.ERROR)
                for descriptor in descriptors:
                    os.close(descriptor)
    finally:
        for pid in list(server.children):
            server.reap(pid)
        scratch.remove(Path(settings.folder))
        os._exit(0)
