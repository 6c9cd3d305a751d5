"""Creating, mending and recovering campaign files."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tracker.engine.deciding.decision import Change
from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.events.story import FIXTURES, CampaignBegan
from tracker.engine.events.things import PlaceCreated
from tracker.engine.replies.reply import Line
from tracker.engine.state.base import START, Created
from tracker.errors import Damaged
from tracker.store import caches
from tracker.store.broken_pages import make_openable, surviving_rows
from tracker.store.chain import BrokenEntry, check_nothing_lost, last_entry
from tracker.store.codec import Codec
from tracker.store.database import Database, new_campaign_file
from tracker.store.entries import ENTRY_TOPIC, EntryKind, Row, Step
from tracker.store.header import APPLICATION_ID, SIDE_FILES, check_header, copy_bytes, side_file
from tracker.store.journal import Draft, Journal
from tracker.store.migrations import FORMAT, bring_up_to_date, check_readable
from tracker.store.replay import Checked, Progress, Replay, rebuild_caches
from tracker.temporary import private_folder


@contextmanager
def _empty_campaign(path: Path, catalog: Catalog) -> Iterator[Journal]:
    with (
        new_campaign_file(path) as scratch,
        closing(Journal(Database(scratch, is_private=True), catalog)) as journal,
    ):
        database = journal.database
        database.path = path
        with journal.writing():
            database.connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
            database.connection.execute(f"PRAGMA user_version={FORMAT}")
            journal.streams.create_table()
            caches.create_empty(database, journal.streams.codec)
            yield journal


def create(path: Path, catalog: Catalog) -> None:
    """A new campaign. Its entry 0 opens the streams that every campaign has."""
    firsts: dict[str, Created] = dict.fromkeys(FIXTURES, CampaignBegan())
    firsts[START] = PlaceCreated("Start")
    changes = [Change(id, event, event.create(id)) for id, event in firsts.items()]
    with _empty_campaign(path, catalog) as journal:
        step = Step(0, "new", "", (Line("The campaign begins"),))
        journal.append(Draft(EntryKind.PLAY, steps=[(step, changes)]))


@contextmanager
def copying(
    path: Path, catalog: Catalog, rows: Iterable[Row]
) -> Iterator[tuple[Replay, Iterator[int]]]:
    """A new campaign, filled with checked entries as the caller draws their numbers."""
    with _empty_campaign(path, catalog) as journal:
        replay = Replay(journal.streams)

        def copy() -> Iterator[int]:
            for number, entry_rows in enumerate(replay.entries(rows)):
                journal.streams.copy_in(entry_rows)
                caches.insert(journal.database, replay.take_rows())
                yield number

        yield replay, copy()


def rebuild(path: Path, catalog: Catalog, progress: Progress | None = None) -> None:
    with closing(Journal(Database.open(path), catalog)) as journal:
        bring_up_to_date(journal.database)
        with journal.database.held(write=True):
            check_nothing_lost(journal.database, last_entry(journal.database))
            rebuild_caches(journal.streams, progress)


def recover(
    source: Path, target: Path, catalog: Catalog, progress: Progress | None = None
) -> tuple[Checked, str]:
    """Copy every entry before the first broken one. Also gives the fault, if there was one."""
    check_header(source, whole=False)
    with private_folder() as folder:
        # SQLite may write to a file that it opens, so the damaged one is only ever copied.
        scratch = folder / "damaged.campaign"
        for suffix in ("", *SIDE_FILES):
            if (part := side_file(source, suffix)).exists():
                copy_bytes(part, side_file(scratch, suffix))
        make_openable(scratch)
        with closing(Database(scratch)) as damaged:
            damaged.path = source
            with suppress(Damaged):
                check_readable(damaged.value("PRAGMA user_version"), source)
            topics = {ENTRY_TOPIC, *Codec(catalog).events}
            with (
                closing(surviving_rows(damaged, scratch, topics)) as rows,
                copying(target, catalog, rows) as (replay, copy),
            ):
                fault = ""
                try:
                    for number in copy:
                        if progress:
                            progress(number, 0)
                    check_nothing_lost(damaged, Checked.of(replay).entries)
                except BrokenEntry as broken:
                    if not broken.number:
                        raise Damaged(f"Nothing in {source} can be recovered. {broken}") from None
                    fault = str(broken)
                return Checked.of(replay), fault
