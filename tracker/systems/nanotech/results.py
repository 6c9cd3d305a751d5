"""What an effect does once it works."""

from tracker.core import pools, rolls
from tracker.core.checks import D20, CheckRequest, make_check
from tracker.core.damage import heal, hurt
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading
from tracker.core.hooks import Damage
from tracker.core.phrases import depends_on, figure, omissible, public
from tracker.core.state import GM_ONLY, Actor, Character, Effect, Modifier, Terms, Thing
from tracker.systems.nanotech.abilities import MAPPED_SKILLS
from tracker.systems.nanotech.checks import save_bonus, skill_check
from tracker.systems.nanotech.composer import affected, scaled
from tracker.systems.nanotech.state import FORCE_FIELD, Recipe

CURE_SAVES = "cure-saves"
_KINDS = {
    "fire": "fire",
    "freezing": "cold",
    "electricity": "electricity",
    "corrosive": "acid",
    "radiation": "radiation",
}


def take_effect(
    decision: Decision, who: Character, recipe: Recipe, targets: list[Actor], poison_dc: int | None
) -> None:
    # Only harm that is sent outward has nobody to fall on when no target is named.
    outward = recipe.does == "harm" and recipe.scope != "internal"
    subjects: list[Actor] = targets if targets or outward else [who]
    subjects = [decision.fresh(subject) for subject in subjects]
    if not subjects:
        decision.reply.advise("No target= was named, so the harm is only reported")
    match recipe.does:
        case "harm" | "heal":
            _harm_or_heal(decision, who, recipe, subjects)
        case "treat":
            _treat(decision, who, subjects, poison_dc)
        case "purify":
            decision.reply.say("The water is safe to drink{cause}", cause=depends_on(who.id))
        case _:
            _last(decision, who, recipe, subjects)


def _d6(decision: Decision, recipe: Recipe) -> str:
    return f"{decision.number(f'nanotech.power.{recipe.power}.d6') + recipe.count('damage')}d6"


def _harm_or_heal(
    decision: Decision, who: Character, recipe: Recipe, subjects: list[Actor]
) -> None:
    harms, affects = recipe.does == "harm", affected(recipe)
    if affects == "hp" or recipe.count("damage"):
        amount = rolls.amount(
            decision, _d6(decision, recipe), "Damage" if harms else "Healing", by=who
        )
        kinds = [kind for modifier, kind in _KINDS.items() if recipe.count(modifier)]
        kind = "plasma" if recipe.base == "plasma-blast" else next(iter(kinds), "")
        area, inside = bool(recipe.count("area")), recipe.scope == "internal"
        for subject in subjects:
            if harms:
                dealt = public(f"{amount} {kind}".strip())
                decision.reply.say("{dealt} damage to {who}", dealt=dealt, who=subject)
                hurt(
                    decision, subject, Damage(amount, recipe.title, kind, area, unmitigated=inside)
                )
            else:
                heal(decision, subject, amount, recipe.title)
    if affects == "ability" or recipe.count("ability-damage"):
        dice = decision.number(f"nanotech.power.{recipe.power}.d4") + recipe.count("ability-damage")
        _tally(
            decision,
            recipe,
            subjects,
            "damage",
            rolls.amount(decision, f"{dice}d4", "Ability damage", by=who),
        )
    if affects == "drain" or recipe.count("drain"):
        _tally(decision, recipe, subjects, "drain", 1 + recipe.count("drain"))
    if harms and recipe.count("radiation"):
        for subject in subjects:
            _irradiate(decision, recipe, subject)


def _tally(
    decision: Decision, recipe: Recipe, subjects: list[Actor], what: str, amount: int
) -> None:
    """Ability damage and drain are counted in pools such as `str-damage`."""
    pool = f"{recipe.ability or 'ability'}-{what}"
    decision.reply.advise(
        f"{amount} {pool.replace('-', ' ')} {'dealt' if recipe.does == 'harm' else 'healed'}"
    )
    for subject in subjects:
        if recipe.does == "harm":
            if pool not in subject.pools:
                pools.open_pool(decision, subject, pool, 0, None)
            pools.gain(decision, subject, pool, amount, recipe.title, Heading.DAMAGE)
        elif healed := min(amount, subject.balance(pool)):
            pools.post(decision, subject, pool, -healed, Heading.HEALING, recipe.title)


def _irradiate(decision: Decision, recipe: Recipe, subject: Actor) -> None:
    severity = ""
    if recipe.power == "major":
        severity = f", at +{decision.number('nanotech.radiation.major-bonus')} for minor or major"
    intensity = f"intensity {recipe.count('radiation')}{severity}"
    if recipe.base != "induce-mutation":
        decision.reply.ask_ruling(
            f"{subject.name} has radiation poisoning, and may mutate ({intensity})"
        )
        return
    dc = decision.number("nanotech.induce-mutation.dc")
    bonus = save_bonus(decision, subject, "fortitude")
    if not make_check(decision, CheckRequest(D20, subject, "Fortitude", bonus, dc)).passed:
        decision.reply.ask_ruling(f"{subject.name} mutates: roll for which ({intensity})")
    else:
        decision.reply.say("{who} does not mutate", who=subject)


