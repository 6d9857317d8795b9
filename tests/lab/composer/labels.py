"""The verdicts that a recipe earns. None: fair instructors could disagree, or construction cannot tell."""

from .datasets import GATES, IRISES
from .recipe import CATALOGUE, UNTRAINED, Recipe

BEHAVIOURAL = ("learning", "errors_shown", "stopping", "figure")

# With these, v0 may never end, even on separable data.
MAY_HANG = (
    "flipped-sign",
    "bias-not-updated",
    "input-not-used",
    "two-inputs-only",
    "wrong-index",
    "one-sided-update",
)
WRONG_RULES = (*MAY_HANG, "strict-threshold", "last-example-skipped", "batch-update")


def expected(recipe: Recipe) -> dict[str, str | list[str] | None]:
    """The verdict on each criterion, "pass", "fail" or None, and the names of the experiments."""
    has_functions = (
        recipe.home != "top"
        or recipe.driver == "main"
        or recipe.output == "function"
        or recipe.plot in ("function", "each-pass", "never-called")
    )
    met = {
        "header": recipe.header in ("comment", "docstring"),
        "comments": recipe.comments in ("docstring", "below", "above", "prose") if has_functions else None,
        "types": recipe.types == "full" if has_functions else None,
        "learning": _learning(recipe),
        "errors_shown": _errors_shown(recipe),
        "stopping": _stopping(recipe),
        "figure": _figure(recipe),
    }
    if recipe.mistake == "syntax-error":
        met |= dict.fromkeys(BEHAVIOURAL, False)
    statuses = {name: {True: "pass", False: "fail", None: None}[value] for name, value in met.items()}
    return statuses | {"experiments": _experiments(recipe)}


def _experiments(recipe: Recipe) -> list[str]:
    names = recipe.separable + recipe.inseparable
    return ["iris" if name in IRISES else f"{name}2" if name in GATES else name for name in names]


def expected_mistake(recipe: Recipe) -> str | None:
    """The catalogue's id for the recipe's mistake, if it has one."""
    return recipe.mistake if recipe.mistake in CATALOGUE else None


def _learning(recipe: Recipe) -> bool | None:
    if recipe.mistake in (*WRONG_RULES, *UNTRAINED, "single-pass"):
        return False
    if recipe.versions == "v1-only" and recipe.stopping in ("count", "patience"):
        return None  # The lab asks for this, yet it gives up on separable data.
    return True


def _errors_shown(recipe: Recipe) -> bool | None:
    if recipe.counts == "none" or recipe.mistake in ("errors-not-reset", "counts-successes"):
        return False
    if recipe.mistake in UNTRAINED:
        return None
    if recipe.counts == "last-only":
        return None if recipe.mistake == "single-pass" else False
    if recipe.mistake == "last-example-skipped" or (recipe.counts == "end" and recipe.mistake in MAY_HANG):
        return None
    return True


def _stopping(recipe: Recipe) -> bool | None:
    if recipe.stopping in ("none", "cap") or recipe.mistake in ("stops-at-once", "single-pass"):
        return False
    if recipe.mistake in MAY_HANG and recipe.home == "top":
        return None  # v1 may never be reached, and cannot be called.
    if recipe.mistake in WRONG_RULES and recipe.stopping in ("net-change", "absolute-sum"):
        return None  # These rules measure the very corrections that are wrong.
    return True


def _figure(recipe: Recipe) -> bool | None:
    if recipe.plot in ("points", "never-called", "none"):
        return False
    if recipe.mistake in (*MAY_HANG, "batch-update", "no-training"):
        return None
    unfinished = recipe.mistake in ("single-pass", "last-example-skipped")
    gives_up = recipe.versions == "v1-only" and recipe.stopping in ("count", "patience")
    if (unfinished or gives_up) and recipe.start != "random":
        return None  # Both weights may end at zero, which leaves no line to draw.
    return True
