"""Groups the failures that are the same: by their named mistakes, by their verified fix, or by what goes
wrong.

A group's name is `CRITERION/KIND/DETAIL`. It is computed from one result alone, so a mark given to that name
also applies to later submissions. Names are stored in `marks.yaml`, so a marked group keeps its name when
a regrade would give it another: see `regrouping`.
"""

import hashlib
import keyword
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from grader.model.messages import Message, Words, say
from grader.model.results import CriterionResult, Listing
from grader.model.verdicts import Status

MISTAKE, FIX, FAILS = "mistake", "fix", "fails"

_PERSONAL = ("name", "file", "line", "lines")  # fields of a message that say where, not what
_TOKEN = re.compile(r"\n[ \t]*|[^\W\d]\w*|[\d.]*\d|[-+*/%<>=!]+|\S")
_COMMENT = re.compile(r"[ \t]*#[^'\"\n]*$", re.MULTILINE)


class Group(NamedTuple):
    name: str
    kind: str
    title: Words


def groups_of(criterion: CriterionResult, listings: Sequence[Listing]) -> list[Group]:
    """The groups of a failure, the most specific first. A blank answer is in none."""
    if criterion.status != Status.FAIL:
        return []
    groups = []
    if (texts := fix_texts(criterion, listings)) and (edits := _edits(*texts)):
        shapes = [[[*map(_anonymous, side)] for side in edit] for edit in edits]
        changes = [_edit_words(*edit) for edit in edits]
        title = say(
            "marks.fix", edits=tuple(each for i, each in enumerate(changes) if each not in changes[:i])
        )
        groups.append(Group(f"{criterion.id}/{FIX}/{_short(shapes)}", FIX, title))
    if mistakes := criterion.mistakes:
        # The name lists every mistake, so that a mark for one does not cover work that also makes another.
        name = f"{criterion.id}/{MISTAKE}/{'+'.join(sorted(each.id for each in mistakes))}"
        groups.append(Group(name, MISTAKE, say("marks.mistakes", titles=tuple(m.title for m in mistakes))))
    else:
        verdict, answer = criterion.verdict, " ".join((criterion.verdict.answer or "").split())
        alike = _impersonal(verdict.message), round(verdict.credit, 4), answer
        quoted = answer.replace("`", "'")[:60] + "…" * (len(answer) > 60)
        words = say("marks.answered", answer=quoted, message=verdict.message) if answer else verdict.message
        groups.append(Group(f"{criterion.id}/{FAILS}/{_short(alike)}", FAILS, words))
    if criterion.group:  # it stands in for the group of its fix, or of its cause
        is_fix = is_of_a_fix(criterion.group)
        replaced = groups[0] if is_fix else groups[-1]
        kept = Group(criterion.group, FIX if is_fix else replaced.kind, replaced.title)
        return [kept, groups[-1]] if is_fix else [*groups[:-1], kept]
    return groups


def is_of_a_fix(name: str) -> bool:
    return f"/{FIX}/" in name


def fix_texts(criterion: CriterionResult, listings: Sequence[Listing]) -> tuple[str, str] | None:
    """The file before and after the criterion's fix, if both are at hand."""
    if (fix := criterion.fix) is None or fix.source is None:
        return None
    return next(((each.text, fix.source) for each in listings if each.file == fix.file), None)


def common_title(titles: Sequence[Words]) -> Words:
    """The title of a group whose members' titles may differ in the names of their files and functions."""
    return titles[0] if all(each == titles[0] for each in titles) else _impersonal(titles[0])


@lru_cache(maxsize=2048)
def _edits(original: str, mended: str) -> list[tuple[list[str], list[str]]]:
    """The tokens that a fix takes out and puts in, at each place."""
    lines = _differences(original.rstrip().split("\n"), mended.rstrip().split("\n"))
    return [edit for old, new in lines for edit in _differences(_tokens(old), _tokens(new))]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield old[a:b], new[c:d]


def _tokens(lines: list[str]) -> list[str]:
    """Each line starts with a token that holds its indentation."""
    return _TOKEN.findall(_COMMENT.sub("", "".join(f"\n{line}" for line in lines)))


def _anonymous(token: str) -> str:
    """A token without what students choose freely: their names and their depth of indentation."""
    if token.startswith("\n"):
        return "\n"
    return "_" if token.isidentifier() and not keyword.iskeyword(token) and token != "print" else token


def _as_typed(tokens: list[str]) -> str:
    """With spaces where people put them."""
    return re.sub(r" (?=[)\].,:])|(?<=[(\[.]) |(?<=\w) (?=[(\[])", "", " ".join(" ".join(tokens).split()))


def _edit_words(old: list[str], new: list[str]) -> Message:
    before, after = (_as_typed(side).replace("`", "'")[:60] for side in (old, new))
    if before and after:
        return say("marks.edit.replace", before=before, after=after)
    if before or after:
        return say("marks.edit.remove" if before else "marks.edit.add", code=before or after)
    return say("marks.edit.indent")


def _impersonal(value: Any) -> Any:
    if isinstance(value, Message):
        fields = {key: "…" if key in _PERSONAL else _impersonal(it) for key, it in value.fields.items()}
        return Message(value.id, fields)
    return tuple(map(_impersonal, value)) if isinstance(value, tuple) else value


def _short(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:10]
