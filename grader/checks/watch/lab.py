"""Judges the criteria of a lab that is written as an `Algorithm` with properties."""

import ast
import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache, partial

import numpy as np
from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.watch import drawing, printing, scenarios, stepping, stopping
from grader.checks.watch.explorer import Reach
from grader.checks.watch.method import EXACT, Array, BoundAlgorithm, method_of, quietly
from grader.checks.watch.search import Search, prompts
from grader.checks.watch.spec import STOPS_EARLY, WatchCriterion
from grader.checks.watch.step_lines import step_lines
from grader.checks.watch.trajectory import RESTART_TURNS, Trajectory
from grader.checks.watch.watcher import Watcher, watch
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.instrument import is_recursive
from grader.runtime.loops.protocol import LoopTrace

PATIENT_WORK = 1_500_000  # turns and calls, for a script that is only slow
GLANCE_WORK = 1500  # enough for the first few steps
_BEST_FIRST = (Status.PASS, Status.REVIEW, Status.FAIL)


def judge(job: Job, criteria: Mapping[str, WatchCriterion]) -> dict[str, Verdict]:
    """Judges `criteria`, which all have the same algorithm."""
    method = _method(job.course, job.exercise.id, next(iter(criteria)))
    with quietly(), watch(job, prompts(method, job.scripts)) as watcher:
        lab = _Lab(job.exercise, criteria, Search(watcher, method, _confirmations(method, criteria.values())))
        for _ in lab.search.explore():
            verdicts = lab.verdicts()
            if any(verdict.status is not Status.PASS for verdict in verdicts.values()) and lab.look_longer():
                verdicts = lab.verdicts()
            if all(verdict.status is Status.PASS for verdict in verdicts.values()):
                break
        for key in (key for key, each in criteria.items() if each.property == "steps"):
            watcher.offer_retest(key, partial(_steps_rightly, lab.search))
    return verdicts


def _steps_rightly(search: Search, watcher: Watcher) -> bool:
    """Whether an edited script's first steps are the lab's, in the loop that was found or else in any."""
    with quietly():
        if search.trajectories:
            run = search.trajectories[0].edited(watcher)
            return bool(run and run.is_right and stepping.steps(run).status is not Status.FAIL)
        return Search(
            dataclasses.replace(watcher, most_work=GLANCE_WORK), search.method, ()
        ).has_right_steps()


def check_functions(course: Course, exercise: Exercise, key: str) -> None:
    """Raises a `UserError` if a function that the criterion names cannot be loaded or called."""
    method, criterion = _method(course, exercise.id, key), exercise.criteria[key]
    assert isinstance(criterion, WatchCriterion)
    for name in criterion.functions():
        method.resolve(name)


def undetectable_mistakes(course: Course, exercise: Exercise, key: str) -> list[str]:
    """The mistakes whose wrong step gives right results from every start, and which could therefore go
    undetected.
    """
    method = _method(course, exercise.id, key)
    with quietly():
        runs = [method.iterate(method.usual, start[None], RESTART_TURNS) for start in method.starts]
        return [id for id in method.steps if id and all(method.fit(id, run).error <= EXACT for run in runs)]


@lru_cache(maxsize=32)
def _method(course: Course, id: str, key: str) -> BoundAlgorithm:
    """The criterion's algorithm, cached so that its solution is computed once for a whole class."""
    criterion = course.exercises[id].criteria[key]
    assert isinstance(criterion, WatchCriterion) and criterion.algorithm
    return method_of(course, course.exercises[id], key, criterion.algorithm)


def _confirmations(
    method: BoundAlgorithm, criteria: Collection[WatchCriterion]
) -> list[Callable[[Trajectory], bool]]:
    """The tests that confirm a candidate state, the surest first. A figure shows only the last state, so it
    comes last.
    """

    def confirms(shows: Callable[[Trajectory], bool], is_whole: bool) -> Callable[[Trajectory], bool]:
        """A script that shows only a part of the state may not hold the rest."""
        return shows if is_whole else lambda run: shows(run) and stepping.is_partly_right(run)

    prints = [
        confirms(
            partial(printing.shows_quantity, criterion=c), all(_reveals_state(method, q) for q in c.quantity)
        )
        for c in criteria
        if c.property == "prints"
    ]
    draws = [
        confirms(partial(drawing.shows_figure, criterion=c), _reveals_state(method, *c.dots, c.curve))
        for c in criteria
        if c.property == "draws"
    ]
    return [*prints, stepping.begins_rightly, *draws]


