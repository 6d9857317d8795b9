"""What the grader asks of a watched script, and what comes back.

A *spot* is a line of a script as one number: `file index * LINES + line`. A loop is known by its spot.
"""

from array import array
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from grader.runtime.protocol import Lack

LINES = 1_000_000
MOST_UNLISTED = 30_000

Numbers = tuple[float, ...]
Ending = Literal["done", "cut", "crash"]


class Hint(Struct, frozen=True):
    """Values worth trying where a prompt or a name matches `pattern` (lower case, no accents)."""

    pattern: str
    values: tuple[str, ...]


class Scenario(Struct, frozen=True):
    """One way to start a submission."""

    entry: int  # index of the file to run
    answers: tuple[tuple[str, int], ...] = ()  # for a question's key, the first of its answers to give
    switch: tuple[str, str] | None = None  # a name, and the constant to read in its place
    # A statement to run afterwards. In it, `_argument_(spot, name)` is what a function first received.
    call: str = ""
    home: int = 0  # index of the file whose names that statement uses


class Address(Struct, frozen=True):
    """A moment that can be found again in another execution."""

    loop: int
    calls: tuple[int, ...]  # the spots of the calls under way, outermost first
    turns: tuple[tuple[int, int], ...]  # the loops under way, and the turn that each is at


class Swap(Struct, frozen=True):
    """Columns to replace by content, wherever they are held. The old have one length, the new another."""

    columns: tuple[tuple[Numbers, Numbers], ...]
    width: int  # the first `width` columns stand side by side
    extra: tuple[Numbers, ...] = ()  # columns to add beside those


class Trial(Struct, frozen=True):
    """Pause the script at `door`, change what it holds, and watch what follows."""

    door: Address
    swap: Swap
    steps: int  # stop the script after this many turns of watched loops
    depth: int | None = None  # swap already on entering the function that is this many calls deep
    start: dict[str, float] = {}  # values to give to slots
    raised: float | None = None  # in comparisons, read this number as a huge one
    within: bool = False  # note comparisons inside the watched loop, not around it
    shuffle: bool = False  # let shuffles act after the door; otherwise they keep the order


class Plan(Struct, frozen=True):
    scenario: Scenario
    watched: frozenset[int] = frozenset()  # loops to record in full; without a trial, others are sampled
    hurried: frozenset[int] = frozenset()  # loops to leave after one turn, before the door or the call
    work: int = 30_000  # turns, inner loops included, after which a loop is left
    until_cut: bool = False  # `work` is for the whole execution, which ends there
    trial: Trial | None = None
    skipped: frozenset[int] = frozenset()  # loops to leave after one turn, past the door too
    drawings: bool = True  # whether to record what is drawn


class RecordRun(Struct, frozen=True):
    """The request for one execution, which a `Record` answers."""

    handler: ClassVar[str] = "grader.runtime.loops.program:record_run"

    plan: Plan
    prompts: tuple[Hint, ...]


class Column(Struct, frozen=True):
    holder: str  # the table that it is part of, or its own name
    values: Numbers


class Visit(Struct, frozen=True, array_like=True):
    """One execution of a loop. Its states are the slots before each turn and at the end.

    Once a series is long, or when it is only sampled, the states in between are left out.
    """

    turns: int
    packed: list[bytes]  # each state as C doubles

    @property
    def states(self) -> list[list[float]]:
        return [array("d", state).tolist() for state in self.packed]


class Series(Struct):
    """Consecutive visits of one loop, from the same enclosing loop."""

    address: Address
    slots: tuple[str, ...]  # the small numbers that the loop carries from turn to turn
    columns: tuple[Column, ...]  # the long ones that it can reach
    settings: dict[str, str]  # the flags that the script tests, as they stood
    depth: int  # how many calls deep the enclosing loop is, or this one if there is none
    visits: list[Visit] = []
    unlisted: Annotated[int, Meta(ge=0, le=MOST_UNLISTED)] = 0  # visits before the last that were not kept
    ending: Ending = "done"
    closed: bool = False  # the enclosing loop ended before another series began
    bound: int = 0  # the length of the range that this loop or the enclosing one runs over, whichever is more

    def __post_init__(self) -> None:
        size = {8 * len(self.slots)}
        if any(set(map(len, visit.packed)) != size for visit in self.visits):
            raise ValueError("the states do not fit the slots")


class Printed(Struct, frozen=True, array_like=True):
    clock: int  # how many series had begun
    spot: int
    text: str


class Drawn(Struct, frozen=True, array_like=True):
    """`grid` has a value in `shades` at each point. `other` is a call that the recorder cannot read.

    A `symbol` is a short text. If it has no colour, the text stands for one.
    """

    clock: int
    spot: int
    axes: int
    kind: Literal["points", "symbol", "line", "grid", "other"]
    points: list[tuple[float, float]]
    shades: list[float] = []
    colours: list[str] = []
    faint: bool = False


class Crash(Struct, frozen=True):
    clock: int
    spot: int
    error: str
    text: str
    loops: tuple[int, ...]  # the loops that it broke out of
    provoked: bool  # it came after a loop that we left or an answer that we made up
    lacks: str = ""  # the module or file that was not there
    lack: Lack | None = None  # the cause in full, unless it is a file that was not sent


class Question(Struct):
    key: str
    answers: tuple[str, ...]
    given: list[int] = []


class Record(Struct):
    series: list[Series] = []
    printed: list[Printed] = []
    drawn: list[Drawn] = []
    crashes: list[Crash] = []
    cuts: list[tuple[int, int]] = []  # clock and spot of each loop left for running too long
    compared: dict[int, list[tuple[float, float]]] = {}  # in a trial, by spot
    questions: list[Question] = []
    loaded: set[int] = set()  # indices of the files run or imported
    called: set[int] = set()  # spots of the functions entered
    call_failed: bool = False  # the scenario's own call crashed
    swapped: bool = False  # the door was reached
    shuffled: bool = False
