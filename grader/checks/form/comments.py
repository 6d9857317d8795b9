"""`check: comments`: each of the student's functions says what it does, takes, assumes and returns."""

from collections.abc import Mapping, Set
from typing import Literal

from pydantic import Field

from grader.checks.base import Job, StaticCheck
from grader.checks.form.contract import Contract, read_contract
from grader.checks.form.functions import Function, own_functions
from grader.checks.form.tally import FormCriterion, Reading, Seen, conclude, reading
from grader.checks.form.vocabulary import wording
from grader.model.messages import say
from grader.model.verdicts import Finding, Verdict

Item = Literal["purpose", "parameters", "preconditions", "result"]

_LONG_COMMENT = 20  # words


class Spec(FormCriterion):
    requires: tuple[Item, ...] = Field(
        default=("purpose", "parameters", "preconditions", "result"), min_length=1
    )
    exempt: tuple[str, ...] = ()  # functions that need no comment, besides the exercise's `provided`


class CommentsCheck(StaticCheck[Spec]):
    model = Spec

    def run(self, job: Job, criteria: Mapping[str, Spec]) -> dict[str, Verdict]:
        verdicts = {}
        for key, spec in criteria.items():
            exempt = job.exercise.provided + spec.exempt
            functions = [f for script in job.scripts for f in own_functions(script, exempt)]
            contracts = [read_contract(f.comment, [p.name for p in f.parameters]) for f in functions]
            pairs = list(zip(functions, contracts, strict=True))
            habits = {
                item for f, c in pairs for item in _applicable(f, spec, False) if getattr(c, item) is Seen.YES
            }
            prose = all(contract.unlabelled for contract in contracts)
            readings = [_read(function, contract, spec, habits, prose) for function, contract in pairs]
            verdicts[key] = conclude("comments", spec, job.scripts, readings)
        return verdicts


def _applicable(function: Function, spec: Spec, states_preconditions: bool) -> list[Item]:
    """Nobody has to describe what is not there.

    A function without parameters may still rely on globals, so its silence on preconditions is taken to mean
    "none" only from a student who states them elsewhere.
    """
    applies = {
        "purpose": True,
        "parameters": bool(function.parameters),
        "preconditions": bool(function.parameters) or not states_preconditions,
        "result": function.returns_value,
    }
    return [item for item in spec.requires if applies[item]]


def _read(function: Function, contract: Contract, spec: Spec, habits: Set[Item], prose: bool) -> Reading:
    """`habits` are the items that the student plainly gives somewhere, which settles a doubt on them here.

    `prose` tells that the student never labels a precondition.
    """
    items: dict[str, Seen] = {}
    for item in _applicable(function, spec, "preconditions" in habits):
        seen = getattr(contract, item)
        items[item] = Seen.YES if seen is Seen.UNSURE and item in habits else seen
    # From a student who weaves them into sentences, a long comment or a remark in brackets may hold one in
    # words that we do not know.
    absent = [item for item in items if items[item] is Seen.NO]
    roomy = len(function.comment.split()) >= _LONG_COMMENT or wording("brackets").search(function.comment)
    woven = prose and "preconditions" in habits and roomy
    if woven and absent == ["preconditions"]:
        items["preconditions"] = Seen.UNSURE
    if contract.loose_end and absent == ["result"]:
        items["result"] = Seen.UNSURE
    if contract.empty:
        id = "form.comments.template" if contract.template else "form.comments.none"
        return Reading(items, (Finding(say(id, name=function.name), function.place),))
    labels = {item: say(f"form.comments.{item}") for item in items}
    labels["parameters"] = say(
        "form.comments.parameters", names=tuple(f"`{n}`" for n in contract.unexplained)
    )
    return reading("comments", function.name, function.place, items, labels)
