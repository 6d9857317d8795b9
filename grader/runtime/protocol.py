"""What the function check and its guest say to each other."""

from typing import Any, Literal

from msgspec import Struct

SCRIPT = "__main__"  # in place of a function's name: run the whole script, on the one argument as its input


class Source(Struct, frozen=True):
    file: str
    modules: tuple[str, ...]  # the names under which it can be imported
    text: str


class Load(Struct, frozen=True, tag=True):
    sources: tuple[Source, ...]  # the first is the program
    wanted: tuple[str, ...]  # the published functions; without any, the program is not imported
    lean: bool = False  # run nothing but imports, definitions and constants


class RunError(Struct, frozen=True):
    """Why there is no result. `lacks` is a missing library or file, and `wall` a wait that never ended."""

    kind: Literal["raised", "lacks", "steps", "input", "memory", "cpu", "wall", "output", "exit", "protocol"]
    error: str = ""
    text: str = ""
    file: str = ""
    line: int = 0

    @property
    def costly(self) -> bool:
        return self.kind not in ("raised", "lacks", "input")


class Signature(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...]  # those that can be given by position
    required: int
    open_ended: bool = False
    file: str = ""
    line: int = 0


class Loaded(Struct, frozen=True):
    functions: tuple[Signature, ...] = ()
    forgiven: tuple[RunError, ...] = ()  # in code that only tries the functions out, or that lacks something
    serious: tuple[RunError, ...] = ()
    cpu_seconds: float = 0


class Call(Struct, frozen=True, array_like=True):
    function: str
    arguments: bytes  # a packed list, as JSON
    steps: int
    fresh: bool = False  # the program is loaded again first


class Batch(Struct, frozen=True, tag=True):
    calls: list[Call]


class Outcome(Struct, frozen=True, omit_defaults=True):
    value: Any = None  # packed
    changed: list[Any] | None = None  # the packed arguments, if the call altered them
    files: dict[str, bytes] = {}  # what it wrote in the files that it was given
    printed: str = ""
    unprompted: tuple[str, ...] = ()  # a script's output, less what may be its prompts
    starved: bool = False  # the script ended by reading past its input
    trouble: RunError | None = None


class Replies(Struct, frozen=True):
    outcomes: list[Outcome]  # of the first calls of the batch, at least one
    cpu_seconds: float  # since the program was loaded
