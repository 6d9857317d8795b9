"""Runs an instructor's test suite under pytest, in a child that never runs student code.

The student's program is in a second child (`program`), and the suite reaches it through proxies (`student`).
"""
