"""A course's Python: imported by the grader, or read as text to run in the sandbox.

Authors write `from reference import trees`. Each course gets a private package in which that import resolves,
so two courses can live in one process and neither needs to be on `sys.path`.
"""

import ast
import atexit
import builtins
import hashlib
import importlib
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, nullcontext, suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from types import ModuleType
from typing import Any

import msgspec

from grader.model.cache import files_under, stamp
from grader.model.imports import imported_names
from grader.model.text import decode

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the course inside the package; in a checkout it lies beside it.
BUNDLED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent

_PREFIX = "_grader_course_"
FOLDERS = ("exercises", "reference")  # all that a course consists of
DOTTED = re.compile(rf"\b(?:{'|'.join(FOLDERS)})(?:\.\w+)+")  # as a spec names the course's Python


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        package = module.__name__.partition(".")[0]

        def course_import(
            name: str,
            globals: Mapping[str, object] | None = None,
            locals: Mapping[str, object] | None = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> ModuleType:
            top = name.partition(".")[0]
            if level or top not in FOLDERS:
                return builtins.__import__(name, globals, locals, fromlist, level)
            imported = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
            return imported if fromlist else sys.modules[f"{package}.{top}"]

        vars(module)["__builtins__"] = {**vars(builtins), "__import__": course_import}
        super().exec_module(module)


class _Finder:
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname.startswith(_PREFIX) else None
        if spec is not None and spec.origin is not None:
            spec.loader = _Loader(fullname, spec.origin)
        return spec


_FINDER = _Finder()


def resolve(root: Path, name: str, beside: Callable[[], Mapping[str, bytes]] = dict) -> Any:
    """The object that a spec names, such as `reference.trees.entropy`, in the course at `root`.

    While its module is imported, it can open and import the files that `beside` gives, as a student's would.
    """
    package = _PREFIX + hashlib.sha256(bytes(root)).hexdigest()[:12]
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(root)]
        sys.modules[package] = module_from_spec(spec)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    module, _, attribute = name.rpartition(".")
    files = {} if f"{package}.{module}" in sys.modules else beside()
    with _among(files) if files else nullcontext():
        return getattr(importlib.import_module(f"{package}.{module}"), attribute)


@contextmanager
def _among(files: Mapping[str, bytes]) -> Iterator[None]:
    """Runs the block in a temporary folder that holds `files`.

    Their modules are then removed from `sys.modules`, since two exercises may use the same module name.
    """
    with TemporaryDirectory() as folder, chdir(folder):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        laid, before = {Path(name).parts[0].removesuffix(".py") for name in files}, set(sys.modules)
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            for name in sys.modules.keys() - before:
                if name.partition(".")[0] in laid:
                    del sys.modules[name]


def module_file(root: Path, module: str) -> str | None:
    """Where the module lies in the course at `root`."""
    path = module.replace(".", "/")
    return next((name for name in (f"{path}.py", f"{path}/__init__.py") if (root / name).is_file()), None)


def package_of(file: str) -> str:
    """The package from which the relative imports of a course's file start."""
    return ".".join(file.split("/")[:-1])


@lru_cache(maxsize=512)
def imports_of(file: str, text: str) -> frozenset[str]:
    """What a file of the course imports from the course."""
    names = imported_names(ast.parse(text, file), package_of(file))
    return frozenset(name for name in names if name.partition(".")[0] in FOLDERS)


def with_imports(root: Path, modules: Iterable[str]) -> dict[str, str]:
    """By file name, the text of these modules and of all that they import from the course."""
    texts: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        file = module_file(root, module) if module.partition(".")[0] in FOLDERS else None
        if "." in module:
            waiting.append(module.rpartition(".")[0])
        if file and file not in texts:
            texts[file] = decode((root / file).read_bytes()) or ""
            waiting += imports_of(file, texts[file])
    return dict(sorted(texts.items()))


def course_files(root: Path) -> dict[str, Path]:
    """Every file of the course, by its path from the root."""
    return {f"{top}/{name}": path for top in FOLDERS for name, path in files_in(root / top)}


def course_digest(root: Path, with_specs: bool = False) -> bytes:
    """A digest of the course's Python and data and, if asked, of its YAML files."""
    digest = hashlib.sha256()
    for file in (file for top in FOLDERS for file in files_under(root / top)):
        if with_specs or not file.endswith(".yaml"):
            with suppress(OSError):  # such as an editor's lock, which is a broken link
                size, _ = known = stamp(file)
                content = Path(file).read_bytes() if 0 < size < 1_000_000 else size and known
                digest.update(msgspec.msgpack.encode((os.fsencode(file.removeprefix(str(root))), content)))
    return digest.digest()


def temporary_folder() -> Path:
    """A folder for an unzipped or merged course, removed when this process exits."""
    folder = Path(mkdtemp(prefix="grader-course-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def files_in(folder: Path, *skipped: str) -> Iterator[tuple[str, Path]]:
    """Each file under `folder` with its relative name, in a fixed order, without caches and
    editors' backups.
    """
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if (
            path.name.startswith((".", "#"))
            or path.name.endswith("~")
            or path.name in ("__pycache__", *skipped)
        ):
            continue
        if path.is_file():
            yield path.name, path
        else:
            yield from ((f"{path.name}/{name}", file) for name, file in files_in(path))
