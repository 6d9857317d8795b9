"""The part of a course's Python that goes into a pack: only what `public` lists, and only where needed."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.course.load import Course
from grader.course.modules import DOTTED, FOLDERS, module_file, with_imports
from grader.course.reach import Statements, defined_by
from grader.model.errors import UserError
from grader.model.imports import imports_in
from grader.model.messages import read_templates, say


class PublicCode:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._taken: dict[str, Path] = {}
        self._used: set[str] = set()  # the functions and classes that the pack names

    def is_public(self, module: str) -> bool:
        return any(f"{module}.".startswith(f"{name}.") for name in self._course.settings.public)

    def offer(self, name: str) -> bool:
        """Adds a function or a class to the pack, if its module is public. Returns whether it is."""
        self._used.add(name)
        return self._take(name.rpartition(".")[0])

    def _take(self, module: str) -> bool:
        if not self.is_public(module):
            return False
        if module not in self._taken and (path := self._path(module)):
            self._taken[module] = path
            for imported in self._imports(module, path):
                if not self._take(imported):
                    raise UserError(say("pack.private-import", module=module, imported=imported))
        return True

    def files(self) -> dict[str, bytes]:
        """The content of the files to pack. A package's `__init__.py` is left empty unless it is public."""
        files: dict[str, bytes] = {}
        paths = [*self._taken.values(), *self._beside()]
        for name in (path.relative_to(self._course.root) for path in paths):
            for package in name.parents[:-1]:
                opening = self._course.root / package / "__init__.py"
                is_kept = opening in self._taken.values()
                files[f"{package.as_posix()}/__init__.py"] = opening.read_bytes() if is_kept else b""
            files[name.as_posix()] = (self._course.root / name).read_bytes()
        return files | self._without_secrets()

    def _without_secrets(self) -> dict[str, bytes]:
        """The modules from which something is cut: what a spec names and the pack does not use, such as a
        hidden property of any assignment, with whatever only that needs. Their comments go too.
        """
        root = self._course.root
        named = set(DOTTED.findall(repr(list(self._course.exercises.values())))) - self._used
        modules = [*self._taken, *named]  # a name also brings the module that holds it
        statements = Statements(with_imports(root, modules) if self._taken else {})
        files = (path.relative_to(root).as_posix() for path in self._taken.values())
        bodies = {file: statements.by_file[file] for file in files}
        secret = statements.needed_by(named)
        others = [each for body in bodies.values() for each in body if each not in secret and _runs(each)]
        used = (name for name in self._used if self.is_public(name.rpartition(".")[0]))
        kept = statements.needed_by(used, others)
        return {
            file: f"{ast.unparse(ast.Module([each for each in body if each in kept], []))}\n".encode()
            for file, body in bodies.items()
            if not kept.issuperset(secret.intersection(body))
        }

    def messages(self, packed: bytes) -> set[str]:
        """The ids of the course's messages that go into the pack. The others might give a solution away.

        A message is packed if a `packed` file names it, or if it belongs to a public package in use and no
        unpacked module names it.
        """
        ids, folders = self._course.templates.keys(), self._folders()
        left = [
            path for folder in folders for path in folder.glob("*.py") if path not in self._taken.values()
        ]
        beside = read_templates(file for folder in folders if (file := folder / "messages.yaml").is_file())
        return _named(ids, packed) | (beside.keys() - _named(ids, b"".join(map(Path.read_bytes, left))))

    def _folders(self) -> set[Path]:
        return {path.parent for name, path in self._taken.items() if self.is_public(_package(name, path))}

    def _beside(self) -> Iterator[Path]:
        """The data files of the public packages in use. YAML files are left out: they are specs
        or messages.
        """
        for path in (path for folder in self._folders() for path in folder.iterdir()):
            if path.suffix in (".csv", ".tsv", ".txt", ".json") and not path.name.startswith("."):
                yield path

    def _path(self, module: str) -> Path | None:
        file = module_file(self._course.root, module)
        return self._course.root / file if file else None

    def _imports(self, module: str, path: Path) -> Iterator[str]:
        package = _package(module, path)
        names = [package] if self.is_public(package) else []
        for each in imports_in(ast.parse(path.read_bytes(), str(path)), package):
            names.append(each.dotted if self._path(each.dotted) else each.module)
        return (name for name in names if name.partition(".")[0] in FOLDERS)


def _package(module: str, path: Path) -> str:
    return module if path.name == "__init__.py" else module.rpartition(".")[0]


def _named(ids: Iterable[str], source: bytes) -> set[str]:
    """The ids that stand between quotes in `source`, or whose beginning opens an f-string."""
    text = source.decode(errors="replace")
    whole = set(re.findall(r"""["']([\w.-]+)(?=\\?["'])""", text))
    starts = tuple(re.findall(r"""f["']([\w-]+\.[\w.-]*)\{""", text))
    return {id for id in ids if id in whole or id.startswith(starts)}


def _runs(statement: ast.stmt) -> bool:
    """False for the author's own trials and for `__all__`, which may name what is cut."""
    is_trial = isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"
    return not is_trial and "__all__" not in defined_by(statement)
