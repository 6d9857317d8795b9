"""The marking page's routes. All are under the run's secret token, which is not in a cookie because cookies
ignore ports.
"""

import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import unquote

import msgspec
from flask import Blueprint, Flask, Response, abort, request, send_from_directory

from grader.model.errors import UserError
from grader.model.messages import Lang, Message, say
from grader.reports.class_page import class_page, script_text
from grader.reports.marks_file import MOST_BYTES
from grader.review import actions, pages, queue
from grader.review.audience import Audience
from grader.review.merge import MergeFile
from grader.review.queue import Json
from grader.review.session import MarkingSession, OutdatedError, View, require_unchanged

T = TypeVar("T")

_POLICY = "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
_OWN_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "img-src data:; style-src 'self' 'unsafe-inline'"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class _Marking(msgspec.Struct):
    criterion: str
    seen: dict[str, str]  # the version that the page showed, by submission
    points: str | None = None  # as typed; None takes the mark away
    comment: str = ""
    keep: bool = False  # change nothing, but refuse if what was shown is no longer so


class _Deciding(msgspec.Struct):
    action: (
        actions.SetCredit
        | actions.DropCriterion
        | actions.MarkGroup
        | actions.EditComment
        | actions.SettleConflict
        | actions.Disown
        | actions.BringBack
        | actions.ChooseWork
        | actions.WaivePenalty
        | actions.SetRelease
        | MergeFile
    )
    version: str = ""  # of the preview


def create_app(
    session: MarkingSession, token: str, lang: Lang, behind: Callable[[], Sequence[Message]] = tuple
) -> Flask:
    """The Flask application. `behind` gives the reasons why the outputs are not up to date with the marks."""
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=2 * MOST_BYTES)
    _guard(app, token)

    def audience() -> Audience:
        """The marker's language and whether names are hidden. They are kept in cookies, so that a new tab has
        them at once.
        """
        graded, chosen = session.graded(), request.cookies.get("gradewell-lang")
        t = graded.translator("fr" if chosen == "fr" else "en" if chosen == "en" else lang)
        return Audience(graded, t, request.cookies.get("gradewell-blind") == "1")

    @app.errorhandler(UserError)
    def refused(error: UserError) -> tuple[Json, int]:
        problems = list(map(audience().plain, error.messages))
        return {"problems": problems}, 409 if isinstance(error, OutdatedError) else 422

    @app.errorhandler(OSError)
    def failed(error: OSError) -> tuple[Json, int]:
        return {"problems": [audience().plain(os_problem(error))]}, 507

    app.register_blueprint(_reading(session, audience), url_prefix=f"/{token}")
    app.register_blueprint(_marking(session, audience, behind), url_prefix=f"/{token}")
    app.register_blueprint(_outputs(session, audience), url_prefix=f"/{token}/class")
    return app


def _reading(session: MarkingSession, audience: Callable[[], Audience]) -> Blueprint:
    routes = Blueprint("reading", __name__)

    @routes.get("/")
    def page() -> str:
        return pages.shell(audience())

    @routes.get("/search.js")
    def search() -> Response:
        return Response(script_text("search.js"), mimetype="text/javascript")

    @routes.get("/answers")
    def answers() -> Json:
        view, key = session.view(), request.args["criterion"]
        return (
            queue.answers(view, audience(), key, _section()) if key in view.graded.questions else abort(404)
        )

    @routes.get("/case")
    def case() -> str:
        view, key, id = session.view(), request.args["criterion"], request.args["id"]
        if key not in view.graded.questions or id not in view.graded.submissions:
            abort(404)
        return pages.case_panes(view, audience(), view.case(key, id))

    @routes.get("/people")
    def people() -> list[Json]:
        return queue.people(session.view(), audience())

    @routes.get("/student")
    def student() -> str:
        return pages.student_pane(session.view(), audience(), request.args["handle"])

    @routes.get("/decisions")
    def decisions() -> str:
        return pages.decisions_pane(session.view(), audience())

    return routes


