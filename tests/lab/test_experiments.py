"""Ways of holding, computing and offering the ten experiments."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.perceptron.experiments import EXPERIMENTS, recognised, written
from reference.perceptron import gate
from tests.lab.scoring import experiments, grade
from tests.lab.test_shapes import SWEEP, TRAIN

TOOLS = f"""\
from itertools import product
{SWEEP}{TRAIN}
RULES = {{"AND": all, "OR": any, "NAND": lambda x: not all(x), "NOR": lambda x: not any(x)}}

def run(name, n):
    rows = [list(bits) for bits in product((0, 1), repeat=n)]
    train(rows, [int(RULES[name](x)) for x in rows], True)
"""
GATES = " ".join(EXPERIMENTS[:8])
OTHERS = """
from sklearn.datasets import load_iris
train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], False)
train(load_iris().data.tolist(), [0] * 50 + [1] * 100, True)
"""
COMPLETE = TOOLS + "for n in (2, 4):\n    for name in RULES:\n        run(name, n)\n" + OTHERS


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("f(x, [0,0,0,1])\n#y = [0,1,1,1]   OU", "and2 or2"),
        ("f([[1,1],[1,0],[0,1],[0,0]], [1,0,0,0])", "and2"),
        ("f([((0,0),1), ((0,1),1), ((1,0),1), ((1,1),0)])", "nand2"),
        ("f({(0,0): False, (0,1): True, (1,0): True, (1,1): False})", "xor"),
        ("f([[0,0,0,1], [0,1,1,1], [1,1,1,0], [1,0,0,0]])", "and2 or2 nand2 nor2"),
        ("f([1] + [0]*15, (-1, 1, 1, 1))", "nor4 or2"),
        ("x = [\n" + "".join(f"{list(x)},  # row\n" for x, _ in gate("or", 4)) + "]\nf(x)", ""),
        ("unused = [0, 1, 1, 0]\nused = [0, 0, 0, 1]\nf(used)", "and2"),
        ("f([0, 0, 1, 1], [1, 0, 0, 1], g(0, 0, 0, 1))  # AND, OR, XOR and the irises", ""),
        ("f([1.4, 4.0, 1.7, 1.6, 3.9, 5.1], [0.2, 1.3, 0.4, 0.2, 1.2, 1.6]", "iris"),
        ("f([[1.1, 9], [2.2, 8], [3.3, 7], [4.4, 6], [5.5, 5], [6.6, 4]])", ""),
    ],
)
def test_tables_are_read_from_the_text(text, found):
    assert written(text) == set(found.split())


@given(st.text("[](){},:-.01 *+#\n=x", max_size=60))
def test_any_text_can_be_read(text):
    assert written(text) <= set(EXPERIMENTS)


@given(st.sampled_from(EXPERIMENTS[:8]), st.randoms())
def test_a_gate_is_known_in_any_order_but_not_with_a_wrong_label(name, random):
    examples = random.sample(gate(name[:-1], int(name[-1])), 2 ** int(name[-1]))
    assert recognised(examples) == name
    assert recognised([(examples[0][0], 1 - examples[0][1]), *examples[1:]]) is None or name.endswith("2")


@pytest.mark.parametrize(
    ("main", "found"),
    [
        ("run('AND', 2)", "and2"),
        ("run('AND', 2)\n# run('NOR', 4)\n'''\nfor n in (2, 4):\n    run('OR', n)\n'''", "and2 nor4 or2 or4"),
        (
            "rows = list(product((0, 1), repeat=4))\nrun('OR', 2)\n#y = [int(all(x)) for x in rows]",
            "or2 and4",
        ),
        ("GATE = 'OR'\nINPUTS = 2\nrun(GATE, INPUTS)", GATES),
        ("run(input('Porte (AND, OR, NAND, NOR) ? '), int(input('Nombre d’entrées ? ')))", GATES),
    ],
)
def test_computed_tables_count_if_run_or_offered(course, sandbox, main, found):
    result = grade(course, sandbox, {"tp.py": TOOLS + main})["experiments"]
    assert experiments(result) == set(found.split())
    assert (result.status, result.verdict.credit) == ("fail", len(found.split()) / 10)


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (COMPLETE, "pass"),
        (COMPLETE.replace("-= 0.1", "+= 0.1"), "pass"),  # no training ends
        (COMPLETE.replace("wrong == 0", "wrong = 0"), "review"),
        (COMPLETE.replace("[0.3] *", "[start] *"), "review"),
    ],
)
def test_a_complete_script_never_fails(course, sandbox, source, status):
    assert grade(course, sandbox, {"tp.py": source})["experiments"].status == status
