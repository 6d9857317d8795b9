"""The guest's entry point."""

from grader.runtime.loops.program import Program
from grader.runtime.loops.protocol import Load, Plan, Record

_loaded: list[Program] = []


def serve(request: Load | Plan) -> Record:
    if isinstance(request, Load):
        _loaded.append(Program(request))
        return Record()
    return _loaded[-1].run(request)
