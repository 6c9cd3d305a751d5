"""Armour, wounds, and what happens at 0 hp."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, pools, quote

GRADES = ("heavy", "moderate", "light")


def armor(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage:
    worn = "armor" in target.traits or api.modifiers_to(decision, target, "armor")
    if not (worn and damage.amount) or damage.piercing or damage.armour_counted:
        return damage
    if not api.is_numeric(decision, target, "armor"):
        decision.reply.advise(f"{target.name}'s armor is not one number, so it stops nothing")
        return damage
    stops = api.score(decision, target, "armor") * decision.number("nanomancy.game.armor")
    if (stopped := damage.stop("armor", stops)) <= 0:
        return damage
    decision.reply.say("{who}'s armor stops {stopped}", who=target, stopped=stopped)
    return damage.less(stopped)


def wounded(decision: Decision, target: Thing, damage: api.Damage) -> None:
    """One wound, of the worst grade that the blow reaches, once the GM has set the thresholds."""
    if not isinstance(target, Character) or target.mob or damage.unmitigated:
        return
    for grade in GRADES:
        least = decision.rule(f"nanomancy.game.wound.{grade}")
        if isinstance(least, int) and damage.amount >= least:
            pools.gain(decision, target, f"{grade}-wounds", 1, damage.reason, api.Heading.DAMAGE)
            return


def status(table: Table, who: Actor) -> api.Status:
    if who.effects_named("Dying"):
        return api.Status("dying", rolls=True)
    return api.Status("down") if who.down else api.Status.OK


def on_posting(decision: Decision, who: Thing, event: api.Posting) -> None:
    """Once the GM has set a DC, a player's character who loses hp and has none left is dying."""
    if event.pool != "hp" or not isinstance(who, Character):
        return
    if event.amount > 0 and not who.down:
        for each in who.effects_named("Dying"):
            api.end_effect(decision, who, each.key, "healed")
    elif event.amount < 0 and who.is_player and status(decision, who).name == "down":
        dc = decision.rule("nanomancy.game.dying-dc")
        if isinstance(dc, int):
            api.begin_effect(decision, who, "Dying", terms=api.Terms(save=("dying", dc)))


def needs(table: Table, who: Thing) -> Iterator[api.Need]:
    if isinstance(who, Actor) and status(table, who).name == "dying":
        dying = who.effects_named("Dying")[0]
        # Once the check is due, it is listed as any other save is.
        if not dying.save_due:
            yield api.Need(f"{who.name} is dying", f"resist {quote(who.name)} Dying", urgency=2)


def check_rest(decision: Decision, who: Actor, rest: api.Rest) -> None:
    """The dying check is the GM's to call, so hours must not pass without it."""
    decision.require(
        not who.effects_named("Dying"),
        f"{who.name} is dying, and cannot rest. First: resist {quote(who.name)} Dying",
    )
