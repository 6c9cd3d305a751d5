"""The two rolls of a cast, and paying for it."""

from typing import Annotated, TypedDict, Unpack

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, phrase, pools
from tracker.rules.gamma_world.nanotech.bonding import AHost, require_bond
from tracker.rules.gamma_world.nanotech.catalogue import EffectPrice, creates, price
from tracker.rules.gamma_world.nanotech.checks import (
    CONTROL,
    MISHAP,
    NO_ACTIVATION,
    skill_check,
    summed,
)
from tracker.rules.gamma_world.nanotech.composer import Composition, EffectName, compose_for_use
from tracker.rules.gamma_world.nanotech.harm import harm_or_heal
from tracker.rules.gamma_world.nanotech.state import (
    NANOBLOCKS,
    NANOUNITS,
    NanoEffectAttempted,
    NanounitsLost,
    Recipe,
    host,
)
from tracker.rules.gamma_world.nanotech.timed_effects import begin_lasting, remind_if_flying
from tracker.rules.gamma_world.nanotech.treatment import Treatment, treat, treatments


class _Targeting(TypedDict, total=False):
    target: Annotated[list[Actor], "who it falls on; several need with=area"]
    dc: Annotated[int, "the DC of the poison or disease being treated"]
    cures: Annotated[str, api.Label("Venom"), "which poison or disease, if there are several"]
    watchers: Annotated[list[Actor], "who rolls to notice the cloud"]
    blocks_first: Annotated[bool, "pay from nanoblocks before the personal pool"]


class CastOptions(_Targeting, Composition):
    """All the options of `cast`, in the order that help lists them."""


class Casting(api.Record):
    """A cast that the rules allow, ready to be rolled."""

    who: Character
    recipe: Recipe
    price: EffectPrice
    targets: list[Actor]
    blocks_first: bool
    treatments: list[Treatment]
    watchers: list[Actor]

    def take_effect(self, decision: Decision) -> None:
        who, recipe, reply = self.who, self.recipe, decision.reply
        subjects = [decision.fresh(each) for each in _subjects(who, recipe, self.targets)]
        match recipe.does:
            case "harm" | "heal":
                harm_or_heal(decision, who, recipe, subjects)
            case "treat":
                treat(decision, who, self.treatments)
            case "purify":
                is_made = recipe.type == "creation"
                result = "Pure water forms" if is_made else "The water is safe to drink"
                reply.add((result, *api.depends_on(who.id)))
            case "alter":
                reply.advise("; ".join(("The change is permanent", *creates(decision, recipe))))
            case _:
                begin_lasting(decision, who, recipe, subjects)


def _subjects(who: Character, recipe: Recipe, targets: list[Actor]) -> list[Actor]:
    """Its targets, or else the caster. Harm that is sent outward never falls on the caster."""
    outward = recipe.does == "harm" and recipe.scope != "internal"
    return targets if targets or outward else [who]


def declare(decision: Decision, who: Character, effect: str, options: CastOptions) -> Casting:
    """Check a cast against the rules, before any roll."""
    require_bond(who)
    decision.require_able(who)
    targets, watchers = options.pop("target", []), options.pop("watchers", [])
    dc, cures = options.pop("dc", None), options.pop("cures", "")
    blocks_first = options.pop("blocks_first", False)
    recipe = compose_for_use(decision, effect, options)
    if (dc is not None or cures) and recipe.does != "treat":
        raise Refused(f"dc= and cures= are for treat-poison. {recipe.title} has a DC of its own.")
    _require_within_reach(decision, who, recipe, targets)
    decision.require_same_place(who, watchers)
    cost = price(decision, recipe)
    units, blocks = who.balance(NANOUNITS), who.balance(NANOBLOCKS)
    if blocks_first and not blocks:
        decision.reply.no_effect("blocks-first", f"{who.name} has no nanoblocks")
    in_blocks = f" and {blocks} in nanoblocks" if blocks else ""
    decision.require(
        cost.cost <= units + blocks,
        f"{recipe.title} costs {cost.cost} nanounits, and {who.name} has {units}{in_blocks}.",
    )
    subjects = _subjects(who, recipe, targets)
    if not subjects:
        decision.reply.no_effect("Its damage", "it has no target=")
    if (recipe.raises or recipe.affected in ("ability", "drain")) and not recipe.ability:
        decision.reply.no_effect(recipe.title, "it has no ability=")
    treated = treatments(subjects, cures, dc) if recipe.does == "treat" else []
    return Casting(who, recipe, cost, targets, blocks_first, treated, watchers)


def _require_within_reach(
    decision: Decision, who: Character, recipe: Recipe, targets: list[Actor]
) -> None:
    if recipe.scope == "internal":
        decision.require(
            all(target.id == who.id for target in targets),
            f"An internal effect reaches only {who.name}. Add scope=external or scope=combat.",
        )
    # A map that is projected outside can be read by all who stand round it.
    decision.require(
        len(targets) < 2 or recipe.count("area") or recipe.base == "topographical-imaging",
        f"{recipe.title} has one target, not {len(targets)}. Add with=area to reach more.",
    )
    decision.require_same_place(who, targets)
    if recipe.does == "heal":
        for target in targets:
            dead = decision.is_dead(target)
            decision.require(not dead, f"{target.name} is dead, and cannot be healed.")


