"""Finds a submission's trainers, by probing each loop that holds examples and changes numbers."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as amended

from exercises.perceptron.trainer import DataBreakpoint, Trainer, probe
from exercises.perceptron.training import Data, readings
from grader.watching import (
    Execution,
    Explorer,
    LoopTrace,
    Reach,
    Record,
    Run,
    RunPlan,
    Scenario,
    Watcher,
    identifiers,
    runs_in,
    scenarios,
)

MOST_TRAINERS, MOST_ALIKE = 20, 5  # alike: one loop with different settings
FIRST_LOOK = 4000  # turns after which a loop is cut short, when it need not be seen to end
WHOLE_LOOK = 12_000  # enough for any of the lab's rules to end on XOR


class Guess(NamedTuple):
    """One hypothesis about how a loop trains."""

    sweep: bool  # a visit of the loop is one pass
    resizable: bool  # it follows the size of the data
    carried: bool  # its weights last from pass to pass, which is false of a script that resets them


_GUESSES = (
    Guess(True, True, True),
    Guess(True, False, True),
    Guess(False, True, True),
    Guess(True, True, False),
)


class TrainerKey(NamedTuple):
    """Runs with the same key belong to the same trainer."""

    shape: tuple[object, ...]  # the loop, the loop around it, and the number of inputs
    mode: tuple[object, ...]  # the switch that we set, and whether the run gave up
    settings: tuple[tuple[str, str], ...]


class TrainerSearch(Explorer):
    def __init__(self, watcher: Watcher, guesses: scenarios.Guesses) -> None:
        super().__init__(watcher, guesses)
        self.trainers: dict[Trainer, Reach] = {}
        self._by_key: dict[TrainerKey, Trainer] = {}
        self._loops: dict[int, bool] = {}  # the loops that train, and whether a visit of each is one pass
        self._hurried: set[int] = set()  # the loops that repeat the passes
        self._displays = frozenset(scenarios.display_loops(watcher.scripts))
        self._probed: set[tuple[int, tuple[int, ...], int]] = set()

    def examine(self, scenario: Scenario, reach: Reach) -> Execution:
        if not self._loops and reach is not Reach.FORCED:
            # Unknown loops are only sampled, so a first look need not wait for them to end.
            first = RunPlan(scenario, work=FIRST_LOOK, fewest_turns=3, skipped=self._displays, drawings=False)
            self._find_loops(first, self.watcher.run(first))
        record = self.watcher.run(plan := self._plan(scenario, reach))
        if self._find_loops(plan, record):
            record = self.watcher.run(plan := self._plan(scenario, reach))
        runs = runs_in(record, plan.watched)
        for run in runs:
            if loop := run.around if self._loops[run.first.address.loop] else run.first.address.loop:
                self._hurried.add(loop)
        for run in runs:
            self._adopt(scenario, run, reach)
        return Execution(reach, plan, record)

    def found(self, execution: Execution | None = None) -> bool:
        if execution is None:
            return bool(self.trainers)
        return any(map(self.trainer_of, runs_in(execution.record, frozenset(self._loops))[-1:]))

    def updates(self, tree: ast.Module) -> Iterator[ast.AST]:
        factors = _factors(tree)
        return (node for node in scenarios.nodes_of(tree) if _is_correction(node, factors))

    def unseen_corrections(self) -> list[int]:
        """The lines that could correct a weight, and that no trainer accounts for."""
        points = [trainer.breakpoint for trainer in self.trainers]
        loops = {loop for point in points for loop in (*point.watched, *dict(point.address.turns[-1:]))}
        return self.unseen_updates(
            loops, {at for trainer in self.trainers for at in trainer.probe.record.called}
        )

    def glance(self, scenario: Scenario, also: Iterable[int] = ()) -> Record:
        """A quick run that cuts each training after one pass, which is enough to see its data. The loops
        `also` are watched too.
        """
        plan = self._plan(scenario, Reach.SENT)
        return self.watcher.run(
            amended(plan, watched=plan.watched.union(also), skipped=plan.hurried, drawings=False)
        )

    def maker_of(self, run: Run) -> Trainer | None:
        """The trainer, with exactly these settings, that made this run."""
        made = (
            (trainer, own) for trainer in self.trainers for own in trainer.own if own.record is run.record
        )
        return next((trainer for trainer, own in made if own.trace_indices == run.trace_indices), None)

    def trainer_of(self, run: Run) -> Trainer | None:
        """A trainer with this run's loop and number of inputs."""
        shape = _key(Scenario(0), run).shape
        return next((trainer for key, trainer in self._by_key.items() if key.shape == shape), None)

    def _plan(self, scenario: Scenario, reach: Reach) -> RunPlan:
        plan = RunPlan(scenario, frozenset(self._loops), frozenset(self._hurried))
        if reach is Reach.FORCED:  # it serves only to find trainers
            return amended(plan, work=FIRST_LOOK, drawings=False)
        return amended(plan, work=WHOLE_LOOK) if self._loops else plan

    def _breakpoint(
        self, scenario: Scenario, traces: list[LoopTrace], data: Data, guess: Guess
    ) -> DataBreakpoint:
        turns = traces[0].visits[0].turns
        if not guess.resizable and data.size / 2 <= turns < data.size - 2:
            data = replace(data, used=turns)
        depth, watched = (
            min(trace.depth for trace in traces),
            frozenset(trace.address.loop for trace in traces),
        )
        hurried = frozenset({*self._hurried, *self._loops, *self._displays})
        place = self.watcher, scenario, traces[0].address, depth, watched, hurried
        return DataBreakpoint(*place, data=data, resizable=guess.resizable)

    def _suspects(self, record: Record) -> list[LoopTrace]:
        """The loops to probe, innermost first. Each is probed once for a caller and a number of inputs."""
        suspects = []
        for trace in sorted(record.traces, key=lambda trace: -len(trace.address.turns)):
            for data in readings(trace)[:1] if trace.visits else ():
                states, key = (
                    trace.visits[0].states,
                    (trace.address.loop, trace.address.calls[-1:], data.width),
                )
                changed = sum(a != b for a, b in zip(states[0], states[-1], strict=True))
                # A whole pass may change nothing: its corrections cancel out, or its start is right already.
                whole = trace.visits[0].turns >= data.size - 1 and (trace.address.turns or not self._loops)
                if (changed >= 2 or (whole and len(trace.variables) >= 3)) and key not in self._probed:
                    self._probed.add(key)
                    suspects.append(trace)
        return suspects[:30]

    def _find_loops(self, plan: RunPlan, record: Record) -> bool:
        """Whether this execution shows a training loop that was not known."""
        known, suspects = len(self._loops), self._suspects(record)
        for guess, trace in ((guess, trace) for guess in _GUESSES for trace in suspects):
            loop, enclosing = trace.address.loop, set(dict(trace.address.turns))
            trained = [other.address.turns for other in record.traces if other.address.loop in self._loops]
            if (
                loop in self._loops
                or any(loop in dict(turns) for turns in trained)
                or enclosing & set(self._loops)
            ):
                continue  # it trains, or it lies around or inside a loop that does
            if not guess.sweep and 0 < trace.bound <= readings(trace)[0].width + 2:
                continue  # it goes over the weights
            # Other trainings, and loops left for their length, would be run again for each probe.
            long = {*(turns[-1][0] for turns in trained if turns), *dict(record.cuts).values()}
            for data in readings(trace):
                point = self._breakpoint(plan.scenario, [trace], data, guess)
                point = replace(point, skipped=frozenset(long - enclosing - {loop}), work=plan.work)
                if trainer := probe(point, sweep=guess.sweep, carried=guess.carried):
                    self._loops[loop] = guess.sweep and not _counts_passes(trainer)
                    break
        return len(self._loops) > known

    def _adopt(self, scenario: Scenario, run: Run, reach: Reach) -> None:
        """Assigns the run to its trainer, creating the trainer if it is new."""
        if (
            scenario.call in self.helper_calls
            and len(run.visits) == 1
            and self._loops[run.first.address.loop]
        ):
            return  # one pass may be all that its caller asks of it
        key = _key(scenario, run)
        alike = sum(other[:2] == key[:2] and self.trainers[t] == reach for other, t in self._by_key.items())
        if key not in self._by_key and len(self.trainers) < MOST_TRAINERS and alike < MOST_ALIKE:
            trainer = self._trainer(scenario, run)
            # Arguments that we guessed may have been taken for something else.
            if trainer and (reach is not Reach.FORCED or not scenario.call or self._is_sound(trainer)):
                self._by_key[key], self.trainers[trainer] = trainer, reach
        if key in self._by_key:
            self._by_key[key].own.append(run)

    def _is_sound(self, trainer: Trainer) -> bool:
        """Whether we can tell its decisions, or it is a loop already known, with the same weights."""
        known = {(other.loop, other.layout.variables) for other in self.trainers}
        return trainer.understood or (trainer.loop, trainer.layout.variables) in known

    def _trainer(self, scenario: Scenario, run: Run) -> Trainer | None:
        """The run's trainer, by the first guess that works and the reading of its columns that
        explains most.
        """
        for guess in (guess for guess in _GUESSES if guess.sweep == self._loops[run.first.address.loop]):
            found = []
            for data in readings(run.first):
                point = self._breakpoint(scenario, run.traces, data, guess)
                if trainer := probe(point, sweep=guess.sweep, carried=guess.carried):
                    found.append(trainer if trainer.layout.explains else _narrowed(trainer) or trainer)
                    if found[-1].layout.exact:
                        break
            if found:
                return max(found, key=lambda t: (t.layout.exact, t.layout.inputs_learnt, t.layout.explains))
        return None


