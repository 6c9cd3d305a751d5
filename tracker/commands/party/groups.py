"""Groups, and players who are away."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from tracker.commands.left_out import tell_left_out
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge
from tracker.engine.events.things import GroupFormed, GroupReformed
from tracker.engine.replies.phrases import public
from tracker.engine.state.absence import AbsenceNoted, is_away
from tracker.engine.state.things import Actor, Character, Group, Thing
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Name, Suggestion
from tracker.language.arguments.party import PARTY, means_party, party
from tracker.language.arguments.things import Several, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word
from tracker.text import quote


class WithTheAway(Several):
    """Several names, in which a group or a pattern also takes in those who are away."""

    takes_away = True


class Members(WithTheAway):
    """Gives the word's sign, which may be empty, and those that it names."""

    about = "a name, A,B, Raider-* or a group; +WHO adds, and -WHO takes out"

    def read(self, word: Word, decision: Decision) -> Any:
        is_signed = word.raw[0] in "+-" and not decision.named(word.items[0].text)
        sign = word.raw[0] if is_signed else ""
        return sign, super().read(word.part(len(sign)), decision)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield from super().suggest(table, earlier)
        if members := _members(table, earlier.get("name", "")):
            for each in table.things(Character):
                sign, does = ("-", "take out") if each.id in members else ("+", "add")
                yield Suggestion(sign + quote(each.name), does)


def _members(table: Table, name: str) -> list[str]:
    if isinstance(existing := table.named(name), Group):
        return [id for id in existing.members if table.get(id, Actor)]
    return [each.id for each in party(table)] if means_party(table, name) else []


@command("group", "group Scouts Vex Ora", "group Party +Mira -Ora", tasks="party, team, members")
def group(
    decision: Decision, name: Name, *who: Annotated[tuple[str, list[Actor]], Members(Actor)]
) -> None:
    """Give several a shared name. Naming a group again replaces its members.

    +WHO and -WHO change only those. Party is all of the players' living characters, until you
    make a group of that name.
    """
    existing, signed = decision.inputs.find(decision, name), {bool(sign) for sign, _ in who}
    if len(signed) > 1:
        raise Refused("Give every name a + or a -, to change the group, or none, to replace it.")
    members = _members(decision, existing.name if existing else name) if True in signed else []
    if not (existing or members) and any(sign == "-" for sign, _ in who):
        raise Refused.unknown("group called", name, (each.name for each in decision.things(Group)))
    for sign, actor in ((sign, actor) for sign, actors in who for actor in actors):
        is_in = actor.id in members
        if sign == "-" and is_in:
            members.remove(actor.id)
        elif sign != "-" and not is_in:
            members.append(actor.id)
        elif sign:
            why = f"already in {name}" if is_in else f"not in {name}"
            decision.reply.no_effect(sign + actor.name, why)
    if not members:
        advice = f"remove {quote(name)}" if who and existing else f"group {quote(name)} Vex Ora"
        raise Refused(f"A group needs members: {advice}")
    if isinstance(existing, Group):
        decision.emit(existing, GroupReformed(tuple(members)))
    else:
        if means_party(decision, name):
            decision.reply.advise(f"It has only those that you put in it, until: remove {PARTY}")
        decision.create(Group, GroupFormed(name, tuple(members)))
    decision.reply.answer(f"{name} is {names_of(map(decision.state, members))}")


@command(
    "away",
    "away Ora",
    wordings=[Wording("away, absent, afk, sit out", spare="today, tonight, mark", passive=True)],
    tasks="absent, missing, player",
    replaceable=True,
)
def away(decision: Decision, who: Annotated[list[Character], WithTheAway(Character)]) -> None:
    """Mark a player as absent, so that groups and patterns pass over their character.

    The character's own name still works, and time passes for them.
    """
    _note_absence(decision, who, away=True)
    for each in who:
        if decision.fight.slot_of(each.id):
            decision.reply.advise(f"{each.name} keeps their turn, until: leave {quote(each.name)}")


@command(
    "back",
    "back Ora",
    wordings=[Wording("back, return, come back, present", spare="today, tonight", passive=True)],
    tasks="absent, player",
    replaceable=True,
)
def back(decision: Decision, who: Annotated[list[Character], WithTheAway(Character)]) -> None:
    """End an absence, so that groups and patterns take the character in again."""
    _note_absence(decision, who, away=False)


def _note_absence(decision: Decision, who: list[Character], *, away: bool) -> None:
    changing = [each for each in who if is_away(each) != away]
    if not changing:
        raise Refused(f"{'Away already' if away else 'Not away'}: {names_of(who)}.")
    tell_left_out(decision, who, changing, "is away already" if away else "is not away")
    for each in changing:
        decision.emit(each, AbsenceNoted(away))
    now = f"{'is' if len(changing) == 1 else 'are'} {'away' if away else 'back'}"
    decision.reply.headline("{who} {now}", who=changing, now=public(now))


def badges(table: Table, thing: Thing) -> Iterator[Badge]:
    if is_away(thing):
        yield Badge("away")
