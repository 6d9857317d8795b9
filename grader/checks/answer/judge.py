"""Judges what was typed for one question."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from grader.checks.answer.kind import WITHHELD, Answer, Fault, Kind
from grader.checks.answer.readings import other_meanings, parts, repunctuated, with_label, without_reason
from grader.checks.answer.sheet import SheetEntry
from grader.checks.answer.typed import UnreadableError
from grader.checks.answer.values import refuse_repeats
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, Words, say
from grader.model.verdicts import Finding, Place, Status, Verdict

_MOST_QUOTED = 20_000
_MOST_KEPT, _LONGEST_KEPT = 100, 2000
_LONGEST_GUESSED = 2000
_PARTNERS = {")": "(", "]": "[", "}": "{"}
_VAGUE = ("brackets", "syntax", "yaml", "label", "boolean", "not-pairs", "not-list")  # reasons
_WORDY = ("syntax", "label", "boolean", "variable", "bounds")  # reasons too
_MOST_MISSPELT = 30  # labels in one answer
_AMBIGUOUS = Fault(say("wrong.short"))


def judge(answer: Answer, entries: Sequence[SheetEntry], known: Collection[str]) -> Verdict:
    """The verdict on a question. `entries` holds each answer given to it. Only `known` mistakes are named."""
    first, *others = entries
    if others or first.problem or len(first.text) > _LONGEST_KEPT:
        return with_answer(_judge(answer, entries, known), entries)
    if verdict := answer.passed.get(typed := (first.text, repr(first.value))):
        return verdict
    verdict = with_answer(_judge(answer, entries, known), entries)
    if verdict.status is Status.PASS and len(answer.passed) < _MOST_KEPT:  # a pass names no line
        answer.passed[typed] = verdict
    return verdict


def with_answer(verdict: Verdict, entries: Sequence[SheetEntry]) -> Verdict:
    return replace(verdict, answer="\n\n".join(_quote(entry).text for entry in entries[:20]))


def _judge(answer: Answer, entries: Sequence[SheetEntry], known: Collection[str]) -> Verdict:
    kind, entry = answer.kind, entries[0]
    repeats = _repeats(entries)
    try:
        given = read_entry(kind, entry)
        if any(read_entry(kind, other) != given for other in entries[1:20]):
            lines = tuple(each.place.line for each in entries[:20])
            return Verdict(Status.FAIL, say("answer.conflict", name=entry.name, lines=lines), repeats)
    except UnreadableError as error:
        cause = error.reason.id.partition(".")[2]
        reason = _unclosed(entry.text) if cause in _VAGUE else None
        if not reason and (doubt := _doubt(answer, entries, _guesses(kind, entry.text, cause))):
            return doubt
        verdict = unreadable(reason or error.reason, entry.place, kind.form())
        return replace(verdict, findings=(*verdict.findings, *repeats), exhibits=(_quote(entry),))
    drawings = tuple(kind.draw(given, say("answer.yours")))
    if answer.value is WITHHELD:
        return Verdict(Status.SKIPPED, say("answer.well-formed"), repeats, drawings)
    faults: list[Fault] = []
    rights = (answer.value, *answer.also)
    # A coarse rounding of the right value does not pass if it is exactly what a known mistake gives.
    exact = [id for id, slip in answer.slips.items() if slip is not None and kind.is_exactly(given, slip)]
    is_ambiguous = exact and not any(kind.is_exactly(given, right) for right in rights)
    for expected in rights:
        if (fault := kind.fault(given, expected)) is None:
            if not is_ambiguous:
                return Verdict(Status.PASS, say("answer.right"), repeats, drawings)
            fault = _AMBIGUOUS
        faults.append(fault)
    if doubt := _doubt(answer, entries, other_meanings(entry.text)):
        return doubt
    fault = max(faults, key=lambda each: each.credit)
    slips = (id for id, slip in answer.slips.items() if id in known and kind.fault(given, slip) is None)
    mistakes = tuple(id for id in dict.fromkeys((*fault.mistakes, *slips)) if id in known)
    # If the answer matches a known mistake, do not blame it on rounding.
    is_named = mistakes and fault is not _AMBIGUOUS
    words = say("wrong.number") if is_named and fault.message == say("wrong.short") else fault.message
    findings = (Finding(words, entry.place), *repeats)
    return Verdict(Status.FAIL, words, findings, drawings or (_quote(entry),), mistakes, credit=fault.credit)


def _guesses(kind: Kind[Any, Any], text: str, cause: str) -> Iterator[str]:
    """The readings to try for an answer that could not be read."""
    if cause in ("too-big", "commas", "twice") or _has_rival_lines(kind, text):
        return
    for reading in dict.fromkeys(repunctuated(text)):
        yield _with_known_labels(kind, reading)
    yield from other_meanings(text) if cause != "unequal" else ()
    yield from parts(text) if cause in _WORDY else ()
    yield from kind.guesses(text) if len(text) <= _LONGEST_GUESSED else ()


def _has_rival_lines(kind: Kind[Any, Any], text: str) -> bool:
    """Whether its first two lines are each a whole answer."""
    with suppress(UnreadableError):
        return len([kind.read(line) for line in text.split("\n")[:2]]) == 2
    return False


def _with_known_labels(kind: Kind[Any, Any], text: str) -> str:
    for _ in range(_MOST_MISSPELT):
        before = text
        try:
            kind.read(text)
        except UnreadableError as error:
            match error.reason.fields:
                case {"text": str(typed), "labels": tuple(labels)}:
                    text = with_label(text, typed, list(map(str, labels)))
        if text == before:
            break
    return text


def _doubt(answer: Answer, entries: Sequence[SheetEntry], readings: Iterable[str]) -> Verdict | None:
    """Asks for a review if one of these readings of a lone answer is right."""
    kind = answer.kind
    if len(entries) != 1 or answer.value is WITHHELD:
        return None
    for reading in (each for each in dict.fromkeys(readings) if each not in answer.wrong_readings):
        with suppress(UnreadableError):
            given = kind.read(reading)
            if any(kind.fault(given, right) is None for right in (answer.value, *answer.also)):
                return for_review(entries, say("answer.unsure", line=entries[0].place.line, form=kind.form()))
        if len(answer.wrong_readings) < 10 * _MOST_KEPT and len(reading) <= _LONGEST_KEPT:
            answer.wrong_readings.add(reading)
    return None


def unreadable(reason: Words, place: Place, form: Words) -> Verdict:
    """It has a hint of its own, since the question's is about the subject."""
    message = say("answer.unreadable", line=place.line, reason=reason, form=form)
    return Verdict(Status.FAIL, message, (Finding(reason, place),), hint=say("answer.retype"))


