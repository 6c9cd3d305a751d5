"""Sharing something out equally."""

from typing import Annotated

from tracker.commands.party.belongings import (
    grant,
    pass_number,
    seen_by_either,
)
from tracker.commands.party.item_types import ALL, Count, Item, a_count, how_many
from tracker.commands.sheets.numbers import name_on
from tracker.engine.deciding.decision import Decision
from tracker.engine.replies.phrases import phrase, public
from tracker.engine.state.things import Thing
from tracker.engine.stats import pools
from tracker.errors import Refused
from tracker.language.arguments.things import names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes


@command(
    "divide",
    "divide Vex,Ora scrip 25",
    "divide Vex,Ora ammo from=Vex",
    wordings=[
        Wording(
            "divide, split, share, distribute",
            "from, item, count, who",
            marks={"who": "among, amongst, between, with, to, across"},
            spare="up, out, evenly, equally",
            takes={"item": takes.a_pool_but_hp, "count": a_count},
            gives={"who": "everyone"},
        )
    ],
    tasks="share, split, treasure, xp",
    doer="from_",
    replaceable=True,
)
def divide(
    decision: Decision,
    who: list[Thing],
    item: Item,
    count: Annotated[Count, "how many in all, if not all that the giver has"] = None,
    *,
    from_: Annotated[Thing | None, "who shares it out, and keeps the rest"] = None,
) -> None:
    """Share something out in equal whole shares. With no giver, the rest goes to the first."""
    if not from_ and count in (None, ALL):
        raise Refused(f"How much {item}? Give a number, or say whose it is with from=WHO.")
    item = name_on(decision, [from_], item) if from_ else item
    total = how_many(decision, count or ALL, from_, item)
    if from_:
        decision.secret |= from_.is_secret(item)
        total = pools.afford(decision, from_, item, total)
    share, rest = divmod(total, len(who))
    if not share:
        raise Refused(f"{total} {item} is too few to give one each to {names_of(who)}.")
    for to in who:
        if not from_:
            grant(decision, to, item, share + rest * (to is who[0]), "a share")
        elif to.id != from_.id:
            pass_number(decision, from_, to, item, share, "a share")
    sides = [*who, from_ or who[0]]
    decision.reply.headline(
        "{who} {take} {what}{source}{each}",
        who=who,
        take=public("share" if len(who) > 1 else "gets"),
        what=seen_by_either(decision, sides, f"{total} {item}"),
        source=phrase(" from {giver}", giver=from_) if from_ else (),
        each=(": ", *seen_by_either(decision, sides, str(share)), " each") if who[1:] else (),
    )
    if rest:
        keeps = public("keeps" if from_ else "gets")
        odd = seen_by_either(decision, sides, str(rest))
        decision.reply.say("{who} {keeps} the odd {odd}", who=sides[-1], keeps=keeps, odd=odd)
