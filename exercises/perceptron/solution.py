"""The lab's model script, its worked solution, and the script with each known mistake put in."""

import ast
import inspect
from pathlib import Path

from exercises.perceptron import mistakes
from exercises.perceptron.rule import vector_text
from grader.watching import Curve, Exhibit, Plot, Table, Verbatim, Worked, say
from reference import perceptron
from reference.perceptron import errors_stop_falling, gate, irises, train, weights_settle

_START = (1, -3, 0)

# For the mistakes that are not in the correction itself, what to replace in the model script.
_SLIPS = {
    "strict-threshold": {"activation >= 0": "activation > 0"},
    "last-example-skipped": {"range(len(rows))": "range(len(rows) - 1)"},
    "two-inputs-only": {"(1, *x)": "(1, *x[:2])", "(len(rows[0]) + 1)": "3"},
    "single-pass": {"if errors == 0:": "if True:", "< 0.001": ">= 0"},
    "hard-coded-weights": {
        "[0.1] * (len(rows[0]) + 1)": "[-1.5, 1.0, 1.0]",
        "weights[j] += move": "pass",
        "if errors == 0:": "if True:",
    },
    "errors-not-reset": {
        "    while True:": "    total = 0\n    while True:",
        'print("Errors:", errors)': 'print("Errors:", total := total + errors)',
        'print("Errors:", wrong)': 'print("Errors:", total := total + wrong)',
    },
    "never-stops": {
        "sum(abs(new - old) for new, old in zip(weights, before, strict=True)) < 0.001": "not wrong"
    },
    "stops-at-once": {"weights.copy()": "weights"},
    "syntax-error": {"if errors == 0:": "if errors = 0:"},
}


def _model() -> str:
    return Path(perceptron.__file__).with_name("perceptron_lab.py").read_text(encoding="utf-8")


def scripts() -> dict[str, str]:
    """The model script with each mistake, by the mistake's id. The right one is under the empty id."""
    found = {"": _model()}
    for mistake, edits in _SLIPS.items():
        found[mistake] = found[""]
        for old, new in edits.items():
            found[mistake] = found[mistake].replace(old, new)
    for name, wrong_version in inspect.getmembers(mistakes, inspect.isfunction):
        body = inspect.getsource(wrong_version).partition("\n")[2].strip()
        found[name.replace("_", "-")] = found[""].replace(
            "return [-rate * d * value for value in (1, *x)]", body
        )
    return found


def worked(key: str) -> Worked:
    source = _model()
    functions = {n.name: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
    names, evidence = {
        "learning": (("output", "correction", "one_pass", "version_0"), _trainings),
        "errors_shown": ((), _counts),
        "stopping": (("version_1",), _stops),
        "figure": (("draw",), _figure),
        "experiments": ((), lambda: Verbatim(say("lab.model.code"), source[source.index("if __name__") :])),
    }[key]
    code = "\n\n\n".join(ast.get_source_segment(source, functions[name]) or "" for name in names)
    listing: list[Exhibit] = [Verbatim(say("lab.model.code"), code)] if code else []
    return Worked(say(f"lab.model.{key}"), steps=(*listing, evidence()))


def _trainings() -> Exhibit:
    runs = [(name.upper(), gate(name), (-1, -1, 2)) for name in ("and", "or", "nand", "nor")]
    rows = [
        (name, vector_text(start), len(passes), vector_text(passes[-1].weights[-1]))
        for name, examples, start in (*runs, ("Setosa", irises("setosa"), _START))
        for passes in [train(examples, start)]
    ]
    header = (say(f"lab.model.{column}") for column in ("data", "start", "passes", "weights"))
    return Table(say("lab.model.runs"), tuple(header), tuple(rows))


def _counts() -> Exhibit:
    counts = (float(one.errors) for one in train(irises("setosa"), _START))
    curve = Curve("line", tuple(enumerate(counts, 1)))
    return Plot(say("lab.model.setosa"), (curve,), say("lab.plot.pass"), say("lab.plot.errors"))


def _stops() -> Exhibit:
    rows = [
        (name, say(f"lab.model.{id}"), len(passes), perceptron.errors(passes[-1].weights[-1], examples))
        for name, examples in (("XOR", gate("xor")), ("Virginica", irises("virginica")))
        for id, rule in (("first-rule", errors_stop_falling), ("second-rule", weights_settle))
        for passes in [train(examples, _START, stop=rule)]
    ]
    header = (say(f"lab.model.{column}") for column in ("data", "rule", "passes", "left"))
    return Table(say("lab.model.stops", start=vector_text(_START)), tuple(header), tuple(rows))


def _figure() -> Exhibit:
    flowers = irises("setosa")
    a, b, c = train(flowers, _START)[-1].weights[-1]
    dots = (Curve("points", tuple((x[0], x[1]) for x, y in flowers if y == label)) for label in (0, 1))
    return Plot(say("lab.model.setosa"), (*dots, Curve("line", tuple((x, -(a + b * x) / c) for x in (0, 8)))))
