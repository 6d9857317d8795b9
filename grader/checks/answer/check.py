"""The check for questions answered in `answers.yaml`."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from grader.checks.answer import packing, teaching
from grader.checks.answer.judge import for_review, judge, unreadable, with_answer
from grader.checks.answer.sheet import FILE, AnswerSheet, SheetEntry, sheet_in
from grader.checks.answer.spec import AnswerCriterion, questions, solved, varies, witnesses
from grader.checks.answer.typed import excerpt, plain
from grader.checks.answer.variants import checksum, is_unrecorded, variant_of
from grader.checks.base import Check, Job, SampleSubmission, Starter, Worked
from grader.checks.draft import PackDraft
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Message, Translator, Words, say
from grader.model.verdicts import Finding, Status, Verdict


class AnswerCheck(Check[AnswerCriterion]):
    model = AnswerCriterion
    needs_program = False

    def run(self, job: Job, criteria: Mapping[str, AnswerCriterion]) -> Mapping[str, Verdict]:
        course, exercise, submission = job.course, job.exercise, job.submission
        sheet = sheet_in(course, submission.files)
        unanswered = [key for key in criteria if (exercise.id, key) not in sheet.answers]
        if submission.variant and any(id == exercise.id for id, _ in sheet.answers):
            exercise = variant_of(course, exercise, submission.variant)
        verdicts = {key: _verdict(course, exercise, sheet, key, spec) for key, spec in criteria.items()}
        _keep_one_witness(exercise, sheet, verdicts)
        for key, doubt in _doubts(job, sheet, exercise, verdicts).items():
            verdicts[key] = _doubted(verdicts[key], doubt)
        for key, finding, is_meant in _strays(job, sheet, unanswered):
            verdict = verdicts[key := key or next(iter(criteria))]
            message = finding.message if is_meant and verdict.status == Status.MISSING else verdict.message
            verdicts[key] = replace(verdict, message=message, findings=(*verdict.findings, finding))
        return verdicts

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Words | None:
        return teaching.answer_form(course, exercise, key)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return teaching.starter(course, exercise, keys, t)

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked | None:
        return teaching.worked(course, exercise, key)

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        return teaching.samples(course, exercise, keys)

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        packing.pack_questions(draft)

    def pack_closed(self, draft: PackDraft, key: str) -> bool:
        """Packs a hidden question's key and answer form, without which nobody could answer it."""
        if key not in draft.criteria:
            packing.pack_questions(draft)
        return True


def _verdict(
    course: Course, exercise: Exercise, sheet: AnswerSheet, key: str, spec: AnswerCriterion
) -> Verdict:
    answer = None if spec.model else solved(course, exercise, key)
    entries: Sequence[SheetEntry] = sheet.answers.get((exercise.id, key), ())
    if answer and answer.value is None:
        return with_answer(Verdict(Status.SKIPPED, say("answer.moot")), entries)
    if entries and not answer:
        return for_review(entries, say("answer.prose"))
    if entries and answer:
        verdict = judge(answer, entries, exercise.mistakes)
        shares = [spec.credit.get(id, verdict.credit) for id in verdict.mistakes]
        return replace(verdict, credit=min(shares)) if shares else verdict
    is_witness = answer is not None and key in witnesses(exercise)
    # If the student gave the witness for the opposite answer, judge that one, to show where it fails.
    if is_witness and (entries := sheet.answers.get((exercise.id, rival := _rival(exercise, key)), ())):
        return judge(solved(course, exercise, rival), entries, ())
    problem = sheet.problems.get(exercise.id) or (None if sheet.answers else sheet.problems.get(""))
    if problem and problem.place:
        form = answer.kind.form() if answer else say("form.prose")
        return replace(unreadable(problem.message, problem.place, form), answer="")
    if not sheet.found:
        return Verdict(Status.MISSING, say("answer.no-file", file=FILE), answer="")
    message = say("answer.no-evidence") if is_witness else say("answer.missing", key=key)
    return Verdict(Status.MISSING, message, answer="")


