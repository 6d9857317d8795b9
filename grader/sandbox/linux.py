"""Confinement on Linux, which a forked child applies to itself before it is given any student code."""

import ctypes
import math
import os
import resource
import signal
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.sandbox import wire
from grader.sandbox.limits import MB
from grader.sandbox.wire import Method

if TYPE_CHECKING:
    from landlock import FSAccess, Ruleset

NOBODY = 65534
MAX_OPEN_FILES = 64
_MOST_HELD_OPEN = 500  # half of the usual limit on open files

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = ctypes.c_int, *[ctypes.c_ulong] * 4
_capget, _capset = _libc.capget, _libc.capset
_CapabilityHeader = ctypes.c_uint32 * 2
_CapabilitySets = ctypes.c_uint32 * 6  # effective, permitted and inheritable: low words, then high words


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Jail:
    """The confinement rules, built once in the server and entered by each child."""

    def __init__(self, settings: wire.Settings) -> None:
        self._method = settings.method
        self._server = os.getpid()
        self._files = _FileRules(settings) if settings.method is Method.LANDLOCK else None
        self._filter = None
        if settings.method is not Method.FORK:
            from grader.sandbox.syscalls import Filter

            self._filter = Filter()

    @property
    def descriptors(self) -> list[int]:
        """Those that a child must keep until `enter`, which closes them."""
        return [self._files.shared._fd] if self._files and self._files.shared else []

    def enter(self, setup: wire.Setup) -> None:
        _set_limits(setup)
        if self._files:
            self._files.apply(setup.scratch)
            _drop_capabilities()
        elif self._method is Method.NOBODY:
            _become_nobody(setup.scratch)
        # This must follow the change of user, which would clear it.
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != self._server:
            os._exit(1)
        if self._filter:
            code = self._filter.for_process(os.getpid())
            program = _FilterProgram(len(code) // 8, code)
            _prctl(_PR_SET_NO_NEW_PRIVS, 1)
            _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))


class _FileRules:
    """Landlock's rules. They number hundreds where a library folder holds a hidden course, so they come in
    two layers, and only what both allow is allowed.

    The `shared` layer is built once. It is exact, except that it opens /proc and all the scratch folders. A
    child's own layer closes those, and takes each library folder whole.
    """

    def __init__(self, settings: wire.Settings) -> None:
        from landlock import FSAccess as Access
        from landlock import Ruleset

        _hold_open_on_9p((*settings.listable, *settings.readable))
        ctypes.set_errno(0)  # the library takes any errno left by an earlier call for its own
        known = Access.all()  # older kernels know fewer
        read, write = Access.READ_FILE | Access.READ_DIR, Access.WRITE_FILE | Access.TRUNCATE
        change = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
        self._new, self._in_scratch = partial(Ruleset, known), known & (read | write | change)

        def rules(readable: Iterable[str], *more: str) -> list[tuple[str, Access]]:
            return [
                *((path, read if Path(path).is_dir() else Access.READ_FILE) for path in readable),
                *((path, Access.READ_FILE) for path in more),
                *((path, Access.READ_DIR) for path in settings.listable),
                (os.devnull, known & (Access.READ_FILE | write)),
            ]

        self.shared: Ruleset | None = None
        readable, whole = settings.readable, tuple(f"{folder.rstrip('/')}/" for folder in settings.listable)
        # If the scratch folders are inside a library folder, a child's own layer would leave them all open.
        if not f"{settings.folder}/".startswith(whole):
            with suppress(OSError):  # each child then builds all the rules, and reports what fails
                self.shared = self._ruleset(rules(readable, "/proc"), settings.folder)
                readable = (*settings.listable, *(path for path in readable if not path.startswith(whole)))
        self._own = rules(readable, "/proc/self/maps")

    def apply(self, scratch: str) -> None:
        # scikit-learn reads this. It stays open because /proc would otherwise forget the inode of the rule.
        os.open("/proc/self/maps", os.O_PATH)
        for ruleset in filter(None, (self.shared, self._ruleset(self._own, scratch))):
            ruleset.apply()
            os.close(ruleset._fd)  # through it, student code could add to the rules of later children

    def _ruleset(self, rules: Iterable[tuple[str, "FSAccess"]], scratch: str) -> "Ruleset":
        ctypes.set_errno(0)
        ruleset = self._new()
        for path, rights in (*rules, (scratch, self._in_scratch)):
            with suppress(FileNotFoundError):
                ruleset.allow(path, rules=rights)
        return ruleset


def _hold_open_on_9p(paths: Sequence[str]) -> None:
    """A rule is tied to an inode. 9p, which WSL2 uses for /mnt/c, makes a new inode at each lookup unless
    some process has the path open, so the server holds them for its children.
    """
    devices = devices_on_9p(Path("/proc/self/mountinfo").read_text(errors="replace"))
    for path in paths[: _MOST_HELD_OPEN if devices else 0]:
        with suppress(OSError):
            if Path(path).stat().st_dev in devices:
                os.open(path, os.O_PATH)


def devices_on_9p(mountinfo: str) -> set[int]:
    """A line gives `major:minor` as its third field, and the type of file system after a lone dash."""
    numbers = (line.split()[2].split(":") for line in mountinfo.splitlines() if " - 9p " in line)
    return {os.makedev(int(major), int(minor)) for major, minor in numbers}


def _set_limits(setup: wire.Setup) -> None:
    sizes = os.open("/proc/self/statm", os.O_RDONLY)
    inherited = int(os.read(sizes, 100).split()[0]) * resource.getpagesize()
    os.close(sizes)
    for name, value in (
        (resource.RLIMIT_AS, inherited + int(setup.limits.memory_mb * MB)),
        # The watchdog is more precise. This ends a child whose grader is suspended.
        (resource.RLIMIT_CPU, math.ceil(setup.limits.cpu_seconds) + 1),
        (resource.RLIMIT_FSIZE, setup.file_bytes),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_SIGPENDING, 64),  # shared by all of the user's processes
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(name)[1]
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(name, (allowed, allowed))


def _drop_capabilities() -> None:
    """Drops root's capabilities, except that of reading a Python owned by another user, which Landlock still
    bounds.
    """
    header, sets = _CapabilityHeader(_CAPABILITY_VERSION_3, 0), _CapabilitySets()
    _checked(_capget(header, sets))
    kept = sets[0] & _CAP_DAC_READ_SEARCH
    _checked(_capset(header, _CapabilitySets(kept, kept)))


def _become_nobody(scratch: str) -> None:
    os.chown(scratch, NOBODY, NOBODY)
    os.setgroups([])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, NOBODY)


def _prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_libc.prctl(option, first, second, 0, 0))


def _checked(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
