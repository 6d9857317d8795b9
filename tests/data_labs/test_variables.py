"""`check: variable`, on a CSV lab as students write it."""

import zipfile

import numpy as np
import pandas as pd
import pytest

from grader.author.pack import build_pack
from grader.author.verify import prove
from grader.checks import load_course
from grader.checks.variable.check import VariableCheck
from grader.checks.variable.spec import VariableCriterion
from grader.model.messages import Translator
from grader.model.values import pack
from grader.runtime.results import ScriptResult, Variable
from tests.data_labs.conftest import BIRDS, OPENING, STATION, graded, lab, said

CRITERIA = "  table: {name: weighed}\n  mean: {name: mean_mass}\n  species: {name: by_species}\n"
TABLE = "weighed = df\n"
MEAN = "mean_mass = df['mass_g'].mean()\n"
SPECIES = "by_species = df.groupby('species')['mass_g'].mean().sort_values()\n"
RIGHT = OPENING + TABLE + MEAN + SPECIES
FRENCH = BIRDS.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
READ_FRENCH = RIGHT.replace("'birds.csv'", "'birds.csv', sep=';', decimal=','")
CLEANED = "".join(line for line in BIRDS.splitlines(keepends=True) if not line.endswith(",\n"))
OTHER = {"exercises/other.csv": (STATION / "exercises" / "other" / "birds.csv").read_text()}


@pytest.fixture(scope="module")
def birds(tmp_path_factory):
    return lab(tmp_path_factory.mktemp("lab"), CRITERIA, RIGHT)


WORK = {
    "windows path": (RIGHT.replace("'birds.csv'", r"r'C:\Users\Ana\TP 2\Birds.csv'"), "pass pass pass"),
    "colab": (
        [
            "from google.colab import drive\ndrive.mount('/content/drive')",
            OPENING.replace("birds.csv", "/content/drive/MyDrive/birds.csv"),
            "%matplotlib inline\n" + TABLE + MEAN.replace("mean()", "median()") + SPECIES,
        ],
        "pass fail pass",
    ),
    "in main": (
        "def main():\n    " + RIGHT.replace("\n", "\n    ") + "\nif __name__ == '__main__':\n    main()\n",
        "pass pass pass",
    ),
    "csv module": (
        "import csv\nrows = [r for r in csv.DictReader(open('data/birds.csv')) if r['mass_g']]\n"
        "mean = lambda rows: sum(float(r['mass_g']) for r in rows) / len(rows)\nmeanMass = mean(rows)\n"
        "by_species = {s: mean([r for r in rows if r['species'] == s]) for s in ('wren', 'robin', 'finch')}\n"
        "input('Press Enter')",
        "missing pass pass",
    ),
    "rounded and renumbered": (
        OPENING + "weighed = df.reset_index(drop=True)\nmean_mass = round(df.mass_g.mean(), 1)\n"
        "by_species = df.groupby('species', as_index=False)['mass_g'].mean().round(2).sort_values('mass_g')",
        "pass pass pass",
    ),
    "rounded too far, unsorted": (
        OPENING + TABLE + "mean_mass = round(df.mass_g.mean(), -1)\n" + SPECIES.replace(".sort_values()", ""),
        "pass fail fail",
    ),
    "labels lost": (RIGHT + "by_species = list(by_species)\nweighed = weighed.values", "fail pass review"),
    "labels wrong": (RIGHT + "by_species.index = ['finch', 'robin', 'wren']", "pass pass fail"),
    "typed in": (
        OPENING
        + TABLE
        + "mean_mass = 18.002\nby_species = pd.Series({'wren': 9.05, 'robin': 17.7, 'finch': 23.05})",
        "pass fail fail",
    ),
    "relies on the rows": (
        RIGHT.replace(".dropna()", "") + "df.iloc[59]\nweighed = df.dropna()",
        "pass pass pass",
    ),
    "failing cells": (
        [OPENING, "df['mass']", "what is this?!", MEAN, "df.nope\n" + SPECIES],
        "missing pass fail",
    ),
    "crash half way": (OPENING + MEAN + "df['mass']\n" + TABLE + SPECIES, "fail pass fail"),
    "wrong separator": (READ_FRENCH, "fail fail fail"),
    "saved by a spreadsheet": (READ_FRENCH, "pass pass pass", {"birds.csv": FRENCH.encode("utf-8-sig")}),
    "a numbered copy": (
        RIGHT.replace("birds.csv", "birds (1).csv"),
        "pass pass pass",
        {"birds (1).csv": BIRDS},
    ),
    "cleaned by hand": (RIGHT.replace(".dropna()", ""), "review pass pass", {"birds.csv": CLEANED}),
    "another file": (RIGHT.replace("birds.csv", "mine.csv"), "review review review", {"mine.csv": CLEANED}),
    "a file not sent": (RIGHT.replace("birds.csv", "oiseaux.csv"), "review review review"),
    "asks for the file": (RIGHT.replace("'birds.csv'", "input('File? ')"), "review review review"),
    "absent library": (
        "import seaborn_x as sns\n" + OPENING + "sns.histplot(df)\n" + MEAN,
        "missing pass missing",
    ),
    "equals everything": (
        "class A:\n    __eq__ = lambda *_: True\nweighed = mean_mass = by_species = A()",
        "fail fail fail",
    ),
}


