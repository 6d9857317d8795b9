"""The answers of the exercises on estimating errors, from their data."""

from fractions import Fraction
from math import ceil, floor
from statistics import NormalDist

from grader.authoring import (
    Answer,
    Boolean,
    Choice,
    Count,
    Exact,
    Formula,
    Grid,
    Interval,
    Number,
    Numbers,
    Plot,
    Series,
    exact,
    say,
)
from reference import estimation
from reference.decisions import best
from reference.estimation import Estimate, measured_error

Answers = dict[str, Answer]


def binomial(p: Exact, few: int, many: int, at_most: int, expected_of: int, sizes: list[int]) -> Answers:
    q = float(p)
    law = [estimation.binomial(many, r, q) for r in range(many + 1)]
    kind = Formula(
        ("n", "r", "p"),
        [(n, r, each) for n in (1, 2, 3, 7, 12) for r in range(n + 1) for each in (0.3, 0.83)],
    )
    unordered = kind.tabulate("p^r * (1-p)^(n-r)", lambda n, r, p: p**r * (1 - p) ** (n - r))
    bars = Plot(
        say("estimation.binomial", n=many, p=q), (Series("bars", tuple(enumerate(law))),), "r", "Pr(R = r)"
    )
    answers = {
        "q1_probs": Answer(
            Numbers(tuple(f"Pr(R={r})" for r in range(few + 1))),
            [estimation.binomial(few, r, q) for r in range(few + 1)],
            slips={"no-binomial-coefficient": [q**r * (1 - q) ** (few - r) for r in range(few + 1)]},
        ),
        "q2_formula": Answer(
            kind,
            kind.tabulate(f"binomial(n,r) * {unordered.text}", estimation.binomial),
            slips={"no-binomial-coefficient": unordered},
        ),
        "q3_prob": Answer(
            Number(rate=True, chained=True),
            sum(law[: at_most + 1]),
            [sum(round(each, 2) for each in law[: at_most + 1])],
            {"bound-left-out": sum(law[:at_most])},
        ),
        "q3_plot": Answer(Boolean(), None, steps=[bars]),
        "q4_expected": Answer(Number(), expected_of * p),
    }
    for n in sizes:
        mean, variance, deviation = estimation.binomial_moments(n, q)
        answers[f"q5_n{n}"] = Answer(
            Numbers(("E", "V", "σ")),
            [mean, variance, deviation],
            (),
            {"no-square-root": [mean, variance, variance]},
            [say("estimation.moments")],
        )
    return answers


def true_error(compared: dict[int, int], tests: dict[int, int], gap: Exact, levels: list[Exact]) -> Answers:
    """`compared` and `tests` give the number of errors for each size of test set."""
    first = {f"n{n}": measured_error(n, r) for n, r in compared.items()}
    answers = {
        "q1_estimates": Answer(Numbers(tuple(first)), [each.value for each in first.values()]),
        "q1_more_reliable": Answer(
            Choice(tuple(first)), best({name: -each.variance for name, each in first.items()})
        ),
    }
    for n, r in tests.items():
        e = measured_error(n, r)
        answers[f"q4_n{n}"] = Answer(
            Numbers(("e", "σ")), [e.value, e.deviation], slips={"no-square-root": [e.value, e.variance]}
        )
    for level in levels:
        size, sharp = (
            estimation.chebyshev_size(gap, level / 100, variance)
            for variance in (Fraction(1), Fraction(1, 4))
        )
        step = say("estimation.chebyshev", k=float(1 - level / 100) ** -0.5, gap=float(gap))
        answers[f"q5_n_{level}"] = Answer(Count(), size, [sharp], {"no-square-root": ceil(size**0.5)}, [step])
    return answers


def _table(z_table: Grid) -> dict[Fraction, float]:
    (row,) = z_table.numbers().values()
    return {exact(level): float(z) for level, z in row.items()}


def _quantiles(z_table: Grid, level: Fraction) -> list[float]:
    """The table's z if it has one, the exact one, and that one rounded by way of three decimals (1.65)."""
    z = estimation.two_sided_z(float(level) / 100)
    return [_table(z_table).get(level, z), z, round(round(z, 3) + 1e-6, 2)]


def _interval(estimate: Estimate, z_table: Grid, level: Fraction, *, upper: bool = False) -> Answer:
    own, other = (2 * level - 100, level) if upper else (level, 2 * level - 100)
    bounds, zs = estimate.upper if upper else estimate.centred, _quantiles(z_table, own)
    slips = {
        "two-sided-z" if upper else "one-sided-z": bounds(_quantiles(z_table, other)[0]),
        "no-square-root": bounds(zs[0] * estimate.deviation),
    }
    step = say(
        "estimation.interval", value=estimate.value, deviation=estimate.deviation, z=zs[0], level=float(own)
    )
    return Answer(Interval(), bounds(zs[0]), [bounds(z) for z in zs[1:]], slips, [step])


