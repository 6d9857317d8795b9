"""Chooses the lines to cite for a wrong training, or for one that ends wrongly."""

import ast
from collections.abc import Collection

from exercises.perceptron.quantities import by_values
from exercises.perceptron.rule import FaultKind
from exercises.perceptron.trainer import Trainer
from grader.watching import (
    Finding,
    Flow,
    Line,
    Message,
    Watcher,
    crash_lines,
    guesses,
    identifiers,
    likeliest,
    names_of,
    say,
    scenarios,
)

_MOST_LOOPS = 10
_ITERATORS = ("zip", "enumerate", "map", "iter")
_ARRAY_MAKERS = {
    "array",
    "asarray",
    "zeros",
    "ones",
    "zeros_like",
    "ones_like",
    "full",
    "randint",
    "integers",
}


def fault_lines(trainer: Trainer, kind: FaultKind | None = None) -> tuple[Finding, ...]:
    """The one or two lines likeliest to cause the fault, or else the loop over the examples."""
    crash = trainer.own[0].crash if trainer.own and all(trainer.own_crashes) else None
    if crash and trainer.loop in crash.loops and crash.error != "OverflowError":
        return crash_lines(trainer.watcher, crash)
    key, blamed = (trainer.loop, kind or ""), trainer.watcher.blamed
    if key not in blamed:
        blamed[key] = _guesses(trainer, key[1]) or (_loop(trainer),)
    return blamed[key]


def _guesses(trainer: Trainer, kind: str) -> tuple[Finding, ...]:
    flow = _flow(trainer, trainer.loop)
    lines, updates = flow.behind(flow.stores()), flow.updates()
    tests = _thresholds(flow, lines)
    activation = flow.behind(tests[:1])
    between = _between_passes(trainer, flow)

    def role(line: Line) -> Message:
        parts = {"restart": between, "correction": updates, "output": tests[:1], "activation": activation}
        return say(f"lab.learn.{next((id for id, part in parts.items() if line in part), 'uses')}")

    def forgets(store: Line) -> bool:
        """Whether it replaces a weight without regard to its old value."""
        used = (line for line in flow.behind([store]) if line not in activation and not line.is_loop)
        return bool(store.targets) and all(flow.state.isdisjoint(flow.read[line]) for line in used)

    if kind == "at-zero" and tests:
        found = tests[:1] if len(tests) == 1 or not tests[1].is_test else tests[:2]
    else:
        is_decision, exits = kind in ("needless", "missed"), _early_exits(trainer, flow)
        strays = _stray_corrections(trainer, flow, activation)
        found = likeliest(
            flow,
            lines | dict.fromkeys([*between, *exits, *strays], 0),
            dict.fromkeys(strays, 5.0),
            by_values(trainer, flow, lines, tests[0] if tests else None),
            dict.fromkeys(exits, 3.0),
            {line: 3.0 for line in lines if line.location == flow.loop and _has(line, ast.Slice)},
            dict.fromkeys(activation if is_decision else updates, 0.5),
            dict.fromkeys(filter(forgets, flow.stores()), 3.0),
            dict.fromkeys(between, 4.0 if kind in ("jump", "") else 2.0),
        )
    return guesses(flow, found, role)


def _stray_corrections(trainer: Trainer, flow: Flow, activation: Collection[Line]) -> list[Line]:
    """The corrections of a weight that was not seen to learn: they are outside the pass, or are not kept."""
    outer, learnt = _flow(trainer, trainer.outer_loop), names_of(trainer.learnt)
    weights = {name for line in activation for _, name in flow.read[line]} - learnt
    return [
        line
        for line in outer.lines
        if line.adds and outer.repeats(line) and line not in activation and _has(line, ast.Mult)
        if any(name in weights for _, name in outer.written[line])
    ]


def _early_exits(trainer: Trainer, flow: Flow) -> list[Line]:
    """The lines that end a pass before its last example."""
    inside = (line for line in flow.lines if line.loops and line.loops[-1].location == flow.loop)
    is_sweep = trainer.grain == "sweep" and any(e.location == flow.loop and e.targets for e in flow.lines)
    return [line for line in inside if is_sweep and _exits(line.node) and not line.parameter]


def _has_a_test(line: Line) -> bool:
    return not line.adds and _has(line, ast.Compare)


def _has(line: Line, kind: type[ast.AST]) -> bool:
    return any(isinstance(node, kind) for node in line.nodes)


def skipping_lines(trainer: Trainer) -> tuple[Finding, ...]:
    """For passes that leave examples out: the line that ends them, or else the loop over the examples."""
    exits = _early_exits(trainer, flow := _flow(trainer, trainer.loop))
    return guesses(flow, exits[:1], lambda _: say("lab.learn.exit")) or (_loop(trainer),)


