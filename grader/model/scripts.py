"""The Python in a submission: `.py` files, the same renamed `.py.txt`, and notebooks. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from grader.model import notebooks, syntax
from grader.model.imports import imported_names
from grader.model.notebooks import Cell
from grader.model.text import decode

MAX_CHARACTERS = 300_000

_SCRIPT_NAME = re.compile(r"\.(pyw?|py\.txt|ipynb(\.txt|\.json)?)$", re.IGNORECASE)
COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # mail clients and browsers number the files that they save
_RUN = re.compile(r"""get_ipython\(\)\.(?:run_line_magic\('run', '|system\(' *python3? )([^'\n]*)""")


@dataclass(frozen=True)
class Script:
    file: str  # the name as sent
    source: str  # line numbers in findings refer to this text
    problem: str = ""  # the id of the message that says why the file could not be read
    skipped_cells: tuple[int, ...] = ()  # first lines of notebook cells in another language
    cells: tuple[Cell, ...] = ()  # a notebook's cells of Python

    @property
    def module(self) -> str:
        """The file's name without its folder and its extension."""
        return _SCRIPT_NAME.sub("", PurePosixPath(self.file).name)

    @property
    def import_names(self) -> tuple[str, ...]:
        """The names by which it can be imported: `lab.tools` and `tools` for `lab/tools (1).py`, `lib` for
        `lib/__init__.py`.
        """
        parts = [*PurePosixPath(self.file).parent.parts, COPY_NUMBER.sub("", self.module)]
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        return tuple(".".join(parts[first:]) for first in range(len(parts)))

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.file)

    @property
    def as_typed(self) -> str:
        """The text to show and to mend. It differs from `source`, which comments out a broken cell."""
        return notebooks.as_typed(self.source, self.cells)

    @cached_property
    def tree(self) -> ast.Module | SyntaxError:
        """The syntax tree, or the error that prevents one. Checks share the tree, so do not modify it.

        A notebook's tree holds the cells that parse. If those contain only imports, its first syntax error is
        returned.
        """
        try:
            tree = syntax.parse(self.source, self.file)
            if not self.cells:  # a notebook's cells were already compiled one by one
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    # Some errors, such as `return` outside a function, show only when compiling.
                    compile(tree, self.file, "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error) or "too deeply nested", (self.file, 1, 1, ""))
        only_imports = all(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body)
        return self._broken_cells[0] if self._broken_cells and only_imports else tree

    @property
    def syntax_errors(self) -> tuple[SyntaxError, ...]:
        """One for each cell that does not parse, or one for the whole script."""
        return self._broken_cells or ((self.tree,) if isinstance(self.tree, SyntaxError) else ())

    @cached_property
    def imports(self) -> frozenset[str]:
        """The modules that it may import, wherever the statement stands, or run with IPython's `%run`."""
        names = imported_names(self.tree) if isinstance(self.tree, ast.Module) else set()
        return frozenset(names.union(map(module_run_by, _RUN.findall(self.source))))

    @property
    def _broken_cells(self) -> tuple[SyntaxError, ...]:
        return tuple(SyntaxError(c.error, (self.file, c.error_line, 1, "")) for c in self.cells if c.error)


def module_run_by(arguments: str) -> str:
    """The module that `%run` runs with these arguments: `tools` for `-i ./lib/tools.py 3`."""
    named = re.search(r"""(?:^|\s)(?:["']([^"']+)["']|([^-\s]\S*))""", arguments)
    return Script((named[1] or named[2]).replace("\\", "/"), "").module if named else ""


def is_script(name: str) -> bool:
    return _SCRIPT_NAME.search(name) is not None


def is_notebook(name: str) -> bool:
    """Browsers add `.json` or `.txt` to a notebook that they download."""
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def scripts_in(files: Mapping[str, bytes]) -> tuple[Script, ...]:
    return tuple(_read(name, files[name]) for name in sorted(files) if is_script(name))


@lru_cache(maxsize=16)
def _read(name: str, data: bytes) -> Script:
    text = decode(data, is_python=not is_notebook(name))
    if text is None:
        return Script(name, "", "script.not-text")
    cells = notebooks.saved_cells(text) if is_notebook(name) else [(True, text)]
    if cells is None:
        return Script(name, "", "script.not-notebook")
    if sum(len(source) + 1 for _, source in cells) > MAX_CHARACTERS + 1:
        return Script(name, "", "script.too-long")
    if is_notebook(name):
        notebook = notebooks.read(cells)
        return Script(name, "\n".join(notebook.lines), "", tuple(notebook.foreign), tuple(notebook.cells))
    script = Script(name, text)
    if syntax.may_need_newer_python(text) and isinstance(error := script.tree, SyntaxError):
        return (
            Script(name, text, "script.newer-python") if syntax.may_need_newer_python(error.text) else script
        )
    return script
