"""`check: variable`, and what it shares with `check: figure`. See docs/reference/labs.md."""
