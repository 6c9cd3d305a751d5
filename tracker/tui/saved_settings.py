"""The console's own settings for a campaign, kept beside it: history, cleared notices, theme."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.errors import Refused
from tracker.files import read_bytes
from tracker.folders import companion_folder

HISTORY_KEPT = 500


class Memory(msgspec.Struct):
    """`dismissed` is the entry up to which all notices are cleared; `cleared` has later ones."""

    history: list[str] = []
    dismissed: int | None = None
    cleared: list[tuple[int, int]] = []
    theme: str = ""

    def note_line(self, line: str) -> None:
        self.history = [*(old for old in self.history[-HISTORY_KEPT:] if old != line), line]


def _file(campaign: Path) -> Path:
    return companion_folder(campaign) / "console.json"


def recall(campaign: Path) -> Memory:
    try:
        return msgspec.json.decode(read_bytes(_file(campaign)), type=Memory)
    except (Refused, msgspec.MsgspecError):
        return Memory()


def keep(campaign: Path, memory: Memory) -> None:
    # Losing the prompt's history is no reason to interrupt play.
    with suppress(OSError):
        file = _file(campaign)
        file.parent.mkdir(parents=True, exist_ok=True)
        scratch = file.with_suffix(".new")
        scratch.write_bytes(msgspec.json.encode(memory))
        scratch.replace(file)
