"""Renders the templates. Everything is escaped unless it is `Markup`.

A page extends `page.html`, and draws evidence with `{% from "exhibits.html" import exhibit %}`. Templates
have `t(id, **fields)` for their own words, `value | words` for any message, text or number (with its code
and formulas), `text | markdown` for a statement, and `value | plain` where markup cannot go.
`macro | once(arguments)` remembers what a macro of an imported template gave, for the rest of the class.
"""

import marshal
import re
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2 import BytecodeCache, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.runtime import Context
from markupsafe import Markup

from grader.model import cache
from grader.model.messages import Translator, say
from grader.model.results import total
from grader.reports import wording
from grader.reports.diagrams import lay_out_diagram
from grader.reports.highlighting import hanging
from grader.reports.plots import lay_out_plot
from grader.reports.typesetting import typeset, typeset_markdown


class _CompiledTemplates(BytecodeCache):
    """Compiling the templates takes as long as making twenty reports."""

    def __init__(self, lang: str) -> None:
        self._lang = lang  # Jinja applies filters to constants as it compiles

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := cache.read(self._path(bucket), bytes):
            bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.store(self._path(bucket), marshal.dumps(bucket.code))

    def _path(self, bucket: Bucket) -> Path:
        compiler = cache.package_stamp(), cache.stamp(jinja2.__file__)
        return cache.path_for("templates", compiler, self._lang, bucket.key, bucket.checksum)


class _PlainCalls(Context):
    """None of our functions takes Jinja's context, which it would look into at each of many calls."""

    def call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        if options:
            options.pop("_block_vars", None)
            options.pop("_loop_vars", None)
        return function(*arguments, **options)


@lru_cache(maxsize=16)
def _compact(css: str) -> Markup:
    """Our own style sheets, without the spaces that only make them readable."""
    return Markup(re.sub(r"\s*([{};,]|:(?= ))\s*", r"\1", css).replace(";}", "}"))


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
        bytecode_cache=_CompiledTemplates(t.lang),
    )
    jinja.context_class = _PlainCalls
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
        hanging=hanging,
        compact=_compact,
        once=lru_cache(maxsize=4096)(lambda macro, *arguments: macro(*arguments)),
        kind=lambda value: type(value).__name__,
        moment=partial(wording.moment, t=t),
    )
    return jinja
