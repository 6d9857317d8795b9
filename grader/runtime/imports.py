"""Lets a submission's scripts import one another, although they are held as text and not as files."""

import re
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import chain
from pathlib import PurePosixPath
from types import FunctionType, ModuleType

from grader.runtime.protocol import Source


class Importer(MetaPathFinder, Loader):
    def __init__(self, sources: Sequence[Source], execute: Callable[[ModuleType, Source], None]) -> None:
        self._sources, self._execute = sources, execute
        self._modules: dict[str, Source] = {}
        self._imported: list[str] = []
        self._hidden: dict[str, ModuleType] = {}
        sys.meta_path.insert(0, self)

    def close(self) -> None:
        self._forget()
        if self in sys.meta_path:
            sys.meta_path.remove(self)

    def reset(self, entry: Source) -> None:
        """Makes the next import of each script run it again. If two share a name, the one next to `entry`
        wins.
        """
        self._forget()
        home = entry.file.rpartition("/")[0]
        ranked = sorted(self._sources, key=lambda source: source.file.rpartition("/")[0] != home)
        self._modules = {name: source for source in reversed(ranked) for name in source.modules}
        # A script's own `fractions.py` hides Python's if it is meant, whether or not we have imported that.
        for name in sys.stdlib_module_names.intersection(self._modules):
            if not self._is_meant(name):
                del self._modules[name]
            elif name in sys.modules:
                self._hidden[name] = sys.modules.pop(name)

    def add(self, source: Source) -> None:
        """Makes importable a script that the program wrote itself, with `%%writefile`."""
        self._modules |= dict.fromkeys(source.modules, source)

    def knows(self, name: str) -> bool:
        return any(name in module.split(".") for source in self._sources for module in source.modules)

    def find(self, name: str) -> Source | None:
        """The script of this module name, ignoring case if need be, as Windows and macOS do."""
        alike = (source for module, source in self._modules.items() if module.lower() == name.lower())
        return self._modules.get(name) or next(alike, None)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        source = self.find(name)
        is_folder = any(module.lower().startswith(f"{name.lower()}.") for module in self._modules)
        if not source and not is_folder:
            return None
        # As in Python, a plain folder does not hide a library. Nor does a script whose name differs in case.
        if name not in self._modules and _is_library(name, path) and not self._is_imported_from(name):
            return None
        is_package = is_folder or PurePosixPath(source.file if source else "").stem == "__init__"
        return ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        self._imported.append(module.__name__)
        if source := self.find(module.__name__):
            self._execute(module, source)

    def get_resource_reader(self, name: str) -> object:
        """Lets `importlib.resources` read the files that were sent beside a script."""
        from importlib.resources.readers import FileReader

        source = self.find(name)
        return FileReader(SourceFileLoader(name, source.file if source else f"{name.replace('.', '/')}/_"))

    def _is_meant(self, name: str) -> bool:
        """Whether the scripts take from this module something that the student's file defines, or take
        nothing and may import it for its effects.
        """
        defined = re.findall(r"^(?:def +|class +)?(\w+) *[(:=]", self._modules[name].text, re.MULTILINE)
        if name in sys.modules and not str(getattr(sys.modules[name], "__file__", "")).endswith(".py"):
            # On some computers `math` is built in, and no file hides it.
            defined = [each for each in defined if not hasattr(sys.modules[name], each)]
        aliases = (re.findall(rf"\b{name} +as +(\w+)", source.text) for source in self._sources)
        names = "|".join(chain([name], *aliases))
        taking, text = rf"(\b({names})\.|from +{name} +import .*)", "\n".join(s.text for s in self._sources)
        if not re.search(taking, text):
            return name not in sys.modules
        return bool(defined and re.search(rf"{taking}(\b({'|'.join(defined)})\b|\*)", text))

    def _is_imported_from(self, folder: str) -> bool:
        """Whether a script imports a module of this folder, and so means the folder rather than a library of
        that name.
        """
        inside = [name[len(folder) + 1 :] for name in self._modules if name.startswith(f"{folder}.")]
        members = "|".join(map(re.escape, inside))
        pattern = rf"(import|from) +{re.escape(folder)}(\.| +import .*\b)({members})\b"
        return bool(inside) and any(re.search(pattern, source.text) for source in self._sources)

    def _forget(self) -> None:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)
        sys.modules.update(self._hidden)


def is_students(value: object) -> bool:
    """Whether this module, function or class was defined by the submission."""
    if isinstance(value, FunctionType):
        return type(value.__globals__.get("__loader__")) is Importer
    module = value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", ""))
    return type(getattr(module, "__loader__", None)) is Importer and hasattr(module, "__file__")


def _is_library(name: str, path: Sequence[str] | None) -> bool:
    spec = PathFinder.find_spec(name, path)
    return name in sys.stdlib_module_names or bool(spec and spec.origin)


class _Adapter(MetaPathFinder):
    def __init__(self) -> None:
        self.waiting: dict[str, list[Callable[[ModuleType], object]]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self.waiting else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                for adapt in self.waiting.pop(name, ()):
                    adapt(module)

            vars(spec.loader)["exec_module"] = exec_module
        return spec


_adapter = _Adapter()


def when_imported(name: str, adapt: Callable[[ModuleType], object]) -> None:
    """Calls `adapt` on a library's module: now if it is imported, and otherwise as soon as it is."""
    if name in sys.modules:
        adapt(sys.modules[name])
        return
    _adapter.waiting.setdefault(name, []).append(adapt)
    if _adapter not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _adapter)
