"""Finds the lines whose values are not among those that the lab's own step computes from the same state."""

import ast
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from grader.checks.watch.flow import Flow, Line
from grader.checks.watch.method import Array
from grader.runtime.loops.protocol import Span, ValueLog
from grader.runtime.loops.value_log import MOST_NUMBERS, span_of
from grader.runtime.stack import LINES

Values = Mapping[int, Array]  # by turn
_TOLERANCE = 1e-4  # enough for a derivative taken by finite differences
_MOST_ITEMS = 5  # of a tuple or a list whose items are compared one by one


class Agreement(IntEnum):
    """How a line's values compare with the lab's."""

    WRONG = 0
    UNKNOWN = 1
    ALIKE = 2  # a part or a multiple of one of the lab's quantities
    RIGHT = 3


@dataclass(frozen=True)
class Quantity:
    """Something that a right script may compute: for each turn, a row of numbers or a choice of rows."""

    turns: Sequence[Array]
    at_best: Agreement = Agreement.RIGHT
    scales: bool = False  # a script may hold any multiple of it, as it does where there is a rate
    is_test: bool = False  # it is compared with the tests of `if`, and only with those
    is_held: bool = False  # a line may copy it, but one that computes it is not right for that

    @cached_property
    def is_whole(self) -> bool:
        return _are_whole(self.turns)

    def agreement(self, values: Values, slack: float) -> Agreement:
        """For values that are whole if this is. Whole numbers, such as indices, must come in the same order.
        Others may come in any.
        """
        if self.is_whole:  # a function that gives labels may be called again later in the turn
            size = self.turns[0].shape[1]
            if any(len(each) % size or (size == 1 < len(each)) for each in values.values()):
                return Agreement.UNKNOWN
            values = {turn: each[:size] for turn, each in values.items()}
        factors = np.array([1.0, -1.0])
        is_single = self.scales and len({*np.concatenate([*values.values()]).tolist()}) == 1
        if self.scales and not is_single:
            turn = max(values, key=lambda turn: abs(values[turn]).max())
            more = values[turn][abs(values[turn]).argmax()] / self.turns[turn].ravel()
            factors = np.append(factors, more[np.isfinite(more)])
        for turn, seen in values.items():
            tolerance = _TOLERANCE * abs(seen) + slack
            if self.is_whole:
                gaps = abs(factors[:, None, None] * self.turns[turn] - seen)
                factors = factors[(gaps <= tolerance).all(axis=2).any(axis=1)]
            else:
                # There may be a factor for each row of the data. The first value rules out most of them.
                for part in (slice(1), slice(1, None)) if len(factors) > 2 else (slice(None),):
                    gaps = abs(factors[:, None, None] * self.turns[turn].ravel()[:, None] - seen[part])
                    factors = factors[(gaps <= tolerance[part]).any(axis=1).all(axis=1)]
            if not len(factors):  # a single number is a multiple of anything
                return Agreement.UNKNOWN if is_single and not self.is_whole else Agreement.WRONG
        is_complete = all(len({*seen}) >= len({*self.turns[turn][0]}) for turn, seen in values.items())
        return self.at_best if factors[0] == 1 and is_complete else Agreement.ALIKE


def _are_whole(arrays: Iterable[Array]) -> bool:
    """Whether they could be indices or labels. NaN stands for any value."""
    numbers = np.concatenate([(), *(each.ravel() for each in arrays)])
    return not ((abs(numbers - numbers.round()) > 0) | (abs(numbers) > 1000)).any()


def _expressions(line: Line) -> list[ast.expr]:
    """Those of a line whose values are compared with the lab's."""
    match line.value:
        case _ if line.is_loop or not hasattr(line.value, "lineno"):
            return []
        case ast.Lambda(_, body):
            found = [body]
        case ast.Tuple(items) | ast.List(items) if len(items) <= _MOST_ITEMS:
            found = items
        case value:
            found = [value]
    totals = line.targets if isinstance(line.node, ast.AugAssign) else ()
    return [*(each.value if isinstance(each, ast.Starred) else each for each in found), *totals]


