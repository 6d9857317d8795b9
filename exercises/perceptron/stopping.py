"""`stopping`: some trainer ends on data with no solution, by one of the lab's rules."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from exercises.perceptron import cases
from exercises.perceptron.cases import Case
from exercises.perceptron.lines import ending_lines
from exercises.perceptron.rule import counts_text, cut_short_plot
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Training
from grader.watching import (
    Explorer,
    Message,
    Script,
    Status,
    Verdict,
    caps_in,
    is_recursive,
    say,
    scenarios,
    thresholds_in,
)
from reference import perceptron

SETTLING_PASSES = 60  # from the spec's start, the reference is in a cycle on XOR well before this
XOR_PASSES = 450  # from other starts, the slowest of the lab's rules needs 398
VIRGINICA_PASSES = 2000  # and here 1,449
IMPROVING_PASSES = 150
NEAR_LIMIT = 60  # passes; a distant limit is read as this one
LONGEST_WAIT = 20_000


class StopKind(Enum):
    """How a trainer ends, best first."""

    RULE = auto()  # by one of the lab's rules
    UNSURE = auto()
    HASTY = auto()  # it gives up while it is still improving
    CANCELS = auto()  # it adds errors of +1 and -1, and takes a sum of zero for no error
    BROKEN = auto()  # it crashes
    CAPPED = auto()  # only a limit on the passes ends it
    ENDLESS = auto()


@dataclass(frozen=True)
class Stop:
    kind: StopKind
    message: Message
    shown: Training | None = None
    limit: int = 0  # of passes, if it is capped
    last_test: Callable[[], "Stop"] | None = None  # a rule must also end on virginica, which is slow to try

    @cached_property
    def confirmed(self) -> "Stop":
        return self.last_test() if self.last_test else self

    @property
    def always_ends(self) -> bool:
        return self.confirmed.kind is StopKind.RULE or 0 < self.limit <= LONGEST_WAIT


def _capped(limit: int, shown: Training | None = None) -> Stop:
    return Stop(StopKind.CAPPED, say("lab.stop.capped", passes=limit), shown, limit)


_irises = cache(perceptron.irises)


def how_it_stops(trainer: Trainer, starts: Mapping[str, Any]) -> Stop:
    """Finds out how a trainer stops. It is run on XOR, and if that ends, on other data with no solution to
    see what ended it.
    """
    if limit := _fixed_passes(trainer):
        return _capped(limit)
    case = _case(perceptron.gate("xor"), starts["xor"], trainer)
    xor = _to_its_end(trainer, case)
    if xor and xor.ended and not xor.gave_up:
        # It skips an example, and any three of the four can be separated.
        xor = _to_its_end(trainer, case := Case(2 * case.examples, case.start))
    if xor is None:
        return Stop(StopKind.UNSURE, say("lab.stop.unseen"))
    if xor.run.crash and xor.run.crash.error != "RecursionError":
        message = say("lab.stop.crash", crash=trainer.watcher.finding(xor.run.crash).message)
        return Stop(StopKind.BROKEN if any(trainer.own_crashes) else StopKind.UNSURE, message)

    trainings, limit = [xor, *trainer.trainings], limit_of(xor)
    threshold = next((c for c in _thresholds(trainings) if _stops_it(trainer, case, c)), 0.0)
    ever_ends = any(training.ended for training in trainer.trainings)
    if threshold and limit and ever_ends:  # one or the other will end it, so we need not wait
        message = say("lab.stop.threshold-and-cap", threshold=threshold, limit=limit)
        return _hasty(trainings, threshold, limit) or Stop(StopKind.RULE, message)
    if not xor.ended and limit:
        # The limit may be a patience, but only if the trainer compares something.
        if limit > LONGEST_WAIT or not _compared([xor]):
            return _capped(limit)
        trainer, xor = to_its_limit(trainer, case, [xor])
    passes = len(xor.passes)
    if not xor.ended and threshold and ever_ends:
        return Stop(StopKind.UNSURE, say("lab.stop.threshold-alone", threshold=threshold, passes=passes))
    if not xor.ended:
        return Stop(StopKind.ENDLESS, say("lab.stop.endless", passes=passes, counts=counts_text(xor.counts)))
    if stop := _no_rule(trainer, xor, threshold, limit):
        return stop
    on_virginica = partial(_on_virginica, trainer, xor, starts, threshold, limit)
    if not xor.gave_up:
        return on_virginica()
    # A loop over a range will end on virginica too.
    is_bounded = any(len(xor.examples) + 1 < trace.bound <= 5000 for trace in xor.run.traces)
    return Stop(StopKind.RULE, say("lab.stop.ends"), last_test=None if is_bounded else on_virginica)


def _to_its_end(trainer: Trainer, case: Case) -> Training | None:
    """A training on XOR, which is stopped early only if nothing in it can change any more."""
    wait = SETTLING_PASSES + 2 * _hidden_patience(trainer.watcher.scripts, XOR_PASSES)
    if wait < XOR_PASSES / 2 and not trainer.probe.record.questions:
        training = trainer.train(case, wait)
        if training is None or training.run.ending != "cut" or _repeats(training):
            return training
    return trainer.train(case, XOR_PASSES)


def to_its_limit(trainer: Trainer, case: Case, seen: Sequence[Training]) -> tuple[Trainer, Training]:
    """A training that is left to reach the limits `seen`, and the trainer that made it.

    If it can be, that trainer has its nearest limit lowered. A cap then remains a cap, and a patience a
    patience.
    """
    limits = [limit for training in seen for limit in _limits(training)]
    nearest = min(limits)
    if nearest > 2 * NEAR_LIMIT and _hidden_patience(trainer.watcher.scripts, nearest - 2) <= XOR_PASSES:
        quick = replace(trainer, lowered=(nearest, NEAR_LIMIT))
        if (training := quick.train(case, 2 * NEAR_LIMIT)) and training.ended:
            return quick, training
    return trainer, trainer.train(case, max(limits) + XOR_PASSES) or seen[0]


def _hidden_patience(scripts: Sequence[Script], most: int) -> int:
    """The largest number in the text, up to `most`, that could be a patience which we do not see.

    A number that is compared shows in the record. One that starts a countdown to zero does not.
    """
    nodes = scenarios.nodes(scripts)
    seen = {id(side) for n in nodes if isinstance(n, ast.Compare) for side in (n.left, *n.comparators)}
    values = (node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in seen)
    return max((int(v) for v in values if isinstance(v, int | float) and v <= most), default=0)


def _repeats(training: Training) -> bool:
    """Whether the last pass moves the weights and compares numbers as an earlier one did, and the weights
    have stopped shrinking. The count towards a distant limit is left aside.
    """
    ends, limits = np.array([trail.rows[-1] for trail in training.whole]), set(_limits(training))
    if len(ends) < 20 or any(limit <= XOR_PASSES for limit in limits):
        return False
    sizes = np.linalg.norm(ends[-20:], axis=1)
    compared = [pairs for pairs in training.run.record.compared.values() if pairs]
    series = [np.diff(ends, axis=0), *(np.array(p) for p in compared if limits.isdisjoint(p[-1]))]
    # A line that compares only once lies before the loop or after it.
    repeated = (len(s) == 1 or (abs(s[:-1] - s[-1]).max(axis=1) < 1e-9).any() for s in series)
    return bool(sizes[10:].max() > sizes[:10].max() - 1e-9) and all(repeated)


def _case(examples: list[perceptron.Example], start: Iterable[float], trainer: Trainer) -> Case:
    """A case from one of the spec's starts, which are for a rate of 0.01, whereas a case's is in units of the
    rate.
    """
    return cases.padded(examples, tuple(weight / 0.01 for weight in start), trainer.width)


def _fixed_passes(trainer: Trainer) -> int:
    """The length of the `for` that repeats the passes, if nothing can leave it early or repeat it. Else 0."""
    loops = [trainer.outer_loop, *dict(trainer.probe.traces[-1].address.turns)]
    outer, *around = (scenarios.statement_at(trainer.watcher.scripts, loop) for loop in loops)
    # Over anything but a range, a generator may hold the stopping rule.
    if isinstance(outer, ast.For) and "range(" in ast.unparse(outer.iter) and trainer.grain != "stream":
        limit = 0 if any(map(_ends_on_a_test, [outer, *around])) else limit_of(trainer.probed)
        # A loop may run to its end and yet skip its last passes.
        return 0 if any(t.ended and len(t.passes) < limit - 1 for t in trainer.trainings) else limit
    return 0


def _ends_on_a_test(node: ast.AST | None) -> bool:
    exits = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.Assert)
    leaves = isinstance(node, ast.For) and any(isinstance(inner, exits) for inner in ast.walk(node))
    return leaves or isinstance(node, ast.While) or (node is not None and is_recursive(node))


def has_no_test(search: Explorer) -> bool:
    """Whether the text alone shows that there is no version 1: every loop runs through all its items."""
    trees, nodes = list(scenarios.trees(search.watcher.scripts)), scenarios.nodes(search.watcher.scripts)
    # A loop may also be left by a call, or skip its last turns on a flag.
    loops = "\n".join(ast.unparse(node) for node in nodes if isinstance(node, ast.For))
    calls = re.search(r"takewhile|\b(?:iter|next|exit|quit|any|all)\(", search.source)
    other_ways = calls or re.search(r"continue|\bif not\b|\bif [\w.]+:", loops)
    return (
        len(trees) == len(search.watcher.scripts) and not other_ways and not any(map(_ends_on_a_test, nodes))
    )


def _no_rule(trainer: Trainer, xor: Training, threshold: float, limit: int) -> Stop | None:
    """What ended the training on XOR, if it was not one of the lab's rules."""
    if not threshold and (cancelled := _ends_when_errors_cancel([xor, *trainer.trainings], trainer.slack)):
        return Stop(StopKind.CANCELS, say("lab.stop.cancels", errors=cancelled.counts[-1]), cancelled)
    patience = IMPROVING_PASSES if _long_cap(xor) else len(xor.passes) + 20
    improving = [t for case in cases.improving(trainer.width) if (t := trainer.train(case, patience))]
    stop = None if threshold else _only_a_cap(trainer, xor, improving) or _tolerates_errors(trainer, xor)
    return stop or _hasty([xor, *improving, *trainer.trainings], threshold, limit)


