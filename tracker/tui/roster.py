"""Laying the table out in a given space: who gets a row, and how much each row says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from textual.content import Content

from tracker.core.state import Actor, Character, Thing
from tracker.core.table import Table
from tracker.tui import chips
from tracker.tui.chips import ROOMY, SNUG, TIGHT, Chip
from tracker.tui.styled_text import (
    ACCENT,
    CHANGED,
    NOTHING,
    QUIET,
    STRONG,
    fitted,
    flowed,
    ink,
    row,
)

_GAP = "  "
_MOST_ROWS = 400


@dataclass
class Seat:
    """One row: a thing, or a folded mob. `belongings` are listed under it if there is room."""

    members: list[Actor]
    label: str
    active: bool = False
    initiative: int | None = None
    owned: bool = False
    belongings: list["Seat"] = field(default_factory=list)


def _fold(members: list[Actor], label: str, folded: bool) -> Iterator[tuple[list[Actor], str]]:
    if folded and len(members) > 1:
        yield members, label
    else:
        yield from (([member], member.name) for member in members)


def seats(table: Table, *, folded: bool) -> list[Seat]:
    """Fighters in turn order, then everyone else: those who are here first."""
    actors, fight = table.things(Actor), table.fight
    by_id = {actor.id: actor for actor in actors}
    found: list[Seat] = []
    for slot in fight.order:
        members = [by_id.pop(id) for id in slot.members if id in by_id]
        is_mob = all(isinstance(member, Character) and member.mob for member in members)
        for group, label in _fold(members, table.slot_name(slot), folded and is_mob):
            found.append(Seat(group, label, slot.rank == fight.turn, -slot.rank[0]))
    owners = {a.id for a in actors if a.id not in by_id or not table.get(a.owner, Actor)}
    mobs: dict[object, list[Actor]] = {}
    for actor in sorted(by_id.values(), key=lambda a: (a.offstage, a.place != table.story.place)):
        if actor.id in owners or actor.owner not in owners:
            mob = actor.mob if isinstance(actor, Character) else ""
            mobs.setdefault((mob, actor.offstage, actor.place) if mob else actor.id, []).append(
                actor
            )
            del by_id[actor.id]
    for members in mobs.values():
        label = f"{getattr(members[0], 'mob', '')}-*"
        found += (Seat(group, name) for group, name in _fold(members, label, folded))
    seat_of = {member.id: seat for seat in found for member in seat.members}
    for actor in by_id.values():
        seat_of[actor.owner].belongings.append(Seat([actor], actor.name, owned=True))
    return found


class Roster:
    """`before` is the table that changes are highlighted against."""

    def __init__(self, table: Table, before: Table | None, width: int) -> None:
        self.table, self.before, self.width = table, before, width
        self._chips: dict[tuple[str, int, int], Sequence[Chip]] = {}
        self._name_width = 0

    def lines(self, wanted: int, most: int) -> list[tuple[Content, Seat]]:
        """Rows wrap only within `wanted` lines. Belongings get rows only within `most`."""
        listed = _with_belongings(seats(self.table, folded=False))
        self._measure(listed)
        if len(listed) > wanted or self._full_height(listed) > wanted:
            top = seats(self.table, folded=True)
            listed = _with_belongings(top)
            if len(listed) > most >= len([seat for seat in top if seat.initiative is not None]):
                listed = self._squeezed(top, most) if self.table.fight.running else listed
        listed = listed[:_MOST_ROWS]
        self._measure(listed)
        spare = wanted - len(listed)
        laid: dict[int, list[Content]] = {}
        for place in sorted(
            range(len(listed)), key=lambda n: (not listed[n].active, listed[n].owned)
        ):
            # A mob's row holds several fighters, so it may take any room that there is.
            room = spare + (most - wanted) * (len(listed[place].members) > 1)
            laid[place] = self._lay(listed[place], max(room, 0) + 1)
            spare -= len(laid[place]) - 1
        return [(line, seat) for place, seat in enumerate(listed) for line in laid[place]]

    def _squeezed(self, top: list[Seat], most: int) -> list[Seat]:
        """Every fighter in view; what does not fit under its owner moves below the last fighter."""
        fighters = [seat for seat in top if seat.initiative is not None]
        ranked = sorted(fighters, key=lambda seat: not seat.active)
        owned = [each for seat in ranked for each in seat.belongings]
        kept = {id(each) for each in owned[: most - len(fighters)]}
        listed = [
            each
            for seat in fighters
            for each in (seat, *seat.belongings)
            if each is seat or id(each) in kept
        ]
        moved = [Seat(each.members, each.label) for each in owned if id(each) not in kept]
        return [*listed, *moved, *_with_belongings(top[len(fighters) :])]

    def _measure(self, listed: list[Seat]) -> None:
        longest = max((ink(s.label).cell_length + 2 * s.owned for s in listed), default=0)
        self._name_width = min(longest, max(self.width // 5, 10))

    def _full_height(self, listed: list[Seat]) -> int:
        return sum(len(self._flow(seat, self._pieces(seat, SNUG))) for seat in listed)

    @property
    def _shows_initiative(self) -> bool:
        return self.table.fight.running and self.width >= 70

    def _name_room(self, seat: Seat) -> int:
        """A long name pushes its own row out, and leaves the other rows' columns alone."""
        own = ink(seat.label).cell_length + 2 * seat.owned
        return max(self._name_width, min(own, self.width * 2 // 5))

    def _margin(self, seat: Seat) -> int:
        return 2 + 3 * self._shows_initiative + self._name_room(seat) + 1

    def _lay(self, seat: Seat, height: int) -> list[Content]:
        room = self.width - self._margin(seat)
        for size in (ROOMY, SNUG) if self.width >= 80 else (SNUG,):
            body = self._flow(seat, self._pieces(seat, size))
            if len(body) <= height:
                break
        else:
            pieces = list(self._pieces(seat, TIGHT))
            body = self._flow(seat, pieces)
            while len(body) > height and len(pieces) > 1:
                pieces.pop(max(range(len(pieces)), key=lambda n: (pieces[n][1], n)))
                body = self._flow(seat, [*pieces, (ink("…", QUIET), 0)])
            body = body[:height]
        margins = [self._heading(seat), *[Content(" " * self._margin(seat))] * len(body)]
        return [margin + fitted(line, room) for margin, line in zip(margins, body, strict=False)]

    def _flow(self, seat: Seat, pieces: Sequence[Chip]) -> list[Content]:
        return flowed((piece for piece, _ in pieces), self.width - self._margin(seat), _GAP)

    def _heading(self, seat: Seat) -> Content:
        first = seat.members[0]
        is_new = self.before is not None and first.id not in self.before.states
        down = all(member.down for member in seat.members)
        style = CHANGED if is_new else "dim strike" if down else ACCENT if seat.active else ""
        style = style or (QUIET if first.concealed else "" if seat.owned else STRONG)
        initiative = "" if seat.initiative is None else str(seat.initiative)
        return row(
            ink("▶ ", ACCENT) if seat.active else "  ",
            fitted(ink(f"{initiative:>2}", QUIET), 3) if self._shows_initiative else NOTHING,
            fitted(
                row(ink("└ ", QUIET) if seat.owned else "", ink(seat.label, style)),
                self._name_room(seat),
            ),
            " ",
        )

    def _pieces(self, seat: Seat, size: int) -> Sequence[Chip]:
        key = (seat.members[0].id, len(seat.members), size)
        if key not in self._chips:
            alone = len(seat.members) == 1
            found = (
                chips.chips(self.table, seat.members[0], self.before, size)
                if alone
                else self._mob(seat)
            )
            self._chips[key] = found
        return self._chips[key]

    def _mob(self, seat: Seat) -> list[Chip]:
        """Hit points after each member's number, or a run of numbers; then the effects on any."""
        health: list[tuple[str, str, bool]] = []
        afflicted: dict[str, tuple[Content, list[str]]] = {}
        for member in seat.members:
            old = self.before.get(member.id, Thing) if self.before else None
            number, hp = member.name.rpartition("-")[2][:6], member.balance("hp")
            figure = "✗" if member.down else str(hp) if "hp" in member.pools else "–"
            health.append((number, figure, old is not None and old.balance("hp") != hp))
            for effect in chips.effects(self.table, member, old, TIGHT):
                afflicted.setdefault(effect.plain, (effect, []))[1].append(number)
        found: list[Chip] = []
        for (figure, moved), run in groupby(health, key=lambda each: each[1:]):
            label = ink(f"{_numbers([number for number, *_ in run])}:", QUIET)
            found.append((label + ink(figure, CHANGED if moved else ""), 3 * (figure == "✗")))
        for effect, who in afflicted.values():
            found.append((ink(f"{_numbers(who)}:", QUIET) + effect, 2))
        first = seat.members[0]
        if first.concealed:
            found.append((ink("offstage" if first.offstage else "hidden", QUIET), 1))
        return found


def _numbers(numbers: list[str]) -> str:
    first = int(numbers[0]) if numbers[0].isdecimal() else 0
    unbroken = len(numbers) > 2 and numbers == [str(first + n) for n in range(len(numbers))]
    return f"{numbers[0]}-{numbers[-1]}" if unbroken else ",".join(numbers)


def _with_belongings(top: list[Seat]) -> list[Seat]:
    return [each for seat in top for each in (seat, *seat.belongings)]