def _key(scenario: Scenario, run: Run) -> TrainerKey:
    last, settings, switch = run.traces[-1].address, run.first.settings, scenario.switch
    widths = (data.width for data in readings(run.first)[:1])
    # It gave up if it ended by itself while its last visit was still changing more than a counter.
    moves = np.diff(run.visits[-1][1], axis=0)
    gave_up = run.ending == "done" and bool(((moves != 0) & (moves != 1)).any())
    return TrainerKey(
        (last.loop, tuple(dict(last.turns[-1:])), *widths),
        (None if switch and switch[0] in settings else switch, gave_up),
        tuple(sorted(settings.items())),
    )


def _counts_passes(trainer: Trainer) -> bool:
    """Whether this is really a loop over passes. If it makes as many as there are examples, it looks like a
    sweep of fixed size.
    """
    if trainer.breakpoint.resizable or trainer.layout.exact:
        return False
    whole = probe(replace(trainer.breakpoint, resizable=True), sweep=False)
    return whole is not None and whole.layout.explains


def _narrowed(trainer: Trainer) -> Trainer | None:
    """The same loop given only the columns that it uses, if it can reach more."""
    data = trainer.breakpoint.data
    weights = zip(data.inputs, trainer.layout.variables[1:], strict=True)
    used = tuple(column for column, name in weights if name in trainer.learnt)
    pairs = [data.inputs[first : first + 2] for first in range(0, data.width - 1, 2)]
    for inputs in (inputs for inputs in dict.fromkeys([used, *pairs]) if 2 <= len(inputs) < data.width):
        point = replace(trainer.breakpoint, data=Data(inputs, data.labels))
        if (narrow := probe(point, sweep=trainer.grain == "sweep")) and narrow.layout.explains:
            return narrow
    return None