def _on_virginica(
    trainer: Trainer, xor: Training, starts: Mapping[str, Any], threshold: float, limit: int
) -> Stop:
    examples, point = _irises("virginica"), trainer.breakpoint
    if not point.resizable and point.data.size != len(examples):
        if not xor.gave_up:  # no weights get XOR right, so this run was not on our examples alone
            return Stop(StopKind.UNSURE, say("lab.stop.unseen"))
        return Stop(StopKind.RULE, say("lab.stop.ends-on-xor"))
    # A threshold is met only after about a thousand passes, so start from weights that are nearly there.
    settles = threshold or (len(xor.passes) > 10 and _ends_still(xor))
    case = _case(examples, starts["virginica-settled" if settles else "virginica"], trainer)
    wait = min(max(VIRGINICA_PASSES if xor.gave_up else 50, 2 * limit), 5000)
    flowers = trainer.train(case, wait)
    if flowers is None or not flowers.ended:
        message = say("lab.stop.not-on-virginica", passes=wait)
        return Stop(StopKind.UNSURE if xor.gave_up else StopKind.ENDLESS, message)
    return Stop(StopKind.RULE, say("lab.stop.ends"))


def _long_cap(xor: Training) -> int:
    """The cap that ended XOR long after any rule would have, or 0. We wait for it only once."""
    limit = limit_of(xor)
    return limit if 2 * XOR_PASSES < len(xor.passes) <= limit else 0


