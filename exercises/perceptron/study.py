"""Explores a submission: runs it in more and more ways, and collects its trainers."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
from msgspec.structs import replace as amended

from exercises.perceptron.data import Data, readings
from exercises.perceptron.runs import Run, runs_in
from exercises.perceptron.trainer import Door, Trainer, probe
from exercises.perceptron.updates import updates
from grader.watching import Crash, LoopTrace, Record, RunPlan, Scenario, Watcher, scenarios

MOST_TRAINERS, MOST_ALIKE = 20, 5  # alike: one loop with different settings
MOST_SCENARIOS = 24  # of each kind


class Reach(IntEnum):
    """How far from the script as sent we had to go."""

    SENT = 0
    TYPED = 1  # other answers to its questions, or another value for a setting at its top
    COMMENTED = 2  # a call that it keeps in a comment
    FORCED = 3  # a parameter or a call that it never uses


@dataclass(frozen=True)
class Sighting:
    reach: Reach
    plan: RunPlan
    record: Record


@dataclass
class Study:
    watcher: Watcher
    guesses: scenarios.Guesses
    sightings: list[Sighting] = field(default_factory=list)
    trainers: dict[Trainer, Reach] = field(default_factory=dict)
    _sweeps: dict[int, bool] = field(default_factory=dict)  # the training loops; is a visit one pass?
    _hurried: set[int] = field(default_factory=set)
    _helpers: set[str] = field(default_factory=set)  # guessed calls of functions that others call
    _refused: set[tuple[int, tuple[int, ...], int]] = field(default_factory=set)
    _known: dict[tuple[object, ...], Trainer] = field(default_factory=dict)

    @property
    def crashes(self) -> list[Crash]:
        """Those of the script as sent."""
        return [crash for s in self.sightings if s.reach is Reach.SENT for crash in s.record.crashes]

    def explore(self) -> Iterator[None]:
        """Yields whenever there is something new to judge, so that the caller can stop once all passes."""
        scripts = self.watcher.scripts
        queue = [(scenario, self._see(scenario, Reach.SENT)) for scenario in scenarios.as_sent(scripts)]
        mains = [scenario for scenario, _ in queue]
        yield
        tried: set[tuple[str, int]] = set()
        for scenario, record in queue:
            for other in scenarios.other_answers(scenario, record, tried):
                if other.answers[-1] not in tried and len(queue) < MOST_SCENARIOS:
                    tried.add(other.answers[-1])
                    queue.append((other, self._see(other, Reach.TYPED)))
                    yield
        switches = scenarios.switches(scripts, self.guesses)[:MOST_SCENARIOS]
        for switch in (switch for switch in switches if switch.top_level):
            for main in mains:
                self._see(amended(main, switch=(switch.name, switch.value)), Reach.TYPED)
            yield
        functions = scenarios.looping_functions(scripts, updates)[:8]
        for function in functions:
            mains += self._call(function, functions)
            yield
        for switch in (switch for switch in switches if not switch.top_level):
            for main in mains[:4]:
                self._see(amended(main, switch=(switch.name, switch.value)), Reach.FORCED)
            yield

    def _call(
        self, function: scenarios.LoopingFunction, functions: list[scenarios.LoopingFunction]
    ) -> list[Scenario]:
        """Calls a function as the student's comments do and, if it has still not worked, as we guess."""
        for scenario in scenarios.commented_calls(function, self.watcher.scripts):
            self._see(scenario, Reach.COMMENTED)
        if self.trainers and any(
            function.location in s.record.called and self._worked(s) for s in self.sightings
        ):
            return []
        # It is called after the first execution that loads its file and trains, to borrow arguments from.
        loading = [
            s for s in self.sightings if not s.plan.scenario.call and function.entry in s.record.loaded
        ]
        host = max(loading, key=lambda s: bool(runs_in(s.record, s.plan.watched)), default=None)
        used = [other for other in functions if host and other.location in host.record.called]
        after = host.plan.scenario if host else Scenario(function.entry)
        helper = any(other.calls(function) for other in functions if other is not function)
        for scenario in scenarios.guessed_calls(after, function, used, self.guesses):
            self._helpers |= {scenario.call} if helper else set()
            runs = runs_in(self._see(scenario, Reach.FORCED), frozenset(self._sweeps))
            if self._worked(self.sightings[-1]) and runs and self.trainer_of(runs[-1]):
                return [scenario]
        return []

    def _worked(self, sighting: Sighting) -> bool:
        record = sighting.record
        if sighting.plan.scenario.call:
            return not record.call_failed
        return not record.crashes or (bool(self.trainers) and not any(c.loops for c in record.crashes))

    def glance(self, scenario: Scenario) -> Record:
        """An execution that leaves each training after one pass: enough to see its data."""
        hurried = frozenset(self._hurried)
        return self.watcher.run(amended(self._plan(scenario), skipped=hurried, drawings=False))

    def _plan(self, scenario: Scenario) -> RunPlan:
        return RunPlan(scenario, frozenset(self._sweeps), frozenset(self._hurried))

    def _see(self, scenario: Scenario, reach: Reach) -> Record:
        plan = self._plan(scenario)
        record = self.watcher.run(plan)
        if self._find_loops(scenario, record):
            plan = self._plan(scenario)
            record = self.watcher.run(plan)
        self.sightings.append(Sighting(reach, plan, record))
        runs = runs_in(record, plan.watched)
        for run in runs:
            loop = run.around if self._sweeps[run.first.address.loop] else run.first.address.loop
            self._hurried |= {loop} if loop else set()
        for run in runs:
            self._adopt(scenario, run, reach)
        return record

    def _door(self, scenario: Scenario, series: list[LoopTrace], data: Data, *, resizable: bool) -> Door:
        turns = series[0].visits[0].turns
        if not resizable and data.size / 2 <= turns < data.size - 2:
            data = replace(data, used=turns)
        watched = frozenset(one.address.loop for one in series)
        depth = min(one.depth for one in series)
        hurried = frozenset(self._hurried)
        return Door(self.watcher, scenario, series[0].address, depth, data, watched, hurried, resizable)

    def _find_loops(self, scenario: Scenario, record: Record) -> bool:
        """Probes the loops that hold examples and change numbers, and notes those that train."""
        sampled = [series for series in record.traces if series.visits and readings(series)]

        suspects: dict[tuple[int, tuple[int, ...], int], LoopTrace] = {}
        for series in sorted(sampled, key=lambda series: -len(series.address.turns)):
            changed = sum(a != b for a, b in zip(*(series.visits[0].states[i] for i in (0, -1)), strict=True))
            key = series.address.loop, series.address.calls[-1:], readings(series)[0].width
            # The corrections of a pass may cancel out, or its start be right already.
            whole = series.visits[0].turns >= readings(series)[0].size - 1
            repeated = whole and (series.address.turns or not self._sweeps)
            if (changed >= 2 or (repeated and len(series.variables) >= 3)) and key not in self._refused:
                suspects.setdefault(key, series)
        self._refused.update(suspects)
        known = len(self._sweeps)
        for sweep, resizable, carried in _ATTEMPTS:
            for series in list(suspects.values())[:30]:
                enclosing = {loop for loop, _ in series.address.turns}
                trained = [one for one in record.traces if one.address.loop in self._sweeps]
                around = {loop for one in trained for loop, _ in one.address.turns}
                if series.address.loop in {*self._sweeps, *around} or not enclosing.isdisjoint(self._sweeps):
                    continue
                if not sweep and 0 < series.bound <= readings(series)[0].width + 2:
                    continue
                # Other trainings, and loops left for their length, would be run again for each probe.
                repeating = {loop for one in trained for loop, _ in one.address.turns[-1:]}
                long = (repeating | {loop for _, loop in record.cuts}) - enclosing - {series.address.loop}
                plain = (
                    self._door(scenario, [series], data, resizable=resizable) for data in readings(series)
                )
                doors = (replace(door, skipped=frozenset(long)) for door in plain)
                if trainer := next(
                    filter(None, (probe(d, sweep=sweep, carried=carried) for d in doors)), None
                ):
                    self._sweeps[series.address.loop] = sweep and not _counts_passes(trainer)
        return len(self._sweeps) > known

    def maker_of(self, run: Run) -> Trainer | None:
        """The trainer, with its very settings, that made this run."""
        same = (
            t
            for t in self.trainers
            for r in t.own
            if r.record is run.record and r.trace_indices == run.trace_indices
        )
        return next(same, None)

    def trainer_of(self, run: Run) -> Trainer | None:
        """The trainer that made this run or, failing that, one with the same loop and inputs."""
        shape = _setting(Scenario(0), run)[:3]
        return next((trainer for key, trainer in self._known.items() if key[:3] == shape), None)

    def _adopt(self, scenario: Scenario, run: Run, reach: Reach) -> None:
        """Runs of one loop with the same settings and the same number of inputs are one trainer's."""
        if scenario.call in self._helpers and len(run.visits) == 1 and self._sweeps[run.first.address.loop]:
            return  # one pass may be all that its caller asks of it
        key = _setting(scenario, run)
        alike = [
            k
            for k, t in self._known.items()
            if k[:3] == key[:3] and self.trainers[t] == reach and k[3] == key[3]
        ]
        if self._known.get(key) is None and len(self.trainers) < MOST_TRAINERS and len(alike) < MOST_ALIKE:
            trainer = self._trainer(scenario, run)
            # Arguments that we guessed may have been taken for something else.
            if trainer and (reach is not Reach.FORCED or not scenario.call or self._is_sound(trainer)):
                self._known[key], self.trainers[trainer] = trainer, reach
        if trainer := self._known.get(key):
            trainer.own.append(run)

    def _is_sound(self, trainer: Trainer) -> bool:
        """Whether we can tell its decisions, or it is a loop already known, with the same weights."""
        known = {(t.door.address.loop, t.layout.variables) for t in self.trainers}
        return trainer.understood or (trainer.door.address.loop, trainer.layout.variables) in known

    def _trainer(self, scenario: Scenario, run: Run) -> Trainer | None:
        sweep = self._sweeps[run.first.address.loop]
        for _, resizable, carried in (attempt for attempt in _ATTEMPTS if attempt[0] == sweep):
            found = []
            for data in readings(run.first):
                door = self._door(scenario, run.traces, data, resizable=resizable)
                if trainer := probe(door, sweep=sweep, carried=carried):
                    found.append(trainer if trainer.layout.explains else _narrowed(trainer) or trainer)
                    if found[-1].layout.exact:
                        break
            if found:
                return max(found, key=lambda t: (t.layout.exact, t.layout.inputs_learnt, t.layout.explains))
        return None


