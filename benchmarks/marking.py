"""What marking costs in a large class: `python -m benchmarks.marking [--size 500] [--keep DIR]`.

The sample answer sheets are graded, then repeated under other names, with half of the prose already marked.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import yaml
from msgspec.structs import replace

from grader.marks.decisions import signature
from grader.model.results import Results
from grader.model.submission import Student
from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.publish import publish
from grader.review.app import create_app
from grader.review.session import MarkingSession

ROOT = Path(__file__).resolve().parents[1]


def large_class(size: int, scratch: Path) -> Results:
    command = ["grade", str(ROOT / "submissions/sheet"), "--assignment", "sheet", "--out", str(scratch)]
    subprocess.run([sys.executable, "-m", "grader", *command], check=True, capture_output=True, cwd=ROOT)
    results = store.require(scratch).results
    copies = (
        replace(sample, id=f"s{n:04}", students=(Student(f"Student {n}", f"s{n}@example.org"),))
        for n, sample in zip(range(size), cycle(results.submissions))
    )
    return replace(results, submissions=tuple(copies))


def report(what: str, action: Callable[[], object], times: int = 1) -> None:
    costs = []
    for _ in range(times):
        start = time.process_time()
        action()
        costs.append(time.process_time() - start)
    print(f"{1000 * median(costs):8.0f} ms  {what}")


def measure(results: Results, out: Path) -> None:
    def write() -> None:
        with OutputFolder(out) as folder:
            publish(results, folder, "en")

    marks = {
        each.id: {
            c.id: {"points": 0.5, "comment": "Say why.", **signature("Ada")}
            for c in each.criteria
            if c.pending
        }
        for each in results.submissions[: len(results.submissions) // 2]
    }
    out.mkdir(parents=True)
    (out / "marks.yaml").write_text(yaml.dump(marks, default_flow_style=None), encoding="utf-8")
    first = results.submissions[0]
    print(f"{len(results.submissions)} submissions, {len(first.criteria)} criteria each,", end=" ")
    print(f"{sum(map(len, marks.values()))} marks; CPU time")
    report("write every output", write)
    report("the same, with nothing changed", write, 3)
    session, key = MarkingSession(out), next(c.id for c in first.criteria if c.pending)
    page = create_app(session, "token", "en").test_client()
    ids = iter([each.id for each in results.submissions])

    def mark() -> None:
        view, id = session.view(), next(ids)
        seen = {id: view.version(view.case(key, id))}
        answer = page.post("/token/mark", json={"criterion": key, "seen": seen, "points": "1"})
        assert answer.status_code == 200, answer.text

    report("open a question", lambda: page.get(f"/token/answers?criterion={key}").json["cases"], 5)
    report("show an answer", lambda: page.get(f"/token/case?criterion={key}&id={next(ids)}"), 9)
    report("save a mark", mark, 9)
    report("find a student", lambda: page.get("/token/people").json[0], 3)
    report("show a student", lambda: page.get(f"/token/student?handle={next(ids)}"), 3)
    drop = {"action": {"kind": "DropCriterion", "criterion": key}}
    report("preview a decision for the class", lambda: page.post("/token/preview", json=drop).json["html"], 3)
    write()
    mark()
    report("bring the outputs up to date after a mark, in the background", write)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500)
    parser.add_argument("--keep", type=Path, help="leave the class here, for `grader review`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(large_class(options.size, Path(scratch, "samples")), options.keep or Path(scratch, "out"))
