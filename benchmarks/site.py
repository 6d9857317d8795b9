"""Checks work on a site in Chromium and with `check` on the same pack, and compares the results.

    python -m benchmarks.site SITE WORK...

SITE was written with `--libraries DIR`. Each WORK is a file or a folder.
"""

import argparse
import shutil
import statistics
import time
from collections.abc import Sequence
from difflib import unified_diff
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil
from playwright.sync_api import Page, sync_playwright

from grader.checks import load_course
from grader.checks.answer.variants import with_chosen_variant
from grader.course.pack import manifest_of
from grader.grading.self_check import SelfChecker
from grader.intake.own import files_under, read_paths
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.reports.student import as_returned, student_page

SHOWN = ".exercise:not([hidden])"
# Keeps the last report that the page receives.
LISTEN = """
const parse = JSON.parse;
JSON.parse = (text) => {
  const value = parse(text);
  if (value?.report) window.checked = value;
  return value;
};
"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None: ...


def worker_seconds() -> dict[int, float]:
    """The CPU time of each of the browser's threads."""
    processes = (each for each in psutil.Process().children(recursive=True) if "chrom" in each.name())
    return {
        thread.id: thread.user_time + thread.system_time for each in processes for thread in each.threads()
    }


def check_in(page: Page, files: Sequence[Path]) -> None:
    page.click("[data-do=erase]")
    page.wait_for_selector("#page[data-source='own.en']")
    page.set_input_files("#chooser", files)
    finished = f"{SHOWN} .progress:not(.busy):not(:empty)"
    if not page.inner_text(finished).startswith("Checked"):
        page.click(f"{SHOWN} [data-do=check]")
        page.wait_for_selector(finished)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("work", type=Path, nargs="+")
    options = parser.parse_args()
    pack = load_course(options.site / "gradewell" / "pack.zip")
    manifest = manifest_of(pack)
    assert manifest
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(options.site)))
    Thread(target=server.serve_forever, daemon=True).start()
    times: list[tuple[float, float, float]] = []
    count = same_points = same_words = 0
    with sync_playwright() as playwright, SelfChecker(pack) as checker:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en")
        page.add_init_script(LISTEN)
        page.set_default_timeout(240_000)
        page.on("console", lambda message: print(message.text))
        for path in options.work:
            before, start = worker_seconds(), time.perf_counter()
            if not times:
                page.goto(f"http://127.0.0.1:{server.server_port}/#:all")
            check_in(page, list(files_under([path])))
            spent = [seconds - before.get(id, 0) for id, seconds in worker_seconds().items()]
            times.append((time.perf_counter() - start, sum(spent), max(spent)))
            work = with_chosen_variant(
                pack, manifest.assignment, Submission("work", read_paths([path]).files), None
            )
            results = checker.check(manifest.assignment, work).results
            results, submission = as_returned(results, results.submissions[0])
            report = student_page(results, submission, Translator("en", pack.templates))
            here = page.evaluate("checked")
            for criterion in submission.criteria:
                count += 1
                if here["criteria"][criterion.id] == [criterion.status, criterion.points]:
                    same_points += 1
                else:
                    print(
                        path.name,
                        criterion.id,
                        criterion.status,
                        criterion.points,
                        here["criteria"][criterion.id],
                    )
            changed = [
                line[:300] for line in unified_diff(report.split("\n"), here["report"].split("\n"), n=0)
            ]
            same_words += not changed
            print(f"{path.name}: {times[-1][1]:.1f} s of CPU", *changed[2:10], sep="\n  ", flush=True)
    print(f"{same_points} of {count} criteria get the same status and points; {same_words} same reports")
    print("First result: {:.1f} s, {:.1f} s of CPU, {:.1f} s in the busiest thread".format(*times[0]))
    if later := [cpu for _, cpu, _ in times[1:]]:
        wall = statistics.median(wall for wall, _, _ in times[1:])
        print(
            f"Later: median {wall:.1f} s, {statistics.median(later):.1f} s of CPU, {max(later):.1f} at most"
        )


if __name__ == "__main__":
    main()
