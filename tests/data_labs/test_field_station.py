"""The example course that uses every check on programs, from its author's desk to the gradebook."""

import subprocess
import sys

import pytest

from tests.data_labs.conftest import STATION
from tests.support import grader, results_in

pytestmark = pytest.mark.slow

WORK = STATION / "submissions"
ALL = "rings,nets,surveys,birds"


def test_the_data_lab_is_proved():
    """`.ci/run` proves the whole course."""
    done = grader("verify", "--course", STATION, "--assignment", "week2", "--lang", "en")
    assert done.returncode == 0 and "with no gap." in done.stdout, done.stdout + done.stderr


def test_the_class_is_graded(tmp_path):
    done = grader("grade", WORK, "--course", STATION, "--assignment", ALL, "--out", tmp_path, "--jobs", 1)
    assert done.returncode == 0, done.stderr
    lena, tom = (
        {each["id"]: each["points"] for each in submission["criteria"]}
        for submission in results_in(tmp_path)["submissions"]
    )
    assert sum(lena.values()) == 19
    assert {id: points for id, points in tom.items() if points} == {
        "nets.operations": 1.5,
        "birds.scatter": 1,
    }


def test_a_pack_checks_work_under_pytest_and_in_a_terminal(tmp_path):
    pack = tmp_path / "pack.zip"
    assert grader("pack", "--course", STATION, "--assignment", ALL, "--out", pack).returncode == 0
    command = [sys.executable, "-m", "pytest", "--grader", ALL, "--grader-course", pack, "-pno:cacheprovider"]
    done = subprocess.run(command, cwd=WORK / "lena-okoro", capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "12 passed" in done.stdout, done.stdout
    done = grader("check", WORK / "tom-ferrand", "--course", pack, "--assignment", "birds", "--lang", "fr")
    assert done.returncode == 1 and "Une masse absente compte pour zéro" in done.stdout, done.stdout
