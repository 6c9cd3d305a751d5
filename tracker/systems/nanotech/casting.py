"""The two rolls, paying for an effect, and preparing one."""

from dataclasses import dataclass
from typing import Annotated, TypedDict, Unpack

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.events.pools import Heading
from tracker.core.reply import Grade
from tracker.core.state import Actor, Character
from tracker.core.stats import score
from tracker.core.table import Table
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Count, Label
from tracker.language.commands import command
from tracker.language.names import Actors, names_of
from tracker.systems import legacy
from tracker.systems.nanotech.bonding import AHost, require_bond
from tracker.systems.nanotech.composer import Composition, EffectName, Price, compose, price
from tracker.systems.nanotech.results import ability_modifier, take_effect
from tracker.systems.nanotech.state import (
    NANOBLOCKS,
    NANOUNITS,
    NanoEffectAttempted,
    NanoEffectPrepared,
    NanounitsLost,
    Recipe,
    host,
)
from tracker.text import counted, listing, slug

GRADES = {
    "success": Grade.SUCCESS,
    "no-activation": Grade.FAILURE,
    "failure": Grade.FAILURE,
    "mishap": Grade.DISASTER,
}


class _Aim(TypedDict, total=False):
    target: Annotated[Actors, "who it falls on; several need with=area"]
    dc: Annotated[Count, "the DC of the poison or disease being treated"]
    blocks_first: Annotated[bool, "pay from nanoblocks before the personal pool"]


class Aim(_Aim, Composition):
    pass


@dataclass(frozen=True)
class Casting:
    who: Character
    recipe: Recipe
    price: Price
    targets: list[Actor]
    blocks_first: bool
    poison_dc: int | None

    def happen(self, decision: Decision) -> None:
        take_effect(decision, self.who, self.recipe, self.targets, self.poison_dc)


def declare(decision: Decision, who: Character, effect: str, aim: Aim) -> Casting:
    """Check a cast against the rules, before any roll."""
    require_bond(who)
    targets, blocks_first = aim.pop("target", []), aim.pop("blocks_first", False)
    poison_dc = aim.pop("dc", None)
    recipe = compose(decision, effect, aim)
    if poison_dc is not None and recipe.does != "treat":
        raise Refused(f"dc= is for treat-poison. {recipe.title} has a DC of its own.")
    if recipe.scope == "internal":
        decision.require(
            all(target.id == who.id for target in targets),
            f"An internal effect reaches only {who.name}. Add scope=external or scope=combat.",
        )
    decision.require(
        len(targets) < 2 or recipe.count("area"),
        f"{recipe.title} has one target, not {len(targets)}. Add with=area to reach more.",
    )
    cost = price(decision, recipe)
    units, blocks = who.balance(NANOUNITS), who.balance(NANOBLOCKS)
    in_blocks = f" and {blocks} in nanoblocks" if blocks else ""
    decision.require(
        cost.cost <= units + blocks,
        f"{recipe.title} costs {cost.cost} nanounits, and {who.name} has {units}{in_blocks}.",
    )
    return Casting(who, recipe, cost, targets, blocks_first, poison_dc)


def control_bonuses(decision: Decision, casting: Casting) -> dict[str, int]:
    who = casting.who
    prepared = any(recipe.program == casting.recipe.program for recipe in host(who).prepared)
    return {
        "bab": score(decision, who, "bab"),
        "wis": ability_modifier(decision, who, "wis"),
        "attuned": bool(decision.trait(who, "attunement"))
        * decision.number("nanotech.control.attuned"),
        "prepared": prepared * decision.number("nanotech.control.prepared"),
    }


def attempt(decision: Decision, casting: Casting) -> str:
    """Make both rolls and give the outcome. Nothing is paid yet."""
    who = casting.who
    gifted = decision.trait(who, "psionic") or decision.trait(who, "brain-mutation")
    dc = decision.number(
        "nanotech.concentration.psionic-dc" if gifted else "nanotech.concentration.dc"
    )
    steps = score(decision, who, "craft-nanotech") // decision.number(
        "nanotech.concentration.craft-ranks"
    )
    bonuses = {
        "skill": score(decision, who, "concentration"),
        "craft": steps * decision.number("nanotech.concentration.craft-bonus"),
    }
    margin = (
        legacy.roll(decision, "1d20", "Concentration", by=who, bonuses=bonuses, dc=dc).total - dc
    )
    if margin < 0:
        return "no-activation"

    dc = casting.price.dc
    safe = dc - decision.number("nanotech.control.mishap-margin")
    bonuses = control_bonuses(decision, casting)
    total = legacy.roll(
        decision, "1d20", "Control", by=who, bonuses=bonuses, dc=dc, thresholds=[safe]
    ).total
    notice = decision.number("nanotech.notice.dc") + margin // decision.number(
        "nanotech.notice.step"
    )
    decision.reply.say(f"Noticing the cloud is DC {notice}")
    return "success" if total >= dc else "failure" if total >= safe else "mishap"


