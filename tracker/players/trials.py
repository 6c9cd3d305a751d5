"""Trying a player's line with dice that are never kept, to refuse it or see whether it waits."""

from tracker.dice.source import stand_in_dice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.state.things import Thing
from tracker.errors import Code, Refused
from tracker.language.declarations.commands import DefinedCommand
from tracker.language.interpreter import perform
from tracker.language.registry import registry_of
from tracker.players import macros
from tracker.players.changes import ChangeIntent, change_reaches_out, try_change
from tracker.players.deciding import decide, or_refusal
from tracker.players.ownership import could_reach_out
from tracker.players.sender import Intent
from tracker.structs import replace


def check_has_effect(intent: Intent) -> None:
    """Refuse a line that would not run, or that has a part which would do nothing."""
    if isinstance(intent, ChangeIntent):
        try_change(intent)
    elif idle := _try(intent).reply.without_effect:
        raise Refused.missing(idle[0])


def _would_run(intent: Intent) -> bool:
    agenda = intent.sender.knowledge.real_agenda
    return not isinstance(or_refusal(decide, intent, agenda, stand_in_dice()), Refused)


def _try(intent: Intent) -> Decision:
    """Decide the line on the known table, with dice that are never kept. Refuse it if that does."""
    sender, binding = intent.sender, intent.binding
    assert binding is not None
    dice = sender.dice(stand_in_dice())
    decision = Decision(sender.known, sender.knowledge.agenda, dice, SCRATCH_ENTRY)
    decision.author, other = sender.id, None
    try:
        # Overruled, a rule gives its bare sentence, without the advice to use force.
        perform(replace(binding, flags={*binding.flags, "force"}), decision)
    except Refused as refusal:
        other = refusal
    broken = next((Refused(rule, Code.RULE) for rule in decision.overruled), None)
    if isinstance(binding.command, DefinedCommand):
        # Its lines are the GM's, and may name anything, so a refusal does not quote them.
        other, is_certain = None, False
        decision.reply.without_effect.clear()
    else:
        # A stand-in lacks what some lines need of their target, such as a poison to treat.
        has_stand_in = not all(map(sender.policy.is_players, intent.named))
        is_certain = not has_stand_in or bool(other and other.code in (Code.UNKNOWN, Code.DICE))
    if (why := broken or other) and (is_certain or not _would_run(intent)):
        raise why
    return decision


def weigh(intent: Intent) -> None:
    """Try the line, and note whether it could reach what is not the player's, or makes a thing."""
    if isinstance(intent, ChangeIntent):
        intent.reaches_out = change_reaches_out(intent)
        return
    sender, table, binding = intent.sender, intent.sender.known, intent.binding
    assert binding is not None
    tried = _try(intent)
    if isinstance(binding.command, DefinedCommand):
        table = macros.with_known_triggers(intent.table, sender.known)
        binding = registry_of(sender.real).resolve(intent.marked_line, Decision.for_reading(table))
    else:
        intent.needs_consent |= any(
            tried.get(id, Thing) for id in tried.states.keys() - table.states
        )
    if not intent.reaches_out:
        agenda = sender.knowledge.agenda if table is sender.known else Agenda()
        intent.reaches_out = could_reach_out(table, binding, sender.own, agenda)
