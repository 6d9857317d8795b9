"""Finds each published function among those of a script, under its own name or another."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.course.spec import Function
from grader.model.text import fold
from grader.runtime.protocol import Signature

_SIMILAR = 0.75


@dataclass(frozen=True)
class Binding:
    signature: Signature
    order: tuple[int, ...] = ()  # if the parameters are in another order: the published place of each
    fits: bool = True  # it can be called with the published arguments


def bind(
    functions: Mapping[str, Function], found: Sequence[Signature], spare: Collection[str]
) -> dict[str, Binding]:
    """Only a function named in `spare` can be taken for another, and only if no other could as well."""
    by_name = {signature.name: signature for signature in found}
    chosen = {name: by_name[name] for name in functions if name in by_name}
    for alike in (_same_name, _same_parameters, _similar_name, _any):
        left = [each for each in found if each.name in spare and each not in chosen.values()]
        pairs = [
            (name, signature)
            for name, function in functions.items()
            for signature in (left if name not in chosen else ())
            if _fits(signature, function) and alike(name, function, signature)
        ]
        chosen |= _unrivalled(pairs)
    return {name: _binding(signature, functions[name]) for name, signature in chosen.items()}


def _unrivalled(pairs: Sequence[tuple[str, Signature]]) -> Iterator[tuple[str, Signature]]:
    for name, signature in pairs:
        if sum(name == other or signature == rival for other, rival in pairs) == 1:
            yield name, signature


def _binding(signature: Signature, function: Function) -> Binding:
    published = [_bare(name) for name in function.arguments]
    own = [_bare(name) for name in signature.parameters[: len(published)]]
    moved = own != published and sorted(own) == sorted(published) and len(set(own)) == len(own)
    return Binding(signature, tuple(map(published.index, own)) if moved else (), _fits(signature, function))


def _fits(signature: Signature, function: Function) -> bool:
    count = len(function.arguments)
    return signature.required <= count and (count <= len(signature.parameters) or signature.open_ended)


def _bare(name: str) -> str:
    return fold(name).replace("_", "")


def _same_name(name: str, function: Function, signature: Signature) -> bool:
    return _bare(name) == _bare(signature.name)


def _same_parameters(name: str, function: Function, signature: Signature) -> bool:
    return len(function.arguments) > 1 and set(function.arguments) == set(signature.parameters)


def _similar_name(name: str, function: Function, signature: Signature) -> bool:
    ours, theirs = _bare(name), _bare(signature.name)
    inside = min(len(ours), len(theirs)) > 3 and (ours in theirs or theirs in ours)
    return inside or SequenceMatcher(None, ours, theirs).ratio() >= _SIMILAR


def _any(name: str, function: Function, signature: Signature) -> bool:
    return bool(function.arguments)
