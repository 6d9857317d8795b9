"""Mathematics and French punctuation, in pages and on one line."""

import random
from xml.etree import ElementTree

import pytest

from grader.model.messages import Text, Translator, say
from grader.reports.typesetting import typeset, typeset_markdown

EN, FR = Translator("en"), Translator("fr")


def both(text):
    return Text(text, text)


@pytest.mark.parametrize(
    ("latex", "line"),
    [
        (r"w_0 + \sum w_i x_i > 0", "w0 + Σ wi xi > 0"),
        ("2^{n-1}", "2^(n − 1)"),
        (r"\frac{P(A \cap B)}{P(A)}", "P(A ∩ B)/P(A)"),
        (r"\frac{a + b}{2 c}", "(a + b)/(2c)"),
        (r"\sqrt{e(1 - e)/n}", "√(e(1 − e)/n)"),
        (r"\binom{n}{r} p^r", "C(n; r) p^r"),
        ("x ≤ -1", "x ≤ −1"),
    ],
)
def test_a_formula_is_mathml_in_a_page_and_one_line_elsewhere(latex, line):
    assert EN(both(f"So ${latex}$.")) == f"So {line}."
    assert typeset(both(f"${latex}$"), EN).startswith("<math>")
    assert typeset(both(f"${latex}$"), EN) in typeset_markdown(f"So ${latex}$.", "en")


@pytest.mark.parametrize(
    "text", ["From $5 to $10.", "De 5 $ à 10 $.", "5$ or 10$", "Run `echo $a$ $b$`.", r"Unclosed: $\frac{$"]
)
def test_what_is_no_formula_stays_as_written(text):
    assert EN(both(text)) == text
    assert "<math" not in typeset(both(text), EN) + typeset_markdown(text, "en")


def test_a_field_fills_a_formula_but_never_opens_one():
    t = Translator("fr", {"m": both("$p = {p}$, {typed}")})
    html = typeset(say("m", p=0.25, typed="$x^2$"), t)
    assert html == "<math><mi>p</mi><mo>=</mo><mn>0,25</mn></math>, $x^2$"


def test_no_formula_brings_markup_of_its_own_into_a_page():
    pieces = [
        r"\text{<b>}",
        r"\href{javascript:a}{b}",
        r"\style{top:0}{a}",
        "<i>",
        "&lt;",
        "&",
        '"',
        "{",
        "}",
    ]
    pieces += ["x", "_", "^", r"\frac", r"\sqrt", " ", r"\unicode{3c}"]
    dice = random.Random(0)
    for _ in range(300):
        text = both(f"$x{''.join(dice.choices(pieces, k=4))}y$")
        for element in ElementTree.fromstring(f"<main>{typeset(text, EN)}</main>").iter():
            assert element.tag.startswith("m") and not {"href", "style"} & element.attrib.keys(), text
        assert EN(text)


def test_french_lines_break_neither_inside_quotes_nor_before_a_sign_and_code_is_untouched():
    text = "Voir « ceci » : est-ce `a ? b : c` ? Oui ; 5 % !"
    kept = "Voir «~ceci~»~: est-ce <code>a ? b : c</code>~? Oui~; 5~%~!".replace("~", "\u00a0")
    assert typeset(both(text), FR) == kept
    assert typeset_markdown(text.replace(" »", "\n»"), "fr") == f"<p>{kept}</p>\n"
    assert "\u00a0" not in typeset(both(text), EN)
