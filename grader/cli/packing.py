"""What `grader pack` and `grader site` do with the options that they share."""

from pathlib import Path
from typing import Any

from grader.author.pack import Pack, build_pack
from grader.checks.answer.variants import asked_variant
from grader.cli.shell import Shell
from grader.cli.variants import record
from grader.course.document import origins
from grader.course.modules import BUNDLED
from grader.course.pack import refuse_pack
from grader.intake.class_list import read_roster
from grader.model.errors import UserError
from grader.model.messages import say
from grader.reports.files import write_atomically


def pack(shell: Shell, assignment: str, out: Path, with_answers: bool, **choice: Any) -> None:
    refuse_pack(shell.course, "pack")
    if out.suffix.lower() != ".zip":
        raise UserError(say("pack.not-zip", file=str(out)))
    drawn = chosen_variants(shell, assignment, **choice)
    built = build_pack(shell.course, assignment, drawn, with_answers=with_answers)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, built.zipped)
    describe(shell, assignment, built, out, drawn, with_answers)


def chosen_variants(
    shell: Shell, assignment: str, variants: tuple[str, ...], count: int | None, roster: Path | None
) -> list[str]:
    course = shell.course
    settings = course.assignment(assignment)
    names = [*variants, *map(str, range(1, (count or 0) + 1)), *(_addresses(shell, roster) if roster else ())]
    if settings.variants and not names:
        raise UserError(say(f"pack.needs-variants.{settings.variants}"))
    chosen = list(dict.fromkeys(filter(None, (asked_variant(course, settings, name) for name in names))))
    record(shell, settings.exercises, chosen)
    return chosen


def describe(
    shell: Shell, assignment: str, built: Pack, out: Path, drawn: list[str], with_answers: bool
) -> None:
    """Tells what students can check and read."""
    course, settings = shell.course, shell.course.assignment(assignment)
    shell.tell(say("pack.written", file=str(out), full=built.criteria - built.withheld, count=built.criteria))
    if built.withheld:
        shell.tell(say("pack.skips", count=built.withheld))
    if built.private:
        shell.tell(say("pack.could-check", modules=built.private))
    if drawn:
        shell.tell(say("pack.variants", count=len(drawn)))
    if built.code:
        shell.tell(say("pack.code", files=built.code))
    if with_answers:
        shell.tell(say("pack.has-answers"), "yellow")
    elif any(
        origins(course.spec_paths[id])[0].is_relative_to(BUNDLED / "exercises") for id in settings.exercises
    ):
        shell.tell(say("pack.bundled"), "yellow")


def _addresses(shell: Shell, path: Path) -> list[str]:
    roster, warnings = read_roster(path)
    shell.complain(*warnings, style="yellow")
    return [student.email for student in roster.students if student.email]