def pay(decision: Decision, casting: Casting, outcome: str) -> None:
    who, title = casting.who, casting.recipe.title
    decision.emit(who, NanoEffectAttempted(title, outcome))
    if outcome == "no-activation":
        return
    heading = {"success": Heading.RESULT, "mishap": Heading.LOST}.get(outcome, Heading.WASTED)
    owed, personal = casting.price.cost, 0
    for pool in (NANOBLOCKS, NANOUNITS) if casting.blocks_first else (NANOUNITS, NANOBLOCKS):
        if paid := min(owed, who.balance(pool)):
            pools.post(decision, who, pool, -paid, heading, title)
            owed -= paid
            personal += paid * (pool == NANOUNITS)
    if outcome == "mishap":
        most = who.pools[NANOUNITS].max
        lost = personal if most is None else min(personal, most)
        decision.emit(who, NanounitsLost(lost))
        if most is not None:
            pools.set_maximum(decision, who, NANOUNITS, most - lost, f"mishap with {title}")
        decision.reply.alert(
            f"{who.name}'s {title} runs wild: you decide how. {lost} nanounits are lost"
        )


@command(
    "cast",
    "cast Vex plasma-blast target=Raider-1 dice=12,9",
    "cast Vex scope=combat power=moderate type=destruction with=fire target=Raider-1",
    claims=["effect"],
    short=["c"],
)
def cast(decision: Decision, who: AHost, effect: EffectName = "", **aim: Unpack[Aim]) -> None:
    """Use nanotech: Concentration, then control, then the effect's own dice."""
    casting = declare(decision, who, effect, aim)
    recipe = casting.recipe
    if recipe.name != recipe.base:
        decision.reply.say(f"{casting.price}: {casting.price.working}")
        decision.reply.hint(casting.price.working)
    outcome = attempt(decision, casting)
    pay(decision, casting, outcome)
    if outcome == "success":
        casting.happen(decision)
    if recipe.scope == "external" and decision.fight.slot_of(who.id):
        decision.reply.say("This is the non-combat form; under fire it takes scope=combat")
    at = f" at {names_of(casting.targets)}" if casting.targets else ""
    legacy.conclude(decision, f"{who.name} casts {recipe.title}{at}", outcome, GRADES[outcome])


def slots(table: Table, who: Character) -> int:
    return max(score(table, who, "int-mod") * table.number("nanotech.prepared.per-int"), 1)


@command("prepare", "prepare Vex force-field", "prepare Vex flight replace=plasma-blast already")
def prepare(
    decision: Decision,
    who: AHost,
    effect: EffectName = "",
    *,
    replace: Annotated[str, Label("flight"), "the prepared effect that makes way"] = "",
    already: Annotated[bool, "no roll: it is on the sheet"] = False,
    **given: Unpack[Composition],
) -> None:
    """Preprogram an effect, for a bonus on its control roll. It takes the character's round."""
    require_bond(who)
    recipe = compose(decision, effect, given)
    held = {each.name: each for each in host(who).prepared}
    if replace and held.pop(slug(replace), None) is None:
        raise unknown("prepared effect", replace, held)
    for other in held.values():
        if other.program == recipe.program or other.name == recipe.name:
            raise Refused(f"{who.name} has {other.name} prepared already. See replace= and title=.")
    room = slots(decision, who)
    decision.require(
        len(held) < room,
        f"{who.name} holds {counted(room, 'prepared effect')} at most."
        f" Add replace= with one of: {listing(held)}.",
    )
    passed = already
    if not already:
        dc = price(decision, recipe).dc
        bonuses = {"skill": score(decision, who, "concentration")}
        passed = (
            legacy.roll(decision, "1d20", "Concentration", by=who, bonuses=bonuses, dc=dc).total
            >= dc
        )
        decision.reply.say(f"This takes {who.name}'s round")
    if legacy.pass_or_fail(decision, f"{who.name} prepares {recipe.title}", passed):
        decision.emit(who, NanoEffectPrepared(recipe, slug(replace)))
