"""Reads what a function's comment says: its purpose, parameters, preconditions and result.

A labelled clause is taken to be what its label says. Plain prose is classified by its wording. Sentences that
cannot be classified are counted, since they may give an item in words that the vocabulary lacks.
"""

import re
from collections.abc import Sequence, Set
from functools import lru_cache

from msgspec import Struct

from grader.checks.form.checklist import Seen
from grader.checks.form.clauses import PROSE, Clause, has_placeholder, read_clauses, spelt_out
from grader.checks.form.vocabulary import STEM, content_words, identifiers, name_parts, stems, wording

_NUMERALS = {"deux": 2, "two": 2, "both": 2, "trois": 3, "three": 3, "quatre": 4, "four": 4}
_REMARK = re.compile(r"[,(:] ?([^,(:]++)")
_ASIDE = re.compile(r"[,(] ?([^,()]++)")


class Contract(Struct, frozen=True):
    purpose: Seen
    parameters: Seen
    preconditions: Seen
    result: Seen
    unexplained: tuple[str, ...]  # the parameters that the comment does not name
    unread: int  # the sentences of which nothing was understood
    hinted: frozenset[str]  # the items that a clause on something else may give in passing
    template: bool  # it holds an editor's placeholders
    clauses: Sequence[Clause]


@lru_cache(maxsize=64)  # a mended script keeps its comments
def read_contract(comment: str, parameters: tuple[str, ...]) -> Contract:
    clauses = read_clauses(comment, frozenset(map(spelt_out, parameters)))
    seen, unexplained = _parameters(clauses, parameters)
    purpose = next(filter(_states_purpose, clauses), None)
    hints = {
        "preconditions": any(
            _may_limit(c, parameters) for c in clauses if c.topic not in ("result", "aside")
        ),
        # `Result: the class that the model gives to x` may be all there is to say.
        "purpose": any(c.topic == "result" and len(content_words(c.text)) > 2 for c in clauses),
        "result": purpose is not None and _may_give_result(purpose),
        # A parameter such as `a` cannot be told from the word.
        "parameters": set(unexplained)
        <= {word for c in clauses if c.topic == PROSE for word in c.text.split()},
    }
    return Contract(
        purpose=Seen.of(purpose),
        parameters=seen,
        preconditions=_preconditions(clauses),
        result=_result(clauses),
        unexplained=unexplained,
        unread=sum(clause is not purpose and _is_unread(clause, parameters) for clause in clauses),
        hinted=frozenset(item for item, hinted in hints.items() if hinted),
        template=has_placeholder(comment),
        clauses=clauses,
    )


def _is_unread(clause: Clause, parameters: Sequence[str]) -> bool:
    """Whether this prose gives no item that we know, and does not just tell how the function works."""
    text = clause.text
    if clause.topic != PROSE or clause.entry or _states_precondition(clause) or _result([clause]) is Seen.YES:
        return False
    _, unnamed = _parameters([clause], parameters)
    describes = len(unnamed) < len(parameters) and wording("describes").search(text)
    return not (describes or wording("narrative").match(text) or wording("lists-inputs").match(text))


def _may_limit(clause: Clause, parameters: Sequence[str]) -> bool:
    """Whether a remark after a comma or a bracket may restrict an input, as in `rows, all from one source`.

    It takes a restricting word or, where a parameter is being described, words that we cannot place.
    """
    text = wording("returns").split(wording("condition").sub("", clause.text))[0]
    if wording("narrowing").search(text) or any(map(wording("limiting").search, _REMARK.findall(text))):
        return True
    names = set(map(spelt_out, parameters))
    first = identifiers(wording("lists-inputs").sub("", text, 1))[:1]
    remarks = (remark.strip(" .)") for remark in _ASIDE.findall(text))
    return (clause.topic == "parameters" or not names.isdisjoint(first)) and any(
        names.isdisjoint(identifiers(remark)[:1]) and not wording("plain-remark").match(remark)
        for remark in remarks
        if " " in remark
    )