def _rival(exercise: Exercise, key: str) -> str:
    backing = witnesses(exercise)
    question, backs = backing[key]
    return next(name for name, other in backing.items() if other == (question, not backs))


def _keep_one_witness(exercise: Exercise, sheet: AnswerSheet, verdicts: dict[str, Verdict]) -> None:
    """Keeps the better of a question's two witnesses. A pack lists both, so as not to reveal the answer."""

    def merit(key: str) -> tuple[bool, bool]:
        return (exercise.id, key) in sheet.answers, verdicts[key].status == Status.PASS

    for spec in questions(exercise).values():
        if spec.witnesses and set(spec.telltales) <= verdicts.keys():
            _, other = sorted(spec.telltales, key=merit, reverse=True)
            verdicts[other] = Verdict(Status.SKIPPED, say("answer.other-witness"), answer="")


def _doubts(
    job: Job, sheet: AnswerSheet, varied: Exercise, verdicts: Mapping[str, Verdict]
) -> dict[str, Message]:
    """By key, why an answer may have been judged on other data than the student's."""
    course, variant = job.course, job.submission.variant or ""
    if doubt := job.submission.variant_doubt:
        return dict.fromkeys(verdicts if varies(course, job.exercise) else (), doubt)
    if started := sheet.checksums.get(varied.id):
        is_same = checksum(course, job.exercise, variant) in ("", started)
        return dict.fromkeys(() if is_same else verdicts, say("variant.other-data"))
    failed = [key for key, verdict in verdicts.items() if verdict.status == Status.FAIL]
    if not (variant and failed and is_unrecorded(course, job.exercise, variant)):
        return {}
    # An edit of the course may have changed only some answers, so one that fits does not vouch for another.
    shown = {key for key, verdict in verdicts.items() if _shows_data(course, varied, key, verdict)}
    return dict.fromkeys(set(failed) - shown if shown else verdicts, say("variant.unknown-data"))


def _shows_data(course: Course, exercise: Exercise, key: str, verdict: Verdict) -> bool:
    """Whether this answer, right or with a known mistake, could only come from the variant's data."""
    if key in (*exercise.variants.same, *exercise.variants.free):
        return False
    is_known = verdict.status == Status.PASS or bool(verdict.mistakes)
    return is_known and not solved(course, exercise, key).kind.guessable


def _doubted(verdict: Verdict, doubt: Message) -> Verdict:
    """Sends a verdict to review because the answer may have been judged on the wrong data."""
    if verdict.status not in (Status.PASS, Status.FAIL):
        return verdict
    findings = (Finding(say("variant.as-judged", verdict=verdict.message)), *verdict.findings)
    return replace(verdict, status=Status.REVIEW, message=doubt, findings=findings, mistakes=(), credit=0.0)


def _strays(job: Job, sheet: AnswerSheet, unanswered: list[str]) -> Iterator[tuple[str, Finding, bool]]:
    """The lines that answer no question. Each is reported under the unanswered key that it resembles,
    if any.
    """
    id = job.exercise.id
    names = {plain(key): key for key in unanswered}

    def pointed(entry: SheetEntry, message: str, key: str = "") -> tuple[str, Finding, bool]:
        words = say(message, name=excerpt(entry.name), line=entry.place.line, key=key, exercise=id)
        return key, Finding(words, entry.place), bool(key)

    for entry in sheet.strays.get(id, ()):
        close = get_close_matches(plain(entry.name), names, n=1)
        yield (
            pointed(entry, "answer.misspelt", names[close[0]]) if close else pointed(entry, "answer.unknown")
        )
    if len(unanswered) == len(questions(job.exercise)):
        for entry in sheet.strays.get("", ()):
            if plain(entry.name) in names:
                yield pointed(entry, "answer.homeless", names[plain(entry.name)])
