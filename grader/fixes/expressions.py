"""Rules that mend part of a line. A cost under 1 is for what is plainly wrong, and over 2 for a long shot."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from msgspec.structs import replace

from grader.checks import edits
from grader.checks.edits import Edit, enclosed
from grader.fixes.code import BUILT_IN_NAMES, Code, CodeRule, names_in

_ORDERS = ("<", "<=", ">", ">=", "==", "!=")
_LIKELY = {("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), ("is", "=="), ("is not", "!="), ("^", "**")}
_OTHER_COMPARISONS = {**dict.fromkeys(_ORDERS, _ORDERS), "is": ("==",), "is not": ("!=",)}
_OTHER_ARITHMETIC = {
    "^": ("**",),
    "+": ("*",),
    "-": ("*",),
    "*": ("-", "**"),
    "/": ("%",),
    "%": ("/",),
    "+=": ("*=",),
    "&": ("and",),
    "|": ("or",),
}
_METHODS = sorted({name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"})
_CONFUSED = (
    ("append", "extend", "add"),
    ("remove", "pop"),
    ("count", "index"),
    ("lower", "upper"),
    ("keys", "values", "items"),
    ("sort", "reverse"),
    ("int", "float", "round"),
    ("list", "tuple"),
    ("sum", "len"),
)
_USUAL_MODULES = {"np": "import numpy as np", "pd": "import pandas as pd"}
_PLAIN = (ast.Name, ast.Call, ast.Attribute, ast.Subscript)


def _operators(node: ast.AST, code: Code) -> Iterator[Edit]:
    found = list(edits.operators(node, code))
    match node:
        case ast.Compare(first, _, rest):
            if getattr(rest[0], "id", "") in code.scope[node].collections:
                meant = code.replace_operator(
                    "comparison", first, rest[0], {"==": ("in",), "!=": ("not in",)}
                )
                found += (replace(each, cost=1.2) for each in meant)
            for left, right in pairwise([first, *rest]):
                others = code.replace_operator("comparison", left, right, _OTHER_COMPARISONS)
                found += (replace(each, cost=1.6) for each in others)
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            others = code.replace_operator("arithmetic", left, right, _OTHER_ARITHMETIC)
            # A power of anything but a constant can compute for minutes within one step.
            is_bounded = isinstance(right, ast.Constant)
            found += (replace(each, cost=1.8) for each in others if each.new != "**" or is_bounded)
        case ast.Assign([target], ast.UnaryOp(ast.UAdd() | ast.USub() as sign, value)) if re.search(
            "=[+-]", code.of(node)
        ):
            step = "+=" if isinstance(sign, ast.UAdd) else "-="
            found.append(code.replace("arithmetic", node, f"{code.of(target)} {step} {code.of(value)}", 0.9))
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            if code.loops_around(node) or not isinstance(target, ast.Name):
                others = code.replace_operator("arithmetic", target, value, {"=": ("+=", "-=")})
                found += (replace(each, cost=1.6) for each in others)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            others = code.replace_operator("assignment", left, right, {"==": ("=",)})
            found += (replace(each, cost=0.4) for each in others)
    for each in found:
        if isinstance(node, ast.Compare) and len(node.ops) > 1 and (each.old, each.new) not in _LIKELY:
            continue  # `a > x <= b` would be an accident
        is_far = each.kind == "arithmetic" and each.cost == 1 and each.new not in ("+", "-", "+=", "-=", "=")
        is_far |= (each.old, each.new) in (("*", "+"), ("*=", "+="))
        yield replace(each, cost=0.8 if (each.old, each.new) in _LIKELY else 1.4 if is_far else each.cost)


def _operands(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits for an operand too many, or operands in the wrong order or wrongly grouped."""
    match node:
        case ast.BinOp(left, operator, right):
            kind = "bound" if _is_offset(node) else "arithmetic"
            cost = 0.9 if _is_offset(node) or _is_copied(node, code) else 1.6
            yield code.replace(kind, node, code.of(left), cost)
            if not _is_offset(node):
                yield code.replace(kind, node, code.of(right), 1.8)
            is_step = code.of(left) in map(code.of, getattr(code.parent[node], "targets", ()))  # w = w - d
            if not _is_offset(node) and not isinstance(operator, ast.Mult) and not is_step:
                yield _swapped("order", node, left, right, code, 1.3)
            if isinstance(operator, ast.Add | ast.Sub):
                yield from _regrouped(node, code)
        case ast.BoolOp(operator, operands):
            word = " and " if isinstance(operator, ast.And) else " or "
            for dropped in operands:
                kept = (_operand(each, code) for each in operands if each is not dropped)
                yield code.replace("condition", node, word.join(kept), 1.5)
            yield _swapped("order", node, operands[0], operands[-1], code, 1.8)
        case ast.Call(_, [first, second]) | ast.Tuple([first, second]):
            yield _swapped("order", node, first, second, code, 1.7)
        case ast.Subscript(ast.Subscript(_, first), second):
            yield _swapped("index", node, first, second, code, 1.5)


