"""All that a face needs of a campaign: open it, run or preview a line, and read what it holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from tracker import files, temporary, typed_line
from tracker.dice.source import NeedsDice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.events.story import SessionEnded
from tracker.engine.replies.reply import Line, LineKind
from tracker.errors import Damaged, Refused
from tracker.history.log_reader import LogReader
from tracker.installed import CATALOG
from tracker.language.previews.preview import Preview, preview
from tracker.language.words import tidy
from tracker.players.gateway import PlayersSide
from tracker.rehearsal.plan import RehearsalPlan
from tracker.store import backups, maintenance, restoring
from tracker.store.chain import holds
from tracker.store.database import LOCK_TIMEOUT, Displaced
from tracker.store.header import NotACampaign
from tracker.store.journal import Journal
from tracker.store.replay import Progress
from tracker.store.rescue import Rescue
from tracker.store.session_backups import SessionBackups
from tracker.structs import replace
from tracker.text import slug
from tracker.typed_line import Conversation, Reply
from tracker.visibility.policy import Policy, Viewer, player_named

if TYPE_CHECKING:
    from tracker.reports.reader import Reports

Backup = backups.Backup

__all__ = ["Backup", "Campaign", "Conversation", "Displaced", "Preview", "Reply", "preview"]


class Campaign:
    """An open campaign file. Faces read it through `table`, `log`, `reports`, `players`, `seen_by`.

    A line waits `backup_wait` seconds for its backup, or if None until that is done.
    """

    def __init__(
        self,
        path: Path,
        *,
        random: Random | None = None,
        backs_up: bool = True,
        backup_wait: float | None = None,
        lock_timeout: float = LOCK_TIMEOUT,
        catalog: Catalog = CATALOG,
    ) -> None:
        self.path = path
        self.journal = Journal.open(path, catalog, lock_timeout)
        self.log = LogReader(self.journal)
        self.agenda = Agenda()
        self.backs_up = backs_up
        self._random = random or Random()
        self._in_batch = False
        self.rescue = Rescue(self.journal)
        self._backup_due = False
        self._backup_wait = backup_wait
        self._session_backups = SessionBackups()
        temporary.clear_abandoned(path.parent)

    @staticmethod
    def create(path: Path, game: str = "") -> None:
        """Make a new campaign. Choosing its game is its first entry."""
        if game:
            CATALOG.game(slug(game))
        maintenance.create(path, CATALOG)
        if game:
            with Campaign(path) as campaign:
                if not (reply := campaign.execute(f"game {slug(game)}")).ok:
                    raise Refused(reply.text)

    @staticmethod
    def backup_to_offer(path: Path, refusal: Refused) -> Backup | None:
        """The newest good backup, if the campaign could not be opened because it is damaged."""
        return backups.newest_good(path) if isinstance(refusal, Damaged | NotACampaign) else None

    @staticmethod
    def restore(path: Path, backup: Path) -> None:
        """Put a backup in the campaign's place. The present file is kept as a backup."""
        restoring.restore(path, backup, CATALOG)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self._session_backups.finish()
            self.rescue.check()
        except KeyboardInterrupt:
            # Only the first signal is raised, so this try cannot be cut short.
            self.rescue.check()
            raise
        finally:
            self.rescue.disarm()
            self.journal.close()

    def continue_in_copy(self, path: Path) -> None:
        """Save the campaign as a new file, and play on in that."""
        backups.copy_checked(self.journal.database, path)
        self.move_to(path)

    def is_held_by(self, path: Path) -> bool:
        """Whether the campaign at a path has every entry of this one."""
        return holds(path, self.journal.last_read)

    def move_to(self, path: Path) -> None:
        """Play on in the file at a path. The players keep their links."""
        links = self.players.file.path
        self.journal.move_to(path)
        if path != self.path:
            self.players.file.take_over(links)
        self.path, self.rescue.backup = path, None

    @property
    def table(self) -> Table:
        return self.journal.table

    @property
    def reports(self) -> "Reports":
        # Imported late, to keep the launch within its target.
        from tracker.reports.reader import Reports

        return Reports(self.journal)

    @property
    def players(self) -> PlayersSide:
        """The players' own lines, requests, links and pages."""
        return PlayersSide(self.journal, self.agenda, self._random)

    def seen_by(self, viewer: Viewer) -> Policy:
        """What a viewer may know as things stand. Ask again after each entry."""
        return Policy(self.journal, viewer)

    def player_named(self, name: str) -> Viewer:
        return player_named(self.journal, name)

    def catch_up(self) -> bool:
        """Take in what other programs have written, and say whether there was any.

        If the file has been deleted, replaced or overwritten, the log is saved in a backup and
        Displaced is raised, until a file that holds the whole log is at the path again.
        """
        try:
            return self.rescue.catch_up()
        finally:
            self._arm_rescue()

    def _arm_rescue(self) -> None:
        if self.backs_up:
            self.rescue.arm()

    def execute(
        self, line: str, conversation: Conversation | None = None, progress: Progress | None = None
    ) -> Reply:
        """Run one line. Its entry is on the disk before this returns, unless in a batch.

        A rehearsal reports to `progress`. In a conversation, the caller gets its plan to play.
        """
        try:
            with files.DeferredWrites() as writes:
                reply = self._execute(tidy(line), conversation, writes)
                if not reply.ok:
                    writes.files.clear()
            if isinstance(reply.value, RehearsalPlan) and not conversation:
                # Imported late, to keep the launch within its target.
                from tracker.rehearsal.report import rehearsed

                lines, value = rehearsed(reply.value, progress)
                return replace(reply, lines=lines, value=value)
        except Displaced as trouble:
            self.rescue.check()
            can_copy = self.journal.database.is_detached
            return Reply(False, [Line(str(trouble))], displaced=can_copy, refusal=trouble)
        except Refused as refusal:
            return Reply(False, [Line(str(refusal))], refusal=refusal)
        except NeedsDice as needed:
            return Reply(False, [Line(f"Roll {needed.request.dice}")], asks=needed.request)
        if self._backup_due and not self._in_batch:
            news = self._back_up()
            return replace(reply, lines=[*reply.lines, *news], afterword=news)
        return reply

    def _execute(
        self, line: str, conversation: Conversation | None, writes: files.DeferredWrites
    ) -> Reply:
        def decide() -> typed_line.Decided:
            writes.files.clear()
            reply, draft = typed_line.decide(
                self.journal, self.agenda, self._random, line, conversation
            )
            if draft:
                self._arm_rescue()
            return reply, draft

        with self.journal.deciding(decide, writes=lambda decided: decided[1]) as (reply, draft):
            if draft is None:
                return reply
            entry = self.journal.append(draft)
            writes.prepare()
        if entry.is_plain and any(isinstance(c.event, SessionEnded) for c in draft.steps[0][1]):
            self._backup_due = self.backs_up
        return replace(reply, entry=entry.number)

    @contextmanager
    def all_or_nothing(self) -> Iterator[list[Line]]:
        """Commit every line of the block together, or on an exception none of them.

        The list that it gives is filled, after the commit, with anything more to say.
        """
        afterwards: list[Line] = []
        self._in_batch = True
        try:
            self.journal.catch_up()
            with files.DeferredWrites() as writes, self.journal.writing():
                self.journal.catch_up()
                yield afterwards
                writes.prepare()
            if self._backup_due:
                afterwards += self._back_up()
        finally:
            self._in_batch = self._backup_due = False

    def _back_up(self) -> list[Line]:
        self._backup_due = False
        self._session_backups.take(self.path, self._backup_wait)
        return self.backup_news() or [Line("Backing up…", LineKind.ASIDE)]

    def backup_news(self) -> list[Line]:
        """A line for each backup or rescue that has finished since this was last called."""
        rescues = [Line(news, LineKind.ALERT) for news in self.rescue.take_news()]
        return rescues + self._session_backups.take_news()
