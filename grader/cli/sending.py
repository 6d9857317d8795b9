"""What `grader send` shows and asks."""

from functools import partial
from pathlib import Path

from grader.cli.options import WRONG_CALL
from grader.cli.shell import Shell
from grader.model.messages import Message, Translator, say
from grader.send.mailing import Mailing, Route, open_mailing
from grader.send.outbox import Selection


def send(shell: Shell, folder: Path, given: Route, selection: Selection, yes: bool, dry_run: bool) -> int:
    with open_mailing(folder, shell.course_path, selection, Translator(shell.lang)) as mailing:
        _show(shell, mailing)
        if dry_run or not mailing.due:
            return 0
        route = mailing.route(given, (lambda _: "") if yes else partial(_input, shell))
        if route is None:
            shell.tell(say("send.how"))
            return WRONG_CALL if yes else 0
        question = "send.confirm-drafts" if route.drafts else "send.confirm"
        asked = say(question, count=len(mailing.due), sender=str(route.address), server=route.server)
        if not yes and _input(shell, asked).lower() not in ("y", "yes", "o", "oui"):
            shell.tell(say("send.declined"))
            return 0
        return _send(shell, mailing, route)


def _show(shell: Shell, mailing: Mailing) -> None:
    shell.tell(say("send.due", count=len(mailing.due)) if mailing.due else say("send.nothing"), "bold")
    for reply in mailing.due:
        line = "send.line-again" if reply.before else "send.line"
        shell.tell(say(line, grade=reply.grade.rjust(12), to=", ".join(reply.addresses), before=reply.before))
    if mailing.held:
        shell.tell(say("send.held"), "bold")
    for each in mailing.held:
        shell.tell(say("send.held-line", id=each.id, reason=each.reason), "yellow")
    if mailing.sent_before:
        shell.tell(say("send.done", count=mailing.sent_before))


def _send(shell: Shell, mailing: Mailing, route: Route) -> int:
    left = len(mailing.due)
    with mailing.connected(route, shell.ask_password, shell.tell) as outcomes:
        try:
            for refusals in outcomes:
                shell.complain(*refusals)
                left -= not refusals
        finally:
            shell.tell(
                say("send.filed" if route.drafts else "send.sent", count=len(mailing.due) - left), "bold"
            )
            if left:
                shell.complain(say("send.unfinished", count=left))
    return WRONG_CALL if left else 0


def _input(shell: Shell, question: Message) -> str:
    try:
        return input(Translator(shell.lang)(question).replace("`", "") + " ").strip()
    except EOFError:
        print()
        return ""
