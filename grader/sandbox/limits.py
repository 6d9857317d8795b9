"""A child's resource limits, and the errors that running one can raise."""

from typing import Literal

from msgspec import Struct

MB = 2**20

Cause = Literal["cpu", "memory", "wall", "output", "exit", "protocol"]


class Limits(Struct, frozen=True, kw_only=True):
    """Each limit covers a child's whole life. What it takes to start the child is not counted."""

    cpu_seconds: float = 10
    wall_seconds: float = 120  # time spent in calls; a backstop for code that waits
    memory_mb: float = 512
    scratch_mb: float = 16  # beyond the files that the child was given
    reply_mb: float = 4  # for each reply; a hostile one takes some 80 times its size to decode

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if not 0 < getattr(self, name) < 1e9:
                raise ValueError(f"{name} must be a positive number, not {getattr(self, name)}")


class Stopped(Exception):  # noqa: N818
    """The child met a limit, ended or broke the protocol, and is now dead.

    `detail` is for debugging a guest. Student code can write it, and it may quote a hidden request.
    """

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause: Cause = cause
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}" if self.detail else self.cause


class SandboxFault(Exception):  # noqa: N818
    """The grader's own fault. It must never cost a student anything."""


class ConfinementFault(SandboxFault):
    """The system refused to confine a child, which therefore ran nothing."""
