"""The two rolls, paying for an effect, and preparing one."""

from dataclasses import dataclass
from typing import Annotated, TypedDict, Unpack

from tracker.core import pools
from tracker.core.checks import CheckRequest, make_check
from tracker.core.decision import Decision
from tracker.core.events.pools import Heading
from tracker.core.phrases import figure, omissible, phrase, public
from tracker.core.reply import SUCCESS, Outcome
from tracker.core.state import Actor, Character, Term
from tracker.core.stats import Stat, score
from tracker.core.status import require_able
from tracker.core.table import Table
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Count, Label
from tracker.language.commands import command
from tracker.language.names import Actors
from tracker.systems.nanotech.bonding import AHost, require_bond
from tracker.systems.nanotech.checks import CONTROL, MISHAP, NO_ACTIVATION, skill_check, summed
from tracker.systems.nanotech.composer import Composition, EffectName, Price, compose, price
from tracker.systems.nanotech.results import take_effect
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
    require_able(decision, who)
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


def control_bonus(table: Table, casting: Casting, *more: Term) -> Stat:
    who = casting.who
    prepared = any(recipe.program == casting.recipe.program for recipe in host(who).prepared)
    attuned = bool(table.trait(who, "attunement"))
    return summed(
        table,
        who,
        "control",
        Term("bab", score(table, who, "bab")),
        Term("wis", score(table, who, "wis-mod")),
        Term("attuned", attuned * table.number("nanotech.control.attuned")),
        Term("prepared", prepared * table.number("nanotech.control.prepared")),
        *more,
    )


def attempt(decision: Decision, casting: Casting) -> Outcome:
    """Make both rolls and give the outcome. Nothing is paid yet."""
    who = casting.who
    gifted = decision.trait(who, "psionic") or decision.trait(who, "brain-mutation")
    dc = decision.number(
        "nanotech.concentration.psionic-dc" if gifted else "nanotech.concentration.dc"
    )
    steps = score(decision, who, "craft-nanotech") // decision.number(
        "nanotech.concentration.craft-ranks"
    )
    craft = Term("craft", steps * decision.number("nanotech.concentration.craft-bonus"))
    woken = skill_check(decision, who, "Concentration", "concentration", dc, craft)
    if not woken.passed:
        return NO_ACTIVATION

    bonus = control_bonus(decision, casting)
    control = make_check(decision, CheckRequest(CONTROL, who, "Control", bonus, casting.price.dc))
    steps = (woken.total - dc) // decision.number("nanotech.notice.step")
    notice = decision.number("nanotech.notice.dc") + steps
    decision.reply.advise(f"Noticing the cloud is DC {notice}")
    return control.verdict


def pay(decision: Decision, casting: Casting, outcome: Outcome) -> None:
    who, title = casting.who, casting.recipe.title
    decision.emit(who, NanoEffectAttempted(title, outcome.name))
    if outcome == NO_ACTIVATION:
        return
    heading = {SUCCESS: Heading.RESULT, MISHAP: Heading.LOST}.get(outcome, Heading.WASTED)
    owed, personal = casting.price.cost, 0
    for pool in (NANOBLOCKS, NANOUNITS) if casting.blocks_first else (NANOUNITS, NANOBLOCKS):
        if paid := min(owed, who.balance(pool)):
            pools.post(decision, who, pool, -paid, heading, title)
            owed -= paid
            personal += paid * (pool == NANOUNITS)
    if outcome == MISHAP:
        most = who.pools[NANOUNITS].max
        lost = personal if most is None else min(personal, most)
        decision.emit(who, NanounitsLost(lost))
        if most is not None:
            pools.set_maximum(decision, who, NANOUNITS, most - lost, f"mishap with {title}")
        decision.reply.say("{who} loses {lost} nanounits for good", who=who, lost=lost)
        decision.reply.ask_ruling(f"{who.name}'s {title} runs wild: you decide how")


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
        decision.reply.add(figure(who, f"{casting.price}: {casting.price.working}"))
        decision.reply.hint(casting.price.working)
    outcome = attempt(decision, casting)
    pay(decision, casting, outcome)
    if outcome.passed:
        casting.happen(decision)
    if recipe.scope == "external" and decision.fight.slot_of(who.id):
        decision.reply.advise("This is the non-combat form; under fire it takes scope=combat")
    at = phrase(" at {targets}", targets=casting.targets) if casting.targets else ()
    decision.reply.conclude(
        outcome, "{who} casts {title}{at}", who=who, title=public(recipe.title), at=omissible(at)
    )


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
    outcome = SUCCESS
    if not already:
        require_able(decision, who)
        dc = price(decision, recipe).dc
        outcome = skill_check(decision, who, "Concentration", "concentration", dc).verdict
        decision.reply.say("This takes {who}'s round", who=who)
    title = omissible(figure(who, f" {recipe.title}"))
    decision.reply.conclude(outcome, "{who} prepares{title}", who=who, title=title)
    if outcome.passed:
        decision.emit(who, NanoEffectPrepared(recipe, slug(replace)))
