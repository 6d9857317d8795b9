"""Claims that something is *not* there: no training, no version 1, no loop for four inputs, no figure.

They hold only if all the code that could correct a weight was seen at work, and no file is missing.
"""

import ast
import re

from msgspec.structs import replace

from exercises.perceptron.study import Reach, Study
from exercises.perceptron.updates import is_update, updates
from grader.watching import Finding, Status, Verdict, say, scenarios

_ABSENCES = {"never-stops", "two-inputs-only", "hard-coded-weights"}
_OTHER_DRAWING = re.compile(r"(?:import|from) +(?:turtle|tkinter|pygame)|(?:Func|Artist)Animation *\(")
_DRAWS_A_LINE = re.compile(r"\b(?:plot|ax[hv]?line|vlines|contourf?|pcolormesh)\b")
_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")


def untrained(study: Study) -> Verdict:
    if any(not crash.provoked for crash in study.crashes):
        functions = [
            f for f in scenarios.looping_functions(study.watcher.scripts, updates) if f.node.args.args
        ]
        entered = {location for s in study.sightings if s.reach is Reach.SENT for location in s.record.called}
        if functions and not any(f.location in entered for f in functions):
            untried = Finding(say("lab.none.here"), study.watcher.place(functions[0].location))
            return Verdict(Status.REVIEW, say("lab.none.untried"), (untried,))
        return Verdict(Status.FAIL, say("lab.none.crash"))
    cuts = [location for sighting in study.sightings[:1] for _, location in sighting.record.cuts]
    if cuts and not unseen_updates(study):
        endless = Finding(say("lab.none.loop"), study.watcher.place(cuts[0]))
        return Verdict(Status.FAIL, say("lab.none.endless"), (endless,))
    return Verdict(Status.FAIL, say("lab.none.absent"), mistakes=("hard-coded-weights",))


def may_draw_a_line(study: Study) -> bool:
    return any(_DRAWS_A_LINE.search(script.source) for script in study.watcher.scripts)


def undrawn(verdict: Verdict, study: Study) -> Verdict:
    """A figure may be drawn by means that we do not record, or in a run that we could not make."""
    source = "".join(script.source for script in study.watcher.scripts)
    if verdict.status is Status.FAIL and _OTHER_DRAWING.search(source):
        return replace(verdict, status=Status.REVIEW, message=say("lab.figure.unreadable"))
    asks = _ARGUMENTS.search(source) or any(
        s.record.questions and s.record.crashes for s in study.sightings[:1]
    )
    unreached = all(reach > Reach.TYPED for reach in study.trainers.values())
    if verdict.status is Status.FAIL and asks and unreached and may_draw_a_line(study):
        return replace(verdict, status=Status.REVIEW, message=say("lab.figure.unreached"))
    return verdict


def qualified(verdict: Verdict, study: Study) -> Verdict:
    """A verdict other than a pass, with the script's first crash, or turned into a doubt."""
    if verdict.status is Status.PASS:
        return verdict
    finding = study.watcher.finding
    lacking = next((crash for crash in study.crashes if crash.lacks), None)
    if lacking and (
        not study.trainers or not verdict.exhibits or _ABSENCES.issuperset(verdict.mistakes or "?")
    ):
        may_send = lacking.lack is None or lacking.lack.what == "module"
        cause = say("lab.none.machine", cause=finding(lacking).message)
        return Verdict(
            Status.REVIEW,
            say("lab.none.lacks", name=lacking.lacks) if may_send else cause,
            (finding(lacking),),
        )
    if verdict.mistakes and _ABSENCES.issuperset(verdict.mistakes) and (unseen := unseen_updates(study)):
        places = tuple(
            Finding(say("lab.none.here"), study.watcher.place(location)) for location in unseen[:3]
        )
        doubt = say("lab.none.elsewhere", seen=verdict.message) if study.trainers else say("lab.none.unseen")
        return Verdict(Status.REVIEW, doubt, (*verdict.findings, *places))
    crashes = [finding(crash) for crash in study.crashes if not crash.provoked][:1]
    return replace(verdict, findings=(*verdict.findings, *(f for f in crashes if f not in verdict.findings)))


def unseen_updates(study: Study) -> list[int]:
    """The lines that could correct a weight, in loops that were not seen to train nor to crash."""
    seen = {loop for crash in study.crashes if not crash.provoked for loop in crash.loops}
    entered = set()
    for trainer in study.trainers:
        seen |= {*trainer.door.watched, *(loop for loop, _ in trainer.door.address.turns[-1:])}
        entered |= trainer.probe.record.called
    unseen = []
    for index, tree in scenarios.trees(study.watcher.scripts):
        nodes = list(ast.walk(tree))
        loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
        known = {id(n) for loop in loops if scenarios.location(index, loop) in seen for n in ast.walk(loop)}
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            # A helper of a trainer: it has no loop over the examples of its own.
            if scenarios.location(index, function) in entered and _nesting(function) < 2:
                known.update(map(id, ast.walk(function)))
        unseen += [
            scenarios.location(index, node) for node in nodes if id(node) not in known and is_update(node)
        ]
    return sorted(set(unseen))


def _nesting(node: ast.AST) -> int:
    inner = max(map(_nesting, ast.iter_child_nodes(node)), default=0)
    return inner + isinstance(node, ast.For | ast.While)
