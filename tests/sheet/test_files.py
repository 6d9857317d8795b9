"""An answer sheet means the same however it is saved, and a fault in it stays where it is."""

import json
import re
import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.answer.sheet import sheet_in


def statuses(results):
    return {id: result.status for id, result in results.items()}


def retyped(text):
    return yaml.safe_load(text)


def with_aliases(text):
    sheet = retyped(text)
    sheet["ex44"]["digits_certificate"] = sheet["ex36"]["digits_certificate"]
    sheet["ex03"]["next_priors"] = sheet["ex03"]["posteriors"]
    return yaml.safe_dump(sheet)


SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text.replace("suedois", "Suédois")),
    "tabs": lambda text: re.sub(r"(?m)^( {2})+", lambda m: "\t" * (len(m[0]) // 2), text),
    "hard spaces": lambda text: text.replace(": ", "\u00a0:\u00a0"),
    "curly quotes": lambda text: re.sub(r'"(\w+)"', r"“\1”", text),
    "indented": lambda text: "answers:\n" + re.sub(r"(?m)^", "  ", text),
    "titled": lambda text: f"---\nMy answers\nname: Camille\n\n{text}\n...\n",
    "bullets": lambda text: re.sub(r"(?m)^  (\w+:)", r"- \1", text),
    "upper case": str.upper,
    "block yaml": lambda text: yaml.safe_dump(retyped(text)),
    "narrow yaml": lambda text: yaml.safe_dump(retyped(text), default_flow_style=None, width=30),
    "flow yaml": lambda text: yaml.safe_dump(retyped(text), default_flow_style=True),
    "quoted yaml": lambda text: yaml.safe_dump(retyped(text), default_style='"'),
    "aliases": with_aliases,
    "json": lambda text: json.dumps(retyped(text)),
    "commented json": lambda text: "// My answers\n" + json.dumps(retyped(text), indent=2),
    "indented json": lambda text: json.dumps(retyped(text), indent="\t"),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_another_way(grade, right, form):
    assert statuses(grade(SAVED[form](right))) == statuses(grade(right))


@pytest.mark.parametrize(
    "name", ["Answers.YML", "work/answers.yaml.txt", "answers (1).yaml", "Réponses.txt", "zoe.yaml"]
)
def test_named_another_way(grade, name):
    assert grade({name: "ex11:\n  error_t3: 0"}, "ex11")["ex11.error_t3"].status == "pass"


def test_answers_yaml_prevails_over_a_draft(grade):
    files = {"answers.yaml": "ex11:\n  error_t3: 0", "a_draft.yaml": "ex11:\n  error_t3: 1"}
    assert grade(files, "ex11")["ex11.error_t3"].status == "pass"


@settings(max_examples=150)
@given(
    st.sampled_from(
        [
            "ex11.error_t1",
            "ex12.t1",
            "ex12.errors_t1",
            "ex02.bayes_rule",
            "ex22.q1_a",
            "ex28.certificate",
            "ex38.network",
            "ex39.q2_dnf_3",
            "ex20.q2_formula",
            "ex26.trace_a",
            "ex34.q1_tree",
            "ex34.q2_weights",
            "ex21.q5_n_99",
        ]
    ),
    st.lists(
        st.sampled_from([*"[]{}(),;:'\"&*!|>#%-~=^/ 019.xnpX<+±e", "\n    ", "positive", "\x00", "²", "inf"]),
        max_size=14,
    ).map("".join),
)
def test_rubbish_costs_no_other_answer(grade, id, rubbish):
    exercise, key = id.split(".")
    text = f"{exercise}:\n  {key}: {rubbish}\nex40:\n  best: h2\n"
    assert grade(text, exercise, "ex40")["ex40.best"].status == "pass"


def test_between_braces_commas_stay_in_their_answer(grade):
    results = grade(
        "ex07: {error_c1: 0,3, cost_tree: T(M,S), error_c2:0.265}\nex11: {error_t3: [0}", "ex07", "ex11"
    )
    assert [results[f"ex07.{key}"].status for key in ("error_c1", "cost_tree", "error_c2")] == ["pass"] * 3
    assert results["ex11.error_t3"].verdict.message.fields["line"] == 2


@pytest.mark.parametrize("slip", ["[0", "'0", "0}}", "{0", "*a", "@"])
@pytest.mark.parametrize("gap", [" ", "\n   "])
def test_a_slip_between_braces_spoils_one_answer(grade, slip, gap):
    results = grade(f"ex07: {{error_c1: 0,3,{gap}error_bayes: {slip},{gap}cost_tree: T(M,S)}}\n", "ex07")
    keys = ("error_c1", "error_bayes", "cost_tree", "error_c2")
    assert [results[f"ex07.{key}"].status for key in keys] == ["pass", "fail", "pass", "missing"]
    assert results["ex07.error_bayes"].verdict.findings[0].place.line == 1 + gap.count("\n")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_slip_in_json_spoils_one_answer_at_most(course, right, indent):
    typed = {id: answers for id, answers in retyped(right).items() if id in ("ex03", "ex07", "ex14", "ex36")}
    text = json.dumps({"variant": "7"} | typed, indent=indent)

    def read(text):
        sheet = sheet_in(course, {"answers.yaml": text.encode()})
        return {key: str(entries[0].value).replace(" ", "") for key, entries in sheet.answers.items()}

    whole, marks = read(text), [match.start() for match in re.finditer(r'[][{}",:]', text)]
    assert len(whole) > 10
    for at in marks:
        for slip in ("", text[at] * 2):
            found = read(broken := text[:at] + slip + text[at + 1 :])
            assert len([key for key in whole if found.get(key) != whole[key]]) <= 1, broken[
                max(0, at - 40) : at + 40
            ]
    assert sheet_in(course, {"answers.yaml": text[:-1].encode()}).variants == ["7"]


def test_misspelt_repeated_and_misplaced_keys_are_pointed_out(grade):
    text = "ex11:\n  eror_t1: 5/14\n  error_t2: 2/7\n  error_t3: 0\n"
    text += "ex11:\n  error_t2: 1\n  error_t3: 0\nxe40:\n  best: h2"
    results = grade(text, "ex11", "ex40")
    found = [
        (results[id].status, results[id].verdict.findings[0].message.id)
        for id in ("ex11.error_t1", "ex11.error_t2", "ex11.error_t3", "ex40.best")
    ]
    assert found == [
        ("missing", "answer.misspelt"),
        ("fail", "answer.repeated"),
        ("pass", "answer.repeated"),
        ("missing", "answer.homeless"),
    ]


def test_expanding_aliases_is_bounded(grade):
    bomb = "".join(f"  a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(30))
    results = grade(f"ex38:\n  a0: &a0 [1]\n{bomb}  network: *a30\nex40:\n  best: 'h2'", "ex38", "ex40")
    assert (results["ex38.network"].status, results["ex40.best"].status) == ("fail", "pass")


@pytest.mark.parametrize(
    ("data", "reason"), [(b"#" * 600_000, "file-size"), (b"{\\rtf1 ex11}", "file-type")], ids=["big", "rtf"]
)
def test_a_file_that_cannot_be_read_says_why(grade, data, reason):
    assert grade(data, "ex11")["ex11.error_t1"].verdict.message.fields["reason"].id == f"unreadable.{reason}"


def test_scripts_and_answers_go_together(grade):
    results = grade({"answers.yaml": "ex11:\n  error_t3: 0", "tp_Exo8.py": "print(1)", "tp.py": "x = 1"})
    assert [results[id].status for id in ("ex11.error_t3", "ex08.header", "ex10.header")] == [
        "pass",
        "fail",
        "missing",
    ]


def test_a_text_that_is_not_indented_is_kept_whole(grade):
    results = grade("ex04:\n  q1_discussion: |\n  No.\n  Reason: the costs differ\n  q1_pick: yes", "ex04")
    assert results["ex04.q1_discussion"].verdict.exhibits[0].text == "No.\nReason: the costs differ"
    assert results["ex04.q1_pick"].status == "pass"