def _ends_still(training: Training) -> bool:
    """Whether its last pass is the first that leaves the weights as it found them."""
    *before, last = (np.allclose(trail.rows[0], trail.rows[-1]) for trail in training.passes[-2:])
    return last and not any(before)


def _only_a_cap(trainer: Trainer, xor: Training, improving: list[Training]) -> Stop | None:
    """Distinguishes a cap on the passes from a patience, which counts the passes since the lowest error.

    Both can end XOR after many passes. But the `improving` cases have their lowest errors at different
    passes, so only a cap makes them all last as long as XOR.
    """
    passes = len(xor.passes)
    if passes <= 3 or not improving:
        return None
    real = passes + (trainer.lowered[0] - trainer.lowered[1] if trainer.lowered else 0)
    capped, compared = _capped(real, xor), _compared([xor])
    only_counts_passes = all(min(abs(v - passes) for v in pair) <= 1 for pair in compared)
    if not all(len(t.passes) == passes if t.ended else 0 < _long_cap(xor) == limit_of(t) for t in improving):
        grows_with_the_data = limit_of(xor) == passes and all(limit_of(t) > passes for t in improving)
        return capped if only_counts_passes and grows_with_the_data else None
    later = any(t.counts.index(min(t.counts)) != xor.counts.index(min(xor.counts)) for t in improving)
    # A rule that looks for progress only every so many passes also ends them all together.
    is_counted = passes < 20 or any(abs(limit - passes) <= 1 for limit in _limits(xor))
    if only_counts_passes or (later and trainer.layout.explains and is_counted):
        return capped
    # Under a wrong rule the errors may never fall, and a patience then acts like a limit. It shows by ending
    # a pass or two after the number that it counts up to, since its count begins after the first pass.
    if any(a == b and 0 < passes - a <= 2 for a, b in compared):
        return None
    return Stop(StopKind.UNSURE, say("lab.stop.cap-or-patience", passes=real), xor)


