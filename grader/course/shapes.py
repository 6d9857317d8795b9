"""The shape of an argument, such as `list(int(0, 9), 1, 5)`, and the type of a result: parsed, never run."""

import ast
import builtins
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace
from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from grader.model.values import Expression

# For each shape, its parameters and an example. Each letter is a parameter: s a shape, i a whole number, n a
# number, t a text, v any value, f a function. A capital is optional, and `*` repeats the letter before it.
FORMS = {
    "bool": ("", "bool"),
    "int": ("ii", "int(0, 100)"),
    "float": ("nnI", "float(-1, 1)"),
    "text": ("iiT", 'text(0, 8, "abc")'),
    "list": ("siI", "list(int(0, 9), 1, 5)"),
    "distinct": ("siI", "distinct(int(0, 9), 1, 5)"),
    "set": ("siI", "set(int(0, 9), 1, 5)"),
    "dict": ("ssiI", "dict(text(1, 3), int(0, 9), 1, 5)"),
    "sorted": ("s", "sorted(list(int(0, 9), 1, 5))"),
    "tupled": ("s", "tupled(sorted(list(int(0, 9), 1, 5)))"),
    "joined": ("sT", 'joined(list(int(0, 9), 1, 5), " ")'),
    "tuple": ("s*", "tuple(int(0, 9), bool) or tuple(int(0, 9), 1, 5)"),
    "either": ("s*", "either(int(0, 9), choice(None))"),
    "choice": ("v*", 'choice("red", "green")'),
    "function": ("f*", "function(abs, lambda x: x + 1)"),
}
INSTANCE = "instance"  # in place of a shape, for a method: another object of its class
TYPES = (
    *("bool", "int", "float", "str", "list", "tuple", "set", "dict"),
    *("generator", "iterator", "array", "Series", "DataFrame"),
)
_LITERALS: dict[str, tuple[type, ...]] = {"i": (int,), "n": (int, float), "t": (str,)}
_SIZED = ("text", "list", "distinct", "set", "dict")
_COLLECTIONS = ("text", "list", "distinct", "set", "sorted", "tupled", "tuple", "dict", "either", "choice")


class Shape(Struct, frozen=True):
    kind: str
    parts: tuple[Any, ...]


class Earlier(Struct, frozen=True):
    """A bound that refers to an earlier argument: to its value, or to its length."""

    name: str
    length: bool
    offset: int = 0


def read_shape(text: str, earlier: Collection[str] = ()) -> Shape:
    """Parses a shape, or raises a `ValueError` that says how to correct it."""
    if text.strip() == INSTANCE:
        return Shape(INSTANCE, ())
    try:
        return _shape(ast.parse(text.strip(), mode="eval").body, earlier)
    except (SyntaxError, RecursionError, MemoryError):
        if text.count("(") <= text.count(")"):
            remedy = "check its commas and brackets, as in list(int(0, 9), 1, 5)"
        elif "," in text:
            remedy = "a bracket is not closed"
        else:
            remedy = "inside {...}, YAML cuts a shape at its first comma, so put the shape in quotes"
        raise ValueError(f"{text[:60]} is not a shape: {remedy}") from None


def _shape(node: ast.expr, earlier: Collection[str]) -> Shape:
    """Checks a parsed shape against its entry in `FORMS`. `tuple(item, 1, 5)` is read as a list made
    a tuple.
    """
    head, given = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
    if not isinstance(head, ast.Name) or head.id not in FORMS:
        raise ValueError(f"{ast.unparse(node)} is not a shape: use one of {', '.join(FORMS)}")
    form, example = FORMS[head.id]
    is_sized_tuple = head.id == "tuple" and len(given) > 1 and _is_size(given[1], earlier)
    kind = "list" if is_sized_tuple else head.id
    form = FORMS[kind][0]
    form = form[0] * max(1, len(given)) if form.endswith("*") else form
    wrong = ValueError(f"{ast.unparse(node)} is not well formed: write it like {example}")
    if getattr(node, "keywords", None) or not sum(map(str.islower, form)) <= len(given) <= len(form):
        raise wrong
    parts = [_part(part, letter, earlier, wrong) for part, letter in zip(given, form.lower(), strict=False)]
    bounds = [part for part, letter in zip(parts, form.lower(), strict=False) if letter in "in"][:2]
    known = [bound for bound in bounds if not isinstance(bound, Earlier)]
    if len(known) == 2 and known[0] > known[1]:
        raise ValueError(f"in {ast.unparse(node)}, put the smaller bound first")
    if kind in _SIZED and any(size < 0 for size in known):
        raise ValueError(f"in {ast.unparse(node)}, a size is negative: the last numbers count the items")
    if kind in ("sorted", "tupled", "joined") and parts[0].kind not in _COLLECTIONS:
        raise wrong
    shape = Shape(kind, tuple(parts))
    return Shape("tupled", (shape,)) if is_sized_tuple else shape


def _is_size(node: ast.expr, earlier: Collection[str]) -> bool:
    bound = _earlier(node)
    return bound.name in set(earlier).difference(FORMS) if bound else isinstance(node, ast.Constant)


