"""Judges the criteria of a lab that is written as an `Algorithm` with properties."""

import ast
from collections.abc import Callable, Collection, Mapping, Sized
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.watch import properties, scenarios, stopping
from grader.checks.watch.explorer import Reach
from grader.checks.watch.method import BoundAlgorithm, method_of, quietly
from grader.checks.watch.search import Search, prompts
from grader.checks.watch.spec import STOPS_EARLY, WatchCriterion
from grader.checks.watch.trajectory import Trajectory
from grader.checks.watch.watcher import watch
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.instrument import is_recursive
from grader.runtime.loops.protocol import LoopTrace

PATIENT_WORK = 3_000_000  # turns and calls, for a script that is only slow
_BEST_FIRST = (Status.PASS, Status.REVIEW, Status.FAIL)


def judge(job: Job, criteria: Mapping[str, WatchCriterion]) -> dict[str, Verdict]:
    """`criteria` share one algorithm."""
    method = _method(job.course, job.exercise.id, next(iter(criteria)))
    with quietly(), watch(job, prompts(method)) as watcher:
        lab = _Lab(job.exercise, criteria, Search(watcher, method, _confirmations(criteria.values())))
        for _ in lab.search.explore():
            verdicts = lab.verdicts()
            if any(verdict.status is not Status.PASS for verdict in verdicts.values()) and lab.wait():
                verdicts = lab.verdicts()
            if all(verdict.status is Status.PASS for verdict in verdicts.values()):
                break
    return verdicts


def check_functions(course: Course, exercise: Exercise, key: str) -> None:
    """Raises a `UserError` if a function that the criterion names cannot be loaded or called."""
    method, criterion = _method(course, exercise.id, key), exercise.criteria[key]
    assert isinstance(criterion, WatchCriterion)
    for name in criterion.functions():
        method.resolve(name)


@lru_cache(maxsize=32)
def _method(course: Course, id: str, key: str) -> BoundAlgorithm:
    """The same for a whole class, so that its solution is worked out once."""
    criterion = course.exercises[id].criteria[key]
    assert isinstance(criterion, WatchCriterion) and criterion.algorithm
    return method_of(course, course.exercises[id], key, criterion.algorithm)


def _confirmations(criteria: Collection[WatchCriterion]) -> list[Callable[[Trajectory], bool]]:
    """A figure tells only of the last state, so what is printed comes first."""
    tests = {"prints": properties.shows_quantity, "draws": properties.shows_figure}
    return [
        partial(test, criterion=each)
        for name, test in tests.items()
        for each in criteria
        if each.property == name
    ]


class _Lab:
    """Puts together what each trajectory shows. Each is judged once."""

    def __init__(self, exercise: Exercise, criteria: Mapping[str, WatchCriterion], search: Search) -> None:
        self._exercise, self._criteria, self.search = exercise, criteria, search
        self._judged = cache(self._judge)
        self._has_waited = False

    def wait(self) -> bool:
        """Lets a loop that we left while it still made progress run on. False if there is none."""
        search = self.search
        slow = next((run for run in search.trajectories if stopping.is_slow(run)), None)
        if slow is None or self._has_waited:
            return False
        self._has_waited, search.work = True, PATIENT_WORK
        search.trajectories = [run for run in search.trajectories if run.execution is not slow.execution]
        search.examine(slow.execution.plan.scenario, slow.execution.reach)
        search.work = slow.execution.plan.work
        return True

    def verdicts(self) -> dict[str, Verdict]:
        return {key: self._qualified(self._verdict(key), each) for key, each in self._criteria.items()}

    def _verdict(self, key: str) -> Verdict:
        """A script may run several times, if only to show what too large a rate does: its best run counts."""
        criterion, runs = self._criteria[key], self.search.trajectories
        if not runs:
            return self._absent(criterion)
        if criterion.property in ("steps", "stops"):
            # An old value trails the new one, and tells less: it cannot be given another start.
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
        match criterion.property:
            case "steps":
                return properties.steps(run)
            case "prints":
                return properties.prints(run, criterion, self._exercise)
            case "stops":
                return stopping.stops(run, criterion)
            case "draws":
                return _if_ever_drawn(run, properties.draws(run, criterion))
        verdict: Verdict = run.method.resolve(criterion.property or "")(run)
        return verdict

    def _absent(self, criterion: WatchCriterion) -> Verdict:
        """No state was found. That is a `fail` only if no code could hold one."""
        search = self.search
        if criterion.property == "draws" and not properties.may_draw(search.source):
            return Verdict(Status.FAIL, say("watch.draws.nothing"))
        if crashed := None if search.unexplained else search.crashed_first():
            return crashed
        sent = [trace for each in search.executions[:1] for trace in each.record.traces if trace.visits]
        outer = {trace.address.loop: trace for trace in sent if not trace.address.turns}
        # Going once through the data, as to add them up, is no iteration.
        sizes = {len(value) for value in search.method.data.values() if isinstance(value, Sized)}
        once = {
            at for at, trace in outer.items() if trace.visits[0].turns in sizes and not self._has_exit(at)
        }
        loops = [at for loop in search.unexplained if (at := _outermost(loop.trace)) not in once]
        brief = [at for at, trace in outer.items() if trace.visits[0].turns <= 1 and self._has_exit(at)]
        if criterion.property == "stops" and brief and not search.crashes and set(loops) <= set(brief):
            finding = Finding(say("watch.stops.here"), search.watcher.place(brief[0]))
            return Verdict(Status.FAIL, say("watch.stops.at-once"), (finding,), mistakes=(STOPS_EARLY,))
        if doubtful := loops[:1] or search.unseen_updates(once, set()):
            if criterion.property == "stops" and not criterion.until and not self._has_any_exit():
                return Verdict(Status.FAIL, say("watch.stops.no-test"))
            return Verdict(Status.REVIEW, say("watch.not-found"), search.possible_updates(doubtful))
        if criterion.property == "draws" and any(each.record.drawn for each in search.executions):
            return Verdict(Status.REVIEW, say("watch.draws.no-state"))
        return Verdict(Status.FAIL, say("watch.no-loop"))

    def _has_exit(self, loop: int) -> bool:
        return stopping.has_exit(scenarios.statement_at(self.search.watcher.scripts, loop))

    def _has_any_exit(self) -> bool:
        nodes = (node for _, tree in scenarios.trees(self.search.watcher.scripts) for node in ast.walk(tree))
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
            verdict = search.undrawn(verdict, unreached=properties.may_draw(search.source))
        # A step that was seen to be wrong stays so, whatever else is lacking.
        is_seen = bool(search.trajectories) and (criterion.property in ("steps", "stops") or bool(known))
        return (None if is_seen else search.lacking()) or search.with_crash(verdict)


def _outermost(trace: LoopTrace) -> int:
    return trace.address.turns[0][0] if trace.address.turns else trace.address.loop


def _if_ever_drawn(run: Trajectory, verdict: Verdict) -> Verdict:
    """A figure that follows a loop which we left, or a call that we made, may not be the script's doing."""
    if run.execution.reach > Reach.TYPED:
        id = "uncalled"
    elif run.trace.ending == "cut" and not (verdict.status is Status.PASS and stopping.is_slow(run)):
        id = "after-endless"
    elif run.crash and run.crash.provoked and verdict.status is Status.FAIL:
        id = "unreached"
    else:
        return verdict
    if not any(properties.may_draw(script.source) for script in run.watcher.scripts):
        return verdict
    return replace(verdict, status=Status.REVIEW, message=say(f"watch.figure.{id}"))
