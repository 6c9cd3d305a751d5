"""What an effect does once it works."""

from collections.abc import Mapping

from tracker.core import pools
from tracker.core.damage import heal, hurt
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading
from tracker.core.mechanics import Damage
from tracker.core.play import Play
from tracker.core.state import Actor, Character, Effect, Thing
from tracker.core.table import Table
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
    play: Play, who: Character, recipe: Recipe, targets: list[Actor], poison_dc: int | None
) -> None:
    # Only harm that is sent outward has nobody to fall on when no target is named.
    outward = recipe.does == "harm" and recipe.scope != "internal"
    subjects: list[Actor] = targets if targets or outward else [who]
    subjects = [play.fresh(subject) for subject in subjects]
    if not subjects:
        play.say("No target= was named, so the harm is only reported")
    match recipe.does:
        case "harm" | "heal":
            _harm_or_heal(play, who, recipe, subjects)
        case "treat":
            _treat(play, who, subjects, poison_dc)
        case "purify":
            play.say("The water is safe to drink")
        case _:
            _last(play, who, recipe, subjects)


def _d6(play: Play, recipe: Recipe) -> str:
    return f"{play.number(f'nanotech.power.{recipe.power}.d6') + recipe.count('damage')}d6"


def _harm_or_heal(play: Play, who: Character, recipe: Recipe, subjects: list[Actor]) -> None:
    harms, affects = recipe.does == "harm", affected(recipe)
    if affects == "hp" or recipe.count("damage"):
        amount = play.amount(_d6(play, recipe), "Damage" if harms else "Healing", by=who)
        kinds = [kind for modifier, kind in _KINDS.items() if recipe.count(modifier)]
        kind = "plasma" if recipe.base == "plasma-blast" else next(iter(kinds), "")
        area, inside = bool(recipe.count("area")), recipe.scope == "internal"
        for subject in subjects:
            if harms:
                hurt(play, subject, Damage(amount, recipe.title, kind, area, unmitigated=inside))
            else:
                heal(play, subject, amount, recipe.title)
    if affects == "ability" or recipe.count("ability-damage"):
        dice = play.number(f"nanotech.power.{recipe.power}.d4") + recipe.count("ability-damage")
        _tally(play, recipe, subjects, "damage", play.amount(f"{dice}d4", "Ability damage", by=who))
    if affects == "drain" or recipe.count("drain"):
        _tally(play, recipe, subjects, "drain", 1 + recipe.count("drain"))
    if harms and recipe.count("radiation"):
        for subject in subjects:
            _irradiate(play, recipe, subject)


def _tally(play: Play, recipe: Recipe, subjects: list[Actor], what: str, amount: int) -> None:
    """Ability damage and drain are counted in pools such as `str-damage`."""
    pool = f"{recipe.ability or 'ability'}-{what}"
    play.say(f"{amount} {pool.replace('-', ' ')} {'dealt' if recipe.does == 'harm' else 'healed'}")
    for subject in subjects:
        if recipe.does == "harm":
            if pool not in subject.pools:
                pools.open_pool(play, subject, pool, 0, None)
            pools.gain(play, subject, pool, amount, recipe.title, Heading.DAMAGE)
        elif healed := min(amount, subject.balance(pool)):
            pools.post(play, subject, pool, -healed, Heading.HEALING, recipe.title)


def _irradiate(play: Play, recipe: Recipe, subject: Actor) -> None:
    severity = ""
    if recipe.power == "major":
        severity = f", at +{play.number('nanotech.radiation.major-bonus')} for minor or major"
    intensity = f"intensity {recipe.count('radiation')}{severity}"
    if recipe.base != "induce-mutation":
        play.alert(f"{subject.name} has radiation poisoning, and may mutate ({intensity})")
        return
    dc = play.number("nanotech.induce-mutation.dc")
    bonuses = {"fortitude": play.score(subject, "fortitude")}
    if play.roll("1d20", "Fortitude", by=subject, bonuses=bonuses, dc=dc).total < dc:
        play.alert(f"{subject.name} mutates: roll for which ({intensity})")
    else:
        play.say(f"{subject.name} does not mutate")


def _treat(play: Play, who: Character, subjects: list[Actor], dc: int | None) -> None:
    bonuses = {"skill": play.score(who, "treat-injury")}
    total = play.roll("1d20", "Treat Injury", by=who, bonuses=bonuses, dc=dc).total
    for subject in subjects:
        if dc is None:
            play.alert(f"{subject.name} gains a save towards the cure if {total} meets its DC")
        elif total >= dc:
            pools.gain(play, subject, CURE_SAVES, 1, "Treat Poison", Heading.HEALING)
            play.say(f"{subject.name} gains a save towards the cure")
        else:
            play.say(f"{subject.name} gains no save")


