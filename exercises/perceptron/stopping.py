"""`stopping`: some trainer ends on data with no solution, by one of the lab's rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

from exercises.perceptron import cases
from exercises.perceptron.cases import Case
from exercises.perceptron.evidence import counts_text, cut_short_plot
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Training
from grader.watching import Finding, Message, Status, Verdict, say
from reference import perceptron

XOR_PASSES = 450  # the slowest of the lab's rules needs 398
VIRGINICA_PASSES = 2000  # and here 1,449
IMPROVING_PASSES = 150
LONGEST_WAIT = 20_000


class Habit(Enum):
    """How a trainer ends, best first."""

    RULE = auto()
    UNSURE = auto()
    HASTY = auto()  # it gives up while it is still improving
    CANCELS = auto()  # it adds errors of +1 and -1, and takes a sum of zero for no error
    BROKEN = auto()
    CAPPED = auto()
    ENDLESS = auto()


@dataclass(frozen=True)
class Stop:
    habit: Habit
    message: Message
    shown: Training | None = None


_irises = cache(perceptron.irises)


def how_it_stops(trainer: Trainer, starts: Mapping[str, Any]) -> Stop:
    def scaled(name: str) -> tuple[float, ...]:
        return tuple(w / 0.01 for w in starts[name])

    xor_case = cases.padded(perceptron.gate("xor"), scaled("xor"), trainer.width)
    xor = trainer.train(xor_case, XOR_PASSES)
    if xor and xor.ended and not xor.gave_up:
        # It skips an example, and any three of the four can be separated.
        xor_case = Case(2 * xor_case.examples, xor_case.start)
        xor = trainer.train(xor_case, XOR_PASSES)
    if xor is None:
        return Stop(Habit.UNSURE, say("lab.stop.unseen"))
    if xor.run.crash and xor.run.crash.error != "RecursionError":
        own = any(trainer.own_crashes)
        crash = trainer.door.watcher.finding(xor.run.crash).message
        return Stop(Habit.BROKEN if own else Habit.UNSURE, say("lab.stop.crash", crash=crash), xor)
    trainings = [xor, *trainer.trainings]
    limit = limit_of(xor)
    threshold = next((c for c in _thresholds(trainings) if _stops_it(trainer, xor_case, c)), 0.0)
    if threshold and limit and any(training.ended for training in trainer.trainings):
        if (hasty := _hasty(trainings, threshold, limit)) is not None:
            return hasty
        return Stop(Habit.RULE, say("lab.stop.threshold-and-cap", threshold=threshold, limit=limit))
    # A `for` over a range that compares nothing has no patience to wait for.
    if not xor.ended and limit and (limit > LONGEST_WAIT or not _compared([xor])):
        return Stop(Habit.CAPPED, say("lab.stop.capped", passes=limit))
    if not xor.ended and limit:
        xor = trainer.train(xor_case, limit + XOR_PASSES) or xor
    passes = len(xor.passes)
    if not xor.ended:
        if threshold and any(training.ended for training in trainer.trainings):
            return Stop(
                Habit.UNSURE, say("lab.stop.threshold-alone", threshold=threshold, passes=passes), xor
            )
        return Stop(
            Habit.ENDLESS, say("lab.stop.endless", passes=passes, counts=counts_text(xor.counts)), xor
        )

    if not threshold and (cancelled := _ends_when_errors_cancel(trainings, trainer.slack)):
        return Stop(Habit.CANCELS, say("lab.stop.cancels", errors=cancelled.counts[-1]), cancelled)

    patience = IMPROVING_PASSES if _long_cap(xor) else passes + 20
    improving = [t for case in cases.improving(trainer.width) if (t := trainer.train(case, patience))]
    if not threshold and (stop := _only_a_cap(trainer, xor, improving) or _tolerates_errors(trainer, xor)):
        return stop
    if (hasty := _hasty([xor, *improving, *trainer.trainings], threshold, limit)) is not None:
        return hasty
    if not trainer.door.resizable and trainer.door.data.size != len(_irises("virginica")):
        return Stop(Habit.RULE, say("lab.stop.ends-on-xor", xor=passes))
    start = scaled("virginica-settled" if threshold else "virginica")
    wait = max(VIRGINICA_PASSES if xor.gave_up else 50, 2 * limit)
    flowers = trainer.train(cases.padded(_irises("virginica"), start, trainer.width), min(wait, 5000))
    if flowers is None or not flowers.ended:
        habit = Habit.UNSURE if xor.gave_up else Habit.ENDLESS
        return Stop(habit, say("lab.stop.not-on-virginica", xor=passes, passes=min(wait, 5000)), flowers)
    return Stop(Habit.RULE, say("lab.stop.ends", xor=passes, flowers=len(flowers.passes)))


def _long_cap(xor: Training) -> int:
    """The limit that XOR ran into long after any rule would end it, or 0. We wait for it only once."""
    limit = limit_of(xor)
    return limit if 2 * XOR_PASSES < len(xor.passes) <= limit else 0


def _only_a_cap(trainer: Trainer, xor: Training, improving: list[Training]) -> Stop | None:
    passes = len(xor.passes)
    if passes <= 3 or not improving:
        return None
    capped = Stop(Habit.CAPPED, say("lab.stop.capped", passes=passes), xor)
    compared = _compared([xor])
    only_counts_passes = all(min(abs(v - passes) for v in pair) <= 1 for pair in compared)
    cap = _long_cap(xor)
    if not all(len(t.passes) == passes if t.ended else 0 < cap == limit_of(t) for t in improving):
        grows_with_the_data = limit_of(xor) == passes and all(limit_of(t) > passes for t in improving)
        return capped if only_counts_passes and grows_with_the_data else None
    # A patience that starts again at each new best would have ended later on these.
    later = any(t.counts.index(min(t.counts)) != xor.counts.index(min(xor.counts)) for t in improving)
    if only_counts_passes or (later and trainer.layout.explains):
        return capped
    # A wrong rule may never improve. A patience then ends past its limit, as the first pass is a best.
    if any(a == b and 0 < passes - a <= 2 for a, b in compared):
        return None
    return Stop(Habit.UNSURE, say("lab.stop.cap-or-patience", passes=passes), xor)


def _tolerates_errors(trainer: Trainer, xor: Training) -> Stop | None:
    """Accepting a few errors ends XOR at once, but not a training that always has many."""
    if len(xor.passes) > 1 or not xor.gave_up:
        return None
    stuck = trainer.train(Case(trainer.examples, cases.separable(trainer.width)[0].start), XOR_PASSES)
    if stuck is None or stuck.ended:
        return None
    return Stop(Habit.UNSURE, say("lab.stop.tolerance", counts=counts_text(stuck.counts)), stuck)


def _hasty(trainings: list[Training], threshold: float, limit: int) -> Stop | None:
    """Both of the lab's rules go on while the errors fall and the weights move."""
    unsolved = [t for t in trainings if t.gave_up and t.counts and not t.solved]
    if all(t.ended and len(t.passes) == 1 for t in trainings) and unsolved:
        return Stop(Habit.HASTY, say("lab.stop.one-pass", errors=unsolved[0].counts[0]), unsolved[0])
    if len(unsolved) >= 4 and _follows_last_example(trainings):
        shown = min(unsolved, key=lambda training: len(training.passes))
        message = say("lab.stop.last-example", errors=shown.counts[-1])
        # Where few trainings go on, a right rule may do the same by chance.
        if (sure := sum(len(t.passes) > 1 for t in trainings) >= 3) or not _compared(trainings):
            return Stop(Habit.HASTY if sure else Habit.UNSURE, message, shown)
    # What a script measured before its first pass dates from before our start, and may end its second.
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
                return Stop(Habit.HASTY, say("lab.stop.early", counts=counts_text(counts)), training)
    return None


