"""One end of the connection between two processes. Either may call the other while it waits for a result.

Every object that is not an immutable value has a number, by which both ends know it. The packet that first
mentions a number also defines it. A packet may come from hostile code, so reading one never runs code that it
names.
"""

import builtins
import dataclasses
import datetime
import inspect
import math
import operator
import sys
import threading
import types
from collections import defaultdict, deque
from collections.abc import Callable, Container
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import reduce
from itertools import count
from pathlib import PurePath
from types import BuiltinFunctionType, FunctionType, SimpleNamespace, TracebackType
from typing import Any, Literal, NoReturn

import msgspec

from grader.model import values
from grader.runtime.objects import containers, generics, proxies
from grader.runtime.objects.proxies import ClassOutline

_DATES = (datetime.date, datetime.time, datetime.datetime, datetime.timedelta)
_COPIED = {int, complex, Decimal, Fraction, *_DATES}
_ORDER, _ARITHMETIC = "eq ne lt le gt ge", "add sub mul truediv floordiv mod pow neg"
# Objects that tests compare with `is`, and that can do no harm at either end.
_SINGLETONS: list[object] = [
    *(NotImplemented, Ellipsis, inspect.Parameter.empty, dataclasses.MISSING),
    *(getattr(object, f"__{name}__") for name in f"{_ORDER} init repr str format hash".split()),
    *(getattr(operator, name) for name in f"{_ORDER} {_ARITHMETIC}".split()),
    *(abs, all, any, divmod, len, max, min, pow, round, sorted, sum),
    *(each for each in vars(math).values() if type(each) is BuiltinFunctionType),
]
_SINGLETON_NUMBERS = {id(each): number for number, each in enumerate(_SINGLETONS)}
_BUILT_FROM_PARTS: dict[str, Callable[[list[Any]], object]] = {
    "frozenset": frozenset,
    "range": lambda parts: range(*parts),
    "slice": lambda parts: slice(*parts),
    "hint": lambda parts: generics.built(*parts),
}


class Packet(msgspec.Struct, array_like=True):
    kind: Literal["call", "return", "raise"]
    body: Any = None
    notice: Any = None  # side information from the sender; its type depends on the end
    definitions: list[list[Any]] = []  # a number, a form, and what that form needs
    contents: list[tuple[int, list[Any]]] = []  # of the containers that are new or have changed
    dropped: list[int] = []  # containers that the sender has finished with


_decode_packet = msgspec.msgpack.Decoder(Packet).decode


