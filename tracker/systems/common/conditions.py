"""What effects do: their terms, the lines that they run each turn, and the saves that end them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from tracker.core.attacks import AskedCheck, total_check
from tracker.core.checks import CheckRequest, make_check
from tracker.core.decision import Decision
from tracker.core.effects import effect_name, effects_named, end_effect
from tracker.core.events.story import ConditionDefined
from tracker.core.events.things import SaveFellDue
from tracker.core.hooks import Need, Routine
from tracker.core.phrases import phrase
from tracker.core.state import Actor, Effect, Term, Terms, Thing
from tracker.core.stats import SAVES
from tracker.core.status import status_of
from tracker.core.table import Table
from tracker.core.terms import LINE_KEYS, condition, condition_names, read_terms, spelled_terms
from tracker.errors import Refused
from tracker.language.argument_types import ArgumentType, Earlier, Label, Suggestion
from tracker.language.commands import Mode, command
from tracker.language.inner_lines import run_triggered
from tracker.language.names import AnActor
from tracker.language.registry import registry_of
from tracker.language.script_checks import check_script
from tracker.language.sheet_types import CheckedStat, Total, term_types
from tracker.language.systems import Save
from tracker.language.words import Word
from tracker.record import replace
from tracker.systems.common.checks import request_for
from tracker.text import counted, quote, slip_for, slug

TermPair = Annotated[tuple[str, str], term_types(), "STAT=±N, turn-start=, turn-end=, save="]
NoActions = Annotated[bool, "the bearer cannot act"]


def checked_terms(decision: Decision, pairs: Iterable[tuple[str, str]], no_actions: bool) -> Terms:
    """Terms as typed, with their slips and their lines refused now and not in mid-fight."""
    terms = read_terms(decision.ruleset, pairs, no_actions=no_actions)
    known = [key.name for key in term_types().known(decision, {})] if terms.modifiers else []
    for modifier in terms.modifiers:
        name = modifier.stat
        if any(name.removesuffix(".max") in each.pools for each in decision.things(Actor)):
            raise Refused(f"{name} is a pool, which no effect modifies. Use temp, gain or set.")
        if name not in known and (meant := slip_for(name, [*known, "until"])):
            decision.require(False, f"No stat {name}. Did you mean {meant}?")
    for line in filter(None, (getattr(terms, field) for field in LINE_KEYS.values())):
        check_script(decision, line, ["who"])
    return terms


@command(
    "condition", "condition Rattled rolls=-2 defense=-1", "condition Dizzy no-actions save=will:15"
)
def define_condition(
    decision: Decision,
    name: Annotated[str, Label("Rattled", single=True)],
    *terms: TermPair,
    no_actions: NoActions = False,
) -> None:
    """Define a condition once. Each later effect of that name then carries its terms."""
    if not (terms or no_actions):
        raise Refused(f"What does it do? Write: condition {quote(name)} attack=-2. See: conditions")
    read = checked_terms(decision, terms, no_actions)
    decision.emit(decision.house_rules, ConditionDefined(slug(name), read))
    decision.reply.answer(f"{name} means: {spelled_terms(read)}")


@command("conditions", "conditions", mode=Mode.LOOK)
def conditions(decision: Decision) -> None:
    """List the game's conditions and your own."""
    table = decision.before
    found = {name: spelled_terms(condition(table, name)) for name in condition_names(table)}
    decision.reply.value = found
    decision.reply.answer(counted(len(found), "condition"))
    for name, terms in found.items():
        decision.reply.advise(f"{name}: {terms or 'no numbers'}")


class EffectWithSave(ArgumentType):
    about = "an effect that a save ends"

    def read(self, word: Word, decision: Decision) -> Effect:
        who = decision.inputs.rollers[0]
        found = effects_named(who, word.text)
        if not found:
            known = ", ".join(quote(e.name) for e in who.effects.values() if e.terms.save)
            raise Refused(f"{who.name} has no save against {word.text}. Due: {known or 'none'}.")
        assert isinstance(who, Actor)
        effect = max(found, key=lambda e: (e.save_due, bool(_save_against(decision, who, e).stats)))
        decision.secret |= effect.secret
        return effect

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        effects = earlier["who"].effects.values() if "who" in earlier else ()
        for each in sorted(effects, key=lambda effect: not effect.terms.save):
            yield Suggestion(quote(each.name), spelled_terms(each.terms))


def _save_against(table: Table, who: Actor, effect: Effect) -> Save:
    stats, dc = effect.terms.save or ("", None)
    save = Save(tuple(filter(None, stats.split(" or "))), dc, (SAVES,))
    for system in registry_of(table).chapters:
        save = system.save_against(table, who, effect, save) if system.save_against else save
    return save


