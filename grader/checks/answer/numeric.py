"""How a numeric answer is read, and when it agrees with the expected one. See docs/reference/answers.md."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from grader.checks.answer.arithmetic import Real, evaluate, parse, plain_notation
from grader.checks.answer.kind import Fault, Kind
from grader.checks.answer.typed import (
    PLUS_OR_MINUS,
    Typed,
    UnreadableError,
    as_text,
    excerpt,
    items,
    named_items,
)
from grader.model.messages import Message, say
from grader.model.text import fold

_DECIMAL = re.compile(
    r"([-+]?(?:[0-9]{1,30}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:e[-+]?[0-9]{1,2})?) ?(%?)"
)
_SIMPLE = re.compile(
    r"(-?[0-9]{1,15})(?:[.,]([0-9]{1,15})|/([1-9][0-9]{0,15}))?"
)  # the common case, which skips the parser
# Thousands. One comma or point alone is a decimal mark.
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?![.,][0-9]{3}$)([ ,.'’_])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_NAME = re.compile(r"(?!sqrt)[^\W\d](?:[\w'’\u0300-\u036f]| (?=[^\W\d]))*(\(.*\)|\[.*\])?")  # `P(X = 1)`
_EQUALS = re.compile(r"(?:=>|->|[=≈~→]|(?<![\d ]) ?:| o[ru] )(?![^(\[]*[)\]])")  # outside brackets
_SMALL_NUMBERS = {
    word: str(number)
    for words in (
        "zero one two three four five six seven eight nine ten",
        "aucun un deux trois quatre cinq six sept huit neuf dix",
        "aucune une",
    )
    for number, word in enumerate(words.split())
}
_INFINITY = re.compile(r"\+?\.?(inf|infini|infinie|infinite|infinity)")
_ONE_BOUND = re.compile(r"([^<>≤≥]+?) ?([<>]=?|[≤≥]) ?([^<>≤≥]+)")  # `x ≥ 2`
_RESTATED = re.compile(r"(.*[\d%]) \([=≈~]? ?(-?[\d.,]+(?: ?/ ?\d+)?(?: ?%)?)\)")  # `5/14 (35,7 %)`
_UNIT = re.compile(r"(?<=[\w)%]) \(?(bits?|(?!sqrt|infini)[^\W\d]{4,})( [^\W\d]+){0,2}\)?$", re.IGNORECASE)
_IN_WORDS = {
    r"(?<=\d) ?(per ?cent|pour ?cents?)\b": " %",
    r"(?<=\d) (sur|out of|over) (?=\d)": "/",
    r"(?<=\d) (thousand|mille|milliers?)\b": "×10^3",
    r"(?<=\d) millions?\b": "×10^6",
    r"(?<=\d) (billion|milliards?)\b": "×10^9",
    r" (squared|au carré)\b": "^2",
    r"^(minus|moins) ": "-",
    r"^(-?)(\d+) (\d\d?/\d+)$": r"\1(\2+\3)",  # 12 1/2
    r"(, )?\b((soit )?env(iron|\.)|soit|about|around|approx(imately|\.)?|i\.e\.) (?=[-\d])": "≈ ",
    r"(?<=\d)(\.\.\.|…)": "",
    r"(?<=,\d)(\d*)\.(?=10\^)": r"\1×",  # the French 1,4.10^-3
}
_LARGEST_COUNT = 100  # of things that are counted by hand
_NOISE = 1e-9  # relative; far above floating-point error and far below any rounding


@dataclass(frozen=True)
class Quantity:
    value: Real
    last: int | None = None  # the power of ten of the last digit typed; None for a fraction or a calculation
    restated: tuple["Quantity", ...] = ()  # the other sides of `3/14 = 0.214`

    @property
    def digits(self) -> int:
        """How many significant digits were typed. A calculation is as good as three."""
        return 3 if self.last is None or not self.value else _magnitude(self.value) - self.last + 1

    def is_miscount(self, expected: Real) -> bool:
        """Whether this two-digit rounding is also what counting one too many or too few would give.

        For 23/20, `1.2` may be 1.15 rounded, but it is also 24/20. Nothing tells them apart, and the sheet
        asks for three digits.
        """
        if self.digits > 2 or self.restated or math.isinf(expected) or not self.agrees(expected):
            return False
        exact = Fraction(expected).limit_denominator(_LARGEST_COUNT)
        gap = abs(float(self.value) - float(exact))
        return math.isclose(exact, expected) and math.isclose(gap * exact.denominator, 1)

    def passes(self, expected: Real, *, chained: bool = False) -> bool:
        return self.agrees(expected, chained=chained) and not self.is_miscount(expected)

    def agrees(self, expected: Real, *, chained: bool = False) -> bool:
        """Whether it matches `expected`. `chained` allows for intermediate results rounded to
        three decimals.
        """
        if any(other.agrees(expected, chained=chained) for other in self.restated):
            return True
        value, expected = float(self.value), float(expected)
        if math.isinf(expected) or math.isinf(value):
            return value == expected
        gap = abs(value - expected)
        # A rounding error in a calculation that gives zero is far above the charge of an electron.
        if not expected or (not value and 1e-18 < abs(expected) < 1e-12):
            return gap < 1e-12
        # Use the magnitude of the smaller number, or 0.1 would pass as a rounding of 0.095.
        magnitude = _magnitude(min(abs(expected), abs(value) or math.inf))
        unit = 10.0 ** (magnitude + 1 - min(3, max(2, self.digits)))
        if gap <= unit / 2 * (1 + _NOISE):
            return True
        cut_short = self.digits >= 3 and abs(value) < abs(expected)
        if self.last is not None and cut_short and gap < min(unit, 10.0**self.last) * (1 - _NOISE):
            return True
        if self.last == -3:
            return chained and gap < (0.001 * (1 - _NOISE) if self.digits > 1 else 0.0005)
        return chained and gap < min(0.001, abs(expected) / 100)


def _magnitude(value: Real) -> int:
    return math.floor(math.log10(abs(float(value))) + 1e-12)


def read_quantity(typed: Typed) -> Quantity:
    if isinstance(typed, str) and (match := _SIMPLE.fullmatch(typed)):
        whole, decimals, denominator = match.groups()
        if decimals:
            return Quantity(Fraction(int(whole + decimals), 10 ** len(decimals)), -len(decimals))
        return Quantity(Fraction(int(whole), int(denominator))) if denominator else Quantity(int(whole), 0)
    text = plain_notation(" ".join(as_text(typed, limit=400).split()))
    if text[:1] + text[-1:] == "[]":
        text = text[1:-1].strip()
    for words, sign in _IN_WORDS.items():
        text = re.sub(words, sign, text, flags=re.IGNORECASE)
    if match := _RESTATED.fullmatch(text):
        text = f"{match[1]} = {match[2]}"
    sides = [side.strip() for side in _EQUALS.split(text) if side.strip()]
    if len(sides) > 1 and _NAME.fullmatch(sides[0]) and not re.search(" o[ru] ", text):
        sides.pop(0)
    first, *others = [_read_side(side) for side in sides or [text]]
    for other in others:
        if not other.agrees(first.value) and not first.agrees(other.value):
            raise UnreadableError("unreadable.unequal", text=excerpt(text))
    return Quantity(first.value, first.last, tuple(others)) if others else first


def without_unit(text: str) -> str:
    """Removes a trailing unit, as in `5 apples` or `n hidden cells`."""
    return _UNIT.sub("", text)


def _read_side(text: str) -> Quantity:
    text = without_unit(text)
    source = _SMALL_NUMBERS.get(fold(text), text.lower())
    source = (
        re.sub(r"(?<=\d) ?[x×*·] ?10(?:\^|\*\*)\(?(-?\d+)\)?$", r"e\1", source) if "/" not in text else source
    )
    if match := _GROUPED.fullmatch(source):
        source = source.replace(match[1], "")
    if match := _DECIMAL.fullmatch(source):
        decimal = Decimal(match[1].replace(",", "."))
        last = int(decimal.as_tuple().exponent)
        if match[2]:
            return Quantity(Fraction(decimal) / 100, last - 2)
        return Quantity(Fraction(decimal) if last else int(decimal), last)
    value = math.inf if _INFINITY.fullmatch(source) else evaluate(parse(text))
    if math.isnan(value):
        raise UnreadableError("unreadable.no-value", text=excerpt(text))
    return Quantity(value)


def read_exact(typed: Typed) -> Fraction | int:
    """Reads a finite number exactly, with no allowance for rounding."""
    value = read_quantity(typed).value
    if math.isinf(value):
        raise UnreadableError("unreadable.no-value", text=excerpt(as_text(typed)))
    return Fraction(value) if isinstance(value, float) else value


def write_number(value: Real) -> str:
    """Writes a number exactly if that is short, and otherwise to four significant digits."""
    rounded = f"{float(value):.4g}"
    if math.isfinite(value) and value == int(value):
        return str(int(value))
    if isinstance(value, Fraction) and Fraction(rounded) != value and value.denominator < 1000:
        return str(value)
    return rounded


@dataclass(frozen=True)
class Number(Kind[Quantity, Real]):
    rate: bool = False  # it lies between 0 and 1
    chained: bool = False  # it is usually computed from rounded results

    def form(self) -> Message:
        return say("form.rate" if self.rate else "form.number")

    def read(self, typed: Typed) -> Quantity:
        return read_quantity(typed)

    def fault(self, given: Quantity, expected: Real) -> Fault | None:
        if given.passes(expected, chained=self.chained):
            return None
        if self.rate and not 0 <= given.value <= 1:
            return Fault(say("wrong.not-rate"))
        # Any one-digit decimal gets this message, close or not, so that it gives no clue.
        is_short = (given.digits < 2 and given.last) or given.is_miscount(expected)
        return Fault(say("wrong.short" if is_short else "wrong.number"))

    def is_exactly(self, given: Quantity, value: Real) -> bool:
        return given.digits < 3 and not given.restated and math.isclose(given.value, value)

    def write(self, expected: Real) -> str:
        return write_number(expected)


@dataclass(frozen=True)
class Count(Kind[Sequence[Real], int | tuple[int, int]]):
    """A whole number, exactly; or anything within an expected pair of bounds."""

    def form(self) -> Message:
        return say("form.count")

    def read(self, typed: Typed) -> Sequence[Real]:
        """The possible readings. `12,000` has two, which are too far apart to be used as two guesses."""
        text = re.sub(r"(?i)^(\w ?)?(≥|⩾|>=|at least|au moins) ?", "", as_text(typed))
        grouped = re.fullmatch(r"[1-9][0-9]{0,2}[,.][0-9]{3}", text)
        return [read_quantity(text).value, *([int(re.sub(r"\D", "", text))] if grouped else [])]

    def fault(self, given: Sequence[Real], expected: int | tuple[int, int]) -> Fault | None:
        low, high = expected if isinstance(expected, tuple) else (expected, expected)
        return None if any(low <= value <= high for value in given) else Fault(say("wrong.number"))

    def write(self, expected: int | tuple[int, int]) -> str:
        return str(expected[1] if isinstance(expected, tuple) else expected)


@dataclass(frozen=True)
class Numbers(Kind[Sequence[Quantity], Sequence[Real]]):
    """A list in a stated order. Each right item earns its share."""

    names: tuple[str, ...] = ()  # of the items; none if their number is part of the answer
    chained: bool = False

    def form(self) -> Message:
        return say("form.named-numbers", names="; ".join(self.names)) if self.names else say("form.numbers")

    def read(self, typed: Typed) -> Sequence[Quantity]:
        if isinstance(typed, str) and (both := PLUS_OR_MINUS.match(typed.strip("[] "))):
            return [read_quantity(f"{both[1]}{sign}{both[2]}") for sign in "-+"]
        listed = named_items(typed, self.names) if self.names else items(typed, _plausible_size(typed))
        return [read_quantity(item) for item in listed]

    def fault(self, given: Sequence[Quantity], expected: Sequence[Real]) -> Fault | None:
        right = [q.passes(value, chained=self.chained) for q, value in zip(given, expected, strict=False)]
        credit = sum(right) / max(len(given), len(expected), 1)
        if len(given) != len(expected):
            if self.names:
                return Fault(say("wrong.size", given=len(given), wanted=len(expected)), credit)
            return Fault(say("wrong.open-size", given=len(given)), credit)
        if all(right):
            return None
        if not any(right):
            return Fault(say("wrong.all-items"))
        places = tuple(i + 1 for i, is_right in enumerate(right) if not is_right)
        return Fault(say("wrong.items", places=places, count=len(places), size=len(right)), credit)

    def is_exactly(self, given: Sequence[Quantity], value: Sequence[Real]) -> bool:
        pairs = zip(given, value, strict=False)
        return len(given) == len(value) and all(q.digits < 3 and math.isclose(q.value, v) for q, v in pairs)

    def write(self, expected: Sequence[Real]) -> str:
        return f"[{', '.join(map(write_number, expected))}]"

    def is_like(self, drawn: Sequence[Real], model: Sequence[Real]) -> bool:
        return len(drawn) == len(model)


def _plausible_size(typed: Typed) -> int | None:
    """For a list of unknown size, 0 if the text is ambiguous, as `0,3,0,6` is, so that no reading by count
    fits it.
    """
    return 0 if isinstance(typed, str) and re.search(r"(?<![\d/.])0,\d", typed) else None


@dataclass(frozen=True)
class Interval(Numbers):
    """Two bounds, or `centre ± radius`. Both must be right."""

    chained: bool = True

    def form(self) -> Message:
        return say("form.interval")

    def read(self, typed: Typed) -> Sequence[Quantity]:
        if isinstance(typed, str):
            as_text(typed)  # raises if it is too long
            typed = re.sub(rf"^{_NAME.pattern} ?[=∈:] ?(?![^;]*=)", "", plain_notation(typed))
            if found := _ONE_BOUND.fullmatch(typed):
                left, sign, right = found.groups()
                bound, is_upper = (right, sign[0] in "<≤") if left.isidentifier() else (left, sign[0] in ">≥")
                typed = f"-inf ; {bound}" if is_upper else f"{bound} ; inf"
            if both := PLUS_OR_MINUS.match(as_text(typed).strip("[] ")):
                centre, radius = map(read_quantity, both.groups())
                return [Quantity(centre.value + sign * radius.value, radius.last) for sign in (-1, 1)]
            typed = re.sub(r"(?i)^(between|entre|from|de) ", "", typed)
            typed = re.sub(r"(?<=[\d%])( to | à | ?(<=?|≤) ?[^\W\d]\w* ?(<=?|≤) ?)(?=[-\d])", " ; ", typed)
            typed = re.sub(r"^\]|\[$", lambda m: "[" if m[0] == "]" else "]", typed.strip())
        bounds = items(typed, 2)
        if len(bounds) != 2:
            raise UnreadableError("unreadable.bounds")
        return [read_quantity(bound) for bound in bounds]

    def fault(self, given: Sequence[Quantity], expected: Sequence[Real]) -> Fault | None:
        low, high = (q.passes(value, chained=self.chained) for q, value in zip(given, expected, strict=True))
        if low and high:
            return None
        return Fault(say("wrong.upper" if low else "wrong.lower" if high else "wrong.bounds"))
