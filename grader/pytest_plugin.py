"""`pytest --grader ASSIGNMENT`. Every run of pytest loads this, so it imports nothing more."""

import os
import sys
from collections.abc import Iterator

import pytest

_RESTART = pytest.StashKey[bool]()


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
    """Keeps pytest from importing the student's code, outside the sandbox, or obeying their settings."""
    options = early_config.known_args_namespace
    if options.grader:
        options.noconftest = True
        added = early_config.getini("addopts")
        is_typed = any(arg.partition("=")[0] == "--grader" for arg in args[len(added) :])
        if is_typed and early_config.inipath and not options.inifilename:  # pytest found a file by itself
            early_config.stash[_RESTART] = True
            for folder in early_config.getini("pythonpath"):
                sys.path.remove(str(folder))
            # No hook comes early enough to prevent this, so only `-c` does.
            for name in (name for name in options.plugins if not name.startswith("no:")):
                if {name, f"-p{name}"} & set(added):
                    raise pytest.UsageError(
                        f"{early_config.inipath} made pytest load `{name}` outside the sandbox. "
                        f"Run `pytest -c {os.devnull} --grader ...`, which reads no settings file."
                    )
        if sys.path[0] == str(early_config.invocation_params.dir):  # as `python -m pytest` puts it
            del sys.path[0]
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    """Starts again without the settings file, which could choose the course or deselect criteria."""
    return (
        pytest.main(["-c", os.devnull, *config.invocation_params.args]) if _RESTART in config.stash else None
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grader"):
        from grader.cli.pytest_session import Checker

        config.pluginmanager.register(Checker(config), "gradewell-checker")
