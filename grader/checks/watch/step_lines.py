"""Chooses the lines to cite for a step that is not the lab's `Algorithm`."""

import __future__

import ast
import inspect
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from grader.checks.watch.departures import Agreement, Comparison, Quantity
from grader.checks.watch.flow import Flow, Line
from grader.checks.watch.method import EXACT, Array, Function
from grader.checks.watch.suspects import CLEARED, evidence, guesses, likeliest
from grader.checks.watch.trajectory import Trajectory
from grader.model.messages import say
from grader.model.syntax import walk
from grader.model.verdicts import Finding
from grader.runtime.loops import value_log
from grader.runtime.loops.protocol import ValueLog

_TURNS = 4  # whose values are compared
_FAR = 1e9  # beyond this, a state loses the digits that tell one formula from another
_FEW = 6  # numbers in a quantity, which a script may hold one by one


def step_lines(run: Trajectory) -> tuple[Finding, ...]:
    """The one or two lines likeliest to make the step wrong, or else the loop."""
    key, blamed = (run.trace.address.loop, run.fit.mistake if run.fit else ""), run.watcher.blamed
    if key not in blamed:
        blamed[key] = _guesses(run) or (Finding(say("watch.loop"), run.place),)
    return blamed[key]


def _guesses(run: Trajectory) -> tuple[Finding, ...]:
    flow = Flow(run.watcher, run.trace.address.loop, run.layout)
    updates, lines = flow.updates(), flow.behind(flow.stores())
    if not lines:
        return ()
    good, bad = _own_lines(run, flow)
    # The rate is inferred from all the components, so one wrong component makes the others seem wrong.
    agreements = _agreements(run, flow, lines) | dict.fromkeys(good, Agreement.UNKNOWN)
    weights = dict.fromkeys(updates, 0.3) | dict.fromkeys(good, CLEARED) | dict.fromkeys(bad, 0.5)
    if only_updates := all(line in updates for line, each in agreements.items() if each is Agreement.WRONG):
        # Only the scale is wrong, and that is usually set where the gradient is finished.
        weights |= {each: 2.6 for line in updates for each in flow.sources(line) if each in bad}
    if run.fit and run.fit.mistake and run.choices:  # a known misuse of a right gradient, such as climbing it
        weights |= dict.fromkeys(updates[: 1 if only_updates else 2], 2.5)
    found = likeliest(flow, lines, evidence(flow, agreements), weights)
    return guesses(flow, found, lambda line: say(f"watch.steps.{'here' if line in updates else 'uses'}"))


def _agreements(run: Trajectory, flow: Flow, lines: dict[Line, int]) -> dict[Line, Agreement]:
    """Runs the first turns again, to compare what each line computes with what the lab's step does."""
    states = run.states[: _TURNS + 1]
    turns = [turn for turn in range(len(states) - 1) if (abs(states[turn]) < _FAR).all()]
    turns = [turn for turn in turns if not turn or 0 < abs(states[turn + 1] - states[turn]).max() < _FAR]
    if not turns or run.index < 0:
        return {}
    comparison = Comparison(flow, lines)
    comparison.read(run.logged(comparison.spans, turns[-1] + 1), turns)
    return comparison.agreements(list(_quantities(run, states)))


