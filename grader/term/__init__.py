"""Combines the output folders of a term into one gradebook. See docs/reference/marking.md."""
