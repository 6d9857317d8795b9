"""Runs student code as it ran for its student. See docs/reference/sandbox.md.

`client` is the grader's end and `protocol` what it exchanges with `guest`, the entry point of a sandboxed
child. Every other module runs in that child, beside the student's code.
"""
