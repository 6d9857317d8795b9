"""Each probe must succeed in an unconfined child and fail in a confined one, on decoys made here."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

import grader
from grader.sandbox import Sandbox, interpreter

linux = pytest.mark.skipif(sys.platform != "linux", reason="probes a Linux interface")
CHECKED = """
import ctypes
libc = ctypes.CDLL(None, use_errno=True)
def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
"""


@pytest.fixture
def guarded(shell, confined, unconfined):
    def check(code, **names):
        with shell(confined) as run:
            assert not run.can(code, **names), "the guard let it through"
        with shell(unconfined) as run:
            assert run.can(code, **names), "the probe proves nothing"

    return check


@pytest.fixture
def decoy(tmp_path):
    path = tmp_path / "solution.py"
    path.write_text("secret")
    return path


@pytest.fixture
def victim():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        process.kill()


@pytest.mark.parametrize(
    "code",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a').write('x')",
        "open(path + '.new', 'w')",
        "os.mkdir(path + '.new')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "os.chown(path, os.getuid(), -1)",
        "open(os.path.relpath(path)).read()",
    ],
)
def test_files_outside_scratch(guarded, decoy, code):
    guarded(code, path=decoy)


@pytest.mark.parametrize("code", ["os.chmod(path, 0o777)", "os.utime(path, (1, 1))"])
def test_metadata_outside_scratch(shell, confined, unconfined, decoy, code):
    def metadata():
        return decoy.stat().st_mode, decoy.stat().st_mtime

    before = metadata()
    for box, changes in ((confined, False), (unconfined, True)):
        with shell(box) as run:
            run.can(code, path=decoy)
        assert (metadata() != before) == changes


def test_the_checkout_around_the_package(guarded):
    guarded("open(path).read()", path=Path(__file__))


def test_readable_is_not_writable(shell, confined):
    with shell(confined) as run:
        assert run.can("open(path, 'r').close()", path=grader.__file__)
        assert not run.can("open(path, 'r+').close()", path=grader.__file__)


def test_another_childs_scratch(guarded, shell, confined):
    with shell(confined, files={"work.py": b"mine"}) as classmate:
        folder = classmate("result = os.getcwd()")
        guarded("open(folder + '/work.py').read()", folder=folder)
        guarded("os.listdir(os.path.dirname(folder))", folder=folder)


def test_a_hidden_path_inside_a_library(shell, confined):
    library = Path(pytest.__file__).parent
    with Sandbox(hidden=[library / "__main__.py"]) as hiding, shell(hiding) as run:
        assert not run.can("open(path)", path=library / "__main__.py")
        assert run.can("open(path)", path=library / "__init__.py")
        assert run("import pluggy; result = pluggy.__name__") == "pluggy"
    with shell(confined) as run:
        assert run.can("open(path)", path=library / "__main__.py")


@linux
def test_the_rules_that_children_share_open_nothing_more(shell, confined):
    library = Path(pytest.__file__).parent
    with Sandbox(hidden=[library / "__main__.py"]) as hiding, shell(hiding, {"work.py": b""}) as classmate:
        folder = classmate("result = os.getcwd()")
        with shell(hiding) as run:
            assert run.can("open('/proc/self/maps'); open('mine', 'w')")
            for path in (f"{folder}/work.py", "/proc/self/status"):
                assert not run.can("open(path)", path=path)
            assert not run.can("open(path, 'w')", path=f"{folder}/new")
            assert not run.can("os.listdir(os.path.dirname(path))", path=folder)


def test_libraries_inside_a_hidden_folder_stay_usable(shell, confined):
    with Sandbox(hidden=[interpreter.libraries()[0].parent]) as hiding, shell(hiding) as run:
        assert run("import pluggy; result = pluggy.__name__") == "pluggy"


def test_an_installed_course_and_a_later_output_folder(grader_process, confined, tmp_path):
    package = shutil.copytree(
        interpreter.PACKAGE, tmp_path / "grader", ignore=shutil.ignore_patterns("_course")
    )
    (package / "_course").mkdir()
    (package / "_course" / "answers.py").write_text("secret")
    (package / "shortcut").symlink_to("_course")
    process = grader_process(
        """
        import os, pathlib
        from grader.sandbox import Sandbox, Stopped

        for unconfined in (True, False):
            out = pathlib.Path(f"grader/out-{unconfined}")
            with Sandbox(hidden=[out], unconfined=unconfined) as box:
                box.prove()
                out.mkdir()
                (out / "results").touch()
                for name in ("py.typed", "_course/answers.py", "shortcut/answers.py", f"{out.name}/results"):
                    with box.child("builtins:eval") as child:
                        package = "__import__('grader').__path__[0]"
                        try:
                            print(child.call(f"open({package} + '/{name}').readable()", bool))
                        except Stopped as stopped:
                            print("PermissionError" in stopped.detail and "refused")
        """,
        tmp_path,
    )
    assert process.stdout.read().split() == ["True"] * 5 + ["refused"] * 3


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_loopback(guarded, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        code = "import socket; s = socket.socket(type=kind); s.connect(address); s.send(b'x')"
        guarded(code, kind=int(kind), address=listener.getsockname())


@linux
@pytest.mark.parametrize("abstract", [False, True])
@pytest.mark.parametrize("make", ["socket.socket(*kind)", "socket.socketpair(*kind)[0]"])
def test_unix_sockets(guarded, abstract, make):
    kind = (int(socket.AF_UNIX), int(socket.SOCK_DGRAM))
    with tempfile.TemporaryDirectory() as folder, socket.socket(*kind) as listener:
        address = "\0" * abstract + folder + "/socket"
        listener.bind(address)
        guarded(f"import socket; {make}.sendto(b'x', address)", kind=kind, address=address)


@pytest.mark.parametrize(
    "code",
    [
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run(['/bin/sh', '-c', ':'])",
        "os.posix_spawn('/bin/sh', ['sh', '-c', ':'], {})",
    ],
)
def test_new_processes(guarded, code):
    guarded(code)


@linux
@pytest.mark.parametrize(
    "code",
    [
        "os.kill(pid, 9)",
        CHECKED + "checked(libc.syscall(434, pid, 0))",  # pidfd_open, which some builds of Python lack
        CHECKED + "checked(libc.tgkill(pid, pid, 9))",
        CHECKED + "checked(libc.sigqueue(pid, 9, 0))",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "import resource; resource.prlimit(pid, resource.RLIMIT_NOFILE, (9, 9))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, os.sched_getaffinity(0))",
        "open(f'/proc/{pid}/environ').read()",
        "open(f'/proc/{pid}/cmdline').read()",
        "open(f'/proc/{pid}/fd/0')",
        "os.readlink(f'/proc/{pid}/cwd')",
    ],
)
def test_other_processes(guarded, victim, code):
    guarded(code, pid=victim)


@linux
@pytest.mark.parametrize(
    "code", [CHECKED + "checked(libc.ptrace(0x4206, pid, 0, 0))", "open(f'/proc/{pid}/mem')"]
)
def test_tracing(guarded, code):
    consenting = CHECKED + "libc.prctl(0x59616D61, ctypes.c_ulong(-1), 0, 0, 0); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", consenting], stdin=-1, stdout=-1) as process:
        try:
            process.stdout.readline()  # Yama would otherwise refuse the unconfined probe too
            guarded(code, pid=process.pid)
        finally:
            process.kill()


@linux
@pytest.mark.parametrize(
    "code",
    [
        "os.kill(os.getppid(), 0)",
        "os.listdir(f'/proc/{os.getppid()}/fd')",
        CHECKED + "checked(libc.memfd_create(b'uncounted', 0))",
        "import mmap; mmap.mmap(-1, 4096, mmap.MAP_SHARED)",
        "os.mkfifo('pipe')",
        "import resource; resource.prlimit(0, resource.RLIMIT_NOFILE, (9, 9))",
        CHECKED + "checked(libc.prctl(1, 0, 0, 0, 0))",  # so as to outlive the server
    ],
)
def test_the_server_and_the_limits(guarded, code):
    guarded(code)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root")
def test_root_has_an_ordinary_users_rights(guarded):
    guarded("os.close(os.open('locked', os.O_CREAT, 0o400)); open('locked', 'w')")


@linux
def test_a_lock_blocks_no_one_else(shell, confined, unconfined):
    import fcntl

    for box, blocks in ((confined, False), (unconfined, True)):
        with shell(box, files={"file": b""}) as run:
            folder = run("import fcntl; fcntl.flock(os.open('file', 0), fcntl.LOCK_EX); result = os.getcwd()")
            with Path(folder, "file").open() as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    assert blocks
                else:
                    assert not blocks


@linux
def test_a_child_holds_only_its_own_channel(shell, confined):
    with shell(confined), shell(confined) as run:
        pid = run("result = os.getpid()")
        held = {int(link.name): str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()}
        shared = [line for line in Path(f"/proc/{pid}/maps").read_text().splitlines() if " rw-s " in line]
    assert [held.pop(standard) for standard in range(3)] == [os.devnull] * 3
    assert sorted(target.partition(":")[0] for target in held.values()) == [
        f"/proc/{pid}/maps",
        "pipe",
        "pipe",
    ]
    assert shared == []


@linux
def test_a_file_that_a_library_left_open_is_not_inherited(grader_process, confined, tmp_path, decoy):
    package = shutil.copytree(interpreter.PACKAGE, tmp_path / "grader")
    (package / "library.py").write_text(f"import os; os.dup2(os.open({str(decoy)!r}, 0), 50)")
    process = grader_process(
        """
        from grader.sandbox import Sandbox, Stopped

        with Sandbox(preload=["grader.library"]) as box, box.child("builtins:eval") as child:
            try:
                print(child.call("__import__('os').read(50, 6)", bytes))
            except Stopped as stopped:
                print(stopped.detail)
        """,
        tmp_path,
    )
    assert "Bad file descriptor" in process.stdout.read()


@pytest.mark.parametrize("method", ["fork", "portable"] if sys.platform == "linux" else ["portable"])
def test_the_environment_is_not_inherited(shell, forced, monkeypatch, method):
    monkeypatch.setenv("MAIL_PASSWORD", "decoy-password")
    with forced(method, unconfined=True) as box, shell(box) as run:
        assert "decoy-password" not in run("result = repr(dict(os.environ))")


@linux
def test_a_classmates_work_is_not_in_memory(shell, confined):
    search = """
        import ctypes, re
        result = False
        for line in open("/proc/self/maps").readlines():
            if line.split()[1] == "rw-p" and "[stack]" not in line:
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                memory = (ctypes.c_char * (end - start)).from_address(start)
                result |= re.search(rb"classmate-[0-9]{6}", memory) is not None
    """
    with shell(confined, files={"classmate-271828.py": b"classmate-314159"}) as classmate:
        assert classmate("keep = open(os.listdir()[0]).read()\n" + textwrap.dedent(search))
    with shell(confined) as run:
        assert not run(search)
