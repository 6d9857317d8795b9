"""The system calls that a confined child may make. Any other fails with EPERM, which Python can report."""

import errno
import fcntl
import mmap
import os
import socket
import struct
import tempfile
import termios
from collections.abc import Iterator
from contextlib import suppress

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

# These act on the process itself, on descriptors that it holds, or on paths, which Landlock checks.
_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close dup dup2 dup3
    pipe pipe2 ftruncate fsync fdatasync fadvise64 getdents getdents64 recvfrom getsockname
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    brk munmap mremap mprotect madvise msync mbind
    futex set_robust_list set_tid_address rseq membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall alarm getitimer setitimer pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit getrusage
    uname sysinfo getrandom exit exit_group
"""
# Landlock does not check these, so they must not happen; but `shutil.copy` and SQLite make them in
# passing, and an honest script should not fail for that.
_IGNORED = "chmod fchmod fchmodat flock"
# Callers fall back on something allowed when they get these answers.
_UNSUPPORTED = {
    errno.ENOSYS: "clone3 openat2 fchmodat2 close_range sendfile copy_file_range",
    errno.ENOTSUP: "listxattr llistxattr flistxattr",
}

_THREAD = 0x100 | 0x400 | 0x10000  # CLONE_VM, CLONE_FILES, CLONE_THREAD
_NAMESPACES = 0x7E020000
_OWN_PID = 0x7EADBEEF  # stands for the child's id until it is known; no real id is that large


def _rules() -> Iterator[tuple[int, str, *tuple[Arg, ...]]]:
    yield from ((ALLOW, name) for name in _ALLOWED.split())
    yield from ((ERRNO(0), name) for name in _IGNORED.split())
    yield from ((ERRNO(code), name) for code, names in _UNSUPPORTED.items() for name in names.split())
    # Ignored when given times. Without them it must fail, or `Path.touch` would not create its file.
    yield ERRNO(0), "utimensat", Arg(2, NE, 0)
    yield ALLOW, "clone", Arg(0, MASKED_EQ, _THREAD | _NAMESPACES, _THREAD)
    # Shared memory stays allocated while one page of it is mapped, which would defeat RLIMIT_AS.
    yield ALLOW, "mmap", Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0)
    for name in ("kill", "tgkill"):
        yield ALLOW, name, Arg(0, EQ, _OWN_PID)
    yield ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0)  # to read its own limits
    # Before Linux 6.2, Landlock lets a read-only `open` truncate a file.
    for name, flags in (("open", 1), ("openat", 2)):
        yield ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0)
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode)
    # Not F_SETOWN, which signals another process, nor leases and locks, which can block one.
    for name in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK"):
        yield ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}"))
    for order in (fcntl.F_SETLK, fcntl.F_SETLKW):
        yield ERRNO(0), "fcntl", Arg(1, EQ, order)
    for order in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        yield ALLOW, "ioctl", Arg(1, EQ, order)
    for order in (termios.TCGETS, termios.TIOCGWINSZ):
        yield ERRNO(errno.ENOTTY), "ioctl", Arg(1, EQ, order)
    # asyncio wakes itself through a pair of stream sockets, which can reach nothing but each other.
    yield ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    yield ALLOW, "sendto", Arg(4, EQ, 0)


class Filter:
    """The seccomp filter. It is compiled once, since compiling takes longer than forking."""

    def __init__(self) -> None:
        rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))
        rules.set_attr(pyseccomp.Attr.ACT_BADARCH, ERRNO(errno.EPERM))
        with suppress(OSError):  # before libseccomp 2.5, the rules stay a list
            rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)  # a binary tree, which is quicker to load
        for action, name, *conditions in _rules():
            number = pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name)
            if number >= 0:  # the processor or libseccomp may not know it
                rules.add_rule(action, number, *conditions)
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            self._code = file.read()

    def for_process(self, pid: int) -> bytes:
        return self._code.replace(struct.pack("I", _OWN_PID), struct.pack("I", pid))
