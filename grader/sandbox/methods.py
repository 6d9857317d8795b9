"""Finds the best way to run a child that this machine offers."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.sandbox.wire import Method

SANDBOX_EXEC = "/usr/bin/sandbox-exec"


def choose(unconfined: bool) -> Method:
    """The method to use. `GRADER_SANDBOX` overrides the choice, but the canary still tests it like
    any other.
    """
    if forced := os.environ.get("GRADER_SANDBOX"):
        if forced not in tuple(Method):
            raise UserError(say("sandbox.no-method", name=forced, known=tuple(map(str, Method))))
        return Method(forced)
    if sys.platform == "darwin" and not unconfined and Path(SANDBOX_EXEC).exists():
        return Method.SANDBOX_EXEC
    if sys.platform != "linux" or not hasattr(os, "fork"):
        return Method.PORTABLE
    if unconfined or not _has_seccomp():
        return Method.FORK
    if _has_landlock():
        return Method.LANDLOCK
    return Method.NOBODY if os.geteuid() == 0 else Method.FORK


def lacking() -> Iterator[Message]:
    """What a Linux machine would need in order to confine."""
    if sys.platform == "linux":
        if not _has_seccomp():
            yield say("sandbox.gap.no-seccomp")
        if not _has_landlock():
            yield say("sandbox.gap.no-landlock")


def _has_landlock() -> bool:
    import ctypes

    import landlock

    ctypes.set_errno(0)  # the library takes any errno left by an earlier call for its own
    try:
        return bool(landlock.landlock_abi_version() > 0)
    except OSError:
        return False


def _has_seccomp() -> bool:
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return False
    return True
