"""Chooses the lines to cite for a wrong training. The steps tell which part is at fault: the activation, the
threshold, a correction or the ending. The data flow then leads to that part's lines.
"""

import ast
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from exercises.perceptron.rule import WrongStep, moves_of
from exercises.perceptron.trainer import Trainer
from grader.watching import (
    Finding,
    Flow,
    Line,
    StepTraits,
    code_of,
    compares,
    likeliest,
    names_of,
    say,
    scenarios,
    updates_of,
)
from reference import perceptron

_OF_A_CHANGE = StepTraits(
    frozenset({"abs", "fabs", "max", "min", "int"})
)  # as in counting errors or measuring a move


def fault_lines(trainer: Trainer, fault: WrongStep | None = None) -> tuple[Finding, ...]:
    """The one or two lines likeliest to cause the fault, or else the loop over the examples."""
    flow = Flow(trainer.watcher, trainer.loop)
    if fault is None:
        found = _between_passes(trainer, flow) or _of_the_correction(trainer, flow, None)
    elif fault.kind == "jump":
        found = _between_passes(trainer, flow)
    elif fault.kind in ("at-zero", "needless", "missed"):
        found = _of_the_output(trainer, flow, fault) or _of_the_correction(trainer, flow, None)
    elif _has_idle_bias(trainer):
        found = _of_the_activation(trainer, flow) or _of_the_correction(trainer, flow, fault)
    else:
        late = _between_passes(trainer, flow) if _stay(fault, trainer) else ()
        found = late or _of_the_correction(trainer, flow, fault)
    return found or (Finding(say("lab.learn.here"), trainer.watcher.place(trainer.loop)),)


def _cited(trainer: Trainer, lines: Iterable[tuple[str, Line]]) -> tuple[Finding, ...]:
    return tuple(Finding(say(f"lab.learn.{id}"), trainer.watcher.place(line.location)) for id, line in lines)


def _weights(trainer: Trainer) -> list[str]:
    return [name for name in trainer.layout.variables if name] or list(trainer.learnt)


def _has_idle_bias(trainer: Trainer) -> bool:
    """Whether the script corrects one more number than those on which its output depends."""
    bias, *weights = trainer.layout.variables
    return not bias and len(trainer.learnt) > len(weights)


def _stay(fault: WrongStep, trainer: Trainer) -> bool:
    """Whether the weights that end up wrong did not move at all."""
    return all(fault.step.before[row] == fault.step.after[row] for row in fault.wrong_rows(trainer.slack))


def _of_the_correction(trainer: Trainer, flow: Flow, fault: WrongStep | None) -> tuple[Finding, ...]:
    """What computes the output is taken to be right, and so is what a right weight depends on."""
    variables, weights = trainer.layout.variables, _weights(trainer)
    state, every = names_of(weights), updates_of(flow, weights) or updates_of(flow, trainer.learnt)
    rows = _wrong_rows(trainer) if fault else set(range(len(variables)))
    right = [name for row, name in enumerate(variables) if name and row not in rows]
    updates = updates_of(flow, [name for name in weights if name not in right], right) or every
    if rows == {0}:
        # Where one list holds all the weights, the line that names the bias's own item is about it alone.
        updates = [line for line in updates if variables[0] in {*map(ast.unparse, line.targets)}] or updates
    others = [line for line in every if line not in updates and right]
    lines = flow.behind(updates, state, tests=False)
    is_shared = bool(fault) and not right
    gaps = [line for line in lines if is_shared and _is_an_odd_gap(line, trainer, flow)][:1]
    favoured = [*gaps, *(updates if len(updates) == 1 or not gaps else ())]
    signed = [line for line in flow.behind(updates, state) if is_shared and _gives_minus_one(line, flow)]
    if fault and right and _stay(fault, trainer):
        favoured += [head for line in updates for head in line.loops[-1:] if head.location != flow.loop]
    lines = {line: far for line, far in lines.items() if not compares(line) or not far}
    cleared = flow.behind(others, state, tests=False)
    found = [*signed[:1], *likeliest(flow, lines, weights, favoured=favoured, cleared=cleared)]
    cited = _cited(trainer, (("correction" if line in updates else "uses", line) for line in found[:2]))
    if len(cited) == 1 and fault and rows == {0}:
        # A bias that moves the right way is out of scale with the weights. One that does not may be misused.
        before, after, due = fault.step.before[0], fault.step.after[0], fault.expected[0]
        if (after - before) * (due - before) > 0:
            return cited + _cited(trainer, (("correction", line) for line in others[:1]))
        if abs(after + due - 2 * before) <= trainer.slack + 1e-9:
            return cited + _of_the_activation(trainer, flow)[:1]
    return cited


