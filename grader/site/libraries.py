"""Pyodide and the wheels that a site loads: which releases, where they are, and how to get a copy.

`pins.json` has each file with its BLAKE2b-256 digest, from which PyPI also makes the file's address.
"""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from grader.model.errors import UserError
from grader.model.messages import say

PYODIDE, PYTHON = "314.0.7", "3.14"
PYODIDE_HOME = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_WHEEL_HOME = "https://files.pythonhosted.org/packages/"


class Pin(msgspec.Struct, frozen=True):
    file: str
    blake2: str
    modules: tuple[str, ...] = ()  # those of a wheel; Pyodide's own files have none

    @property
    def address(self) -> str:
        digest = self.blake2
        return f"{_WHEEL_HOME}{digest[:2]}/{digest[2:4]}/{digest[4:]}/{self.file}"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.file
        return (
            path.is_file() and hashlib.blake2b(path.read_bytes(), digest_size=32).hexdigest() == self.blake2
        )


@cache
def pins() -> tuple[Pin, ...]:
    return msgspec.json.decode(Path(__file__).with_name("pins.json").read_bytes(), type=tuple[Pin, ...])


def fill(folder: Path) -> None:
    """Gets whatever the folder lacks, with npm and pip."""
    folder.mkdir(parents=True, exist_ok=True)
    lacking = [pin for pin in pins() if not pin.is_in(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        if own := [pin for pin in lacking if not pin.modules]:
            _run("npm", [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE}"], scratch)
            with tarfile.open(Path(scratch, f"pyodide-{PYODIDE}.tgz")) as archive:
                for pin in own:
                    if member := archive.extractfile(f"package/{pin.file}"):
                        Path(scratch, pin.file).write_bytes(member.read())
        if wheels := [pin.file.removesuffix(".whl").split("-") for pin in lacking if pin.modules]:
            # pip prefers the first platform that suits: a wheel that is pure Python must not come compiled.
            for platform in {wheel[-1].split(".")[0] for wheel in wheels}:
                wanted = [f"{w[0]}=={w[1]}" for w in wheels if w[-1].split(".")[0] == platform]
                options = [
                    "--no-deps",
                    "--only-binary=:all:",
                    "--python-version",
                    PYTHON,
                    "--platform",
                    platform,
                ]
                _run("pip", [sys.executable, "-m", "pip", "download", *options, *wanted], scratch)
        for pin in lacking:
            if not pin.is_in(Path(scratch)):
                raise UserError(say("site.not-as-pinned", file=pin.file))
            shutil.copyfile(Path(scratch, pin.file), folder / pin.file)


def files_in(folder: Path) -> list[Path]:
    """The pinned files of a filled folder, and any of Pyodide's distribution that were added to it."""
    lock = msgspec.json.decode((folder / "pyodide-lock.json").read_bytes())
    names = {pin.file for pin in pins()} | {package["file_name"] for package in lock["packages"].values()}
    return [folder / name for name in sorted(names) if (folder / name).is_file()]


def _run(tool: str, command: Sequence[str], folder: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        problem = getattr(error, "stderr", "") or str(error)
        raise UserError(say("site.not-fetched", tool=tool, problem=problem.strip()[-400:])) from error
