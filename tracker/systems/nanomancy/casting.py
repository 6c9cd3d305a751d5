"""A nanomantic cast: what is allowed, the roll, and what it costs."""

from typing import Annotated

from tracker.core import pools
from tracker.core.damage import hurt
from tracker.core.decision import Decision
from tracker.core.effects import lasts
from tracker.core.events.pools import Heading
from tracker.core.hooks import Damage
from tracker.core.reply import Grade
from tracker.core.state import Actor, Character
from tracker.core.stats import score
from tracker.errors import Refused
from tracker.language.argument_types import Choice, Count, Positive
from tracker.language.commands import command
from tracker.language.names import Actors, One, names_of
from tracker.systems import legacy
from tracker.systems.nanomancy.actions import spend as spend_actions
from tracker.systems.nanomancy.catalogue import BUILT_IN, PREFIX, EffectChoice
from tracker.systems.nanomancy.density import lower
from tracker.systems.nanomancy.effects import (
    ONE_TARGET,
    RANGES,
    Cast,
    house_effect,
    knit_gone_wrong,
    title_of,
)
from tracker.systems.nanomancy.gifts import field_of, nd_around
from tracker.systems.nanomancy.nullify import (
    countered,
    lockout_key,
    nd_before,
    require_recent,
    traced,
)
from tracker.systems.nanomancy.state import STRESS, NanomancyCast, Trace
from tracker.text import counted, quote

GRADES = {
    "extreme-success": Grade.SUCCESS,
    "success": Grade.SUCCESS,
    "failure": Grade.FAILURE,
    "extreme-failure": Grade.DISASTER,
}


@command(
    "cast",
    "cast Ora thermal-bloom target=Raider-1 range=medium",
    "cast Ora static-burst target=Raider-1,Raider-2 actions=2 dice=9",
    claims=["effect"],
    short=["c"],
)
def cast(
    decision: Decision,
    who: Annotated[Character, One(Character, likely=field_of)],
    effect: Annotated[str, EffectChoice()],
    *,
    target: Annotated[Actors | None, "everyone that it falls on, the first target first"] = None,
    range: Annotated[str, Choice("range", RANGES), "each band past its own costs 1 ND"] = "",
    actions: Annotated[Positive | None, "for an effect that takes 1 to 3"] = None,
    scale: Annotated[Count | None, "hold the effect to this ND"] = None,
    spare: Annotated[Actors | None, "who is in the area but left unharmed"] = None,
    bulk: Annotated[Count | None, "what Push/Pull is to move"] = None,
    result: Annotated[str, Choice("result", list(GRADES)), "dictate it, with no roll"] = "",
    collides: Annotated[bool, "what Push/Pull moves hits something"] = False,
) -> None:
    """Use nanomancy: d12 + MENT + stress against the effect's DC. The stress is paid regardless."""
    _check_caster(decision, who, effect)
    stress = who.balance(STRESS)
    frayed = stress >= decision.number("nanomancy.ptsd")
    for option, deed in ((scale, "scale an effect down"), (spare, "spare anyone")):
        allowed = option is None or not frayed
        decision.require(allowed, f"PTSD: at stress {stress}, {who.name} cannot {deed}.")
    targets = [each for each in target or () if each not in (spare or ())]
    casting = _aim(decision, who, effect, targets, range, actions)
    if effect == "push-pull":
        _check_load(casting, bulk or 0)
        casting.collides = collides
    elif bulk is not None or collides:
        raise Refused(f"bulk= and collides are for push-pull, not {effect}.")
    spend_actions(decision, who, casting.title, casting.actions, reactions=int(effect == "nullify"))

    outcome, total = _roll(casting, stress, result)
    worked = GRADES[outcome] is Grade.SUCCESS
    casting.extreme = outcome.startswith("extreme")
    _pay(casting, worked)
    trace = _work(casting, scale, frayed) if worked else None
    if not worked and effect == "knit-together" and casting.nd:
        knit_gone_wrong(casting)
    if outcome == "extreme-failure":
        _backlash(casting)
    decision.emit(
        decision.story, NanomancyCast(who.id, effect, outcome, total, decision.now, trace)
    )
    at = f" at {names_of(targets)}" if targets else ""
    legacy.conclude(decision, f"{who.name} casts {casting.title}{at}", outcome, GRADES[outcome])


def _check_caster(decision: Decision, who: Character, effect: str) -> None:
    title = title_of(effect)
    decision.require(
        field_of(who),
        f"Nanomancy feat: {who.name} has no field. Give one: set {quote(who.name)} field=burner",
    )
    needed = ("field",) if effect == "nullify" else ("field", "dc")
    if missing := [key for key in needed if decision.rule(f"{PREFIX}{effect}.{key}") is None]:
        settings = " ".join(f"{PREFIX}{effect}.{key}=" for key in missing)
        raise Refused(f"{title} has only a name so far. Define it: rules set {settings}")
    if effect == "nullify":
        require_recent(decision)
    if lockout := who.effects.get(lockout_key(effect)):
        left = lasts(decision, who, lockout)
        decision.require(False, f"Nullify: {who.name} cannot try {title} again for {left}.")


