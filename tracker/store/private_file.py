"""A small SQLite file that only this user can read, and that several programs use at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from tracker.errors import FileTrouble
from tracker.store.database import DURABILITY

_LOCK_TIMEOUT = 5.0


class PrivateFile:
    """It is open only during a call or a block. The first write makes it, by the SQL `tables`."""

    def __init__(self, path: Path, tables: str) -> None:
        self.path, self._tables = path, tables
        self._open: sqlite3.Connection | None = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        outer = self._open
        try:
            with nullcontext(outer) if outer else closing(self._connect()) as opened:
                if not outer:
                    self._prepare(opened)
                self._open = opened
                yield opened
        except (sqlite3.Error, OSError) as error:
            raise FileTrouble(f"Cannot use the players' file {self.path}: {error}.") from None
        finally:
            self._open = outer

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        return sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT, isolation_level=None)

    def _prepare(self, opened: sqlite3.Connection) -> None:
        for pragma in DURABILITY:
            opened.execute(pragma)
        if not opened.execute("PRAGMA user_version").fetchone()[0]:
            opened.executescript(f"BEGIN IMMEDIATE;{self._tables}PRAGMA user_version=1;COMMIT")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Keep the file open for a run of calls. No lock is held between them."""
        with self._connected() if self.path.exists() else nullcontext():
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. An inner one is part of the outer."""
        with self._connected() as opened:
            if opened.in_transaction:
                yield
                return
            with opened:
                opened.execute("BEGIN IMMEDIATE")
                yield
                opened.execute(f"PRAGMA user_version={self.version() + 1}")

    def _rows(self, sql: str, *values: object) -> list[Any]:
        if not (self._open or self.path.exists()):
            return []
        with self._connected() as opened:
            return opened.execute(sql, values).fetchall()

    def _write(self, sql: str, *values: object) -> int:
        """Gives how many rows it changed."""
        with self.writing(), self._connected() as opened:
            return opened.execute(sql, values).rowcount

    def version(self) -> int:
        """A count of the writes to the file."""
        return next((int(count) for (count,) in self._rows("PRAGMA user_version")), 0)
