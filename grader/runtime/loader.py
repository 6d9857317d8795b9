"""Compiles a submission's scripts and runs them, as Python or Jupyter would."""

import ast
import builtins
import gc
import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, redirect_stdout
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import PurePosixPath
from types import CodeType, FrameType, ModuleType
from typing import Any

from msgspec.structs import replace

from grader.model import syntax
from grader.model.imports import packages_in_text
from grader.model.notebooks import Cell
from grader.runtime import errors, jupyter, machine, releases, scans, type_hints
from grader.runtime.budget import Budget, add_steps, counted_nodes
from grader.runtime.console import Console, InputEndedError
from grader.runtime.imports import Importer
from grader.runtime.process import as_a_process, drop_log_handlers
from grader.runtime.protocol import SCRIPT, Lack, Load, RunError, Source

Names = dict[str, Any]
# Gives the code of each cell of a notebook, or of a script in one or more pieces.
Compiler = Callable[[Source], Sequence[CodeType]]

MOST_SKIPS = 300  # per attempt; an endless drawing loop would otherwise take seconds
# Standard modules that use the outside world, and so may fail for something that this machine lacks.
_OUTWARD = {"ctypes", "locale", "os", "resource", "socket", "subprocess", "urllib"}
_OUTWARD |= {"tkinter", "turtle", "webbrowser"}
# Libraries whose older releases accept much that the installed one may refuse.
_CHANGING = {"pandas", "scipy", "sklearn"}
_definitions: dict[tuple[object, ...], CodeType] = {}


