"""A notebook as one Python listing, with its cells end to end. Nothing is run.

Prose, cells in another language and IPython's commands become comments, unless they affect the program.
"""

import ast
import re
import warnings
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import msgspec

from grader.model.syntax import parse

# IPython scans a cell again for each magic command in it. This bounds the characters scanned per notebook.
_MOST_TRANSFORMED = 2_000_000
WRAPPERS = ("time", "capture", "prun")  # commands that run the Python given to them, once
_INSTALL = re.compile(r"^([ \t]*)(?=(?:pip3?|conda) install )", re.MULTILINE)
_COMMAND = re.compile(r"(\s*)(.+ = *)?get_ipython\(\)\.(run_line_magic|system|getoutput)(\(.*\))")


class Cell(msgspec.Struct, frozen=True):
    """A cell of Python, by its lines in the listing."""

    first: int
    last: int
    writes: str = ""  # the script that it saves with `%%writefile`
    error: str = ""  # why it does not parse; its lines are then comments
    error_line: int = 0
    number: int = 0  # from 1, among all the notebook's cells
    is_captured: bool = False  # a bare `%%capture` keeps what it prints off the screen


class Notebook(msgspec.Struct):
    lines: list[str] = []
    cells: list[Cell] = []
    foreign: list[int] = []  # the first line of each cell in another language


class _SavedCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Saved(msgspec.Struct):
    cells: list[_SavedCell] | None = None


def saved_cells(text: str) -> list[tuple[bool, str]] | None:
    """For each cell, whether it is code, and its text. None if `text` is not a notebook."""
    try:
        cells = msgspec.json.decode(text, type=_Saved).cells
        if cells is None:  # a format before 4
            nbformat: Any = import_module("nbformat")
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                cells = msgspec.convert(nbformat.convert(nbformat.reader.reads(text), 4), _Saved).cells or []
    except Exception:  # nbformat raises errors of many types on what is not a notebook
        return None
    texts = (re.sub(r"\r\n?", "\n", "".join(cell.source)).rstrip("\n") for cell in cells)
    return [(cell.cell_type == "code", text) for cell, text in zip(cells, texts, strict=True)]


def read(cells: list[tuple[bool, str]]) -> Notebook:
    reader = Reader()
    for number, (is_code, text) in enumerate(cells, 1):
        reader.notebook.lines += reader.code(text, number) if is_code and text else _comments(text)
        reader.notebook.lines.append("")
    return reader.notebook


def as_typed(listing: str, cells: Iterable[Cell]) -> str:
    """The listing with the cells that do not parse as they were typed, and not as comments."""
    lines = listing.split("\n")
    for cell in (cell for cell in cells if cell.error):
        lines[cell.first - 1 : cell.last] = (line[2:] for line in lines[cell.first - 1 : cell.last])
    return "\n".join(lines)


class Reader:
    """Turns cells into Python, with one bound on the work for all of them."""

    def __init__(self) -> None:
        self.notebook = Notebook()
        self._allowance = _MOST_TRANSFORMED

    def code(self, text: str, number: int = 0) -> list[str]:
        """Converts a code cell to as many lines of Python as it has, so that line numbers are kept."""
        first = len(self.notebook.lines) + 1
        heading, body, writes = list[str](), text, ""
        if text.lstrip().startswith("%%"):
            command, _, body = text.lstrip().partition("\n")
            name, *options = command[2:].split() or [""]
            heading = [""] * (text.count("\n") - text.lstrip().count("\n")) + [f"# {command}".rstrip()]
            if name in ("writefile", "file") and options and options[-1].strip("'\"").endswith(".py"):
                writes = options[-1].strip("'\"")
            elif name in ("writefile", "file"):
                arguments = name, " ".join(options), body + "\n"
                self.notebook.cells.append(Cell(first, first, number=number))
                return [f"get_ipython().run_cell_magic{arguments!r}", *_comments(text)[1:]]
            elif name not in WRAPPERS:
                self.notebook.foreign.append(first + len(heading) - 1)
                return heading + _comments(body)
        python, error = body, _syntax_error(body)
        if error and not writes:
            python = self._as_python(body)
            error = error if python == body else _syntax_error(python)
        lines = heading + (_comments(body) if error else python.split("\n") if body else [])
        last = first + len(lines) - 1
        line = min(first + len(heading) + (error.lineno or 1) - 1, last) if error else 0
        is_captured = heading[-1:] == ["# %%capture"]
        self.notebook.cells.append(
            Cell(first, last, writes, error.msg if error else "", line, number, is_captured)
        )
        return lines

    def _as_python(self, text: str) -> str:
        """Applies IPython's transformer, which removes prompts and the common indent and turns magics into
        calls.
        """
        typed = _INSTALL.sub(r"\1%", text)
        self._allowance -= len(text) * sum(map(typed.count, "%!?"))
        if self._allowance < 0 or not re.search(r"(?m)[%!?]|\A\s|^\s*(>>>|In \[|[,;/])", typed):
            return text
        transformer = import_module("IPython.core.inputtransformer2").TransformerManager()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                made = transformer.transform_cell(typed).split("\n")[:-1]
        except Exception:  # it gives up on some cells that do not parse
            return text
        written = text.split("\n")
        blank = next((number for number, line in enumerate(written) if line.strip()), 0)
        made = [""] * blank + made + [""] * len(written)
        return "\n".join(map(_plainer, made, written))


def _plainer(made: str, written: str) -> str:
    """Simplifies a line that IPython's transformer `made` from the `written` one.

    A magic such as `%time` is replaced by the Python that it wraps, and one with no effect by a comment.
    """
    if made == written or not (command := _COMMAND.fullmatch(made)):
        return made
    indent, target, method = command[1], command[2] or "", command[3]
    try:
        arguments = ast.literal_eval(command[4])
    except (SyntaxError, ValueError):
        return made
    name, rest = arguments if method == "run_line_magic" else ("!", arguments)
    if name in WRAPPERS and not _syntax_error(target + rest):
        return str(indent + target + rest)
    if (
        target
        or name in ("run", "pylab", "env")
        or (name == "!" and re.match(r"\s*python3? +\S+\.py\b", rest))
    ):
        return made
    return f"{indent}pass  # {written.strip()}" if indent else f"# {written}"


def _comments(text: str) -> list[str]:
    return [f"# {line}".replace("\0", "").rstrip() for line in text.splitlines()]


def _syntax_error(code: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(parse(code, "cell"), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "too deeply nested")
    return None
