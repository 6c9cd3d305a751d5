"""A player's change to a roll of their own: boost, flip, upgrade or reroll."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tracker.dice.source import stand_in_dice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.inputs import masking
from tracker.engine.state.things import Thing
from tracker.engine.state.values import as_number
from tracker.errors import Code, Refused
from tracker.history.context import JournalContext
from tracker.history.divergence import after
from tracker.history.roll_changes import MOST_STEPS_BACK
from tracker.language.binding import Binding
from tracker.language.registry import registry_of
from tracker.players.deciding import decide, or_refusal
from tracker.players.ownership import could_reach_out, differs_outside
from tracker.players.sender import Intent, Sender
from tracker.players.verbs import counts_harm
from tracker.store import log_index
from tracker.store.entries import Position, Step
from tracker.store.journal import Draft
from tracker.structs import replace
from tracker.text import quote
from tracker.visibility.wording import shown_lines

_RECENT_ENTRIES = 12


class ChangeIntent(Intent, kw_only=True):
    """at: the step that made the roll. without_faces: `line`, less any `dice=`."""

    at: Position
    without_faces: str


class OwnCheck(NamedTuple):
    """`who` made it, as a line names them. `told` is its entry's headline."""

    entry: int
    who: str
    told: str


def latest_check(sender: Sender) -> OwnCheck | None:
    """The check that a button would change, if it is recent and no other line of theirs waits."""
    if sender.has_line_to_come or not (found := next(own_checks(sender, sender.own), None)):
        return None
    at, step, id = found
    headline = shown_lines(sender.policy, step, at)[0]
    if headline and step.number > sender.journal.last.number - _RECENT_ENTRIES:
        return OwnCheck(step.number, quote(sender.own[id].name), headline.text)
    return None


def own_checks(sender: Sender, rollers: Collection[str]) -> Iterator[tuple[Position, Step, str]]:
    """The steps in which the player saw one of these make a check, newest first, with who did."""
    policy = sender.policy
    for at in log_index.steps_back(sender.journal, MOST_STEPS_BACK, with_rolls=True):
        step = sender.journal.step(at)
        who = next((check.who for check in step.checks if check.who in rollers), "")
        if who and policy.sees(who, at) and shown_lines(policy, step, at)[0]:
            yield at, step, who


def read_change(sender: Sender, binding: Binding) -> ChangeIntent:
    verb = binding.command.verb
    arguments, options = binding.read(Decision.for_reading(sender.known))
    *paid, entry = arguments
    named: Thing | None = options.get("who")
    if named and named.id not in sender.own:
        raise Refused(f"{named.name} is not yours. You can change only your own rolls.")
    wanted = None if entry.lower() in ("", "last") else as_number(entry.removeprefix("#")) or 0
    if wanted is None and sender.has_line_to_come:
        raise Refused("Your last line has not been rolled yet. Wait for it, or name the entry.")
    checks = own_checks(sender, [named.id] if named else sender.own)
    found = next((each for each in checks if wanted in (None, each[1].number)), None)
    if found is None:
        raise Refused("There is no such check of yours to change.", Code.UNKNOWN)
    at, step, id = found
    who, pool = sender.own[id], paid[0] if paid else options.get("pay", "")
    if pool and pool not in who.pools:
        raise Refused.unknown(f"pool on {who.name} called", pool, who.pools)
    if pool and who.balance(pool) < 1:
        raise Refused(f"{who.name} has no {pool} left.", Code.RULE)

    def spelled(name: str, *left_out: str) -> str:
        kept = (key for key in options if key not in ("who", *left_out))
        rest = (f"{key}={binding.words[key][0].raw}" for key in kept)
        return " ".join([verb, *map(quote, paid), str(step.number), f"who={quote(name)}", *rest])

    real = sender.real
    is_latest = at == next(own_checks(sender, sender.own))[0]
    is_free_reroll = verb == "reroll" and (not pool or counts_harm(real, pool))
    return ChangeIntent(
        sender,
        spelled(who.name),
        spelled(real.name_of(id)),
        (id,),
        needs_consent=is_free_reroll or not is_latest,
        at=at,
        without_faces=spelled(real.name_of(id), "dice"),
    )


def try_change(change: ChangeIntent) -> tuple[Draft, JournalContext]:
    """Decide it with dice that are never kept. A refusal does not say why."""
    # Tried with typed faces, a refusal would tell whether those faces hit.
    trial = replace(change, line=change.without_faces)
    found = or_refusal(decide, trial, change.sender.knowledge.real_agenda, stand_in_dice())
    if isinstance(found, Refused):
        raise Refused(
            "That roll cannot be changed that way. Check what pays for it, or ask the GM."
        )
    draft, context = found
    assert isinstance(context, JournalContext)
    return draft, context


def change_reaches_out(change: ChangeIntent) -> bool:
    """Whether it could alter anything that is not the player's own."""
    sender, journal = change.sender, change.sender.journal
    draft, context = try_change(change)
    step, before = journal.step(change.at), journal.table_at(journal.step_before(change.at))
    now = after(before, (change for _, changes in draft.steps for change in changes))
    later = (id for each, _ in draft.steps[1:] for id in each.versions if now.get(id, Thing))
    if context.needs_confirmation and not sender.own.keys() >= {*later}:
        return True
    if differs_outside(sender.real, now, sender.own) or not sender.own.keys() >= {*step.named_ids}:
        return True
    line = registry_of(before).resolve(step.full_line, Decision.for_reading(before))
    return could_reach_out(masking(before, step.masked), line, sender.own, Agenda())