class LoadedProgram:
    """The scripts of one `Load`. Handlers keep what they need between requests in `state`."""

    def __init__(self, load: Load, earlier: "LoadedProgram | None" = None) -> None:
        """The state that the `earlier` program kept for an unchanged script, such as its compiled code, is
        reused.
        """
        self.load = load
        self.files = {source.file: index for index, source in enumerate(load.sources)}
        self.state: dict[object, Any] = {}
        self.module = ModuleType(SCRIPT)
        self.budget = Budget(self.files)
        self.console = Console(self.budget)
        self.marks_scans = False  # see `scans`
        self.skipped: list[RunError] = []  # the statements and cells passed over in the last attempt
        self.absent_imports: list[RunError] = []  # these matter only once the module is used
        self.lasting_lack: RunError | None = None  # a lack met while loading that can change any later result
        self.on_skip: Callable[[BaseException], object] = lambda error: None
        self.on_execute: Callable[[Source, Names], object] = lambda source, names: None
        self.on_cell_end: Callable[[], object] = lambda: None
        self.importer = Importer(load.sources, self._execute_module)
        self._execute: Callable[[Source, Names], None] = self._whole
        self._compiler: Compiler | None = None
        self._starred: RunError | None = None  # a skipped `import *`, whose names are unknown
        type_hints.choose(load.sources)
        vars(builtins).update({errors.SKIPS: self._skips, errors.MISSING: errors.missing})
        if earlier and (earlier.load.wanted, earlier._may_lack) == (load.wanted, self._may_lack):
            self.state = {each: earlier.state[each] for each in load.sources if each in earlier.state}

    def close(self) -> None:
        self.importer.close()

    def run(self, entry: int = 0, compiler: Compiler | None = None) -> None:
        """Runs a script afresh, as `python script.py` or Jupyter's "Run all" would. Call it in `attempt`.

        A `compiler` may add hooks to each script.
        """
        self._compiler = compiler
        try:
            with as_a_process(self.load.sources[entry].file, self.files):
                self.start(SCRIPT, self._whole, entry)
        except SystemExit as leaving:
            if isinstance(leaving.code, str) and not compiler:
                print(leaving.code, file=sys.stderr)

    def release_variables(self) -> None:
        """As Python's exit does, this flushes the files that a run left open, and calls each `__del__`."""
        self.module = sys.modules[SCRIPT] = ModuleType(SCRIPT)
        gc.collect(0)  # with our high threshold, the objects of a run are still young

    def start(self, name: str, execute: Callable[[Source, Names], None], entry: int = 0) -> None:
        """Makes a new `module` of this name. `execute` runs its script, and each script that it imports."""
        source = self.load.sources[entry]
        self.importer.reset(source)
        drop_log_handlers()
        os.chdir(machine.home())
        self.module = sys.modules[name] = ModuleType(name)
        self.module.__package__ = ".".join(PurePosixPath(source.file).parent.parts) or None
        sys.argv = [source.file]
        self._execute, self._starred, self.absent_imports = execute, None, []
        try:
            self._execute_module(self.module, source)
        finally:
            self._execute = self._whole

    def attempt(self, action: Callable[[], object], steps: int) -> RunError | None:
        """Calls `action` within a budget of steps. Returns the error or limit that stopped it, or None."""
        self.budget.grant(steps)
        self.skipped = []
        try:
            action()
        except BaseException as error:
            run_error = self._halt() or self.explain(error)
        else:
            return self._halt()
        # An error that follows a skipped statement is blamed on that statement's lack.
        return next((each for each in self.skipped if each.lack and not run_error.lack), run_error)

    def _halt(self) -> RunError | None:
        """The budget's error. Since `sleep` returns at once, a program that waits for what it cannot move
        (the clock of `datetime`, or another thread) may spin here and not at home.
        """
        if (halt := self.budget.run_error) and halt.kind == "steps":
            text = "".join(source.text for source in self.load.sources)
            if "sleep" in text and (".now(" in text or "daemon" in text):
                return RunError("wall", file=halt.file, line=halt.line)
        return halt

    def explain(self, error: BaseException) -> RunError:
        run_error = errors.explain(error, self.files)
        if not run_error.lack:
            # It is kept, since a `Missing` raises the error again without the traceback that may have told.
            lack = vars(error).get("__lack__") or releases.lack_behind(
                error, run_error.text, lambda: self._trees
            )
            if isinstance(lack, Lack):
                vars(error)["__lack__"] = lack
                return replace(run_error, kind="lacks", lack=lack)
        return self._starred if self._starred and isinstance(error, NameError) else run_error

    def note_lack(self, frame: FrameType, lack: Lack) -> None:
        """Notes that the statement which `frame` is running has no effect on this machine."""
        if frame.f_code.co_filename in self.files and len(self.skipped) < MOST_SKIPS:
            self.skipped.append(
                RunError("lacks", file=frame.f_code.co_filename, line=frame.f_lineno, lack=lack)
            )

    def catches(self, kind: type[BaseException], frame: FrameType) -> bool:
        """Whether the student's own code would catch such an error, raised in `frame`."""
        return errors.is_caught(kind, frame, self._guards)

    def execute(self, source: Source, names: Names) -> None:
        """Runs a script, or a piece of one, in the way that the program is being run."""
        self._execute(source, names)

    def compile(self, body: list[ast.stmt], file: str) -> CodeType:
        """Compiles statements. Definitions are cached by their text, since an edited program keeps most of
        them.
        """
        key: tuple[object, ...] = ()
        if len(body) == 1 and isinstance(node := body[0], ast.FunctionDef | ast.ClassDef):
            first = min(each.lineno for each in (node, *node.decorator_list))
            lines = _lines(self.load.sources[self.files[file]].text)[first - 1 : node.end_lineno]
            key = file, first, self._may_lack, self.marks_scans, *lines
        if not key or key not in _definitions:
            if self.marks_scans:
                scans.mark_scans(body)
            add_steps(counted_nodes(body))
            _definitions[key] = compile_statements(body, file, self._may_lack)
        return _definitions[key]

    def _execute_module(self, module: ModuleType, source: Source) -> None:
        names = vars(module)
        names.update(__file__=source.file, __loader__=self.importer)
        if source.cells or jupyter.USES_SHELL.search(source.text):
            jupyter.IPythonStandIn(self, source, names).install()
        self.on_execute(source, names)
        self._execute(source, names)

    def _whole(self, source: Source, names: Names) -> None:
        codes = self._compiler(source) if self._compiler else _blocks(source, self._may_lack)
        if not source.cells:
            for code in codes:
                run_code(code, names)
            return
        for cell, code in zip(source.cells, codes, strict=True):
            try:
                if cell.error:
                    raise jupyter.broken(source, cell, names)
                if not (cell.writes and jupyter.is_used(source, cell)):
                    # A watched script gets credit for what it prints, even off the screen.
                    is_quiet = cell.is_captured and not self._compiler
                    with redirect_stdout(io.StringIO()) if is_quiet else nullcontext():
                        run_code(code, names)
            except InputEndedError:
                raise
            except Exception as error:  # a cell that fails does not stop the next ones
                self._note_skip(error, self.explain(error))
            self.on_cell_end()

    def _skips(self, is_import: bool) -> tuple[type[BaseException], ...]:
        """The exceptions for the `except` clause around a skippable statement: all if the current error is a
        lack, else none.
        """
        error, frame = sys.exc_info()[1], sys._getframe(1)
        if not isinstance(error, Exception) or len(self.skipped) >= MOST_SKIPS:
            return ()
        if not (run_error := self.explain(error)).lack:
            return ()
        is_caught = self.catches(type(error), frame)
        if not is_import:
            self._note_skip(error, run_error)
        elif not is_caught:
            self._note_import(error, run_error)
        return () if is_caught else (Exception,)

    def _note_import(self, error: Exception, run_error: RunError) -> None:
        self.absent_imports.append(run_error)
        self.on_skip(error)
        lines = self.load.sources[self.files.get(run_error.file, 0)].text.split("\n")
        if re.search(r"import *\*", "".join(lines[run_error.line - 1 : run_error.line])):
            self._starred = run_error

    def _note_skip(self, error: Exception, run_error: RunError) -> None:
        self.skipped.append(run_error)
        self.on_skip(error)

    @cached_property
    def _may_lack(self) -> bool:
        """Whether the scripts import anything that could fail here. Only then is every statement made
        skippable, which slows compiling.
        """
        names = {name for source in self.load.sources for name in packages_in_text(source.text)}
        if names & (_OUTWARD | _CHANGING):
            return True
        return not all(self.importer.knows(name) or _exists(name) for name in names)

    @cached_property
    def _trees(self) -> dict[str, ast.Module]:
        return dict(_parsed(self.load.sources))

    @cached_property
    def _guards(self) -> dict[str, list[tuple[range, set[str]]]]:
        guarded = [source for source in self.load.sources if re.search("try|suppress|aises", source.text)]
        return {file: list(errors.handlers(tree)) for file, tree in _parsed(guarded)}


