"""CPU time to draw variants of the sheet, and how many are different. Run `python -m benchmarks.variants`."""

import json
from statistics import median
from time import process_time

from grader.checks import load_course
from grader.checks.answer.spec import varies
from grader.checks.answer.variants import variant_of

COUNT = 100


def main() -> None:
    course = load_course()
    seen: dict[str, set[str]] = {id: set() for id, each in course.exercises.items() if varies(course, each)}
    seconds = []
    for number in range(1, COUNT + 1):
        start = process_time()
        for id in seen:
            seen[id].add(json.dumps(variant_of(course, course.exercises[id], str(number)).data))
        seconds.append(process_time() - start)
    print(f"{len(seen)} exercises: median {median(seconds):.2f} s, at most {max(seconds):.2f} s")
    repeating = {id: len(data) for id, data in seen.items() if len(data) < COUNT}
    print(f"different variants among {COUNT}, where some repeat: {repeating}")


if __name__ == "__main__":
    main()
