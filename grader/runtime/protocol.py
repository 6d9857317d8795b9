"""The requests and replies that the client and the guest exchange."""

import marshal
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any, ClassVar, Literal, Protocol

from msgspec import Struct, field, json

from grader.model.notebooks import Cell
from grader.model.values import unpack

MOST_PRINTED = 4000  # characters that are kept of what one operation on a class prints
SCRIPT = "__main__"  # as a call's function name: run the whole script, with the one argument as its input
MARSHAL = 2  # the last version whose bytes depend on the values alone, and not on which of them are shared
_LONGEST_PLAIN = 10_000  # bytes; with the size of the cache, this bounds its memory
_OTHER_TAG = re.compile(rb'\{"(?!tuple"|dict")')


class Request(Protocol):
    """A msgspec struct that a guest can answer."""

    handler: ClassVar[str]  # `module:function`, which takes the `LoadedProgram` and the request


class Source(Struct, frozen=True):
    file: str
    modules: tuple[str, ...]  # the names under which it can be imported
    text: str
    cells: tuple[Cell, ...] = ()  # a notebook's


class Load(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.definitions:load"

    sources: tuple[Source, ...]  # the first is the program
    wanted: tuple[str, ...] = ()  # the published functions; without any, the program is not imported
    lean: bool = False  # run nothing but imports, definitions and constants
    files: tuple[str, ...] = ()  # the names of the data files next to it; the session fills this in


class Lack(Struct, frozen=True):
    """Something that the student's computer had or allowed, and this machine does not."""

    what: Literal[
        "module", "file", "display", "locale", "permission", "open-files", "system", "older", "newer"
    ]
    name: str = ""  # of the module or the path, or of the library in another version


class RunError(Struct, frozen=True):
    """Why a call has no result. The kind `lacks` means that something is absent, and `wall` that a wait never
    ended.
    """

    kind: Literal["raised", "lacks", "steps", "input", "memory", "cpu", "wall", "output", "exit", "protocol"]
    error: str = ""  # the name of the exception's class
    text: str = ""
    file: str = ""
    line: int = 0
    bases: tuple[str, ...] = ()  # the names of the classes that it inherits from
    lack: Lack | None = None  # if the machine is to blame, and not the student

    @property
    def costly(self) -> bool:
        return self.kind not in ("raised", "lacks", "input")

    def is_one_of(self, errors: Collection[str]) -> str:
        """The first of `errors` that is the exception's class or one of its bases, nearest first. Empty if
        none is.
        """
        return next((name for name in (self.error, *self.bases) if name in errors), "")


class Signature(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...]  # those that can be given by position
    required: int
    open_ended: bool = False
    file: str = ""
    line: int = 0


class Loaded(Struct, frozen=True):
    functions: tuple[Signature, ...] = ()
    # errors in statements that only try the functions out, or that lack something
    forgiven: tuple[RunError, ...] = ()
    serious: tuple[RunError, ...] = ()
    cpu_seconds: float = 0


class Call(Struct, frozen=True, array_like=True, omit_defaults=True):
    function: str
    arguments: bytes  # a packed list, as JSON
    steps: int
    fresh: bool = False  # the program is loaded again first
    items: int = 0  # if the result is an iterator, only so many of its items are taken
    draw: int = 0  # unless 0, randomness is seeded first, from this number and the arguments
    is_class: bool = False  # the arguments are lines of Python that use this class, run after a fresh load
    counts_scans: bool = False  # loops inside built-ins take steps too
    prints: bool = False  # all that it prints is kept, not just the beginning


class Batch(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.calls:perform"

    calls: list[Call]
    plain: list[bytes] = []  # optional: the `plain_arguments` of each call, which spare the child some work


@lru_cache(maxsize=8192)
def _marshalled(arguments: bytes) -> bytes:
    return b"" if _OTHER_TAG.search(arguments) else marshal.dumps(unpack(json.decode(arguments)), MARSHAL)


def plain_arguments(call: Call) -> bytes:
    """A call's arguments as `marshal` writes them, which is many times quicker to read than packed ones.

    Empty if they are long, or hold more than scalars, lists, tuples and dictionaries. Such bytes are only
    sent to a child, and never read from one.
    """
    return _marshalled(call.arguments) if len(call.arguments) < _LONGEST_PLAIN else b""


class Outcome(Struct, frozen=True, omit_defaults=True):
    value: Any = None  # packed
    changed: list[Any] | None = None  # the packed arguments, if the call altered them
    files: dict[str, bytes] = {}  # what it wrote in the files that it was given
    printed: str = ""
    unprompted: tuple[str, ...] = ()  # a script's output, less what may be its prompts, or with its colours
    starved: bool = False  # the script ended by reading past its input
    run_error: RunError | None = field(default=None, name="trouble")  # its name in stored packs
    skipped: RunError | None = None  # a statement or a cell passed over, which may explain a wrong result
    kind: str = ""  # the value's real type, if it was packed as a list: `generator`, `range`...
    unasked: str | None = None  # a script's output, less the text that is surely a prompt, if it has any
    # whether the value holds one `item` twice, or is or holds part of an `argument`, that could be changed
    aliases: tuple[Literal["item", "argument"], ...] = ()
    lines: tuple["Outcome", ...] = ()  # for a class, the outcome of each line, up to one that meets a limit


class Replies(Struct, frozen=True):
    outcomes: list[Outcome]  # of the first calls of the batch, at least one
    cpu_seconds: float  # since the child's first program was loaded