def may_hide_precondition(contract: Contract, parameters: Sequence[str], known: Set[str]) -> bool:
    """Whether something is said of an input that we cannot place, as in `a populated list`. `known` holds the
    `stems` of the function's code and of the exercise's texts.
    """
    names = set(map(spelt_out, parameters))
    for clause in (each for each in contract.clauses if each.topic not in ("result", "aside")):
        text = clause.text if clause.topic == "parameters" or clause.entry else _about_inputs(clause, names)
        said = [word for word in content_words(text) if word not in names]
        is_a_noun = clause.entry and len(said) == 1
        if not is_a_noun and any(not (stems(w) <= known or wording("plain-word").fullmatch(w)) for w in said):
            return True
        for relative in wording("relative").finditer(text):
            around = identifiers(text[: relative.start()])[-1:] + identifiers(text[relative.end() :])[:1]
            if not names.isdisjoint(around) and not wording("alternative").search(text):
                return True
    return False


def _about_inputs(clause: Clause, names: Set[str]) -> str:
    """The part of a sentence from where it turns to the inputs, and short of the result."""
    opening = wording("returns").match(clause.text)
    text = wording("returns").split(clause.text[opening.end() if opening else 0 :])[0]
    said = list(re.finditer(r"\w+", text))
    starts = [said[max(0, at - 2)].start() for at, word in enumerate(said) if word[0] in names]
    starts += (cue.end() for cue in wording("input").finditer(text))
    return text[min(starts, default=len(text)) :]


def _may_give_result(purpose: Clause) -> bool:
    """Whether a purpose may also state the result. `Area of the disc` and `Sorts the rows and hands them
    over` may, but not `Sorts the rows`.
    """
    if purpose.topic != PROSE:
        return False
    sequels = re.split(r"\b(?:et|and|puis|then) ", purpose.text)[1:]
    unknown = any(wording("verb").match(text) and not wording("narrative").match(text) for text in sequels)
    return unknown or not wording("narrative").match(purpose.text)


def _states_purpose(clause: Clause) -> bool:
    if clause.topic != PROSE or clause.entry:
        return clause.topic == "purpose"
    text = wording("empty-word").sub("", clause.text)
    # `Returns the area of the disc` says what the function does; `Returns a float` does not.
    if verb := wording("returns").match(clause.text):
        rest = wording("type").sub("", wording("empty-word").sub("", clause.text[verb.end() :]))
        return bool(content_words(rest) or wording("condition").search(rest))
    # Before `must be`, one word is only the subject of the sentence.
    if cue := wording("requirement").search(clause.text):
        return len(content_words(clause.text[: cue.start()])) > 1
    return bool(content_words(text)) and not wording("tautology").match(text)


def _preconditions(clauses: Sequence[Clause]) -> Seen:
    # After the opening sentence, one that tells how things are may be a precondition in unknown words.
    prose = [c.text for c in clauses[1:] if c.topic == PROSE and not c.entry]
    facts = (wording("fact").match(text) and not wording("returns").search(text) for text in prose)
    narrowed = (wording("qualifier").search(c.text) for c in clauses if c.topic not in ("result", "aside"))
    return Seen.of(any(map(_states_precondition, clauses)), unsure=any(facts) or any(narrowed))


def _states_precondition(clause: Clause) -> bool:
    if clause.topic == "preconditions" or wording("requirement").search(clause.text):
        return True
    if clause.topic in ("result", "aside"):
        return False
    # `x is positive` is a precondition; `returns 1 if x is positive` and `until x > 0` are not.
    text = wording("condition").sub("…", clause.text)
    verb = wording("returns").search(text)
    before = text[: verb.start()] if verb else text
    return bool(wording("constraint").search(before) or wording("shape").search(text))


