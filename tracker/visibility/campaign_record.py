"""The campaign's record, as one viewer gets it: a page for each thing, and what is open."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tracker.commands.campaign.links import MENTIONS, Link, links_from, public_text
from tracker.commands.campaign.revealing import audience
from tracker.commands.campaign.state import (
    OPEN,
    PROGRESS,
    STATUS,
    Clue,
    Faction,
    ProgressClock,
    Quest,
)
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table, ThingT
from tracker.engine.sheets.fields import own_traits
from tracker.engine.sheets.overview import coming_up, needs
from tracker.engine.state.base import RULES, START
from tracker.engine.state.things import Actor, Character, Place, StoryElement, Thing, mob_of
from tracker.engine.state.values import spelled
from tracker.store import ledger
from tracker.store.lineage import END
from tracker.structs import Record, replace
from tracker.visibility.mentions import Mention, Mentions
from tracker.visibility.policy import Policy
from tracker.visibility.things import thing_view
from tracker.visibility.wording import text_for

KINDS: dict[type[Thing], str] = {
    Character: "person",
    Faction: "faction",
    Place: "place",
    Quest: "quest",
    Clue: "clue",
    ProgressClock: "clock",
}
HEADINGS = {kind: "People" if kind == "person" else f"{kind.title()}s" for kind in KINDS.values()}


class Title(Record):
    """A thing that has a page. `kind` is a key of `HEADINGS`.

    status: a quest's; a clock's progress, such as 2/6; health in words; whether a clue is found.
    seen_by: for the GM, empty if all players know of it, or `hidden`, `offstage` or `only Vex`.
    """

    id: str
    name: str
    kind: str
    status: str
    seen_by: str


class LinkView(Record):
    """`label` is the trait that makes the link, or `mentions`, or `place`."""

    label: str
    to: Title


class PageView(Record):
    """secret: the GM's text. numbers: its other traits and its pools, for a viewer who gets those.

    backlinks: from other pages to this one. mentions: oldest first.
    """

    title: Title
    description: str
    secret: str
    numbers: tuple[tuple[str, str], ...]
    links: tuple[LinkView, ...]
    backlinks: tuple[LinkView, ...]
    last_met: Mention | None
    mentions: tuple[Mention, ...]


class OpenItem(Record):
    """`id` is that of the page that it leads to, or is empty."""

    id: str
    name: str
    text: str


class Overview(Record):
    """due: what the clock will bring, with when as its name. needs: what waits for the GM."""

    quests: tuple[OpenItem, ...]
    clues: tuple[OpenItem, ...]
    clocks: tuple[OpenItem, ...]
    due: tuple[OpenItem, ...]
    hurt: tuple[OpenItem, ...]
    needs: tuple[OpenItem, ...]
    clues_heading: str

    @property
    def sections(self) -> list[tuple[str, tuple[OpenItem, ...]]]:
        """Those that hold anything, each with its heading."""
        headings = ("Quests", self.clues_heading, "Clocks", "Due", "Hurt", "Needs you")
        items = (self.quests, self.clues, self.clocks, self.due, self.hurt, self.needs)
        return [(heading, each) for heading, each in zip(headings, items, strict=True) if each]


class CampaignRecord:
    """Make another after each entry, as with its policy. Pages are worked out when asked for."""

    def __init__(self, policy: Policy) -> None:
        self._policy, self._table, self._mentions = policy, policy.table, Mentions(policy)

    @cached_property
    def titles(self) -> dict[str, Title]:
        """Everything that has a page for this viewer, by id, oldest first."""
        things = filter(self._has_page, self._table.things(Thing))
        return {thing.id: self._title(thing) for thing in things}

    def page(self, id: str) -> PageView:
        """`id` is one of `titles`."""
        policy, thing, titles = self._policy, self._table.state(id), self.titles
        return PageView(
            title=titles[id],
            description=self._description(thing),
            secret=thing.description.secret if policy.is_gm else "",
            numbers=tuple(self._numbers(thing)),
            links=tuple(LinkView(k, titles[b.id]) for a, k, b in self._links if a.id == id),
            backlinks=tuple(LinkView(k, titles[a.id]) for a, k, b in self._links if b.id == id),
            last_met=self._mentions.last_met(thing),
            mentions=tuple(self._mentions.notes(thing))[::-1],
        )

    def open_quests(self) -> tuple[OpenItem, ...]:
        return self.described(each for each in self._seen(Quest) if self._status(each) == OPEN)

    def clues(self) -> tuple[OpenItem, ...]:
        """For the GM those not yet found, and for players those that are."""
        is_gm = self._policy.is_gm
        return self.described(c for c in self._seen(Clue) if not (is_gm and c.found))

    def running_clocks(self) -> tuple[OpenItem, ...]:
        clocks = self._seen(ProgressClock)
        running = (each for each in clocks if self._progress(each) != each.pools[PROGRESS].max)
        return tuple(self._item(each, self._status(each)) for each in running)

    def described(self, things: Iterable[Thing]) -> tuple[OpenItem, ...]:
        return tuple(self._item(each, self._description(each)) for each in things)

    def _seen(self, kind: type[ThingT]) -> list[ThingT]:
        return [each for each in self._table.things(kind) if self._policy.sees(each.id)]

    def _item(self, thing: Thing, text: str) -> OpenItem:
        return OpenItem(thing.id * (type(thing) in KINDS), self._policy.name(thing), text)

    def overview(self) -> Overview:
        policy, table, item = self._policy, self._table, self._item
        due = (
            replace(item(each.thing, text), name=each.when)
            for each in coming_up(table, Agenda())
            if not isinstance(each.thing, Actor | Place) or table.is_players(each.thing)
            if policy.sees(each.thing.id) and (text := text_for(policy, each.words))
        )
        party = (thing_view(policy, each) for each in self._seen(Character) if each.is_player)
        waiting = needs(table) if policy.is_gm else ()
        return Overview(
            quests=self.open_quests(),
            clues=self.clues(),
            clocks=self.running_clocks(),
            due=tuple(due),
            hurt=tuple(
                OpenItem(each.id, each.name, ", ".join([each.health, *figures]))
                for each in party
                if each.health not in ("", "unhurt")
                for figures in [[pool.figures for pool in each.pools if pool.is_health]]
            ),
            needs=tuple(replace(item(table.state(n.about), n.text), name="") for n in waiting),
            clues_heading="Clues not found" if policy.is_gm else "Clues",
        )

    def _has_page(self, thing: Thing) -> bool:
        policy = self._policy
        if type(thing) not in KINDS or not (policy.is_gm or policy.has_ever_seen(thing.id)):
            return False
        if mob_of(thing):
            # One of a mob is somebody once it has been described.
            return bool(self._description(thing) or (policy.is_gm and thing.description.secret))
        if isinstance(thing, Place) and not policy.is_gm:
            # A place that was only prepared has never been put before the players.
            is_visited = thing.id in (START, self._table.story.place)
            told = (self._mentions.naming(thing), self._mentions.notes(thing))
            return is_visited or any(next(each, None) for each in told)
        return True

    def _title(self, thing: Thing) -> Title:
        seen_by = audience(self._table, thing) if self._policy.is_gm else ""
        name, kind = self._policy.name(thing), KINDS[type(thing)]
        return Title(thing.id, name, kind, self._status(thing), seen_by)

    def _status(self, thing: Thing) -> str:
        match thing:
            case Quest():
                return str(self._policy.traits(thing).get(STATUS, OPEN))
            case Clue():
                return "found" if thing.found else "not found"
            case ProgressClock():
                return f"{self._progress(thing)}/{thing.pools[PROGRESS].max}"
            case Actor() if self._policy.sees(thing.id):
                return thing_view(self._policy, thing).health.replace("unhurt", "")
        return ""

    def _progress(self, clock: ProgressClock) -> int:
        """Players keep the value that they last saw, when a secret line has moved it."""
        policy = self._policy
        rows = ledger.rows_back(policy.journal, clock.id, PROGRESS, (END, 0))
        known = (r for r in rows if policy.is_gm or not (r.secret and policy.sees(clock.id, r[0])))
        return next((row.balance for row in known), 0)

    def _description(self, thing: Thing) -> str:
        return text_for(self._policy, public_text(thing)) or ""

    def _numbers(self, thing: Thing) -> Iterator[tuple[str, str]]:
        policy = self._policy
        pools = policy.pools(thing)
        yield from ((name, str(p)) for name, p in pools.items() if not p.trait and name != PROGRESS)
        # A player's own stats are on her sheet, which knows how to leave formulas out.
        traits = own_traits(thing) if policy.is_gm else {}
        linked = {STATUS, *(link.label for link in links_from(self._table, thing))}
        yield from ((key, spelled(value)) for key, value in traits.items() if key not in linked)

    @cached_property
    def _links(self) -> list[Link]:
        """Found on a table of the pages alone, each under the name that the viewer knows."""
        real, titles = self._table, self.titles
        pages = map(real.state, titles)
        things = [replace(t, name=titles[t.id].name, traits=self._policy.traits(t)) for t in pages]
        table = Table(real.catalog, {RULES: real.house_rules, **{t.id: t for t in things}})
        links = [link for thing in things for link in links_from(table, thing)]
        placed = ((each, table.thing(each.place)) for each in things if isinstance(each, Actor))
        links += (Link(actor, "place", place) for actor, place in placed if place)
        return list(filter(self._shows, links))

    def _shows(self, link: Link) -> bool:
        """Of someone else's traits, players get only those that name a story element."""
        source, label, target = link
        if label == MENTIONS:
            return bool(self._description(source))
        is_element = isinstance(source, StoryElement) or isinstance(target, StoryElement)
        return is_element or self._policy.sees_figures(source.id)
