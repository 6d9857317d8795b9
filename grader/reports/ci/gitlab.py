"""GitLab's Code Quality report, which a merge request shows against the student's lines."""

import hashlib
from collections.abc import Mapping

import msgspec

from grader.model.messages import Translator
from grader.model.results import SubmissionResult
from grader.reports.ci.remarks import remarks


def code_quality(submission: SubmissionResult, t: Translator, paths: Mapping[str, str]) -> bytes:
    """An entry needs a file, so what concerns none is left to the JUnit report."""
    entries = [
        {
            "description": f"{remark.title} · {remark.text}",
            "check_name": remark.criterion.id,
            "fingerprint": hashlib.sha256(repr((remark.path, remark.line, remark.text)).encode()).hexdigest(),
            "severity": "info" if remark.criterion.pending else "major",
            "location": {"path": remark.path, "lines": {"begin": remark.line or 1}},
        }
        for remark in remarks(submission, t, paths)
        if remark.path
    ]
    return msgspec.json.format(msgspec.json.encode(entries), indent=1) + b"\n"
