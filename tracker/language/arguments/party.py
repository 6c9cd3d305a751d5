"""Who `Party` stands for, and passing over those who are away."""

from collections.abc import Sequence

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table, ThingT
from tracker.engine.state.absence import is_away
from tracker.engine.state.things import Character
from tracker.errors import Refused
from tracker.text import canonical, listing, quote

PARTY = "Party"


def means_party(table: Table, name: str) -> bool:
    """Whether it is the built-in group. Anything that the GM has called Party comes first."""
    return canonical(name) == canonical(PARTY) and not table.named(name)


def party(table: Table) -> list[Character]:
    """The players' characters who are alive and on stage, with any whose players are away."""
    players = (each for each in table.things(Character) if each.is_player and not each.offstage)
    return [each for each in players if not table.unnoted().is_dead(each)]


def present(decision: Decision, name: str, members: Sequence[ThingT]) -> list[ThingT]:
    """Those of a group or pattern who are not away. The reply names the others."""
    away = [each.name for each in members if is_away(each)]
    if away and len(away) == len(members):
        raise Refused(f"Everyone in {name} is away. Name them, or first: back {quote(away[0])}")
    advice = f"Away, so passed over: {listing(away)}"
    if away and advice not in decision.reply.said_once:
        decision.reply.advise_once(advice)
        decision.reply.hint(f"without {listing(away)}")
    return [each for each in members if not is_away(each)]