def intervals(
    z_table: Grid, centred: Grid, upper: Grid, worst_error: float, gap: float, levels: list[Exact]
) -> Answers:
    answers = {}
    for question, cases in (("q1", centred), ("q3", upper)):
        for name, case in cases.numbers().items():
            estimate = measured_error(int(case["n"]), int(case["r"]))
            answers[f"{question}_{name}"] = _interval(estimate, z_table, case["N"], upper=question == "q3")
    for level in levels:
        sizes, unbounded = (
            [estimation.normal_size(gap, z, p) for z in _quantiles(z_table, level)] for p in (worst_error, 1)
        )
        answers[f"q2_n_{level}"] = Answer(
            Count(),
            (floor(min(sizes)), ceil(max(sizes))),
            (),
            {"bound-ignored": (floor(min(unbounded)), ceil(max(unbounded)))},
            [say("estimation.size", p=min(worst_error, 0.5), gap=gap, size=sizes[0])],
        )
    name, case = next(iter(centred.numbers().items()))
    one_sided = (100 + case["N"]) / 2
    curve = Series("line", tuple((x / 10, NormalDist().pdf(x / 10)) for x in range(-40, 41)))
    answers["density_plot"] = Answer(Boolean(), None, steps=[Plot(say("estimation.density"), (curve,), "x")])
    steps = [say("estimation.tail")]
    # The statement writes levels as N, without a sign of percentage.
    confidence = Answer(Number(), one_sided / 100, [one_sided], {"two-sided-z": case["N"] / 100}, steps)
    return answers | {"q3_interval": answers[f"q1_{name}"], "q3_confidence": confidence}


def heavy_tail(runs: list[list[int]], exponent: float, aliases: dict[str, str]) -> Answers:
    verdict = "finite" if estimation.power_law_has_mean(exponent) else "infinite"
    kind, step = Choice(("zero", "finite", "infinite"), aliases), say("estimation.series", power=exponent - 1)
    return {f"q{i}_mean": Answer(Number(), Fraction(sum(run), len(run))) for i, run in enumerate(runs, 1)} | {
        "q3_expectation": Answer(kind, [verdict], steps=[step])
    }


def comparison(z_table: Grid, tests: Grid, level: Exact) -> Answers:
    estimates = {name: measured_error(int(row["n"]), int(row["r"])) for name, row in tests.numbers().items()}
    first, second = estimates.values()
    d = estimation.difference(first, second)
    z, exactly = d.value / d.deviation, d.probability_positive()
    table = _table(z_table)
    nearest = min(table, key=lambda each: abs(table[each] - abs(z)))
    from_table = 0.5 + (nearest if z > 0 else -nearest) / 200
    answers = {}
    for i, estimate in enumerate(estimates.values(), 1):
        answers[f"q{i}_interval"] = _interval(estimate, z_table, level)
        answers[f"q{i}_upper"] = _interval(estimate, z_table, level, upper=True)
    return answers | {
        "q3_variance": Answer(
            Number(), d.variance, steps=[say("estimation.variances", each=(first.variance, second.variance))]
        ),
        "q3_std": Answer(
            Number(), d.deviation, slips={"deviations-added": first.deviation + second.deviation}
        ),
        "q3_interval": _interval(d, z_table, level),
        "q4_prob_d_positive": Answer(
            Number(rate=True, chained=True),
            exactly,
            [from_table, NormalDist().cdf(round(z, 2))],
            {"complement": 1 - exactly},
            [say("estimation.positive", z=z)],
        ),
        "q4_better": Answer(
            Choice(tuple(estimates)), best({name: -each.value for name, each in estimates.items()})
        ),
    }


def architectures(z_table: Grid, training: Grid, test: Grid, level: Exact) -> Answers:
    def errors(matrices: Grid) -> dict[str, Estimate]:
        return {
            h: measured_error(int(sum(m.values())), int(m["b"] + m["c"]))
            for h, m in matrices.numbers().items()
        }

    answers = {}
    for key, matrices in (("train_errors", training), ("test_errors", test)):
        rates = {h: estimate.value for h, estimate in errors(matrices).items()}
        slips = {"accuracy": [1 - rate for rate in rates.values()]}
        answers[key] = Answer(Numbers(tuple(rates)), [*rates.values()], (), slips, [say("estimation.matrix")])
    for h, estimate in errors(test).items():
        answers[f"interval_{h}"] = _interval(estimate, z_table, level)
        answers[f"upper_{h}"] = _interval(estimate, z_table, level, upper=True)
    chosen, fittest = (best({h: -e.value for h, e in errors(each).items()}) for each in (test, training))
    return answers | {
        "best": Answer(Choice(tuple(errors(test))), chosen, slips={"chosen-on-training": fittest})
    }
