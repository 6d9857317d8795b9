"""How to start a Python that has the grader's libraries and nothing else from the grader's environment."""

import json
import os
import site
import sys
import sysconfig
from pathlib import Path

import msgspec

PACKAGE = Path(__file__).resolve().parent.parent

# The order of a set, and of the terms of a sum, must not change from one process to the next.
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
REPEATABLE = {**dict.fromkeys(_THREADS, "1"), "PYTHONHASHSEED": "0"}
# Replies are many small lists without cycles, which the collector keeps scanning at its default threshold of
# 700.
GC_THRESHOLD = 50_000
FONT_CACHE = ".matplotlib"  # in the home folder

# The package is loaded by path: in a checkout, its parent folder holds the solutions.
_BOOTSTRAP = """
import gc
gc.disable()  # until the libraries are loaded
import importlib, importlib.util, json, sys
package, libraries, entry = json.loads(sys.argv.pop())
sys.path += [folder for folder in libraries if folder not in sys.path]
spec = importlib.util.spec_from_file_location("grader", package)
sys.modules["grader"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["grader"])
importlib.import_module(entry).main()
"""


def libraries() -> list[Path]:
    """Folders of installed packages. Not all of `sys.path`, which may hold the user's own folders."""
    installed = {*site.getsitepackages(), site.getusersitepackages(), str(Path(msgspec.__file__).parents[1])}
    resolved = {Path(folder).resolve() for folder in installed}
    return [folder for entry in sys.path if (folder := Path(entry).resolve()) in resolved]


def standard_library() -> list[Path]:
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    return [Path(sysconfig.get_path(name, vars=base)) for name in ("stdlib", "platstdlib")]


def command(entry: str) -> list[str]:
    """Runs `main` of the module `entry`."""
    python = sys.executable
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the process that must be measured and killed.
        python = getattr(sys, "_base_executable", python)
    arguments = [str(PACKAGE / "__init__.py"), [str(folder) for folder in libraries()], entry]
    return [python, "-s", "-P", "-c", _BOOTSTRAP, json.dumps(arguments)]


def environment(home: Path) -> dict[str, str]:
    # Without these, some builds of Python do not find their own shared libraries.
    needed = ("SYSTEMROOT", "WINDIR", "PATH") if sys.platform == "win32" else ("LD_LIBRARY_PATH",)
    return {
        "PATH": os.defpath,
        **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), "student"),
        **{name: os.environ[name] for name in needed if name in os.environ},
        **REPEATABLE,
        **home_variables(str(home)),
        "JOBLIB_MULTIPROCESSING": "0",
        "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
        "MPLBACKEND": "agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",  # listing them takes seconds, and no verdict depends on a font
        "PYTHONUTF8": "1",
        "TZ": "UTC",
    }


def home_variables(home: str) -> dict[str, str]:
    names = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
    return {**dict.fromkeys(names, home), "MPLCONFIGDIR": f"{home}{os.sep}{FONT_CACHE}"}
