"""Stand-ins for what the sandbox forbids or this machine lacks, where the result does not depend on it.

Anything else that is forbidden or absent raises as usual, and `errors` recognises it as a lack.
"""

from __future__ import annotations

import copy
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.runtime.figures import screen
from grader.runtime.imports import when_imported
from grader.runtime.protocol import Source

# Shell commands that only affect the terminal's look, or install a package (if it is absent, its import
# reports that).
_HARMLESS = re.compile(
    r"\s*(cmd(\.exe)? /c )?(cls|clear|reset|pause|color|title|chcp|mode|(\S+ -m )?pip3? install|$)\b", re.I
)


def install() -> None:
    real_system = os.system
    replace(os, system=lambda command: 0 if _HARMLESS.match(str(command)) else real_system(command))
    when_imported("subprocess", _allow_harmless_commands)
    when_imported("getpass", partial(replace, getpass=lambda prompt="", stream=None: input(prompt)))
    when_imported("matplotlib", partial(replace, use=lambda *_, **__: None))
    when_imported("matplotlib.pyplot", screen.do_without)
    when_imported("multiprocessing", partial(replace, Pool=_SerialPool))
    when_imported("concurrent.futures", _use_a_thread)
    when_imported("tkinter", _open_no_window)


def supply_absent(sources: Sequence[Source]) -> None:
    """Adds the modules of `_DECORATIVE` that the scripts name, unless they are installed or were sent."""
    sent = {name for source in sources for name in source.modules}
    for name, attributes in _DECORATIVE.items():
        library = name.partition(".")[0]
        is_named = any(library in source.text for source in sources)
        if is_named and library not in sent and not PathFinder.find_spec(library):
            sys.modules[name] = ModuleType(name)
            replace(sys.modules[name], **attributes, __path__=[], __spec__=ModuleSpec(name, None))


def replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        setattr(owner, name, value)


def _allow_harmless_commands(subprocess: ModuleType) -> None:
    def allowing(real: Callable[..., Any], result: Callable[[Any], object]) -> Callable[..., Any]:
        def call(args: Any, *more: Any, **options: Any) -> Any:
            command = " ".join(map(str, args)) if isinstance(args, list | tuple) else str(args)
            return result(args) if _HARMLESS.match(command) else real(args, *more, **options)

        return call

    run = allowing(subprocess.run, lambda args: subprocess.CompletedProcess(args, 0))
    replace(subprocess, run=run, call=allowing(subprocess.call, lambda args: 0))


def _open_no_window(tkinter: ModuleType) -> None:
    """Stops Tk from opening a window even where there is a screen, since it would wait for a click."""

    def refuse(*_: object, **__: object) -> None:
        raise tkinter.TclError("no display name and no $DISPLAY environment variable")

    replace(tkinter.Tk, __new__=staticmethod(refuse))


def _use_a_thread(futures: ModuleType) -> None:
    def executor(max_workers: object = None, mp_context: object = None, *setup: Any, **options: Any) -> Any:
        return futures.ThreadPoolExecutor(1, "", *setup, **options)

    replace(futures, ProcessPoolExecutor=executor)


class _SerialPool:
    """A `multiprocessing.Pool` that makes its calls itself, on copies of the arguments as a worker would."""

    def __init__(
        self, processes: object = None, initializer: Any = None, initargs: Any = (), **_: Any
    ) -> None:
        if initializer:
            initializer(*initargs)

    def apply(self, func: Any, args: Iterable[Any] = (), kwds: Any = ()) -> Any:
        return func(*copy.deepcopy(tuple(args)), **copy.deepcopy(dict(kwds)))

    def starmap(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return [self.apply(func, arguments) for arguments in iterable]

    def map(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return self.starmap(func, zip(iterable))

    def imap(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> Iterable[Any]:
        return iter(self.map(func, iterable))

    imap_unordered = imap

    def __getattr__(self, name: str) -> Any:
        if not name.endswith("_async"):
            raise AttributeError(f"'Pool' object has no attribute '{name}'")

        def start(*arguments: Any, callback: Any = None, error_callback: Any = None, **options: Any) -> Any:
            result = getattr(self, name.removesuffix("_async"))(*arguments, **options)
            if callback:
                callback(result)
            return SimpleNamespace(get=lambda timeout=None: result, wait=self.close, ready=lambda: True)

        return start

    def __enter__(self) -> _SerialPool:
        return self

    def close(self, *_: object) -> None:
        """There is no worker to wait for."""

    join = terminate = __exit__ = close


def _nothing(*_: object, **__: object) -> None: ...


def _undecorated(function: Any = None, *_: object, **__: object) -> Any:
    return function if callable(function) else _undecorated


class _ProgressBar:
    def __init__(self, iterable: Any = (), *_: object, **__: object) -> None:
        self._items = iterable

    def __iter__(self) -> Any:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __enter__(self) -> _ProgressBar:
        return self

    write = staticmethod(lambda text="", **options: print(text))
    update = close = refresh = set_description = set_postfix = __exit__ = _nothing


class _NoColour:
    def __getattr__(self, name: str) -> str:
        if not name.isupper():
            raise AttributeError(name)
        return ""


_BARS: dict[str, object] = {"tqdm": _ProgressBar, "trange": lambda *bounds, **_: _ProgressBar(range(*bounds))}
# Libraries that only show progress, add colour or speed code up: a result is the same without them.
_DECORATIVE: dict[str, dict[str, object]] = {
    **dict.fromkeys(("tqdm", "tqdm.auto", "tqdm.notebook"), _BARS),
    "numba": {"jit": _undecorated, "njit": _undecorated, "prange": range},
    "colorama": dict.fromkeys(("Fore", "Back", "Style"), _NoColour())
    | dict.fromkeys(("init", "deinit", "just_fix_windows_console"), _nothing),
    "termcolor": {"colored": lambda text, *_, **__: str(text), "cprint": lambda text, *_, **__: print(text)},
}
