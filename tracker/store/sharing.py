"""The players' links, requests and retry keys: a private file that is no part of the campaign.

The console, the server and the shell each open it, so all three agree at once. Before a player's
line is appended, its row here claims the entry's number. Whether the claim came true is then read
from the journal, so a crash between the two files can neither lose a line nor run it twice.
"""

import os
import secrets
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from tracker import folders
from tracker.errors import Refused
from tracker.store.chain import digest_of
from tracker.store.journal import Journal
from tracker.store.private_file import PrivateFile

TOKEN_BYTES = 18
MOST_REFUSALS_KEPT = 5000

_TABLES = """
CREATE TABLE IF NOT EXISTS links (holder TEXT PRIMARY KEY, token TEXT);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS answers (
    player TEXT, key TEXT, entry INT, line TEXT, answer BLOB, refused INT, UNIQUE (player, key));
CREATE TABLE IF NOT EXISTS requests (
    number INTEGER PRIMARY KEY, player TEXT, typed TEXT, pinned TEXT, names BLOB, line TEXT,
    fate TEXT, entry INT);
CREATE INDEX IF NOT EXISTS open_claims ON answers (entry) WHERE answer IS NULL;
CREATE INDEX IF NOT EXISTS refusals ON answers (refused) WHERE refused;
CREATE INDEX IF NOT EXISTS requests_by_fate ON requests (fate);
"""


