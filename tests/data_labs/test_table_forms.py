"""The forms that pandas gives one result pass, other layouts go to review, and other data fail."""

import io
from itertools import product

import numpy as np
import pandas as pd
import pytest

from grader.author.pack import build_pack
from grader.checks import load_course
from grader.checks.variable.check import VariableCheck
from grader.checks.variable.spec import VariableCriterion
from grader.model.values import pack
from grader.runtime.results import ScriptResult, Variable
from tests.data_labs.conftest import BIRDS, OPENING, graded, lab

NAMES = {"df": pd.read_csv(io.StringIO(BIRDS)).dropna(), "pd": pd, "np": np}
MEANS = "df.groupby('species').mass_g.mean()"
BOTH = "df.groupby('species')[['mass_g', 'wing_mm']].mean()"
HEAVY, RATIO = "df[df.mass_g > 20]", "(df.mass_g / df.wing_mm)"
BY_TWO = "df.groupby(['species', 'year']).mass_g.mean()"
# By the expected value and its `ordered`: what passes, goes to review and fails.
FORMS = {
    (HEAVY, False): (
        [f"{HEAVY}.sort_values('mass_g', ignore_index=True)"],
        [f"{HEAVY}.reset_index()", f"{HEAVY}.assign(ratio=1)"],
        [f"{HEAVY}.assign(year=sorted({HEAVY}.year))", f"{HEAVY}.drop(columns='year')", "df[df.mass_g > 21]"],
    ),
    (RATIO, False): (
        [f"{RATIO}.reset_index(drop=True)", f"list({RATIO})", f"{RATIO}.to_numpy()"],
        [f"{RATIO}.set_axis(2 * df.index)"],
        [f"sorted({RATIO})", f"list(1 / {RATIO})"],
    ),
    ("pd.Series({1: 5, 2: 7})", False): ([], ["pd.Series([5, 7])"], ["pd.Series({1: 7, 2: 5})"]),
    (MEANS, False): (
        [],
        [
            f"list({MEANS}.items())",
            f"{MEANS}.to_frame().T",
            f"pd.DataFrame({MEANS}.items())",
            f"list({MEANS})",
        ],
        [f"list({MEANS} + 1)", f"{MEANS}.set_axis({MEANS}.index[::-1])"],
    ),
    (BOTH, False): (
        [f"{BOTH}.reset_index()"],
        [f"{BOTH}.T", f"{BOTH}.add_prefix('mean_')"],
        [f"{BOTH}.set_axis(['wing_mm', 'mass_g'], axis=1)", f"{BOTH}.T * 2"],
    ),
    (f"{BOTH}.reset_index()", False): ([BOTH], [], [f"{BOTH}.reset_index(drop=True)"]),
    (BY_TWO, False): ([], [f"{BY_TWO}.swaplevel()", f"{BY_TWO}.unstack()"], [f"{BY_TWO}.unstack().T + 1"]),
    ("df.sort_values('year')", ("year",)): (
        ["df.sort_values(['year', 'mass_g'])", "df.sort_values(['year', 'wing_mm'], ignore_index=True)"],
        [],
        ["df", "df.sort_values('year')[::-1]", "df.assign(year=sorted(df.year))"],
    ),
    ("df.sort_values(['year', 'mass_g'])", ("year", "mass_g")): ([], [], ["df.sort_values('year')"]),
    ("df.nlargest(5, 'wing_mm')", ("wing_mm",)): (
        [],
        ["df.nlargest(5, 'wing_mm', keep='last')"],
        ["df.nsmallest(5, 'wing_mm')", "df.nlargest(6, 'wing_mm')"],
    ),
    ("18.002", False): ([], ["'18.00'", "[18.002]"], ["'19'", "'mean'", "[18.002, 1]"]),
    ("3.14159e-25", False): (["3.141591e-25", "3.14e-25"], ["7e-12", "0.0"], ["1e-3"]),
    ("0.478", False): ([], ["47.8"], ["4.78", "52.2"]),
    ("pd.Timestamp('2026-03-11')", False): (
        ["'2026-03-11'", "pd.Timestamp('2026-03-11').date()", "pd.Series(pd.to_datetime(['2026-03-11']))"],
        [],
        ["'2026-11-03'", "20260311", "pd.Timestamp('2026-03-11 12:00')"],
    ),
    ("pd.DataFrame({'on': ['2026-03-11']})", False): (
        ["pd.DataFrame({'on': pd.to_datetime(['2026-03-11'])})"],
        [],
        ["pd.DataFrame({'on': pd.to_datetime(['2026-03-12'])})"],
    ),
    ("pd.Series({1: 7.5, 2: 5.5})", False): (
        [],
        ["pd.Series({'February': 5.5, 'January': 7.5})"],
        ["pd.Series({'February': 5.5, 'January': 7})"],
    ),
    (f"{BOTH}.corr()", False): ([], [f"np.corrcoef({BOTH}.T)"], [f"np.cov({BOTH}.T)"]),
    ("np.array([0.6, 0.8])", False): ([], ["np.array([-0.6, -0.8])"], ["np.array([0.6, -0.8])"]),
    ("np.arange(12) // 6", False): ([], ["1 - np.arange(12) // 6"], ["np.arange(12) // 7"]),
    ("np.array([1.5, 2])", False): ([], ["np.array([[1.5], [2]])"], ["np.array([[2], [1.5]])"]),
}
CASES = [
    (actual, expected, ordered, status)
    for (expected, ordered), groups in FORMS.items()
    for status, group in zip(("pass", "review", "fail"), groups, strict=True)
    for actual in group
]


