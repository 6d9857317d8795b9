"""Works out what kind of source a path or a URL is, and hands it to its reader."""

import re
import zipfile
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.intake import limits
from grader.intake.archives import ARCHIVE_ERRORS, Member, disk_member, is_archive, zip_members
from grader.intake.bundle import is_environment, is_litter, own_children, printable
from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.mail import stores
from grader.intake.mail.imap import read_imap
from grader.intake.mail.stores import RawMessage
from grader.intake.platforms import platform_of, read_download
from grader.intake.worksheets import Participants
from grader.intake.wrappers import ClassEntry, holds_several, named_in, on_disk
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
        """Reads one source. With `qualify`, an entry's name includes its folder's, since other sources may
        have the same name.
        """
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
            yield self._submission(on_disk(path.resolve()), path.name, str(path.resolve()))
        elif path.suffix.lower() == ".zip":
            yield from self._download(path)
        else:
            raise UserError(say("source.archive" if is_archive(path.name) else "source.unknown", path=source))

    def _folder(self, folder: Path, prefix: str) -> Iterator[Item]:
        children = [child for child in own_children(folder) if child.resolve() not in self.ours]
        if platform := platform_of([child.name for child in children]):
            members = [member for child in children for member in _members_under(child, child.name)]
            yield from read_download(platform, members, self.context, self.participants)
            return
        yield from self._entries([on_disk(child) for child in children], prefix, str(folder.resolve()))

    def _entries(self, entries: Sequence[ClassEntry], prefix: str, location: str) -> Iterator[Item]:
        alone = sum(each.is_container or self.context.is_work(each.name) for each in entries) == 1
        for entry in entries:
            source = prefix + entry.name
            try:
                yield from self._entry(entry, source, str(Path(location, entry.name)), alone)
            except OSError as error:
                note = say("intake.unreadable", file=printable(entry.name), cause=str(error.strerror))
                owners = tuple(named_in(entry.stem, self.context))
                yield SetAside(Origin(printable(source)), "unreadable", (note,), students=owners)

    def _entry(self, entry: ClassEntry, source: str, location: str, alone: bool) -> Iterator[Item]:
        path = entry.path if entry.path and not entry.path.is_symlink() else None
        if path and stores.is_mail(path):
            yield from stores.read_mail(path)
        elif path and self._is_mail_folder(path):
            yield from self._folder(path, f"{source}/")
        elif not holds_several(entry, self.context, alone):
            item = self._submission(entry, source, location)
            # An environment with no work in it is the instructor's own.
            if isinstance(item, SetAside) or item.files or not (path and is_environment(path)):
                yield item
        elif path and entry.is_folder:
            yield from self._folder(path, f"{source}/")
        elif path and path.suffix.lower() == ".zip" and platform_of([each.name for each in entry.inside()]):
            yield from self._download(path)
        else:
            yield from self._entries(entry.inside(), f"{source}/", location)

    def _submission(self, entry: ClassEntry, source: str, location: str) -> Delivery | SetAside:
        """Reads an entry. An empty folder is graded as missing work, but one that could not be opened is set
        aside.
        """
        delivery = entry.read(source, self.context)
        owners = named_in(delivery.name, self.context)
        delivery.students, delivery.location = distinct([*owners, *delivery.authors]), printable(location)
        if self.context.has_work(delivery) or (entry.is_container and not delivery.obstacle):
            return delivery
        reason = delivery.obstacle or "no-script"
        return SetAside(delivery.origin, reason, tuple(delivery.notes), students=tuple(owners))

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


def _members_under(path: Path, name: str) -> Iterator[Member]:
    if path.is_symlink() or not path.is_dir():
        yield disk_member(path, name)
    elif name.count("/") <= limits.FOLDER_DEPTH:
        for child in own_children(path):
            yield from _members_under(child, f"{name}/{child.name}")
