"""Runs student code inside a sandboxed child (the guest), and speaks to it from the grader (the client)."""