def starting_lines(trainer: Trainer) -> tuple[Finding, ...]:
    """The lines that make the array of the first weights, or else those that correct it."""
    flow = _flow(trainer, trainer.loop)
    starts = [
        line for store in flow.stores() for name in flow.written[store] for line in flow.every_writer(name)
    ]
    starts += [source for line in starts if line.parameter for source in flow.sources(line)]
    arrays = [line for line in dict.fromkeys(starts) if line.calls & _ARRAY_MAKERS and not flow.repeats(line)]
    return guesses(flow, arrays[:2], lambda _: say("lab.learn.start")) or fault_lines(trainer)


def shuffling_lines(trainer: Trainer) -> tuple[Finding, ...]:
    flow = _flow(trainer, trainer.outer_loop)
    lines = [line for line in flow.lines if line.calls & {"shuffle", "permutation", "sample"}]
    lines = [line for line in lines if not line.parameter]
    lines = list(filter(flow.repeats, lines)) or lines
    return guesses(flow, lines, lambda _: say("lab.learn.shuffles")) or (_loop(trainer),)


def ignored_argument(trainer: Trainer) -> tuple[str, str, Finding] | None:
    """A parameter that the training never reads although it is given various lists, the global one that it
    reads in its place, and where.
    """
    functions = [
        node for node in scenarios.nodes(trainer.watcher.scripts) if isinstance(node, ast.FunctionDef)
    ]
    loop = scenarios.statement_at(trainer.watcher.scripts, trainer.loop)
    around = (
        each for each in functions if loop and each.lineno <= vars(loop)["lineno"] <= (each.end_lineno or 0)
    )
    unread = (
        (f, each.arg)
        for f in around
        for used in [set(identifiers(f))]
        for each in f.args.args
        if each.arg not in used
    )
    for function, parameter in unread:  # there is seldom one, and the flow costs more to work out
        flow = _flow(trainer, trainer.loop)
        given = {ast.unparse(line.value) for line in flow.every_writer((function, parameter))}
        if len(given) < 2:
            continue
        for name in sorted(name for name in given if len(flow.every_writer((None, name))) == 1):
            for line in flow.behind(flow.stores()):
                if flow.repeats(line) and (None, name) in flow.read[line]:
                    return parameter, name, Finding(say("lab.learn.uses"), flow.watcher.place(line.location))
    return None


def _loop(trainer: Trainer) -> Finding:
    return Finding(say("lab.learn.here"), trainer.watcher.place(trainer.loop))


def untrained_lines(
    watcher: Watcher, corrections: Collection[int], idle: Collection[int]
) -> tuple[Finding, ...]:
    """For a script in which no training was seen, the lines likeliest to keep its corrections from acting.

    `corrections` are the locations of those that were recognised, if any were, and `idle` those of the loops
    that made no turn.
    """
    for loop in [line for line in Flow(watcher, 0).lines if line.is_loop and not line.loops][:_MOST_LOOPS]:
        flow = Flow(watcher, loop.location)
        slices = {line: flow.behind([line]) for line in flow.stores()}
        stores = [
            line
            for line, used in slices.items()
            if any(each.compares and flow.repeats(each) for each in used)
            and (not corrections or any(each.location in corrections for each in used))
        ]
        whiles = [head for line in stores for head in line.loops if isinstance(head.node, ast.While)]
        for head in (head for head in whiles if head.location in idle):
            starts = [line for line in flow.sources(head) if line.location < head.location]
            return guesses(flow, [*starts[-1:], head], lambda _: say("lab.learn.not-entered"))
        guards = [head for line in stores for head in line.within if head.is_test]
        corrected = {name for e in flow.lines if e.location in corrections for name in flow.written[e]}
        resets = [e for name in corrected for e in flow.every_writer(name) if _is_a_reset(e, flow)]
        weights = dict.fromkeys(guards, 1.0) | dict.fromkeys(resets, 4.0)
        lines = flow.behind(stores) | dict.fromkeys(resets, 0)
        if found := likeliest(flow, lines, weights) if stores else []:
            return guesses(flow, found, lambda _: say("lab.learn.uses"))
    return ()


def _is_a_reset(line: Line, flow: Flow) -> bool:
    """Whether it gives a weight its first value again at each pass."""
    return flow.repeats(line) and line.sets_afresh and len(line.loops) == 1 and not line.parameter


def _flow(trainer: Trainer, loop: int) -> Flow:
    """A sum that is never reset is carried like a weight, but has no column."""
    known = [name for name in trainer.layout.variables if name]
    is_known = trainer.layout.inputs_learnt == trainer.width and len(known) > trainer.width
    return Flow(trainer.watcher, loop, known if is_known else [*known, *trainer.learnt])


