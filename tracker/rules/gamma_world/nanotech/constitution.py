"""Hit points follow the Con modifier, as damage, drain and effects move it."""

from tracker import api
from tracker.api import Decision, Table, Thing, pools
from tracker.rules.gamma_world.nanotech.abilities import LOSSES
from tracker.rules.gamma_world.nanotech.state import HitPointsFollowedCon, HitPointsFromCon

_REASON = "Con modifier"


def on_posting(decision: Decision, who: Thing, posting: api.Posting) -> None:
    corrects_sheet = posting.heading in (api.Heading.OPENING, api.Heading.CORRECTION)
    if LOSSES.get(posting.pool) == "con":
        is_new = who.id not in decision.before.states
        _follow(decision, who, as_written=is_new and posting.heading != api.Heading.DAMAGE)
    elif posting.pool == "con" and not corrects_sheet:
        now = who.balance("con")
        if steps := now // 2 - (now - posting.amount) // 2:
            _move(decision, who, steps * _per_step(decision, who))
        _follow(decision, who)


def on_effect(decision: Decision, who: Thing, event: api.EffectBegan | api.EffectEnded) -> None:
    _follow(decision, who)


def traits_set(decision: Decision, who: Thing) -> None:
    """A `set` of Con corrects the sheet, whose hit points may be right already."""
    was = decision.before.get(who.id, Thing)
    old, new = (each.traits.get("con") if each else None for each in (was, who))
    if was and isinstance(old, int) and isinstance(new, int) and "hp" in who.pools:
        steps = new // 2 - old // 2
        if steps and was.pools.get("hp") == who.pools["hp"]:
            decision.reply.advise(
                f"{who.name}'s hp stay as written. To move them with Con, use gain or spend"
            )
    _follow(decision, who, as_written=was is None)


def _follow(decision: Decision, who: Thing, *, as_written: bool = False) -> None:
    """Bring hp into line with Con. With `as_written` they allow for it, and only that is noted."""
    who, was = decision.fresh(who), decision.before.get(who.id, Thing)
    part = who.part(HitPointsFromCon)
    if "hp" not in who.pools or not (part or _is_changed(who) or (was and _is_changed(was))):
        return
    due = _due(decision, who)
    moved = part.moved if part else _due(decision.before, was) if was else 0
    if moved and not part:
        # Nothing records whether the sheet's hp allow for that earlier change.
        if due != moved:
            decision.reply.advise_once(
                f"{who.name}'s Con modifier has changed. An earlier change moved no hp by itself,"
                f" so move them yourself: {_per_step(decision, who)} for each point"
            )
    elif due != moved:
        moved = due if as_written else moved + _move(decision, who, due - moved)
        decision.emit(who, HitPointsFollowedCon(moved))


def _is_changed(who: Thing) -> bool:
    """Whether damage, drain or an effect changes their Con."""
    changed = (each.stat for effect in who.effects.values() for each in effect.terms.modifiers)
    return "con" in changed or any(
        LOSSES.get(pool) == "con" for pool in who.pools if who.balance(pool)
    )


def _due(table: Table, who: Thing) -> int:
    """How far the changes to Con should have moved hp, in all."""
    table = table.unnoted()
    con = api.stat(table, who, "con")
    steps = max(con.value, 0) // 2 - con.base.amount // 2
    return steps and steps * _per_step(table, who)


def _per_step(table: Table, who: Thing) -> int:
    """The hit points that follow one point of Con modifier."""
    level = max(api.stat(table.unnoted(), who, "level").value, 1)
    return level * table.number("nanotech.con.hp")


def _move(decision: Decision, who: Thing, change: int) -> int:
    """Move hp and their maximum, which stops at 1. Gives how far they moved."""
    if "hp" not in who.pools:
        return 0
    most = who.pools["hp"].max
    change = change if most is None else max(change, min(1 - most, 0))
    is_dead = decision.is_dead(who)
    if change < 0:
        pools.post(decision, who, "hp", change, api.Heading.DAMAGE, _REASON, api.DamageTaken)
    if change and most is not None:
        pools.set_maximum(decision, who, "hp", most + change, _REASON)
    if change > 0 and not is_dead:
        pools.post(decision, who, "hp", change, api.Heading.GAINED, _REASON, api.PoolGained)
    if change:
        # Reading the rule here lists it among the line's assumed numbers.
        decision.number("nanotech.con.hp")
        decision.reply.say("{who}'s hp follow the Con modifier: {n}", who=who, n=f"{change:+}")
    return change
