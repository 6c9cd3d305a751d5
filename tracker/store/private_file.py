"""A small SQLite file that only this user can read, and that several programs use at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tracker.errors import FileTrouble
from tracker.store.database import DURABILITY

_LOCK_TIMEOUT = 5.0


class PrivateFile:
    """Each call opens the file afresh. The first write makes it, with the SQL in `tables`."""

    def __init__(self, path: Path, tables: str) -> None:
        self.path, self._tables = path, tables
        self._open: sqlite3.Connection | None = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            opened = sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT, isolation_level=None)
            with closing(opened):
                for pragma in DURABILITY:
                    opened.execute(pragma)
                if not opened.execute("PRAGMA user_version").fetchone()[0]:
                    script = f"BEGIN IMMEDIATE;{self._tables}PRAGMA user_version=1;COMMIT"
                    opened.executescript(script)
                yield opened
        except (sqlite3.Error, OSError) as error:
            raise FileTrouble(f"Cannot use the players' file {self.path}: {error}.") from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. An inner one is part of the outer."""
        if self._open:
            yield
            return
        with self._connected() as opened:
            opened.execute("BEGIN IMMEDIATE")
            self._open = opened
            try:
                yield
                opened.execute(f"PRAGMA user_version={self.version() + 1}")
                opened.commit()
            finally:
                self._open = None

    def _rows(self, sql: str, *values: object) -> list[Any]:
        if self._open:
            return self._open.execute(sql, values).fetchall()
        if not self.path.exists():
            return []
        with self._connected() as opened:
            return opened.execute(sql, values).fetchall()

    def _write(self, sql: str, *values: object) -> int:
        """Gives how many rows it changed."""
        with self.writing():
            assert self._open
            return self._open.execute(sql, values).rowcount

    def version(self) -> int:
        """A count of the writes to the file."""
        return next((int(count) for (count,) in self._rows("PRAGMA user_version")), 0)
