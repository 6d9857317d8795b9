"""The requests that the grader makes of a watched script, and the records that come back.

A loop is identified by its location: see `runtime.stack`. A *visit* is one execution of a loop, a *turn* one
execution of its body, and a *trace* the record of consecutive visits. A `trace_index` dates an event, as the
number of traces begun before it.

A *trial* is an execution that is paused at a *breakpoint* to change the script's data or variables. A
*survey* is one that records the first turns of every loop.
"""

from array import array
from collections.abc import Callable
from itertools import chain
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from grader.runtime.figures.description import Captions
from grader.runtime.figures.description import Drawn as Drawn
from grader.runtime.protocol import Lack

MOST_UNLISTED = 30_000
WORK = 30_000
MOVING = "…"  # in a variable's name, marks a history's index that advances at each turn
FEWEST_TURNS = 20  # a loop with no more turns may run over a few long experiments

Numbers = tuple[float, ...]
Span = tuple[int, int, int, int]  # of an expression: its location and column, then its last line and column
ValueLog = dict[int, dict[int, list[float]]]  # by the index of a span, then by turn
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
    # A statement to run after the script. In it, `_argument_(location, name)` is the first value that a
    # function received for that parameter.
    call: str = ""
    home: int = 0  # index of the file whose names that statement uses


class Address(Struct, frozen=True):
    """A point in an execution, described so that another execution can stop at the same point."""

    loop: int
    calls: tuple[int, ...]  # the locations of the calls under way, outermost first
    turns: tuple[tuple[int, int], ...]  # the loops under way, and the turn that each is at

    def shifted(self, at: Callable[[int], int]) -> "Address":
        return Address(
            at(self.loop), tuple(map(at, self.calls)), tuple((at(loop), n) for loop, n in self.turns)
        )


class Swap(Struct, frozen=True):
    """Columns of data to replace wherever the script holds them, as pairs of the old values and the new.

    All the old columns have the same length, and so do all the new ones.
    """

    columns: tuple[tuple[Numbers, Numbers], ...]
    width: int  # the first `width` columns are adjacent in the script's table
    extra: tuple[Numbers, ...] = ()  # columns to insert after those


class LoopTrial(Struct, frozen=True):
    """Pause the script at a breakpoint, change what it holds, and watch what follows."""

    at: Address
    swap: Swap | None
    steps: int  # stop the script after this many turns of watched loops
    depth: int | None = None  # swap already on entering the function that is this many calls deep
    start: dict[str, float] = {}  # values to give to variables
    raised: float | None = None  # in comparisons, read this number as a huge one
    lowered: tuple[int, int] | None = None  # in comparisons and ranges, read this limit as that one
    within: bool = False  # note comparisons inside the watched loop, not around it
    ends_with_loop: bool = False  # stop the script as soon as that loop has run out or been left
    shuffle: bool = False  # let shuffles act after the breakpoint; otherwise they keep the order
    logged: tuple[Span, ...] = ()  # expressions whose values in the loop are recorded


class RunPlan(Struct, frozen=True):
    scenario: Scenario
    watched: frozenset[int] = frozenset()  # loops to record in full; without a trial, others are sampled
    hurried: frozenset[int] = frozenset()  # loops to leave after one turn, before the breakpoint or the call
    work: int = WORK  # turns, inner loops included, after which a loop is cut short
    fewest_turns: int = FEWEST_TURNS  # before that, unless each of them is a visit of a watched loop
    until_cut: bool = False  # `work` then limits the whole execution, which stops there
    trial: LoopTrial | None = None
    skipped: frozenset[int] = frozenset()  # loops to leave after one turn, past the breakpoint too
    drawings: bool = True  # whether to record what is drawn
    survey: bool = False  # record the first visits of every loop and recursion, or a trial's: see survey.py


class RecordRun(Struct, frozen=True):
    """The request for one execution, which a `Record` answers."""

    handler: ClassVar[str] = "grader.runtime.loops.program:record_run"

    plan: RunPlan
    prompts: tuple[Hint, ...]


class Column(Struct, frozen=True):
    holder: str  # the table that it is part of, or its own name
    values: Numbers


class Visit(Struct, frozen=True, array_like=True, gc=False):
    """One execution of a loop. Its states are the variables' values before each turn and at the end.

    Once a trace is long, or when it is only sampled, only the first and last states are kept.
    """

    turns: int
    packed: list[bytes]  # each state as C doubles

    @property
    def states(self) -> list[list[float]]:
        return [array("d", state).tolist() for state in self.packed]


class LoopTrace(Struct):
    """Consecutive visits of one loop, from the same enclosing loop."""

    address: Address
    variables: tuple[str, ...]  # names of the scalars that the loop carries from turn to turn
    columns: tuple[Column, ...]  # the columns of data that it can reach
    settings: dict[str, str]  # the values of the flags that the script tests
    depth: int  # how many calls deep the enclosing loop is, or this one if there is none
    visits: list[Visit] = []
    unlisted: Annotated[int, Meta(ge=0, le=MOST_UNLISTED)] = 0  # visits before the last that were not kept
    ending: Ending = "done"
    closed: bool = False  # the enclosing loop ended before another trace began
    bound: int = 0  # the longer of the ranges that this loop and the enclosing one run over
    # In a survey:
    carried: int = 0  # how many of the first variables a turn reads before it writes them
    compared: list[tuple[float, float]] = []  # the last numbers that the loop compared

    def __post_init__(self) -> None:
        states = list(map(attrgetter("packed"), self.visits))
        if not all(states) or set(map(len, chain.from_iterable(states))) - {8 * len(self.variables)}:
            raise ValueError("the states do not fit the variables")


class Printed(Struct, frozen=True, array_like=True, gc=False):
    trace_index: int
    location: int
    text: str


class Crash(Struct, frozen=True):
    trace_index: int
    location: int
    error: str
    text: str
    loops: tuple[int, ...]  # the loops that it broke out of
    provoked: bool  # it followed a loop that we cut short or an answer that we made up
    lacks: str = ""  # the module or file that was not there
    lack: Lack | None = None  # the cause in full, unless it is a file that was not sent


class Prompt(Struct):
    key: str
    answers: tuple[str, ...]
    given: list[int] = []


class Record(Struct):
    traces: list[LoopTrace] = []
    printed: list[Printed] = []
    drawn: list[Drawn] = []
    captions: dict[int, Captions] = {}  # by axes
    crashes: list[Crash] = []
    cuts: list[tuple[int, int]] = []  # trace index and location of each loop cut short for running too long
    compared: dict[int, list[tuple[float, float]]] = {}  # in a trial, by location
    questions: list[Prompt] = []
    loaded: set[int] = set()  # indices of the files run or imported
    called: set[int] = set()  # locations of the functions entered
    call_failed: bool = False  # the scenario's own call crashed
    swapped: bool = False  # the breakpoint was reached
    shuffled: bool = False
    logged: ValueLog = {}
