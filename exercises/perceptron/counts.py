"""`errors_shown`: some line prints the true number of errors of each pass.

One of the script's output `channels` must do so on every data set. A number may match by chance on one data
set, but not on seven.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from exercises.perceptron import cases
from exercises.perceptron.rule import counts_plot, counts_text
from exercises.perceptron.stopping import limit_of, to_its_limit
from exercises.perceptron.trainer import CASE_PASSES, Trainer
from exercises.perceptron.training import Training
from grader.watching import Channel, Explorer, Finding, Printed, Status, Verdict, channels, output_shown, say

Count = Callable[[Training], Sequence[float]]  # one way to count the errors of each pass


def _shows(numbers: Sequence[float], counts: Sequence[float], whole: bool) -> bool:
    """Whether `numbers` show `counts`. A `whole` list may follow other numbers, and a `break` may skip the
    last count.
    """
    starts = range(min(len(numbers), 30) if whole else 2)
    wanted = [list(counts), list(counts[:-1])] if len(counts) > 1 else [list(counts)]
    slack = len(numbers) if whole else 2
    return any(
        numbers[first : first + len(one)] == one and (len(counts) >= 40 or len(numbers) - len(one) <= slack)
        for first in starts
        for one in wanted
    )


def _shows_rest(numbers: Sequence[float], counts: Sequence[float]) -> bool:
    """Whether `numbers` show all counts but the first, whose pass may come before the loop. One number is not
    enough evidence.
    """
    rest = list(counts[1:])
    return (
        bool(rest)
        and _shows(numbers, rest, False)
        and (len(rest) != 2 or rest in (numbers[:2], numbers[1:3]))
    )


def _reads_as(numbers: Sequence[float], counts: Sequence[float], channel: Channel) -> bool:
    return _shows(numbers, counts, channel[1] is None) or _shows_rest(numbers, counts)


def _channel(trainings: Sequence[Training], reading: Count) -> Channel | None:
    """A channel that matches `reading` in every training in which we could see a printed count."""
    seen = [(t.channels, list(reading(t)), t.ended) for t in trainings if t.counts]
    for channel in dict.fromkeys(channel for found, _, _ in seen for channel in found):
        # Counts that a script prints only at the end are lost when we stop the run.
        judged = [(f[channel], c) for f, c, ended in seen if f.get(channel) or (ended and len(c) > 1)]
        varied = len({tuple(counts) for _, counts in judged}) >= 3
        # One number per training may be just its last count, unless the trainings are that short.
        varied &= any(len(n) > 1 for n, _ in judged) or all(len(t.counts) <= 2 for t in trainings)
        shown = (_reads_as(numbers, counts, channel) for numbers, counts in judged)
        if varied and sum(len(numbers) for numbers, _ in judged) >= 4 and all(shown):
            return channel
    return None


def _plural(training: Training) -> list[int]:
    """The counts above 1, since a script may spell out "one error" and "no error"."""
    return [count for count in training.counts if count > 1]


# Errors made during a pass and errors left after it both count.
_TRUE: tuple[Count, ...] = (lambda t: t.counts, lambda t: t.left, lambda t: t.misjudged, _plural)


def _totals(first: int, training: Training) -> list[int]:
    """What a counter that starts at `first` and is never reset shows."""
    return [first + total for total in accumulate(training.counts)]


def _counters(trainer: Trainer) -> Iterator[Count]:
    """Ways to count errors when a script's outputs are unknown: any counter that rises as the
    weights move.
    """
    _, states = trainer.probe.visits[0]
    rises = np.diff(states, axis=0)
    moved = trainer.layout.weights(trainer.probe.variables, rises).any(axis=1)
    for name, rise in zip(trainer.probe.variables, rises.T, strict=True):
        if trainer.grain == "sweep" and set(rise) == {0, 1} and (rise[moved].all() or moved.all()):
            yield partial(_rises, name)


def _rises(name: str, training: Training) -> list[float]:
    run = training.run
    visits = run.visits[: len(training.counts)] if name in run.variables else []
    return [float(np.ptp(states[:, run.variables.index(name)])) for _, states in visits]


def may_show(trainer: Trainer) -> bool:
    """A quick test on one training, which most wrong outputs fail."""
    training = trainer.train(cases.separable(trainer.width)[1], CASE_PASSES)
    if not (training and training.ended and training.counts[1:] and trainer.layout.explains):
        return True
    readings = (reading(training) for reading in _TRUE)
    return any(
        _reads_as(numbers, counts, channel)
        for counts in readings
        for channel, numbers in training.channels.items()
    )


def of_trainer(trainer: Trainer) -> Verdict:
    place = trainer.watcher.place
    trainings = trainer.trainings
    is_silent = sum(t.ended or bool(t.run.printed) for t in trainings) < 3
    if is_silent and 0 < max(map(limit_of, trainings)) <= 5000:
        # It may print its counts once it has reached its limit.
        trainings = [to_its_limit(trainer, case, trainings)[1] for case in cases.separable(trainer.width)[:4]]
    shown = max(trainings[:4], key=lambda training: len(set(training.counts)))
    readings = [*_TRUE, *(() if trainer.layout.explains else _counters(trainer))]
    follows = any(_channel(trainings, reading) for reading in readings)
    if (follows and not _may_be_last_only(trainings)) or _shown_later(trainer):
        return Verdict(Status.PASS, say("lab.counts.right", sets=len(trainings) - 1))
    true = counts_text(shown.counts)
    totals = (partial(_totals, first) for first in (0, 1))
    if not follows and (channel := next(filter(None, (_channel(trainings, r) for r in totals)), None)):
        numbers = shown.channels[channel][: len(shown.counts)]
        message = say("lab.counts.cumulative", printed=counts_text(numbers), true=true)
        where = place(channel[0]) if isinstance(channel[0], int) else trainer.outer_place
        findings = (Finding(say("lab.counts.here"), where),)
        plot = (counts_plot("lab.plot.true", shown.counts, numbers),) if len(numbers) > 1 else ()
        return Verdict(Status.FAIL, message, findings, plot, ("errors-not-reset",))
    output = output_shown(shown.run.printed)
    findings = (Finding(say("lab.counts.loop"), trainer.outer_place),)
    # The true counts are inferred from the weights' moves, so they are only as certain as the weights'
    # layout.
    misread = not trainer.layout.explains and (trainer.grain == "passes" or not trainer.layout.inputs_learnt)
    if follows or _as_share(trainings):
        return Verdict(Status.REVIEW, say("lab.counts.unsure", true=true), findings, output)
    if misread and _prints_each_pass(shown):
        return Verdict(Status.REVIEW, say("lab.counts.unread"), findings, output)
    id = "lab.counts.wrong" if output else "lab.counts.silent"
    return Verdict(Status.FAIL, say(id, true=true, passes=len(shown.counts)), findings, output)


def _prints_each_pass(training: Training) -> bool:
    """Whether some channel has a number for each pass that could be a count of errors, or a rate."""
    passes, size = len(training.counts), len(training.examples)
    return any(
        len(numbers) >= passes - 1 and max(numbers[:passes], default=0) <= max(size, 100) and numbers
        for numbers in training.channels.values()
    )


def counts_anything(search: Explorer) -> bool:
    """Whether a script with no training still computes and prints what it calls a number of errors."""
    texts = {
        printed.text.strip() for execution in search.executions[:3] for printed in execution.record.printed
    }
    return any(
        re.search("err|faute", text.lower()) and re.search(r"\d", text) and text not in search.source
        for text in texts
    )


def _shown_later(trainer: Trainer) -> bool:
    """Whether the counts are printed after all the experiments are over, which only the script's own runs can
    show.
    """
    for run in trainer.own[:8]:
        later = (text for text in run.record.printed if text.trace_index >= run.trace_indices[0])
        counts = (
            trainer.read(run, trainer.breakpoint.data.example_sets()[0]).counts
            if run.visits[0][0] == trainer.breakpoint.data.size
            else []
        )
        telling = len(counts) >= 5 and len(set(counts)) >= 3 and sorted(counts) not in (counts, counts[::-1])
        if telling and _lists(later, counts):
            return True
    return False


def _lists(printed: Iterable[Printed], counts: Sequence[float]) -> bool:
    """Whether some channel has all of `counts`, one after the other."""
    wanted = list(counts)
    return any(
        numbers[i : i + len(wanted)] == wanted
        for numbers in channels(printed).values()
        for i, number in enumerate(numbers)
        if [number] == wanted[:1]
    )


def _may_be_last_only(trainings: Sequence[Training]) -> bool:
    """Whether the output may be just each training's last count, which is unclear when trainings last at most
    two passes.
    """
    pairs = [t for t in trainings if t.counts[1:]]
    both = (_lists(t.run.printed, counts) for t in pairs for counts in (t.counts, t.left, t.misjudged))
    return bool(pairs) and not any(t.counts[2:] for t in pairs) and not any(both)


def _as_share(trainings: Sequence[Training]) -> bool:
    """Whether a channel gives the errors or the successes as a share, which an instructor may accept."""
    for training in trainings[1:3]:
        size, counts = len(training.examples), training.counts
        shares = [
            [scale * k / size for k in ks]
            for scale in (1, 100)
            for ks in (counts, [size - k for k in counts])
        ]
        if not any(
            len(numbers) >= len(one) - 1 > 0
            and all(abs(a - b) <= 0.02 * max(one) for a, b in zip(numbers, one, strict=False))
            for numbers in training.channels.values()
            for one in shares
        ):
            return False
    return True
