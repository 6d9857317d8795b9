"""What `grader grade` says in the terminal once a class is graded."""

from pathlib import Path
from statistics import median

from rich.console import Console

from grader.model.messages import Translator
from grader.model.results import Results, Score
from grader.reports.terminal import styled
from grader.reports.wording import earned, number
from grader.reports.worksheet import feedback_entries, unfilled, worksheet_name

_MOST_LINES = 12


def print_class(console: Console, t: Translator, results: Results, out: Path) -> None:
    grades = [submission.grade for submission in results.submissions]
    console.print(styled(t.say("terminal.graded", count=len(grades), title=results.title), "bold"))
    if grades:
        middle = Score(median(g.low for g in grades), median(g.high for g in grades), results.out_of)
        line = t.say("terminal.median", median=earned(middle, t), out_of=number(results.out_of, t))
        console.print(styled(f"  {line}"))
    others = sum(item.is_for_another_assignment for item in results.set_aside)
    counts = {
        "terminal.pending": sum(submission.provisional for submission in results.submissions),
        "terminal.rechecks": sum(bool(submission.rechecks) for submission in results.submissions),
        "terminal.late": sum(submission.late for submission in results.submissions),
        "terminal.absent": len(results.absent),
        "terminal.conflicts": len(results.conflicts),
        "terminal.similar": len(results.similar),
        "terminal.set-aside": len(results.set_aside) - others,
    }
    for id, count in counts.items():
        if count:
            console.print(styled(f"  {t.say(id, count=count)}", "yellow"))
    # Routine mail stays on the class page; work that could not be read is said here too.
    lost = [item for item in results.set_aside if item.details and not item.submission]
    for item in lost[:_MOST_LINES]:
        who = item.origin.sender or item.origin.source
        console.print(styled(f"    {who} · {t(item.details[0])}"), soft_wrap=True)
    if others:
        console.print(styled(f"  {t.say('class.other-mail', count=others)}"))
    for warning in results.warnings:
        console.print(styled(t(warning), "yellow"), soft_wrap=True)
    if results.worksheet:
        file = str(out / worksheet_name(results.worksheet))
        console.print(styled(t.say("terminal.worksheet", file=file)), soft_wrap=True)
        if count := unfilled(results):
            console.print(styled(f"  {t.say('class.unfilled', count=count)}", "yellow"), soft_wrap=True)
    for name, entries in feedback_entries(results).items():
        count, total = len(set(entries.values())), len(results.submissions)
        line = t.say("terminal.feedback", file=str(out / name), count=count, total=total)
        console.print(styled(line), soft_wrap=True)
    console.print(styled(t.say("terminal.open", file=str(out / "index.html"))), soft_wrap=True)
    if results.conflicts or any(each.provisional or each.rechecks for each in results.submissions):
        console.print(styled(t.say("terminal.review", folder=str(out))), soft_wrap=True)
