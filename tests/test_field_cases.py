"""Inputs that broke other autograders, through the command line. Each test stands for a public bug report."""

import csv
import email.policy
import json
import os
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import openpyxl
import pytest

from tests.support import grader, mail, mbox, results_in, write

pytestmark = pytest.mark.slow

MARKER = "XYZZY4242"
EVEN = "def is_even(n):\n    return n % 2 == 0\n"
HALF = "def half(n):\n    return n / 2\n"
PAD = "def pad(word):\n    return word.ljust(300, '.') + 'a'\n"
RIGHT = EVEN + HALF + PAD
SPEC = f"""\
title: Homework
statement: Write them.
each: {{examples: 20}}
functions:
  is_even: {{arguments: {{n: "int(0, 99)"}}, reference: reference.hw.is_even, steps: 10000}}
  half: {{arguments: {{n: "int(1, 99)"}}, reference: reference.hw.half, steps: 10000}}
  pad: {{arguments: {{word: "text(1, 5)"}}, reference: reference.hw.pad}}
criteria:
  even: {{function: is_even, title: Even}}
  half: {{function: half, title: Half}}
  pad: {{function: pad, title: Pad}}
  secret: {{function: pad, title: Secret, hidden: true, examples: 0, cases: [{{word: {MARKER}}}]}}
"""
CELLS = ["%matplotlib inline\n" + EVEN, "%%time\n" + HALF, "%%sql\nSELECT * FROM grades", PAD]
CLASS = {
    "right/hw1.py": RIGHT,
    "endless/hw1.py": EVEN + "def half(n):\n    while True: pass\n" + PAD,
    "hangs/hw1.py": "while True: pass\n",
    "greedy/hw1.py": EVEN + "import itertools\ndef half(n):\n    return list(itertools.count())\n" + PAD,
    "sleepy/hw1.py": "import time\nnaps = [0.3]\n"
    + RIGHT.replace("return n / 2", "time.sleep(naps.pop() if naps else 0)\n    return n / 2"),
    "numpy/hw1.py": "import numpy as np\ndef is_even(n): return np.bool_(n % 2 == 0)\n"
    "def half(n): return np.float64(n) / 2\n" + PAD,
    "last-character/hw1.py": RIGHT.replace("+ 'a'", "+ 'b'"),
    "telltale/hw1.py": EVEN + HALF + "def pad(word):\n    print(word)\n    raise ValueError(word)\n",
    "altered/hw1.py": RIGHT.replace("n / 2", "0"),
    "altered/exercises/course.yaml": "title: Mine\n",
    "altered/exercises/hw1.yaml": SPEC,
    "altered/reference/hw.py": RIGHT.replace("n / 2", "0"),
    "raises/hw1.py": "raise RuntimeError('oops')\n" + RIGHT,
    "asks/hw1.py": RIGHT + "print(half(int(input('Number? '))))\n",
    "numbered/hw1 (2).py": RIGHT,
    "notebook/hw1.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in CELLS]}),
    "no-colon/hw1.py": RIGHT + "def f(x)\n    return x\n",
}
PASSES = "pass pass pass pass"


def course_of(folder, spec=SPEC, reference=RIGHT, **more):
    files = {"exercises/course.yaml": "title: T\n", "exercises/hw1.yaml": spec, "reference/hw.py": reference}
    return write(folder / "course", files | {f"exercises/{name}.py": text for name, text in more.items()})


def grade(folder, *sources, status=0, jobs=1):
    run = grader(
        "grade", *sources, "-a", "hw1", "--course", folder / "course", "-o", folder / "out", "-j", jobs
    )
    assert run.returncode == status, run.stderr
    return {each["id"]: each for each in results_in(folder / "out")["submissions"]}


def statuses(submission):
    return " ".join(criterion["status"] for criterion in submission["criteria"])


def messages(submission):
    return [criterion["message"] for criterion in submission["criteria"]]


