"""Which functions and files count, what the verdicts say, and the settings. All people are made up."""

import json

import pydantic
import pytest

from grader.checks.form.header import opening_comment
from grader.model.messages import Text, Translator
from grader.model.scripts import Script
from grader.model.submission import Student
from grader.model.verdicts import Place

CHECKS = ["header", "comments", "types"]
HEADER = "# TP tri\n# Ce script trie des listes\n# Ada Verne et Noé Quill\n# 12/03/2027\n"
SAID = "Double le nombre n, qui doit être positif. Renvoie le double."
GOOD = f'def double(n: int) -> int:\n    """{SAID}"""\n    return 2 * n\n'
BARE = "def triple(n):\n    return 3 * n\n"


def told(verdict, lang="en"):
    return [Translator(lang)(finding.message) for finding in verdict.findings]


@pytest.mark.parametrize("check", CHECKS)
def test_no_script_is_missing(judge, check):
    assert judge(check, {"notes.pdf": b"%PDF"}).status == "missing"


@pytest.mark.parametrize("check", CHECKS)
def test_an_unreadable_script_is_named_for_review(judge, check):
    verdict = judge(check, {"tp.ipynb": "{", "a.py": HEADER + GOOD})
    assert verdict.status == "review"
    assert told(verdict) == ["`tp.ipynb` is not a valid Jupyter notebook."]


@pytest.mark.parametrize("check", ["comments", "types"])
@pytest.mark.parametrize(
    "source",
    [
        "print(1)",
        "f = lambda x: x",
        "# def f(x):\n#     return x",
        '"""\ndef f(x):\n    return x\n"""',
        "def debut_figure(a):\n    def colour(b):\n        return b",
        *(
            f"def {name}(a):\n    pass"
            for name in [
                "Début_Figure",
                "debutFigure",
                "ajoute_derniere_droite",
                "ajouter_droite",
                "ajoute_droite2",
                "ajoute_droite_4d",
            ]
        ),
    ],
)
def test_no_own_function_is_skipped(judge, check, source):
    assert judge(check, source).status == "skipped"


@pytest.mark.parametrize("name", ["figure", "ajoute_biais", "droite", "debut", "ajoute_donnee"])
def test_a_merely_similar_name_is_the_students_own(judge, name):
    assert judge("types", f"def {name}(a):\n    pass").status == "fail"


@pytest.mark.parametrize("check", ["comments", "types"])
def test_a_spec_can_exempt_a_function(judge, check):
    assert judge(check, GOOD + BARE).status == "fail"
    assert judge(check, GOOD + BARE, exempt=["triple"]).status == "pass"
    assert judge(check, GOOD + BARE.replace("triple", "triple_all"), exempt=["triple"]).status == "fail"


@pytest.mark.parametrize(
    "source",
    [
        f"def f(n):\n    # {SAID}\n    return n",
        f"def f(n):\n# {SAID}\n    return n",
        f"def f(n):  # {SAID}\n    return n",
        f"# {SAID}\ndef f(n): return n",
        f"import os\n# {SAID}\n\ndef f(n):\n    return n",
        f"import os\n'''{SAID}'''\ndef f(n):\n    return n",
        f"# {SAID}\n@cache\n@wrap(1,\n  2)\nasync def f(n):\n    return n",
        f"def f(n):\n    global g\n    r'''{SAID}'''\n    return n",
        f'def f(n): "{SAID}"; return n',
        "def f(\n    n,  # un entier positif\n):\n    'Double.'\n    # Renvoie le double.\n    return n",
        f"class A:\n    '''{SAID}'''\n    def __init__(self, n):\n        self.n = n",
        "def f(n):\n    'Affiche le nombre n, qui doit être positif.'\n    print(n)\n    return None",
        GOOD + "def main():\n    'Lance les essais.'\n    double(1)",
        GOOD + "class A:\n    def __repr__(self):\n        'Renvoie le texte à afficher.'\n        return ''",
        GOOD + "def f(n):\n    'Calcule le carré du nombre n, qui doit être positif.'\n    return n * n",
    ],
)
def test_comments_pass(judge, source):
    assert judge("comments", source).status == "pass"


