from numpy import array, column_stack, ndarray


def step(state: ndarray, x: ndarray, y: ndarray, rate: float) -> ndarray:
    gaps = line(state, x) - y
    return state - [2 * rate * (gaps * x).mean(), 2 * rate * gaps.mean()]


def line(state: ndarray, at: ndarray) -> ndarray:
    return state[0] * at + state[1]


def points(_: ndarray, x: ndarray, y: ndarray) -> ndarray:
    return column_stack([x, y])


def error(state: ndarray, x: ndarray, y: ndarray) -> float:
    return ((line(state, x) - y) ** 2).mean()


def half_error(state: ndarray, x: ndarray, y: ndarray) -> float:
    return error(state, x, y) / 2


def total_error(state: ndarray, x: ndarray, y: ndarray) -> float:
    return error(state, x, y) * len(x)


def uphill(state: ndarray, x: ndarray, y: ndarray, rate: float) -> ndarray:
    return step(state, x, y, -rate)


def one_then_other(state: ndarray, x: ndarray, y: ndarray, rate: float) -> ndarray:
    a = step(state, x, y, rate)[0]
    return array([a, step(array([a, state[1]]), x, y, rate)[1]])


def point_by_point(state: ndarray, x: ndarray, y: ndarray, rate: float) -> ndarray:
    for i in range(len(x)):
        state = step(state, x[i : i + 1], y[i : i + 1], rate / len(x))
    return state