def run_code(code: CodeType, names: Names) -> None:
    result = eval(code, names)
    if code.co_flags & inspect.CO_COROUTINE:  # a notebook may `await` outside any function
        import_module("asyncio").run(result)


@lru_cache(maxsize=1)
def _lines(text: str) -> list[str]:
    return text.split("\n")


def _exists(module: str) -> bool:
    return module in sys.modules or find_spec(module) is not None


def _parsed(sources: Iterable[Source]) -> Iterator[tuple[str, ast.Module]]:
    for source in sources:
        try:
            yield source.file, syntax.parse(source.text, source.file)
        except (SyntaxError, ValueError, RecursionError):
            continue


@lru_cache(maxsize=64)
def _blocks(source: Source, may_lack: bool) -> list[CodeType]:
    """The code of each cell, or of the whole script."""
    body = syntax.parse(source.text, source.file).body
    add_steps(counted_nodes(body))
    cells = source.cells or (Cell(0, sys.maxsize),)
    parts = ([node for node in body if cell.first <= node.lineno <= cell.last] for cell in cells)
    return [compile_statements(part, source.file, may_lack) for part in parts]


def compile_statements(body: list[ast.stmt], file: str, may_lack: bool) -> CodeType:
    flags = type_hints.prepare(body, file) | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    tree = ast.Module(errors.skipping(body, only_imports=not may_lack), [])
    code: CodeType = compile(tree, file, "exec", flags, dont_inherit=True)
    return code
