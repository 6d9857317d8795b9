"""Exercises on one self-contained web page."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.model.messages import Translator, Words
from grader.reports.html import render
from grader.reports.solution.handout import Handout


def handout_page(title: Words, handouts: Sequence[Handout], t: Translator) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return render(
        "handout.html", t, title=title, handouts=handouts, markdown=lambda text: Markup(markdown.render(text))
    )
