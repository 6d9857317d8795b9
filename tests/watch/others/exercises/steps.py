"""The steps of small labs that are unlike those of the examples, each with what it prints and draws."""

import math

import numpy as np

LINKS = np.array([[0, 0, 1, 1 / 2], [1 / 3, 0, 0, 0], [1 / 3, 1 / 2, 0, 1 / 2], [1 / 3, 1 / 2, 0, 0]])


def second(state):
    return state[1]


def ball(state):
    x, y, u, v = state
    return [x + 0.05 * u, y + 0.05 * v, u - 0.005 * u, v - 0.05 * (9.81 + 0.1 * v)]


def position(state):
    return state[:2]


def has_landed(state):
    return state[1] < 0


def path(_, history):
    return history[:, :2]


def bisect(ends):
    a, b = ends
    middle = (a + b) / 2
    return [a, middle] if (a**3 - a - 2) * (middle**3 - middle - 2) <= 0 else [middle, b]


def middle(ends):
    return ends.mean()


def charge(q):
    return 0.9 * q


def after_fifty(_, turn):
    return turn >= 50


def collatz(n):
    return 3 * n + 1 if n % 2 else n / 2


def is_one(n):
    return n == 1


def euclid(pair):
    return [pair[1], pair[0] % pair[1]]


def no_remainder(pair):
    return pair[1] == 0


def epidemic(state):
    new, cured = 3e-4 * state[0] * state[1], 0.1 * state[1]
    return state + np.array([-new, new - cured, cured])


def infected(_, history):
    return np.column_stack([np.arange(len(history)), history[:, 1]])


def heat(u):
    return [u[0], *(u[1:-1] / 2 + (u[2:] + u[:-2]) / 4), u[-1]]


def loan(debt):
    return 1.005 * debt - 300


def is_repaid(debt):
    return debt <= 0


def momentum(state, rate, beta):
    speed = beta * state[1] - rate * (2 * state[0] - 6 + np.cos(state[0]))
    return [state[0] + speed, speed]


def first(state):
    return state[0]


def rank(shares):
    return 0.0375 + 0.85 * LINKS @ shares


def secant(pair):
    a, b = pair
    return [b, b - (np.cos(b) - b) * (b - a) / (np.cos(b) - b - np.cos(a) + a)]


def series(total, turn):
    return total + 1 / math.factorial(min(turn + 1, 150))
