"""The package as users get it, in a new environment outside the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, SAMPLES, results_in

pytestmark = pytest.mark.slow


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)  # the sdist, then the wheel from it
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def test_the_wheel_holds_the_engine_and_the_course_and_nothing_else(wheel):
    listed = run(
        "git", "ls-files", "-z", "-co", "--exclude-standard", "grader", "exercises", "reference", cwd=ROOT
    )
    expected = {
        n if n.startswith("grader/") else f"grader/_course/{n}" for n in filter(None, listed.split("\0"))
    }
    expected = expected - {"grader/pytest_start.pth"} | {"gradewell_pytest.pth"}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_readmes_first_command_works_once_installed(wheel, programs, tmp_path, origin):
    run(programs / "pip", "uninstall", "-qy", "gradewell", cwd=tmp_path)
    run(
        programs / "pip",
        "install",
        "-q",
        wheel if origin == "wheel" else f"git+{ROOT.as_uri()}",
        cwd=tmp_path,
    )
    shutil.copytree(SAMPLES, tmp_path / "submissions")
    readme = (ROOT / "README.md").read_text("utf-8").replace("\\\n", "")
    run(programs / "grader", *shlex.split(re.search(r"\.venv/bin/grader (.*)", readme)[1]), cwd=tmp_path)
    grades = [submission["grade"] for submission in results_in(tmp_path / "out")["submissions"]]
    assert (len(grades), max(grades)) == (9, 20)


def test_an_installed_course_is_hidden_from_scripts(wheel, programs, tmp_path):
    run(programs / "pip", "install", "-q", wheel, cwd=tmp_path)
    code = (
        "from grader.checks import load_course; from grader.grading.plan import Plan; c = load_course()\n"
        "with Plan(c.root, 'perceptron').sandbox(c) as box: print(c.root.name, box.prove().confined)"
    )
    assert run(programs / "python", "-c", code, cwd=tmp_path).split() == ["_course", "True"]