def _wrong_rows(trainer: Trainer) -> set[int]:
    """The weights that some move gets wrong, whatever the output was. One move may not show them all, as an
    input may be zero.
    """
    rows = set[int]()
    for step in moves_of(trainer)[:60]:
        gaps = (1 - 2 * step.y, (perceptron.activation(step.before, step.x) >= 0) - step.y)
        ends = (np.add(step.before, perceptron.correction(step.x, d, trainer.rate)) for d in gaps)
        wrong = ({*WrongStep("move", step, tuple(end)).wrong_rows(trainer.slack)} for end in ends)
        rows |= set.intersection(*wrong)
    return rows


def _share_a_factor(trainer: Trainer) -> bool:
    """Whether each move is a multiple of the right one, so that one number is wrong for all the weights."""
    moves = (
        (np.subtract(step.after, step.before), np.array([1, *step.x])) for step in moves_of(trainer)[:60]
    )
    return all(np.allclose(move, move[0] * x, atol=trainer.slack * abs(x).sum() + 1e-9) for move, x in moves)


def _is_an_odd_gap(line: Line, trainer: Trainer, flow: Flow) -> bool:
    """Whether it stands where the lab has `d = output - label`, and could spoil every correction."""
    match line.value:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right) if line.targets and not line.adds:
            if not flow.repeats(line) or any(
                isinstance(e, ast.List | ast.Tuple | ast.BinOp) for e in (left, right)
            ):
                return False
            state = names_of(_weights(trainer))
            first, second = (
                any(map(compares, flow.behind([replace(line, value=side, within=())], state)))
                for side in (left, right)
            )
            if isinstance(sign, ast.Add):
                return first or second
            return not first and (not second or _share_a_factor(trainer))
    return False


def _gives_minus_one(line: Line, flow: Flow) -> bool:
    """Whether it makes an output of -1, as other courses do, where the lab's is 0."""
    values = [line.value.body, line.value.orelse] if isinstance(line.value, ast.IfExp) else [line.value]
    is_decided = compares(line) or isinstance(line.node, ast.Return) or any(map(compares, line.within[-1:]))
    return flow.repeats(line) and is_decided and "-1" in map(ast.unparse, values)


def _thresholds(trainer: Trainer, flow: Flow) -> list[Line]:
    """The comparisons that the corrections depend on. The furthest from them, which gives the output, is
    first.
    """
    used = flow.behind(updates_of(flow, _weights(trainer)), names_of(_weights(trainer)))
    tests = [line for line in flow.lines if flow.repeats(line) and compares(line)]
    tests = [line for line in tests if not isinstance(line.node, ast.While)]
    return sorted((line for line in tests if line in used), key=lambda line: -used[line]) or tests


def _of_the_output(trainer: Trainer, flow: Flow, fault: WrongStep) -> tuple[Finding, ...]:
    tests = _thresholds(trainer, flow)
    if fault.kind == "at-zero" or _is_a_threshold(trainer):
        return _cited(trainer, (("output", line) for line in tests[:2]))
    if fault.kind == "missed" and len({step.y for step in moves_of(trainer)}) == 1:
        # Only errors of one kind are corrected, so look at the test that calls for a correction.
        used = flow.behind(updates_of(flow, _weights(trainer)), names_of(_weights(trainer)))
        nearest = [line for line in used if isinstance(line.node, ast.If) or line in tests]
        return _cited(trainer, (("uses", line) for line in nearest[:2]))
    return _of_the_activation(trainer, flow)


