"""Ranks the lines on which a wrong value depends, so that a student is shown the one or two likeliest.

A line is suspect if it is the first whose values depart from the lab's, if that line uses it unchecked, or if
it shows a sign of a slip. The ranking is a guess, and decides no verdict.
"""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Mapping

from grader.checks.watch.departures import Agreement
from grader.checks.watch.flow import Flow, Line
from grader.checks.watch.signs import LIKELY, SURE, is_lost, strongest
from grader.checks.watch.watcher import Watcher
from grader.model.messages import Message, say
from grader.model.verdicts import Finding
from grader.runtime.loops.protocol import Crash

_FIRST_WRONG, _ITS_SOURCE, _LATER_WRONG, CLEARED = 2.5, 1.2, 0.2, -2.0
_BY_A_NAME = ("NameError", "UnboundLocalError", "AttributeError")  # errors that their own line explains
_FURTHER = 0.1  # taken off for each step back from the wrong value


def likeliest(flow: Flow, lines: Mapping[Line, int], *weights: Mapping[Line, float]) -> list[Line]:
    """The one or two most suspect of `lines`, which come with their distance from the wrong value.

    `weights` add what the run says for or against a line. A line that the value does not depend on is
    suspect if it should: it spoils the start of the state, or computes a new state that is lost.
    """
    apart = [*flow.origins, *flow.stores(), *(line for line in flow.lines if is_lost(line, flow))]
    lines = {**{line: 0 for line in apart if strongest(line, flow).weight >= SURE}, **lines}
    suspicion = {
        line: strongest(line, flow).weight
        + _room(line, flow)
        - _FURTHER / 2 * far
        + sum(w.get(line, 0) for w in weights)
        for line, far in lines.items()
    }
    first: dict[int, Line] = {}
    for line in sorted(lines, key=lambda line: (-suspicion[line], line.location)):
        if not first or suspicion[line] > 0:
            first.setdefault(line.location, line)
    return list(first.values())[:2]


def _room(line: Line, flow: Flow) -> float:
    """How much room a line leaves for a slip, from 0 to 0.6."""
    if line.parameter and isinstance(line.value, ast.Name):  # functions are easily passed in the wrong order
        return 0.5 * (line.value.id in flow.functions)
    if not (flow.repeats(line) or line.function):
        return 0.0
    if line.is_loop:
        return 0.3 * any(isinstance(node, ast.BinOp | ast.Slice) for node in line.nodes)
    operations = sum(isinstance(node, ast.BinOp | ast.Compare | ast.Subscript) for node in line.nodes)
    return flow.computes(line) * min(0.3 + 0.05 * operations, 0.6)


def evidence(flow: Flow, agreements: Mapping[Line, Agreement]) -> dict[Line, float]:
    """Weights for `likeliest`. What a right value is computed from is taken to be right."""
    right = [line for line, each in agreements.items() if each is Agreement.RIGHT]
    alike = {line for line, each in agreements.items() if each is Agreement.ALIKE}
    changing = {head for line in flow.stores() for head in line.within}
    # An update may be right whenever it is made, and yet be made at the wrong times.
    cleared = {*right, *(line for line in flow.behind(right, arguments=False) if line not in changing)}
    wrong = [line for line, each in agreements.items() if each is Agreement.WRONG and line not in cleared]
    slices, far_from_state = {line: flow.behind([line]) for line in wrong}, flow.behind(flow.stores())
    depths = {line: len(slices[line].keys() & wrong) for line in wrong}
    first = [line for line in wrong if depths[line] == min(depths.values())]
    # Lines may depend on each other through a function that is called twice. The furthest back comes first.
    first = [
        e
        for e in first
        if e is max(slices[e].keys() & first, key=lambda e: (far_from_state.get(e, 0), e.location))
    ]
    # An update that is wrong beside another line may only seem so, as its rate is then inferred wrongly.
    first = [line for line in first if line not in flow.updates()] or first
    weights = dict.fromkeys(wrong, _LATER_WRONG)
    # Where several lines go wrong at once, a source that they share is likelier than a slip in each.
    for start in first:
        for line, far in slices[start].items():
            share = _source_weight(line, flow, alike) - _FURTHER * far
            is_computed = flow.computes(line) or (line in alike and bool(line.targets))
            most = 2 * share if is_computed and flow.repeats(line) else share
            weights[line] = min(weights.get(line, 0) + share, most) if far else 0.25
    weights |= {line: _FIRST_WRONG if _may_err(line, flow) else _LATER_WRONG for line in first[:1]}
    weights |= dict.fromkeys(cleared, CLEARED)
    if agreements and not wrong:  # then the updates are not made for each part of the state, or not kept
        loops = [head for line in flow.stores() for head in line.loops[-1:] if head.location != flow.loop]
        weights |= dict.fromkeys(flow.stores(), 0.0) | dict.fromkeys(loops, 2.0)
    return weights


