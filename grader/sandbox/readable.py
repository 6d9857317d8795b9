"""Which paths a child may read: Python, its libraries and the system's, except what is hidden."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from grader.sandbox import interpreter

_LINUX = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /usr/share/zoneinfo
    /usr/share/fonts /usr/local/share/fonts /usr/share/matplotlib /dev/urandom /sys/devices/system/cpu
"""
_MACOS = """
    /usr/lib /System/Library /System/Volumes/Preboot/Cryptexes /Library/Fonts /private/var/db/dyld
    /private/var/db/timezone /usr/share/zoneinfo /usr/share/locale /usr/share/icu /dev/urandom /dev/random
    /opt/homebrew/Cellar /usr/local/Cellar
"""


class ReadablePaths(Struct, frozen=True):
    """The readable and the hidden paths. The deepest decides, so a virtual environment inside a hidden folder
    stays readable.
    """

    roots: tuple[Path, ...]
    hidden: tuple[Path, ...]

    def shows(self, path: Path) -> bool:
        for place in (path, *path.parents):
            if place in self.hidden or place in self.roots:
                return place not in self.hidden
        return False

    def grants(self) -> tuple[list[Path], list[Path]]:
        """The paths to read recursively, and the folders that may only be listed, which importing needs.

        Landlock cannot exclude a path, so a folder above a hidden one is granted entry by entry.
        """
        above_hidden = {parent for path in self.hidden for parent in path.parents}
        readable, listable = set(), set()
        pending = list(self.roots)
        while pending:
            path = pending.pop()
            # Granting a link would grant its target, wherever that is.
            if path in self.hidden or path.is_symlink():
                continue
            if path in above_hidden and path.is_dir():
                listable.add(path)
                pending += path.iterdir()
            else:
                readable.add(path)
        return sorted(readable), sorted(listable)


def view(hidden: Iterable[str | os.PathLike[str]]) -> ReadablePaths:
    libraries = interpreter.libraries()
    roots = [
        interpreter.PACKAGE,
        *libraries,
        *interpreter.standard_library(),
        Path(sys.base_prefix, "lib"),
        *map(Path, {"linux": _LINUX, "darwin": _MACOS}.get(sys.platform, "").split()),
    ]
    # An installed course is hidden even if the caller grades another one, or runs from a checkout.
    packages = [interpreter.PACKAGE, *(folder / "grader" for folder in libraries)]
    packages += (folder / "site-packages" / "grader" for folder in interpreter.standard_library())
    courses = [package / "_course" for package in packages if (package / "_course").is_dir()]
    return ReadablePaths(
        tuple(dict.fromkeys(root.resolve() for root in roots if os.access(root, os.R_OK))),
        tuple(dict.fromkeys(Path(path).resolve() for path in (*hidden, *courses))),
    )
