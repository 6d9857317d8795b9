import ast
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.checks.form.source import own_functions
from grader.model.messages import Translator
from grader.model.scripts import Script

PIECES = [
    *(
        "def f(",
        "def g(a, b):",
        "class A:",
        "):",
        "->",
        "return a",
        "lambda",
        "@",
        "self",
        "a: int",
        "*",
        "=",
    ),
    *(
        "\n",
        "\n    ",
        "\t",
        " ",
        "#",
        '"""',
        "'",
        "\\",
        "(",
        ")",
        ",",
        ":",
        ".",
        "-",
        "é",
        "η",
        "{0}",
        "\x0c",
    ),
    *("Auteurs", "Date", "Ada Verne", "par", "et", "12/03/27", "TP", "Nom", "Paramètres", "doit", "Retourne"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@pytest.mark.parametrize("check", ["header", "comments", "types"])
@given(text=texts, frame=st.sampled_from(["%s", "'''%s'''", "def f(a):\n    '''%s'''\n    return a"]))
def test_any_text_gets_a_verdict_that_can_be_shown(judge, check, text, frame):
    verdict = judge(check, frame % text)
    assert 0 <= verdict.credit < 1
    assert bool(verdict.findings) == (verdict.status in ("fail", "review"))
    for lang in ("en", "fr"):
        assert all(map(Translator(lang), [verdict.message, *(f.message for f in verdict.findings)]))


PARTS = {
    "purpose": ["Mélange les cartes.", "Rôle : battre les cartes.", "Shuffles the cards."],
    "parameters": ["k : le nombre de coupes.", ":param k: how many cuts.", "Entrée : un nombre de coupes."],
    "preconditions": ["Précondition : aucune.", "Il faut un paquet complet.", "Assumes a full deck."],
    "result": ["Renvoie une liste.", "Sortie : le paquet.", "-> the deck."],
}


@given(
    parts=st.fixed_dictionaries({}, optional={k: st.sampled_from(v) for k, v in PARTS.items()}).filter(bool),
    layout=st.sampled_from(["def f(k):\n    '''%s'''\n", "def f(k):\n    # %s\n", "# %s\ndef f(k):\n"]),
    one_line=st.booleans(),
    case=st.sampled_from([str, str.lower, str.upper]),
)
def test_exactly_the_parts_left_out_are_reported(judge, parts, layout, one_line, case):
    joint = " " if one_line else "\n# " if "#" in layout else "\n"
    comment = case(joint.join(parts[key] for key in PARTS if key in parts))
    verdict = judge("comments", layout % comment + "    return k\n")
    reported = {item.id.split(".")[-1] for f in verdict.findings for item in f.message.fields["items"]}
    assert reported == PARTS.keys() - parts.keys()


def test_the_reader_finds_the_functions_that_python_does():
    files = list(Path(grader.__file__).parent.rglob("*.py"))
    assert files
    for file in files:
        source = file.read_text(encoding="utf-8")
        expected = sorted(
            (node.lineno, node.name, node.returns is not None)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        )
        found = own_functions(Script(file.name, source), ())
        assert [(f.place.line, f.name, f.result_annotated) for f in found] == expected, file