class Fate(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    DENIED = "denied"
    WITHDRAWN = "withdrawn"


class DiceSoFar(msgspec.Struct, frozen=True):
    """How far a request has got. It is kept as a setting, so that older files need no new column.

    own_dice: the player is asked for each roll of theirs. rolling: it waits for those, not the GM.
    seed: of the tracker's dice, once they must not change. answers: each question, and its faces.
    committed: a die has fallen, or the GM has approved it, so it cannot be withdrawn.
    forced: the GM overruled a rule.
    """

    own_dice: bool = False
    rolling: bool = False
    seed: int | None = None
    answers: tuple[tuple[str, tuple[str, ...]], ...] = ()
    committed: bool = False
    forced: bool = False


class Request(NamedTuple):
    """A line that waited for the GM, or for its player's dice.

    typed: as the player sent it. pinned: the same, with its doer and entry spelled out.
    names: what the player knew each thing in it as, by id. line: in the GM's names.
    entry: the one that it became, if it was approved.
    """

    number: int
    player: str
    typed: str
    pinned: str
    names: dict[str, str]
    line: str
    fate: Fate
    entry: int | None
    progress: DiceSoFar

    @property
    def is_rolling(self) -> bool:
        return self.fate is Fate.WAITING and self.progress.rolling

    @property
    def may_withdraw(self) -> bool:
        return self.fate is Fate.WAITING and not self.progress.committed


class News(msgspec.Struct, frozen=True):
    """What a player has yet to dismiss: the entry of a line that ran at once, and requests."""

    entry: int = 0
    requests: tuple[int, ...] = ()


class SharingFile(PrivateFile):
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # Another campaign that is later made under this name must not get these links.
        name = f"{folders.companion_folder(journal.database.path).name}-{self._short_digest(0)}"
        super().__init__(folders.data_folder() / "players" / f"{name}.sqlite", _TABLES)

    def _short_digest(self, entry: int) -> str:
        return digest_of(self._journal.database, entry).hex()[:8]

    def take_over(self, old: Path) -> None:
        """Keep the links and requests of a campaign that has been renamed."""
        if old.exists() and not os.path.lexists(self.path):
            old.rename(self.path)

    # Links

    def _holder(self, id: str) -> str:
        """A restored backup can give an id to another character, so a digest is added to it."""
        return id and f"{id}@{self._short_digest(int(id.partition('.')[0]))}"

    def tokens(self, ids: Sequence[str]) -> dict[str, str]:
        """The secret part of the link of each character, or for an empty id of the table."""
        holders = {id: self._holder(id) for id in ids}
        while not (found := dict(self._rows("SELECT * FROM links"))).keys() >= {*holders.values()}:
            with self.writing():
                for holder in holders.values():
                    self._write("INSERT OR IGNORE INTO links VALUES (?, ?)", holder, _new_token())
        return {id: found[holder] for id, holder in holders.items()}

    def renew_token(self, id: str) -> str:
        token = _new_token()
        self._write("REPLACE INTO links VALUES (?, ?)", self._holder(id), token)
        return token

    def setting(self, name: str) -> str:
        rows = self._rows("SELECT value FROM settings WHERE name=?", name)
        return str(rows[0][0]) if rows else ""

    def keep_setting(self, name: str, value: str) -> None:
        self._write("REPLACE INTO settings VALUES (?, ?)", name, value)

    # Claims

    def _came_true(self, entry: int | None, player: str, line: str) -> bool:
        if entry is None or entry > self._journal.last.number:
            return False
        found = self._journal.entry(entry)
        return (found.author, found.typed) == (player, line)

    def _drop_claims_from(self, entry: int) -> None:
        """Under the campaign's write lock, any claim on an entry yet to come has failed."""
        self._write("DELETE FROM answers WHERE answer IS NULL AND entry >= ?", entry)
        sql = "UPDATE requests SET entry=NULL WHERE fate=? AND entry >= ?"
        self._write(sql, Fate.WAITING, entry)

    # Retry keys

    def answer_to(self, player: str, key: str) -> bytes | int | None:
        """The first answer to a key; or the number of its entry, if only that was written."""
        sql = "SELECT answer, entry, line FROM answers WHERE player=? AND key=?"
        for answer, entry, line in self._rows(sql, player, key):
            if answer is not None or self._came_true(entry, player, line):
                found: bytes | int = entry if answer is None else answer
                return found
        return None

    def claim_for_key(self, player: str, key: str, line: str, entry: int) -> None:
        with self.writing():
            self._drop_claims_from(entry)
            self._write(
                "REPLACE INTO answers VALUES (?, ?, ?, ?, NULL, 0)", player, key, entry, line
            )

    def keep_answer(self, player: str, key: str, answer: bytes, *, refused: bool) -> None:
        with self.writing():
            sql = "REPLACE INTO answers VALUES (?, ?, NULL, '', ?, ?)"
            self._write(sql, player, key, answer, refused)
            newest = "SELECT max(rowid) FROM answers"
            sql = f"DELETE FROM answers WHERE refused AND rowid < ({newest}) - ?"
            self._write(sql, MOST_REFUSALS_KEPT)

    # Requests

    def add_request(
        self, player: str, typed: str, pinned: str, names: dict[str, str], line: str
    ) -> int:
        with self.writing():
            sql = "INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)"
            self._write(sql, player, typed, pinned, msgspec.json.encode(names), line, Fate.WAITING)
            return int(self._rows("SELECT max(number) FROM requests")[0][0])

    def keep_progress(self, number: int, progress: DiceSoFar) -> None:
        self.keep_setting(f"request {number}", msgspec.json.encode(progress).decode())

    def _requests(self, which: str, *values: object) -> list[Request]:
        found = []
        both = "requests LEFT JOIN settings ON name = 'request ' || number"
        for number, player, typed, pinned, names, line, fate, entry, _, kept in self._rows(
            f"SELECT * FROM {both} WHERE {which} ORDER BY number", *values
        ):
            if fate == Fate.WAITING:
                is_done = self._came_true(entry, player, line)
                fate, entry = (Fate.APPROVED, entry) if is_done else (fate, None)
            progress = msgspec.json.decode(kept or "{}", type=DiceSoFar)
            names = msgspec.json.decode(names)
            found.append(
                Request(number, player, typed, pinned, names, line, Fate(fate), entry, progress)
            )
        return found

    def request(self, number: int) -> Request | None:
        return next(iter(self._requests("number=?", number)), None)

    def unsettled(self, player: str | None = None) -> list[Request]:
        """Oldest first: those that wait for the GM, and those that wait for dice."""
        found = self._requests("fate=?", Fate.WAITING)
        return [e for e in found if e.fate is Fate.WAITING and player in (None, e.player)]

    def waiting(self) -> list[Request]:
        """Those that wait for the GM, oldest first."""
        return [each for each in self.unsettled() if not each.is_rolling]

    def claim_for_request(self, number: int, line: str, entry: int) -> None:
        with self.writing():
            self._drop_claims_from(entry)
            sql = "UPDATE requests SET entry=?, line=? WHERE number=? AND fate=?"
            if not self._write(sql, entry, line, number, Fate.WAITING):
                raise Refused(f"Request {number} has just been denied or withdrawn.")

    def end(self, number: int, fate: Fate) -> None:
        self._write("UPDATE requests SET fate=?, entry=NULL WHERE number=?", fate, number)

    def record_approvals(self) -> None:
        """Mark the requests whose entries exist. Never call it in a script, which may yet fail."""
        for each in self._requests("fate=? AND entry IS NOT NULL", Fate.WAITING):
            if each.fate is Fate.APPROVED:
                self._write("UPDATE requests SET fate=? WHERE number=?", each.fate, each.number)

    # What a player's page shows

    def news(self, player: str) -> News:
        return msgspec.json.decode(self.setting(f"news {player}") or "{}", type=News)

    def keep_news(self, player: str, news: News) -> None:
        self.keep_setting(f"news {player}", msgspec.json.encode(news).decode())

    def shown_requests(self, player: str) -> list[Request]:
        numbers = self.news(player).requests
        listed = f"number IN ({', '.join('?' * len(numbers))})"
        found = self._requests(f"fate=? OR {listed}", Fate.WAITING, *numbers)
        shown = (e for e in found if e.fate is Fate.WAITING or e.number in numbers)
        return [e for e in shown if e.player == player and e.fate is not Fate.WITHDRAWN]


def _new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)
