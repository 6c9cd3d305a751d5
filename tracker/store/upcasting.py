"""Giving the steps and events of formats 1 and 2 today's shape, as they are read from the file.

The stored bytes never change. Nothing outside this module knows which format a step is from.
"""

import re
from collections.abc import Callable
from typing import Any

import msgpack

from tracker.engine.deciding.secret_events import can_be_secret
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.unknown_names import UnknownNames
from tracker.engine.events.pools import Heading, MaximumChanged, Posting
from tracker.engine.events.story import (
    ConditionDefined,
    HouseRuleSet,
    Noted,
    SceneBegan,
    SessionBegan,
)
from tracker.engine.events.things import Armed, Concealed, EffectBegan, TraitSet
from tracker.engine.replies.phrases import Omissible, as_sentence, private
from tracker.engine.replies.reply import LineKind
from tracker.engine.state.base import GM_ONLY, Created, Event
from tracker.engine.state.effects import Modifier, Terms
from tracker.engine.state.things import Thing
from tracker.language.secret_marks import implied
from tracker.store.entries import UNRECORDED, Entry, Step, packed
from tracker.structs import replace
from tracker.text import canonical

SETTINGS = (TraitSet, Armed, ConditionDefined, HouseRuleSet)
"""Upcasting these changes a state. A stream that is read alone, without its steps, cannot upcast
them, so the caches hold a snapshot after each secret step that has one."""

Events = list[tuple[str, Event]]
"""Events with the ids of their aggregates."""


def upcast_entry(entry: Entry) -> Entry:
    if all(step.reads is not None and not _is_format_1(step) for step in entry.steps):
        return entry
    return replace(entry, steps=tuple(map(_upcast_step, entry.steps)))


def _is_format_1(step: Step) -> bool:
    """Format 1 stored a reply as plain sentences, with no headline."""
    return step.reply[0].kind not in (LineKind.HEADLINE, LineKind.ADVICE)


def _upcast_step(step: Step) -> Step:
    """Format 1 recorded neither a step's reads, nor what each of its rolls was for."""
    if _is_format_1(step) and step.rolls and not step.names:
        # The clock rolls for secret things too.
        step = replace(step, names={"": (GM_ONLY,)})
    return replace(step, reads=(UNRECORDED,)) if step.reads is None else step


def upcast_entry_events(entry: Entry, events: Events) -> Events:
    found = events[: len(entry.rewinds)]
    for step in entry.steps:
        found += upcast_events(step, events[len(found) : len(found) + step.events])
    return found


def upcast_events(step: Step, events: Events) -> Events:
    if _is_format_1(step):
        events = [(id, _with_private_reason(step, id, event)) for id, event in events]
    if not step.is_secret:
        return events
    made = {id: event.create(id) for id, event in events if isinstance(event, Created)}
    hidden = {id for id, event in events if isinstance(event, Concealed) and id in made}
    hidden |= {id for id, thing in made.items() if isinstance(thing, Thing) and thing.concealed}
    return [(id, event if id in hidden else _as_secret(event)) for id, event in events]


def _with_private_reason(step: Step, holder: str, event: Event) -> Event:
    """Format 1 does not say what a reason could name, unless it is the holder's own casting."""
    if not (isinstance(event, Posting | MaximumChanged) and isinstance(event.reason, str)):
        return event
    is_cast = isinstance(event, Posting) and event.heading in (Heading.RESULT, Heading.WASTED)
    if is_cast and holder in step.named_ids:
        return event
    return replace(event, reason=private(event.reason))


def _as_secret(event: Event) -> Event:
    """In formats 1 and 2, only the step says that something was set in secret."""
    if isinstance(event, SETTINGS) and event.secret is None and can_be_secret(event):
        return replace(event, secret=True)
    return event


def upcast_text(
    step: Step, events: Events, table: Callable[[], Table], opening: Callable[[], Step | None]
) -> Step:
    """Format 1 did not check notes and titles for secrets, nor mark a secret title as one.

    `table` gives the table after the step, and `opening` the step that began what this one ends.
    """
    first, *rest = step.reply
    if _is_format_1(step):
        texts = [e.text for _, e in events if isinstance(e, Noted)]
        texts += (e.title for _, e in events if isinstance(e, SceneBegan | SessionBegan))
        if any(
            implied(t) or implied(step.line) or UnknownNames(table()).first_in(t) for t in texts
        ):
            return replace(step, reply=(replace(first, private=True), *rest))
    elif step.verb in ("end scene", "end session") and (began := opening()) and began.is_secret:
        words = tuple(
            Omissible(private(as_sentence(each.words))) if isinstance(each, Omissible) else each
            for each in first.words
        )
        return replace(step, reply=(replace(first, words=words), *rest))
    return step


_HOLDING_EFFECTS = (EffectBegan.TOPIC, "nanomancy-cast")


def upcast_stored(topic: str, stored: bytes) -> bytes:
    """A stored event, with terms for each effect in it that format 1 described only in `data`."""
    if topic not in _HOLDING_EFFECTS or not re.search(b"raises|maps|blocks|resist-dc", stored):
        return stored
    return packed(msgpack.unpackb(stored, object_hook=_with_terms))


def _with_terms(fields: dict[str, Any]) -> dict[str, Any]:
    data = fields.get("data") if "key" in fields and "terms" not in fields else None
    if not data:
        return fields
    modifiers, save = [], None
    if ability := data.pop("raises", ""):
        modifiers.append(Modifier(ability, data.pop("by", 0)))
    if bonus := data.pop("maps", 0):
        modifiers += (Modifier(skill, bonus, type="map") for skill in ("survival", "navigate"))
    if blocks := data.pop("blocks", 0):
        modifiers.append(Modifier("blocks", blocks))
    if "resist-dc" in data:
        save = canonical(data.pop("checks", "")).replace("a check", "0"), data.pop("resist-dc")
    return fields | {"terms": Terms(tuple(modifiers), save=save)}
