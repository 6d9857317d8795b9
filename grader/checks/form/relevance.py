"""Whether a comment is about its own function, rather than pasted from another or about nothing."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

from grader.checks.form.checklist import Seen
from grader.checks.form.clauses import PROSE, Clause, spelt_out
from grader.checks.form.contract import Contract
from grader.checks.form.source import OwnFunction
from grader.checks.form.vocabulary import entries, identifiers, name_parts, stems, wording
from grader.model.messages import Message, say

# An identifier that is not a word: `nb_rows`, `w`, `x1`. The letters left out are words, indices or sets of
# numbers.
_CODE_NAME = re.compile(r"(?<![\w'\[])(?:[a-z]++_\w++|[b-hmqs-x]\d?)(?![\w'/.-])")
_NEXT_ENTRY = re.compile(r", (\w++) ?: ")
_SAME_COMMENT = 0.85
_SAME_CODE = 0.5  # two functions this alike can share a comment
_MOST_ALIKE = 20  # functions with the same words in their comment, that one is compared with


def relevance(
    function: OwnFunction, contract: Contract, others: Sequence[OwnFunction], subject: frozenset[str]
) -> tuple[Seen, Message | None]:
    """Whether the comment is about its function, with the reason if not or unsure. `subject` holds the
    `stems` of the exercise's texts.
    """
    clauses = contract.clauses
    # The names that open the entries are left out: anyone can list them before words that mean nothing.
    said = [word for clause in clauses for word in identifiers(clause.body)]
    topics = stems(" ".join(said))
    shared = topics & (subject | stems(" ".join(function.code)))
    # One word in common may be chance, which matters when no parameter is named either.
    chance = len(topics) / 4 if len(contract.unexplained) == len(function.parameters) > 0 else 0
    # `f(x)` and `main()` may be about anything, so it takes many unrelated words to doubt their comments.
    off_subject = (
        len(topics) >= (2 if len(function.name) > 2 and function.parameters else 8)
        and len(shared) <= min(chance, 1)
        and set(said).isdisjoint(name_parts(function.name))
        and (bool(contract.unexplained) or not any(map(wording("technical").fullmatch, said)))
    )
    strangers, certain = _foreign_parameters(function, contract, others, off_subject=off_subject)
    claim = _false_claim(function, clauses)
    if strangers:
        certain |= bool(claim) and len(contract.unexplained) == len(function.parameters)
        names = tuple(f"`{name}`" for name in dict.fromkeys(strangers))[:6]
        return Seen.of(False, not certain), say("form.comments.strangers", name=function.name, names=names)
    if doubt := "off-subject" if off_subject else claim or _other_job(function, clauses):
        return Seen.UNSURE, say(f"form.comments.{doubt}", name=function.name)
    alike = (other for other in others if other.name != function.name and _has_words_of(function, other))
    if twin := next(
        (each for each in islice(alike, _MOST_ALIKE) if _is_copied(function, each, topics)), None
    ):
        return Seen.UNSURE, say("form.comments.copied", name=function.name, other=twin.name)
    return Seen.YES, None


def _foreign_parameters(
    function: OwnFunction, contract: Contract, others: Sequence[OwnFunction], *, off_subject: bool
) -> tuple[list[str], bool]:
    """The parameters that the comment gives and the function lacks, and whether that is beyond doubt."""
    own = {spelt_out(parameter.name) for parameter in function.parameters}
    used = set(identifiers(spelt_out(" ".join(function.code))))
    listed = _listed(function.comment, contract.clauses)
    foreign = [name for name in listed if name[:4] not in {one[:4] for one in own}]
    if own and foreign and foreign == listed:
        # A student may list them under ordinary words, as in `the rows: ...`, and then some may go together.
        elsewhere = used | {spelt_out(p.name) for other in others for p in other.parameters}
        from_code = any(name in elsewhere or _CODE_NAME.fullmatch(name) for name in foreign)
        if from_code or contract.unexplained:
            return foreign, off_subject or (from_code and 1 < len(foreign) != len(own))
    # A global or a local variable may be described too.
    if own & set(listed) and (extra := [name for name in foreign if name not in used]):
        return extra, False
    if len(contract.unexplained) >= len(own) / 2 > 0:
        cited = (name for clause in contract.clauses for name in _CODE_NAME.findall(clause.text))
        used |= {spelt_out(other.name) for other in others}
        return [name for name in cited if name not in used], False
    return [], False


def _listed(comment: str, clauses: Sequence[Clause]) -> list[str]:
    """The names that the comment presents as parameters. A word with a capital is rather a label."""
    plain = {spelt_out(word) for word in identifiers(comment) if len(word) == 1 or not word.istitle()}
    listing = [c for i, c in enumerate(clauses) if c.topic == "parameters" or (i and c.topic == PROSE)]
    return [
        name
        for clause in listing
        for name in (*clause.heads, *_NEXT_ENTRY.findall(clause.text))
        if (clause.entry and name in clause.heads)
        or (name in plain and (len(name) == 1 or not wording("no-parameter").fullmatch(name)))
        if not name.isdigit()
    ]


def _false_claim(function: OwnFunction, clauses: Sequence[Clause]) -> str:
    """What the comment promises that the code plainly does not do, as the end of a message's id."""
    body = spelt_out(" ".join(function.code[1:]))
    if wording("draws").match(clauses[0].text) and not wording("drawing").search(body):
        return "draws-nothing"
    promised = [clause.text for clause in clauses if wording("returns").match(clause.text)]
    silent = not function.returns_value and function.name != "__init__"
    if promised and silent and not any(map(wording("nothing-returned").search, promised)):
        return "returns-nothing"
    results = [clause.text for clause in clauses if clause.topic == "result"]
    results += [wording("returns").sub("", text, 1).strip() for text in promised]
    other = {"number": "gives-list", "list": "gives-number"}.get(_result_kind(function))
    return "returns-other" if other and any(map(wording(other).match, results[:1])) else ""


