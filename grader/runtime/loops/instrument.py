"""Puts the recorder's hooks into a script's syntax tree, and reads what they need to know about it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from grader.model.syntax import walk

Loop = ast.For | ast.While
_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Import, ast.ImportFrom)
_FLAT = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.BinOp, ast.operator, ast.expr_context)


@dataclass
class Facts:
    """What static analysis finds in a submission's files. Loops are keyed by their location."""

    carried: dict[int, tuple[str, ...]] = field(default_factory=dict)  # by loop: names read before written
    tested: dict[int, set[str]] = field(default_factory=dict)  # by loop: names in its conditions
    options: set[str] = field(default_factory=set)  # names in the conditions of functions with parameters
    assigned: dict[int, set[str]] = field(default_factory=dict)  # by loop
    # constants that the script may compare a typed answer with
    words: dict[str, None] = field(default_factory=dict)
    asks: bool = False  # whether it mentions `input`

    def learn(self, tree: ast.Module, base: int) -> None:
        for node in walk(tree):
            if isinstance(node, Loop) or is_recursive(node):
                parameters = (
                    (each.arg for each in node.args.args) if isinstance(node, ast.FunctionDef) else ()
                )
                first_use = dict.fromkeys(parameters, True)
                for name, is_read in _uses(node):
                    first_use.setdefault(name, is_read)
                self.carried[base + node.lineno] = tuple(name for name, read in first_use.items() if read)
                self.assigned[base + node.lineno] = set(identifiers(node, ast.Store))
                self.tested[base + node.lineno] = set(_tested(node))
            elif isinstance(node, ast.Name):
                self.asks |= node.id == "input"
            if isinstance(node, ast.FunctionDef) and node.args.args:
                self.options.update(_tested(node))
            if isinstance(node, ast.Compare | ast.Dict | ast.MatchValue | ast.Tuple | ast.List):
                kinds = (str, int) if isinstance(node, ast.Compare | ast.Dict | ast.MatchValue) else (str,)
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.Constant) and type(child.value) in kinds:
                        self.words[str(child.value)] = None


def is_recursive(node: ast.AST) -> TypeGuard[ast.FunctionDef]:
    """Whether it is a function that calls itself."""
    if not isinstance(node, ast.FunctionDef):
        return False
    called = (identifier(each.func) for each in walk(node) if isinstance(each, ast.Call))
    return any(name in (node.name, f"self.{node.name}") for name in called)


