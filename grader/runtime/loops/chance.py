"""Makes executions repeatable: seeded draws, no waiting, and shuffles that keep the order unless asked."""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.runtime.loops.recorder import Recorder

_REAL: dict[tuple[Any, str], Any] = {}


def tame(recorder: Recorder) -> None:
    """Keeping the order is one outcome of a shuffle, and it lets the grader tell which row a turn is at."""
    trial = recorder.plan.trial

    def shuffler(real: Callable[..., Any], unshuffled: Callable[..., Any]) -> Callable[..., Any]:
        def shuffle(*arguments: Any, **options: Any) -> Any:
            kept = unshuffled(*arguments, **options)
            if kept is not NotImplemented:
                recorder.record.shuffled = True
                if not (trial and trial.shuffle and recorder.past_door):
                    return kept
            return real(*arguments, **options)

        return shuffle

    class Seeded:
        """A generator that the script makes for itself."""

        def __init__(self, real: Any) -> None:
            self._real = real

        def __getattr__(self, name: str) -> Any:
            real = getattr(self._real, name)
            return shuffler(real, _UNSHUFFLED[name]) if name in _UNSHUFFLED else real

    def replace(owner: Any, name: str, make: Callable[[Any], Any]) -> None:
        setattr(owner, name, make(_REAL.setdefault((owner, name), getattr(owner, name))))

    for owner, name in (
        (random, "shuffle"),
        (random, "sample"),
        (np.random, "shuffle"),
        (np.random, "permutation"),
    ):
        replace(owner, name, lambda real, name=name: shuffler(real, _UNSHUFFLED[name]))  # type: ignore[misc]
    if "sklearn.utils" in sys.modules:
        replace(sys.modules["sklearn.utils"], "shuffle", lambda real: shuffler(real, _same_arrays))
    replace(np.random, "default_rng", lambda real: lambda seed=None: Seeded(real(seed or 0)))
    replace(random, "Random", lambda real: lambda seed=None: Seeded(real(seed or 0)))
    replace(random, "seed", lambda real: lambda seed=None: real(seed or 0))
    replace(time, "sleep", lambda _: lambda seconds: None)
    replace(sys, "setrecursionlimit", lambda real: lambda limit: real(min(limit, 3000)))
    random.seed(0)
    np.random.seed(0)


def _same_arrays(*arrays: Any, **_: Any) -> Any:
    return list(arrays) if len(arrays) > 1 else arrays[0]


_UNSHUFFLED: dict[str, Callable[..., Any]] = {
    "shuffle": lambda x, **_: None,
    "sample": lambda population, k: list(population) if k == len(population) else NotImplemented,
    "permutation": lambda x: np.arange(x) if np.ndim(x) == 0 else np.array(x),
}
