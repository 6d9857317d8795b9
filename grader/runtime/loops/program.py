"""Runs a submission's scripts under the recorder, afresh each time."""

import builtins
import copy
import re
import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from grader.model.imports import packages_in_text
from grader.runtime import machine
from grader.runtime.imports import when_imported
from grader.runtime.loader import LoadedProgram, Names
from grader.runtime.loops import chance
from grader.runtime.loops.console import RecordingConsole
from grader.runtime.loops.facts import Facts
from grader.runtime.loops.pieces import Piece, code_of, facts_of, pieces_of
from grader.runtime.loops.protocol import Record, RecordRun, RunPlan
from grader.runtime.loops.recorder import Recorder
from grader.runtime.protocol import Source
from grader.runtime.stack import LINES, Stack
from grader.runtime.stand_ins import replace

# The budget for comprehensions and lambdas in one execution. The plan's `work` bounds loops and calls.
STEPS = 20_000_000
_HIDDEN_IMPORT = re.compile(r"(?i)matplotlib|pylab|import_|importlib|\b(?:exec|eval|runpy)\b|sys\.modules")


def record_run(program: LoadedProgram, request: RecordRun) -> Record:
    """Executes the script with the stand-in for Matplotlib, and again with the real library if that
    gives up.
    """
    if _Analysis not in program.state:
        program.state[_Analysis] = _Analysis(program)
    if not program.state[_Analysis].may_draw:
        return _execute(program, request, fast=None) or Record()
    if "matplotlib" not in sys.modules:
        record = _execute(program, request, fast=None)
        if record and "matplotlib" not in sys.modules:
            return record
    # This is remembered separately for trials, which usually stop before the drawing that made a full
    # execution give up.
    gave_up = "gave up", request.plan.trial is None
    if gave_up not in program.state and (record := _execute(program, request, fast=True)):
        return record
    program.state[gave_up] = True
    return _execute(program, request, fast=False) or Record()


def _execute(program: LoadedProgram, request: RecordRun, *, fast: bool | None) -> Record | None:
    """`fast` is None to leave Matplotlib alone. Returns None if its stand-in gives up."""
    analysis, plan, scenario = program.state[_Analysis], request.plan, request.plan.scenario
    recorder = Recorder(plan, analysis.facts, analysis.stack, program)
    program.console = RecordingConsole(program.budget, recorder, analysis.facts, request.prompts)
    vars(builtins).update(recorder.hooks())
    drawings = None
    if fast is not None:
        from grader.runtime.loops.drawings import Drawings

        drawings = Drawings(program, recorder, fast=fast)
    chance.keep_order(recorder)
    machine.seed()

    def note_module(source: Source, names: Names) -> None:
        recorder.modules.setdefault(program.files[source.file], names)
        recorder.record.loaded.add(program.files[source.file])

    def attempt(action: Callable[[], object]) -> None:
        program.budget.grant(STEPS)
        program.skipped = []
        try:
            action()
        except BaseException as error:
            recorder.note(error)
        if cut := program.budget.run_error:
            recorder.record.cuts.append(
                (recorder.trace_index, program.files.get(cut.file, 0) * LINES + cut.line)
            )

    program.on_skip, program.on_execute = recorder.note, note_module
    recorder.hurrying = bool(plan.trial or scenario.call)
    attempt(lambda: program.run(scenario.entry, partial(analysis.compile, plan)))
    if scenario.call:
        recorder.begin_call()
        crashes = len(recorder.record.crashes)
        attempt(lambda: exec(scenario.call, recorder.modules[scenario.home]))
        recorder.record.call_failed = len(recorder.record.crashes) > crashes
    recorder.finish()
    return recorder.record if drawings is None or drawings.finish() else None


class _Analysis:
    """What is worked out once for all the executions of a program."""

    def __init__(self, program: LoadedProgram) -> None:
        self._files = program.files
        self.stack, self.facts = Stack(program.files), Facts()
        self._pieces: dict[Source, list[Piece]] = {}
        for source in program.load.sources:
            self._learn(source)
        self.may_draw = any(_may_draw(source.text, program) for source in program.load.sources)
        _prepare()

    def _learn(self, source: Source) -> None:
        self._pieces[source] = pieces = list(pieces_of(source, self._files[source.file]))
        for facts in filter(None, map(facts_of, pieces)):
            self.facts.add(facts)

    def compile(self, plan: RunPlan, source: Source) -> list[CodeType]:
        if source not in self._pieces:  # the text of a command such as `%%time`
            self._learn(source)
        logged = plan.trial.logged if plan.trial else ()
        return [code_of(piece, plan.scenario.switch, plan.survey, logged) for piece in self._pieces[source]]


def _may_draw(text: str, program: LoadedProgram) -> bool:
    """Whether a script could reach Matplotlib, which another student's may have had loaded."""
    imported = packages_in_text(text) - sys.stdlib_module_names - {"numpy"}
    return not all(map(program.importer.knows, imported)) or bool(_HIDDEN_IMPORT.search(text))


@cache
def _prepare() -> None:
    when_imported("sklearn.datasets", _remember_data_sets)
    replace(np, empty=_zeroed(np.empty), empty_like=_zeroed(np.empty_like))


def _zeroed(make: Callable[..., Any]) -> Callable[..., Any]:
    """An empty array may get the memory of the last run's, and then seem to be filled in already."""

    @wraps(make)
    def zeroed(*arguments: Any, **options: Any) -> Any:
        array = make(*arguments, **options)
        if type(array) is np.ndarray and array.dtype.kind in "iufc":
            array.fill(0)
        return array

    return zeroed


def _remember_data_sets(datasets: ModuleType) -> None:
    """Caches scikit-learn's data sets. Parsing one again would take most of a short execution's time."""

    def remembered(load: Callable[..., Any]) -> Callable[..., Any]:
        once = cache(load)
        # A loader that takes an argument by position reads the script's own file.
        return wraps(load)(
            lambda *own, **options: load(*own, **options) if own else copy.deepcopy(once(**options))
        )

    for name in [name for name in vars(datasets) if name.startswith("load_")]:
        setattr(datasets, name, remembered(getattr(datasets, name)))
