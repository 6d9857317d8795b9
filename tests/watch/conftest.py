import pytest

from grader.checks import load_course
from tests.support import ROOT


@pytest.fixture(scope="session")
def methods():
    return load_course(ROOT / "examples" / "numerical-methods")
