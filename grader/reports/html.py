"""Renders the templates. Everything is escaped unless it is `Markup`.

A page extends `page.html`, and draws evidence with `{% from "exhibits.html" import exhibit %}`. Templates
have `t(id, **fields)` for their own words, `value | words` for any message, text or number (with its code
and formulas), `text | markdown` for a statement, and `value | plain` where markup cannot go.
"""

from functools import lru_cache, partial
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from grader.model.messages import Translator, say
from grader.model.results import total
from grader.reports import wording
from grader.reports.diagrams import lay_out_diagram
from grader.reports.plots import lay_out_plot
from grader.reports.typesetting import indentation, typeset, typeset_markdown


def render(template: str, t: Translator, /, **context: object) -> str:
    return environment(t).get_template(template).render(context)


@lru_cache(maxsize=4)
def environment_of(package: str, t: Translator) -> Environment:
    """For another package's templates, which can extend and include those of the reports."""
    return environment(t).overlay(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.reports")])
    )


@lru_cache(maxsize=4)
def environment(t: Translator) -> Environment:
    jinja = Environment(
        loader=PackageLoader("grader.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(
        lang=t.lang,
        t=lambda id, /, **fields: typeset(say(id, **fields), t),
        say=say,
        total=total,
        hints=wording.hints,
        names=wording.names,
        why_set_aside=wording.why_set_aside,
        lay_out_plot=partial(lay_out_plot, t=t),
        lay_out_diagram=partial(lay_out_diagram, t=t),
    )
    jinja.filters.update(
        words=partial(typeset, t=t),
        markdown=partial(typeset_markdown, lang=t.lang),
        plain=lambda value: t(value).replace("`", ""),
        number=partial(wording.number, t=t),
        earned=partial(wording.earned, t=t),
        fraction=partial(wording.fraction, t=t),
        report=lambda id: quote(wording.report_name(id)),
        indentation=indentation,
        kind=lambda value: type(value).__name__,
        moment=partial(wording.moment, t=t),
    )
    return jinja
