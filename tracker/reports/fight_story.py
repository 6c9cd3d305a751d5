"""A fight in a few lines: the sides, the moments that mattered, and how it ended."""

from tracker.reports.happenings import Happening, counted_names, fates_told
from tracker.structs import Struct, field
from tracker.text import counted
from tracker.visibility.consequences import Downfall
from tracker.visibility.entries import Named

MOST_DEEDS = 6


class FightStory(Struct):
    """`blows` holds who struck at whom, by id."""

    fighters: dict[str, Named] = field(default_factory=dict)
    fates: dict[str, tuple[Named, Downfall]] = field(default_factory=dict)
    blows: set[tuple[str, str]] = field(default_factory=set)
    moments: list[Happening] = field(default_factory=list)
    rounds: int = 1
    is_over: bool = False

    @property
    def opening(self) -> str:
        ours, theirs, others = self._sides()
        if not (ours and theirs):
            everyone = counted_names(self.fighters.values())
            return f"A fight{everyone and f': {everyone}'}."
        also = f" Also there: {counted_names(others)}." if others else ""
        return f"A fight: {counted_names(ours)} against {counted_names(theirs)}.{also}"

    def _sides(self) -> tuple[list[Named], list[Named], list[Named]]:
        """The players' side, their foes, and those who showed no side. A mob stays together.

        A foe traded blows with the players' side, and an ally only with its foes.
        """
        fighters = self.fighters.values()
        mobs = {each.id: each.mob for each in fighters if not each.is_players}
        ours, theirs = {each.id for each in fighters if each.is_players}, set[str]()

        def opponents(side: set[str]) -> set[str]:
            met = {b for pair in self.blows for a, b in (pair, pair[::-1]) if a in side}
            found = {mobs[id] for id in met - ours - theirs if id in mobs}
            return {id for id, mob in mobs.items() if mob in found}

        while foes := opponents(ours):
            theirs |= foes
            ours |= opponents(theirs)
        if not theirs and len(set(mobs.values())) == 1:
            theirs = set(mobs)
        return (
            [each for each in fighters if each.id in ours],
            [each for each in fighters if each.id in theirs],
            [each for each in fighters if each.id not in ours and each.id not in theirs],
        )

    @property
    def highlights(self) -> list[Happening]:
        """Every note, and the deeds that mattered most, in their order. A plain miss is none."""
        deeds = [each for each in self.moments if not each.is_note and each.weight > 0]
        numbers = {each.number for each in sorted(deeds, key=lambda e: -e.weight)[:MOST_DEEDS]}
        return [each for each in self.moments if each.is_note or each.number in numbers]

    @property
    def closing(self) -> str:
        rounds = counted(self.rounds, "round")
        length = f"ended after {rounds}" if self.is_over else f"had run {rounds} when play stopped"
        return f"It {length}. {self._toll}."

    @property
    def in_a_line(self) -> str:
        foes = counted_names(self._sides()[1])
        ending = "" if self.is_over else ", unfinished"
        return f"A fight{foes and f' with {foes}'}{ending}. {self._toll}"

    @property
    def _toll(self) -> str:
        return ". ".join(fates_told(self.fates.values(), past=True)) or "Nobody fell"
