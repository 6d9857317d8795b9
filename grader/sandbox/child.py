"""The grader's end of one child."""

import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, overload

import msgspec

from grader.sandbox import scratch, wire
from grader.sandbox.limits import MB, ConfinementFault, Limits, SandboxFault, Stopped
from grader.sandbox.watchdog import Patrol, Watchdog

T = TypeVar("T")


class Process(msgspec.Struct, frozen=True):
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    end: Callable[[], wire.ProcessExit]  # kills and reaps; called once


class Child:
    """A process that serves one guest. Get one from `Sandbox.child`."""

    def __init__(
        self, process: Process, folder: Path, limits: Limits, patrol: Patrol, on_mishap: Callable[[], None]
    ) -> None:
        self.folder = folder  # its scratch folder
        self._on_mishap = on_mishap
        self._process = process
        self._limits = limits
        self._ending: wire.ProcessExit | SandboxFault | None = None
        self._ending_lock = threading.Lock()
        self._stopped: Stopped | None = None
        self._called = self._closed = False
        self._watchdog = Watchdog(process.pid, folder, limits, self._kill)
        self._patrol = patrol
        patrol.add(self._watchdog)

    def start(self, guest: str, files: Mapping[str, bytes]) -> None:
        """Waits until the child says that it is confined, and only then hands it the files."""
        # One byte more than the folder may hold, so that a truncated write always counts as exceeding the
        # limit.
        file_bytes = int(self._limits.scratch_mb * MB) + sum(map(len, files.values())) + 1
        scratch.require_room(self.folder, file_bytes)
        # A name read from a disk may hold bytes that are not text.
        files = {name.encode(errors="replace").decode(): content for name, content in files.items()}
        for step in (wire.Setup(guest, str(self.folder), self._limits, file_bytes), files):
            self._send_trusted(step, wire.NO_TOKEN)
        self._watchdog.begin()

    @overload
    def call(self, request: object, reply_type: type[T], *, check_folder: bool = True) -> T: ...
    @overload
    def call(self, request: object, reply_type: object, *, check_folder: bool = True) -> Any: ...
    def call(self, request: object, reply_type: object, *, check_folder: bool = True) -> Any:
        """Sends `request` and returns the guest's reply. Without a reply, this and every later call raise
        `Stopped`.

        `check_folder` measures the scratch folder around the call, which slows a small one. Without it, only
        the watchdog measures the folder, periodically.
        """
        if self._stopped:
            raise self._stopped
        if self._closed:
            raise SandboxFault("the child is closed")
        token = os.urandom(len(wire.NO_TOKEN))
        try:
            self._watchdog.in_call = True
            if self._called:
                wire.send(self._process.requests, request, token)
            else:
                # No student code has run yet, so if the guest rejects this request the fault is certainly
                # ours.
                self._send_trusted(request, token)
                self._called = True
            reply = wire.receive_reply(self._process.replies, token, self._limits.reply_mb * MB, reply_type)
            self._watchdog.in_call = False
            if check_folder:
                self._watchdog.check_scratch()
        except Stopped as stopped:
            self._kill()
            self._stopped = stopped
        except (EOFError, OSError):
            self._stopped = self._explain(self._kill(), self._watchdog.verdict)
        else:
            if check_folder:
                scratch.require_room(self.folder, 1)
            return reply
        raise self._stopped

    def close(self) -> None:
        self._closed = True
        self._patrol.remove(self._watchdog)
        self._kill()
        for stream in (self._process.requests, self._process.replies):
            with suppress(OSError):
                stream.close()

    def _send_trusted(self, value: object, token: bytes) -> None:
        try:
            wire.send(self._process.requests, value, token)
            answer = wire.receive(self._process.replies)
        except (EOFError, OSError):
            ending = self._kill()
            if self._watchdog.verdict:
                raise SandboxFault(f"the limits leave no room to start: {self._watchdog.verdict}") from None
            raise SandboxFault(f"the child ended before it ran anything: {ending!r}") from None
        if answer.kind != wire.FrameKind.DATA:
            fault = ConfinementFault if answer.kind == wire.FrameKind.NOT_CONFINED else SandboxFault
            raise fault(msgspec.msgpack.decode(answer.payload, type=str))

    def _kill(self) -> wire.ProcessExit | SandboxFault:
        with self._ending_lock:
            if self._ending is None:
                try:
                    self._ending = self._process.end()
                except SandboxFault as fault:
                    self._ending = fault
            return self._ending

    def _explain(self, ending: wire.ProcessExit | SandboxFault, verdict: Stopped | None) -> Stopped:
        if isinstance(ending, SandboxFault):
            self._on_mishap()
            raise ending  # a server that dies takes its children with it
        if verdict:
            if verdict.cause == "wall":
                self._on_mishap()
            return verdict
        if ending.cpu_seconds > self._limits.cpu_seconds:
            return Stopped("cpu")
        if ending.status == wire.OUT_OF_MEMORY:
            return Stopped("memory")
        if ending.status < 0:  # a signal, perhaps from a system short of memory
            self._on_mishap()
        return Stopped("exit", f"status {ending.status}")
