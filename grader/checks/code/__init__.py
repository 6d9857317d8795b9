"""`check: code`: forbids or requires names and statements. See docs/reference/programs.md."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from keyword import iskeyword
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.checks.base import Job, StaticCheck
from grader.checks.code.uses import CONSTRUCTS, RECURSION, REPETITIONS, ProgramReader, Use
from grader.checks.scope import all_scripts, is_unwritten, without_support
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise, Problem
from grader.model.messages import Message, Words, say
from grader.model.verdicts import Finding, Place, Status, Verdict

MAX_FINDINGS = 20
_SPELLINGS = {"loop": "loops", "comprehension": "comprehensions", "recursive": RECURSION}
_TYPES = ("list", "str", "dict", "set", "tuple")


def _rule(typed: str) -> str:
    rule = typed.strip().removesuffix("()").removeprefix("builtins.")
    rule = _SPELLINGS.get(rule, rule)
    parts = rule.removeprefix(".").split(".")
    is_name = all(part.isidentifier() and not iskeyword(part) for part in parts)
    if rule not in CONSTRUCTS and (not is_name or (rule[0] == "." and parts[1:])):
        known = ", ".join((*CONSTRUCTS, RECURSION))
        raise ValueError(f"give a name such as sorted, numpy.sort or .sort, or one of {known}")
    return rule


def _listed(typed: object) -> object:
    return [typed] if isinstance(typed, str) else typed


Rules = Annotated[
    tuple[Annotated[str, AfterValidator(_rule)], ...],
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
]
Definitions = Annotated[
    tuple[Annotated[str, Field(pattern=r"^\w+(\.\w+)?$")], ...],
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
]


class CodeCriterion(Criterion):
    forbid: Rules = ()
    require: Rules = ()
    within: Definitions = ()  # functions, classes or `Class.method`, each with all that it calls

    @model_validator(mode="after")
    def _has_rules(self) -> Self:
        if not self.forbid and not self.require:
            raise ValueError("list something under `forbid` or `require`")
        if both := [rule for rule in self.require if rule in self.forbid]:
            raise ValueError(f"{both[0]} is both forbidden and required")
        return self

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        """Reports a misspelt name, which would otherwise silently widen the rule to the whole program."""
        for name in self.within:
            if close := name not in exercise.definitions and get_close_matches(
                name, exercise.definitions, 1, 0.9
            ):
                yield ("within",), say("code.spec.misspelt", name=name, known=close[0])


class CodeCheck(StaticCheck[CodeCriterion]):
    model = CodeCriterion

    def run(self, job: Job, criteria: Mapping[str, CodeCriterion]) -> Mapping[str, Verdict]:
        if verdict := _unreadable(job):
            return dict.fromkeys(criteria, verdict)
        try:
            reader = _reader(job)
            return {key: _judge(job, reader, spec) for key, spec in criteria.items()}
        except RecursionError:  # hundreds of nested expressions, or of aliases in a chain
            return dict.fromkeys(criteria, Verdict(Status.REVIEW, say("code.too-deep")))

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Words | None:
        spec = self.spec(exercise, key)
        if spec.hidden:
            return None
        shape = "both" if spec.forbid and spec.require else "forbid" if spec.forbid else "require"
        rules = say(f"code.form.{shape}", forbid=_named(spec.forbid), require=_named(spec.require))
        return say("code.form.within", rules=rules, names=_quoted(spec.within)) if spec.within else rules


def _reader(job: Job) -> ProgramReader:
    """The exercise's scripts, and any others sent that they load, as `__import__("tools")` does."""
    scripts = list(job.scripts)
    sent = without_support(all_scripts(job.submission.files), job.course.support.get(job.exercise.id, ()))
    while True:
        reader = ProgramReader(scripts, job.exercise.provided)
        spare = [script for script in sent if script not in scripts]
        named = {use.what for use in reader.whole()} if spare else set()
        if not (loaded := [script for script in spare if named.intersection(script.import_names)]):
            return reader
        scripts += loaded


