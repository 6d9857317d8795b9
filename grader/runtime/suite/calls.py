"""Logs what a test asks of the student's code, in the form of a short program."""

import re
import reprlib
from collections import Counter, deque
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.model.operators import OPERATORS
from grader.runtime.objects.proxies import Keywords, is_proxy

MOST_CALLS = 12  # the last ones are kept

_TEMPLATES = {
    **OPERATORS,
    "__hash__": "hash({self})",
    "construct": OPERATORS["__call__"],
    "str": OPERATORS["__str__"],
    "repr": OPERATORS["__repr__"],
}


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x\w+| id='\d+'", "", text)


class CallLog(reprlib.Repr):
    """The log. Its `repr` is brief, and refers to the student's objects by name rather than call
    their code.
    """

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdict = self.maxdeque = 20
        self.maxlevel, self.maxstring, self.maxother, self.maxlong = 4, 160, 80, 60
        self.lines: deque[str] = deque(maxlen=MOST_CALLS)
        self.results: deque[object] = deque(maxlen=MOST_CALLS)
        self._labels: dict[int, str] = {}
        self._made: Counter[str] = Counter()

    def clear(self) -> None:
        self.lines.clear()
        self.results.clear()
        self._made.clear()

    def repr1(self, x: Any, level: int) -> str:
        if is_proxy(x):
            return self._labels.get(id(x)) or (x.__name__ if isinstance(x, type) else f"<{type(x).__name__}>")
        if type(x) is FunctionType:
            return "lambda …" if x.__name__ == "<lambda>" else x.__name__
        return without_addresses(super().repr1(x, level))

    def expression(self, operation: str, arguments: tuple[Any, ...]) -> str | None:
        """The operation as a Python expression, or None if it is not worth showing.

        Call this before the operation, which may change its arguments.
        """
        keywords: Keywords = ()
        match operation, arguments:
            case "getattr", (owner, name):
                return name if isinstance(owner, ModuleType) else f"{self.repr(owner)}.{name}"
            case "setattr", (owner, name, value):
                return f"{self.repr(owner)}.{name} = {self.repr(value)}"
            case "method", (_, operation, target, rest, keywords):
                arguments = (target, *rest)
            case "construct", (target, rest, keywords):
                arguments = (target, *rest)
            case _ if operation not in _TEMPLATES:
                return None
        own, *given = [
            *map(self.repr, arguments),
            *(f"{key}={self.repr(value)}" for key, value in keywords),
        ]
        template = _TEMPLATES.get(operation, "{self}.{name}({all})")
        return template.format(*given, "", "", self=own, all=", ".join(given), name=operation)

    def name(self, value: object, label: str) -> None:
        if is_proxy(value) and (id(value) not in self._labels or isinstance(value, MethodType)):
            self._labels[id(value)] = label

    def returned(self, operation: str, expression: str, result: object) -> None:
        if is_proxy(result) and operation == "getattr":
            return self.name(result, expression)
        self.results.append(result)
        if is_proxy(result) and id(result) not in self._labels:
            name = type(result).__name__.lower()
            self._made[name] += 1
            self.name(result, label := f"{name}{self._made[name]}")
            return self.lines.append(f"{label} = {expression}")
        return self.lines.append(expression if result is None else f"{expression}  # {self.repr(result)}")

    def raised(self, expression: str, error: BaseException) -> None:
        is_ours = not isinstance(error, Exception | SystemExit)
        self.lines.append(expression if is_ours else f"{expression}  # {type(error).__name__}")
