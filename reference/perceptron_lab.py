"""The perceptron lab: a model script.

Purpose: learn a perceptron's weights by error correction, on logic gates and on Fisher's irises.
Authors: Ada Exemple and Blaise Modèle, who are made up.
Date: 2026-11-02
"""

from itertools import product

import matplotlib.pyplot as plt
from sklearn.datasets import load_iris

RATE = 0.01


def output(weights: list[float], x: list[float]) -> int:
    """Computes the perceptron's answer.

    Parameters: weights, bias first; x, the attributes of one example.
    Precondition: there is one more weight than attributes.
    Returns: 1 if the activation is zero or more, 0 otherwise.
    """
    activation = weights[0] + sum(w * value for w, value in zip(weights[1:], x, strict=False))
    return 1 if activation >= 0 else 0


def correction(x: list[float], d: int, rate: float) -> list[float]:
    """Computes how one example moves the weights.

    Parameters: x, its attributes; d, the answer minus the expected output; rate, the size of a move.
    Precondition: the rate is positive.
    Returns: what to add to each weight, bias first.
    """
    return [-rate * d * value for value in (1, *x)]


def one_pass(weights: list[float], rows: list[list[float]], labels: list[int]) -> int:
    """Shows each example once, and corrects the weights in place after each wrong answer.

    Parameters: weights, bias first; rows, the examples; labels, their expected outputs.
    Precondition: there is one label, 0 or 1, for each row.
    Returns: the number of wrong answers.
    """
    errors = 0
    for i in range(len(rows)):
        d = output(weights, rows[i]) - labels[i]
        errors += abs(d)
        for j, move in enumerate(correction(rows[i], d, RATE)):
            weights[j] += move
    return errors


def version_0(rows: list[list[float]], labels: list[int]) -> list[float]:
    """Trains until a pass has no error.

    Parameters: rows, the examples; labels, their expected outputs.
    Precondition: a hyperplane separates the examples, or this never ends.
    Returns: the weights, bias first.
    """
    weights = [0.1] * (len(rows[0]) + 1)
    while True:
        errors = one_pass(weights, rows, labels)
        print("Errors:", errors)
        if errors == 0:
            return weights


def version_1(rows: list[list[float]], labels: list[int]) -> list[float]:
    """Trains until a pass leaves the weights almost where it found them.

    Parameters: rows, the examples; labels, their expected outputs.
    Precondition: there is at least one example.
    Returns: the weights, bias first.
    """
    weights = [0.1] * (len(rows[0]) + 1)
    while True:
        before = weights.copy()
        wrong = one_pass(weights, rows, labels)
        print("Errors:", wrong)
        if sum(abs(new - old) for new, old in zip(weights, before, strict=True)) < 0.001:
            return weights


def draw(rows: list[list[float]], labels: list[int], weights: list[float]) -> None:
    """Draws the examples, and the line on which the activation is zero.

    Parameters: rows, the examples; labels, their expected outputs; weights, bias first.
    Precondition: each example has two attributes, and the last weight is not zero.
    Returns: nothing.
    """
    xs, ys = [row[0] for row in rows], [row[1] for row in rows]
    ends = [min(xs), max(xs)]
    plt.figure()
    plt.scatter(xs, ys, c=labels)
    plt.plot(ends, [-(weights[0] + weights[1] * x) / weights[2] for x in ends])


if __name__ == "__main__":
    for inputs in (2, 4):
        table = [list(bits) for bits in product((0.0, 1.0), repeat=inputs)]
        for gate in (all, any):
            version_0(table, [int(gate(row)) for row in table])
            version_0(table, [int(not gate(row)) for row in table])

    iris = load_iris()
    petals = iris.data[:, 2:].tolist()
    not_setosa = [int(kind != 0) for kind in iris.target]
    draw(petals, not_setosa, version_0(petals, not_setosa))
    version_0(iris.data.tolist(), not_setosa)

    version_1([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    version_1(petals, [int(kind == 2) for kind in iris.target])
    plt.show()