def _is_copied(node: ast.AST, code: Code) -> bool:
    """Whether it is part of a line that computes just what the line before does."""
    while not isinstance(node, ast.stmt):
        node = code.parent[node]
    before = code.statements[code.statements.index(node) - 1]
    return (
        isinstance(node, ast.Assign)
        and isinstance(before, ast.Assign)
        and code.of(before.value) == code.of(node.value)
    )


def _regrouped(node: ast.BinOp, code: Code) -> Iterator[Edit]:
    """`a + b / 2` as `(a + b) / 2`, and `a * b + c` as `a * (b + c)`."""
    text, start = code.of(node).encode(), code.span(node)[0]
    for side in (node.left, node.right):
        if isinstance(side, ast.BinOp) and not isinstance(side.op, ast.Add | ast.Sub):
            first, last = (node.left, side.left) if side is node.right else (side.right, node.right)
            a, b = code.span(first)[0] - start, code.span(last)[1] - start
            yield code.replace("brackets", node, "{}({}){}".format(*_cut(text, max(a, 0), b)), 1.4)


def _cut(text: bytes, first: int, second: int) -> tuple[str, str, str]:
    return text[:first].decode(), text[first:second].decode(), text[second:].decode()


def _swapped(kind: str, node: ast.expr, first: ast.expr, second: ast.expr, code: Code, cost: float) -> Edit:
    (start, a), (b, end) = code.span(first), code.span(second)
    old = code.source.encode()[start:end]
    before, between, after = _cut(old, a - start, b - start)
    return Edit(kind, node.lineno, start, end, old.decode(), after + between + before, cost)


def _operand(node: ast.expr, code: Code) -> str:
    return enclosed(node, code) if isinstance(node, ast.BoolOp | ast.IfExp) else code.of(node)


def _is_offset(node: ast.AST) -> bool:
    """As in `i + 1`."""
    match node:
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant(int())):
            return True
    return False


