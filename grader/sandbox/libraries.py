"""Imports libraries for children, without the slow steps of which no script makes use."""

import gc
import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from grader.model.lazy import deferred_imports

# scikit-learn and SciPy import these at their top. They take most of the time, and no data set needs them.
_UNDER_SKLEARN = ("numpy.f2py", "numpy.testing", "scipy.special", "scipy.stats", "pandas")


def preload(modules: Collection[str]) -> None:
    gc.disable()  # nearly all that an import makes stays alive
    try:
        for module in modules:
            if module in sys.modules:
                continue
            if module == "matplotlib.pyplot":
                _import_pyplot()
            elif module == "numpy":
                _import_numpy()
            elif module == "sklearn.datasets":
                _import_data_sets()
            else:
                import_module(module)
    finally:
        gc.freeze()
        gc.enable()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        # Import now what the first figure and the first PNG would otherwise import in every child.
        pyplot.switch_backend("agg")
        import_module("PIL.Image").preinit()


def _import_numpy() -> None:
    with _replaced(inspect, "cleandoc", str):  # which only lays out its docstrings
        import_module("numpy")


def _import_data_sets() -> None:
    """The rest of scikit-learn and SciPy is imported only if something uses it."""

    def from_preprocessing(name: str, *arguments: object, **options: object) -> object:
        return getattr(import_module("sklearn.preprocessing"), name)(*arguments, **options)

    # Its data sets take these names from `preprocessing` only to call them. `from` also asks for `__path__`.
    names = ("scale", "normalize", "MultiLabelBinarizer")
    called = {name: partial(from_preprocessing, name) for name in names}
    with deferred_imports(*_UNDER_SKLEARN):
        path = [f"{import_module('sklearn').__path__[0]}/preprocessing"]
        with deferred_imports("sklearn.preprocessing", __path__=path, **called):
            import_module("sklearn.datasets").load_iris()  # the first load imports what reads the files


def _import_pyplot() -> None:
    """Skips half of the work: laying out docstrings and listing each artist's properties in them, and reading
    the metrics of PostScript fonts, of which the list of fonts keeps only the names.
    """
    _import_numpy()
    with deferred_imports("unittest", TestCase=object):  # for a helper of pyparsing's own tests
        inspector = import_module("matplotlib.artist").ArtistInspector
    fonts = import_module("matplotlib._afm") if find_spec("matplotlib._afm") else None
    with (
        deferred_imports("fontTools.agl", "dateutil.parser"),
        _replaced(inspect, "cleandoc", str),
        _replaced(inspector, "get_setters", lambda _: []),
        _replaced(inspector, "get_aliases", lambda _: {}),
        _replaced(fonts, "_parse_char_metrics", lambda _: ({}, {})),
        _replaced(fonts, "_parse_optional", lambda _: ({}, {})),
    ):
        import_module("matplotlib.pyplot")


@contextmanager
def _replaced(owner: object, name: str, quicker: Callable[[Any], object]) -> Iterator[None]:
    """Replaces a function within the block, if the installed release has it."""
    real = getattr(owner, name, None)
    if real:
        setattr(owner, name, quicker)
    try:
        yield
    finally:
        if real:
            setattr(owner, name, real)
