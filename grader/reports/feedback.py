"""What a student reads as text: how each criterion went, and the evidence for what to fix."""

import io
from difflib import unified_diff

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from grader.model import exhibits
from grader.model.messages import Translator, Words
from grader.model.results import CriterionResult, Results, SubmissionResult, total
from grader.model.verdicts import Status
from grader.reports.causes import Cause, Remarks, causes, evidence_of, is_unanswered, released_fix
from grader.reports.terminal import harmless, styled
from grader.reports.wording import fraction, hints

_COLOURS = {
    Status.PASS: "green",
    Status.FAIL: "red",
    Status.MISSING: "blue",
    Status.REVIEW: "yellow",
    Status.SKIPPED: "dim",
    Status.ERROR: "magenta",
}
_MOST_PLACES = 4  # in the terminal, where the point is to see one thing


def in_order(submission: SubmissionResult) -> list[CriterionResult]:
    """What deserves attention, most useful first."""
    by_id = {criterion.id: criterion for criterion in submission.criteria}
    ids = dict.fromkeys(criterion.id for cause in causes(submission) for criterion in cause.criteria)
    return [*(by_id[id] for id in ids), *_doubts(submission)]


def _doubts(submission: SubmissionResult) -> list[CriterionResult]:
    return [c for c in submission.criteria if c.status == Status.REVIEW and c.verdict.findings]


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
    found = causes(submission)
    console.print(_criteria(submission, t, said=[cause.shown.verdict.message for cause in found[:1]]))
    wrong = [*found[:1], *(cause for cause in found[1:] if not cause.is_gap)]
    items = [(_heading(cause, cause is found[0], submission, t), cause.shown) for cause in wrong]
    for doubt in _doubts(submission):
        items.append((styled(t.say("feedback.look", criterion=name_of(doubt, submission, t)), "bold"), doubt))
    for heading, criterion in items if everything else items[:1]:
        console.print()
        console.print(heading)
        print_evidence(console, criterion, submission, t, None if everything else _MOST_PLACES, indent=2)
    console.print()
    if items[1:] and not everything:
        console.print(styled(t.say("feedback.more", count=len(items) - 1), "dim"))
    console.print(styled(grade_line(submission, t), "bold"))


def _heading(cause: Cause, is_first: bool, submission: SubmissionResult, t: Translator) -> Text:
    name = f"{cause.exercise.id} · {t(cause.title)}" if len(submission.exercises) > 1 else t(cause.title)
    heading = styled(t.say("terminal.fix-first" if is_first else "feedback.then", criterion=name), "bold")
    if cause.stake:
        heading += styled(f" ({t(cause.stake_words)})", "not bold dim")
    return heading


def _criteria(submission: SubmissionResult, t: Translator, said: list[Words]) -> Table:
    """One exercise is shown in full. Of several, only what needs attention is. No message comes twice."""
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "right"):
        table.add_column(justify=justify, no_wrap=True)
    table.add_column(overflow="fold")

    def row(status: Status, criteria: list[CriterionResult], words: Text, indent: int = 0) -> None:
        label = Text(t.say(f"status.{status}"), _COLOURS[status])
        table.add_row(label, fraction(total(criteria), t), Padding.indent(words, indent))

    def criterion_row(criterion: CriterionResult, indent: int) -> None:
        words = styled(t(criterion.title))
        is_plain = criterion.status in (Status.PASS, Status.FAIL) or is_unanswered(criterion)
        if not is_plain and criterion.verdict.message not in said:
            said.append(criterion.verdict.message)
            words += Text("\n") + styled(t(criterion.verdict.message), "dim")
        row(criterion.status, [criterion], words, indent)

    if len(submission.exercises) == 1:
        for criterion in submission.criteria:
            criterion_row(criterion, 0)
        return table
    untouched = [exercise for exercise in submission.exercises if exercise.status == Status.MISSING]
    for exercise in (each for each in submission.exercises if each not in untouched):
        is_wrong = any(criterion.status == Status.FAIL for criterion in exercise.criteria)
        whole = Status.MISSING if exercise.status == Status.FAIL and not is_wrong else exercise.status
        row(whole, [*exercise.criteria], styled(f"{exercise.id} · {t(exercise.title)}", "bold"))
        for criterion in exercise.criteria:
            if criterion.status in (Status.FAIL, Status.ERROR):
                criterion_row(criterion, 2)
        for status in (Status.MISSING, Status.REVIEW, Status.SKIPPED):
            if (some := [c for c in exercise.criteria if c.status == status]) and status != exercise.status:
                row(status, some, styled(" · ".join(t(c.title) for c in some), "dim"), 2)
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

    def remark(each: Remarks) -> None:
        if each.place:
            show(styled(t.say("report.place", file=each.place.file, line=each.place.line), "italic"))
        if each.quote:
            show(Text(f"| {harmless(each.quote)}", "cyan"), 2)
        for message in each.messages:
            show(styled(t(message)), 2 if each.place else 0)

    fixes, groups, drawn = evidence_of(criterion, submission)
    for each in fixes:
        remark(each)
        console.print()
    for line in _patch(criterion, submission):
        show(Text(harmless(line), {"-": "red", "+": "green"}.get(line[:1], "dim")), 2)
    show(styled(t(criterion.verdict.message)))
    for mistake in criterion.mistakes:
        show(styled(t.say("report.mistake", mistake=mistake.title)))
    for each in groups[:most_places]:
        if each.place:
            console.print()
        remark(each)
    if most_places and (left := len(groups[most_places:])):
        show(styled(t.say("feedback.elsewhere", count=left), "dim"))
    for exhibit in drawn:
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


def _patch(criterion: CriterionResult, submission: SubmissionResult) -> list[str]:
    """A released fix, as a unified diff with no file names."""
    if (texts := released_fix(criterion, submission)) is None:
        return []
    before, after = (text.splitlines() for text in texts)
    return [*list(unified_diff(before, after, n=1, lineterm=""))[2:], ""]


def _table(exhibit: exhibits.Table, t: Translator) -> Table:
    columns = (Column(styled(t(cell)), overflow="fold") for cell in exhibit.header)
    table = Table(*columns, box=None, header_style="dim")
    for index, cells in enumerate(exhibit.rows[:_MOST_LINES]):
        table.add_row(*(styled(t(cell)) for cell in cells), style="bold" if index in exhibit.marked else "")
    if len(exhibit.rows) > _MOST_LINES:
        table.add_row("...")
    return table