@pytest.mark.parametrize(
    "source",
    [
        f"def f(n):\n    n += 1\n    # {SAID}\n    return n",
        f"# {SAID}\n\ndef f(n):\n    return n",
        f"def g(n): print(n)\n# {SAID}\ndef f(n):\n    return n",
        f"def f(n):\n    '{SAID}'\n    def g(m):\n        return m\n    return g(n)",
        f"def f(n):\n    '{SAID}'\n    return n\n    # {SAID}\ndef g(n):\n    return n",
        "def main():\n    'Lance les essais.'\n    print(1)",
        "def f(n):\n    'Affiche le nombre n, qui doit être positif.'\n    yield n",
    ],
)
def test_comments_fail(judge, source):
    assert judge("comments", source).status == "fail"


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("def f(a: int, /, b: 'list' = [1, 2], *, c: dict[str, int] = {1: 2}) -> None: pass", "pass"),
        ("def f (a : int = g(1, 2),\n  *b: int, **c: str,\n)->int :\n  pass", "pass"),
        ("def f(key: object = lambda a, b: a, s: str = ',)') -> int: pass", "pass"),
        ("def f[T](a: T) -> T: pass", "pass"),
        ("def f[T: (int, str), U: list[T]](a: T) -> T: pass", "pass"),
        ("class A:\n  def f(self) -> int: pass\n  @classmethod\n  def g(cls) -> int: pass", "pass"),
        ("class A:\n  def f(me, a: int) -> int: pass", "pass"),
        ("class A:\n  def __init__(self, a: int): pass", "pass"),
        ("def f(a, b):\n  # type: (int, int) -> int\n  pass", "pass"),
        ("def f(a,  # type: int\n):\n  # type: (...) -> int\n  pass", "pass"),
        ("def f(a, b):\n  # type: (...) -> int\n  pass", "fail"),
        ("def f(a) -> int:  # type: ignore\n  pass", "fail"),
        ("def f(a: int): pass", "fail"),
        ("def f(): pass", "fail"),
        ("def f(a: int, b=1) -> int: pass", "fail"),
        ("def f(a: int, *rest) -> int: pass", "fail"),
        ("class A:\n  @staticmethod\n  def f(a) -> int: pass", "fail"),
        ("def f() -> int:\n  def g(a): pass", "fail"),
        ("def f(a):\n  ':param a: (int) un nombre\\n:return: (int) le double'\n  return a", "review"),
        ("def f(a):\n  '''a (list): les valeurs\n  Returns:\n    float: la somme'''\n  return a", "review"),
        ("def f(a):\n  'a : les valeurs. Renvoie la somme.'\n  return a", "fail"),
    ],
)
def test_types(judge, source, status):
    assert judge("types", source).status == status


@pytest.mark.parametrize(("setting", "status"), [("accept", "pass"), ("refuse", "fail")])
def test_a_spec_can_settle_types_given_in_comments(judge, setting, status):
    source = "def f(a):\n  ''':type a: int\n  :rtype: int'''\n  return a"
    assert judge("types", source, in_comments=setting).status == status


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(
    "damage", ["x = (1,\n", "print 'a\n", "  if x\n", 's = """open\n', "x = ]\n", "\0\n"]
)
def test_a_script_that_does_not_parse_is_read_from_its_text(judge, check, damage):
    assert judge(check, f"{HEADER}import os\n{damage}{GOOD}").status == "pass"
    assert judge(check, f"import os\n{damage}{BARE}").status == "fail"


