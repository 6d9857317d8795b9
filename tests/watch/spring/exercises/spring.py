import numpy as np


def step(k, x, y, rate):
    return k - rate * np.mean((k * x - y) * x)


def error(k, x, y):
    return np.mean((k * x - y) ** 2)


def points(k, x, y):
    return np.column_stack([x, y])


def line(k, at):
    return k * at


def uphill(k, x, y, rate):
    return step(k, x, y, -rate)


def not_squared(k, x, y):
    return np.mean(abs(k * x - y))
