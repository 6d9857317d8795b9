import compileall
import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from grader.sandbox.interpreter import GC_THRESHOLD

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.set_threshold(GC_THRESHOLD)


def pytest_configure(config):
    """Examples are cached for all the processes of a run, and not in the user's own folder."""
    os.environ["GRADER_CACHE"] = str(config.rootpath / ".pytest_cache" / "gradewell")
    if not hasattr(config, "workerinput"):  # or, where Python writes no bytecode, each child would compile it
        for package in ("grader", "exercises", "reference"):
            compileall.compile_dir(config.rootpath / package, quiet=2)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "corpus"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def corpus():
    """The labelled corpus, which is other people's material and lies outside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the labelled corpus is not beside the project, in ../shared/corpus")
    return folder


@pytest.fixture(scope="session")
def course():
    from grader.checks import load_course

    return load_course()


@pytest.fixture(scope="session")
def sandbox(course):
    from grader.grading.plan import Plan
    from tests.support import CONFINES

    with Plan(course.root, "", unconfined=not CONFINES).sandbox(course) as box:
        yield box


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.support import installed

    path = installed("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
