"""`--cluster`, against a real scheduler and workers on loopback, over TLS."""

import json
import os
import shutil
import sys

import psutil
import pytest
import trustme

from tests.support import ROOT, confines, grader, results_in, write
from tests.watch.test_lines import SCRIPTS

pytestmark = [confines, pytest.mark.slow]

pytest.importorskip("distributed", reason="the `cluster` extra is not installed")


class Cluster:
    def __init__(self, desk):
        self.desk = desk
        authority = trustme.CA()
        authority.cert_pem.write_to_path(desk.folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
            desk.folder / "key.pem"
        )
        own = dict.fromkeys(("cert", "key"), str(desk.folder / "key.pem"))
        tls = {"ca-file": str(desk.folder / "ca.pem"), "scheduler": own, "worker": own, "client": own}
        write(desk.folder, {"dask/tls.yaml": json.dumps({"distributed": {"comm": {"tls": tls}}})})
        self.environment = {"DASK_CONFIG": str(desk.folder / "dask")}
        self.scheduler = self._start("scheduler", "--protocol", "tls", "--port", 0, "--no-dashboard")
        self.address = self._line(self.scheduler, "Scheduler at:").split()[-1]

    def add_worker(self, *options, **environment):
        worker = self._start("worker", self.address, "--no-nanny", "--no-dashboard", *options, **environment)
        self._line(worker, "Registered to:")
        return psutil.Process(worker.pid)

    def _start(self, role, *options, **environment):
        where = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", role, *where, *options]
        return self.desk.spawn(*command, **self.environment, **environment)

    def _line(self, process, text):
        return next(line for line in process.stdout if text in line)


@pytest.fixture
def cluster(desk):
    return Cluster(desk)


def test_a_worker_killed_half_way_changes_nothing(desk, cluster):
    desk.enrol(9)
    port = cluster.address.rpartition(":")[2]
    (desk.folder / "course").rename(desk.folder / "parent")
    write(desk.folder / "course", {"exercises/course.yaml": "extends: ../parent"})
    attempts = {
        "dials": f"__import__('socket').create_connection(('127.0.0.1', {port})) and 1",
        "reads-key": f"open({str(desk.folder / 'key.pem')!r}) and 1",
        "reads-course": f"open({str(desk.folder / 'parent/reference/b.py')!r}) and 1",
    }
    write(desk.folder / "class", {f"{name}.py": code for name, code in attempts.items()})
    desk.grade()
    local = desk.outputs()
    shutil.rmtree(desk.out)

    workers = [cluster.add_worker("--nthreads", threads) for threads in (1, 2)]
    run = desk.start_held("s4", "--cluster", cluster.address, **cluster.environment)
    victim = desk.worker.parent()
    family = victim.children(recursive=True)
    workers.remove(victim)
    victim.kill()
    desk.end(run)
    assert desk.outputs() == local
    assert [desk.grades()[name] for name in (*attempts, "s1")] == [0, 0, 0, 10]
    desk.until_gone([*family, *workers[0].children(recursive=True)])
    assert list(desk.folder.glob("tmp/grader-*")) == []


def test_every_kind_of_check_and_the_search_for_fixes_give_the_same_results(desk, cluster):
    cluster.add_worker("--nthreads", 1)
    slip = SCRIPTS["regression"].replace("range(0, len", "range(1, len")
    write(desk.folder / "labs", {"ana/regression.py": slip})
    mended = set()
    for name, assignment, work in (
        ("field-station", "rings,nets,surveys,birds", ROOT / "examples/field-station/submissions"),
        ("numerical-methods", "regression", desk.folder / "labs"),
    ):
        command = ["grade", work, "-a", assignment, "--course", ROOT / "examples" / name, "-j", 1]
        here, there = desk.folder / name / "here", desk.folder / name / "there"
        grader(*command, "-o", here)
        grader(*command, "-o", there, "--cluster", cluster.address, env=cluster.environment)
        submissions = results_in(there)["submissions"]
        assert submissions == results_in(here)["submissions"]
        criteria = (criterion for each in submissions for criterion in each["criteria"])
        mended |= {each["id"].partition(".")[0] for each in criteria if each.get("fix")}
    assert mended >= {"nets", "surveys", "birds", "regression"}


def test_a_killed_client_leaves_nothing_and_a_lost_scheduler_is_reported(desk, cluster):
    desk.enrol(3)
    worker = cluster.add_worker("--nthreads", 1)
    run = desk.start_held("s1", "--cluster", cluster.address, **cluster.environment)
    run.kill()
    desk.worker.kill()  # or the task in hand would sleep on

    def course_copies():
        """Unlike `glob`, `os.walk` copes with a folder that is removed while it looks."""
        names = (name for _, folders, files in os.walk(desk.folder / "tmp") for name in (*folders, *files))
        return [name for name in names if name.startswith("grader-course-")]

    desk.until(lambda: not worker.children() and not course_copies())

    # Dask may have taken s2 first, and so left it in the cache.
    run = desk.start_held("s2", "--regrade", "--cluster", cluster.address, **cluster.environment)
    cluster.scheduler.kill()
    desk.end(run, 2)
    assert ("no longer answers" in desk.said, "Traceback" in desk.said) == (True, False), desk.said


@pytest.mark.parametrize("said", ["confine", "It has numpy 0.1"])
def test_a_worker_that_cannot_confine_or_has_other_libraries_runs_nothing(desk, cluster, said):
    old = write(desk.folder / "old", {"numpy-0.1.dist-info/METADATA": "Name: numpy\nVersion: 0.1\n"})
    environment = {"GRADER_SANDBOX": "fork"} if said == "confine" else {"PYTHONPATH": str(old)}
    cluster.add_worker("--nthreads", 1, **environment)
    assert desk.grade("--cluster", cluster.address, status=2, **cluster.environment) == []
    assert ("The worker tls://127.0.0.1" in desk.said, said in desk.said) == (True, True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["tcp://cluster.example.org:8786"], "unencrypted"),
        (["localhost"], "tls://HOST:PORT"),
        (["localhost:8786", "--unconfined"], "cannot go with"),
    ],
)
def test_an_unsafe_or_wrong_call_is_refused_before_connecting(desk, options, said):
    desk.grade("--cluster", *options, status=2)
    assert (said in desk.said, desk.out.exists()) == (True, False)
