"""Results in a terminal."""

import re

from rich.console import Console
from rich.text import Text

from grader.model.messages import Translator
from grader.model.results import Results
from grader.model.verdicts import Status
from grader.reports.wording import spans


def harmless(text: str) -> str:
    """Escapes text so that it can neither control a terminal nor pass for a command in a CI log, wherever
    lines wrap.
    """
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "?", text)
    return re.sub(r":(?=:\s*[A-Za-z])|#(?=#(vso)?\[)", r"\g<0> ", text)


def styled(text: str, style: str = "") -> Text:
    """A message, with its code set off by colour."""
    whole = harmless(text)
    return Text.assemble(*((f"`{p}`", "cyan") if code else p for p, code in spans(whole)), style=style)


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