# Is a visit one pass? Does the loop follow the size of the data? Must its state last from pass to pass?
_ATTEMPTS = ((True, True, True), (True, False, True), (False, True, True), (True, True, False))


def _counts_passes(trainer: Trainer) -> bool:
    """A loop that makes as many passes as there are examples looks like a sweep of a fixed size."""
    if trainer.door.resizable or trainer.layout.exact:
        return False
    whole = probe(replace(trainer.door, resizable=True), sweep=False)
    return whole is not None and whole.layout.explains


def _setting(scenario: Scenario, run: Run) -> tuple[object, ...]:
    last, settings, switch = run.traces[-1].address, run.first.settings, scenario.switch
    shape = [data.width for data in readings(run.first)[:1]]
    return (
        last.loop,
        tuple(loop for loop, _ in last.turns[-1:]),
        tuple(shape),
        (None if switch and switch[0] in settings else switch, _gives_up(run)),
        *sorted(settings.items()),
    )


def _gives_up(run: Run) -> bool:
    """Whether the run ended by itself while its last visit was still changing things."""
    moves = np.diff(run.visits[-1][1], axis=0)
    return run.ending == "done" and bool(((moves != 0) & (moves != 1)).any())


def _narrowed(trainer: Trainer) -> Trainer | None:
    """The same loop given only the columns that it uses, if it can reach more."""
    door = trainer.door
    used = [
        old
        for old, slot in zip(door.data.inputs, trainer.layout.variables[1:], strict=True)
        if slot in trainer.learnt
    ]
    pairs = [door.data.inputs[first : first + 2] for first in range(0, door.data.width - 1, 2)]
    for inputs in dict.fromkeys([tuple(used), *pairs]):
        if 2 <= len(inputs) < door.data.width:
            narrow = probe(replace(door, data=Data(inputs, door.data.labels)), sweep=trainer.grain == "sweep")
            if narrow and narrow.layout.explains:
                return narrow
    return None
