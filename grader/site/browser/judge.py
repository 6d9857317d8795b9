"""Answers the page's requests: it reads files, reads answers back, checks the work and packs it up."""

import io
import tempfile
import traceback
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from grader.checks import check_named, load_course
from grader.checks.answer.sheet import FILE
from grader.checks.answer.variants import asked_variant, frozen_at, variant_of, with_chosen_variant
from grader.checks.scope import scripts_of
from grader.course.pack import manifest_of
from grader.course.spec import Exercise
from grader.grading.job import assemble, collect, grade_exercise
from grader.grading.self_check import with_unnamed_programs, with_withheld_note
from grader.intake.own import read_paths
from grader.model.errors import UserError
from grader.model.messages import Lang, Translator, say
from grader.model.results import ExerciseResult
from grader.model.scripts import Script, is_script, scripts_in
from grader.model.submission import Submission
from grader.model.text import decode
from grader.reports.html import environment
from grader.reports.student import annotated_files, as_returned, student_page
from grader.sandbox import Sandbox
from grader.site.browser import installer
from grader.site.browser.host import BrowserHost, Cancelled, NotHereError
from grader.site.browser.obstacles import is_obstructed, not_loaded, with_obstacles
from grader.site.forms import Answers, answers_in, sheet_text
from grader.site.readback import read_back

LIGHT = frozenset({"matplotlib", "sklearn"})
_PARTIAL = ("alone.withheld", "site.not-here.count")


class PageFile(msgspec.Struct, omit_defaults=True):
    data: bytes | None = None  # as it was given, until it is edited
    text: str | None = None  # of a script, or the code of a notebook

    @property
    def content(self) -> bytes:
        return (self.text or "").encode() if self.data is None else self.data


class PageRequest(msgspec.Struct):
    action: str
    lang: Lang
    exercise: str = ""  # empty for the whole assignment
    files: dict[str, PageFile] = {}
    answers: Answers = {}
    variant: str = ""


