"""Reads what an opening comment says: title, purpose, authors and date.

Dates, people and administrative details are taken out of each line. What remains is about the subject: its
first phrase is the title, and the rest the purpose. Names of people are recognised without a list of names.
"""

import re

from msgspec import Struct

from grader.checks.form.checklist import Seen
from grader.checks.form.vocabulary import content_words, wording, words
from grader.model.text import fold

_BETWEEN_NAMES = re.compile(r"[,&+/()]| (?:et|and|avec|with) ", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]++(?:['-][^\W\d_]++)*+")
_BREAK = re.compile(r"[ ,(]+")
_LOGIN = re.compile(r"[a-z][a-z._-]{3,20}[0-9]{1,4}|[A-Za-z]{0,3}[0-9]{6,12}")
_LONGEST_NAME = 6  # words
_LONGEST_LINE = 40  # words, beyond which a line is not searched for names inside it


class KnownWords(Struct, frozen=True):
    title: frozenset[str]  # the folded words of the exercise's title, which are nobody's name
    statement: frozenset[str]  # those of its statement, which seldom are
    people: frozenset[str]  # those of the students' names, where intake knows them


def split_names(text: str, known: KnownWords) -> tuple[str, int]:
    """What is left of `text` without the names in it, and their number."""
    if count := count_names(text, known):
        return "", count
    cuts = [(0, 0), *(m.span() for m in _BREAK.finditer(text)), (len(text), len(text))]
    if len(cuts) > _LONGEST_LINE:
        return text, 0
    for index, (before, start) in enumerate(cuts):
        for end, after in reversed(cuts[index + 1 : index + 2 * _LONGEST_NAME]):
            run = text[start:end]
            found = _NAME_WORD.findall(run)
            # Within other text, it takes a first name and a surname to make a person.
            if len(found) > 1 and all(_is_proper(word, known) for word in (*found[:2], found[-1])):
                count = count_names(run, known)
                if count and (count > 1 or start or text[end:after].strip()):
                    return f"{text[:before]} {text[after:]}", count
    return text, 0


def is_lone_name(text: str, known: KnownWords) -> bool:
    """Whether the text is one capitalised word with no meaning here, such as a first name."""
    word = text.strip(" ,.")
    return word.isalpha() and word.istitle() and _is_proper(word, known)


def count_names(text: str, known: KnownWords, expected: bool = False) -> int:
    """How many people `text` lists, or 0 if it holds anything else. If `expected`, one word is enough."""
    people = [found for part in _BETWEEN_NAMES.split(f" {text} ") if (found := _NAME_WORD.findall(part))]
    everyone = [word for name in people for word in name if not wording("particle").fullmatch(word)]
    if everyone and all(known.people.issuperset(words(fold(word))) for word in everyone):
        return len(people)
    if len(everyone) < (1 if expected else 2) or any(len(name) > _LONGEST_NAME for name in people):
        return 0
    if any(_is_no_name(word, known) for word in everyone):
        return 0
    if all(word[0].isupper() or "'" in word for word in everyone):
        # A surname may be an ordinary word (Petit, Young), but not a whole name.
        plausible = all(any(_is_proper(word, known) for word in name) for name in people)
    else:
        plausible = all(_is_lower_case_name(name, len(people) > 1, known) for name in people)
    return len(people) if plausible else 0


def _is_lower_case_name(name: list[str], in_a_list: bool, known: KnownWords) -> bool:
    ordinary = [_is_ordinary(word, known) for word in name]
    if len(name) > 3 or any(map(wording("function-word").fullmatch, name)):
        return False
    return not any(ordinary[:1] if in_a_list else ordinary)


def _is_proper(word: str, known: KnownWords) -> bool:
    if fold(word) in known.people:
        return True
    acronym = word.isupper() and len(word) in (2, 3)
    return word[0].isupper() and not acronym and not _is_ordinary(word, known)


def _is_ordinary(word: str, known: KnownWords) -> bool:
    return len(word) > 1 and all(
        part in known.statement or wording("common-word").fullmatch(part) or _is_no_name(part, known)
        for part in words(fold(word))
    )


def _is_no_name(word: str, known: KnownWords) -> bool:
    return (len(word) > 3 and fold(word) in known.title) or bool(wording("not-a-person").fullmatch(word))


_SEPARATOR = re.compile(r" [-|•·]{1,3} | / (?=[^/:]{1,30}:)|(?<=[^\W\d_]{2})\. | ?[|;] ?")
_LABEL = re.compile(r"[@:](\w++) ?:? ?|([^:=]{1,40}+)[:=] ?")
_LEADER = re.compile(r" ?\.{4,}+ ?")
_PHRASE_END = re.compile(r"[,(]| / ")
_TOPICS = ("title", "purpose", "authors", "date", "name", "detail")
_LONG_TITLE = 5  # content words from which one line can be both a title and a purpose


class _Parts(Struct):
    found: set[str] = set()  # the items that are there for certain
    subject: list[list[str]] = []  # the other phrases, folded, line by line
    names: set[int] = set()  # the lines of `subject` that look like one person's name
    awaited: str = ""  # the topic of a label whose value is on the next line


def read_heading(comment: str, known: KnownWords) -> dict[str, Seen]:
    parts = _Parts()
    for line in comment.splitlines():
        _read_line(_without_accents(line), parts, known)
    # A first line in Title Case looks like a name. It is the title if the authors are given elsewhere.
    if 1 not in parts.names and ("authors" in parts.found or len(parts.names) > 1):
        parts.names.discard(0)
    lines = [line for index, line in enumerate(parts.subject) if index not in parts.names]
    title, purpose = _title_and_purpose(lines)
    if title is Seen.NO and purpose is Seen.YES and {0, 1} <= parts.names:
        title = Seen.UNSURE
    first, _, rest = _without_accents(comment).partition("\n")
    signed = any(_label(line)[0] == "authors" for line in rest.splitlines())
    if signed and not _label(first)[0] and not lines and content_words(wording("dated").sub("", fold(first))):
        title = Seen.YES if "purpose" in parts.found and "@" not in first else title
    return {
        "title": Seen.YES if "title" in parts.found or (lines and "purpose" in parts.found) else title,
        "purpose": Seen.YES if "purpose" in parts.found else purpose,
        "authors": Seen.of(
            "authors" in parts.found or parts.names,
            unsure=_may_hold_a_name(lines, known)
            or any(_is_login(line, known) for line in comment.splitlines()),
        ),
        "date": Seen.of("date" in parts.found, unsure=wording("partial-date").search(comment)),
    }


def _may_hold_a_name(lines: list[list[str]], known: KnownWords) -> bool:
    """Whether a title begins or ends with two words that mean nothing here, as a name in lower case would."""
    titles = (phrase for line in lines for phrase in line if not wording("sentence").search(phrase))
    ends = (pair for said in map(words, titles) if len(said) > 2 for pair in (said[:2], said[-2:]))
    return any(all(len(w) > 2 and w.isalpha() and not _is_ordinary(w, known) for w in pair) for pair in ends)


def _is_login(line: str, known: KnownWords) -> bool:
    """Whether the line is a login, a student number, or a name in a script that has no capitals."""
    word = line.strip()
    has_no_case = word.replace(" ", "").isalpha() and word.lower() == word.upper() and len(word) <= 20
    return has_no_case or bool(_LOGIN.fullmatch(word) and not _is_ordinary(word.rstrip("0123456789"), known))


def _without_accents(line: str) -> str:
    return "".join(c if c.isascii() else fold(c).upper() if c.isupper() else fold(c) for c in line)


def _read_line(line: str, parts: _Parts, known: KnownWords) -> None:
    for item, name in (("date", "dated"), ("authors", "address")):
        line, count = wording(name).subn(" | ", line)
        if count:
            parts.found.add(item)
            parts.awaited = ""
    if wording("code").match(line):
        return
    line = wording("inline-label").sub(r" | \g<0>", _LEADER.sub(" : ", line))
    phrases: list[str] = []
    for piece in filter(words, _SEPARATOR.split(line)):
        label, text = _label(piece.strip(" ,"))
        topic = label or parts.awaited
        parts.awaited = "" if words(text) else topic
        if words(text) and not wording("blank-value").fullmatch(text.strip(" .")):
            phrases += _read_piece(topic, text, parts, known)
    # Under a labelled purpose, a line in lower case carries it on.
    if phrases and ("purpose" not in parts.found or line[0].isupper() or wording("coursework").match(line)):
        parts.subject.append(phrases)


def _label(piece: str) -> tuple[str, str]:
    match = _LABEL.match(piece)
    label = (match[1] or match[2] if match else piece).replace("(s)", "").strip(" *_")
    for topic in _TOPICS:
        if wording(f"{topic}-label").fullmatch(label):
            return topic, piece[match.end() :] if match else ""
    return "", piece


def _read_piece(topic: str, text: str, parts: _Parts, known: KnownWords) -> list[str]:
    """Notes the items that `text` gives, and returns its phrases about the subject."""
    if topic == "name":  # of the script, or of its author
        topic = "authors" if count_names(text, known, expected=True) else "title"
    if topic == "detail" and wording("this-script").match(text):
        topic = "purpose"
    if topic in ("title", "purpose", "authors") and any(map(str.isalpha, text)):
        parts.found.add(topic)
    if topic == "date" and (any(map(str.isdigit, text)) or wording("month").search(text)):
        parts.found.add(topic)
    if topic == "title":  # however long, it is not the purpose
        return ["title"]
    if topic not in ("", "date"):
        return []
    return [phrase for part in filter(words, text.split(":")) for phrase in _subject(part, parts, known)]


def _subject(text: str, parts: _Parts, known: KnownWords) -> list[str]:
    """The phrases of an unlabelled text, once the people in it have been noted."""
    signed = None if count_names(text, known) else wording("signed").search(text)
    # Inside a sentence, "by" also introduces a method: only a capital makes it a signature.
    names = (
        text[signed.end() :] if signed and (not signed.start() or not text[signed.end() :].islower()) else ""
    )
    if signed and (signed["surely"] or count_names(names, known, not signed.start())):
        parts.found.add("authors")
        text = text[: signed.start()]
    if not wording("sentence").search(text):
        text = wording("detail").sub(",", text)
    subject, count = split_names(text, known)
    if parts.subject and is_lone_name(subject, known):
        subject, count = "", count + 1
    if count > 1 or (count and subject):
        parts.found.add("authors")
    elif count:
        parts.names.add(len(parts.subject))
        parts.subject.append([fold(text)])
    subject = fold(subject).strip(" ,.()")
    if wording("off-subject").match(subject):
        return []
    return [phrase.strip() for phrase in _PHRASE_END.split(subject) if words(phrase)]


def _title_and_purpose(lines: list[list[str]]) -> tuple[Seen, Seen]:
    phrases = [(row, phrase) for row, line in enumerate(lines) for phrase in line]
    if not phrases:
        return Seen.NO, Seen.NO
    sizes = [len(content_words(wording("coursework").sub("", phrase))) for _, phrase in phrases]
    if any(size and wording("sentence").search(text) for size, (_, text) in zip(sizes, phrases, strict=True)):
        # A single sentence about the script is a purpose, not a title.
        alone = len(lines) == 1 and wording("about-script").search(phrases[0][1])
        return Seen.of(len(phrases) > 1 and not alone, unsure=not alone), Seen.YES
    # The title runs to the first phrase that names the subject, as in `Lab 3 - Sorting`.
    title = next((index for index, size in enumerate(sizes) if size), 0)
    row = phrases[title][0]
    below = sum(size for size, (other, _) in zip(sizes, phrases, strict=True) if other > row)
    beside = sum(sizes[title + 1 :]) - below
    # After a bare `Lab 3`, a long phrase tells the purpose, and one on its own line may well do.
    spare = sizes[title] + (1 + beside if row else 0) - _LONG_TITLE
    wordy = sum(len(words(phrase)) for other, phrase in phrases[title + 1 :] if other == row) >= _LONG_TITLE
    return Seen.YES, Seen.of(
        below >= 2 or beside >= 3 - wordy or (title and spare >= 0), unsure=beside == 2 or spare >= -(row > 0)
    )
