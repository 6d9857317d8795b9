import pytest

from grader.checks import load_course
from tests.support import ROOT


@pytest.fixture(scope="session")
def courses():
    """By lab."""
    loaded = [load_course(ROOT / "examples" / name) for name in ("numerical-methods", "cooling")]
    return {lab: course for course in loaded for lab in course.exercises}
