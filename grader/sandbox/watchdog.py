"""Enforces the limits that the system does not, during calls and between them.

A child is measured from outside, where its code cannot interfere.
"""

import math
import os
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from grader.sandbox import scratch
from grader.sandbox.limits import MB, Limits, Stopped

PERIOD = 0.05
_GRACE_TICKS = 10
MAX_THREADS = 200
_LONGEST_TICK = 1.0  # beyond it, the grader itself was suspended or starved


class Watchdog:
    def __init__(self, pid: int, folder: Path, limits: Limits, kill: Callable[[], object]) -> None:
        self.verdict: Stopped | None = None
        self._pid, self.folder, self._limits, self._kill = pid, folder, limits, kill
        self._wall_left = limits.wall_seconds
        self._in_call = False
        self._ticks_over = 0
        self._clock = self._own_time()
        self._given = scratch.measure(folder)
        self._at_start = usage(pid)
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="sandbox watchdog", daemon=True)
        self._thread.start()

    @contextmanager
    def timing(self) -> Iterator[None]:
        self._in_call = True
        try:
            yield
        finally:
            self._in_call = False

    def check_scratch(self) -> None:
        max_entries = self._given.entries + scratch.MAX_ENTRIES
        try:
            size = scratch.measure(self.folder, max_entries)
        except OSError:
            raise Stopped("output", "the scratch folder cannot be measured") from None
        if size.entries > max_entries:
            raise Stopped("output", "too many files")
        if size.bytes + deleted_bytes(self._pid) - self._given.bytes > self._limits.scratch_mb * MB:
            raise Stopped("output", "the scratch folder is full")

    def close(self) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        try:
            for tick in count(1):
                if self._done.wait(PERIOD):
                    return
                self._check()
                alive = threads(self._pid)
                if alive.running > MAX_THREADS:
                    raise Stopped("memory", "too many threads")
                # Until it has written as much as its folder may hold, it cannot be hiding more.
                suspect = written_bytes(self._pid) > self._limits.scratch_mb * MB
                if (suspect or tick % 20 == 0) and maps_deleted_file(self._pid, self.folder):
                    raise Stopped("output", "a deleted file is kept mapped")
                if alive.headless:
                    break  # dead or as good as: its exit status will tell why
        except Stopped as verdict:
            self.verdict = verdict
        self._kill()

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
        if self._in_call:
            self._wall_left -= min(self._clock - before, _LONGEST_TICK)
        if self._wall_left < 0:
            raise Stopped("wall")
        self.check_scratch()

    def _own_time(self) -> float:
        """A clock that stops while the child waits for a core, so that load does not count against it."""
        return time.monotonic() - queued_seconds(self._pid)


class Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: int


class Threads(NamedTuple):
    running: int = 1
    headless: bool = False  # the main thread has ended, which blanks /proc while other threads go on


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
        return int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    return 0.0


def written_bytes(pid: int) -> float:
    """All that it has written anywhere, replies included. Infinite where the system does not tell."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/io").read_bytes().split()[3])
    return math.inf


def maps_deleted_file(pid: int, folder: Path) -> bool:
    """The size of such a file cannot be known. Asking takes milliseconds, with a large library loaded."""
    with suppress(OSError):
        ours = Path(f"/proc/{pid}/maps").read_bytes().split(bytes(folder))[1:]
        return any(rest.partition(b"\n")[0].endswith(b" (deleted)") for rest in ours)
    return False


def threads(pid: int) -> Threads:
    with suppress(OSError):
        count = Path(f"/proc/{pid}/task").stat().st_nlink - 2
        return Threads(count, Path(f"/proc/{pid}/statm").read_bytes().startswith(b"0 "))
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
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:
            return Usage(0, 0)
        user, system, pages = int(fields[11]), int(fields[12]), int(fields[21])
        return Usage((user + system) / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE"))
