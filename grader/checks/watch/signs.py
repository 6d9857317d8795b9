"""The signs of a slip in a line's text and its place in the flow. Right code may show one too."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.checks.watch.flow import Flow, Line, Variable
from grader.model.syntax import last_name, walk

SURE, LIKELY, POSSIBLE = 5.5, 2.6, 0.5
_ODD_OPERATORS = (ast.FloorDiv, ast.BitXor)
_LOSSY = {"abs", "fabs", "sign", "round", "floor", "ceil", "clip", "median", "argmax"}


class Sign(NamedTuple):
    weight: float
    kind: str = ""  # the end of the id of the message that explains it


Signs = Iterator[tuple[float, str]]  # a weight of 0 is a sign that is absent


def strongest(line: Line, flow: Flow) -> Sign:
    return Sign(*max(_signs(line, flow), key=lambda sign: sign[0]))


def _signs(line: Line, flow: Flow) -> Signs:
    if line.parameter:
        yield SURE * _is_swapped(line, flow), "order"
        return
    yield SURE * is_lost(line, flow), "lost"
    yield SURE * _unpacks_crosswise(line, flow), "order"
    yield SURE * _is_a_copy(line, flow), "pasted"
    yield SURE * _forgets_the_best(line, flow), "best"
    yield from _of_a_start(line, flow)
    yield from _of_its_place(line, flow)
    if isinstance(line.node, ast.For):
        yield from _of_a_loop(line)
    if isinstance(line.node, ast.Return):  # it should hand back what its function loses
        yield LIKELY * any(e.function is line.function and is_lost(e, flow) for e in flow.lines), ""
    is_formula = flow.repeats(line) or line.function or len(line.nodes) < 8
    yield LIKELY * bool(is_formula and any(type(node) in _ODD_OPERATORS for node in line.nodes)), "operator"
    yield POSSIBLE * (flow.repeats(line) and bool(line.calls & _LOSSY)), ""


def is_lost(line: Line, flow: Flow) -> bool:
    """Whether it computes a new state that is not kept, so that nothing depends on it."""
    if line.parameter or not flow.repeats(line):
        return False
    if isinstance(line.node, ast.Expr) and isinstance(line.node.value, ast.BinOp | ast.Compare):
        return True
    if line.adds and line.loops and flow.reads_state(loop := line.loops[-1]):  # `p += d`, in `for p in w`
        is_item = any(isinstance(t, ast.Name) and t.id in map(last_name, loop.targets) for t in line.targets)
        later = (each for name in flow.written[line] for each in flow.readers[name] if loop in each.within)
        if is_item and all(each.location <= line.location for each in later):
            return True
    unread = [each for each in flow.written[line] if each[1] != "_" and flow.is_unread(each, line)]
    is_dropped = bool(unread) or (isinstance(line.node, ast.Expr) and isinstance(line.value, ast.Call))
    if is_dropped and any(e.function in flow.callees[line] and _rebinds(e, flow) for e in flow.stores()):
        return True
    if not (unread and line.targets and isinstance(line.targets[0], ast.Name)):
        return False
    match getattr(line.value, "elt", line.value):
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.BinOp()) if unread[0] not in flow.state:
            return not line.adds
    return _rebinds(line, flow)


def _rebinds(line: Line, flow: Flow) -> bool:
    """Whether it gives a new value to a parameter that received the state, and so not to the caller's."""
    is_passed = any(
        each.parameter and flow.repeats(each) and each.function is not line.function
        for variable in flow.written[line]
        if variable in flow.state
        for each in flow.every_writer(variable)
    )
    is_in_place = isinstance(line.node, ast.AugAssign) and len(flow.read[line]) > 3  # probably of an array
    return is_passed and not is_in_place and any(isinstance(each, ast.Name) for each in line.targets)


def _is_a_copy(line: Line, flow: Flow) -> bool:
    """Whether it has the very formula of the line before, as if pasted for another coordinate."""
    if not (line.targets and isinstance(line.node, ast.Assign | ast.AugAssign) and flow.repeats(line)):
        return False
    before = flow.lines[flow.lines.index(line) - 1]
    is_formula = line.adds and isinstance(line.value, ast.Subscript)
    if not any(isinstance(node, ast.List) for node in line.nodes):
        is_formula |= any(isinstance(node, ast.Div | ast.Mult) for node in line.nodes)
    # A total of the corrections repeats one of them rightly.
    is_formula &= flow.state.isdisjoint(flow.written[before]) == flow.state.isdisjoint(flow.written[line])
    return is_formula and before.within == line.within and ast.dump(before.value) == ast.dump(line.value)


def _unpacks_crosswise(line: Line, flow: Flow) -> bool:
    """Whether it unpacks a function's results under the function's own names, but in another order."""
    names = list(map(last_name, line.targets))
    results = (
        e.value for e in flow.lines if e.function in flow.callees[line] and isinstance(e.node, ast.Return)
    )
    returned = ([*map(last_name, each.elts)] for each in results if isinstance(each, ast.Tuple))
    return len(names) > 1 and any(
        name in names and names.index(name) != at for each in returned for at, name in enumerate(each)
    )


