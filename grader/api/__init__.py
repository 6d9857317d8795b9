"""What the commands do, for Python programs. See docs/reference/python.md.

Each function is imported on first use, so that importing this package costs little.
"""

from typing import TYPE_CHECKING

from grader.model.errors import UserError
from grader.model.lazy import imported_on_use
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
__getattr__ = imported_on_use(__name__, _MODULES)
