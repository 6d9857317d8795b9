def f(x: float) -> float:
    return x**3 - 2 * x - 5


def slope(x: float) -> float:
    return 3 * x**2 - 2


def step(x: float) -> float:
    return x - f(x) / slope(x)


def wrong_sign(x: float) -> float:
    return x + f(x) / slope(x)


def old_slope(x: float, start: float = 3.0) -> float:
    return x - f(x) / slope(start)


def constant_lost(x: float) -> float:
    return x - f(x) / (3 * x**2)