def _quantities(run: Trajectory, states: Array) -> Iterator[Quantity]:
    """The value of each expression of the lab's step, and its square where there is no rate. A turn may end
    by computing it for the next state.
    """
    choices, log = run.choices if run.fit else run.method.fit("", run.steps).choices, ValueLog()
    step, names, results = _logging(run.method.steps[""])
    for turn in range(len(states)):
        names[value_log.HOOK] = value_log.logger(log, partial(int, turn))
        run.method.call(step, states[: turn + 1], choices)
    distinct = {repr(log[index]): index for index in sorted(log, key=results.__contains__)}
    for index, each in ((index, log[index]) for index in distinct.values()):
        rows = [np.array(each.get(turn, ())) for turn in range(len(states))]
        sizes = {len(row) for row in rows if np.isfinite(row).any()}
        if len(sizes) != 1 or np.isin(np.concatenate(rows), (0, 1)).all():
            continue  # a mask, which scripts hold in too many ways
        table = np.array([row if len(row) in sizes else np.full(max(sizes), np.nan) for row in rows])
        is_given = (np.sort(table) == np.sort(table[-1])).all() and index not in results
        if is_given and (table == table.round()).all():
            continue  # a count or an index
        items = [table[:, [item]] for item in range(table.shape[1])] if 1 < table.shape[1] <= _FEW else []
        # The state is the script's own, right or wrong, so holding it proves nothing.
        is_state = np.isin(table[-1], states[-1]).all() and np.isin(table[1], states[1]).all()
        at_best = Agreement.RIGHT if index in results and not (is_given or is_state) else Agreement.ALIKE
        for form in (table, *items) if choices else (table, table**2, *items):
            pairs = [form[turn : turn + 2] for turn in range(len(form))]
            yield Quantity(pairs, at_best, bool(choices), is_held=bool(is_state))


@lru_cache(maxsize=32)
def _logging(step: Function) -> tuple[Function, dict[str, Any], set[int]]:
    """A copy of the author's step that logs the value of each expression, the names that it runs with, and
    the indices of the expressions that it stores or returns.
    """
    plain = inspect.unwrap(step)
    file = Path(getattr(getattr(plain, "__code__", None), "co_filename", ""))
    tree = ast.parse(file.read_bytes() if file.is_file() else "")
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    kinds = (ast.BinOp, ast.Call, ast.List, ast.Name)
    nodes = walk(*(statement for function in tree.body for statement in vars(function)["body"]))
    spans = sorted({value_log.span_of(node) for node in nodes if isinstance(node, kinds)})
    kept = {value_log.span_of(n.value) for n in nodes if isinstance(n, ast.Assign | ast.Return) and n.value}
    results = {index for index, span in enumerate(spans) if span in kept}
    names = dict(getattr(plain, "__globals__", {}))
    logging = value_log.with_logging(tree, spans)
    exec(compile(logging, file, "exec", __future__.annotations.compiler_flag), names)
    return names.get(getattr(plain, "__name__", ""), step), names, results


def _own_lines(run: Trajectory, flow: Flow) -> tuple[set[Line], set[Line]]:
    """The lines on which only the state's right components depend, then those of the wrong ones alone."""
    right = _right_components(run)
    wrong = [name for name in run.layout if name not in right]

    def lines_of(names: list[str], others: list[str]) -> set[Line]:
        stores = flow.stores(flow.holders(names))
        return {
            *flow.behind(e for e in stores if not e.targets or {*map(ast.unparse, e.targets)} - {*others})
        }

    good, bad = (lines_of(right, wrong), lines_of(wrong, right)) if right else (set(), set())
    return good - bad, bad - good


def _right_components(run: Trajectory) -> list[str]:
    """The variables that move as the lab's step does or, if it has a rate, in a fixed proportion to it."""
    method, states = run.method, run.steps[:8]
    if len(states) < 3:
        return []
    due = [method.aligned(method.after(method.usual, states[:n]), states[n]) for n in range(1, len(states))]
    made, wanted = ((each - states[:-1]).reshape(len(due), -1) for each in (states[1:], np.array(due)))
    scale = made[0] / wanted[0] if method.algorithm.choices else np.ones(made.shape[1])
    is_right = (scale > 0) & np.isclose(made, scale * wanted, rtol=EXACT).all(axis=0)
    if is_right.all():
        # Each has a rate of its own. A sum left undivided is too fast, and a forgotten 2 too slow.
        is_right = np.isclose(scale, scale.max() if np.isclose(scale.max(), 2 * scale.min()) else scale.min())
    return [] if is_right.all() else [name for name, right in zip(run.layout, is_right, strict=True) if right]
