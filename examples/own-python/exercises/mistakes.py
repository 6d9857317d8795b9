"""In an exercise with several functions, a mistake replaces some of them by name."""

from reference.runs import encode

last_run_lost = {"encode": lambda text: encode(text)[:-1]}
