"""Made-up classes, in which no two submissions are alike."""

import random
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.accuracy import drawn
from tests.lab.composer import Recipe, compose
from tests.support import write
from tests.watch.cases import cases

_OUTPUTS = (
    """\
    total = {w}[0]
    for i in range(len({x})):
        total += {w}[i + 1] * {x}[i]
    return 1 if total >= 0 else 0""",
    "    return int({w}[0] + sum(a * b for a, b in zip({w}[1:], {x})) >= 0)",
    """\
    import numpy as np

    if np.dot({w}[1:], {x}) + {w}[0] >= 0:
        return 1
    return 0""",
)
_UPDATES = (
    """\
            {w}[0] += rate * {d}
            for i, value in enumerate({x}):
                {w}[i + 1] += rate * {d} * value""",
    """\
            if {d} != 0:
                {w} = [{w}[0] + rate * {d}] + [a + rate * {d} * b for a, b in zip({w}[1:], {x})]""",
)
_SOLUTION = '''\
# Student {number}


def {output}({w}: list[float], {x}: list[float]) -> int:
    """The perceptron's answer for one input."""
{body}


def train(examples: list, weights: list[float], rate: float, passes: int) -> list[float]:
    """Corrects the weights after each error, and returns them."""
    {w} = list(weights)
    for _ in range(passes):
        for {x}, y in examples:
            {d} = y - {output}({w}, {x})
{update}
    return {w}
'''
# The course knows the first three.
_MISTAKES = (
    (">= 0", "> 0"),
    ("= y - ", "= -y + "),
    ("range(passes)", "range(1)"),
    ("in examples:", "in examples[:-1]:"),
    ("in examples:", "in examples[1:]:"),
)
_BIRDS = """\
# Student {number}
import matplotlib.pyplot as plt
import pandas as pd

birds = pd.read_csv("birds.csv")
weighed = birds[birds["mass_g"] > 0]
mean_mass = weighed["mass_g"].sum() / len(weighed)
by_species = weighed.groupby("species")["mass_g"].mean().sort_values(ascending=False)
print(by_species)

by_species.plot.bar()
plt.title("Mean masses")
plt.ylabel("g")
plt.show()

for name, rows in weighed.groupby("species"):
    plt.scatter(rows["wing_mm"], rows["mass_g"], label=name)
plt.legend()
plt.xlabel("Wing (mm)")
plt.ylabel("Mass (g)")
plt.show()
"""
_BIRDS_SLIPS = (
    ('birds[birds["mass_g"] > 0]', "birds.fillna(0)"),
    ('"] > 0', '"] > 10'),
    ("len(weighed)", "len(birds)"),
    ("/ len", "// len"),
    ('weighed["mass_g"].sum() / len(weighed)', "18.002"),
    (".mean()", ".median()"),
    ("=False", "=True"),
    ('rows["wing_mm"], rows["mass_g"]', 'rows["mass_g"], rows["wing_mm"]'),
    ("plt.legend()\n", ""),
    ("plot.bar()", "plot.line()"),
)


def solutions(folder: Path, size: int, *, wrong: bool = False) -> Path:
    """Of the fixed-interface exercise."""
    for number in range(size):
        pick = random.Random(number).choice
        stems = {
            "w": "w poids coef",
            "x": "x point row",
            "d": "d error delta",
            "output": "output predict sortie",
        }
        names = {role: f"{pick(words.split())}_{number}" for role, words in stems.items()}
        body, update = pick(_OUTPUTS).format(**names), pick(_UPDATES).format(**names)
        text = _SOLUTION.format(number=number, body=body, update=update, **names)
        write(folder, {f"s{number:05}.py": text.replace(*_MISTAKES[number % 5]) if wrong else text})
    return folder


def data_scripts(folder: Path, size: int) -> list[Path]:
    """For the field station's `birds`. Every other one has a slip."""
    made = []
    for number in range(size):
        slip = _BIRDS_SLIPS[number // 2 % len(_BIRDS_SLIPS)] if number % 2 else ("", "")
        made.append(
            write(folder / f"s{number:05}", {"birds.py": _BIRDS.format(number=number).replace(*slip)})
        )
    return made


def lab_scripts(folder: Path, size: int) -> dict[Path, Recipe]:
    """About half have a mistake."""
    recipes = {}
    for number, (recipe, files) in zip(range(size), _distinct(), strict=False):
        recipes[write(folder / f"s{number:05}", files)] = recipe
    return recipes


def numerical_scripts(folder: Path) -> Path:
    """The tests' scripts for the numerical labs, right and wrong, in `LAB/ID/`."""
    for number, case in enumerate(cases()):
        write(folder / case.lab / f"s{number:05}", {"lab.py": case.script})
    return folder


def copies(source: Path, folder: Path, size: int) -> list[Path]:
    """A class of `size` from fewer submissions. A closing comment makes each copy distinct."""
    originals, made = sorted(source.iterdir()), []
    for number in range(size):
        original = originals[number * len(originals) // size]
        made.append(Path(shutil.copytree(original, folder / f"s{number:05}")))
        for script in made[-1].glob("*.py"):
            script.write_bytes(script.read_bytes() + f"\n# {number}\n".encode())
        for notebook in made[-1].glob("*.ipynb"):
            notebook.write_bytes(notebook.read_bytes() + b"\n" * number)
    return made


def dealt(source: Path, hands: int) -> list[Path]:
    """Classes beside `source` that share its submissions between them."""
    folders = [source.with_name(f"{source.name}-{hand}") for hand in range(hands)]
    for number, path in enumerate(sorted(source.iterdir())):
        (folder := folders[number % hands]).mkdir(exist_ok=True)
        (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
    return folders


def _distinct() -> Iterator[tuple[Recipe, dict[str, str]]]:
    seen = set()
    for seed in count():
        for recipe in drawn(100, seed)[5:]:  # Hypothesis starts with the plainest
            if (key := tuple((files := compose(recipe)).items())) not in seen:
                seen.add(key)
                yield recipe, files
