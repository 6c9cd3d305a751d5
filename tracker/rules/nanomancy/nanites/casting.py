"""A nanomantic cast: what is allowed, the roll, and what it costs."""

from typing import Annotated

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, phrase, pools, quote
from tracker.rules.nanomancy.nanites.actions import spend as spend_actions
from tracker.rules.nanomancy.nanites.cast_in_progress import PREFIX, RANGES, Cast, title_of
from tracker.rules.nanomancy.nanites.catalogue import NanomanticEffect
from tracker.rules.nanomancy.nanites.conditions import lockout_key
from tracker.rules.nanomancy.nanites.d12 import (
    EXTREME_FAILURE,
    EXTREME_SUCCESS,
    MARGIN,
    critical_bonus,
    with_penalty_dice,
)
from tracker.rules.nanomancy.nanites.density import lower, nd_around
from tracker.rules.nanomancy.nanites.effects import (
    EFFECTS,
    NEED_A_TARGET,
    ONE_TARGET,
    house_effect,
    knit_gone_wrong,
)
from tracker.rules.nanomancy.nanites.gifts import field_of
from tracker.rules.nanomancy.nanites.nullify import (
    countered,
    nd_before,
    require_in_reach,
    still_open,
    traced,
)
from tracker.rules.nanomancy.nanites.state import STRESS, NanomancyCast, Trace

RESULTS = {
    "extreme-success": EXTREME_SUCCESS,
    "success": api.Outcome.SUCCESS,
    "failure": api.Outcome.FAILURE,
    "extreme-failure": EXTREME_FAILURE,
}
_NAMES = {outcome: name for name, outcome in RESULTS.items()}


@api.command(
    "cast",
    "cast Ora thermal-bloom target=Raider-1 range=medium",
    "cast Ora static-burst target=Raider-1,Raider-2 actions=2 dice=9",
    claims=["effect"],
    short=["c"],
    players=True,
)
def cast(
    decision: Decision,
    who: Annotated[Character, api.One(Character, likely=field_of)],
    effect: Annotated[str, NanomanticEffect()],
    *,
    target: Annotated[
        list[Actor] | None, "all that it falls on, in order; for Nullify, the caster"
    ] = None,
    range: Annotated[str, api.Choice("range", RANGES), "each band past its own costs 1 ND"] = "",
    actions: Annotated[int | None, api.Number(least=1), "for an effect that takes 1 to 3"] = None,
    scale: Annotated[int | None, "hold the effect to this ND"] = None,
    spare: Annotated[list[Actor] | None, "who is in the area but left unharmed"] = None,
    bulk: Annotated[int | None, "what Push/Pull is to move"] = None,
    result: Annotated[str, api.Choice("result", list(RESULTS)), "dictate it, with no roll"] = "",
    collides: Annotated[bool, "what Push/Pull moves hits something"] = False,
) -> None:
    """Use nanomancy: d12 + MENT + stress against the effect's DC. The stress is paid regardless."""
    _check_caster(decision, who, effect)
    stress = who.balance(STRESS)
    in_ptsd = stress >= decision.number("nanomancy.ptsd")
    for option, deed in ((scale, "scale an effect down"), (spare, "spare anyone")):
        allowed = option is None or not in_ptsd
        decision.require(allowed, f"PTSD: at stress {stress}, {who.name} cannot {deed}.")
    targets = [each for each in target or () if each not in (spare or ())]
    if spare and targets == list(target or ()):
        decision.reply.no_effect("spare=", "only those in target= are struck")
    casting = _aim(decision, who, effect, targets, range, actions)
    if not targets and effect in NEED_A_TARGET:
        decision.reply.no_effect(casting.title, "it has no target=")
    if effect == "push-pull":
        _check_load(casting, bulk or 0)
        casting.collides = collides
    elif bulk is not None or collides:
        raise Refused(f"bulk= and collides are for push-pull, not {effect}.")
    reactions = casting.number("reactions") if casting.answers else 0
    spend_actions(decision, who, casting.title, casting.actions, reactions)

    dc = _dc(casting)
    outcome, total = _roll(casting, dc, result)
    casting.extreme = outcome in (EXTREME_SUCCESS, EXTREME_FAILURE)
    _pay(casting, outcome.passed)
    with decision.caused_by(who.id):
        trace = _take_effect(casting, total - dc, scale, in_ptsd) if outcome.passed else None
        if not outcome.passed and effect == "knit-together" and casting.nd:
            knit_gone_wrong(casting)
    if outcome == EXTREME_FAILURE:
        _backlash(casting)
    name = _NAMES[outcome]
    made = NanomancyCast(who.id, effect, name, total, decision.now, trace, still_open(casting))
    decision.emit(decision.story, made)
    decision.reply.conclude(
        api.Outcome(name, outcome.grade),
        "{who} casts {title}{at}",
        who=who,
        title=api.public(casting.title),
        at=api.omissible(phrase(" at {targets}", targets=api.listed(targets)) if targets else ()),
    )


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
    decision.require_able(who)
    if lockout := who.effects.get(lockout_key(effect)):
        left = api.lasts(decision, who, lockout)
        decision.require(False, f"Nullify: {who.name} cannot try {title} again for {left}.")


