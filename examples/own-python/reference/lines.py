from pathlib import Path


def number_lines(source: str, target: str) -> None:
    lines = Path(source).read_text().splitlines(keepends=True)
    Path(target).write_text("".join(f"{number} {line}" for number, line in enumerate(lines, 1)))
