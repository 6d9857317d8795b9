"""The stock property `draws`: one plot shows the script's result."""

import re
from collections.abc import Iterator

import numpy as np

from grader.checks.watch.axes import NEAR, DrawnAxes, axes_in
from grader.checks.watch.method import HUGE, Array, Function
from grader.checks.watch.printed import as_text
from grader.checks.watch.spec import WatchCriterion
from grader.checks.watch.trajectory import Trajectory
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.protocol import Drawn

MOST_DOTS = 1900
_DOTTED = ("points", "symbol", "line", "bars")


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
    if not (abs(run.final) < 1e6 * run.method.size(run.steps[0])).all():
        return Verdict(Status.REVIEW, say("watch.draws.overflow"), findings, (axes.plot(),))
    sets = _asked(run, criterion, run.final)[1]
    if any(_is_rescaled(mark, dots) for each in figures for mark in _strokes(each) for dots in sets):
        return Verdict(Status.REVIEW, say("watch.draws.rescaled"), findings, (axes.plot(),))
    if len(lacking[0]):
        message = say("watch.draws.no-dots", count=len(lacking[0]), first=as_text(lacking[0][0]))
    else:
        message = say(
            "watch.draws.wrong-curve" if axes.lines else "watch.draws.no-curve", final=as_text(run.final)
        )
    return Verdict(Status.FAIL, message, findings, (axes.plot(),))


def may_draw(source: str) -> bool:
    return bool(re.search(r"plot|pylab|seaborn|turtle|tkinter|pygame|bokeh", source))


def shows_figure(run: Trajectory, criterion: WatchCriterion) -> bool:
    return any(not _lacking(run, criterion, axes, run.final) for axes in axes_in(run.execution.record.drawn))


def _needs_history(run: Trajectory, criterion: WatchCriterion) -> bool:
    names = filter(None, (*criterion.dots, criterion.curve))
    return any(run.method.takes(name, ("history", "turn")) for name in names)


def _asked(run: Trajectory, criterion: WatchCriterion, final: Array) -> tuple[Array, list[Array]]:
    """The states that the figure is about, and each set of dots that it must hold."""
    method = run.method
    states = run.history if _needs_history(run, criterion) else np.concatenate([run.steps[:-1], [final]])
    sets = [method.call(method.resolve(name), states, run.choices) for name in criterion.dots]
    return states, [dots.reshape(-1, 2) if dots.size % 2 == 0 else np.full((1, 2), np.nan) for dots in sets]


def _is_rescaled(mark: Drawn, dots: Array) -> bool:
    """Whether the mark is these dots in other units, or from another origin. Their ranks are no unit of x."""

    def is_ranked(points: Array) -> bool:
        return bool((np.diff(points[:, 0]) == 1).all())

    def outline(points: Array) -> Array:
        return np.asarray((points - points.min(axis=0)) / np.ptp(points, axis=0))

    points = np.array(mark.points).reshape(-1, 2)
    alike = (each for each in (dots, dots[1:], dots[:-1]) if len(each) == len(points) > 4)
    return is_ranked(points) <= is_ranked(dots) and any(
        (abs(outline(points) - outline(each)) <= NEAR / 10).all() for each in alike
    )


def _lacking(run: Trajectory, criterion: WatchCriterion, axes: DrawnAxes, final: Array) -> list[Array]:
    """The missing dots of each required set that is incomplete. An empty array means that the curve is
    missing.
    """
    method, needs_all = run.method, _needs_history(run, criterion)
    states, sets = _asked(run, criterion, final)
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
