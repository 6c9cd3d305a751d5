"""Who gets a row of the table, and in what order."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf

from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Character, mob_of
from tracker.structs import Frozen, replace


class TableRow(Frozen):
    """One thing, or a mob that is shown together. An `owned` row is indented under its owner's."""

    members: list[Actor]
    label: str
    active: bool = False
    initiative: str = ""
    owned: bool = False

    @property
    def is_mob(self) -> bool:
        return len(self.members) > 1


class Attendance:
    """Everyone, sorted into those who fight, those who are here, and the `absent`."""

    def __init__(self, table: Table) -> None:
        actors, fight = table.things(Actor), table.fight
        by_id = {actor.id: actor for actor in actors}
        self._fighters: list[TableRow] = []
        for slot in fight.order:
            members = (by_id[id] for id in slot.members if id in by_id)
            self._fighters += (
                replace(row, active=slot.rank == fight.turn, initiative=slot.initiative_text)
                for row in _by_mob(members)
            )
        fighting = {id for slot in fight.order for id in slot.members}
        rest = [actor for actor in actors if actor.id not in fighting]
        here = {a.id for a in rest if not a.offstage and a.place == table.story.place}
        unowned = {a.id for a in rest if a.id in here and a.owner not in by_id}
        self._owned: dict[str, list[Actor]] = {}
        bystanders: list[Actor] = []
        self.absent: list[Actor] = []
        for actor in rest:
            if not actor.offstage and (actor.owner in fighting or actor.owner in unowned):
                self._owned.setdefault(actor.owner, []).append(actor)
            else:
                (bystanders if actor.id in here else self.absent).append(actor)
        bystanders.sort(key=lambda a: (not table.is_players(a), not isinstance(a, Character)))
        self._bystanders = list(_by_mob(bystanders))

    def __len__(self) -> int:
        """How many rows it takes to give everyone present their own."""
        listed = sum(len(row.members) for row in (*self._fighters, *self._bystanders))
        return listed + sum(map(len, self._owned.values()))

    def rows(self, *, mobs_together: bool) -> list[TableRow]:
        """What a thing owns is listed under it."""
        listed: list[TableRow] = []
        # Each is taken out as it is listed, since a fighter with an extra turn has two rows.
        unlisted = dict(self._owned)
        together = (*self._fighters, *self._bystanders)
        for row in together if mobs_together else _apart(together):
            listed.append(row)
            owners = row.members if unlisted else ()
            owned = _by_mob(each for owner in owners for each in unlisted.pop(owner.id, ()))
            listed += (replace(r, owned=True) for r in (owned if mobs_together else _apart(owned)))
        return listed

    def rows_by_urgency(self, due: Mapping[str, int]) -> list[TableRow]:
        """For a fight that does not fit: the fighters, and then the rest, the idle ones last.

        `due` says in how many seconds something next happens to each thing.
        """

        def urgency(row: TableRow) -> tuple[float, bool]:
            first = row.members[0]
            return due.get(first.id, inf), not isinstance(first, Character)

        owned = _by_mob(each for things in self._owned.values() for each in things)
        return [*self._fighters, *sorted((*self._bystanders, *owned), key=urgency)]


def _by_mob(actors: Iterable[Actor]) -> Iterator[TableRow]:
    groups: dict[tuple[str, str], list[Actor]] = {}
    for actor in actors:
        mob = mob_of(actor)
        groups.setdefault((mob, "" if mob else actor.id), []).append(actor)
    for (mob, _), members in groups.items():
        yield TableRow(members, f"{mob}-*" if len(members) > 1 else members[0].name)


def _apart(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    for row in rows:
        yield from (replace(row, members=[each], label=each.name) for each in row.members)


def names_by_mob(actors: Iterable[Actor]) -> list[str]:
    return [f"{r.label} ×{len(r.members)}" if r.is_mob else r.label for r in _by_mob(actors)]
