"""Writes a new course: a small sample to edit, or one made from existing tests."""

from pathlib import Path

from grader.author.from_tests import course_from_tests
from grader.author.schema import KINDS, schema_text
from grader.model.errors import UserError
from grader.model.messages import say

_TEMPLATE = Path(__file__).resolve().parents[1] / "course" / "template"


def write_course(folder: Path, tests: Path | None = None) -> list[str]:
    """Overwrites nothing. Returns the exercises for which `tests` held no solution."""
    if tests:
        files, unsolved = course_from_tests(tests)
    else:
        templates = sorted(_TEMPLATE.rglob("*.in"))
        files = {
            path.relative_to(_TEMPLATE).with_suffix("").as_posix(): path.read_bytes() for path in templates
        }
        unsolved = []
    files |= {f"schema/{kind}.json": schema_text(kind).encode() for kind in KINDS}
    if taken := [folder / name for name in ("exercises", *files) if (folder / name).exists()]:
        raise UserError(say("course.exists", path=str(taken[0])))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return unsolved
