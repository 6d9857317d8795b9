"""A property that needs no reference, so that it can run in a pack."""

from grader.authoring import Program, expect, expect_close


def round_trip(student: Program, text: str) -> None:
    runs = student.encode(text)
    expect(all(count > 0 for _, count in runs), "A run cannot be empty.")
    expect_close(student.decode(runs), text, "Decoding should give the text back.")