def _last(play: Play, who: Character, recipe: Recipe, subjects: list[Actor]) -> None:
    own = f"nanotech.{recipe.base}.lasts"
    has_own = recipe.power == "moderate" and play.game.rulebook.find(own)
    seconds = play.seconds(own if has_own else f"nanotech.power.{recipe.power}.lasts")
    seconds += recipe.count("duration") * play.round_length
    key, notes = f"nano {recipe.base or recipe.name}", []
    data: dict[str, int | str] = {}
    if recipe.base == "attribute-increase" or recipe.count("ability") or recipe.ability:
        bonus = 1 + recipe.count("ability")
        data = {"raises": recipe.ability, "by": bonus}
        key += f" {recipe.ability}" if recipe.ability else ""
        notes.append(f"+{bonus} {recipe.ability}".strip())
    if recipe.base == "flight" or recipe.count("speed"):
        notes.append(f"+{scaled(play, recipe, 'speed', 'speed', 'feet')} ft")
    if recipe.count("material"):
        notes.append(f"{scaled(play, recipe, 'pounds', 'material', 'pounds')} lb")
    if recipe.base == "topographical-imaging":
        data = {"maps": play.number("nanotech.topographical-imaging.bonus")}
        notes.append(f"+{data['maps']} Survival, Navigate")
    elif recipe.type == "perception" and recipe.power != "major":
        senses = "one sense" if recipe.power == "minor" else "all senses"
        notes.append(f"+{play.number(f'nanotech.power.{recipe.power}.senses')} {senses}")
    shield, note = 0, ", ".join(notes)
    if recipe.base == FORCE_FIELD:
        key, shield = FORCE_FIELD, play.amount(_d6(play, recipe), "Field", by=who)
    for each in subjects:
        if shield:
            _raise_field(play, each, shield)
        begin_effect(play, each, recipe.title, seconds, key=key, note=note, source=who, data=data)
        play.say(
            f"{each.name}: {recipe.title}{note and f' ({note})'} for {play.time_left(seconds)}"
        )


def _raise_field(play: Play, holder: Actor, points: int) -> None:
    if FORCE_FIELD in holder.pools:
        _drain_field(play, holder, "replaced")
        pools.set_maximum(play, holder, FORCE_FIELD, points, "Force Field")
        pools.gain(play, holder, FORCE_FIELD, points, "Force Field")
    else:
        pools.open_pool(play, holder, FORCE_FIELD, points, points, "Force Field")


def _drain_field(play: Play, holder: Thing, reason: str) -> None:
    if left := holder.balance(FORCE_FIELD):
        pools.post(play, holder, FORCE_FIELD, -left, Heading.BLED, f"field {reason}")


def effect_ended(play: Play, holder: Thing, effect: Effect, reason: str) -> None:
    if effect.key == FORCE_FIELD:
        _drain_field(play, holder, reason)


def absorb(play: Play, target: Thing, damage: Damage) -> Damage | None:
    """A force field's ablative hit points go first."""
    stopped = min(target.balance(FORCE_FIELD), damage.amount)
    if stopped <= 0 or damage.unmitigated:
        return damage
    pools.post(play, target, FORCE_FIELD, -stopped, Heading.DAMAGE, damage.reason)
    collapses = stopped == target.balance(FORCE_FIELD)
    play.say(f"{target.name}'s field stops {stopped}{' and collapses' if collapses else ''}")
    if collapses:
        end_effect(play, target, FORCE_FIELD, "collapsed")
    return damage.less(stopped) if stopped < damage.amount else None


def raised(thing: Thing) -> dict[str, int]:
    """How much each named ability is raised by just now."""
    totals: dict[str, int] = {}
    for effect in thing.effects.values():
        if ability := str(effect.data.get("raises", "")):
            totals[ability] = totals.get(ability, 0) + int(effect.data["by"])
    return totals


def ability_modifier(table: Table, who: Thing, ability: str) -> int:
    """The sheet's modifier, with any increase. A score that the sheet lacks is taken to be even."""
    score = who.traits.get(ability)
    odd = score % 2 if isinstance(score, int) else 0
    return table.score(who, f"{ability}-mod") + (odd + raised(who).get(ability, 0)) // 2


def check_bonuses(play: Play, who: Thing, check: str) -> Mapping[str, int]:
    maps = [int(effect.data["maps"]) for effect in who.effects.values() if "maps" in effect.data]
    return {"map": max(maps)} if maps and check in ("survival", "navigate") else {}