def _of_the_activation(trainer: Trainer, flow: Flow) -> tuple[Finding, ...]:
    weights, tests = _weights(trainer), _thresholds(trainer, flow)
    state = names_of([*weights, *trainer.learnt])
    lines = flow.behind(tests[:1], state)
    products = [line for line in lines if _reads(line, flow, state)]
    if _has_idle_bias(trainer):  # it belongs where a sum starts
        totals = {name for line in products if line.adds for name in flow.written(line)}
        products = [line for line in lines if not line.adds and totals & {*flow.written(line)}] or products
    found = likeliest(flow, lines, [*weights, *trainer.learnt], favoured=products)
    return _cited(trainer, (("output" if line in tests else "activation", line) for line in found))


def _reads(line: Line, flow: Flow, state: set[str]) -> bool:
    """Whether it computes with the weights, or multiplies in a function that may name them otherwise."""
    nodes = list(ast.walk(line.value))
    if any(isinstance(node, ast.Mult | ast.MatMult) or getattr(node, "attr", "") == "dot" for node in nodes):
        return flow.repeats(line)
    is_call = any(isinstance(node, ast.Call) for node in nodes)
    return not line.is_argument and not is_call and any(name in state for _, name in flow.read(line))


def _is_a_threshold(trainer: Trainer) -> bool:
    """Whether some threshold on the right activation, either way round, gives every output seen."""
    activations: tuple[list[float], list[float]] = ([], [])
    for step in (step for training in trainer.trainings for step in training.steps):
        output = step.y if step.after == step.before else 1 - step.y
        activations[int(output)].append(perceptron.activation(step.before, step.x))
    low, high = activations
    margin = trainer.slack + 1e-9
    return not (low and high) or max(low) <= min(high) + margin or max(high) <= min(low) + margin


def _between_passes(trainer: Trainer, flow: Flow) -> tuple[Finding, ...]:
    around, state = Flow(trainer.watcher, trainer.outer_loop), names_of(_weights(trainer))
    lines = (line for line in around.lines if around.repeats(line) and not flow.repeats(line))
    stores = [line for line in lines if any(name in state for _, name in around.written(line))]
    return _cited(trainer, (("restart", line) for line in stores[:2]))


def ending_lines(trainer: Trainer) -> tuple[Finding, ...]:
    """The line that always leaves the loop over the passes, or else what decides when that loop ends."""
    loop = trainer.outer_loop
    for index, statement in code_of(trainer.watcher, loop)[:1]:
        for exit in filter(_exits, getattr(statement, "body", ())):
            return (Finding(say("lab.stop.exit"), trainer.watcher.place(scenarios.location(index, exit))),)
    flow, weights = Flow(trainer.watcher, loop), _weights(trainer)
    tests = [line for line in flow.lines if _ends(line, loop)]
    output = flow.behind(updates_of(flow, weights), names_of(weights))
    lines = {
        line: far
        for line, far in flow.behind(tests, names_of(weights)).items()
        if line not in output or not far
    }
    # A count that adds a signed gap can cancel out, and a second name for the weights keeps no old ones.
    odd = [line for line in lines if flow.repeats(line) and line.targets and isinstance(line.value, ast.Name)]
    odd = [line for line in odd if line.adds or ast.unparse(line.value) in names_of(weights)]
    found = list(dict.fromkeys([*odd[:1], *likeliest(flow, lines, weights, _OF_A_CHANGE, favoured=tests)]))[
        :2
    ]
    return _cited(trainer, (("ending", line) for line in found)) or (
        Finding(say("lab.stop.here"), trainer.outer_place),
    )


def _exits(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return | ast.Break)


def _ends(line: Line, loop: int) -> bool:
    """Whether it is the loop's own condition, or a test that leaves the loop."""
    if line.location == loop:
        return not isinstance(line.value, ast.Constant)
    is_inside = any(head.location == loop for head in line.loops)
    return is_inside and isinstance(line.node, ast.If) and any(map(_exits, line.node.body + line.node.orelse))
