"""Imitates the student's computer: randomness is seeded, sleeping takes no time, and paths lead to the files
sent.
"""

from __future__ import annotations

import builtins
import codecs
import importlib.util
import io
import os
import random
import re
import sys
import threading
import time
import unicodedata
import warnings
from collections.abc import Callable
from functools import cache, partial, wraps
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from grader.runtime import console, releases, stand_ins
from grader.runtime.errors import FOREIGN_PATH
from grader.runtime.imports import when_imported
from grader.runtime.stand_ins import replace

if TYPE_CHECKING:
    from grader.runtime.loader import LoadedProgram

_entropy = random.Random()  # seeds the generators that a script makes without giving a seed
_seeds = [0]  # the latest seed, for numpy if it is imported later
_is_timed = False
abandoned = WeakSet[threading.Thread]()  # by a script that has ended; they end when they next sleep
_sent: dict[str, str | None] = {}  # the submission's files by name, with the text of those that are scripts


def imitate(program: LoadedProgram) -> None:
    """Prepares this process for a newly loaded program."""
    home()
    _install()
    _sent.clear()
    _sent.update({source.file: source.text for source in program.load.sources})
    _sent.update(dict.fromkeys(program.load.files))
    when_imported("pandas", partial(releases.report_chained_assignments, note=program.note_lack))
    stand_ins.supply_absent(program.load.sources)
    warnings.simplefilter("ignore")
    seed()


@cache
def home() -> Path:
    """The folder that holds the files sent. The first call comes before any script can change directory."""
    return Path.cwd()


def seed(number: int = 0) -> None:
    """Seeds all randomness, including the generators that the script later creates or reseeds without
    a seed.
    """
    _entropy.seed(number + 1)
    random.seed(number)
    _seeds[:] = [number]
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(number)


@cache
def _install() -> None:
    sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # our own frames are not the program's
    _seed_generators()
    _skip_waiting()
    _find_sent_files()
    console.divert_descriptors()
    codecs.register(lambda name: codecs.lookup("cp1252") if name in ("ansi", "mbcs") else None)  # on Windows
    stand_ins.install()


def _seed_generators() -> None:
    real_seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, _entropy.getrandbits(128) if a is None else a, version)

    def seed_numpy(module: ModuleType) -> None:
        replace(module.bit_generator, randbits=_entropy.getrandbits)
        module.seed(_seeds[0])

    replace(random.Random, seed=seed_repeatably)
    replace(random, seed=vars(random)["_inst"].seed)
    when_imported("numpy.random", seed_numpy)


def really_sleep() -> None:
    """For a program that another process times, since that one's clocks cannot be moved from here."""
    global _is_timed
    _is_timed = True


def _skip_waiting() -> None:
    """`sleep` returns at once, and moves the clocks forward instead."""
    slept, real_sleep = 0.0, time.sleep

    def sleep(seconds: float, /) -> None:
        nonlocal slept
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if _is_timed:
            real_sleep(seconds)
            return
        # A daemon, such as a watchdog, does not hold the script up: it moves the clocks only if all wait.
        if (thread := threading.current_thread()).daemon:
            end = time.monotonic() + seconds
            while thread not in abandoned and time.monotonic() < end and not _all_wait():
                real_sleep(0.001)
            if thread in abandoned:
                raise SystemExit
            seconds = max(0, end - time.monotonic())
        slept += seconds

    def ahead(clock: Callable[[], Any], unit: float) -> Callable[[], Any]:
        # A partial, since a plain function stored on a class would become a method.
        return partial(lambda: (now := clock()) + type(now)(slept * unit))

    replace(time, sleep=sleep)
    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, ahead(getattr(time, name), 1))
        setattr(time, f"{name}_ns", ahead(getattr(time, f"{name}_ns"), 1e9))


def _all_wait() -> bool:
    """Whether each thread that is not a daemon is waiting for another to do something."""
    frames = sys._current_frames()
    for thread in (each for each in threading.enumerate() if not each.daemon):
        frame, calls = frames.get(thread.ident or 0), []
        while frame and frame.f_globals is vars(threading):
            calls.append(frame.f_code.co_name)
            frame = frame.f_back
        if calls[-1:] not in (["wait"], ["wait_for"], ["join"], ["acquire"]):
            return False
    return True


