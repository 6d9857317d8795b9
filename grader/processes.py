"""A pool of local worker processes, each of which handles one task at a time.

`multiprocessing` does not suit: there one dead worker fails every running task, a busy worker cannot be
stopped, and a cluster's daemon processes may not start children.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import islice
from typing import Generic, TypeVar

from grader.sandbox import interpreter, wire

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_TO_LEAVE = 10


class Pool(Generic[T, R]):
    """A pool of worker processes, which grows to the number of threads that call `ask` at once.

    Each runs `module`, which receives `setup`, then answers tasks until its standard input closes. `read`
    decodes an answer. `failed` makes the answer of a task whose workers died, from the task and the cause.
    """

    def __init__(
        self, module: str, setup: object, read: Callable[[bytes], R], failed: Callable[[T, str], R]
    ) -> None:
        self._module, self._setup, self._read, self._failed = module, setup, read, failed
        self._lock = threading.Lock()
        self._all: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def ask(self, task: T, retry: bool = True) -> R:
        """Has a worker answer the task. If the worker dies, a new one tries once more."""
        with self._lock:
            if self._closed:
                return self._failed(task, "The run was stopped.")
            process = self._idle.pop() if self._idle and retry else self._start()
        assert process.stdin and process.stdout
        try:
            wire.send(process.stdin, task)
            reply = wire.receive(process.stdout)
        except (EOFError, OSError, ValueError):  # `ValueError`: `close` shut the pipe meanwhile
            status = _stop(process)
            if retry:
                return self.ask(task, retry=False)
            return self._failed(task, f"Two workers died on this submission, the last with status {status}.")
        self._idle.append(process)
        return self._read(reply.payload)

    def map_unordered(self, tasks: Iterable[T], workers: int) -> Generator[tuple[T, R], None, None]:
        """Yields each task with its answer as it finishes. Tasks are read lazily, and the pool is closed at
        the end.
        """
        waiting = iter(tasks)
        running: dict[Future[R], T] = {}
        with ThreadPoolExecutor(workers) as threads, closing(self):
            while True:
                for task in islice(waiting, 2 * workers - len(running)):
                    running[threads.submit(self.ask, task)] = task
                if not running:
                    return
                # With a timeout, since on Windows Ctrl-C cannot end a wait that has none.
                for future in wait(running, 1, FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()

    def close(self) -> None:
        """Stops the tasks in hand, and waits until every process is gone."""
        with self._lock:
            self._closed = True
        for process in self._all:
            _close_input(process)
        for process in self._all:
            _stop(process)

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", self._module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **interpreter.REPEATABLE, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self._all.append(process)
        assert process.stdin
        with suppress(OSError):
            wire.send(process.stdin, self._setup)
        return process


def _close_input(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()


def _stop(process: subprocess.Popen[bytes]) -> int:
    """Asks the process to leave, kills it if it lingers, and returns its exit status."""
    _close_input(process)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_LEAVE)
    process.kill()
    assert process.stdout
    process.stdout.close()
    return process.wait()
