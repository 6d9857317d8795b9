"""A new interpreter for each child, where forking is unsafe (macOS) or absent (Windows).

On macOS it runs under `sandbox-exec`.
"""

import ctypes
import math
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NoReturn

import msgspec

from grader.sandbox import inside, interpreter, watchdog, wire
from grader.sandbox.child import Process
from grader.sandbox.limits import MB, ConfinementFault, SandboxFault
from grader.sandbox.methods import SANDBOX_EXEC
from grader.sandbox.readable import ReadablePaths
from grader.sandbox.wire import Method

_MEMORY_PERIOD = 0.02  # seconds


class FreshInterpreters:
    alive = True

    def __init__(self, settings: wire.Settings, view: ReadablePaths) -> None:
        self._settings = settings
        self._view = view
        self._fonts = Path(settings.folder, interpreter.FONT_CACHE)

    def spawn(self, guest: str, preload: tuple[str, ...], scratch: Path) -> Process:
        command = interpreter.command(__name__)
        confined = self._settings.method is Method.SANDBOX_EXEC
        unused, fonts = not any(scratch.iterdir()), scratch / interpreter.FONT_CACHE
        if unused and self._fonts.exists():
            shutil.copytree(self._fonts, fonts)
        settings = msgspec.structs.replace(self._settings, preload=(*self._settings.preload, *preload))
        try:
            process = subprocess.Popen(
                under_profile(command, self._view, scratch) if confined else command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=scratch,
                env=interpreter.environment(scratch),
                start_new_session=True,
            )
        except OSError as error:
            raise (ConfinementFault if confined else SandboxFault)(str(error)) from error
        assert process.stdin and process.stdout and process.stderr
        timer = threading.Timer(watchdog.START_SECONDS, process.kill)
        timer.start()
        try:
            with suppress(OSError):  # if it is dead already, its log says why
                wire.send(process.stdin, settings)
            with process.stderr:
                log = process.stderr.read().decode(errors="replace")  # closed once the libraries are loaded
            wire.receive(process.stdout)
        except BaseException as error:
            _end(process)
            process.stdout.close()
            with suppress(OSError):
                process.stdin.close()
            if isinstance(error, EOFError):
                raise (ConfinementFault if confined else SandboxFault)(log) from None
            raise
        finally:
            timer.cancel()
        # No student code has run in this child yet, so its font cache is fit for the next ones.
        if unused and not self._fonts.exists() and fonts.exists():
            shutil.copytree(fonts, self._fonts)
        return Process(process.pid, process.stdin, process.stdout, partial(_end, process))

    def close(self) -> None:
        """Nothing outlives its child."""


def _end(process: subprocess.Popen[bytes]) -> wire.ProcessExit:
    if hasattr(os, "killpg") and hasattr(signal, "SIGKILL"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    else:
        process.terminate()  # on Windows it cannot be caught
    return wire.ProcessExit(process.wait())


def main() -> NoReturn:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    settings = msgspec.msgpack.decode(wire.receive(requests).payload, type=wire.Settings)
    inside.warm_up(settings.preload)
    sys.stdout.flush()
    inside.silence_standard_streams()
    frames: queue.SimpleQueue[wire.Frame] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, frames), daemon=True).start()
    wire.send(replies, None)

    def confine(setup: wire.Setup) -> None:
        if settings.method is Method.SANDBOX_EXEC:
            _set_limits(setup)
        most = watchdog.usage(os.getpid()).memory_bytes + setup.limits.memory_mb * MB
        threading.Thread(target=_limit_memory, args=(most,), daemon=True).start()

    inside.live(frames.get, replies, confine)


def _limit_memory(most: float) -> None:
    """Raises `MemoryError` at the line that is running, as Linux does. The watchdog could only kill."""
    main, never = ctypes.c_ulong(threading.main_thread().ident or 0), threading.Event()
    while not never.wait(_MEMORY_PERIOD):
        if (used := watchdog.usage(os.getpid()).memory_bytes) > most:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(main, ctypes.py_object(MemoryError))
            most = used + 16 * MB  # once is enough, unless it goes on growing


def _listen(requests: IO[bytes], frames: queue.SimpleQueue[wire.Frame]) -> NoReturn:
    """Always reading, so that the grader's death ends this process even in the middle of a call."""
    leave = os._exit
    try:
        while True:
            frames.put(wire.receive(requests))
    finally:
        leave(1)


# Not every sysctl: `kern.procargs2` gives the environment of the user's other processes.
_BASE = """(version 1)
(deny default)
(deny process-info*)
(allow process-info* (target self))
(allow signal (target self))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
  (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.version" "kern.hostname" "kern.usrstack64" "kern.maxfilesperproc" "kern.argmax"))
(allow file-read-metadata)
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null"))"""
_WRITE = "file-write-create file-write-data file-write-unlink file-write-mode file-write-times"


def under_profile(command: list[str], view: ReadablePaths, scratch: Path) -> list[str]:
    """`command` under a profile. Paths are passed as parameters, so no name can alter the profile."""
    python = Path(command[0])
    rules = [("allow file-read* file-map-executable", root) for root in view.roots]
    rules += [("deny file-read-data file-map-executable", path) for path in view.hidden]
    # The last rule that matches wins: so the deepest path, and at equal depth the denial.
    rules.sort(key=lambda rule: len(rule[1].parts))
    # A framework build hands over to a second executable, which links to the framework's library.
    programs = (python.resolve(), Path(sys.base_prefix, "Resources"), Path(sys.base_prefix, "Python"))
    rules += [("allow process-exec file-read* file-map-executable", path.resolve()) for path in programs]
    rules += [("allow file-read*", Path(sys.prefix, "pyvenv.cfg").resolve())]
    rules += [(f"allow file-read* {_WRITE}", scratch)]
    profile = [_BASE, *(f'({rule} (subpath (param "P{n}")))' for n, (rule, _) in enumerate(rules))]
    parameters = [word for n, (_, path) in enumerate(rules) for word in ("-D", f"P{n}={path}")]
    return [SANDBOX_EXEC, *parameters, "-p", "\n".join(profile), *command]


def _set_limits(setup: wire.Setup) -> None:
    """Bounds what the watchdog cannot see, and a child that outlives it. `RLIMIT_AS` is unusable here."""
    import resource

    for name, value in (
        (resource.RLIMIT_CPU, math.ceil(time.process_time() + setup.limits.cpu_seconds) + 1),
        (resource.RLIMIT_FSIZE, setup.file_bytes),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(name, (value, value))
