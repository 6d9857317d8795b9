"""Installs each library when it is first imported. It runs before any is installed, so it uses none."""

import hashlib
import io
import json
import shutil
import sys
import sysconfig
import zipfile
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from importlib.abc import MetaPathFinder
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

LIBRARIES = Path(sysconfig.get_path("purelib"))
ENGINE = Path(__file__).parents[3]
_UNUSED = ("/tests/", "/fonts/", "/sample_data/", "/images/", "/include/", ".pyi", "-linux-gnu.so", ".a")

lacking: set[str] = set()  # the libraries that were wanted and could not be had, or only in part


def wait(promise: Any) -> Any:
    """Suspends Python until JavaScript has the result. The browser must have JSPI."""
    return import_module("pyodide.ffi").run_sync(promise)


def lack(library: str) -> NoReturn:
    lacking.add(library)
    raise ModuleNotFoundError(f"No module named {library!r}", name=library)


class Installer(MetaPathFinder):
    """An import hook that finds nothing itself, but installs a library where the usual finders will find it.

    `worker` is the object of python.js. Libraries named `in_full` come whole from Pyodide's distribution,
    rather than cut down as in `light` and `data_sets`.
    """

    def __init__(self, worker: Any, in_full: Sequence[str]) -> None:
        self._worker = worker
        pinned: list[dict[str, Any]] = json.loads(worker.wheels)
        wheels = (wheel for wheel in pinned if not set(wheel["modules"]) & set(in_full))
        self._wheels = {module: wheel for wheel in wheels for module in wheel["modules"]}
        self._distributed: dict[str, str] = json.loads(worker.distributed)
        self._has_light_sklearn = "sklearn" not in in_full and (ENGINE / "light").is_dir()

    def offers(self, module: str) -> bool:
        return module in self._wheels or module in self._distributed or (LIBRARIES / module).exists()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.startswith("sklearn.") and name != "sklearn.datasets" and self._has_light_sklearn:
            lack("sklearn")
        if path is not None or (name not in self._wheels and name not in self._distributed):
            return
        importer = _importer()
        if importer.f_globals.get("__name__") in ("grader.runtime.client", "grader.runtime.loader"):
            return  # they only ask what is installed
        if wheel := self._wheels.get(name):
            self._unpack(name, wheel)
        elif name == "sklearn" and self._has_light_sklearn:
            shutil.copytree(ENGINE / "light" / name, LIBRARIES / name, dirs_exist_ok=True)
        elif importer.f_code.co_filename.startswith(("/lib/", "<frozen")) and name != "tzdata":
            return  # a library's optional import, which that of `zoneinfo` only seems to be
        elif not (self._worker.canWait and wait(self._worker.load(self._distributed[name]))):
            lack(name)
        self._distributed.pop(name, None)
        invalidate_caches()

    def _unpack(self, name: str, wheel: dict[str, Any]) -> None:
        if not (LIBRARIES / name).exists() and not (LIBRARIES / f"{name}.py").exists():
            fetched = self._worker.fetch(wheel["address"], name)
            data = fetched.to_bytes() if fetched else b""
            if hashlib.blake2b(data, digest_size=32).hexdigest() != wheel["blake2"]:
                lack(name)
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                used = (each for each in archive.namelist() if not _is_unused(each))
                archive.extractall(LIBRARIES, used)
        if adapt := {"matplotlib": "matplotlib", "IPython": "ipython"}.get(name):
            getattr(import_module("grader.site.browser.light"), adapt)()
        for module in wheel["modules"]:
            del self._wheels[module]


def _is_unused(member: str) -> bool:
    return any(part in member if part.endswith("/") else member.endswith(part) for part in _UNUSED)


def _importer() -> FrameType:
    frame = sys._getframe(2)
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return frame


def start(worker: Any, in_full: str) -> Installer:
    sys.meta_path.insert(0, installer := Installer(worker, json.loads(in_full)))
    return installer