def _result_kind(function: OwnFunction) -> str:
    """`number` or `list`, if every `return` is plainly written as one."""
    returned = [spelt_out(line.partition("return ")[2]) for line in function.code if "return " in line]
    kinds = (kind for kind in ("number", "list") if all(map(wording(f"{kind}-code").fullmatch, returned)))
    return next(kinds, "") if returned else ""


def _other_job(function: OwnFunction, clauses: Sequence[Clause]) -> str:
    """Whether the function is named after one common job, and its comment tells only of another."""
    jobs = entries("job")
    named = [job for job in jobs if _names(job, " ".join(name_parts(function.name)))]
    told = [
        clause.text for clause in clauses if not clause.entry and clause.topic in (PROSE, "purpose", "result")
    ]
    if not named or not told or any(job.search(text) for job in named for text in told):
        return ""
    opening = " ".join(identifiers(told[0])[:4])
    return "other-job" if any(_names(job, opening) for job in jobs) else ""


def _names(job: re.Pattern[str], text: str) -> bool:
    return any(found["name"] for found in job.finditer(text))


def _has_words_of(function: OwnFunction, other: OwnFunction) -> bool:
    """A retouched word makes a comment the function's own, if it is in the opening sentence."""
    (opening, said, count), (their_opening, theirs, their_count) = map(
        _words, (function.comment, other.comment)
    )
    return opening == their_opening and count <= their_count + 2 and len(said - theirs) <= 1


@lru_cache(maxsize=4096)
def _words(comment: str) -> tuple[list[str], set[str], int]:
    """Those of the opening sentence, all of them, and how many there are."""
    said = identifiers(comment)
    return identifiers(re.split(r"[.\n]", comment.strip())[0]), set(said), len(said)


def _is_copied(function: OwnFunction, other: OwnFunction, topics: frozenset[str]) -> bool:
    """Whether `other` has nearly the same comment over other code, and suits it better or had it first."""
    if _likeness(identifiers(function.comment), identifiers(other.comment)) < _SAME_COMMENT:
        return False
    fit, their_fit = (len(topics & stems(one.name)) for one in (function, other))
    copy = their_fit > fit or (their_fit == fit and other.place < function.place)
    mine, its = (identifiers(" ".join(one.code[1:] or one.code)) for one in (function, other))
    kinds = {_result_kind(function), _result_kind(other)}
    return copy and (_likeness(mine, its) < _SAME_CODE or kinds == {"number", "list"})


def _likeness(first: list[str], second: list[str]) -> float:
    return SequenceMatcher(None, first[:400], second[:400]).ratio()
