"""The Python in a submission: `.py` files, the same renamed `.py.txt`, and notebooks. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import msgspec

from grader.model.text import decode

MAX_CHARACTERS = 300_000

_SCRIPT_NAME = re.compile(r"\.(pyw?|py\.txt|ipynb(\.txt|\.json)?)$", re.IGNORECASE)
_MAGIC = re.compile(r"^(\s*)(?:%[a-zA-Z%]|![a-zA-Z.]|pip3? install |[\w.]+\?\??$)")
_TIMED_LINE = re.compile(r"^(\s*)%time\s+")
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")


@dataclass(frozen=True)
class Script:
    file: str  # the name as sent
    source: str  # line numbers in findings refer to this text
    problem: str = ""  # the id of the message that says why the file could not be read
    skipped_cells: tuple[int, ...] = ()  # first lines of notebook cells in another language

    @property
    def module(self) -> str:
        """The name under which another script imports this one."""
        return _SCRIPT_NAME.sub("", PurePosixPath(self.file).name)

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.file)

    @cached_property
    def tree(self) -> ast.Module | SyntaxError:
        """The syntax tree, shared between checks (do not modify it), or the reason why there is none."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(self.source, self.file)
                # Some errors, such as `return` outside a function, show only when compiling.
                compile(tree, self.file, "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error) or "too deeply nested", (self.file, 1, 1, ""))
        return tree

    @cached_property
    def imports(self) -> frozenset[str]:
        """The modules that its `import` statements name, wherever they stand."""
        names: set[str] = set()
        for node in ast.walk(self.tree) if isinstance(self.tree, ast.Module) else ():
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.update([node.module] if node.module else (alias.name for alias in node.names))
        return frozenset(names)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def is_script(name: str) -> bool:
    return _SCRIPT_NAME.search(name) is not None


def is_notebook(name: str) -> bool:
    """Browsers add `.json` or `.txt` to a notebook that they download."""
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def scripts_in(files: Mapping[str, bytes]) -> tuple[Script, ...]:
    return tuple(_read(name, files[name]) for name in sorted(files) if is_script(name))


def _read(name: str, data: bytes) -> Script:
    text = decode(data)
    if text is None:
        return Script(name, "", "script.not-text")
    script = Script(name, text)
    if script.is_notebook:
        try:
            script = _from_notebook(name, msgspec.json.decode(text, type=_Notebook))
        except (msgspec.DecodeError, RecursionError):
            return Script(name, "", "script.not-notebook")
    return Script(name, "", "script.too-long") if len(script.source) > MAX_CHARACTERS else script


def _from_notebook(name: str, notebook: _Notebook) -> Script:
    """Cells end to end, a blank line after each. Prose and IPython's own syntax become comments."""
    lines: list[str] = []
    skipped = []
    for cell in notebook.cells:
        text = "".join(cell.source).strip("\n")
        foreign = text.startswith("%%") and not text.startswith(_PYTHON_CELL_MAGICS)
        if foreign:
            skipped.append(len(lines) + 1)
        for line in text.splitlines():
            if cell.cell_type != "code" or foreign:
                lines.append(f"# {line}".rstrip())
            elif _TIMED_LINE.match(line):
                lines.append(_TIMED_LINE.sub(r"\1", line))
            elif magic := _MAGIC.match(line):
                lines.append(f"{magic[1]}pass  # {line.strip()}" if magic[1] else f"# {line}")
            else:
                lines.append(line)
        lines.append("")
    return Script(name, "\n".join(lines), skipped_cells=tuple(skipped))