def _tested(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            yield from identifiers(node.test)
        elif isinstance(node, ast.Compare | ast.BoolOp):
            yield from identifiers(node)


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


def _uses(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each use of a name, in the order of evaluation, and whether it is a read."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name():
            yield node.id, isinstance(node.ctx, ast.Load)
        case ast.AugAssign(target=ast.Name(id=name)):
            yield name, True
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            children.sort(key=lambda child: child is not node.value)
        case ast.For() | ast.comprehension():
            children.sort(key=lambda child: child is not node.iter)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            children.sort(key=lambda child: not isinstance(child, ast.comprehension))
    for child in children:
        yield from _uses(child)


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


def unfolded(tree: ast.Module, text: str) -> ast.Module:
    """The tree with each call of `reduce` or `accumulate` rewritten as an explicit loop, which can be
    recorded.
    """
    own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for statement in list(tree.body) if "reduce" in text or "accumulate" in text else []:
        for call in (node for node in walk(statement) if isinstance(node, ast.Call)):
            name = identifier(call.func).removeprefix("functools.").removeprefix("itertools.")
            template = _FOLDS.get((name, len(call.args), *(each.arg for each in call.keywords)))  # type: ignore[arg-type]
            if template and name not in own:
                (fold,) = ast.parse(template.format(call.lineno)).body
                for node in walk(fold):
                    ast.copy_location(node, call)
                tree.body.insert(tree.body.index(statement), fold)
                call.func = ast.Name(f"_fold{call.lineno}_", ast.Load())
    return tree


def hooked(tree: ast.Module, base: int, switch: tuple[str, str] | None, *, survey: bool) -> ast.Module:
    _Hooks(base, switch, survey).visit(tree)
    return ast.fix_missing_locations(tree)


def _hook(name: str, *arguments: ast.expr | int) -> ast.Call:
    nodes = [ast.Constant(a) if isinstance(a, int) else a for a in arguments]
    return ast.Call(ast.Name(name, ast.Load()), nodes, [])


def _is_plain(loop: Loop) -> bool:
    """Whether this is a `for` loop that only does arithmetic: it has no inner loop, no early exit and no
    other call.
    """
    if not isinstance(loop, ast.For) or loop.orelse:
        return False
    operands = _paired(loop.iter) or [loop.iter]
    # The iterable is evaluated twice, and a comprehension or a `*` could use up an iterator.
    if any(isinstance(node, ast.comprehension | ast.Starred) for part in operands for node in walk(part)):
        return False
    nodes = [node for part in (*operands, *loop.body) for node in walk(part)]
    statements = (node for node in nodes if isinstance(node, ast.stmt))
    called = {identifier(node.func) for node in nodes if isinstance(node, ast.Call)}
    return (
        all(isinstance(node, ast.Assign | ast.AugAssign | ast.If) for node in statements)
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
            return ast.copy_location(ast.Constant(ast.literal_eval(self._switch[1])), node)
        visited = super().visit(node)
        survivable = isinstance(node, _SIMPLE) or (self._driver and isinstance(node, ast.If | ast.Assert))
        fixed = getattr(node, "module", "") == "__future__" or isinstance(
            getattr(node, "value", 0), ast.Constant
        )
        if survivable and not self._guarded and not fixed:
            handler = ast.ExceptHandler(_hook("_survives_", self._driver), None, [ast.Pass()])
            return ast.copy_location(ast.Try([visited], [handler], [], []), node)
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
                result.value = _hook("_returned_", ast.Constant(f"{node.name}()"), result.value)
        self.generic_visit(node)
        self._driver, self._guarded = outer
        if recurs:
            first = int(ast.get_docstring(node) is not None)
            turn = ast.withitem(_hook("_recursion_", self._base + node.lineno))
            node.body[first:] = [ast.copy_location(ast.With([turn], node.body[first:]), node)]
        entered = ast.Expr(_hook("_entered_", self._base + node.lineno))
        node.body.insert(ast.get_docstring(node) is not None, ast.copy_location(entered, node))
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
        bare = ast.copy_location(ast.For(node.target, node.iter, list(node.body), []), node)
        items = (_paired(node.iter) or [node.iter])[0]
        if items is node.iter and isinstance(items, ast.Call):
            bare.iter = ast.Name(f"_items{node.lineno}_", ast.Load())
            items = ast.NamedExpr(ast.Name(bare.iter.id, ast.Store()), items)
        # The hooked version evaluates its iterable again, so that after a breakpoint it uses the new data.
        short = _hook("_short_", self._base + node.lineno, items)
        return ast.copy_location(ast.If(short, [bare], [self._watched(node)]), node)

    def _watched(self, node: Loop) -> ast.stmt:
        name = f"_loop{node.lineno}_"
        if isinstance(node, ast.For):
            over = ast.Attribute(ast.Name(name, ast.Load()), "over", ast.Load())
            node.iter = ast.Call(over, [node.iter], [])
        turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "turn", ast.Load()), [], [])
        node.body.insert(0, ast.If(turn, [ast.Break()], []))
        opened = _hook("_loop_", self._base + node.lineno, self._driver and not self._guarded)
        return ast.copy_location(ast.With([ast.withitem(opened, ast.Name(name, ast.Store()))], [node]), node)

    visit_While = visit_For  # noqa: N815

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        self.generic_visit(node)
        node.value = _hook("_pause_", node.value or ast.Constant(None))
        return ast.copy_location(_hook("_resume_", node), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_flat = all(isinstance(part, _FLAT) for operand in _operands(node) for part in walk(operand))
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
        return ast.copy_location(noted, node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and not self._guarded:
            return ast.copy_location(_hook("_divide_", node.left, node.right), node)
        return node
