"""Ability scores, and all that a sheet works out from them."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Actor, Refused, Table, Thing
from tracker.rules.gamma_world.defences import read_reduction, read_resistance
from tracker.rules.gamma_world.nanotech.abilities import ABILITIES, LOSSES

AVERAGE_SCORE = 10

SKILLS_BY_ABILITY = {
    "str": "climb jump swim",
    "dex": "balance drive escape-artist hide move-silently pilot ride sleight-of-hand tumble",
    "con": "concentration",
    "int": "computer-use craft-* decipher-script demolitions disable-device forgery investigate"
    " knowledge-* navigate repair research search",
    "wis": "gamble listen profession-* sense-motive spot survival treat-injury",
    "cha": "bluff diplomacy disguise gather-information handle-animal intimidate perform-*",
}
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
_SCORE, _DEFENSE = api.Form(least=0, signed=False), api.Form(signed=False)


def _implied_score(who: Thing, ability: str) -> int:
    """For a sheet that lacks the score: the even one that has its modifier."""
    modifier = who.traits.get(f"{ability}-mod")
    return AVERAGE_SCORE + 2 * modifier if isinstance(modifier, int) else AVERAGE_SCORE


def _score_formula(ability: str, table: Table, who: Thing) -> str:
    return str(_implied_score(who, ability))


def scores_at_zero(who: Thing) -> list[str]:
    """The abilities of which nothing is left, after damage, drain and effects.

    The resolver asks this for its modifiers, so this cannot ask the resolver.
    """
    changes, found = _changes_to_scores(who), []
    for ability in ABILITIES:
        written, change = who.traits.get(ability), changes.get(ability, 0)
        if written is None and change:
            written = _implied_score(who, ability)
        # A stored sheet may have con=0 for a creature that has no Constitution.
        if isinstance(written, int) and written + change <= 0 and (written or ability != "con"):
            found.append(ability)
    return found


def _changes_to_scores(who: Thing) -> dict[str, int]:
    """Of the modifiers of one type, only the best and the worst count."""
    if not who.effects and LOSSES.keys().isdisjoint(who.pools):
        return {}
    counted: dict[tuple[str, object], int] = {}
    for effect in who.effects.values():
        for each in effect.terms.modifiers:
            if each.stat in ABILITIES and isinstance(each.amount, int):
                key = each.stat, (each.type, each.amount > 0) if each.type else (effect.name, each)
                counted[key] = max(counted.get(key, 0), each.amount, key=abs)
    for pool in who.pools.keys() & LOSSES.keys():
        counted[LOSSES[pool], pool] = -who.balance(pool)
    changes: dict[str, int] = {}
    for (ability, _), amount in counted.items():
        changes[ability] = changes.get(ability, 0) + amount
    return changes


def _read_score(text: str) -> api.Printed | None:
    """For a stat that a creature may lack altogether."""
    return api.Printed("none", None) if api.is_blank(text) else None


def _read_constitution(text: str) -> api.Printed | None:
    if api.as_number(text) == 0:
        raise Refused("For a creature with no Con, write con=none. To kill, use hurt WHO N con.")
    return _read_score(text)


def _abilities() -> Iterator[api.StatRule]:
    for ability, skills in SKILLS_BY_ABILITY.items():
        modifier = f"{ability}-mod"
        yield api.StatRule(
            ability,
            partial(_score_formula, ability),
            rolled_as=f"@{modifier}",
            form=_SCORE,
            printed=_read_constitution if ability == "con" else _read_score,
        )
        yield api.StatRule(modifier, f"(@{ability}-{AVERAGE_SCORE})/2", derived=True)
        for skill in skills.split():
            yield api.StatRule(skill, f"@{modifier}", ("skills", f"{ability}-skills"))


def _defense(table: Table, who: Thing) -> str:
    return f"{table.number('gamma-world.defense.base')}+@dex-mod"


def _written_dex_modifier(who: Thing) -> int:
    dex, modifier = who.traits.get("dex"), who.traits.get("dex-mod")
    if isinstance(modifier, int):
        return modifier
    return (dex - AVERAGE_SCORE) // 2 if isinstance(dex, int) else 0


def _class_and_gear(table: Table, who: Thing) -> str:
    """What the sheet's Defense has beyond its base and Dexterity."""
    if not isinstance(defense := who.traits.get("defense"), int):
        return "0"
    return str(defense - table.number("gamma-world.defense.base") - _written_dex_modifier(who))


def _flat_footed_loss(table: Table, who: Thing) -> str:
    """The Dexterity bonus, or as much as the sheet's own `flat-footed` is below its Defense."""
    defense, flat_footed = who.traits.get("defense"), who.traits.get("flat-footed")
    if not (isinstance(defense, int) and isinstance(flat_footed, int)):
        return "@dex-bonus"
    beyond_dex = defense - flat_footed - max(_written_dex_modifier(who), 0)
    return f"{{@dex-bonus{beyond_dex:+},0}}kh1" if defense > flat_footed else "0"


def _grapple(table: Table, who: Thing) -> str:
    size = str(who.traits.get("size", "medium")).lower().removesuffix("-size")
    if size not in SIZES:
        table.defaults[f"{who.name}'s size modifier"], size = 0, "medium"
    steps = SIZES.index(size) - SIZES.index("medium")
    bonus = steps * table.number("gamma-world.grapple.size")
    return f"@bab+@str-mod{bonus:+}[size]" if steps else "@bab+@str-mod"


STATS = (
    *_abilities(),
    # This one is ranks, since nanotech's rules count them.
    api.StatRule("craft-nanotech", groups=("skills", "int-skills")),
    api.StatRule("fortitude", "@con-mod", ("saves",), short=("fort",)),
    api.StatRule("reflex", "@dex-mod", ("saves",), short=("ref",)),
    api.StatRule("will", "@wis-mod", ("saves",)),
    api.StatRule("initiative", "@dex-mod", short=("init",), derived=True),
    api.StatRule("bab", printed=api.read_attacks),
    api.StatRule("melee-attack", "@bab+@str-mod", ("attack",), printed=api.read_attacks),
    api.StatRule("ranged-attack", "@bab+@dex-mod", ("attack",), printed=api.read_attacks),
    api.StatRule("attack", groups=("attack",), printed=api.read_attacks),
    api.StatRule("grapple", _grapple, ("attack",), derived=True),
    api.StatRule("melee-damage", "@str-mod"),
    api.StatRule("defense", _defense, short=("ac", "def", "defence"), on=Actor, form=_DEFENSE),
    api.StatRule("touch", on=Actor, form=_DEFENSE),
    api.StatRule("flat-footed", on=Actor, form=_DEFENSE),
    # The parts of Defense that conditions take away.
    api.StatRule("dex-bonus", "{@dex-mod,0}kh1", derived=True),
    api.StatRule("flat-footed-loss", _flat_footed_loss, derived=True),
    api.StatRule("class-and-gear", _class_and_gear, derived=True),
    api.StatRule(
        "massive-threshold", "@con", short=("mas",), derived=True, form=_SCORE, printed=_read_score
    ),
    api.StatRule("dr", on=Actor, form=api.Form(least=0), printed=read_reduction),
    api.StatRule("resist-*", on=Actor, printed=read_resistance),
)
