"""The grader's own faults, in a terminal."""

from rich.console import Console
from rich.text import Text

from grader.model.messages import Translator
from grader.model.results import Results
from grader.model.verdicts import Status
from grader.reports.terminal import harmless, styled


def print_faults(console: Console, t: Translator, results: Results) -> None:
    """Prints each distinct fault once, with where it first occurred."""
    first: dict[str, str] = {}
    for submission in results.submissions:
        for criterion in submission.criteria:
            if criterion.status == Status.ERROR:
                fault = criterion.fault or t(criterion.verdict.message)
                first.setdefault(fault, t.say("terminal.fault", criterion=criterion.id, id=submission.id))
    for fault, where in list(first.items())[:5]:
        console.print(styled(where, "red"), soft_wrap=True)
        console.print(Text(harmless(fault.rstrip()), "dim"), soft_wrap=True)
