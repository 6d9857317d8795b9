"""Stand-ins for the other process's objects. Each class there has a proxy class here, with the same bases."""

from collections import deque
from collections.abc import Callable
from copy import copy, deepcopy
from operator import contains, getitem
from types import FunctionType, MethodType
from typing import Any, Protocol

from msgspec import Struct

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
_OTHERS = """
    eq ne lt le gt ge hash bool len iter next reversed contains getitem setitem delitem call init enter exit
    neg pos abs invert int float complex index round trunc floor ceil bytes fspath get set delete
    aiter anext aenter aexit await
"""
# Python looks these up on the class, so a proxy class must have them exactly where the real one does.
SPECIAL = frozenset(
    f"__{name}__"
    for name in (*_OTHERS.split(), *(side + name for name in _ARITHMETIC.split() for side in ("", "r", "i")))
)
# A proxy for an instance of a subclass is a real instance of these, and holds the same items.
VALUE_TYPES: tuple[type, ...] = (int, float, complex, str, bytes, tuple, frozenset)
CONTAINER_TYPES: tuple[type, ...] = (list, dict, set, deque)

# Attributes that are read on the proxy itself, and not forwarded.
_OF_ERRORS = "__traceback__ __cause__ __context__ __suppress_context__ __notes__ with_traceback add_note"
_LOCAL = frozenset(f"{_OF_ERRORS} __class__ __copy__ __deepcopy__ __reduce__ __reduce_ex__".split())
_LOCAL_TO_CLASSES = frozenset(
    ["__name__", "__qualname__", "__module__", "__class__", "__base__", "__flags__", "__subclasses__", "mro"]
)
_HEAP_TYPE = 1 << 9  # the flag of a class that a `class` statement made
# never forwarded: numpy would read our memory at an address that the other end chose
_ADDRESSES = ("__array_interface__", "__array_struct__")

# The operations that a proxy forwards, besides attributes, methods and construction.
PLAIN_OPERATIONS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (repr, str, format, dir, iter, len, getitem, contains, copy, deepcopy)
}

# A call's keyword arguments. A dictionary would be kept in step at both ends, like any mutable container.
Keywords = tuple[tuple[str, Any], ...]


class Asker(Protocol):
    def ask(self, operation: str, /, *arguments: Any) -> Any: ...


class ClassOutline(Struct, array_like=True):
    """What the other process needs in order to make a proxy class."""

    name: str
    module: str
    qualified_name: str
    importable: bool  # it is a library's or the course's, so the other process may have the same class
    bases: list[int]
    methods: list[str]
    unhashable: bool


def methods_of(cls: type) -> list[str]:
    """The special methods of the class itself, and its plain ones, which `super()` looks for."""
    # A proxy class may order several bases otherwise, so it must not inherit a special method from them.
    owners = cls.__mro__[:-1] if len(cls.__bases__) > 1 else (cls,)
    special = (name for owner in owners for name in SPECIAL.intersection(vars(owner)))
    return sorted({*special, *(name for name, member in vars(cls).items() if type(member) is FunctionType)})


def call_method(owner: type, name: str, instance: object, arguments: Any, keywords: Keywords) -> Any:
    """Calls the method as `owner` defines it, ignoring overrides in the instance's class and attributes."""
    method = next(vars(cls)[name] for cls in owner.__mro__ if name in vars(cls))
    bind = getattr(type(method), "__get__", None)
    return (bind(method, instance, type(instance)) if bind else method)(*arguments, **dict(keywords))


def construct(cls: type, arguments: Any, keywords: Keywords) -> Any:
    return cls(*arguments, **dict(keywords))


def is_proxy(value: object) -> bool:
    return type(value) is ProxyClass or type(type(value)) is ProxyClass


def real_class(value: object) -> object:
    """The class of this process that a proxy class stands for, if there is one. Otherwise `value`."""
    return _own(value, "__real__") or value if type(value) is ProxyClass else value


def _own(cls: type, name: str) -> Any:
    return type.__getattribute__(cls, name)


def _link(proxy: Any) -> Asker:
    link: Asker = _own(proxy if type(proxy) is ProxyClass else type(proxy), "__link__")
    return link


def _forward(operation: str) -> Callable[..., Any]:
    return lambda self, *arguments: _link(self).ask(operation, self, *arguments)


