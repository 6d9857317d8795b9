"""`figure`: some axes hold the examples of a two-input run and the line of its final weights."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations

from msgspec.structs import replace as amended

from exercises.perceptron.absence import may_draw_a_line, unseen_updates
from exercises.perceptron.axes import Axes, is_boundary, is_finite, separates
from exercises.perceptron.data import readings
from exercises.perceptron.evidence import vector_text
from exercises.perceptron.runs import Run, runs_in
from exercises.perceptron.study import Reach, Sighting, Study
from exercises.perceptron.trainer import Trainer
from grader.watching import Drawn, Finding, Status, Verdict, say
from reference import perceptron
from reference.perceptron import Vector

PATIENT_WORK = 1_200_000  # enough for the lab's slowest run
GATES_WORK = 400_000  # and for 10,000 passes over a gate with two inputs
LOST_WORK = 120_000  # for a wrong rule, which ends soon or never


def _final_weights(study: Study, run: Run) -> Iterator[Vector]:
    trainer = study.trainer_of(run)
    if trainer and not any(trainer.layout.variables[3:]):
        ends = (
            [states[-1:] for _, states in run.visits] if trainer.grain == "sweep" else [run.visits[0][1][-1:]]
        )
        trail = [tuple(trainer.layout.weights(run.variables, end)[0, :3].tolist()) for end in ends]
        yield trail[-1]
        if len(run.first.variables) >= 3 and trainer.grain == "sweep" and run.ending == "done":
            # A version 1 may keep the best weights that it met, on data where the last are no better.
            examples = readings(run.first)[0].readings()[0]
            last = perceptron.errors(trail[-1], examples) if len(examples[0][0]) == 2 else 0
            yield from (w for w in trail[-600:] if last and perceptron.errors(w, examples) <= last)
    if not trainer or not trainer.layout.explains or trainer.layout.variables[0] not in trainer.learnt:
        yield from permutations(run.visits[-1][1][-1].tolist()[:9], 3)


def _judge(study: Study, sighting: Sighting) -> Iterator[tuple[str, Axes, Drawn | None, Run | None]]:
    """What each axes with points on it shows, as the last word of a message's id."""
    record = sighting.record
    marks: dict[int, list[Drawn]] = defaultdict(list)
    for mark in record.drawn:
        marks[mark.axes].append(mark)
    runs = [(run, readings(run.first)) for run in runs_in(record, sighting.plan.watched)]
    for axes in map(Axes, marks.values()):
        dots = {point for point, _ in axes.points}
        if any(mark.kind == "other" for mark in axes.marks):
            yield "unreadable", axes, None, None
        mine = [
            run
            for run, options in runs
            if any(
                len(rows & dots) >= 0.7 * len(rows)
                for data in options
                for first in range(0, data.width - 1, 2)
                for rows in [set(zip(*data.inputs[first : first + 2], strict=True))]
            )
        ]
        size = max((max(v) - min(v) for v in zip(*dots, strict=True)), default=1)
        boundaries = [*axes.lines[-12:], *(mark for mark in axes.marks if mark.kind == "grid")]
        matched = False
        for run in mine:
            later = [mark for mark in boundaries if mark.trace_index >= run.trace_indices[-1]]
            weights = _final_weights(study, run) if later else ()
            if line := next((m for w in weights for m in later if is_boundary(m, w, size)), None):
                matched = True
                yield "right", axes, line, run
        if matched:
            continue
        if len(dots) < 3 or (not mine and len({colour for _, colour in axes.points}) < 2):
            if axes.lines and any(
                is_boundary(axes.lines[-1], w, 1)
                for run, _ in runs
                for w in list(_final_weights(study, run))[:1]
            ):
                yield "no-points", axes, axes.lines[-1], None
        elif line := next((line for line in axes.lines[::-1] if separates(line, axes.points)), None):
            yield "other-line" if mine else "right", axes, line, None
        elif axes.lines:
            drawable = all(map(is_finite, axes.lines[-1].points))
            before = [run for run in mine if run.trace_indices[-1] <= axes.lines[-1].trace_index] or mine
            wrong = "wrong-line" if before else "unexplained" if unseen_updates(study) else "not-separating"
            yield wrong if drawable else "vertical", axes, axes.lines[-1], before[-1] if before else None
        else:
            yield "no-line", axes, None, None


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


def of_sighting(
    study: Study, sighting: Sighting, is_lost: Callable[[Trainer], bool]
) -> list[tuple[int, Verdict]]:
    """The verdicts that one execution supports, each with its rank: the lowest stands.

    A trainer `is_lost` if it corrects its weights wrongly and never gives up.
    """
    if sighting.reach is Reach.FORCED:
        return []
    found = []
    for outcome, axes, mark, run in _judge(study, sighting):
        # What follows a loop that we left may never be drawn when the script is left to itself.
        cuts = [
            location
            for trace_index, location in sighting.record.cuts
            if mark and trace_index <= mark.trace_index
        ]
        if outcome == "right" and sighting.reach is Reach.COMMENTED:
            outcome = "commented"
        elif outcome == "right" and cuts:
            outcome = "never-ends" if run and run.ending == "cut" else "after-endless"
        elif sighting.reach is Reach.COMMENTED:
            continue
        weights = next(_final_weights(study, run), ()) if run else ()
        # Without a run, nothing tells that the line is that of the final weights.
        id = "separating" if outcome == "right" and not run else outcome
        message = say(f"lab.figure.{id}", weights=vector_text(weights))
        location = mark.location if mark else axes.marks[-1].location
        findings = (
            () if outcome == "right" else (Finding(say("lab.figure.here"), study.watcher.place(location)),)
        )
        found.append(
            (list(_OUTCOMES).index(outcome), Verdict(_OUTCOMES[outcome], message, findings, (axes.plot(),)))
        )
        if outcome == "right":
            return found[-1:]
    # A training that we cut short may only be slow.
    doubted = sighting.reach is Reach.SENT or any(rank in _AFTER_A_CUT for rank, _ in found)
    cut = sighting.record.cuts and sighting.record.drawn and not sighting.plan.until_cut
    if doubted and cut and may_draw_a_line(study):
        plan = amended(sighting.plan, work=_patience(study, sighting, is_lost), until_cut=True)
        patient = of_sighting(study, Sighting(sighting.reach, plan, study.watcher.run(plan)), is_lost)
        return patient if any(verdict.status is Status.PASS for _, verdict in patient) else found
    return found


def _patience(study: Study, sighting: Sighting, is_lost: Callable[[Trainer], bool]) -> int:
    runs = runs_in(sighting.record, sighting.plan.watched)
    first = next((run for run in runs if run.ending == "cut"), None)
    if first and (trainer := study.maker_of(first)) and is_lost(trainer):
        before = sum(
            turns for run in runs if run.trace_indices < first.trace_indices for turns, _ in run.visits
        )
        return LOST_WORK + 6 * before
    return GATES_WORK if runs and all(run.visits[0][0] in (4, 16) for run in runs) else PATIENT_WORK
