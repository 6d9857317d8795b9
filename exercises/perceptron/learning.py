"""`learning`: version 0 follows the lab's rule and solves separable data, with 2 and 4 inputs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

import numpy as np
from msgspec.structs import replace as amended

from exercises.perceptron import cases, own_runs, rule
from exercises.perceptron.layout import summed_corrections
from exercises.perceptron.lines import (
    ending_lines,
    fault_lines,
    ignored_argument,
    shuffling_lines,
    skipping_lines,
    starting_lines,
)
from exercises.perceptron.rule import counts_text, cut_short_plot, examples_table, fault_message, fault_table
from exercises.perceptron.stopping import Stop, StopKind, limit_of
from exercises.perceptron.trainer import CASE_PASSES, Trainer, probe
from exercises.perceptron.training import Training
from grader.watching import Exhibit, Finding, Message, Status, Verdict, crash_lines, say

WIDE = 4
FAIR_CAP = 20  # passes; a lower cap is too short for most separable data


def of_trainer(trainer: Trainer, stop: Stop, wrong_versions: Mapping[str, rule.Correction]) -> Verdict:
    """Whether one trainer learns on data of its own width."""
    if len(trainer.trainings) <= len(cases.separable(trainer.width)) / 2:
        return _verdict(Status.REVIEW, trainer, say("lab.learn.unseen"))
    stepping, ending = _steps(trainer, wrong_versions), _ending(trainer, stop)
    problems = [v for v in (stepping, _coverage(trainer), ending) if v is not None]
    failures = [problem for problem in problems if problem.status is Status.FAIL]
    if failures:
        # A wrong rule also keeps a training from ending, so report the cause rather than its effects.
        causes = [v for v in failures if v.mistakes] or failures[:1]
        graver = [v for v in failures if v.mistakes != ("strict-threshold",)] or failures
        slight = failures[0].mistakes == ("strict-threshold",) and not graver[0].mistakes
        named = tuple(id for cause in causes for id in cause.mistakes)
        # A step that is in doubt is the likelier cause of a training that does not end.
        cause = stepping if stepping and stepping.exhibits and failures == [ending] else graver[0]
        return amended(graver[0], findings=cause.findings, mistakes=() if slight else named)
    if problems:
        return problems[0]
    steps = sum(len(training.table.rows) for training in trainer.trainings)
    # With two inputs, this verdict is given only once some loop has been seen to take more.
    id = "lab.learn.right" if trainer.width > 2 else "lab.learn.right-and-wide"
    return Verdict(Status.PASS, say(id, steps=steps, sets=len(trainer.trainings), inputs=trainer.width))


def _verdict(
    status: Status, trainer: Trainer, message: Message, *mistakes: str, shown: Training | None = None
) -> Verdict:
    exhibits: tuple[Exhibit, ...] = ()
    if shown and shown.counts:
        exhibits = examples_table(shown), *cut_short_plot(shown, trainer.rate)
    # A training is shown when the fault is in how it ends.
    loop = Finding(say("lab.learn.here"), trainer.watcher.place(trainer.loop))
    return Verdict(status, message, ending_lines(trainer) if shown else (loop,), exhibits, mistakes)


def _at_corrections(trainer: Trainer, message: Message, *mistakes: str) -> Verdict:
    return Verdict(Status.FAIL, message, fault_lines(trainer), mistakes=mistakes)


def _at_fault(status: Status, trainer: Trainer, fault: rule.WrongStep, *mistakes: str) -> Verdict:
    message = (
        fault_message(fault) if status is Status.FAIL else say("lab.learn.odd", seen=fault_message(fault))
    )
    lines, table = fault_lines(trainer, fault.kind), fault_table(fault, trainer)
    hint = rule.fault_hint(fault, trainer) if status is Status.FAIL and not mistakes else None
    return Verdict(status, message, lines, (table,), mistakes, hint)


def _steps(trainer: Trainer, wrong_versions: Mapping[str, rule.Correction]) -> Verdict | None:
    """What is wrong or doubtful in the steps, if anything."""
    if trainer.grain == "passes" and (unexplained := _by_passes(trainer)):
        return unexplained
    if trainer.width > 2 and _ignores_inputs(trainer):
        return _at_corrections(trainer, say("lab.learn.two-inputs"), "two-inputs-only")
    # Its probe moved only because we gave another value to each of its zeros, the rate among them.
    if not any(training.table.moved.any() for training in trainer.trainings[1:]):
        return _at_corrections(trainer, say("lab.learn.still"))
    if lost := own_runs.lost_decimals(trainer):
        lines, table = starting_lines(trainer), fault_table(lost, trainer)
        return Verdict(Status.FAIL, fault_message(lost), lines, (table,), hint=say("lab.hint.integers"))
    # The last cases start from zeros, so their faults are the easiest to check by hand.
    found = [fault for t in reversed(trainer.trainings) for fault in rule.faults(t, trainer)]
    firsts = (training.passes[0] for training in trainer.trainings)
    if not found and not any(first.detailed and not any(first.weights[0]) for first in firsts):
        return _verdict(Status.REVIEW, trainer, say("lab.learn.no-zero"))
    if not found:
        return _on_own_data(trainer) or _shuffled(trainer) or _ignored_argument(trainer)
    kinds: set[str] = {fault.kind for fault in found}
    wrong_move = rule.known_correction(trainer, wrong_versions) if kinds != {"at-zero"} else None
    if wrong_move == "bias-not-updated" and (name := rule.unused_bias(trainer)):
        return _at_corrections(trainer, say("lab.learn.unused-bias", name=name.rstrip("'")))
    if wrong_move == "bias-not-updated" and kinds & {"needless", "missed"}:
        wrong_move = None  # the decisions point to a bias that we cannot see
    named = [id for id in (wrong_move, "strict-threshold" if "at-zero" in kinds else None) if id]
    fault = min(found, key=lambda fault: get_args(rule.FaultKind).index(fault.kind))
    if not wrong_move and kinds != {"at-zero"}:
        named = []
    return _at_fault(
        Status.FAIL if named or _is_certain(trainer, kinds) else Status.REVIEW, trainer, fault, *named
    )


def _by_passes(trainer: Trainer) -> Verdict | None:
    """Judges a trainer of which only the ends of each pass are seen. The passes that the reference reproduces
    are already filled in.
    """
    odd = [(t, trail) for t in trainer.trainings for trail in t.whole[:50] if not trail.detailed]
    if not odd:
        return None
    if not any(any(trail.weights[0]) for _, trail in odd):
        lines = fault_lines(trainer, "at-zero")
        return Verdict(Status.FAIL, say("lab.learn.from-zeros"), lines, mistakes=("strict-threshold",))
    summed = all(
        np.allclose(
            trail.rows[0] + trainer.rate * summed_corrections(trail.rows[0], t.examples), trail.rows[-1]
        )
        for t, trail in odd[:20]
        if any(trail.weights[0])
    )
    if summed or not any(t.solved for t in trainer.trainings[1:]) or _after_its_sweep(trainer):
        return _at_corrections(trainer, say("lab.learn.batch"))
    return Verdict(Status.REVIEW, say("lab.learn.by-passes"), fault_lines(trainer))


def _after_its_sweep(trainer: Trainer) -> bool:
    """Whether each pass makes at most one correction, as when that code is indented outside the
    inner loop.
    """
    ends = [trail.weights for t in trainer.trainings for trail in t.whole[:20]]
    return len({round(abs(w[-1][0] - w[0][0]), 9) for w in ends} - {0}) == 1


def _is_certain(trainer: Trainer, kinds: set[str]) -> bool:
    """Whether an unnamed fault is surely the script's, rather than caused by our misreading or by
    our data.
    """
    if kinds <= {"rate", "at-zero"} or not own_runs.faults(trainer):
        return False
    decisions_understood = kinds <= {"move", "jump", "rate", "at-zero"}
    moves_understood = kinds <= {"missed", "at-zero"}
    # No right way of writing the rule moves at every example, or solves almost nothing.
    restless = all(training.table.moved.all() for training in trainer.trainings)
    hopeless = sum(t.ended and not t.gave_up for t in trainer.trainings) <= 1
    return decisions_understood or moves_understood or restless or hopeless or rule.moves_are_right(trainer)


def _on_own_data(trainer: Trainer) -> Verdict | None:
    """Judges the script on its own data, since it can be right on ours and not on those."""
    if all(run.ending == "done" for run in trainer.own[:1]):
        return None
    moves = [
        fault
        for fault in own_runs.faults(replace(trainer, own=trainer.own[:1]))
        if fault.kind in ("move", "missed")
    ]
    return _at_fault(Status.FAIL, trainer, moves[0]) if moves else None


def _shuffled(trainer: Trainer) -> Verdict | None:
    """Checks that a real shuffle keeps each label with its row. The steps were judged with
    shuffles disabled.
    """
    if not trainer.trainings[1].run.record.shuffled:
        return None
    tries = [
        trainer.train(case, 4 * CASE_PASSES, shuffle=True) for case in cases.separable(trainer.width)[:3]
    ]
    lost = [t for t in tries if t and not t.solved and not t.gave_up]
    if len(lost) < len(tries):
        return None
    return Verdict(Status.FAIL, say("lab.learn.shuffle"), shuffling_lines(trainer))


def _ignored_argument(trainer: Trainer) -> Verdict | None:
    """Our examples replace every list of labels, so they cannot show that the wrong list is read."""
    if (found := ignored_argument(trainer)) is None:
        return None
    parameter, name, finding = found
    return Verdict(Status.FAIL, say("lab.learn.ignored-argument", parameter=parameter, name=name), (finding,))


def _coverage(trainer: Trainer) -> Verdict | None:
    size = len(trainer.examples)
    turns = max(trail.turns for training in trainer.trainings for trail in training.passes)
    if turns >= size:
        return None
    named = ("last-example-skipped",) if turns == size - 1 and trainer.layout.order == "forward" else ()
    message = say("lab.learn.skips", turns=turns, size=size)
    return Verdict(Status.FAIL, message, skipping_lines(trainer), mistakes=named)


def _ending(trainer: Trainer, stop: Stop) -> Verdict | None:
    """Whether trainings on separable data end, and with no error left."""
    trainings = trainer.trainings[1:]
    if crash := next((t.run.crash for t in trainings if t.run.crash), None):
        status = Status.FAIL if all(trainer.own_crashes) and not crash.lacks else Status.REVIEW
        return Verdict(status, say("lab.learn.crash"), crash_lines(trainer.watcher, crash))
    # If we cannot explain its decisions, we cannot tell what its final weights classify rightly either.
    if early := [t for t in trainings if t.ended and not t.solved and (t.gave_up or trainer.layout.explains)]:
        shown, passes = early[0], len(early[0].passes)
        message = say("lab.learn.early", passes=passes, counts=counts_text(shown.counts))
        if all(len(t.passes) == 1 for t in trainings):
            return _verdict(Status.FAIL, trainer, message, "single-pass", shown=shown)
        if stop.kind is StopKind.CANCELS:
            return _verdict(Status.FAIL, trainer, stop.message, shown=stop.shown)
        if stop.kind in (StopKind.RULE, StopKind.UNSURE):
            doubt = _verdict(Status.REVIEW, trainer, say("lab.learn.only-v1", seen=message), shown=shown)
            # The lab's rules compare two passes. An edit that ends the first by chance mends nothing.
            return amended(doubt, credit=float(all(len(t.passes) > 1 for t in early)))
        fair = stop.kind is StopKind.CAPPED and passes >= FAIR_CAP
        return None if fair else _verdict(Status.FAIL, trainer, message, shown=shown)
    endless = [t for t in trainings if not t.ended and not limit_of(t)]
    if stuck := [t for t in endless if t.counts[-10:] == [0] * 10]:
        waited = trainer.train(cases.separable(trainer.width)[0], 12 * CASE_PASSES)
        if waited is None or not waited.ended:
            message = say("lab.learn.endless", counts=counts_text(stuck[0].counts))
            return _verdict(Status.FAIL, trainer, message, shown=stuck[0])
    if not any(t.solved for t in trainings):
        return _verdict(Status.REVIEW, trainer, say("lab.learn.slow"), shown=trainings[0])
    return None


def with_four_inputs(trainer: Trainer) -> Verdict:
    """Whether a trainer that the script runs on two inputs would also take four."""
    wide = probe(trainer.breakpoint, sweep=trainer.grain == "sweep", width=WIDE)
    if wide is None:
        return _verdict(Status.REVIEW, trainer, say("lab.learn.wide-unseen"))
    # Drawing has no meaning with four inputs: only a crash among the examples counts.
    if (crash := wide.probe.crash) and trainer.loop in crash.loops:
        finding = trainer.watcher.finding(crash)
        # A list of weights that was typed in has the length of our answer.
        lists = any(" " in answer for question in wide.probe.record.questions for answer in question.answers)
        typed = lists and "[" in "".join(trainer.learnt) and len(wide.learnt) < WIDE
        if crash.error in ("IndexError", "ValueError", "TypeError", "AssertionError") and not typed:
            return Verdict(
                Status.FAIL, say("lab.learn.wide-crash"), (finding,), mistakes=("two-inputs-only",)
            )
        return Verdict(Status.REVIEW, say("lab.learn.wide-unseen"), (finding,))
    if _ignores_inputs(wide):
        return _at_corrections(trainer, say("lab.learn.two-inputs"), "two-inputs-only")
    return (
        Verdict(Status.PASS, say("lab.learn.wide"))
        if follows_rule(wide)
        else _verdict(Status.REVIEW, trainer, say("lab.learn.wide-unseen"))
    )


def _ignores_inputs(trainer: Trainer) -> bool:
    layout = trainer.layout
    if layout.explains and set(layout.variables) <= set(trainer.learnt):
        return False
    return not layout.exact and (layout.inputs_learnt == 2 or (layout.explains and len(trainer.learnt) == 3))


def seems_right(trainer: Trainer) -> bool:
    """A quick test of the steps, which ends at the first fault."""
    if not follows_rule(trainer):
        return False
    for case in reversed(cases.separable(trainer.width)):
        if (training := trainer.train(case, CASE_PASSES)) is None or rule.faults(training, trainer):
            return False
    return not _coverage(trainer) and any(t.passes[1:] and t.ended for t in trainer.trainings)


def follows_rule(trainer: Trainer) -> bool:
    found = rule.faults(trainer.probed, trainer)
    if trainer.grain == "passes":
        return all(trail.detailed for trail in trainer.probed.whole[1:10])
    return trainer.layout.explains and all(fault.kind == "at-zero" for fault in found)
