"""Runs a submission's scripts under the recorder, afresh each time."""

import builtins
import contextlib
import copy
import logging
import sys
import warnings
from collections.abc import Callable
from functools import cache, wraps
from types import CodeType, ModuleType
from typing import Any

from grader.runtime.figures import Sheet
from grader.runtime.imports import Importer
from grader.runtime.loops.chance import tame
from grader.runtime.loops.console import Console
from grader.runtime.loops.instrument import Facts, compile_watched, parse
from grader.runtime.loops.protocol import LINES, Load, Plan, Record
from grader.runtime.loops.recorder import Recorder
from grader.runtime.loops.stack import Stack


def _remember_data_sets() -> None:
    """scikit-learn would parse its file again at each execution, which is most of a short one's time."""

    def remembered(load: Callable[..., Any]) -> Callable[..., Any]:
        once = cache(load)
        return wraps(load)(lambda *arguments, **options: copy.deepcopy(once(*arguments, **options)))

    if datasets := sys.modules.get("sklearn.datasets"):
        for name in ("load_iris", "load_wine", "load_digits", "load_breast_cancer"):
            setattr(datasets, name, remembered(getattr(datasets, name)))


class Program:
    def __init__(self, load: Load) -> None:
        warnings.simplefilter("ignore")
        self._sources, self._prompts = load.sources, load.prompts
        self._stack = Stack({source.file: index for index, source in enumerate(load.sources)})
        modules = {name: index for index, source in enumerate(load.sources) for name in source.modules}
        self._facts = Facts()
        for index, source in enumerate(load.sources):
            with contextlib.suppress(SyntaxError, ValueError, RecursionError):
                self._facts.learn(parse(source.text, source.file), index * LINES)
        _remember_data_sets()
        self._code = cache(self._compile)
        self._importer = Importer(modules, self._execute)

    def _compile(self, index: int, switch: tuple[str, str] | None) -> CodeType:
        return compile_watched(self._sources[index].text, self._sources[index].file, index, switch)

    def run(self, plan: Plan) -> Record:
        recorder = self._recorder = Recorder(plan, self._facts, self._stack)
        console = Console(recorder, self._facts, self._prompts)
        self._builtins = vars(builtins) | recorder.hooks() | {"print": console.print, "input": console.input}
        self._builtins |= {"display": console.print, "exit": sys.exit, "quit": sys.exit}
        Sheet(recorder)
        tame(recorder)
        logging.root.handlers.clear()
        self._importer.forget()
        main = sys.modules["__main__"] = ModuleType("__main__")
        sys.argv = [self._sources[plan.scenario.entry].file]
        sys.stdout = sys.stderr = console
        recorder.hurrying = bool(plan.trial or plan.scenario.call)
        self._attempt(lambda: self._execute(main, plan.scenario.entry))
        if plan.scenario.call:
            recorder.begin_call()
            crashes = len(recorder.record.crashes)
            self._attempt(lambda: exec(plan.scenario.call, recorder.modules[plan.scenario.home]))
            recorder.record.call_failed = len(recorder.record.crashes) > crashes
        return recorder.record

    def _attempt(self, action: Any) -> None:
        try:
            action()
        except BaseException as error:
            self._recorder.note(error)

    def _execute(self, module: ModuleType, index: int) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=self._sources[index].file)
        self._recorder.modules.setdefault(index, vars(module))
        self._recorder.record.loaded.add(index)
        exec(self._code(index, self._recorder.plan.scenario.switch), vars(module))
