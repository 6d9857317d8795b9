"""Whether a comment explains each parameter: by its name, or by a phrase that describes an input."""

from collections.abc import Sequence

from grader.checks.form.clauses import Clause, spelling
from grader.checks.form.tally import Seen
from grader.checks.form.vocabulary import content_words, identifiers, name_parts, wording

_STEM = 5  # letters that two forms of a word share
_NUMERALS = {"deux": 2, "two": 2, "both": 2, "trois": 3, "three": 3, "quatre": 4, "four": 4}


def explained(clauses: Sequence[Clause], parameters: Sequence[str]) -> tuple[Seen, tuple[str, ...]]:
    """The answer, and the parameters that the comment does not name."""
    if any(wording("same-parameters").search(c.text) or _refers(c) for c in clauses):
        return Seen.YES, ()
    describing = [c for c in clauses if c.topic not in ("preconditions", "result", "aside")]
    mentioned = _mentions(describing)
    # A name in the preconditions or the result explains nothing alone, but may complete the others.
    if any(_keys(name) & mentioned for name in parameters):
        mentioned |= _mentions([c for c in clauses if c.topic != "aside"])
    # A name that is itself a word, such as `examples`, says what it is wherever it stands.
    words = {key for name in parameters if len(name) >= _STEM and name.isalpha() for key in _keys(name)}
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
    """`the mean from a list and its length` holds two."""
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
    """What stands for a parameter in prose: its name, another of its series, the stem of a word in it."""
    parts = [part for part in name_parts(name) if len(part) > 2 and not wording("vague-name").fullmatch(part)]
    return {_series(spelling(name)), *(part.removesuffix("s")[:_STEM] + "~" for part in parts)}


def _keys_in(text: str) -> set[str]:
    keys = set(map(_series, identifiers(wording("not-a-name").sub(" ", text))))
    for word in content_words(text):
        keys.update(word.removesuffix("s")[:length] + "~" for length in range(3, _STEM + 1))
    return keys


def _series(name: str) -> str:
    """`x0`, `x1` and `x2` are described together."""
    return name.rstrip("0123456789")


def _mentions(clauses: Sequence[Clause]) -> set[str]:
    """`n > 0` does not say what `n` is, except as part of what the function returns."""
    return {
        key
        for c in clauses
        for key in _keys_in(
            c.text if wording("returns").match(c.text) else wording("formula").sub(" ", c.text)
        )
    }