# What the correction of a weight looks like, in code that has not run


def _factors(tree: ast.Module) -> set[str]:
    """The names that the script multiplies by something. Its weights are among them, but not its sums."""
    operands: list[ast.expr] = []
    for node in scenarios.nodes_of(tree):
        match node:
            case ast.BinOp(op=ast.Mult() | ast.MatMult()):
                operands += node.left, node.right
            case ast.Call(func=ast.Attribute(attr="dot" | "matmul" | "inner", value=owner)):
                operands += owner, *node.args
    return set(map(_variable, operands)) - {""}


def _variable(node: ast.expr) -> str:
    """`self.w` for `self.w[1:].T`, and nothing for a computed value."""
    if isinstance(node, ast.Subscript) or (isinstance(node, ast.Attribute) and node.attr == "T"):
        return _variable(node.value)
    return ast.unparse(node) if isinstance(node, ast.Name | ast.Attribute) else ""


def _is_correction(node: ast.AST, factors: set[str]) -> bool:
    """Whether this looks like the correction of a weight, rather than the plain sum of a dot product."""
    match node:
        case ast.ListComp(elt=value) | ast.GeneratorExp(elt=value) | ast.Return(value=ast.expr() as value):
            # `w - rate * d * x`: a product of three, added or subtracted
            sums = (part for part in ast.walk(value) if type(getattr(part, "op", None)) in (ast.Add, ast.Sub))
            moves = (getattr(part, "right", None) for part in sums)
            return any(isinstance(getattr(getattr(move, "left", 0), "op", 0), ast.Mult) for move in moves)
        case ast.AugAssign(target=target, value=value, op=op):
            pass
        case ast.Assign(targets=[target, *_], value=value):
            op = getattr(value, "op", ast.Pow())
            if {*identifiers(target), *identifiers(target, ast.Store)}.isdisjoint(identifiers(value)):
                return False
        case _:
            return False
    kinds = [type(part) for part in ast.walk(value)]
    added = value if isinstance(node, ast.AugAssign) else None
    if isinstance(getattr(value, "left", added), ast.List):
        return False  # a list is being filled, unlike in `w = [w[0] + d, w[1] + d * x[0], ...]`
    if isinstance(op, ast.Add | ast.Sub) and _variable(target) in factors and ast.Constant not in kinds:
        return True  # `w += move`, where the product was worked out earlier
    several = kinds.count(ast.Mult) > 1 or ast.ListComp in kinds
    return ast.Mult in kinds and (not isinstance(target, ast.Name) or several or isinstance(op, ast.Sub))