class ProxyClass(type):
    """The class of proxy classes: calling one, or reading its attributes, acts on the real class."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **keywords: Any) -> Any:
        """A `class` statement that extends a proxy class makes a real subclass in the other process."""
        cell = namespace.pop("__classcell__", None)
        namespace.pop("__classdictcell__", None)
        link = _link(next(base for base in bases if type(base) is ProxyClass))
        subclass = link.ask("subclass", name, bases, namespace, keywords)
        if cell is not None:
            cell.cell_contents = subclass  # what `super()` reads in its methods
        return subclass

    def mro(cls) -> list[type]:
        """Puts a library's real class after its proxy in the MRO, so that `isinstance(x, Enum)` holds."""
        order = type.mro(cls)
        if behind := _own(cls, "__dict__").get("__behind__"):
            order.insert(order.index(Proxy) + 1, behind)
        return order

    def __call__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        return _link(cls).ask("construct", cls, arguments, tuple(keywords.items()))

    def __getattribute__(cls, name: str) -> Any:
        if name in ("__bases__", "__mro__"):
            classes = dict.fromkeys(real_class(each) for each in _own(cls, name) if each is not Proxy)
            return tuple(classes) or (object,)
        if name in _LOCAL_TO_CLASSES:
            return _own(cls, name)
        try:
            return _link(cls).ask("getattr", cls, name)
        except AttributeError:
            if name != "__dict__":
                raise
            return _own(cls, name)

    def __bool__(cls) -> bool:
        return True

    __setattr__ = _forward("setattr")
    __delattr__ = _forward("delattr")
    __dir__ = _forward("dir")
    # An enumeration is a class that is used as a collection.
    __iter__ = _forward("iter")
    __len__ = _forward("len")
    __getitem__ = _forward("getitem")
    __contains__ = _forward("contains")


class Proxy:
    """The base of every proxy class."""

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return _own(type(self), "__real__") or type(self)
        if name in _LOCAL:
            return object.__getattribute__(self, name)
        if name in _ADDRESSES:
            raise AttributeError(name)
        return _link(self).ask("getattr", self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _LOCAL:
            object.__setattr__(self, name, value)
        else:
            _link(self).ask("setattr", self, name, value)

    def __deepcopy__(self, memo: object) -> Any:
        return _link(self).ask("deepcopy", self)

    def __init_subclass__(cls) -> None:
        """Stops a library's real class, later in the MRO, from setting up the proxy as its own subclass."""

    def __del__(self) -> None:
        """Stops a library's real class, later in the MRO, from cleaning up the real object."""

    __delattr__ = _forward("delattr")
    __dir__ = _forward("dir")
    __repr__ = _forward("repr")
    __str__ = _forward("str")
    __format__ = _forward("format")
    __copy__ = _forward("copy")
    __reduce_ex__ = _forward("pickle")


def is_real_base(cls: type) -> bool:
    """Whether proxy classes inherit from this class itself, rather than from a proxy for it."""
    return cls is object or cls in VALUE_TYPES or cls in CONTAINER_TYPES or issubclass(cls, BaseException)


def make_class(link: Asker, outline: ClassOutline, bases: list[type], real: type | None) -> type:
    """Builds the proxy class for an outline. `real` is the same class in this process, if there is one."""

    def forwarder(name: str) -> Callable[..., Any]:
        return lambda self, /, *arguments, **keywords: link.ask(
            "method", made, name, self, arguments, tuple(keywords.items())
        )

    names = (name for name in outline.methods if name in SPECIAL or not name.startswith("__"))
    namespace: dict[str, Any] = {name: forwarder(name) for name in names if name != "mro"}
    if real is FunctionType:
        namespace["__get__"] = lambda self, instance, owner=None: (
            self if instance is None else MethodType(self, instance)
        )
    if outline.unhashable:
        namespace["__hash__"] = None
    namespace |= {"__module__": outline.module, "__qualname__": outline.qualified_name}
    namespace |= {"__link__": link, "__real__": real}

    proxied = [base for base in bases if type(base) is ProxyClass]
    plain = [base for base in bases if base not in proxied and base is not object]
    parents = (*proxied, *(() if proxied else (Proxy,)), *plain)
    behind = real if real and real.__flags__ & _HEAP_TYPE and "__getattr__" not in vars(real) else None
    made: type
    try:
        made = type.__new__(ProxyClass, outline.name, parents, namespace | {"__behind__": behind})
    except TypeError:  # its instances have an incompatible memory layout
        made = type.__new__(ProxyClass, outline.name, parents, namespace)
    return made


def builtin_base(cls: type) -> type:
    """The nearest class that is built into Python and that proxies can be real instances of."""
    return next(
        base
        for base in _own(cls, "__mro__")
        if type(base) is type and base.__module__ in ("builtins", "collections") and is_real_base(base)
    )
