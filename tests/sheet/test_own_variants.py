"""`--variant` on the command line, and assignments in which each group has its own."""

import json
import re
import shutil

import pytest
from click.testing import CliRunner

from grader.checks import load_course
from grader.checks.answer.variants import course_variant
from grader.cli import main
from tests.sheet.test_variants import sheet
from tests.support import ROOT, mail, mbox, results_in, write

ASSIGNMENTS = """assignments:
  mailed: {title: Mailed, exercises: [ex24, ex16], variants: address}
  handed: {title: Handed in, exercises: [ex24], variants: id}
  common: {title: Common, exercises: [ex24]}
"""


def grader(*arguments, status=0):
    result = CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"], env={"COLUMNS": "300"})
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for folder in ("exercises", "reference"):
        shutil.copytree(ROOT / folder, root / folder)
    index = root / "exercises" / "course.yaml"
    index.write_text(index.read_text("utf-8").replace("assignments:\n", ASSIGNMENTS), "utf-8")
    return load_course(root)


def answers(course, variant, line=None):
    opening = f"variant: {line}\n" if line else ""
    return opening + sheet(course_variant(course, ["ex24"], variant), "ex24") + "ex16:\n  second_gain: 1\n"


def graded(own, source, assignment, out):
    grader("grade", source, "-a", assignment, "--course", own.root, "--out", out, "--jobs", 1)
    return results_in(out)["submissions"]


def statuses(submission, prefix="ex24"):
    return {c["status"] for c in submission["criteria"] if c["id"].startswith(prefix)}


def test_practice_from_start_to_check(course, tmp_path):
    shown = grader("show", "ex24", "--variant", 7)
    assert "variant 7" in shown and shown == grader("show", "ex24", "--variant", "007")
    assert shown.replace(" (variant 7)", "") != grader("show", "ex24")
    grader("start", "ex24", "--variant", 7, "--out", tmp_path)
    file = tmp_path / "answers.yaml"
    solved = sheet(course_variant(course, ["ex24"], "7"), "ex24")
    assert solved.splitlines()[1].partition(": ")[2] in grader("solution", "ex24", "--variant", 7)
    file.write_text(file.read_text("utf-8") + solved, "utf-8")
    assert "variant `7`" in grader("check", file, "-a", "ex24")
    grader("check", file, "-a", "ex24", "--variant", 8, status=1)
    file.write_text(solved, "utf-8")
    grader("check", file, "-a", "ex24", "--variant", 7)
    grader("check", file, "-a", "ex24", status=1)


@pytest.mark.parametrize(
    "layout", ["Variante : 07  # moi\n{}", "variant = 7\n{}", "Variante n° 7\n\n{}", "{}variant: '7'\n"]
)
def test_the_variants_line_is_read_as_people_type_it(course, tmp_path, layout):
    write(tmp_path, {"answers.yaml": layout.format(answers(course, "7"))})
    grader("check", tmp_path / "answers.yaml", "-a", "ex24")


def test_a_variant_of_nothing_is_a_wrong_call():
    assert "has variants" in grader("show", "ex01", "--variant", 1, status=2)


def test_nobody_starts_on_the_wrong_data(own, tmp_path):
    assert "--variant ADDRESS" in grader("start", "mailed", "--course", own.root, "-o", tmp_path, status=2)
    assert "--variant NAME" in grader("show", "handed", "--course", own.root, status=2)
    assert all("not yours" in grader("show", "ex24", "--course", own.root) for _ in range(2))
    assert not list(tmp_path.iterdir())


def test_a_group_is_judged_on_a_variant_of_one_of_its_members(own, tmp_path):
    def sent(number, sender, cc, variant, line):
        return mail(number, sender, cc, {"answers.yaml": answers(own, variant, line)})

    box = mbox(
        tmp_path / "in.mbox",
        sent(1, "ana", "ben", "ben@example.org", "Ben@example.org"),
        sent(2, "cleo", "dan", "dan@example.org", None),
        sent(3, "eva", "", "ben@example.org", "ben@example.org"),
        sent(4, "finn", "", "ben@example.org", "finn@example.org"),
        sent(5, "gus", "", "", None),
        sent(6, "hal", "", "hal@example.org", "hal@example.org\nvariant: 3"),
    )
    found = {
        s["students"][0]["email"].partition("@")[0]: s for s in graded(own, box, "mailed", tmp_path / "out")
    }
    assert statuses(found["ana"]) == statuses(found["cleo"]) == {"pass"}
    assert statuses(found["eva"]) == statuses(found["hal"]) == {"review"}
    assert "not this group's" in found["eva"]["criteria"][0]["message"]
    assert statuses(found["eva"], "ex16.second_gain") == {"pass"}
    assert found["finn"]["grade"] < 5 and found["gus"]["grade"] < 5


def test_a_folder_is_judged_on_the_variant_of_its_name(own, tmp_path):
    files = {
        "Groupe É/answers.yaml": answers(own, "groupe e", '"groupe e"'),
        "g2/answers.yaml": answers(own, "g2"),
        "g3/answers.yaml": answers(own, "g2"),
    }
    source = write(tmp_path / "class", files)
    grader("show", "handed", "--variant", "g3", "--course", own.root)
    first, second, third = graded(own, source, "handed", tmp_path / "by-id")
    assert statuses(first) == statuses(second) == {"pass"} and "fail" in statuses(third)
    assert all(statuses(s) == {"review"} for s in graded(own, source, "mailed", tmp_path / "by-address"))


