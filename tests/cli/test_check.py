"""`grader check` and the command line as a whole."""

import json
import subprocess
import sys

from tests.support import ROOT, SAMPLES, SCRIPT, grader, quick_course, write


def test_right_work_passes():
    run = grader("check", SAMPLES / "perceptron/arnaud-diallo.py", "--assignment", "perceptron")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "Grade: 20 / 20")


def test_wrong_work_fails_in_the_systems_language(tmp_path):
    outputs = ["--json", tmp_path / "r.json", "--html", tmp_path / "r.html"]
    work = SAMPLES / "perceptron/bouvier-nguyen"
    run = grader("check", *work.glob("*.py"), "-a", "perceptron", *outputs, env={"LC_ALL": "fr_FR.UTF-8"})
    assert (run.returncode, "À corriger en premier" in run.stdout) == (1, True)
    (submission,) = json.loads((tmp_path / "r.json").read_text("utf-8"))["submissions"]
    assert submission["files"] == ["essais.py", "neurone.py"]
    failed = {c["id"]: c["mistakes"] for c in submission["criteria"] if c["status"] != "pass"}
    assert failed == {"perceptron.learning": ["strict-threshold"], "perceptron.experiments": []}
    assert '<html lang="fr">' in (tmp_path / "r.html").read_text("utf-8")


def test_it_says_when_it_could_not_confine(tmp_path):
    write(quick_course(tmp_path), {"a.py": SCRIPT})
    run = grader(
        "check", tmp_path / "a.py", "-a", "quick", "--course", tmp_path, env={"GRADER_SANDBOX": "portable"}
    )
    assert (run.returncode, "cannot confine" in run.stderr, "Grade:" in run.stdout) == (1, True, True)


def test_results_are_never_written_over_work(tmp_path):
    write(tmp_path, {"a.py": SCRIPT, "b.py": SCRIPT})
    run = grader("check", "--json", tmp_path / "a.py", tmp_path / "b.py", "-a", "perceptron")
    assert (run.returncode, (tmp_path / "a.py").read_text()) == (2, SCRIPT)


def test_help_imports_none_of_the_engine():
    command = [sys.executable, "-X", "importtime", "-m", "grader", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "grade " in run.stdout
    assert "click" in imported
    assert not imported & {"pydantic", "numpy", "rich", "jinja2", "yaml", "msgspec"}
