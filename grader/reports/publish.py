"""Writes an output folder from the results and the instructor's marks."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from grader.course.load import Course
from grader.marks.apply import decided
from grader.marks.decisions import Roll
from grader.marks.regrouping import with_earlier_groups
from grader.model.messages import Lang, Translator
from grader.model.results import Results
from grader.model.submission import Submission, Worksheet
from grader.reports import store
from grader.reports.class_page import MARKING_LINK, class_page, write_marking_link
from grader.reports.files import OutputFolder
from grader.reports.gradebook import gradebook_csv, gradebook_rows, gradebook_xlsx
from grader.reports.marks_file import MarksFile, unchecked_decisions
from grader.reports.model_answers import FindCourse, course_of, model_answers
from grader.reports.output_cache import OutputCache, digest
from grader.reports.reply import reply_name
from grader.reports.student_files import StudentFiles, names
from grader.reports.summary import results_json
from grader.reports.visible import for_students
from grader.reports.wording import report_name
from grader.reports.worksheet import feedback_zips, filled_worksheet, worksheet_name


def output_names(ids: Iterable[str], worksheet: Worksheet | None) -> list[str]:
    """The files that `publish` may write."""
    theirs = [name(id) for id in ids for name in (report_name, reply_name)]
    filled = [worksheet_name(worksheet)] if worksheet else []
    return [*theirs, *filled, "results.json", "grades.csv", "grades.xlsx", "index.html"]


def prepare(
    folder: OutputFolder,
    course: Course,
    name: str,
    heads: Sequence[Submission],
    worksheet: Worksheet | None,
    retired: Collection[str] = (),
) -> None:
    """Raises, before grading starts, the errors that `publish` would raise after it: a file in the way, or a
    wrong mark.
    """
    folder.claim(output_names((head.id for head in heads), worksheet))
    assignment = course.assignment(name)
    exercises = [course.exercises[id] for id in assignment.exercises]
    maxima = {f"{e.id}.{key}": criterion.points for e in exercises for key, criterion in e.criteria.items()}
    mistakes = {f"{e.id}.{id}" for e in exercises for id in e.mistakes}
    students = {head.id: head.students for head in heads}
    MarksFile(folder.root, Roll(students, maxima, assignment.out_of, mistakes, retired)).read()


def publish(results: Results, folder: OutputFolder, lang: Lang, workers: int = 1) -> Results:
    """Stores the results as the checks gave them, then writes the outputs and returns the results with the
    marks applied.
    """
    if (marked := unchecked_decisions(folder.root).groups) and (earlier := store.load(folder.root)):
        results = with_earlier_groups(results, earlier.results, marked)
    store.save(folder, results, lang)
    return refresh(results, folder, lang, partial(course_of, results), workers)


def refresh(
    results: Results, folder: OutputFolder, lang: Lang, course: FindCourse, workers: int = 1
) -> Results:
    """Brings the outputs in line with the stored `results` and the marks."""
    results = with_marks(results, folder.root, course)
    outputs, t = OutputCache(folder), Translator(lang, results.templates)
    folder.claim(output_names((each.id for each in results.submissions), results.worksheet))
    about = replace(results, submissions=())
    setting = digest(lang, for_students(about))
    inputs = {each.id: digest(setting, each) for each in results.submissions}
    stale = [
        s for s in results.submissions if not all(outputs.keeps(name, inputs[s.id]) for name in names(s))
    ]
    with closing(StudentFiles(about, lang).run(stale, workers)) as printed:
        for submission, files in printed:
            for name, content in files.items():
                outputs.put(name, inputs[submission.id], content)
    everything = digest(lang, about, inputs)
    for name, zipped in feedback_zips(results, folder.read).items():
        outputs.make(name, everything, zipped)
    _for_instructor(outputs, results, everything, t)
    outputs.close()
    if not (folder.root / MARKING_LINK).exists():
        write_marking_link(folder.root, t)
    return results


def marks_of(results: Results, folder: Path, mistakes: Collection[str] | None = None) -> MarksFile:
    students = {each.id: each.students for each in results.submissions}
    maxima = {c.id: c.out_of for each in results.submissions[:1] for c in each.criteria}
    return MarksFile(folder, Roll(students, maxima, results.out_of, mistakes, results.retired))


def with_marks(results: Results, folder: Path, course: FindCourse | None = None) -> Results:
    """Without a `course`, released model answers are left out."""
    marks = marks_of(results, folder)
    with marks.locked():
        decisions = marks.read()
        rechecks = marks.rechecks(decisions, results.submissions)
    if not (course and decisions.release.answers):
        return decided(results, decisions, rechecks, {})
    source = course()
    results = replace(results, templates={**source.templates, **results.templates})
    return decided(results, decisions, rechecks, model_answers(source, results))


def _for_instructor(outputs: OutputCache, results: Results, inputs: str, t: Translator) -> None:
    reports = {submission.id: report_name(submission.id) for submission in results.submissions}
    rows = cache(lambda: gradebook_rows(results, t))
    outputs.make("results.json", inputs, lambda: results_json(results, t, reports))
    outputs.make("grades.csv", inputs, lambda: gradebook_csv(rows(), t))
    outputs.make("grades.xlsx", inputs, lambda: gradebook_xlsx(rows(), t))
    if sheet := results.worksheet:
        outputs.make(worksheet_name(sheet), inputs, lambda: filled_worksheet(results, sheet))
    outputs.make("index.html", inputs, lambda: class_page(results, t).encode())
