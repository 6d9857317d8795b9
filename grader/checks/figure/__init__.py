"""`check: figure`. See docs/reference/labs.md."""
