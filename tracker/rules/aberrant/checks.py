"""A check: attribute + ability in d10s, and the attribute's Mega dice."""

from tracker import api
from tracker.api import Decision, Refused, pools, replace
from tracker.rules.aberrant.gadgets.benefits import remind_of_surcharge
from tracker.rules.aberrant.health import WOUNDS
from tracker.rules.aberrant.nova.dice_pool import DicePool, dots_of, harder, mega_dice
from tracker.rules.aberrant.nova.state import WILLPOWER
from tracker.rules.aberrant.sheet import ATTRIBUTE_OF, ATTRIBUTES


def check(decision: Decision, asked: api.AskedCheck) -> api.CheckRequest:
    """`dc=` is all the successes needed. The N of an effect's `save=STAT:N` is a difficulty."""
    if asked.dc is not None and asked.difficulty is not None:
        raise Refused("dc= is the successes needed, and difficulty= those past one. Give one.")
    difficulty = asked.difficulty or 0
    if asked.dc is not None:
        difficulty = asked.dc if asked.from_effect else asked.dc - 1
    if attribute := ATTRIBUTE_OF.get(asked.stat):
        decision.reply.advise(
            f"That is the ability alone. Its usual pool: {attribute}+{asked.stat}"
        )
    return harder(decision, from_sheet(decision, asked), difficulty, "difficulty")


def from_sheet(
    decision: Decision, asked: api.AskedCheck, *, as_skill: bool = True
) -> api.CheckRequest:
    """The pool that the sheet gives for a check or an attack, before any difficulty."""
    who = asked.who
    names = [decision.ruleset.full_name(name) for name in api.stats_in(asked.stat)]
    attributes = {name for name in names if name in ATTRIBUTES}
    abilities = {n for n in names if n not in (*ATTRIBUTES, "quantum") and not who.is_counter(n)}
    also = (*asked.also, "skills") if abilities else asked.also
    dice = api.rating(
        decision, who, asked.stat, also=also, bonuses=asked.bonuses, as_skill=as_skill
    )
    unhurt = replace(dice, modifiers=tuple(t for t in dice.modifiers if t.label != WOUNDS))
    if names == [WILLPOWER] and unhurt != dice and not decision.rule("aberrant.wounds.willpower"):
        dice = unhurt
    pool = DicePool(
        mega=mega_dice(decision, who, attributes),
        ability=max((dots_of(decision, who, name) for name in abilities), default=None),
    )
    remind_of_surcharge(decision, who, names)
    if asked.pool:
        pool = replace(pool, automatic=_spend_willpower(decision, asked))
    return api.CheckRequest(pool, who, asked.purpose, dice)


def _spend_willpower(decision: Decision, asked: api.AskedCheck) -> int:
    if asked.pool != WILLPOWER:
        raise Refused("Only pool=willpower is spent on a roll. A power's quantum is cost=N.")
    pools.spend(decision, asked.who, WILLPOWER, 1, "an automatic success")
    return decision.number("aberrant.willpower.successes")
