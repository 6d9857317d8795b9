import json
import re
from collections import Counter

import pytest
import yaml
from click.testing import CliRunner

from grader.cli import main


def grader(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, result.output
    return result.output


def test_list_names_every_exercise(course):
    assert set(course.exercises) | {"sheet"} <= set(grader("list").split())


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_statements_and_solutions(tmp_path, lang):
    shown = grader("show", "sheet", "--lang", lang)
    assert "overcast" in shown and "{{" not in shown
    assert "Outlook(Humidity(N,P),P,Windy(N,P))" not in grader("show", "ex14", "--lang", lang)
    assert "Outlook(Humidity(N,P),P,Windy(N,P))" in grader("solution", "ex14", "--lang", lang)
    grader("solution", "sheet", "--html", tmp_path / "all.html", "--lang", lang)
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert (
        page.count("<section") == 44 and 'class="exhibit diagram"' in page and 'class="exhibit plot"' in page
    )
    assert "learning" in grader("solution", "perceptron", "--lang", lang)


def test_an_unknown_exercise_is_a_wrong_call():
    assert "ex99" in grader("show", "ex99", status=2)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_starter_has_every_key_and_answers_nothing(tmp_path, grade, checkable, lang):
    grader("start", "sheet", "--out", tmp_path, "--lang", lang)
    files = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    sheet = yaml.safe_load(files["answers.yaml"])
    assert all(key in sheet[id] for id, key in checkable)
    assert {"q1_weights", "q1_certificate", "q2_weights", "q2_certificate"} <= set(sheet["ex34"])
    assert {(r.status, r.verdict.findings) for r in grade(files).values()} == {("missing", ())}


def test_the_starter_can_be_filled_in(tmp_path, grade):
    grader("start", "ex04,ex05", "--out", tmp_path)
    text = (tmp_path / "answers.yaml").read_text(encoding="utf-8")
    text = re.sub(r'"(\d)\d":', lambda m: f"{m[0]} {int(m[1]) + 1}", text).replace(
        "discussion: |", "discussion: |\n    No."
    )
    results = grade(text, "ex04", "ex05")
    assert results["ex05.minimax_rule"].status == "pass"
    assert results["ex04.q1_discussion"].verdict.exhibits[0].text == "No."


def test_start_keeps_existing_work(tmp_path):
    (tmp_path / "answers.yaml").write_text("Exercice 11:\n  error_t1: mine")
    grader("start", "ex11", "--out", tmp_path)
    assert (tmp_path / "answers.yaml").read_text() == "Exercice 11:\n  error_t1: mine"


def test_the_sample_class(samples, tmp_path, checkable):
    grader("grade", samples, "--assignment", "sheet", "--out", tmp_path, "--jobs", 1)
    graded = {
        s["id"]: s["criteria"] for s in json.loads((tmp_path / "results.json").read_bytes())["submissions"]
    }
    asked = {".".join(question) for question in checkable}
    counts = {
        id: Counter(c["status"] for c in criteria if c["id"] in asked) for id, criteria in graded.items()
    }
    assert {id: (each["pass"], each["fail"]) for id, each in counts.items()} == {
        "camille-roux": (203, 0),
        "hugo-marchal": (17, 15),
        "ines-belkacem": (16, 0),
        "theo-vasseur": (4, 5),
    }
    named = {mistake for c in graded["hugo-marchal"] for mistake in c["mistakes"]}
    assert {"natural-log", "likelihood-for-posterior", "two-sided-z"} <= named
