"""Loads a program for its functions, one statement at a time, so that a failing statement hides no later
function.
"""

import ast
import inspect
import time
from collections.abc import Iterator
from functools import partial
from types import CodeType
from typing import NamedTuple

from grader.model import syntax
from grader.model.text import bare
from grader.runtime import jupyter
from grader.runtime.console import Console
from grader.runtime.errors import Missing
from grader.runtime.imports import is_students
from grader.runtime.loader import LoadedProgram, Names, run_code
from grader.runtime.process import clear_up_after
from grader.runtime.protocol import Load, Loaded, RunError, Signature, Source

PREPARING_STEPS = 5_000_000  # the budget of a top-level statement
TRYING_STEPS = 200_000  # the budget of one that calls the published functions
MOST_CUTS = 5  # after this many statements hit a limit, only definitions are run
MODULE = "submission"  # the program's `__name__`

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class _Statement(NamedTuple):
    code: CodeType
    lean: bool  # it defines something and calls nothing
    trial: bool  # it calls a published function, directly or through the student's other functions
    early: bool  # a function is defined after it
    guarded: frozenset[str] = frozenset()  # the names that it defines under `if __name__ == "__main__":`


_first_loaded: list[float] = []


def cpu_seconds() -> float:
    """What this child has used since its first program was loaded."""
    return time.process_time() - _first_loaded[0]


def load(program: LoadedProgram, request: Load) -> Loaded:
    start = time.process_time()
    if request.wanted:
        clear_up_after(request.sources[0].file)
    loading = import_program(program)
    functions = tuple(_signatures(program))
    end = time.process_time()
    _first_loaded[:] = _first_loaded or [end]
    return Loaded(functions, tuple(loading.forgiven[:20]), tuple(loading.serious[:20]), end - start)


def import_program(program: LoadedProgram) -> "Loading":
    """Creates `program.module` afresh. If no function is wanted, the program is a script and nothing is run
    yet.
    """
    loading = Loading(program)
    if program.load.wanted:
        program.console = Console(program.budget)
        program.start(MODULE, loading.execute)
    # A locale that could not be set changes what the functions return, without any error.
    program.lasting_lack = next((e for e in loading.forgiven if e.lack and e.lack.what == "locale"), None)
    return loading


class Loading:
    """Runs a program's top-level statements one by one, and sorts their errors into `forgiven`
    and `serious`.
    """

    def __init__(self, program: LoadedProgram) -> None:
        self._program = program
        self.forgiven: list[RunError] = []
        self.serious: list[RunError] = []

    def execute(self, source: Source, names: Names) -> None:
        program = self._program
        functions: Names = {}
        self.forgiven += [program.explain(jupyter.broken(source, c, names)) for c in source.cells if c.error]
        key = (source, "scans") if program.marks_scans else source
        if key not in program.state:
            program.state[key] = list(_statements(program, source))
        for statement in program.state[key]:
            cuts = sum(run_error.costly for run_error in self.forgiven + self.serious)
            if statement.guarded and names.keys() >= statement.guarded:
                continue
            if statement.lean or not (program.load.lean or cuts >= MOST_CUTS):
                self._step(statement, source, names)
            functions |= {name: names[name] for name in program.load.wanted if callable(names.get(name))}
        # Restore a function whose name was reused for a result, as by `area = area(2)` at the end of a
        # notebook.
        names |= {name: function for name, function in functions.items() if not callable(names.get(name))}
        program.budget.grant(PREPARING_STEPS)  # for the statement that imported this module

    def _step(self, statement: _Statement, source: Source, names: Names) -> None:
        """Runs one statement. An unexcused error is serious if it hit a limit, or came before a function's
        definition.
        """
        program, steps = self._program, TRYING_STEPS if statement.trial else PREPARING_STEPS
        run_error = program.attempt(partial(run_code, statement.code, names), steps)
        for skipped in (*program.absent_imports, *program.skipped):
            if all(skipped.lack != known.lack for known in self.forgiven):
                self.forgiven.append(skipped)
        if run_error and run_error not in self.forgiven:
            is_helper = program.files[source.file] > 0
            excused = self.forgiven or statement.trial or run_error.kind in ("lacks", "input") or is_helper
            # In a notebook, a cell that fails does not stop the next ones.
            blocks = statement.early and not program.load.sources[0].cells
            serious = not excused and (run_error.costly or blocks)
            (self.serious if serious else self.forgiven).append(run_error)


def _statements(program: LoadedProgram, source: Source) -> Iterator[_Statement]:
    body = syntax.parse(source.text, source.file).body
    tried = set(program.load.wanted)
    functions = [
        node
        for node in body
        if isinstance(node, ast.FunctionDef) or (isinstance(node, ast.ClassDef) and node.name in tried)
    ]
    # Only a statement that calls something can be a trial run.
    has_calls = any(_calls(node) for node in body if not isinstance(node, _DEFINITIONS))
    called = {node.name: _calls(node) for node in functions if has_calls and node.name not in tried}
    for _ in range(3):  # follow indirect calls: `main` calls `study`, which calls a published function
        tried |= {name for name in called if called[name] & tried}
    guarded = []
    for node in body:
        if isinstance(node, ast.If) and _is_main_guard(node.test):
            # The functions may rely on imports and constants under the guard, which ran for the student.
            guarded += [each for each in node.body if _defined(each)]
            node.body = [each for each in node.body if each not in guarded] or [_pass(node)]
        calls = set() if isinstance(node, _DEFINITIONS) else _calls(node)
        lean = isinstance(node, _DEFINITIONS) or (isinstance(node, ast.Assign | ast.AnnAssign) and not calls)
        early = not functions or node.lineno <= functions[-1].lineno
        yield _Statement(program.compile([node], source.file), lean, bool(calls & tried), early)
    for node in guarded:
        names = _defined(node)
        yield _Statement(program.compile([node], source.file), True, True, False, names)


def _is_main_guard(test: ast.expr) -> bool:
    return isinstance(test, ast.Compare) and ast.unparse(test) == "__name__ == '__main__'"


def _pass(at: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Pass(), at)


def _defined(node: ast.stmt) -> frozenset[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return frozenset([name])
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return frozenset(alias.asname or alias.name for alias in aliases)
        case ast.Assign([ast.Name(name)]) if name.isupper() and not _calls(node):
            return frozenset([name])
    return frozenset()


def _calls(node: ast.AST) -> set[str]:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return {called.id if isinstance(called, ast.Name) else "" for called in calls}


def _signatures(program: LoadedProgram) -> Iterator[Signature]:
    wanted = program.load.wanted
    for name, value in list(vars(program.module).items()):
        code = getattr(getattr(value, "__wrapped__", value), "__code__", None)
        own = isinstance(code, CodeType) and code.co_filename in program.files
        place = (code.co_filename, code.co_firstlineno) if code and own else ("", 0)
        if isinstance(value, type) and name not in wanted and bare(name) in map(bare, wanted):
            own, place = is_students(value), (program.load.sources[0].file, 0)
        if callable(value) and (own or name in wanted):
            try:
                called = value.__call__ if type(value) is Missing else value
                parameters = list(inspect.signature(called).parameters.values())
            except (ValueError, TypeError):
                yield Signature(name, (), 0, True, *place)
                continue
            plain = [p for p in parameters if p.kind < p.VAR_POSITIONAL]
            required = sum(p.default is p.empty for p in plain)
            open_ended = any(p.kind is p.VAR_POSITIONAL for p in parameters)
            yield Signature(name, tuple(p.name for p in plain), required, open_ended, *place)