def gradebook(out):
    return list(csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines()))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    course, source = course_of(folder), write(folder / "class", CLASS)
    mbox(
        source / "inbox.mbox",
        mail(1, "ana", files={"hw1.py": "from tools import *\n" + EVEN, "tools.py": HALF + PAD}),
        mail(2, "ana", files={"hw1.py": "from extra import *\n" + HALF, "extra.py": EVEN}),
        mail(3, "ben", files={"hw1.py": CLASS["telltale/hw1.py"]}),
    )

    def check(id, *more):
        options = ["-a", "hw1", "--course", course, "--json", folder / f"{id}.json", *more]
        said = grader("check", source / id, *options).stdout
        return json.loads((folder / f"{id}.json").read_text("utf-8"))["submissions"][0], said

    return SimpleNamespace(of=grade(folder, source), out=folder / "out", check=check)


def test_an_endless_function_costs_only_its_own_points_and_names_its_case(run):
    assert statuses(run.of["endless"]) == "pass fail pass pass"
    assert "`half(1)` fails. It timed out" in messages(run.of["endless"])[1]


def test_a_hang_at_import_is_one_row_among_the_others(run):
    assert len(gradebook(run.out)) == len(run.of) == 16
    assert all("timed out" in message for message in messages(run.of["hangs"]))


def test_endless_allocation_gets_a_memory_verdict(run):
    assert statuses(run.of["greedy"]) == "pass fail pass pass"
    assert "memory" in messages(run.of["greedy"])[1]


def test_twenty_runs_with_all_cores_busy_score_alike(tmp_path):
    course_of(tmp_path)
    source = write(tmp_path / "class", {f"s{n}/hw1.py": RIGHT for n in range(20)})
    rivals = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        graded = grade(tmp_path, source, jobs=3)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert [each["grade"] for each in graded.values()] == [20] * 20


def test_a_slow_first_call_passes(run):
    assert statuses(run.of["sleepy"]) == PASSES


def test_numpy_scalars_equal_pythons(run):
    assert statuses(run.of["numpy"]) == PASSES


def test_a_score_of_nan_or_above_one_is_the_graders_fault(tmp_path):
    laws = "".join(
        f"def {name}(student, n):\n    student.half(n)\n    return {score}\n"
        for name, score in (("nan", "float('nan')"), ("more", "1.5"))
    )
    lines = (
        f"  {name}: {{title: L, function: half, property: exercises.laws.{name}}}\n"
        for name in ("nan", "more")
    )
    course_of(tmp_path, SPEC + "".join(lines), laws=laws)
    (graded,) = grade(tmp_path, write(tmp_path / "class", {"a.py": RIGHT}), status=3).values()
    assert (statuses(graded), graded["grade_max"]) == (f"{PASSES} error error", 20)


def test_a_spec_with_no_checks_is_refused_with_its_line(tmp_path):
    course = course_of(tmp_path, "title: T\nstatement: S\ncriteria: {}\n")
    said = grader("list", "--course", course)
    assert (said.returncode, "hw1.yaml, line 3" in said.stderr) == (2, True)


def test_ten_tenths_make_one_in_every_format(tmp_path):
    lines = (f"  c{n}: {{title: C, function: half, points: 0.1}}\n" for n in range(10))
    course = course_of(tmp_path, SPEC.partition("criteria:")[0] + "criteria:\n" + "".join(lines))
    write(
        course,
        {"exercises/course.yaml": "title: T\nassignments: {hw1: {title: H, exercises: [hw1], out_of: 1}}"},
    )
    source, out = write(tmp_path / "class", {"a/hw1.py": RIGHT}), tmp_path / "out"
    assert grade(tmp_path, source)["a"]["grade"] == 1
    assert gradebook(out)[0]["Grade"] == "1"
    header, row = openpyxl.load_workbook(out / "grades.xlsx").active.values
    assert row[header.index("Grade")] == 1
    checked = grader("check", source / "a", "-a", "hw1", "--course", course, "--junit", out / "junit.xml")
    assert "1 / 1" in checked.stdout
    properties = [str(each.attrib) for each in ElementTree.parse(out / "junit.xml").iter()]
    pages = [file.read_text("utf-8") for file in (out / "results.json", *out.rglob("*.html"))]
    assert not any("0.9999" in text for text in (*properties, *pages, checked.stdout))


