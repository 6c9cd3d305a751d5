"""The players' server: a commit's way to the phones, many connections, and the console beside it.

Each function takes a campaign that it may add to, and gives milliseconds. All is on loopback.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.terminal import Terminal
from tracker.campaign import Campaign
from tracker.engine.state.things import Character
from tracker.players.form_screens import USUAL

TRACKER = shutil.which("tracker", path=Path(sys.executable).parent)
PLAYERS = 12
PATIENCE = 30
SETTLE_SECONDS = 0.25
"""A page asks for its verbs once it has had no new state for this long, as in acting.js."""

Figures = dict[str, float]

_EMPTY_ROUTE = """
import socket, uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

async def empty(request):
    return Response(b"{}")

listening = socket.create_server(("127.0.0.1", 0))
listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listening.getsockname()[1], flush=True)
app = Starlette(routes=[Route("/", empty, methods=["POST"])])
uvicorn.Server(uvicorn.Config(app, loop="asyncio", http="h11", log_level="error")).run([listening])
"""


def seat_players(path: Path) -> None:
    """Bring the campaign's players up to twelve, so that each phone has a page of its own."""
    with Campaign(path, backs_up=False) as campaign:
        seated = sum(c.traits.get("player") is True for c in campaign.table.things(Character))
        for number in range(seated, PLAYERS):
            line = f"character Guest{number} player=yes hp=30 level=5 spot=4 ammo=9/9"
            assert campaign.execute(line).ok, line


@contextmanager
def serving(path: Path) -> Iterator[list[str]]:
    seat_players(path)
    command = [str(TRACKER), "serve", str(path), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield list(json.loads(process.stdout.readline())["players"].values())
        finally:
            process.terminate()


async def ask_for_verbs(url: str) -> None:
    parts, body = urlsplit(url), json.dumps({"values": {USUAL: "only"}})
    reader, writer = await asyncio.open_connection(parts.hostname, parts.port)
    with closing(writer):
        head = f"Host: {parts.netloc}\r\nContent-Length: {len(body)}\r\nConnection: close"
        writer.write(f"POST {parts.path}/form HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        assert b'"Roll"' in await reader.read()


async def arrival(stream: asyncio.StreamReader, text: str) -> float:
    """When a whole state that holds the text has been read."""
    async with asyncio.timeout(PATIENCE):
        while text.encode() not in await stream.readuntil(b"\n\n"):
            pass
    return perf_counter()


@asynccontextmanager
async def connected(urls: list[str], count: int) -> AsyncIterator[list[asyncio.StreamReader]]:
    async with AsyncExitStack() as held:
        streams = []
        for url in map(urlsplit, islice(cycle(urls), count)):
            reader, writer = await asyncio.open_connection(url.hostname, url.port, limit=2**24)
            held.callback(writer.close)
            writer.write(f"GET {url.path}/events HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
            streams.append(reader)
        await asyncio.gather(*(arrival(stream, "data: ") for stream in streams))
        yield streams


def to_phones(path: Path, phones: int = 12, commits: int = 100) -> Figures:
    """From just before each line is run until the last of the phones has it.

    Every phone must get every commit, so with 200 this shows that they are all held.
    """

    async def measure(urls: list[str], campaign: Campaign) -> list[float]:
        times, random = [], Random(4)
        async with connected(urls, phones) as streams, asyncio.TaskGroup() as asking:
            for _ in range(commits):
                # Commits fall at every point of the server's polling, and of its listing of verbs.
                pause = random.uniform(0.02, 3 * SETTLE_SECONDS)
                await asyncio.sleep(min(pause, SETTLE_SECONDS))
                if pause > SETTLE_SECONDS:
                    for url in islice(cycle(urls), phones):
                        asking.create_task(ask_for_verbs(url))
                    await asyncio.sleep(pause - SETTLE_SECONDS)
                label = f"for beat {campaign.log.last}."
                began = perf_counter()
                assert campaign.execute(f"roll 1d20 {label}").ok
                arrivals = await asyncio.gather(*(arrival(each, label) for each in streams))
                times.append(1000 * (max(arrivals) - began))
        return sorted(times)

    with serving(path) as urls, Campaign(path, backs_up=False) as campaign:
        times = asyncio.run(measure(urls, campaign))
    return {"phones": phones, "median": median(times), "p95": times[int(len(times) * 0.95)]}


def connections_held(path: Path) -> Figures:
    return to_phones(path, phones=200, commits=20)


def _round_trip(url: str, body: bytes, times: int) -> float:
    """The median time of a POST on one kept-alive connection."""
    parts, taken = urlsplit(url), []
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        for _ in range(times):
            began = perf_counter()
            connection.request("POST", parts.path, body)
            response = connection.getresponse()
            assert response.read() and response.status == 200
            taken.append(1000 * (perf_counter() - began))
    return median(taken)


def preview(path: Path, times: int = 200) -> Figures:
    """A phone's preview of a check with its odds, and a Starlette route that does nothing."""
    with serving(path) as urls:
        body = json.dumps({"line": f"check Guest{PLAYERS - 1} spot dc=15"}).encode()
        ours = _round_trip(f"{urls[-1]}/preview", body, times)
    with subprocess.Popen([sys.executable, "-c", _EMPTY_ROUTE], stdout=subprocess.PIPE) as process:
        try:
            url = f"http://127.0.0.1:{int(process.stdout.readline())}/"
            return {"preview": ours, "empty": _round_trip(url, body, times)}
        finally:
            process.terminate()


def _console_line(path: Path, lines: int) -> float:
    with Campaign(path) as campaign:
        first = campaign.log.last
    terminal, times = Terminal(TRACKER, "play", path), []
    for number in range(first, first + lines):
        terminal.idle(f"roll 1d1+{7000 + 10 * number}")
        times.append(1000 * terminal.send("\r", until=str(7001 + 10 * number)))
        terminal.idle()
    terminal.quit()
    return median(times)


def console_beside(path: Path, lines: int = 30) -> Figures:
    """The median time from Enter to the reply on the screen: alone, and with twelve phones."""

    async def beside(urls: list[str]) -> float:
        async with connected(urls, PLAYERS):
            return await asyncio.to_thread(_console_line, path, lines)

    seat_players(path)
    alone = _console_line(path, lines)
    with serving(path) as urls:
        return {"alone": alone, "beside": asyncio.run(beside(urls))}


if __name__ == "__main__":
    import os
    from tempfile import TemporaryDirectory

    from tracker.campaign_files import scratch_example

    with TemporaryDirectory() as home, scratch_example("gamma-world") as example:
        os.environ["TRACKER_HOME"] = home
        for measure in (to_phones, preview, connections_held, console_beside):
            print(measure.__name__, {name: round(n, 1) for name, n in measure(example).items()})