def _treat(decision: Decision, who: Character, subjects: list[Actor], dc: int | None) -> None:
    check = skill_check(decision, who, "Treat Injury", "treat-injury", dc, against=subjects[0])
    for subject in subjects:
        if dc is None:
            decision.reply.ask_ruling(
                f"{subject.name} gains a save towards the cure if {check.total} meets its DC"
            )
        elif check.passed:
            pools.gain(decision, subject, CURE_SAVES, 1, "Treat Poison", Heading.HEALING)
            decision.reply.say("{who} gains a save towards the cure", who=subject)
        else:
            decision.reply.say("{who} gains no save", who=subject)


def _last(decision: Decision, who: Character, recipe: Recipe, subjects: list[Actor]) -> None:
    own = f"nanotech.{recipe.base}.lasts"
    has_own = recipe.power == "moderate" and decision.ruleset.rulebook.find(own)
    seconds = decision.seconds(own if has_own else f"nanotech.power.{recipe.power}.lasts")
    seconds += recipe.count("duration") * decision.round_length
    key, notes = f"nano {recipe.base or recipe.name}", []
    modifiers: list[Modifier] = []
    if recipe.base == "attribute-increase" or recipe.count("ability") or recipe.ability:
        bonus = 1 + recipe.count("ability")
        modifiers += [Modifier(recipe.ability, bonus)] if recipe.ability else []
        key += f" {recipe.ability}" if recipe.ability else ""
        notes.append(f"+{bonus} {recipe.ability}".strip())
    if recipe.base == "flight" or recipe.count("speed"):
        notes.append(f"+{scaled(decision, recipe, 'speed', 'speed', 'feet')} ft")
    if recipe.count("material"):
        notes.append(f"{scaled(decision, recipe, 'pounds', 'material', 'pounds')} lb")
    if recipe.base == "topographical-imaging":
        bonus = decision.number("nanotech.topographical-imaging.bonus")
        modifiers += (Modifier(skill, bonus, type="map") for skill in MAPPED_SKILLS)
        notes.append(f"+{bonus} Survival, Navigate")
    elif recipe.type == "perception" and recipe.power != "major":
        senses = "one sense" if recipe.power == "minor" else "all senses"
        notes.append(f"+{decision.number(f'nanotech.power.{recipe.power}.senses')} {senses}")
    shield, note = 0, ", ".join(notes)
    if recipe.base == FORCE_FIELD:
        key, shield = FORCE_FIELD, rolls.amount(decision, _d6(decision, recipe), "Field", by=who)
    for each in subjects:
        if shield:
            _raise_field(decision, each, shield)
        begin_effect(
            decision,
            each,
            recipe.title,
            seconds,
            key=key,
            note=note,
            source=who,
            terms=Terms(tuple(modifiers)),
        )
        decision.reply.say(
            "{who}: {title}{detail}",
            who=each,
            title=(*public(recipe.title), *depends_on(who.id)),
            detail=omissible(
                figure(each, f"{note and f' ({note})'} for {decision.time_left(seconds)}")
            ),
        )


def _raise_field(decision: Decision, holder: Actor, points: int) -> None:
    if FORCE_FIELD in holder.pools:
        _drain_field(decision, holder, "replaced")
        pools.set_maximum(decision, holder, FORCE_FIELD, points, "Force Field")
        pools.gain(decision, holder, FORCE_FIELD, points, "Force Field")
    else:
        pools.open_pool(decision, holder, FORCE_FIELD, points, points, "Force Field")


def _drain_field(decision: Decision, holder: Thing, reason: str) -> None:
    if left := holder.balance(FORCE_FIELD):
        pools.post(decision, holder, FORCE_FIELD, -left, Heading.BLED, f"field {reason}")


def effect_ended(decision: Decision, holder: Thing, effect: Effect, reason: str) -> None:
    if effect.key == FORCE_FIELD:
        _drain_field(decision, holder, reason)


def absorb(decision: Decision, target: Thing, damage: Damage) -> Damage | None:
    """A force field's ablative hit points go first."""
    stopped = min(target.balance(FORCE_FIELD), damage.amount)
    if stopped <= 0:
        return damage
    collapses = stopped == target.balance(FORCE_FIELD)
    field = target.effects.get(FORCE_FIELD)
    with decision.caused_by(GM_ONLY if field and field.secret else field.source if field else ""):
        pools.post(decision, target, FORCE_FIELD, -stopped, Heading.DAMAGE, damage.reason)
        end = public(" and collapses" if collapses else "")
        decision.reply.say(
            "{who}'s field stops {stopped}{end}", who=target, stopped=stopped, end=end
        )
    if collapses:
        end_effect(decision, target, FORCE_FIELD, "collapsed")
    return damage.less(stopped) if stopped < damage.amount else None


def owns_effect(effect: Effect) -> bool:
    return bool(effect.source) and (effect.key == FORCE_FIELD or effect.key.startswith("nano "))
