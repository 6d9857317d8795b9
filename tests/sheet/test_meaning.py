"""Answers are judged by what they mean."""

from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.answer.numeric import read_quantity
from grader.model.messages import Translator

RIGHT = {
    "ex20.q4_expected": ["5 piles", "5,", "20/4;"],
    "ex09.score_radio": ["3/722", "0.00419", "4,16e-3"],
    "ex29.trace_s": ["|\n    1,0,2\n    0, -2, 2\n    1 -1 3"],
    "ex11.error_t1": [
        "5/14",
        "0,357",
        "35,7 %",
        "35.7%",
        ".357",
        "0.36",
        "3.57e-1",
        "3,57 × 10^-1",
        "'5/14'",
        "1 - 9/14",
        "E = 5/14 ≈ 0,36",
        "5 / 14 # rows",
        "0.35714285714285715",
        "E(t1) = 0.357",
    ],
    "ex11.error_t3": ["0", "0,0", "0 %", "0/14"],
    "ex12.errors_t1": [
        "[0, 0.666, 0.231]",
        "0 ; 2/3 ; 3/13",
        '["0", "0,667", "23,1 %"]',
        "0 0,667 0,231",
        "[0,2/3,3/13]",
        "[0 %, 66.7 %, 23.1 %]",
        "\n  - 0\n  - 0,667\n  - 3/13",
    ],
    "ex05.thresholds": ["[0.333,0.6]", "1/3, 3/5", "[1/3,3/5]", "[0,333; 0,6]"],
    "ex05.minimax_rule": ["{00: 1, 01: 1, 10: 2, 11: 2}", "{0: 1, 1: 1, 10: 2, 11: classe 2}"],
    "ex06.bayes_rule": [
        "petit, brun: Français; petit, blond: Suédois; grand brun: suédois; Grand-Blond: SUEDOIS"
    ],
    "ex16.root_gains": ["[0,0]", "0;0", "{B: 0, A: 0}"],
    "ex17.tree": ["a (Oui, e (yes, no), Non)"],
    "ex13.best_attribute": ["Température"],
    "ex19.bayes_rule": ["{léger: 0, moyen: 0, lourd: 0}", "{lourd: 0, moyen: 0, leger: 1}"],
    "ex20.q2_formula": [
        "factorial(n)/(factorial(r)*factorial(n-r))*p**r*(1-p)**(n-r)",
        "Pr(R=r) = binomial(n, n-r) p^r (1-p)^(n-r)",
    ],
    "ex21.q5_n_99": ["40000", "10000", "40 000", "40,000", "4e4", "40000.0"],
    "ex21.q1_more_reliable": ["n = 500", "500"],
    "ex22.q1_a": ["[0.179, 0.321]", '"[0,179 ; 0,321]"', "[0,1786;0,3214]", "]0.18, 0.32[", "0,25 +/- 0,071"],
    "ex22.q2_n_98": ["519", "522"],
    "ex24.q3_variance": ["0.00142", "0.00143"],
    "ex24.q3_interval": ["[−0,024 ; 0,124]", "[-2.4 %, 12.4 %]"],
    "ex24.q4_prob_d_positive": ["90 %", "0.9066", "0.908"],
    "ex25.q2_error": ["0.0320", "0.0322"],
    "ex26.trace_b": [
        "[0, 1, 1]",
        "[(0,1,1)]",
        "\n    - - 0\n      - 1.0\n      - '1'",
        "\n    - 0 ; 1 ; 1",
        '["0;1;1"]',
    ],
    "ex33.at_least": [
        "[-2,1,1,1,1,1]",
        "[-0.2, 0.1, 0.1, 0.1, 0.1, 0.1]",
        '["-2,5", 1, 1, 1, 1, 1]',
        "[-2,1, 1,1, 1,1]",
    ],
    "ex28.certificate": [
        "{positive: [01, 10, 01, 10], negative: [00, 00, 11, 11]}",
        "{positive: [(0,1), (1,0)], negative: [(0,0), (1,1)]}",
    ],
    "ex34.q1_tree": ["y < 3 (x < 3 (+, −), x < 3 (-, +))"],
    "ex38.network": [
        "[[[0,-1,-1,1];[0,-1,1,-1];[-2,5;1;1;1]];[[0,1,1,1]]]",
        '[[["-0,5",-1,-1,1],[0,-1,1,-1],["-5/2",1,1,1]],[0,1,1,1]]',
    ],
    "ex39.q2_dnf_3": ["!x1 !x2 !x3 + x1.x2.!x3 + x1 and not x2 and x3 or ~X1 & X2 & X3"],
    "ex39.q2_hidden_cells": ["2ⁿ⁻¹", "2**(n-1)", "2^{n-1}"],
}
WRONG = {
    "ex09.score_tv": ["0.018"],
    "ex11.error_t1": ["0.358", "0.356", "0.35", "0.4", "35.7", "5", "5/13", "-5/14", "0.357 %"],
    "ex11.error_t3": ["0.001", "1/14"],
    "ex14.root_gains": [
        "[0.247, 0.029, 0.152, 0.048]",
        "[0.247, 0.057, 0.152]",
        "[0.249, 0.057, 0.152, 0.048]",
    ],
    "ex07.bayes_tree": ["T(M,S)"],
    "ex12.t2": ["P2(A,P1(B,A))", "P1(P2(A,B),P2(A,A))"],
    "ex21.q5_n_99": ["39999", "40001", "200"],
    "ex22.q2_n_98": ["518", "523"],
    "ex22.q1_a": ["[0.321, 0.179]", "[0.177, 0.323]"],
    "ex28.certificate": [
        "{positive: [], negative: []}",
        "{positive: [00, 11], negative: [01, 10]}",
        "{positive: [01, 10], negative: [11]}",
        "{positive: [[0.5, 0.5]], negative: [[0.5, 0.5]]}",
    ],
    "ex33.at_least": ["[-0.3, 0.1, 0.1, 0.1, 0.1, 0.1]"],
    "ex34.q1_tree": ["X<3.2(Y<3(+,-),Y<3(-,+))"],
    "ex35.symmetric": ["[[[0,1,2,-2,-1],[0,-1,-2,2,1]],[[1,-1,-1]]]"],
    "ex38.network": ["[[[0,-1,-1,1],[0,-1,1,-1],[-2,1,1,1]],[[0,1,1,1]],[[0,1]]]"],
    "ex39.q2_dnf_3": ["~(x1&~x2&~x3 | ~x1&x2&~x3 | ~x1&~x2&x3 | x1&x2&x3)"],
    "ex39.q3_network": ["[[[1,-1,-1,-1],[-1,-1,1,1],[-1,1,-1,1],[-1,1,1,-1]],[[0,1,1,1,1]]]"],
    "ex39.q2_hidden_cells": ["2^n-1", "2(n-1)", "9^9^9^n", "(n!)!!"],
}
UNREADABLE = {
    "ex11.error_t1": [
        "about a third",
        "1/0",
        "0.357 or 0.5",
        "0.357 = 0.5",
        "0.3 57",
        "0.3.57",
        "9^9^9^9",
        "1e999",
        "999999!",
        "__import__('os').getcwd()",
        "!!python/object/apply:os.getcwd []",
        "(" * 5000,
        "[" * 50000,
        "1" * 5000,
    ],
    "ex04.q1_pick": ["maybe", "[yes, no]"],
    "ex14.tree": ["Outlook(N,P)", "Weather(N,P)", "Windy(" * 300 + "N" + ",P)" * 300],
    "ex02.bayes_rule": [
        "{repondeur: medecin, repondeur: ouvrier, non_repondeur: ouvrier}",
        "{répondeur: medecin, repondeur: ouvrier}",
    ],
    "ex39.q2_dnf_3": ["x1 & x9", "~" * 3000 + "x1"],
}


