"""Puts off work until its result is used, since most commands need a small part of what they could load."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, TypeVar

V = TypeVar("V")


class LazyMapping(Mapping[str, V]):
    """Its keys are known. Each value is made when it is first asked for."""

    def __init__(self, keys: Collection[str], make: Callable[[str], V]) -> None:
        self._keys, self._make = keys, make
        self._made: dict[str, V] = {}

    def __getitem__(self, key: str) -> V:
        if key not in self._made:
            if key not in self._keys:
                raise KeyError(key)
            return self._made.setdefault(key, self._make(key))
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def imported_on_use(package: str, modules: Mapping[str, str]) -> Callable[[str], Any]:
    """The `__getattr__` of a package that exports names of its `modules`, which are given by name."""

    def attribute(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return attribute


def defer_import(name: str, **known: object) -> None:
    """From now on, `import name` costs nothing until something other than `known` is taken from the module.

    It is for a slow module that a library imports at its top and seldom uses. `importlib.util.LazyLoader`
    would not do: the `import` statement itself makes it load the module.
    """
    if name in sys.modules or not (spec := find_spec(name)):
        return

    def from_real(attribute: str) -> Any:
        is_probe = attribute.startswith("__") and attribute not in ("__all__", "__version__")
        if is_probe and not (attribute == "__path__" and spec.submodule_search_locations):
            raise AttributeError(attribute)
        if sys.modules.get(name) is placeholder:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    placeholder = sys.modules[name] = ModuleType(name)
    vars(placeholder).update(known, __getattr__=from_real, __spec__=spec)
    package, _, child = name.rpartition(".")
    if package:
        setattr(sys.modules[package], child, placeholder)


@contextmanager
def deferred_imports(*names: str, **known: object) -> Iterator[None]:
    """Defers these imports for the modules that the block imports. After it, `import` is as usual."""
    try:
        for name in names:
            defer_import(name, **known)
        yield
    finally:
        for name in names:
            if name in sys.modules and "__file__" not in vars(placeholder := sys.modules[name]):
                del sys.modules[name]
                for attribute in known:
                    delattr(placeholder, attribute)
