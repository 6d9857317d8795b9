"""`check: comments`: each of the student's functions says what it does, takes, assumes and returns."""

from collections.abc import Mapping, Sequence, Set

from grader.checks.base import Job, StaticCheck
from grader.checks.form.checklist import Checklist, Seen, checklist, conclude, functions_to_check
from grader.checks.form.contract import Contract, may_hide_precondition, read_contract
from grader.checks.form.relevance import relevance
from grader.checks.form.source import OwnFunction
from grader.checks.form.spec import CommentsCriterion, CommentsItem
from grader.checks.form.vocabulary import stems, words
from grader.model.messages import say
from grader.model.verdicts import Finding, Verdict


class CommentsCheck(StaticCheck[CommentsCriterion]):
    model = CommentsCriterion

    def run(self, job: Job, criteria: Mapping[str, CommentsCriterion]) -> dict[str, Verdict]:
        exercise = job.exercise
        texts = [
            exercise.title,
            exercise.statement,
            *(mistake.hint for mistake in exercise.mistakes.values()),
        ]
        subject = stems(" ".join(f"{text.en} {text.fr}" for text in texts if text))
        verdicts = {}
        for key, spec in criteria.items():
            functions = functions_to_check(job, spec.exempt)
            pairs = [(f, read_contract(f.comment, tuple(p.name for p in f.parameters))) for f in functions]
            habits = {
                item for f, c in pairs for item in _applicable(f, spec, False) if getattr(c, item) is Seen.YES
            }
            checklists = []
            for function, contract in pairs:
                asked = _applicable(function, spec, "preconditions" in habits)
                items = _items(function, contract, asked, habits, subject)
                checklists.append(_checklist(function, contract, items, functions, subject))
            verdicts[key] = conclude("comments", spec, job.scripts, checklists)
        return verdicts


def _applicable(
    function: OwnFunction, spec: CommentsCriterion, states_preconditions: bool
) -> list[CommentsItem]:
    """The required items that apply to this function. One without parameters has none to describe.

    It may still rely on globals, so it is excused from stating preconditions only if the student states them
    elsewhere.
    """
    applies = {
        "purpose": True,
        "parameters": bool(function.parameters),
        "preconditions": bool(function.parameters) or not states_preconditions,
        "result": function.returns_value,
    }
    return [item for item in spec.requires if applies[item]]


def _items(
    function: OwnFunction,
    contract: Contract,
    asked: Sequence[CommentsItem],
    habits: Set[CommentsItem],
    subject: frozenset[str],
) -> dict[str, Seen]:
    """Whether each asked item is present. A doubtful one is accepted if it is among the student's `habits`,
    the items clearly given elsewhere.
    """
    items: dict[str, Seen] = {}
    for item in asked:
        seen = getattr(contract, item)
        items[item] = Seen.YES if seen is Seen.UNSURE and item in habits else seen
    # Call an item absent only if no sentence that we failed to understand could be giving it.
    absent = [item for item in items if items[item] is Seen.NO]
    if len(set(absent) - contract.hinted) <= contract.unread:
        items |= dict.fromkeys(absent, Seen.UNSURE)
    elif "preconditions" in absent and (names := [each.name for each in function.parameters]):
        known = subject | stems(" ".join(function.code))
        if may_hide_precondition(contract, names, known):
            doubtful = {"preconditions"} | (contract.hinted & {"parameters"})
            items |= dict.fromkeys(doubtful.intersection(absent), Seen.UNSURE)
    return items


def _checklist(
    function: OwnFunction,
    contract: Contract,
    items: dict[str, Seen],
    functions: Sequence[OwnFunction],
    subject: frozenset[str],
) -> Checklist:
    if not contract.clauses:
        cause = "template" if contract.template else "empty" if words(function.comment) else "none"
        return Checklist(items, (Finding(say(f"form.comments.{cause}", name=function.name), function.place),))
    relevant, reason = relevance(function, contract, functions, subject)
    if reason and (relevant is Seen.NO or Seen.NO not in items.values()):
        return Checklist(dict.fromkeys(items, relevant), (Finding(reason, function.place),))
    labels = {item: say(f"form.comments.{item}") for item in items}
    unexplained = tuple(f"`{name}`" for name in contract.unexplained)
    labels["parameters"] = say("form.comments.parameters", names=unexplained)
    return checklist("comments", function.name, function.place, items, labels)