def test_a_wrong_answer_to_an_unrecorded_variant_goes_to_review(own, tmp_path):
    one_wrong = re.sub(r"(?m)(?<=: )\d.*$", "987", answers(own, "h1"), count=1)
    source = write(tmp_path / "class", {"h1/answers.yaml": one_wrong, "h2/answers.yaml": answers(own, "h1")})
    found = graded(own, source, "handed", tmp_path / "out")
    assert [statuses(each) for each in found] == [{"pass", "review"}, {"review"}]


def test_a_sheet_cannot_choose_a_variant_for_its_grade(own, tmp_path):
    source = write(
        tmp_path / "class", {"a/answers.yaml": answers(own, "4", 4), "b/answers.yaml": answers(own, "")}
    )
    assert [statuses(s) for s in graded(own, source, "common", tmp_path / "out")] == [{"review"}, {"pass"}]


def test_a_pack_holds_each_students_variant_and_no_address(own, tmp_path):
    roster = write(tmp_path, {"roster.csv": "name,email\nAna Roy,ana@example.org\nBen Roy,ben@example.org\n"})
    pack, arguments = tmp_path / "pack.zip", ("pack", "-a", "mailed", "--course", own.root, "--out")
    assert "--roster" in grader(*arguments, pack, status=2)
    grader(*arguments, pack, "--roster", roster / "roster.csv", "--with-answers")
    shutil.unpack_archive(pack, tmp_path / "opened")
    assert not [f for f in (tmp_path / "opened").rglob("*.*") if b"example.org" in f.read_bytes()]
    for command in ("show", "start"):
        extra = ("--out", tmp_path / "work") if command == "start" else ()
        assert "does not hold" in grader(
            command, "mailed", "--course", pack, "--variant", 1, *extra, status=2
        )
    shown = [
        grader("show", "mailed", "--course", c, "--variant", "ana@example.org") for c in (pack, own.root)
    ]
    assert shown[0] == shown[1]
    write(tmp_path, {"answers.yaml": answers(own, "ana@example.org", "ana@example.org")})
    grader("check", tmp_path / "answers.yaml", "-a", "ex24", "--course", pack, "--json", tmp_path / "r.json")
    assert statuses(json.loads((tmp_path / "r.json").read_bytes())["submissions"][0]) == {"pass"}


SUMS = {
    "exercises/course.yaml": "title: T\nassignments:\n  set: {title: Set, exercises: [sums], variants: id}\n",
    "exercises/sums.yaml": "title: Sums\nstatement: Add {{ a }} and {{ b }}.\ndata: {a: 400, b: 7}\n"
    "variants: {draw: exercises.sums.draw}\n"
    "criteria:\n  total: {check: answer, title: Total, solver: exercises.sums.solve}\n",
    "exercises/sums.py": "from grader.authoring import Answer, Count\n"
    "def draw(dice):\n    return {'a': dice.whole(100, 900)}\n"
    "def solve(a, b):\n    return {'total': Answer(Count(), a + b)}\n",
}


@pytest.mark.parametrize("is_typed_by_hand", [True, False])
@pytest.mark.parametrize("is_the_instructors_copy", [True, False])
def test_editing_an_exercise_never_fails_the_answer_to_what_was_handed_out(
    tmp_path, is_the_instructors_copy, is_typed_by_hand
):
    first = write(tmp_path / "first", SUMS)
    shown = grader("show", "set", "--variant", "ana", "--course", first)
    grader("start", "set", "--variant", "ana", "--course", first, "--out", tmp_path / "class/ana")
    total = int(re.search(r"Add (\d+) and 7", shown)[1]) + 7
    file = tmp_path / "class/ana/answers.yaml"
    blank = "sums:\n  total:\n" if is_typed_by_hand else file.read_text("utf-8")
    file.write_text(blank.replace("  total:", f"  total: {total}"), "utf-8")
    edited = {name: text.replace("b: 7", "b: 8, c: 1").replace("900", "500") for name, text in SUMS.items()}
    second = write(tmp_path / "second", edited)
    if is_the_instructors_copy:
        shutil.copy(first / "exercises/handed-out.json", second / "exercises")
        assert f"Add {total - 7} and 7" in grader("show", "set", "--variant", "ana", "--course", second)
    (ana,) = graded(load_course(second), tmp_path / "class", "set", tmp_path / "out")
    assert statuses(ana, "sums") == {"pass" if is_the_instructors_copy else "review"}


def test_an_edit_that_changes_one_answer_of_two_fails_neither(tmp_path):
    files = dict(SUMS)
    files["exercises/sums.yaml"] += "  double: {check: answer, title: Double, solver: exercises.sums.solve}\n"
    files["exercises/sums.py"] = files["exercises/sums.py"].replace(
        "b)}", "b), 'double': Answer(Count(), 2 * a)}"
    )
    shown = grader("show", "set", "--variant", "ana", "--course", write(tmp_path / "first", files))
    a = int(re.search(r"Add (\d+) and 7", shown)[1])
    write(tmp_path, {"class/ana/answers.yaml": f"sums:\n  total: {a + 7}\n  double: {2 * a}\n"})
    second = write(tmp_path / "second", {name: text.replace("b: 7", "b: 8") for name, text in files.items()})
    (ana,) = graded(load_course(second), tmp_path / "class", "set", tmp_path / "out")
    assert [each["status"] for each in ana["criteria"]] == ["review", "pass"]


def test_a_course_that_extends_another_keeps_its_own_record(tmp_path):
    base = write(tmp_path / "base", SUMS)
    child = write(tmp_path / "child", {"exercises/course.yaml": "extends: ../base"})
    for count in (1, 3):
        grader("pack", "-a", "set", "--variants", count, "--course", child, "-o", tmp_path / "pack.zip")
    assert len(json.loads((child / "exercises/handed-out.json").read_bytes())["sums"]) == 3
    assert not (base / "exercises/handed-out.json").exists()