def test_findings_name_the_item_and_the_line(judge):
    source = GOOD + "\n\ndef f(a: int, b):\n    'Ajoute 1 au nombre a.'\n    return a\n"
    comments, types = judge("comments", source), judge("types", source)
    assert [f.place for f in comments.findings + types.findings] == [Place("tp.py", 6)] * 2
    assert told(types) == ["`f` has no type annotation for `b` and its result."]
    assert told(comments, "fr") == [
        "Dans le commentaire de `f`, il manque le sens des paramètres (`b`), les préconditions "
        "(écrivez « aucune » s’il n’y en a pas) et la valeur renvoyée."
    ]


def test_an_unfilled_template_earns_nothing(judge):
    template = "\nParameters\n----------\na : TYPE\n    DESCRIPTION.\n\nReturns\n-------\nNone.\n"
    verdict = judge("comments", f"def f(a):\n    '''{template}'''\n    return a")
    assert told(verdict) == ["The comment of `f` is a template that was not filled in."]
    assert verdict.credit == 0


def test_credit_is_the_share_that_is_present(judge):
    undated = HEADER.replace("12/03/2027", "")
    assert judge("header", undated).credit == 0.75
    assert judge("header", undated, partial_credit=False).credit == 0
    assert judge("comments", GOOD + BARE).credit == 0.5
    assert judge("types", "def f(a: int, b, c): pass").credit == 0.25


def test_only_required_items_count(judge):
    assert judge("header", "# Ada Verne\n", requires=["authors"]).status == "pass"
    assert judge("comments", "def f(a):\n  'Double.'\n  return a", requires=["purpose"]).status == "pass"
    assert judge("types", "def f(a: int): pass", requires=["parameters"]).status == "pass"


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("requires", [[], ["colour"]])
def test_a_spec_must_require_known_items(judge, check, requires):
    with pytest.raises(pydantic.ValidationError):
        judge(check, GOOD, requires=requires)


@pytest.mark.parametrize(
    "source",
    [
        f"#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n\n{HEADER}",
        f'"""\nCreated on Fri Mar  5 08:01:02 2027\n\n@author: averne\n"""\n\n{HEADER}',
        "# TP tri\n# Ada Verne, 12/03/2027\n\n# Ce script trie des listes\nn = 1\n",
        "'''TP tri'''\n'''Tri des listes par insertion'''\n__author__ = 'Ada'\n__date__ = '12/03/2027'\n",
    ],
)
def test_headers_pass(judge, source):
    assert judge("header", source + GOOD).status == "pass"


def test_the_first_functions_comment_is_not_the_purpose(judge):
    verdict = judge("header", f"# TP tri\n# Ada Verne\n# 12/03/2027\n\n# {SAID}\n{BARE}")
    assert told(verdict) == [
        "The opening comment of `tp.py` lacks the purpose (a sentence on what the script does)."
    ]


def test_a_complete_header_under_the_imports_is_left_to_the_instructor(judge):
    verdict = judge("header", f"import os\n\n{HEADER}\n{GOOD}")
    assert (verdict.status, verdict.findings[0].place) == ("review", Place("tp.py", 3))


@pytest.mark.parametrize(("end", "status"), [("ana blanc", "review"), ("simple", "fail")])
def test_a_name_in_lower_case_may_end_a_title(judge, end, status):
    header = f"# TP perceptron {end}\n# Ce script apprend les poids.\n# 12/11/2026\n"
    assert judge("header", header + "print(1)\n").status == status


@pytest.mark.parametrize("check", ["comments", "types"])
def test_a_provided_function_is_known_by_its_code_under_any_names(judge, check):
    given = "def clamp(x, top):\n    return min(x, top.value)\n"
    exercise = {
        "provided": ("clamp",),
        "statement": Text(*[f"Use this:\n\n```python\n{given}```\nThat's all."] * 2),
    }
    renamed = "def limit(n, most):\n    return min(n, most.value)\n"
    assert judge(check, renamed, exercise=exercise).status == "skipped"
    assert judge(check, renamed.replace("min", "max"), exercise=exercise).status == "fail"
    outline = ["(_, _) calling min"]
    assert [judge(check, each, exempt=outline).status for each in (renamed, "def f(a, b): g()")] == [
        "skipped",
        "fail",
    ]