def _find_sent_files() -> None:
    """Patches file access, so that a path that does not exist here is tried again as a file sent under that
    name.
    """

    real_open, real_stat, real_spec = open, os.stat, importlib.util.spec_from_file_location

    def open_sent(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if standard := console.standard_stream(file, mode):
            return standard
        try:
            stream: Any = real_open(file, mode, *more, **options)
        except (FileNotFoundError, PermissionError):
            if "r" not in mode or not (file := _sent_as(file)):
                raise
            stream = real_open(file, mode, *more, **options)
        # With no encoding given, the student's computer used its default, in which it had also saved the
        # file.
        is_default = (more[1] if more[1:] else options.get("encoding")) is None
        if is_default and mode in ("r", "rt") and _is_not_utf8(file):
            stream.reconfigure(encoding="cp1252")
        return stream

    def stat_sent(path: Any, **options: Any) -> os.stat_result:
        try:
            return real_stat(path, **options)
        except (FileNotFoundError, PermissionError):
            if not (found := _sent_as(path)):
                raise
        return real_stat(found, **options)

    def chdir(path: Any, real: Callable[[Any], None] = os.chdir) -> None:
        """Ignores a change to a folder of the student's computer or to the script's own: the files
        are here.
        """
        try:
            real(path)
        except FileNotFoundError:
            folders = {Path(name).parent.absolute() for name in _sent}
            if not FOREIGN_PATH.match(str(path)) and Path(path).absolute() not in folders:
                raise

    def spec_of_sent(name: str, location: Any = None, **options: Any) -> Any:
        return real_spec(name, _sent_as(location) or location, **options)

    def adapt_numpy(module: ModuleType) -> None:
        module._file_openers._file_openers[None] = builtins.open  # `loadtxt` bound the real `open` on import

    # These are partials since, like the built-ins and unlike plain functions, they do not become methods on a
    # class.
    replace(builtins, open=wraps(open)(partial(open_sent)))
    # pathlib asks `text_encoding` for the default, which would hide from `open_sent` that none was given.
    replace(io, open=open, text_encoding=lambda encoding, stacklevel=2: encoding)
    replace(io, open_code=partial(open_sent, mode="rb"))  # for `runpy`
    replace(os, stat=wraps(os.stat)(partial(stat_sent)), chdir=chdir)
    replace(importlib.util, spec_from_file_location=spec_of_sent)
    when_imported("numpy.lib._datasource", adapt_numpy)


def _sent_as(path: object) -> str | None:
    """The submitted file that `path` stands for, if any.

    Case is ignored, as on Windows and macOS. So are folders, which mail loses and which exist only on the
    student's computer.
    """
    if not isinstance(path, str | os.PathLike) or not isinstance(typed := os.fspath(path), str):
        return None
    wanted = _parts(typed.removeprefix(str(home())))
    alike = [name for name in _sent if _parts(name)[-1:] == wanted[-1:]]
    exact = [name for name in alike if _parts(name)[-len(wanted) :] == wanted]
    if alike and not exact and os.access(Path(typed.replace("\\", "/")).parent, os.R_OK):
        return None  # a folder that exists is the one that was meant
    if not (name := min(exact or alike, key=len, default=None)):
        return None
    # Drop parts such as `..` from the name, as the sandbox did when it wrote the file.
    file = home().joinpath(*(part for part in re.split(r"[/\\]", name) if part.strip(". ")))
    if (text := _sent[name]) is not None and not os.access(file, os.F_OK):
        file = home() / file.name
        file.write_text(text, "utf-8")  # scripts are written to disk only when something reads them
    return str(file)


def _is_not_utf8(path: object) -> bool:
    """Whether this is a file that was sent, in a legacy encoding."""
    if not (name := _sent_as(path)) or not os.access(name, os.R_OK):
        return False
    data = Path(name).read_bytes()
    return data.decode(errors="ignore").encode() != data


def _parts(path: str) -> list[str]:
    return [
        part for part in re.split(r"[/\\]", unicodedata.normalize("NFC", path).lower()) if part.strip(".")
    ]
