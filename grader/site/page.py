"""The page of a site, written ahead in each language and on each variant so that it shows at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from grader.author.starters import starters
from grader.checks.answer.spec import varies
from grader.checks.answer.variants import frozen_at
from grader.course.load import Course
from grader.course.pack import manifest_of
from grader.course.spec import Exercise
from grader.model.messages import Lang, Translator, engine_templates
from grader.model.scripts import is_script
from grader.model.text import decode
from grader.reports.handouts import Handout, for_students
from grader.reports.html import environment_of
from grader.site.forms import Field, fields_of

LANGUAGES: tuple[Lang, ...] = ("en", "fr")
_SCRIPT_WORDS = ("site.page.", "status.")  # the messages that the page's JavaScript words by itself


@dataclass(frozen=True)
class Section:
    handout: Handout
    fields: tuple[Field, ...]
    file: str  # the script that the editor opens first; empty if the exercise takes none
    starter: str
    varies: bool
    given: tuple[str, ...]  # its data and support files


class Page:
    def __init__(self, pack: Course, variants: Sequence[str]) -> None:
        manifest = manifest_of(pack)
        assert manifest
        self._pack, self._name, self._variants = pack, manifest.assignment, variants
        self._assignment = pack.assignment(self._name)
        self._translators = {lang: Translator(lang, pack.templates) for lang in LANGUAGES}

    def index(self, lang: Lang, addresses: Mapping[str, Any]) -> str:
        exercises = [self._pack.exercises[id] for id in self._assignment.exercises]
        practice = () if self._assignment.variants else (name for name in self._variants if name.isdigit())
        settings = {
            **addresses,
            "assignment": self._name,
            "practice": [{"name": name, "page": frozen_at(name).stem} for name in practice],
            "varied": [exercise.id for exercise in exercises if varies(self._pack, exercise)],
            "preload": {exercise.id: self._preload(exercise) for exercise in exercises},
            "words": {
                id: {each: text[each] for each in LANGUAGES}
                for id, text in engine_templates().items()
                if id.startswith(_SCRIPT_WORDS)
            },
        }
        hosts = (urlsplit(each) for each in (addresses["pyodide"], addresses["wheels"][0]["address"]))
        origins = " ".join(sorted({f"{each.scheme}://{each.netloc}" for each in hosts if each.netloc}))
        body = Markup(self.body(lang, ""))
        return self._render("site.html", lang, settings=settings, origins=origins, body=body)

    def body(self, lang: Lang, variant: str) -> str:
        """The page's body. It does not name the variant, which may be a student's address."""
        sections = [
            self._section(self._pack.exercises[id], lang, variant) for id in self._assignment.exercises
        ]
        is_grouped = self._assignment.variants and any(section.varies for section in sections)
        return self._render(
            "site_body.html",
            lang,
            sections=sections,
            named_by=self._assignment.variants if is_grouped else "",
            is_variant=bool(variant),
            has_practice=not self._assignment.variants and any(map(str.isdigit, self._variants)),
        )

    def _section(self, exercise: Exercise, lang: Lang, variant: str) -> Section:
        handout = for_students(self._pack, exercise, lang, variant)
        file = starter = ""
        given = tuple(self._pack.support_files(exercise))
        if exercise.program or any(each.reads_scripts for each in exercise.criteria.values()):
            files = starters(self._pack, self._pack.assignment(exercise.id), "", self._translators[lang])
            own = (name for name in files if is_script(name) and name not in given)
            file = exercise.program or next(own, f"{exercise.id}.py")
            starter = decode(files.get(file, b"")) or ""
        fields = tuple(fields_of(self._pack, handout.exercise))
        return Section(handout, fields, file, starter, varies(self._pack, exercise), given)

    def _preload(self, exercise: Exercise) -> list[str] | None:
        """What a child can import before any script is given. None if the exercise needs no child."""
        if modules := {name for each in exercise.criteria.values() for name in each.guest_modules()}:
            return [*self._pack.settings.libraries, *sorted(modules)]
        return [] if any(each.runs_program for each in exercise.criteria.values()) else None

    def _render(self, template: str, lang: Lang, **context: object) -> str:
        jinja = environment_of("grader.site", self._translators[lang])
        titles = {"title": self._assignment.title, "course_title": self._pack.settings.title}
        return jinja.get_template(template).render(titles | context)
