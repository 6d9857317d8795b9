"""`grader check` as a beginner meets it, on any system."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from grader import api
from grader.checks import starter_files
from grader.cli import main
from grader.cli.shell import system_language
from grader.grading.guess import begun_part, guess_assignment
from grader.intake.own import read_own
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.runtime.client import preloads_for
from tests.support import ROOT, SAMPLES, SCRIPT, grader, posix, quick_course, results_in, write

# Run by every interpreter of an environment, the sandbox's included. `getuid` stays for `platformdirs`,
# which goes by the name of the system.
_NO_POSIX = """\
import _signal, os, signal, sys
for name in ("fork", "forkpty", "killpg", "setsid", "wait4", "geteuid", "sched_getaffinity"):
    vars(os).pop(name, None)
for name in ("SIGKILL", "SIGALRM", "SIGXCPU", "SIGPIPE", "SIGPROF", "SIGVTALRM", "alarm", "setitimer"):
    vars(signal).pop(name, None), vars(_signal).pop(name, None)
sys.modules["resource"] = None
"""


@posix
def test_verdicts_are_the_same_without_posix_on_a_cp1252_console(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path / "env"}))
    installed = Path(msgspec.__file__).parents[1]
    write(libraries, {"no_posix.py": _NO_POSIX, "no_posix.pth": f"{installed}\nimport no_posix\n"})
    python = tmp_path / "env/bin/python"
    assert subprocess.run([python, "-c", "import os; os.fork"], capture_output=True).returncode == 1
    work = write(tmp_path, {"η−1.py": (SAMPLES / "perceptron/garnier-sato.py").read_bytes()}) / "η−1.py"
    check = ["check", work, "--lang", "fr", "--json"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    command = [python, "-m", "grader", *check, tmp_path / "bare.json"]
    bare = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="cp1252")
    assert (bare.returncode, "ne sait pas isoler" in bare.stderr) == (1, True), bare.stderr
    assert ("À corriger en premier" in bare.stdout, "eta-1.py, ligne" in bare.stdout) == (True, True)
    grader(*check, tmp_path / "usual.json")
    assert json.loads((tmp_path / "bare.json").read_bytes()) == json.loads(
        (tmp_path / "usual.json").read_bytes()
    )


@posix
def test_a_class_gets_the_same_grades_in_a_locale_without_accents(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    write(tmp_path, {"class/ana/answers.yaml": "# Réponses\nex11:\n  error_t3: zéro\n"})
    grades = []
    for name, env in {"ascii": ascii_only, "usual": {}}.items():
        done = grader("grade", tmp_path / "class", "-a", "sheet", "-o", tmp_path / name, env=env)
        assert done.returncode == 0, done.stderr
        grades.append(results_in(tmp_path / name)["submissions"][0]["grade"])
    assert grades[0] == grades[1] > 0


def test_a_gap_in_a_begun_exercise_comes_before_one_that_was_not_begun(tmp_path):
    write(tmp_path, {"answers.yaml": "ex11:\n  error_t3: 0\n"})
    assert (
        "Fix this first: ex11" in grader("check", tmp_path / "answers.yaml", "--assignment", "sheet").stdout
    )


def test_a_crash_comes_first_with_its_line_and_in_plain_words(tmp_path):
    write(tmp_path, {"tp.py": "def f(x):\n    return x\n\nprint(poid)\n"})
    out = " ".join(grader("check", tmp_path / "tp.py").stdout.split())
    assert "Fix this first: An error stops your script" in out
    assert "tp.py, line 4 | print(poid)" in out
    assert "Python does not know `poid`" in out


def test_a_students_module_does_not_replace_pythons_own(tmp_path):
    trap = "raise SystemExit(9)\n"
    write(tmp_path, {"random.py": trap, "click.py": trap, "yaml.py": trap, "tp.py": SCRIPT})
    command = [
        sys.executable,
        "-m",
        "grader",
        "check",
        "tp.py",
        "--course",
        quick_course(tmp_path / "course"),
    ]
    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
    )
    assert (run.returncode, b"/ 20" in run.stdout) == (1, True)


@posix
def test_watch_checks_again_at_each_save_and_not_at_its_own(tmp_path):
    work, course = write(tmp_path / "work", {"tp.py": SCRIPT}), quick_course(tmp_path / "course")
    command = [
        sys.executable,
        "-u",
        "-m",
        "grader",
        "check",
        work,
        "--watch",
        "--course",
        course,
        "--lang",
        "en",
    ]
    with subprocess.Popen(
        [*command, "--html", work / "report.html"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            grades = (line.strip() for line in process.stdout if line.startswith(("Grade", "Checked at")))
            assert (next(grades), next(grades)[:10]) == ("Grade: 0 / 20", "Checked at")
            write(work, {"tp.py": SCRIPT.replace("values):", "values) -> int:")})
            assert (next(grades), next(grades)[:10]) == ("Grade: 12 / 20", "Checked at")
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "French_France.1252"}, "fr"),
        ({"LANG": "Frisian_Netherlands.1252"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:en"}, "fr"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "fr"}, "en"),
    ],
)
def test_the_language_is_the_systems(monkeypatch, variables, lang):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == lang


def guessed(course, files):
    return guess_assignment(course, Submission("s", {name: text.encode() for name, text in files.items()}))


def test_the_assignment_is_worked_out_from_the_files(course):
    assert guessed(course, {"tp.py": SCRIPT}) == "perceptron"
    assert guessed(course, {"answers.yaml": "ex11:\n  error_t1: 1/2\n"}) == "sheet"
    assert guessed(course, {"Exo_30 (1).py": "import tools", "tools.py": SCRIPT}) == "ex30"
    for files in ({"notes.txt": "Hello."}, {"tp.py": SCRIPT, "ex30.py": SCRIPT}):
        with pytest.raises(UserError):
            guessed(course, files)


def test_no_starter_is_taken_for_another_exercise(course):
    for id in course.exercises:
        files = starter_files(course, course.assignment(id), Translator("en", course.templates))
        for name in (name for name in files if name.endswith(".py")):
            assert guessed(course, {name: files[name]}) == id


def test_a_script_brings_what_it_needs_and_nothing_else(tmp_path):
    files = {"tp.py": "import tools", "tools.py": "open('iris.csv')", "iris.csv": "1", "old.py": "import tp"}
    submission = read_own([write(tmp_path, files) / "tp.py"])
    assert list(submission.files) == ["iris.csv", "tools.py", "tp.py"]
    assert "hand them in too" in Translator("en")(submission.notes[0])


def test_a_mistyped_name_gets_the_likely_one(tmp_path):
    run = grader("check", write(tmp_path, {"tp.py.txt": SCRIPT}) / "tp.py")
    assert (run.returncode, "tp.py.txt`?" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("source", "loaded"),
    [("import random", []), ("import numpy.linalg", ["numpy"]), ("import z", ["a", "b.plot"])],
)
def test_only_the_libraries_that_may_be_needed_are_loaded(source, loaded):
    assert preloads_for([source], ("a", "b.plot", "matplotlib.pyplot")) == loaded


def test_start_adds_to_the_answer_sheet_and_check_takes_what_was_begun(tmp_path):
    grader("start", "ex30", "--out", tmp_path)
    sheet = tmp_path / "answers.yaml"
    text = "Constat : un grand pas fait diverger.\n\nConclusion : il faut un petit pas.\n"
    sheet.write_bytes(f"{sheet.read_text('utf-8')}{text}".replace("ε", "e").encode("cp1252"))
    assert "added at the end" in grader("start", "ex06,ex30", "--out", tmp_path).stdout
    assert [sheet.read_text("utf-8").count(part) for part in (text, "\nex06:", "\nex30:")] == [1, 1, 1]
    for exercise in ("ex11", "ex06"):  # whether or not the sheet has it already
        refused = grader("start", exercise, "--variant", "3", "--out", tmp_path)
        assert (refused.returncode, "other data" in refused.stderr) == (2, True)

    (work,) = api.check(tmp_path / "ex30.py").submissions
    (study,) = (criterion for criterion in work.criteria if criterion.id == "ex30.study")
    assert (study.status, study.verdict.answer) == ("review", text.strip())


def test_a_long_assignment_is_checked_whole_once_half_of_it_is_begun(course):
    def part(files):
        return begun_part(course, "sheet", Submission("s", files))

    program = (ROOT / "tests/programs/solutions/loops/ex41.py").read_bytes()
    assert part({"answers.yaml": b"ex11:\n  error_t1: 1/2\n", "ex41.py": program}) == "ex11,ex41"
    assert part({"answers.yaml": (SAMPLES / "sheet/camille-roux/answers.yaml").read_bytes()}) == "sheet"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "--htm"], "Vouliez-vous écrire --html"),
        (["start"], "Il manque ASSIGNMENT"),
        (["verify", "--seeds", "0"], "compris entre 1 et 1000"),
        (["show", "a", "b"], "b n’était pas attendu"),
    ],
)
def test_usage_errors_are_in_french(arguments, said):
    refused = CliRunner().invoke(main, [*arguments, "--lang", "fr"])
    assert (refused.exit_code, said in refused.output.replace("`", "")) == (2, True)
