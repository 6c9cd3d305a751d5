"""The steps of play that are in force, as one viewer gets them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice

from tracker.commands.campaign.state import Clue
from tracker.engine.events.story import Noted, SceneBegan, SceneEnded, SessionBegan
from tracker.engine.events.things import CameOnstage, CharacterCreated, Confided, Revealed
from tracker.engine.events.time import FightBegan, FightEnded, FightJoined, RoundBegan
from tracker.engine.replies.phrases import Name
from tracker.engine.replies.reply import LineKind, Outcome
from tracker.engine.state.base import Event
from tracker.engine.state.things import Character
from tracker.store import log_index
from tracker.store.entries import Position, Step
from tracker.store.journal import Journal
from tracker.structs import Record
from tracker.visibility.policy import Policy
from tracker.visibility.wording import LineView, shown_lines

MOST_STEPS_SEARCHED = 1000

_ARRIVALS = (CharacterCreated, CameOnstage, Revealed, Confided)


class FactKind(StrEnum):
    NOTE = "note"
    SESSION = "session"
    SCENE = "scene"
    SCENE_ENDED = "scene-ended"
    APPEARED = "appeared"
    FOUND = "found"
    FIGHT = "fight"
    JOINED = "joined"
    ROUND = "round"
    FIGHT_ENDED = "fight-ended"


WRITTEN = (FactKind.NOTE, FactKind.SCENE, FactKind.SESSION)
"""The facts whose text the GM wrote. Each has the name of its verb."""


class Named(Record):
    """A thing as the viewer knows it. `mob` is the name that it is counted under."""

    id: str
    name: str
    mob: str
    is_players: bool


class Fact(Record):
    """What a step's events show. `text` is a note, a title or a round's number."""

    kind: FactKind
    text: str
    who: tuple[Named, ...]


class EntryView(Record):
    """One step as a viewer gets it. If they get no headline, they get no verb, author or outcome.

    author: the name of the player's character that typed it; empty for the GM.
    about: what its headline names.
    typed, secret: for the GM alone, the line and whether it was secret.
    """

    number: int
    position: Position
    clock: int
    verb: str
    author: str
    headline: LineView | None
    about: tuple[Named, ...]
    outcome: Outcome | None
    lines: tuple[LineView, ...]
    facts: tuple[Fact, ...]
    typed: str
    secret: bool

    @property
    def note(self) -> str:
        """The text of its note, if it is one."""
        return next((fact.text for fact in self.facts if fact.kind is FactKind.NOTE), "")

    @property
    def moves_a_balance(self) -> bool:
        return any(line.kind == LineKind.CHANGE.name.lower() for line in self.lines)


def named(policy: Policy, ids: Iterable[str], at: Position) -> tuple[Named, ...]:
    things = filter(None, (policy.thing(id) for id in ids if policy.sees(id, at)))
    return tuple(
        Named(t.id, policy.name(t), policy.mob(t), policy.is_players(t.id)) for t in things
    )


def latest_entries(policy: Policy, *, with_rolls: bool = False) -> Iterator[EntryView]:
    """Newest first, as far as they are read, among the latest `MOST_STEPS_SEARCHED`."""
    steps = log_index.steps_back(policy.journal, MOST_STEPS_SEARCHED, with_rolls=with_rolls)
    while batch := list(islice(steps, 8)):
        yield from reversed(list(entries_at(policy, batch[::-1])))


def fighters_at(policy: Policy, at: Position) -> tuple[Named, ...]:
    order = policy.journal.table_at(at).fight.order
    return named(policy, (id for slot in order for id in slot.members), at)


def title_of(policy: Policy, began: type[SceneBegan | SessionBegan], number: int) -> str:
    """A scene's or a session's title. Empty if it has none that the viewer may know."""
    point = log_index.landmark(policy.journal, began, number)
    kind = FactKind.SCENE if began is SceneBegan else FactKind.SESSION
    facts = (fact for view in entries_at(policy, point[:1] if point else ()) for fact in view.facts)
    return next((fact.text for fact in facts if fact.kind is kind), "")


def written_steps(journal: Journal, kinds: Iterable[FactKind] = WRITTEN) -> list[Position]:
    """The GM's `note`, `scene` and `session` lines that are in force, oldest first."""
    found = (log_index.rows(journal, steps=True, kind=kind, session=None) for kind in kinds)
    return sorted(row.position for rows in found for row in rows if row.position in journal.lineage)


