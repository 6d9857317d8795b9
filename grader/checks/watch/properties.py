"""The stock properties `steps`, `prints` and `draws`. Each judges one trajectory."""

import ast
import re
from collections.abc import Iterator, Sequence

import numpy as np

from grader.checks.watch import scenarios
from grader.checks.watch.axes import NEAR, DrawnAxes, axes_in
from grader.checks.watch.method import CLOSE, EXACT, HUGE, Array, Fit, Function
from grader.checks.watch.printed import output_shown
from grader.checks.watch.spec import WatchCriterion
from grader.checks.watch.step_lines import step_lines
from grader.checks.watch.trajectory import Trajectory
from grader.course.spec import Exercise
from grader.model.exhibits import Table
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.protocol import Drawn

MOST_DOTS = 1900
_DOTTED = ("points", "symbol", "line")


def as_text(values: Array | Sequence[float]) -> str:
    """The values as Python source, since students will paste them."""
    array = np.asarray(values)
    return f"[{', '.join(map(as_text, array))}]" if array.ndim else f"{round(float(array), 12) + 0.0:.6g}"


# steps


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
        # A value that the script derived from its own start may spoil the first step from ours.
        states = other.steps[run.has_cache :]
        if len(states) < 2 or not (abs(states) < HUGE).all():
            continue
        # The starts are chosen to reveal the known mistakes, and may do so only at the first step.
        whole = run.method.fit("", other.steps, run.choices)
        for mistake in list(run.method.steps)[1:] if whole.error > CLOSE else ():
            if all(run.method.fit(mistake, each.steps).holds for each in (run, other)):
                return _wrong_step(other, Status.FAIL, mistake)
        fit = run.method.fit("", states, run.choices)
        if fit.error > CLOSE and run.method.fit("", states).error > CLOSE:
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
    # Variables that are only derived from the loop's real state may be right on another scale.
    if method.algorithm.choices and not run.snapshots.carried.issuperset(run.layout):
        return Verdict(Status.REVIEW, say("watch.not-found"), step_lines(run))
    return _wrong_step(run, Status.FAIL)


def _wrong_step(run: Trajectory, status: Status, mistake: str = "") -> Verdict:
    """A verdict that shows the first step that is not the lab's."""
    method, states = run.method, run.steps
    fit = method.fit("", states, run.choices if mistake else None)
    rule = Fit("", fit.choices, 0.0, 0)
    expected = [
        method.aligned(method.after(rule, states[:end]), states[end]) for end in range(1, len(states))
    ]
    gaps = np.nan_to_num(abs(expected - states[1:]).reshape(len(expected), -1)).max(axis=1)
    number = int(np.argmax(gaps >= min(gaps.max(), 1e-5 * (1 + abs(states[0]).max()))))
    before, wanted, actual = states[number], expected[number], states[number + 1]
    seen = say(
        "watch.steps.wrong-with" if fit.choices else "watch.steps.wrong",
        number=number + 1,
        before=as_text(before),
        actual=as_text(actual),
        expected=as_text(wanted),
        choices=tuple(f"{name} = {value:.4g}" for name, value in fit.choices.items()),
    )
    if run.execution.plan.trial:
        id = "watch.steps.restarted" if status is Status.FAIL else "watch.steps.odd"
        seen = say(id, start=as_text(states[0]), seen=seen)
    elif status is Status.REVIEW:
        seen = say("watch.steps.near", seen=seen)
    rows = zip(run.layout, *(np.ravel(each).tolist() for each in (before, wanted, actual)), strict=True)
    header = tuple(say(f"watch.table.{column}") for column in ("name", "before", "expected", "yours"))
    cells = tuple((name.replace("…", "").rstrip("'"), *map(as_text, values)) for name, *values in rows)
    wrong = tuple(row for row, (*_, due, given) in enumerate(cells) if due != given)
    table = Table(say("watch.table.step", number=number + 1), header, cells, marked=wrong)
    return Verdict(status, seen, step_lines(run), (table,), (mistake,) if mistake else ())


# prints


