"""Who may talk to the server, and what a browser may do with its pages."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ontoloupe.text.transport import is_loopback

MAX_BODY_BYTES = 4 * 2**20
UPLOADS = "/api/uploads"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' blob:; font-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Without a token, only loopback names are served, which defeats DNS rebinding."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._intercept(Request(scope)) or self._app
        return await app(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if self._token is None and not is_loopback(name):
            return _refusal(403, "This server answers only to localhost.")
        if headers.get("origin", f"//{host}").partition("//")[2] != host:
            return _refusal(403, "Requests from other sites are refused.")
        is_link = headers.get("sec-fetch-mode") == "navigate" and request.method == "GET"
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not is_link:
            return _refusal(403, "Requests from other sites are refused.")
        if self._token is not None and (response := self._authenticate(request, self._token)):
            return response
        if not request.scope["path"].startswith(UPLOADS):
            if "transfer-encoding" in headers:
                return _refusal(411, "The request must state its length.")
            if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
                return _refusal(413, f"A request may have {MAX_BODY_BYTES:,} bytes.")
        return None

    def _authenticate(self, request: Request, token: str) -> Response | None:
        def is_token(offered: str | None) -> bool:
            return secrets.compare_digest((offered or "").encode(), token.encode())

        # Cookies are shared between the ports of one host.
        cookie = f"ontoloupe-{request.scope['server'][1]}"
        if is_token(request.query_params.get("token")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if is_token(request.cookies.get(cookie)) or is_token(bearer):
            return None
        return _refusal(401, "Open the address with the token, as the server printed it.")


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"message": message}, status)
