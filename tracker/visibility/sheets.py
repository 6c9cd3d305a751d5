"""A player's own sheet and belongings."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from tracker.commands.preparation.state import Notes
from tracker.commands.sheets.sheet import Reader, SheetRow, effect_row, sheet
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Rows
from tracker.engine.sheets.fields import field_value, lazy_fields
from tracker.engine.sheets.overview import Coming, coming_up
from tracker.engine.state.effects import Effect, Modifier, Terms
from tracker.engine.state.things import Actor, Thing
from tracker.engine.stats.resolver import calculate
from tracker.errors import Refused
from tracker.structs import Record, replace
from tracker.visibility.entries import entries_at
from tracker.visibility.known import known_table
from tracker.visibility.memo import Memo
from tracker.visibility.policy import Policy
from tracker.visibility.things import ThingView, thing_view, time_left
from tracker.visibility.wording import text_for

T = TypeVar("T")


class SheetView(Record):
    """status: a rule system's word for its state, such as stowed. sections: titles and rows."""

    thing: ThingView
    status: str
    sections: tuple[tuple[str, list[SheetRow]], ...]


class Upcoming(Record):
    when: str
    text: str


class PlayerView(Record):
    character: SheetView
    belongings: tuple[SheetView, ...]
    coming_up: tuple[Upcoming, ...]


def player_view(policy: Policy) -> PlayerView | None:
    player = policy.viewer.player
    return PlayerViews(policy, known_table(policy), Memo()).of(player) if player else None


class PlayerViews(Reader):
    """Each player's view of one table. Sheets are worked out on the table without secrets."""

    is_gm = False

    def __init__(self, policy: Policy, known: Table, memo: Memo) -> None:
        self._policy, self._memo = policy, memo
        # Without the stand-ins for others, a formula that names one of them gives no number.
        others = {a.id for a in known.things(Actor) if not policy.is_players(a.id)}
        self._known = Table(
            known.catalog, {k: v for k, v in known.states.items() if k not in others}
        )

    @cached_property
    def _coming(self) -> list[Coming]:
        return coming_up(self._policy.table, Agenda())

    def of(self, id: str) -> PlayerView | None:
        """None unless it is a player's character that is on the table and not concealed."""
        policy = self._policy
        if not (id in policy.table.states and policy.sees_figures(id)):
            return None
        own = {
            actor.id: self._sheet(actor)
            for actor in self._known.things(Actor)
            if policy.belongs_to(actor.id, id)
        }
        upcoming = tuple(
            Upcoming(each.when, text)
            for each in self._coming
            if each.thing.id in own and (text := text_for(policy, each.words))
        )
        return PlayerView(own.pop(id), tuple(own.values()), upcoming)

    def _sheet(self, actor: Actor) -> SheetView:
        table = self._policy.table
        whole = table.fresh(actor)
        # A GM's own trait of that name is a stat like any other, and may be secret.
        field = None if "status" in whole.traits else lazy_fields(table, whole).get("status")
        status = field_value(field)
        sections = sheet(self._known, actor, self)
        if notes := list(self._notes(whole)):
            sections["Notes"] = notes
        view = thing_view(self._policy, whole)
        return SheetView(view, status if isinstance(status, str) else "", tuple(sections.items()))

    def _notes(self, thing: Thing) -> Iterator[SheetRow]:
        """Those of its notes that the viewer can read in the log."""
        policy = self._policy
        for note in (thing.part(Notes) or Notes()).latest:
            at = None if note.secret else policy.journal.in_force(note.entry)
            if at and any(each.note.endswith(note.text) for each in entries_at(policy, [at])):
                yield SheetRow(f"#{note.entry}", "", detail=note.text)

    def rows(self, declared: Rows, table: Table, thing: Thing) -> Iterator[SheetRow]:
        """Cells in words are judged. Plain values show only if the rows are declared `players`."""
        policy = self._policy
        if not declared.players:
            table, thing = policy.table, policy.table.fresh(thing)
        for row in declared.read(table, thing):
            label, value = (text_for(policy, c) if isinstance(c, tuple) else str(c) for c in row)
            if label is not None and value and (declared.players or isinstance(row[1], tuple)):
                yield SheetRow(label, value)

    def effect(self, table: Table, thing: Thing, effect: Effect) -> SheetRow:
        """What it does to her numbers. Its lines, its formulas and its save's DC are the GM's."""
        terms, modifiers = effect.terms, list[Modifier]()
        for each in terms.modifiers:
            with suppress(Refused):
                modifiers.append(replace(each, amount=calculate(table, thing, str(each.amount))))
        shown = Terms(tuple(modifiers), terms.no_actions, save=terms.save and (terms.save[0], None))
        left = time_left(self._policy, thing, effect)
        # A note may hold the figures of whoever caused it.
        note = effect.note if self._policy.sees_figures(effect.source or thing.id) else ""
        return effect_row(replace(effect, terms=shown, note=note), left or "in force")

    def stats(self, work: Callable[[Table, Thing], T], table: Table, thing: Thing) -> T:
        return self._memo.of(work, table, thing)