def control_bonus(table: Table, casting: Casting, *more: api.Term) -> api.Stat:
    who = casting.who
    prepared = any(recipe.covers(casting.recipe) for recipe in host(who).prepared)
    attuned = bool(table.trait(who, "attunement"))
    return summed(
        table,
        who,
        "control",
        api.Term("bab", api.score(table, who, "bab")),
        api.Term("wis", api.score(table, who, "wis-mod")),
        api.Term("attuned", attuned * table.number("nanotech.control.attuned")),
        api.Term("prepared", prepared * table.number("nanotech.control.prepared")),
        *more,
    )


def attempt(decision: Decision, casting: Casting) -> api.Outcome:
    """Make both rolls and give the outcome. Nothing is paid yet."""
    who = casting.who
    is_psionic = decision.trait(who, "psionic") or decision.trait(who, "brain-mutation")
    dc = decision.number(
        "nanotech.concentration.psionic-dc" if is_psionic else "nanotech.concentration.dc"
    )
    ranks = api.score(decision, who, "craft-nanotech")
    steps = ranks // decision.number("nanotech.concentration.craft-ranks")
    craft = api.Term("craft", steps * decision.number("nanotech.concentration.craft-bonus"))
    concentration = skill_check(decision, who, "Concentration", "concentration", dc, craft)
    if not concentration.passed:
        return NO_ACTIVATION

    bonus = control_bonus(decision, casting)
    control = api.CheckRequest(CONTROL, who, "Control", bonus, casting.price.dc).roll(decision)
    steps = (concentration.total - dc) // decision.number("nanotech.notice.step")
    notice = decision.number("nanotech.notice.dc") + steps
    decision.reply.advise(f"Noticing the cloud is DC {notice}")
    _watch(decision, casting, notice)
    return control.verdict


def _watch(decision: Decision, casting: Casting, dc: int) -> None:
    who = casting.who
    for watcher in casting.watchers:
        if watcher.id != who.id and decision.status_of(watcher).acts:
            skill = "perception" if "perception" in watcher.traits else "spot"
            rated, label = api.rating(decision, watcher, skill), phrase("{who}", who=watcher)
            request = api.CheckRequest(api.D20, watcher, "Perception", rated, dc, who, label=label)
            with decision.caused_by(who.id):
                result = api.public("notices" if request.roll(decision).passed else "misses")
                decision.reply.say("{who} {result} the cloud", who=watcher, result=result)


def pay(decision: Decision, casting: Casting, outcome: api.Outcome) -> None:
    """Pay, unless Concentration failed. What a mishap takes from the personal pool is lost."""
    who, title = casting.who, casting.recipe.title
    decision.emit(who, NanoEffectAttempted(title, outcome.name))
    if outcome == NO_ACTIVATION:
        return
    headings = {api.Outcome.SUCCESS: api.Heading.RESULT, MISHAP: api.Heading.LOST}
    heading = headings.get(outcome, api.Heading.WASTED)
    owed, personal = casting.price.cost, 0
    for pool in (NANOBLOCKS, NANOUNITS) if casting.blocks_first else (NANOUNITS, NANOBLOCKS):
        if paid := min(owed, who.balance(pool)):
            pools.post(decision, who, pool, -paid, heading, title)
            owed -= paid
            if pool == NANOUNITS:
                personal = paid
    if outcome == MISHAP:
        most = who.pools[NANOUNITS].max
        lost = personal if most is None else min(personal, most)
        decision.emit(who, NanounitsLost(lost))
        if most is not None:
            pools.set_maximum(decision, who, NANOUNITS, most - lost, f"mishap with {title}")
        decision.reply.say("{who} loses {lost} nanounits for good", who=who, lost=lost)
        decision.reply.ask_ruling(f"{who.name}'s {title} runs wild: you decide how")


@api.command(
    "cast",
    "cast Vex plasma-blast target=Raider-1 dice=12,9",
    "cast Vex scope=combat power=moderate type=destruction with=fire target=Raider-1",
    claims=["effect"],
    short=["c"],
    players=True,
)
def cast(
    decision: Decision, who: AHost, effect: EffectName = "", **options: Unpack[CastOptions]
) -> None:
    """Use nanotech: Concentration, then control, then the effect's own dice."""
    casting = declare(decision, who, effect, options)
    recipe = casting.recipe
    if recipe.name != recipe.base:
        decision.reply.add(api.figure(who, f"{casting.price}: {casting.price.working}"))
        decision.reply.hint(casting.price.working)
    outcome = attempt(decision, casting)
    pay(decision, casting, outcome)
    if outcome.passed:
        casting.take_effect(decision)
    if recipe.scope == "external" and decision.fight.slot_of(who.id):
        decision.reply.advise("This is the non-combat form; under fire it takes scope=combat")
    elif recipe.scope == "combat" and recipe.base != "flight":
        remind_if_flying(decision, who)
    at = phrase(" at {targets}", targets=casting.targets) if casting.targets else ()
    title = api.public(recipe.title)
    decision.reply.conclude(
        outcome, "{who} casts {title}{at}", who=who, title=title, at=api.omissible(at)
    )
