"""Telling people's names from other words, without a list of names."""

import re
from dataclasses import dataclass

from grader.checks.form.vocabulary import wording, words
from grader.model.text import fold

_BETWEEN_NAMES = re.compile(r"[,&+/()]| (?:et|and|avec|with) ", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]++(?:['-][^\W\d_]++)*+")
_BREAK = re.compile(r"[ ,(]+")
_LONGEST_NAME = 6  # words
_LONGEST_LINE = 40  # words, beyond which a line is not searched for names inside it


@dataclass(frozen=True)
class Context:
    title: frozenset[str]  # the folded words of the exercise's title, which are nobody's name
    statement: frozenset[str]  # those of its statement, which seldom are
    people: frozenset[str]  # those of the students' names, where intake knows them


def split_names(text: str, context: Context) -> tuple[str, int]:
    """What is left of `text` without the names in it, and their number."""
    if count := count_names(text, context):
        return "", count
    cuts = [(0, 0), *(m.span() for m in _BREAK.finditer(text)), (len(text), len(text))]
    if len(cuts) > _LONGEST_LINE:
        return text, 0
    for index, (before, start) in enumerate(cuts):
        for end, after in reversed(cuts[index + 1 : index + 2 * _LONGEST_NAME]):
            run = text[start:end]
            found = _NAME_WORD.findall(run)
            # Within other text, it takes a first name and a surname to make a person.
            if len(found) > 1 and all(_is_proper(word, context) for word in (*found[:2], found[-1])):
                count = count_names(run, context)
                if count and (count > 1 or start or text[end:after].strip()):
                    return f"{text[:before]} {text[after:]}", count
    return text, 0


def is_lone_name(text: str, context: Context) -> bool:
    """A capitalised word that means nothing here, such as a first name."""
    word = text.strip(" ,.")
    return word.isalpha() and word.istitle() and _is_proper(word, context)


def count_names(text: str, context: Context, expected: bool = False) -> int:
    """How many people `text` lists, or 0 if it holds anything else. If `expected`, one word is enough."""
    people = [found for part in _BETWEEN_NAMES.split(f" {text} ") if (found := _NAME_WORD.findall(part))]
    everyone = [word for name in people for word in name if not wording("particle").fullmatch(word)]
    if everyone and all(context.people.issuperset(words(fold(word))) for word in everyone):
        return len(people)
    if len(everyone) < (1 if expected else 2) or any(len(name) > _LONGEST_NAME for name in people):
        return 0
    if any(_is_no_name(word, context) for word in everyone):
        return 0
    if all(word[0].isupper() or "'" in word for word in everyone):
        # A surname may be an ordinary word (Petit, Young), but not a whole name.
        plausible = all(any(_is_proper(word, context) for word in name) for name in people)
    else:
        plausible = all(_is_lower_case_name(name, len(people) > 1, context) for name in people)
    return len(people) if plausible else 0


def _is_lower_case_name(name: list[str], in_a_list: bool, context: Context) -> bool:
    ordinary = [_is_ordinary(word, context) for word in name]
    if len(name) > 3 or any(map(wording("function-word").fullmatch, name)):
        return False
    return not any(ordinary[:1] if in_a_list else ordinary)


def _is_proper(word: str, context: Context) -> bool:
    if fold(word) in context.people:
        return True
    acronym = word.isupper() and len(word) in (2, 3)
    return word[0].isupper() and not acronym and not _is_ordinary(word, context)


def _is_ordinary(word: str, context: Context) -> bool:
    return len(word) > 1 and all(
        part in context.statement or wording("common-word").fullmatch(part) or _is_no_name(part, context)
        for part in words(fold(word))
    )


def _is_no_name(word: str, context: Context) -> bool:
    return (len(word) > 3 and fold(word) in context.title) or bool(wording("not-a-person").fullmatch(word))
