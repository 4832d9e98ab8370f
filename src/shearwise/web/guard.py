"""Keeping other sites out: of the API, and of the page."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any other name could be a site that has pointed its own name at this machine.
LOCAL_HOSTS = ("127.0.0.1", "localhost")

_NO_EMBEDDING = "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": f"default-src 'self'; {_NO_EMBEDDING}",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
DOCUMENT_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; {_NO_EMBEDDING}"
    )
}
"""For sheets and reports, which carry their own styles and pictures and may run no script."""


class SameOriginOnly:
    """Refuses a request made by another site's page, and adds the browser's safety headers."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] == "http" and _is_foreign(Headers(scope=scope)):
            message = "Requests from other sites are refused. Use the page that Shearwise serves."
            app = JSONResponse({"message": message, "field": None}, status_code=403)
        await app(scope, receive, send_with_headers)


def _is_foreign(headers: Headers) -> bool:
    return headers.get("origin") not in (None, f"http://{headers.get('host')}")