def _thresholds(flow: Flow, used: dict[Line, int]) -> list[Line]:
    """The comparisons that the corrections depend on. The furthest, which gives the output, is first."""
    tests = [line for line in flow.lines if flow.repeats(line) and line.compares]
    tests = [line for line in tests if not (line.is_loop or line.parameter)]
    if not any(line in used for line in tests):  # `==` may stand for `>=`
        tests = [line for line in used if any(isinstance(node, ast.Eq) for node in line.nodes)] or tests
    depths = {line: len(flow.behind([line]).keys() & tests) for line in tests if line in used}
    return sorted(depths, key=lambda line: (depths[line], line.location)) or tests


def _between_passes(trainer: Trainer, flow: Flow) -> list[Line]:
    """The lines that change the weights outside the loop over the examples."""
    stores = _flow(trainer, trainer.outer_loop).stores()
    inside = [*flow.stores(), *(line for line in flow.lines if line.location == flow.loop)]
    passes = {line.function.name for line in inside if line.function}
    return [line for line in stores if not flow.repeats(line) and not line.calls & passes]


def ending_lines(trainer: Trainer) -> tuple[Finding, ...]:
    """The line that always leaves the loop over the passes, or else what decides when that loop ends."""
    loop, flow = trainer.outer_loop, _flow(trainer, trainer.outer_loop)
    inside = [line for line in flow.lines if line.within and line.within[-1].location == loop]
    if exits := [line for line in inside if _exits(line.node) and not line.parameter]:
        return guesses(flow, exits[:1], lambda _: say("lab.stop.exit"))
    if spent := _spent_iterators(trainer, flow):
        return guesses(flow, spent, lambda _: say("lab.learn.spent"))
    tests = [line for line in flow.lines if _ends(line, loop)]
    if loop == trainer.loop and trainer.grain == "sweep":  # an `if` may stand for the `while`
        tests = [head for line in tests for head in line.within[-1:] if head.is_test] or tests
    # A flag or a count that is misspelt where it is set changes nothing.
    tested = {name for line in flow.behind(tests) for name in flow.written[line]}
    stores = (line for line in flow.lines if flow.repeats(line) and isinstance(line.node, ast.Assign))
    stores = (e for e in stores if isinstance(e.value, ast.Constant) or tested.intersection(flow.read[e]))
    unread = [line for line in stores if any(flow.is_unread(each, line) for each in flow.written[line])]
    unread = [line for line in unread if not line.adds and not line.parameter]
    inner = _flow(trainer, trainer.loop)
    output, lines = inner.behind(inner.stores()), dict.fromkeys(unread, 0) | flow.behind(tests)
    odd = [line for line in lines if line not in output and _is_odd(line, flow)]
    weights = {line: 1.0 if line.is_test or isinstance(line.node, ast.While) else 0.3 for line in tests}
    weights = (
        {line: 0.6 if _has_a_test(line) else -0.4 for line in lines}
        | weights
        | dict.fromkeys([*odd, *unread], 3.0)
    )
    # What is wrong with the steps is told with them.
    weights |= {
        line: -10.0 for line in flow.lines if line not in lines or (line in output and line not in tests)
    }
    found = guesses(flow, likeliest(flow, lines, weights), lambda _: say("lab.learn.ending"))
    return found or (Finding(say("lab.stop.here"), trainer.outer_place),)


def _spent_iterators(trainer: Trainer, outer: Flow) -> list[Line]:
    """The lines that make the examples once, before the passes, as something that one pass uses up."""
    heads = (line for line in outer.lines if line.location == trainer.loop != outer.loop)
    names = (name for head in heads if isinstance(head.value, ast.Name) for name in outer.read[head])
    return [
        line
        for name in names
        for line in outer.every_writer(name)
        if not outer.repeats(line) and _is_iterator(line.value)
    ]


def _is_iterator(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Name(name)):
            return name in _ITERATORS
    return isinstance(value, ast.GeneratorExp)


def _is_odd(line: Line, flow: Flow) -> bool:
    """Whether it counts errors in a way that may miss some, or keeps the old weights without copying them."""
    if not (flow.repeats(line) and line.targets) or line.is_loop or isinstance(line.node, ast.Expr):
        return False
    if isinstance(line.value, ast.Name | ast.Attribute) and flow.reads_state(line):
        return True
    if not any(head.location != flow.loop and flow.repeats(head) for head in line.loops):
        return False
    if line.adds:  # a signed gap can cancel out
        is_unsigned = any(isinstance(node, ast.NotEq | ast.Pow | ast.Mult) for node in line.nodes)
        return len(flow.read[line]) > 1 and not is_unsigned and not line.calls & {"abs", "fabs", "bool"}
    return not isinstance(line.value, ast.Constant) or not line.within[-1].is_test


def _exits(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return | ast.Break)


def _ends(line: Line, loop: int) -> bool:
    """Whether it is the loop's own condition, or a test that leaves the loop."""
    if line.location == loop:
        return not isinstance(line.value, ast.Constant)
    is_inside = any(head.location == loop for head in line.loops)
    return is_inside and isinstance(line.node, ast.If) and any(map(_exits, line.node.body + line.node.orelse))
