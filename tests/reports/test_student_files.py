"""Reports made by other processes."""

from contextlib import suppress

import psutil
import pytest
from msgspec.structs import replace

from grader.reports.student_files import StudentFiles, names


@pytest.fixture
def maker(results):
    return StudentFiles(replace(results, submissions=()), "fr")


@pytest.fixture
def many(results):
    return [replace(each, id=f"{each.id}-{copy}") for copy in range(50) for each in results.submissions]


def test_the_files_are_the_same_whoever_makes_them(maker, many, capfd):
    before, started, made = set(psutil.Process().children()), set(), {}
    for submission, files in maker.run(many, workers=2, alone=0):
        started |= set(psutil.Process().children()) - before
        made[submission.id] = files
    assert made == {each.id: maker.files(each) for each in many}
    assert all(list(made[each.id]) == names(each) for each in many)
    assert started
    assert not capfd.readouterr().err  # a process that failed would have left its work to this one
    assert not any(process.is_running() for process in started)


def test_no_report_is_lost_when_processes_die(maker, many):
    before, made = set(psutil.Process().children()), {}
    for submission, files in maker.run(many, workers=2, alone=0):
        made[submission.id] = files
        for process in set(psutil.Process().children()) - before:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    assert made == {each.id: maker.files(each) for each in many}


def test_no_report_is_lost_when_no_process_can_start(maker, many, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONMALLOC", "no-such-allocator")
    made = {submission.id: files for submission, files in maker.run(many, workers=2, alone=0)}
    assert "Fatal Python error" in capfd.readouterr().err
    assert made == {each.id: maker.files(each) for each in many}