def entries_at(policy: Policy, positions: Sequence[Position]) -> Iterator[EntryView]:
    """The steps at these positions, which are in force and in order, if anything of them shows."""
    recorded = log_index.recorded_steps(policy.journal, positions)
    views = (entry_view(policy, at, *each) for at, each in zip(positions, recorded, strict=True))
    return (view for view in views if view.headline or view.lines or view.facts)


def entry_view(
    policy: Policy, at: Position, step: Step, events: list[tuple[str, Event]]
) -> EntryView:
    headline, lines = shown_lines(policy, step, at)
    facts = [fact for _, event in events if (fact := _fight_fact(policy, at, event))]
    if policy.is_gm or not step.is_secret:
        facts = [*_story_facts(policy, at, step, events), *facts]
    notes = [fact.text for fact in facts if fact.kind is FactKind.NOTE]
    if notes and headline is None:
        headline = LineView(LineKind.HEADLINE.name.lower(), notes[0], None)
    names = (piece.id for piece in step.reply[0].words if isinstance(piece, Name) and piece.text)
    authors = named(policy, [step.author], at) if step.author and headline else ()
    return EntryView(
        number=step.number,
        position=at,
        clock=log_index.clock_and_session(policy.journal, at)[0],
        verb=step.verb if headline and (policy.is_gm or not policy.is_macro(step.verb)) else "",
        author=authors[0].name if authors else "",
        headline=headline,
        about=named(policy, dict.fromkeys(names) if headline else (), at),
        outcome=step.outcome if headline and headline.passed is not None else None,
        lines=tuple(view for _, view in lines),
        facts=tuple(facts),
        typed=step.line if policy.is_gm else "",
        secret=policy.is_gm and step.is_secret,
    )


def _fight_fact(policy: Policy, at: Position, event: Event) -> Fact | None:
    """Players get these even from a secret line, since the turn order is on their screen."""
    if isinstance(event, FightBegan):
        return Fact(FactKind.FIGHT, "", ())
    if isinstance(event, FightEnded):
        return Fact(FactKind.FIGHT_ENDED, "", ())
    if isinstance(event, RoundBegan):
        return Fact(FactKind.ROUND, str(event.round), ())
    if isinstance(event, FightJoined) and (who := named(policy, event.members, at)):
        return Fact(FactKind.JOINED, "", who)
    return None


def _story_facts(
    policy: Policy, at: Position, step: Step, events: list[tuple[str, Event]]
) -> Iterator[Fact]:
    """Notes and titles come only from the GM's own typed line, and not from an inner one."""
    for _, event in events:
        if isinstance(event, SceneEnded) and step.verb == "end scene":
            yield Fact(FactKind.SCENE_ENDED, "", ())
        elif isinstance(event, Noted) and step.verb == "note":
            yield Fact(FactKind.NOTE, event.text, ())
        elif isinstance(event, SceneBegan) and step.verb == "scene":
            yield Fact(FactKind.SCENE, event.title, ())
        elif isinstance(event, SessionBegan) and step.verb == "session":
            yield Fact(FactKind.SESSION, event.title, ())
    arrivals = dict.fromkeys(id for id, e in events if isinstance(e, _ARRIVALS))
    for kind, of in ((FactKind.APPEARED, Character), (FactKind.FOUND, Clue)):
        if who := named(policy, (id for id in arrivals if isinstance(policy.thing(id), of)), at):
            yield Fact(kind, "", who)