class Comparison:
    """The values that some of a script's expressions took in the first turns of its loop."""

    def __init__(
        self, flow: Flow, lines: Collection[Line], also: Iterable[tuple[Line, ast.expr]] = ()
    ) -> None:
        self._flow, self._lines = flow, lines
        pairs = [*((line, each) for line in lines for each in _expressions(line)), *also]
        self._spans = {each: span_of(each, line.location // LINES * LINES) for line, each in pairs}
        self.spans: tuple[Span, ...] = tuple(sorted(set(self._spans.values())))  # to log in a trial
        self._values: dict[Span, Values] = {}
        self._turns = 0

    def read(self, log: ValueLog, turns: Collection[int]) -> None:
        self._turns = len(turns)
        for index, span in enumerate(self.spans):
            logged = ((turn, each) for turn, each in log.get(index, {}).items() if each and turn in turns)
            self._values[span] = {turn: np.array(each[:MOST_NUMBERS]) for turn, each in logged}

    def values(self, expression: ast.expr) -> Values:
        return self._values[self._spans[expression]] if expression in self._spans else {}

    def agreements(self, quantities: Sequence[Quantity], slack: float = 1e-9) -> dict[Line, Agreement]:
        """How each line's values compare with the quantities, each within `slack`."""
        found, updates = {}, set(filter(self._flow.computes, self._flow.updates()))
        for line in self._lines:
            comparable = [each for each in quantities if each.is_test == line.is_test]
            if self._flow.computes(line):
                comparable = [each for each in comparable if not each.is_held]
            # Only the right state will do for a new one, not a part or a multiple of something else.
            exact = [replace(each, scales=False) for each in comparable if each.at_best is Agreement.RIGHT]
            is_added = isinstance(line.node, ast.AugAssign) and not line.parameter
            each = [
                self._agreement(line, expression, exact if is_state else comparable, slack)
                for expression in _expressions(line)
                for is_state in [line in updates and (not is_added or expression in line.targets)]
            ]
            # What `+=` leaves matters more than what it adds.
            is_decided = is_added and each[-1] is not Agreement.UNKNOWN
            found[line] = each[-1] if is_decided else min(each, default=Agreement.UNKNOWN)
        return found

    def _agreement(
        self, line: Line, expression: ast.expr, quantities: Sequence[Quantity], slack: float
    ) -> Agreement:
        flow, values = self._flow, self.values(expression)
        is_stored = expression in line.targets or isinstance(line.node, ast.Assign)
        if is_total := is_stored and any(
            e in flow.read[line] and e not in flow.state for e in flow.written[line]
        ):
            values = {turn: each[-1:] for turn, each in values.items()}
        if line.is_test:
            values = {turn: 1.0 * (each != 0) for turn, each in values.items()}
        forms = {np.sort(each).tobytes() for each in values.values()}
        is_fixed = len(forms) == 1 and len(values) == self._turns
        if is_fixed and self._turns == 1:  # then only the flow tells whether it would change
            is_fixed = not any(map(flow.reads_state, flow.behind([line]))) and flow.repeats(line)
        if is_fixed or not values:
            return Agreement.WRONG if _is_stale(expression, values, quantities) else Agreement.UNKNOWN
        is_whole, found = _are_whole(values.values()), set[Agreement]()
        for each in quantities:
            if each.is_whole == is_whole and each.at_best > max(found, default=Agreement.WRONG):
                found |= {each.agreement(values, slack)} - {Agreement.UNKNOWN}
        is_rounded = line in flow.stores() and flow.computes(line) and is_whole and not line.adds
        best = max(found, default=Agreement.WRONG if is_rounded else Agreement.UNKNOWN)
        if isinstance(expression, ast.Constant):  # one tells something only if a test chooses it
            is_start = any(each.adds for name in flow.written[line] for each in flow.every_writer(name))
            is_chosen = line.within and line.within[-1].is_test and not is_start
            return min(best, Agreement.ALIKE) if is_chosen else Agreement.UNKNOWN
        if flow.computes(line):  # but the lab's step may not hold the same totals
            return max(best, Agreement.UNKNOWN) if is_total else best
        # A copy is no more wrong than its source. An item, an argument or a label may be the wrong one.
        size = max(map(len, values.values()))
        is_label = isinstance(line.node, ast.Return) and size > _MOST_ITEMS and _are_whole(values.values())
        is_choice = isinstance(expression, ast.Subscript) or (line.parameter and size <= _MOST_ITEMS)
        return (
            best if is_label or (is_choice and not flow.reads_state(line)) else max(best, Agreement.UNKNOWN)
        )


def _is_stale(expression: ast.expr, values: Values, quantities: Iterable[Quantity]) -> bool:
    """Whether an expression keeps for ever a value that one of the quantities has at the first turn only."""
    if (
        not values
        or isinstance(expression, ast.Constant)
        or np.isin(values[min(values)], (-1, 0, 1, 2)).all()
    ):
        return False

    def holds(quantity: Quantity, turn: int) -> bool:
        return bool(np.isclose(values[turn][:, None], quantity.turns[turn][0]).any(axis=1).all())

    return any(holds(each, min(values)) and not holds(each, max(values)) for each in quantities)