def _constants(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits of constants. None leaves a silly line, such as `i + 0`, `x * 1` or `-0`."""
    match node:
        case ast.Constant(bool(truth)):
            yield code.replace("value", node, str(not truth), 1.1)
        case ast.Constant("True" | "False" | "None" as word):
            yield code.replace("value", node, word, 0.7)
        case ast.Constant(int() | float()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
            parent, number = code.parent[node], ast.literal_eval(node)
            if isinstance(parent, ast.UnaryOp) or abs(number) > 10**15:
                return
            kind = "index" if isinstance(parent, ast.Subscript) else "number"
            operator = getattr(parent, "op", None)
            silly = (0, -1) if isinstance(operator, ast.Add | ast.Sub) else (0, -1, 1) if operator else ()
            others = {0: 1.9, 1: 1.9} | {round(number + step, 12): 1.2 for step in (1, -1)}
            if kind == "index":
                others[-1 if number == 0 else 0] = 1.2
            yield from (
                code.replace(kind, node, repr(n), cost) for n, cost in others.items() if n not in silly
            )
            unused = [name for name in code.scope[node].parameters if not code.scope[node].read[name]]
            counters = code.counters(node)[:1] if kind == "index" else []
            for name in code.variables(node):
                yield code.replace(
                    kind, node, name, 0.9 if name in unused else 1.4 if name in counters else 2.2
                )
        case ast.Tuple(items, ast.Load()) if len(items) < 2:
            yield code.replace("type", node, f"[{''.join(map(code.of, items))}]", 0.95)
        case ast.List([item], ast.Load()):
            yield code.replace("value", node, "[]", 1.3)
            yield code.replace("type", node, enclosed(item, code), 1.8)


def _names(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not isinstance(node, ast.Name):
        return
    name, scope, parent = node.id, code.scope[node], code.parent[node]
    variables = [each for each in code.variables(node) if each != name]
    if isinstance(node.ctx, ast.Store):
        is_unread = name not in code.ever_read and isinstance(parent, ast.Assign)
        yield from (code.replace("name", node, each, 0.5 if is_unread else 1.2) for each in scope.unset)
        if not isinstance(parent, ast.For | ast.comprehension):
            yield from (code.replace("name", node, each, 0.7 if is_unread else 2.2) for each in variables)
    elif not code.is_known(name, scope):
        known = [*variables, *code.top.stored, *code.definitions, *sorted(BUILT_IN_NAMES)]
        close = get_close_matches(name, known, 2, 0.7)
        yield from (code.replace("name", node, each, 0.3) for each in close)
        yield from (code.replace("name", node, each, 0.6) for each in variables)
        if "self" in scope.stored:
            yield code.replace("name", node, f"self.{name}", 0.3)
        if name in sys.stdlib_module_names or name in _USUAL_MODULES:
            first = next(each for each in code.tree.body if not isinstance(each, ast.Expr))
            added = code.insert("import", first.lineno - 1, [_USUAL_MODULES.get(name, f"import {name}")], 0.2)
            yield replace(added, line=node.lineno)
    elif name in scope.stored or name in code.top.stored:
        kind = "index" if isinstance(parent, ast.Subscript) and parent.slice is node else "name"
        for other in variables:
            is_alike = (other in scope.collections) == (name in scope.collections)
            is_unused = other.isidentifier() and not scope.read[other]
            yield code.replace(kind, node, other, 1.0 if is_unused else 1.6 if is_alike else 2.0)


def _items(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits for an item confused with its index or its collection, or the reverse."""
    match node:
        case ast.Name(name, ast.Load()) if name in code.scope[node].stored or name in code.top.stored:
            scope, parent = code.scope[node], code.parent[node]
            if isinstance(parent, ast.Attribute) or getattr(parent, "func", None) is node:
                return
            if name in scope.collections or name in scope.parameters:
                is_count = isinstance(parent, ast.Call) and getattr(parent.func, "id", "") == "range"
                yield code.replace("call", node, f"len({name})", 1.1 if is_count else 2.4)
                yield from (code.replace("index", node, f"{name}[{i}]", 2.4) for i in code.counters(node)[:2])
            if name in code.counters(node):
                for each in (each for each in scope.collections if each != name):
                    yield code.replace("index", node, f"{each}[{name}]", 1.9)
            if isinstance(parent, ast.Compare | ast.Assign) and name not in scope.parameters:
                yield from (code.replace("index", node, f"{name}[{i}]", 2.3) for i in (0, 1))
        case ast.Compare(ast.Name() | ast.Subscript() as left, [_], [ast.Name() | ast.Subscript() as right]):
            first, rest = code.of(left), code.of(node).removeprefix(code.of(left))
            if rest != code.of(node) and rest.endswith(
                code.of(right)
            ):  # whole records, for one of their fields
                yield from (code.replace("index", node, f"{first}[{i}]{rest}[{i}]", 2.0) for i in (0, 1))
        case ast.Subscript(value, index, ast.Load()):
            for other in code.variables(node) if isinstance(code.parent[node], ast.Compare) else ():
                yield code.replace("name", node, other, 2.1)
            is_cut = isinstance(index, ast.Slice) and not index.step and _is_looped_over(node, code)
            yield code.replace("bound" if is_cut else "index", node, code.of(value), 1.0 if is_cut else 1.9)
            if isinstance(index, ast.Name):
                yield code.replace("index", node, index.id, 1.9)
            if isinstance(value, ast.Attribute) or getattr(value, "id", "") in BUILT_IN_NAMES:
                is_method = getattr(value, "attr", "") in _METHODS
                called = f"{code.of(value)}({code.of(index)})"
                yield code.replace("brackets", node, called, 0.3 if is_method else 1.8)
        case ast.Call(ast.Name(name), [index], []) if name in code.scope[node].stored:
            cost = 0.5 if name in code.scope[node].collections else 1.5
            yield code.replace("brackets", node, f"{name}[{code.of(index)}]", cost)
        case ast.For(iter=items):
            text = enclosed(items, code)
            match items:
                case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [inner])]):
                    yield code.replace("loop", items, code.of(inner), 1.8)
                case ast.Call(ast.Name("len")):
                    yield code.replace("loop", items, f"range({text})", 0.4)
                case ast.Name() | ast.Attribute():
                    forms = (f"range(len({text}))", f"range({text})", f"{text}[:]", f"{text}[::-1]")
                    yield from (code.replace("loop", items, each, 1.4) for each in forms)
                    if isinstance(node.target, ast.Tuple):
                        yield code.replace("loop", items, f"enumerate({text})", 1.2)
                        yield code.replace("loop", items, f"{text}.items()", 1.2)


