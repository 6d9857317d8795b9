"""A made-up exercise's solution."""

import re

UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def seconds(text: str) -> int:
    if not re.fullmatch(r"(\d+[dhms] ?)+", text):
        raise ValueError(f"not a duration: {text}")
    return sum(int(count) * UNITS[unit] for count, unit in re.findall(r"(\d+)(\w)", text))


def written(total: int) -> str:
    parts = []
    for unit, size in UNITS.items():
        count, total = divmod(total, size)
        if count:
            parts.append(f"{count}{unit}")
    return " ".join(parts) or "0s"
