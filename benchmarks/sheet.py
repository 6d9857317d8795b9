"""Times one full answer sheet and its report. Run from the project's root: `python -m benchmarks.sheet`."""

import time
from pathlib import Path
from statistics import median

from grader.checks import load_course
from grader.grading.job import grade_submission
from grader.model.messages import Translator
from grader.model.results import Results
from grader.model.submission import Submission
from grader.model.verdicts import Status
from grader.reports.student import as_returned, student_page
from grader.sandbox import Sandbox

SHEET = Path(__file__).resolve().parent.parent / "submissions" / "sheet" / "camille-roux" / "answers.yaml"
RUNS = 30


def main() -> None:
    start = time.process_time()
    course = load_course()
    print(f"loading the course: {1000 * (time.process_time() - start):.0f} ms of CPU")
    times, report_times = [], []
    about = Results("sheet", course.assignment("sheet").title, course.settings.title, 20, ())
    t = Translator("fr", course.templates)
    with Sandbox() as sandbox:
        for run in range(RUNS + 1):
            # Each sheet differs, so that none is read from a cache.
            submission = Submission("s", {"answers.yaml": SHEET.read_bytes() + b"# %d\n" % run})
            start = time.process_time()
            result = grade_submission(course, course.assignment("sheet"), submission, sandbox)
            times.append(1000 * (time.process_time() - start))
            start = time.process_time()
            page = student_page(*as_returned(about, result), t).encode()
            report_times.append(1000 * (time.process_time() - start))
    print(f"first sheet, which solves the exercises: {times[0]:.0f} ms")
    print(f"{RUNS} later sheets, each with {result.count(Status.PASS)} right answers:", end=" ")
    print(f"median {median(times[1:]):.0f} ms, least {min(times[1:]):.0f} ms")
    print(f"their reports: median {median(report_times[1:]):.0f} ms, {len(page) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
