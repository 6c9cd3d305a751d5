"""A players' server on loopback, and a phone's requests to it."""

import json
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.support import TRACKER
from tracker.campaign import Campaign
from tracker.server.address import Address
from tracker.server.serving import Server

TIMEOUT = 20
_keys = count()

TABLE = """
    character Vex player=yes hp=30 will=3 defense=12 ammo=6/6 luck=2/2
    character Ora player=yes hp=20 ammo=4/4
    character Drone hp=5 owner=Vex cells=3/3
    character Raider hp=9 count=2 defense=13
    character Chief hp=77 defense=17 grit=41
    character Zork hp=50 hidden=yes
    weapon Vex,Ora Rifle attack=+4 damage=1d8 uses=ammo
"""


class Response(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Phone:
    def __init__(self, url):
        self.url, self._parts = url, urlsplit(url)
        assert self._parts.hostname == "127.0.0.1"

    def _connection(self):
        return closing(HTTPConnection(self._parts.netloc, timeout=TIMEOUT))

    def request(self, path="", body=None, **headers):
        """A body that is not bytes is sent as JSON."""
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with self._connection() as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, self._parts.path + path, sent, headers)
            response = connection.getresponse()
            named = {name.lower(): value for name, value in response.getheaders()}
            return Response(response.status, named, response.read().decode())

    @property
    def state(self):
        return self.request("/state").json

    def send(self, line, key=None):
        response = self.request("/line", {"line": line, "key": key or f"key {next(_keys)}"})
        assert response.status == 200, response.text
        return response.json

    @contextmanager
    def stream(self):
        """Gives an iterator of each event's name and data, without the beats."""
        with self._connection() as connection:
            connection.request("GET", f"{self._parts.path}/events")
            with connection.getresponse() as response:
                assert response.status == 200
                yield _events(response)


def _events(response):
    name, beats = "state", 0
    for line in response:
        key, _, value = line.decode().strip().partition(": ")
        if key == "event":
            name = value
        elif key == "data":
            beats = beats + 1 if name == "beat" else 0
            assert beats < 3, "nothing has come but beats"
            if not beats:
                yield name, json.loads(value)
            name = "state"


@contextmanager
def served(path, port=0, address=None, random=None):
    """A server in a thread. Gives a phone for each player by name, and for "table"."""
    with (
        Campaign(path, random=random) as campaign,
        Server(campaign, address or Address(), port) as server,
    ):
        thread = Thread(target=server.serve_until_stopped)
        thread.start()
        try:
            base = f"http://127.0.0.1:{server.port}"
            yield {link.name or "table": Phone(f"{base}/{link.token}") for link in server.links}
        finally:
            server.stop()
            thread.join()


@contextmanager
def serve_process(path, *options, program=TRACKER):
    """`tracker serve`. Gives the process and the links that it printed."""
    command = [program, "serve", path, "--json", *options]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()
