"""Checks one submission for its author: reads the work, grades it as the instructor would, writes reports."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from grader.checks import load_course
from grader.course.load import Course
from grader.grading.self_check import SelfChecker, prospects
from grader.intake.archives import is_archive
from grader.intake.own import files_beside, is_answers, locations, read_own, repository_of
from grader.model.errors import UserError
from grader.model.messages import Lang, Message, Translator, say
from grader.model.results import Results, SubmissionResult
from grader.model.scripts import is_script
from grader.model.submission import Submission, is_sheet
from grader.model.verdicts import Status

PathLike = str | os.PathLike[str]


def check(
    paths: PathLike | Iterable[PathLike],
    assignment: str | None = None,
    *,
    course: PathLike | None = None,
    variant: str | None = None,
    html: PathLike | None = None,
    json: PathLike | None = None,
    junit: PathLike | None = None,
    gitlab: PathLike | None = None,
    lang: Lang = "en",
) -> Results:
    """Does what `grader check` does, and returns what the student may see: hidden detail is removed.

    It prints nothing. A wrong call raises `UserError`.
    """
    work = tuple(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    options = CheckOptions(
        work, assignment, variant, _path(course), _path(html), _path(json), _path(junit), _path(gitlab)
    )
    with CheckSession(options, load_course(options.course, lazy=True), lang) as session:
        return session.run().results


class CheckOptions(Struct, frozen=True):
    paths: tuple[Path, ...]
    assignment: str | None = None
    variant: str | None = None
    course: Path | None = None
    html: Path | None = None
    json: Path | None = None
    junit: Path | None = None
    gitlab: Path | None = None
    github: bool = False
    pass_mark: str | None = None

    def __post_init__(self) -> None:
        _protect_work(self)
        if self.course and (self.github or self.gitlab):
            _distrust_repository(self.course, self.paths)

    @property
    def ours(self) -> set[Path]:
        """The output files and the course, which are not the student's work even if they are in the same
        folder.
        """
        return {path.resolve() for path in (*self.outputs, self.course) if path}

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.html, self.json, self.junit, self.gitlab) if path]

    def mark(self, out_of: float) -> float | None:
        """The pass mark on the assignment's scale: `12`, `12,5`, `12/20` or `60%`."""
        if not self.pass_mark:
            return None
        text = re.sub(r"\s", "", self.pass_mark).replace(",", ".").replace("%", "/100")
        if match := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)(?:/([1-9][0-9]{0,8}))?", text):
            mark = round(float(match[1]) * (out_of / int(match[2]) if match[2] else 1), 2)
            if mark <= out_of:
                return mark
        expected = say("check.a-mark", out_of=out_of)
        raise UserError(say("cli.bad-option", option="--pass-mark", text=self.pass_mark, expected=expected))


class CheckOutcome(NamedTuple):
    results: Results  # as the student may see them
    with_faults: Results  # with the tracebacks of the grader's faults, where they give nothing away
    failed: bool
    closing: Message | None  # how the grade stands to the pass mark
    gaps: tuple[Message, ...]  # why the code was not confined
    locations: Mapping[str, str]  # for CI, each file's path in its repository


