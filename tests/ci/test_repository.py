"""`grader check` and `pytest --grader` in a submission repository."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ci.courses import RIGHT, SECRET, WRONG, hiding_course
from tests.support import ROOT, grader, results_in, write, zipped

LITTER = {
    ".git/hooks/hook.py": WRONG,
    "env/pyvenv.cfg": "",
    "env/bin/activate_this.py": WRONG,
    "conda/conda-meta/history": "",
    "conda/lib/python3.12/os.py": WRONG,
    "cache/CACHEDIR.TAG": "",
    "cache/old.py": WRONG,
    ".ipynb_checkpoints/tp-checkpoint.py": WRONG,
    "src/__pycache__/tp.pyc": "",
    "pack.zip": zipped({"pack.json": "{}", "exercises/course.yaml": "", "exercises/judge.py": WRONG}),
}


def test_no_output_holds_a_hidden_detail_and_lines_are_named_from_the_root(tmp_path):
    repository, out = write(tmp_path / "repo", {"src/lab/tp.py": WRONG, **LITTER}), tmp_path / "out"
    files = [f"--{name}={out / name}.{kind}" for name, kind in (("html", "html"), ("junit", "xml"))]
    files += [f"--{name}={out / name}.json" for name in ("json", "gitlab")]
    env = {"GITHUB_STEP_SUMMARY": str(out / "summary"), "GITHUB_OUTPUT": str(out / "outputs")}
    run = grader(
        "check", repository, "--course", hiding_course(tmp_path), "--github", "--all", *files, env=env
    )
    assert (run.returncode, run.stdout.count("::error file=src/lab/tp.py,line=3,title=Types::")) == (1, 1)
    texts = [run.stdout + run.stderr, *(path.read_text("utf-8") for path in out.iterdir())]
    assert (len(texts), [text for text in texts if SECRET in text or "opening comment" in text]) == (7, [])
    assert (out / "outputs").read_text() == "grade=0\ngrade-max=0\nout-of=20\n"


@pytest.mark.parametrize(("mark", "status"), [("12", 0), ("12,5", 1), ("60 %", 0), ("7/10", 1), ("21", 2)])
def test_a_pass_mark_decides_the_exit_status(tmp_path, mark, status):
    write(tmp_path, {"tp.py": RIGHT.partition("\n")[2]})
    run = grader("check", tmp_path / "tp.py", "--course", hiding_course(tmp_path), "--pass-mark", mark)
    assert run.returncode == status


def test_ci_refuses_a_course_that_the_student_can_edit(tmp_path):
    write(tmp_path, {".git/HEAD": "", "src/tp.py": RIGHT})
    run = grader("check", tmp_path / "src", "--course", hiding_course(tmp_path), "--github")
    assert (run.returncode, "student’s repository" in run.stderr) == (2, True)


def test_cloned_repositories_are_graded_on_their_work_alone(tmp_path):
    write(tmp_path / "class/ana", {"src/tp.py": RIGHT, **LITTER})
    write(tmp_path / "class", {"bob.zip": zipped({"tp.py": RIGHT, **LITTER}), ".git/HEAD": ""})
    grader(
        "grade", tmp_path / "class", "-a", "quick", "--course", hiding_course(tmp_path), "-o", tmp_path / "o"
    )
    graded = [
        (each["id"], each["files"], each["grade"]) for each in results_in(tmp_path / "o")["submissions"]
    ]
    assert graded == [("ana", ["tp.py"], 20), ("bob", ["tp.py"], 20)]


def run_pytest(folder, *arguments, start=("-m", "pytest")):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "LC_ALL": "C.UTF-8"}
    command = [sys.executable, *start, "-p", "grader.pytest_plugin", "-v", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, errors="replace")


def test_pytest_shows_each_criterion_and_imports_no_script(tmp_path):
    trace = tmp_path / "imported"
    script = f"open({json.dumps(str(trace))}, 'w')\n{RIGHT.partition(chr(10))[2]}"
    folder = write(tmp_path / "work", {"test_tp.py": script})
    settings = "[pytest]\npythonpath = .\naddopts = -k types\nfilterwarnings = error"
    write(tmp_path, {"conftest.py": script, "yaml.py": script, "pytest.ini": settings})
    options = ["--grader", "quick", f"--grader-course={hiding_course(tmp_path)}"]
    run = run_pytest(folder, "test_tp.py", *options)
    assert (run.returncode, trace.exists(), SECRET in run.stdout) == (1, False, False)
    assert all(
        part in run.stdout for part in ("style::header FAILED", "style::types PASSED", "Grade: 12 / 20")
    )
    assert run_pytest(folder, *options, "-k", "types").returncode == 0
    assert run_pytest(folder, "--grader", "nothing").returncode == pytest.ExitCode.USAGE_ERROR


@pytest.mark.parametrize(
    "start", [("-m", "pytest"), (shutil.which("pytest", path=Path(sys.executable).parent),)]
)
def test_nothing_in_a_submission_makes_pytest_run_its_code(tmp_path, start):
    trap = "open('imported', 'w')"
    settings = "[tool.pytest.ini_options]\npythonpath = ['.']\naddopts = '-p trap -W ignore::trap.Warned'"
    files = dict.fromkeys(("trap.py", "pytest.py", "pluggy.py", "msgspec.py"), trap)
    folder = write(tmp_path / "work", {**files, "pyproject.toml": settings})
    run = run_pytest(folder, "--grader=quick", f"--grader-course={hiding_course(tmp_path)}", start=start)
    assert "Grade: " in run.stdout
    assert {path.name for path in folder.iterdir()} == {*files, "pyproject.toml"}


def test_a_program_that_calls_pytest_must_name_its_settings(tmp_path):
    folder = write(tmp_path / "work", {"tp.py": RIGHT, "pytest.ini": "[pytest]\naddopts = -k types"})
    run = run_pytest(
        folder, start=("-c", "import pytest, sys; pytest.main([*sys.argv[1:], '--grader=quick'])")
    )
    assert "pytest.ini may be the student's" in run.stderr


def test_pytest_is_unchanged_without_the_option(tmp_path):
    test = "import sys\ndef test_it():\n    assert 'grader.cli' not in sys.modules\n"
    run = run_pytest(write(tmp_path, {"test_own.py": test, "tp.py": WRONG}))
    assert (run.returncode, "1 passed" in run.stdout, "Grade" in run.stdout) == (0, True, False)


def test_what_a_pack_cannot_check_neither_reaches_nor_misses_the_pass_mark(tmp_path):
    grader("pack", "-a", "ex11", "-o", tmp_path / "pack.zip")
    write(tmp_path, {"answers.yaml": "ex11:\n  error_t1: 1/9\n"})
    run = grader("check", tmp_path, "--course", tmp_path / "pack.zip", "--pass-mark", "1")
    assert (run.returncode, "Only your instructor can check 1 of" in run.stdout) == (0, True)
    assert "has yet to decide" in run.stdout
