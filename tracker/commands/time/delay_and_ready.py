"""Changing the turn order in mid-fight. None of it gives or costs a turn."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from tracker.commands.left_out import tell_left_out
from tracker.commands.time import passing_turns
from tracker.commands.time.fights import in_fight, read_initiative, require_fight
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.time import SlotMoved, SlotSplit, TurnHeld, TurnInterrupted, TurnResumed
from tracker.engine.replies.phrases import Words, figure, listed, omissible, phrase, public
from tracker.engine.state.base import Rank
from tracker.engine.state.fight import Slot
from tracker.engine.state.things import Actor
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion, Text
from tracker.language.arguments.things import Several, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word
from tracker.text import quote


class Initiative(ArgumentType):
    label, about = "N", "the new initiative, such as 12 or 12.5"
    examples = ("12", "3", "25", "12.5")

    def read(self, word: Word, decision: Decision) -> int | float:
        return read_initiative(word.text)


class HoldingFighters(Several):
    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for slot in (each for each in table.fight.order if each.holding):
            names = [slot.label] if slot.label else map(table.name_of, slot.members)
            yield from (Suggestion(quote(name), slot.readied or "delaying") for name in names)


def _anyone_holding(table: Table) -> bool:
    return any(slot.holding for slot in table.fight.order)


def _own_slots(
    decision: Decision, who: list[Actor], pick: Callable[[Actor], Slot]
) -> Iterator[Slot]:
    """The slot that `pick` gives for each fighter. One that others share is split in two first."""
    sharing: dict[Rank, list[str]] = {}
    for fighter in who:
        sharing.setdefault(pick(fighter).rank, []).append(fighter.id)
    for rank, ids in sharing.items():
        fight = decision.fight
        if (slot := fight.slot_at(rank)) and len(ids) < len(slot.members):
            fight, rank = decision.emit(fight, SlotSplit(rank, tuple(ids))), fight.rank_before(rank)
        if slot := fight.slot_at(rank):
            yield slot


@command(
    "delay", "delay", applies=in_fight, wordings=[Wording("delay, hold", spare="turn, action")]
)
def delay(
    decision: Decision, who: Annotated[list[Actor] | None, "only these, of a shared turn"] = None
) -> None:
    """The active fighter holds their turn, and it passes on. Take it later with now.

    If it is not used, their next turn comes at their old place.
    """
    _hold(decision, who, "")


@command("ready", "ready shoot whoever opens the door", applies=in_fight)
def ready(decision: Decision, text: Annotated[Text, "what for"]) -> None:
    """The active fighter holds their turn for something, and it passes on. Take it with now."""
    _hold(decision, None, text)


def _hold(decision: Decision, who: list[Actor] | None, readied: str) -> None:
    require_fight(decision)
    slot = active = decision.fight.active
    if not (slot and active and active.began):
        raise Refused("The turn has just ended, so there is none to hold.")
    if who:
        acting = set(active.members)
        if others := [each for each in who if each.id not in acting]:
            whose = decision.slot_name(active)
            raise Refused(f"It is {whose}'s turn, so {names_of(others)} has none to hold.")
        if len(who) < len(acting):
            (slot,) = _own_slots(decision, who, lambda _: active)
    decision.emit(decision.fight, TurnHeld(slot.rank, readied))
    what: Words = public("delays")
    if readied:
        owner = decision.existing(slot.members, Actor)[0]
        what = (*public("readies"), *omissible(figure(owner, f": {readied}")))
    holds = phrase("{who} {what}. ", who=passing_turns.slot_words(decision, slot), what=what)
    passing_turns.pass_on(decision)
    turn = passing_turns.whose_turn(decision)
    decision.reply.headline("{held}{turn}", held=omissible(holds), turn=turn)


@command("now", "now Vex", applies=_anyone_holding)
def now(decision: Decision, who: Annotated[list[Actor], HoldingFighters(Actor)]) -> None:
    """One who is holding acts at once, and keeps a place just before the one they interrupt.

    next then returns to that fighter. A turn held over from the last round is this round's turn.
    """
    require_fight(decision)
    fight, interrupted = decision.fight, decision.fight.active

    def held(fighter: Actor) -> Slot | None:
        return next((slot for slot in fight.slots_of(fighter.id) if slot.holding), None)

    slots = {fighter.id: slot for fighter in who if (slot := held(fighter))}
    holders = [fighter for fighter in who if fighter.id in slots]
    if not holders:
        raise Refused(f"{names_of(who)} is not holding a turn. That takes delay or ready first.")
    if len({slot.rank for slot in slots.values()}) > 1:
        raise Refused(f"They hold separate turns. Take one first: now {quote(holders[0].name)}")
    if not (interrupted and interrupted.began):
        raise Refused("The turn has just ended, so there is none to interrupt.")
    if all(decision.hindrance(each) for each in holders):
        decision.require_able(holders[0])
    tell_left_out(decision, who, holders, "is not holding a turn")
    (slot,) = _own_slots(decision, holders, lambda fighter: slots[fighter.id])
    if slot.readied:
        decision.reply.advise(f"Readied: {slot.readied}")
    rank = decision.fight.rank_before(interrupted.rank)
    decision.emit(decision.fight, SlotMoved(slot.rank, rank))
    decision.emit(decision.fight, TurnInterrupted(interrupted.rank))
    active = decision.emit(decision.fight, TurnResumed(rank)).active
    if active and not slot.acted:
        passing_turns.end_turn(decision, active)
        if (again := decision.fight.active) and again.waiting:
            passing_turns.begin_turn(decision, again)
        passing_turns.pass_on(decision)
    before = omissible((", before ", *passing_turns.slot_words(decision, interrupted)))
    back = decision.fight.turn == interrupted.rank
    turn = passing_turns.whose_turn(decision)
    decision.reply.headline("{turn}{before}", turn=turn, before=() if back else before)


def act_early(decision: Decision, who: list[Actor]) -> None:
    """Those still to act in this round interrupt the present turn, in their order.

    Each keeps their place for the next round.
    """
    fight = decision.fight

    def waiting(fighter: Actor) -> Slot:
        slot = next((each for each in fight.slots_of(fighter.id) if each.waiting), None)
        if slot is None or fighter.id not in slot.taking_part:
            raise Refused(f"{fighter.name} has no turn still to come in this round.")
        return slot

    slots = list(_own_slots(decision, who, waiting))
    for slot in sorted(slots, key=lambda slot: slot.rank, reverse=True):
        if (active := decision.fight.active) and active.began:
            decision.emit(decision.fight, TurnInterrupted(active.rank))
        passing_turns.begin_turn(decision, slot)
    passing_turns.pass_on(decision)
    decision.reply.add(passing_turns.whose_turn(decision))


@command("move", "move Vex 12", applies=in_fight)
def move(
    decision: Decision,
    who: list[Actor],
    initiative: Annotated[float, Initiative()],
    *,
    extra: Annotated[bool, "move their extra turn"] = False,
) -> None:
    """Give fighters a new initiative. It never gives or costs a turn.

    One who has not acted in this round, and whose new place has passed, goes next.
    To move someone to another place on the map, use go.
    """
    require_fight(decision)
    fight = decision.fight

    def own(fighter: Actor) -> Slot:
        slots = fight.slots_of(fighter.id)
        if not slots:
            name = quote(fighter.name)
            raise Refused(f"{fighter.name} is not in the fight. Write: join {name}={initiative}")
        slot = min(slots, key=lambda slot: slot.extra != extra)
        if extra and not slot.extra:
            raise Refused(f"{fighter.name} has no extra turn. Leave out extra.")
        return slot

    # In a pattern or a group, those who are not in the fight are passed over.
    fighting = [each for each in who if fight.slot_of(each.id)] or who
    tell_left_out(decision, who, fighting, "is not in the fight")
    moved: list[Slot] = []
    for slot in _own_slots(decision, fighting, own):
        rank = decision.fight.rank_at(initiative)
        after = decision.emit(decision.fight, SlotMoved(slot.rank, rank))
        moved += filter(None, [after.slot_at(rank)])
    for slot in moved:
        # Those who were split from a turn in progress are done with it.
        going_on = (decision.fight.turn, *decision.fight.interrupted)
        if not slot.holding and slot.rank not in going_on:
            passing_turns.end_turn(decision, slot)
    placed = listed(passing_turns.with_initiative(decision, slot) for slot in moved)
    decision.reply.headline("New initiative: {who}", who=placed)
    passing_turns.tell_order(decision)
    # Only members who sit this round out may be left in the active slot.
    if (active := decision.fight.active) and not active.members:
        passing_turns.end_turn(decision, active)
        passing_turns.pass_on(decision)
        decision.reply.add(passing_turns.whose_turn(decision))
