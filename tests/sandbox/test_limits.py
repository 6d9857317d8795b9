import os
import subprocess
import sys
from pathlib import Path

import pytest

from grader.sandbox import Limits, Stopped, watchdog

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
MB = 2**20


@pytest.fixture
def cause(shell):
    def of(box, code, **limits):
        with shell(box, **limits) as run:
            try:
                run(code)
            except Stopped as stopped:
                with pytest.raises(Stopped):
                    run("pass")
                return stopped.cause
        return None

    return of


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "sum(range(10**15))",
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
    ],
)
def test_endless_work(cause, box, code):
    assert cause(box, code, cpu_seconds=0.2) == "cpu"


def test_cpu_time_adds_up_over_calls(shell, box):
    with shell(box, cpu_seconds=0.3) as run, pytest.raises(Stopped, match="cpu"):
        for _ in range(200):
            run("end = time.process_time() + 0.05\nwhile time.process_time() < end: pass")


def test_sleeping_costs_only_wall_time(cause, box):
    assert cause(box, "time.sleep(0.4)", cpu_seconds=0.2) is None
    assert cause(box, "time.sleep(1000)", wall_seconds=1) == "wall"


def test_endless_allocation(cause, box):
    assert cause(box, "import itertools; list(itertools.count())", memory_mb=50) == "memory"


@pytest.mark.parametrize(
    ("code", "limit", "expected"),
    [
        (f"keep = b'x' * {80 * MB}", "memory_mb", "memory"),
        (f"result = bytes({3 * MB})", "reply_mb", "output"),
        (f"open('one', 'wb', 0).write(bytes({3 * MB}))", "scratch_mb", "output"),
        (f"for n in range(6): open(str(n), 'wb').write(bytes({MB // 2}))", "scratch_mb", "output"),
    ],
)
def test_the_same_work_passes_under_a_higher_limit(cause, box, code, limit, expected):
    low = 40 if limit == "memory_mb" else 2
    assert cause(box, code, **{limit: low * 4}) is None
    assert cause(box, code + "\ntime.sleep(100)" * (limit == "memory_mb"), **{limit: low}) == expected


def test_given_files_do_not_count(shell, box):
    with shell(box, files={"data": bytes(3 * MB)}, scratch_mb=1) as run:
        assert run("open('more', 'wb').write(bytes(1000)); result = os.path.getsize('data')") == 3 * MB


def test_file_count(cause, box):
    assert cause(box, "for n in range(900): open(str(n), 'w').close()") is None
    assert cause(box, "for n in range(1100): open(str(n), 'w').close()") == "output"


def test_writing_is_cut_short_during_a_call(cause, box):
    code = "for n in range(40): open(str(n), 'wb').write(bytes(100_000))\ntime.sleep(1000)"
    assert cause(box, code, scratch_mb=1) == "output"


@linux
def test_writing_is_cut_short_between_calls(shell, confined, ends):
    with shell(confined, scratch_mb=1) as run:
        pid, folder = run("""
            import threading
            def fill():
                while not os.path.exists("go"): time.sleep(0.01)
                for n in range(40): open(str(n), "wb").write(bytes(100_000))
            threading.Thread(target=fill).start()
            result = os.getpid(), os.getcwd()
        """)
        Path(folder, "go").touch()
        assert ends(pid)
        with pytest.raises(Stopped, match="output"):
            run("pass")


@linux
def test_deleted_files_count_while_open(cause, confined):
    code = """
        for n in range(6):
            file = os.open("file", os.O_CREAT | os.O_WRONLY)
            os.remove("file")
            os.write(file, bytes(500_000))
            {}
    """
    assert cause(confined, code.format("os.close(file)"), scratch_mb=1) is None
    assert cause(confined, code.format(""), scratch_mb=1) == "output"


@linux
def test_a_deleted_file_cannot_be_kept_by_mapping_it(cause, confined):
    code = """
        import ctypes
        file = os.open("file", os.O_CREAT | os.O_RDWR)
        os.write(file, b"x")
        ctypes.CDLL(None).mmap(None, 1, 1, 2, file, 0)
        os.close(file)
        os.remove("file")
        time.sleep(1000)
    """
    assert cause(confined, code) == "output"


@linux
def test_a_child_cannot_hide_by_ending_its_main_thread(cause, confined):
    code = """
        import ctypes, threading
        threading.Thread(target=time.sleep, args=[1000]).start()
        ctypes.CDLL(None).syscall({"x86_64": 60}.get(os.uname().machine, 93), 0)
    """
    assert cause(confined, code) == "exit"


@linux
def test_thread_count(cause, confined):
    code = """
        import threading
        threading.stack_size(65536)
        for _ in range({}): threading.Thread(target=time.sleep, args=[1000]).start()
        time.sleep({})
    """
    assert cause(confined, code.format(50, 0.2)) is None
    assert cause(confined, code.format(300, 1000)) == "memory"


@pytest.mark.parametrize("code", ["os._exit(0)", "sys.exit()", "1 / 0", "import ctypes; ctypes.string_at(1)"])
def test_ending(cause, box, code):
    assert cause(box, code) == "exit"


def test_standard_streams_go_nowhere(shell, box, capfd):
    with shell(box) as run:
        assert run("print('x' * 10**7, flush=True); os.write(2, b'x'); result = sys.stdin.read()") == ""
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf")])
def test_a_limit_must_be_positive(value):
    with pytest.raises(ValueError, match="cpu_seconds"):
        Limits(cpu_seconds=value)


@linux
@pytest.mark.parametrize(
    "code",
    [
        f"import mmap; mmap.mmap(-1, {100 * MB}, mmap.MAP_PRIVATE)",
        f"f = open('file', 'wb')\ntry: f.truncate({2 * MB})\nfinally: f.truncate(0)",
        "keep = []\ntry: keep += (open(os.devnull) for _ in range(100))\nfinally: keep.clear()",
    ],
)
def test_the_kernel_refuses_at_once_what_polling_would_see_late(shell, confined, code):
    with shell(confined, memory_mb=50, scratch_mb=1) as run:
        assert not run.can(code)


@linux
def test_waiting_for_a_core_is_not_wall_time(shell, confined):
    """The child and eight rivals share one core, so it waits for longer than its wall limit."""
    core = {min(os.sched_getaffinity(0))}
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True) for _ in range(8)]
    try:
        with shell(confined, wall_seconds=1) as run:
            for pid in (child := run("result = os.getpid()"), *(rival.pid for rival in rivals)):
                os.sched_setaffinity(pid, core)
            assert run("end = time.process_time() + 0.25\nwhile time.process_time() < end: pass") is None
            assert watchdog.queued_seconds(child) > 1
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_stop_that_the_machine_may_have_caused_is_a_mishap(cause, confined):
    counts = [confined.mishaps]
    for code in ("os._exit(1)", "os.kill(os.getpid(), 9)", "time.sleep(1000)"):
        cause(confined, code, wall_seconds=0.5)
        counts.append(confined.mishaps)
    assert [count - counts[0] for count in counts] == [0, 0, 1, 2]
