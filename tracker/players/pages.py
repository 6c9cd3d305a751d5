"""All that the players' pages are given, for one state of the campaign."""

from functools import cached_property
from itertools import islice

import msgspec

from tracker.players.cards import Acting, acting
from tracker.players.form_screens import FormScreen, FormScreens
from tracker.players.preview import PlayersPreview, preview
from tracker.players.register_tab import Register, register
from tracker.players.sender import Knowledge, Sender
from tracker.reports.record_pages import Page, journal_page
from tracker.store.journal import Journal
from tracker.store.sharing import SharingFile
from tracker.structs import replace
from tracker.visibility.campaign_record import CampaignRecord, OpenItem
from tracker.visibility.entries import EntryView, FactKind, latest_entries
from tracker.visibility.memo import Memo
from tracker.visibility.policy import TABLE, Policy, Viewer
from tracker.visibility.rolls import last_roll
from tracker.visibility.sheets import PlayerView, PlayerViews
from tracker.visibility.table import TableView, table_view
from tracker.visibility.wording import LineView

LOG_ENTRIES = 30
CLUE_SHOWN_FOR = 5
"""How many entries of the log a clue stays on the television for, its own included."""


class LogEntry(msgspec.Struct, frozen=True):
    """`author` is the character whose player typed it; empty for the GM.

    is_turn: its headline only says whose turn it is.
    """

    number: int
    author: str
    headline: LineView | None
    lines: tuple[LineView, ...]
    is_turn: bool


class PageState(msgspec.Struct, frozen=True):
    """`log` is newest first. `clues` have just been found. The table's page has no more."""

    table: TableView
    log: tuple[LogEntry, ...]
    last_roll: LogEntry | None
    clues: tuple[OpenItem, ...]
    own: PlayerView | None = None
    acting: Acting | None = None


class Pages:
    """Players who know only what the whole table knows share one `_View`, made only once."""

    def __init__(self, journal: Journal, file: SharingFile, earlier: "Pages | None") -> None:
        self._journal, self._file = journal, file
        self._memo: Memo = earlier._memo if earlier else Memo()
        self._tables_view = _View(Policy(journal, TABLE), self._memo)
        self._players: dict[str, _Player] = {}
        self._forms: dict[str, FormScreens] = {}

    @property
    def for_table(self) -> PageState:
        return self._tables_view.state

    def for_player(self, id: str) -> PageState:
        player = self._player(id)
        return replace(player.state, acting=acting(player.sender, self._file))

    def form(self, id: str, values: dict[str, str]) -> FormScreen:
        if id not in self._forms:
            player = self._player(id)
            self._forms[id] = FormScreens(player.sender, player.state.table)
        return self._forms[id].screen(values)

    def read_requests(self) -> None:
        """Take in the requests that have been made or answered since this was made."""
        self._forms.clear()

    def preview(self, id: str, line: str) -> PlayersPreview:
        return preview(self._player(id).sender, line)

    def register(self, id: str, holder_id: str, pool: str) -> Register:
        return register(self._player(id).sender, holder_id, pool)

    def journal(self, id: str, page: str) -> Page:
        return journal_page(Policy(self._journal, Viewer(player=id)), page)

    def _player(self, id: str) -> "_Player":
        if id not in self._players:
            policy = Policy(self._journal, Viewer(player=id))
            view = _View(policy, Memo()) if policy.has_confidences else self._tables_view
            self._players[id] = _Player(view, id)
        return self._players[id]


class _View:
    """What one viewer is shown. Each part is worked out when it is first asked for."""

    def __init__(self, policy: Policy, memo: Memo) -> None:
        self._policy, self._memo = policy, memo

    @cached_property
    def state(self) -> PageState:
        policy = self._policy
        told = (each for each in latest_entries(policy) if each.headline or each.lines)
        roll = last_roll(policy)
        latest = list(islice(told, LOG_ENTRIES))
        facts = (fact for each in latest[:CLUE_SHOWN_FOR] for fact in each.facts)
        found = (each.id for fact in facts if fact.kind is FactKind.FOUND for each in fact.who)
        clues = filter(None, map(policy.table.thing, dict.fromkeys(found)))
        return PageState(
            table_view(policy),
            tuple(map(_log_entry, latest)),
            _log_entry(roll) if roll else None,
            CampaignRecord(policy).described(clues),
        )

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self._policy)

    @cached_property
    def sheets(self) -> PlayerViews:
        return PlayerViews(self._policy, self.knowledge.table, self._memo)


class _Player:
    def __init__(self, view: _View, id: str) -> None:
        self._view, self.sender = view, Sender(view.knowledge, id)

    @cached_property
    def state(self) -> PageState:
        return replace(self._view.state, own=self._view.sheets.of(self.sender.id))


def _log_entry(view: EntryView) -> LogEntry:
    return LogEntry(view.number, view.author, view.headline, view.lines, view.verb == "next")
