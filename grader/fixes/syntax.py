"""Fixes syntax errors. There is no tree to edit, so it edits the text near the line that Python rejects."""

import keyword
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from grader.checks.edits import Edit, SourceText
from grader.fixes.search import MOST_CHARACTERS, MOST_LINES, Candidate
from grader.model.notebooks import Cell, Reader
from grader.model.scripts import Script

UNAMBIGUOUS = ("colon", "quote")  # the first way of mending these is the only likely one
_MOST_CHARACTERS_PARSED = 1_500_000
_MOST_CELLS = 6  # that are tried, of those that do not parse
_BEAM = 2  # texts that go on to a further slip
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_HEAD = r"\s*(?:if|elif|else|for|while|def|class|try|except|finally|with)\b"
_STRING_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|#.*""")
_TYPOGRAPHY = str.maketrans("‘’“”«»−–×\xa0\u202f", '\'\'""""--*  ')
# The kind, a pattern on a line's code, and what replaces one match of it.
_REWRITES = (
    ("comparison", r"=([<>!])", r"\1="),
    ("comparison", r"<>", "!="),
    ("comparison", r"(?<![=<>!+*/%-])=(?!=)", "=="),
    ("comparison", r"===", "=="),
    ("comparison", r"([<>!=]) +=", r"\1="),
    ("keyword", r"\belse +if\b|\belse?if\b", "elif"),
    ("keyword", r"\belse\b(?= +[^:\s])", "elif"),
    ("keyword", r"\belse\b[^:]+", "else"),
    ("keyword", r"\belif *:", "else:"),
    ("keyword", r"^(\s*)(?=\w+\(.*\) *: *$)", r"\1def "),
    ("logic", r" *&& *", " and "),
    ("logic", r" *\|\| *", " or "),
    ("logic", r"!(?!=) *", "not "),
    ("arithmetic", r"(?<=[\w\]]) *([+-])\1 *$", r" \1= 1"),
    ("arithmetic", r"(?<=\d)(?=[a-zA-Z(])", "*"),
    ("brackets", r"\bprint +([^=(\s].*?) *$", r"print(\1)"),
    ("comma", r"""(?<=[\w'")\]]) +(?=[\w'"(\[])|(?<=['"])(?=\w)|(?<=[\])])(?=[\[(])""", ", "),
    ("symbol", r"[^\w\s]", ""),
)


def candidates(script: Script) -> Iterator[Candidate]:
    """Texts that parse, the likeliest first. Each has the script's own line numbers.

    A notebook's broken cells are mended in turn. One that cannot be, such as prose, is left as it is.
    """
    if len(script.source) > MOST_CHARACTERS or not script.syntax_errors:
        return
    if not script.cells:
        yield from _mended(Candidate(script.source), partial(_error_in_script, script.file))
        return
    best, others, reader = Candidate(script.as_typed), iter(list[Candidate]()), Reader()
    for cell in [cell for cell in script.cells if cell.error][:_MOST_CELLS]:
        found = _mended(best, partial(_error_in_cell, reader, cell))
        if first := next(found, None):
            best, others = first, found
    if best.edits:
        yield best
        yield from others


def _error_in_script(file: str, source: str) -> SyntaxError | None:
    return next(iter(Script(file, source).syntax_errors), None)


def _error_in_cell(reader: Reader, cell: Cell, listing: str) -> SyntaxError | None:
    """The cell's error, with the listing's line numbers."""
    reader.code("\n".join(listing.split("\n")[cell.first - 1 : cell.last]))
    now, above = reader.notebook.cells[-1], cell.first - 1
    message = re.sub(r"(?<=on line )\d+", lambda line: str(int(line[0]) + above), now.error)
    return SyntaxError(message, ("", now.error_line + above, 1, "")) if message else None


def _mended(start: Candidate, error_in: Callable[[str], SyntaxError | None]) -> Iterator[Candidate]:
    level = [(start, error)] if (error := error_in(start.source)) else []
    allowance = _MOST_CHARACTERS_PARSED // len(start.source)
    for _ in range(MOST_LINES - len(start.edits)):
        further: list[tuple[Candidate, SyntaxError]] = []
        for base, error in level:
            for edit in islice(_edits(base.source, error), min(allowance, 250)):
                made, allowance = base.edited(edit), allowance - 1
                if (later := error_in(made.source)) is None:
                    yield made
                elif edit.kind != "symbol" and _is_other(later, error):
                    further.append((made, later))
        level = further[:_BEAM]


def _is_other(later: SyntaxError, error: SyntaxError) -> bool:
    """Whether `later` is a different error. Python reports an unclosed string before an earlier error of
    grammar.
    """
    before, now = error.lineno or 0, later.lineno or 0
    return now > before or (now < before and "string" in error.msg)


