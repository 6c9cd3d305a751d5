"""The console's server. It is a process of its own, so that it cannot slow the console down.

It stops when its standard input closes, so it never outlives the console, even one that is killed.
"""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.folders import explained
from tracker.signals import on_stop

_STOP_SECONDS = 3


class ChildServer:
    def __init__(self, campaign: Path, *, lan: bool) -> None:
        self.lan, self.path = lan, campaign
        self.bases: list[str] = []
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(campaign.resolve()), *["lan"] * lan],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def wait_until_ready(self) -> None:
        """Sets `bases`, the ways that a link may start. Raises Refused if it could not start."""
        assert self._process.stdout
        with self._process.stdout as output:
            said = json.loads(output.readline() or '{"trouble": "It stopped at once."}')
        if "trouble" in said:
            self.stop()
            raise Refused(f"The players' pages could not be served. {said['trouble']}")
        self.bases = said["bases"]

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self._process.kill()
        self._process.wait()


def _serve(path: Path, lan: bool) -> None:
    # The console imports this module, and must not pay for the web server.
    from tracker.server.address import address_for
    from tracker.server.serving import Server

    with (
        Campaign(path) as campaign,
        Server(campaign, address_for(lan=lan)) as server,
    ):

        def stop_with_the_console() -> None:
            os.read(sys.stdin.fileno(), 1)
            server.stop()

        on_stop(lambda _: server.stop())
        threading.Thread(target=stop_with_the_console, daemon=True).start()
        print(json.dumps({"bases": server.bases}), flush=True)
        server.serve_until_stopped()


if __name__ == "__main__":
    try:
        _serve(Path(sys.argv[1]), "lan" in sys.argv[2:])
    except Exception as error:
        print(json.dumps({"trouble": explained(error)}), flush=True)
