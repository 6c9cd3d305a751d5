"""The one rule for which things are concealed, and the one for which are the players'.

The table applies them to the present, and the policy to any moment of the past. Each passes in
its own way of looking a thing up.
"""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from tracker.engine.state.things import Group, Thing

Lookup = Callable[[str], Thing | None]


class Kept(Protocol):
    """The ids of a thing's owner and maker. Either may be empty."""

    @property
    def owned_by(self) -> str: ...

    @property
    def made_by(self) -> str: ...


KeptT = TypeVar("KeptT", bound=Kept)


def owners(thing: Thing | None, find: Lookup) -> Iterator[Thing]:
    """The thing, its owner, that one's owner, and so on."""
    seen = set()
    while thing and thing.id not in seen:
        yield thing
        seen.add(thing.id)
        thing = find(thing.owned_by) if thing.owned_by else None


def is_players(thing: Thing, find: Lookup, is_present: Callable[[str], object]) -> bool:
    """Whether it is a player's character, belongs to one, or is a group of those."""
    members = map(find, filter(is_present, thing.members)) if isinstance(thing, Group) else [thing]
    answers = [any(each.is_player for each in owners(member, find)) for member in members]
    return bool(answers) and all(answers)


def with_keepers(
    id: str, find: Callable[[str], KeptT | None], is_players: Callable[[str], bool]
) -> Iterator[tuple[str, KeptT | None]]:
    """A thing and all that it is concealed with: owners, and makers of what is no player's."""
    chain = [id]
    for each in chain:
        found = find(each)
        yield each, found
        if found:
            maker = "" if found.made_by and is_players(each) else found.made_by
            chain += (above for above in (found.owned_by, maker) if above and above not in chain)