def _edits(source: str, error: SyntaxError) -> Iterator[Edit]:
    lines, text, seen = source.split("\n"), SourceText(source), set[tuple[int, str]]()
    at = min(error.lineno or 1, len(source.rstrip("\n").split("\n")))
    earlier = [number for number in range(at - 1, 0, -1) if _code(lines[number - 1]).strip()]
    is_misplaced = re.search("indent|outside|not properly in", error.msg)
    opened = [int(each) for each in re.findall(r"parenthesis .* on line (\d+)", error.msg)]
    for number in dict.fromkeys([at, *opened, *earlier[:1]]):
        line = lines[number - 1]
        forms = _indented(lines, number) if is_misplaced else _rewritten(line, error)
        for kind, new in forms:
            if new != line and (number, new) not in seen:
                seen.add((number, new))
                yield text.replace_lines(kind, number, number, [new])


def _indented(lines: Sequence[str], number: int) -> Iterator[tuple[str, str]]:
    """The line indented like the lines around it, the nearest depth first."""
    near = [line for line in lines[max(0, number - 30) : number + 3] if line.strip()]
    indents = list(dict.fromkeys(_indent(line) for line in reversed(near)))
    own = _indent(lines[number - 1])
    indents.sort(key=lambda each: abs(len(each.expandtabs(4)) - len(own.expandtabs(4))))
    for indent in [*indents, *(each + "    " for each in indents)]:
        yield "indentation", indent + lines[number - 1].lstrip()


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _code(line: str) -> str:
    """A line without its comment and with its strings blanked, so that positions are unchanged."""
    return _STRING_OR_COMMENT.sub(
        lambda m: "" if m[0][0] == "#" else f"'{'_' * (len(m[0]) - 2)}'", line
    ).rstrip()


def _rewritten(line: str, error: SyntaxError) -> Iterator[tuple[str, str]]:
    code = _code(line)
    end = len(code)
    if "invalid" in error.msg and "character" in error.msg:
        yield "symbol", line.translate(_TYPOGRAPHY)
    yield from _quoted(line)
    if re.match(_HEAD, line) and not code.endswith(":"):
        yield "colon", f"{line[:end].rstrip(';,')}:{line[end:]}"
    if (word := re.match(r"(\s*)(\w+)", line)) and keyword.iskeyword(word[2].lower()):
        yield "keyword", word[0].lower() + line[word.end() :]
    yield from _bracketed(line, code)
    if "comma" in error.msg:
        yield "comma", f"{line[:end]},{line[end:]}"
    for kind, pattern, replacement in _REWRITES:
        for found in re.finditer(pattern, code):
            new = re.sub(r"\\1", lambda _: line[found.start(1) : found.end(1)], replacement)  # noqa: B023
            yield kind, line[: found.start()] + new + line[found.end() :]


def _quoted(line: str) -> Iterator[tuple[str, str]]:
    """Fixes for an apostrophe inside a string, or a string that is not closed."""
    for quote in "'\"":
        places = [found.start() for found in re.finditer(rf"(?<!\\){quote}", line)]
        inner = [at for at in places[1:] if line[at - 1].isalpha() and line[at + 1 : at + 2].isalpha()]
        if inner:
            yield "quote", "".join(f"\\{char}" if at in inner else char for at, char in enumerate(line))
        if len(places) % 2:
            other = "'" if quote == '"' else '"'
            head, tail = line[: places[-1] + 1], line[places[-1] + 1 :]
            yield "quote", head + tail.replace(other, quote, 1)
            ends = [found.start() for found in re.finditer(r"[,)\]]|:\s*$|$", tail)]
            yield from (("quote", f"{head}{tail[:at]}{quote}{tail[at:]}") for at in ends)


def _bracketed(line: str, code: str) -> Iterator[tuple[str, str]]:
    """Fixes for brackets: an open one is closed at the end if possible, and an extra one is assumed to be the
    last.
    """
    opened: list[str] = []
    for at, char in enumerate(code):
        if char in _CLOSING:
            opened.append(_CLOSING[char])
        elif char in _CLOSING.values() and (wanted := opened.pop() if opened else "") != char:
            yield from (("brackets", line[:at] + new + line[at + 1 :]) for new in (wanted, wanted + char, ""))
            yield from (("brackets", line[:i] + line[i + 1 :]) for i in range(at)[::-1] if code[i] == char)
    ends = [found.end() for found in re.finditer(r"[\w)\]']+", code)]
    for at in reversed(ends) if opened else ():
        yield "brackets", line[:at] + "".join(reversed(opened)) + line[at:]