def _is_swapped(argument: Line, flow: Flow) -> bool:
    """Whether it and another argument each have the name of the other's parameter."""
    others = (each for each in flow.lines if each.parameter and each.node is argument.node)
    pairs = {(last_name(each.value), flow.written[each][0][1]) for each in others}
    name, parameter = last_name(argument.value), flow.written[argument][0][1]
    return name != parameter and (parameter, name) in pairs


# A first value


def _of_a_start(line: Line, flow: Flow) -> Signs:
    """Signs that a variable gets its first value at the wrong moment, or gets the wrong one."""
    if not (line.sets_afresh and isinstance(line.node, ast.Assign)):
        return
    for variable in flow.written[line]:
        changes = [each for each in flow.every_writer(variable) if each is not line and flow.repeats(each)]
        if variable in flow.state or (not flow.repeats(line) and line in flow.origins):
            yield from _of_a_container(line, flow.stores(), flow)
            yield SURE * _shares_the_data(line, flow), "shared-data"
            continue
        yield from _of_a_container(line, changes, flow)
        # A total is added to in a loop of its own. A counter or a history grows once a turn.
        totals = [each for each in changes if each.adds and _inner_loops(each, flow)]
        # What is only sometimes set keeps its value from an earlier example, or from an earlier search.
        if changes and all(each.is_optional and each.sets_afresh for each in changes):
            depths = (len(each.loops) - len(line.loops) for each in changes if each.function is line.function)
            is_local = all(each.function is line.function for each in changes)
            yield SURE * (is_local and (not flow.repeats(line) or min(depths) > 1)), "stale"
        if not flow.repeats(line):
            is_emptied = any("clear" in each.calls for each in flow.readers.get(variable, ()))
            is_reset = is_emptied or any(each.sets_afresh for each in changes)
            yield SURE * (bool(totals) and not is_reset), "never-reset"
            is_size = any(last_name(node) in ("len", "shape", "size") for node in line.nodes)
            yield LIKELY * (not changes and flow.reads_state(line) and not is_size), "once"
        elif totals and line.loops and all(each.loops == line.loops for each in totals):
            yield SURE, "too-often"
        if totals and flow.repeats(line) and not isinstance(line.value, ast.Call | ast.Subscript):
            numbers = [node.value for node in line.nodes if isinstance(node, ast.Constant)]
            is_filled = isinstance(line.value, ast.ListComp) and ast.unparse(line.value.elt).strip("[]0., ")
            yield LIKELY * bool(numbers[:1] == [1] or is_filled), "start"


def _of_a_container(line: Line, changes: list[Line], flow: Flow) -> Signs:
    """Signs that what is then changed in place truncates its numbers, or is one object held several times."""
    if not any(not each.sets_afresh and not each.parameter for each in changes):
        return
    has_items_set = any(isinstance(target, ast.Subscript) for each in changes for target in each.targets)
    words = {last_name(node) for node in line.nodes}
    match line.value:
        case ast.Call(called, [ast.List() | ast.BinOp() as items], []) if last_name(called) == "array":
            numbers = [node.value for node in walk(items) if isinstance(node, ast.Constant)]
            are_whole = bool(numbers) and all(type(number) is int for number in numbers)
            yield (
                SURE * (has_items_set and are_whole and len(flow.read[line]) <= 2 + 2 * ("len" in words)),
                "integers",
            )
        case ast.Call(called, _, keywords) if keywords or last_name(called) in ("randint", "astype"):
            is_whole = "int" in words or ("randint" in words and bool(words & {"np", "numpy"}))
            yield (
                SURE * (has_items_set and is_whole and "float" not in words and not flow.repeats(line)),
                "integers",
            )
        case ast.BinOp(ast.List([ast.List()]), ast.Mult()):
            yield SURE * any(each.adds or _is_deep(each) for each in changes), "shared"
        case ast.List() | ast.BinOp(ast.List()):
            yield SURE * (len(vars(line.node)["targets"]) > 1), "shared"


def _shares_the_data(line: Line, flow: Flow) -> bool:
    """Whether the state starts as rows of a table, not copies of them, and is then changed in place."""
    stores = [
        target for each in flow.stores() for target in each.targets if isinstance(target, ast.Subscript)
    ]
    match line.value:
        case ast.Subscript(_, ast.Slice()):
            is_array = any("array" in each.calls for each in flow.sources(line))
            return bool(stores) and (is_array or any(map(_is_deep, flow.stores())))
        case ast.List([ast.Subscript(), *_]) | ast.ListComp(ast.Subscript(_, ast.Name())):
            return any(map(_is_deep, flow.stores()))
    return line.calls - {"len"} == {"sample"} and any(map(_is_deep, flow.stores()))


def _is_deep(line: Line) -> bool:
    return any(isinstance(getattr(target, "value", None), ast.Subscript) for target in line.targets)


# A line's place among the loops


