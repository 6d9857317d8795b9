"""`pytest --grader ASSIGNMENT`. Every run of pytest loads this, so it imports nothing more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gradewell")
    group.addoption(
        "--grader",
        metavar="ASSIGNMENT",
        help="Instead of tests, check the given paths (by default this folder), with a test per criterion.",
    )
    group.addoption(
        "--grader-course", metavar="PATH", help="A course or a pack. By default, the bundled one."
    )
    group.addoption("--grader-variant", metavar="N", help="The variant that the work answers.")
    group.addoption("--grader-lang", choices=["en", "fr"], help="By default, the system's language.")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A submission's `conftest.py` is student code, and pytest would import it outside the sandbox."""
    if early_config.known_args_namespace.grader:
        early_config.known_args_namespace.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grader"):
        from grader.cli.pytest_session import Checker

        config.pluginmanager.register(Checker(config), "gradewell-checker")
