"""Lets a script that expects a screen, or its author's folders, run under real Matplotlib."""

import time
from pathlib import PureWindowsPath
from types import ModuleType
from typing import Any


class _Window:
    """A figure's window, on which every call does nothing."""

    def __getattr__(self, name: str) -> "_Window":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "_Window":
        return self


def do_without(pyplot: ModuleType) -> None:
    switch_backend, savefig = pyplot.switch_backend, pyplot.Figure.savefig

    def save(figure: Any, fname: Any, **options: Any) -> None:
        try:
            savefig(figure, fname, **options)
        except (FileNotFoundError, PermissionError):  # the folder is on the student's computer
            savefig(figure, PureWindowsPath(fname).name, **options)

    def click(*_: object, **__: object) -> None:
        raise RuntimeError("no display name and no $DISPLAY environment variable")

    vars(pyplot)["switch_backend"] = lambda newbackend: switch_backend("agg")
    pyplot.Figure.savefig, pyplot.Figure.ginput = save, click
    pyplot.Figure.waitforbuttonpress = lambda figure, timeout=-1: True
    pyplot.FigureManagerBase.window = _Window()
    # An animation would otherwise spend its time on pictures that nobody sees.
    pyplot.FigureCanvasBase.draw_idle = lambda canvas, *_, **__: None
    pyplot.FigureCanvasBase.start_event_loop = lambda canvas, timeout=0: time.sleep(max(timeout, 0))
    pyplot.rcParams.validate["text.usetex"] = lambda _: False  # LaTeX only changes the look of texts
    styles = pyplot.style.library
    styles.update({name.replace("-v0_8", ""): style for name, style in styles.items()})  # names before 3.6
