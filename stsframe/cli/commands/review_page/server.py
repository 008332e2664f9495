"""Serves one review on this machine alone, to whoever has its address."""

import contextlib
import json
import logging
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import Any

from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, NotFound
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from stsframe.cli.commands.review_page.session import Session
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

_HERE = Path(__file__).parent
_FILES = {"": ("page.html", "text/html"), "page.js": ("page.js", "text/javascript")}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "connect-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def application(session: Session, token: str) -> Any:
    lock = threading.Lock()

    def respond(request: Request) -> Response:
        given, _, name = request.path[1:].partition("/")
        # Another site's name can be made to point at this machine, so the name is checked too.
        local = request.host.rsplit(":", 1)[0] in ("127.0.0.1", "localhost")
        if not (local and secrets.compare_digest(given.encode(), token.encode())):
            raise Forbidden("Open the address that the command printed.")
        if name in _FILES:
            return Response((_HERE / _FILES[name][0]).read_bytes(), mimetype=_FILES[name][1])
        if name == "result.csv":
            with lock:
                headers = {"Content-Disposition": "attachment; filename=result.csv"}
                return Response(session.download(), headers=headers, mimetype="text/csv")
        if name not in Session.ACTIONS or request.method != "POST":
            raise NotFound
        arguments = request.get_json()
        try:
            with lock:
                answer = getattr(session, name)(**arguments)
        except (UserError, OSError) as error:
            answer = {"error": str(error)}
        except TypeError:
            raise BadRequest from None
        return Response(json.dumps(answer), mimetype="application/json")

    @Request.application
    def guarded(request: Request) -> Any:
        try:
            response: Any = respond(request)
        except HTTPException as error:
            response = error.get_response()
        response.headers.update(_HEADERS)
        return response

    return guarded


def serve(session: Session, port: int, browser: bool) -> None:
    """Until Ctrl-C."""
    if not 0 <= port < 65_536:
        raise UserError(f"{port} is no port")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its log would show the token
    token = secrets.token_urlsafe(24)
    server = make_server("127.0.0.1", port, application(session, token), threaded=True)
    address = f"http://127.0.0.1:{server.server_port}/{token}/"
    print(address, flush=True)
    log.info("each answer is saved in %s; Ctrl-C ends the review", session.path)
    logging.getLogger("stsframe").setLevel(logging.ERROR)  # or each save would speak
    if browser:  # a browser in the terminal would keep the server from starting
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
