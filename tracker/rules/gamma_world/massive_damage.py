"""Blows that reach the massive damage threshold, lethal or not, and the saves against them."""

from itertools import count

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, pools, quote
from tracker.rules.gamma_world.defences import ignores_criticals
from tracker.rules.gamma_world.dying import status

NONLETHAL = "nonlethal"
_MASSIVE_DAMAGE, _KNOCKOUT = "massive-damage", "knockout"


def _is_spared(table: Table, who: Thing) -> bool:
    lacks = any(api.is_blank(who.traits.get(name)) for name in ("con", "massive-threshold"))
    is_immune = table.ruleset.immunity_among(who, "massive", _MASSIVE_DAMAGE)
    return lacks or bool(is_immune) or ignores_criticals(table, who)


def wounded(decision: Decision, who: Thing, damage: api.Damage) -> None:
    """Each hit for more than the threshold calls for a save of its own.

    Temporary hit points are hit points, so what they took counts.
    """
    has_threshold = who.traits.get("con") or who.traits.get("massive-threshold")
    if who.balance("hp") <= 0 or not has_threshold or _is_spared(decision, who):
        return
    if damage.amount + damage.absorbed > api.score(decision, who, "massive-threshold"):
        dc = decision.number("gamma-world.massive-damage.dc")
        _call_for_save(decision, who, "Massive damage", dc, on_failure="collapse $who")
        line = f"resist {quote(who.name)} {_MASSIVE_DAMAGE}"
        decision.reply.advise(f"Massive damage calls for Fortitude DC {dc}: {line}")


def take_nonlethal(decision: Decision, who: Thing, damage: api.Damage) -> api.Damage | None:
    """It takes no hp, and each blow counts alone. One at the threshold calls for a save."""
    if damage.kind != NONLETHAL:
        return damage
    is_out = not isinstance(who, Actor) or who.down or who.effects_named("Unconscious")
    if is_out or _is_spared(decision, who):
        decision.reply.say("Nonlethal damage does nothing to {who}", who=who)
    elif damage.amount < (threshold := api.score(decision, who, "massive-threshold")):
        decision.reply.say(
            "{who} loses no hp, and is dazed only by {n} or more", who=who, n=threshold
        )
    else:
        dc = decision.number("gamma-world.knockout.dc")
        rounds = quote(f"{decision.rule('gamma-world.knockout.rounds')} rounds")
        _call_for_save(decision, who, "Knockout", dc, f"effect $who Unconscious {rounds}")
        line = f"resist {quote(who.name)} {_KNOCKOUT}"
        decision.reply.advise(f"Nonlethal damage calls for Fortitude DC {dc}: {line}")
    return None


def _call_for_save(decision: Decision, who: Thing, name: str, dc: int, on_failure: str) -> None:
    """Begin a Fortitude save, beside any of the same name that are still due."""
    keys = (f"{api.slug(name)}:{number}" for number in count(1))
    key = next(key for key in keys if key not in who.effects)
    terms = api.Terms(save=("fortitude", dc), on_failure=on_failure)
    api.begin_effect(decision, who, name, key=key, terms=terms)


def owns_effect(effect: api.Effect) -> bool:
    return effect.key.startswith((f"{_MASSIVE_DAMAGE}:", f"{_KNOCKOUT}:"))


def effect_ended(decision: Decision, who: Thing, effect: api.Effect, reason: str) -> None:
    if effect.key.startswith(f"{_KNOCKOUT}:") and reason == "resisted":
        api.begin_effect(decision, who, "Dazed", decision.round_length)
        decision.reply.say("{who} is Dazed for a round", who=who)


def on_hp_changed(decision: Decision, who: Character) -> None:
    """Someone who is down has no more of these saves to make."""
    if who.down:
        for effect in filter(owns_effect, who.effects.values()):
            api.end_effect(decision, who, effect.key, "down")


@api.command("collapse", "collapse Vex")
def collapse(decision: Decision, who: Character) -> None:
    """Drop someone to -1 hp, as a failed save against massive damage does."""
    if "hp" not in who.pools:
        raise Refused(f"{who.name} has no hp. First write: set {quote(who.name)} hp=10")
    loss = who.balance("hp") - decision.number("gamma-world.massive-damage.hp")
    if loss <= 0:
        raise Refused(f"{who.name} is at {who.balance('hp')} hp already.")
    pools.post(decision, who, "hp", -loss, api.Heading.DAMAGE, "massive damage", api.DamageTaken)
    decision.reply.headline("{who} collapses", who=who)
    # The posting has raised an alert if a player's character fell.
    now = status(decision, decision.fresh(who))
    if now and (who.down or not who.is_player):
        decision.reply.say("{who} is {status}", who=who, status=api.public(now.name))
