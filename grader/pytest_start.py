"""Keeps `pytest --grader` from importing the submission's code, outside the sandbox, as it starts.

pytest obeys the settings file that it finds, which can name a plugin, before it loads any installed plugin.
So this module is imported earlier still, as Python starts, by `pytest_start.pth` in the folder of installed
packages. Other packages may not be importable yet.
"""

import os
import sys


def _leave_out_this_folder(event: str, _: object) -> None:
    """`python -m` has just put it first on the path, where its scripts would hide pytest's own modules."""
    if event == "cpython.run_module" and sys.argv[0] == "-m" and not sys.flags.safe_path:
        del sys.path[0]


if any("pytest" in word or "py.test" in word for word in sys.orig_argv):
    # The user's own options come later, and so prevail. A cache in the submission could link to any file.
    # Rewriting assertions would compile the grader again, and warn that it is imported already.
    _OPTIONS = f"-c {os.devnull} --rootdir=. -pno:cacheprovider --assert=plain"
    os.environ["PYTEST_ADDOPTS"] = f"{_OPTIONS} {os.environ.get('PYTEST_ADDOPTS', '')}"
    sys.addaudithook(_leave_out_this_folder)
