"""A *trainer* is one of a script's training loops, in one of its settings, that we can run on our
own cases.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, cycle, islice, pairwise
from statistics import mode
from typing import Literal

import numpy as np
from msgspec.structs import replace as amended

from exercises.perceptron import cases
from exercises.perceptron.cases import Case
from exercises.perceptron.layout import Layout, find_layout, layout_by_passes, learnt_variables
from exercises.perceptron.training import Data, Trail, Training
from grader.watching import Breakpoint, LoopTrial, Matrix, Place, Run, Span, Watcher
from reference import perceptron
from reference.perceptron import Example

PROBE_PASSES = 4
CASE_PASSES = 45

# What a visit of the loop covers. A `sweep` is one pass. In a `stream` each turn is an example, and the
# passes follow without a break. In `passes` each turn is a whole pass.
Grain = Literal["sweep", "stream", "passes"]


@dataclass(frozen=True, kw_only=True)
class DataBreakpoint(Breakpoint):
    """A breakpoint at which the script's examples are replaced."""

    data: Data
    resizable: bool = True  # if not, cases are cut or repeated to the size of the script's own data

    def fitted(self, examples: tuple[Example, ...]) -> tuple[Example, ...]:
        return examples if self.resizable else tuple(islice(cycle(examples), self.data.size))

    def trial(self, examples: tuple[Example, ...], steps: int) -> LoopTrial:
        return self.swapping(self.data.swap(examples), steps)


@dataclass(frozen=True, eq=False)
class Trainer:
    breakpoint: DataBreakpoint
    grain: Grain
    layout: Layout
    learnt: list[str]  # the variables that training moves
    rate: float
    probe: Run  # its run on our first case, from the script's own start
    examples: tuple[Example, ...]  # of the probe
    own: list[Run] = field(default_factory=list)  # on the script's own data
    lowered: tuple[int, int] | None = None  # a limit of its own, and the nearer one that long trainings get

    @property
    def width(self) -> int:
        return len(self.examples[0][0])

    @property
    def understood(self) -> bool:
        """Whether it goes through the examples given, and we can explain each of its decisions."""
        visited = self.grain != "sweep" or self.probe.visits[0][0] >= len(self.examples) - 1
        return self.layout.explains and visited

    @property
    def own_crashes(self) -> list[bool]:
        """Whether each of its own runs crashed. A call that we made may have had the wrong arguments."""
        return [run.crash is not None and not self.breakpoint.scenario.call for run in self.own]

    @property
    def watcher(self) -> Watcher:
        return self.breakpoint.watcher

    @property
    def loop(self) -> int:
        return self.breakpoint.address.loop

    @property
    def outer_loop(self) -> int:
        """The loop that decides when to stop."""
        turns = self.probe.traces[-1].address.turns
        return turns[-1][0] if turns and self.grain == "sweep" else self.loop

    @property
    def outer_place(self) -> Place | None:
        return self.watcher.place(self.outer_loop)

    def train(
        self,
        case: Case,
        passes: int,
        *,
        shuffle: bool = False,
        raised: float | None = None,
        logged: tuple[Span, ...] = (),
    ) -> Training | None:
        examples = self.breakpoint.fitted(case.examples)
        start = self.layout.start(tuple(self.rate * w for w in case.start), self.learnt)
        steps = passes * (len(examples) if self.grain in ("sweep", "stream") else 1)
        trial = amended(self.breakpoint.trial(examples, steps), start=start, shuffle=shuffle, raised=raised)
        lowered = self.lowered if passes > CASE_PASSES else None
        run = self.breakpoint.enter(
            amended(trial, lowered=lowered, logged=logged, within=self.grain != "sweep")
        )
        return None if run is None else self.read(run, examples)

    @cached_property
    def probed(self) -> Training:
        return self.read(self.probe, self.examples)

    @cached_property
    def trainings(self) -> list[Training]:
        """Its trainings: the probe, then the separable cases."""
        others = (self.train(case, CASE_PASSES) for case in cases.separable(self.width))
        return [self.probed, *filter(None, others)]

    @cached_property
    def slack(self) -> float:
        """How far rounding may take a weight: half a unit of the last decimal that the probe shows."""
        seen = self.probed.table.after[self.probed.table.moved].ravel().tolist()
        decimals = next((k for k in range(10) if all(abs(w - round(w, k)) < 1e-11 for w in seen)), 10)
        return 0.501 * min(10.0**-decimals, self.rate) + 1e-5 * self.rate

    def read(self, run: Run, examples: tuple[Example, ...]) -> Training:
        """Reads a run as a training. Where only the ends of a pass are seen and match the reference's, that
        supplies the steps between.
        """
        trails: list[Trail] = []
        passes = _passes(run, self.grain, len(examples))
        every = np.concatenate([states for _, states in passes])
        weights = self.layout.weights(run.variables, every)
        for (turns, states), end in zip(passes, accumulate(len(s) for _, s in passes), strict=True):
            trail = Trail(turns, weights[end - len(states) : end])
            if self.grain == "passes" and len(trails) < 50:
                inside = perceptron.one_pass(trail.weights[0], examples, self.rate).weights
                trail = Trail(turns, np.array(inside)) if np.allclose(inside[-1], trail.rows[-1]) else trail
            trails.append(trail)
        return Training(
            run, examples, [trail for trail in trails if trail.turns] or trails[:1], self.layout.order
        )