class CheckSession:
    """Checks the same files any number of times, with a sandbox that stays warm."""

    def __init__(self, options: CheckOptions, course: Course, lang: Lang) -> None:
        self._options, self._course = options, course
        self._t = Translator(lang, course.templates)
        self._checker = SelfChecker(course)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._checker.__exit__(*exception)

    def run(self) -> CheckOutcome:
        options, course = self._options, self._course
        work = read_own(options.paths, options.ours)
        self._checker.warm_up(work)
        # Imported only now, while the sandbox starts.
        from grader.reports.python_errors import explained
        from grader.reports.visible import for_students

        if not (name := options.assignment):
            from grader.grading.guess import guess_assignment

            name = guess_assignment(course, work)
        if beside := self._other_half(name, work):
            work = read_own(options.paths, options.ours, beside)
        in_ci = options.junit or options.gitlab or options.github
        if not (options.assignment or options.pass_mark or in_ci):
            from grader.grading.guess import begun_part

            name = begun_part(course, whole_name := name, work)
            if name != whole_name:
                work = replace(work, notes=(*work.notes, say("check.begun", name=whole_name)))
        mark = options.mark(course.assignment(name).out_of)
        if options.variant or course.reads_sheet(course.assignment(name).exercises):
            from grader.checks.answer.variants import with_chosen_variant

            list(course.exercises.values())  # a sheet is read with every spec: raise their errors now
            work = with_chosen_variant(course, name, work, options.variant)
        else:
            work = replace(work, variant="")
        whole, gaps = self._checker.check(name, work)
        visible = for_students(whole)
        results = explained(visible)
        paths = _in_repository(locations(options.paths, work)) if in_ci else {}
        if options.outputs:
            _write(options, self._t, visible, results, paths)
        failed, closing = _outcome(whole.submissions[0], mark)
        return CheckOutcome(results, _without_secrets(whole, visible), failed, closing, gaps, paths)

    def _other_half(self, name: str, work: Submission) -> list[Path]:
        """The answer sheet that lies beside a script, or the programs that lie beside a sheet."""
        ids = self._course.assignment(name).exercises
        wanted = set()
        if not any(map(is_script, work.files)):
            wanted |= {self._course.exercises[id].program for id in ids}
        wants_sheet = self._course.reads_sheet(ids) and not any(map(is_sheet, work.files))
        siblings = files_beside(self._options.paths)
        return [path for path in siblings if path.name in wanted or (wants_sheet and is_answers(path))]


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _protect_work(options: CheckOptions) -> None:
    """Refuses to write an output over the student's work, since `--html tp.py other.py` is an easy slip."""
    taken = [path.resolve() for path in options.paths]
    for output in options.outputs:
        is_work = is_script(output.name) or is_sheet(output.name) or is_archive(output.name)
        if is_work or output.resolve() in taken or _is_data(output):
            raise UserError(say("cli.output-is-work", file=str(output)))
        taken.append(output.resolve())


def _is_data(output: Path) -> bool:
    return output.is_file() and output.suffix.lower() not in (".html", ".htm", ".json", ".xml")


def _distrust_repository(course: Path, paths: Sequence[Path]) -> None:
    for path in paths:
        theirs = repository_of(path.resolve()) or path.resolve()
        named = Path(os.path.abspath(course))  # noqa: PTH100, since a link there is theirs too
        if course.resolve().is_relative_to(theirs) or named.is_relative_to(theirs):
            raise UserError(say("check.course-in-repository", course=str(course)))


def _outcome(submission: SubmissionResult, mark: float | None) -> tuple[bool, Message | None]:
    """Whether the check failed, and what to say of the pass mark. Criteria that await a person never cause a
    failure.
    """
    if mark is None:
        return bool(submission.count(Status.FAIL, Status.MISSING)), None
    low, high, _ = prospects(submission)
    id = "check.below" if high < mark else "check.undecided" if low < mark else "check.reached"
    return high < mark, say(id, mark=mark)


def _without_secrets(whole: Results, visible: Results) -> Results:
    """The results with their tracebacks, unless a criterion is hidden: a traceback may quote what
    it expects.
    """
    (submission,) = whole.submissions
    return visible if any(criterion.hidden for criterion in submission.criteria) else whole


def _in_repository(files: Mapping[str, Path]) -> dict[str, str]:
    """Each file's path from the root of its repository, which is how CI systems name files."""
    named = {}
    for name, path in files.items():
        whole = path.absolute()
        here = Path.cwd() if whole.is_relative_to(Path.cwd()) else whole.parent
        root = repository_of(whole) or here
        named[name] = Path(os.path.relpath(whole, root)).as_posix()
    return named


def _write(
    options: CheckOptions, t: Translator, visible: Results, results: Results, paths: Mapping[str, str]
) -> None:
    from grader.reports.files import write_atomically

    (submission,) = results.submissions
    if options.json:
        from grader.reports.summary import results_json

        write_atomically(options.json, results_json(visible, t, {submission.id: str(options.html or "")}))
    if options.junit:
        from grader.reports.ci.repository import junit_xml

        write_atomically(options.junit, junit_xml(results, t, paths))
    if options.gitlab:
        from grader.reports.ci.repository import gitlab_code_quality

        write_atomically(options.gitlab, gitlab_code_quality(submission, t, paths))
    if options.html:
        from grader.reports.student import student_page

        write_atomically(options.html, student_page(results, submission, t).encode())
