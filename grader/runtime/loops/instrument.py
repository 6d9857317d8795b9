"""Puts the recorder's hooks into a script's syntax tree."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import Any, TypeGuard, TypeVar

from grader.model.syntax import walk

N = TypeVar("N", bound=ast.AST)
Loop = ast.For | ast.While
_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Import, ast.ImportFrom)
_LEAVES = (ast.Name, ast.Constant, ast.expr_context, ast.operator, ast.cmpop)
_MADE = (ast.stmt, ast.expr, ast.withitem, ast.ExceptHandler)
_PLAIN = (ast.Assign, ast.AugAssign, ast.If)
_FLAT = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.BinOp, ast.operator, ast.expr_context)


def is_recursive(node: ast.AST) -> TypeGuard[ast.FunctionDef]:
    """Whether it is a function that calls itself."""
    if not isinstance(node, ast.FunctionDef):
        return False
    called = (identifier(each.func) for each in walk(node) if isinstance(each, ast.Call))
    return any(name in (node.name, f"self.{node.name}") for name in called)


def identifiers(tree: ast.AST, context: type[ast.expr_context] = ast.Load) -> Iterator[str]:
    """Names, and attributes of names such as `self.mode`."""
    for node in walk(tree):
        if (name := identifier(node)) and isinstance(getattr(node, "ctx", None), context):
            yield name


def identifier(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id=name), attr=attribute):
            return f"{name}.{attribute}"
    return ""


_REDUCE = """
def _fold{}_(step, items, state):
    items = list(items)  # an iterator could not be looked into
    for item in items:
        state = step(state, item)
    return state
"""
_ACCUMULATE = """
def _fold{}_(items, step, initial):
    state = initial
    yield state
    for item in items:
        state = step(state, item)
        yield state
