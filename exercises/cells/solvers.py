"""The answers of the exercises on threshold cells, from their data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil, floor
from typing import Any

from exercises.bayes.solvers import three_rules
from exercises.kinds.cells import Certificate, Network, Trace, Weights, displayed, plane
from exercises.kinds.trees import FittingTree
from exercises.trees.working import error_of, greedy, settled
from grader.authoring import (
    Answer,
    Boolean,
    Count,
    Exact,
    Formula,
    Grid,
    NormalForm,
    Rule,
    Table,
    Tabulated,
    exact,
    say,
)
from reference import cells, samples, separability, trees
from reference.cells import Examples, Vector, truth_table
from reference.samples import Sample

Answers = dict[str, Answer]
MOST_CORRECTIONS = 300


def _inputs(n: int, letter: str = "x") -> list[str]:
    return [f"{letter}{i}" for i in range(1, n + 1)]


def examples_of(table: Grid) -> Examples:
    """The class, in the last column, is 1 or + for a positive example."""
    return [(tuple(map(exact, x)), {"1": 1, "+": 1, "0": 0, "-": 0}[c]) for *x, c in table.rows]


def _weights(examples: Examples, cell: Vector | None, names: Sequence[str] = ()) -> Answer:
    slips = (
        {"loose-threshold": (cell[0] - 1, *cell[1:]), "threshold-sign": (-cell[0], *cell[1:])} if cell else {}
    )
    return Answer(Weights(names or _inputs(len(examples[0][0])), examples), cell, slips=slips)


def _network(examples: Examples, layers: cells.Network, names: Sequence[str] = (), **shape: Any) -> Answer:
    loose = [[(cell[0] - 1, *cell[1:]) for cell in layer] for layer in layers]
    return Answer(
        Network(names or _inputs(len(examples[0][0])), examples, **shape),
        layers,
        slips={"loose-threshold": loose},
    )


def _separation(examples: Examples, names: Sequence[str] = ()) -> tuple[Answer, Answer, Answer]:
    """Whether a cell is right on the examples, its weights if so, and a certificate if not."""
    found = separability.separate(examples)
    cell, sides = (found, None) if isinstance(found, tuple) else (None, vars(found))
    weights, certificate = (
        _weights(examples, cell, names),
        Answer(Certificate(len(examples[0][0]), examples), sides),
    )
    step = (
        say("cells.separable", cell=displayed(cell))
        if cell
        else say("cells.inseparable", count=len(vars(found)["positive"]))
    )
    return Answer(Boolean(), cell is not None, steps=[step]), weights, certificate


def _whole(vector: Vector) -> Vector:
    return tuple(int(value) if value.denominator == 1 else value for value in vector)


def _trace(start: Vector, examples: Examples, limit: int | None = None) -> Answer:
    def loosely(cell: Vector, x: Vector) -> int:
        return 1 - cells.output(tuple(-w for w in cell), x)

    # Whole numbers are much quicker as `int` than as `Fraction`.
    whole = [(_whole(x), c) for x, c in examples]
    run, loose = (
        list(islice(cells.corrections(_whole(start), whole, fire), MOST_CORRECTIONS))
        for fire in (cells.output, loosely)
    )
    if limit is None and len(run) == MOST_CORRECTIONS:
        raise ValueError("the corrections do not end on this sample: set a limit")
    rows = [cell for _, cell in run]
    table = Table(
        say("cells.corrections"),
        (say("cells.input"), "w0", "w1", "w2"),
        tuple((displayed(x), *map(float, cell)) for x, cell in run[:limit]),
    )
    last = [] if limit else [plane(say("cells.final"), _inputs(2), examples, (start, *rows)[-1])]
    slips = {"loose-threshold": [cell for _, cell in loose], "idle-rows": [start, *rows]}
    return Answer(Trace(start, limit), rows, (), slips, [table, *last])


def boolean_traces(table: Grid, starts: Grid, limit: int | None = None) -> Answers:
    examples = examples_of(table)
    traces = {
        f"trace_{name}": _trace(tuple(row.values()), examples, limit)
        for name, row in starts.numbers().items()
    }
    return traces | dict(zip(("converges", "weights", "certificate"), _separation(examples), strict=True))


def real_traces(table: Grid, added: Grid, start: list[Exact]) -> Answers:
    return {
        "trace_s": _trace(tuple(start), examples_of(table)),
        "trace_extended": _trace(tuple(start), [*examples_of(table), *examples_of(added)]),
    }


def _shapes(symmetric: int, connected: int, exactly: dict[str, int]) -> dict[str, Examples]:
    return {
        "symmetric": truth_table(symmetric, lambda x: x == x[::-1]),
        "connected": truth_table(connected, cells.is_connected),
        "exactly_m": truth_table(exactly["n"], lambda x: sum(x) == exactly["m"]),
    }


def recognisable(
    at_least: dict[str, int],
    at_most: dict[str, int],
    more_right: int,
    symmetric: int,
    connected: int,
    exactly: dict[str, int],
) -> Answers:
    half = more_right // 2
    answers = {
        name: _separation(examples)[2] for name, examples in _shapes(symmetric, connected, exactly).items()
    }
    doubled = separability.Certificate(*(2 * side for side in answers["symmetric"].value.values()))
    return answers | {
        "at_least": _weights(
            truth_table(at_least["n"], lambda x: sum(x) >= at_least["m"]), cells.at_least(**at_least)
        ),
        "at_most": _weights(
            truth_table(at_most["n"], lambda x: sum(x) <= at_most["m"]), cells.at_most(**at_most)
        ),
        "more_right": _weights(
            truth_table(more_right, lambda x: sum(x[half:]) > sum(x[:half])),
            cells.more_on_the_right(more_right),
        ),
        "q2_must_be_distinct": Answer(Boolean(), not doubled.is_balanced(), steps=[say("cells.repeats")]),
    }


def in_the_plane(first: Grid, second: Grid) -> Answers:
    answers = {}
    for question, table in (("q1", first), ("q2", second)):
        names, examples = table.header[:2], examples_of(table)
        tests: dict[str, Vector] = {
            f"{name}<{m}": (m, -(i == 0), -(i == 1))
            for i, name in enumerate(names)
            for m in range(
                floor(min(x[i] for x, _ in examples)) + 1, ceil(max(x[i] for x, _ in examples)) + 1
            )
        }
        rows = [
            {name: str(cells.output(cell, x)) for name, cell in tests.items()} | {"": "-+"[c]}
            for x, c in examples
        ]
        sample = Sample(rows, dict.fromkeys(tests, ("1", "0")), "", "+-")
        if not sample.is_consistent():
            raise ValueError("whole thresholds cannot tell these points apart")
        tree = trees.smallest(sample)
        points = [(dict(zip(names, map(Fraction, x), strict=True)), "-+"[c]) for x, c in examples]
        kind = FittingTree(dict.fromkeys(names, ()), "+-", points=points)
        answers[f"{question}_tree"] = Answer(kind, tree, steps=[plane(say("cells.sample"), names, examples)])
        keys = (f"{question}_{key}" for key in ("perceptron_exists", "weights", "certificate"))
        answers |= dict(zip(keys, _separation(examples, names), strict=True))
        exists, certificate = (answers[f"{question}_{key}"] for key in ("perceptron_exists", "certificate"))
        if certificate.value and (sums := certificate.kind.typeset(certificate.value)):
            steps = [*exists.steps, say("cells.lists", sums=sums)]
            answers[f"{question}_perceptron_exists"] = replace(exists, steps=steps)
        if question == "q1":
            answers["q3_network"] = _network(examples, cells.from_tree(tree, tests, "+"), names)
    return answers


def association(symmetric: int, connected: int, exactly: dict[str, int]) -> Answers:
    shapes = _shapes(symmetric, connected, exactly)
    return {
        "symmetric": _network(
            shapes["symmetric"], cells.symmetric_network(symmetric), one_hidden_layer=True, fan_in=2
        ),
        "connected": _network(
            shapes["connected"], cells.connected_network(connected), one_hidden_layer=True, span=1
        ),
        "exactly_m": _network(
            shapes["exactly_m"], cells.exactly_network(**exactly), one_hidden_layer=True, fan_in=2
        ),
    }


def _glyphs(digits: Grid) -> dict[int, Vector]:
    return {int(digit): tuple(map(int, segments)) for digit, *segments in digits.rows}


def _are_digits(digits: Grid) -> Answers:
    names, glyphs = digits.header[1:], set(_glyphs(digits).values())
    keys = ("digits_separable", "digits_weights", "digits_certificate")
    return dict(zip(keys, _separation(truth_table(len(names), glyphs.__contains__), names), strict=True))


def even_digits(digits: Grid) -> Answers:
    examples = [(x, 1 - digit % 2) for digit, x in _glyphs(digits).items()]
    return _are_digits(digits) | {"even_weights": _separation(examples, digits.header[1:])[1]}


def prime_digits(digits: Grid, primes: list[int], alone: str, broken: str, three: list[str]) -> Answers:
    names = digits.header[1:]
    examples = [(x, int(digit in primes)) for digit, x in _glyphs(digits).items()]
    rows = [record | {"": str(c)} for record, (_, c) in zip(digits.records(), examples, strict=True)]
    sample = Sample(rows, dict.fromkeys(names, ("1", "0")), "", ("1", "0"))
    tree, damaged = greedy(sample), replace(sample, examples=[row | {broken: "0"} for row in rows])
    classes, *others = (
        {row[digits.header[0]]: (trees.classify(each, row, sample.attributes),) for row in damaged.examples}
        for each in settled(tree.value)
    )
    tests = {name: cells.conjunction(len(names), {i: 1}) for i, name in enumerate(names, 1)}
    narrow = [(tuple(x[names.index(name)] for name in three), c) for x, c in examples]
    return (
        three_rules(samples.population(sample, alone))
        | _are_digits(digits)
        | {
            "tree": tree,
            "broken_classes": Answer(Rule(tuple(classes), ("1", "0")), classes, others),
            "broken_error": error_of(tree.value, damaged),
            "network": _network(examples, cells.from_tree(tree.value, tests, "1"), names),
            f"weights_{'_'.join(three)}": _separation(narrow, three)[1],
        }
    )


def monomials(n: int, terms: list[str]) -> Answers:
    parsed = [{int(i): int(not sign) for sign, i in re.findall(r"([¬~]?)\s*x(\d+)", term)} for term in terms]
    tables = [truth_table(n, lambda x, m=m: all(x[i - 1] == value for i, value in m.items())) for m in parsed]  # type: ignore[misc]
    ones = {x for table in tables for x, c in table if c}
    return {
        f"monomial_{i}": _weights(table, cells.conjunction(n, monomial))
        for i, (table, monomial) in enumerate(zip(tables, parsed, strict=True), 1)
    } | {"network": _network(truth_table(n, ones.__contains__), cells.from_monomials(n, parsed))}


def _from_normal_form(examples: Examples) -> Answer:
    return _network(
        examples,
        cells.from_monomials(len(examples[0][0]), cells.normal_form(examples)),
        one_hidden_layer=True,
    )


def universality(ones: list[str]) -> Answers:
    if not all(re.fullmatch(f"[01]{{{len(ones[0])}}}", bits) for bits in ones):
        raise ValueError("write the inputs as quoted strings of bits, all of the same length")
    return {"network": _from_normal_form(truth_table(len(ones[0]), lambda x: "".join(map(str, x)) in ones))}


def parity(n: int, written_for: list[int]) -> Answers:
    def table(size: int) -> Examples:
        return truth_table(size, lambda x: sum(x) % 2 == 0)

    answers = dict(
        zip(("q1_perceptron_exists", "q1_weights", "q1_certificate"), _separation(table(n)), strict=True)
    )
    for size in written_for:
        terms = (
            " & ".join(f"{'' if v else '~'}x{i}" for i, v in m.items())
            for m in cells.normal_form(table(size))
        )
        formula = Tabulated(" | ".join(terms), [c for _, c in table(size)])
        answers[f"q2_dnf_{size}"] = Answer(NormalForm(tuple(_inputs(size))), formula)
    count, network = Formula(("n",), [(size,) for size in range(2, 11)]), _from_normal_form(table(n))
    return answers | {
        "q2_network": network,
        "q2_hidden_layers": Answer(Count(), len(network.value) - 1),
        "q2_hidden_cells": Answer(
            count, count.tabulate("2^(n-1)", lambda size: sum(c for _, c in table(size)))
        ),
        "q3_network": _network(
            table(n), cells.even_parity_by_counting(n), one_hidden_layer=True, counting=True
        ),
        "q3_hidden_cells": Answer(
            count, count.tabulate("n", lambda size: len(cells.even_parity_by_counting(size)[0]))
        ),
    }
