"""Links between things: traits whose values are names, and names in descriptions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.things import Renamed, TraitSet
from tracker.engine.replies.phrases import Summary, Words
from tracker.engine.state.base import Value
from tracker.engine.state.things import KNOWN_AS, Thing
from tracker.text import folded

MENTIONS = "mentions"
"""The label of a link that a description makes."""


class Link(NamedTuple):
    """`label` is the trait's key, or `MENTIONS`."""

    source: Thing
    label: str
    target: Thing


def linked_by(table: Table, holder: Thing, key: str, value: Value) -> Thing | None:
    """What a trait's value names. A game's own choices, such as a size, name nothing."""
    if not isinstance(value, str) or key == KNOWN_AS:
        return None
    trait = table.ruleset.traits_of(type(holder)).get(key)
    return None if trait and trait.form.kind != "text" else table.named(value)


def named_in(text: str, things: Iterable[Thing]) -> list[Thing]:
    """Those whose whole names stand in the text."""
    words = folded(text)
    return [each for each in things if (name := folded(each.name)).strip() and name in words]


def links_from(table: Table, source: Thing, among: Sequence[Thing] = ()) -> Iterator[Link]:
    """With `among`, its description is searched only for those names, which is much quicker."""
    found = ((key, linked_by(table, source, key, value)) for key, value in source.traits.items())
    by_trait = [Link(source, key, target) for key, target in found if target]
    yield from by_trait
    about, done = source.description, {source.id, *(link.target.id for link in by_trait)}
    # The ids outlast a rename, and the text finds what was made later.
    in_text = named_in(about.text, among or table.things(Thing)) if about.text else ()
    named = (*map(table.thing, about.names), *in_text)
    for target in {each.id: each for each in named if each and each.id not in done}.values():
        yield Link(source, MENTIONS, target)


def links_to(table: Table, target: Thing) -> Iterator[Link]:
    for source in table.things(Thing):
        yield from (
            link for link in links_from(table, source, [target]) if link.target.id == target.id
        )


def public_text(thing: Thing) -> Words:
    """Its description, which a viewer gets while they know all that it names by that name."""
    about = thing.description
    return (Summary((about.text,), about.names, ()),) if about.text else ()


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    """A link follows its target, and players keep the old name if they may not have the new."""
    before, is_unknown = decision.before, bool(thing.known_as) or decision.is_concealed(thing)
    for holder in decision.things_and_templates(Thing):
        for key, value in holder.traits.items():
            if (target := linked_by(before, holder, key, value)) and target.id == thing.id:
                gives_away = is_unknown and not decision.is_concealed(holder)
                secret = gives_away or key in holder.secret_traits
                decision.emit(holder, TraitSet(key, event.name, secret))
