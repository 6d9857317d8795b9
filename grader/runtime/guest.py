"""The one entry point of a child that runs student code.

A request is a msgspec struct whose class variable `handler` names the function that answers it, as
`module:function`. That function takes the `LoadedProgram` and the request, and returns the reply.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

import msgspec

from grader.runtime import machine
from grader.runtime.loader import LoadedProgram
from grader.runtime.protocol import Batch, Load

_programs: list[LoadedProgram] = []  # the loaded program, if any


def serve(message: tuple[str, msgspec.Raw]) -> object:
    name, body = message
    answer, decoder = _handler(name)
    request = decoder.decode(body)
    if isinstance(request, Load):
        earlier = _programs.pop() if _programs else None
        if earlier:
            earlier.close()
        _programs.append(program := LoadedProgram(request, earlier))
        machine.imitate(program)
    return answer(_programs[0], request)


@cache
def _handler(name: str) -> tuple[Callable[[LoadedProgram, Any], object], msgspec.msgpack.Decoder[Any]]:
    module, _, attribute = name.partition(":")
    function = getattr(import_module(module), attribute)
    _, request_type, *_ = get_type_hints(function, include_extras=True).values()
    return function, msgspec.msgpack.Decoder(request_type)


# Prepared on import, so that the fork server does it once for all its children.
_handler(Load.handler)
_handler(Batch.handler)