def _is_looped_over(node: ast.AST, code: Code) -> bool:
    """Whether it stands in the head of a `for`."""
    while isinstance(node, ast.expr):
        node = code.parent[node]
    return isinstance(node, ast.For)


def _calls(node: ast.AST, code: Code) -> Iterator[Edit]:
    yield from (replace(each, cost=1.3) for each in edits.calls(node, code))
    match node:
        case ast.Attribute(value, name):
            owner, is_called = code.of(value), getattr(code.parent[node], "func", None) is node
            if name in _METHODS and not is_called and owner != "self":
                yield code.replace("brackets", node, f"{code.of(node)}()", 0.5)
            if owner == "self" and not is_called:
                yield from (code.replace("name", node, each, 1.5) for each in code.top.attributes)
            elif name not in _METHODS and owner not in code.definitions:
                close = get_close_matches(name, [*_METHODS, *code.definitions], 2, 0.7)
                yield from (code.replace("name", node, f"{owner}.{each}", 0.6) for each in close)
            yield from (code.replace("call", node, f"{owner}.{each}", 1.3) for each in _confused(name))
        case ast.Call(ast.Name(name) as called, arguments, keywords):
            yield from (code.replace("call", called, each, 1.7) for each in _confused(name))
            if name == "print" and len(arguments) == 1 and isinstance(code.parent[node], ast.Return):
                yield code.replace("print", node, code.of(arguments[0]), 0.4)
            if name == "input":
                yield from (
                    code.replace("type", node, f"{to}({code.of(node)})", 1.1) for to in ("int", "float")
                )
            if name in ("list", "tuple") and len(arguments) == 1:
                yield code.replace("type", node, f"[{code.of(arguments[0])}]", 1.5)
            if name == "range" and len(arguments) == 1:
                yield code.replace("bound", arguments[0], f"1, {code.of(arguments[0])}", 1.6)
                if isinstance(arguments[0], _PLAIN):
                    yield code.replace("bound", arguments[0], f"1, {code.of(arguments[0])} + 1", 1.6)
            if isinstance(own := code.definitions.get(name), ast.FunctionDef):
                shape = len(own.args.args)
                for other, each in code.definitions.items():
                    if isinstance(each, ast.FunctionDef) and len(each.args.args) == shape and not keywords:
                        yield code.replace("call", called, other, 2.0)
    match node:
        case ast.Call(ast.Name("sorted") | ast.Attribute(attr="sort"), given, named):
            if not any(each.arg == "reverse" for each in named):
                comma = ", " if given or named else ""
                yield code.replace("call", node, f"{code.of(node)[:-1]}{comma}reverse=True)", 1.2)
        case ast.Call(ast.Name("set") as called, [_]):
            yield code.replace("set", called, "dict.fromkeys", 1.4)
        case ast.Call(keywords=[*_, ast.keyword("dtype", dtype)]):
            if "int" in code.of(dtype):
                yield code.replace("type", dtype, "float", 0.8)
        case ast.Call(ast.Attribute(module, "array" | "full" | "zeros_like" | "ones_like" | "randint")):
            if code.of(module).startswith(("np", "numpy")):  # an array of integers drops decimals
                yield code.replace("type", node, f"{code.of(node)}.astype(float)", 1.0)


