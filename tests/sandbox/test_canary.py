import os
import sys
import tempfile
from pathlib import Path

import pytest

from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.sandbox import Confinement, fresh, readable

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux")
EVERYTHING = {"read", "write", "network", "spawn", "signal"}


def gaps(box):
    return {gap.id.removeprefix("sandbox.gap.") for gap in box.prove().gaps}


def test_confinement_is_proved_once(confined):
    assert confined.prove() == Confinement(True, confined.prove().method, ())
    assert confined.prove() is confined.prove()


def test_every_probe_succeeds_unconfined(unconfined, portable):
    assert gaps(unconfined) >= EVERYTHING
    assert gaps(portable) == EVERYTHING


def test_without_confinement_nothing_runs_by_default(forced):
    with forced("portable") as box, pytest.raises(UserError) as refusal:
        box.child("builtins:eval")
    for lang, network in (("en", "network"), ("fr", "réseau")):
        words = Translator(lang)(*refusal.value.messages)
        assert all(word in words for word in ("WSL2", "--unconfined", network))


@linux
def test_a_method_that_cannot_start_is_a_gap(forced):
    with forced("sandbox-exec") as box:
        assert gaps(box) == {"failed"}


def test_an_unknown_method_is_named(forced):
    with pytest.raises(UserError) as error:
        forced("docker")
    assert "docker" in Translator("en")(*error.value.messages)


@linux
def test_a_kernel_without_landlock(grader_process, confined):
    process = grader_process("""
        import errno, pyseccomp
        from grader.sandbox import Sandbox

        kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
        kernel.load()
        with Sandbox() as box:
            print(box.prove().method, *(gap.id for gap in box.prove().gaps))
    """)
    method, *found = process.stdout.read().split()
    if os.geteuid() == 0:
        assert method == "nobody"
    else:
        assert (method, found[-1]) == ("fork", "sandbox.gap.no-landlock")


@root
def test_nobody_is_kept_out_by_modes_and_the_canary_names_what_is_open(forced, shell):
    with tempfile.TemporaryDirectory(dir="/tmp") as top:
        Path(top).chmod(0o755)
        closed, exposed, later = (Path(top, name).resolve() for name in ("closed", "exposed", "later"))
        for folder, mode in ((closed, 0o700), (exposed, 0o755)):
            folder.mkdir()
            folder.chmod(mode)
            (folder / "answers").touch()
        with forced("nobody", hidden=[closed, closed / "later", exposed, later], unconfined=True) as box:
            assert not gaps(box) & EVERYTHING
            named = {gap.fields["path"] for gap in box.prove().gaps if gap.id == "sandbox.gap.hidden"}
            # An installed course is open to `nobody` too, and is rightly named.
            assert {path for path in named if not path.endswith("_course")} == {str(exposed), str(later)}
            assert say("sandbox.gap.shared", path="/tmp") in box.prove().gaps
            with shell(box, files={"mine": b"x"}) as classmate, shell(box) as run:
                pid = classmate("open('mine', 'a'); result = os.getpid()")
                assert run("result = os.getuid(), os.getgroups()") == [65534, []]
                assert not run.can("open(path)", path=closed / "answers")
                assert not run.can("os.listdir('..')")
                assert not run.can("open(f'/proc/{pid}/cwd/mine')", pid=pid)
                assert not run.can("os.kill(pid, 0)", pid=pid)


def test_a_system_without_fork_resource_or_signals(grader_process):
    process = grader_process("""
        import os, signal, socket, sys

        sys.modules.update(dict.fromkeys(["resource", "fcntl", "termios", "pyseccomp", "landlock"]))
        for module in (os, signal, socket):
            for name in ("fork", "killpg", "setsid", "wait4", "send_fds", "SIGXCPU", "alarm"):
                vars(module).pop(name, None)
        from grader.sandbox import Limits, Sandbox, Stopped

        limits = Limits(cpu_seconds=0.2)
        with Sandbox(unconfined=True) as box, box.child("builtins:eval", limits=limits) as child:
            print(box.prove().method, child.call("'resource' in __import__('sys').modules", bool))
            try:
                child.call("sum(range(10**15))", int)
            except Stopped as stopped:
                print(stopped.cause)
        print("numpy" in sys.modules)
    """)
    assert process.stdout.read().split() == ["portable", "False", "cpu", "False"]


def test_the_macos_profile_lets_the_deepest_path_decide():
    project, venv, course = Path('/a "b"'), Path('/a "b"/venv'), Path('/a "b"/venv/course')
    command = fresh.under_profile(
        [sys.executable], readable.ReadablePaths((venv,), (course, project)), Path("/scratch")
    )
    profile = command[command.index("-p") + 1]
    names = {word.partition("=")[2]: word.partition("=")[0] for word in command if word.startswith("P")}
    rules = [
        next(
            (n, rule.split()[0])
            for n, rule in enumerate(profile.splitlines())
            if f'"{names[str(path)]}"' in rule
        )
        for path in (project, venv, course)
    ]
    assert [verb for _, verb in sorted(rules)] == ["(deny", "(allow", "(deny"]
    assert rules == sorted(rules)
    assert str(project) not in profile


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of mounts")
def test_the_drives_of_wsl2_are_recognised():
    from grader.sandbox.linux import devices_on_9p

    mounts = "64 59 8:32 / / rw - ext4 /dev/sdc rw\n130 64 0:71 / /mnt/c rw - 9p C:\\134 rw,aname=drvfs"
    assert devices_on_9p(mounts) == {os.makedev(0, 71)}
