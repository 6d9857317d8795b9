"""A property on files. A `File` arrives as a path. One without content is for the function to write."""

from grader.authoring import File, Program, expect_close


def numbers_lines(student: Program, reference: Program, words: list[str]) -> None:
    expect_close(numbered_by(student, words), numbered_by(reference, words))


def numbered_by(program: Program, words: list[str]) -> list[str]:
    source, target = File("in.txt", "\n".join(words) + "\n"), File("out.txt")
    program.number_lines(source, target)
    return program.written(target).content.decode().splitlines()
