"""The stock property `stops`, and how to recognise a threshold or a cap among the numbers that a loop
compares.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from grader.checks.watch import scenarios
from grader.checks.watch.method import HUGE, Array, BoundAlgorithm
from grader.checks.watch.printed import as_text, channels
from grader.checks.watch.spec import CAP_ONLY, NEVER_STOPS, STOPS_EARLY, WatchCriterion
from grader.checks.watch.trajectory import LONGEST, Trajectory
from grader.model.messages import Field, say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.protocol import LoopTrace

Pair = tuple[float, float]

_FINITE = ("range", "zip", "enumerate")
_ROUNDED_LOGARITHM = re.compile(r"\b(?:ceil|floor|int|range)\(.{0,80}\blog(?:2|10)?\(")
PATIENCE = 120  # turns within which a loop that starts at its fixed point must end


def stops(run: Trajectory, criterion: WatchCriterion) -> Verdict:
    crash = run.crash
    if crash and not (crash.provoked or crash.lacks or crash.error == "RecursionError" or _diverges(run)):
        return _verdict(run, Status.FAIL, "crash")
    if criterion.until:
        return _ends_when(run, criterion.until)
    verdict = _ends_at_rest(run)
    if CAP_ONLY in verdict.mistakes and _computes_its_turns(run):
        return _verdict(run, Status.REVIEW, "computed")
    # A function that makes n steps may be called by the loop that holds the test.
    address, scripts = run.trace.address, run.watcher.scripts
    around = (scenarios.statement_at(scripts, loop) for loop, _ in address.turns)
    if verdict.status is Status.FAIL and not has_exit(scenarios.statement_at(scripts, address.loop)):
        return _verdict(run, Status.REVIEW, "unknown") if any(map(has_exit, around)) else verdict
    return verdict


def _verdict(run: Trajectory, status: Status, id: str, mistake: str = "", **fields: Field) -> Verdict:
    message = say(f"watch.stops.{id}", turns=run.turns, final=as_text(run.final), **fields)
    findings = () if status is Status.PASS else (Finding(say("watch.stops.here"), run.place),)
    return Verdict(status, message, findings, mistakes=(mistake,) if mistake else ())


def _ends_when(run: Trajectory, until: str) -> Verdict:
    """Judges that the loop ends at the first state for which `until` holds."""
    method, states, test = run.method, run.history, run.method.resolve(until)
    if not run.is_whole and run.fit is None:
        if not method.takes(until, ["turn"]):
            return _verdict(run, Status.REVIEW, "unknown")
        states = np.concatenate(
            [states[:-1], np.linspace(states[-1], run.final, min(run.turns, LONGEST) + 2 - len(states))]
        )
    due = next((n for n in range(len(states)) if method.call(test, states[: n + 1], run.choices) == 1), None)
    if due is None:
        # A loop may test the next state, and leave without storing it.
        following = run.following if run.ended and not method.takes(until, ["turn"]) else None
        if following is not None and method.call(test, np.array([*states, following]), run.choices) == 1:
            if _holds_next(run, following):
                return _verdict(run, Status.PASS, "on-time")
            return _verdict(run, Status.REVIEW, "one-short")
        if run.ended and run.turns <= LONGEST:
            return _verdict(run, Status.FAIL, "too-soon", STOPS_EARLY)
        return _verdict(run, Status.REVIEW, "unknown")
    if run.trace.ending == "cut":
        return _verdict(run, Status.FAIL, "overruns", NEVER_STOPS, due=due)
    # A loop that prints each state before its step computes one extra state, which it does not use.
    if due < len(states) - 2 or (due == len(states) - 2 and _shows_last(run, states)):
        return _verdict(run, Status.FAIL, "too-late", due=due)
    return _verdict(run, Status.PASS, "on-time")


def _holds_next(run: Trajectory, following: Array) -> bool:
    """Whether other variables end with the numbers that the next state would bring."""
    new = np.setdiff1d(following, run.final)
    held = run.snapshots.rows[-1, [name in run.snapshots.moving for name in run.trace.variables]]
    return bool(np.isclose(held, new[:, None], atol=0).any(axis=1).all())


def _shows_last(run: Trajectory, states: Array) -> bool:
    """Whether the output or a drawing ends with a number from the last state, rather than from the one
    before.
    """
    if run.method.is_integral:  # one whole number could be a count, so it takes the last three
        ends = [numbers[-3:].tolist() for _, numbers, _ in run.readings]
        return all(column in ends for column in states[-3:].reshape(len(states[-3:]), -1).T.tolist())
    text = [replace(each, text=each.text[-300:]) for each in run.printed[-3:]]
    shown = [number for numbers in channels(text).values() for number in numbers]
    shown += [
        number for mark in run.execution.record.drawn[-20:] for point in mark.points[-1:] for number in point
    ]
    last, move = states[-1].ravel(), abs(states[-1] - states[-2]).ravel()
    return any((abs(number - last) < move / 10).any() and number != round(number) for number in shown)


def _ends_at_rest(run: Trajectory) -> Verdict:
    """Judges that the loop continues while the state changes, and ends once it has converged.

    One run cannot tell a threshold from a lucky number of turns. So the loop is restarted at the fixed point
    and from the lab's starts: a real stopping rule then changes the number of turns, and a cap does not.
    """
    diverges = _diverges(run)
    if _ends_early(run) and not diverges:
        if run.fit is None and run.turns > 2:
            return _verdict(run, Status.REVIEW, "unknown")
        return _verdict(run, Status.FAIL, "early" if run.turns else "no-turn", STOPS_EARLY)
    near = _at_rest(run)
    others = [other for other in (near, *run.restarts) if other and other.trace.ending != "crash"]
    varies = any(o.turns != run.turns if o.ended else run.ended and o.turns > run.turns for o in others)
    if not run.ended:
        return _unended(run, near, diverges)
    waits = near and _is_still(near) and near.turns >= min(run.turns, PATIENCE) and _is_capped(run)
    if waits or not varies:
        return _unvarying(run, near, others, diverges)
    if near and run.is_right and (value := _value_tested(run, near)):
        return _verdict(run, Status.FAIL, "on-value", value=value[0], threshold=value[1])
    for other in run.restarts if run.is_right else ():
        # A value that the script derived from its own start may mislead its first tests from ours.
        if (other.turns > 2 or not run.has_cache) and _ends_early(other) and not _diverges(other):
            return _verdict(other, Status.REVIEW, "early-elsewhere", start=as_text(other.states[0]))
    return _verdict(run, Status.PASS, "capped" if _is_capped(run) else "right")


def _unended(run: Trajectory, near: Trajectory | None, diverges: bool) -> Verdict:
    """Judges a loop that we cut short or that crashed. It may only be slow, or a wrong step may be what keeps
    it going.
    """
    if near and near.ended and not _is_still(run):
        if diverges or run.crash:
            return _verdict(run, Status.REVIEW, "diverges" if diverges else "unknown")
        if run.is_right and (value := _value_tested(run, near)):
            return _verdict(run, Status.FAIL, "on-value", value=value[0], threshold=value[1])
        return _verdict(run, Status.PASS, "slow")
    if _is_still(run) or (near and _is_still(near) and near.trace.ending == "cut" and run.fit):
        if run.trace.bound > run.turns:
            return _verdict(run, Status.FAIL, "cap", CAP_ONLY, cap=run.trace.bound)
        if run.crash and run.crash.error != "RecursionError":
            return _verdict(run, Status.REVIEW, "unknown")
        return _verdict(run, Status.FAIL, "never", NEVER_STOPS)
    return _verdict(run, Status.REVIEW, "diverges" if diverges else "unknown")


def _unvarying(run: Trajectory, near: Trajectory | None, others: list[Trajectory], diverges: bool) -> Verdict:
    """Judges a loop that made the same number of turns from every start, or that could not be restarted."""
    if _threshold_met(run) and not _is_capped(run) and _is_settled(run):
        return _verdict(run, Status.PASS, "right")
    if run.fit is None and not _moves(run).any():
        return _verdict(run, Status.REVIEW, "unknown")  # its step is stuck, and its test may be right
    if run.turns <= 2 and not diverges and any(_ends_early(other) for other in others):
        return _verdict(run, Status.FAIL, "early", STOPS_EARLY)
    is_at_rest = near and (_is_still(near) if run.has_cache and run.is_right else _is_settled(near))
    if run.turns > 2 and (is_at_rest or (_is_capped(run) and _idle_turns(run) >= 3)):
        return _verdict(run, Status.FAIL, "cap", CAP_ONLY, cap=run.turns)
    if _is_capped(run) and not has_exit(scenarios.statement_at(run.watcher.scripts, run.trace.address.loop)):
        return _verdict(run, Status.FAIL, "cap", CAP_ONLY, cap=run.turns)
    # Without a restart, a loop must be seen to end soon after it settles.
    if not others and not _is_capped(run) and _is_settled(run) and _idle_turns(run) < 3 and _has_test(run):
        return _verdict(run, Status.PASS, "right")
    return _verdict(run, Status.REVIEW, "diverges" if diverges else "unknown")


def starts_at_rest(method: BoundAlgorithm, trace: LoopTrace) -> bool:
    """Whether a loop begins with the solution among its variables, to 1 %. It may then end at once."""
    held = np.array(trace.visits[0].states[0])
    if not method.shape:  # it may have several solutions
        steps = np.array([method.after(method.usual, np.array([each])) for each in held])
        return bool((abs(steps - held) < 0.01 * abs(held)).any())
    solution = method.solution
    return solution is not None and bool(
        (abs(held - solution.reshape(-1, 1)) <= 0.01 * method.size(solution)).any(axis=1).all()
    )


def is_slow(run: Trajectory) -> bool:
    """Whether we cut the loop short while its state was still converging."""
    return run.trace.ending == "cut" and not _is_still(run) and not _diverges(run)


def _moves(run: Trajectory) -> Array:
    """The length of each recorded step."""
    states = run.steps
    aligned = [run.method.aligned(after, before) - before for before, after in pairwise(states)]
    return np.abs(aligned).reshape(len(aligned), -1).max(axis=1) if aligned else np.zeros(0)


def _last_move(run: Trajectory) -> float:
    """The length of the next step or, where the step is not known, of the last that was recorded."""
    if run.following is not None:
        return float(abs(run.following - run.final).max())
    states = run.states[-2:]
    return float(abs(run.method.aligned(states[-1], states[0]) - states[0]).max())


def _is_still(run: Trajectory) -> bool:
    return _last_move(run) <= 1e-11 * run.method.size(run.final) < 1e-3 * run.method.unit


def _is_settled(run: Trajectory) -> bool:
    """Whether the steps have become short, compared with both the state and the first steps."""
    move, size = _last_move(run), run.method.size(run.final)
    return bool(size < HUGE and move <= max(1e-6 * size, min(1e-2 * size, 0.3 * _moves(run).max(initial=0))))


def _idle_turns(run: Trajectory) -> int:
    return int((_moves(run) <= 1e-13 * run.method.size(run.final)).sum())


def _diverges(run: Trajectory) -> bool:
    """Whether the state diverges, from a wrong step or too large a rate. A stopping rule then cannot be
    judged.
    """
    bound = 1e4 * run.method.size(run.steps[0])
    if not (abs(run.final) < bound).all():
        return True
    if run.fit is None:
        moves = _moves(run)
        return len(moves) > 1 and bool(moves[-1] > moves[0])
    if _is_settled(run):
        return False
    ahead = run.method.iterate(run.fit, np.array([run.final]), 60)
    moves = abs(np.diff(ahead, axis=0)).reshape(len(ahead) - 1, -1).max(axis=1)
    return bool(moves[-1] > 1.0001 * moves[0] and (np.diff(moves[-10:]) > 0).all())


def _at_rest(run: Trajectory) -> Trajectory | None:
    """The loop restarted at the fixed point of its own step."""
    rest = _resting_state(run)
    near = None if rest is None else run.restart(rest, PATIENCE)
    if rest is None or near is None or near.turns < 4 or not run.has_cache:
        return near
    # Its first step may use a value left from its own start. Offset the restart so that this step lands on
    # the fixed point.
    kick = near.states[1] - rest
    aimed = run.restart(rest - kick, PATIENCE) if 1e-9 * run.method.unit < abs(kick).max() < HUGE else None
    return aimed if aimed and np.allclose(aimed.states[-1], rest, rtol=1e-7) else near


def _resting_state(run: Trajectory) -> Array | None:
    if run.is_right or _diverges(run):
        return run.final if _is_still(run) else run.method.solution
    if run.ended and not _is_capped(run) and _is_settled(run):
        return run.final
    if run.fit is None:
        return run.final if _is_settled(run) else run.method.solution
    ahead = run.method.iterate(run.fit, np.array([run.final]), 1000)
    return (
        np.asarray(ahead[-1])
        if abs(ahead[-1] - ahead[-2]).max() < 1e-7 * run.method.unit
        else run.method.solution
    )


def _is_capped(run: Trajectory) -> bool:
    """Whether the loop ended because it reached a maximum number of turns."""
    counted = (
        a == round(a) and b == round(b) and abs(a - run.turns) <= 1 >= abs(a - b)
        for a, b in run.trace.compared
    )
    return run.turns > 2 and bool((run.trace.bound and abs(run.trace.bound - run.turns) <= 1) or any(counted))


def _computes_its_turns(run: Trajectory) -> bool:
    """Whether the script rounds a logarithm, as it would to tell how many turns a precision takes."""
    return any(_ROUNDED_LOGARITHM.search(script.source) for script in run.watcher.scripts)


def _has_test(run: Trajectory) -> bool:
    nodes = scenarios.nodes(run.watcher.scripts)
    return any(isinstance(node, ast.If | ast.IfExp | ast.While) for node in nodes)


def has_exit(loop: ast.AST | None) -> bool:
    """Whether a loop could end in any way other than reaching the end of a range or a list."""
    if not isinstance(loop, ast.For) or getattr(getattr(loop.iter, "func", None), "id", "zip") not in _FINITE:
        return True
    return any(isinstance(node, ast.Break | ast.Return | ast.Raise | ast.Yield) for node in ast.walk(loop))


def _ends_early(run: Trajectory) -> bool:
    """Whether it ended while the state still moved, with no threshold met and no cap reached."""
    return run.ended and run.turns < 20 and not (_is_settled(run) or _threshold_met(run) or _is_capped(run))


def _threshold_met(run: Trajectory) -> Pair | None:
    """The value that fell below a small round threshold in the last turn, and that threshold."""
    pairs = (sorted(pair) for pair in run.trace.compared[::-1])
    return next(
        ((v, c) for v, c in pairs if 0 < v < c <= 1 and c == float(f"{c:.2g}") and v != float(f"{v:.1g}")),
        None,
    )


def _value_tested(run: Trajectory, near: Trajectory) -> Pair | None:
    """The tested value and its threshold, if that value is not zero at the fixed point: the loop tests an
    error, not its change.
    """
    met = _threshold_met(near)
    if not met or not _is_still(near) or not any(met[1] in pair for pair in run.trace.compared):
        return None
    vanishes = any(met[1] in pair and abs(min(pair)) < 1e-8 for pair in near.trace.compared)
    return None if vanishes or met[0] < 1e-3 * met[1] else met


# For a lab that reads `Record.compared` itself


def thresholds_in(pairs: Iterable[Pair]) -> Iterator[tuple[float, set[float]]]:
    """The small constants with which a changing quantity is compared, each with the values that it took."""
    pairs = list(pairs)
    for side in (1, 0):
        for constant, times in Counter(pair[side] for pair in pairs if 0 < pair[side] <= 0.5).most_common(3):
            values = {p[1 - side] for p in pairs if p[side] == constant and abs(p[1 - side]) < HUGE / 10}
            if times >= 3 and len(values) > 2:
                yield constant, values


def caps_in(pairs: Iterable[Pair]) -> Iterator[int]:
    """The constants towards which a counter is seen to rise, in the comparisons of one line."""
    pairs = list(pairs)
    for side in (0, 1):
        for constant, times in Counter(pair[side] for pair in pairs).most_common(3):
            counter = {pair[1 - side] for pair in pairs if pair[side] == constant}
            if times >= 10 and 15 <= constant < 1e15 and len(counter) >= 10 and min(counter) <= 2:
                yield int(constant)
