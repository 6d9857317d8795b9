"""Makes the two processes behave as one where a test relies on it: patches, seeds and inspection."""

import builtins
import dataclasses
import gc
import inspect
import os
import sys
import tracemalloc
import typing
from collections.abc import Callable
from functools import partial, wraps
from pathlib import PurePath
from pkgutil import resolve_name
from types import ModuleType
from typing import Any
from unittest import TestCase, mock

import pytest

from grader.runtime.imports import when_imported
from grader.runtime.objects.link import keep_built_in
from grader.runtime.objects.proxies import is_proxy
from grader.runtime.suite.equality import decoy
from grader.runtime.suite.student import SuiteEnd

_ABSENT = object()
# Suites assign these directly. `sys.stdout` is not among them, as what is printed crosses anyway.
_ASSIGNED = ((builtins, "input"), (builtins, "print"), (builtins, "open"), (sys, "stdin"), (sys, "argv"))
# Given one of the student's objects, these run in the student's process.
_INSPECTORS = {
    inspect: """signature getsource getsourcelines getdoc getfullargspec get_annotations isabstract
        isgeneratorfunction iscoroutinefunction""",
    dataclasses: "fields asdict astuple replace is_dataclass",
    typing: "get_type_hints is_typeddict",  # here, the first would evaluate the student's text
}
# These see or act on the suite's process only.
_ONE_PROCESS = ((gc, "collect"), (tracemalloc, "start"), (sys, "settrace"), (sys, "setprofile"))
_GO_BETWEENS = ("inspect.py", "traceback.py", "pathlib.py", "_local.py", "subprocess.py", "surroundings.py")


