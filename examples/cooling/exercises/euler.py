from numpy import arange, column_stack, ndarray


def slope(temperature: float, time: float) -> float:
    return -0.1 * (temperature - (18 + 0.2 * time))


def step(temperature: float, turn: int, h: float) -> float:
    return temperature + h * slope(temperature, turn * h)


def is_over(_: float, turn: int, h: float, end: float) -> bool:
    return turn * h >= end


def temperatures(_: float, history: ndarray, h: float) -> ndarray:
    return column_stack([h * arange(len(history)), history])


def no_step_size(temperature: float, turn: int, h: float) -> float:
    return temperature + slope(temperature, turn * h)


def time_ahead(temperature: float, turn: int, h: float) -> float:
    return step(temperature, turn + 1, h)
