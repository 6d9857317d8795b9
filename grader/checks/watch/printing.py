"""The stock property `prints`: the script prints a quantity of its state at each iteration."""

import re

import numpy as np

from grader.checks.watch.method import CLOSE, HUGE, Array, Function
from grader.checks.watch.printed import as_text, output_shown
from grader.checks.watch.spec import WatchCriterion
from grader.checks.watch.trajectory import Trajectory
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict

_ELLIPSIS = re.compile(r"\s\.\.\.?,?\s[\s.]*\[?\s*-?\d")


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
    first = asked[1:4, 0] if asked.shape[1] == 1 else asked[1:3]
    expected = ", ".join(map(as_text, first)) + (", …" if len(asked) > len(first) + 1 else "")
    output, findings = output_shown(run.printed), (Finding(say("watch.loop"), run.place),)
    for id in criterion.mistakes:
        if at := _printed_at(run, method.resolve(exercise.mistakes[id].variant or "")):
            findings = (Finding(say("watch.prints.here"), run.watcher.place(at)),)
            return Verdict(Status.FAIL, say("watch.prints.other", expected=expected), findings, output, (id,))
    if not output:
        return Verdict(Status.FAIL, say("watch.prints.silent", expected=expected), findings)
    if _is_abridged(run, asked):
        return Verdict(Status.REVIEW, say("watch.prints.abridged"), findings, output)
    if _prints_a_multiple(run, asked):
        return Verdict(Status.REVIEW, say("watch.prints.multiple", expected=expected), findings, output)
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
        # Two small whole numbers could be a counter's.
        is_exact = len(wanted) + (wanted.max() > len(values)) > 2 and bool((wanted == wanted.round()).all())
        near = abs(numbers - wanted[:, None]) <= (0 if is_exact else 1.01 * units) + 1e-6 * abs(
            wanted[:, None]
        )
        # A counter or a coarsely rounded number is near almost anything, so some matches must be precise.
        telling = is_exact | (units <= (0.5 if len(wanted) > 5 and units.max() < 1 else 0.04) * abs(numbers))
        telling |= (units < 1) & (len(values) == 2) & (numbers == wanted[0])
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


def _is_abridged(run: Trajectory, values: Array) -> bool:
    """Whether the first values are printed in a table or an array whose middle pandas or NumPy left out."""
    return any(_ELLIPSIS.search(each.text) for each in run.printed) and all(
        any(_follows(numbers, units, column, False) for _, numbers, units in run.readings)
        for column in values[:4].T
    )


def _prints_a_multiple(run: Trajectory, values: Array) -> bool:
    """Whether each column of `values` is printed roughly or times a constant, as it would be with a guard
    against `log(0)`, or in another unit.
    """

    def is_multiple(numbers: Array, units: Array, column: Array) -> bool:
        # The first number printed is that of the start or of a first step.
        for number, unit in zip(numbers[:3], units[:3], strict=False):
            if (factor := number / column[1]) > 0 and unit < 0.02 * abs(number):
                blur = units + abs(numbers) * (abs(unit / number) + CLOSE)
                if _follows(numbers / factor, blur / factor, column, run.is_whole):
                    return True
        return False

    return len(values) > 4 and all(
        any(is_multiple(numbers, units, column) for _, numbers, units in run.readings) for column in values.T
    )


def _prints_something_else(run: Trajectory) -> bool:
    """Whether each turn prints a number that is neither a counter nor one of the state's."""
    columns = run.states.reshape(len(run.states), -1).T
    return any(
        len(numbers) >= min(run.turns - 1, 20)
        and (numbers != numbers.round()).all()
        and not any(_follows(numbers, units, column, run.is_whole) for column in columns)
        for _, numbers, units in run.readings
    )
