"""Which scripts of a submission are the work for one exercise."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.scripts import COPY_NUMBER, Script, is_script, scripts_in
from grader.model.text import fold

_NUMBERED = re.compile(r"ex(?:o|er|erci[cs]e)?0*([0-9]+)")


class Claim(NamedTuple):
    """What identifies a script as an exercise's program: its name, or the functions that it defines."""

    id: str
    names: tuple[str, ...]
    functions: tuple[str, ...]
    alone: bool  # no assignment asks for another script together with it


@lru_cache(maxsize=32)
def claims(course: Course) -> tuple[Claim, ...]:
    scripted = {
        id
        for id, exercise in course.exercises.items()
        if any(criterion.reads_scripts for criterion in exercise.criteria.values())
    }
    groups = [scripted.intersection(each.exercises) for each in course.settings.assignments.values()]
    return tuple(
        Claim(
            id,
            (_key(id), _key(exercise.program.removesuffix(".py"))),
            tuple(exercise.definitions),
            all(len(group) == 1 for group in groups if id in group),
        )
        for id, exercise in course.exercises.items()
        if exercise.program
    )


def is_free_form(exercise: Exercise) -> bool:
    """Whether it takes scripts of any name."""
    criteria = exercise.criteria.values()
    is_checked = any(each.reads_scripts and not each.reads_sheet for each in criteria)
    return not exercise.program and (is_checked or all(each.reads_scripts for each in criteria))


def all_scripts(files: Mapping[str, bytes]) -> tuple[Script, ...]:
    """The scripts among `files`. They are read and parsed once for all the exercises of a submission, even
    if they outnumber those that `scripts_in` keeps.
    """
    return _read(tuple((name, data) for name, data in files.items() if is_script(name)))


@lru_cache(maxsize=2)
def _read(files: tuple[tuple[str, bytes], ...]) -> tuple[Script, ...]:
    return scripts_in(dict(files))


def scripts_of(course: Course, exercise: Exercise, files: Mapping[str, bytes]) -> tuple[Script, ...]:
    """The script named after the program, or else one that defines its functions, then what that imports."""
    scripts = all_scripts(files)
    if exercise.files:
        scripts = without_support(scripts, course.support[exercise.id])
    if not exercise.program:
        return scripts
    (mine,) = (claim for claim in claims(course) if claim.id == exercise.id)
    others = [claim for claim in claims(course) if claim.id != exercise.id]
    begun = [script for script in scripts if not _is_blank(script)]
    free = [script for script in begun if not any(is_named(script, claim) for claim in others)]
    named = [script for script in begun if is_named(script, mine) and _may_be(script, mine, others)]
    defining = [script for script in begun if _defined(script, mine, others)]
    # A script of tests or trials may bear the name, while another holds the functions.
    holders = [script for script in named if script in defining or _imports(script, defining)]
    unowned = [script for script in free if not any(defines(script, claim) for claim in others)]
    exact = [script for script in named if _key(script.module) in mine.names]
    candidates = holders or [s for s in defining if s in free] or exact or defining or named
    if not (candidates := candidates or (unowned if mine.alone else [])):
        return ()
    found = [min(candidates, key=lambda script: _rank(script, mine, others, candidates))]
    for script in found:
        found += [each for each in _imports(script, free + named) if each not in found]
    return tuple(dict.fromkeys(found))


def without_support(scripts: Sequence[Script], support: Iterable[str]) -> tuple[Script, ...]:
    """The scripts without those that would shadow one of the course's `files`, whatever their folder."""
    given = {
        name.casefold() for file in filter(is_script, support) for name in Script(file, "").import_names[:1]
    }
    return tuple(script for script in scripts if given.isdisjoint(map(str.casefold, script.import_names)))


