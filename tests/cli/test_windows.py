"""The commands on Windows's own Python, under Wine.

`GRADER_WINE_PYTHON` names a `python.exe` that has the project's dependencies.
"""

import json
import os
import shutil
import subprocess

import pytest

from grader import api
from tests.support import ROOT, results_in, write

PYTHON = os.environ.get("GRADER_WINE_PYTHON")
BASICS = ROOT / "examples" / "python-basics"
LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"

pytestmark = pytest.mark.skipif(
    not (PYTHON and shutil.which("wine")), reason="needs Wine, and GRADER_WINE_PYTHON set to a Windows Python"
)


@pytest.fixture
def windows(tmp_path):
    (temporary := tmp_path / "temp").mkdir()
    variables = {
        "PYTHONPATH": f"Z:{ROOT}",
        "TMPDIR": str(temporary),
        "PYTHONIOENCODING": "cp1252",
        "COLUMNS": "200",
    }

    def run(*arguments):
        command = ["wine", PYTHON, "-m", "grader", *map(str, arguments), "--lang", "en"]
        environment = os.environ | variables
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="cp1252", input=""
        )

    return run


def statuses(submission):
    return {criterion.id: criterion.status for criterion in submission.criteria}


def test_a_student_reads_starts_and_checks(windows, tmp_path):
    assert "perceptron" in windows("list").stdout
    statement = windows("show", "ex41").stdout
    assert "ex41" in statement and "?E" not in statement
    assert windows("start", "leap", "--course", BASICS).returncode == 0
    assert windows("check", "leap.py", "--course", BASICS).returncode == 1
    write(tmp_path, {"leap.py": LEAP})
    assert windows("check", "leap.py", "--course", BASICS).returncode == 0


def test_running_out_of_memory_is_judged_as_on_linux(windows, tmp_path):
    write(tmp_path, {"tp.py": "rows = []\nwhile True:\n    rows.append(bytearray(b'x') * 10**6)\n"})
    windows("check", "tp.py", "--assignment", "perceptron", "--json", "result.json")
    (there,) = json.loads((tmp_path / "result.json").read_text("utf-8"))["submissions"]
    (here,) = api.check(tmp_path / "tp.py", "perceptron").submissions
    assert {criterion["id"]: criterion["status"] for criterion in there["criteria"]} == statuses(here)
    assert not (tmp_path / ".hypothesis").exists()


def test_grading_leaves_no_temporary_folder(windows, tmp_path):
    write(tmp_path, {"class/ana/leap.py": LEAP})
    windows("grade", "class", "--assignment", "leap", "--course", BASICS, "--out", "out", "--unconfined")
    assert [each["grade"] for each in results_in(tmp_path / "out")["submissions"]] == [20]
    assert not list((tmp_path / "temp").glob("grader-*"))