def prints(run: Trajectory, criterion: WatchCriterion, exercise: Exercise) -> Verdict:
    """Judges whether some `print` gives the quantity of the script's own state at each iteration."""
    method = run.method
    if run.turns < 3 and run.is_right:
        # In such a short run, printing only the last value would look like printing each one.
        longer = max(run.restarts, key=lambda other: other.turns * other.ended, default=run)
        run = longer if longer.ended and longer.turns >= 3 and method.fit("", longer.steps).holds else run
    if shows_quantity(run, criterion) or any(shows_quantity(run, criterion, each) for each in method.nudges):
        return Verdict(Status.PASS, say("watch.prints.right"))
    asked = _values(run, method.resolve(criterion.quantity[0]) if criterion.quantity else np.asarray)
    expected = ", ".join(as_text(value) for value in asked[1:4].squeeze(1) if asked.shape[1] == 1)
    expected = (expected or ", ".join(map(as_text, asked[1:3]))) + (", …" if len(asked) > 4 else "")
    output, findings = output_shown(run.printed), (Finding(say("watch.loop"), run.place),)
    for id in criterion.mistakes:
        if at := _printed_at(run, method.resolve(exercise.mistakes[id].variant or "")):
            findings = (Finding(say("watch.prints.here"), run.watcher.place(at)),)
            return Verdict(Status.FAIL, say("watch.prints.other", expected=expected), findings, output, (id,))
    if not output:
        return Verdict(Status.FAIL, say("watch.prints.silent", expected=expected), findings)
    # If the step is wrong, the printed quantity may depend on more of the script's variables than its state.
    if not run.is_right and criterion.quantity and _prints_something_else(run):
        return Verdict(Status.REVIEW, say("watch.prints.unsure", expected=expected), findings, output)
    return Verdict(Status.FAIL, say("watch.prints.wrong", expected=expected), findings, output)


def shows_quantity(run: Trajectory, criterion: WatchCriterion, nudge: Array | float = 0.0) -> bool:
    quantities = list(map(run.method.resolve, criterion.quantity)) or [np.asarray]
    return any(_printed_at(run, quantity, nudge) for quantity in quantities)


def _values(run: Trajectory, quantity: Function, nudge: Array | float = 0.0) -> Array:
    """A row for each state, with the numbers of its quantity."""
    # An iteration may be spread over several turns.
    states = (run.states if len(run.states) <= len(run.steps) + 2 else run.steps) + nudge
    if quantity is np.asarray:
        return states.reshape(len(states), -1)
    rows = [run.method.call(quantity, states[:end], run.choices).ravel() for end in range(1, len(states) + 1)]
    width = max(map(len, rows))
    return np.array([row if len(row) == width else np.full(width, np.nan) for row in rows])


def _printed_at(run: Trajectory, quantity: Function, nudge: Array | float = 0.0) -> int:
    """The location of a `print` that gives the quantity at each iteration, or 0."""
    values, readings = _values(run, quantity, nudge), run.readings
    found = [
        next((at for at, numbers, units in readings if _follows(numbers, units, column, run.is_whole)), 0)
        for column in values.T
    ]
    return min(found, default=0)


def _follows(numbers: Array, units: Array, values: Array, is_whole: bool) -> bool:
    """Whether the printed `numbers` contain `values` in order. These are the quantity at the start and after
    each turn.

    A value may be printed before its step or after it, and the last turn may end before its `print`.
    """
    inner = slice(1, max(2, len(values) - 1))
    spans = [inner] if len(values) > 2 or not is_whole else [slice(0, 1), slice(1, 2)]
    for wanted in (values[span][abs(values[span]) < HUGE] for span in spans):
        if not len(wanted) or len(numbers) < len(wanted):
            continue
        is_exact = len(wanted) > 2 and bool((wanted == wanted.round()).all())
        near = abs(numbers - wanted[:, None]) <= (0 if is_exact else 1.01 * units) + 1e-6 * abs(
            wanted[:, None]
        )
        # A counter or a coarsely rounded number is near almost anything, so some matches must be precise.
        telling = is_exact | (units <= (0.5 if len(wanted) > 5 and units.max() < 1 else 0.04) * abs(numbers))
        is_possible = near.any(axis=1).all() and (near & telling).any()
        if is_possible and (_in_order(near) or _in_order(near[::-1])):
            return True
    return False


def _in_order(near: np.ndarray) -> bool:
    """Whether each row has a true cell to the right of the one used for the previous row."""
    position = 0
    for row in near:
        if not row[position:].any():
            return False
        position += int(row[position:].argmax()) + 1
    return True


def _prints_something_else(run: Trajectory) -> bool:
    """Whether each turn prints a number that is neither a counter nor one of the state's."""
    columns = run.states.reshape(len(run.states), -1).T
    return any(
        len(numbers) >= min(run.turns - 1, 20)
        and (numbers != numbers.round()).all()
        and not any(_follows(numbers, units, column, run.is_whole) for column in columns)
        for _, numbers, units in run.readings
    )


# draws


