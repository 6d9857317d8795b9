"""A helper for nudged copies of the reference. It is never imported here: `boundaries` sends its text to the
sandbox.
"""

from typing import Any

_ERROR = 1e-12  # far above a rounding error, and far below any tolerance


def nudge(value: Any, sign: int, always: bool) -> Any:
    """Moves a float slightly, as a different order of operations might.

    Whole numbers, halves and the like are exact in any order, so they are left alone unless `always` says
    that the inputs were inexact.
    """
    if isinstance(value, float):
        is_inexact = always or not (value * 1024).is_integer()
    else:
        is_inexact = always and getattr(getattr(value, "dtype", None), "kind", "") == "f"
    return value + sign * _ERROR * (abs(value) + 0.01) if is_inexact else value