def is_named(script: Script, claim: Claim) -> bool:
    """`ex30.py`, `Exercice 30 (2).py`, `roux_ex30.py` and `ex30/main.py` are all named after `ex30`."""
    parts = [
        fold(part) for part in (*PurePosixPath(script.file).parent.parts, COPY_NUMBER.sub("", script.module))
    ]
    words = [word for part in parts for word in re.findall(r"[a-z]+[ _-]?[0-9]+|[a-z]+", part)]
    return any(_key(word) in claim.names for word in (*parts, *words))


def name_fit(course: Course, file: str) -> int:
    """3 for the very name that an exercise asks for, 2 for a spelling of it, 1 for a name that holds it."""
    if not is_script(file):
        return 0
    script = Script(file, "")
    asked = (name for id, each in course.exercises.items() for name in (f"{id}.py", each.program))
    return (
        (f"{script.module}.py" in asked)
        + any(_key(script.module) in claim.names for claim in claims(course))
        + any(is_named(script, claim) for claim in claims(course))
    )


def defined_in(script: Script) -> set[str]:
    """The names of a script's functions and classes. They are found in the text, which is quick and works if
    it does not parse.
    """
    return set(re.findall(r"^(?:def|class) +(\w+) *[(:]", script.source, re.MULTILINE))


def defines(script: Script, claim: Claim) -> bool:
    return bool(_defined(script, claim, ()))


def stubs(script: Script) -> set[str]:
    """The functions and classes that are still as the starter file has them."""
    body = () if isinstance(script.tree, SyntaxError) else script.tree.body
    last = {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return {name for name, node in last.items() if _is_idle(node)}


def is_unwritten(node: object) -> bool:
    """Whether a script, a class or a function is still as a starter file has it."""
    match node:
        case ast.Module(body) | ast.ClassDef(body=body):
            return all(isinstance(each, ast.Import | ast.ImportFrom) or is_unwritten(each) for each in body)
    return isinstance(node, ast.stmt) and _is_idle(node)


def _key(name: str) -> str:
    text = re.sub(r"[\W_]", "", fold(name))
    numbered = _NUMBERED.fullmatch(text)
    return f"ex{numbered[1]}" if numbered else text


def _may_be(script: Script, mine: Claim, others: Sequence[Claim]) -> bool:
    """False if the script has another program's exact name: `word_count.py` is then not taken for `count`."""
    stem = _key(COPY_NUMBER.sub("", script.module))
    return stem in mine.names or not any(stem in claim.names for claim in others)


def _defined(script: Script, claim: Claim, others: Sequence[Claim]) -> set[str]:
    """The claim's functions that the script defines, found in its text, since it may not parse.

    A file named after another exercise counts only if it defines that exercise's functions too. Otherwise it
    is that exercise's work, copied from this one without renaming the functions.
    """
    names = defined_in(script)
    if names.isdisjoint(claim.functions):
        return set()
    owners = [] if is_named(script, claim) else [other for other in others if is_named(script, other)]
    taken = {name for owner in owners for name in owner.functions}
    if taken and names.isdisjoint(taken):
        return set()
    return names.intersection(claim.functions) - taken - stubs(script)


def _rank(script: Script, mine: Claim, others: Sequence[Claim], rivals: Sequence[Script]) -> tuple[int, ...]:
    """A sort key for candidates. It prefers the exact name, then the top folder, the most functions, the
    importer, the shortest name.
    """
    return (
        _key(COPY_NUMBER.sub("", script.module)) not in mine.names,
        script.file.count("/"),
        -len(_defined(script, mine, others)),
        not _imports(script, rivals),
        len(script.file),
    )


def _imports(script: Script, among: Sequence[Script]) -> list[Script]:
    return [each for each in among if each is not script and script.imports.intersection(each.import_names)]


def _is_blank(script: Script) -> bool:
    tree = script.tree
    return not script.problem and not isinstance(tree, SyntaxError) and all(map(_is_idle, tree.body))


def _is_idle(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef() | ast.ClassDef(bases=[]):  # an exception needs nothing but its base
            return all(map(_is_idle, node.body))
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return False