def _marking(
    session: MarkingSession, audience: Callable[[], Audience], behind: Callable[[], Sequence[Message]]
) -> Blueprint:
    routes = Blueprint("marking", __name__)

    def progress(view: View) -> Json:
        to = audience()
        return queue.progress(view, to, _section()) | {"behind": list(map(to.plain, behind()))}

    def states(view: View, asked: _Marking) -> Json:
        to, ids = audience(), asked.seen.keys() & view.graded.submissions.keys()
        known = asked.criterion in view.graded.questions
        return {id: queue.state(view, to, view.case(asked.criterion, id)) for id in ids if known}

    @routes.get("/progress")
    def poll() -> Json:
        return progress(session.view())

    @routes.post("/mark")
    def mark() -> tuple[Json, int]:
        asked = _body(_Marking)
        view = before = session.view()
        try:
            if asked.keep:
                require_unchanged(view, asked.criterion, asked.seen)
            else:
                given = actions.typed_mark(asked.points, asked.comment, _marker())
                before, view = session.mark(asked.criterion, asked.seen, given)
        except OutdatedError as error:
            problems = list(map(audience().plain, error.messages))
            return {"problems": problems, "states": states(session.view(), asked)}, 409
        changed = {"states": states(view, asked), "comments": queue.comments(view, asked.criterion)}
        return progress(view) | changed | {"before": before.stamp}, 200

    @routes.post("/preview")
    def preview() -> Json:
        view, action = session.view(), _body(_Deciding).action
        shown = actions.preview(view, action, _marker())
        return {"html": pages.preview_pane(view, audience(), action, shown), "version": shown.version}

    @routes.post("/decide")
    def decide() -> Json:
        asked = _body(_Deciding)
        return progress(actions.commit(session, asked.action, _marker(), asked.version))

    return routes


def _outputs(session: MarkingSession, audience: Callable[[], Audience]) -> Blueprint:
    """The class page and the reports as the marks now are, with links that their files cannot hold."""
    routes = Blueprint("outputs", __name__)

    @routes.get("/index.html")
    def index() -> str:
        return class_page(session.view().results, audience().t, marking="../")

    @routes.get("/reports/<id>.html")
    def report(id: str) -> str:
        return (
            pages.report(session.folder, audience(), id) if id in session.graded().submissions else abort(404)
        )

    @routes.get("/<name>")
    def download(name: str) -> Response:
        if not name.endswith((".csv", ".xlsx", ".zip")):
            abort(404)
        session.publish(patience=10)
        return send_from_directory(session.folder.resolve(), name, as_attachment=True)

    return routes


def os_problem(error: OSError) -> Message:
    file = error.filename2 or error.filename or "grader"
    return say("cli.os-error", file=str(file), cause=error.strerror or str(error))


def _marker() -> str:
    return unquote(request.cookies.get("gradewell-marker", ""))


def _section() -> str:
    return request.args.get("section", "")


def _guard(app: Flask, token: str) -> None:
    @app.before_request
    def admit() -> None:
        offered = request.path.split("/")[1]
        foreign = request.headers.get("Origin", "null") not in ("null", request.host_url.removesuffix("/"))
        if foreign or not secrets.compare_digest(offered.encode(), token.encode()):
            abort(403)

    @app.after_request
    def confine(response: Response) -> Any:
        # The class page and the reports state their own policy, as they must when opened from their files.
        policy = _POLICY if request.blueprint == "outputs" else f"{_OWN_POLICY}; {_POLICY}"
        response.headers.update(_HEADERS | {"Content-Security-Policy": policy})
        return response


def _body(kind: type[T]) -> T:
    """The request's body. Only JSON is accepted, which another site cannot post without a CORS preflight."""
    if not request.is_json:
        abort(415)
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        abort(400)
