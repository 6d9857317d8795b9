import pytest

from grader.checks import load_course
from tests.support import ROOT
from tests.watch.cases import OTHERS


@pytest.fixture(scope="session")
def courses():
    """By lab."""
    folders = ROOT / "examples/numerical-methods", ROOT / "examples/cooling", OTHERS
    loaded = list(map(load_course, folders))
    return {lab: course for course in loaded for lab in course.exercises}
