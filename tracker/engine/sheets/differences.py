"""What differs between two tables."""

from collections.abc import Iterable, Iterator
from functools import partial

from tracker.engine.deciding.table import Table
from tracker.engine.deciding.thing_index import seniority
from tracker.engine.replies.phrases import Words, as_sentence, phrase
from tracker.engine.sheets.fields import field_value, lazy_fields, own_fields, stat_names
from tracker.engine.sheets.weapons_and_powers import changed_weapons_and_powers
from tracker.engine.state.fight import Slot
from tracker.engine.state.pools import Pool
from tracker.engine.state.things import Thing
from tracker.engine.state.values import spelled
from tracker.engine.stats.pools.recovering import pool_words
from tracker.structs import Frozen
from tracker.text import listing

MOST_WORKED_OUT = 20


class Shift(Frozen):
    """A pool whose balance or maximum differs between two tables."""

    holder: Thing
    pool: str
    old: Pool | None
    new: Pool

    @property
    def words(self) -> Words:
        old, new = self.old, self.new
        if old is None:
            figures = str(new)
        else:
            figures = f"{old.value} → {new.value}" if old.max == new.max else f"{old} → {new}"
        shown = pool_words(self.holder, self.pool, f"{self.pool} {figures}")
        return phrase("{holder} {shown}", holder=self.holder, shown=shown)

    def __str__(self) -> str:
        return as_sentence(self.words)


def shifts(before: Table, after: Table, ids: Iterable[str]) -> Iterator[Shift]:
    """The balances that moved, among those of the given things that are in both tables."""
    for id in ids:
        was, now = before.get(id, Thing), after.get(id, Thing)
        if was and now and was.pools is not now.pools:
            for name, new in now.pools.items():
                old = was.pools.get(name) or _before_its_register(was, name)
                if old is None or (old.value, old.max) != (new.value, new.max):
                    yield Shift(now, name, old, new)


def _before_its_register(was: Thing, name: str) -> Pool | None:
    value = was.number(name)
    return None if value is None else Pool(value)


def differences(before: Table, after: Table) -> list[str]:
    """Everything visible that differs between two tables.

    In a crowd, stats are worked out only for the first few. The rest are compared as written.
    """
    ids = sorted(before.states.keys() | after.states.keys(), key=seniority)
    found: list[str] = []
    changed = 0
    for id in ids:
        was, now = before.get(id, Thing), after.get(id, Thing)
        if was and now and was is not now and was != now:
            changed += 1
            read = _worked_out_pair if changed <= MOST_WORKED_OUT else _written_pair
            old, new = read(before, was, after, now)
            found += map(str, shifts(before, after, [id]))
            found += [
                f"{now.name} {key} {spelled(old.get(key))} → {spelled(new.get(key))}"
                for key in {**old, **new}
                if old.get(key) != new.get(key) and key.removesuffix(".max") not in now.pools
            ]
            found += (f"{now.name} {each}" for each in changed_weapons_and_powers(was, now))
        elif was and not now:
            found.append(f"{was.name} is gone")
        elif now and not was:
            found.append(f"{now.name} is here")
    old_setting, new_setting = _setting(before), _setting(after)
    return found + [
        f"{key} {old_setting.get(key, 'unset')} → {new_setting.get(key, 'unset')}"
        for key in {**old_setting, **new_setting}
        if old_setting.get(key) != new_setting.get(key)
    ]


_Pair = tuple[dict[str, object], ...]


def _worked_out_pair(before: Table, was: Thing, after: Table, now: Thing) -> _Pair:
    # One wound moves every skill, so a stat is compared only if its entry on the sheet changed.
    stats = (*stat_names(before, was), *stat_names(after, now), "initiative")
    same = {name for name in stats if was.traits.get(name) == now.traits.get(name)}
    return tuple(
        {"name": thing.name}
        | {key: field_value(f) for key, f in lazy_fields(table, thing).items() if key not in same}
        for table, thing in ((before, was), (after, now))
    )


def _written_pair(before: Table, was: Thing, after: Table, now: Thing) -> _Pair:
    return _written_fields(before, was), _written_fields(after, now)


def _written_fields(table: Table, thing: Thing) -> dict[str, object]:
    found = {"name": thing.name, **thing.traits, **own_fields(table, thing)}
    return {name: field for name, field in found.items() if not callable(field)}


def _setting(table: Table) -> dict[str, str]:
    fight = table.fight
    return {
        "clock": table.clock_face(),
        "round": spelled(fight.round or None),
        "turn": table.slot_name(fight.active) if fight.active else "none",
        "order": listing(map(partial(_placing, table), fight.order)) if fight.order else "none",
        "place": table.here.name,
        "session": spelled(table.story.session or None),
        "scene": table.story.scene_title or "untitled",
        **{key: spelled(value) for key, value in table.house_rules.values.items()},
    }


def _placing(table: Table, slot: Slot) -> str:
    who = slot.label or listing(map(table.name_of, slot.members), 3)
    return f"{who} {slot.initiative_text}{' holding' * slot.holding}"