def _result(clauses: Sequence[Clause]) -> Seen:
    prose = [c.text for c in clauses if c.topic in (PROSE, "purpose") and not c.entry]
    stated = any(c.topic == "result" or wording("returns").search(c.text) for c in clauses)
    return Seen.of(
        stated or any(map(wording("result-in-prose").search, prose)),
        unsure=any(map(wording("computes").search, prose)),
    )


def _parameters(clauses: Sequence[Clause], parameters: Sequence[str]) -> tuple[Seen, tuple[str, ...]]:
    """Whether every parameter is explained, by name or by a phrase about an input, and which ones are not
    named.
    """
    if any(wording("same-parameters").search(c.text) or _refers(c) for c in clauses):
        return Seen.YES, ()
    describing = [c for c in clauses if c.topic not in ("preconditions", "result", "aside")]
    mentioned = _mentions(describing)
    # A name in the preconditions or the result explains nothing alone, but may complete the others.
    if any(_keys(name) & mentioned for name in parameters):
        mentioned |= _mentions([c for c in clauses if c.topic != "aside"])
    # A name that is itself a word, such as `examples`, says what it is wherever it stands.
    words = {key for name in parameters if len(name) >= STEM and name.isalpha() for key in _keys(name)}
    mentioned |= words & _mentions([c for c in clauses if c.topic == "preconditions"])
    mentioned |= words & {key for c in describing for key in _keys_in(c.text)}
    unnamed = tuple(name for name in parameters if not _keys(name) & mentioned)
    named = {key for name in parameters for key in _keys(name)} & mentioned
    # A labelled list that names parameters one by one is meant to be complete.
    if any(c.topic == "parameters" and c.entry for c in describing):
        describing = [c for c in describing if c.topic == "parameters"]
    phrases = [phrase for clause in describing for phrase in _input_phrases(clause)]
    covered = sum(_stands_for(phrase) for phrase in phrases if named.isdisjoint(_keys_in(phrase)))
    return Seen.of(covered >= len(unnamed), unsure=covered), unnamed


def _refers(clause: Clause) -> bool:
    return clause.topic == "parameters" and bool(wording("reference").match(clause.text))


def _input_phrases(clause: Clause) -> list[str]:
    """The phrases that describe inputs. `the mean from a list and its length` holds two."""
    if clause.entry:
        return []
    text = wording("brackets").sub("", clause.text)
    if clause.topic != "parameters":
        text = wording("condition").sub("", text)
        start = wording("input").search(text)
        text = text[start.end() :] if start else ""
    phrases = (phrase.strip() for phrase in wording("next-input").split(text))
    return [phrase for phrase in phrases if content_words(phrase) and not wording("action").match(phrase)]


def _stands_for(phrase: str) -> int:
    """How many parameters a phrase can describe. A plural may be two: `the bounds` for `low` and `high`."""
    word = content_words(phrase)[0]
    return _NUMERALS.get(word, 2 if word.endswith("s") else 1)


def _keys(name: str) -> set[str]:
    """The keys by which prose may mention a parameter: its name without a final number, and the stem of each
    word in it.
    """
    parts = [part for part in name_parts(name) if len(part) > 2 and not wording("vague-name").fullmatch(part)]
    return {_series(spelt_out(name)), *(part.removesuffix("s")[:STEM] + "~" for part in parts)}


def _keys_in(text: str) -> set[str]:
    keys = set(map(_series, identifiers(wording("not-a-name").sub(" ", text))))
    for word in content_words(text):
        keys.update(word.removesuffix("s")[:length] + "~" for length in range(3, STEM + 1))
    return keys


def _series(name: str) -> str:
    """A name without its final number, since `x0`, `x1` and `x2` are described together."""
    return name.rstrip("0123456789")


def _mentions(clauses: Sequence[Clause]) -> set[str]:
    """The keys that the clauses mention. A formula such as `n > 0` does not count, unless it describes the
    result.
    """
    return {
        key
        for c in clauses
        for key in _keys_in(
            c.text if wording("returns").match(c.text) else wording("formula").sub(" ", c.text)
        )
    }