def cases(table):
    return [pytest.param(id, text, id=f"{id}-{text[:30]}") for id, texts in table.items() for text in texts]


@pytest.mark.parametrize(("id", "text"), cases(RIGHT))
def test_right(answer, id, text):
    assert answer(id, text).status == "pass"


@pytest.mark.parametrize(("id", "text"), cases(WRONG))
def test_wrong(answer, id, text):
    result = answer(id, text)
    assert result.status == "fail"
    assert result.verdict.message.id != "answer.unreadable"


@pytest.mark.parametrize(("id", "text"), cases(UNREADABLE))
def test_unreadable(course, answer, id, text):
    result = answer(id, text)
    said = Translator("en", course.templates)(result.verdict.message)
    assert (result.status, result.points) == ("fail", 0)
    assert "could not read the answer on line 2" in said and "Expected form" in said


@pytest.mark.parametrize(
    "id", ["ex21.q1_estimates", "ex05.thresholds", "ex14.root_gains", "ex22.q1_a", "ex33.at_most"]
)
@pytest.mark.parametrize("text", ["[0,5, 0,25]", "0,5, 0,25"])
def test_decimal_commas_among_commas_are_ambiguous(answer, id, text):
    assert answer(id, text).verdict.message.fields["reason"].id == "unreadable.commas"


@pytest.mark.parametrize(
    ("id", "text", "share"),
    [
        ("ex20.q5_n20", "[5, 3.75, 2.5]", 2 / 3),
        ("ex20.q5_n20", "[5, 3.75, 1.94, 7, 7, 7]", 1 / 2),
        ("ex05.minimax_rule", "{00: 1, 01: 1, 10: 1, 11: 2}", 3 / 4),
        ("ex26.trace_a", "[[1, 0, 1], [5, 5, 5], [1, 1, 1], [0, 1, 1]]", 1 / 4),
        ("ex22.q3_a", "[0, 0.9]", 0),
    ],
)
def test_partial_credit(answer, id, text, share):
    assert answer(id, text).points == pytest.approx(share, abs=1e-6)


def test_a_wrong_network_gets_a_counter_example_and_its_own_drawing(course, answer):
    verdict = answer("ex38.network", "[[[-2, 1, 1, 1]], [[0, 7]]]").verdict
    assert Translator("en", course.templates)(verdict.message).startswith("Your network outputs 0 on 001")
    assert [edge.label for edge in verdict.exhibits[0].edges] == [1, 1, 1, 7]


