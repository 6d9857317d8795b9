"""Calls a loaded program's functions and classes in batches, or runs its script on given input."""

import marshal
import math
import shutil
import time
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, islice, zip_longest
from pathlib import Path
from types import CodeType
from typing import Any

import msgspec

from grader.model.text import bare
from grader.model.values import MOST_ITEMS, File, Packer, Readers, class_like, pack, unpack
from grader.runtime import machine, scans
from grader.runtime.console import MOST_BYTES, Console, InputEndedError
from grader.runtime.definitions import cpu_seconds, import_program
from grader.runtime.loader import LoadedProgram
from grader.runtime.process import clear_up_after
from grader.runtime.protocol import MARSHAL, MOST_PRINTED, SCRIPT, Batch, Call, Outcome, Replies

BATCH_SECONDS = 0.5  # then the rest of the batch is left for another request; no verdict depends on it

_MUTABLE: tuple[type, ...] = (list, dict, set)
_clock = time.process_time
_folders = count()


def perform(program: LoadedProgram, batch: Batch) -> Replies:
    outcomes, size, start = [], 0, _clock()
    for call, plain in zip_longest(batch.calls, batch.plain):
        packer = Packer()
        if call.function == SCRIPT or call.is_class:
            outcome = (_use_class if call.is_class else _run)(program, call, packer)
        else:
            outcome = _call(program, call, plain, packer)
        outcomes.append(outcome)
        size += 2 * packer.size + (len(outcome.printed) + sum(map(len, outcome.files.values()))) // 8
        run_error = outcome.lines[-1].run_error if outcome.lines else outcome.run_error
        if (run_error and run_error.costly) or size > MOST_ITEMS // 4 or _clock() - start > BATCH_SECONDS:
            break
    return Replies(outcomes, cpu_seconds())


def run_script(
    program: LoadedProgram, typed: str, steps: int, *, keep_variables: bool = False, seed: int = 0
) -> Outcome:
    """Runs the script afresh. The value is what it printed. Variables are kept in `program.module`."""
    console = program.console = Console(program.budget, typed)
    starved = False

    def action() -> None:
        nonlocal starved
        try:
            program.run()
        except InputEndedError:
            starved = True
        if not keep_variables:
            program.release_variables()

    machine.seed(seed)
    run_error = program.attempt(action, steps)
    if console.keeps_asking:
        run_error, starved = None, True
    printed = console.printed()
    # A cell that does not parse is usually notes. It is offered as a cause only if nothing was printed.
    causes = [
        each for each in program.skipped if "SyntaxError" not in (each.error, *each.bases) or not printed
    ]
    skipped = min(causes, key=lambda each: not each.lack, default=None)
    return Outcome(
        printed,
        unprompted=console.other_readings(),
        unasked=console.without_prompts(),
        starved=starved,
        run_error=run_error,
        skipped=skipped,
    )


def _run(program: LoadedProgram, call: Call, packer: Packer) -> Outcome:
    outcome = run_script(program, msgspec.json.decode(call.arguments)[0], call.steps)
    return msgspec.structs.replace(outcome, value=pack(outcome.value, packer))


def _call(program: LoadedProgram, call: Call, plain: bytes | None, packer: Packer) -> Outcome:
    if call.fresh or (call.counts_scans and not program.marks_scans):
        program.marks_scans |= call.counts_scans
        import_program(program)
    _seed(call)
    given = arguments = marshal.loads(plain) if plain else _arguments(program, call)
    if files := [] if plain else [argument for argument in given if isinstance(argument, File)]:
        folder = _lay(files)
        arguments = [str(folder / each.name) if isinstance(each, File) else each for each in given]
    result: list[Any] = []

    def action() -> None:
        value = getattr(program.module, call.function)(*arguments)
        is_cut = call.items and isinstance(value, Iterator)
        packed = pack(islice(value, call.items) if is_cut else value, packer)
        after = None if plain and _is_intact(given, plain) else pack(given)
        result[:] = packed, _kind(value, packed), after, _aliases(value, given)

    console = program.console = program.console.cleared()
    if call.counts_scans:
        with scans.counted(program.budget.spend):
            run_error = program.attempt(action, call.steps)
    else:
        run_error = program.attempt(action, call.steps)
    written = _collect(folder, files) if files else {}
    if run_error:
        return Outcome(printed=console.printed()[:1000], run_error=run_error)
    value, kind, after, aliases = result
    changed = _changed(program, call, given, after) if isinstance(after, list) else None
    skipped = program.skipped[0] if program.skipped else program.lasting_lack
    printed = console.printed() if call.prints else console.printed()[:1000]
    return Outcome(value, changed, written, printed, skipped=skipped, kind=kind, aliases=aliases)


