"""What the commands do, for Python programs. See docs/api.md."""

from grader.api.grading import grade

__all__ = ["grade"]
