"""Templates and encounters, and making characters from them."""

from collections.abc import Iterable
from typing import Annotated

from tracker.commands.sheets.things import Offstage, announce
from tracker.dice.notation import Dice, parse
from tracker.dice.totals import bounds
from tracker.engine.checks.rolls import amount
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Row, Rows
from tracker.engine.events.things import EncounterChanged, EncounterPlanned, TemplateCreated
from tracker.engine.sheets import copies
from tracker.engine.sheets.copies import MAX_COUNT
from tracker.engine.state.prepared import HIT_DICE, Encounter, Prepared, Template
from tracker.engine.state.things import Character, Thing
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Name, Suggestion
from tracker.language.arguments.dice import AmountType
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.things import Like, One, find
from tracker.language.declarations.commands import command
from tracker.language.words import Word
from tracker.text import listing, quote


@command("template", "template Hoop hp=2d8+2 defense=13", screened=False)
def template(
    decision: Decision,
    name: Name,
    *traits: Annotated[tuple[str, str], traits_for(Character), "see help traits"],
    like: Like = None,
) -> None:
    """Prepare a stat block, which is never on the table. spawn makes characters from it.

    set, pool, weapon, give, unset and show work on it. Dice in hp= are rolled for each copy.
    """
    if isinstance(known := decision.named(name), Template):
        raise Refused(
            f"There is a template {known.name}. To change it: set {quote(name)} KEY=VALUE"
        )
    made = decision.create(Template, TemplateCreated(name))
    apply_settings(decision, [made], traits, "like", like=like)
    decision.reply.answer(f"Template {name} is ready. To use it: spawn {quote(name)} N")


def _check_count(dice: Dice) -> Dice:
    least, most = bounds(dice)
    if most < 1 or (least if dice.open_ended else most) > MAX_COUNT:
        raise Refused(f"From 1 to {MAX_COUNT:,} can be made at once, not {dice}.")
    return dice


class Member(ArgumentType):
    label, about = "TEMPLATE=N", "a template, and a number or dice if not one"

    def read(self, word: Word, decision: Decision) -> tuple[Template, str]:
        name, count = word.pair() or (word, Word("1"))
        if not count.text:
            raise Refused.missing(f"{name.text}= needs a number, with no space after the =.")
        return find(decision, name.text, Template), _check_count(parse(count.text)).text

    def takes_pair(self, key: Word) -> bool:
        return True

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return One(Template).suggest(table, earlier)


@command("encounter", "encounter Ambush Hoop=2", "encounter Patrol Hoop=1d4", screened=False)
def encounter(
    decision: Decision, name: Name, *members: Annotated[tuple[Template, str], Member()]
) -> None:
    """Prepare several templates together. spawn, fight or join makes them all, each time.

    Naming an encounter again replaces its members.
    """
    counts = {each.id: count for each, count in members}
    if not counts:
        raise Refused.missing(f"Who is in it? Write: encounter {quote(name)} TEMPLATE=2")
    if len(counts) < len(members):
        raise Refused("A template is named twice. Name it once, with the whole number.")
    known = decision.inputs.find(decision, name)
    if isinstance(known, Encounter):
        planned = decision.emit(known, EncounterChanged(counts))
    else:
        planned = decision.create(Encounter, EncounterPlanned(name, counts))
    decision.reply.answer(f"Encounter {planned.name}: {listing(_members(decision, planned))}")


@command("spawn", "spawn Hoop 2", "spawn Ambush offstage")
def spawn(
    decision: Decision,
    what: Annotated[Prepared, "a template or an encounter"],
    count: Annotated[Dice | None, AmountType(), "how many of a template, if not one"] = None,
    *,
    offstage: Offstage = False,
) -> None:
    """Make characters from a template or an encounter, numbered on from the highest there is."""
    if isinstance(what, Template):
        number = amount(decision, _check_count(count), "Number appearing") if count else 1
        mobs = [copies.spawn(decision, what, number, offstage=offstage)]
    elif count:
        raise Refused(f"{what.name} says how many there are. Write: spawn {quote(what.name)}")
    else:
        assert isinstance(what, Encounter)
        mobs = copies.spawn_encounter(decision, what, offstage=offstage)
    decision.reply.value = [each.name for mob in mobs for each in mob]
    if any(mobs):
        announce(decision, mobs)
    else:
        decision.reply.answer("None appear")


def _members(table: Table, planned: Encounter) -> list[str]:
    return [f"{count} × {table.name_of(id)}" for id, count in planned.members.items()]


def _fields(table: Table, thing: Thing) -> list[Row]:
    if isinstance(thing, Encounter):
        return [("members", _members(table, thing))]
    return [("hp", thing.traits[HIT_DICE])] if HIT_DICE in thing.traits else []


def _member_rows(table: Table, planned: Encounter) -> list[Row]:
    return [(table.name_of(id), f"× {count}") for id, count in planned.members.items()]


SHEET = (Rows("", _fields), Rows("Members", _member_rows, Encounter))
