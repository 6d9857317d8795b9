# Tom Ferrand <tom.ferrand@example.org>, a made-up student. Each of his files has a fault.
import re


def parse(text):
    found = re.fullmatch(r"([A-Z]{2})-(\d+)", text.strip())
    if not found:
        raise ValueError(text)
    return found[1], int(found[2])