"""
# The loop that replaces a call, by the call's name, number of arguments and keywords.
_FOLDS = {("reduce", 3): _REDUCE, ("accumulate", 2, "initial"): _ACCUMULATE}


_INLINE_TABLE = re.compile(r"\bin\b[\s\w(]{0,30}[\[(]\s*[\[(]")


def _name_tables(tree: ast.Module) -> None:
    """Moves such a table before the outer loop. Only what a variable holds can be replaced by other data."""
    for block in [
        node.body for node in walk(tree) if isinstance(node, ast.Module | ast.FunctionDef | ast.If)
    ]:
        for outer in [node for node in block if isinstance(node, Loop)]:
            for inner in (node for node in walk(*outer.body) if isinstance(node, ast.For)):
                parts = _paired(inner.iter) or [inner.iter]
                if not all(map(_is_literal, parts)) or _changes_its_items(inner):
                    continue
                if any(isinstance(row, ast.List | ast.Tuple) for row in getattr(parts[0], "elts", ())):
                    names = [f"_table{part.lineno}_{part.col_offset}_" for part in parts]
                    for name, part in zip(names, list(parts), strict=True):
                        stored = ast.Assign([_placed(ast.Name(name, ast.Store()), outer)], part)
                        block.insert(block.index(outer), _placed(stored, outer))
                    parts[:] = [_placed(ast.Name(name, ast.Load()), inner.iter) for name in names]
                    inner.iter = inner.iter if _paired(inner.iter) else parts[0]


def _is_literal(node: ast.expr) -> bool:
    """Whether it is numbers in lists and tuples."""
    kinds = (ast.List, ast.Tuple, ast.UnaryOp, ast.USub, ast.Load)
    return all(
        isinstance(each, kinds) or type(getattr(each, "value", "")) in (int, float) for each in walk(node)
    )


def _changes_its_items(loop: ast.For) -> bool:
    """Whether it may change an item in place, and so needs a new table at each visit."""
    items = set(identifiers(loop.target, ast.Store))
    return any(
        identifier(node.target if isinstance(node, ast.AugAssign) else node.value) in items
        for node in walk(*loop.body)
        if isinstance(node, ast.AugAssign | ast.Attribute)
        or (isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load))
    )


def unfolded(tree: ast.Module, text: str, own: Collection[str]) -> ast.Module:
    """The tree with each call of `reduce` or `accumulate` rewritten as an explicit loop, which can be
    recorded, and with a name for each table that stands in the head of an inner loop. Calls of the
    script's `own` functions are left alone.
    """
    if _INLINE_TABLE.search(text):
        _name_tables(tree)
    for statement in list(tree.body) if "reduce" in text or "accumulate" in text else []:
        for call in (node for node in walk(statement) if isinstance(node, ast.Call)):
            name = identifier(call.func).removeprefix("functools.").removeprefix("itertools.")
            template = _FOLDS.get((name, len(call.args), *(each.arg for each in call.keywords)))  # type: ignore[arg-type]
            if template and name not in own:
                (fold,) = ast.parse(template.format(call.lineno)).body
                for node in walk(fold):
                    ast.copy_location(node, call)
                tree.body.insert(tree.body.index(statement), fold)
                call.func = _placed(ast.Name(f"_fold{call.lineno}_", ast.Load()), call)
    return tree


def hooked(tree: ast.Module, base: int, switch: tuple[str, str] | None, *, survey: bool) -> ast.Module:
    _Hooks(base, switch, survey).visit(tree)
    return tree


def _placed(new: N, like: ast.AST) -> N:
    """Gives the nodes that we made a position. It is quicker than `ast.fix_missing_locations` on the tree."""
    position = {name: getattr(like, name) for name in ast.expr._attributes}
    pending: list[object] = [new]
    for part in pending:
        if type(part) is list:
            pending += part
        elif isinstance(part, _MADE) and "lineno" not in (fields := vars(part)):
            pending += fields.values()
            fields.update(position)
    return new


def _hook(name: str, *arguments: ast.expr | int) -> ast.Call:
    nodes = [ast.Constant(a) if isinstance(a, int) else a for a in arguments]
    return ast.Call(ast.Name(name, ast.Load()), nodes, [])


def _is_plain(loop: Loop) -> bool:
    """Whether this is a `for` loop that only does arithmetic: it has no inner loop, no early exit and no
    other call.
    """
    if not isinstance(loop, ast.For) or loop.orelse or not all(isinstance(s, _PLAIN) for s in loop.body):
        return False
    operands = _paired(loop.iter) or [loop.iter]
    # The iterable is evaluated twice, and a comprehension or a `*` could use up an iterator.
    if any(isinstance(node, ast.comprehension | ast.Starred) for part in operands for node in walk(part)):
        return False
    nodes = [node for part in (*operands, *loop.body) for node in walk(part)]
    statements = (node for node in nodes if isinstance(node, ast.stmt))
    called = {identifier(node.func) for node in nodes if isinstance(node, ast.Call)}
    return (
        all(isinstance(node, _PLAIN) for node in statements)
        and not any(isinstance(node, ast.Yield | ast.YieldFrom | ast.NamedExpr) for node in nodes)
        and called <= {"range", "len", "abs", "round", "float", "int"}
    )


def _paired(items: ast.expr) -> list[ast.expr]:
    """The arguments of a call of `zip` or `enumerate`. The first one bounds the number of items."""
    return (
        items.args if isinstance(items, ast.Call) and identifier(items.func) in ("zip", "enumerate") else []
    )


def _operands(node: ast.Compare) -> list[ast.expr]:
    return [node.left, *node.comparators]


class _Hooks(ast.NodeTransformer):
    """Wraps loops, comparisons and statements in calls of the hooks that `Recorder.hooks` provides."""

    def __init__(self, base: int, switch: tuple[str, str] | None, survey: bool) -> None:
        self._survey = survey
        self._base = base
        self._switch = switch
        self._driver = True  # at top level, or in a function without parameters such as `main()`
        self._guarded = False  # inside a `try` that the student wrote

    def visit(self, node: ast.AST) -> Any:
        if self._switch and identifier(node) == self._switch[0] and isinstance(vars(node)["ctx"], ast.Load):
            return _placed(ast.Constant(ast.literal_eval(self._switch[1])), node)
        if isinstance(node, _LEAVES):
            return node
        visited = super().visit(node)
        if not isinstance(node, ast.stmt):
            return visited
        survivable = isinstance(node, _SIMPLE) or (self._driver and isinstance(node, ast.If | ast.Assert))
        fixed = getattr(node, "module", "") == "__future__" or isinstance(
            getattr(node, "value", 0), ast.Constant
        )
        if survivable and not self._guarded and not fixed:
            handler = ast.ExceptHandler(_hook("_survives_", self._driver), None, [ast.Pass()])
            return _placed(ast.Try([visited], [handler], [], []), node)
        return visited

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._driver, self._guarded
        self._driver, self._guarded = not node.args.args, False
        inner = list(walk(node)) if self._survey else []
        recurs = (
            bool(inner)
            and is_recursive(node)
            and not any(isinstance(n, ast.Yield | ast.YieldFrom) for n in inner)
        )
        # Record what it returns: a function that recomputes the n-th state each time may be the only holder
        # of that state.
        for result in inner if recurs or any(isinstance(n, Loop) for n in inner) else ():
            if isinstance(result, ast.Return) and result.value:
                result.value = _placed(
                    _hook("_returned_", ast.Constant(f"{node.name}()"), result.value), result
                )
        self.generic_visit(node)
        self._driver, self._guarded = outer
        if recurs:
            first = int(ast.get_docstring(node) is not None)
            turn = ast.withitem(_hook("_recursion_", self._base + node.lineno))
            node.body[first:] = [_placed(ast.With([turn], node.body[first:]), node)]
        entered = ast.Expr(_hook("_entered_", self._base + node.lineno))
        node.body.insert(ast.get_docstring(node) is not None, _placed(entered, node))
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        outer, self._guarded = self._guarded, True
        self.generic_visit(node)
        self._guarded = outer
        return node

    def visit_For(self, node: Loop) -> ast.AST:
        is_plain = _is_plain(node)
        self.generic_visit(node)
        if not is_plain or not isinstance(node, ast.For):
            return self._watched(node)
        # Most iterations are in such inner loops. When `_short_` allows, run one without hooks and count its
        # turns at once.
        bare = _placed(ast.For(node.target, node.iter, list(node.body), []), node)
        items = (_paired(node.iter) or [node.iter])[0]
        if items is node.iter and isinstance(items, ast.Call):
            bare.iter = _placed(ast.Name(f"_items{node.lineno}_", ast.Load()), node)
            items = ast.NamedExpr(ast.Name(bare.iter.id, ast.Store()), items)
        # The hooked version evaluates its iterable again, so that after a breakpoint it uses the new data.
        short = _hook("_short_", self._base + node.lineno, items)
        return _placed(ast.If(short, [bare], [self._watched(node)]), node)

    def _watched(self, node: Loop) -> ast.stmt:
        name = f"_loop{node.lineno}_"
        if isinstance(node, ast.For):
            over = ast.Attribute(ast.Name(name, ast.Load()), "over", ast.Load())
            node.iter = _placed(ast.Call(over, [node.iter], []), node)
        turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "turn", ast.Load()), [], [])
        node.body.insert(0, _placed(ast.If(turn, [ast.Break()], []), node))
        opened = _hook("_loop_", self._base + node.lineno, self._driver and not self._guarded)
        return _placed(ast.With([ast.withitem(opened, ast.Name(name, ast.Store()))], [node]), node)

    visit_While = visit_For  # noqa: N815

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        self.generic_visit(node)
        node.value = _placed(_hook("_pause_", node.value or ast.Constant(None)), node)
        return _placed(_hook("_resume_", node), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_flat = all(isinstance(part, _FLAT) for part in walk(*_operands(node)))
        self.generic_visit(node)
        operands = _operands(node)
        # Tests against zero are the commonest in inner loops, and tell nothing about a limit.
        if len(operands) == 2 and any(isinstance(o, ast.Constant) and not o.value for o in operands):
            return node
        rights = [_hook("_right_", self._base + node.lineno, operand) for operand in node.comparators]
        noted: ast.expr = ast.Compare(_hook("_left_", node.left), node.ops, list(rights))
        if is_flat:  # no loop can start or end inside it, so one test beforehand can skip the hooks
            comparing = ast.Attribute(ast.Name("_recorder_", ast.Load()), "comparing", ast.Load())
            noted = ast.IfExp(comparing, noted, node)
        return _placed(noted, node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and not self._guarded:
            return _placed(_hook("_divide_", node.left, node.right), node)
        return node
