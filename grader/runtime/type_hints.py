"""Evaluates a script's annotations only where something may read them. One that raises stays as text.

So a name may be used before its definition, as from Python 3.14, whatever the grader's own Python.
"""

import __future__

import ast
import builtins
import re
from collections.abc import Callable, Sequence

from grader.model.syntax import walk
from grader.runtime.protocol import Source

_HOOK = "__annotation__"
_READS = re.compile(r"__annotations__|[._]annotation\b|get_annotations|\bfields\(")
_POSTPONED = re.compile(r"^from __future__ import .*annotations", re.MULTILINE)
_evaluated: set[str] = set()  # files


def choose(sources: Sequence[Source], *, are_read: bool = False) -> None:
    """Call it before compiling. The annotations `are_read` if code other than the scripts may do so."""
    are_read = are_read or any(_READS.search(source.text) for source in sources)
    _evaluated.clear()
    _evaluated.update(source.file for source in sources if are_read and not _POSTPONED.search(source.text))


def prepare(body: list[ast.stmt], file: str) -> int:
    """Rewrites the annotations if need be, and returns the flags with which to compile them."""
    if file not in _evaluated:
        return __future__.annotations.compiler_flag
    vars(builtins)[_HOOK] = _value
    for node in walk(*body):
        field = "returns" if hasattr(node, "returns") else "annotation"
        if (hint := getattr(node, field, None)) and not isinstance(hint, ast.Starred):
            later = ast.Lambda(ast.arguments([], [], None, [], [], None, []), hint)
            call = ast.Call(ast.Name(_HOOK, ast.Load()), [later, ast.Constant(ast.unparse(hint))], [])
            setattr(node, field, ast.fix_missing_locations(ast.copy_location(call, hint)))
    return 0


def _value(hint: Callable[[], object], text: str) -> object:
    try:
        return hint()
    except Exception:
        return text
