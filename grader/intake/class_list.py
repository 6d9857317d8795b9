"""Reads a roster as spreadsheets save it. A row that could be misread is an error, never a guess."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.intake.bundle import printable
from grader.intake.roster import ADDRESS, Roster, name_key, words
from grader.intake.tables import Cells, Spreadsheet, read_tables
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.submission import Student

_OF = r"(?: (?:de l |de |du |d )?(?:etudiante?|eleve)(?: e)?)?"
# The names that a column of each meaning goes by, in French or English, as `heading` writes them.
_MEANINGS = {
    meaning: re.compile(rf"(?:student (?:s )?)?(?:{pattern}){_OF}")
    for meaning, pattern in {
        "email": r"(?:\w+ ){0,3}(?:e ?)?(?:mails?|courriels?|mel)(?: ?address| \w+)*|adresse electronique",
        "login": r"sis login id|login|username|nom d utilisateur|adresse|address",
        "first": r"prenoms?(?: s| usuel)?|(?:first|given|fore) ?names?|first",
        "last": r"noms? (?:de famille|d usage|usuel|patronymique)|(?:last|family|sur) ?names?|last",
        "name": r"noms?|names?",
        "full": r"nom complet|(?:full|display) ?name|nom (?:et )?prenom|prenom (?:et )?nom|identite"
        r"|etudiante?s?(?: e)?|eleves?|students?",
        "number": r"(?:n|no|num|numero|code)(?: d)? ?(?:etu|etudiante?|identification|dossier|apogee|nip)"
        r"|numero|matricule|nip|ine|id ?number|sis user id"
        r"|(?<=student )(?:id|no|number)|student(?:id|number)",
        "section": r"(?:groupes?|groups?|grp|section|classe?)(?: (?:de )?t[pd])?|t[pd]",
    }.items()
}
_NO_VALUE = re.compile(r"[-–—?]*|#?n/?a|null|none|nan", re.IGNORECASE)
_NOT_A_PERSON = re.compile(
    r"\d|^(totals?|totaux|effectifs?|moyennes?|average|mean|sum|somme)\b", re.IGNORECASE
)


def read_roster(path: Path) -> tuple[Roster, list[Message]]:
    """The roster, and a warning for each row that was passed over."""
    students: dict[str, Student] = {}
    aliases: dict[str, Student] = {}
    warnings: list[Message] = []
    for table in read_tables(path, rate_header):
        for index, student, others in _entries(table, warnings):
            known = students.setdefault(student.key, student)
            if name_key(known.name) != name_key(student.name):
                problem = say("roster.shared", address=student.email, names=(known.name, student.name))
                raise table.error(index, problem)
            for address in others:
                if aliases.setdefault(address, known) != known:
                    problem = say("roster.shared", address=address, names=(aliases[address].name, known.name))
                    raise table.error(index, problem)
    if not students:
        raise UserError(say("roster.empty", file=str(path)))
    return Roster(students.values(), aliases), warnings


def _entries(table: Spreadsheet, warnings: list[Message]) -> Iterator[tuple[int, Student, list[str]]]:
    """For each student: the row number, the student, and their other addresses."""
    for index, row in enumerate(table.rows[: table.header]):
        addresses = ADDRESS.findall(" ".join(row))
        if table.header is None and addresses:
            if [clean(cell) for cell in row if cell.strip()] != addresses[:1]:
                raise table.error(index, say("roster.no-header"))
            yield index, Student("", addresses[0].lower()), []
        elif addresses:
            warnings.append(table.at(index, say("roster.skipped", text=" ".join(filter(None, row))[:80])))
    if table.header is None:
        return
    columns = columns_of(table)
    for index, row in enumerate(table.rows[table.header + 1 :], table.header + 1):
        if rate_header(row) > 1:
            columns = columns_of(Spreadsheet(table.where, table.rows, index))
        elif found := student_in(table, index, columns):
            yield index, *found
        elif any(map(words, row)) and not rate_header(row) and not is_canvas_extra(row):
            warnings.append(table.at(index, say("roster.skipped", text=" ".join(filter(None, row))[:80])))


def heading(cell: str) -> str:
    """A column's name without case, accents or punctuation."""
    return " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:100])))


def meanings(row: Sequence[str]) -> dict[str, list[int]]:
    """The columns of each meaning. A bare "Name" is whichever part the other columns leave out."""
    found: dict[str, list[int]] = {}
    for index, cell in enumerate(row):
        name = "" if "@" in cell or re.search(r"\(\d+\)\s*$", cell) else heading(cell)
        if meaning := next((m for m, pattern in _MEANINGS.items() if pattern.fullmatch(name)), None):
            found.setdefault(meaning, []).append(index)
    if "name" in found:
        part = "last" if "first" in found else "first" if "last" in found else "full"
        found.setdefault(part, found.pop("name"))
    return found