def _aim(
    decision: Decision,
    who: Character,
    effect: str,
    targets: list[Actor],
    band: str,
    actions: int | None,
) -> Cast:
    key, title = f"{PREFIX}{effect}", title_of(effect)
    fewest = 0 if effect == "nullify" else decision.number(f"{key}.actions")
    most = max(decision.number(f"{key}.most-actions"), fewest)
    if actions is None:
        actions = min(max(len(targets), fewest), most) if effect == "static-burst" else fewest
    allowed = str(fewest) if most == fewest else f"{fewest} to {most}"
    decision.require(
        fewest <= actions <= most, f"Action cost: {title} takes {allowed}, not {actions}."
    )
    reaches = actions if effect == "static-burst" else 1 if effect in ONE_TARGET else len(targets)
    decision.require(
        len(targets) <= reaches,
        f"Targets: {title} reaches {counted(reaches, 'target')} here, not {len(targets)}.",
    )
    reach = RANGES.index(str(decision.rule(f"{key}.range")))
    reach += max(actions - fewest, 0) if effect == "shrapnel" else 0
    band = band or RANGES[min(reach, len(RANGES) - 1)]
    local = (
        nd_before(decision, decision.place_of(who))
        if effect == "nullify"
        else nd_around(decision, who)
    )
    beyond = max(RANGES.index(band) - reach, 0)
    nd = max(local - beyond, 0)
    if beyond:
        decision.reply.say(f"ND {local} − {beyond} for {band} range = {nd}")
    decision.reply.hint(f"ND {nd} at this range" if beyond else f"ND {nd}")
    return Cast(decision, who, effect, targets, actions, band, nd)


def _check_load(casting: Cast, bulk: int) -> None:
    decision, most = casting.decision, casting.most_bulk
    load = max([bulk, *(score(decision, t, "bulk") for t in casting.targets if "bulk" in t.traits)])
    decision.require(load <= most, f"Push/Pull moves {most} bulk at this range, not {load}.")


def _roll(casting: Cast, stress: int, dictated: str) -> tuple[str, int]:
    decision, who = casting.decision, casting.who
    dc = countered(decision).total if casting.effect == "nullify" else casting.number("dc")
    dc -= casting.nd if casting.effect == "knit-together" else 0
    if not casting.nd and dictated in ("", "failure"):
        decision.reply.say("At ND 0 it fails, with no roll")
        return "failure", 0
    decision.require(casting.nd, "Nanite density of 0: every effect fails.")
    if dictated:
        decision.reply.say("The GM dictates the result")
        heightened = dictated == "extreme-success"
        return dictated, dc + (decision.number("nanomancy.extreme-margin") if heightened else 0)
    margin = decision.number("nanomancy.extreme-margin")
    foreign = decision.rule(casting.key("field")) != field_of(who)
    dice = f"{1 + decision.number('nanomancy.penalty-dice')}d12kl1" if foreign else "1d12"
    bonuses = {"ment": score(decision, who, "ment"), "stress": stress}
    edges = [dc - margin + 1, dc + margin]
    total = legacy.roll(
        decision, dice, "Nanomancy", by=who, bonuses=bonuses, dc=dc, thresholds=edges
    ).total
    extreme = "extreme-" if abs(total - dc) >= margin else ""
    return extreme + ("success" if total >= dc else "failure"), total


def _pay(casting: Cast, worked: bool) -> None:
    decision, who = casting.decision, casting.who
    cost = casting.number("stress") + casting.number("stress-per-action") * casting.actions
    pools.gain(
        decision, who, STRESS, cost, casting.title, Heading.RESULT if worked else Heading.WASTED
    )
    if who.balance(STRESS) < decision.number("nanomancy.ptsd") <= who.balance(STRESS) + cost:
        decision.reply.hint("reaches PTSD")


def _work(casting: Cast, scale: int | None, frayed: bool) -> Trace:
    decision = casting.decision
    if casting.extreme:
        casting.nd += decision.number("nanomancy.critical-nd")
        decision.reply.say(f"Heightened to ND {casting.nd}")
    if scale is not None and scale < casting.nd:
        casting.nd = scale
        decision.reply.say(f"Held to ND {scale}")
    trace = traced(casting, BUILT_IN.get(casting.effect, house_effect))
    if frayed:
        decision.reply.say("PTSD: it strikes at full strength, and anyone in its area is hit")
    if frayed and casting.extreme:
        place = decision.place_of(casting.who)
        lower(decision, place, "Burn-out", decision.seconds("nanomancy.burn-out"))
        decision.reply.alert(
            f"The local nanites burn out. To waive it: clear {quote(place.name)} Burn-out"
        )
    return trace


def _backlash(casting: Cast) -> None:
    decision, who = casting.decision, casting.who
    extra, limit = (
        decision.number(f"nanomancy.failure.{key}") for key in ("stress", "stress-limit")
    )
    if decision.fresh(who).balance(STRESS) + extra > limit:
        damage = decision.number("nanomancy.failure.damage")
        decision.reply.say(f"Backlash: stress would pass {limit}, so {damage} damage instead")
        hurt(decision, who, Damage(damage, "extreme failure", unmitigated=True))
    else:
        decision.reply.say(f"Backlash: +{extra} stress")
        pools.gain(decision, who, STRESS, extra, "extreme failure", Heading.WASTED)
