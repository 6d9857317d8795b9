"""Records what one execution draws. It is imported only for a script that uses Matplotlib."""

import sys

from matplotlib import pyplot

from grader.runtime.figures.artists import Observer
from grader.runtime.figures.description import FigureLog
from grader.runtime.figures.recorder import PyplotState
from grader.runtime.loader import LoadedProgram
from grader.runtime.loops.recorder import Recorder
from grader.runtime.results import close_when_shown


class Drawings:
    def __init__(self, program: LoadedProgram, recorder: Recorder, *, fast: bool) -> None:
        """If `fast`, the script draws on the stand-in for Matplotlib."""
        plan, self._recorder = recorder.plan, recorder
        self._log = log = FigureLog(
            lambda: (recorder.trace_index, recorder.stack.location(sys._getframe(1))), is_history=True
        )
        texts = (source.text for source in program.load.sources)
        self._canvas = PyplotState(log if plan.drawings else None, texts) if fast else Observer(log)
        if plan.survey:
            close_when_shown(program, plan.scenario.entry)

    def finish(self) -> bool:
        """Adds the drawings to the record. False if the stand-in gave up."""
        self._canvas.finish()
        pyplot.close("all")
        if self._recorder.plan.drawings:
            record, figures = self._recorder.record, self._log.figures
            record.drawn, record.captions = figures.marks, figures.captions
        return not (isinstance(self._canvas, PyplotState) and self._canvas.gave_up)
