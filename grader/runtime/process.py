"""Makes each run of a script begin and end as a process of its own would, although many share one child."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from grader.runtime import console, machine
from grader.runtime.stand_ins import replace
from grader.sandbox import scratch

_MOST_OPEN_FILES = 24  # well under the sandbox's limit
_makers: dict[str, str] = {}  # by the name of a file or folder, the script that created it; empty if given
_last_script = [""]


@contextmanager
def as_a_process(script: str, files: Container[str]) -> Iterator[None]:
    """For the block that runs `script`, one of the student's `files`. In it, `os._exit` only ends the script.

    Afterwards, it waits for the script's threads, abandons its daemons and calls its exit handlers.
    """
    handlers: list[Callable[[], object]] = []
    real_register, real_exit = atexit.register, os._exit

    def register(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        if sys._getframe(1).f_code.co_filename not in files:
            return real_register(function, *arguments, **options)
        handlers.append(partial(function, *arguments, **options))
        return function

    earlier = threading.enumerate()
    clear_up_after(script)
    replace(atexit, register=register)
    replace(os, _exit=sys.exit)
    try:
        yield
    finally:
        replace(atexit, register=real_register)
        replace(os, _exit=real_exit)
        for thread in threading.enumerate():
            # A pool's worker never ends.
            is_worker = getattr(vars(thread).get("_target"), "__module__", "") == "concurrent.futures.thread"
            if not (thread in earlier or thread.daemon or is_worker):
                thread.join()
        machine.abandoned.update(each for each in threading.enumerate() if each not in earlier)
        while handlers:
            handlers.pop()()


def drop_log_handlers() -> None:
    """Or a script that adds one would log each line once for each of its runs so far."""
    if logging := sys.modules.get("logging"):  # importing it would slow every fork
        logging.root.handlers.clear()
        for logger in logging.root.manager.loggerDict.values():
            if isinstance(logger, logging.Logger) and logger.handlers:
                logger.handlers = [each for each in logger.handlers if isinstance(each, logging.NullHandler)]


def clear_up_after(script: str) -> None:
    """Call it before each run, to drop the files that earlier ones left."""
    console.close_copies()
    os.close(lowest_free := os.dup(0))
    if lowest_free > _MOST_OPEN_FILES:
        gc.collect()  # closes those that only an earlier run's variables hold
    # What another script created stays, as this one may read it.
    for name in os.listdir(machine.home()):  # noqa: PTH208, which is slower
        if _makers.setdefault(name, _last_script[0]) == script:
            scratch.remove(machine.home() / name)
            del _makers[name]
    _last_script[0] = script
