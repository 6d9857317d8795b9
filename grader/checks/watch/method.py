"""An `Algorithm` bound to a course: it calls the author's functions, and measures how closely states follow a
step.
"""

import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.checks.watch.spec import Algorithm, wrong_steps
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say

Array = NDArray[np.float64]
Function = Callable[..., Any]

# How far a step may be from the expected one, as a share of its length. `CLOSE` allows for a derivative taken
# by finite differences.
EXACT, CLOSE = 1e-7, 2e-3
HUGE = 1e100
_FROM_THE_RUN = ("previous", "start", "turn", "history")


@dataclass(frozen=True)
class Fit:
    """How well one step function explains some states, with the choices that fit best."""

    mistake: str  # empty for the lab's own step
    choices: Mapping[str, float]
    error: float  # of the first step that is not `CLOSE`, or else the largest
    steps: int  # how many steps it explains before that one

    @property
    def holds(self) -> bool:
        """Whether the step explains the states. One or two steps could be close by chance, so they must be
        exact.
        """
        return self.steps > 0 and self.error <= (CLOSE if self.steps > 2 else EXACT)


@contextmanager
def quietly() -> Iterator[None]:
    """Silences numpy's warnings. The author's functions are tried on whatever numbers a script holds, so they
    often overflow.
    """
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@dataclass(frozen=True, eq=False)
class BoundAlgorithm:
    algorithm: Algorithm
    steps: Mapping[str, Function]  # by mistake; the lab's own comes first, under ""
    data: Mapping[str, Any]
    resolve: Callable[[str], Function] = field(repr=False)

    @cached_property
    def starts(self) -> Array:
        return np.array(self.algorithm.starts, float)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.starts.shape[1:]

    @property
    def sizes(self) -> set[int]:
        """The lengths of the lab's data."""
        return {len(value) for value in self.data.values() if isinstance(value, np.ndarray | list)}

    @cached_property
    def unit(self) -> float:
        """What tolerances are a share of. It is 1, unless the starts are as small as nanocoulombs."""
        largest = abs(self.starts).max() or 1.0
        return 1.0 if largest >= 1e-5 else 10.0 ** math.floor(math.log10(largest))

    def size(self, state: Array) -> float:
        return self.unit + float(abs(state).max())

    @cached_property
    def nudges(self) -> list[Array]:
        """Tiny perturbations of a state, which matter only at a tie that a script may break either way.

        There are none for a step with a rate or on a single number, which is assumed to be smooth.
        """
        directions = np.random.default_rng(0).normal(size=(2, *self.shape)) * 1e-10 * self.unit
        return [*directions, *-directions] if self.shape and not self.algorithm.choices else []

    def call(
        self, function: Function, states: Array, choices: Mapping[str, float], turn: int = -1, **more: Any
    ) -> Array:
        """Applies `function` to the last of `states`. The result is NaN if that state is outside
        its domain.
        """
        if not abs(states[-1]).max() < HUGE:
            return np.asarray(math.nan)
        arguments: dict[str, Any] = {}
        for name in _parameters(function):
            if name in more or name in choices or name in self.data:
                arguments[name] = more[name] if name in more else choices.get(name, self.data.get(name))
            elif name == "turn":
                arguments[name] = len(states) - 1 if turn < 0 else turn
            elif name == "previous":
                arguments[name] = states[max(0, len(states) - 2)].copy()
                if not abs(arguments[name]).max() < HUGE:
                    return np.asarray(math.nan)
            elif name in _FROM_THE_RUN:
                arguments[name] = (states[0] if name == "start" else states).copy()
        try:
            return np.asarray(function(states[-1].copy(), **arguments), float)
        except (ArithmeticError, ValueError):
            return np.asarray(math.nan)

    def takes(self, name: str, parameters: Iterable[str]) -> bool:
        """Whether the author's function of that name has any of these parameters."""
        return not _parameters(self.resolve(name)).keys().isdisjoint(parameters)

    def after(self, fit: Fit, states: Array, turn: int = -1) -> Array:
        """The state that should follow `states`."""
        state = self.call(self.steps[fit.mistake], states, fit.choices, turn)
        return state if state.shape == self.shape else np.full(self.shape, math.nan)

    def may_follow(self, states: Array) -> bool:
        """A quick look: whether the second step is about the lab's, or a known mistake's."""
        near = 0.1 * abs(states[2] - states[1])
        after = (self.call(step, states[:2], self.algorithm.choices) for step in self.steps.values())
        return any(each.shape == self.shape and (abs(each - states[2]) <= near).all() for each in after)

    def iterate(self, fit: Fit, states: Array, most: int) -> Array:
        """`states`, continued for `most` steps or until they converge or overflow."""
        run = np.empty((len(states) + most, *self.shape))
        run[: len(states)] = states
        for end in range(len(states), len(run)):
            run[end] = self.after(fit, run[:end])
            if not 1e-14 * self.unit < abs(run[end] - run[end - 1]).max() < HUGE:
                return run[: end + 1]
        return run

    @property
    def usual(self) -> Fit:
        return Fit("", self.algorithm.choices, 0.0, 1)

    @cached_property
    def solution(self) -> Array | None:
        """The fixed point that the lab's step converges to, or None if it does not converge."""
        run = self.iterate(self.usual, self.starts[:1], 20_000)
        return np.asarray(run[-1]) if abs(run[-1] - run[-2]).max() <= 1e-12 * self.unit else None

    @cached_property
    def is_integral(self) -> bool:
        """Whether the states are whole numbers, as in Euclid's algorithm."""
        states = self.iterate(self.usual, self.starts[:1], 8)
        return bool(((states == states.round()) | np.isnan(states)).all())

    def aligned(self, state: Array, like: Array) -> Array:
        """`state` with its rows reordered to match the nearest rows of `like`, if the algorithm allows any
        order.
        """
        if not self.algorithm.any_order or not self.shape:
            return state
        gaps = abs(state[:, None] - like[None]).reshape(len(state), len(state), -1).max(axis=2)
        if len(set((nearest := gaps.argmin(axis=0)).tolist())) == len(state) and gaps.max() < HUGE:
            return np.asarray(state[nearest])
        gaps, order = np.fmin(gaps, HUGE), np.arange(len(state))
        for _ in order:
            row, place = divmod(int(gaps.argmin()), len(state))
            order[place], gaps[row], gaps[:, place] = row, math.inf, math.inf
        return state[order]

    def fit(
        self,
        mistake: str,
        states: Array,
        choices: Mapping[str, float] | None = None,
        *,
        ties: bool = True,
        skipped: int = 0,
    ) -> Fit:
        """How closely `states` follow one of the steps, after the `skipped` ones. The `choices` are inferred
        unless they are given.

        Allowing for `ties` takes several times longer.
        """
        if choices is None and (choices := self._choices(mistake, states[skipped:])) is None:
            return Fit(mistake, self.algorithm.choices, math.inf, 0)
        trial, slack = Fit(mistake, choices, 0.0, 0), self._rounding(states)
        worst, explained = 0.0, 0
        least = 1e-9 * self.size(states[0])  # a rate of almost zero would explain standing still
        for end in range(1 + skipped, len(states)):
            error, move = self._error(trial, states[:end], states[end], slack)
            for nudge in self.nudges if error > CLOSE and ties else ():
                error, move = min(
                    (error, move),
                    self._error(trial, states[:end] + nudge, states[end], slack + 1e-8 * self.unit),
                )
            if error > CLOSE:
                return Fit(mistake, choices, error, explained)
            worst, explained = max(worst, error), explained + bool(move > 4 * slack + least)
        # With k free choices any k numbers can be fitted, so more than that must be explained.
        enough = explained * self.starts[0].size > len(choices)
        return Fit(mistake, choices, worst, explained if enough else 0)

    def _error(self, fit: Fit, states: Array, actual: Array, slack: float) -> tuple[float, float]:
        """How far `actual` is from the expected next state, as a share of the step's length, and
        that length.
        """
        following = self.after(fit, states)
        expected = self.aligned(following, actual)
        # The author's NaN stands for any value, as for the centre of an empty cluster.
        fixed = abs(expected) < HUGE
        if not fixed.any():
            return 0.0, 0.0
        move = float(abs(following - states[-1])[abs(following) < HUGE].max())
        # The error of a finite difference does not shrink as the steps do.
        scale = (
            max(move, 0.05 * abs(states[1] - states[0]).max()) if len(states) > 1 and fit.choices else move
        )
        excess = (abs(actual - expected) - slack - 1e-10 * abs(expected))[fixed].max()
        error = (
            0.0 if excess <= 0 else float(excess / min(scale, self.size(actual[fixed])) if move else math.inf)
        )
        return error if error < math.inf else math.inf, move

    def _choices(self, mistake: str, states: Array) -> dict[str, float] | None:
        """The choices that best explain the first steps, found by the Gauss-Newton method. None if one
        changes sign.

        Most are rates, in which the step is linear, so the first iteration finds them.
        """
        usual = self.algorithm.choices
        if not usual:
            return usual
        # One step may tell nothing of a second choice, as of a momentum at rest.
        used = min(len(states) - 1, 2 * len(usual) - 1)

        def gap(values: Array) -> Array:
            fit = Fit(mistake, dict(zip(usual, values.tolist(), strict=True)), 0.0, 0)
            return np.ravel([self.after(fit, states[:end]) - states[end] for end in range(1, used + 1)])

        signs = np.sign([*usual.values()])
        values = np.array([*usual.values()]) / 10  # a large rate may blow up within the step
        before = math.inf
        for _ in range(8):
            here, nudges = gap(values), np.diag(values * 1e-5)
            if (size := abs(here).max()) <= 1e-14 * self.unit or size > 0.7 * before:
                break
            before = size
            slopes = np.array([(gap(values + nudge) - here) / nudge.sum() for nudge in nudges]).T
            if not (abs(slopes) < HUGE).all() or not (abs(here) < HUGE).all():
                return None
            change = np.linalg.lstsq(slopes, -here)[0]
            values = values + change
            if (values * signs <= 0).any():
                return None
            if (abs(change) <= 1e-6 * abs(values)).all():
                break
        # Students type short numbers. If the states were rounded, round the inferred choices to recover what
        # was typed.
        for digits in (1, 2, 3) if self._rounding(states) > 1e-9 * self.unit else ():
            short = np.array([float(f"{value:.{digits}g}") for value in values])
            if (abs(gap(short)) <= self._rounding(states)).all():
                return dict(zip(usual, short.tolist(), strict=True))
        return dict(zip(usual, values.tolist(), strict=True))

    def _rounding(self, states: Array) -> float:
        """The largest error that a script's own rounding of its states can explain."""
        later, least = states[1:][abs(states[1:]) < HUGE], 1e-13 * self.unit
        if len(later) < 3:
            return least
        if self.unit == 1 and abs(later - later.round(10)).max() < 1e-14:
            decimals = next(k for k in range(2, 11) if abs(later - later.round(k)).max() < 1e-14)
            return 0.51 * 10.0**-decimals
        return 1e-6 * float(abs(later).max()) if (later == later.astype(np.float32)).all() else least


