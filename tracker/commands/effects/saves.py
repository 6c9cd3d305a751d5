"""The saves that end effects, whether `resist` rolls them or the clock does."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.commands.afflictions.state import Affliction, AfflictionChanged
from tracker.commands.combat.checks import request_for
from tracker.commands.effects.each_turn import resist_line, run_line
from tracker.engine.checks.attacks import AskedCheck
from tracker.engine.checks.damage import blow_of, hurt
from tracker.engine.checks.damage_rolls import roll_parts, split_by_kind
from tracker.engine.checks.totals import TotalMechanic
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Need
from tracker.engine.events.things import SaveFellDue
from tracker.engine.replies.phrases import figure, omissible, phrase, public
from tracker.engine.replies.reply import Check, Outcome
from tracker.engine.state.effects import Effect, Term
from tracker.engine.state.things import Actor, Thing
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.engine.stats.resolver import SAVES, expanded
from tracker.engine.time.effects import end_effect
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.arguments.stats import CheckedStat, Total
from tracker.language.declarations.commands import command
from tracker.language.words import Word
from tracker.structs import Frozen, replace
from tracker.text import quote

_CURED = "cured"


class Save(Frozen):
    """A saving throw, against an `effect` if it would end one.

    stats: those that may be rolled, of which the best is. also: more selectors.
    mechanic: a system's own die, in the place of the game's. `bonus=` is then the whole stat.
    from_effect: `dc` is the N of `save=STAT:N`, which each game reads in its own way.
    """

    who: Actor
    stats: tuple[str, ...]
    dc: int | None
    effect: Effect | None = None
    purpose: str = "Save"
    also: tuple[str, ...] = (SAVES,)
    mechanic: TotalMechanic | None = None
    from_effect: bool = True

    def roll(self, decision: Decision, bonus: int | None = None) -> Check:
        """Roll the best of its stats. Only that one is reported, if the sheet lacks it."""
        who, found, lacking = decision.fresh(self.who), [], decision.defaults
        for stat in self.stats or ("0",):
            decision.defaults = dict(lacking)
            asked = AskedCheck(
                who,
                stat,
                self.purpose,
                self.dc,
                bonus=bonus or 0,
                also=self.also,
                from_effect=self.from_effect,
            )
            if self.mechanic is None:
                request = request_for(decision, asked)
            else:
                request = self.mechanic.check(decision, asked)
                if bonus is not None:
                    request = replace(request, stat=replace(request.stat, base=Term("", 0)))
                    decision.defaults = dict(lacking)
            found.append((request, decision.defaults))
        request, decision.defaults = max(
            found, key=lambda pair: (pair[0].stat.value, not pair[0].stat.defaulted)
        )
        if self.effect is None:
            label = phrase("{purpose}, {who}", purpose=public(self.purpose), who=who)
            request = replace(request, label=label)
        return request.roll(decision)


def save_against(decision: Decision, who: Actor, effect: Effect) -> Save:
    """The save of an affliction, or else the one in the effect's `save=`."""
    if affliction := Affliction.of(who, effect):
        save = Save(who, (affliction.stat,), affliction.dc, from_effect=False)
        # Nanotech's Fortitude DCs may meet a game that has no DCs, which reads them as an effect's.
        is_fortitude = affliction.stat == "fortitude"
        return replace(save, purpose="Fortitude", from_effect=True) if is_fortitude else save
    stats, dc = effect.terms.save or ("", None)
    save = Save(who, tuple(filter(None, stats.split(" or "))), dc, effect)
    return decision.ruleset.adjusted(decision, save)


def make_save(decision: Decision, save: Save, effect: Effect, bonus: int | None = None) -> Outcome:
    """Roll a save against an effect, and apply its success or its failure."""
    who, affliction = save.who, Affliction.of(save.who, effect)
    made = save.roll(decision, affliction.bonus + (bonus or 0) if affliction else bonus)
    if made.outcome is None:
        raise Refused(f"{effect.name} has no DC. Add dc=N, or use clear.")
    if made.passed:
        count_save(decision, who, effect, _CURED if affliction else "resisted")
    elif affliction:
        _worsen(decision, who, effect, affliction)
    elif effect.terms.on_failure:
        end_effect(decision, who, effect.key, "suffered")
        run_line(decision, who, effect, effect.terms.on_failure)
    elif effect.save_due:
        decision.emit(who, SaveFellDue(effect.key, due=False))
    return made.outcome


