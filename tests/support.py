"""What tests of several parts share: the real command line, and made-up mail and archives."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

import pytest

from grader.sandbox import Method
from grader.sandbox.methods import choose

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "submissions"
START = datetime(2026, 11, 16, 8, tzinfo=UTC)
SCRIPT = """\
def total(values):
    result = 0
    for value in values:
        result += value
    return result

print(total([1, 2, 3]))
"""

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links, modes or file names")
CONFINES = choose(unconfined=False) not in (Method.FORK, Method.PORTABLE)
confines = pytest.mark.skipif(not CONFINES, reason="this system cannot confine student code")


def installed(*names):
    """The path of a program. Without it the test is skipped, except under CI."""
    search = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    path = next(filter(None, (shutil.which(name, path=search) for name in names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def grader(*arguments, env=None):
    """Where the system cannot confine, as on Windows, the tests' own scripts are graded unconfined."""
    if arguments[:1] in (("grade",), ("verify",)) and not CONFINES and "GRADER_SANDBOX" not in (env or {}):
        arguments += ("--unconfined",)
    return subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env={**os.environ, "LC_ALL": "C.UTF-8", "COLUMNS": "200", "PYTHONUTF8": "1", **(env or {})},
        stdin=subprocess.DEVNULL,
    )


def results_in(folder):
    return json.loads((folder / "results.json").read_text(encoding="utf-8"))


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def quick_course(folder, settings=""):
    """A course that runs no student code. Its assignment `quick` has two criteria, for 4 and 6 points."""
    return write(
        folder,
        {
            "exercises/course.yaml": "title: Test\nassignments:\n  quick:\n    title: Quick\n"
            f"    exercises: [style]\n{settings}",
            "exercises/style.yaml": "title: Style\nstatement: Write well.\ncriteria:\n"
            "  header: {check: header, title: Header, points: 4, requires: [date]}\n"
            "  types: {check: types, title: Types, points: 6, requires: [result]}\n",
        },
    )


def mail(number, sender, cc="", files=None, body="Hello.", to="prof@example.org", **headers):
    """The message `<NUMBER@example.org>`, sent that many minutes after `START`. `ana` is at example.org."""

    def addresses(names):
        return names if "@" in names else ", ".join(f"{name}@example.org" for name in names.split())

    message = EmailMessage()
    fields = {
        "From": addresses(sender),
        "To": addresses(to),
        "Cc": addresses(cc),
        "Subject": f"Message {number}",
        "Date": format_datetime(START + timedelta(minutes=number)),
        "Message-ID": f"<{number}@example.org>",
    }
    for name, value in (fields | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        if value:
            message[name] = value
    message.set_content(body)
    for name, content in (files or {}).items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            data = content.encode() if isinstance(content, str) else content
            message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def mbox(path, *messages):
    raw = (message if isinstance(message, bytes) else message.as_bytes() for message in messages)
    path.write_bytes(b"".join(b"From x Mon Nov 16 08:00:00 2026\n" + data + b"\n" for data in raw))
    return path


def files_in(course):
    """The text of a course's specs and Python, by path, for a test to change."""
    paths = (path for path in course.rglob("*") if path.suffix in (".py", ".yaml"))
    return {path.relative_to(course).as_posix(): path.read_text("utf-8") for path in paths}


def examples_in(*pages):
    """The files that these pages of the manual show: each code block that starts with its file's name."""
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    return dict(re.findall(r"```(?:yaml|python)\n# ((?:exercises|reference)/\S+)\n(.*?)```", text, re.DOTALL))
