"""The routes. Each link is `/TOKEN`, and all that its page asks for is under it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, TypeVar

import jinja2
import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from tracker.errors import FileTrouble, Refused
from tracker.folders import log_error
from tracker.players.form_screens import USUAL
from tracker.players.gateway import THE_TABLE
from tracker.players.sending import Answer, PlayersLines
from tracker.server.address import Address
from tracker.server.guards import Guarded, RateLimit, refusal
from tracker.server.hub import Hub, ServedCampaign, UnknownLink

T = TypeVar("T", bound=msgspec.Struct)
_Handler = Callable[[Request, str], Awaitable[Response]]

MAX_BODY_BYTES = 8192
BODY_SECONDS = 10
LINES, READS = (120, 5), (600, 30)
"""For each link: how many at once, and then how many a second."""

_HERE = Path(__file__).parent
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_READ_ONLY = "The table's page only shows. Ask the GM for your own link."


class _Typed(msgspec.Struct):
    line: str


class _Sent(_Typed):
    key: Annotated[str, msgspec.Meta(min_length=1, max_length=200)]
    own_dice: bool = False


class _Card(msgspec.Struct):
    request: Annotated[int, msgspec.Meta(ge=0, le=2**32)]


class _Rolled(_Card):
    question: str
    faces: list[str]


class _Filled(msgspec.Struct):
    values: dict[str, Annotated[str, msgspec.Meta(max_length=500)]]


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


async def _body(request: Request, shape: type[T]) -> T:
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise HTTPException(413, f"That is over the limit of {MAX_BODY_BYTES} bytes.")
        return msgspec.json.decode(body, type=shape)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "That took too long to arrive.") from None
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        keys = ", ".join(each.name for each in msgspec.structs.fields(shape) if each.required)
        raise HTTPException(400, f"Send a JSON object with: {keys}") from None


class _Routes:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._listing_verbs = hub, asyncio.Lock()
        loader = jinja2.FileSystemLoader(_HERE / "templates")
        self._templates = jinja2.Environment(loader=loader, autoescape=True)
        self._static = {
            path.name: (path.read_bytes(), _TYPES[path.suffix])
            for path in (_HERE / "static").iterdir()
            if path.suffix in _TYPES
        }

    def linked(self, path: str, handler: _Handler, limit: RateLimit, method: str = "GET") -> Route:
        async def endpoint(request: Request) -> Response:
            token = request.path_params["token"]
            holder = self._hub.holder(token)
            try:
                if holder is None:
                    # It may be newer than the links that were last read.
                    holder = await self._hub.check(token)
                if not limit.allows(holder):
                    # A link that has just been revoked must be told so, and not to wait.
                    await self._hub.check(token)
                    return refusal(429, "That is too many at once. Wait a moment.")
                return await handler(request, token)
            except UnknownLink:
                return self.not_found(request)
            except HTTPException as error:
                return refusal(error.status_code, error.detail)
            except FileTrouble:
                return refusal(503, "The campaign cannot be reached just now. Try again.")
            except Exception as error:
                log_error(error)
                return refusal(500, "That hit a fault in tracker. Tell the GM.")

        return Route("/{token}" + path, endpoint, methods=[method])

    def not_found(self, request: Request, _: Exception | None = None) -> Response:
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(self._templates.get_template("unknown.html").render(), 404)
        return refusal(404, "This link does not work. Ask the GM for a new one.")

    async def static(self, request: Request) -> Response:
        if found := self._static.get(request.path_params["name"]):
            return Response(found[0], media_type=found[1])
        return self.not_found(request)

    async def page(self, request: Request, token: str) -> Response:
        id, state = await self._hub.ask(token, lambda source, id: (id, source.state(id)))
        template = self._templates.get_template("table.html" if id == THE_TABLE else "player.html")
        return HTMLResponse(template.render(state=state.decode()))

    async def state(self, request: Request, token: str) -> Response:
        state = await self._hub.ask(token, ServedCampaign.state)
        return Response(state, media_type="application/json")

    async def events(self, request: Request, token: str) -> Response:
        await self._hub.check(token)
        if request.method == "HEAD":
            return Response(media_type="text/event-stream")
        if not self._hub.has_room(token):
            return refusal(429, "Too many pages are open. Close one.")
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(self._hub.events(token), 200, headers, "text/event-stream")

    async def _act(self, token: str, work: Callable[[PlayersLines], Answer]) -> Response:
        def act(source: ServedCampaign, id: str) -> Answer:
            return Answer(False, _READ_ONLY) if id == THE_TABLE else work(source.players.lines(id))

        return _json(await self._hub.ask(token, act))

    async def line(self, request: Request, token: str) -> Response:
        sent = await _body(request, _Sent)
        return await self._act(
            token, lambda lines: lines.send(sent.line, sent.key, own_dice=sent.own_dice)
        )

    async def roll(self, request: Request, token: str) -> Response:
        sent = await _body(request, _Rolled)
        return await self._act(
            token, lambda lines: lines.roll(sent.request, sent.question, sent.faces)
        )

    async def dismiss(self, request: Request, token: str) -> Response:
        number = (await _body(request, _Card)).request
        return await self._act(token, lambda lines: lines.dismiss(number))

    async def form(self, request: Request, token: str) -> Response:
        values = (await _body(request, _Filled)).values
        # Every phone asks for its verbs after each entry. They go to the worker one at a time,
        # so that a new entry or a player's tap waits for one list and not for all.
        async with self._listing_verbs if USUAL in values else nullcontext():
            step = await self._hub.ask(token, lambda source, id: source.pages.form(id, values))
        return _json(step)

    async def preview(self, request: Request, token: str) -> Response:
        line = (await _body(request, _Typed)).line
        return _json(await self._hub.ask(token, lambda source, id: source.pages.preview(id, line)))

    async def register(self, request: Request, token: str) -> Response:
        who, pool = (request.query_params.get(name, "") for name in ("who", "pool"))
        return await self._read(token, lambda s, id: s.pages.register(id, who or id, pool))

    async def journal(self, request: Request, token: str) -> Response:
        page = request.query_params.get("page", "")
        return await self._read(token, lambda s, id: s.pages.journal(id, page))

    async def _read(self, token: str, work: Callable[[ServedCampaign, str], object]) -> Response:
        try:
            found = await self._hub.ask(token, work)
        except FileTrouble:
            raise
        except Refused as refused:
            return refusal(400, str(refused))
        return _json(found)


def make_app(hub: Hub, address: Address) -> ASGIApp:
    routes, lines, reads = _Routes(hub), RateLimit(*LINES), RateLimit(*READS)
    app = Starlette(
        routes=[
            Route("/static/{name}", routes.static),
            routes.linked("", routes.page, reads),
            routes.linked("/", routes.page, reads),
            routes.linked("/state", routes.state, reads),
            routes.linked("/events", routes.events, reads),
            routes.linked("/register", routes.register, reads),
            routes.linked("/journal", routes.journal, reads),
            routes.linked("/preview", routes.preview, reads, "POST"),
            routes.linked("/line", routes.line, lines, "POST"),
            routes.linked("/form", routes.form, reads, "POST"),
            routes.linked("/roll", routes.roll, lines, "POST"),
            routes.linked("/dismiss", routes.dismiss, lines, "POST"),
        ],
        exception_handlers={404: routes.not_found},
    )
    app.router.redirect_slashes = False
    return Guarded(app, address)
