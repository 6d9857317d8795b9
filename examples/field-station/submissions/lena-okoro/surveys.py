from random import randrange


def visits(first, gap):
    while True:
        yield first
        first += gap


def suitable(test, days):
    return list(filter(test, days))


def pick_plot(count):
    return 1 + randrange(count)
