"""A made-up term: the weeks of `examples/python-basics` and two free-form labs, graded by `api.grade`."""

import shutil
from functools import partial

import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from grader import api
from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.grading.plan import TaskOutcome
from tests.inbox.work import ROSTER
from tests.support import ROOT, mbox, write

SETTINGS = """\
title: A term
assignments:
  week1: {title: Conditions and loops, exercises: [leap, savings, digits], late: {points_per_day: 2}}
  week2: {title: Functions and collections, exercises: [votes, pair, prime]}
  gradient: {title: Gradient descent, exercises: [gradient], late: {points_per_day: 2}}
  clusters: {title: Clustering, exercises: [clusters]}
  style: {title: Style, exercises: [first, second]}
"""
LAB = """\
title: {title}
statement: Write a script.
data: {{wanted: {wanted}}}
criteria:
  one: {{check: watch, title: One, judge: exercises.judge.judge}}
  two: {{check: watch, title: Two, judge: exercises.judge.judge}}
  three: {{check: watch, title: Three, judge: exercises.judge.judge}}
  four: {{check: watch, title: Four, judge: exercises.judge.judge}}
"""
JUDGE = """\
from grader.watching import Finding, Place, Status, Verdict, say


def judge(job):
    text = "".join(script.source for script in job.scripts)
    seen = (Finding(say("grading.fault"), Place(job.scripts[0].file, 1)),)
    return {
        key: Verdict(Status.PASS if f"{word}()" in text else Status.FAIL, say("grading.fault"), seen)
        for key, word in zip(job.exercise.criteria, job.exercise.data["wanted"])
    }
"""
STYLE = (
    "title: {0}\nstatement: S\nfile: {0}.py\ncriteria:\n  t: {{check: types, title: T, requires: [result]}}"
)


@pytest.fixture(scope="session")
def term_course(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/python-basics", tmp_path_factory.mktemp("term") / "course")
    files = {
        "course.yaml": SETTINGS,
        "judge.py": JUDGE,
        "gradient.yaml": LAB.format(title="Gradient descent", wanted="[a, b, c, d]"),
        "clusters.yaml": LAB.format(title="Clustering", wanted="[w, x, y, z]"),
        **{f"{id}.yaml": STYLE.format(id) for id in ("first", "second")},
    }
    write(folder / "exercises", files)
    return load_course(folder)


@pytest.fixture
def in_process(term_course, sandbox, monkeypatch):
    """Spares each run the loading of the course and templates, and a worker's start. Gives its tasks."""
    done = []

    def execute(plan, workers, tasks):
        for task in tasks:
            done.append(task)
            exercises = (term_course.exercises[id] for id in task.exercises)
            yield (
                task,
                TaskOutcome(
                    tuple(
                        grade_exercise(term_course, e, task.submission, sandbox, fixes=False)
                        for e in exercises
                    )
                ),
            )

    compiled = FileSystemBytecodeCache(term_course.root.parent)
    monkeypatch.setattr("grader.reports.html.Environment", partial(Environment, bytecode_cache=compiled))
    monkeypatch.setattr("grader.api.grading.local", execute)
    monkeypatch.setattr("grader.api.grading.load_course", lambda path: term_course)
    return done


class Term:
    def __init__(self, folder, tasks):
        self.folder, self.out, self.tasks = folder, folder / "out", tasks
        self.roster = write(folder, {"roster.csv": ROSTER}) / "roster.csv"

    def grade(self, assignment, *sources, **options):
        """The grade of each group, as a range if it is provisional."""
        said = []
        self.tasks.clear()
        options = {"roster": self.roster, "timezone": "UTC", "jobs": 1, "on_notice": said.append, **options}
        self.results = api.grade([self.folder / each for each in sources], assignment, self.out, **options)
        t = api.Translator("en", self.results.templates)
        self.said = "\n".join(map(t, (*said, *self.results.warnings)))
        self.by_id = {each.id: each for each in self.results.submissions}
        self.aside = {
            item.origin.source.strip("<>").split("@")[0]: item.reason for item in self.results.set_aside
        }
        self.absent = [student.email[:3] for student in self.results.absent]
        return {
            " ".join(sorted(s.email[:3] for s in each.students)) or each.id: (
                each.grade[:2] if each.provisional else each.grade.low
            )
            for each in self.results.submissions
        }

    def mail(self, assignment, *messages, **options):
        mbox(self.folder / "inbox.mbox", *messages)
        return self.grade(assignment, "inbox.mbox", **options)

    def files(self, assignment, files, **options):
        write(self.folder / "class", files)
        return self.grade(assignment, "class", **options)


@pytest.fixture
def term(tmp_path, in_process):
    return Term(tmp_path, in_process)