@cache
def _parameters(function: Function) -> dict[str, inspect.Parameter]:
    """The function's parameters, except the first, which takes the state."""
    return dict(list(inspect.signature(function).parameters.items())[1:])


def method_of(course: Course, exercise: Exercise, key: str, algorithm: Algorithm) -> BoundAlgorithm:
    """Raises a `UserError` that names the spec's line if one of the author's functions cannot serve."""
    known = {*exercise.data, *algorithm.choices, *_FROM_THE_RUN, "at"}

    @cache
    def resolve(name: str) -> Function:
        try:
            function: Function = course.resolve(name)
            parameters = _parameters(function).values()
        except Exception as error:
            raise course.error(exercise, ["criteria", key], course.unloadable(name, error)) from error
        for each in (each for each in parameters if each.name not in known and each.default is each.empty):
            problem = say("watch.spec.parameter", function=name, name=each.name, known=tuple(sorted(known)))
            raise course.error(exercise, ["criteria", key], problem)
        return function

    names = {"": algorithm.step} | wrong_steps(exercise)
    data = {name: _as_array(value) for name, value in exercise.data.items()}
    method = BoundAlgorithm(algorithm, {id: resolve(name) for id, name in names.items()}, data, resolve)
    with quietly():
        for id, name in names.items():
            state = method.call(method.steps[id], method.starts[:1], algorithm.choices)
            if state.shape != method.shape or not np.isfinite(state).any():
                problem = say(
                    "watch.spec.step", function=name, start=str(algorithm.starts[0]), got=str(state)
                )
                raise course.error(exercise, ["criteria", key], problem)
    return method


def _as_array(value: Any) -> Any:
    """Converts a list of numbers to a read-only array, which is how the author's functions receive it."""
    if not isinstance(value, list):
        return value
    try:
        array = np.array(value, float)
    except (TypeError, ValueError):
        return value
    array.flags.writeable = False
    return array