def _unreadable(job: Job) -> Verdict | None:
    if not job.scripts:
        return Verdict(Status.MISSING, say("script.none"))
    for script in job.scripts:
        if script.problem:
            return Verdict(Status.REVIEW, say(script.problem, file=script.file))
        if isinstance(error := script.tree, SyntaxError):
            place = Place(script.file, error.lineno or 1)
            message = say("code.syntax", file=script.file, line=place.line, problem=error.msg)
            return Verdict(Status.FAIL, message, (Finding(message, place),))
    return None


def _judge(job: Job, reader: ProgramReader, spec: CodeCriterion) -> Verdict:
    """Judges one criterion. Code that only tries the published functions is exempt, so it may compare with
    `sorted`.
    """
    defined = {name: reader.definitions(name) for name in spec.within or job.exercise.definitions}
    written = {name: found for name, found in defined.items() if not all(is_unwritten(b.node) for b in found)}
    is_whole = not defined or not all(defined.values())  # a function may have been given another name
    if all(is_unwritten(script.tree) for script in job.scripts) or not (written or is_whole):
        return Verdict(Status.MISSING, say("code.unwritten"))
    if is_whole:
        parts = {"": (uses := reader.whole(with_trials=not defined))}
    else:
        parts = {name: reader.reached_from(found) for name, found in written.items()}
        uses = [use for part in parts.values() for use in part]
        if not spec.within:
            parts, uses = {"": uses}, uses + reader.idle_imports()
        uses = uses + reader.handed_over()
    faults, doubts = _forbidden(spec.forbid, uses)
    for name, part in parts.items():
        found = written.get(name) or next(iter(written.values()), None)
        place = reader.place(found[-1].node) if found else None
        for rule in spec.require:
            met = [use for use in part if use.kind != "import" and _is_use_of(use, rule)]
            if not met:
                words = say("code.lacks-in" if name else "code.lacks", name=name, what=_named([rule]))
                faults.append(Finding(words, place))
            elif all(map(reader.is_pretence, met)):
                at = min(use.place for use in met)
                doubts.append(Finding(say("code.pretence", line=at.line, what=_named([rule])), at))
    if faults or doubts:
        findings = tuple(faults or doubts)[:MAX_FINDINGS]
        return Verdict(Status.FAIL if faults else Status.REVIEW, findings[0].message, findings)
    return Verdict(Status.PASS, say("code.pass"))


def _forbidden(rules: Sequence[str], uses: Sequence[Use]) -> tuple[list[Finding], list[Finding]]:
    """The certain and the doubtful uses of forbidden things, in line order, with each rule at most once per
    line.
    """
    broken = {(use.place, rule, use.certain) for use in uses for rule in rules if _is_use_of(use, rule)}
    faults: list[Finding] = []
    doubts: list[Finding] = []
    for place, rule, certain in sorted(broken):
        words = say("code.uses" if certain else "code.may-use", line=place.line, what=_named([rule]))
        (faults if certain else doubts).append(Finding(words, place))
    if any(rule not in (*CONSTRUCTS, RECURSION) for rule in rules):
        hidden = sorted({use.place for use in uses if use.kind == "hidden"})
        doubts += (Finding(say("code.hidden", line=place.line), place) for place in hidden)
    return faults, doubts


def _is_use_of(use: Use, rule: str) -> bool:
    """Whether the use is of what the rule names. `sort` is any function, method or module of that name."""
    if use.kind == "construct" or rule in (*CONSTRUCTS, RECURSION):
        return use.kind == "construct" and use.what == rule
    owner, dot, last = rule.rpartition(".")
    if use.kind == "method":
        return use.what == last and owner in ("", *_TYPES)
    parts = use.what.removeprefix("builtins.").split(".")
    if dot and not owner:
        return parts[0] in _TYPES and parts[1:] == [last]
    return parts[: rule.count(".") + 1] == rule.split(".") or (not dot and parts[-1] == rule)


def _named(rules: Sequence[str]) -> tuple[Message | str, ...]:
    return tuple(say(f"code.what.{rule}") if rule in REPETITIONS else f"`{rule}`" for rule in rules)


def _quoted(names: Sequence[str]) -> tuple[Message, ...]:
    return tuple(say("code.name", name=name) for name in names)
