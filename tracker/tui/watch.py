"""The players' screen. It reads the campaign and shows only what they may know."""

from collections.abc import Iterator
from contextlib import suppress

from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.campaign import Campaign
from tracker.core.durations import clock_face
from tracker.core.effects import lasts
from tracker.core.state import Actor, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.tui import chips
from tracker.tui.ink import (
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
from tracker.tui.panels import Lines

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
        if table.game.pool_type(name).sinks and pool.max:
            return next(
                ink(word, style)
                for least, word, style in _WORDS
                if max(pool.value, 0) / pool.max >= least
            )
    return NOTHING


def _pieces(table: Table, actor: Actor) -> Iterator[Content]:
    players = table.is_players(actor)
    if players:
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


def public_lines(table: Table, width: int) -> list[Content]:
    fight = table.fight
    seen = {actor.id: actor for actor in table.things(Actor) if not actor.concealed}
    fighters = [
        (seen.pop(id), slot.rank == fight.turn)
        for slot in fight.order
        for id in slot.members
        if id in seen
    ]
    others = [(actor, False) for actor in seen.values() if table.is_players(actor)]
    margin = min(max((ink(a.name).cell_length for a, _ in fighters + others), default=0), 24) + 4
    lines: list[Content] = []
    for title, listed in (("Turn order", fighters), ("Also" if fighters else "The party", others)):
        lines += [NOTHING, ink(title, ACCENT)] if listed else []
        for actor, active in listed:
            name = ink(f"▶ {actor.name}", ACCENT) if active else ink(f"  {actor.name}", STRONG)
            lines.append(fitted(name, margin))
            for piece in filter(None, _pieces(table, actor)):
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
        place = "" if table.here.hidden else table.here.name
        title = ink(self.campaign.path.stem, STRONG)
        self.banner.show(row(title, clock_face(table.now), fight, place, gap=" · "))
        content = stack(public_lines(table, self.size.width - 4))
        self.text = content.plain
        self.body.update(content)