def _earlier(node: ast.expr) -> Earlier | None:
    match node:
        case ast.Name(name):
            return Earlier(name, length=False)
        case ast.Call(ast.Name("len"), [ast.Name(name)]):
            return Earlier(name, length=True)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(int(step))):
            bound, step = _earlier(left), step if isinstance(sign, ast.Add) else -step
            return bound and replace(bound, offset=bound.offset + step)
    return None


def _part(node: ast.expr, letter: str, earlier: Collection[str], wrong: ValueError) -> Any:
    if letter == "s":
        return _shape(node, earlier)
    if letter == "f":
        if not isinstance(node, ast.Lambda | ast.Name | ast.Attribute):
            raise wrong
        return read_function(ast.unparse(node))
    if letter in "in" and (bound := _earlier(node)):
        if bound.name not in earlier:
            raise ValueError(f"{bound.name} is not an earlier argument: a bound can name only those above it")
        return bound
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        raise wrong from None
    if letter != "v" and type(value) not in _LITERALS[letter]:
        raise wrong
    return value


def read_function(text: str) -> Expression:
    """A function to pass as an argument. It is evaluated in the sandbox, with the built-ins and `math`."""
    try:
        nodes = list(ast.walk(ast.parse(text.strip(), mode="eval")))
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"{text[:60]} is not a function: write it like abs or lambda x: x + 1") from None
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known = {"math", *dir(builtins), *(node.arg for node in nodes if isinstance(node, ast.arg))}
    known |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    if unknown := [node.id for node in names if node.id not in known]:
        raise ValueError(
            f"{unknown[0]} is unknown: a text needs quotes, and a function can use the built-ins and math"
        )
    return Expression(text.strip())


@cache
def read_type(text: str) -> Shape:
    """Parses a type. `list[int] | None` becomes an `either` shape of `list(int)` and `None`."""

    def read(node: ast.expr) -> Shape:
        match node:
            case ast.BinOp(left, ast.BitOr(), right):
                return Shape("either", (read(left), read(right)))
            case ast.Subscript(
                ast.Name("list" | "set" | "tuple" | "dict" | "generator" | "iterator" as name), inner
            ):
                return Shape(name, tuple(map(read, inner.elts if isinstance(inner, ast.Tuple) else [inner])))
            case ast.Constant(None | builtins.Ellipsis):
                return Shape(ast.unparse(node), ())
            case ast.Name(name) if name in TYPES or (
                name[0].isupper() and name.lower() not in (*TYPES, "any")
            ):
                return Shape(name, ())
        raise ValueError(
            f"{ast.unparse(node)} is not a type: use {', '.join(TYPES)}, None or a class of the exercise"
        )

    try:
        return read(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(
            f"{text[:60]} is not a type: write it like list, or tuple[int, str] | None"
        ) from None


def as_shaped(value: Any, shape: Shape) -> Any:
    """Converts a value from YAML, which has only lists and texts, to the tuples, sets and functions of its
    shape.
    """
    match shape.kind, shape.parts, value:
        case "function", _, str():
            return read_function(value)
        case "tupled" | "tuple", _, str() if value.startswith("("):
            with suppress(SyntaxError, ValueError):
                return ast.literal_eval(value)
        case "tupled", [items], list():
            return tuple(as_shaped(value, items))
        case "tuple", parts, list() if len(parts) == len(value):
            return tuple(map(as_shaped, value, parts))
        case "list" | "distinct", [item, *_], list():
            return [as_shaped(each, item) for each in value]
        case "set", [item, *_], list():
            items = [as_shaped(each, item) for each in value]
            return value if any(isinstance(each, list | dict | set) for each in items) else set(items)
        case "sorted", [items], list():
            return [as_shaped(each, _item(items)) for each in value]
        case "dict", [key, item, *_], dict():
            return {as_shaped(name, key): as_shaped(each, item) for name, each in value.items()}
        case "either", parts, list() if not any(
            part.kind in ("list", "distinct", "sorted") for part in parts
        ):
            return next((each for part in parts if (each := as_shaped(value, part)) is not value), value)
    return value


def _item(collection: Shape) -> Shape:
    inner = collection.parts[0]
    if collection.kind in ("sorted", "tupled"):
        return _item(inner)
    return inner if isinstance(inner, Shape) else Shape("choice", ())


def _named(arguments: object) -> object:
    return dict.fromkeys(map(str, arguments)) if isinstance(arguments, list) else arguments


def _checked(arguments: dict[str, str | None]) -> dict[str, str | None]:
    for position, (name, shape) in enumerate(arguments.items()):
        if not name.isidentifier():
            raise ValueError(f"{name} is not a name: inside {{...}}, put each shape in quotes")
        if shape is not None:
            read_shape(shape, list(arguments)[:position])
    return arguments


# In YAML, each name with its shape, or a list of names alone.
Arguments = Annotated[
    dict[str, str | None],
    BeforeValidator(_named),
    AfterValidator(_checked),
    WithJsonSchema(
        {
            "type": ["object", "array"],
            "additionalProperties": {"type": ["string", "null"]},
            "items": {"type": "string"},
        }
    ),
]
TypeText = Annotated[str, AfterValidator(lambda text: read_type(text) and text.strip())]
