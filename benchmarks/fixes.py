"""Grades programs, and checks each verdict and each fix in plain Python.

python -m benchmarks.fixes COURSE EXERCISE=FOLDER... [--sample 0.3] [--half odd|even]

Each folder holds programs for one exercise with one function. They are rerun outside the grader, so use this
only on programs that you trust, such as a published data set's.
"""

import argparse
import copy
import multiprocessing
import os
import sys
from collections import Counter
from contextlib import redirect_stdout, suppress
from difflib import unified_diff
from pathlib import Path
from random import Random

from grader.checks import load_course
from grader.checks.function import strategies
from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from grader.sandbox import Sandbox


def agrees(source, name, reference, examples):
    """Ends the process with status 0 if the program gives the reference's results."""
    names = {"__name__": "mended"}
    with redirect_stdout(None), suppress(Exception):
        exec(source, names)
        same = all(names[name](*copy.deepcopy(each)) == reference(*copy.deepcopy(each)) for each in examples)
        sys.exit(not same)
    sys.exit(1)


def holds_in_plain_python(*arguments):
    process = multiprocessing.get_context("fork").Process(target=agrees, args=arguments)
    process.start()
    process.join(3)
    process.kill()
    return process.exitcode == 0


def graded(course, exercise, files):
    """Each file's criteria, and the CPU time of it all."""
    began = sum(os.times()[:4])
    with Sandbox() as sandbox:
        work = (Submission("s", {exercise.program: file.read_bytes()}) for file in files)
        results = [grade_exercise(course, exercise, each, sandbox).criteria for each in work]
    return results, sum(os.times()[:4]) - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("course", type=Path)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--sample", type=float, default=1, help="the share of the programs to take")
    parser.add_argument("--half", choices=["odd", "even"], help="by their place in the order of names")
    parser.add_argument("--show", action="store_true", help="print each fix, and each program without one")
    options = parser.parse_args()
    course, total = load_course(options.course), Counter()
    for id, _, folder in (each.partition("=") for each in options.folders):
        exercise, files, counts = course.exercises[id], sorted(Path(folder).glob("*.py")), Counter()
        files = files[options.half == "even" :: 2] if options.half else files
        files = Random(0).sample(files, round(options.sample * len(files)))
        ((name, function),) = exercise.functions.items()
        drawn = strategies.draw(strategies.of_shapes(function.arguments), 500, seed=987654321)
        examples = [list(each.value.values()) for each in drawn]
        oracle = name, course.resolve(function.reference), examples
        results, counts["seconds"] = graded(course, exercise, files)
        for file, criteria in zip(files, results, strict=True):
            fix = next((each.fix for each in criteria if each.fix), None)
            counts.update(programs=1, failed=any(each.lost for each in criteria), mended=bool(fix))
            print(*(each.fault for each in criteria if each.fault), sep="", end="")
            passes = all(each.status == "pass" for each in criteria)
            if passes != holds_in_plain_python(file.read_text(), *oracle):
                counts["passed wrongly" if passes else "not passed"] += 1
                print(f"Plain Python disagrees on {file}: {[each.status.value for each in criteria]}")
            if fix and not holds_in_plain_python(fix.source, *oracle):
                counts["false"] += 1
                print(f"False fix of {file}")
            if options.show and fix:
                lines = unified_diff(file.read_text().splitlines(), fix.source.splitlines(), n=0, lineterm="")
                print(f"Mended {file.name}", *(line for line in list(lines)[2:] if line[0] != "@"), sep="\n")
            elif options.show:
                print(f"Not mended {file.name}", *filter(str.strip, file.read_text().splitlines()), sep="\n")
        total.update(counts)
        report(id, counts)
    report("All", total)


def report(title, counts):
    print(
        f"{title}: {counts['programs']} programs, {counts['failed']} failed, {counts['mended']} mended "
        f"({counts['mended'] / counts['programs']:.1%}), {counts['false']} false fixes, "
        f"{counts['not passed']} right ones not passed, {counts['passed wrongly']} wrong ones passed, "
        f"{counts['seconds'] / counts['programs']:.3f} CPU s a program, grading included"
    )


if __name__ == "__main__":
    main()
