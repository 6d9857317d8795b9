"""Folders and archives."""

import gzip
import io
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake import limits
from grader.intake.bundle import Bundle
from grader.intake.delivery import Delivery
from grader.intake.handin import Handin
from grader.intake.memory import give_ids
from grader.model.errors import UserError
from grader.model.submission import Origin
from tests.support import SCRIPT, posix, write, zipped


def tarred(*members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for name, content in members:
            info = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
            else:
                info.type, info.linkname = tarfile.SYMTYPE, content
                archive.addfile(info)
    return file.getvalue()


def unpacked(name, data):
    bundle = Bundle()
    bundle.add_bytes(name, data)
    return sorted(bundle.finished()), [note.id for note in bundle.notes]


def test_each_child_is_a_submission(take, tmp_path):
    files = {
        "a.py": SCRIPT,
        "b.v2/tp.py": SCRIPT,
        "b.v2/.git/config": "",
        "b.v2/env/pyvenv.cfg": "",
        "b.v2/env/lib/x.py": "",
        "c.tar.gz": tarred(("./c/tp.py", b"x = 1"), ("./c/data/x.csv", b"1")),
        "d.zip": zipped(
            {"top/tp.py": SCRIPT, "__MACOSX/top/._tp.py": "", "top/in.zip": zipped({"u.py": ""})}
        ),
        "hw1 (2).py.txt": SCRIPT,
        "e/report.pdf": "%PDF",
        "broken.zip": "PK",
        "notes.pdf": "%PDF",
        ".DS_Store": "",
    }
    got = take(write(tmp_path, files))
    assert {submission.id: submission.names_as_sent for submission in got.work} == {
        "a": ("a.py",),
        "b.v2": ("tp.py",),
        "c": ("data/x.csv", "tp.py"),
        "d": ("tp.py", "u.py"),
        "e": ("report.pdf",),
        "hw1 (2)": ("hw1 (2).py.txt",),
    }
    assert got.aside == {"broken.zip": "unreadable", "notes.pdf": "no-script"}


def test_the_roster_names_students_from_the_folder_or_the_header(take, tmp_path):
    got = take(write(tmp_path, {"blanc-ana_costa-ben/tp.py": SCRIPT, "x.py": "# By Dan Evans"}))
    assert got.groups == {"blanc-ana_costa-ben": "ana ben", "x.py": "dan"}


@posix
def test_links_are_never_followed(take, tmp_path):
    secret = write(tmp_path, {"secret.py": "KEY = 1", "class/a/tp.py": SCRIPT}) / "secret.py"
    (tmp_path / "class/a/link.py").symlink_to(secret)
    (tmp_path / "class/b.py").symlink_to(secret)
    got = take(tmp_path / "class")
    assert ([list(s.files) for s in got.work], got.aside) == ([["tp.py"]], {"b.py": "unreadable"})


@pytest.mark.parametrize("name", ["../x.py", "/etc/x.py", "a/../../x.py", "..\\x.py", "C:/x.py"])
def test_a_member_cannot_leave_its_folder(name):
    assert unpacked("a.zip", zipped({name: "", "tp.py": ""})) == (["tp.py"], ["intake.outside"])


def test_a_member_cannot_be_a_link():
    link = zipfile.ZipInfo("x.py")
    link.external_attr = stat.S_IFLNK << 16
    assert unpacked("a.zip", zipped({link: "/etc/passwd"})) == ([], ["intake.link"])
    assert unpacked("a.tgz", tarred(("x.py", "/etc/passwd"))) == ([], ["intake.link"])


def test_limits():
    nested = zipped({"tp.py": ""})
    for _ in range(limits.ARCHIVE_DEPTH):
        nested = zipped({"in.zip": nested})
    assert unpacked("a.zip", nested) == ([], ["intake.deep-archive"])
    many = zipped({f"{n}.py": "" for n in range(limits.SUBMISSION_FILES + 1)})
    assert unpacked("a.zip", many) == ([], ["intake.many-files"])
    big = bytes(limits.FILE_BYTES + 1)
    assert unpacked("a.zip", zipped({"big.csv": big, "tp.py": ""})) == (["tp.py"], ["intake.big-file"])
    assert unpacked("a.zip", zipped({f"{n}.csv": big[1:] for n in range(5)})) == (
        [],
        ["intake.big-submission"],
    )


def test_a_tar_is_bounded_before_its_headers_are_believed():
    header = tarfile.TarInfo("x")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 2 * limits.SUBMISSION_BYTES
    bomb = gzip.compress(header.tobuf()) + gzip.compress(bytes(limits.MB)) * 200
    assert unpacked("a.tar.gz", bomb) == ([], ["intake.big-submission"])


def test_two_files_of_one_name_are_both_kept():
    bundle = Bundle()
    for content in (b"a = 1", b"a = 2", b"a = 1"):
        bundle.add_bytes("tp.py", content)
    assert bundle.finished() == {"tp.py": b"a = 1", "tp (2).py": b"a = 2"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "source.not-found"),
        ("a.pdf", "source.unknown"),
        ("a.zip", "source.archive"),
        ("a.mbox", "source.empty"),
    ],
)
def test_a_wrong_source_is_named(take, tmp_path, name, message):
    write(tmp_path, {"a.pdf": "%PDF", "a.zip": zipped({"x.py": ""}), "a.mbox": ""})
    with pytest.raises(UserError) as raised:
        take(tmp_path / name)
    assert raised.value.messages[0].id == message


@given(st.lists(st.text("aA-2./", max_size=3), max_size=8), st.sets(st.text("aA-2", max_size=3)))
def test_ids_are_distinct_file_names_that_nobody_has_had(names, used):
    handins = [Handin.of(Delivery(name, Origin(name))) for name in names]
    give_ids(handins, used)
    ids = [handin.id for handin in handins]
    assert len({id.casefold() for id in ids} - {id.casefold() for id in used}) == len(ids)
    assert all(id and "/" not in id and not id.startswith(".") for id in ids)