@lru_cache(maxsize=128)
def _reveals_state(method: BoundAlgorithm, *names: str | None) -> bool:
    """Whether what these functions of the author's give, taken together, depends on each number of the state.
    It is the same for the whole class.
    """
    functions, at = [method.resolve(name) for name in names if name], np.array([0.5, 2.0])

    def given(state: Array) -> list[bytes]:
        return [
            method.call(each, state[None], method.algorithm.choices, at=at).tobytes() for each in functions
        ]

    usual = given(start := method.starts[0])
    nudges = np.eye(start.size).reshape(-1, *method.shape) * method.unit / 7
    return all(given(start + nudge) != usual for nudge in nudges)


class _Lab:
    """Combines the verdicts on each trajectory. Each trajectory is judged only once."""

    def __init__(self, exercise: Exercise, criteria: Mapping[str, WatchCriterion], search: Search) -> None:
        self._exercise, self._criteria, self.search = exercise, criteria, search
        self._judged = cache(self._judge)
        self._has_looked = False

    def look_longer(self) -> bool:
        """Runs the script again with more work, if we cut a loop that was still making progress or saw only
        its first visits.

        The figure may show the best of many starts. Returns False if there is nothing more to see.
        """
        search = self.search
        stops = [key for key, criterion in self._criteria.items() if criterion.property == "stops"]
        slow = [
            run
            for run in search.trajectories
            if stopping.is_slow(run)
            and all(self._judged(key, run).status is not Status.FAIL for key in stops)
        ]
        repeated = [run for run in search.trajectories if run.is_repeated]
        if self._has_looked or not (runs := slow or repeated):
            return False
        self._has_looked, execution = True, runs[0].execution
        loops = frozenset(run.trace.address.loop for run in repeated)
        search.trajectories = [run for run in search.trajectories if run.execution is not execution]
        plan = replace(execution.plan, work=PATIENT_WORK if slow else 10 * execution.plan.work, watched=loops)
        search.survey(plan, execution.reach)
        return True

    def verdicts(self) -> dict[str, Verdict]:
        return {key: self._qualified(self._verdict(key), each) for key, each in self._criteria.items()}

    def _verdict(self, key: str) -> Verdict:
        """The verdict on the script's best run. It may make several, if only to show what too large a rate
        does.
        """
        criterion, runs = self._criteria[key], self.search.trajectories
        if not runs:
            return self._absent(criterion)
        if criterion.property in ("steps", "stops"):
            # Prefer the variables that can be restarted. A copy of the previous state follows the same steps,
            # but cannot.
            tested = {id(run.snapshots) for run in runs if run.restarts}
            runs = [run for run in runs if run.restarts or id(run.snapshots) not in tested]
        found = []
        for run in runs:
            found.append(self._judged(key, run))
            if found[-1].status is Status.PASS:
                break
        return min(found, key=lambda verdict: (_BEST_FIRST.index(verdict.status), not verdict.mistakes))

    def _judge(self, key: str, run: Trajectory) -> Verdict:
        criterion = self._criteria[key]
        verdict = self._property(criterion, run)
        # The script's choices, such as its rate, are inferred from its steps, so they are unknown if the step
        # is.
        names = (*criterion.quantity, *criterion.dots, criterion.curve, criterion.until)
        is_guess = run.fit is None and any(run.method.takes(name, run.choices) for name in names if name)
        if is_guess and verdict.status is Status.FAIL:
            return replace(verdict, status=Status.REVIEW, message=say("watch.after-wrong-step"), mistakes=())
        return verdict

    def _property(self, criterion: WatchCriterion, run: Trajectory) -> Verdict:
        match criterion.property:
            case "steps":
                return stepping.steps(run)
            case "prints":
                return printing.prints(run, criterion, self._exercise)
            case "stops":
                return stopping.stops(run, criterion)
            case "draws":
                return _if_ever_drawn(run, drawing.draws(run, criterion))
        verdict: Verdict = run.method.resolve(criterion.property or "")(run)
        return verdict

    def _absent(self, criterion: WatchCriterion) -> Verdict:
        """The verdict when no state was found. It is a `fail` only if none of the code could hold one."""
        search = self.search
        if criterion.property == "draws" and not drawing.may_draw(search.source):
            return Verdict(Status.FAIL, say("watch.draws.nothing"))
        if crashed := None if search.unexplained else search.crashed_first():
            return crashed
        sent = [trace for each in search.executions[:1] for trace in each.record.traces if trace.visits]
        outer = {trace.address.loop: trace for trace in sent if not trace.address.turns}
        # A single pass over the data, as in a sum, is not an iterative method.
        sizes = search.method.sizes
        once = {
            at for at, trace in outer.items() if trace.visits[0].turns in sizes and not self._has_exit(at)
        }
        loops = [at for loop in search.unexplained if (at := _outermost(loop.trace)) not in once]
        tested = [at for at in outer if self._has_exit(at)]
        brief = [at for at in tested if all(t.visits[0].turns <= 1 for t in sent if t.address.loop == at)]
        if criterion.property == "stops" and brief and not search.crashes and {*loops, *tested} <= set(brief):
            finding = Finding(say("watch.stops.here"), search.watcher.place(brief[0]))
            if any(stopping.starts_at_rest(search.method, outer[at]) for at in brief):
                return Verdict(Status.REVIEW, say("watch.stops.at-rest"), (finding,))
            return Verdict(Status.FAIL, say("watch.stops.at-once"), (finding,), mistakes=(STOPS_EARLY,))
        if doubtful := loops[:1] or search.unseen_updates(once, set()):
            if criterion.property == "stops" and not criterion.until and not self._has_any_exit():
                return Verdict(Status.FAIL, say("watch.stops.no-test"))
            guessed = search.unconfirmed[:1] if criterion.property == "steps" else []
            lines = step_lines(guessed[0]) if guessed else search.possible_updates(doubtful)
            return Verdict(Status.REVIEW, say("watch.not-found"), lines)
        # The iteration may be driven by a library.
        if re.search(r"__next__|\byield\b", search.source) or any(
            map(search.prints_right_steps, search.executions)
        ):
            return Verdict(Status.REVIEW, say("watch.not-found"))
        if criterion.property == "draws" and any(each.record.drawn for each in search.executions):
            return Verdict(Status.REVIEW, say("watch.draws.no-state"))
        # A single step without a loop may still be a right step. A library or a closed formula goes straight
        # to the solution.
        is_direct = any(map(search.prints_solution, search.executions)) or not self._computes()
        if criterion.property != "stops" and not is_direct:
            return Verdict(Status.REVIEW, say("watch.one-step"))
        return Verdict(Status.FAIL, say("watch.no-loop"))

    def _computes(self) -> bool:
        """Whether the script does arithmetic of its own."""
        return any(isinstance(node, ast.Sub) for node in scenarios.nodes(self.search.watcher.scripts))

    def _has_exit(self, loop: int) -> bool:
        return stopping.has_exit(scenarios.statement_at(self.search.watcher.scripts, loop))

    def _has_any_exit(self) -> bool:
        nodes = scenarios.nodes(self.search.watcher.scripts)
        return any(
            stopping.has_exit(n) for n in nodes if isinstance(n, ast.For | ast.While) or is_recursive(n)
        )

    def _qualified(self, verdict: Verdict, criterion: WatchCriterion) -> Verdict:
        search = self.search
        known = tuple(id for id in verdict.mistakes if id in self._exercise.mistakes)
        verdict = replace(verdict, mistakes=known)
        if verdict.status is Status.PASS:
            return verdict
        if criterion.property == "draws":
            verdict = search.undrawn(verdict, unreached=drawing.may_draw(search.source))
        is_unmatched = criterion.property == "prints" and not criterion.quantity and search.trajectories
        if is_unmatched and any(map(search.prints_right_steps, search.executions)):
            return replace(verdict, status=Status.REVIEW, message=say("watch.prints.other-run"))
        # A step that was seen to be wrong stays wrong, even if this machine lacks something else.
        is_seen = bool(search.trajectories) and (criterion.property in ("steps", "stops") or bool(known))
        return (None if is_seen else search.lacking()) or search.with_crash(verdict)


def _outermost(trace: LoopTrace) -> int:
    return trace.address.turns[0][0] if trace.address.turns else trace.address.loop


def _if_ever_drawn(run: Trajectory, verdict: Verdict) -> Verdict:
    """Sends a figure's verdict to review if the figure followed a loop that we cut or a call that we made."""
    if run.execution.reach > Reach.TYPED:
        id = "uncalled"
    elif run.trace.ending == "cut" and not (verdict.status is Status.PASS and stopping.is_slow(run)):
        id = "after-endless"
    elif run.crash and run.crash.provoked and verdict.status is Status.FAIL:
        id = "unreached"
    else:
        return verdict
    if not any(drawing.may_draw(script.source) for script in run.watcher.scripts):
        return verdict
    return replace(verdict, status=Status.REVIEW, message=say(f"watch.figure.{id}"))