def _passes(run: Run, grain: Grain, size: int) -> list[tuple[int, Matrix]]:
    """The turns and the states of each pass. The last state stands for the passes that were not recorded."""
    if grain == "sweep":
        return run.visits
    turns, states = run.visits[0]
    stride = size if grain == "stream" else 1
    chunks = [states[first : first + stride + 1] for first in range(0, max(1, len(states) - 1), stride)]
    passes = [(len(chunk) - 1 if grain == "stream" else size, chunk) for chunk in chunks]
    return passes + [(size, states[-1:])] * ((turns + 1 - len(states)) // stride)


def probe(
    point: DataBreakpoint, *, sweep: bool, width: int = 0, carried: bool = True, if_right: bool = False
) -> Trainer | None:
    """Runs the loop on one of our cases, and identifies its weights from what it does. None if it does not
    train.

    With a `width` larger than that of the script's data, columns are added. With `if_right`, a loop that
    plainly breaks the rule is given up at once.
    """
    examples = point.fitted(cases.contrary(width or point.data.width))
    size = len(examples)
    trial = amended(point.trial(examples, PROBE_PASSES * size), within=not sweep)
    run = point.enter(trial)
    given = {new for _, new in point.data.swap(examples).columns[: point.data.width]}
    if run is None or not given <= {column.values for column in run.first.columns}:
        return None
    learnt = learnt_variables(run, carried=carried)
    if not learnt and (stuck := _stuck_at_zero(run)):
        run = point.enter(amended(trial, start=dict.fromkeys(stuck, -0.05))) or run
        learnt = learnt_variables(run, carried=carried)
    elif len(whole := _whole_items(run)) >= 2:
        # Giving them their own values turns an array of integers to floats, as all our other starts do.
        again = point.enter(amended(trial, start=whole))
        if again and not again.crash and not _whole_items(again).keys() >= whole.keys():
            run, learnt = again, learnt_variables(again, carried=carried)
    # A loop that edits the table, say to add a column of ones, changes its last row and learns nothing.
    rows = tuple(f"{column.holder}[-1]" for column in run.first.columns if column.values in given)
    learnt = [name for name in learnt if not name.startswith(rows)]
    if not width and not _trains(run, learnt, point, size, sweep=sweep):
        return None
    grain: Grain = "sweep" if sweep else "stream"
    detailed = [states for turns, states in _passes(run, grain, size) if len(states) == turns + 1 > 1]
    if not detailed:
        return Trainer(point, grain, Layout((None,) * (len(examples[0][0]) + 1)), learnt, 0.01, run, examples)
    layout = find_layout(run.variables, detailed, examples, learnt)
    if if_right and sweep and not (layout.explains and layout.inputs_learnt == len(examples[0][0])):
        return None
    # A small bias may explain the same decisions with either sign, and a threshold is the rarer reading.
    if sweep and (not layout.exact or layout.sign < 0):
        layout = find_layout(
            run.variables, [*detailed, *_from_other_starts(point, run, examples, learnt)], examples, learnt
        )
    # A few turns can be explained by chance. A stream has at least one for each example.
    if not sweep and not (layout.explains and layout.inputs_learnt and run.visits[0][0] >= size - 1):
        layout, rate = layout_by_passes(run.variables, run.visits[0][1], examples, learnt)
        return Trainer(point, "passes", layout, learnt, rate, run, examples)
    if point.data.used and not layout.explains:  # a number of passes may look like a number of rows
        return None
    if sweep and point.resizable and not layout.inputs_learnt and not _follows_size(point, examples):
        return None
    learnt = [
        *learnt,
        *(name for name in layout.variables if name and name not in learnt and _moves(run, name)),
    ]
    trainer = Trainer(point, grain, layout, learnt, 0.01, run, examples)
    return replace(trainer, rate=_rate(trainer.read(run, examples)))


def _stuck_at_zero(run: Run) -> list[str]:
    """Zeros that may be weights: a rule that corrects only one kind of error may never move them."""
    zeros = [name for name, first in zip(run.variables, run.visits[0][1][0], strict=True) if first == 0]
    stuck = [name for name in zeros if not _moves(run, name)]
    return stuck if len(stuck) >= 3 else []


def _whole_items(run: Run) -> dict[str, float]:
    """The first items of each sequence that changes, and holds only whole numbers throughout."""
    states = np.concatenate([states for _, states in run.visits])
    sequences = np.array([name.rpartition("[")[0] for name in run.variables])
    moving = set(sequences[(states != states[0]).any(axis=0)])
    whole = moving - set(sequences[(states != states.round()).any(axis=0)]) - {""}
    firsts = zip(run.variables, sequences, states[0].tolist(), strict=True)
    return {name: first for name, sequence, first in firsts if sequence in whole}


def _trains(run: Run, learnt: list[str], point: DataBreakpoint, size: int, *, sweep: bool) -> bool:
    """Whether the loop goes through the examples, and moves several numbers in one turn.

    A loop over the weights of one correction moves them one at a time, whatever the size of the data.
    """
    turns = max(turns for turns, _ in run.visits)
    columns = [run.variables.index(name) for name in learnt]
    moves = np.nan_to_num(np.concatenate([np.diff(states[:, columns], axis=0) for _, states in run.visits]))
    if not sweep:
        return bool(((moves != moves.round()).sum(axis=1) >= 2).any())
    if point.resizable and run.crash and turns == size < point.data.size:
        return False  # it went on looking for the rest of its own examples
    together = (moves != 0).sum(axis=1).max(initial=0)
    # The less we know about the loop, the more variables must move together: one per input, if its size is
    # fixed.
    fewest = (1 if len(run.visits) > 2 else 2) if point.resizable else point.data.width + (turns != size)
    return bool(together >= fewest) and (size if run.crash else size - 2) <= turns <= size


def _follows_size(point: DataBreakpoint, examples: tuple[Example, ...]) -> bool:
    """Whether the loop's length follows the number of examples. A loop over passes may match it once by
    chance, but not twice.
    """
    fewer = examples[:9]
    run = point.enter(point.trial(fewer, 2 * len(fewer)))
    return run is not None and len(fewer) - 2 <= max(turns for turns, _ in run.visits) <= len(fewer)


def _from_other_starts(
    point: DataBreakpoint, run: Run, examples: tuple[Example, ...], learnt: list[str]
) -> Iterator[Matrix]:
    """The loop's states from other starts, whose decisions separate the variables that its moves do not."""
    for first in range(3):
        start = dict(
            zip(learnt, islice(cycle((0.9, -0.2, 0.5, -0.7, 0.3, 1.1, -0.4)), 2 * first, None), strict=False)
        )
        other = point.enter(amended(point.trial(examples, 2 * len(examples)), start=start))
        if other and other.variables == run.variables:
            yield from (states for turns, states in other.visits if len(states) == turns + 1 > 1)


def _moves(run: Run, name: str) -> bool:
    column = run.variables.index(name)
    return any(a != b for _, states in run.visits for a, b in pairwise(states[:, column]))


def _rate(training: Training) -> float:
    """The size of the first correction, by most of the weights or else by the bias."""
    for step in training.table.moves():
        moves = zip(np.abs(np.subtract(step.after, step.before)), (1, *step.x), strict=True)
        if rates := [float(f"{move / abs(value):.6g}") for move, value in moves if 1e-12 < move < 1e6]:
            return mode(rates)
    return 0.01
