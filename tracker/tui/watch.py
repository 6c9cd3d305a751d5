"""The players' screen. It reads the campaign and shows only what they may know."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.campaign import Campaign
from tracker.core.durations import clock_face
from tracker.core.effects import lasts
from tracker.core.state import Actor, Character, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.tui import chips
from tracker.tui.panels import Lines
from tracker.tui.roster import Seat
from tracker.tui.styled_text import (
    ACCENT,
    BAD,
    EFFECT,
    GOOD,
    NOTHING,
    QUIET,
    STRONG,
    WARNING,
    fitted,
    ink,
    row,
    stack,
)

_WORDS = (
    (1.0, "unhurt", GOOD),
    (0.5, "hurt", WARNING),
    (0.25, "badly hurt", WARNING),
    (0, "near death", BAD),
)


def health_in_words(table: Table, actor: Actor) -> Content:
    if actor.down:
        return ink("down", QUIET)
    for name, pool in actor.pools.items():
        if table.ruleset.pool_type(name).allows_negative and pool.max:
            return next(
                ink(word, style)
                for least, word, style in _WORDS
                if max(pool.value, 0) / pool.max >= least
            )
    return NOTHING


def _pieces(table: Table, actor: Actor) -> Iterator[Content]:
    players = table.is_players(actor)
    if players and (isinstance(actor, Character) or not actor.down):
        known = (pair for pair in chips.shown_pools(table, actor) if not pair[1].secret)
        for place, (name, pool) in enumerate(known):
            yield chips.gauge(table, name, pool, None, chips.ROOMY, first=place == 0)
    else:
        yield health_in_words(table, actor)
    for effect in actor.effects.values():
        source = table.get(effect.source, Thing)
        if not effect.secret and not (source and source.concealed):
            left = lasts(table, actor, effect) if players and not effect.until else ""
            yield ink(f"{effect.name} {left}".strip(), EFFECT)


def _seats(table: Table, *, folded: bool) -> tuple[list[Seat], list[Seat]]:
    """The fighters that the players know of, and the rest of their own."""

    def is_seen(actor: Actor) -> bool:
        owner = table.get(actor.owner, Thing)
        return not (actor.concealed or (owner and owner.concealed))

    fight, seen = table.fight, {a.id: a for a in table.things(Actor) if is_seen(a)}
    slots = [slot for slot in fight.order if seen.keys() & set(slot.members)]
    # A marker that vanished would give a hidden fighter's turn away.
    shown_turn = [slot for slot in slots if fight.turn and slot.rank <= fight.turn][-1:] or slots[
        -1:
    ]
    fighters: list[Seat] = []
    for slot in slots:
        members, active = [seen.pop(id) for id in slot.members if id in seen], slot in shown_turn
        mobs = {member.mob if isinstance(member, Character) else "" for member in members}
        if folded and len(members) > 1 and len(mobs) == 1 and all(mobs):
            fighters.append(Seat(members, f"{mobs.pop()} ×{len(members)}", active))
        else:
            fighters += (Seat([member], member.name, active) for member in members)
    return fighters, [Seat([a], a.name) for a in seen.values() if table.is_players(a)]


def _mob_in_words(table: Table, members: list[Actor]) -> Iterator[Content]:
    tally = Counter(health_in_words(table, member).plain for member in members)
    return (ink(f"{count} {word}") for word, count in tally.items() if word)


def public_lines(table: Table, width: int, *, folded: bool = False) -> list[Content]:
    fighters, others = _seats(table, folded=folded)
    margin = (
        min(max((ink(seat.label).cell_length for seat in fighters + others), default=0), 24) + 4
    )
    lines: list[Content] = []
    for title, listed in (("Turn order", fighters), ("Also" if fighters else "The party", others)):
        lines += [NOTHING, ink(title, ACCENT)] if listed else []
        for seat in listed:
            name = ink(f"▶ {seat.label}", ACCENT) if seat.active else ink(f"  {seat.label}", STRONG)
            lines.append(fitted(name, margin))
            first, *more = seat.members
            for piece in filter(
                None, _mob_in_words(table, seat.members) if more else _pieces(table, first)
            ):
                if (
                    lines[-1].cell_length > margin
                    and lines[-1].cell_length + piece.cell_length > width
                ):
                    lines.append(ink(" " * margin))
                lines[-1] += piece + "  "
    return lines or [NOTHING, ink("Nobody to show. In the console: set NAME player=yes", QUIET)]


class WatchApp(App[None]):
    TITLE = "tracker watch"
    CSS_PATH = "console.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [("q", "quit")]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.banner, self.body = Lines(id="banner"), Static(id="page")
        self.text = ""

    def compose(self) -> ComposeResult:
        yield self.banner
        yield VerticalScroll(self.body)

    def on_mount(self) -> None:
        self.set_interval(0.25, self._look_for_news)

    def _look_for_news(self) -> None:
        with suppress(Refused):
            if self.campaign.journal.catch_up():
                self.on_resize()

    def on_resize(self) -> None:
        table = self.campaign.table
        fight = f"Round {table.fight.round}" if table.fight.running else ""
        title = ink(self.campaign.path.stem, STRONG)
        self.banner.show(row(title, clock_face(table.now), fight, gap=" · "))
        width, height = self.size.width - 4, self.size.height - 1
        lines = public_lines(table, width)
        lines = lines if len(lines) <= height else public_lines(table, width, folded=True)
        self.text = stack(lines).plain
        self.body.update(stack(lines))
        active = next((n for n, line in enumerate(lines) if line.plain.startswith("▶")), 0)
        self.query_one(VerticalScroll).scroll_to(y=active - height // 2, animate=False)
