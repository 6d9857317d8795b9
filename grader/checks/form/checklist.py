"""Combines what was found in each file or function into one verdict."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from msgspec import Struct

from grader.checks.base import Job
from grader.checks.form.source import OwnFunction, own_functions
from grader.checks.form.spec import FormCriterion
from grader.model.messages import Message, say
from grader.model.scripts import Script, scripts_in
from grader.model.verdicts import Finding, Place, Status, Verdict

MAX_FINDINGS = 40


class Seen(IntEnum):
    NO = 0
    UNSURE = 1
    YES = 2

    @classmethod
    def of(cls, present: object, unsure: object = False) -> "Seen":
        return cls.YES if present else cls.UNSURE if unsure else cls.NO


class Checklist(Struct, frozen=True):
    """One file or function: the required items that apply to it, and what to tell the student."""

    items: Mapping[str, Seen]
    findings: tuple[Finding, ...]

    @property
    def worst(self) -> Seen:
        return min(self.items.values(), default=Seen.YES)

    @property
    def share(self) -> float:
        """The share of the items that are present. An item in doubt counts as present."""
        return sum(seen is not Seen.NO for seen in self.items.values()) / len(self.items)


def checklist(
    check: str, name: str, place: Place, items: Mapping[str, Seen], labels: Mapping[str, Message]
) -> Checklist:
    """A checklist whose findings list, by their `labels`, the items that are absent and those in doubt."""
    findings = []
    for seen, id in ((Seen.NO, "lacks"), (Seen.UNSURE, "unsure")):
        if listed := tuple(labels[item] for item in items if items[item] is seen):
            findings.append(Finding(say(f"form.{check}.{id}", name=name, items=listed), place))
    return Checklist(items, tuple(findings))


def conclude(
    check: str, spec: FormCriterion, scripts: Sequence[Script], checklists: Sequence[Checklist]
) -> Verdict:
    if not scripts:
        return Verdict(Status.MISSING, say("script.none"))
    unread = tuple(Finding(say(s.problem, file=s.file)) for s in scripts if s.problem)
    checklists = [r for r in checklists if r.items]
    faulty = [r for r in checklists if r.worst is Seen.NO]
    unsure = [r for r in checklists if r.worst is Seen.UNSURE]
    findings = (*unread, *(f for r in faulty + unsure for f in r.findings))[:MAX_FINDINGS]
    if faulty:
        message = (
            faulty[0].findings[0].message
            if len(faulty) == 1
            else say(f"form.{check}.fail", count=len(faulty), total=len(checklists))
        )
        credit = sum(r.share for r in checklists) / len(checklists) if spec.partial_credit else 0.0
        return Verdict(Status.FAIL, message, findings, credit=credit)
    if findings:
        return Verdict(Status.REVIEW, findings[0].message, findings)
    if not checklists:
        return Verdict(Status.SKIPPED, say("form.no-function"))
    return Verdict(Status.PASS, say(f"form.{check}.pass"))


def functions_to_check(job: Job, exempt: tuple[str, ...]) -> list[OwnFunction]:
    """The student's own functions in the exercise's scripts."""
    exercise, handed_out = job.exercise, list[Script]()
    if exercise.provided:
        handed_out += (Script("statement", text) for text in (exercise.statement.en, exercise.statement.fr))
        handed_out += scripts_in(job.support_files) if exercise.files else ()
    return [
        each
        for script in job.scripts
        for each in own_functions(script, exercise.provided + exempt, handed_out)
    ]
