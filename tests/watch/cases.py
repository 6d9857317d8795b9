"""Reads the made-up scripts of this folder's text files."""

from dataclasses import dataclass
from pathlib import Path

OTHERS = Path(__file__).parent / "others"  # a course of small labs, with their scripts


@dataclass(frozen=True)
class Case:
    lab: str
    name: str
    statuses: str
    mistakes: set
    script: str

    @property
    def lines(self):
        return {n for n, line in enumerate(self.script.splitlines(), 1) if line.endswith("# here")}


def cases(folder=Path(__file__).parent):
    for path in sorted(folder.glob("*.txt")):
        top, *parts = path.read_text(encoding="utf-8").partition("\n---\n")[2].split("\n=== ")
        for heading, _, body in (part.partition("\n") for part in parts):
            name, _, expected = heading.partition(" | ")
            statuses, *mistakes = expected.split()
            yield Case(path.stem, name, statuses, set(mistakes), top + body)
