"""Finds a script's state: the variables of a loop that follow the lab's step, or a mistaken one."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice

import numpy as np
from msgspec.structs import replace as amended

from grader.checks.watch import scenarios
from grader.checks.watch.explorer import Execution, Explorer, Reach
from grader.checks.watch.layouts import MOST_LAYOUTS, Layout, Snapshots
from grader.checks.watch.method import EXACT, BoundAlgorithm
from grader.checks.watch.printed import readings
from grader.checks.watch.stopping import has_exit
from grader.checks.watch.trajectory import Trajectory
from grader.checks.watch.watcher import Watcher
from grader.model.scripts import Script
from grader.runtime.loops.protocol import Address, LoopTrace, RunPlan, Scenario, Visit

MOST_TRAJECTORIES = 60  # of one execution
# What prompts and parameters are called, in English and in French without its accents.
_THRESHOLD = r"seuil|eps|tol|thresh|prec|delta|erreur|error"
_MOST = r"max|iter|epoch|epoq|tours|limit"
_CHOICE = r"taux|rate|\bpas\b|step|alpha|\beta\b|η|\blr\b|vitesse"
_START = r"depart|start|init|guess|premier|first|\b[a-z]_?0\b"
_MENU = r"choi(x|ce)|menu|option|\b[oy] ?/ ?n|oui|yes|appu|press|quit"


class Search(Explorer):
    """The search. `confirmations` test whether the script prints or draws what candidate states imply, the
    surest first.
    """

    def __init__(
        self, watcher: Watcher, method: BoundAlgorithm, confirmations: Sequence[Callable[[Trajectory], bool]]
    ) -> None:
        super().__init__(watcher, _arguments(watcher, method))
        self.method, self._confirmations = method, confirmations
        self.trajectories: list[Trajectory] = []
        self.unexplained: list[Snapshots] = []  # loops that compute something, in which no state was found
        self.unconfirmed: list[Trajectory] = []  # the likeliest state of each such execution

    def found(self, execution: Execution | None = None) -> bool:
        return any(execution is None or each.execution is execution for each in self.trajectories)

    def wants_unused_code(self) -> bool:
        """Only if nothing was found: an unused right function does not make up for wrong code that the script
        runs.
        """
        return not self.trajectories

    def examine(self, scenario: Scenario, reach: Reach) -> Execution:
        return self.survey(RunPlan(scenario, survey=True), reach)

    def survey(self, plan: RunPlan, reach: Reach) -> Execution:
        execution = Execution(reach, plan, self.watcher.run(plan))
        loops = self._loops(execution)
        found = self._following(execution, loops, Snapshots.likely)
        found = found or self._following(execution, loops, Snapshots.unlikely)
        # Arguments that we guessed may have been taken for something else.
        if reach is Reach.FORCED and plan.scenario.call:
            found = [each for each in found if each.is_right or self._confirmations[0](each)]
        elif not found:
            found = (
                self._rearranged(execution, loops)
                or self._unstored(execution, loops)
                or self._in_output(execution)
                or self._unnamed(execution, loops)
            )
            self.unexplained += [] if found else [each for each in loops.values() if each.computed]
        if found and not any(each.restarts for each in found):
            found = self._wrong_at_first(found[0], loops) or found
        self.trajectories += found
        return execution

    def has_right_steps(self) -> bool:
        """A quick look: whether, as sent, the likeliest variables of some loop follow the lab's step."""
        for scenario in scenarios.as_sent(self.watcher.scripts):
            plan = RunPlan(scenario, survey=True, drawings=False)
            execution = Execution(Reach.SENT, plan, self.watcher.run(plan))
            for index, loop in self._loops(execution).items():
                if _fitting(self._candidates(execution, index, loop, loop.likely(self.method.shape)), ""):
                    return True
        return False

    def _loops(self, execution: Execution) -> dict[int, Snapshots]:
        return {
            index: Snapshots(trace, self.method.is_integral)
            for index, trace in enumerate(execution.record.traces)
            if trace.visits and not self._is_sweep(trace)
        }

    def _is_sweep(self, trace: LoopTrace) -> bool:
        """Whether it is an inner loop that goes once through the data, or through the rows of the state."""
        if not trace.address.turns or trace.visits[0].turns not in {*self.method.sizes, *self.method.shape}:
            return False
        return not has_exit(scenarios.statement_at(self.watcher.scripts, trace.address.loop))

    def prints_right_steps(self, execution: Execution) -> bool:
        """Whether the output shows right steps, wherever the script keeps its state."""
        method, size = self.method, self.method.starts[0].size
        if method.algorithm.choices:
            return False
        for _, numbers, units in readings(execution.record.printed):
            if method.shape:  # a line may begin with a counter
                picks = [np.arange(4 * width).reshape(4, width)[:, -size:] for width in (size, size + 1)]
            else:  # a list may mix the states with their indices
                picks = [np.flatnonzero(numbers != numbers.round())[:4]]
            for pick in (each for each in picks if len(each) > 2 and each.max() < len(numbers)):
                states = numbers[pick].reshape(len(pick), *method.shape)
                slack = 3 * units[pick].reshape(len(pick), -1).max(axis=1)[1:] + 1e-12 * method.unit
                gaps = [
                    abs(method.after(method.usual, states[:n]) - states[n]).max() for n in range(1, len(pick))
                ]
                if (gaps <= slack).all() and abs(states[1] - states[0]).max() > 10 * slack[0]:
                    return True
        return False

    def prints_solution(self, execution: Execution) -> bool:
        solution, printed = self.method.solution, readings(execution.record.printed)
        return solution is not None and all(
            any(
                ((abs(numbers - value) <= units + 1e-6) & (units < 0.02)).any()
                for _, numbers, units in printed
            )
            for value in solution.ravel()
        )

    def _candidates(
        self, execution: Execution, index: int, loop: Snapshots, layouts: Sequence[Layout]
    ) -> list[Trajectory]:
        method = _with_own_data(self.method, loop.trace) if layouts else self.method
        made = (Trajectory(self.watcher, method, execution, index, loop, layout, None) for layout in layouts)
        return [each for each in made if len(each.steps) > 1]

    def _following(
        self,
        execution: Execution,
        loops: dict[int, Snapshots],
        layouts: Callable[[Snapshots, tuple[int, ...]], list[Layout]],
    ) -> list[Trajectory]:
        """The layouts of each loop that follow a known step. Loops nested in such a loop are its helpers, and
        are skipped.
        """
        found: list[Trajectory] = []
        for index, loop in loops.items():
            outer = {each.trace.address.loop for each in found}
            if len(found) < MOST_TRAJECTORIES and outer.isdisjoint(dict(loop.trace.address.turns)):
                best = _best(self._candidates(execution, index, loop, layouts(loop, self.method.shape)))
                found += [each for each in best if not self._is_one_step(each)]
        return found

    def _is_one_step(self, run: Trajectory) -> bool:
        """Whether it is an inner loop that spends all its turns on one step, perhaps right by chance."""
        address = run.trace.address
        if not address.turns or run.turns < 3 or (run.fit and run.fit.steps > 1):
            return False
        return not has_exit(scenarios.statement_at(self.watcher.scripts, address.loop))

    def _wrong_at_first(self, run: Trajectory, loops: dict[int, Snapshots]) -> list[Trajectory]:
        """What `run` follows may be a copy that misses the first step, after which a wrong step is right by
        chance. Finds the variables that it copies, if their step is wrong from both their start and ours.
        """
        for index, loop in loops.items() if run.fit else ():
            layout = loop.one_turn_before(run.steps)
            for each in self._candidates(run.execution, index, loop, [layout] if layout else []):
                if not _fitting([each], ""):
                    # Its test may refuse the lab's starts, as when an interval's ends are held the other way.
                    near = None if self.method.is_integral else each.restart(each.steps[:2].mean(axis=0))
                    if not all(map(each.fit_of, filter(None, (*each.restarts, near)))):
                        return [each]
        return []

    def _rearranged(self, execution: Execution, loops: dict[int, Snapshots]) -> list[Trajectory]:
        """Finds a state of four to six separate variables, in whatever order the script has them."""
        method = self.method
        if len(method.shape) != 1 or not 4 <= method.shape[0] <= 6 or method.algorithm.choices:
            return []
        for index, loop in islice(((n, each) for n, each in loops.items() if len(each.rows) > 3), 3):
            first = ((each, loop.of(each, method.shape)) for each in loop.in_any_order(method.shape[0]))
            layouts = [each for each, states in first if states is not None and method.may_follow(states)]
            if found := _best(self._candidates(execution, index, loop, layouts[:MOST_LAYOUTS])):
                return found
        return []

    def _unstored(self, execution: Execution, loops: dict[int, Snapshots]) -> list[Trajectory]:
        """Finds a loop that computes the next state without storing it back, and so ends at once or
        is stuck.
        """
        for index, loop in loops.items():
            pairs = [] if loop.trace.address.turns else loop.old_and_new(self.method.shape)
            made = (
                Trajectory(self.watcher, self.method, execution, index, loop, a, None, b) for a, b in pairs
            )
            if loop.trace.visits[0].turns <= 1:
                if found := _fitting([each for each in made if len(each.steps) > 1], ""):
                    return found[:1]
            elif not loop.computed and (stuck := next(filter(_is_stuck, made), None)):
                return [replace(stuck, layout=stuck.unstored or (), unstored=None)]
        return []

    def _in_output(self, execution: Execution) -> list[Trajectory]:
        """A state of one number may be out of sight, as in a string or a sum, and yet be printed."""
        record = execution.record
        if self.method.shape or record.cuts or record.crashes or "/" not in self.source:
            return []
        # What ends the run is read from the longest loop, if there is one.
        loops = [trace for trace in record.traces if trace.visits and not trace.address.turns]
        for at, numbers, _ in readings(record.printed):
            trace = max(
                loops, key=lambda t: t.visits[0].turns, default=LoopTrace(Address(at, (), ()), (), (), {}, 0)
            )
            visit = Visit(len(numbers) - 1, [number.tobytes() for number in numbers])
            loop = Snapshots(
                amended(trace, variables=("",), carried=0, visits=[visit]), self.method.is_integral
            )
            found = _fitting(self._candidates(execution, -1, loop, [("",)]), "")
            if found and found[0].fit and found[0].fit.steps >= 2:
                return found
        return []

    def _unnamed(self, execution: Execution, loops: dict[int, Snapshots]) -> list[Trajectory]:
        """Finds states that follow no known step, by what the script prints or draws of them."""
        shape, solution = self.method.shape, self.method.solution

        @cache
        def ranked(layouts: Callable[[Snapshots, tuple[int, ...]], list[Layout]]) -> list[Trajectory]:
            each = (
                self._candidates(execution, n, loop, layouts(loop, shape)[:30]) for n, loop in loops.items()
            )
            return sorted(filter(_may_be_state, chain.from_iterable(each)), key=rank)[:40]

        def rank(run: Trajectory) -> tuple[bool, int, float]:
            """A sort key that prefers a state that exists from the start, is carried by an outer loop, and
            ends near the solution.
            """
            gap = 0.0 if solution is None else abs(self.method.aligned(run.final, solution) - solution).max()
            is_carried = run.snapshots.carried.issuperset(run.layout) and np.isfinite(run.states[0]).all()
            return not is_carried, len(run.trace.address.turns), float(np.nan_to_num(gap, nan=np.inf))

        likely = ranked(Snapshots.likely)
        if self.prints_right_steps(execution):
            return []
        for confirms in self._confirmations:
            for layouts in (Snapshots.likely, Snapshots.unlikely):
                if found := next((run for run in ranked(layouts) if confirms(run)), None):
                    return [found]
        self.unconfirmed += (likely or ranked(Snapshots.unlikely))[:1]
        # With a one-number state and no data, there is no other way to hold the state, such as on another
        # scale.
        return likely[:1] if likely and not shape and not self.method.data and not rank(likely[0])[0] else []


