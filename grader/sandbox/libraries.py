"""Imports libraries for children, without the slow steps of which no script makes use."""

import gc
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from grader.model.lazy import deferred_imports

# scikit-learn imports these at its top. They take half its time, and its data sets need neither.
_UNDER_SKLEARN = ("scipy.stats", "pandas")


def preload(modules: Collection[str], few_children: bool = False) -> None:
    """With `few_children`, what few scripts use is left for each child to import if it must."""
    gc.disable()  # nearly all that an import makes stays alive
    try:
        for module in modules:
            if module in sys.modules:
                continue
            if module == "matplotlib.pyplot":
                _import_pyplot()
            elif few_children and module == "sklearn.datasets":
                with deferred_imports(*_UNDER_SKLEARN):
                    import_module(module)
            else:
                import_module(module)
    finally:
        gc.freeze()
        gc.enable()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        # Import now what the first figure and the first PNG would otherwise import in every child.
        pyplot.switch_backend("agg")
        import_module("PIL.Image").preinit()


def _import_pyplot() -> None:
    """Skips half of the work: listing each artist's properties in its docstrings, and reading the metrics of
    PostScript fonts, of which the list of fonts keeps only the names.
    """
    inspector = import_module("matplotlib.artist").ArtistInspector
    fonts = import_module("matplotlib._afm") if find_spec("matplotlib._afm") else None
    with (
        _returning([], inspector, "get_setters"),
        _returning(({}, {}), fonts, "_parse_char_metrics"),
        _returning(({}, {}), fonts, "_parse_optional"),
    ):
        import_module("matplotlib.pyplot")


@contextmanager
def _returning(result: Any, owner: object, name: str) -> Iterator[None]:
    """Within the block, this function does nothing, if the installed release has it."""
    real = getattr(owner, name, None)
    if real:
        setattr(owner, name, lambda *_: result)
    try:
        yield
    finally:
        if real:
            setattr(owner, name, real)
