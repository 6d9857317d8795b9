"""What an exercise's English or French words ask for, or leave open. They only ever lead to a review."""

import re

from msgspec import Struct

from grader.course.spec import Criterion, Exercise
from grader.model.messages import Text


def _starts(*words: str) -> re.Pattern[str]:
    """Finds a word that begins like one of these, in prose or in a name such as `first_max`."""
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(words)})", re.IGNORECASE)


_COPY = _starts("cop[iy]|clon")
_IN_PLACE = _starts("(in|en|sur)[- ]place|modif|mutat")
_CHANGE = _starts(
    r"((update|remove|delete|append|insert|pop)s?|à jour|(retir|supprim|enl[eè]v|ajout|ins[eèé]r)e[rz]?)\b"
)
_INDEX = _starts("index|indice|position")
_COLLECTION = _starts(
    r"(all|tous|toutes)\b|distinct|unique|diff[ée]rent|commun|common|in both|divis(or|eur)s|fact(or|eur)s",
    "roots|racines|solutions|subsets|sous-ensembles|permutations|combin|anagram|neighbo|voisin",
)
_ANY_ORDER = _starts(
    "any order|order (does not|doesn.t) matter",
    "n.importe quel ordre|ordre (quelconque|n.importe|n.a pas d.importance)",
)
_ORDER = _starts(
    "order|sort|(in|de)creas|(a|de)scend|alphab|lexico|first|last|smalle|large|bigge|lowe|highe|then|revers",
    r"ordr|ordonn|tri([ée]|\b)|(dé)?croiss|premi|derni|plus (petit|grand)|puis\b|invers|keep|gard|conserv",
    "move|shift|rotat|swap|arrang|merg|before|after|déplac|décal|échang|fusion|avant|après",
    r"\[[^][]*,",  # an example shows one
)
_TIE_RULE = _starts(
    r"tie[sd]?\b|first|last|earl|late[rs]|(left|right)most|equal|same|stable|alphab|lexico|several|multiple",
    r"more than one|strict|origin|appear|half|halves|even\b|banker|round\(|(?<=`)round",
    r"premi[eè]r|derni[eè]r|[ée]ga(l|ux)|ex.(æ|ae)quo|m[êe]me|plusieurs|appar[ai]|demi|moiti[ée]|paire?\b",
)


class Wording(Struct, frozen=True):
    """Of one function."""

    asks_for_copy: bool
    says_in_place: bool
    speaks_of_change: bool  # with a verb such as "remove", which may also be about the result
    leaves_order: bool  # it asks for a collection, and for no order
    leaves_index: bool  # it asks for an index, and not for which of several


def wording_of(exercise: Exercise, criterion: Criterion, name: str) -> Wording:
    """With several functions, the statement may be about another."""
    doc = exercise.functions[name].doc
    own = _joined(doc) if doc and len(exercise.functions) > 1 else _joined(doc, exercise.statement)
    is_unordered = _COLLECTION.search(own) and not _ORDER.search(_all_words(exercise, criterion))
    return Wording(
        bool(_COPY.search(own)),
        bool(_IN_PLACE.search(own)),
        bool(_CHANGE.search(own)),
        bool(is_unordered or _ANY_ORDER.search(own)),
        bool(_INDEX.search(own)) and leaves_ties(exercise, criterion),
    )


def leaves_ties(exercise: Exercise, criterion: Criterion) -> bool:
    """Whether nothing that students read could say how to break a tie."""
    return not _TIE_RULE.search(_all_words(exercise, criterion))


def _all_words(exercise: Exercise, criterion: Criterion) -> str:
    methods = (pair for each in exercise.classes.values() for pair in each.methods.items())
    named = (f"{name} {_joined(each.doc)}" for name, each in (*exercise.definitions.items(), *methods))
    return " ".join((_joined(exercise.title, exercise.statement, criterion.title), *named))


def _joined(*texts: Text | None) -> str:
    return " ".join(f"{text.en} {text.fr}" for text in texts if text)
