"""Lets a submission's scripts import one another, although they are held as text and not as files."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


class Importer(MetaPathFinder, Loader):
    def __init__(self, modules: Mapping[str, int], execute: Callable[[ModuleType, int], None]) -> None:
        """`modules` gives each name's script by its index, which `execute` runs in a module."""
        self._modules, self._execute = modules, execute
        self._imported: list[str] = []
        sys.meta_path.insert(0, self)

    def forget(self) -> None:
        """The next import of each script runs it again."""
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        is_folder = any(module.startswith(f"{name}.") for module in self._modules)
        return ModuleSpec(name, self, is_package=is_folder) if is_folder or name in self._modules else None

    def exec_module(self, module: ModuleType) -> None:
        self._imported.append(module.__name__)
        if module.__name__ in self._modules:
            self._execute(module, self._modules[module.__name__])