def _may_be_state(run: Trajectory) -> bool:
    return run.snapshots.counters.isdisjoint(run.layout) and not run.snapshots.repeats_itself(run.layout)


def _is_stuck(run: Trajectory) -> bool:
    """Whether the first step is right, although the loop never moves on from its result."""
    new = run.snapshots.of(run.unstored or (), run.method.shape)
    return new is not None and run.method.fit("", np.array([run.states[0], new[1]])).holds


def _best(candidates: list[Trajectory]) -> list[Trajectory]:
    """The candidates that follow the best-fitting step, which is the lab's if that fits exactly.

    There may be several, such as the previous value and the new one.
    """
    carried = [each for each in candidates if each.snapshots.carried.issuperset(each.layout)]
    if 0 < len(carried) < len(candidates):
        # Searching every layout for every mistake is costly, so mistakes are sought only in the likeliest
        # layouts.
        return _best(carried) or _fitting([each for each in candidates if each not in carried], "")
    best: list[Trajectory] = []
    for mistake in candidates[0].method.steps if candidates else ():
        fitted = _fitting(candidates, mistake)
        if fitted and (not best or _error(fitted) < _error(best) / 10):
            best = fitted
        if best and _error(best) <= EXACT:
            break
    return best


def _fitting(candidates: list[Trajectory], mistake: str) -> list[Trajectory]:
    found: list[Trajectory] = []
    for rank, each in enumerate(candidates):
        if found and (len(found) == 3 or not each.snapshots.carried.issuperset(each.layout)):
            break
        if (fit := each.method.fit(mistake, each.steps, ties=rank < 8 and not mistake)).holds:
            found.append(replace(each, fit=fit))
    return found


