"""The stock property `steps`: each step of the script's loop is the lab's."""

import ast
from collections.abc import Mapping
from functools import partial
from itertools import chain

import numpy as np

from grader.checks.watch import scenarios
from grader.checks.watch.method import CLOSE, EXACT, HUGE, Array, Fit
from grader.checks.watch.printed import as_text
from grader.checks.watch.step_lines import step_lines
from grader.checks.watch.trajectory import Trajectory
from grader.model.exhibits import Table
from grader.model.messages import say
from grader.model.verdicts import Status, Verdict
from grader.runtime.loops.protocol import MOVING


def steps(run: Trajectory) -> Verdict:
    """Judges whether every step is the lab's, from the script's own start and from ours."""
    if run.fit is None:
        return _unnamed_step(run)
    if run.fit.mistake:
        return _wrong_step(run, Status.FAIL, run.fit.mistake)
    if run.fit.error > 100 * EXACT and not _takes_differences(run):
        return _wrong_step(run, Status.REVIEW)
    count = run.fit.steps
    for other in run.restarts:
        if len(other.steps) < 2 + run.has_cache or not (abs(other.steps[run.has_cache :]) < HUGE).all():
            continue
        # The starts are chosen to reveal the known mistakes, and may do so only at the first step.
        whole = run.method.fit("", other.steps, run.choices)
        for mistake in list(run.method.steps)[1:] if whole.error > CLOSE else ():
            if all(run.method.fit(mistake, each.steps).holds for each in (run, other)):
                return _wrong_step(other, Status.FAIL, mistake)
        if (fit := whole if whole.error <= CLOSE else run.fit_of(other)) is None:
            return _wrong_step(other, Status.REVIEW)
        count += fit.steps
    return Verdict(Status.PASS, say("watch.steps.right", steps=count))


def _takes_differences(run: Trajectory) -> bool:
    """Whether the script divides a difference, as it would to approximate a derivative."""
    nodes = scenarios.nodes(run.watcher.scripts)
    tops = (node.left for node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div))
    factors = (each for top in tops for each in (top, getattr(top, "right", None)))
    return any(isinstance(each, ast.BinOp) and isinstance(each.op, ast.Sub) for each in factors)


def _unnamed_step(run: Trajectory) -> Verdict:
    method, states = run.method, run.steps
    pairs = [states[first : first + 2] for first in range(min(len(states) - 1, 8))]
    if method.algorithm.choices and len(pairs) > 2 and all(method.fit("", pair).holds for pair in pairs):
        names = tuple(method.algorithm.choices)
        return Verdict(Status.REVIEW, say("watch.steps.varying", names=names), step_lines(run))
    # Past 2**53, a float skips whole numbers.
    if method.is_integral and abs(states[method.fit("", states).steps]).max() > 2**53:
        return Verdict(Status.REVIEW, say("watch.not-found"), step_lines(run))
    if _is_nearly_right(run):
        return _wrong_step(run, Status.REVIEW)
    if method.takes(method.algorithm.step, ["turn"]) and _is_out_of_turn(run):
        return Verdict(Status.REVIEW, say("watch.steps.shifted"), step_lines(run))
    # Variables that are only derived from the loop's real state may be right on another scale.
    if method.algorithm.choices and not run.snapshots.carried.issuperset(run.layout):
        return Verdict(Status.REVIEW, say("watch.not-found"), step_lines(run))
    return _wrong_step(run, Status.FAIL)


def _is_nearly_right(run: Trajectory) -> bool:
    """A constant that was typed with fewer digits leaves a gap that does not shrink as the steps do."""
    if run.method.algorithm.choices or run.method.is_integral:
        return False
    first = np.nan_to_num(abs(np.diff(run.states[:3], axis=0)), posinf=0).max()
    return bool(_expected(run, {})[1].max() < CLOSE * first)


def _is_out_of_turn(run: Trajectory) -> bool:
    """Whether the steps are the lab's, counted from another turn, as a sum that begins with 0 is."""
    method, states = run.method, run.steps
    sooner = (method.fit("", states[turns:]) for turns in (1, 2))
    later = (method.fit("", states[[*[0] * turns, *range(len(states))]], skipped=turns) for turns in (1, 2))
    return len(states) > 5 and any(fit.holds for fit in chain(sooner, later))


def _expected(run: Trajectory, choices: Mapping[str, float]) -> tuple[list[Array], Array]:
    """Where each step should lead, and how far from there it does."""
    method, states, rule = run.method, run.steps, Fit("", choices, 0.0, 0)
    expected = [method.aligned(method.after(rule, states[:n]), states[n]) for n in range(1, len(states))]
    return expected, np.nan_to_num(abs(expected - states[1:]).reshape(len(expected), -1)).max(axis=1)


def _wrong_step(run: Trajectory, status: Status, mistake: str = "") -> Verdict:
    """A verdict that shows the first step that is not the lab's."""
    method, states = run.method, run.steps
    fit = method.fit("", states, run.choices if mistake else None)
    expected, gaps = _expected(run, fit.choices)
    number = int(np.argmax(gaps >= min(gaps.max(), 1e-5 * method.size(states[0]))))
    before, wanted, actual = states[number], expected[number], states[number + 1]
    digits = next((n for n in (6, 9, 12) if as_text(wanted, n) != as_text(actual, n)), 15)
    written = partial(as_text, digits=digits)
    seen = say(
        "watch.steps.wrong-with" if fit.choices else "watch.steps.wrong",
        number=number + 1,
        before=written(before),
        actual=written(actual),
        expected=written(wanted),
        choices=tuple(f"{name} = {value:.4g}" for name, value in fit.choices.items()),
    )
    if run.execution.plan.trial:
        id = "watch.steps.restarted" if status is Status.FAIL else "watch.steps.odd"
        seen = say(id, start=as_text(states[0]), seen=seen)
    elif status is Status.REVIEW:
        seen = say("watch.steps.near", seen=seen)
    rows = zip(run.layout, *(np.ravel(each).tolist() for each in (before, wanted, actual)), strict=True)
    header = tuple(say(f"watch.table.{column}") for column in ("name", "before", "expected", "yours"))
    cells = tuple((name.replace(MOVING, "").rstrip("'"), *map(written, values)) for name, *values in rows)
    wrong = tuple(row for row, (*_, due, given) in enumerate(cells) if due != given)
    table = Table(say("watch.table.step", number=number + 1), header, cells, marked=wrong)
    return Verdict(status, seen, step_lines(run), (table,), (mistake,) if mistake else ())


def begins_rightly(run: Trajectory) -> bool:
    """Whether the first step is exactly the lab's. Many mistakes show only from the second."""
    return run.method.fit("", run.steps[:2]).holds


def is_partly_right(run: Trajectory) -> bool:
    """Whether some number of the state moves as in the lab's step, at each of the first steps."""
    method, states = run.method, run.steps[:6]
    expected = [method.after(method.usual, states[:end]) for end in range(1, len(states))]
    follows = np.isclose(expected, states[1:], rtol=1e-9, atol=0).all(axis=0)
    return len(states) > 2 and bool((follows & (states[-1] != states[0])).any())
