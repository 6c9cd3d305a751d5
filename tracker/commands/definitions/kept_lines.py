"""Finding all the lines that a campaign keeps to run later, whatever holds them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from tracker.commands.campaign.state import ClockWound, ProgressClock
from tracker.commands.definitions.state import (
    EffectReworded,
    MacroDefined,
    TimerReworded,
    TriggerDefined,
    definitions,
)
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import ConditionDefined
from tracker.engine.events.things import PowerSet
from tracker.engine.state.base import Event, State
from tracker.engine.state.effects import Terms
from tracker.engine.state.powers import Power
from tracker.engine.state.things import Thing, Timer, powers_of
from tracker.engine.stats.effect_terms import LINE_KEYS
from tracker.structs import replace

_WHO = ("who",)


class Keeper(NamedTuple):
    """A macro, a trigger, a timer, a clock or an effect's terms, as `record`.

    what: its name in a sentence. holder: the aggregate that it is in.
    stored: makes the event that puts a changed record in its place.
    """

    what: str
    holder: State
    record: Any
    parameters: tuple[str, ...]
    stored: Callable[[Any], Event]

    @property
    def lines(self) -> dict[str, str]:
        """By the record's field that holds them."""
        fields = LINE_KEYS.values() if isinstance(self.record, Terms) else ["lines"]
        return {field: text for field in fields if (text := getattr(self.record, field))}


def in_definitions(table: Table) -> Iterator[Keeper]:
    rules = table.house_rules
    for macro in definitions(rules).macros.values():
        yield Keeper(f"macro {macro.name}", rules, macro, macro.parameters, MacroDefined)
    for trigger in definitions(rules).triggers.values():
        yield Keeper(f"trigger {trigger.name}", rules, trigger, _WHO, TriggerDefined)
    for name, terms in rules.conditions.items():
        defined = partial(ConditionDefined, name, secret=name in rules.secret_conditions)
        yield Keeper(f"condition {name}", rules, terms, _WHO, defined)


def on_things(table: Table) -> Iterator[Keeper]:
    for clock in table.things(ProgressClock):
        yield Keeper(
            f"clock {clock.name}", clock, clock, (), lambda c: ClockWound(c.period, c.lines)
        )
    for timer in table.things(Timer):
        yield Keeper(f"timer {timer.name}", timer, timer, (), lambda t: TimerReworded(t.lines))
    for who in table.things_and_templates(Thing):
        for key, effect in who.effects.items():
            what = f"effect {effect.name} on {who.name}"
            yield Keeper(what, who, effect.terms, _WHO, partial(EffectReworded, key))
        for key, power in powers_of(who).items():
            what = f"power {power.name} of {who.name}"
            yield Keeper(what, who, power.terms, _WHO, partial(_power_set, key, power))


def _power_set(key: str, power: Power, terms: Terms) -> PowerSet:
    return PowerSet(key, replace(power, terms=terms))
