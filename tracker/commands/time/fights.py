"""Starting, joining, leaving and ending a fight, and `next`."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker.commands.left_out import tell_left_out
from tracker.commands.story.places import move
from tracker.commands.time import passing_turns
from tracker.engine.checks.initiative import tie_breaker
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.things import Removed
from tracker.engine.events.time import FightBegan, FightJoined
from tracker.engine.replies.phrases import listed, omissible, public
from tracker.engine.sheets.copies import spawn_encounter
from tracker.engine.state.base import Rank
from tracker.engine.state.prepared import Encounter
from tracker.engine.state.things import Actor, Thing
from tracker.engine.state.values import read_number
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Suggestion
from tracker.language.arguments.things import One, Several, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.registry import initiative_die
from tracker.language.words import Word
from tracker.structs import Frozen
from tracker.text import quote

_INITIATIVE = re.compile(r"([-+−–]?\d+)(?:\.(\d+))?", re.A)
_MOST_DECIMALS = 4


def read_initiative(text: str) -> int | float:
    found = _INITIATIVE.fullmatch(text.strip())
    if found is None or len(found[2] or "") > _MOST_DECIMALS:
        raise Refused(
            f"initiative takes a number such as 17 or 18.03, with up to {_MOST_DECIMALS} decimals,"
            f' not "{text[:40]}".'
        )
    if found[1][0] == "+":
        raise Refused(
            f"{found[0]} could be a bonus or the initiative itself. Give the initiative without"
            " the +, or leave it out of fight or join to have it rolled."
        )
    whole = read_number(found[1], "initiative")
    return float(re.sub("[−–]", "-", found[0])) if int(found[2] or 0) else whole


class Side(Frozen):
    """Those who share one turn. With an `encounter`, they are still to be made."""

    fighters: list[Actor]
    initiative: int | float | None = None
    label: str = ""
    encounter: Encounter | None = None


class Entrants(Several):
    label = "WHO[=N]"
    about = "with its initiative, or without to roll it; Raider-* shares one turn"
    takes_numbers = False  # In `fight Vex 3`, the number is a slip for an initiative.

    def read(self, word: Word, decision: Decision) -> list[Side]:
        if len(items := word.items) > 1 and all(item.pair() for item in items):
            return [side for item in items for side in self.read(item, decision)]
        who, number = word.pair() or (word, None)
        initiative = read_initiative(number.text) if number else None
        named = [decision.inputs.find(decision, item.text) for item in who.items]
        if any(isinstance(each, Encounter) for each in named):
            return [
                side
                for item, each in zip(who.items, named, strict=True)
                for side in (
                    [Side([], initiative, encounter=each)]
                    if isinstance(each, Encounter)
                    else self._sides(item, initiative, decision)
                )
            ]
        return self._sides(who, initiative, decision)

    def _sides(self, who: Word, initiative: int | float | None, decision: Decision) -> list[Side]:
        fighters = super().read(who, decision)
        is_pattern = "*" in who.text and len(who.items) == 1
        if initiative is None and not is_pattern:
            return [Side([fighter]) for fighter in fighters]
        shared = len(fighters) > 1 and len(who.items) == 1
        return [Side(fighters, initiative, who.text if shared else "")]

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield from super().suggest(table, earlier)
        yield from One(Encounter).suggest(table, earlier)

    def continues(self, before: Word, word: Word) -> bool:
        # Completing a name adds a space, so `Vex =9` is common.
        return word.raw[0] == "=" or (
            before.raw[-1] == "=" and bool(_INITIATIVE.fullmatch(word.raw))
        )

    def takes_pair(self, key: Word) -> bool:
        return True


Sides = Annotated[list[Side], Entrants(Actor)]


def in_fight(table: Table) -> bool:
    return table.fight.running


def require_fight(decision: Decision) -> None:
    if not decision.fight.running:
        raise Refused("No fight is on. Start one like this: fight Vex=17 Raider-*")


@command(
    "fight",
    "fight Vex=17 Ora Raider-*=11",
    applies=lambda table: not in_fight(table),
    wordings=[
        Wording("fight", needs="who", spare="start, begin, new, between"),
        Wording("start, begin", needs="who", spare="between", also="combat, battle"),
        Wording(
            "start, begin, roll",
            spare="for",
            also="fight, combat, battle, initiative",
            gives={"who": takes.everyone_here},
            doubtful=True,
        ),
    ],
    tasks="initiative, combat, start",
)
def fight(decision: Decision, *who: Sides) -> None:
    """Start a fight. The highest initiative goes first; typed ties keep their order.

    An initiative may have decimals to break ties, as in Vex=18.03. Naming an encounter spawns it,
    and those of each template share a turn.
    """
    if decision.fight.running:
        raise Refused("A fight is already on. Add to it with join, or write end fight.")
    decision.emit(decision.fight, FightBegan())
    _enter(decision, who, "fight")
    passing_turns.tell_order(decision)
    passing_turns.pass_on(decision)
    turn = omissible((". ", *passing_turns.whose_turn(decision)))
    decision.reply.headline("A fight begins{turn}", turn=turn)


@command("join", "join Sniper=14", applies=in_fight)
def join(
    decision: Decision,
    *who: Sides,
    extra: Annotated[bool, "a further turn each round, for one who is in the fight"] = False,
) -> None:
    """Add fighters. One whose place has passed, or who has had a turn, acts next round."""
    require_fight(decision)
    before = decision.fight.joined
    _enter(decision, who, "join", extra=extra)
    slots = [slot for slot in decision.fight.order if slot.rank[-1] >= before]
    joined = listed(passing_turns.with_initiative(decision, slot) for slot in slots)
    what = public(
        "A further turn each round"
        if extra and all(s.extra for s in slots)
        else "Joining the fight"
    )
    decision.reply.headline("{what}: {who}", what=what, who=joined)
    if extra and (first := [id for slot in slots if not slot.extra for id in slot.members]):
        newcomers = names_of(decision.existing(first, Actor))
        decision.reply.no_effect("extra", f"{newcomers} had no turn yet")
    if acted := decision.existing((id for s in slots for id in s.sitting_out), Actor):
        decision.reply.say("No second turn in this round for {who}", who=listed(acted))


def _enter(
    decision: Decision, entrants: Iterable[list[Side]], verb: str, *, extra: bool = False
) -> None:
    named = [side for sides in entrants for side in sides]
    if not named:
        raise Refused(f"Who? Write: {verb} Vex=17 Raider-*")
    sides = [each for side in named for each in _spawned(decision, side)]
    if not sides and not decision.fight.order:
        raise Refused("The dice say that none appear, so there is nobody to fight.")
    fighting = {id for slot in decision.fight.order for id in slot.members}
    acted = set() if extra else set(decision.fight.left_after_acting)
    for side in sides:
        for fighter in side.fighters:
            name = quote(fighter.name)
            if fighter.id in fighting and not extra:
                raise Refused(
                    f"{fighter.name} is already in the fight."
                    f" Write move {name} N, or for a further turn, join {name}=N extra."
                )
        if offstage := [fighter for fighter in side.fighters if decision.fresh(fighter).offstage]:
            move(decision, offstage, decision.here)
        initiative, ahead_of = side.initiative, None
        if initiative is None:
            initiative = passing_turns.roll_initiative(decision, side.fighters, side.label)
            ahead_of = _first_beaten(decision, side.fighters[0], initiative)
        members = tuple(fighter.id for fighter in side.fighters)
        is_extra = not fighting.isdisjoint(members)
        sitting_out = tuple(id for id in members if id in acted)
        joined = FightJoined(members, initiative, side.label, is_extra, sitting_out, ahead_of)
        decision.emit(decision.fight, joined)
        fighting.update(members)


def _first_beaten(table: Table, who: Actor, initiative: int) -> Rank | None:
    """The first slot with the same initiative that loses the tie."""
    die = initiative_die(table)
    for slot in (each for each in table.fight.order if each.initiative == initiative):
        other = table.state(slot.members[0])
        if tie_breaker(table, other, die) < tie_breaker(table, table.fresh(who), die):
            return slot.rank
    return None


def _spawned(decision: Decision, side: Side) -> list[Side]:
    if side.encounter is None:
        return [side]
    return [
        Side([*mob], side.initiative, f"{mob[0].mob}-*" if len(mob) > 1 else "")
        for mob in spawn_encounter(decision, side.encounter)
    ]


@command(
    "next",
    "next",
    short=["n"],
    applies=in_fight,
    wordings=[
        Wording("next", spare="turn, up"),
        Wording("end, finish, advance, pass, over", also="turn", actor=True),
        Wording("done, endturn, eot", spare="turn", actor=True),
    ],
    tasks="turn, who, initiative",
)
def next_turn(decision: Decision) -> None:
    """End this turn and start the next. The clock gains a round each time the order wraps."""
    require_fight(decision)
    if active := decision.fight.active:
        passing_turns.end_turn(decision, active)
    passing_turns.pass_on(decision)
    decision.reply.headline("{turn}", turn=passing_turns.whose_turn(decision))


@command(
    "leave",
    "leave Ora",
    applies=in_fight,
    wordings=[
        Wording("leave, flee", spare="fight, combat, initiative, from"),
        Wording("remove", also="fight, combat, initiative", spare="from", doubtful=True),
    ],
    tasks="flee, escape",
)
def leave(
    decision: Decision,
    who: list[Actor],
    *,
    extra: Annotated[bool, "give up only their extra turns"] = False,
) -> None:
    """Take fighters out of the order. If it was their turn, it passes on."""
    require_fight(decision)
    slots = [slot for fighter in who for slot in decision.fight.slots_of(fighter.id)]
    if not slots:
        raise Refused(f"{names_of(who)} is not in the fight.")
    if extra and not any(slot.extra for slot in slots):
        raise Refused(f"{names_of(who)} has no extra turn. Without extra, they leave the fight.")
    leaving = [e for e in who if any(s.extra or not extra for s in decision.fight.slots_of(e.id))]
    tell_left_out(decision, who, leaving, "has no extra turn" if extra else "is not in the fight")
    passing_turns.withdraw(decision, [fighter.id for fighter in leaving], only_extra=extra)
    what = public("No more extra turns" if extra else "Leaving the fight")
    decision.reply.headline("{what}: {who}", what=what, who=listed(leaving))


def on_removed(decision: Decision, thing: Thing, event: Removed) -> None:
    if decision.fight.slots_of(thing.id):
        passing_turns.withdraw(decision, [thing.id])


@command(
    "end fight",
    "end fight",
    applies=in_fight,
    wordings=[
        Wording(
            "end, stop, finish, over", also="fight, combat, battle, encounter, initiative, init"
        ),
        Wording("endfight, endcombat"),
    ],
)
def end_fight(decision: Decision) -> None:
    """End the fight. It costs no time, and effects carry on by the clock."""
    require_fight(decision)
    decision.reply.headline("The fight ends in round {round}", round=public(decision.fight.round))
    passing_turns.close_fight(decision)
