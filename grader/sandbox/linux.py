"""Confinement on Linux, which a forked child applies to itself before it is given any student code."""

import ctypes
import math
import os
import resource
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader.sandbox import wire
from grader.sandbox.limits import MB
from grader.sandbox.methods import Method

if TYPE_CHECKING:
    from landlock import Ruleset

NOBODY = 65534
MAX_OPEN_FILES = 64
_MOST_HELD_OPEN = 500  # half of the usual limit on open files

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Jail:
    """The confinement rules, built once in the server and entered by each child."""

    def __init__(self, settings: wire.Settings) -> None:
        self._settings = settings
        self._server = os.getpid()
        self._shared: Ruleset | None = None
        if settings.method is not Method.FORK:
            from grader.sandbox.syscalls import Filter

            self._filter = Filter()
        if settings.method is Method.LANDLOCK:
            self._folders = [path for path in settings.readable if Path(path).is_dir()]
            self._files = [path for path in settings.readable if path not in self._folders]
            # A rule is tied to an inode. 9p, which WSL2 uses for /mnt/c, makes a new inode at each
            # lookup unless some process has the path open, so the server holds them for its children.
            devices = devices_on_9p(Path("/proc/self/mountinfo").read_text(errors="replace"))
            for path in (*settings.listable, *settings.readable)[: _MOST_HELD_OPEN if devices else 0]:
                with suppress(OSError):
                    if Path(path).stat().st_dev in devices:
                        os.open(path, os.O_PATH)
            with suppress(OSError):  # each child then builds all the rules, and reports what fails
                self._share_rules()

    @property
    def descriptors(self) -> list[int]:
        """Those that a child must keep until `enter`, which closes them."""
        return [self._shared._fd] if self._shared else []

    def enter(self, setup: wire.Setup) -> None:
        method = self._settings.method
        _set_limits(setup)
        if method is Method.LANDLOCK:
            self._restrict_files(setup.scratch)
            _drop_capabilities()
        elif method is Method.NOBODY:
            _become_nobody(setup.scratch)
        # This must follow the change of user, which would clear it.
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != self._server:
            os._exit(1)
        if method is not Method.FORK:
            code = self._filter.for_process(os.getpid())
            program = _FilterProgram(len(code) // 8, code)
            _prctl(_PR_SET_NO_NEW_PRIVS, 1)
            _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))

    def _share_rules(self) -> None:
        """Builds once the rules for the readable paths, which number hundreds where a library folder holds a
        hidden course.

        Landlock allows only what every layer allows. This layer is exact, except that it opens /proc and all
        the scratch folders. A child's own layer closes those, and takes each library folder whole.
        """
        settings = self._settings
        whole = tuple(f"{folder.rstrip('/')}/" for folder in settings.listable)
        if f"{settings.folder}/".startswith(whole):
            return  # the child's own layer would leave the other scratch folders open
        self._shared = _ruleset(self._folders, [*self._files, "/proc"], settings.listable, settings.folder)
        self._folders = [*settings.listable, *(path for path in self._folders if not path.startswith(whole))]
        self._files = [path for path in self._files if not path.startswith(whole)]

    def _restrict_files(self, scratch: str) -> None:
        # scikit-learn reads this. It stays open because /proc would otherwise forget the inode of the rule.
        os.open("/proc/self/maps", os.O_PATH)
        own = _ruleset(self._folders, [*self._files, "/proc/self/maps"], self._settings.listable, scratch)
        for ruleset in filter(None, (self._shared, own)):
            ruleset.apply()
            os.close(ruleset._fd)  # through it, student code could add to the rules of later children


def _ruleset(
    folders: Sequence[str], files: Sequence[str], listable: Sequence[str], scratch: str
) -> "Ruleset":
    from landlock import FSAccess as Access
    from landlock import Ruleset

    ctypes.set_errno(0)  # the library takes any errno left by an earlier call for its own
    ruleset = Ruleset()
    read = Access.READ_FILE | Access.READ_DIR
    write = Access.WRITE_FILE | Access.TRUNCATE
    change = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
    for paths, rights in (
        (folders, read),
        (files, Access.READ_FILE),
        (listable, Access.READ_DIR),
        ([os.devnull], Access.READ_FILE | write),
        ([scratch], read | write | change),
    ):
        known = rights & ruleset.restrict_rules  # older kernels know fewer
        for path in paths:
            with suppress(FileNotFoundError):
                ruleset.allow(path, rules=known)
    return ruleset


def devices_on_9p(mountinfo: str) -> set[int]:
    """A line gives `major:minor` as its third field, and the type of file system after a lone dash."""
    numbers = (line.split()[2].split(":") for line in mountinfo.splitlines() if " - 9p " in line)
    return {os.makedev(int(major), int(minor)) for major, minor in numbers}


def _set_limits(setup: wire.Setup) -> None:
    inherited = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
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
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()  # effective, permitted and inheritable: low words, then high words
    _checked(_libc.capget(header, sets))
    kept = sets[0] & _CAP_DAC_READ_SEARCH
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _become_nobody(scratch: str) -> None:
    os.chown(scratch, NOBODY, NOBODY)
    os.setgroups([])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, NOBODY)


def _prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_libc.prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))))


def _checked(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
