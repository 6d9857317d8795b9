"""Looks for the likeliest few edits with which a script passes a screen.

Edits wait in one queue, the cheapest first. A program that one of them brings nearer to passing is edited
in its turn. The work is counted and never timed, so the same script always gets the same fix.
"""

import ast
import heapq
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import count, pairwise, takewhile
from math import inf
from operator import eq

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.edits import Edit, code_nodes
from grader.checks.screen import Screen
from grader.fixes import borrowed, expressions, statements
from grader.fixes.code import Code

MOST_LINES = 3
MOST_CHARACTERS = 60_000  # of a script that is searched
# kinds of edit that count as one slip although they change two lines
_ONE_SLIP = ("misplaced", "reset", "early", "shadowed")
_CONTEXT = 50  # lines
_LIKENESS = 0.7  # taken off the cost of an edit that makes a line like the reference's
_PLAINLY_WRONG = 0.75  # an edit that costs less is kept if it changes anything at all


class Candidate(Struct, frozen=True):
    source: str
    edits: tuple[Edit, ...] = ()  # each made on the result of those before
    progress: float = 0.0
    delay: float = 0.0  # what its own edits add to the cost of further ones

    def edited(self, edit: Edit) -> "Candidate":
        return Candidate(edit.apply(self.source), (*self.edits, edit))

    @property
    def is_borrowed(self) -> bool:
        return any(edit.kind == borrowed.KIND for edit in self.edits)


def candidates(screen: Screen) -> Iterator[Candidate]:
    """The programs that pass the screen, until its budget is spent."""
    original, order = screen.script.source, count()
    if len(original) > MOST_CHARACTERS:
        return
    # An entry without an edit stands for a program whose edits are still to be listed.
    queue: list[tuple[float, int, Candidate, Edit | None]] = [(0, next(order), Candidate(original), None)]
    seen = {original}
    while queue and screen.budget > 0:
        _, _, base, edit = heapq.heappop(queue)
        if edit is None:
            base = replace(base, progress=screen.focus(base.source))
            for cost, each in _edits(base, screen):
                heapq.heappush(queue, (base.delay + cost, next(order), base, each))
            continue
        waiting = [(base, edit)]
        while queue and len(waiting) < screen.batch and (following := queue[0][3]):
            waiting.append((heapq.heappop(queue)[2], following))
        batch = []
        for base, edit in waiting:
            if (made := base.edited(edit)).source not in seen:
                seen.add(made.source)
                batch.append((base, made))
        reached = screen.progress([(base.source, made.source) for base, made in batch])
        for (base, made), progress in zip(batch, reached, strict=True):
            if progress is None or (progress <= base.progress and made.edits[-1].cost >= _PLAINLY_WRONG):
                continue
            if (size := changed_count(original, made.source)) > MOST_LINES:
                continue
            if progress == 1:
                yield _trimmed(made, screen)
            elif len(made.edits) < screen.most_edits:
                gain = max(0.0, progress - base.progress) / (1 - min(base.progress, 0.99))
                spent, last = sum(each.cost for each in made.edits), made.edits[-1].cost
                is_sure = last < _PLAINLY_WRONG
                made = replace(made, delay=0.3 * spent + 0.1 * size + (0.3 if is_sure else 1.3) * (1 - gain))
                heapq.heappush(queue, (made.delay + (0.3 if is_sure else 0.8), next(order), made, None))


def _trimmed(found: Candidate, screen: Screen) -> Candidate:
    """The last edit alone, if it has made the earlier ones needless."""
    original, last = Candidate(screen.script.source), found.edits[-1]
    data, text = found.source.encode(), original.source.encode()
    opening = data[data.rfind(b"\n", 0, last.start) + 1 : last.start]  # of the edit's line
    if len(found.edits) == 1 or text.count(wanted := b"\n" + opening + last.old.encode()) != 1:
        return found
    start = text.index(wanted) + 1 + len(opening)
    line = last.line + text.count(b"\n", 0, start) - data.count(b"\n", 0, last.start)
    alone = original.edited(replace(last, line=line, start=start, end=start + last.end - last.start))
    return alone if screen.progress([(original.source, alone.source)]) == [1] else found


def _edits(base: Candidate, screen: Screen) -> list[tuple[float, Edit]]:
    """A program's edits with their costs. The less suspect its line, the more an edit costs."""
    try:
        code = Code(base.source)
    except (SyntaxError, ValueError, RecursionError):
        return []
    suspects, found, costs = screen.suspects(base.source), list[Edit](), list[float]()
    wording = borrowed.Wording(screen.model, code)
    rules = expressions.RULES if base.is_borrowed else (*expressions.RULES, wording.words)
    for statement in (each for each in code.statements if each.lineno in suspects):
        made = [edit for rule in (*rules, *statements.RULES) for edit in rule(statement, code)]
        made += (edit for node in own_expressions(statement) for rule in rules for edit in rule(node, code))
        if not base.is_borrowed:
            made += borrowed.borrowed(statement, code, screen.models)
        found += (each for each in made if each.new != each.old)
        costs += [suspects[statement.lineno]] * (len(found) - len(costs))
    screen.listed(len(code.lines), len(found))
    priced = [(screen.cost(edit, cost), edit) for edit, cost in zip(found, costs, strict=True)]
    priced = [pair for pair in priced if pair[0] < inf]
    if screen.is_slow:
        priced = [(cost - _LIKENESS * wording.gain(edit), edit) for cost, edit in priced]
    repeatable = [
        (cost, edit)
        for cost, edit in priced
        if edit.cost < _PLAINLY_WRONG
        or edit.kind in ("order", "bound")
        or (screen.is_slow and cost <= edit.cost and _reverses_a_step(edit, code))
    ]
    return [*_repeated(base.source, repeatable), *priced]


