"""An output folder with stored results of format 1 carries on.

`format-1.zip` holds a made-up class, its course, and the folder that the release of that format wrote, less
the pages. It was graded with a deadline, a tutor and extensions for Cleo and Gus, then marked and sent.
"""

import zipfile
from pathlib import Path

import pytest

from grader import api
from tests.support import grader, results_in


@pytest.fixture
def old(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def summary(out):
    keys = ("id", "students", "grade", "late", "penalty", "recheck")
    return [[each[key] for key in keys] for each in results_in(out)["submissions"]]


def test_it_keeps_its_grades_marks_schedule_and_record_of_replies(old):
    before = summary(old / "out")
    assert [(each[0], each[2]) for each in before] == [
        ("ana_ben", 15),
        ("cle", 20),
        ("dan", 16),
        ("gus", 18),
        ("tp", 9),
    ]
    options = ["-a", "style", "--course", old / "course", "-o", old / "out", "-j1"]
    for sources in (["inbox.mbox", "paper"], ["paper"]):
        run = grader("grade", *(old / each for each in sources), *options, "--roster", old / "roster.csv")
        assert (run.returncode, "→" in run.stdout, summary(old / "out")) == (0, False, before), run.stderr
    assert "5 replies have gone already" in grader("send", old / "out", "--dry-run").stdout


@pytest.mark.parametrize(
    ("sources", "assignment", "roster", "said"),
    [
        (["inbox.mbox"], "style", "roster.csv", r"no copy of it: `tp` \(Eva Fabre\)"),
        (["paper"], "style", "roster.csv", r"`ana_ben` \(Ana Blanc, Ben Costa\), `cle`"),
        (["inbox.mbox", "paper"], "style", None, "`--roster`"),
        (["inbox.mbox", "paper"], "first", "roster.csv", "another `--out`"),
    ],
)
def test_a_rerun_that_would_lose_something_is_refused(old, sources, assignment, roster, said):
    before = results_in(old / "out")
    with pytest.raises(api.UserError, match=said):
        api.grade(sources, assignment, "out", course="course", roster=roster)
    assert results_in(old / "out") == before
