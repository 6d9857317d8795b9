"""Tells whether a failed assertion may be about something that differs between grading and a plain run."""

from collections.abc import Sequence
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType

from grader.runtime.suite.imports import names_in

_UNLIKE = {"dis", "ABCMeta", "EnumMeta", "EnumType", "traceback", "__traceback__", "__context__"}
_OUR_OWN = {"ProxyClass": "type", "__step__": "__code__"}  # names of ours, and where a test comes upon them


def unlike_here(frames: Sequence[FrameType], compared: str, has_metaclass: bool) -> str:
    """What the test looks at that differs, or nothing.

    `frames` are the suite's own, and `compared` shows the two values that it found unequal, if it did.
    """
    names = {name for frame in frames for name in names_in(frame.f_code)}
    doubts = {*(names & _UNLIKE), *(place for name, place in _OUR_OWN.items() if name in compared)}
    if not compared and has_metaclass:
        doubts |= names & {"isinstance", "issubclass", "assertIsInstance", "type"}
    if not compared and "sleep" not in names:  # the work is slower here, but it sleeps as long
        scope = {
            name: value for frame in frames for name, value in {**frame.f_globals, **frame.f_locals}.items()
        }
        doubts |= {name for name in names if _is_clock(scope.get(name))}
    return min(doubts, default="")


def _is_clock(value: object) -> bool:
    if type(value) is ModuleType:
        return value.__name__ in ("time", "timeit")
    return type(value) in (BuiltinFunctionType, FunctionType) and value.__module__ in ("time", "timeit")