def draws(run: Trajectory, criterion: WatchCriterion) -> Verdict:
    """Judges whether one pair of axes shows all that is asked, for the state in which the script's
    loop ends.
    """
    figures = axes_in(run.execution.record.drawn)
    if not figures:
        return Verdict(Status.FAIL, say("watch.draws.nothing"))
    finals = [run.final] if run.following is None else [run.final, run.following]
    lacks = [(_lacking(run, criterion, axes, final), axes) for axes in figures for final in finals]
    lacking, axes = min(lacks, key=lambda pair: (len(pair[0]), -len(pair[1].marks)))
    if not lacking:
        return Verdict(Status.PASS, say("watch.draws.right"), exhibits=(axes.plot(),))
    findings = (Finding(say("watch.draws.here"), run.watcher.place(axes.marks[-1].location)),)
    if any(each.unreadable for each in figures):
        return Verdict(Status.REVIEW, say("watch.figure.unreadable"), findings, (axes.plot(),))
    if not (abs(run.final) < 1e6 * (1 + abs(run.steps[0]).max())).all():
        return Verdict(Status.REVIEW, say("watch.draws.overflow"), findings, (axes.plot(),))
    if len(lacking[0]):
        message = say("watch.draws.no-dots", count=len(lacking[0]), first=as_text(lacking[0][0]))
    else:
        message = say(
            "watch.draws.wrong-curve" if axes.lines else "watch.draws.no-curve", final=as_text(run.final)
        )
    return Verdict(Status.FAIL, message, findings, (axes.plot(),))


def begins_rightly(run: Trajectory) -> bool:
    """Whether the first step is exactly the lab's. Many mistakes show only from the second."""
    return run.method.fit("", run.steps[:2]).holds


def may_draw(source: str) -> bool:
    return bool(re.search(r"plot|pylab|seaborn|turtle|tkinter|pygame|bokeh", source))


def shows_figure(run: Trajectory, criterion: WatchCriterion) -> bool:
    return any(not _lacking(run, criterion, axes, run.final) for axes in axes_in(run.execution.record.drawn))


def _lacking(run: Trajectory, criterion: WatchCriterion, axes: DrawnAxes, final: Array) -> list[Array]:
    """The missing dots of each required set that is incomplete. An empty array means that the curve is
    missing.
    """
    method = run.method
    needs_all = any(
        method.takes(name, ("history", "turn")) for name in (*criterion.dots, criterion.curve) if name
    )
    states = run.history if needs_all else np.concatenate([run.steps[:-1], [final]])
    sets = [method.call(method.resolve(name), states, run.choices) for name in criterion.dots]
    sets = [dots.reshape(-1, 2) if dots.size % 2 == 0 else np.full((1, 2), np.nan) for dots in sets]
    # Dots may be joined by a line.
    marked = np.array(
        [point for mark in axes.marks if mark.kind in _DOTTED for point in mark.points] or [(np.nan, np.nan)]
    )[-20_000:]
    shown = np.concatenate(sets) if sets else marked
    size = np.nan_to_num(np.fmax.reduce(shown) - np.fmin.reduce(shown))
    near = NEAR * np.where(size > 0, size, 1.0)
    lacking = []
    for dots in (dots[(abs(dots) < HUGE).all(axis=1)] for dots in sets):
        # A history may be drawn without its first state or its last. Of a long one, the start is recorded.
        dots = (
            dots[1:-1][: MOST_DOTS : 1 + min(len(dots), MOST_DOTS) // 200]
            if needs_all and len(dots) > 4
            else dots
        )
        absent = dots[[not (abs(marked - dot) <= near).all(axis=1).any() for dot in dots]]
        lacking += [absent] if len(absent) else []
    if criterion.curve:
        curve = method.resolve(criterion.curve)
        if not any(_is_curve(mark, run, curve, states, near[1]) for mark in _strokes(axes)):
            lacking.append(np.empty((0, 2)))
    return lacking


def _strokes(axes: DrawnAxes) -> Iterator[Drawn]:
    """The last lines, and the rows of dots that are close enough to be one."""
    return (
        mark
        for mark in axes.marks[::-1][:200]
        if mark.kind == "line" or (mark.kind == "points" and len(mark.points) > 25)
    )


def _is_curve(mark: Drawn, run: Trajectory, curve: Function, states: Array, near: float) -> bool:
    at, heights = np.array(mark.points).reshape(-1, 2).T
    expected = run.method.call(curve, states, run.choices, at=at)
    return len(set(at)) > 1 and bool((abs(heights - expected) <= near + NEAR / 2 * abs(heights)).all())
