"""Loads a submission's modules one statement at a time, so that a failed trial run hides no function."""

import __future__

import ast
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from types import CodeType, ModuleType
from typing import NamedTuple

from grader.runtime.budget import Budget, counted
from grader.runtime.imports import Importer
from grader.runtime.protocol import SCRIPT, Load, Loaded, RunError, Signature

PREPARING_STEPS = 5_000_000  # for a statement outside the functions
TRYING_STEPS = 200_000  # for one that tries the published functions out
MOST_CUTS = 5  # then the rest is loaded lean

_NAME = "submission"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class _Statement(NamedTuple):
    code: CodeType
    lean: bool  # it defines something and calls nothing
    trial: bool  # it calls the program's functions on the way to a published one
    early: bool  # a function is defined after it


class Program:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._files = {source.file for source in load.sources}
        modules = {name: i for i, s in reversed(list(enumerate(load.sources))) for name in s.modules}
        self._statements = cache(self._split)
        self._whole = cache(lambda index: self._compile(self._tree(index).body, index))
        self._importer = Importer(modules, self._execute)
        self._tolerant = False
        self._forgiven: list[RunError] = []
        self._serious: list[RunError] = []
        self.budget = Budget(self._files)
        self.module = ModuleType(_NAME)

    def load(self) -> Loaded:
        self._forgiven, self._serious, self._tolerant = [], [], True
        if self._load.wanted:
            self._execute(self._new(_NAME), 0)
        self._tolerant = False
        return Loaded(tuple(self._signatures()), tuple(self._forgiven[:20]), tuple(self._serious[:20]))

    def run(self) -> None:
        """As `python script.py` would."""
        try:
            self._execute(self._new(SCRIPT), 0)
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                print(leaving.code, file=sys.stderr)

    def attempt(self, action: Callable[[], object], steps: int) -> RunError | None:
        self.budget.grant(steps)
        try:
            action()
        except BaseException as error:
            return self.budget.trouble or self._explain(error)
        return self.budget.trouble

    def _new(self, name: str) -> ModuleType:
        self._importer.forget()
        self.module = sys.modules[name] = ModuleType(name)
        sys.argv = [self._load.sources[0].file]
        return self.module

    def _execute(self, module: ModuleType, index: int) -> None:
        names = vars(module)
        names["__file__"] = self._load.sources[index].file
        if not self._tolerant:
            exec(self._whole(index), names)
            return
        for statement in self._statements(index):
            cuts = sum(trouble.costly for trouble in self._forgiven + self._serious)
            if statement.lean or not (self._load.lean or cuts >= MOST_CUTS):
                self._step(statement, names, index)
        self.budget.grant(PREPARING_STEPS)  # for the statement that imported this module

    def _step(self, statement: _Statement, names: dict[str, object], index: int) -> None:
        steps = TRYING_STEPS if statement.trial else PREPARING_STEPS
        if trouble := self.attempt(lambda: exec(statement.code, names), steps):
            excused = self._forgiven or statement.trial or trouble.kind in ("lacks", "input") or index
            # In a notebook, a cell that fails does not stop the next ones.
            blocks = statement.early and not self._load.sources[index].file.lower().endswith(".ipynb")
            serious = not excused and (trouble.costly or blocks)
            (self._serious if serious else self._forgiven).append(trouble)

    def _tree(self, index: int) -> ast.Module:
        source = self._load.sources[index]
        return ast.parse(source.text, source.file)

    def _compile(self, body: list[ast.stmt], index: int) -> CodeType:
        # Annotations are not evaluated, as from Python 3.14.
        module, file = counted(ast.Module(body, [])), self._load.sources[index].file
        code: CodeType = compile(module, file, "exec", __future__.annotations.compiler_flag, True)
        return code

    def _split(self, index: int) -> list[_Statement]:
        body = self._tree(index).body
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        tried = set(self._load.wanted)
        for _ in range(3):  # `main` calls `study`, which calls a published function
            tried |= {node.name for node in functions if node.name not in tried and _calls(node) & tried}
        statements = []
        for node in body:
            calls = set() if isinstance(node, _DEFINITIONS) else _calls(node)
            lean = isinstance(node, _DEFINITIONS) or (
                isinstance(node, ast.Assign | ast.AnnAssign) and not calls
            )
            early = bool(functions) and node.lineno <= functions[-1].lineno
            trial = bool(calls & tried)
            statements.append(_Statement(self._compile([node], index), lean, trial, early or not functions))
        return statements

    def _explain(self, error: BaseException) -> RunError:
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        file, line = next((place for place in reversed(frames) if place[0] in self._files), ("", 0))
        if isinstance(error, SyntaxError) and error.filename in self._files:
            file, line = error.filename, error.lineno or 0
        if isinstance(error, MemoryError):
            return RunError("memory", file=file, line=line or 0)
        text = ""
        with suppress(BaseException):
            text = str(error)[:300].encode(errors="replace").decode()
        lacks = isinstance(error, ImportError | OSError)
        return RunError("lacks" if lacks else "raised", type(error).__name__[:50], text, file, line or 0)

    def _signatures(self) -> Iterator[Signature]:
        for name, value in list(vars(self.module).items()):
            code = getattr(getattr(value, "__wrapped__", value), "__code__", None)
            own = isinstance(code, CodeType) and code.co_filename in self._files
            if callable(value) and (own or name in self._load.wanted):
                place = (code.co_filename, code.co_firstlineno) if code and own else ("", 0)
                try:
                    parameters = list(inspect.signature(value).parameters.values())
                except (ValueError, TypeError):
                    yield Signature(name, (), 0, True, *place)
                    continue
                plain = [p for p in parameters if p.kind < p.VAR_POSITIONAL]
                required = sum(p.default is p.empty for p in plain)
                open_ended = any(p.kind is p.VAR_POSITIONAL for p in parameters)
                yield Signature(name, tuple(p.name for p in plain), required, open_ended, *place)


def _calls(node: ast.AST) -> set[str]:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return {called.id if isinstance(called, ast.Name) else "" for called in calls}
