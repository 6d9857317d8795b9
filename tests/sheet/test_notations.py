"""A right answer does not fail for its notation, and a wrong one does not gain from it."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring import Answer, Boolean, Choice, Count, Formula, Interval, Number, Numbers
from grader.checks.answer.judge import judge
from grader.checks.answer.kind import WITHHELD
from grader.checks.answer.sheet import read_sheets
from grader.model.maths import Maths, as_line

FORMULA = Formula(("n", "p"), [(3, 0.2), (5, 0.7), (8, 0.4)])


def status(kind, value, text):
    sheet = read_sheets([("answers.yaml", f"ex:\n  q: {text}\n".encode())], {"ex": ["q"]})
    return judge(Answer(kind, value), sheet.answers["ex", "q"], ()).status


def formula(function):
    return FORMULA.tabulate("", function)


def in_x(function):
    """The kind, this function as its right value, and another."""
    kind = Formula(("x",), [(0.3,), (0.7,), (1.4,)])
    return kind, kind.tabulate("", function), kind.tabulate("", lambda x: function(x) + x)


def product_of(first, second):
    kind = Formula((first, second), [(1.3, 2.1), (0.4, 0.9)])
    return kind, kind.tabulate("", lambda a, b: a * math.sin(b) ** 2), kind.tabulate("", lambda a, b: a * b)


def number(value, *texts):
    return Number(), value, value * 1.5 + 1, texts


def cases(*rows):
    return [pytest.param(*row[:3], text, id=text) for row in rows for text in row[3]]


VARIANCE = FORMULA, formula(lambda n, p: n * p * (1 - p)), formula(lambda n, p: n * p)
CLEAR = cases(
    number(
        Fraction(2, 7), r"\frac{2}{7}", r"$\dfrac{2}{7} \approx 0{,}286$", "**2/7**", "28.6 %.", "2 over 7"
    ),
    number(Fraction(2, 7), "P(X = 1) = 2/7", "E[X] = 2/7", "p̂ = 2/7", "taux d'erreur = 2/7", "réponse : 2/7"),
    number(Fraction(2, 7), "2/7 ou 0,286", "2/7 -> 0.286", "approx. 0.286", "2/7 car il y a 14 exemples"),
    number(12500.5, "12 500,5", "12,500.5", "12.500,5", "12'500.5", "12½ * 1000"),
    number(1_250_000, "1,250,000", "1.250.000", "1,25 million"),
    number(-0.5, "moins 0,5", "—0.5", "-abs(-1/2)", "cos(2pi/3)"),
    number(math.log2(3), "log_2(3)", "log₂(3)", "log(3)/log(2)", "math.log(3, 2)"),
    number(-12.5, "-12 1/2"),
    (
        Numbers(("w0", "w1", "w2")),
        [-1.5, 1, 1],
        [1, 1, -1.5],
        ["w1 = w2 = 1, w0 = -1.5", "w0=-1,5 ; w1=w2=1"],
    ),
    (Numbers(("w0", "w1", "w2")), [0.5] * 3, [1, 1, 1], ["w0 = w1 = w2 = 0,5", "w0 = w1 = w2 = 1/2 = 0.5"]),
    number(math.exp(-1), "1/e", "e⁻¹", "np.exp(-1)"),
    number(math.sqrt(15), "racine de 15", r"\sqrt{15}"),
    (Count(), 1, 2, ["une", "One", "une couche cachée"]),
    (
        Boolean(),
        True,
        False,
        ["oui, car les points sont séparables", "Yes (because x > 0)", "oui parce qu'il l'est"],
    ),
    (Choice(("a", "b", "b since 1990")), ["b since 1990"], ["b"], ["b since 1990"]),
    (
        Numbers(("E", "V")),
        [5, 3.75],
        [3.75, 5],
        ["5 et 3,75", "V = 3.75 and E = 5", "E[X] = 5; Var[X] = 3.75"],
    ),
    (Interval(), [0.12, 0.28], [0.1, 0.3], ["entre 0,12 et 0,28", "0.12 ≤ p ≤ 0.28", "IC = [0.12; 0.28]"]),
    (Interval(), [0.12, 0.28], [0.1, 0.3], ["min = 0.12\n    max = 0.28", '"0.12", "0.28"', r"0.2 \pm 0.08"]),
    (*VARIANCE, ["n.p.(1-p)", r"$n \cdot p \left(1-p\right)$", "npq avec q = 1 - p", "np(1-p)."]),
    number(6.67e-11, "6.67 10^-11", "6,67 . 10⁻¹¹", "6.67 e-11"),
    (Number(), 1.6e-19, 3.2e-19, ["1.6e-19", "1,60.10^-19"]),
    number(math.pi / 4, "arctan(1)", "tan^-1(1)", "acos(sqrt(2)/2)"),
    number(2 ** (1 / 3), "∛2", r"\sqrt[3]{2}"),
    number(120, "10C3", "3 parmi 10", "|-120|", "max(120,7)"),
    (Numbers(("x1", "x2")), [-2, 3], [2, 3], ["{-2, 3}", "x = -2 ou x = 3"]),
    (Numbers(("x1", "x2")), [-2, 2], [2, 2], ["±2", "x = ± 2", r"\pm 2", "±√4", "+-2", "x = +/- 2"]),
    (Numbers(), [1 - math.sqrt(2), 1 + math.sqrt(2)], [1, 2], ["1 ± √2"]),
    (Interval(), [0.18, 0.32], [0.1, 0.4], ["5/20 = 0.25 ± 0.07", "p = 0.25 +- 0.07"]),
    (Interval(), [2, math.inf], [-math.inf, 2], ["x ≥ 2", "x>=2", "2 ≤ x", "[2; +∞["]),
    (Interval(), [-math.inf, 0.5], [0.5, math.inf], ["x < 1/2", "0,5 >= x"]),
    (Choice(("O(n)", "O(n^2)")), ["O(n^2)"], ["O(n)"], ["O(n²)", "O(n**2)"]),
    (*in_x(lambda x: math.sin(x) ** 2), ["sin²x", "sin^2(x)", "1 - cos²(x)", "sin(x)^2", "1 - 1/sec(x)^2"]),
    (*in_x(lambda x: math.sin(2 * x)), ["sin 2x", "2 sin x cos x", "2sinxcosx"]),
    (*in_x(lambda x: math.sin(x) * math.exp(x)), ["sinxe^x"]),
    (*in_x(lambda x: 2 * math.log(x)), ["ln x²", "2 ln|x|"]),
    (*in_x(lambda x: 1 - math.tanh(x) ** 2), ["1 - tanh(x)^2", "1/ch²(x)"]),
    (*in_x(lambda x: max(0, x - 1)), ["max(0, x - 1)", "max(0,x-1)"]),
    (*product_of("m", "M"), ["m sin²M", "m*sin(M)^2"]),
    (*product_of("v0", "theta"), ["v0 sin(theta)^2", "v₀ sin²θ", r"v_0 \sin^2(\theta)"]),
    (*product_of("sigma", "C"), ["sin(C)^2 sigma", "σ sin²c"]),
    (FORMULA, formula(lambda n, p: math.exp(-n) / 2), VARIANCE[1], ["e^-n/2", r"\frac{e^{-n}}{2}"]),
)
UNSURE = cases(
    number(12.5, "12.5 cm", "12,5 €", "$12.5", "12.5°", "The answer is 12.5", "12.5 (3 s.f.)", "12, 5"),
    number(12500, "12,500"),
    number(26, "0x1A", "0b11010"),
    number(16, "0x10"),
    (Numbers(("x1", "x2")), [2, -2], [2, 3], ["±2"]),
    number(12, "12 (3x4)", "il y a 12 cas"),
    number(3, "log(8)", "log(1000)"),
    (Boolean(), False, True, ["No, it is not", "non séparable", "faux (voir 2)", "**non**"]),
    (Choice(("a", "b")), ["b"], ["a"], ["option b", "C = b"]),
    (Numbers(("E", "V")), [5, 3.75], [5, 4], ["np.array([5, 3.75])", "[5 kg; 3.75 kg]"]),
    (Interval(), [0.12, 0.28], [0.1, 0.3], ["0.12–0.28", "20 ± 8 %"]),
    (FORMULA, formula(lambda n, p: 1 / (2 * n)), VARIANCE[1], ["1/2n"]),
    (*in_x(lambda x: math.exp(2 * x)), ["e^2x"]),
    number(6.67e-11, "6,67·10-11"),
    number(math.pi / 4, "45°"),
)


@pytest.mark.parametrize(("kind", "right", "other", "text"), CLEAR)
def test_a_clear_notation_is_judged(kind, right, other, text):
    assert (status(kind, right, text), status(kind, other, text)) == ("pass", "fail")


@pytest.mark.parametrize(("kind", "right", "other", "text"), UNSURE)
def test_an_answer_that_may_be_right_goes_to_review(kind, right, other, text):
    assert (status(kind, right, text), status(kind, other, text)) == ("review", "fail")


@pytest.mark.parametrize(
    "text", ["2 million", "2 thousand", "2 squared", "2 or 3", "x or 2", "-2 cm", "2/3 cm"]
)
def test_words_that_change_the_number_are_not_passed_over(text):
    assert status(Number(), 2, text) == "fail"


@pytest.mark.parametrize("text", ["p > 2", "p <= 2", "p != 2", "not 2", "1 - p = 2"])
def test_a_statement_about_the_number_does_not_pass(text):
    assert status(Number(), 2, text) != "pass"


def test_zero_passes_for_a_rounding_error_but_not_for_a_tiny_value():
    assert [status(Number(), value, "0") for value in (0.1 + 0.2 - 0.3, 1.6e-19)] == ["pass", "fail"]


def test_a_pack_without_the_answer_asks_to_retype_it():
    assert status(Number(), WITHHELD, "12.5 cm") == "fail"


@given(st.integers(1000, 10**12), st.integers(1, 99), st.sampled_from([",.", ".,", " ,", " .", "'."]))
def test_thousands_may_be_grouped(whole, cents, marks):
    text = f"{whole:,}.{cents:02}".translate(str.maketrans(",.", marks))
    assert Number().read(text).value == whole + Fraction(cents, 100)


def test_every_function_is_typeset():
    latex = FORMULA.typeset(FORMULA.read("abs(n) + log10(p) + sin(n) e")).en.strip("$")
    assert as_line(Maths(latex), "en") == "|n| + log10 (p) + sin(n) e"
    kind = product_of("v0", "theta")[0]
    latex = kind.typeset(kind.read("max(v0, atan(theta)) + cbrt(tanh(v0))")).en.strip("$")
    assert as_line(Maths(latex), "en") == "max(v0, arctan(θ)) + tanh(v0)^(1/3)"


PARITY = "~x1&~x2&~x3 | x1&x2&~x3 | x1&~x2&x3 | ~x1&x2&x3"


@pytest.mark.parametrize(
    ("id", "text", "slip", "verdict"),
    [
        ("ex02.bayes_rule", "répondeur ↦ médecin, non répondeur ↦ ouvrier", ("médecin", "telecom"), "pass"),
        (
            "ex02.bayes_rule",
            "C(repondeur) = medcin, C(non_repondeur) = ouvriers",
            ("medcin", "telecom"),
            "review",
        ),
        (
            "ex02.bayes_rule",
            "\n    repondeur: médecin (0,27)\n    non_repondeur: ouvrier",
            ("médecin", "telecom"),
            "review",
        ),
        ("ex14.tree", "Outlook(sunny: Humidty(N, P), P, Windy(N, P,)).", ("N, P,", "P, N,"), "review"),
        ("ex29.trace_s", "(1,0,2) -> (0,-2,2) puis (1,-1,3)", ("3", "4"), "pass"),
        ("ex29.trace_s", "|\n    1. (1,0,2)\n    2. (0,-2,2)\n    3. (1,-1,3)", ("-1", "1"), "review"),
        (
            "ex29.trace_s",
            "|\n    | 1 | 0 | 2 |\n    | 0 | -2 | 2 |\n    | 1 | -1 | 3 |",
            ("3", "4"),
            "review",
        ),
        ("ex39.q2_dnf_3", "x̄1x̄2x̄3 + x1x2x̄3 + x1x̄2x3 + x̄1x2x3", ("x̄1", "x1"), "pass"),
        ("ex39.q2_dnf_3", "x1'x2x3 + x1x2'x3 + x1x2x3' + x1'x2'x3'", ("x2'", "x2"), "pass"),
        ("ex39.q2_dnf_3", PARITY.replace("~", r"\neg ").replace("|", r"\vee"), ("x1", "x2"), "pass"),
        (
            "ex39.q2_dnf_3",
            PARITY.replace("~", "-").replace("&", " ^ ").replace("|", r"\/"),
            ("-", ""),
            "pass",
        ),
        ("ex11.error_t1", "5/14\n\nRegards,\nAda", ("5", "6"), "review"),
    ],
)
def test_the_courses_own_kinds(answer, id, text, slip, verdict):
    assert [answer(id, each).status for each in (text, text.replace(*slip))] == [verdict, "fail"]


@pytest.mark.parametrize(
    ("id", "text", "slip"),
    [
        ("ex02.bayes_rule", "si répondeur alors médecin, sinon ouvrier", ("médecin", "telecom")),
        ("ex02.bayes_rule", "médecin si répondeur, ouvrier sinon", ("ouvrier", "telecom")),
        ("ex02.bayes_rule", "non répondeur donne ouvrier et répondeur donne médecin", ("non r", "r")),
        ("ex02.bayes_rule", "[médecin, ouvrier]", ("médecin, ouvrier", "ouvrier, médecin")),
        ("ex06.bayes_rule", "if petit and brun then français else suédois", ("brun", "blond")),
        (
            "ex06.minimax_rule",
            "{petit_brun: francais, petit_blond: francais, autres: suedois}",
            ("t_blond", "t"),
        ),
        ("ex05.minimax_rule", "1 1 2 2", ("1 2", "2 1")),
        ("ex44.likelihood_rule", "1 si 1, 0 sinon", ("1 si", "0 si")),
        ("ex14.tree", "Outlook(Humidity(N P) P Windy(N P))", ("y(N P))", "y(P N))")),
        (
            "ex14.tree",
            "\n    Outlook:\n      overcast: P\n      rain: {Windy: {false: P, true: N}}\n"
            "      sunny:\n        Humidity:\n          high: N\n          normal: P",
            ("overcast: P", "overcast: N"),
        ),
        (
            "ex17.tree",
            "|\n    A\n    |-- jeune -> oui\n    |-- moyen -> E\n    |   |-- non -> non\n"
            "    |   |-- oui -> oui\n    |-- âgé -> non",
            ("non -> non", "non -> oui"),
        ),
        (
            "ex12.t2",
            "|\n    P1 = 0\n    | P2 = V: A\n    | P2 = F: B\n    P1 = 1: A",
            ("1: A", "1: B"),
        ),
        ("ex07.cost_tree", "si T vrai alors M sinon S", ("M sinon S", "S sinon M")),
        ("ex34.q1_tree", "X<3 (Y<3 (+ -) Y<3 (- +))", ("(+ -)", "(- +)")),
    ],
)
def test_a_rule_or_a_tree_told_another_way_goes_to_review_only_if_it_is_right(answer, id, text, slip):
    assert [answer(id, each).status for each in (text, text.replace(*slip))] == ["review", "fail"]


@pytest.mark.parametrize(
    ("lines", "read"),
    [
        ("  a 1\n  b 2", {"a": "1", "b": "2"}),
        ("  a: 1\n  b {x: 2}", {"a": "1", "b": "{x: 2}"}),
        ("  a: |\n    b is larger", {"a": "b is larger"}),
        ("  a: it grows, as\n  b does\n  b: 2", {"a": "it grows, as\nb does", "b": "2"}),
    ],
)
def test_a_key_may_lack_its_colon_but_a_word_of_a_text_is_no_key(lines, read):
    sheet = read_sheets([("answers.yaml", f"ex:\n{lines}\n".encode())], {"ex": ["a", "b"]})
    assert {key: entry.text for (_, key), (entry,) in sheet.answers.items()} == read


def test_two_answers_one_below_the_other_fail(answer):
    assert answer("ex11.error_t1", "5/14\n    6/14").status == "fail"


@pytest.mark.parametrize(
    "opening", ["## Exercice 11\n- error_t1", "**ex11**\n**error_t1**", "[ex11]\n`error_t1`"]
)
def test_a_sheet_may_have_headings(grade, opening):
    assert grade(f"{opening}: 5/14\n", "ex11")["ex11.error_t1"].status == "pass"


def test_a_comment_is_no_heading_where_exercises_have_their_lines(grade):
    assert grade("ex11:\n  # ex12\n  error_t1: 5/14\n", "ex11")["ex11.error_t1"].status == "pass"