class LinkEnd:
    """Subclasses decide what the other end may do (`perform`), and which objects it may name (`find`,
    `accepts`).
    """

    def __init__(
        self, exchange: Callable[[bytes], bytes], first: int, private: Container[str], common: Container[str]
    ) -> None:
        """`first` is 0 at one end and 1 at the other, so that their numbers differ.

        `private` modules exist at this end alone. `common` ones are the course's, and both ends have them.
        """
        self._exchange, self._private, self._common = exchange, private, common
        self._first, self._fresh = first, count(first, 2)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by `id`
        self._proxy_classes: dict[int, type] = {}
        self._copies = containers.Copies(self._objects)
        self._exported: dict[int, object] = {}  # by `id`: the objects that the other end has proxies for
        self._proxies: list[object] = []  # never dropped, so that an object always has the same proxy
        self._packet = Packet("return")
        self._unsent: list[int] = []
        self._refilling = 0
        self.used_surroundings = False  # such as files, which both ends may reach without a packet
        self.turn = threading.RLock()  # one thread speaks at a time

    # What subclasses decide

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> Any:
        raise NotImplementedError

    def find(self, module: str, name: str) -> Any:
        """The local object that the other end refers to by this name, or None if there is none."""
        found = sys.modules.get(module)
        return reduce(lambda owner, part: getattr(owner, "__dict__", {}).get(part), name.split("."), found)

    def accepts(self, found: object) -> bool:
        """Whether the other end may pass this object of ours, just by naming it."""
        return True

    def notice(self, error: BaseException | None) -> object:
        """What to tell the other end along with the next packet."""

    def take_notice(self, notice: Any) -> None:
        pass

    def cannot_cross(self, what: str) -> NoReturn:
        raise NotImplementedError

    def garbled(self, error: Exception) -> NoReturn:
        raise error

    # The conversation

    def ask(self, operation: str, /, *arguments: Any) -> Any:
        """Has the other end perform an operation, and meanwhile performs those that it asks for."""
        with self.turn:
            data = self._write("call", (operation, *arguments))
            while True:
                kind, body = self._read(self._exchange(data))
                if kind == "return":
                    return body
                if kind == "raise":
                    raise body
                data = self._reply(body)

    def answer(self, data: bytes) -> bytes:
        """Replies to a call that arrives while this end is not waiting for a result."""
        return self._reply(self._read(data)[1])

    def _reply(self, call: tuple[Any, ...]) -> bytes:
        try:
            return self._write("return", self.perform(call[0], call[1:]))
        except BaseException as error:
            return self._write("raise", error)

    def is_exported(self, value: object) -> bool:
        return id(value) in self._exported

    # Writing

    def _write(self, kind: Literal["call", "return", "raise"], body: Any) -> bytes:
        notice = self.notice(body if kind == "raise" else None)  # first, as it may itself ask something
        packet = self._packet
        try:
            if not self._refilling:  # a container that is half refilled has not really changed
                self._unsent += self._copies.changed()
            packet.body = self._encode(body)
            packet.notice = self._encode(notice)
            while self._unsent:
                items = self._copies.read(number := self._unsent.pop())
                packed = self._copies.is_packed(number)
                packet.contents.append((number, items if packed else [self._encode(item) for item in items]))
        except RecursionError:
            self.cannot_cross("a tuple nested hundreds deep")
        except values.TooLargeError:
            self.cannot_cross("a value of millions of items")
        if not self._refilling:
            for number in self._copies.unused():
                self._drop(number)
                packet.dropped.append(number)
        packet.kind, self._packet = kind, Packet("return")
        return msgspec.msgpack.encode(packet)

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is bool or kind is float or kind is bytes:
            return value
        if (kind is int and -(2**63) < value < 2**63) or (kind is str and value.isascii()):
            return value
        if kind is tuple or kind is frozenset:
            return [kind.__name__, *map(self._encode, value)]
        if (number := self._numbers.get(id(value))) is not None:
            if kind is not proxies.ProxyClass and issubclass(kind, type):
                self._export(value)  # so far it may have been sent only as some object's class
            return [number]
        if kind is str:
            return ["text", value.encode(errors="surrogatepass")]
        if kind is range or kind is slice:
            return [kind.__name__, *map(self._encode, (value.start, value.stop, value.step))]
        if id(value) in _SINGLETON_NUMBERS:
            return ["singleton", _SINGLETON_NUMBERS[id(value)]]
        if kind is TracebackType:
            return None
        if issubclass(kind, PurePath) and kind.__module__.startswith("pathlib"):
            return ["path", kind.__name__, self._encode(str(value))]
        if kind in _COPIED or _is_library_scalar(kind):
            return ["value", containers.pack(value)]
        if hint := generics.taken_apart(value):
            return ["hint", *map(self._encode, hint)]
        return [self._define(value)]

    def _define(self, value: Any) -> int:
        kind = type(value)
        if issubclass(kind, type):
            self._export(value)
            return self._define_class(value)
        if access := containers.BY_TYPE.get(kind):
            setting = (
                value.maxlen if kind is deque else value.default_factory if kind is defaultdict else None
            )
            return self._new(value, access, "container", kind.__name__, self._encode(setting))
        if access := containers.library_access(kind):
            is_array = access is containers.ARRAY
            if is_array and value.dtype.names:
                self.cannot_cross("a structured array")
            viewed = self._copies.viewed_by(value) if is_array else []
            number = self._new(value, None, "whole", containers.pack(value), *viewed)
            self._copies.add(number, access)
            self._copies.read(number)
            return number
        if self._is_record(kind):
            return self._new(value, containers.ATTRIBUTES, "record", self._define_class(kind))
        self._export(value)
        base = proxies.builtin_base(kind)
        content = self._encode(_content(value, base))
        access = containers.BY_TYPE.get(base)
        return self._new(value, access, "object", self._define_class(kind), content, self.public_name(value))

    def _define_class(self, cls: type) -> int:
        if (number := self._numbers.get(id(cls))) is not None:
            return number
        outline = ClassOutline(
            cls.__name__,
            str(cls.__module__),
            cls.__qualname__,
            self.public_name(cls) is not None,
            [self._define_class(base) for base in cls.__bases__],
            [] if cls is object else proxies.methods_of(cls),
            vars(cls).get("__hash__", True) is None,
        )
        return self._new(cls, None, "class", outline)

    def _export(self, value: object) -> None:
        self._exported[id(value)] = value

    def _new(self, value: object, access: containers.ItemAccess | None, *definition: object) -> int:
        self._remember(number := next(self._fresh), value)
        self._packet.definitions.append([number, *definition])
        if access:
            self._copies.add(number, access)
            self._unsent.append(number)
        return number

    def _is_record(self, kind: type) -> bool:
        """Whether both ends have this class, and its instances are nothing but their attributes."""
        return kind is SimpleNamespace or (
            kind.__module__ in self._common
            and self.public_name(kind) is not None
            and not issubclass(kind, Enum)
            and kind.__dictoffset__ != 0
            and proxies.builtin_base(kind) is object
            and all(
                not vars(base).get("__slots__") and "__new__" not in vars(base) for base in kind.__mro__[:-1]
            )
        )

    def public_name(self, value: Any) -> tuple[str, str] | None:
        """The module and the name under which the other end can find the same class, function or constant."""
        if issubclass(type(value), Enum):
            module, name = type(value).__module__, f"{type(value).__qualname__}.{value._name_}"
        elif issubclass(type(value), type | FunctionType | BuiltinFunctionType):
            module, name = value.__module__, value.__qualname__
        else:
            return None
        if issubclass(type(value), type) and module == "builtins":
            return module, name
        found = (
            type(module) is str and module not in self._private and LinkEnd.find(self, module, name) is value
        )
        return (module, name) if found else None

    # Reading

    def _read(self, data: bytes) -> tuple[str, Any]:
        try:
            packet = _decode_packet(data)
            for number, form, *details in packet.definitions:
                if number % 2 == self._first or number in self._objects:
                    raise ValueError(f"{number} cannot be defined")
                self._remember(number, self._build(number, form, *details))
            body, notice = self._decode(packet.body), self._decode(packet.notice)
            self._refill(packet.contents)
            for number in packet.dropped:
                self._drop(number)
            if packet.kind == "raise" and not issubclass(type(body), BaseException):
                raise TypeError("only an exception can be raised")
            self.take_notice(notice)
        except Exception as error:
            self.garbled(error)
        return packet.kind, body

    def _refill(self, contents: list[tuple[int, list[Any]]]) -> None:
        """Refills containers. Sets and dicts whose keys are objects come last, since hashing a key reads its
        content.
        """
        self._refilling += 1
        try:
            for number, items in sorted(contents, key=self._has_numbered_keys):
                packed = self._copies.is_packed(number)
                self._copies.refill(number, items if packed else [self._decode(item) for item in items])
        finally:
            self._refilling -= 1

    def _has_numbered_keys(self, content: tuple[int, list[Any]]) -> bool:
        number, items = content
        return issubclass(type(self._objects[number]), dict | set) and list in map(
            type, items[: (len(items) + 1) // 2]
        )

    def _decode(self, data: Any) -> Any:
        if type(data) is not list:
            return data
        match data:
            case ["tuple", *parts]:  # the commonest
                return tuple(map(self._decode, parts))
            case [int(number)]:
                return self._objects[number]
            case ["value", packed]:
                return values.unpack(packed, strict=True)
            case ["text", encoded]:
                return encoded.decode(errors="surrogatepass")
            case ["singleton", number]:
                return _SINGLETONS[number]
            case ["path", name, text]:
                self.used_surroundings = True
                return {cls.__name__: cls for cls in _subclasses(PurePath)}[name](self._decode(text))
        return _BUILT_FROM_PARTS[data[0]]([self._decode(part) for part in data[1:]])

    def _build(self, number: int, form: str, *details: Any) -> object:
        if form == "class":
            return self._build_class(number, msgspec.convert(details[0], ClassOutline))
        if form == "object":
            return self._build_object(number, *details)
        if form == "whole":
            value = values.unpack(details[0], strict=True)
            if details[1:]:
                value = containers.as_view(value, self._objects[details[1]], *details[2:])
            self._remember(number, value)
            self._copies.add(number, containers.library_access(type(value)) or containers.ARRAY)
            self._copies.read(number)
            return value
        if form == "record":
            if not self._is_record(cls := self._objects[details[0]]):
                raise TypeError(f"{cls} is not a class of both ends")
            self._copies.add(number, containers.ATTRIBUTES)
            return cls.__new__(cls)
        kind = {kind.__name__: kind for kind in containers.BY_TYPE}[details[0]]
        self._copies.add(number, containers.BY_TYPE[kind])
        setting = self._decode(details[1])
        return (
            deque(maxlen=setting)
            if kind is deque
            else defaultdict(setting)
            if kind is defaultdict
            else kind()
        )

    def _build_class(self, number: int, outline: ClassOutline) -> type:
        found = self.find(outline.module, outline.qualified_name) if outline.importable else None
        if found is None and outline.module == "builtins":
            found = _UNNAMED.get(outline.name)
        real = found if isinstance(found, type) and not proxies.is_proxy(found) else None
        if real and proxies.is_real_base(real):
            if self.accepts(real):
                return real
            real = None
        bases = [self._proxy_class(base) for base in outline.bases]
        self._proxy_classes[number] = made = proxies.make_class(self, outline, bases, real)
        self._numbers[id(made)] = number
        return real if real and self.accepts(real) else made

    def _proxy_class(self, number: int) -> type:
        """The base to give a proxy class for this class: another proxy class, or a real class such
        as `list`.
        """
        cls: type = self._proxy_classes.get(number) or self._objects[number]
        if proxies.is_proxy(cls) or proxies.is_real_base(cls):
            return cls
        # This is one of our own classes, which the other end has too. Calls must use the methods that it has
        # there.
        outline = ClassOutline(
            cls.__name__, cls.__module__, cls.__qualname__, True, [], proxies.methods_of(cls), False
        )
        bases = [self._proxy_class(self._numbers[id(base)]) for base in cls.__bases__]
        self._proxy_classes[number] = made = proxies.make_class(self, outline, bases, cls)
        self._numbers[id(made)] = number
        return made

    def _build_object(self, number: int, class_number: int, content: Any, name: list[str] | None) -> object:
        if name and (found := self.find(*name)) is not None and self.accepts(found):
            return found
        cls, content = self._proxy_class(class_number), self._decode(content)
        base: Any = proxies.builtin_base(cls)
        if issubclass(base, BaseException):
            return _exception(cls, base, *content)
        if cls is object:
            return object()
        if not proxies.is_proxy(cls):
            raise TypeError(f"{cls} has no proxies")
        self._proxies.append(proxy := base.__new__(cls, *content))
        if access := containers.BY_TYPE.get(base):
            self._copies.add(number, access)
        return proxy

    def _remember(self, number: int, value: object) -> None:
        self._objects[number] = value
        self._numbers.setdefault(id(value), number)

    def _drop(self, number: int) -> None:
        self._copies.drop(number)
        del self._numbers[id(self._objects.pop(number))]


def keep_built_in(name: str) -> None:
    """Call it before a test patches a built-in such as `sorted`, so that our own code keeps the real one."""
    for module_name, module in list(sys.modules.items()) if name in vars(builtins) else ():
        if module_name.startswith("grader."):
            vars(module).setdefault(name, vars(builtins)[name])


def _subclasses(cls: type[Any]) -> list[type[Any]]:
    return [cls, *(each for child in cls.__subclasses__() for each in _subclasses(child))]


def _is_library_scalar(kind: type) -> bool:
    numpy = sys.modules.get("numpy")
    return (numpy is not None and issubclass(kind, numpy.generic)) or (
        kind.__module__.startswith("pandas") and issubclass(kind, datetime.datetime | datetime.timedelta)
    )


def _content(value: Any, base: Any) -> tuple[Any, ...]:
    """The arguments from which the other end makes an equal instance of `base`."""
    if issubclass(base, BaseException):
        arguments = base.__reduce__(value)[1]  # unlike `args`, with the file name of an `OSError`
        if issubclass(base, BaseExceptionGroup):
            arguments = value.message, value.exceptions
        return tuple(arguments), value.__cause__, vars(value)
    if base in (tuple, frozenset):
        return (tuple(base.__iter__(value)),)
    return base.__getnewargs__(value) if base in proxies.VALUE_TYPES else ()


def _exception(
    cls: type, base: Any, arguments: tuple[Any, ...], cause: Any, attributes: Any
) -> BaseException:
    error: BaseException = base.__new__(cls, *arguments)
    with suppress(TypeError):  # a subclass may have taken other arguments
        base.__init__(error, *arguments)
    if cause is not None:
        error.__cause__ = cause
    if not proxies.is_proxy(error):
        error.__dict__ = attributes
    return error


# Built-in classes that `builtins` has no name for.
_UNNAMED = {cls.__name__: cls for cls in vars(types).values() if isinstance(cls, type)}
