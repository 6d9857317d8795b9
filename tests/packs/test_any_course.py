"""A course that has nothing to do with the bundled one. Its secrets are all spelt with `xyzzy`."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.lab.test_shapes import RIGHT as LAB
from tests.support import ROOT, write

COURSE = {
    "exercises/course.yaml": """\
title: Basics
public: [exercises.laws, exercises.shared]
assignments:
  week:
    title: Week 1
    exercises: [double, greet, prime, sums]
    extensions: {xyzzy@example.org: 2026-11-20}
  later: {title: xyzzy, exercises: [sums]}
""",
    "exercises/double.yaml": """\
title: Double  # xyzzy
statement: Write `double(n)`. Sets look like {{ "{{" }}1}, {2}}.
functions:
  double: {arguments: {n: "int(-500, 500)"}, reference: reference.basics.double}
mistakes:
  squares: {title: xyzzy, variant: exercises.slips.square}
criteria:
  right: {title: Right, credit: {squares: 0.5}}
  even: {title: Even, property: exercises.laws.even}
  odd: {title: Odd function, property: exercises.slips.odd}
  after: {title: After, property: ends, needs: [odd]}
  xyzzy: {title: xyzzy, hint: xyzzy, hidden: true, points: 3, property: exercises.laws.xyzzy}
""",
    "exercises/greet.yaml": """\
title: Greet
statement: Read a name and greet it.
criteria:
  text: {check: output, title: Text, reference: reference.greet, lines: {name: "text(1, 8, 'abc')"}}
""",
    "exercises/prime.yaml": """\
title: Password
statement: Print the password.
criteria:
  text: {check: output, title: Text, reference: reference.password, cases: [""]}
""",
    "exercises/sums.yaml": """\
title: Sums
statement: Add {{ terms }}.
data: {terms: [40000, 2], unshown: xyzzy}
each: {check: answer, solver: exercises.slips.solve}
criteria:
  total: {title: Total}
  count: {title: Count, public: true}
  largest: {title: xyzzy, hint: xyzzy, hidden: true, public: true}
  why: {title: Why, model: xyzzy, rubric: xyzzy}
""",
    "exercises/messages.yaml": "sums.step: {en: xyzzy, fr: xyzzy}\n"
    "laws.even: {en: Odd result., fr: Résultat impair.}\n",
    "exercises/laws.py": """\
from grader.authoring import expect, say
from exercises import shared
from exercises.shared import TWO, xyzzy_half

def even(program, n):
    table = shared.remainder(program.double(n), TWO)
    expect(table == 0, say("laws.even"))

# xyzzy
table = {"xyzzy": 2}

def double(n):
    return table["xyzzy"] * n if n >= 0 else xyzzy_negative(n)

def xyzzy_negative(n):
    return -double(-n)

def xyzzy(program, n):
    return xyzzy_half(program.double(n)) == n == double(n) // 2

def xyzzy_next_week(program, n):
    return True

if __name__ == "__main__":
    print(xyzzy_negative(-1))
""",
    "exercises/shared.py": """\
TWO = 2

def remainder(a, b):
    return a % b

def xyzzy_half(n):
    return n // TWO
""",
    "exercises/next.yaml": """\
title: Next
statement: Next week's.
functions:
  double: {arguments: {n: "int(-500, 500)"}, reference: reference.basics.double}
criteria:
  secret: {title: Secret, hidden: true, property: exercises.laws.xyzzy_next_week}
""",
    "exercises/slips.py": """\
from grader.authoring import Answer, Count, say

def square(n):
    return n * n  # xyzzy

def odd(program, n):
    return program.double(-n) == -program.double(n)

def solve(terms):
    values = {"total": sum(terms), "count": len(terms), "largest": max(terms) + 0}
    return {key: Answer(Count(), value, steps=[say("sums.step")]) for key, value in values.items()}
