"""Large libraries without the parts that most work never uses, which would take too long to load.

Any use of what is left out is noted in `installer.lacking`. The check then starts again with all of it.
"""

import json
import os
import sys
import tempfile
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.site.browser.installer import LIBRARIES, lack

# Matplotlib's compiled modules and the libraries that it renders with. Its Python is whole, so that it checks
# arguments and builds figures as it always does.
_COMPILED = ("_c_internal_utils", "_image", "_path", "_qhull", "_tri", "ft2font", "backends._backend_agg")
_RENDERING = ("PIL", "kiwisolver", "fontTools", "contourpy")
_NO_FONTS = {"__class__": "FontManager", "_version": "3.11.0", "ttflist": [], "afmlist": []}


class _Absent(type):
    """A name of a module that is left out. It can be imported and named in a signature, but not used."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *_: object, **__: object) -> Any:
        lack("matplotlib")


class _LeftOut(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_left_out = name.removeprefix("matplotlib.") in _COMPILED or name.partition(".")[0] in _RENDERING
        return ModuleSpec(name, self, is_package=True) if is_left_out else None

    def exec_module(self, module: ModuleType) -> None:
        absent = _Absent("Absent", (), {})
        vars(module).update(__getattr__=lambda name: getattr(absent, name), __version__="999", __all__=[])
        if module.__name__ == "matplotlib._path":
            vars(module)["affine_transform"] = _affine_transform
        if module.__name__ == "PIL.Image":
            vars(module)["preinit"] = lambda: None


def _affine_transform(points: Any, matrix: Any) -> Any:
    """The one compiled function without which no axes can be made."""
    return import_module("numpy").asarray(points, float) @ matrix[:2, :2].T + matrix[:2, 2]


def matplotlib() -> None:
    sys.meta_path.insert(0, _LeftOut())
    folder = Path(tempfile.mkdtemp())
    (folder / f"fontlist-v{_NO_FONTS['_version']}.json").write_text(json.dumps(_NO_FONTS))
    os.environ.update(MPLCONFIGDIR=str(folder), MPLBACKEND="agg")


def ipython() -> None:
    """Empties IPython's `__init__`, which would import a whole shell. The judge needs only
    its transformer.
    """
    (LIBRARIES / "IPython" / "__init__.py").write_text("")