def _error(fitted: list[Trajectory]) -> float:
    return min(each.fit.error for each in fitted if each.fit)


def _with_own_data(method: BoundAlgorithm, trace: LoopTrace) -> BoundAlgorithm:
    """The algorithm with the script's own copy of the data, since a typo in the data is not an error in the
    algorithm.
    """
    data = dict(method.data)
    for name, value in method.data.items():
        if isinstance(value, np.ndarray) and value.ndim in (1, 2):
            columns = value.reshape(len(value), -1).T.copy()
            held = [np.array(each.values) for each in trace.columns if len(each.values) == len(value)]
            for column in columns if held else ():
                nearest = max(held, key=lambda values: int(np.isclose(values, column).sum()))
                if (~np.isclose(nearest, column)).sum() in range(1, len(value) // 5 + 1):
                    column[:] = nearest
                    data[name] = columns.T.reshape(value.shape)
    return method if all(data[name] is method.data[name] for name in data) else replace(method, data=data)


def prompts(method: BoundAlgorithm, scripts: Sequence[Script]) -> dict[str, Sequence[str]]:
    """What to answer to `input()`, by the first pattern that the prompt matches."""
    algorithm = method.algorithm
    start = [f"{number:g}" for number in method.starts[0].ravel()]
    choices = {rf"\b{name}\b": [str(value)] for name, value in algorithm.choices.items()}
    usual = {_CHOICE: next(iter(choices.values()))} if choices else {}
    stock = {_MENU: [], _MOST: ["1000"], _THRESHOLD: ["1e-6"], **usual, _START: start}
    answers = {**algorithm.prompts, **choices, **stock, r"\b[a-z] ?[=:?]": start}
    if any(re.search(r"float\(\s*input", script.source) for script in scripts):
        answers[r"[a-z]{3}"] = ["0.001", *start]  # a small number serves as a rate, a threshold or a start
    # Several numbers may be asked for at once, and the script may have a default.
    return {
        pattern: list(dict.fromkeys([*each, " ".join(each), ",".join(each), ""])) if each else []
        for pattern, each in answers.items()
    }


def _arguments(watcher: Watcher, method: BoundAlgorithm) -> scenarios.Guesses:
    """What to pass to a function that nothing calls: the script's value of that name, or one of the lab's."""
    algorithm = method.algorithm
    bodies = [node for _, tree in scenarios.trees(watcher.scripts) for node in tree.body]
    functions = [
        node.name for node in bodies if isinstance(node, ast.FunctionDef) and len(node.args.args) == 1
    ]
    own = {rf"^{re.escape(name.lower())}:": [name] for name in _bound_in(bodies)}
    data = {rf"^{name}": _literals(value) for name, value in method.data.items()}
    tables = [text for texts in data.values() for text in texts]
    start = _literals(method.starts[0])
    numbers = [repr(number) for number in method.starts[0].ravel().tolist()]
    choices = [repr(value) for value in algorithm.choices.values()]
    stock = {
        rf"^({_THRESHOLD})": ["1e-6"],
        rf"{_MOST}|^n:": ["1000"],
        **({"|".join([_CHOICE, *algorithm.choices]): choices} if choices else {}),
        **({r"^(d?f|g|deriv|fonc|func|grad)|callable": functions} if functions else {}),
        rf"{_START}": [*start, *numbers[:1]],
        **data,
        r"^[a-z]\d?:( float| )?$": [*numbers[:1], *start, *tables],
        "": [*tables, *start, *choices, "1e-6"],
    }
    return {**algorithm.arguments, **own, **{key: values for key, values in stock.items() if key not in own}}


def _bound_in(statements: Sequence[ast.stmt]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            names = (
                each for target in node.targets for each in ast.walk(target) if isinstance(each, ast.Name)
            )
            yield from (name.id for name in names)


def _literals(value: object) -> list[str]:
    """The value as source code: as a list, then as an array."""
    if not isinstance(value, np.ndarray | np.floating):
        return [repr(value)]
    text = repr(value.tolist())
    return [text, f'__import__("numpy").array({text})'] if value.ndim else [text]
