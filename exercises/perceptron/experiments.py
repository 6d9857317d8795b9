"""`experiments`: which of the statement's ten data sets a script trains on. They are recognised by their
data.

An experiment counts if it is run, offered by a menu or a setting, or kept in a comment ready to run, even if
the training is wrong or never reached. So the text is searched for tables that are written out, and the
script is run for those that it computes.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from exercises.perceptron.search import TrainerSearch
from exercises.perceptron.training import Data, readings
from grader.watching import Reach, Record, Scenario, Script, Status, Stopped, Table, Verdict, say, scenarios
from reference import perceptron
from reference.perceptron import Example

GATES = ("and", "or", "nand", "nor")
EXPERIMENTS = (*(f"{gate}{inputs}" for inputs in (2, 4) for gate in GATES), "iris", "xor")
MOST_RUNS = 40  # of menus and settings

_NUMBERS = re.compile(r"(?:[\[{]|(?<![\w\])])\()[-\d\s,.:\[\](){}]*")
_REPEATED = re.compile(r"\[ *(-?\d) *\] *\* *(\d\d?)\b")
_DEFINITION = re.compile(r"^[ \t]*(\w+) *(?::[^=\n]*)?= *(?:\w+\.\w+\()?[\[(][-\d ,.]*[\])]+ *(?=#|$)", re.M)
_IRIS = re.compile(r"load_iris *\(|iris\w*\.(?:csv|data|txt)['\"]|load_dataset\(.iris", re.IGNORECASE)
_BUILDS = re.compile(
    r"\b(?:product|all|any|bin|format|lambda|open|loadtxt|read_csv)\b|>>|% *2| in [\[(]0, *1|range *\(2\)"
)
# Names earn nothing. They only suggest that a script which could not be run in full may hold more
# experiments.
_NAMES = {
    "and": r"\b(?:AND|ET)\b|(?i:['\"_](?:and|et)\b)",
    "or": r"\b(?:OR|OU)\b|(?i:['\"_](?:or|ou)\b)",
    "nand": r"(?i)nand|non.?et",
    "nor": r"(?i)nor(?![a-z])|non.?ou",
    "iris": r"(?i)iris",
    "xor": r"(?i)xor|exclusi",
}


def verdict(scripts: Sequence[Script], search: TrainerSearch | None) -> Verdict:
    """The verdict on the experiments. `search` is None when no script can run."""
    found = {name for script in scripts for name in written(script.source)}
    stopped = False
    try:
        for more in _computed(search) if search else ():
            found |= more
            if len(found) == len(EXPERIMENTS):
                break
    except Stopped:
        stopped = True
    missing = [name for name in EXPERIMENTS if name not in found]
    rows = tuple(
        (
            say(f"lab.experiment.{name}"),
            say("lab.experiments.absent" if name in missing else "lab.experiments.seen"),
        )
        for name in EXPERIMENTS
    )
    header = say("lab.experiments.data"), say("lab.experiments.yours")
    checklist = Table(say("lab.experiments.title"), header, rows, tuple(map(EXPERIMENTS.index, missing)))
    if not missing:
        return Verdict(Status.PASS, say("lab.experiments.all"), exhibits=(checklist,))
    names = tuple(say(f"lab.experiment.{name}") for name in missing)
    if _may_hold(missing, scripts, search, stopped=stopped):
        return Verdict(
            Status.REVIEW, say("lab.experiments.unsure", count=len(found), names=names), (), (checklist,)
        )
    if len(found) < len(missing):  # the shorter list
        names = tuple(say(f"lab.experiment.{name}") for name in EXPERIMENTS if name in found)
    id = "most" if len(found) >= len(missing) else "few" if found else "none"
    message = say(f"lab.experiments.{id}", count=len(found), names=names)
    return Verdict(Status.FAIL, message, exhibits=(checklist,), credit=len(found) / len(EXPERIMENTS))


def _may_hold(
    missing: list[str], scripts: Sequence[Script], search: TrainerSearch | None, *, stopped: bool
) -> bool:
    """Whether the script could be complete, in a file that is lacking or in code that we could not run."""
    text = "\n".join(script.source for script in scripts)
    named = all(re.search(_NAMES[name.rstrip("24")], text) for name in missing)
    if search and search.lacks:
        return named or len(missing) == len(EXPERIMENTS)
    ran = (
        search
        and search.trainers
        and not (search.crashes or stopped or search.executions[0].record.questions)
    )
    in_full = ran and not re.search(r"\barg(?:v|parse)\b", text)
    return named and not in_full and bool(_BUILDS.search(text))


# Recognising a data set


def recognised(examples: Sequence[Example]) -> str | None:
    """The experiment that these examples make, in any order, with 0 or -1 for false."""
    rows = [x for x, _ in examples]
    if _are_irises(rows):
        return "iris"
    if not _is_truth_table(rows):
        return None
    inputs = len(rows[0])
    for name in (*GATES, "xor"):
        if all(perceptron.GATES[name]([value > 0 for value in x]) == (y > 0) for x, y in examples):
            return name if name == "xor" else f"{name}{inputs}"
    return None


def _is_truth_table(rows: Sequence[Sequence[float]]) -> bool:
    inputs = len(rows[0])
    values = {value for row in rows for value in row}
    return inputs in (2, 4) and values in ({0, 1}, {-1, 1}) and len(set(map(tuple, rows))) == 2**inputs


@cache
def _iris_pairs() -> frozenset[tuple[float, ...]]:
    """Length and width, of the petals or of the sepals, in either order."""
    pairs = [x[first : first + 2] for x, _ in perceptron.irises("setosa", 4) for first in (0, 2)]
    return frozenset({*pairs, *(pair[::-1] for pair in pairs)})


def _are_irises(rows: Sequence[Sequence[float]]) -> bool:
    pairs = {tuple(row[:2]) for row in rows}
    return len(pairs) >= 5 and len(pairs & _iris_pairs()) >= 0.6 * len(pairs)


# Tables that are written out


def written(source: str) -> set[str]:
    """The experiments whose data are written in the text, comments included. The text need not parse."""
    # A list of labels that is given a name and never mentioned again is no experiment.
    source = _DEFINITION.sub(lambda m: m[0] if len(re.findall(rf"\b{m[1]}\b", source)) > 1 else "", source)
    lines = [[*re.split("#+", line), ""] for line in source.splitlines()]
    code, comments = ("\n".join(parts[column] for parts in lines) for column in (0, 1))
    return _in_text(f"{code};{comments}") | ({"iris"} if _IRIS.search(source) else set())


def _in_text(text: str) -> set[str]:
    text = text.replace("True", "1").replace("False", "0")
    text = re.sub(r"\] *\+ *\[", ",", _REPEATED.sub(lambda m: f"[{','.join([m[1]] * int(m[2]))}]", text))
    # A list of labels is read against the last table of inputs of its size, by default the usual one.
    inputs: dict[int, list[Any]] = {2**n: [x for x, _ in perceptron.gate("and", n)] for n in (2, 4)}
    previous: list[float] = []
    found = set()
    for rows in _tables(text):
        width = {4: 2, 16: 4}.get(len(rows), 0)
        if all(len(row) == 1 for row in rows):
            column = [row[0] for row in rows]
            pairs = list(zip(previous, column, strict=False))  # attributes may be kept in a list each
            found.add("iris" if _are_irises(pairs) else _gate(inputs.get(len(column), []), column))
            previous = column
        elif len(rows) <= 5 and all(gates := [_gate(inputs.get(len(row), []), row) for row in rows]):
            found.update(gates)
        elif width and _is_truth_table([row[:width] for row in rows]):
            inputs[len(rows)] = [row[:width] for row in rows]
            found.update(
                _gate(inputs[len(rows)], labels) for labels in list(zip(*rows, strict=False))[width:]
            )
        elif _are_irises(rows):
            found.add("iris")
    return set(filter(None, found))


def _gate(rows: Sequence[tuple[float, ...]], labels: Sequence[float]) -> str | None:
    fits = len(rows) == len(labels) and set(labels) in ({0, 1}, {-1, 1})
    return recognised(list(zip(rows, map(int, labels), strict=True))) if fits else None


def _tables(text: str) -> Iterator[list[tuple[float, ...]]]:
    """Each outermost bracket that holds only numbers, as rows."""
    for run in _NUMBERS.finditer(text):
        opened: list[int] = []
        spans: list[tuple[int, int]] = []
        for bracket in re.finditer(r"[\[\](){}]", run[0]):
            if bracket[0] in "[({":
                opened.append(bracket.start())
            elif opened:
                start = opened.pop()
                while spans and spans[-1][0] > start:
                    spans.pop()
                spans.append((start, bracket.end()))
        for start, end in spans:
            yield from _rows(run[0][start:end])


def _rows(literal: str) -> Iterator[list[tuple[float, ...]]]:
    try:
        value = ast.literal_eval(literal) if len(literal) < 20_000 and literal.count(",") > 2 else None
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return
    items = list(value.items() if isinstance(value, dict) else value) if isinstance(value, Iterable) else []
    rows = [tuple(map(float, re.findall(r"-?[\d.]+", repr(item)))) for item in items]
    if len({len(row) for row in rows}) > 1:  # inputs beside their labels
        yield from (table for item in items for table in _rows(repr(item)))
    elif rows and rows[0]:
        yield rows


# Tables that the script computes


def _computed(search: TrainerSearch) -> Iterator[set[str]]:
    """The experiments that each execution shows: first those already made, then quick ones for what the
    script only offers.
    """
    sent = [execution for execution in search.executions if execution.reach is Reach.SENT]
    yield (seen := {name for execution in sent for name in _trained(search, execution.record)})
    scripts = search.watcher.scripts
    for execution in sent:
        scenario = execution.plan.scenario
        if seen and not search.trainers:  # only the first visits of each loop were recorded
            holding = (trace.address.loop for trace in execution.record.traces if readings(trace))
            yield _trained(search, search.glance(scenario, holding))
        yield from _by_answers(search, scenario, execution.record)
        yield from _by_settings(search, scenario, seen)
        if call := _commented_code(scripts[scenario.entry]):
            record = search.glance(replace(scenario, call=call, home=scenario.entry))
            tables = (text.text for text in record.printed if text.text.startswith(_MARK))
            yield _trained(search, record) | _in_text(";".join(tables))


def _trained(search: TrainerSearch, record: Record) -> set[str]:
    """The data of the training loops or, where none was recognised, of any loop."""
    loops = {loop for trainer in search.trainers for loop in trainer.breakpoint.watched}
    held = {
        data
        for trace in record.traces
        if not loops or trace.address.loop in loops
        for data in readings(trace)
    }
    return {name for data in held for name in _names_of(data)}


@lru_cache(maxsize=200)  # a class trains on the same few data sets
def _names_of(data: Data) -> tuple[str, ...]:
    return tuple(filter(None, map(recognised, data.example_sets())))


def _by_answers(search: TrainerSearch, first: Scenario, record: Record) -> Iterator[set[str]]:
    """Tries each answer to the prompts. One that shows a new experiment is then combined with each answer to
    other prompts.
    """
    seen = _trained(search, record)
    queue = [(first, record)]
    tried: set[frozenset[tuple[str, int]]] = set()
    for scenario, record in queue:
        for other in scenarios.other_answers(scenario, record, set()):
            answers = frozenset(dict(other.answers).items())
            if answers not in tried and len(tried) < MOST_RUNS:
                tried.add(answers)
                shown = search.glance(other)
                if (new := _trained(search, shown) - seen) or len(shown.questions) > len(record.questions):
                    seen |= new
                    queue.append((other, shown))
                    yield new


def _by_settings(search: TrainerSearch, first: Scenario, seen: set[str]) -> Iterator[set[str]]:
    """Tries the script's settings, also in pairs, since one may choose the gate and another its number of
    inputs.
    """
    scripts = search.watcher.scripts
    settings = scenarios.settings(scripts)
    # Numbers such as a rate or a threshold choose no data, and most scripts have no other setting.
    chooses = any(
        type(value) in (str, bool) or (type(value) is int and 0 < value < 20) for value in settings.values()
    )
    switches = [(s.name, s.value) for s in scenarios.switches(scripts, {}) if s.top_level] if chooses else []
    for switch in switches[:MOST_RUNS]:
        yield (new := _trained(search, search.glance(replace(first, switch=switch))))
        seen = seen | new
    for name, value in settings.items():
        if type(value) is int and value in (2, 4):
            other = 6 - value
            shown = _trained(search, search.glance(replace(first, switch=(name, str(other)))))
            if {f"{gate}{other}" for gate in GATES} & shown - seen:
                yield shown | {f"{gate}{other}" for gate in GATES if f"{gate}{value}" in seen}


_MARK = "table:"


def _commented_code(script: Script) -> str:
    """Code that runs the statements which the student commented out, and prints the tables that
    they assign.
    """
    steps = []
    statements = scenarios.commented_statements(script)[:MOST_RUNS]
    for statement in statements:
        names = {
            n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        steps.append(ast.unparse(statement))
        steps += [f"print({_MARK!r}, __import__('numpy').array({name}).tolist())" for name in sorted(names)]
    # Without a call nothing is computed, so reading the text was enough.
    if not any(isinstance(node, ast.Call | ast.comprehension) for s in statements for node in ast.walk(s)):
        return ""
    return "\n".join(f"try: exec({step!r})\nexcept BaseException: pass" for step in steps)
