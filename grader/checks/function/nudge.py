"""Never imported here: `boundaries` lays its text beside a copy of the reference, in the sandbox."""

from typing import Any

_ERROR = 1e-12  # far above a rounding error, and far below any tolerance


def nudge(value: Any, sign: int, always: bool) -> Any:
    """A float moved as another order of operations might move it.

    Whole numbers, halves and the like come out exact in any order, unless the inputs were not: `always`.
    """
    if isinstance(value, float):
        is_inexact = always or not (value * 1024).is_integer()
    else:
        is_inexact = always and getattr(getattr(value, "dtype", None), "kind", "") == "f"
    return value + sign * _ERROR * (abs(value) + 0.01) if is_inexact else value
