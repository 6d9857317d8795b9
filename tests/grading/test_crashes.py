"""Whatever stops a run, nothing is lost and nothing is left running."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import ROOT, write

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="sends POSIX signals and mounts a disk"),
    pytest.mark.slow,
]

MARKS = "s1:\n  b.value: {points: 1}  # agreed in class\n"


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (9, -9)])
def test_a_stopped_run_keeps_the_last_results_and_carries_on(desk, how, status):
    write(desk.out, {"marks.yaml": MARKS})
    desk.grade()
    before = desk.outputs()
    desk.enrol(5)
    run = desk.start_held("s5")
    desk.until(lambda: len(list(desk.out.glob(".gradewell/cache/*.entry"))) == 4)
    family = psutil.Process(run.pid).children(recursive=True)
    assert len(family) >= 2
    os.killpg(run.pid, how)
    desk.end(run, status)
    desk.until_gone(family)
    assert ("Traceback" in desk.said, list((desk.folder / "tmp").iterdir())) == (False, [])
    assert desk.outputs() == before
    assert desk.grade() == ["a s5", "b s5"]
    assert (len(desk.grades()), (desk.out / "marks.yaml").read_text()) == (5, MARKS)


def test_a_dead_worker_is_replaced_and_one_that_always_dies_costs_one_submission(desk):
    write(desk.folder / "class", {"s0.py": "0  # kills the worker"})
    run = desk.start_held("s1", "-j2")
    desk.worker.kill()
    desk.end(run, 3)
    assert desk.grades() == {"s0": 0, "s1": 10, "s2": 10}
    assert "Two workers died" in desk.said


def test_two_runs_on_one_folder_leave_it_sound(desk):
    first = desk.start_held("s2")
    second = desk.start()
    desk.worker.kill()
    desk.end(first)
    assert second.wait() == 0 or "Another run" in second.stdout.read()
    assert (desk.grade(), desk.grades()) == ([], {"s1": 10, "s2": 10})


@pytest.fixture
def small_disk(desk):
    """A real disk of 2 MB. It is mounted in a namespace of its own, and reached through /proc."""
    (point := desk.folder / "disk").mkdir()
    script = 'mount -t tmpfs -o size=2m none "$0" && echo mounted && exec sleep 1000'
    if subprocess.run(["sh", "-c", "unshare -rm true"], capture_output=True).returncode:
        pytest.skip("this machine does not allow mount namespaces")
    holder = desk.spawn("unshare", "-rm", "sh", "-c", script, point)
    assert holder.stdout.readline() == "mounted\n"
    desk.prefix = ["nsenter", "-t", holder.pid, "-U", "-m", "--preserve-credentials", f"--wd={ROOT}"]
    return point, Path(f"/proc/{holder.pid}/root{point}")


def test_a_full_disk_changes_no_output(desk, small_disk):
    point, seen = small_disk
    desk.out = seen / "out"
    write(desk.out, {"marks.yaml": MARKS})
    desk.grade("-o", point / "out")
    before = desk.outputs()
    desk.enrol(4)
    # No room for the cache, then room for the cache and a report but not for the rest.
    for room in (0, 32_000):
        (seen / "filler").write_bytes(b"")
        (seen / "filler").write_bytes(bytes(psutil.disk_usage(seen).free - room))
        desk.grade("-o", point / "out", status=2)
        assert ("No space left" in desk.said, str(point / "out") in desk.said) == (True, True)
        assert desk.outputs() == before
    (seen / "filler").unlink()
    assert desk.grade("-o", point / "out") == []
    assert len(desk.grades()) == 4


def test_a_full_scratch_disk_is_not_the_students_fault(desk, small_disk):
    desk.grade(TMPDIR=str(small_disk[0]), status=2)
    assert "is full" in desk.said
    assert not (desk.out / "results.json").exists()
