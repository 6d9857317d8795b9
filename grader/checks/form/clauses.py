"""Splits a function's comment into clauses, each with the topic that its label announces."""

import re
from collections.abc import Iterator, Set

from msgspec import Struct

from grader.checks.form.vocabulary import (
    content_words,
    corrected,
    identifiers,
    is_filler,
    tidy,
    wording,
    words,
)
from grader.model.text import fold, greek_name

PROSE = "prose"  # the topic of a clause without a label

_TOPICS = ("preconditions", "parameters", "result", "purpose", "aside")
_CLAUSE_END = re.compile(r"(?<=[^.][.!?])(?<!\brenv\.)(?<!\bret\.) (?!:)| ?; ?| \| ")
_ENTRY = re.compile(r"\*{0,2}(\w++(?:(?:, ?| et | and | ?/ ?)\w++){0,8}) ?(?:[:(]|=(?!=)|--? )")
_AFTER_LABEL = re.compile(r"(?:\([^()]{0,40}\) ?|\[\w{2,3}\] ?)?(?:$|:|=|->|- |/ )")
_NUMBERING = re.compile(r"^\(?\d[.)] ")
_LISTED = re.compile(r"(?:^|, ?| et | and )(\w++)")
_GREEK = re.compile(r"[α-ω]")
_WRAPPED = 65  # a line at least this long may have been wrapped


class Clause(Struct, frozen=True):
    topic: str
    text: str  # as `spelt_out` gives it, without the label
    entry: bool  # it opens with a parameter's name, as in `rows: ...`

    @property
    def heads(self) -> list[str]:
        """The names that the clause defines, whether parameters or not: `x` and `y` in `x, y: the point`."""
        entry = _ENTRY.match(self.text)
        return _LISTED.findall(entry[1].replace("/", ",")) if entry else []

    @property
    def body(self) -> str:
        """The clause without the parameter names that open it."""
        return _ENTRY.sub("", self.text, 1) if self.entry else self.text


def spelt_out(text: str) -> str:
    """The text folded, with Greek letters spelt out, so that `λ` in the code matches `lambda` in
    the comment.
    """
    return _GREEK.sub(lambda m: greek_name(m[0]), fold(text))


def read_clauses(comment: str, names: frozenset[str]) -> list[Clause]:
    """The clauses that say something. `names` are the parameters, as `spelt_out` gives them."""
    clauses = [clause for clause in _clauses(comment, names) if _says_something(clause, names)]
    if has_placeholder(comment):  # the editor wrote the `None.` too
        clauses = [clause for clause in clauses if clause.text != "none."]
    return [
        clause
        for clause, after in zip(clauses, [*clauses[1:], None], strict=False)
        if not _only_names(clause, names) or (after and after.topic == clause.topic and not after.entry)
    ]


def has_placeholder(comment: str) -> bool:
    return any(wording("placeholder").search(fold(tidy(line))) for line in comment.splitlines())


def _says_something(clause: Clause, names: Set[str]) -> bool:
    """False for `bla bla`, `see the code`, or `Purpose: the purpose of the function`."""
    text = clause.body
    if wording("evasion").fullmatch(text.strip(" .!")):
        return False
    said = [word for word in content_words(text) if word not in names]
    telling = [word for word in said if not is_filler(word) and not wording("empty-word").fullmatch(word)]
    if any(map(is_filler, said)):
        return len(telling) >= sum(map(is_filler, said)) or any(map(str.isdigit, text))
    if len(said) > 1 and len(set(words(text))) == 1:
        return False
    if said and not telling and clause.topic in ("purpose", "parameters"):
        return not names.isdisjoint(identifiers(text)) or bool(wording("reference").match(text))
    return bool(words(clause.text)) or "[]" in clause.text