def _may_err(line: Line, flow: Flow) -> bool:
    return flow.computes(line) or not (isinstance(line.node, ast.Return) and isinstance(line.value, ast.Name))


def _source_weight(line: Line, flow: Flow, alike: Collection[Line]) -> float:
    """For a line that the first wrong value depends on."""
    if line.location == flow.loop or (line.is_test and line in alike):
        return 0.0
    totals = [
        each for name in flow.written[line] for each in flow.writers(name) if each.adds and flow.repeats(each)
    ]
    if totals and not line.adds and not line.parameter:  # its start is right if a total is one of the lab's
        is_empty = not ast.unparse(line.value).strip("[]0., ")
        return 0.0 if any(each in alike for each in totals) else 0.3 if is_empty else _ITS_SOURCE + 0.4
    is_formula = flow.callees[line] or any(isinstance(node, ast.BinOp) for node in line.nodes)
    is_given = not (flow.repeats(line) or is_formula)
    return _ITS_SOURCE - 0.3 * (line in alike) - 0.6 * is_given


def guesses(flow: Flow, lines: Iterable[Line], role: Callable[[Line], Message]) -> tuple[Finding, ...]:
    """Findings that cite the lines as guesses, which a verified fix replaces. Each says what is odd about its
    line or, failing that, gives its `role`.
    """
    return tuple(
        Finding(
            say(f"fix.guess.{rank}", role=_oddity(line, flow) or role(line)),
            flow.watcher.place(line.location),
        )
        for rank, line in zip(("first", "second"), lines, strict=False)
    )


def _oddity(line: Line, flow: Flow) -> Message | None:
    sign = strongest(line, flow)
    return say(f"fix.sign.{sign.kind}") if sign.kind and sign.weight >= LIKELY else None


def crash_lines(watcher: Watcher, crash: Crash) -> tuple[Finding, ...]:
    """The crash, then the line likeliest to have given the crashing one a wrong value, if there is one."""
    if crash.lacks or not crash.loops or crash.error in _BY_A_NAME:
        return (watcher.finding(crash),)
    flow = Flow(watcher, crash.loops[-1])
    crashing = [line for line in flow.lines if line.location == crash.location and not line.parameter]
    used = flow.behind(crashing)
    lines = {
        line: far
        for line, far in used.items()
        if (flow.repeats(line) and flow.computes(line)) or strongest(line, flow).weight >= SURE
    }
    weights = {line: 0.5 for line, far in lines.items() if far == 1 and not (line.is_test or line.is_loop)}
    if "NoneType" in crash.text:  # a function ends a path without `return`
        called = {function for line in used for function in flow.callees[line]}
        ends = (line for line in flow.lines if line.function in called and _is_last(line))
        weights |= {line: SURE for line in ends if not isinstance(line.node, ast.Return)}
    elif re.search(r"\b(str|sequence)\b", crash.text):  # what was typed was not made a number
        weights |= {
            line: SURE for line in used if "input" in line.calls and not line.calls & {"int", "float"}
        }
    elif crash.error in ("IndexError", "KeyError", "ValueError"):  # a size is wrong
        if any(map(flow.reads_state, crashing)):
            weights |= {line: 0.6 for line in flow.origins if line.targets and flow.computes(line)}
        loops = (head for line in crashing for head in line.loops[-1:] if head.location != flow.loop)
        weights |= {head: LIKELY for head in loops if crash.error != "ValueError"}
    lines = {line: far for line, far in (dict.fromkeys(weights, 1) | lines).items() if line not in crashing}
    for line in [line for line in likeliest(flow, lines, weights) if line.location != crash.location][:1]:
        guess = say("fix.guess.crash", role=_oddity(line, flow) or say("fix.sign.crash"))
        return watcher.finding(crash), Finding(guess, watcher.place(line.location))
    return (watcher.finding(crash),)


def _is_last(line: Line) -> bool:
    """Whether its function ends after it."""
    blocks = [line.function.body] if line.function else []
    for block in blocks:
        blocks += filter(None, (block[-1].body, block[-1].orelse)) if isinstance(block[-1], ast.If) else ()
    return not (line.parameter or line.is_test) and any(block[-1] is line.node for block in blocks)
