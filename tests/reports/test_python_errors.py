"""Each mistake is really made, so that a Python which words it anew fails here."""

import pytest

from grader.model.messages import Translator
from grader.reports.python_errors import explain

MISTAKES = {
    "if 1\n  pass": "colon",
    "if 1:\npass": "empty-block",
    "if 1:\n\tx = 1\n        y = 2": "tabs",
    "x = 1\n  y = 2": "indent",
    "x = (1,\ny = 2": "unclosed",
    "x = [1)": "unopened",
    "print('l'erreur')": "quote",
    "x = “a”": "character",
    "if x = 1: pass": "equals",
    "x = [1 2]": "comma",
    "print 'a'": "print",
    "return 1": "outside",
    "x = 2y": "number",
    r"x = 'C:\Users'": "backslash",
    "x = 1 +": "syntax",
    "poid": "name",
    "def f(): n += 1\nf()": "unbound",
    "a, b = print()": "none",
    "(lambda x: 1)()": "few-arguments",
    "(lambda: 1)(2)": "many-arguments",
    "(lambda: 1)(eta=2)": "keyword",
    "x = 2; x(1)": "call",
    "x = 2; x[1]": "subscript",
    "np.zeros(2)[0][0]": "depth",
    "for i in 3: pass": "iterate",
    "x = (1,); x[0] = 2": "frozen",
    "0.1 * [1]": "sequence",
    "[1] - [1]": "sequence",
    "'n' + 1": "text",
    "range(4 / 2)": "whole",
    "w = np.array([0]); w += 0.1": "integers",
    "a, b = 1": "unpack",
    "a, b = 1, 2, 3": "unpack",
    "len(1)": "type",
    "[][0]": "index",
    "{}[0]": "key",
    "[].shape": "attribute",
    "np.zeros(2) + np.zeros(3)": "shapes",
    "np.dot(np.zeros(2), np.zeros(3))": "shapes",
    "if np.zeros(2): pass": "truth",
    "float('0,1')": "convert",
    "import math; math.log(0)": "domain",
    "max([])": "value",
    "1 / 0": "zero",
    "10.0 ** 999": "overflow",
    "def f(): f()\nf()": "recursion",
    "import nunpy": "import",
    "open('no-such-file')": "file",
    "assert 0": "assert",
}


@pytest.mark.parametrize(("source", "id"), MISTAKES.items())
def test_a_common_mistake_is_explained(source, id):
    import numpy

    with pytest.raises(Exception) as caught:
        exec(source, {"np": numpy})
    message = explain(caught.type.__name__, getattr(caught.value, "msg", str(caught.value)))
    assert message.id == f"python.{id}"
    assert Translator("en")(message) != Translator("fr")(message)


def test_an_unknown_error_gets_no_guess():
    assert explain("MyOwnError", "name 'x' is not defined") is None
