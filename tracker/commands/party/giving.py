"""Giving an item, a number, a weapon or something that is carried."""

from typing import Annotated

from tracker.commands.party.belongings import (
    apart_from,
    counted_item,
    grant,
    pass_carried,
    pass_number,
    pass_weapon,
    seen_by_either,
)
from tracker.commands.party.item_types import (
    ALL,
    ITEM_AND_COUNT,
    Count,
    Givers,
    HowMany,
    Item,
    a_count,
    how_many,
)
from tracker.commands.sheets.numbers import name_on
from tracker.engine.deciding.decision import Decision
from tracker.engine.replies.phrases import Words, phrase, public
from tracker.engine.state.things import Actor, Thing, weapons_of
from tracker.errors import Refused
from tracker.language.arguments.basic import Text
from tracker.language.arguments.things import Sheets, find, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.text import listing, quote


@command(
    "give",
    "give Vex keycard",
    "give Ora scrip 2d6",
    "give Ora keycard from=Vex",
    "give Vex scrip all from=Ora,Mira",
    wordings=[
        Wording(
            "give, hand, pass, transfer, trade, move, mv, >",
            "from, who, item, count",
            marks={"who": "to, >", "from": "by"},
            spare="each, over, +",
            takes=ITEM_AND_COUNT,
        ),
        Wording("pay", "from, who, item, count", needs="count, from", marks={"who": "to"}),
        Wording(
            "take, grab, steal, loot, pick up, get, receive",
            "who, from, item, count",
            needs="item, from",
            marks={"from": "off", "who": "to"},
            takes=ITEM_AND_COUNT,
        ),
        # Only an item that nobody has yet: `gain` has these words for the others.
        Wording(
            "get, receive, find, pick up, earn",
            takes={"item": takes.just(), "count": a_count},
            new="item",
            doubtful=True,
        ),
    ],
    tasks="item, loot, treasure, money, inventory, xp",
    players=True,
    doer="from_",
)
def give(
    decision: Decision,
    who: Sheets,
    item: Item,
    count: Count = None,
    *,
    from_: Annotated[Givers | None, "who hands it over; each of several does"] = None,
    for_: Annotated[Text, "why, for the audit"] = "",
) -> None:
    """Give someone an item, or hand over a number, a weapon, a gadget or a hive.

    spend, get and audit work on items. A weapon's attack total stays behind, so the new owner's
    comes from their sheet.
    """
    item = name_on(decision, from_, item) if from_ else item
    thing = decision.named(item)
    is_number = any(each.number(item) is not None for each in from_ or who)
    if thing and thing.carried and not is_number:
        from_, what = _give_carried(decision, who, find(decision, item, Actor), count, from_)
    elif from_:
        # One who is on both sides, as in `give Party scrip from=Vex`, keeps their own.
        who = apart_from(who, from_) if len(who) > 1 else who
        from_ = apart_from(from_, who)
        from_, what = _hand_over(decision, who, item, count, from_, for_)
    else:
        total = how_many(decision, count, None, item)
        for holder in who:
            grant(decision, holder, item, total, for_ or "given")
        what = seen_by_either(decision, who, counted_item(total, item))
    why = (" for ", *seen_by_either(decision, [*who, *(from_ or ())], for_)) if for_ else ()
    if from_:
        gives = public(f"give{'s' * (len(from_) == 1)}{' each of' * (len(who) > 1)}")
        decision.reply.headline(
            "{giver} {gives} {who} {what}", giver=from_, gives=gives, who=who, what=(*what, *why)
        )
    else:
        gets = public("gets" if len(who) == 1 else "each get")
        decision.reply.headline("{who} {gets} {what}", who=who, gets=gets, what=(*what, *why))


def _check_single(name: str, who: list[Thing], count: HowMany) -> None:
    if len(who) > 1 or not (count is None or str(count) in (ALL, "1")):
        raise Refused(f"There is one {name} to give. Name one receiver, and no number.")


def _give_carried(
    decision: Decision, who: list[Thing], thing: Actor, count: HowMany, givers: list[Thing] | None
) -> tuple[list[Thing], Words]:
    _check_single(thing.name, who, count)
    owner = decision.thing(thing.owner)
    if givers and owner not in givers:
        raise Refused(f"{thing.name} does not belong to {names_of(givers)}.")
    pass_carried(decision, thing, who[0])
    return [owner] if owner else [], phrase("{thing}", thing=thing)


def _hand_over(
    decision: Decision, who: list[Thing], item: str, count: HowMany, givers: list[Thing], why: str
) -> tuple[list[Thing], Words]:
    """Move a number or a weapon. Return those who gave any, and what each receiver got."""
    if count == ALL and len(who) > 1:
        raise Refused(f"all goes to one receiver. To share it: divide WHO {quote(item)} from=WHO")
    each = None if count == ALL else how_many(decision, count, None, item)
    gave, weapons, total = [], [], 0
    for giver in givers:
        amount = how_many(decision, count, giver, item) if each is None else each
        if item in weapons_of(giver) and not giver.number(item):
            _check_single(item, who, count)
            weapons.append(pass_weapon(decision, giver, who[0], item))
        elif amount or count != ALL:
            total += max(pass_number(decision, giver, to, item, amount, why) for to in who)
        else:
            continue
        gave.append(giver)
    if not gave:
        raise Refused(f"There is no {item} to take from {names_of(givers)}.")
    got = [counted_item(total, item)] * bool(total or not weapons) + weapons
    return gave, seen_by_either(decision, [*who, *givers], listing(got))