def test_a_hidden_case_reaches_no_student_even_if_printed_and_raised(run):
    assert statuses(run.of["telltale"]) == statuses(run.of["ben"]) == "pass pass fail fail"
    assert MARKER in (run.out / "results.json").read_text("utf-8")
    files = [run.out.parent / name for name in ("own.html", "own.xml", "telltale.json")]
    _, said = run.check("telltale", "--html", files[0], "--junit", files[1])
    reply = email.message_from_bytes((run.out / "replies/ben.eml").read_bytes(), policy=email.policy.default)
    texts = [str(part.get_content()) for part in reply.walk() if not part.is_multipart()]
    texts += [file.read_text("utf-8") for file in (*files, *run.out.glob("reports/*"))]
    assert not any(MARKER in text for text in (said, *texts))


def test_a_spec_in_the_submission_is_ignored(run):
    assert statuses(run.of["altered"]) == statuses(run.check("altered")[0]) == "pass fail pass pass"


def test_raising_at_import_is_blamed_on_whoever_does(run, tmp_path):
    assert statuses(run.of["raises"]) == "fail fail fail fail"
    assert "RuntimeError: oops" in messages(run.of["raises"])[0]
    course_of(tmp_path, reference="raise RuntimeError('oops')\n" + RIGHT)
    graded = grade(tmp_path, write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT}), status=3)
    assert [statuses(each) for each in graded.values()] == ["error error error error"] * 2


def test_input_after_a_right_function_passes_in_check_and_grade(run):
    assert statuses(run.of["asks"]) == statuses(run.check("asks")[0]) == PASSES


def test_long_strings_show_their_last_difference(run):
    assert "..b'` instead of" in messages(run.of["last-character"])[2]
    assert "..a'`" in messages(run.of["last-character"])[2]


def test_trailing_space_crlf_and_case_follow_the_spec(tmp_path):
    spec = (
        "title: T\nstatement: S\neach: {check: output, reference: reference.hw, lines: {n: 'int(1, 9)'}}\n"
        "criteria: {exact: {title: E}, any-case: {title: C, ignore: [case]}}\n"
    )
    course_of(tmp_path, spec, script := "print('Twice', 2 * int(input()))\n")
    work = {
        "spaced.py": script.replace("))\n", "), end='  \\r\\n')\n"),
        "upper.py": script.replace("wice", "WICE"),
    }
    graded = grade(tmp_path, write(tmp_path / "class", work))
    assert [statuses(each) for each in graded.values()] == ["pass pass", "fail pass"]


def test_a_numbered_copy_is_matched(run):
    assert statuses(run.of["numbered"]) == PASSES


def test_the_latest_attempt_is_used_whole(run):
    assert (run.of["ana"]["files"], statuses(run.of["ana"])) == (
        ["extra.py", "hw1.py"],
        "pass pass missing missing",
    )


def test_a_notebook_keeps_its_python_and_lists_the_skipped_cells(run):
    assert statuses(run.of["notebook"]) == PASSES
    assert "<code>%%sql</code> at line 9" in (run.out / "reports/notebook.html").read_text("utf-8")
    assert "%%sql" in run.check("notebook")[1]


def test_a_missing_colon_is_one_message_with_its_line(run):
    (message,) = set(messages(run.of["no-colon"])[:3])
    assert "line 7" in message
    assert run.check("no-colon")[1].count("expected ':'") == 1