def _ends_when_errors_cancel(trainings: list[Training], slack: float) -> Training | None:
    """A training that shows it, if a pass is the last exactly when it leaves the bias where it found it."""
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
    pairs = _compared(trainings)
    sizes = {len(training.examples) for training in trainings}
    for side in (1, 0):
        for constant, times in Counter(pair[side] for pair in pairs if 0 < pair[side] <= 0.5).most_common(3):
            others = {
                pair[1 - side] for pair in pairs if pair[side] == constant and abs(pair[1 - side]) < 1e99
            }
            error_rates = all(any(abs(v * n - round(v * n)) < 1e-9 for n in sizes) for v in others)
            if times >= 3 and len(others) > 2 and not error_rates:
                yield constant


def _stops_it(trainer: Trainer, case: Case, constant: float) -> bool:
    """Whether `constant` is a stopping threshold: made huge, it ends the training at once."""
    training = trainer.train(case, 3, raised=constant)
    return training is not None and training.ended and len(training.passes) <= 2


def limit_of(training: Training) -> int:
    """The largest number of passes that the trainer is seen to count towards, or 0."""
    limits = [series.bound for series in training.run.traces if series.bound > len(training.examples) + 1]
    for pairs in training.run.record.compared.values():
        for side in (0, 1):
            for constant, times in Counter(pair[side] for pair in pairs).most_common(3):
                counter = {pair[1 - side] for pair in pairs if pair[side] == constant}
                if times >= 10 and 15 <= constant < 1e15 and len(counter) >= 10 and min(counter) <= 2:
                    limits.append(int(constant))
    return max(limits, default=0)


def verdict(stops: Mapping[Trainer, Stop]) -> Verdict:
    trainer, stop = min(stops.items(), key=lambda item: item[1].habit.value)
    if stop.habit is Habit.RULE:
        return Verdict(Status.PASS, stop.message)
    shown = cut_short_plot(stop.shown, trainer.rate) if stop.shown and stop.habit is Habit.HASTY else ()
    findings = (Finding(say("lab.stop.here"), trainer.outer_place),)
    if stop.habit is Habit.UNSURE:
        return Verdict(Status.REVIEW, stop.message, findings, shown)
    named = {Habit.HASTY: ("stops-at-once",), Habit.BROKEN: ()}.get(stop.habit, ("never-stops",))
    if (
        stop.habit is Habit.HASTY
        and stop.shown
        and not stop.shown.run.record.compared
        and len(stop.shown.passes) == 1
    ):
        named = ("never-stops",)  # it makes no stopping test at all: this is no version 1
    return Verdict(Status.FAIL, stop.message, findings, shown, named)
