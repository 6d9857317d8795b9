"""The suite's imports: the course's modules come from memory, and the student's are proxies.

Nothing is imported from the working folder, where the student's code can write.
"""

import builtins
import importlib.util
import marshal
import runpy
import sys
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path, PurePath
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from grader.runtime.objects.proxies import SPECIAL
from grader.runtime.suite.protocol import RunSuite
from grader.runtime.suite.student import SuiteEnd

# Name prefixes that pytest and unittest would treat as part of the suite.
_OF_THE_SUITE = ("test", "pytest", "setup", "teardown", "load_tests", "unittest")
_PYPLOT = "matplotlib.pyplot"  # the suite gets the student's, which holds the figures


class SuiteImporter(MetaPathFinder, Loader):
    def __init__(self, request: RunSuite, student: SuiteEnd) -> None:
        # names that the suite looked for in the student's modules and did not find
        self.lacking: list[str] = []
        self.used_star = False
        self._student = student
        modules = (request.suite, *filter(None, [request.conftest]), *request.support)
        self._course = {module.name: module for module in modules}
        self._folder = Path.cwd()
        # A stray `json.py` beside the program must not take the place of the suite's own library.
        self._theirs = {
            name for name in request.modules if name == request.program or not self._is_taken(name)
        }
        self._import = builtins.__import__

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        vars(builtins)["__import__"] = self._import_statement
        reload, from_file = importlib.reload, importlib.util.spec_from_file_location

        def reload_either(module: Any) -> Any:
            return (
                reload(module) if type(module) is ModuleType else self._student.ask("reload", module.__name__)
            )

        def spec_of_either(name: str, location: Any = None, **settings: Any) -> ModuleSpec | None:
            theirs = PurePath(location or "").stem
            return (
                ModuleSpec(theirs, self) if theirs in self._theirs else from_file(name, location, **settings)
            )

        def run(name: Any, init_globals: object = None, run_name: str | None = None, **_: object) -> Any:
            return self._student.ask("run", PurePath(name).stem, run_name or "<run_path>")

        vars(importlib)["reload"] = reload_either
        vars(importlib.util)["spec_from_file_location"] = spec_of_either
        vars(runpy).update(run_path=run, run_module=run)

    def _is_taken(self, name: str) -> bool:
        top = name.partition(".")[0]
        return top in self._course or top in sys.stdlib_module_names or PathFinder.find_spec(top) is not None

    # The import system's protocol

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(each.startswith(f"{name}.") for each in (*self._course, *self._theirs))
        if name in self._course or name in self._theirs or is_package:
            return ModuleSpec(name, self, is_package=is_package)
        return None

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._student.ask("import", spec.name) if spec.name in self._theirs else None

    def exec_module(self, module: ModuleType) -> None:
        if type(module) is ModuleType and (own := self._course.get(module.__name__)):
            module.__file__ = str(self._folder / own.file)
            exec(marshal.loads(own.code), vars(module))

    def _import_statement(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        is_ours = (globals or {}).get("__name__") in self._course
        if is_ours and (name == _PYPLOT or (name == "matplotlib" and "pyplot" in (fromlist or ()))):
            pyplot = self._student.ask("import", _PYPLOT)
            if name == _PYPLOT and fromlist:
                return pyplot
            package = self._import("matplotlib", globals, locals, [*set(fromlist or ()) - {"pyplot"}], 0)
            return SimpleNamespace(**vars(package) | {"pyplot": pyplot})
        if name not in self._theirs or not is_ours:
            return self._import(name, globals, locals, fromlist or (), level)
        if name in sys.stdlib_module_names:  # the exercise's own `queue.py`; our libraries keep the real one
            module = self._student.ask("import", name)
        elif not fromlist:
            return self._import(name, globals, locals, (), 0)
        else:
            module = importlib.import_module(name)
        if not fromlist:
            return module
        if "*" in fromlist:
            fromlist = self._starred(name, sys._getframe(1).f_code, globals or {})
        return SimpleNamespace(**{each: self._member(module, name, each) for each in fromlist})

    def _member(self, module: Any, module_name: str, name: str) -> Any:
        """Gets a name from the student's module. A missing one fails only the tests that use it."""
        try:
            self._student.log.name(member := getattr(module, name), name)
        except AttributeError:
            if f"{module_name}.{name}" in self._theirs:
                return importlib.import_module(f"{module_name}.{name}")
            self.lacking.append(name)
            return _undefined(name, self._student)
        return member

    def _starred(self, module: str, importer: CodeType, namespace: Mapping[str, Any]) -> list[str]:
        """The names that `import *` brings in: those that the suite uses and does not define itself."""
        self.used_star = True
        used = names_in(importer)
        names = [name for name in self._student.ask("star", module) if name in used and name not in namespace]
        for name in names:
            if hasattr(builtins, name):  # only the author knows whether the suite means the student's
                self._student.cannot_cross(f"`from {module} import *` would replace the built-in `{name}`")
        return [name for name in names if not name.lower().startswith(_OF_THE_SUITE)]


def names_in(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(names_in, inner))


def _undefined(name: str, student: SuiteEnd) -> object:
    """Stands for a missing name, and fails the test that uses it."""

    def fail(*_: object, **__: object) -> NoReturn:
        student.settle("fail", "undefined", detail=name)

    def attribute(_: object, wanted: str) -> NoReturn:
        if sys._getframe(1).f_code.co_filename not in student.course_files:  # pytest, looking for tests
            raise AttributeError(wanted)
        fail()

    methods: dict[str, object] = dict.fromkeys(
        SPECIAL - {"__init__", "__get__", "__set__", "__delete__", "__hash__"}, fail
    )
    methods |= {"__getattr__": attribute, "__instancecheck__": fail, "__repr__": lambda _: name}
    return type("Undefined", (), methods | {"__hash__": object.__hash__})()