def _inner_loops(line: Line, flow: Flow) -> list[Line]:
    return [head for head in line.loops if flow.repeats(head) and head.location != flow.loop]


def _of_its_place(line: Line, flow: Flow) -> Signs:
    """Signs of a wrong indentation, or of `=` for `+=`."""
    for variable in flow.read[line] if flow.repeats(line) else ():
        if (
            (writer := _last_writer(variable, line, flow))
            and (loop := _left_loop(writer, line))
            and flow.repeats(loop)
        ):
            if variable in flow.read[writer]:
                continue  # a running value
            is_used = writer is loop or any(loop in each.within for each in flow.readers[variable])
            yield SURE + 1 if writer is loop else SURE if is_used else LIKELY, "after"
    if (
        line.adds
        and line.loops
        and line.within[-1].is_test
        and isinstance(line.value, ast.Constant | ast.BinOp)
    ):
        loop = line.loops[-1]
        is_index = any(
            isinstance(e, ast.Subscript) and last_name(e.slice) == last_name(line.targets[0])
            for e in walk(loop.node)
        )
        is_only = sum(loop in e.within for name in flow.written[line] for e in flow.every_writer(name)) == 1
        # The index of a `while` moves on only sometimes.
        yield SURE * (isinstance(loop.node, ast.While) and is_index and is_only), "index"
    if not (line.within and (loop := line.within[-1]).is_loop):
        return
    if isinstance(line.node, ast.Return | ast.Break):
        yield SURE * isinstance(loop.node, ast.For), "early"
    elif loop in _inner_loops(line, flow) and line.targets:
        inside = [each for each in flow.lines if each is not line and (each is loop or loop in each.within)]
        varies = any(name in flow.written[each] for each in inside for name in flow.read[line])
        if line.adds and not varies and flow.reads_state(line):
            yield SURE, "same"
        if line.sets_afresh and varies and not line.is_loop and not isinstance(line.value, ast.Name):
            readers = [each for name in flow.written[line] for each in flow.readers.get(name, ())]
            if readers and all(loop not in (each, *each.within) for each in readers):
                yield SURE + POSSIBLE, "overwritten"


def _last_writer(variable: Variable, line: Line, flow: Flow) -> Line | None:
    earlier = (e for e in flow.every_writer(variable) if e.location < line.location and not e.parameter)
    return max((e for e in earlier if e.function is line.function), key=lambda e: e.location, default=None)


def _left_loop(writer: Line, reader: Line) -> Line | None:
    """The `for` that has ended before the reader, and in which the writer acts afresh at every turn."""
    loop = writer if writer.is_loop else writer.within[-1] if writer.within else None
    if loop is None or loop in reader.within or not isinstance(loop.node, ast.For) or not writer.sets_afresh:
        return None
    is_own = any(
        last_name(each) == last_name(t)
        for head in reader.loops
        for each in head.targets
        for t in writer.targets
    )
    is_search = any(isinstance(node, ast.Break) for node in walk(loop.node))
    is_beside = loop.loops == reader.loops[: len(loop.loops)]
    return loop if is_beside and not is_search and not is_own else None


def _of_a_loop(line: Line) -> Signs:
    """Signs that a loop leaves out an item, or takes the variable of a loop around it."""
    names = {last_name(each) for each in line.targets} - {"_"}
    if any(last_name(each) in names for head in line.loops for each in head.targets):
        yield SURE, "shadowed"
    items = {ast.unparse(node) for node in walk(line.node) if isinstance(node, ast.Subscript)}
    counter = min(names, default="")
    match line.value:
        case ast.Subscript(_, ast.Slice()):
            yield LIKELY, "bounds"
        case ast.Call(ast.Name("range"), [ast.Constant(1), ast.BinOp(_, ast.Sub())]):
            yield SURE, "bounds"
        case ast.Call(ast.Name("range"), [ast.Constant(1), ast.BinOp(_, ast.Add())]):
            return
        case ast.Call(ast.Name("range"), [ast.Constant(1), _]):
            is_search = any(isinstance(each, ast.If) for each in vars(line.node)["body"])  # from item 0 on
            yield (
                LIKELY * (not is_search and not any(item.endswith(f"[{counter} - 1]") for item in items)),
                "bounds",
            )
        case ast.Call(ast.Name("range"), [*_, ast.BinOp(size, ast.Sub())]):
            table = ast.unparse(size).removeprefix("len(").removesuffix(")")
            yield LIKELY * (f"{table}[{counter} + 1]" not in items), "bounds"


def _forgets_the_best(line: Line, flow: Flow) -> bool:
    """Whether it compares with a best value so far, which is set before its loop and never in it."""
    match line.node:
        case ast.If(ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right])) if line.loops:
            sides = {each.id for each in (left, right) if isinstance(each, ast.Name)}
            for writers in (flow.writers(each) for each in flow.read[line] if each[1] in sides):
                if writers and all(
                    flow.repeats(each) and each.targets and each.loops == line.loops[:-1] for each in writers
                ):
                    return True
    return False