def _only_names(clause: Clause, names: Set[str]) -> bool:
    """Whether the clause only lists names, as `:param rows:` and `Arguments: x, y` do."""
    found = identifiers(clause.text)
    bare = clause.entry or (clause.topic == "parameters" and all(len(name) < 3 for name in found))
    return bare and len(set(found)) == len(found) and names >= set(found)


def _clauses(comment: str, names: frozenset[str]) -> Iterator[Clause]:
    section = PROSE  # a label alone on its line governs the lines under it, as far as a blank one
    filled = False
    unlisted = set(names)
    for line in _unwrapped(comment, names):
        if not line and filled:
            section = PROSE
        topic = section
        for text in _CLAUSE_END.split(line):
            labelled, rest = _label(text, unlisted, section)
            if labelled:
                topic, text = labelled, rest
                section, filled = (PROSE if rest.strip(" .") else labelled), False
            filled = filled or bool(words(text))
            entry = _is_entry(text, names)
            if entry or topic == "parameters":
                unlisted.difference_update(_LISTED.findall(text))
            if not wording("placeholder").search(text):
                yield Clause(topic, text, entry)
            if text.endswith("."):
                topic = section


def _prose_lines(comment: str, names: frozenset[str]) -> list[str]:
    """The comment's lines, without those meant for a tool and without code that was commented out."""
    lines = [_NUMBERING.sub("", tidy(line)) for line in comment.splitlines()]
    lines = [line for line in lines if not wording("not-prose").match(spelt_out(line))]
    kept = [
        line
        for line in lines
        if _is_entry(spelt_out(line), names) or not wording("statement").fullmatch(spelt_out(line))
    ]
    prose = [line for line in kept if not wording("statement-or-prose").fullmatch(spelt_out(line))]
    # Among prose, `return 1 if ...` describes the result. Among code, it is one more line of code.
    return prose if len(kept) < len(lines) and sum(map(bool, prose)) <= 1 else kept


def _unwrapped(comment: str, names: frozenset[str]) -> list[str]:
    """The comment's lines, those of one sentence joined again."""
    sentences: list[list[str]] = []
    unfinished = False
    for raw in _prose_lines(comment, names):
        line = corrected(spelt_out(raw), names)
        fresh = _is_entry(line, names) or _label(line, names, PROSE)[0] or wording("returns").match(line)
        if unfinished and raw[:1].islower() and not fresh:
            sentences[-1].append(line)
        else:
            sentences.append([line])
        last = line.rpartition(" ")[2]
        unfinished = last not in names and bool(
            wording("function-word").fullmatch(last) or (len(line) >= _WRAPPED and last.isalpha())
        )
    return [" ".join(sentence) for sentence in sentences]


def _is_entry(text: str, names: Set[str]) -> bool:
    entry = _ENTRY.match(text)
    return entry is not None and not names.isdisjoint(identifiers(entry[1]))


def _label(text: str, names: Set[str], section: str) -> tuple[str, str]:
    """The topic that a label at the start of `text` announces, if any, and what follows the label.

    `names` are the parameters that have yet to be described.
    """
    tagged = text.startswith((":", "@", "["))
    body = text.lstrip(":@[ ")
    for topic in _TOPICS:
        labels = wording(f"{topic}-label")
        # The whole of what stands before a colon is tried first, as one label may begin with another.
        if match := labels.fullmatch(body.partition(":")[0].rstrip()) or labels.match(body):
            rest = body[match.end() :].lstrip()
            # `inputs: the rows` describes a parameter of that name; `Inputs: inputs, outputs` is a label.
            said = identifiers(rest)
            if (
                match[0] in names
                and not tagged
                and (said[0] not in names if said else section == "parameters")
            ):
                break
            if topic == "result" and wording("brackets").fullmatch(rest):  # `Returns (low, high)`
                return topic, rest
            after = _AFTER_LABEL.match(rest)
            if after or tagged or wording("bare-label").fullmatch(match[0]):
                return topic, rest[after.end() if after else 0 :].lstrip(":=-> ").removeprefix("] ")
    return "", text
