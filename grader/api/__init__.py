"""What the commands do, for Python programs. See docs/reference/python.md.

Each function is imported on first use, so that importing this package costs little.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from grader.model.errors import UserError
from grader.model.messages import Translator

if TYPE_CHECKING:
    from grader.api.checking import check
    from grader.api.decisions import decide, merge
    from grader.api.grading import grade
    from grader.api.terms import term
    from grader.api.verifying import verify

_MODULES = {
    "grade": "grading",
    "check": "checking",
    "verify": "verifying",
    "decide": "decisions",
    "merge": "decisions",
    "term": "terms",
}

__all__ = ["Translator", "UserError", "check", "decide", "grade", "merge", "term", "verify"]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