def count_save(decision: Decision, who: Actor, effect: Effect, reason: str = _CURED) -> None:
    """Count one successful save. That ends the effect, unless it is an affliction needing more."""
    affliction = Affliction.of(decision.fresh(who), effect)
    if affliction and (made := affliction.made + 1) < affliction.needed:
        decision.emit(who, AfflictionChanged(effect.key, replace(affliction, made=made)))
        count = omissible(figure(who, f": {made} of {affliction.needed}"))
        decision.reply.say(
            "{who} gains a save against {it}{count}", who=who, it=effect, count=count
        )
        return
    end_effect(decision, who, effect.key, reason)
    if reason == _CURED:
        decision.reply.alert("{who} is cured of {it}", who=who, it=effect)


def _worsen(decision: Decision, who: Actor, effect: Effect, affliction: Affliction) -> None:
    """A failed save starts the count again, and deals the affliction's damage."""
    if affliction.made:
        decision.emit(who, AfflictionChanged(effect.key, replace(affliction, made=0)))
    if affliction.damage:
        split = split_by_kind(decision, affliction.damage, [who])
        dice = [each._replace(dice=expanded(decision, who, each.dice)) for each in split]
        purpose = "Ability damage" if affliction.ability else "Damage"
        parts = roll_parts(decision, dice, purpose, by=who)
        blow = blow_of(parts, effect.name, affliction.ability)
        hurt(decision, who, replace(blow, unmitigated=True))


class EffectWithSave(ArgumentType):
    about = "an effect that a save ends"

    def read(self, word: Word, decision: Decision) -> Effect:
        who = decision.inputs.rollers[0]
        found = who.effects_named(word.text)
        if not found:
            known = ", ".join(quote(e.name) for e in who.effects.values() if e.terms.save)
            raise Refused(f"{who.name} has no save against {word.text}. Due: {known or 'none'}.")
        assert isinstance(who, Actor)
        effect = max(found, key=lambda e: (e.save_due, bool(save_against(decision, who, e).stats)))
        decision.secret |= effect.secret
        return effect

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        effects = earlier["who"].effects.values() if "who" in earlier else ()
        for each in sorted(effects, key=lambda effect: not effect.terms.save):
            yield Suggestion(quote(each.name), spelled_terms(each.terms))


@command(
    "resist",
    "resist Vex Burning",
    "resist Raider-3 Immobile check=athletics",
    claims=["who", "name"],
    players=True,
)
def resist(
    decision: Decision,
    who: Actor,
    name: Annotated[Effect, EffectWithSave()],
    *,
    bonus: Annotated[Total | None, "any modifier"] = None,
    check: Annotated[CheckedStat, "the stat, if not the effect's own"] = "",
    dc: Annotated[Total | None, "if not the effect's own"] = None,
) -> None:
    """Roll the save that ends an effect. Of save="will or reflex:15", the better is rolled.

    Against a poison or a disease it is one more save, which counts as those of the clock do.
    """
    effect, save = name, save_against(decision, who, name)
    if not (save.stats or check or dc is not None):
        raise Refused(f"{who.name} has no save against {effect.name}. Add dc=N, or use clear.")
    save = replace(save, stats=(check,) if check else save.stats, dc=save.dc if dc is None else dc)
    outcome = make_save(decision, save, effect, bonus)
    decision.reply.conclude(outcome, "{who} resists {effect}", who=who, effect=effect)


def saves_due(table: Table, holder: Thing) -> Iterator[Need]:
    for effect in holder.effects.values():
        dead = effect.save_due and table.is_dead(holder)
        if effect.save_due and effect.terms.save and not dead:
            against = " ".join(str(part) for part in effect.terms.save if part is not None)
            text = f"{holder.name} saves against {effect.name}: {against}"
            yield Need(text, resist_line(holder, effect), urgency=1)