@given(
    st.fractions(Fraction(1, 5000), 5000, max_denominator=10_000),
    st.integers(3, 8),
    st.sampled_from([ROUND_HALF_UP, ROUND_HALF_DOWN]),
)
def test_three_digits_or_more_pass_and_neighbours_do_not(value, digits, rounding):
    rounded = Context(digits, rounding).divide(value.numerator, value.denominator)
    for text in (f"{rounded:f}", f"{rounded:f}".replace(".", ","), f"{rounded * 100:f} %"):
        assert read_quantity(text).agrees(value)
    for factor in ("0.985", "1.015"):
        assert not read_quantity(f"{rounded * Decimal(factor):.5e}").agrees(value, chained=True)


def test_evidence_for_the_wrong_answer_gets_a_counter_example(grade):
    verdict = grade("ex28:\n  converges: yes\n  weights: [0, 1, 1]", "ex28")["ex28.certificate"].verdict
    fields = verdict.message.fields
    assert (verdict.status, fields["found"], fields["input"].en) == ("fail", 1, "11")


def test_the_rule_of_rounding_as_the_manual_states_it():
    assert all(read_quantity(text).agrees(Fraction(2, 7)) for text in ("0.286", "0.2857", "0.29", "0.285"))
    assert not any(read_quantity(text).agrees(Fraction(2, 7)) for text in ("0.287", "0.28", "0.3", "0.284"))


@pytest.mark.parametrize(
    ("id", "right", "wrong"),
    [
        ("ex05.minimax_error", "0.10", "0.095"),
        ("ex16.second_gain", "1 bit", "0.95"),
        ("ex20.q5_n400", "[100, 75, 8.66]", "[95, 75, 8.66]"),
        ("ex13.gains_entropy", "gorge = 0,223 ; temperature = 0,334", "gorge = 0,334 ; temperature = 0,223"),
        ("ex13.gains_entropy", "Gain(gorge): 0.223, G(T): 0.334", "Gain(gorge): 0.334, G(T): 0.223"),
        ("ex13.gains_entropy", "\n    - gorge: 0.223\n    - température: 0.334", "{gorge: 0.334, T: 0.223}"),
        ("ex13.gains_entropy", "g1 = 0.334 ; g2 = 0.223", "g1 = 0.223 ; g2 = 0.334"),
        ("ex20.q5_n20", "V = 3,75 ; E = 5 ; σ = 1,94", "V = 5 ; E = 3,75 ; σ = 1,94"),
        (
            "ex20.q5_n20",
            "sigma = 1.94 ; E(R) = 5 ; Var(R) = 15/4 = 3.75",
            "sigma = 5 ; E(R) = 3.75 ; Var = 1.94",
        ),
        ("ex20.q5_n20", "E = 5 ; V = 3.75 ; sqrt(15)/2 = 1.94", "E = 5 ; V = 3.75 ; sqrt(15) = 3.87"),
        ("ex34.q2_weights", "w_X = -1 ; w_Y = 1 ; w0 = 0", "w_X = 0 ; w_Y = -1 ; w0 = 1"),
        ("ex34.q2_weights", "{w2: 1, w1: -1, w0: 0}", "{w2: 0, w1: -1, w0: 1}"),
        ("ex11.error_t1", "5/14 (35,7 %)", "5/14 (1)"),
        ("ex11.error_t3", "0 (0/14)", "0 (5/14)"),
        ("ex11.error_t1", "5/7 (1 - 1/2)", "5/7 (1 - 1/4)"),
        ("ex11.error_t1", "0.357...", "0.347..."),
        ("ex11.error_t1", "35.7 percent", "0.357 percent"),
        ("ex11.error_t1", "5 sur 14, soit environ 0,36.", "5 out of 13"),
        ("ex24.q3_variance", "1,425.10^-3", "1,425.10^-2"),
        ("ex22.q1_b", "0.165 to 0.335", "0.335 to 0.165"),
        ("ex12.t2", "t2 = P1(P2(A,B),A)", "t2 = P1(A,A)"),
        ("ex15.gain_num", "0,94 bit", "0,49 bit"),
        ("ex21.q5_n_99", "n ≥ 40000", "n ≤ 40000"),
        ("ex39.q2_hidden_layers", "1 hidden layer", "2 hidden layers"),
        ("ex39.q3_hidden_cells", "n cells", "2n cells"),
    ],
)
def test_names_units_and_restatements_are_honoured(answer, id, right, wrong):
    assert (answer(id, right).status, answer(id, wrong).status) == ("pass", "fail")


def test_a_value_rounds_up_to_a_power_of_ten_but_not_down_from_one():
    assert read_quantity("0.10").agrees(0.0996) and not read_quantity("0.096").agrees(0.1)


def test_an_answer_that_passed_for_one_student_vouches_for_no_other_text(answer):
    rule = "{repondeur: ouvrier, non_repondeur: ouvrier%s}"
    statuses = [answer("ex02.majority_rule", rule % more).status for more in ("", ", repondeur: medecin", "")]
    assert statuses == ["pass", "fail", "pass"]
