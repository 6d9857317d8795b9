"""Writes a pack, and opens it again before it is handed out. Each kind of check writes its own criteria."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec

from grader import __version__
from grader.author.starters import starters
from grader.checks import built_in, checks_of, load_course
from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.packing import frozen_questions
from grader.checks.answer.spec import varies
from grader.checks.answer.variants import frozen_at, variant_of
from grader.checks.draft import PackDraft, as_shown, plain, settings, wording
from grader.course.load import Course
from grader.course.pack import FORMAT, MANIFEST, MAX_BYTES, MAX_FILES, Manifest, checksum
from grader.course.public_code import PublicCode
from grader.course.spec import ClassDefinition, Exercise, Interface
from grader.course.statement import statement
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.yaml_tree import dump_yaml
from grader.sandbox import Sandbox


@dataclass(frozen=True)
class Pack:
    zipped: bytes
    criteria: int  # in the course's own specs
    withheld: int  # of those, how many it cannot check
    code: tuple[str, ...]  # its Python files
    private: tuple[str, ...]  # the modules that would let it check more


def build_pack(
    course: Course, name: str, variants: Sequence[str] = (), *, with_answers: bool = False
) -> Pack:
    course.require_libraries(course.assignment(name).exercises)
    code = PublicCode(course)
    with ExitStack() as stack:
        # Only the course's own programs run here.
        box = cache(lambda: stack.enter_context(Sandbox(preload=course.settings.libraries, unconfined=True)))
        drafts = [
            _filled(partial(PackDraft, course, course.exercises[id], code, box, with_answers))
            for id in course.assignment(name).exercises
        ]
    files = {file: content for draft in drafts for file, content in draft.files.items()}
    varied = [draft for draft in drafts if varies(course, draft.exercise)]
    for variant in variants:
        stored = {draft.exercise.id: _variant_spec(draft, variant) for draft in varied}
        files[str(frozen_at(variant))] = json.dumps(stored, ensure_ascii=False).encode()
    files |= (public := code.files())
    source = b"".join(public.values()).decode(errors="replace")
    files |= {
        f"{draft.folder}/{draft.exercise.id}.spec.yaml": dump_yaml(_spec_of(draft, source))
        for draft in drafts
    }
    files["exercises/course.yaml"] = dump_yaml(_course_settings(course, name, drafts))
    messages = sorted(code.messages(b"".join(files.values())))
    files["exercises/messages.yaml"] = dump_yaml({id: plain(course.templates[id]) for id in messages})
    withheld = tuple(draft.exercise.id for draft in drafts if draft.withheld or draft.is_inexact)
    checksums = {file: checksum(content) for file, content in sorted(files.items())}
    manifest = Manifest(FORMAT, __version__, name, withheld, checksums)
    files[MANIFEST] = msgspec.json.format(msgspec.json.encode(manifest))
    files |= _handouts(files, name)
    if sum(map(len, files.values())) > MAX_BYTES:
        raise UserError(say("pack.too-big", file=name, megabytes=MAX_BYTES // 10**6, files=MAX_FILES))
    return Pack(
        zipped(files),
        sum(len(draft.exercise.criteria) for draft in drafts),
        sum(len(draft.withheld & draft.exercise.criteria.keys()) for draft in drafts),
        tuple(sorted(file for file, content in public.items() if content)),
        tuple(sorted({module for draft in drafts for module in draft.private})),
    )


def _course_settings(course: Course, name: str, drafts: Sequence[PackDraft]) -> dict[str, Any]:
    """The pack's `course.yaml`. It leaves out deadlines, and extensions, which name students."""
    content = {"title": plain(course.settings.title), "libraries": list(course.settings.libraries)}
    used = {criterion["check"] for draft in drafts for criterion in draft.criteria.values()}
    if own := {check: dotted for check, dotted in course.settings.checks.items() if check in used}:
        content["checks"] = own
    if name in course.settings.assignments:
        kept = settings(course.assignment(name), ("title", "exercises", "out_of", "variants"))
        content["assignments"] = {name: kept}
    return content


def _handouts(files: Mapping[str, bytes], name: str) -> dict[str, bytes]:
    """The statements and starter files, for whoever unzips the pack. They are made from the pack, which
    proves that it opens.
    """
    handouts: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "pack.zip")).write_bytes(zipped(files))
        pack = load_course(file)
    assignment = pack.assignment(name)
    for t in (Translator("en", pack.templates), Translator("fr", pack.templates)):
        texts = {}
        for exercise in pack.exercises.values():
            text = f"# {t(exercise.title)}\n\n{statement(pack, exercise, t.lang)}\n"
            texts[f"statements/{t.lang}/{exercise.id}.md"] = text
        if assignment.variants:
            texts = {}  # no group works on the spec's own data
        else:
            start = starters(pack, assignment, "", t)
            handouts |= {f"starters/{t.lang}/{file}": content for file, content in start.items()}
        variant = f" --variant {t.say(f'pack.own.{assignment.variants}')}" if assignment.variants else ""
        texts[t.say("pack.readme-file")] = t.say("pack.readme", name=name, variant=variant)
        handouts |= {file: text.encode() for file, text in texts.items()}
    return handouts


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The files as a zip. The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _filled(blank: Callable[..., PackDraft]) -> PackDraft:
    """Fills a draft, and starts again whenever a criterion turns out to need one that is withheld."""
    barred: frozenset[str] = frozenset()
    while True:
        _fill(draft := blank(barred=barred))
        needy = {
            key for key, each in draft.exercise.criteria.items() if draft.withheld.intersection(each.needs)
        }
        if needy <= barred:
            return draft
        barred |= needy


