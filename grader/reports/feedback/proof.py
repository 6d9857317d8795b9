"""The evidence for one criterion: the student's lines, a small example and a hint."""

import io
from collections.abc import Iterator
from itertools import groupby

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from grader.model import exhibits
from grader.model.messages import Translator
from grader.model.results import CriterionResult, SubmissionResult
from grader.model.verdicts import Place
from grader.reports.terminal import harmless, styled
from grader.reports.wording import hints

_MOST_LINES = 12


def evidence(criterion: CriterionResult, submission: SubmissionResult, t: Translator) -> str:
    """As plain text, for another program to show."""
    text = io.StringIO()
    console = Console(file=text, width=10_000, color_system=None, legacy_windows=False, force_jupyter=False)
    print_evidence(console, criterion, submission, t, 50, indent=0)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def print_evidence(
    console: Console,
    criterion: CriterionResult,
    submission: SubmissionResult,
    t: Translator,
    most_places: int | None,
    indent: int,
) -> None:
    def show(part: RenderableType, deeper: int = 0) -> None:
        console.print(Padding(part, (0, 0, 0, indent + deeper), expand=False))

    verdict = criterion.verdict
    show(styled(t(verdict.message)))
    for mistake in criterion.mistakes:
        show(styled(t.say("report.mistake", mistake=mistake.title)))
    groups = [
        (place, [f.message for f in each]) for place, each in groupby(verdict.findings, lambda f: f.place)
    ]
    for place, messages in groups[:most_places]:
        if place:
            console.print()
            show(styled(t.say("feedback.place", file=place.file, line=place.line), "italic"))
            for line in _quoted(place, submission):
                show(Text(f"| {line}", "cyan"), 2)
        for message in messages:
            if message != verdict.message:
                show(styled(t(message)), 2 if place else 0)
    if most_places and (left := len(groups[most_places:])):
        show(styled(t.say("feedback.elsewhere", count=left), "dim"))
    for exhibit in verdict.exhibits:
        if isinstance(exhibit, exhibits.Table | exhibits.Verbatim):
            console.print()
            show(styled(t(exhibit.title), "italic"))
        if isinstance(exhibit, exhibits.Table):
            show(_table(exhibit, t), 1)
        elif isinstance(exhibit, exhibits.Verbatim):
            # Neither wrapped, cut nor framed, so that a call can be pasted.
            lines = harmless(exhibit.text).splitlines()
            for line in lines[: 3 * _MOST_LINES] + ["..."] * (len(lines) > 3 * _MOST_LINES):
                console.print(Text(" " * (indent + 2) + line, "cyan"), soft_wrap=True)
    for hint in hints(criterion):
        console.print()
        show(styled(t.say("terminal.hint", hint=hint), "green"))


def _quoted(place: Place, submission: SubmissionResult) -> Iterator[str]:
    for listing in submission.listings:
        if listing.file == place.file:
            lines = listing.text.split("\n")[place.line - 1 : place.line]
            yield from (harmless(line.strip()[:200]) for line in lines if line.strip())


def _table(exhibit: exhibits.Table, t: Translator) -> Table:
    columns = (Column(styled(t(cell)), overflow="fold") for cell in exhibit.header)
    table = Table(*columns, box=None, header_style="dim")
    for index, cells in enumerate(exhibit.rows[:_MOST_LINES]):
        table.add_row(*(styled(t(cell)) for cell in cells), style="bold" if index in exhibit.marked else "")
    if len(exhibit.rows) > _MOST_LINES:
        table.add_row("...")
    return table
