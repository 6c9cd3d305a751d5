"""A player's line that names a secret pool, trait or effect comes out as if there were none."""

import re
from collections.abc import Iterator

from tracker.engine.deciding.inputs import Masked
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import STAT
from tracker.engine.stats.secret_figures import is_games_own
from tracker.language.arguments.pools_and_effects import EffectName
from tracker.language.binding import Binding
from tracker.players.macros import read_as
from tracker.players.naming import words_but_prose
from tracker.players.sender import Sender
from tracker.text import canonical, mentions, slip_for, slug


def guessed_secrets(binding: Binding, sender: Sender) -> tuple[Masked, ...]:
    """Each secret pool, trait and effect that the line has hit on by name."""
    real = sender.real
    text = " ".join(word.text for _, word in words_but_prose(binding, real))
    words = re.findall(STAT, canonical(text))

    def is_guessed(key: str) -> bool:
        # A near miss counts, or the refusal that suggests the right spelling would tell of it.
        return bool(mentions(text, [key])) or any(slip_for(word, [key]) for word in words)

    found = []
    for id in sender.own:
        if keys := sorted(filter(is_guessed, _secret_keys(sender, real.state(id)))):
            found.append(Masked(id, tuple(keys)))
    for thing in real.things(Thing) if (names := _effect_names(binding, real)) else ():
        unseen = (e for e in thing.effects.values() if not sender.policy.sees_effect(e))
        if keys := [effect.key for effect in unseen if slug(effect.name) in names]:
            found.append(Masked(thing.id, effects=tuple(keys)))
    return tuple(found)


def _effect_names(binding: Binding, real: Table) -> set[str]:
    return {
        slug(word.text)
        for param, word in words_but_prose(binding, real)
        if any(isinstance(kind, EffectName) for kind in read_as(param, real))
    }


def _secret_keys(sender: Sender, thing: Thing) -> Iterator[str]:
    """The pools and traits that the player has never heard of. A secret change still counts."""
    seen = sender.known.state(thing.id)
    for name in thing.pools.keys() - seen.pools.keys():
        if not any(name in each.pools for each in sender.own.values()):
            yield name
    for name, last_seen in thing.secret_traits.items():
        if not last_seen and not is_games_own(sender.known, thing, name):
            yield name