def _fill(draft: PackDraft) -> None:
    support = draft.course.support_files(draft.exercise)
    draft.files |= {f"{draft.folder}/{name}": content for name, content in support.items()}
    hidden = {}
    for check, keys in checks_of(draft.course, draft.exercise):
        criteria = draft.exercise.criteria
        closed = [key for key in keys if criteria[key].hidden or key in draft.barred]
        own = draft.course.settings.checks.get(criteria[keys[0]].check)
        if own and (len(closed) == len(keys) or not draft.takes(own)):
            check = built_in("withheld")  # the check's class does not go into the pack
        if others := [key for key in keys if key not in closed]:
            check.pack(draft, others)
        for key in closed:
            if check.pack_closed(draft, key):
                continue
            if criteria[key].hidden:
                hidden[key] = criteria[key].points
            else:
                draft.withhold(key)
    draft.criteria = _in_order(draft.exercise, draft.criteria)
    if hidden:
        key = "hidden"
        while key in draft.criteria:
            key += "_"
        title = wording("pack.hidden")
        draft.criteria[key] = {"check": "withheld", "title": title, "points": sum(hidden.values())}
        draft.withheld.update(hidden)


def _in_order(exercise: Exercise, criteria: dict[str, Any]) -> dict[str, Any]:
    """The criteria in the spec's order, but with both witnesses straight after their question."""
    keys = (
        name
        for key, criterion in exercise.criteria.items()
        if key not in exercise.telltales
        for name in (key, *criterion.telltales)
    )
    return {key: criteria[key] for key in keys if key in criteria}


def _spec_of(draft: PackDraft, public_code: str) -> dict[str, Any]:
    """The exercise's spec for the pack. A mistake is kept if a frozen answer or `public_code` can name it."""
    exercise = draft.exercise
    mistakes = {
        id: {"title": plain(mistake.title), "hint": plain(mistake.hint), "edits": plain(mistake.edits)}
        | ({"variant": mistake.variant} if id in draft.with_variant else {})
        for id, mistake in exercise.mistakes.items()
        if id in draft.mistakes or re.search(f"[\"']{re.escape(id)}[\"']", public_code)
    }
    for criterion in draft.criteria.values():
        if "credit" in criterion:
            criterion["credit"] = {id: share for id, share in criterion["credit"].items() if id in mistakes}
    spec = {
        "title": plain(exercise.title),
        "statement": as_shown(draft.course, exercise, exercise.statement),
        "files": list(draft.course.support[exercise.id]),
        "provided": list(exercise.provided),
        **_interface(draft),
        "criteria": draft.criteria,
        "mistakes": mistakes,
        "slips": plain(exercise.slips),
        "variants": {"draw": FROZEN} if varies(draft.course, exercise) else None,
        "data": _data(draft, public_code),
    }
    return {"id": exercise.id} | {name: value for name, value in spec.items() if value}


def _data(draft: PackDraft, public_code: str) -> dict[str, Any]:
    """The draft's data, less what may serve only a hidden criterion."""
    if not any(criterion.hidden for criterion in draft.exercise.criteria.values()):
        return draft.data
    named = (
        name for name in draft.data if name == FROZEN or re.search(rf"\b{re.escape(name)}\b", public_code)
    )
    return {name: draft.data[name] for name in named}


def _interface(draft: PackDraft) -> dict[str, Any]:
    """The file, functions and classes that students must write, without anything about how they
    are tested.
    """
    exercise = draft.exercise

    def published(interface: Interface) -> dict[str, Any]:
        kept = settings(interface, ("raises", "steps", "returns", "yields", "random", "attributes", "avoids"))
        if interface.doc:
            kept["doc"] = as_shown(draft.course, exercise, interface.doc)
        if isinstance(interface, ClassDefinition):
            kept["methods"] = {name: published(method) for name, method in interface.methods.items()}
        return {"arguments": list(interface.arguments)} | kept

    return {
        "file": exercise.program,
        "functions": {name: published(function) for name, function in exercise.functions.items()},
        "classes": {name: published(definition) for name, definition in exercise.classes.items()},
    }


def _variant_spec(draft: PackDraft, variant: str) -> dict[str, Any]:
    shown = variant_of(draft.course, draft.exercise, variant)
    data = draft.data | {FROZEN: frozen_questions(draft, shown)}
    return {"statement": as_shown(draft.course, shown, shown.statement), "data": data}