def test_a_known_student_is_an_author_however_written(judge):
    source = HEADER.replace("Ada Verne et Noé Quill", "iris")
    assert judge("header", source).status == "fail"
    assert judge("header", source, students=(Student("Iris Verne"),)).status == "pass"


@pytest.mark.parametrize(
    ("other", "status"),
    [
        ("", "pass"),
        ("rows = [[0, 1]]\nlabels = []\nfor row in rows:\n    labels.append(row[0])\n", "pass"),
        ("import matplotlib\ndef ajoute_droite(ax):\n    ax.show()\n", "pass"),
        ("from main import double\ndouble(2)\n", "fail"),
        ("n = 3\nwhile n:\n    n = n - 1\n", "fail"),
        (BARE, "fail"),
    ],
)
def test_only_files_of_own_work_need_a_header(judge, other, status):
    assert judge("header", {"main.py": HEADER + GOOD, "other.py": other}).status == status


@pytest.mark.parametrize("check", CHECKS)
def test_a_notebook_is_read_with_its_markdown(judge, check):
    cells = [
        ("markdown", "# TP tri\n\nOn trie des listes.\n\n*Ada Verne*, 12 mars 2027"),
        ("code", "%matplotlib inline\nimport os"),
        ("markdown", SAID),
        ("code", "def f(n: int) -> int:\n    return n"),
    ]
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})
    assert judge(check, {"tp.ipynb": notebook}).status == "pass"


def test_the_opening_comment_is_plain_text():
    source = '#!/usr/bin/python\n# coding: utf-8\n#######\n# Tri #\n"""Par Zoé\n"""\nimport os\n# later\n'
    assert opening_comment(Script("a.py", source)) == "Tri\nPar Zoé"
    assert opening_comment(Script("a.py", "import os\n# later\n")) == ""


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Range la liste t (sans doublon) et la renvoie.", "review"),
        ("Range la liste t et la renvoie. Les doublons la rendent malade.", "review"),
        ("Range la liste t et la renvoie. Gare : doublons.", "review"),
        ("Range la liste non cyclique t et la renvoie.", "review"),
        ("Range la liste t, non vide, et expédie le tout.", "review"),
        ("Version rangée de la liste t, non vide.", "review"),
        ("Range la liste t, non vide, et affiche le tout.", "fail"),
        ("Range la liste t et la renvoie. Elle affiche chaque échange.", "fail"),
        ("Range la liste t. Les doublons sont un souci.", "fail"),
    ],
)
def test_prose_that_may_give_the_missing_item_goes_to_review(judge, said, status):
    assert judge("comments", f"def f(t):\n    '{said}'\n    return t\n").status == status


def test_a_comment_copied_from_a_different_function_is_a_doubt_on_the_copy(judge):
    other = f"def digits(n):\n    '{SAID}'\n    return [int(c) for c in str(abs(n))]\n"
    assert told(judge("comments", other + GOOD)) == [
        "The comment of `digits` is that of `double`, or nearly, although their code differs."
    ]
    assert judge("comments", GOOD + GOOD.replace("double(", "double2(")).status == "pass"


def test_a_copy_is_seen_behind_many_comments_that_open_alike(judge):
    before = "".join(
        GOOD.replace("double(", f"double{n}(").replace("le double.", f"le double{n}.") for n in range(30)
    )
    said = SAID.replace("le double.", "deux fois ce nombre entier.")
    copy = f"def digits(n):\n    '{said}'\n    return [int(c) for c in str(abs(n))]\n"
    assert told(judge("comments", before + GOOD.replace(SAID, said) + copy)) == [
        "The comment of `digits` is that of `double`, or nearly, although their code differs."
    ]


def test_a_first_line_that_may_be_a_title_or_a_name_is_left_to_the_instructor(judge):
    assert (
        judge(
            "header",
            HEADER.replace("TP tri", "Tri Fusion\n# Zoé Marsh").replace("Ada Verne et Noé Quill", ""),
        ).status
        == "review"
    )
