"""`check: figure`: the right ways to draw each kind of plot pass, and the wrong ones do not."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

matplotlib.use("agg")
import matplotlib.pyplot as plt

from grader.checks.figure import judge
from grader.checks.figure.spec import FigureCriterion
from grader.runtime.figures.artists import Observer
from grader.runtime.figures.description import FigureLog
from tests.data_labs.conftest import OPENING, STATION, graded, lab, said

BIRDS = pd.read_csv(STATION / "exercises" / "birds.csv").dropna()
XY = "; plt.xlabel('wing'); plt.ylabel('mass')"
EACH = "for s, g in df.groupby('species'): "
FIT = "plt.scatter(x, y); a, b = np.polyfit(x, y, 1); "
COUNTS = "t = pd.crosstab(df.year, df.species)\nfor i, s in enumerate(t): "
SPREAD = "s = df.groupby('species').mass_g.std(); "
DAYS = "t = pd.Series([3, 1, 4, 1.5], pd.date_range('2026-01-31', periods=4, freq='ME')); "

# By reference: each way to draw it, with the end of its verdict's message id.
WAYS = {
    "plt.bar(m.index, m); plt.ylabel('g')": {
        "m.plot.bar(ylabel='masse')": "right",
        "m.sort_values().round(2).plot(kind='barh', xlabel='g')": "right",
        "plt.bar(r := range(3), m, yerr=1); plt.xticks(r, ['F', 'Robin', 'W']); plt.ylabel('g')": "right",
        "for s in m.index: plt.bar(s, m[s]); plt.text(s, m[s], 'ab'); plt.ylabel('g')": "right",
        "fig, (a, b) = plt.subplots(1, 2); a.hist(y); b.bar(m.index, m); fig.supylabel('g')": "right",
        "m.plot.bar()": "unlabelled",
        "plt.bar(range(3), m); plt.ylabel('g')": "unlabelled",
        "plt.bar(df.species.unique(), m); plt.ylabel('g')": "wrong.bars",
        "df.groupby('species').mass_g.max().plot.bar()": "wrong.bars",
        "plt.bar(df.species, y)": "wrong.bars",
        "plt.hist(y); plt.bar(m.index, m)": "more",
        "m.plot()": "wrong-kind",
        "plt.imshow([m])": "unreadable",
        "plt.figure()": "absent",
    },
    f"{SPREAD}plt.bar(m.index, m, yerr=s, capsize=4)": {
        f"{SPREAD}m.sort_values().plot.barh(xerr=s)": "right",
        f"{SPREAD}m.plot.bar(); plt.errorbar(range(3), m, s, fmt='none', capsize=2)": "right",
        f"{SPREAD}m.plot.bar(); plt.vlines(range(3), m - s, m + s)": "right",
        f"{SPREAD}m.plot.bar(yerr=s / 3)": "wrong.error-bars",
        f"{SPREAD}m.plot.bar(yerr=s.to_numpy()[::-1])": "wrong.error-bars",
        f"{SPREAD}m.plot.bar()\nfor i, (a, b) in enumerate(zip(m - s, m + s)): "
        "plt.plot([i - 1, i + 1, None, i, i, None, i - 1, i + 1], [a, a, None, a, b, None, b, b])": "right",
        "m.plot.bar()": "wrong.error-bars",
    },
    "plt.errorbar([1, 2, 4], [3, 1, 2], 0.5, fmt='o', capsize=3)": {
        "plt.errorbar([1, 2, 4], [3, 1, 2], 0.5, fmt='s')": "right",
        "plt.scatter([1, 2, 4], [3, 1, 2]); plt.vlines([1, 2, 4], [2.5, 0.5, 1.5], [3.5, 1.5, 2.5])": "right",
        "plt.errorbar([1, 2, 4], [3, 1, 2], 0.7, fmt='s')": "wrong.error-bars",
    },
    "pd.crosstab(df.year, df.species).plot.bar(legend=False)": {
        f"{COUNTS}plt.bar(t.index + i / 4, t[s], 0.25); plt.legend(t)": "right",
        f"{COUNTS}plt.bar(t.index[::-1] + i / 4, t[s], 0.25); plt.legend(t)": "wrong.bars",
    },
    "plt.plot(np.sort(y), np.arange(1, len(y) + 1) / len(y))": {
        "plt.ecdf(y)": "right",
        "plt.ecdf(x)": "wrong.line",
    },
    "n, e = np.histogram(y, 7); plt.bar(e[:-1], n, np.diff(e), align='edge')": {
        "plt.hist(y, 12)": "right",
        "n, e = np.histogram(y, 9, density=True); plt.bar(e[:-1], n, np.diff(e), align='edge')": "right",
        "plt.hist(x, 7)": "wrong.histogram",
    },
    "plt.scatter(x, y); plt.vlines(x.iloc[0], 0, 40)": {
        "plt.scatter(x, y); plt.axvline(x.iloc[0])": "right",
        "plt.scatter(x, y)": "lacks",
    },
    "plt.hist(y)": {
        "y.plot.hist(bins=17, density=True)": "right",
        "df.hist()": "right",
        "plt.hist(y, bins=np.arange(5, 30, 1), rwidth=0.8); plt.axvline(y.mean())": "right",
        "plt.hist(y, histtype='step', orientation='horizontal')": "right",
        "n, e = np.histogram(y, 7); plt.bar(e[:-1], n)": "right",
        "plt.stairs(*np.histogram(y))": "right",
        "plt.hist([g.mass_g for _, g in df.groupby('species')], stacked=True)": "right",
        "plt.hist(x)": "wrong.histogram",
        "plt.hist([*y, 0, 0])": "wrong.histogram",
        "plt.hist(y[1:])": "wrong.histogram",
        "plt.hist(y, cumulative=True)": "wrong.histogram",
        "plt.hist(y); plt.hist(x)": "more",
    },
    EACH + "plt.hist(g.mass_g, alpha=0.5)": {
        "plt.hist([g.mass_g for _, g in df.groupby('species')], bins=30, stacked=True)": "right",
        "plt.hist(y)": "wrong.histogram",
    },
    EACH + "plt.scatter(g.wing_mm, g.mass_g, label=s); plt.legend()" + XY: {
        EACH + "plt.plot(g.wing_mm, g.mass_g, 'o', label=s.title()); plt.legend()" + XY: "right",
        "d = plt.scatter(x, y, c=pd.factorize(df.species)[0]); "
        "plt.legend(d.legend_elements()[0], df.species.unique())" + XY: "right",
        EACH
        + "plt.scatter(g.wing_mm, g.mass_g); plt.legend(['wren', 'robin', 'finch'])"
        + XY: "wrong-legend",
        "df.plot.scatter('wing_mm', 'mass_g')": "unlabelled",
        "for s, g in df.groupby('year'): plt.scatter(g.wing_mm, g.mass_g, label=s); plt.legend()"
        + XY: "unlabelled",
        "plt.scatter(y, x)": "swapped",
        "plt.scatter(x, sorted(y))": "wrong.points",
        "plt.plot(x, y, 'o-')": "wrong-kind",
    },
    "plt.scatter(x, y)" + XY: {
        "for p in zip(x, y): plt.plot(*p, '+')" + XY: "right",
        "plt.scatter(x, y); plt.scatter(x.mean(), y.mean()); plt.fill_between([50, 80], 9, 20)" + XY: "right",
        "plt.scatter(x, y); plt.xlabel('mass'); plt.ylabel('wing')": "swapped-labels",
        "plt.scatter(x[5:], y[5:])" + XY: "wrong.points",
    },
    FIT + "plt.plot(x, a * x + b)": {
        FIT + "plt.axline((0, b), slope=a)": "right",
        FIT + "u = np.linspace(40, 90); plt.plot(u, a * u + b)": "right",
        FIT + "plt.plot(x, a * x)": "wrong.line",
        FIT: "lacks",
    },
    "df.groupby('year').mass_g.mean().plot()": {
        "v = df.groupby('year').mass_g.mean(); plt.plot([*map(str, v.index)], v); plt.axhline(9)": "right",
        "plt.plot(df.groupby('year').mass_g.mean().values)": "wrong.line",
        "df.groupby('year')[['mass_g', 'wing_mm']].mean().plot()": "more",
    },
    DAYS + "t.plot()": {
        DAYS + "plt.plot(t.index, t.values)": "right",
        DAYS + "t.cumsum().plot()": "wrong.line",
    },
    "u = np.linspace(0, 6, 100); plt.plot(u, np.sin(u))": {
        "u = np.arange(0, 6, 0.1); plt.plot(u, np.sin(u))": "right",
        "u = np.linspace(0, 3, 100); plt.plot(u, np.sin(u))": "wrong.line",
        "u = np.linspace(0, 6, 50); plt.plot(u, np.cos(u))": "wrong.line",
    },
    "v = [3, 1, 4, 1, 5]; plt.plot(v)": {
        "v = [3, 1, 4, 1, 5]\nfor i in range(4): plt.plot([i, i + 1], v[i : i + 2])": "right",
        "v = [3, 1, 4, 1, 5]\nfor i in (0, 1, 3): plt.plot([i, i + 1], v[i : i + 2])": "wrong.line",
    },
    "plt.hist(df.year)": {"df.year.value_counts().plot.bar()": "right"},
    "plt.semilogy([1, 10, 100])": {"plt.plot([1, 10, 100])": "unlabelled"},
    "df.species.value_counts().plot.pie()": {
        "n = df.groupby('species').size(); plt.pie(n, labels=n.index, autopct='%d', shadow=True)": "right",
        "plt.pie(df.species.value_counts(), labels=['wren', 'finch', 'robin'])": "wrong.pie",
    },
    "plt.boxplot([g.mass_g for _, g in df.groupby('species')], tick_labels=m.index)": {
        "df.boxplot('mass_g', by='species')": "right",
        "df.boxplot('wing_mm', by='species')": "wrong.box",
    },
}


def figures(code, **names):
    observer = Observer(log := FigureLog(lambda: (0, 0), is_history=False))
    means = BIRDS.groupby("species").mass_g.mean()
    exec(
        code,
        {"plt": plt, "np": np, "pd": pd, "df": BIRDS, "m": means, "x": BIRDS.wing_mm, "y": BIRDS.mass_g}
        | names,
    )
    observer.finish()
    plt.close("all")
    return log.figures, code


def outcome(actual, expected, **settings):
    criterion = FigureCriterion(check="figure", title="T", **settings)
    return judge.verdict(
        criterion, actual[0], judge.covered_plots(criterion, *expected)
    ).message.id.removeprefix("figure.")


def test_hundreds_of_lines_are_matched_in_any_order():
    walks = "for k in range({}): plt.plot([0, 1, 2], [k, k * k, 0])"
    expected = figures(walks.format("320"))
    outcomes = [outcome(figures(walks.format(each)), expected) for each in ("319, -1, -1", "300", "400")]
    assert outcomes == ["right", "wrong.line", "more"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("reference", WAYS)
def test_ways_to_draw(reference):
    expected, ways = figures(reference), {reference: "right"} | WAYS[reference]
    assert {code: outcome(figures(code), expected) for code in ways} == ways


@settings(max_examples=25)
@given(st.lists(st.integers(0, 40), min_size=5, max_size=40, unique=True), st.integers(4, 20), st.booleans())
def test_a_histogram_is_known_in_any_bins(values, bins, density):
    values = np.array(values) / 10
    actual = figures(f"plt.hist(y, {bins}, density={density})", y=values)
    assert outcome(actual, figures("plt.hist(y)", y=values)) == "right"
    assert outcome(actual, figures("plt.hist(y + 5)", y=values)) == "wrong.histogram"


def test_settings():
    expected, actual = figures("plt.hist(y); plt.title('a')"), figures("plt.hist(y, 5); plt.xlabel('Masse')")
    assert outcome(actual, expected) == "unlabelled"
    assert outcome(actual, expected, labels=[], mentions={"x": ["weight", "mass"]}) == "right"
    assert outcome(actual, expected, labels=[], mentions={"x": ["wing"]}) == "unlabelled"
    assert outcome(actual, expected, labels=[], same_bins=True) == "wrong.histogram"


def test_figures_end_where_they_would_for_the_student(tmp_path, box):
    wing, mass = "plt.hist(df.wing_mm)\n", "plt.hist(df.mass_g)\n"
    title, show = "plt.title('<b>Masses</b>')\n", "plt.show()\n"
    course = lab(
        tmp_path, "  plot: {check: figure, title: T, reference: reference.lab}\n", OPENING + mass + title
    )
    for work, status, points in [
        (OPENING + wing + show + mass + title + "plt.savefig('out/m.png')\nplt.clf()", "pass", 1),
        ([OPENING, wing, mass + title], "pass", 1),
        (OPENING + mass + show + title, "fail", 0.5),
        ([OPENING, mass, title], "fail", 0.5),
        ("import plotly_x.express as px\npx.histogram()", "review", 0),
    ]:
        result = graded(course, box, work)["plot"]
        assert (result.status, result.points) == (status, points), said(result)
    (plot,) = graded(course, box, OPENING + mass + title)["plot"].verdict.exhibits
    assert sum(height for _, height in plot.series[0].points) == len(BIRDS)
