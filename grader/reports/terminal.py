"""Text in a terminal."""

import re

from rich.text import Text

from grader.model.text import spans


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
