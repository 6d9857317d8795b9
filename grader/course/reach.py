"""Which top-level statements of a course's modules are needed by some of their functions and classes."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from grader.course.modules import package_of
from grader.model.imports import imports_in
from grader.model.syntax import names_in

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Statements:
    """The statements of Python files. Names are dotted from the course's root, as in a spec."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.by_file: dict[str, list[ast.stmt]] = {}
        self._uses: dict[ast.stmt, set[str]] = {}
        self._givers: dict[str, list[ast.stmt]] = defaultdict(list)  # of each name, and of each module
        self._aliases: dict[str, list[str]] = defaultdict(list)  # what an imported name may stand for
        for file, source in sources.items():
            self.by_file[file] = [part for each in ast.parse(source, file).body for part in _split(each)]
            for statement in self.by_file[file]:
                self._add(file, statement)

    def _add(self, file: str, statement: ast.stmt) -> None:
        module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        names = defined_by(statement)
        for each in imports_in(statement, package_of(file)):
            bound = each.alias.asname or each.alias.name.partition(".")[0]
            if bound == "*":
                self._aliases[f"{module}.*"].append(each.module)
                continue
            self._aliases[f"{module}.{bound}"].append(
                each.dotted if each.member or each.alias.asname else bound
            )
            if isinstance(statement, ast.Import | ast.ImportFrom):
                names.add(bound)
        self._uses[statement] = {f"{module}.{name}" for name in _read(statement)}
        for name in (module, *(f"{module}.{name}" for name in names)):
            self._givers[name].append(statement)

    def needed_by(self, names: Iterable[str], statements: Iterable[ast.stmt] = ()) -> set[ast.stmt]:
        """These statements, those that define these names, and all that they use in turn."""
        needed, seen = set(statements), set[str]()
        pending = {*names, *(name for each in needed for name in self._uses[each])}
        while pending:
            seen.add(name := pending.pop())
            for statement in self._givers_of(name):
                needed.add(statement)
                pending |= self._uses[statement] - seen
            pending |= set(self._meanings(name)) - seen
        return needed

    def _givers_of(self, name: str) -> Iterator[ast.stmt]:
        """A module is needed whole only if it is used itself, rather than one of its names."""
        for start, rest in _splits(name):
            if not rest or not self._is_module(start):
                yield from self._givers.get(start, ())

    def _meanings(self, name: str) -> Iterator[str]:
        for start, rest in _splits(name):
            yield from (target + rest for target in self._aliases.get(start, ()) if target != start)
            yield from (target + rest for target in self._aliases.get(f"{start}.*", ()) if rest)

    def _is_module(self, name: str) -> bool:
        path = name.replace(".", "/")
        return f"{path}.py" in self.by_file or f"{path}/__init__.py" in self.by_file


def defined_by(statement: ast.stmt) -> set[str]:
    """The names that it binds, or builds up as `CASES.append(…)` and `CASES[0] = …` do."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.Assign(targets):
            roots = list(targets)
        case ast.AnnAssign(target) | ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute(target))):
            roots = [target]
        case _:
            return set()
    return names_in(*roots)


def _split(statement: ast.stmt) -> list[ast.stmt]:
    """`from a import b, c` as two statements, of which only one may be needed."""
    if isinstance(statement, ast.ImportFrom):
        return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in statement.names]
    return [statement]


def _splits(name: str) -> Iterator[tuple[str, str]]:
    """Each beginning of a dotted name, with the rest of it. The bound stops circular imports."""
    parts = name.split(".")
    for end in range(1, len(parts) + 1 if len(parts) < 20 else 0):
        yield (start := ".".join(parts[:end])), name[len(start) :]


def _read(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[str]:
    """The global names that it reads, each with the attributes that follow it."""
    root = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        if root.id not in local and not (root is node and isinstance(root.ctx, ast.Store)):
            yield ast.unparse(node)
        return
    for field, value in ast.iter_fields(node):
        inner = local | _locals(node) if field == "body" and isinstance(node, _SCOPES) else local
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _read(child, inner)


def _locals(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> set[str]:
    """Its parameters, and the names that its own statements assign."""
    names = {each.arg for each in ast.iter_child_nodes(function.args) if isinstance(each, ast.arg)}
    body = function.body if isinstance(function.body, list) else []
    assigned = (each.targets[0] for each in body if isinstance(each, ast.Assign))
    declared = {name for each in ast.walk(function) if isinstance(each, ast.Global) for name in each.names}
    return (names | {each.id for each in assigned if isinstance(each, ast.Name)}) - declared