def _confused(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


def _values(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits for a value that is off by one or lacks a last step, where it is returned, stored, compared or
    used as an index.
    """
    yield from (replace(each, cost=1.1) for each in edits.bounds(node, code))
    match node:
        case ast.Return(ast.expr() as value):
            yield from _offsets("result", value, code, 1.5)
            text = enclosed(value, code)
            if not isinstance(value, ast.Constant):
                forms = [
                    f"{call}({code.of(value)})" for call in ("list", "len", "abs", "int", "str", "tuple")
                ]
                forms += [f"{text}[::-1]", f"not {text}", f"-{text}"]
                forms += [f"{text}[:{name}]" for name in code.scope[node].parameters]
                yield from (code.replace("result", value, each, 2.0) for each in forms)
            cost = 1.4 if isinstance(value, ast.Constant) else 2.1
            yield from (code.replace("result", value, each, cost) for each in results(node, code))
        case ast.Subscript(_, index):
            yield from _offsets("index", index, code, 1.5)
        case ast.Compare(
            left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq() | ast.NotEq()], [right]
        ):
            if isinstance(left, ast.BinOp) and isinstance(left.op, ast.Sub):
                yield code.replace("sign", left, f"abs({code.of(left)})", 1.0)
            for side in (left, right):
                yield from _offsets("bound", side, code, 1.7 if isinstance(side, ast.Call) else 2.6)
        case ast.Assign(_, value):
            yield from _offsets("value", value, code, 2.2)
            is_compared = not code.compared.isdisjoint(each.id for each in names_in(node))
            if isinstance(value, ast.Constant) and type(value.value) in (int, float) and is_compared:
                yield code.replace("extreme", value, 'float("inf")', 1.9)
                yield code.replace("extreme", value, 'float("-inf")', 2.0)
            if isinstance(value, ast.Name):
                yield code.replace("copy", value, f"{value.id}.copy()", 1.3)
        case ast.AugAssign(target, ast.Add(), value):
            if not isinstance(value, ast.List | ast.Constant):
                yield code.replace("type", value, f"[{code.of(value)}]", 1.2)
            if isinstance(value, ast.BinOp) and code.of(value.left) == code.of(target):
                yield code.replace("arithmetic", value, code.of(value.right), 0.7)
        case ast.BinOp(left, ast.Add(), right):
            for side in (each for each in (left, right) if isinstance(each, ast.Name | ast.Subscript)):
                forms = [f"[{code.of(side)}]", f"str({code.of(side)})"]
                yield from (code.replace("type", side, each, 2.0) for each in forms)


def _offsets(kind: str, node: ast.expr, code: Code, cost: float) -> Iterator[Edit]:
    if isinstance(node, _PLAIN) or (isinstance(node, ast.BinOp) and not _is_offset(node)):
        yield from (code.replace(kind, node, f"{code.of(node)} {sign} 1", cost) for sign in "+-")


def results(at: ast.stmt, code: Code) -> list[str]:
    """What a function might return there."""
    scope = code.scope[at]
    sizes = [f"len({name})" for name in scope.collections if name in scope.parameters]
    return [*code.variables(at), *sizes, "0", "[]", "True", "False", "1", "-1"]


def _factors(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits for a product in a loop that lacks the current item: `w[j] -= rate * error`, without `x[j]`."""
    if not isinstance(node, ast.Assign | ast.AugAssign) or not (counters := code.counters(node)):
        return
    products = (each for each in ast.walk(node.value) if isinstance(getattr(each, "op", None), ast.Mult))
    if isinstance(product := next(products, None), ast.BinOp):
        for rank, factor in enumerate(dict.fromkeys(_lacking_factors(node, counters, code))):
            yield code.replace("factor", product, f"{code.of(product)} * {factor}", 2.4 + rank / 20)


def _lacking_factors(node: ast.stmt, counters: Sequence[str], code: Code) -> Iterator[str]:
    """What a statement in a loop may have meant to use, the likeliest first."""
    loop, scope, counter = code.loops_around(node)[-1], code.scope[node], counters[0]
    written = {each.id for each in names_in(node)} | {counter}
    items = [each for each in ast.walk(loop) if isinstance(each, ast.Subscript)]
    names = [name for name in code.variables(node) if name not in written]
    for item in items:
        if code.of(item.slice) == counter and written.isdisjoint(each.id for each in names_in(item.value)):
            yield code.of(item)
    yield from (f"{code.of(item)}[{counter}]" for item in items if _is_row(item, counters))
    yield from (f"{name}[{counter}]" for name in names if name in scope.collections or not scope.read[name])
    yield from (name for name in names if scope.stored.get(name, 0) >= loop.lineno)
    yield from (f"{name}[{counter}]" for name in names)


def _is_row(item: ast.Subscript, counters: Sequence[str]) -> bool:
    return isinstance(item.slice, ast.Name) and item.slice.id in counters[1:]


def _conditions(node: ast.AST, code: Code) -> Iterator[Edit]:
    """Edits for a test that is the wrong way round, or forgets that a collection may be empty."""
    match node:
        case ast.Compare(
            left, [ast.Eq() | ast.Is()], [ast.List([]) | ast.Tuple([]) | ast.Constant(None | "")]
        ):
            yield code.replace("empty", node, f"len({code.of(left)}) == 0", 0.9)
        case ast.BoolOp(
            ast.Or(),
            [ast.Compare(left, [ast.Eq()]) as first, ast.Constant() | ast.List() | ast.Tuple() as other],
        ):
            yield code.replace(
                "condition", node, f"{code.of(first)} or {code.of(left)} == {code.of(other)}", 0.5
            )
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            text = _operand(test, code)
            if not isinstance(test, ast.Compare | ast.UnaryOp | ast.Constant):
                yield code.replace("logic", test, f"not {enclosed(test, code)}", 1.6)
            for item in (each for each in ast.walk(test) if isinstance(each, ast.Subscript)):
                if isinstance(item.value, ast.Name) and not isinstance(item.slice, ast.Slice):
                    name, index = item.value.id, code.of(item.slice)
                    if any(each.id in code.counters(test) for each in names_in(item.slice)):
                        yield code.replace("range", test, f"{index} == len({name}) or {code.of(test)}", 1.8)
                        yield code.replace("range", test, f"{index} < len({name}) and {text}", 1.8)
                    else:
                        yield code.replace("empty", test, f"not {name} or {code.of(test)}", 1.5)
                        yield code.replace("empty", test, f"{name} and {text}", 1.6)


RULES: Sequence[CodeRule] = (
    _operators,
    _operands,
    _constants,
    _names,
    _items,
    _calls,
    _values,
    _factors,
    _conditions,
)
