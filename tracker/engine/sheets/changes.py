"""Settings that depend on the old value: `KEY+=N`, `KEY-=N`, and a sign that could mean either."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.sheets.traits import Settings, full_key
from tracker.engine.state.things import Thing
from tracker.engine.state.values import as_number, read_number
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import form_of, is_goods, starting_value
from tracker.errors import Refused
from tracker.text import quote

_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


def changed_name(decision: Decision, thing: Thing, key: str) -> str:
    """The name that a setting's key changes: `fortitude` for the `fort+` of `fort+=1`."""
    return full_key(decision, thing, key[:-1] if key[-1:] in _SIGNS else key)


def as_new_values(
    decision: Decision, thing: Thing, settings: Settings, *, copied: bool = False
) -> Settings:
    """The settings, with each change worked out. With `copied`, the thing is only read."""
    found = []
    for key, text in settings:
        name = changed_name(decision, thing, key)
        if sign := _SIGNS.get(key[-1:]):
            change = sign * read_number(text, f"{key}=", least=0)
            found.append((name, str(_old_value(decision, thing, name, copied) + change)))
        else:
            _check_sign(decision, thing, name, text)
            found.append((key, text))
    return found


def _old_value(decision: Decision, thing: Thing, name: str, copied: bool) -> int:
    if name.endswith(".max"):
        pool = thing.pools.get(name.removesuffix(".max"))
        value = pool.max if pool else None
    elif copied:
        value = starting_value(decision, thing, name)
    else:
        value = pools.receiving(decision, thing, name).value
    if value is None:
        raise Refused(f"{thing.name} has no {name} to change. Write {quote(name)}=N.")
    return value


def _check_sign(decision: Decision, thing: Thing, name: str, text: str) -> None:
    number, old = as_number(text), thing.number(name)
    if name.endswith(".max") and (pool := thing.pools.get(name.removesuffix(".max"))):
        old, is_count = pool.max, True
    else:
        is_count = name in thing.pools and is_goods(decision, thing, name)
    if number is None or old is None or text[0] not in _SIGNS:
        return
    if is_count or not form_of(decision, thing, name).signed:
        key, sign = quote(name), "+" if number >= 0 else "-"
        outright = f" or {key}={number} for {number}" if number >= 0 else ""
        decision.require(
            False,
            f"{thing.name}'s {name} is {old}, so {name}={text} could mean {old + number} or"
            f" {number}. Write {key}{sign}={abs(number)} for {old + number}{outright}.",
        )
    elif old and text[0] == "+" and is_goods(decision, thing, name):
        # A GM's own number may be a modifier, so its sign is no slip.
        advice = f"{name}={text} sets it to {number}. To add, write {quote(name)}+={number}"
        decision.reply.advise_once(advice)