def _tolerates_errors(trainer: Trainer, xor: Training) -> Stop | None:
    """Detects a trainer that accepts a few errors. That ends XOR at once, but not a training that always has
    many.
    """
    if len(xor.passes) > 1 or not xor.gave_up:
        return None
    stuck = trainer.train(Case(trainer.examples, cases.separable(trainer.width)[0].start), XOR_PASSES)
    if stuck is None or stuck.ended:
        return None
    return Stop(StopKind.UNSURE, say("lab.stop.tolerance", counts=counts_text(stuck.counts)), stuck)


def _hasty(trainings: list[Training], threshold: float, limit: int) -> Stop | None:
    """Detects a trainer that stops too early. Both of the lab's rules go on while the errors fall and the
    weights move.
    """
    unsolved = [t for t in trainings if t.gave_up and t.counts and not t.solved]
    if all(t.ended and len(t.passes) == 1 for t in trainings) and unsolved:
        return Stop(StopKind.HASTY, say("lab.stop.one-pass", errors=unsolved[0].counts[0]), unsolved[0])
    if len(unsolved) >= 4 and _follows_last_example(trainings):
        shown = min(unsolved, key=lambda training: len(training.passes))
        message = say("lab.stop.last-example", errors=shown.counts[-1])
        # Where few trainings go on, a right rule may do the same by chance.
        if (sure := sum(len(t.passes) > 1 for t in trainings) >= 3) or not _compared(trainings):
            return Stop(StopKind.HASTY if sure else StopKind.UNSURE, message, shown)
    # A script may count its errors before its first pass, hence before we set its weights. That stale count
    # can end it at the second pass, which is then no evidence.
    shortest = 2 if any(len(t.counts) > 2 and t.counts[1] < t.counts[0] for t in trainings) else 1
    for training in unsolved:
        counts = training.counts
        if shortest < len(training.passes) == len(counts) and not (limit and len(counts) >= limit - 1):
            readings = filter(any, (counts, training.left, training.met, training.misjudged))
            falling = all(errors[-1] < min(errors[:-1]) for errors in readings)
            first, last = training.passes[-1].weights[0], training.final
            still = max(abs(a - b) for a, b in zip(first, last, strict=True)) < 1e-3
            under = any(min(map(abs, pair)) < threshold in pair for pair in _compared([training]))
            if falling and not still and not under:
                return Stop(StopKind.HASTY, say("lab.stop.early", counts=counts_text(counts)), training)
    return None


