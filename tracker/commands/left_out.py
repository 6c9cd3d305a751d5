"""Telling the GM which of those that a line names it does nothing to."""

from collections.abc import Sequence

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing
from tracker.language.arguments.things import names_of


def tell_left_out(
    decision: Decision, named: Sequence[Thing], taken: Sequence[Thing], why: str
) -> None:
    """`why` completes "as one who", such as `is dead already`."""
    ids = {each.id for each in taken}
    if others := [each for each in named if each.id not in ids]:
        decision.reply.advise(f"Left out, as one who {why}: {names_of(others)}")