def _aim(
    decision: Decision,
    who: Character,
    effect: str,
    targets: list[Actor],
    band: str,
    actions: int | None,
) -> Cast:
    """Settle the actions, the targets and the range, and so the ND that the effect has."""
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
        f"Targets: {title} reaches {api.counted(reaches, 'target')} here, not {len(targets)}.",
    )
    answers = countered(decision, targets) if effect == "nullify" else None
    if answers:
        require_in_reach(decision, who, answers)
    else:
        decision.require_same_place(who, targets)
    reach = RANGES.index(str(decision.rule(f"{key}.range")))
    reach += max(actions - fewest, 0) * decision.number(f"{key}.bands-per-action")
    if band and RANGES.index(band) <= reach and effect != "push-pull":
        decision.reply.no_effect("range=", f"{title} reaches that far at full strength")
    band = band or RANGES[min(reach, len(RANGES) - 1)]
    local = nd_before(decision, who, answers) if answers else nd_around(decision, who)
    lost = max(RANGES.index(band) - reach, 0) * decision.number("nanomancy.range.nd-per-band")
    casting = Cast(decision, who, effect, targets, actions, band, max(local - lost, 0), answers)
    if lost:
        decision.reply.add(casting.own(f"ND {local} − {lost} for {band} range = {casting.nd}"))
    decision.reply.hint(f"ND {casting.nd} at this range" if lost else f"ND {casting.nd}")
    return casting


def _check_load(casting: Cast, bulk: int) -> None:
    decision, most = casting.decision, casting.most_bulk
    written = (api.score(decision, t, "bulk") for t in casting.targets if "bulk" in t.traits)
    load = max([bulk, *written])
    decision.require(load <= most, f"Push/Pull moves {most} bulk at this range, not {load}.")


def casting_bonus(table: Table, who: Actor) -> api.Stat:
    """MENT and stress, with any modifier to `nanomancy` or to all rolls."""
    stress = api.Term(STRESS, who.balance(STRESS))
    return api.rating(table, who, "ment", also=["nanomancy"], bonuses=[stress], as_skill=False)


def _dc(casting: Cast) -> int:
    base = casting.answers.total if casting.answers else casting.number("dc")
    return base - casting.times_nd("dc-less").value


def _roll(casting: Cast, dc: int, dictated: str) -> tuple[api.Outcome, int]:
    """The outcome, and the total that a Nullify must reach."""
    decision, who = casting.decision, casting.who
    if not casting.nd and dictated in ("", "failure"):
        decision.reply.add(casting.own("At ND 0 it fails, with no roll"))
        return api.Outcome.FAILURE, 0
    decision.require(casting.nd, "Nanite density of 0: every effect fails.")
    margin = decision.number(MARGIN)
    if dictated:
        decision.reply.advise("The GM dictates the result")
        heightened = RESULTS[dictated] == EXTREME_SUCCESS
        return RESULTS[dictated], dc + (margin if heightened else 0)
    foreign = decision.rule(casting.key("field")) != field_of(who)
    mechanic = with_penalty_dice(decision.number("nanomancy.penalty-dice") if foreign else 0)
    # The DC may be another caster's total, or show the ND.
    owner = decision.get(casting.answers.caster, Actor) if casting.answers else None
    bonus = casting_bonus(decision, who)
    check = api.CheckRequest(mechanic, who, "Nanomancy", bonus, dc, owner or who).roll(decision)
    return check.verdict, check.total


def _pay(casting: Cast, worked: bool) -> None:
    decision, who = casting.decision, casting.who
    cost = casting.number("stress") + casting.number("stress-per-action") * casting.actions
    heading = api.Heading.RESULT if worked else api.Heading.WASTED
    pools.gain(decision, who, STRESS, cost, casting.title, heading)
    if who.balance(STRESS) < decision.number("nanomancy.ptsd") <= who.balance(STRESS) + cost:
        decision.reply.hint("reaches PTSD")


def _take_effect(casting: Cast, over: int, scale: int | None, in_ptsd: bool) -> Trace:
    decision, who = casting.decision, casting.who
    if casting.extreme:
        casting.nd += critical_bonus(decision, who, over)
        decision.reply.add(casting.own(f"Heightened to ND {casting.nd}"))
    if scale is not None and scale < casting.nd:
        casting.nd = scale
        decision.reply.add(casting.own(f"Held to ND {scale}"))
    trace = traced(casting, EFFECTS.get(casting.effect, house_effect))
    if in_ptsd:
        decision.reply.advise("PTSD: it strikes at full strength, and anyone in its area is hit")
    if in_ptsd and casting.extreme:
        place, by = decision.place_of(who), decision.number("nanomancy.burn-out.nd")
        lower(decision, place, "Burn-out", by, decision.seconds("nanomancy.burn-out"), who.id)
        decision.reply.ask_ruling(
            f"The local nanites burn out. To waive it: clear {quote(place.name)} Burn-out"
        )
    return trace


def _backlash(casting: Cast) -> None:
    """An extreme failure adds stress, or deals damage if that would pass the limit."""
    decision, who = casting.decision, casting.who
    extra = decision.number("nanomancy.failure.stress")
    limit = decision.number("nanomancy.failure.stress-limit")
    if decision.fresh(who).balance(STRESS) + extra > limit:
        damage = decision.number("nanomancy.failure.damage")
        cost = f"stress would pass {limit}, so {damage} damage instead"
        decision.reply.say("Backlash: {cost}", cost=casting.own(cost))
        api.hurt(decision, who, api.Damage(damage, "extreme failure", unmitigated=True))
    else:
        decision.reply.say("Backlash: {cost}", cost=casting.own(f"+{extra} stress"))
        pools.gain(decision, who, STRESS, extra, "extreme failure", api.Heading.WASTED)