def status_of(actual, expected, ordered=False, **settings):
    criterion = VariableCriterion(check="variable", title="T", name="x", ordered=ordered, **settings)
    results = (ScriptResult({"x": Variable("x", pack(eval(code, NAMES)))}) for code in (actual, expected))
    return VariableCheck().compare(criterion, *results).status


@pytest.mark.parametrize(("actual", "expected", "ordered", "status"), CASES)
def test_the_verdict_on_each_form(actual, expected, ordered, status):
    assert status_of(actual, expected, ordered) == status


def test_same_type_allows_no_other_layout():
    assert status_of(f"{BOTH}.T", BOTH, same_type=True) == "fail"


def test_odd_tables_equal_only_themselves():
    odd = ["df[:0]", "df[['year', 'year']][:2]", "df[:3].T", "df[:2].set_index([[1, 1], [None, 2]])", "None"]
    odd += ["pd.Series([[1], {2: 3}])", "df.year[:2].rename_axis('year')", "[(1, 2), ([3], 4)]", "df[[]][:4]"]
    for actual, expected in product(odd, repeat=2):
        assert (status_of(actual, expected, ("year",)) == "pass") == (actual == expected), (actual, expected)


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("df.sort_values(by=['year'])", "df.sort_values(['year', 'mass_g'])", "df"),
        ("df.species.unique()", "sorted(set(df.species))", "list(df.species)"),
        ("sorted(df.species.unique())", "np.unique(df.species)", "df.species.unique()"),
    ],
)
def test_the_reference_shows_which_order_counts(tmp_path, box, reference, right, wrong):
    course = lab(tmp_path / "course", "  c: {name: r}\n", f"{OPENING}r = {reference}")
    (tmp_path / "pack.zip").write_bytes(build_pack(course, "lab", with_answers=True).zipped)
    for each in (course, load_course(tmp_path / "pack.zip")):
        results = [graded(each, box, f"{OPENING}r = {work}")["c"] for work in (right, wrong)]
        assert [result.status for result in results] == ["pass", "fail"]


def test_another_layout_fails_if_it_is_a_known_mistake(tmp_path, box):
    criteria = "  c: {name: r}\nmistakes:\n  all-columns: {title: A, variant: exercises.wide}\n"
    wide = {"exercises/wide.py": f"{OPENING}r = df"}
    course = lab(tmp_path, criteria, f"{OPENING}r = df[['year']]", wide)
    known, other = (graded(course, box, f"{OPENING}r = {r}")["c"] for r in ("df", "df[['year', 'species']]"))
    assert (known.status, known.verdict.mistakes, other.status) == ("fail", ("all-columns",), "review")