def _unclosed(text: str) -> Message | None:
    """Names a quote or a bracket that lacks its partner. Kinds of bracket may mix, as in `[0; 1)`."""
    text = text.strip()
    if text.count('"') % 2 or (text.startswith("'") and text.count("'") % 2):
        return say("unreadable.unclosed", sign='"' if text.count('"') % 2 else "'")
    opened: list[str] = []
    for sign in re.findall(r"[][(){}]", text[:_MOST_QUOTED]):
        if sign in "([{":
            opened.append(sign)
        elif not opened:
            return say("unreadable.unopened", sign=sign)
        else:
            opened.pop(-2 if opened[-2:-1] == [_PARTNERS[sign]] and opened[-1] != _PARTNERS[sign] else -1)
    return say("unreadable.unclosed", sign=opened[-1]) if opened and len(text) <= _MOST_QUOTED else None


def for_review(entries: Sequence[SheetEntry], message: Message) -> Verdict:
    quotes = tuple(map(_quote, entries[:20]))
    return with_answer(Verdict(Status.REVIEW, message, _repeats(entries), quotes), entries)


def read_entry(kind: Kind[Any, Any], entry: SheetEntry) -> Any:
    if entry.problem:
        raise UnreadableError(entry.problem.id)
    refuse_repeats(entry.value)
    is_text = isinstance(entry.value, str) and entry.value == entry.text
    if is_text and (bare := without_reason(entry.text)) != entry.text:
        with suppress(UnreadableError):  # a label may have such a word in it
            return kind.read(entry.value)
        return kind.read(bare)
    return kind.read(entry.value)


def _repeats(entries: Sequence[SheetEntry]) -> tuple[Finding, ...]:
    first = entries[0].place
    return tuple(
        Finding(say("answer.repeated", name=entry.name, file=first.file, line=first.line), entry.place)
        for entry in entries[1:20]
    )


def _quote(entry: SheetEntry) -> Verbatim:
    cut = "\n[…]" if len(entry.text) > _MOST_QUOTED else ""
    return Verbatim(say("answer.yours"), entry.text[:_MOST_QUOTED] + cut)
