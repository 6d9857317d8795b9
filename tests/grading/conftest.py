"""A small course whose judge keeps a log, and real runs of `grade` on it that a test can disturb."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import ROOT, results_in, write

JUDGE = """\
import os, time
from pathlib import Path

from grader.model.messages import say
from grader.sandbox import Limits
from grader.model.verdicts import Status, Verdict
from reference import {name}

DESK = Path({desk!r})


def judge(job):
    with open(DESK / "log", "a") as log:
        print(job.exercise.id, job.submission.id, file=log)
    if (DESK / "broken").exists():
        raise RuntimeError("a secret of the course")
    source = job.scripts[0].source
    if "kills the worker" in source:
        os._exit(9)
    with job.sandbox.child("builtins:eval", limits=Limits(cpu_seconds=100)) as child:
        if (DESK / f"hold-{{job.submission.id}}").exists():
            (DESK / "pid").write_text(str(os.getpid()))
            (DESK / f"hold-{{job.submission.id}}").rename(DESK / "held")
            child.call("exec('import time; time.sleep(1000)')", None)
        found = child.call(source, int)
    right = found == {name}.TARGET + job.exercise.data["extra"]
    return {{"value": Verdict(Status.PASS if right else Status.FAIL, say("{name}.seen", found=found))}}
"""
SPEC = """\
title: Value
statement: Write an expression.
{data}
criteria:
  value: {{check: watch, title: Value, judge: exercises.{name}.judge.judge}}
"""


class Desk:
    """Exercise `a` wants 1 and exercise `b` wants 2. Student `sN` answers N."""

    def __init__(self, folder):
        self.folder, self.out, self.started = folder, folder / "out", []
        self.prefix = []  # a command to run `grade` under
        (folder / "tmp").mkdir()
        files = {
            "exercises/course.yaml": "title: Test\n",
            "reference/a.py": "from . import deep\nTARGET = deep.ONE\n",
            "reference/deep.py": "ONE = 1\n",
            "reference/b.py": "TARGET = 2\n",
        }
        for name, data in (("a", "data: {extra: 0}"), ("b", "borrows: [a]")):
            files[f"exercises/{name}/{name}.yaml"] = SPEC.format(name=name, data=data)
            files[f"exercises/{name}/judge.py"] = JUDGE.format(name=name, desk=str(folder))
            files[f"exercises/{name}/messages.yaml"] = (
                f"{name}.seen: {{en: 'Saw {{found}}', fr: 'Vu {{found}}'}}"
            )
        write(folder / "course", files)
        self.enrol(2)

    def enrol(self, count):
        write(self.folder / "class", {f"s{n}.py": f"{n}\n" for n in range(1, count + 1)})

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def spawn(self, *command, **environment):
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=ROOT,
            env={**os.environ, "LC_ALL": "C.UTF-8", "TMPDIR": str(self.folder / "tmp"), **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    def start(self, *more, **environment):
        (self.folder / "log").write_text("")
        options = ["-a", "a,b", "--course", self.folder / "course", "-o", self.out, "-j1", *more]
        return self.spawn(
            *self.prefix,
            sys.executable,
            "-m",
            "grader",
            "grade",
            self.folder / "class",
            *options,
            **environment,
        )

    def grade(self, *more, status=0, **environment):
        """What was judged."""
        self.end(self.start(*more, **environment), status)
        return sorted((self.folder / "log").read_text().splitlines())

    def end(self, process, status=0):
        self.said = process.communicate(timeout=300)[0]
        assert process.returncode == status, self.said

    def start_held(self, id, *more, **environment):
        """A run that has reached this student, whose code is asleep in the sandbox."""
        (self.folder / f"hold-{id}").touch()
        process = self.start(*more, **environment)
        self.until(lambda: (self.folder / "held").exists() or process.poll() is not None)
        assert process.poll() is None, process.stdout.read()
        (self.folder / "held").unlink()
        return process

    @property
    def worker(self):
        """The process that was held."""
        return psutil.Process(int((self.folder / "pid").read_text()))

    def grades(self):
        return {each["id"]: each["grade"] for each in results_in(self.out)["submissions"]}

    def outputs(self):
        files = (
            file
            for file in self.out.rglob("*")
            if file.is_file() and not {"cache", "marks", "work"} & set(file.parts)
        )
        return {file.relative_to(self.out).as_posix(): file.read_bytes() for file in files}

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def until_gone(self, processes):
        def is_gone(process):
            try:
                return process.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        self.until(lambda: all(map(is_gone, processes)))


@pytest.fixture
def desk(tmp_path):
    yield (desk := Desk(tmp_path))
    for process in desk.started:
        process.kill()
        process.wait()
        process.stdout.close()
