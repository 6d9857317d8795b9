"""Tells what kind of thing a source is, and hands it to its reader."""

import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.intake import limits
from grader.intake.archives import ARCHIVE_ERRORS, Member, disk_member, is_archive, zip_members
from grader.intake.bundle import Bundle, is_litter, printable, stem_of
from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.mail import stores
from grader.intake.mail.imap import read_imap
from grader.intake.mail.stores import RawMessage
from grader.intake.platforms import platform_of, read_download
from grader.intake.worksheets import Participants
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.submission import Origin, SetAside

Item = Delivery | RawMessage | SetAside


def is_url(source: str) -> bool:
    return re.match(r"[a-z]{2,}://", source, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Sources:
    context: IntakeContext
    participants: Participants
    ours: Collection[Path]  # the output folder, the roster and the like, which may lie among the submissions
    ask_password: Callable[[str], str]  # given `user@host`

    def read(self, source: str, qualify: bool) -> Iterator[Item]:
        """With `qualify`, a child is known by its folder's name too, as other sources may have its like."""
        path = Path(source)
        if is_url(source):
            yield from read_imap(source, self.ask_password)
        elif not path.exists():
            raise UserError(say("source.not-found", path=source))
        elif stores.is_mail(path):
            yield from stores.read_mail(path)
        elif path.is_dir():
            yield from self._folder(path, f"{path.resolve().name}/" if qualify else "")
        elif self.context.is_work(path.name):
            yield read_child(path.resolve(), path.name, self.context)
        elif path.suffix.lower() == ".zip":
            yield from self._download(path)
        else:
            raise UserError(say("source.archive" if is_archive(path.name) else "source.unknown", path=source))

    def _folder(self, folder: Path, prefix: str) -> Iterator[Item]:
        children = [
            c for c in sorted(folder.iterdir()) if not is_litter(c.name) and c.resolve() not in self.ours
        ]
        if platform := platform_of([child.name for child in children]):
            members = [member for child in children for member in _members_under(child, child.name)]
            yield from read_download(platform, members, self.context, self.participants)
            return
        for child in children:
            try:
                if not child.is_symlink() and stores.is_mail(child):
                    yield from stores.read_mail(child)
                elif self._is_mail_folder(child):
                    yield from self._folder(child, f"{prefix}{child.name}/")
                else:
                    yield read_child(child, prefix + child.name, self.context)
            except OSError as error:
                note = say("intake.unreadable", file=printable(child.name), cause=str(error.strerror))
                yield SetAside(Origin(printable(prefix + child.name)), "unreadable", (note,))

    def _is_mail_folder(self, path: Path) -> bool:
        """A folder of saved messages, as opposed to a student's folder that happens to hold one."""
        if path.is_symlink() or not path.is_dir():
            return False
        children = [child for child in path.iterdir() if not is_litter(child.name)]
        is_work = any(
            child.is_dir() or is_archive(child.name) or self.context.is_work(child.name) for child in children
        )
        return not is_work and any(map(stores.is_mail, children))

    def _download(self, path: Path) -> Iterator[Item]:
        try:
            archive = zipfile.ZipFile(path)
        except ARCHIVE_ERRORS as error:
            raise UserError(say("intake.unreadable", file=str(path), cause=str(error))) from error
        with archive:
            members = list(zip_members(archive))
            if not (platform := platform_of([member.name for member in members])):
                raise UserError(say("source.archive", path=str(path)))
            yield from read_download(platform, members, self.context, self.participants)


def read_child(path: Path, source: str, context: IntakeContext) -> Delivery | SetAside:
    """An empty folder is work that is missing. What could not be opened is not, and gets no grade."""
    bundle = Bundle()
    if path.is_symlink():
        bundle.add_link(path.name)
    else:
        bundle.add_path(path)
    delivery = context.receive(stem_of(path), Origin(printable(source)), bundle)
    owners, _ = context.roster.authors(
        delivery.name if "@" in delivery.name else re.sub("-", " ", delivery.name)
    )
    delivery.students = distinct([*owners, *delivery.authors])
    is_stray = not (path.is_dir() or is_archive(path.name))
    if context.has_work(delivery) or not (delivery.obstacle or is_stray):
        return delivery
    return SetAside(
        delivery.origin, delivery.obstacle or "no-script", tuple(delivery.notes), students=tuple(owners)
    )


def _members_under(path: Path, name: str) -> Iterator[Member]:
    if path.is_symlink() or not path.is_dir():
        yield disk_member(path, name)
    elif name.count("/") <= limits.FOLDER_DEPTH:
        for child in sorted(path.iterdir()):
            if not is_litter(child.name):
                yield from _members_under(child, f"{name}/{child.name}")