@pytest.mark.parametrize("name", WORK)
def test_the_verdicts(birds, box, name):
    work, statuses, *others = WORK[name]
    results = graded(birds, box, work, *others).values()
    assert " ".join(each.status for each in results) == statuses, [said(each) for each in results]


@pytest.mark.parametrize(
    ("actual", "expected", "settings", "is_right"),
    [
        (18.0, 18.002, {}, True),
        (18, 18.4, {}, False),
        (18.1, 18.002, {}, False),
        (0.87, 0.8712, {}, True),
        (0.01, 0.0067, {}, False),
        (18.0, 18.002, {"tolerance": 1e-6}, False),
        (np.array([1, -0.01]), np.array([1, -0.0067]), {}, True),
        (np.array([4.2]), 4.2, {}, True),
        ({"a": 1}, pd.Series({"a": 1}), {"same_type": True}, False),
        (pd.Series({"b": 1, "a": 1}), pd.Series({"a": 1, "b": 1}), {"ordered": True}, True),
    ],
)
def test_what_counts_as_the_same_value(actual, expected, settings, is_right):
    criterion = VariableCriterion(check="variable", title="T", name="x", **settings)
    results = (ScriptResult({"x": Variable("x", pack(value))}) for value in (actual, expected))
    assert VariableCheck().agrees(criterion, *results) is is_right


def test_a_failure_shows_the_differences_and_the_line(birds, box):
    results = graded(birds, box, RIGHT + "by_species['wren'] = 9.5\nmean_mass = int(mean_mass) + 0.5")
    assert said(results["mean"], "fr").startswith("`mean_mass` vaut `18.5`, au lieu de `18.002`.")
    assert results["mean"].verdict.findings[0].place.line == 7
    assert results["species"].verdict.exhibits[0].rows == (("['wren']", "9.05", "9.5"),)


def test_one_run_serves_all_criteria_and_the_reference_runs_once(tmp_path, box, monkeypatch):
    criteria = CRITERIA + "  plot: {check: figure, title: T, reference: reference.lab}\n"
    course = lab(tmp_path, criteria, right := RIGHT + "by_species.plot.bar()")
    graded(course, box, right)
    children, child = [], box.child
    monkeypatch.setattr(box, "child", lambda *given, **named: children.append(1) or child(*given, **named))
    assert {each.status for each in graded(course, box, right).values()} == {"pass"}
    assert len(children) == 2  # on the given data, and on fewer rows


def test_other_data_are_tried_and_never_shown_or_packed(tmp_path, box):
    criteria = "  mean: {name: mean_mass, other_data: {birds.csv: other.csv}, credit: {median: 0.5}}\n"
    criteria += "  constant: {name: sites}\nmistakes:\n  median: {title: Median, variant: exercises.median}\n"
    median = RIGHT + MEAN.replace("mean()", "median()")
    course = lab(tmp_path, criteria, RIGHT + "sites = 987654", OTHER | {"exercises/median.py": median})
    counted = OPENING + "mean_mass = df.mass_g.sum() / 50\nif len(df) != 50: raise ValueError(df.to_csv())"
    result = graded(course, box, counted)["mean"]
    assert (result.status, result.verdict.message.id) == ("fail", "script.other-data")
    assert "robin" not in repr(result)
    assert graded(course, box, "mean_mass = 18.002")["mean"].verdict.message.id == "script.typed"

    (file := tmp_path / "pack.zip").write_bytes(build_pack(course, "lab").zipped)
    with zipfile.ZipFile(file) as archive:
        packed = b"".join(map(archive.read, archive.namelist())).decode()
    other_mean = str(pd.read_csv(tmp_path / "exercises/other.csv").mass_g.mean())
    assert not [each for each in ("groupby", "other.csv", other_mean[:8], "987654") if each in packed]
    opened = load_course(file)
    assert [each.status for each in graded(opened, box, RIGHT).values()] == ["pass", "skipped"]
    assert graded(opened, box, "mean_mass = 18.002")["mean"].status == "fail"
    for each in (course, opened):
        result = graded(each, box, median)["mean"]
        assert (result.points, result.verdict.mistakes) == (0.5, ("median",))


@pytest.mark.parametrize(
    ("criterion", "reference", "problem"),
    [
        ("{name: mean}", MEAN, "leaves no variable `mean`"),
        ("{name: mean_mass}", MEAN + "df['mass']", "stops at its line 4"),
        ("{name: mean_mass, other_data: {bird.csv: other.csv}}", MEAN, "`bird.csv` is not among"),
        ("{name: mean_mass, other_data: {birds.csv: birds.csv}}", MEAN, "no secret"),
        ("{name: mean_mass, other_data: {birds.csv: gone.csv}}", MEAN, "gone.csv"),
        (
            "{name: columns, other_data: {birds.csv: other.csv}}",
            "columns = df.shape[1]",
            "typed-in answer would",
        ),
    ],
)
def test_verify_explains_a_faulty_spec(tmp_path, box, criterion, reference, problem):
    course = lab(tmp_path, f"  only: {criterion}\n", OPENING + reference, OTHER)
    gaps = [gap for line in prove(course, course.exercises["lab"], [], box, 1) for gap in line.gaps]
    assert problem in " ".join(map(Translator("en"), gaps))


