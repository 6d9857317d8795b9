"""Lists what zip and tar archives hold. Nothing is ever extracted to disk."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from grader.intake import limits

_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_SEALED = re.compile(
    r"\.(rar|7z|zipx|zst|sitx?|ace|cab|dmg)$|(?<!\.tar)\.(gz|bz2|xz)$|(^|/)winmail\.dat$", re.IGNORECASE
)
_DISGUISE = re.compile(r"(^|/)[^./]+$|\.(zi[^/]*|piz|txt|bin|dat)$", re.IGNORECASE)
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}
_UTF8_NAMES = 0x800

# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for a rare compression.
ARCHIVE_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
)


class ArchiveTooLargeError(Exception):
    """The archive unpacks to more than a submission may hold."""


class TooManyError(Exception):
    """The archive has more entries than a submission may hold."""


class Member(NamedTuple):
    name: str
    size: int
    read: Callable[[int], bytes] | None  # at most that many bytes; None for a link or a device


def is_archive(name: str) -> bool:
    return _ARCHIVE.search(name) is not None


def is_zip_in_disguise(name: str, data: bytes) -> bool:
    """Whether this is a zip renamed to get past a mail filter. A document or an array saved as a zip
    is not.
    """
    return data.startswith(b"PK\x03\x04") and _DISGUISE.search(name) is not None


def is_sealed(name: str) -> bool:
    """An archive of a type that we cannot open."""
    return _SEALED.search(name) is not None


def without_extension(name: str) -> str:
    return re.sub(r"(?<=.)(\.tar\.\w+|\.(py|ipynb|zip)\.(txt|json)|\.\w+)$", "", name, flags=re.IGNORECASE)


def disk_member(path: Path, name: str) -> Member:
    def read(size: int) -> bytes:
        with path.open("rb") as file:
            return file.read(size)

    about = path.lstat()
    return Member(name, about.st_size, read if stat.S_ISREG(about.st_mode) else None)


def members(name: str, data: bytes) -> Iterator[Member]:
    """The archive's members, whatever its name's extension says. Each can be read until the next is
    requested.
    """
    if not data.startswith(b"PK") and not name.lower().endswith(".zip"):
        yield from _tar_members(data)
    # checked first, since zipfile would list them all
    elif data.count(b"PK\x01\x02") > limits.ARCHIVE_ENTRIES:
        raise TooManyError
    else:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from zip_members(archive)


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    def read(info: zipfile.ZipInfo, size: int) -> bytes:
        # zipfile bounds the output of deflate, but not that of the rarer methods.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError("unusual compression")
        with archive.open(info) as member:
            return member.read(size)

    for info in archive.infolist():
        name = _zip_name(info).replace("\\", "/")
        if not name.endswith("/"):
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            yield Member(name, info.file_size, None if is_link else partial(read, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so."""
    try:
        return info.filename if info.flag_bits & _UTF8_NAMES else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_members(data: bytes) -> Iterator[Member]:
    # Decompress first, within the limit, since tarfile trusts whatever size a header claims.
    for magic, opener in _COMPRESSIONS.items():
        if data.startswith(magic):
            with opener(io.BytesIO(data)) as file:
                data = file.read(limits.SUBMISSION_BYTES + 1)
            break
    if len(data) > limits.SUBMISSION_BYTES:
        raise ArchiveTooLargeError
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for count, info in enumerate(archive):
            if count > limits.ARCHIVE_ENTRIES:
                raise TooManyError
            if not info.isdir():
                content = archive.extractfile(info) if info.isfile() else None
                yield Member(info.name, info.size, content.read if content else None)
