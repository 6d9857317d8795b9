"""The runs that follow a script's first: on other data, and in search of a fix."""

import pandas as pd
import pytest

from tests.data_labs.conftest import OPENING, STATION, graded, lab, said

CRITERIA = """\
  heavy: {name: heavy, other_data: {birds.csv: other.csv}}
  plot: {check: figure, title: T, reference: reference.lab}
"""
HEAVY = "heavy = df[df.mass_g > df.mass_g.mean()]\n"
PLOT = "plt.figure()\nplt.scatter(df.wing_mm, df.mass_g)\n"
RIGHT = OPENING + HEAVY + PLOT


@pytest.fixture(scope="module")
def birds(tmp_path_factory):
    other = {"exercises/other.csv": (STATION / "exercises/other/birds.csv").read_text()}
    return lab(tmp_path_factory.mktemp("lab"), CRITERIA, RIGHT, other)


@pytest.mark.parametrize(
    ("key", "right", "slip", "line"),
    [
        ("heavy", "g > df", "g < df", 3),
        ("heavy", ".mean()", ".max()", 3),
        ("plot", "df.wing_mm, df.mass_g", "df.mass_g, df.wing_mm", 5),
    ],
)
def test_a_slip_is_undone(birds, box, key, right, slip, line):
    fix = graded(birds, box, RIGHT.replace(right, slip), fixes=True)[key].fix
    assert (fix.lines, fix.source) == ((line,), RIGHT)


@pytest.mark.parametrize(
    "work",
    [
        [OPENING, HEAVY.replace(">", "<"), PLOT],
        OPENING + f"def main():\n    {HEAVY.replace('>', '<')}main()\n" + PLOT,
        OPENING
        + "heavy = df.copy()\nheavy.drop(df.index[df.mass_g > df.mass_g.mean()], inplace=True)\n"
        + PLOT,
    ],
    ids=["notebook", "set by a later call", "changed in place"],
)
def test_a_script_is_run_far_enough_to_set_its_variable(birds, box, work):
    assert graded(birds, box, work, fixes=True)["heavy"].fix


def test_a_slip_that_shows_only_on_other_data_is_undone(birds, box):
    work = RIGHT.replace("()]", "()][0 if len(df) > 48 else 1 :]")
    result = graded(birds, box, work, fixes=True)["heavy"]
    assert (result.verdict.message.id, result.fix.lines) == ("script.other-data", (3,))


def test_the_edits_share_one_child(birds, box, monkeypatch):
    graded(birds, box, RIGHT)
    started, child = [], box.child
    monkeypatch.setattr(box, "child", lambda *given, **more: started.append(given) or child(*given, **more))
    results = graded(birds, box, OPENING + "heavy = df.describe() * 2\nplt.plot([1, 2 + 3])\n", fixes=True)
    assert [(each.status, each.fix, each.fault) for each in results.values()] == [("fail", None, "")] * 2
    assert len(started) == 1


@pytest.mark.parametrize(
    "opening",
    [
        "import os\nif not os.path.exists('kept.csv'):\n    df.to_csv('kept.csv')\n"
        "df = pd.read_csv('kept.csv', index_col=0)\n",
        "assert not hasattr(pd, 'seen')\npd.seen = True\n",
        "import os\nif hasattr(pd, 'seen'):\n    os.abort()\npd.seen = True\n",
        "import pathlib\npathlib.Path.write_bytes = None\n",
    ],
    ids=["a cache on disk", "a change to a library", "an exit", "a change that breaks our own code"],
)
def test_what_a_first_run_leaves_fails_no_right_work(birds, box, opening):
    results = graded(birds, box, OPENING + opening + HEAVY + PLOT, fixes=True)
    assert [each.status for each in results.values()] == ["pass", "pass"]


def test_a_typed_answer_that_crashes_only_when_run_again_still_fails(tmp_path, box):
    course = lab(tmp_path, "  n: {name: n}\n", OPENING + "n = len(df)\n")
    typed = f"n = {len(pd.read_csv(STATION / 'exercises/birds.csv').dropna())}\n"
    result = graded(course, box, "import os\nos.mkdir('plots')\n" + typed, fixes=True)["n"]
    assert (result.status, result.verdict.message.id) == ("fail", "script.typed")


def test_a_wrong_plot_is_cited_at_the_line_that_draws_it(birds, box):
    work = OPENING + "df.hist()\ndef draw():\n    df.plot.scatter('wing_mm', 'wing_mm')\ndraw()\n"
    result = graded(birds, box, work)["plot"]
    assert [each.place.line for each in result.verdict.findings] == [5]
    assert "is drawn here." in said(result)


@pytest.mark.parametrize(("attempt", "lines"), [("plt.plot(df.wing_mm, df.mass_g)", [3]), ("pass", [])])
def test_a_plot_for_another_question_is_not_blamed(birds, box, attempt, lines):
    result = graded(birds, box, OPENING + attempt + "\nplt.show()\nplt.bar([1, 2], [3, 4])\n")["plot"]
    assert (result.status, [each.place.line for each in result.verdict.findings]) == ("fail", lines)
