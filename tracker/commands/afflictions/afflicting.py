"""Poisons and diseases. The clock rolls their saves, and enough in a row are the cure."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tracker.commands.afflictions.state import Affliction, AfflictionChanged, afflictions
from tracker.commands.combat.checks import request_for
from tracker.commands.effects.saves import make_save, save_against
from tracker.engine.checks.attacks import AskedCheck
from tracker.engine.checks.damage_rolls import split_by_kind
from tracker.engine.checks.totals import TotalMechanic
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Row
from tracker.engine.declarations.scheduled import Routine
from tracker.engine.replies.phrases import phrase, public
from tracker.engine.state.durations import DAY, span
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Actor, Thing
from tracker.engine.time.effects import begin_effect
from tracker.errors import Refused
from tracker.language.arguments.basic import KindOfDamage, Label, Number
from tracker.language.arguments.dice import Duration
from tracker.language.arguments.stats import CheckedStat, Total
from tracker.language.attack_arguments import DiceText
from tracker.language.declarations.commands import command
from tracker.structs import replace
from tracker.text import counted, slug

_KEY = "affliction:"


class AfflictionName(Label):
    free_text = True


@command(
    "afflict",
    "afflict Vex Venom dc=14 saves=2 every=1r damage=1d2 ability=str",
    "afflict Vex Fever dc=12 kind=disease check=will",
    tasks="poison, disease, venom, radiation",
)
def afflict(
    decision: Decision,
    who: list[Actor],
    name: Annotated[str, AfflictionName("Venom", "Fever", single=True)],
    *,
    dc: Annotated[int | None, "of its saves, as for check"] = None,
    bonus: Annotated[Total, "any modifier to its saves"] = 0,
    saves: Annotated[int, Number(least=1), "how many in a row cure it"] = 1,
    every: Annotated[Duration | None, "the time between saves, if not a day"] = None,
    damage: Annotated[DiceText, "what each failed save deals"] = "",
    ability: Annotated[str, Label("con", "str", "hp"), "what that comes off: con, else hp"] = "",
    kind: Annotated[KindOfDamage, "what it is, for immune=: poison or disease"] = "",
    check: Annotated[CheckedStat, "the stat that saves, if not the game's own"] = "",
) -> None:
    """Give someone a poison or disease. Its saves are rolled as the clock runs.

    One who is immune to its kind or to a word of its name, or has con=none, is passed over.
    """
    if every == 0:
        raise Refused("every= is at least 1s.")
    if ability and not damage:
        decision.reply.advise(f"With no damage=, a failed save takes nothing from {ability}")
    immunities = {each.id: Affliction.immunity(decision, each, name, kind) for each in who}
    spared = {id: why for id, why in immunities.items() if why}
    decision.require(len(spared) < len(who), " ".join(f"{why}." for why in spared.values()))
    stat = check or str(decision.rule("affliction.save"))
    affliction = Affliction(
        dc, saves, every or DAY, damage, _lowered(decision, ability), stat=stat, bonus=bonus
    )
    afflicted = [each for each in who if each.id not in spared or decision.forced]
    for each in who:
        if each not in afflicted:
            decision.reply.advise(f"{spared[each.id]}, and is passed over")
            continue
        request = request_for(decision, AskedCheck(each, stat, dc=dc))
        if dc is None and isinstance(request.mechanic, TotalMechanic):
            raise Refused(f"{name} needs the DC of its saves. Add dc=15.")
        if old := each.effects.get(_KEY + slug(name)):
            decision.reply.say("This replaces {who}'s {old}", who=each, old=old)
        begin_affliction(decision, each, name, affliction)
        if not kind and (maybe := decision.ruleset.immunity_among(each, "poison", "disease")):
            decision.reply.advise(f"{each.name} is immune to {maybe}. For one, add kind={maybe}")
    if kind and not spared:
        decision.reply.no_effect(f"kind={kind}", "nobody named is immune to it")
    dice = split_by_kind(decision, damage, who)
    decision.reply.headline("{who}: {name}", who=afflicted, name=public(name))
    cure = f"cured by {counted(saves, 'save')} in a row"
    save = f"{stat.capitalize()}{f' {bonus:+}' if bonus else ''}{'' if dc is None else f' DC {dc}'}"
    decision.reply.advise(f"{save} every {span(affliction.every)}; {cure}")
    if damage and not affliction.ability and not any(each.kind for each in dice):
        decision.reply.advise(f"Each failure deals {damage} damage, past any armour")


def _lowered(table: Table, ability: str) -> str:
    """The kind of damage that lowers this ability, or Con by default; empty for hit points."""
    scores = [k.name for k in table.ruleset.damage_kinds.values() if not k.meets_armour]
    name = table.ruleset.kind_named(ability or ("con" if "con" in scores else "hp"))
    if name not in (*scores, "hp"):
        raise Refused.unknown("ability", ability, (*scores, "hp"))
    return "" if name == "hp" else name


def begin_affliction(
    decision: Decision, who: Actor, name: str, new: Affliction, source: Thing | None = None
) -> None:
    """Begin an affliction. A second dose from a `source` restarts the count, at the higher DC."""
    key = _KEY + slug(name)
    if source and (old := afflictions(decision.fresh(who)).get(key)):
        new = replace(new, dc=max(old.dc or 0, new.dc or 0))
    begin_effect(decision, who, name, key=key, source=source)
    decision.emit(who, AfflictionChanged(key, new))


def owns_effect(effect: Effect) -> bool:
    return effect.key.startswith(_KEY)


def effect_ended(decision: Decision, holder: Thing, effect: Effect, reason: str) -> None:
    if effect.key in afflictions(holder):
        decision.emit(holder, AfflictionChanged(effect.key))


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    for key, affliction in afflictions(who).items():
        if isinstance(who, Actor) and key in who.effects and not table.is_dead(who):
            name = who.effects[key]
            label = phrase("{who} saves against {name}", who=who, name=name)
            yield Routine(key, affliction.every, label, partial(_save, key))


def _save(key: str, decision: Decision, who: Actor, times: int) -> None:
    effect = who.effects[key]
    with decision.caused_by(effect.cause):
        make_save(decision, save_against(decision, who, effect), effect)


def saves_made(table: Table, who: Thing) -> Iterator[Row]:
    for key, each in afflictions(who).items():
        yield who.effects[key].name, f"{each.made} of {each.needed} saves made"