""",
    "reference/basics.py": "def double(n):\n    return 2 * n  # xyzzy\n",
    "reference/greet.py": "print('Hello', input())  # xyzzy\n",
    "reference/password.py": "print('xyzzy')\n",
}
RIGHT = {
    "double.py": "def double(n):\n    return n + n\n",
    "greet.py": "print(f'Hello {input()}')\n",
    "prime.py": "print('xyzzy')\n",
    "answers.yaml": "sums:\n  total: 40002\n  count: 2\n  largest: 40000\n  why: Because.\n",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course"), COURSE)


@pytest.fixture(scope="module")
def pack(packed, root):
    return packed("week", "--course", root)


@pytest.fixture
def check(cli, tmp_path):
    def check(course, files, status):
        write(tmp_path / "work", RIGHT | files)
        cli(
            "check",
            tmp_path / "work",
            "-a",
            "week",
            "--course",
            course,
            "--json",
            tmp_path / "r.json",
            status=status,
        )
        (submission,) = json.loads((tmp_path / "r.json").read_bytes())["submissions"]
        return {c["id"]: c["status"] for c in submission["criteria"]}

    return check


def having(statuses, status):
    return {id for id in statuses if statuses[id] == status}


def test_no_secret_is_in_it(pack):
    with zipfile.ZipFile(pack) as archive:
        texts = {name: name + archive.read(name).decode() for name in archive.namelist()}
    assert [name for name, text in texts.items() if "xyzzy" in text or "40002" in text] == []
    assert "def even" in texts["exercises/laws.py"]


def test_right_work_passes_or_is_skipped(check, pack):
    statuses = check(pack, {}, 0)
    assert having(statuses, "pass") == {"double.right", "double.even", "greet.text", "sums.count"}
    assert having(statuses, "skipped") == {
        "double.odd", "double.after", "double.hidden", "prime.text", "sums.total", "sums.largest",
    }  # fmt: skip


def test_a_stored_pack_of_format_1_still_gives_its_verdicts(check, pack):
    """It was written from `COURSE`. Students keep their packs across releases, so it is never rewritten."""
    assert check(Path(__file__).with_name("format-1.zip"), {}, 0) == check(pack, {}, 0)


def test_a_stored_pack_of_the_lab_still_judges(cli, tmp_path):
    """It holds a judge of its own, written for the names that `grader.watching` had then."""
    pack = Path(__file__).with_name("format-1-lab.zip")
    for script, learning in ((LAB, "pass"), (LAB.replace("-= 0.1", "+= 0.1"), "fail")):
        write(tmp_path, {"tp.py": script})
        cli(
            "check",
            tmp_path / "tp.py",
            "-a",
            "perceptron",
            "--course",
            pack,
            "--json",
            tmp_path / "r.json",
            status=1,
        )
        (submission,) = json.loads((tmp_path / "r.json").read_bytes())["submissions"]
        found = {c["id"].partition(".")[2]: c["status"] for c in submission["criteria"]}
        assert (found["learning"], found["errors_shown"]) == (learning, "pass")


def test_wrong_work_fails(check, pack):
    wrong = {
        "double.py": "def double(n):\n    return n * n\n",
        "greet.py": "print('Bye', input())\n",
        "answers.yaml": "sums:\n  total: many\n  count: 3\n",
    }
    failed = having(check(pack, wrong, 1), "fail")
    assert failed == {"double.right", "double.even", "greet.text", "sums.total", "sums.count"}


def test_a_table_of_the_packs_results_earns_no_grade(check, pack, root):
    with zipfile.ZipFile(pack) as archive:
        examples = json.loads(archive.read("exercises/frozen/double.right.json"))["examples"]
    table = {
        "double.py": f"def double(n):\n    return { ({e['n']: 2 * e['n'] for e in examples}) }.get(n, 0)\n"
    }
    assert check(pack, table, 0)["double.right"] == "pass"
    assert check(root, table, 1)["double.right"] == "fail"


def test_with_answers_only_hidden_and_private_criteria_are_skipped(check, packed, root):
    statuses = check(packed("week", "--course", root, "--with-answers"), {}, 0)
    assert having(statuses, "skipped") == {"double.odd", "double.after", "double.hidden", "sums.largest"}


def test_every_program_has_its_starter(cli, pack, root, tmp_path):
    for name, course in (("ours", root), ("theirs", pack)):
        cli("start", "week", "--course", course, "--out", tmp_path / name)
    for name in ("double.py", "greet.py", "prime.py"):
        assert (tmp_path / "ours" / name).read_bytes() == (tmp_path / "theirs" / name).read_bytes()
    assert "{{1}, {2}}" in cli("show", "double", "--course", pack)


def test_the_author_learns_what_would_let_it_check_more(cli, root, tmp_path):
    assert "more with exercises.slips" in cli(
        "pack", "-a", "week", "--course", root, "-o", tmp_path / "p.zip"
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            "exercises/laws.py",
            "def even",
            "from reference import basics\ndef even",
            "imports reference.basics",
        ),
        ("exercises/laws.py", "def even", "from . import slips\ndef even", "imports exercises.slips"),
        (
            "exercises/slips.py",
            "def square",
            "class Count(Count): pass\ndef square",
            "defined in exercises.slips",
        ),
    ],
)
def test_private_code_is_never_pulled_in(cli, tmp_path, file, old, new, cause):
    root = write(tmp_path / "course", COURSE | {file: COURSE[file].replace(old, new)})
    said = cli("pack", "-a", "week", "--course", root, "-o", tmp_path / "p.zip", status=2)
    assert cause in said.replace("`", "") and not (tmp_path / "p.zip").exists()


def test_a_lab_keeps_back_what_only_its_hidden_criterion_uses(packed, tmp_path):
    root = shutil.copytree(ROOT / "tests/watch/spring", tmp_path / "course")
    spec = yaml.safe_load((root / "exercises/spring.yaml").read_bytes())
    spec["criteria"]["shown"]["hidden"] = True
    spec["data"]["xyzzy"] = 1
    write(root, {"exercises/spring.yaml": yaml.safe_dump(spec, sort_keys=False)})
    with zipfile.ZipFile(packed("spring", "--course", root)) as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert [each for each in ("def error", "not_squared", "not-squared", "xyzzy") if each in text] == []
    assert all(each in text for each in ("def step", "def uphill", "- 12.3"))
