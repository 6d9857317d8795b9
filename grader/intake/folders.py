"""Reads files, folders and archives that each hold one submission."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from grader.intake.archives import is_archive, without_extension
from grader.intake.bundle import Bundle, printable
from grader.intake.delivery import Delivery, Desk, distinct
from grader.model.submission import Origin, SetAside, Submission


def read_paths(paths: Sequence[Path], ours: Collection[Path] = ()) -> Submission:
    """One submission made of all these files, folders and archives, less the resolved paths `ours`."""
    bundle = Bundle(ours)
    for path in paths:
        bundle.add_path(path)
    first = paths[0].resolve()
    files, origin = bundle.finished(), Origin(printable(first.name))
    return Submission(_id(first), files, notes=tuple(bundle.notes), origin=origin, sent_as=bundle.sent_as)


def read_child(path: Path, source: str, desk: Desk) -> Delivery | SetAside:
    """An empty folder is work that is missing. What could not be opened is not, and gets no grade."""
    bundle = Bundle()
    if path.is_symlink():
        bundle.add_link(path.name)
    else:
        bundle.add_path(path)
    delivery = desk.receive(_id(path), Origin(printable(source)), bundle)
    owners, _ = desk.roster.authors(
        delivery.name if "@" in delivery.name else re.sub("-", " ", delivery.name)
    )
    delivery.students = distinct([*owners, *delivery.authors])
    is_stray = not (path.is_dir() or is_archive(path.name))
    if desk.has_work(delivery) or not (delivery.obstacle or is_stray):
        return delivery
    return SetAside(
        delivery.origin, delivery.obstacle or "no-script", tuple(delivery.notes), students=tuple(owners)
    )


def _id(path: Path) -> str:
    return printable(path.name if path.is_dir() else without_extension(path.name))
