"""Recognises the columns of a list of students, in French or English."""

import re
from collections.abc import Sequence

from grader.intake.roster import words

_OF = r"(?: (?:de l |de |du |d )?(?:etudiante?|eleve)(?: e)?)?"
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
