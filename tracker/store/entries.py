"""The journal's records. Their fields are stored in order, so new ones go at the end."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any

import msgpack
import msgspec

from tracker.dice.source import Roll
from tracker.engine.deciding.inputs import Masked, RollChange
from tracker.engine.replies.reply import Check, Line, Outcome
from tracker.engine.state.base import Event
from tracker.structs import Record

JOURNAL = "journal"
ENTRY_TOPIC = "entry"
MAX_STEPS = 999_999
UNRECORDED = "?"
"""Among a step's reads: it may have read anything."""

Row = tuple[str, int, str, bytes]
"""A stored event: its stream's id, its version, its topic and its bytes."""

Versioned = tuple[str, int, Event, Any]
"""An event with its stream's id and version, and the state that it led to."""

Position = int
"""Where a step is stored: its entry's number times a million, plus its place from 1."""


def position(entry: int, place: int = 1) -> Position:
    return entry * (MAX_STEPS + 1) + place


def locate(at: Position) -> tuple[int, int]:
    return divmod(at, MAX_STEPS + 1)


class EntryKind(StrEnum):
    PLAY = "play"
    UNDO = "undo"
    REDO = "redo"
    MARK = "mark"
    RESTORE = "restore"
    DROP = "drop"
    AMEND = "amend"
    INSERT = "insert"
    CHANGE = "change"


CORRECTIONS = (EntryKind.DROP, EntryKind.AMEND, EntryKind.INSERT, EntryKind.CHANGE)
REPLACEMENTS = (EntryKind.AMEND, EntryKind.CHANGE)
"""The corrections whose first step takes the place of an older one."""


class Rewound(Event):
    """The aggregate is again as it was at an earlier version. Version 0 means absent."""

    TOPIC = "rewound"
    to_version: int


class Step(Record, array_like=True):
    """One line of play, as it was decided. `number` stays with it through every correction.

    versions: what each aggregate that it touched reached; 0 if it was removed.
    names, expanded, files: what the line's names, alias and files stood for.
    spare_faces, spare_rolls: dice that it had and did not use.
    author: the id of the player's character that typed it; empty for the GM.
    reads: what else it looked at (see history/step_reads.py). None only before upcasting.
    roll_changes: what was done to its checks after they were seen, such as a reroll.
    masked: the secrets that its player guessed at. A correction leaves them out too.
    """

    number: int
    verb: str
    line: str
    reply: tuple[Line, ...]
    events: int = 0
    versions: dict[str, int] = {}
    names: dict[str, tuple[str, ...]] = {}
    rolls: int = 0
    secret: bool = False
    overruled: bool = False
    spare_faces: tuple[str, ...] = ()
    spare_rolls: tuple[Roll, ...] = ()
    expanded: str = ""
    files: dict[str, str] = {}
    author: str = ""
    reads: tuple[str, ...] | None = None
    outcome: Outcome | None = None
    checks: tuple[Check, ...] = ()
    roll_changes: tuple[RollChange, ...] = ()
    masked: tuple[Masked, ...] = ()

    @property
    def is_secret(self) -> bool:
        return self.secret or self.reply[0].private

    @property
    def full_line(self) -> str:
        """With any alias spelled out."""
        return self.expanded or self.line

    @property
    def named_ids(self) -> list[str]:
        return [id for ids in self.names.values() for id in ids]


class Entry(Record, array_like=True):
    """One accepted line. It rewinds to `base`, if it is not there, and then takes its steps.

    tip: the entry that `undo` would now take back; `parent` is the tip before that one.
    redo: the furthest entry that `redo` can reach, or 0.
    line, reply: empty for a plain line of play, whose one step has them.
    author: who typed it, as for a step. The steps of a correction keep their own authors.
    """

    number: int
    kind: EntryKind
    time: int
    base: Position
    tip: int
    parent: int
    steps: tuple[Step, ...] = ()
    redo: int = 0
    rewinds: dict[str, int] = {}
    line: str = ""
    reply: tuple[Line, ...] = ()
    mark: str = ""
    author: str = ""

    @property
    def head(self) -> Position:
        """The last step in force after this entry."""
        return position(self.number, len(self.steps)) if self.steps else self.base

    @property
    def is_plain(self) -> bool:
        return self.kind == EntryKind.PLAY

    @property
    def typed(self) -> str:
        return self.steps[0].line if self.is_plain else self.line

    @property
    def answer(self) -> tuple[Line, ...]:
        return self.steps[0].reply if self.is_plain else self.reply

    @property
    def events(self) -> int:
        return len(self.rewinds) + sum(step.events for step in self.steps)


def update_versions(versions: dict[str, int], reached: dict[str, int]) -> None:
    """Bring the versions of the live aggregates up to date. One that reached 0 is gone."""
    for id, version in reached.items():
        if version:
            versions[id] = version
        else:
            versions.pop(id, None)


# An entry's bytes are the msgpack array [digest, entry]: two-item array, then 32 binary bytes.
_SEAL = b"\x92\xc4\x20"
_BODY = len(_SEAL) + 32

pack: Callable[[Any], bytes] = msgpack.Packer().pack
"""The bytes of plain data. One packer serves all, as each has a large buffer."""


def packed(record: object) -> bytes:
    """The bytes of a record, or of anything that holds records."""
    return pack(msgspec.to_builtins(record))


def digest_after(previous: bytes, events: Sequence[Row], body: bytes) -> bytes:
    """An entry's digest, which covers the one before, each event, and the entry's own bytes."""
    return sha256(previous + pack(events) + body).digest()


def sealed_with(digest: bytes, body: bytes) -> bytes:
    return _SEAL + digest + body


def unseal(sealed: Any) -> tuple[bytes, bytes]:
    """The digest and the entry's own bytes."""
    return sealed[len(_SEAL) : _BODY], sealed[_BODY:]
