"""What the text of a message says about its work, in French or English."""

import re
from collections.abc import Iterable

from grader.intake.mail.mime import Content, people
from grader.model.text import fold, spelling

_FORWARD = re.compile(
    r"^[-> ]*(forwarded message|message (transf[ée]r[ée]|r[ée]exp[ée]di[ée])|begin forwarded message"
    r"|d[ée]but du message (transf|r[ée]exp)|courriel transf[ée]r[ée])",
    re.IGNORECASE | re.MULTILINE,
)
_FORWARD_SUBJECT = re.compile(r"\s*\[?(fwd?|tr)\s*:", re.IGNORECASE)
_QUOTED_FROM = re.compile(r"^[> *]*(?:from|de)\s?\*?:(.*@.*)$", re.IGNORECASE | re.MULTILINE)
_QUOTED_FIELD = re.compile(r"^[> *]*(to|à|pour|cc|copie à)\s?\*?:(.*)$", re.IGNORECASE | re.MULTILINE)
_SIGNATURE = re.compile(r"^-- ?$", re.MULTILINE)
_FILE = r"(?:pieces? jointes?|fichiers?|attach\w+|files?|\S{1,80}\.py)"
_STRIPPED = re.compile(
    rf"\b{_FILE}[^\n]{{0,120}}\b(?:was|were|ha(?:s|ve) been|(?:a|ont) ete) "
    r"(?:automatically |automatiquement )?"
    r"(?:removed|blocked|stripped|deleted|quarantined|supprime|bloque|retire|mise?s? en quar)"
    r"|\b(?:removed|blocked|stripped|deleted|quarantined|unsafe)[ _-]attachments?"
    r"|\battachments?[ _-](?:removed|blocked|stripped|deleted)"
    r"|\bpieces?[ _-]jointes?[ _-](?:supprime|bloque|retire)"
    r"|\b(?:blocked access to|a bloque l.acces)"
)
_FORGOTTEN = re.compile(
    rf"\b(?:oubli\w*|forgot\w*|manqu\w*|missing)\W+"
    r"(?:(?:de|d|le|la|l|les|un|une|mon|notre|ce|to|the|a|one|my|our|this)\W+)*"
    rf"(?:{_FILE}|joindre|envoyer|send|include|second\w*|deuxieme|autre|other|module|script)"
    rf"|\b{_FILE}\W+(?:\w+\W+){{0,3}}(?:oubli|forgot|manqu|missing)|\b(?:second\w*|deuxieme|autre|other)\W+{_FILE}"
    r"|\ben complement|\bin addition|\b(?:la suite d[eu]|the rest of)\b|\bpart(?:ie)? ?[2-9]\b"
    r"|\b(?:second\w*|deuxieme|2e|2nd) part"
)
_REPLACES = re.compile(
    r"\b(?:(?:nouvelle|bonne|derniere|new|right|correct|final|latest) version"
    r"|version (?:finale|definitive)"
    r"|corrig|corrected|fixed|remplac|replac|instead|a la place|pas (?:tenir )?compte"
    r"|ignor|disregard|mauvais|wrong)"
)
_SENDS_WORK = re.compile(
    r"\b(tp\d*|td\d*|dm|devoir|rendu|script|programme?|code|notebook|homework|assignment|lab"
    r"|our work|notre travail)\b"
)
_NUMBERED_ASSIGNMENT = re.compile(
    r" (?:t[pd]|dm|devoir|seance|semaine|lab|hw|homework|assignment|week)(?: no?)? (\d{1,2}) "
)
_ENCLOSED = re.compile(r"\b(ci.joints?|pieces? jointes?|pj|voici|attached|attachment|enclosed|here is)\b")
# With a path: the bare address of a site is a signature.
_LINK = re.compile(r"https?://[\w.:-]{3,100}/[^\s<>\"')\]]{3,200}")


def own_words(text: str) -> str:
    """The text above the signature and the messages that it quotes."""
    cuts = [match.start() for pattern in (_SIGNATURE, _QUOTED_FROM) if (match := pattern.search(text))]
    return re.sub(r"(?m)^>.*\n?", "", text[: min(cuts, default=None)])


def forwarded_inline(subject: str, text: str) -> Content | None:
    """The message that this one copies into its text, where it forwards rather than answers it."""
    sender = _QUOTED_FROM.search(text)
    if not sender or not (_FORWARD_SUBJECT.match(subject) or _FORWARD.search(text)):
        return None
    inner = Content(sender=next(iter(people(sender[1][:500])), None), plain=text[sender.end() :])
    for field, value in _QUOTED_FIELD.findall(inner.plain[:1500]):
        (inner.cc if field.lower().startswith("c") else inner.to).extend(people(value))
    return inner


def says_stripped(text: str) -> bool:
    return _STRIPPED.search(fold(text[:5000] + "\n" + text[-5000:])) is not None


def says_forgotten(text: str) -> bool:
    """Whether it brings a file that was left out or a further part, rather than a new version."""
    folded = fold(text[:3000])
    return _FORGOTTEN.search(folded) is not None and not says_replaces(text)


def says_replaces(text: str) -> bool:
    return _REPLACES.search(fold(text[:3000])) is not None


def says_work_enclosed(text: str) -> bool:
    folded = fold(text[:3000])
    return bool(_SENDS_WORK.search(folded) and _ENCLOSED.search(folded))


def topic(subject: str) -> str:
    """The subject of the thread."""
    return re.sub(r"^(\s*(re|fwd?|tr)\s*:)*", "", subject.lower()).strip()


def numbered_assignment(subject: str) -> str:
    """The 3 of `TP n°3` or `Lab 03`, or nothing."""
    found = _NUMBERED_ASSIGNMENT.search(spelling(subject))
    return found[1] if found else ""


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether `text` mentions one of `names`, all as `spelling` gives them. A long name also matches with
    other spacing, as in `k-means`.
    """
    run_in = text.replace(" ", "")
    return any(
        name.strip()
        and (name in text or (name[7:] and not name[-2].isdigit() and name.replace(" ", "") in run_in))
        for name in names
    )


def link_in(text: str) -> str:
    """The first link, but for those that mail programs add to advertise themselves."""
    return next(
        (
            link
            for link in _LINK.findall(text)
            if not re.search(r"//(aka\.ms|go\.microsoft|www\.avast)", link)
        ),
        "",
    )