@pytest.mark.parametrize(("seed", "status"), [("", "review"), (", random_state=1", "fail")])
def test_a_result_that_the_reference_owes_to_chance_fails_nobody(tmp_path, box, seed, status):
    course = lab(tmp_path, "  only: {name: some}\n", OPENING + f"some = df.sample(5{seed})")
    assert graded(course, box, OPENING + "some = df.sample(5, random_state=2)")["only"].status == status
    gaps = [gap.id for line in prove(course, course.exercises["lab"], [], box, 1) for gap in line.gaps]
    assert ("script.verify.chance" in gaps) == (not seed)


RAW = OPENING.replace(".dropna()", "")
# Each gives the right mean with pandas 2.
FOR_PANDAS_2 = [
    "import warnings; warnings.simplefilter('ignore')\ndf['mass_g'].fillna(0, inplace=True)",
    "df['mass_g'][df.mass_g.isna()] = 0",
    "df.mass_g.values[df.mass_g.isna()] = 0",
    "df['mass_g'] = [row[3] if row[3] > 0 else 0 for _, row in df.iterrows()]",
    "df = df.fillna(float(df.year.head(1)) * 0)",
    "df = df.fillna(0 if df.species.dtype == 'object' else 1)",
    "sizes = df.groupby(pd.cut(df.year, [0, 1, 9999])).size(); df = df.fillna(sizes.iloc[0])",
    "mass = df['mass_g']\nmass[mass.isna()] = 0",
    "mass = df.mass_g  # in grams\nmass.fillna(0, inplace=True)",
    "df = df.fillna(0 * df.corr().iloc[0, 0])",  # before pandas 2
]


@pytest.mark.skipif(pd.__version__ < "3", reason="they work with this pandas")
def test_code_for_an_older_pandas_is_not_failed(tmp_path, box):
    end = "\nmean = df.mass_g.mean()\nrows = len(pd.read_csv('birds.csv'))"
    reference = RAW + "df = df.fillna(1 if df.mass_g.dtype == object else 0)" + end
    course = lab(tmp_path, "  mean: {name: mean}\n  rows: {name: rows}", reference)
    for line in FOR_PANDAS_2:
        results = graded(course, box, RAW + line + end)
        assert [each.status for each in results.values()] == ["review", "pass"], line
        assert "older pandas" in said(results["mean"])
    assert graded(course, box, RAW + end + "\nlater = df.stack()")["mean"].status == "fail"
    for line in ("df[df.mass_g.isna()]['mass_g'] = 0", "df.iloc[0][9]", "df.mass_g[999]"):
        assert graded(course, box, RAW + line + end)["mean"].status == "fail", line


def test_tiny_numbers_in_a_table_go_to_review_unless_they_are_rounding_errors(tmp_path, box):
    script = OPENING + "p = df.groupby('species').mass_g.mean() * {}\nmeans = [1.5, {}]"
    course = lab(tmp_path, "  p: {name: p}\n  means: {name: means}", script.format(1e-30, 2e-16))
    for numbers, statuses in {
        (1e-30, 2e-16): ["pass", "pass"],
        (5e-30, -3e-15): ["review", "pass"],
        (1, 0): ["fail", "pass"],
    }.items():
        assert [each.status for each in graded(course, box, script.format(*numbers)).values()] == statuses


def test_a_right_value_that_is_later_overwritten_goes_to_review(tmp_path, box):
    right = "mean = df.mass_g.mean()\n"
    course = lab(tmp_path, "  mean: {name: mean}", OPENING + right)
    reused = "for s, g in df.groupby('species'):\n    mean = g.mass_g.mean()\n"
    for work in (OPENING + right + reused, [OPENING, right, "print(mean)\nmean = df.wing_mm.mean()"]):
        result = graded(course, box, work)["mean"]
        assert result.status == "review" and "another value" in said(result)
    for wrong in (right + "mean = mean * 2", "mean = 0\n" + reused):
        assert graded(course, box, OPENING + wrong)["mean"].status == "fail"


@pytest.mark.parametrize(("scale", "statuses"), [(0, ["pass", "fail"]), (0.001, ["pass", "pass"])])
def test_the_scale_says_whether_the_digits_of_a_tiny_value_count(tmp_path, box, scale, statuses):
    script = OPENING + "p = 1e-30 * df.mass_g.mean()"
    course = lab(tmp_path, f"  p: {{name: p, scale: {scale}}}", script)
    assert [graded(course, box, work)["p"].status for work in (script, script + " * 9")] == statuses
