"""What a class of answer sheets costs in time and on disk, beside an earlier release."""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import meter
from benchmarks.speed.meter import ROOT, Row, ratio
from tests.support import write

FULL_SHEET = ROOT / "submissions" / "sheet" / "camille-roux" / "answers.yaml"
WRONG_SHARE = 0.1


def sheets(folder: Path, size: int) -> Path:
    """Full sheets. Each has a prose of its own, and a wrong digit in a tenth of its answers in figures."""
    for number in range(size):
        chance, lines = random.Random(number), []
        for line in FULL_SHEET.read_text("utf-8").splitlines():
            if (figure := re.fullmatch(r"(  \w+: .*)(\d)(\D*)", line)) and chance.random() < WRONG_SHARE:
                line = f"{figure[1]}{(int(figure[2]) + chance.randint(2, 8)) % 10}{figure[3]}"
            elif re.fullmatch(r"    [^][{}]{40,}", line):
                line = "    " + " ".join(chance.sample(words := line.split(), len(words))).replace(":", "")
            lines.append(f"{line}\n")
        write(folder / f"s{number:04}", {"answers.yaml": "".join(lines)})
    return folder


def sheet_rows(folder: Path, earlier: Path | None, size: int) -> Iterator[Row]:
    source = sheets(folder, size)

    def each(python: object) -> tuple[float, float]:
        seconds = meter.grade(source, "sheet", course=None, python=python).cpu
        files = (path for path in meter.output_of(source).rglob("*") if path.is_file())
        return seconds / size, sum(path.stat().st_size for path in files) / 1000 / size

    seconds, kilobytes = each(sys.executable)
    time = f"{size} answer sheets", f"{seconds:.3f} s each"
    room = "Their whole output folder", f"{kilobytes:.0f} kB each"
    if earlier is None:
        yield from ((*row, "0.1.0: not run", "", "") for row in (time, room))
        return
    their_seconds, their_kilobytes = each(earlier.absolute())
    yield *time, f"0.1.0: {their_seconds:.3f} s", *ratio(seconds, their_seconds, 0.333)
    yield *room, f"0.1.0: {their_kilobytes:.0f} kB", *ratio(kilobytes, their_kilobytes, 0.2)
