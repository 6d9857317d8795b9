"""`figure`: some axes hold the examples of a two-input run and the line of its final weights."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations

import numpy as np
from msgspec.structs import replace as amended

from exercises.perceptron.learning import follows_rule
from exercises.perceptron.rule import vector_text
from exercises.perceptron.search import TrainerSearch
from exercises.perceptron.stopping import Stop, StopKind
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import readings
from grader.watching import (
    NEAR,
    Drawn,
    DrawnAxes,
    Execution,
    Finding,
    Reach,
    Run,
    Status,
    Verdict,
    axes_in,
    is_finite,
    runs_in,
    say,
)
from reference import perceptron
from reference.perceptron import Vector

PATIENT_WORK = 1_200_000  # enough for the lab's slowest run
GATES_WORK = 400_000  # and for 10,000 passes over a gate with two inputs
LOST_WORK = 120_000  # for a wrong rule, which ends either soon or never


def _final_weights(search: TrainerSearch, run: Run) -> Iterator[Vector]:
    """The run's last weights, then others that may count. If the weights are unknown, any three of its
    variables.
    """
    trainer = search.trainer_of(run)
    if trainer and not any(trainer.layout.variables[3:]):
        ends = (
            [states[-1:] for _, states in run.visits[-600:]]
            if trainer.grain == "sweep"
            else [run.visits[0][1][-1:]]
        )
        trail = list(map(tuple, trainer.layout.weights(run.variables, np.concatenate(ends))[:, :3].tolist()))
        yield trail[-1]
        if len(run.first.variables) >= 3 and trainer.grain == "sweep" and run.ending == "done":
            # A version 1 may keep the best weights that it met, on data where the last are no better.
            examples = readings(run.first)[0].example_sets()[0]
            last = perceptron.errors(trail[-1], examples) if len(examples[0][0]) == 2 else 0
            yield from (w for w in trail if last and perceptron.errors(w, examples) <= last)
    if not trainer or not trainer.layout.explains or trainer.layout.variables[0] not in trainer.learnt:
        yield from permutations(run.visits[-1][1][-1].tolist()[:9], 3)


def may_draw_a_line(search: TrainerSearch) -> bool:
    return bool(re.search(r"\b(?:plot|ax[hv]?line|vlines|contourf?|pcolormesh)\b", search.source))


def _draws_data_of(run: Run, dots: set[tuple[float, float]]) -> bool:
    """Whether most of the run's examples are among the dots, by some pair of their inputs."""
    pairs = (data.inputs[i : i + 2] for data in readings(run.first) for i in range(0, data.width - 1, 2))
    return any(
        len(rows & dots) >= 0.7 * len(rows) for rows in (set(zip(*pair, strict=True)) for pair in pairs)
    )


def _outcomes(
    search: TrainerSearch, axes: DrawnAxes, runs: list[Run]
) -> Iterator[tuple[str, Drawn | None, Run | None]]:
    """What these axes show, as a key of `_OUTCOMES`, with the line and the run that it is about."""
    dots = {point for point, _ in axes.points}
    if axes.unreadable:
        yield "unreadable", None, None
    mine = [run for run in runs if _draws_data_of(run, dots)]
    size = max((max(v) - min(v) for v in zip(*dots, strict=True)), default=1)
    boundaries = [*axes.lines[-12:], *(mark for mark in axes.marks if mark.kind == "grid")]
    matched = False
    for run in mine:
        later = [mark for mark in boundaries if mark.trace_index >= run.trace_indices[-1]]
        weights = _final_weights(search, run) if later else ()
        if line := next((mark for w in weights for mark in later if _is_boundary(mark, w, size)), None):
            matched = True
            yield "right", line, run
    if matched:
        return
    last = axes.lines[-1] if axes.lines else None
    if len(dots) < 3 or (not mine and len({colour for _, colour in axes.points}) < 2):  # no examples here
        finals = (next(_final_weights(search, run), ()) for run in runs)
        if last and any(_is_boundary(last, weights, 1) for weights in finals if weights):
            yield "no-points", last, None
    elif line := next((line for line in axes.lines[::-1] if _separates(line, axes.points)), None):
        yield "other-line" if mine else "right", line, None
    elif last:
        before = [run for run in mine if run.trace_indices[-1] <= last.trace_index] or mine
        wrong = "wrong-line" if before else "unexplained" if search.unseen_corrections() else "not-separating"
        yield wrong if all(map(is_finite, last.points)) else "vertical", last, before[-1] if before else None
    else:
        yield "no-line", None, None


def _is_boundary(mark: Drawn, weights: Vector, size: float) -> bool:
    """Whether a line lies where the activation is zero, or a grid is shaded by the output."""
    if mark.kind == "grid":
        sides = [(perceptron.output(weights, p), s) for p, s in zip(mark.points, mark.shades, strict=False)]
        low, high = ([shade for side, shade in sides if side == k] for k in (0, 1))
        return bool(low and high) and (max(low) < min(high) or max(high) < min(low))
    norm = math.hypot(*weights[1:])
    return len(set(mark.points)) > 1 and all(
        is_finite(p) and abs(perceptron.activation(weights, p)) < NEAR * norm * max(size, math.hypot(*p) / 2)
        for p in mark.points
    )


