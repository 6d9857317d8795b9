"""What the commands do, for Python programs. See docs/api.md.

Each function is imported on first use, so that importing this package costs nothing.
"""

from importlib import import_module
from typing import Any

_MODULES = {"grade": "grading", "check": "checking", "verify": "verifying", "decide": "decisions"}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
