"""Why a step was taken and what came of it, as one viewer may know. A recap is told from these."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum

from tracker.commands.campaign.state import STATUS, Quest
from tracker.dice.phrases import split_label
from tracker.engine.events.pools import DamageTaken, Posting
from tracker.engine.events.things import Attacked, EffectBegan, TraitSet
from tracker.engine.replies.reply import LineKind
from tracker.engine.state.base import Event
from tracker.engine.state.things import Actor
from tracker.errors import Refused
from tracker.language.registry import registry_of
from tracker.language.words import note_of
from tracker.store import log_index
from tracker.store.entries import Position, Step
from tracker.structs import Frozen, replace
from tracker.text import canonical
from tracker.visibility.entries import EntryView, FactKind, Named, entry_view, named
from tracker.visibility.policy import Policy
from tracker.visibility.wording import shown_lines

_Events = list[tuple[str, Event]]


class Downfall(IntEnum):
    """What has befallen someone, from best to worst."""

    NONE = 0
    KNOCKED_OUT = 1
    FELL = 2
    DIED = 3


class Consequences(Frozen):
    """reason: a roll's label or a line's `for=`; for the GM, its `# note` before those.

    fates: those whom the step left worse off. blows: who struck at whom, by id.
    news: its alerts, such as a device being ready, other than effects running out.
    hurts: it did damage, and the viewer sees a balance move.
    clues: those that it revealed. quests: those that it closed or reopened, each with its status.
    """

    reason: str = ""
    fates: tuple[tuple[Named, Downfall], ...] = ()
    blows: tuple[tuple[str, str], ...] = ()
    news: tuple[str, ...] = ()
    hurts: bool = False
    clues: tuple[Named, ...] = ()
    quests: tuple[tuple[Named, str], ...] = ()


def with_consequences(
    policy: Policy, positions: Sequence[Position]
) -> Iterator[tuple[EntryView, Consequences]]:
    """The steps at these positions, which are in order."""
    recorded = log_index.recorded_steps(policy.journal, positions)
    for at, (step, events) in zip(positions, recorded, strict=True):
        entry, found = entry_view(policy, at, step, events), Consequences()
        if policy.is_gm or not step.is_secret:
            found = Consequences(
                _reason(policy, step, entry),
                tuple(_fates(policy, at, step, events)),
                tuple(pair for pair in _blows(events) if all(policy.sees(id, at) for id in pair)),
                tuple(_news(policy, at, step)),
                entry.moves_a_balance and any(isinstance(e, DamageTaken) for _, e in events),
                tuple(c for f in entry.facts if f.kind is FactKind.FOUND for c in f.who),
                tuple(_quests(policy, at, events)),
            )
        yield entry, found


def _reason(policy: Policy, step: Step, entry: EntryView) -> str:
    if policy.is_gm and (note := note_of(step.line)):
        return note
    reason = ""
    if entry.headline and (step.verb == "roll" or "for=" in step.line):
        # The verb may have left the campaign's rules since.
        with suppress(Refused):
            bound = registry_of(policy.table).bindings(step.full_line, policy.table)[0]
            for word in bound.words.get("dice", ()) if step.verb == "roll" else ():
                reason = split_label(word.raw)[1]
            for word in bound.words.get("for_", ()):
                reason = word.text
    # The typed line is the GM's, so only words that the viewer reads in the reply are passed on.
    shown = filter(None, (entry.headline, *entry.lines))
    return reason if any(reason in line.text for line in shown) else ""


def _blows(events: _Events) -> Iterator[tuple[str, str]]:
    for id, event in events:
        if isinstance(event, Attacked):
            yield id, event.target
        elif isinstance(event, DamageTaken) and event.cause:
            yield event.cause, id


def _quests(policy: Policy, at: Position, events: _Events) -> Iterator[tuple[Named, str]]:
    for id, event in events:
        if not (isinstance(event, TraitSet) and event.trait == STATUS):
            continue
        if isinstance(policy.thing(id), Quest) and (policy.is_gm or not event.secret):
            yield from ((quest, str(event.value)) for quest in named(policy, [id], at))


def _news(policy: Policy, at: Position, step: Step) -> Iterator[str]:
    for line, view in shown_lines(policy, step, at)[1]:
        if line.kind is LineKind.ALERT and not line.expiry:
            yield view.text if line.after is None else view.text.partition(": ")[2]


def _fates(
    policy: Policy, at: Position, step: Step, events: _Events
) -> Iterator[tuple[Named, Downfall]]:
    harmed = dict.fromkeys(id for id, e in events if isinstance(e, Posting | EffectBegan))
    counts = Counter(id for id, _ in events)
    for who in named(policy, harmed, at):
        version = step.versions.get(who.id, 0)
        before = version - counts[who.id]
        fate = _fate(policy, who.id, version, at) if before > 0 else Downfall.NONE
        if fate and fate > _fate(policy, who.id, before, at):
            yield who, fate


def _fate(policy: Policy, id: str, version: int, at: Position) -> Downfall:
    who = policy.journal.state_at(id, version)
    if not isinstance(who, Actor):
        return Downfall.NONE
    seen = policy.effects(who, at)
    who, names = replace(who, effects=seen), {canonical(each.name) for each in seen.values()}
    status = policy.table.with_state(who).status_of(who)
    if status.dead:
        return Downfall.DIED
    if who.down:
        return Downfall.FELL
    return Downfall.KNOCKED_OUT if "unconscious" in names or not status.acts else Downfall.NONE
