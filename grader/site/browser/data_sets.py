"""Stands in for `sklearn.datasets`, since loading scikit-learn and SciPy takes longer than a whole check.

It holds what the instructor's scikit-learn returned when the site was written.
"""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from grader.model.values import unpack
from grader.site.browser.installer import lack


class Bunch(dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    __setattr__ = dict.__setitem__


def _load(file: Path, *, return_X_y: bool = False, **options: object) -> Any:  # noqa: N803
    if options not in ({}, {"as_frame": False}):
        lack("sklearn")
    bunch = Bunch(unpack(msgspec.json.decode(file.read_bytes())))
    return (bunch.data, bunch.target) if return_X_y else bunch


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    if name.startswith(("load_", "make_", "fetch_")):
        return lambda *_, **__: lack("sklearn")
    return lack("sklearn")


_files = list(Path(__file__).parent.glob("load_*.json"))
globals().update({file.stem: partial(_load, file) for file in _files})
__all__ = [file.stem for file in _files]
