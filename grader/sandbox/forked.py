"""Children forked from a warm server (Linux), which has imported the libraries once for all of them.

`ForkServer` is the grader's end. `main` is the server, which never sees a byte from a student.
"""

import gc
import os
import select
import signal
import socket
import subprocess
import tempfile
import threading
import traceback
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeVar

import msgspec

from grader.sandbox import inside, interpreter, scratch, wire
from grader.sandbox.child import START_SECONDS, Process
from grader.sandbox.limits import SandboxFault

T = TypeVar("T")


class ForkServer:
    def __init__(self, settings: wire.Settings) -> None:
        self._lock = threading.RLock()  # watchdogs use the channel too
        self._control, theirs = socket.socketpair()
        self._control.settimeout(START_SECONDS)
        self._stream = self._control.makefile("rwb")
        home = Path(tempfile.mkdtemp(dir=settings.folder))
        with theirs, tempfile.TemporaryFile(dir=home) as log:
            self._process = subprocess.Popen(
                interpreter.command(__name__),
                stdin=theirs.fileno(),
                stdout=log,
                stderr=log,
                cwd=home,
                env=interpreter.environment(home),
                start_new_session=True,  # it must outlive a signal to the grader's group, to clean up
            )
            theirs.close()
            try:
                wire.send(self._stream, settings)
                wire.receive(self._stream)
            except BaseException as error:
                self._process.kill()
                self.close()
                if not isinstance(error, EOFError | OSError):
                    raise
                log.seek(0)
                raise SandboxFault(
                    f"the server did not start: {log.read().decode(errors='replace')}"
                ) from None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def spawn(self, guest: str, preload: tuple[str, ...], folder: Path) -> Process:
        # The server is not told the scratch folder: later children would inherit its name.
        with ExitStack() as ours, ExitStack() as theirs:
            their_requests, our_requests = os.pipe()
            theirs.callback(os.close, their_requests)
            requests = ours.enter_context(os.fdopen(our_requests, "wb"))
            our_replies, their_replies = os.pipe()
            theirs.callback(os.close, their_replies)
            replies = ours.enter_context(os.fdopen(our_replies, "rb"))
            pid = self._ask(wire.Fork(guest, preload), int, their_requests, their_replies)
            ours.pop_all()
        return Process(pid, requests, replies, partial(self._ask, wire.Reap(pid), wire.ProcessExit))

    def close(self) -> None:
        with self._lock:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_RDWR)
            with suppress(OSError):
                self._stream.close()
            self._control.close()
            try:
                self._process.wait(30)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _ask(self, order: wire.Fork | wire.Reap, answer_type: type[T], *descriptors: int) -> T:
        with self._lock:
            try:
                socket.send_fds(self._control, [msgspec.msgpack.encode(order)], descriptors)
                answer = wire.receive(self._stream)
            except BaseException as error:
                self.close()  # even on Ctrl-C: the unread answer would be taken for the next one
                if isinstance(error, EOFError | OSError):
                    raise SandboxFault(f"the server died with status {self._process.returncode}") from error
                raise
        if answer.kind != wire.FrameKind.DATA:
            raise SandboxFault(msgspec.msgpack.decode(answer.payload, type=str))
        return msgspec.msgpack.decode(answer.payload, type=answer_type)


class _ServerProcess:
    def __init__(self, settings: wire.Settings) -> None:
        from grader.sandbox import linux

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
        pid = os.fork()
        if pid == 0:
            self._become_child(requests, replies)
        self.children.add(pid)
        return pid

    def reap(self, pid: int) -> wire.ProcessExit:
        self.children.remove(pid)
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)  # an unconfined child can have children
        _, status, usage = os.wait4(pid, 0)
        return wire.ProcessExit(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime)

    def _become_child(self, requests: int, replies: int) -> NoReturn:
        try:
            os.setsid()
            inside.silence_standard_streams()
            # Listed rather than closed by range, which can mean a billion calls in a container.
            for descriptor in [int(link.name) for link in Path("/proc/self/fd").iterdir()]:
                if descriptor not in (0, 1, 2, requests, replies, *self._jail.descriptors):
                    with suppress(OSError):  # the listing's own is closed already
                        os.close(descriptor)
            receive = partial(wire.receive, os.fdopen(requests, "rb"))
            inside.live(receive, os.fdopen(replies, "wb"), self._jail.enter)
        finally:
            os._exit(1)


def main() -> NoReturn:
    grader = os.getppid()
    control = socket.socket(fileno=0)
    stream = control.makefile("rwb")
    settings = msgspec.msgpack.decode(wire.receive(stream).payload, type=wire.Settings)
    server = _ServerProcess(settings)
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
                    match msgspec.msgpack.decode(data, type=wire.Fork | wire.Reap):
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
