"""Putting effects on things, and clearing them."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker.commands.effects.conditions import NoActions, TermPair, checked_terms
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import Status
from tracker.engine.replies.phrases import omissible, phrase, public
from tracker.engine.state.durations import HOUR, span
from tracker.engine.state.effects import NO_TERMS, Effect, Terms, Until
from tracker.engine.state.things import Actor, StoryElement, Thing
from tracker.engine.stats.effect_terms import condition, spelled_terms
from tracker.engine.time.effects import begin_effect, end_effect, lasts
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.arguments.dice import Duration
from tracker.language.arguments.effect_terms import stats_in_use
from tracker.language.arguments.pools_and_effects import AnEffect, EffectName
from tracker.language.arguments.things import One, Several, find, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.words import Word
from tracker.text import canonical, quote, slip_for, slug


class _Bearers(Several):
    """Anything is accepted, but a faction, quest, clue or clock is not offered."""

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        elements = {quote(each.name) for each in table.things(StoryElement)}
        return (each for each in super().suggest(table, earlier) if each.text not in elements)


Bearers = Annotated[list[Thing], _Bearers(Thing)]


class UntilType(ArgumentType):
    label = "turn|round|scene|start:WHO|end:WHO"

    def read(self, word: Word, decision: Decision) -> Until:
        edge, _, name = word.text.partition(":")
        edge, fight = canonical(edge), decision.fight
        if edge in ("start", "end") and name:
            return Until(edge, find(decision, name, Actor).id, fight.turns)
        if name or edge not in ("turn", "round", "scene"):
            raise Refused(f"until takes turn, round, scene, start:WHO or end:WHO, not {word.text}.")
        if edge != "scene" and not fight.running:
            raise Refused(f"No fight is on, so there is no {edge} to end. Give a time, such as 1r.")
        return Until(edge, after=fight.active.began if edge == "turn" and fight.active else 0)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        if table.fight.running:
            yield Suggestion("turn", "the end of this turn")
            yield Suggestion("round", "the end of this round")
        yield Suggestion("scene", "the scene's end")
        for fighter in One(Actor).suggest(table, {}):
            yield Suggestion(f"start:{fighter.text}", "as their next turn starts")
            yield Suggestion(f"end:{fighter.text}", "as their next turn ends")


@command(
    "effect",
    "effect Raider-1 Prone 2r",
    "effect Vex Dodging defense=+2 until=start:Vex",
    'effect Vex Burning turn-start="hurt $who 1d6 fire" save=reflex:15',
    short=["e"],
    wordings=[
        Wording(
            "effect, condition, cond, status, apply, add, set, make, mark, tag, knock, +",
            marks={"who": "to, on"},
            spare="condition, effect, status, add, as, +",
            takes={"duration": takes.rounds_or_duration},
            passive=True,
        ),
        Wording(
            "is, are, become, fall, go, drop, get, gain, give, inflict",
            marks={"who": "to, on"},
            spare="condition",
            takes={"duration": takes.rounds_or_duration},
        ),
        Wording(takes={"duration": takes.rounds_or_duration}),
    ],
    tasks="condition, status, buff, poison, stun, prone, bleed",
)
def effect(
    decision: Decision,
    who: Bearers,
    name: Annotated[str, EffectName("Prone", with_conditions=True)],
    duration: Duration | None = None,
    *terms: TermPair,
    until: Annotated[
        Until | None, UntilType(), "this turn, round or scene, or the next turn that WHO begins"
    ] = None,
    no_actions: NoActions = False,
) -> None:
    """Put an effect on someone: for a time, until a turn, round or scene ends, or until cleared.

    One with a condition's name carries that condition's terms. STAT may also be attack, damage,
    saves, skills or rolls. In a line, $who is the bearer.
    """
    if duration is None and re.fullmatch(
        r"(\d*d)?\d+([-+]\d+)?(r|s|m|h|d|w|mo|y)", canonical(name)
    ):
        raise Refused(f"The effect needs a name before its duration: effect WHO NAME {name}")
    if duration is not None and until:
        raise Refused("Give a duration or until=, not both.")
    if duration == 0:
        raise Refused(
            "An effect lasts at least 1s. Leave the duration out to keep it until cleared."
        )
    own = checked_terms(decision, terms, no_actions)
    immune = [each for each in who if decision.ruleset.immunity_among(each, name)]
    decision.require(len(immune) < len(who), f"{names_of(who)}: immune to {name}.")
    if immune and not decision.forced:
        decision.reply.advise(f"Passed over, as immune: {names_of(immune)}")
        who = [each for each in who if each not in immune]
    key = next(
        (e.key for h in who for e in h.effects_named(name) if e.key == canonical(e.name)), ""
    )
    for holder in who:
        if old := holder.effects.get(key or canonical(name)):
            decision.reply.say("This replaces {who}'s {old}", who=holder, old=old)
    begun = [
        begin_effect(decision, each, name, duration, until=until, key=key, terms=own)
        for each in who
    ]
    left = lasts(decision, decision.fresh(who[0]), begun[0])
    left = span(duration) if duration and duration >= HOUR else left
    left = f"the end of this {left}" if until and until.edge in ("turn", "round") else left
    ending = public(f" until {left}" if until else f" for {left}" if left else " until cleared")
    if until and (fighter := decision.get(until.who, Actor)):
        ending = phrase(" until {edge}:{who}", edge=public(until.edge), who=fighter)
    decision.reply.headline(
        "{who}: {name}{ending}",
        who=who,
        name=public(name),
        ending=omissible(ending),
    )
    if spelled := spelled_terms(begun[0].terms):
        decision.reply.advise(spelled)
        decision.reply.hint(spelled)
    _tell_of_idle_terms(decision, who[0], begun[0], own)


def _tell_of_idle_terms(decision: Decision, holder: Thing, begun: Effect, own: Terms) -> None:
    """Say so if the effect, or a term that was typed for it, changes nothing."""
    reply, known = decision.reply, decision.condition_names()
    if begun.terms.on_failure and not begun.terms.save:
        raise Refused("on-failure= runs when a save fails. Add one, such as save=will:15.")
    if own.no_actions and condition(decision, begun.name).no_actions:
        reply.no_effect("no-actions", f"{begun.name} allows none already")
    has_rules = slug(begun.name) == Status.DEAD.name or any(
        each.owns_effect and each.owns_effect(begun) for each in decision.ruleset.systems
    )
    if begun.terms == NO_TERMS and slug(begun.name) not in known and not has_rules:
        meant = slip_for(begun.name, known)
        advice = f"Did you mean {meant}?" if meant else "Terms such as defense=+2 would"
        reply.advise(f"No condition is called {begun.name}, so it changes no number. {advice}")
    read = stats_in_use(decision.unnoted()) if own.modifiers else set()
    for system in decision.ruleset.systems:
        read.update(system.terms_read(begun) if system.terms_read else ())
    for name in dict.fromkeys(each.stat for each in own.modifiers):
        if name not in read and not decision.ruleset.stat_rule(type(holder), name):
            reply.advise(f"No sheet has {name}, so that term counts only in a roll that names it")


@command(
    "clear",
    "clear Vex Flight",
    wordings=[
        Wording(
            "clear, remove, rm, re, del, delete, unset, end, cure, lose, -, off, uncondition",
            marks={"who": "from, on"},
            spare="condition, cond, effect, status, set",
        ),
        Wording(
            "no longer, not, stop being, recover from, shake off",
            spare="is, are, being, anymore, any more",
        ),
        Wording(
            "stand, get up",
            spare="up, back",
            takes={"name": takes.just("Prone")},
            gives={"name": "Prone"},
        ),
        Wording(takes={"name": takes.an_effect_undone}),
    ],
    tasks="condition, cure, remove",
)
def clear(decision: Decision, who: Bearers, name: AnEffect) -> None:
    """End an effect now."""
    holders = [holder for holder in who if holder.effects_named(name)]
    if not holders:
        known = (effect.name for holder in who for effect in holder.effects.values())
        raise Refused.unknown(f"effect on {names_of(who)} called", name, known)
    for holder in holders:
        for each in holder.effects_named(name):
            end_effect(decision, holder, each.key, "cleared")
    cleared = holders[0].effects_named(name)[0]
    decision.reply.headline("{who}: {effect} cleared", who=holders, effect=cleared)
