"""Effects that harm or heal, and the fire and radiation that an attack leaves behind."""

from tracker import api
from tracker.api import Actor, Character, Decision, Table, pools, quote
from tracker.rules.gamma_world.nanotech import abilities
from tracker.rules.gamma_world.nanotech.catalogue import ENERGY_KINDS, d6s
from tracker.rules.gamma_world.nanotech.state import Recipe


def harm_or_heal(decision: Decision, who: Character, recipe: Recipe, subjects: list[Actor]) -> None:
    if not subjects:
        decision.reply.advise("No target= was named, so the harm is only reported")
    harms, reached = recipe.does == "harm", subjects
    if recipe.affected == "hp" or recipe.count("damage"):
        purpose = "Damage" if harms else "Healing"
        points = api.amount(decision, d6s(decision, recipe), purpose, by=who)
        if harms:
            reached = [each for each in subjects if _hurt(decision, recipe, each, points)]
        else:
            for each in subjects:
                api.heal(decision, each, points, recipe.title)
    if recipe.affected == "ability" or recipe.count("ability-damage"):
        more = recipe.count("ability-damage") * decision.number("nanotech.with.ability-damage.d4")
        dice = decision.number(f"nanotech.power.{recipe.power}.d4") + more
        points = api.amount(decision, f"{dice}d4", "Ability damage", by=who) if dice else 0
        _change_ability(decision, recipe, subjects, "damage", points)
    if recipe.affected == "drain" or recipe.count("drain"):
        more = recipe.count("drain") * decision.number("nanotech.with.drain.points")
        points = decision.number("nanotech.power.major.drain") + more
        _change_ability(decision, recipe, subjects, "drain", points)
    for each in reached if harms else ():
        if not decision.is_dead(decision.fresh(each)):
            if recipe.count("fire") and not decision.ruleset.immunity_among(each, "fire", "energy"):
                _set_alight(decision, who, decision.fresh(each))
            if recipe.count("radiation"):
                _irradiate(decision, who, recipe, each)


def _hurt(decision: Decision, recipe: Recipe, subject: Actor, amount: int) -> bool:
    """Deal the damage, and give whether any of it got past the subject's defences."""
    kinds = [kind for modifier, kind in ENERGY_KINDS.items() if recipe.count(modifier)]
    kinds = kinds or ["plasma" if recipe.base == "plasma-blast" else ""]
    # Several energies share the damage evenly, and any odd points go to the first.
    share, odd = divmod(amount, len(kinds))
    parts = api.Parts(tuple((kind, share + (place < odd)) for place, kind in enumerate(kinds)))
    decision.reply.say("{dealt} damage to {who}", dealt=api.public(str(parts)), who=subject)
    area, inside = bool(recipe.count("area")), recipe.scope == "internal"
    blow = api.Damage(0, recipe.title, area=area, unmitigated=inside).with_parts(parts)
    recorded = api.hurt(decision, subject, blow)
    after = decision.get(subject.id, Actor)
    lost = after and any(after.balance(pool) < subject.balance(pool) for pool in ("hp", "temp-hp"))
    return bool(lost) or not recorded


def _change_ability(
    decision: Decision, recipe: Recipe, subjects: list[Actor], what: str, amount: int
) -> None:
    pool, harms = f"{recipe.ability or 'ability'}-{what}", recipe.does == "harm"
    decision.reply.advise(f"{amount} {pool.replace('-', ' ')} {'dealt' if harms else 'healed'}")
    for subject in subjects:
        if harms:
            abilities.lower(decision, subject, pool, amount, recipe.title)
        elif healed := min(amount, subject.balance(pool)):
            pools.post(decision, subject, pool, -healed, api.Heading.HEALING, recipe.title)


def _set_alight(decision: Decision, who: Character, subject: Actor) -> None:
    """One save to avoid the flames. After a failure they burn each turn until a save is made."""
    if subject.effects_named("On fire"):
        return
    dc, dice = decision.number("nanotech.fire.dc"), decision.rule("nanotech.fire.damage")
    terms = api.Terms(save=("reflex", dc), on_failure="ignite $who")
    api.begin_effect(
        decision, subject, "Catching fire", key="nano catching-fire", source=who, terms=terms
    )
    line = f"resist {quote(subject.name)} catching-fire"
    decision.reply.advise(f"Reflex DC {dc}, or burn for {dice} a round: {line}")


@api.command("ignite", "ignite Raider-1")
def ignite(decision: Decision, who: list[Actor]) -> None:
    """Set someone on fire: damage as each turn starts, and a Reflex save as it ends."""
    burn = f"hurt $who {quote(str(decision.rule('nanotech.fire.damage')))} kind=fire"
    terms = api.Terms(turn_start=burn, save=("reflex", decision.number("nanotech.fire.dc")))
    for each in who:
        api.begin_effect(decision, each, "On fire", terms=terms)
    decision.reply.headline("{who}: On fire", who=who)


def _irradiate(decision: Decision, who: Character, recipe: Recipe, subject: Actor) -> None:
    intensity, severity = recipe.count("radiation"), ""
    if recipe.power == "major":
        severity = f", at +{decision.number('nanotech.radiation.major-bonus')} for minor or major"
    terms = f"intensity {intensity}{severity}"
    if spared := api.Affliction.immunity(decision, subject, "Radiation poisoning"):
        decision.reply.advise(f"{spared}, so neither sickens nor mutates")
    elif recipe.base != "induce-mutation":
        sickness = _sickness(decision, intensity)
        api.begin_affliction(decision, subject, "Radiation poisoning", sickness, source=who)
        decision.reply.say("{who} has radiation poisoning", who=subject)
        decision.reply.ask_ruling(f"{subject.name} may mutate ({terms})")
    elif _resists_mutation(decision, subject):
        decision.reply.say("{who} does not mutate", who=subject)
    else:
        decision.reply.ask_ruling(f"{subject.name} mutates: roll for which ({terms})")


def _resists_mutation(decision: Decision, subject: Actor) -> bool:
    dc = decision.number("nanotech.induce-mutation.dc")
    return api.Save(subject, ("fortitude",), dc, purpose="Fortitude").roll(decision).passed


def _sickness(table: Table, intensity: int) -> api.Affliction:
    more = (intensity - 1) * table.number("nanotech.radiation.dc-step") if intensity > 1 else 0
    return api.Affliction(
        dc=table.number("nanotech.radiation.dc") + more,
        needed=table.number("nanotech.radiation.saves"),
        every=table.seconds("nanotech.radiation.interval"),
        damage=str(table.rule("nanotech.radiation.damage")),
        ability="con",
    )