def _best_request(decision: Decision, who: Actor, save: Save, bonus: int | None) -> CheckRequest:
    """The check of the best stat. Only that one is reported, if the sheet lacks it."""
    found, lacking = [], decision.defaults
    for stat in save.stats or ("0",):
        decision.defaults = dict(lacking)
        asked = AskedCheck(
            who, stat, "Save", save.dc, bonus=bonus or 0, also=save.also, from_effect=True
        )
        if save.mechanic is None:
            request = request_for(decision, asked)
        else:
            request = total_check(save.mechanic, decision, asked)
            if bonus is not None:
                request = replace(request, stat=replace(request.stat, base=Term("", 0)))
                decision.defaults = dict(lacking)
        found.append((request, decision.defaults))
    request, decision.defaults = max(
        found, key=lambda pair: (pair[0].stat.value, not pair[0].stat.defaulted)
    )
    return request


@command(
    "resist",
    "resist Vex Burning",
    "resist Raider-3 Immobile check=athletics",
    claims=["who", "name"],
)
def resist(
    decision: Decision,
    who: AnActor,
    name: Annotated[Effect, EffectWithSave()],
    *,
    bonus: Annotated[Total | None, "any modifier; against nanomancy, their whole skill"] = None,
    check: Annotated[CheckedStat, "the stat, if not the effect's own"] = "",
    dc: Annotated[Total | None, "if not the effect's own"] = None,
) -> None:
    """Roll the save that ends an effect. Of save="will or reflex:15", the better is rolled."""
    effect, save = name, _save_against(decision, who, name)
    if not (save.stats or check or dc is not None):
        raise Refused(f"{who.name} has no save against {effect.name}. Add dc=N, or use clear.")
    save = replace(save, stats=(check,) if check else save.stats, dc=save.dc if dc is None else dc)
    made = make_check(decision, _best_request(decision, who, save, bonus))
    if made.outcome is None:
        raise Refused(f"{effect.name} has no DC. Add dc=N, or use clear.")
    if made.passed or effect.terms.on_failure:
        end_effect(decision, who, effect.key, "resisted" if made.passed else "suffered")
    elif effect.save_due:
        decision.emit(who, SaveFellDue(effect.key, due=False))
    if not made.passed:
        _run(decision, who, effect, effect.terms.on_failure)
    decision.reply.conclude(
        made.outcome, "{who} resists {effect}", who=who, effect=effect_name(effect)
    )


def _run(decision: Decision, holder: Thing, effect: Effect, line: str) -> None:
    if line:
        label = effect_name(effect)
        run_triggered(decision, line, label, who=holder, cause=effect.source, secret=effect.secret)


def _in_force(decision: Decision, holder: Thing) -> Iterator[Effect]:
    """Its effects, leaving out any that an earlier one's line has just ended."""
    for key in holder.effects:
        if (now := decision.get(holder.id, Thing)) and key in now.effects:
            yield now.effects[key]


def turn_began(decision: Decision, holder: Thing) -> None:
    for effect in _in_force(decision, holder):
        _run(decision, holder, effect, effect.terms.turn_start)


def turn_ended(decision: Decision, holder: Thing) -> None:
    for effect in _in_force(decision, holder):
        _end_of_turn(decision, holder, effect)


def _end_of_turn(decision: Decision, holder: Thing, effect: Effect) -> None:
    _run(decision, holder, effect, effect.terms.turn_end)
    now = decision.get(holder.id, Thing)
    if now and effect.key in now.effects and effect.terms.save and not effect.save_due:
        decision.emit(now, SaveFellDue(effect.key))
        decision.reply.advise(f"A save is due: {_resist_line(now, effect)}")


def rounds(table: Table, holder: Thing) -> Iterator[Routine]:
    """Outside a fight, what an effect does each turn it does once a round on the clock."""
    for effect in holder.effects.values():
        terms = effect.terms
        has_work = terms.turn_start or terms.turn_end or (terms.save and not effect.save_due)
        if has_work and not table.fight.slot_of(holder.id):
            if isinstance(holder, Actor) and status_of(table, holder).dead:
                return
            label = phrase("{who}: {effect}", who=holder, effect=effect_name(effect))
            yield Routine(f"turn:{effect.key}", table.round_length, label, partial(_round, effect))


def _round(effect: Effect, decision: Decision, holder: Thing, times: int) -> None:
    _run(decision, holder, effect, effect.terms.turn_start)
    if (now := decision.get(holder.id, Thing)) and effect.key in now.effects:
        _end_of_turn(decision, now, now.effects[effect.key])


def saves_due(table: Table, holder: Thing) -> Iterator[Need]:
    for effect in holder.effects.values():
        dead = isinstance(holder, Actor) and effect.save_due and status_of(table, holder).dead
        if effect.save_due and effect.terms.save and not dead:
            against = " ".join(str(part) for part in effect.terms.save if part is not None)
            text = f"{holder.name} saves against {effect.name}: {against}"
            yield Need(text, _resist_line(holder, effect), urgency=1)


def _resist_line(holder: Thing, effect: Effect) -> str:
    return f"resist {quote(holder.name)} {quote(effect.name)}"
