"""What every request must pass, and the headers that every response carries."""

import time
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker.server.address import Address

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def refusal(status: int, text: str) -> Response:
    headers = {"Retry-After": "1"} if status in (429, 503) else {}
    body = {"ok": False, "text": text, "entry": None, "pending": None}
    return JSONResponse(body, status, headers)


class Guarded:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._objection(Headers(scope=scope), scope["method"]) or self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers, method: str) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._address.answers_to(host):
            return refusal(400, "This server does not answer to that name.")
        own = (f"http://{host}", f"https://{host}", self._address.public or None)
        # A link may be followed from anywhere, but only its own page may use it.
        is_visit = method in ("GET", "HEAD") and headers.get("sec-fetch-mode") == "navigate"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_visit
        if is_foreign or (origin is not None and origin.lower() not in own):
            return refusal(403, "Only the players' own pages may ask that.")
        return None


class RateLimit:
    """Allows each holder a burst, and then so many a second."""

    def __init__(
        self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._left: dict[str, tuple[float, float]] = {}

    def allows(self, holder: str) -> bool:
        now = self._clock()
        left, then = self._left.get(holder, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._left[holder] = left - (left >= 1), now
        return left >= 1