def _separates(line: Drawn, points: list[tuple[tuple[float, float], str]]) -> bool:
    (x0, y0), (x1, y1) = line.points[0], line.points[-1]
    sides: dict[str, set[bool]] = defaultdict(set)
    for (x, y), colour in points:
        if abs(cross := (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) > 1e-9:
            sides[colour].add(cross > 0)
    return sorted(map(sorted, sides.values())) == [[False], [True]]


# The outcomes, best first. The best of all that a script draws is its verdict.
_OUTCOMES = {
    "right": Status.PASS,
    "commented": Status.REVIEW,
    "after-endless": Status.REVIEW,
    "other-line": Status.REVIEW,
    "unreadable": Status.REVIEW,
    "unexplained": Status.REVIEW,
    "never-ends": Status.FAIL,
    "wrong-line": Status.FAIL,
    "not-separating": Status.FAIL,
    "vertical": Status.REVIEW,
    "no-line": Status.FAIL,
    "no-points": Status.FAIL,
}
_AFTER_A_CUT = [list(_OUTCOMES).index(outcome) for outcome in ("after-endless", "never-ends")]


def of_execution(
    search: TrainerSearch, execution: Execution, stop_of: Callable[[Trainer], Stop]
) -> list[tuple[int, Verdict]]:
    """The verdicts that one execution supports, each with its rank. The lowest rank wins."""
    if execution.reach is Reach.FORCED:
        return []
    found = []
    runs = runs_in(execution.record, execution.plan.watched)
    seen = (
        (axes, *each) for axes in axes_in(execution.record.drawn) for each in _outcomes(search, axes, runs)
    )

    def may_be_endless(index: int, loop: int) -> bool:
        trainer = next((search.maker_of(run) for run in runs if index in run.trace_indices), None)
        return not (trainer and trainer.outer_loop == loop and stop_of(trainer).always_ends)

    for axes, outcome, mark, run in seen:
        # What follows a loop that we cut short may never be drawn when the script runs alone.
        cuts = [cut for cut in execution.record.cuts if mark and cut[0] <= mark.trace_index]
        if outcome == "right" and execution.reach is Reach.COMMENTED:
            outcome = "commented"
        elif outcome == "right" and any(may_be_endless(*cut) for cut in cuts):
            outcome = "never-ends" if run and run.ending == "cut" else "after-endless"
        elif execution.reach is Reach.COMMENTED:
            continue
        weights = next(_final_weights(search, run), ()) if run else ()
        # Without a run, nothing tells that the line is that of the final weights.
        id = "lab.figure.separating" if outcome == "right" and not run else f"lab.figure.{outcome}"
        message = say(
            "watch.figure.unreadable" if outcome == "unreadable" else id, weights=vector_text(weights)
        )
        location = mark.location if mark else axes.marks[-1].location
        findings = (
            () if outcome == "right" else (Finding(say("lab.figure.here"), search.watcher.place(location)),)
        )
        found.append(
            (list(_OUTCOMES).index(outcome), Verdict(_OUTCOMES[outcome], message, findings, (axes.plot(),)))
        )
        if outcome == "right":
            return found[-1:]
    # A training that we cut short may only be slow.
    doubted = execution.reach is Reach.SENT or any(rank in _AFTER_A_CUT for rank, _ in found)
    cut = execution.record.cuts and execution.record.drawn and not execution.plan.until_cut
    if doubted and cut and may_draw_a_line(search):
        plan = amended(execution.plan, work=_patience(search, execution, stop_of), until_cut=True)
        patient = of_execution(
            search, Execution(execution.reach, plan, record := search.watcher.run(plan)), stop_of
        )
        passes = any(verdict.status is Status.PASS for _, verdict in patient)
        return patient if passes or not record.cuts else found
    return found


def blames_its_line(verdict: Verdict) -> bool:
    """False where the line is absent, or is never reached."""
    return getattr(verdict.message, "id", "") not in ("lab.figure.no-line", "lab.figure.never-ends")


def _patience(search: TrainerSearch, execution: Execution, stop_of: Callable[[Trainer], Stop]) -> int:
    """How much work to allow an execution that was cut short, in turns."""
    runs = runs_in(execution.record, execution.plan.watched)
    first = next((run for run in runs if run.ending == "cut"), None)
    trainer = search.maker_of(first) if first else None
    if first and trainer and stop_of(trainer).kind is StopKind.ENDLESS and not follows_rule(trainer):
        before = sum(
            turns for run in runs if run.trace_indices < first.trace_indices for turns, _ in run.visits
        )
        return LOST_WORK + 6 * before
    return GATES_WORK if runs and all(run.visits[0][0] in (4, 16) for run in runs) else PATIENT_WORK
