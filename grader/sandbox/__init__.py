"""The only place where student code runs. It runs confined, within limits, and returns plain data."""

from typing import TYPE_CHECKING

from grader.model.lazy import imported_on_use
from grader.sandbox.limits import Cause, Limits, SandboxFault, Stopped

if TYPE_CHECKING:
    from grader.sandbox.box import Sandbox
    from grader.sandbox.canary import Confinement
    from grader.sandbox.child import Child
    from grader.sandbox.wire import Method
else:  # the sandbox's own processes import this package too, and need little of the grader's end
    __getattr__ = imported_on_use(
        __name__, {"Sandbox": "box", "Confinement": "canary", "Child": "child", "Method": "wire"}
    )

__all__ = ["Cause", "Child", "Confinement", "Limits", "Method", "Sandbox", "SandboxFault", "Stopped"]