class Judge:
    def __init__(self, page: Any, pack: str) -> None:
        self._page, self._course = page, load_course(Path(pack))
        manifest = manifest_of(self._course)
        assert manifest
        self._name = manifest.assignment
        self._assignment = self._course.assignment(self._name)
        self._translators = {lang: Translator(lang, self._course.templates) for lang in ("en", "fr")}
        self._in_full: set[str] = set()

    def answer(self, text: str) -> str:
        request = msgspec.json.decode(text, type=PageRequest)
        t = self._translators[request.lang]
        action: Callable[[PageRequest, Translator], object] = getattr(self, f"_{request.action}")
        try:
            reply = action(request, t)
        except Cancelled:
            reply = {"error": t.say("site.stopped")}
        except UserError as error:
            reply = {"error": " ".join(map(t, error.messages)).replace("`", "")}
        except Exception:
            traceback.print_exc()
            reply = {"error": t(not_loaded(installer.lacking) or say("site.fault"))}
        return msgspec.json.encode(reply, enc_hook=str).decode()

    def _prepare(self, request: PageRequest, t: Translator) -> object:
        """While the student reads, prepares what the exercise's first check would otherwise wait for."""
        for criterion in self._course.exercises[request.exercise].criteria.values():
            with suppress(Exception):
                check_named(self._course, criterion.check).warm_up(self._course, criterion)
        environment(t).get_template("student.html")
        return {}

    def _variant(self, request: PageRequest, t: Translator) -> object:
        try:
            name = asked_variant(self._course, self._assignment, request.variant)
        except UserError:
            raise UserError(say("site.no-variant", variant=request.variant[:80])) from None
        return {"name": name, "page": frozen_at(name).stem}

    def _open(self, request: PageRequest, t: Translator) -> object:
        """Reads dropped files as `check` does. What a sheet answers goes to the form."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, PurePosixPath(name).name) for name in request.files]
            for path, file in zip(paths, request.files.values(), strict=True):
                path.write_bytes(file.content)
            work = read_paths(paths)
        found = answers_in(self._course, work.files)
        texts: dict[str, str | None] = {script.file: script.source for script in scripts_in(work.files)}
        # The editor must show a plain script as it was written, not as it is run.
        texts |= {
            name: decode(work.files[name], is_python=True) for name in texts if name.lower().endswith(".py")
        }
        files = {name: PageFile(data, texts.get(name)) for name, data in work.files.items()}
        return {
            "files": {name: file for name, file in files.items() if name not in found.files},
            "answers": found.answers,
            "variant": self._variant(replace(request, variant=found.variant), t) if found.variant else None,
            "notes": [t(note).replace("`", "") for note in (*work.notes, *found.notes)],
        }

    def _read(self, request: PageRequest, t: Translator) -> object:
        exercise = variant_of(self._course, self._course.exercises[request.exercise], request.variant)
        typed = request.answers[request.exercise]
        return {"read": {key: read_back(self._course, exercise, key, typed[key], t) for key in typed}}

    def _files(self, request: PageRequest, t: Translator) -> dict[str, bytes]:
        files = {name: file.content for name, file in request.files.items()}
        sheet = sheet_text(self._course, request.answers, request.variant, t)
        return files | ({FILE: sheet.encode()} if sheet else {})

    def _download(self, request: PageRequest, t: Translator) -> object:
        if not (files := self._files(request, t)):
            raise UserError(say("site.nothing"))
        name, *others = files
        if not others and "/" not in name and (is_script(name) or name == FILE):
            return {"name": name, "data": files[name]}
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return {"name": f"{self._name.replace(',', '-')[:60]}.zip", "data": buffer.getvalue()}

    def _check(self, request: PageRequest, t: Translator) -> object:
        course, name = self._course, self._name
        if request.exercise and len(self._assignment.exercises) > 1:
            name = request.exercise
        assignment = course.assignment(name)
        work = with_chosen_variant(course, name, Submission("work", self._files(request, t)), None)
        with suppress(NotHereError):
            host = self._host(work, scripts_in(work.files))
            work = with_unnamed_programs(course, name, work, cast(Sandbox, host))
        exercises = tuple(self._graded(course.exercises[id], work) for id in assignment.exercises)
        graded = with_withheld_note(assemble(assignment, work, exercises))
        if count := sum(is_obstructed(criterion.verdict) for criterion in graded.criteria):
            graded = replace(graded, notes=(*graded.notes, say("site.not-here.count", count=count)))
        results, submission = as_returned(collect(course, name, [graded]), graded)
        return {
            "report": student_page(results, submission, t),
            # Criteria that the browser or the pack leaves to the instructor make the grade a partial one.
            "isPartial": any(note.id in _PARTIAL for note in graded.notes),
            "statuses": {exercise.id: exercise.status for exercise in submission.exercises},
            "criteria": {each.id: (each.status, each.points) for each in submission.criteria},
            "findings": {
                file.name: {
                    line: [(criterion.status, t(words).replace("`", "")) for criterion, words in found]
                    for line, found in file.findings.items()
                }
                for file in annotated_files(submission)
            },
        }

    def _host(self, work: Submission, used: Sequence[Script]) -> BrowserHost:
        """It loads the libraries of the scripts that are `used`, since another exercise's are no obstacle."""
        own = {name.partition(".")[0] for script in scripts_in(work.files) for name in script.import_names}
        imported = {name for script in used for name in script.imports}
        preload = sorted(name for name in imported if name.partition(".")[0] not in own)
        return BrowserHost(self._page, preload, self._in_full)

    def _graded(self, exercise: Exercise, work: Submission) -> ExerciseResult:
        self._page.progress(exercise.id)
        installer.lacking.clear()
        host = self._host(work, scripts := scripts_of(self._course, exercise, work.files))
        result = grade_exercise(self._course, exercise, work, cast(Sandbox, host))
        wanted = (host.lacking & LIGHT) - self._in_full
        if wanted and installer.wait(self._page.has(" ".join(wanted))):
            self._in_full |= wanted
            return self._graded(exercise, work)
        return with_obstacles(self._course, exercise, scripts, result, host)