def _aliases(value: Any, arguments: list[Any]) -> tuple[str, ...]:
    """As for an `Outcome`. Only two levels are looked at, as in a grid."""
    if type(value) not in _MUTABLE:
        return ()
    given, inner = set(map(id, arguments)), _inner_ids(value)
    if inner:
        given.update(*map(_inner_ids, arguments))
    is_shared = id(value) in given or not given.isdisjoint(inner)
    return ("item",) * (len(set(inner)) < len(inner)) + ("argument",) * is_shared


def _inner_ids(value: Any) -> list[int]:
    items = value.values() if type(value) is dict else value if type(value) is list else ()
    is_nested = type(next(iter(items), None)) in _MUTABLE
    return [id(each) for each in items if type(each) in _MUTABLE] if is_nested else []


def _is_intact(given: list[Any], plain: bytes) -> bool:
    """Whether plain arguments are exactly as they were. `==` comes first, since `marshal` can take for ever
    on a list that holds itself.
    """
    try:
        return given == marshal.loads(plain) and marshal.dumps(given, MARSHAL) == plain
    except Exception:
        return False


def _changed(program: LoadedProgram, call: Call, given: list[Any], after: list[Any]) -> list[Any] | None:
    """The packed arguments, if the call altered them."""
    before = msgspec.json.decode(call.arguments)
    # An earlier release may have packed the same value differently, so compare with a fresh packing too.
    if after == before or after == pack(_arguments(program, call)):
        return None
    return [old if callable(each) else new for each, old, new in zip(given, before, after, strict=True)]


def _use_class(program: LoadedProgram, call: Call, packer: Packer) -> Outcome:
    """Evaluates the call's lines in order, as at Python's prompt: one that raises does not stop the next
    ones.
    """
    clear_up_after(program.load.sources[0].file)
    import_program(program)
    _seed(call)
    module, outcomes = vars(program.module), list[Outcome]()
    # The lines have the published name of the class, which the student may have spelt otherwise.
    names = {"islice": islice, "math": math}
    for name in program.load.wanted:
        own = call.function if name not in module and bare(name) == bare(call.function) else name
        names |= {name: module[own]} if own in module else {}
    console = program.console = Console(program.budget)
    result: list[Any] = []

    def action(line: str) -> None:
        value = eval(_compiled(line), names)
        result[:] = [packed := pack(value, packer), _kind(value, packed)]

    for line in msgspec.json.decode(call.arguments):
        run_error = program.attempt(partial(action, line), call.steps)
        if printed := console.printed()[:MOST_PRINTED]:
            console = program.console = Console(program.budget)
        packed, kind = (None, "") if run_error else result
        skipped = next(iter(program.skipped), program.lasting_lack)
        outcomes.append(Outcome(packed, printed=printed, run_error=run_error, skipped=skipped, kind=kind))
        if run_error and run_error.costly:
            break
    return Outcome(lines=tuple(outcomes))


@lru_cache(maxsize=4096)
def _compiled(line: str) -> CodeType:
    try:
        return compile(line, "<example>", "eval")
    except SyntaxError:
        return compile(line, "<example>", "exec")


def _seed(call: Call) -> None:
    """Seeds from the call itself, so that its random draws do not depend on the calls that came before it."""
    if call.draw:
        machine.seed(zlib.crc32(call.arguments, call.draw))


def _kind(value: object, packed: Any) -> str:
    if type(packed) is not list or isinstance(value, list):
        return ""
    if isinstance(value, Iterator):
        return "generator" if isinstance(value, Generator) else "iterator"
    return type(value).__name__[:50]


def _arguments(program: LoadedProgram, call: Call) -> list[Any]:
    """Unpacks a call's arguments. A dataclass becomes the program's own class of that name, if it has one."""

    def record(content: list[Any]) -> Any:
        name, fields = content
        kind = vars(program.module).get(name)
        if getattr(kind, "__dataclass_fields__", {}).keys() != fields.keys() or not isinstance(kind, type):
            kind = class_like("record", name, tuple(fields))
        made: object = object.__new__(kind)  # its `__init__` has already run, where the value was made
        for field, value in fields.items():
            object.__setattr__(made, field, value)
        return made

    readers: Readers = {"record": record, "expression": lambda text: eval(text, {"math": math})}
    return list(unpack(msgspec.json.decode(call.arguments), readers=readers))


def _lay(files: Sequence[File]) -> Path:
    folder = Path(f"call-{next(_folders)}")
    folder.mkdir()
    for file in files:
        if file.content is not None:
            data = file.content.encode() if isinstance(file.content, str) else file.content
            (folder / file.name).write_bytes(data)
    return folder


def _collect(folder: Path, files: list[File]) -> dict[str, bytes]:
    written = {}
    for file in files:
        with suppress(OSError), (folder / file.name).open("rb") as stream:
            given = file.content.encode() if isinstance(file.content, str) else file.content
            if (data := stream.read(MOST_BYTES)) != (given and given[:MOST_BYTES]):
                written[file.name] = data
    shutil.rmtree(folder, ignore_errors=True)
    return written
