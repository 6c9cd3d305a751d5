"""Wounds and conditions from turn to turn, and resisting them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from tracker.core import pools
from tracker.core.effects import begin_effect, effects_named, end_effect
from tracker.core.events.pools import Heading
from tracker.core.mechanics import Routine
from tracker.core.play import Play
from tracker.core.state import Actor, Character, Effect, Thing
from tracker.core.table import Table
from tracker.errors import Refused, unknown
from tracker.language.commands import command
from tracker.language.kinds import Label, Modifier
from tracker.language.names import AnActor, AnEffect
from tracker.systems.nanomancy import actions
from tracker.systems.nanomancy.gifts import check_bonuses, field_of
from tracker.systems.nanomancy.state import STRESS, WOUNDS
from tracker.text import counted, fold, quote


def heal_wounds(play: Play, target: Thing, count: int, grades: Sequence[str], reason: str) -> None:
    """Heal up to `count` wounds of the given grades, the worst first."""
    healed = []
    for grade in grades:
        if number := min(count, play.fresh(target).balance(grade)):
            pools.post(play, target, grade, -number, Heading.HEALING, reason)
            healed.append(counted(number, grade[:-1].replace("-", " ")))
            count -= number
    play.say(f"{reason}: {target.name} heals {' and '.join(healed) or 'nothing'}")


def bleeding(thing: Thing) -> int:
    found = effects_named(thing, "Bleeding")
    return max((int(effect.data.get("bleeding", 1)) for effect in found), default=0)


def make_bleed(play: Play, target: Actor, rating: int, source: Character) -> None:
    if rating := max(rating, bleeding(play.fresh(target))):
        data = {"bleeding": rating}
        begin_effect(play, target, "Bleeding", note=str(rating), source=source, data=data)
        play.say(f"{target.name} is Bleeding ({rating})")


def _mend(effect: Effect, play: Play, who: Thing, times: int = 1) -> None:
    grades = WOUNDS[1:] if effect.data["moderate"] else WOUNDS[2:]
    heal_wounds(play, who, int(effect.data["heals"]), grades, effect.name)


def _terrify(effect: Effect, play: Play, who: Thing, times: int = 1) -> None:
    play.say(f"{who.name} gains {effect.data['stresses']} stress from hallucinations")
    pools.gain(play, who, STRESS, int(effect.data["stresses"]), "hallucinations", Heading.DAMAGE)


def turn_began(play: Play, who: Actor) -> None:
    actions.refresh(play, who)
    # A cloud that ran out as this very turn began still owes its last round.
    last_round = [
        effect
        for effect in (play.before.get(who.id, Actor) or who).effects.values()
        if effect.ends and (effect.ends.at, effect.ends.rank) == (play.now, play.fight.turn)
    ]
    for effect in (*who.effects.values(), *last_round):
        if "heals" in effect.data:
            _mend(effect, play, who)
    for effect in who.effects.values():
        if "puppet" in effect.data and (master := play.get(effect.source, Actor)):
            play.alert(f"{master.name} may direct {who.name}'s turn: react {quote(master.name)}")
    if bleeding(who):
        play.alert(f"{who.name} is Bleeding ({bleeding(who)})")


def turn_ended(play: Play, who: Actor) -> None:
    for effect in who.effects.values():
        if "stresses" in effect.data:
            _terrify(effect, play, who)
        if "resist-dc" in effect.data:
            play.alert(
                f"{who.name} may try {effect.data['checks']}, DC {effect.data['resist-dc']}:"
                f" resist {quote(who.name)} {quote(effect.name)}"
            )


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    """Outside a fight, each round on the clock stands in for a turn."""
    for effect in who.effects.values():
        for sign, deed, fire in (("heals", "heals", _mend), ("stresses", "gains stress", _terrify)):
            if sign in effect.data and not table.fight.slot_of(who.id):
                key, label = f"{sign}:{effect.key}", f"{who.name} {deed} ({effect.name})"
                yield Routine(key, table.round_length, label, partial(fire, effect))


@command("resist", "resist Raider-3 Immobile bonus=2")
def resist(
    play: Play,
    who: AnActor,
    condition: AnEffect,
    *,
    bonus: Annotated[Modifier, "their skill"] = 0,
    check: Annotated[str, Label("endurance"), "the skill, if not the best one for them"] = "",
    dc: Annotated[Modifier | None, "for a condition that has none of its own"] = None,
) -> None:
    """A d12 check to end a condition early."""
    found = effects_named(who, condition)
    if not found:
        known = (effect.name for effect in who.effects.values())
        raise unknown(f"condition on {who.name} called", condition, known)
    effect = next((each for each in found if "resist-dc" in each.data), found[0])
    if dc is None:
        if "resist-dc" not in effect.data:
            raise Refused(f"{effect.name} has no DC of its own. Add dc=N, or use clear.")
        dc = int(effect.data["resist-dc"])
    checks = [fold(check)] if check else fold(str(effect.data.get("checks", ""))).split(" or ")
    if field_of(who) == "physic":
        physical = map(fold, str(play.rule("nanomancy.physic.conditions")).split(","))
        checks += ["condition"] if fold(effect.name) in physical else []
    bonuses = {"bonus": bonus}
    for each in checks:
        bonuses |= check_bonuses(play, who, each)
    total = play.roll("1d12", "Resist", by=who, bonuses=bonuses, dc=dc).total
    if play.pass_or_fail(f"{who.name} resists {effect.name}", total >= dc):
        end_effect(play, who, effect.key, "resisted")