def rate_header(row: Sequence[str]) -> int:
    """How much a row looks like column names; 0 if it does not."""
    found = meanings(row)
    if any("@" in cell for cell in row) or not found.keys() & {"email", "full", "last"}:
        return 0
    return len(found)


def columns_of(table: Spreadsheet) -> dict[str, list[int]]:
    """The meaning of each column. A column of addresses is recognised by its content, whatever its name."""
    header = table.header or 0
    columns = meanings(table.rows[header])
    body = [row for row in table.rows[header + 1 : header + 200] if any(row)]
    counts = [sum("@" in cell(row, n) for row in body) for n in range(max(map(len, body), default=0))]
    named = [n for n in (*columns.pop("email", []), *columns.get("login", [])) if counts[n:] and counts[n]]
    # A column with one address for many students is their tutor's.
    personal = [
        n for n in named if len({cell(row, n) for row in body if "@" in cell(row, n)}) * 2 > counts[n]
    ]
    by_look = [n for n, count in enumerate(counts) if 2 * count > len(body)][:1]
    if addresses := personal or named or by_look:
        columns["email"] = addresses
    if ("first" in columns) != ("last" in columns) and "full" not in columns:
        raise table.error(header, say("roster.half-name"))
    for meaning in ("first", "last"):
        if len({table.rows[header][n].strip().lower() for n in columns.get(meaning, [])}) < len(
            columns.get(meaning, [])
        ):
            raise table.error(header, say("roster.twice", column=table.rows[header][columns[meaning][0]]))
    return columns


def student_in(
    table: Spreadsheet, index: int, columns: dict[str, list[int]]
) -> tuple[Student, list[str]] | None:
    """The student of a row and their other addresses, or None if the row holds no student."""
    row = table.rows[index]

    def field(meaning: str) -> str:
        return next(filter(None, (cell(row, n) for n in columns.get(meaning, []))), "")

    last, first = field("last"), field("first")
    if not (last and first) and field("full").count(",") == 1:
        last, first = map(str.strip, field("full").split(","))
    name = f"{first} {last}" if first and last else field("full") or first or last
    if any(len(ADDRESS.findall(text)) and "\n" in text.strip() for text in row):
        raise table.error(index, say("roster.quote"))
    # A login need not be an address.
    holders = (
        n for n in columns.get("email", []) if "@" in cell(row, n) or n not in columns.get("login", [])
    )
    typed = [text for n in holders if not _NO_VALUE.fullmatch(text := cell(row, n))]
    addresses = [address.lower() for text in typed for address in ADDRESS.findall(text)]
    if not addresses:
        if "email" in columns and any("@" in text for text in row) and not any("@" in text for text in typed):
            raise table.error(index, say("roster.shifted"))
        whole = len(words(name)) > 1 and (bool(first and last) or "full" in columns)
        alone = sum(map(bool, map(clean, row))) == 1 and len(columns) > 1
        is_note = is_canvas_extra(row) or not whole or alone or _NOT_A_PERSON.search(name)
        if is_note and not any("@" in text for text in typed):
            return None
    for text in typed:
        if not re.fullmatch(rf"(.*<)?(mailto:)?({ADDRESS.pattern}[,; ]*)+>?", text, re.IGNORECASE):
            raise table.error(index, say("roster.address", text=text[:80]))
    number = identifier(field("number"))
    email = addresses[0] if addresses else ""
    return Student(_proper(name), email, number, field("section"), _proper(last)), addresses[1:]


def identifier(text: str) -> str:
    """Without the digit groups and decimals that a spreadsheet adds to a number."""
    match = re.fullmatch(r"(\d{1,3}(?:[ ,.']\d{3})+|\d+)(?:[.,]0+)?", unicodedata.normalize("NFKC", text))
    return re.sub(r"\D", "", match[1]) if match else text


def is_canvas_extra(row: Cells) -> bool:
    """Whether this is Canvas's row of maximum grades, or its test student."""
    texts = (*row, ", ".join(row[:2]))
    return any(
        re.fullmatch(r"\s*(points possibles?|student, test)\s*", text, re.IGNORECASE) for text in texts
    )


def cell(row: Cells, index: int) -> str:
    return clean(row[index]) if index < len(row) else ""


def clean(text: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFC", text[:1000]) if unicodedata.category(c) != "Cf")
    return " ".join(printable(word) for word in visible.split())


def _proper(name: str) -> str:
    """Converts a surname in capitals: `LE GOFF` becomes `Le Goff`."""
    return " ".join(word.title() if word.isupper() and word[0].isalpha() else word for word in name.split())
