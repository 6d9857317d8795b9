"""Whole comments on whole functions: good ones in awkward words, and bad ones that look complete."""

from collections import defaultdict
from pathlib import Path

import pytest

FUNCTIONS = {
    "sortie": (
        "x, poids",
        "a = poids[0]; a += sum(p * v for p, v in zip(poids[1:], x)); return 1 if a >= 0 else 0",
    ),
    "dgs": (
        "entrees, sorties, eta",
        "poids = [0] * 3\n    while nb_erreurs := passe(poids, entrees, sorties, eta):\n"
        "        print(nb_erreurs)\n    return poids",
    ),
    "count_errors": ("predicted, expected", "return sum(p != y for p, y in zip(predicted, expected))"),
    "trace": ("poids, couleur", "a, b, c = poids; plt.plot([0, 5], [-a / c, -(5 * b + a) / c], c=couleur)"),
    "table": ("n", "return [list(bits) for bits in product((0, 1), repeat=n)]"),
    "seuil": ("a", "return 1 if a >= 0 else 0"),
    "corrige": ("poids, x, d, eta", "for j, v in enumerate([1, *x]):\n        poids[j] -= eta * d * v"),
}


def script(row):
    name, _, comment = row.partition(" | ")
    parameters, body = FUNCTIONS[name]
    comment = comment.replace(" // ", "\n    ")
    return f"def {name}({parameters}):\n    '''{comment}\n    '''\n    {body}\n"


def rows(section):
    text = Path(__file__).with_name("whole_comments.txt").read_text(encoding="utf-8")
    return text.partition(f"[{section}]\n")[2].partition("\n\n")[0].splitlines()


def statuses(judge, section):
    found = defaultdict(list)
    for row in rows(section):
        found[judge("comments", script(row)).status].append(row)
    return found


def test_no_good_comment_fails_and_few_go_to_review(judge):
    found = statuses(judge, "good")
    assert found["fail"] == []
    assert len(found["review"]) <= len(found["pass"]) / 10


def test_a_bad_comment_seldom_passes_and_mostly_fails(judge):
    found = statuses(judge, "bad")
    assert len(found["pass"]) <= len(rows("bad")) / 40
    assert len(found["review"]) <= len(rows("bad")) / 4


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("seuil | Rôle : bla bla // a : bla bla // Retour : bla bla", "form.comments.empty"),
        ("seuil | a = abs(a) // print(a) // return a > 0", "form.comments.empty"),
        (
            "seuil | Area of a disc. // :param radius: in metres // :return: the area",
            "form.comments.strangers",
        ),
    ],
)
def test_a_comment_that_is_not_about_its_function_earns_nothing(judge, row, told):
    verdict = judge("comments", script(row))
    assert (verdict.status, verdict.credit, verdict.message.id) == ("fail", 0, told)


def test_how_long_a_function_goes_on_is_no_precondition(judge):
    assert (
        judge("comments", "def train():\n    'Learn for as long as it helps.'\n    go()\n").status == "fail"
    )


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Returns the mean of the list values.", "fail"),
        ("Renvoie la moyenne. // values : la liste des valeurs courantes", "fail"),
        ("Returns the mean of a populated list of values.", "review"),
        ("Renvoie la moyenne. // values : une liste garnie", "review"),
        ("Returns the mean of the values, of which there is one or two.", "review"),
        ("Returns the largest of the values. They must be numbers.", "review"),
        ("Returns the sum of the values, divided by their number. They must be numbers.", "pass"),
    ],
)
def test_unknown_words_on_an_input_and_another_functions_job_go_to_review(judge, said, status):
    comment = said.replace(" // ", "\n    ")
    source = f"def mean(values):\n    '''{comment}'''\n    return sum(values) / len(values)\n"
    assert judge("comments", source).status == status


def test_a_pasted_comment_is_a_doubt_even_if_it_was_retouched(judge):
    comment = "'''Renvoie le résidu.\n    w : {}\n    x : un exemple\n    Précondition : même taille'''"
    first = f"def residu(w, x):\n    {comment.format('les poids')}\n    return 1 - dot(w, x)\n"
    second = f"def recale(w, x):\n    {comment.format('les bons poids')}\n    return [a / 2 for a in w + x]\n"
    assert [judge("comments", each).status for each in (first, first + second)] == ["pass", "review"]
