"""The grader's end of the fork server (Linux), which has imported the libraries once for all children."""

import os
import socket
import subprocess
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.sandbox import interpreter, wire
from grader.sandbox.child import Process
from grader.sandbox.limits import SandboxFault
from grader.sandbox.watchdog import START_SECONDS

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
                interpreter.command("grader.sandbox.server"),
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
