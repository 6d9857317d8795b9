"""Keeps a marked group of failures together when a regrade changes the message or the fix that named it."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from grader.marks.decisions import criterion_of_group
from grader.marks.groups import groups_of, is_of_a_fix
from grader.model.results import CriterionResult, Results, SubmissionResult


def with_earlier_groups(results: Results, earlier: Results, marked: Collection[str]) -> Results:
    """Unchanged work that still fails stays in the `marked` group that it was in. New work joins it if it
    fails as those members now do, and as nobody else's unchanged work does.
    """
    criteria = set(map(criterion_of_group, marked))
    before = {
        (each.id, id): (work, next((name for name in names if name in marked), ""))
        for each in earlier.submissions
        for id, work, names in _failures(each, criteria)
    }
    kept: dict[tuple[str, str], str] = {}
    fresh: dict[tuple[str, str], list[str]] = {}
    origins: dict[str, set[str]] = defaultdict(set)  # by today's group, the marked ones that it comes from
    for submission in results.submissions:
        for id, work, names in _failures(submission, criteria):
            old_work, old = before.get(key := (submission.id, id), ((), ""))
            if work.isdisjoint(old_work):
                fresh[key] = names
                continue
            for name in names:
                origins[name].add(old)
            if old and old not in names:
                kept[key] = old
    for key, names in fresh.items():
        for name in () if any(name in marked for name in names) else names:
            old, *others = origins[name] or [""]
            if old and not others and is_of_a_fix(old) == is_of_a_fix(name):
                kept.setdefault(key, old)
    return replace(results, submissions=tuple(_regrouped(each, kept) for each in results.submissions))


def _failures(
    submission: SubmissionResult, ids: Collection[str]
) -> Iterator[tuple[str, set[str], list[str]]]:
    """Each failure among these criteria: its id, the digests that cover its work, and its groups' names."""
    for exercise in submission.exercises:
        work = {submission.digest, submission.digests.get(exercise.id, submission.digest)}
        for criterion in (each for each in exercise.criteria if each.id in ids):
            own = criterion.blocked.own if criterion.blocked else criterion
            if groups := groups_of(own, submission.listings):
                yield criterion.id, work, [group.name for group in groups]


def _regrouped(submission: SubmissionResult, groups: dict[tuple[str, str], str]) -> SubmissionResult:
    def regrouped(criterion: CriterionResult) -> CriterionResult:
        if not (name := groups.get((submission.id, criterion.id))):
            return criterion
        blocked = criterion.blocked and replace(criterion.blocked, own=regrouped(criterion.blocked.own))
        return replace(criterion, group=name, blocked=blocked)

    exercises = (replace(e, criteria=tuple(map(regrouped, e.criteria))) for e in submission.exercises)
    return replace(submission, exercises=tuple(exercises))