class Surroundings:
    def __init__(self, student: SuiteEnd) -> None:
        self._student = student
        self._looking = False
        self._depth = 0
        self._libraries = tuple(filter(None, sys.path))
        self._watched: dict[tuple[int, str], list[Any]] = {}  # owner, name, original value, value last sent
        self._folder, self._environment = os.getcwd(), _environment()  # noqa: PTH109

    def install(self) -> None:
        """Installs the patches. They are never undone, since this child is short-lived."""
        self._student.before_packet.append(self._send_changes)
        for owner, name in _ASSIGNED:
            self._watch(owner, name)
        _before(mock._patch, "get_original", lambda patch: self._watch(patch.getter(), patch.attribute))
        _before(pytest.MonkeyPatch, "setattr", self._monkeypatching)
        for library in ("random", "numpy.random"):
            when_imported(library, lambda module: _before(module, "seed", self._seeding(module.__name__)))
        for module, names in _INSPECTORS.items():
            for name in names.split():
                self._inspect_remotely(module, name)
        for module, name in _ONE_PROCESS:
            _before(module, name, partial(self._doubt, f"{module.__name__}.{name}"))
        self._guard_almost_equal()
        sys.addaudithook(self._audit)

    def _watch(self, owner: Any, name: str) -> None:
        """Watches an attribute of a module or a class that both processes have, so that a patch is made in
        both.
        """
        if owner is builtins and (owner, name) not in _ASSIGNED:
            keep_built_in(name)
        is_output = owner is sys and name in ("stdout", "stderr")
        is_shared = type(owner) is ModuleType or (isinstance(owner, type) and not is_proxy(owner))
        if is_shared and not is_output:
            value = vars(owner).get(name, _ABSENT)
            self._watched.setdefault((id(owner), name), [owner, name, value, value])

    def _monkeypatching(
        self, _: object, target: Any, name: Any = None, *rest: object, **settings: object
    ) -> None:
        if type(target) is str:
            path, _, name = target.rpartition(".")
            target = resolve_name(path)
        self._watch(target, name)

    def _send_changes(self) -> None:
        events = self._student.events
        for watched in self._watched.values():
            owner, name, original, sent = watched
            if (value := vars(owner).get(name, _ABSENT)) is not sent:
                watched[3] = value
                path = (owner.__name__, "") if type(owner) is ModuleType else self._student.public_name(owner)
                if path:
                    is_back = value is original or value is _ABSENT or _is_pytests(value)
                    events.append(("restore", *path, name) if is_back else ("patch", *path, name, value))
        if (depth := sys.getrecursionlimit()) != self._depth:
            self._depth = depth
            events.append(("depth", depth))
        if (folder := os.getcwd()) != self._folder:  # noqa: PTH109
            self._folder, self._student.used_surroundings = folder, True
            events.append(("folder", folder))
        if vars(os.environ)["_data"] != self._environment:
            before, self._environment = self._environment, _environment()
            if {**before, _CURRENT_TEST: None} != {**self._environment, _CURRENT_TEST: None}:
                self._student.used_surroundings = True
                events.append(
                    ("environment", {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"})
                )

    def _seeding(self, module: str) -> Callable[..., None]:
        return lambda *arguments, **keywords: self._student.events.append(
            ("seed", module, arguments, keywords)
        )

    def _inspect_remotely(self, module: ModuleType, name: str) -> None:
        local = getattr(module, name)

        @wraps(local)
        def either(subject: object, /, *arguments: object, **keywords: object) -> Any:
            if is_proxy(subject):
                return self._student.ask("inspect", module.__name__, name, (subject, *arguments), keywords)
            return local(subject, *arguments, **keywords)

        setattr(module, name, either)

    def _doubt(self, what: str, *_: object, **__: object) -> None:
        if self._called_by_suite():
            self._student.state.doubt = what

    def _called_by_suite(self) -> bool:
        self._looking = True  # taking a frame is itself an event for `_audit`
        frame = sys._getframe()
        self._looking = False
        while frame.f_back and frame.f_code.co_filename.endswith(_GO_BETWEENS):
            frame = frame.f_back
        return frame.f_code.co_filename in self._student.course_files

    def _guard_almost_equal(self) -> None:
        """Guards `assertAlmostEqual`, which subtracts: an object whose every difference is zero would always
        pass.
        """
        real = TestCase.assertAlmostEqual

        @wraps(real)
        def guarded(case: TestCase, first: Any, second: Any, *arguments: Any, **keywords: Any) -> None:
            real(case, first, second, *arguments, **keywords)
            if is_proxy(first) != is_proxy(second):
                theirs, ours = (first, second) if is_proxy(first) else (second, first)
                try:
                    with self._student.quietly():
                        real(case, theirs, decoy(ours, self._student.random), *arguments, **keywords)
                except Exception:
                    return
                self._student.settle("fail", "equals-everything", detail=type(theirs).__name__)

        TestCase.assertAlmostEqual = guarded  # type: ignore[method-assign,assignment]

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "sys._getframe" and self._student.in_callback and not self._looking:
            self._doubt("a look at the call stack")
        elif event == "subprocess.Popen":
            self._doubt("another process")
        elif event == "open":
            path = str(arguments[0])
            # Anything but a library's own file, as an import opens.
            self._student.used_surroundings |= self._folder in path or not path.startswith(self._libraries)
            # A suite that could read the student's script could run it, which would bring student code into
            # this process.
            if path.endswith(".py") and self._called_by_suite():
                self._student.cannot_cross(f"opening {PurePath(path).name}")


_CURRENT_TEST = os.environ.encodekey("PYTEST_CURRENT_TEST")  # which would tell a student what is being tested


def _environment() -> dict[Any, Any]:
    """The environment as raw bytes, which is quick enough to compare at every call."""
    return dict(vars(os.environ)["_data"])


def _is_pytests(value: object) -> bool:
    """Whether pytest put this value in place, as it does with the standard input during tests."""
    return not is_proxy(value) and type(value).__module__.startswith("_pytest")


def _before(owner: Any, name: str, observe: Callable[..., object]) -> None:
    real = getattr(owner, name)

    @wraps(real)
    def observed(*arguments: object, **keywords: object) -> Any:
        observe(*arguments, **keywords)
        return real(*arguments, **keywords)

    setattr(owner, name, observed)
