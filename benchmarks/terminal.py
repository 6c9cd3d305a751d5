"""Timing a program in a real pseudo-terminal."""

import os
import pty
import select
import subprocess
import termios
from time import perf_counter

from benchmarks.timing import memory_of


class Terminal:
    def __init__(self, *command: object) -> None:
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (40, 140))
        environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "140", "LINES": "40"}
        began = perf_counter()
        self._process = subprocess.Popen(
            list(map(str, command)), stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)
        self.send("", until="Coming up")
        self.launch = perf_counter() - began

    def send(self, keys: str, until: str) -> float:
        """Seconds from the keys to the text reaching the terminal."""
        began, seen = perf_counter(), b""
        os.write(self._ours, keys.encode())
        while until.encode() not in seen:
            if not select.select([self._ours], [], [], 30)[0]:
                self._process.kill()
                raise TimeoutError(seen[-2000:])
            seen += os.read(self._ours, 65536)
        return perf_counter() - began

    def idle(self, keys: str = "") -> None:
        os.write(self._ours, keys.encode())
        while select.select([self._ours], [], [], 0.12)[0]:
            os.read(self._ours, 65536)

    def quit(self) -> float:
        """Gives the memory that the program held by then, in MB."""
        memory = memory_of(self._process.pid)
        self.send("\x11", until="\x1b[?1049l")
        self._process.wait()
        os.close(self._ours)
        return memory
