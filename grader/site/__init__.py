"""The static site on which students check their work. See docs/reference/packs.md."""
