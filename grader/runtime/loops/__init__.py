"""Records the loops of a script that has no fixed interface. It runs in the sandbox, and judges nothing.

`protocol` defines the terms that the other modules use.
"""
