"""What notebooks, and scripts exported from them, expect of IPython while they run."""

from __future__ import annotations

import errno
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.model.notebooks import WRAPPERS, Cell
from grader.model.scripts import Script, module_run_by
from grader.runtime.errors import Missing
from grader.runtime.imports import when_imported
from grader.runtime.protocol import Source

if TYPE_CHECKING:
    from grader.runtime.loader import LoadedProgram, Names

# A bare `get_ipython()` does not match: scripts use it to find out whether they run in a notebook.
USES_SHELL = re.compile(r"get_ipython\(\)\.(run_\w+_magic|magic|system|getoutput)\(")


class IPythonStandIn:
    """Stands in for `get_ipython()`. Commands that cannot affect the program do nothing."""

    def __init__(self, program: LoadedProgram, source: Source, names: Names) -> None:
        self._program, self._source, self._names = program, source, names

    def install(self) -> None:
        self._names["get_ipython"] = lambda: self
        when_imported("IPython", lambda module: setattr(module, "get_ipython", lambda: self))
        lines = self._source.text.split("\n")
        for cell in self._source.cells:
            if cell.writes:
                # Blank lines in front keep its line numbers those of the notebook.
                self._add_script(cell.writes, "\n" * cell.first + "\n".join(lines[cell.first : cell.last]))

    def run_line_magic(self, name: str, line: str) -> Missing | None:
        if name == "run":
            if not (source := self._program.importer.find(module := module_run_by(line))):
                raise ModuleNotFoundError(f"File `{line}` not found", name=module)
            self._program.execute(source, self._names)
        elif name == "pylab":
            exec("from pylab import *; import numpy, numpy as np, matplotlib.pyplot as plt", self._names)
        elif name == "env" and (setting := re.fullmatch(r"(\w+)(?: *= *| +)(.*)", line.strip())):
            os.environ[setting[1]] = setting[2]
        elif name in WRAPPERS:
            self.run_cell_magic(name, "", line)
        return self.getoutput(f"%{name}")

    def magic(self, line: str) -> Missing | None:
        name, _, rest = line.lstrip("%").partition(" ")
        return self.run_line_magic(name, rest)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in WRAPPERS:
            self._program.execute(Source(self._source.file, (), body), self._names)
        elif name in ("writefile", "file") and line.split():
            *options, file = (word.strip("'\"") for word in line.split())
            if file.endswith(".py"):
                self._add_script(file, body)
            with Path(file).open("a" if {"-a", "--append"} & set(options) else "w") as stream:
                stream.write(body)

    def system(self, command: str) -> None:
        if script := re.match(r"\s*python3? +(\S+\.py)\b", command):
            self.run_line_magic("run", script[1])

    def getoutput(self, command: str) -> Missing:
        return Missing(PermissionError(errno.EPERM, f"`{command}` is not run here"))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.getoutput(name)

    def _add_script(self, file: str, text: str) -> None:
        self._program.importer.add(Source(self._source.file, Script(file, "").import_names, text))


def is_used(source: Source, cell: Cell) -> bool:
    """Whether the notebook imports or runs the script that `cell` writes. If not, the cell itself is run."""
    name = re.escape(Script(cell.writes, "").module)
    return bool(re.search(rf"^\s*(import |from |get_ipython\().*\b{name}\b", source.text, re.MULTILINE))


def broken(source: Source, cell: Cell, names: Names) -> SyntaxError:
    """The error of a cell that does not parse. What it would have defined raises that error when used."""
    error = SyntaxError(cell.error, (source.file, cell.error_line, 1, ""))
    text = "\n".join(source.text.split("\n")[cell.first - 1 : cell.last])
    for name in re.findall(r"^# +(?:def|class) +(\w+)", text, re.MULTILINE):
        names.setdefault(name, Missing(error))
    return error
