"""Decides for a whole class, and merges two people's marks, as the marking page does."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from grader.marks.decisions import Signed
from grader.model.errors import UserError
from grader.model.messages import Lang, say
from grader.model.results import Results
from grader.review import merge as merging
from grader.review.actions import Action, DropCriterion, SetCredit, commit
from grader.review.session import MarkingSession

PathLike = str | os.PathLike[str]
_PATIENCE = 60.0  # seconds to wait while another process writes the outputs


def decide(
    folder: PathLike,
    *,
    mistake: str | None = None,
    credit: float | Literal["spec"] | None = None,
    criterion: str | None = None,
    drop: bool | None = None,
    by: str = "",
    course: PathLike | None = None,
) -> Results:
    """Stores a class-wide decision in `marks.yaml`, updates the outputs, and returns the new results.

    Give `mistake` with `credit`, the share of the points that it leaves (`"spec"` undoes the decision), or
    `criterion` with `drop`. A mistake's bare id stands for it in every exercise that names it.
    """
    given = [value is not None for value in (mistake, credit, criterion, drop)]
    if given not in ([True, True, False, False], [False, False, True, True]):
        raise TypeError("decide() takes either mistake= with credit=, or criterion= with drop=")
    session = MarkingSession(Path(folder), Path(course) if course else None)
    graded = session.graded()
    actions: list[Action] = [DropCriterion(criterion, bool(drop))] if criterion is not None else []
    if mistake is not None:
        names = [name for name in graded.mistakes if mistake in (name, name.partition(".")[2])]
        if not names:
            known = tuple(dict.fromkeys(f"`{name.partition('.')[2]}`" for name in graded.mistakes))
            raise UserError(say("marks.no-mistake", id=mistake, hint=say("marks.known", names=known or "–")))
        typed = None if credit == "spec" else credit if isinstance(credit, str) else f"{credit:.10f}"
        actions += [SetCredit(name, typed) for name in names]
    for action in actions:
        commit(session, action, by)
    return session.publish(_PATIENCE)


class Dispute(NamedTuple):
    """A disagreement between two copies, in words. Each side has its author and time, if known."""

    subject: str
    ours: str
    theirs: str


class Merged(NamedTuple):
    taken: int  # how many decisions came from the other copy
    unsettled: list[Dispute]  # on these, the folder's own decision stands


def merge(
    folder: PathLike,
    other: PathLike,
    *,
    settle: Callable[[Dispute], str | None] = lambda dispute: None,
    lang: Lang = "en",
    course: PathLike | None = None,
) -> Merged:
    """Brings into `folder` the marks of `other`, a copy of it or that copy's `marks.yaml`.

    `settle` answers each disagreement with `"ours"`, `"theirs"`, or None to leave it for later.
    """
    session = MarkingSession(Path(folder), Path(course) if course else None)
    view = session.view()
    t, copy = view.graded.translator(lang), merging.read_copy(view, Path(other))

    def worded(each: merging.Disagreement) -> Dispute:
        sides = []
        for side in (each.ours, each.theirs):
            signed = ", ".join(filter(None, (side.by, side.at))) if isinstance(side, Signed) else ""
            sides.append(t(merging.wording_of(side)) + (f" ({signed})" if signed else ""))
        return Dispute(t(merging.subject_of(view, each.key)), *sides)

    answers = {each.id: settle(worded(each)) for each in merging.compare(view, copy).disagreements}
    done = merging.merge(session, copy, {id: it == "theirs" for id, it in answers.items() if it})
    session.publish(_PATIENCE)
    return Merged(len(done.taken), list(map(worded, done.disagreements)))
