"""What a function's comment says: its purpose, parameters, preconditions and result.

A labelled clause is taken at its word. Plain prose is read by its wording.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.form.clauses import PROSE, Clause, has_placeholder, read_clauses, spelling
from grader.checks.form.parameters import explained
from grader.checks.form.tally import Seen
from grader.checks.form.vocabulary import content_words, wording


@dataclass(frozen=True)
class Contract:
    purpose: Seen
    parameters: Seen
    preconditions: Seen
    result: Seen
    unexplained: tuple[str, ...]  # the parameters that the comment does not name
    unlabelled: bool  # no label announces its preconditions
    loose_end: bool  # it closes with a sentence that is none of the above
    empty: bool
    template: bool  # it holds an editor's placeholders


def read_contract(comment: str, parameters: Sequence[str]) -> Contract:
    clauses = read_clauses(comment, {spelling(name) for name in parameters})
    seen, unexplained = explained(clauses, parameters)
    return Contract(
        purpose=Seen.of(any(map(_states_purpose, clauses))),
        parameters=seen,
        preconditions=_preconditions(clauses),
        result=_result(clauses),
        unexplained=unexplained,
        unlabelled=all(clause.topic != "preconditions" for clause in clauses),
        loose_end=any(
            c.topic == PROSE and not c.entry and not _states_precondition(c) for c in clauses[1:][-1:]
        ),
        empty=not clauses,
        template=has_placeholder(comment),
    )


def _states_purpose(clause: Clause) -> bool:
    if clause.topic != PROSE or clause.entry:
        return clause.topic == "purpose"
    # `Returns the area of the disc` says what the function does; `Returns a float` does not.
    if verb := wording("returns").match(clause.text):
        rest = wording("type").sub("", clause.text[verb.end() :])
        return bool(content_words(rest) or wording("condition").search(rest))
    # Before `must be`, one word is only the subject of the sentence.
    if cue := wording("requirement").search(clause.text):
        return len(content_words(clause.text[: cue.start()])) > 1
    return bool(content_words(clause.text))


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