def _ends_when_errors_cancel(trainings: list[Training], slack: float) -> Training | None:
    """Detects a trainer that stops exactly when a pass leaves the bias unchanged. Returns a training that
    shows it.
    """
    ends = [
        (t.ended and trail is t.passes[-1], abs(trail.rows[-1, 0] - trail.rows[0, 0]) <= slack)
        for t in trainings
        for trail in t.whole[:50]
    ]
    unsolved = [t for t in trainings[1:] if t.gave_up and t.counts]
    # Passes that go on, and several that end with errors, rule out chance.
    sure = len(unsolved) >= 3 and sum(not last for last, _ in ends) >= 3
    return unsolved[0] if sure and all(last == cancelled for last, cancelled in ends) else None


def _follows_last_example(trainings: list[Training]) -> bool:
    """Whether a pass is the last exactly when its last example is right."""
    return all(
        (t.ended and trail is t.passes[-1]) == (trail.weights[-1] == trail.weights[-2])
        for t in trainings
        for trail in t.whole[:50]
        if trail.detailed and trail.turns
    ) and all(t.passes[0].detailed for t in trainings)


def _compared(trainings: Iterable[Training]) -> list[tuple[float, float]]:
    return [pair for t in trainings for pairs in t.run.record.compared.values() for pair in pairs]


def _thresholds(trainings: list[Training]) -> Iterator[float]:
    """The small constants that the trainer compares a changing quantity with, other than its error rate."""
    sizes = {len(training.examples) for training in trainings}
    for constant, values in thresholds_in(_compared(trainings)):
        if not all(any(abs(v * n - round(v * n)) < 1e-9 for n in sizes) for v in values):
            yield constant


def _stops_it(trainer: Trainer, case: Case, constant: float) -> bool:
    """Whether `constant` is a stopping threshold: made huge, it ends the training at once."""
    training = trainer.train(case, 3, raised=constant)
    return training is not None and training.ended and len(training.passes) <= 2


def limit_of(training: Training) -> int:
    """The largest number of passes that the trainer is seen to count towards, or 0."""
    return max(_limits(training), default=0)


def _limits(training: Training) -> list[int]:
    bounds = [trace.bound for trace in training.run.traces if trace.bound > len(training.examples) + 1]
    return bounds + [cap for pairs in training.run.record.compared.values() for cap in caps_in(pairs)]


def best(trainers: Iterable[Trainer], stop_of: Callable[[Trainer], Stop]) -> Trainer:
    """The trainer that is nearest to a version 1."""
    kinds = {}
    for trainer in trainers:
        kinds[trainer] = stop_of(trainer).confirmed.kind
        if kinds[trainer] is StopKind.RULE:
            break
    return min(kinds, key=lambda trainer: kinds[trainer].value)


def verdict(trainer: Trainer, stop: Stop) -> Verdict:
    if stop.kind is StopKind.RULE:
        return Verdict(Status.PASS, stop.message)
    shown = cut_short_plot(stop.shown, trainer.rate) if stop.shown and stop.kind is StopKind.HASTY else ()
    findings = ending_lines(trainer)
    if stop.kind is StopKind.UNSURE:
        return Verdict(Status.REVIEW, stop.message, findings, shown)
    named = {StopKind.HASTY: ("stops-at-once",), StopKind.BROKEN: ()}.get(stop.kind, ("never-stops",))
    if (run := stop.shown) and stop.kind is StopKind.HASTY and len(run.passes) == 1 and not _compared([run]):
        named = ("never-stops",)  # it makes no stopping test at all: this is no version 1
    return Verdict(Status.FAIL, stop.message, findings, shown, named)
