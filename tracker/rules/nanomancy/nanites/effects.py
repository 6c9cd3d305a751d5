"""What each nanomantic effect does when it works."""

from collections.abc import Callable

from tracker.api import Modifier, counted, public
from tracker.rules.nanomancy.nanites.bleeding import make_bleed
from tracker.rules.nanomancy.nanites.cast_in_progress import Cast, Sum
from tracker.rules.nanomancy.nanites.cloud import regenerative_cloud
from tracker.rules.nanomancy.nanites.conditions import BLOCKS, heal_wounds
from tracker.rules.nanomancy.nanites.density import set_off_emp
from tracker.rules.nanomancy.nanites.effect_data import EffectData
from tracker.rules.nanomancy.nanites.nullify import nullify
from tracker.rules.nanomancy.nanites.state import HEAVY, LIGHT, MODERATE


def thermal_bloom(cast: Cast) -> None:
    cast.harm(cast.targets, cast.share_of_nd("damage"), "fire", area="Very Near")


def absolute_zero(cast: Cast) -> None:
    cast.harm(cast.targets, cast.times_nd("damage"), "cold", area="melee")


def static_burst(cast: Cast) -> None:
    decision, first, rest = cast.decision, cast.targets[:1], cast.targets[1:]
    chain = ", and be within Very Near range of another" if rest else ""
    decision.reply.advise(f"Each target must conduct{chain}. The EMP reaches melee range of each")
    cast.harm(first, cast.times_nd("damage"), "electricity")
    if rest or cast.actions > 1:
        damage, working = cast.share_of_nd("further-damage")
        cast.harm(rest, Sum(damage, f"to the rest, {working}"), "electricity")
    if rounds := cast.times_nd("emp-rounds").value:
        set_off_emp(decision, decision.place_of(cast.who), rounds, cast.targets, cast.who.id)


def knit_together(cast: Cast) -> None:
    count, working = cast.share_of_nd("wound").plus(cast.number("wounds"))
    cast.decision.reply.say("Up to {sum}", sum=cast.own(f"{working} = {counted(count, 'wound')}"))
    grades = (HEAVY, MODERATE, LIGHT) if cast.extreme else (MODERATE, LIGHT)
    for target in cast.patients:
        heal_wounds(cast.decision, target, count, grades, cast.title)


def knit_gone_wrong(cast: Cast) -> None:
    rating = cast.number("extreme-bleeding" if cast.extreme else "failure-bleeding")
    for target in cast.patients:
        make_bleed(cast.decision, target, rating, cast.who)


def exsanguinate(cast: Cast) -> None:
    rating, working = cast.times_nd("bleeding").plus(cast.number("bleeding"))
    cast.decision.reply.say("Bleeding {sum}", sum=cast.own(f"{working} = {rating}"))
    for target in cast.targets:
        make_bleed(cast.decision, target, rating, cast.who)


def horrifying_hallucinations(cast: Cast) -> None:
    rounds = cast.times_nd("rounds").value
    stress = cast.number("extreme-stress" if cast.extreme else "turn-stress")
    data = EffectData(stresses=stress, owed=rounds)
    cast.impose(cast.targets, "Blinded", rounds, resisted_with="Willpower or Composure", data=data)


def macabre_puppeteering(cast: Cast) -> None:
    rounds = cast.number("rounds") + cast.share_of_nd("round").value
    cast.impose(cast.targets, "Puppeteered", rounds, resisted_with="Willpower")


def push_pull(cast: Cast) -> None:
    cast.decision.reply.say(
        "Moves up to {bulk} bulk as far as {feet} ft",
        bulk=public(cast.most_bulk),
        feet=cast.own(str(cast.times_nd("feet").value)),
    )
    if cast.collides:
        damage, working = cast.times_nd("damage")
        cast.harm(cast.targets, Sum(damage, f"from the collision, {working}"), "kinetic")


def crush(cast: Cast) -> None:
    amount = cast.times_nd("damage").plus(cast.number("damage"))
    held = [target for target in cast.targets if target.effects_named("Immobile")]
    free = [target for target in cast.targets if target not in held]
    for target in held:
        factor = cast.number("immobile-factor")
        doubled = Sum(amount.value * factor, f"({amount.working}) × {factor}[Immobile]")
        cast.harm([target], doubled, "kinetic", because=target.effects_named("Immobile")[0])
    if free or not held:
        cast.harm(free, amount, "kinetic")


def hold(cast: Cast) -> None:
    rounds = cast.times_nd("rounds").value
    cast.impose(cast.targets, "Immobile", rounds, resisted_with="Endurance or Athletics")


def shrapnel(cast: Cast) -> None:
    amount = cast.times_nd("damage").plus(cast.number("damage"))
    cast.harm(cast.targets, amount, "kinetic", area="melee")


def house_effect(cast: Cast) -> None:
    """An effect that the GM has defined through house rules."""
    decision = cast.decision
    damage, wounds, rounds, blocks = (
        cast.times_nd(name).plus(cast.number(name))
        for name in ("damage", "wounds", "rounds", BLOCKS)
    )
    if damage.value:
        cast.harm(cast.targets, damage, "")
    for target in cast.patients if wounds.value else ():
        heal_wounds(decision, target, wounds.value, (MODERATE, LIGHT), cast.title)
    condition = decision.rule(cast.key("condition"))
    if condition or rounds.value or blocks.value:
        resisted = decision.rule(cast.key("resist-dc")) is not None
        cast.impose(
            cast.targets if resisted or damage.value else cast.patients,
            str(condition or cast.title),
            max(rounds.value, 1),
            resisted_with=str(decision.rule(cast.key("resist-with"))) if resisted else "",
            modifiers=(Modifier(BLOCKS, blocks.value),) if blocks.value else (),
        )


EFFECTS: dict[str, Callable[[Cast], None]] = {
    "thermal-bloom": thermal_bloom,
    "absolute-zero": absolute_zero,
    "static-burst": static_burst,
    "regenerative-cloud": regenerative_cloud,
    "knit-together": knit_together,
    "exsanguinate": exsanguinate,
    "horrifying-hallucinations": horrifying_hallucinations,
    "macabre-puppeteering": macabre_puppeteering,
    "push-pull": push_pull,
    "crush": crush,
    "hold": hold,
    "shrapnel": shrapnel,
    "nullify": nullify,
}
ONE_TARGET = (
    "knit-together",
    "exsanguinate",
    "horrifying-hallucinations",
    "macabre-puppeteering",
    "push-pull",
    "crush",
    "hold",
    "nullify",
)
NEED_A_TARGET = EFFECTS.keys() - {"regenerative-cloud", "knit-together", "push-pull", "nullify"}
