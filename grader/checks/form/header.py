"""`check: header`: each script opens with a comment that gives its title, purpose, authors and date."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile

from grader.checks.base import Job, StaticCheck
from grader.checks.form.checklist import Checklist, Seen, checklist, conclude
from grader.checks.form.heading import KnownWords, read_heading
from grader.checks.form.source import LineKind, SourceLine, prose_of, read_lines, split_script
from grader.checks.form.spec import HeaderCriterion
from grader.checks.form.vocabulary import tidy, wording, words
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.text import fold
from grader.model.verdicts import Finding, Place, Verdict

_IMPORT = re.compile(r"(?:import|from) ")
_ACTION = re.compile(r"\b(?:while|print|input|assert)\b|[-+*/]=|\.(?:show|savefig)\b")
_BLOCKS_SEARCHED = 10  # for a header that is not at the top


class HeaderCheck(StaticCheck[HeaderCriterion]):
    model = HeaderCriterion

    def run(self, job: Job, criteria: Mapping[str, HeaderCriterion]) -> dict[str, Verdict]:
        readable = [script for script in job.scripts if not script.problem]
        modules = {script.module for script in readable}
        own = [script for script in readable if _holds_own_work(script, job.exercise.provided, modules)]
        title, statement = job.exercise.title, job.exercise.statement
        known = KnownWords(
            title=_vocabulary(title.en, title.fr),
            statement=_vocabulary(statement.en, statement.fr),
            people=_vocabulary(*(student.name for student in job.submission.students)),
        )
        verdicts = {}
        for key, spec in criteria.items():
            checklists = [_read(script, spec, known) for script in own or readable]
            if checklists and not own:  # nothing tells which file is the main one
                checklists = [max(checklists, key=lambda r: (r.worst, r.share))]
            verdicts[key] = conclude("header", spec, job.scripts, checklists)
        return verdicts


def opening_comment(script: Script) -> str:
    """The comments and docstrings before the first code, without `#`, frames, shebang or coding line."""
    return _text(_opening(read_lines(script.source)))


def _vocabulary(*texts: str) -> frozenset[str]:
    return frozenset(words(fold(" ".join(texts))))


def _opening(lines: Sequence[SourceLine]) -> list[SourceLine]:
    return list(takewhile(lambda line: line.kind is not LineKind.CODE, lines))


def _text(lines: Sequence[SourceLine]) -> str:
    kept = (
        line for line in prose_of(lines).splitlines() if not wording("not-prose").match(fold(line.strip()))
    )
    return "\n".join(filter(None, map(tidy, kept)))


def _blocks(lines: Sequence[SourceLine]) -> list[list[SourceLine]]:
    return [list(block) for prose, block in groupby(lines, lambda line: line.is_prose) if prose]


def _holds_own_work(script: Script, provided: Sequence[str], modules: set[str]) -> bool:
    """False for a file of provided functions or of data, which needs no header."""
    functions, outside = split_script(script, provided)
    return bool(functions) or any(
        not modules.isdisjoint(line.code.split()) if _IMPORT.match(line.code) else _ACTION.search(line.code)
        for line in outside
    )


def _read(script: Script, spec: HeaderCriterion, known: KnownWords) -> Checklist:
    lines = read_lines(script.source)
    opening = _opening(lines)
    header = _without_first_codes_comment(opening, lines[len(opening) :])
    header = [*header, *(line for line in lines[len(opening) :] if line.kind is LineKind.FIELD)]
    found = read_heading(_text(header), known)
    items: dict[str, Seen] = {item: found[item] for item in spec.requires}
    if Seen.NO in items.values():
        later = _blocks([line for line in lines[len(opening) :] if line.indent == 0])
        for block in later[:_BLOCKS_SEARCHED]:
            if min(read_heading(_text(block), known).values()) is Seen.YES:
                finding = Finding(
                    say("form.header.late", name=script.file), Place(script.file, block[0].number)
                )
                return Checklist({item: max(seen, Seen.UNSURE) for item, seen in items.items()}, (finding,))
    place = Place(script.file, next((line.number for line in header if _text([line])), 1))
    if not _text(header):
        return Checklist(items, (Finding(say("form.header.none", name=script.file), place),))
    return checklist(
        "header", script.file, place, items, {item: say(f"form.header.{item}") for item in items}
    )


def _without_first_codes_comment(opening: list[SourceLine], code: Sequence[SourceLine]) -> list[SourceLine]:
    """Removes a last, separate comment that touches the first `def` or assignment, since it is about that and
    not the script.
    """
    blocks = _blocks(opening)
    if len(blocks) < 2 or not code or not opening[-1].is_prose or _IMPORT.match(code[0].code):
        return opening
    last = fold(_text(blocks[-1]))
    if any(wording(name).search(last) for name in ("about-script", "date", "authors-label")):
        return opening
    rest = opening[: -len(blocks[-1])]
    return rest if wording("date").search(fold(_text(rest))) else opening
