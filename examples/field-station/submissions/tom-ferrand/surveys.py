import random


def visits(first, gap):
    return [first + gap * n for n in range(100)]


def suitable(test, days):
    return tuple(day for day in days if test(day))


def pick_plot(count):
    return random.randrange(1, count)
