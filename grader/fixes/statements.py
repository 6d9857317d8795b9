"""Rules that add, remove, move or rewrite whole statements."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from grader.checks.edits import Edit
from grader.fixes.code import FUNCTIONS, LOOPS, Code, blocks, is_docstring, last_line, names_in
from grader.fixes.expressions import results
from grader.model.syntax import walk

_IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "clear"}
_EXITS = (ast.Return, ast.Break, ast.Continue)
_MOST_MOVED = 3  # lines


def _rewritten(node: ast.stmt, code: Code) -> Iterator[Edit]:
    """Edits for `print` instead of `return`, a result that is thrown away or is None, and one keyword instead
    of another.
    """
    in_function = isinstance(code.scope[node].node, FUNCTIONS)
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])) if in_function:
            yield code.replace("print", node, f"return {code.of(value)}", 0.7)
        case ast.Expr(ast.Call(ast.Attribute(owner, "extend"), [ast.Call(ast.Name("list"), [item])])):
            yield code.replace("call", node, f"{code.of(owner)}.append({code.of(item)})", 1.2)
        case ast.Expr(ast.Call(ast.Attribute(owner, "insert"), [_, item])):
            yield code.replace("call", node, f"{code.of(owner)}.append({code.of(item)})", 1.6)
        case ast.Expr(value) if not is_docstring(node):
            is_in_place = getattr(getattr(value, "func", None), "attr", "") in _IN_PLACE
            if in_function and not is_in_place:
                yield code.replace("return", node, f"return {code.of(value)}", 0.9)
            used = [each.id for each in names_in(value) if each.id in code.scope[node].stored]
            for name in () if is_in_place else used[:2]:
                yield code.replace("unused", node, f"{name} = {code.of(value)}", 1.0)
        case ast.Assign(_, ast.Call(ast.Attribute(_, name)) as call) if name in _IN_PLACE:
            yield code.replace("in-place", node, code.of(call), 0.4)
        case ast.Return(ast.Call(ast.Attribute(owner, name)) as call) if name in _IN_PLACE:
            lines = f"{code.of(call)}\n{code.indent(node)}return {code.of(owner)}"
            yield code.replace("in-place", node, lines, 0.5)
        case ast.Return(None):
            yield from (code.replace("result", node, f"return {each}", 1.4) for each in results(node, code))
        case ast.Break() | ast.Continue() | ast.Pass() if code.loops_around(node):
            yield from (code.replace("exit", node, each, 1.5) for each in ("break", "continue"))
            for each in code.variables(node) if in_function else ():
                yield code.replace("exit", node, f"return {each}", 2.2)
        case ast.If() | ast.While():
            head = code.lines[node.lineno - 1]
            others = {"elif": ["if"], "while": ["if"], "if": ["while", "elif"]}
            if found := re.match(r"(\s*)(elif|if|while)\b(.*)", head):
                for word in others[found[2]]:
                    lines_ = [found[1] + word + found[3]]
                    yield code.replace_lines("keyword", node.lineno, node.lineno, lines_, 1.7)


def _removed(node: ast.stmt, code: Code) -> Iterator[Edit]:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Pass)):
        return
    first, last = node.lineno, last_line(node)
    if is_docstring(node) or last - first >= _MOST_MOVED:
        return
    parent, is_alone = code.parent[node], len(code.block(node)) == 1
    if is_alone and code.has_own_lines(node) and code.lines[first - 2].strip() == "else:":
        yield code.replace_lines("extra", first - 1, last, [], 1.7)
        for loop in code.loops_around(parent)[:1]:  # the `else` gives up at the first turn
            lines = code.lines[last : last_line(loop)] + code.text(node, code.indent(loop))
            yield replace(code.replace_lines("early", first - 1, last_line(loop), lines, 1.0), line=first)
    elif not is_alone or code.lines[first - 1].lstrip().startswith("elif"):
        yield code.replace_lines("extra", first, last, [], 1.7 + (last - first) / 3)


def _moved(node: ast.stmt, code: Code) -> Iterator[Edit]:
    """Edits that move a statement into a block, out of one, or past the next statement."""
    if is_docstring(node) or not code.has_own_lines(node):
        return
    block, parent = code.block(node), code.parent[node]
    place = block.index(node)
    rest = [each for each in block[place:] if not is_docstring(each)]
    is_nested = isinstance(parent, ast.stmt) and not isinstance(parent, (*FUNCTIONS, ast.ClassDef))
    if (
        isinstance(parent, ast.stmt)
        and is_nested
        and place
        and last_line(rest[-1]) - node.lineno < _MOST_MOVED
    ):
        lines = [line for each in rest for line in code.text(each, code.indent(parent))]
        cost = 0.8 if isinstance(node, ast.Return) and isinstance(parent, LOOPS) else 1.2
        yield code.replace_lines("indentation", node.lineno, last_line(rest[-1]), lines, cost)
    if last_line(node) - node.lineno >= _MOST_MOVED:
        return
    loops = code.loops_around(node)
    for loop in loops if len(block) > 1 else ():
        if isinstance(node, ast.Assign):
            yield code.move("misplaced", node, loop.lineno - 1, code.indent(loop), 1.8)
        if loop is not parent:
            yield code.move("misplaced", node, last_line(loop), code.indent(loop.body[0]), 1.8)
        yield code.move("misplaced", node, last_line(loop), code.indent(loop), 1.9)
    before: ast.stmt | None = block[place - 1] if place else None
    while before and not isinstance(before, (*FUNCTIONS, ast.ClassDef)) and (inner := blocks(before)):
        before = inner[-1][-1]
        yield code.move("indentation", node, last_line(node), code.indent(before), 1.4)
    for later in block[place + 1 : place + 2]:
        # `count = 0` and then `before = count` keeps nothing.
        is_wiped = (
            isinstance(node, ast.Assign)
            and isinstance(later, ast.Assign)
            and isinstance(node.value, ast.Constant)
            and code.of(later.value) == code.of(node.targets[0])
        )
        yield code.move("misplaced", node, last_line(later), code.indent(node), 0.7 if is_wiped else 2.0)
    if isinstance(node, ast.Assign):
        for loop in (each for each in block[place + 1 :] if isinstance(each, LOOPS)):
            # What an inner loop adds to is usually meant to start afresh at each turn of the outer one.
            if (assigned := _names(node.targets[0])) & _names(loop):
                added = [each for each in walk(loop) if assigned & _added_to(each)]
                is_reset = any(
                    isinstance(each, ast.Assign) and _names(each.targets[0]) == assigned for each in loop.body
                )
                is_total = not is_reset and any(code.loops_around(each)[0] is not loop for each in added)
                first = loop.body[0]
                yield code.move(
                    "reset" if is_total else "misplaced",
                    node,
                    first.lineno - 1,
                    code.indent(first),
                    0.7 if is_total else 1.7,
                )


def _added_to(node: ast.AST) -> set[str]:
    match node:
        case ast.AugAssign(target) | ast.Call(ast.Attribute(target, "append")):
            return _names(target)
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(left), ast.Add())) if name == left:
            return {name}
    return set()


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in names_in(node)}


def _added(node: ast.stmt, code: Code) -> Iterator[Edit]:
    """Edits that add a last `return`, a `break`, a counter's step, or a variable's first value."""
    match node:
        case ast.FunctionDef(body=body):
            last = next((each for each in reversed(body) if not is_docstring(each)), body[-1])
            indent = code.indent(last)
            for rank, each in enumerate(() if isinstance(last, ast.Return) else results(last, code)):
                yield code.insert("return", last_line(last), [f"{indent}return {each}"], 1 + rank / 50)
        case ast.While(test, body):
            for name in sorted(_names(test) & code.scope[node].stored.keys()):
                for step in ("+= 1", "-= 1"):
                    line = f"{code.indent(body[0])}{name} {step}"
                    yield code.insert("step", last_line(body[-1]), [line], 1.7)
        case ast.If(test, [*_, last]) if code.loops_around(node) and not isinstance(last, _EXITS):
            indent = code.indent(last)
            yield code.insert("exit", last_line(last), [f"{indent}break"], 1.8)
            yield code.insert("exit", last_line(last), [f"{indent}continue"], 1.9)
            if isinstance(test, ast.Compare):  # the best so far is never brought up to date
                sides = test.left, test.comparators[0]
                for kept, new in (sides, sides[::-1]):
                    if isinstance(kept, ast.Name) and code.scope[node].stored.get(kept.id):
                        line = f"{indent}{kept.id} = {code.of(new)}"
                        is_forgotten = _is_set_just_before(kept.id, code.loops_around(node)[0], code)
                        yield code.insert("update", last_line(last), [line], 0.6 if is_forgotten else 1.8)
    if isinstance(node, LOOPS) and code.has_own_lines(node):
        scope = code.scope[node]
        changed = (_added_to(each) for each in walk(node))
        for name in dict.fromkeys(min(names) for names in changed if len(names) == 1):
            first = next((each for each in code.statements if each.lineno == scope.stored.get(name)), node)
            is_unset = name in _added_to(first)  # where it is first set, it is added to
            for value in ("0", "1", "[]") if is_unset else ("0",) if code.loops_around(node) else ():
                line = f"{code.indent(node)}{name} = {value}"
                added = code.insert("start", node.lineno - 1, [line], 0.9 if is_unset else 1.5)
                yield replace(added, line=node.lineno)


def _is_set_just_before(name: str, loop: ast.stmt, code: Code) -> bool:
    """And never within the loop."""
    block = code.block(loop)
    earlier = block[max(0, block.index(loop) - 3) : block.index(loop)]
    before, within = (
        any(each.id == name and isinstance(each.ctx, ast.Store) for node in part for each in names_in(node))
        for part in (earlier, [loop])
    )
    return before and not within


def _guards(node: ast.stmt, code: Code) -> Iterator[Edit]:
    """A first test, for an argument that is empty or zero."""
    if not isinstance(node, ast.FunctionDef):
        return
    first = next((each for each in node.body if not is_docstring(each)), node.body[0])
    scope, indent = code.scope[first], code.indent(first)
    inner = indent + (indent.removeprefix(code.indent(node)) or "    ")
    for name in scope.parameters[:4]:
        test = f"len({name}) == 0" if name in scope.collections else f"{name} == 0"
        for value in ("0", "[]", "1", "None", "False", "True", '""'):
            lines = [f"{indent}if {test}:", f"{inner}return {value}"]
            kind = "empty" if name in scope.collections else "zero"
            yield replace(code.insert(kind, first.lineno - 1, lines, 1.9), line=first.lineno)


def _shadowed(node: ast.stmt, code: Code) -> Iterator[Edit]:
    """An inner loop takes the outer one's variable. Each use in it is then one loop's or the other's."""
    if not (isinstance(node, ast.For) and isinstance(node.target, ast.Name)):
        return
    name, scope = node.target.id, code.scope[node]
    if name not in code.counters(node) and name not in scope.parameters:
        return
    new = next(
        (each for each in "jkmnpq" if each not in scope.lines and each not in code.top.stored), name * 2
    )
    uses = [each for part in node.body for each in names_in(part) if each.id == name]
    # In `table[i][i]`, the row is most likely the outer loop's.
    items = {each: code.parent[each] for each in uses}
    rows = [
        each
        for each, item in items.items()
        if isinstance(table := code.parent[item], ast.Subscript) and table.value is item
    ]
    for rank, kept in enumerate([rows, [], *([each] for each in uses)]):
        renamed = sorted((each for each in [node.target, *uses] if each not in kept), key=code.span)
        start, end = code.span(renamed[0])[0], code.span(renamed[-1])[1]
        data = code.source.encode()
        gaps = (data[code.span(a)[1] : code.span(b)[0]].decode() for a, b in pairwise(renamed))
        text = new + "".join(gap + new for gap in gaps)
        yield Edit(
            "shadowed", node.lineno, start, end, data[start:end].decode(), text, 0.5 + min(rank, 5) / 5
        )


RULES = (_rewritten, _removed, _moved, _added, _guards, _shadowed)
