"""The routes. All of them lie under the run's token, which no cookie carries: cookies ignore ports."""

import secrets
from typing import Any, TypeVar

import msgspec
from flask import Flask, Response, abort, request

from grader.marks.decisions import Mark, read_points
from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.reports.publish import with_marks
from grader.reports.student import as_returned, student_page
from grader.review import pages, queue
from grader.review.publisher import Publisher, os_problem
from grader.review.session import MarkingSession, OutdatedError

T = TypeVar("T")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class _Marking(msgspec.Struct):
    criterion: str
    seen: dict[str, str]
    points: str | None  # as typed; None takes the mark away
    comment: str = ""


class _Decision(msgspec.Struct):
    kind: str
    subject: str
    value: str | bool | None


def create_app(session: MarkingSession, publisher: Publisher, token: str) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=1_000_000)
    _guard(app, token)
    t = Translator(session.lang)

    def worded(messages: tuple[Message, ...]) -> list[str]:
        return [t(message).replace("`", "") for message in messages]

    def progress() -> queue.Json:
        return queue.overview(session.view()) | {"behind": worded(publisher.problems)}

    @app.errorhandler(UserError)
    def refused(error: UserError) -> tuple[queue.Json, int]:
        return {"problems": worded(error.messages)}, 409 if isinstance(error, OutdatedError) else 422

    @app.errorhandler(OSError)
    def failed(error: OSError) -> tuple[queue.Json, int]:
        return {"problems": worded((os_problem(error),))}, 507

    @app.get(f"/{token}/")
    def page() -> str:
        return pages.shell_page(session.graded())

    @app.get(f"/{token}/progress")
    def overview() -> queue.Json:
        return progress()

    @app.get(f"/{token}/answers")
    def answers() -> queue.Json:
        view, key = session.view(), request.args["criterion"]
        return queue.answers(view, key) if key in view.graded.cases else abort(404)

    @app.get(f"/{token}/case")
    def case() -> str:
        graded = session.graded()
        found = graded.cases.get(request.args["criterion"], {}).get(request.args["id"])
        return pages.case_panes(graded, found) if found else abort(404)

    @app.get(f"/{token}/report")
    def report() -> str:
        graded = session.graded()
        results = with_marks(graded.results, session.folder, lambda: graded.course)
        for submission in results.submissions:
            if submission.id == request.args["id"]:
                return student_page(
                    *as_returned(results, submission), Translator(graded.lang, results.templates)
                )
        return abort(404)

    @app.get(f"/{token}/decisions")
    def decisions() -> str:
        return pages.decisions_pane(session.view())

    @app.post(f"/{token}/mark")
    def mark() -> queue.Json:
        asked, given = _body(_Marking), None
        if asked.points is not None:
            if (points := read_points(asked.points)) is None:
                raise UserError(say("marks.not-number", text=asked.points))
            given = Mark(round(points, 10), asked.comment.strip())
        view = session.mark(asked.criterion, asked.seen, given)
        publisher.wake()
        return progress() | {"states": {id: queue.state(view, asked.criterion, id) for id in asked.seen}}

    @app.post(f"/{token}/decide")
    def decide() -> queue.Json:
        match _body(_Decision):
            case _Decision("conflict", student, str() | None as chosen):
                session.settle(student, chosen or None)
            case _Decision("penalty", id, bool(waived)):
                session.waive(id, waived)
            case _Decision("release", what, bool(released)):
                session.release(what, released)
            case _:
                abort(400)
        publisher.wake()
        return progress()

    return app


def _guard(app: Flask, token: str) -> None:
    @app.before_request
    def admit() -> None:
        offered = request.path.split("/")[1]
        foreign = request.headers.get("Origin", "null") not in ("null", request.host_url.removesuffix("/"))
        if foreign or not secrets.compare_digest(offered.encode(), token.encode()):
            abort(403)

    @app.after_request
    def confine(response: Response) -> Any:
        response.headers.update(_HEADERS)
        return response


def _body(kind: type[T]) -> T:
    """Only JSON, which no other site can post without asking first."""
    if not request.is_json:
        abort(415)
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        abort(400)
