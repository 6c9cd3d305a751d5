"""The backup that follows each session, which is taken in a thread so that play can go on."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from tracker.engine.replies.reply import Line, LineKind
from tracker.errors import Damaged, Refused
from tracker.store import backups


class SessionBackups:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._unreported: list[Future[Path]] = []

    def take(self, campaign: Path, seconds: float | None) -> None:
        """Start a backup, and wait for it that long at most; if None, until it is done."""
        self._unreported.append(self._thread.submit(backups.rotate, campaign))
        wait(self._unreported, seconds)

    def take_news(self) -> list[Line]:
        """A line for each backup that has finished since this was last called."""
        lines = []
        while self._unreported and self._unreported[0].done():
            lines.append(_outcome(self._unreported.pop(0)))
        return lines

    def finish(self) -> None:
        self._thread.shutdown()


def _outcome(backup: Future[Path]) -> Line:
    try:
        return Line(f"Backed up to {backup.result()}", LineKind.ASIDE)
    except Damaged as damage:
        advice = "Earlier backups are kept: see tracker backups, or tracker recover."
        text = f"The campaign is damaged, so its backup failed. {damage} {advice}"
    except (Refused, OSError) as trouble:
        text = f"The session is saved, but its backup failed. {trouble}"
    return Line(text, LineKind.ALERT)
