"""Makes shuffles keep the order, unless a trial asks otherwise.

The unchanged order is a possible result of a shuffle, and it lets the grader tell which row each turn is at.
"""

import random
import sys
from collections.abc import Callable
from functools import cache, wraps
from types import ModuleType
from typing import Any

import numpy as np
import numpy.random  # here, so that the sandbox loads it once for all its children

from grader.runtime.imports import when_imported
from grader.runtime.loops.recorder import Recorder

# Caps on the recursion limit, since an endless recursion is slow to unwind. A survey allows more, as each
# turn may be a call.
_MOST_FRAMES, _MOST_SURVEYED_FRAMES = 3000, 30_000
_recorders: list[Recorder] = []  # the recorder of the current execution


def keep_order(recorder: Recorder) -> None:
    _recorders[:] = [recorder]
    _install()


@cache
def _install() -> None:
    for name, unshuffled in (("shuffle", _as_it_is), ("sample", _whole_sample)):
        setattr(random.Random, name, _keeping(getattr(random.Random, name), unshuffled, is_method=True))
        setattr(random, name, getattr(vars(random)["_inst"], name))

    # The class is written in C, so only a subclass can be changed.
    class Generator(np.random.Generator):
        shuffle = _keeping(np.random.Generator.shuffle, _as_it_is, is_method=True)
        permutation = _keeping(np.random.Generator.permutation, _in_order, is_method=True)

    def adapt_sklearn(utils: ModuleType) -> None:
        vars(utils)["shuffle"] = _keeping(utils.shuffle, _same_arrays)

    default_rng, set_limit = np.random.default_rng, sys.setrecursionlimit
    vars(np.random).update(
        shuffle=_keeping(np.random.shuffle, _as_it_is),
        permutation=_keeping(np.random.permutation, _in_order),
        default_rng=lambda seed=None: Generator(default_rng(seed).bit_generator),
    )
    vars(sys)["setrecursionlimit"] = wraps(set_limit)(
        lambda limit: set_limit(
            min(limit, _MOST_SURVEYED_FRAMES if _recorders[0].plan.survey else _MOST_FRAMES)
        )
    )
    when_imported("sklearn.utils", adapt_sklearn)


def _keeping(real: Callable[..., Any], unshuffled: Callable[..., Any], *, is_method: bool = False) -> Any:
    @wraps(real)
    def shuffle(*arguments: Any, **options: Any) -> Any:
        recorder = _recorders[0]
        kept = unshuffled(*arguments[is_method:], **options)
        if kept is not NotImplemented:
            recorder.record.shuffled = True
            trial = recorder.plan.trial
            if not (trial and trial.shuffle and recorder.past_breakpoint):
                return kept
        return real(*arguments, **options)

    return shuffle


def _as_it_is(x: Any, *_: Any, **__: Any) -> Any:
    """Leaves `x` unshuffled. If it cannot be shuffled in place, the real function is called, and raises."""
    return None if hasattr(x, "__setitem__") else NotImplemented


def _whole_sample(population: Any, k: int, counts: Any = None) -> Any:
    return list(population) if k == len(population) and counts is None else NotImplemented


def _in_order(x: Any, *_: Any, **__: Any) -> Any:
    return np.arange(x) if np.ndim(x) == 0 else np.array(x)


def _same_arrays(*arrays: Any, n_samples: int | None = None, **_: Any) -> Any:
    return NotImplemented if n_samples else list(arrays) if len(arrays) > 1 else arrays[0]
