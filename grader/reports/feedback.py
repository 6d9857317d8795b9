"""What a student reads as text: how each criterion went, and the evidence for what to fix."""

import io
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from grader.model import exhibits
from grader.model.messages import Message, Translator, say
from grader.model.results import CriterionResult, Results, SubmissionResult, total
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.reports.python_errors import explanations, quotes_an_error
from grader.reports.terminal import harmless, styled
from grader.reports.wording import fraction, hints, to_fix

_COLOURS = {
    Status.PASS: "green",
    Status.FAIL: "red",
    Status.MISSING: "red",
    Status.REVIEW: "yellow",
    Status.SKIPPED: "dim",
    Status.ERROR: "magenta",
}
_MOST_PLACES = 4  # in the terminal, where the point is to see one thing


def in_order(submission: SubmissionResult) -> list[CriterionResult]:
    """What deserves attention, most useful first. An error of Python's may be the cause of all the rest."""
    doubts = [c for c in submission.criteria if c.status == Status.REVIEW and c.verdict.findings]
    criteria = [*(criterion for _, criterion in to_fix(submission)), *doubts]
    return sorted(criteria, key=lambda criterion: (criterion.hidden, not quotes_an_error(criterion.verdict)))


def name_of(criterion: CriterionResult, submission: SubmissionResult, t: Translator) -> str:
    exercise = criterion.id.partition(".")[0]
    return f"{exercise} · {t(criterion.title)}" if len(submission.exercises) > 1 else t(criterion.title)


def grade_line(submission: SubmissionResult, t: Translator) -> str:
    id = "terminal.provisional" if submission.provisional else "terminal.grade"
    return t.say(id, grade=fraction(submission.grade, t))


def print_submission(console: Console, t: Translator, results: Results, everything: bool = False) -> None:
    """`everything` gives the evidence for each thing to fix, rather than for the first."""
    (submission,) = results.submissions
    console.print(styled(f"{t(results.title)} · {submission.name}", "bold"))
    for note in submission.notes:
        console.print(styled(t(note), "yellow"))
    console.print()
    console.print(_criteria(submission, t))
    crash = _common_crash(submission)
    fixes = [*crash, *in_order(submission)]
    # One cause, such as a syntax error, may fail several criteria with the same words.
    distinct = {repr((c.verdict.message, c.verdict.findings)): c for c in reversed(fixes)}.values()
    answered = [c for c in fixes[1:] if c.status != Status.MISSING and c in distinct]
    for criterion in fixes[:1] + (answered if everything else []):
        id = "feedback.then" if criterion is not fixes[0] else "terminal.fix-first"
        id = "feedback.look" if criterion.status == Status.REVIEW else id
        console.print()
        name = t.say("feedback.crash") if criterion in crash else name_of(criterion, submission, t)
        console.print(styled(t.say(id, criterion=name), "bold"))
        print_evidence(console, criterion, submission, t, None if everything else _MOST_PLACES, indent=2)
    console.print()
    if answered and not everything:
        console.print(styled(t.say("feedback.more", count=len(answered)), "dim"))
    console.print(styled(grade_line(submission, t), "bold"))


def _common_crash(submission: SubmissionResult) -> list[CriterionResult]:
    """A crash that several criteria report is a thing to fix of its own, without their hints."""
    found = [(c, f) for c in in_order(submission) for f in c.verdict.findings]
    for criterion, finding in found:
        is_crash = isinstance(finding.message, Message) and finding.message.id == "watch.crash"
        if is_crash and any(other == finding for c, other in found if c is not criterion):
            findings = (finding, *(Finding(words, finding.place) for words in explanations(finding)))
            verdict = Verdict(Status.FAIL, say("feedback.stops"), findings)
            return [replace(criterion, status=Status.FAIL, verdict=verdict, mistakes=())]
    return []


def _criteria(submission: SubmissionResult, t: Translator) -> Table:
    """One exercise is shown in full. Of several, only what needs attention is."""
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "right"):
        table.add_column(justify=justify, no_wrap=True)
    table.add_column(overflow="fold")

    def row(status: Status, criteria: list[CriterionResult], words: Text, indent: int = 0) -> None:
        label = Text(t.say(f"status.{status}"), _COLOURS[status])
        table.add_row(label, fraction(total(criteria), t), Padding.indent(words, indent))

    def criterion_row(criterion: CriterionResult, indent: int) -> None:
        words = styled(t(criterion.title))
        if criterion.status not in (Status.PASS, Status.FAIL):
            words += Text("\n") + styled(t(criterion.verdict.message), "dim")
        row(criterion.status, [criterion], words, indent)

    if len(submission.exercises) == 1:
        for criterion in submission.criteria:
            criterion_row(criterion, 0)
        return table
    untouched = [exercise for exercise in submission.exercises if exercise.status == Status.MISSING]
    for exercise in (each for each in submission.exercises if each not in untouched):
        row(exercise.status, [*exercise.criteria], styled(f"{exercise.id} · {t(exercise.title)}", "bold"))
        for criterion in exercise.criteria:
            if criterion.status in (Status.FAIL, Status.ERROR):
                criterion_row(criterion, 2)
        for status in (Status.MISSING, Status.REVIEW, Status.SKIPPED):
            if (some := [c for c in exercise.criteria if c.status == status]) and status != exercise.status:
                row(status, some, styled(", ".join(c.id.partition(".")[2] for c in some), "dim"), 2)
    if untouched:
        criteria = [criterion for exercise in untouched for criterion in exercise.criteria]
        row(Status.MISSING, criteria, styled(", ".join(exercise.id for exercise in untouched)))
    return table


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
