"""The `key=value` words of a line that makes or changes things."""

from collections.abc import Iterable

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.changes import as_new_values
from tracker.engine.sheets.copies import copy_sheet
from tracker.engine.sheets.traits import Settings, assign_all
from tracker.engine.state.things import Actor, Character, Thing
from tracker.language.arguments.basic import (
    Earlier,
    Key,
    SettingType,
)
from tracker.language.arguments.things import subjects
from tracker.text import canonical


def traits_for(kind: type[Thing] | None) -> SettingType:
    """Settings for a kind of thing, or with None for whatever the line has named."""

    def known(table: Table, earlier: Earlier) -> Iterable[Key]:
        named = subjects(earlier)[:1]
        traits = table.ruleset.traits_of(kind or (type(named[0]) if named else Character))
        yield from (Key(trait.name, trait.about, trait.form.examples) for trait in traits.values())
        rules = table.ruleset.stats_of(kind or (type(named[0]) if named else Character))
        yield from (Key(name, "a stat", ("1", "3")) for name in rules if "*" not in name)
        for thing in named if kind is None else ():
            yield from (Key(f"{pool}.max", "the maximum", ("10",)) for pool in thing.pools)

    return SettingType(known)


def apply_settings(
    decision: Decision,
    things: Iterable[Thing],
    settings: Settings,
    *options: str,
    like: Actor | None = None,
) -> None:
    """With `like`, the things are new, and start as copies of that one."""
    own: dict[str, None] = {}
    for thing in things:
        values = as_new_values(decision, like or thing, settings, copied=bool(like))
        if like and isinstance(thing, Actor):
            own |= dict.fromkeys(copy_sheet(decision, like, thing, values, options))
        else:
            own |= dict.fromkeys(assign_all(decision, thing, values, options))
    if own:
        noun, it = ("trait", "it") if len(own) == 1 else ("traits", "them")
        # One that names a thing is a link, and so does something.
        links = any(canonical(key) in own and decision.named(text) for key, text in settings)
        unread = "" if links else f" (no rule applies {it} unasked)"
        decision.reply.advise(f"Kept as your own {noun}: {', '.join(own)}{unread}")
