"""Enforces the limits that the system does not, during calls and between them.

A child is measured from outside, where its code cannot interfere.
"""

import math
import os
import struct
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.sandbox import scratch
from grader.sandbox.limits import MB, Limits, Stopped

PERIOD = 0.05
START_SECONDS = 300
_GRACE_TICKS = 10
MAX_THREADS = 200
_LONGEST_TICK = 1.0  # beyond it, the grader itself was suspended or starved


class Watchdog:
    """Until `begin`, it only ends a child that takes too long to start."""

    def __init__(self, pid: int, folder: Path, limits: Limits, kill: Callable[[], object]) -> None:
        self.verdict: Stopped | None = None
        self._pid, self.folder, self._limits, self._kill = pid, folder, limits, kill
        self._wall_left = limits.wall_seconds
        self.in_call = False  # wall time counts only then
        self._has_begun = False
        self._ticks = self._ticks_over = 0

    def begin(self) -> None:
        self._clock = self._own_time()
        self._given = scratch.measure(self.folder)
        self._at_start = usage(self._pid)
        self._has_begun = True

    def check_scratch(self) -> None:
        max_entries = self._given.entries + scratch.MAX_ENTRIES
        try:
            size = scratch.measure(self.folder, max_entries)
        except OSError:
            raise Stopped("output", "the scratch folder cannot be measured") from None
        if size.entries > max_entries:
            raise Stopped("output", "too many files")
        hidden = deleted_bytes(self._pid) if self._may_hide_files() else 0
        if size.bytes + hidden - self._given.bytes > self._limits.scratch_mb * MB:
            raise Stopped("output", "the scratch folder is full")

    def tick(self) -> bool:
        """Measures the child, and kills it if it has met a limit. Returns whether it lives on."""
        self._ticks += 1
        try:
            if self._is_alive() if self._has_begun else self._ticks * PERIOD < START_SECONDS:
                return True
        except Stopped as verdict:
            self.verdict = verdict
        self._kill()
        return False

    def _is_alive(self) -> bool:
        self._check()
        alive = threads(self._pid)
        if alive.running > MAX_THREADS:
            raise Stopped("memory", "too many threads")
        if (self._may_hide_files() or self._ticks % 20 == 0) and maps_deleted_file(self._pid, self.folder):
            raise Stopped("output", "a deleted file is kept mapped")
        return not alive.headless  # dead or as good as: its exit status will tell why

    def _may_hide_files(self) -> bool:
        """Until it has written as much as its folder may hold, it cannot be hiding more."""
        return written_bytes(self._pid) > self._limits.scratch_mb * MB

    def _check(self) -> None:
        used = usage(self._pid)
        if used.cpu_seconds - self._at_start.cpu_seconds > self._limits.cpu_seconds:
            raise Stopped("cpu")
        # At the limit, the child has a moment to raise `MemoryError`, which tells at which line.
        share = (used.memory_bytes - self._at_start.memory_bytes) / (self._limits.memory_mb * MB)
        self._ticks_over = self._ticks_over + 1 if share > 1 else 0
        if share > 2 or self._ticks_over > _GRACE_TICKS:
            raise Stopped("memory")
        before, self._clock = self._clock, self._own_time()
        if self.in_call:
            self._wall_left -= min(self._clock - before, _LONGEST_TICK)
        if self._wall_left < 0:
            raise Stopped("wall")
        self.check_scratch()

    def _own_time(self) -> float:
        """A clock that stops while the child waits for a core, so that load does not count against it."""
        return time.monotonic() - queued_seconds(self._pid)


class Patrol:
    """One thread that ticks the watchdogs of a sandbox's children. It ends when there are none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # held during a round, so that a watchdog that was removed is at rest
        self._watchdogs: list[Watchdog] = []
        self._thread: threading.Thread | None = None

    def add(self, watchdog: Watchdog) -> None:
        with self._lock:
            self._watchdogs.append(watchdog)
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._run, name="sandbox watchdog", daemon=True)
                self._thread.start()

    def remove(self, watchdog: Watchdog) -> None:
        with self._lock, suppress(ValueError):
            self._watchdogs.remove(watchdog)

    def _run(self) -> None:
        while True:
            time.sleep(PERIOD)
            with self._lock:
                self._watchdogs = [each for each in self._watchdogs if each.tick()]
                if not self._watchdogs:
                    self._thread = None
                    return


class Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: int


class Threads(NamedTuple):
    running: int = 1
    headless: bool = False  # the main thread has ended, which blanks /proc while other threads go on


def _proc(pid: int, name: str) -> bytes:
    with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (a `Path` triples the cost)
        return file.read()


def deleted_bytes(pid: int) -> int:
    """The size of the files that are deleted but still open. Zero where there is no /proc."""
    sizes = {}
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                status = descriptor.stat()
                if status.st_nlink == 0:
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def queued_seconds(pid: int) -> float:
    """How long it has waited for a core. Zero where the system does not tell."""
    with suppress(OSError, IndexError):
        return int(_proc(pid, "schedstat").split()[1]) / 1e9
    return 0.0


def written_bytes(pid: int) -> float:
    """All that it has written anywhere, replies included. Infinite where the system does not tell."""
    with suppress(OSError, IndexError):
        return int(_proc(pid, "io").split()[3])
    return math.inf


def maps_deleted_file(pid: int, folder: Path) -> bool:
    """The size of such a file cannot be known. Asking takes milliseconds, with a large library loaded."""
    with suppress(OSError):
        ours = _proc(pid, "maps").split(bytes(folder))[1:]
        return any(rest.partition(b"\n")[0].endswith(b" (deleted)") for rest in ours)
    return False


def threads(pid: int) -> Threads:
    with suppress(OSError):
        count = Path(f"/proc/{pid}/task").stat().st_nlink - 2
        return Threads(count, _proc(pid, "statm").startswith(b"0 "))
    return Threads()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def usage(pid: int) -> Usage:
        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenProcess.restype = wintypes.HANDLE
        process = wintypes.HANDLE(kernel.OpenProcess(0x1000, False, pid))  # QUERY_LIMITED_INFORMATION
        _created, _ended, system, user = times = [ctypes.c_uint64() for _ in range(4)]
        counters = ctypes.create_string_buffer(struct.calcsize("2I8N"))  # PROCESS_MEMORY_COUNTERS
        kernel.GetProcessTimes(process, *map(ctypes.byref, times))
        kernel.K32GetProcessMemoryInfo(process, counters, len(counters))
        kernel.CloseHandle(process)
        *_, committed, _peak = struct.unpack("2I8N", counters.raw)
        return Usage((system.value + user.value) / 1e7, committed)

elif sys.platform == "darwin":
    import ctypes

    def usage(pid: int) -> Usage:
        libc = ctypes.CDLL(None)
        record = ctypes.create_string_buffer(struct.calcsize("16x10Q"))  # rusage_info_v0
        tick = (ctypes.c_uint32 * 2)()  # in nanoseconds, as a fraction
        libc.proc_pid_rusage(pid, 0, record)
        libc.mach_timebase_info(tick)
        user, system, *_, footprint, _started, _ended = struct.unpack("16x10Q", record.raw)
        return Usage((user + system) * tick[0] / tick[1] / 1e9, footprint)

else:

    def usage(pid: int) -> Usage:
        try:
            fields = _proc(pid, "stat").rpartition(b")")[2].split()
        except OSError:
            return Usage(0, 0)
        user, system, pages = int(fields[11]), int(fields[12]), int(fields[21])
        return Usage((user + system) / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE"))