def _reverses_a_step(edit: Edit, code: Code) -> bool:
    """Whether it turns the sign of an update such as `w += d` or `w = w + d`."""
    before = code.source.encode()[: edit.start].decode().rpartition("\n")[2]
    target, _, value = before.replace(" ", "").strip().partition("=")
    signs = {edit.old, edit.new}
    return signs == {"+=", "-="} or (signs == {"+", "-"} and target == value)


def _repeated(source: str, priced: Sequence[tuple[float, Edit]]) -> Iterator[tuple[float, Edit]]:
    """Edits for the same slip made in two or three places, where mending only one may show no progress."""
    alike: dict[tuple[str, str, str], dict[int, tuple[float, Edit]]] = {}
    for cost, edit in priced:
        alike.setdefault((edit.kind, edit.old, edit.new), {})[edit.start] = cost, edit
    for group in (sorted(each.items()) for each in alike.values() if 1 < len(each) <= MOST_LINES):
        (cost, first), (_, last) = group[0][1], group[-1][1]
        text = source
        for _, (_, edit) in reversed(group):
            text = edit.apply(text)
        data = source.encode()
        new = text.encode()[first.start : len(text.encode()) - len(data) + last.end].decode()
        yield cost, replace(first, end=last.end, old=data[first.start : last.end].decode(), new=new)


def own_expressions(statement: ast.stmt) -> Iterator[ast.AST]:
    """Without those of the statements inside it."""
    for field, value in ast.iter_fields(statement):
        if field not in ("annotation", "returns", "decorator_list", "args"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.expr) and not isinstance(child, ast.JoinedStr):
                    yield from (each for each in code_nodes(child) if isinstance(each, ast.expr))


def changes(original: str, mended: str) -> list[tuple[range, range]]:
    """For each place where they differ, the indices of the lines taken out and of those put in."""
    old, new = original.rstrip().split("\n"), mended.rstrip().split("\n")
    # Matching takes quadratic time, so it is spared most of what the two begin and end with.
    head = max(0, _shared(old, new) - _CONTEXT)
    tail = max(0, _shared(old[head:][::-1], new[head:][::-1]) - 2 * _CONTEXT)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False)
    found = (places for tag, *places in matcher.get_opcodes() if tag != "equal")
    return [(range(head + a, head + b), range(head + c, head + d)) for a, b, c, d in found]


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    """How many lines they begin with in common."""
    return sum(takewhile(bool, map(eq, first, second)))


def changed_count(original: str, mended: str) -> int:
    """How many lines changed. A line that is moved counts twice."""
    return sum(max(len(old), len(new)) for old, new in changes(original, mended))


def merged(original: str, sources: Sequence[str]) -> str | None:
    """With the changes of all these, unless two of them touch one place or they are too many."""
    lines = original.rstrip().split("\n")
    hunks = [
        (old.start, old.stop, source.split("\n")[new.start : new.stop])
        for source in sources
        for old, new in changes(original, source)
    ]
    if any(a[1] > b[0] or a[0] == b[0] for a, b in pairwise(sorted(hunks))):
        return None
    for start, stop, new_lines in sorted(hunks, reverse=True):
        lines[start:stop] = new_lines
    whole = "\n".join(lines) + original[len(original.rstrip()) :]
    return whole if changed_count(original, whole) <= MOST_LINES else None


def located(original: str, fix: Candidate) -> Mapping[int, str]:
    """The kind of each edit, by its line in the original."""
    kinds, source = dict[int, str](), original
    for edit in fix.edits:
        index = edit.line - 1
        for old, new in reversed(changes(original, source)):
            if edit.line - 1 in new:
                index = min(old.start + edit.line - 1 - new.start, max(old.stop - 1, 0))
                break
            if new.stop <= edit.line - 1:
                index += old.stop - new.stop
                break
        kinds.setdefault(index + 1, edit.kind)
        source = edit.apply(source)
    return kinds


def lines_to_change(original: str, fix: Candidate) -> tuple[int, ...]:
    """The lines of the original that a fix changes. For added lines, the one that they follow or guard."""
    replaced = {index + 1 for old, _ in changes(original, fix.source) for index in old}
    return tuple(sorted(replaced.union(located(original, fix))))


def is_slip(original: str, fix: Candidate) -> bool:
    """Whether a fix is one edit of the student's own code: of one line, of a line's position, or of a loop's
    variable.
    """
    if len(fix.edits) > 1 or fix.is_borrowed:
        return False
    return changed_count(original, fix.source) == 1 or fix.edits[0].kind in _ONE_SLIP
