"""`pytest --grader ASSIGNMENT`. Every run of pytest loads this, so it imports nothing more."""

import os
from collections.abc import Iterator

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


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> Iterator[None]:
    """Keeps pytest from importing a `conftest.py`. `pytest_start` has kept it from reading a settings file,
    except under `pytest.main`.
    """
    options = early_config.known_args_namespace
    if options.grader:
        options.noconftest = True
        typed = args[len(early_config.getini("addopts")) :]
        is_typed = any(arg.partition("=")[0] == "--grader" for arg in typed)
        if is_typed and early_config.inipath and not options.inifilename:
            raise pytest.UsageError(
                f"{early_config.inipath} may be the student's. Add `-c {os.devnull}`, to read no settings."
            )
    return (yield)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grader"):
        from grader.cli.pytest_session import Checker

        config.pluginmanager.register(Checker(config), "gradewell-checker")
