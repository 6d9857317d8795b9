"""Text as people save and type it."""

import unicodedata

from charset_normalizer import from_bytes


def decode(data: bytes, keep_line_ends: bool = False) -> str | None:
    """The text of a file with `\\n` line ends, or None if it is not text."""
    # No threshold on "mess": rows of `#` and terse code are normal here.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10.0, preemptive_behaviour=False
    )
    # Valid UTF-8 is UTF-8, even where a few rare letters make the library rank cp1252 first.
    match = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if match is None:
        return None
    return str(match) if keep_line_ends else str(match).replace("\r\n", "\n").replace("\r", "\n")


def fold(text: str) -> str:
    """`text` without case or accents, for comparing words."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
