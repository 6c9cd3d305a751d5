"""A run of entries told as a story: scenes, notes and deeds, and each fight in a few lines."""

from collections.abc import Iterable, Sequence

from tracker.commands.campaign.state import DONE, OPEN
from tracker.engine.events.story import SceneBegan
from tracker.reports.fight_story import FightStory
from tracker.reports.happenings import Happening, happening
from tracker.store.entries import Position, position
from tracker.structs import Struct, field, replace
from tracker.visibility.consequences import Consequences, Downfall, with_consequences
from tracker.visibility.entries import EntryView, FactKind, Named, fighters_at, title_of
from tracker.visibility.policy import Policy


class Scene(Struct):
    """`met` holds those who first appear in it, other than the players' own and its fighters."""

    title: str
    passages: list[Happening | FightStory] = field(default_factory=list)
    met: dict[str, Named] = field(default_factory=dict)


class SessionStory(Struct):
    """Its scenes, and what they add up to, by id: `learnt` has clues, and `finished` quests."""

    scenes: list[Scene]
    met: dict[str, Named] = field(default_factory=dict)
    learnt: dict[str, str] = field(default_factory=dict)
    finished: dict[str, str] = field(default_factory=dict)
    died: dict[str, Named] = field(default_factory=dict)

    @property
    def has_play(self) -> bool:
        return any(scene.passages or scene.title for scene in self.scenes)


def story_of(
    policy: Policy, start: Position, steps: Sequence[Position], *, in_full: bool
) -> SessionStory:
    """The steps follow `start`. `in_full` tells every one of them, bookkeeping included."""
    teller = _Storyteller(policy, start, in_full)
    for entry, consequences in with_consequences(policy, steps):
        teller.take(entry, consequences)
    return teller.finish()


class _Storyteller:
    def __init__(self, policy: Policy, start: Position, in_full: bool) -> None:
        self._policy, self._in_full = policy, in_full
        self._fight: FightStory | None = None
        self._last, then = start, policy.journal.table_at(start or position(0))
        self._clock = then.now
        title = title_of(policy, SceneBegan, then.story.scene) if then.story.scene_title else ""
        self._scenes = [Scene(title)]
        self._story = SessionStory(self._scenes)
        if then.fight.running:
            self._begin_fight().rounds = then.fight.round
            self._enlist(fighters_at(policy, start))

    def take(self, entry: EntryView, consequences: Consequences) -> None:
        for fact in entry.facts:
            if fact.kind in (FactKind.SCENE, FactKind.SCENE_ENDED):
                self._scenes.append(Scene(fact.text))
            elif fact.kind is FactKind.FIGHT:
                self._begin_fight()
            elif fact.kind is FactKind.APPEARED:
                self._scenes[-1].met |= _strangers(fact.who)
                self._story.met |= _strangers(fact.who)
            elif self._fight and fact.kind is FactKind.ROUND:
                self._fight.rounds = int(fact.text)
            elif fact.kind is FactKind.JOINED:
                self._enlist(fact.who)
        self._story.learnt |= {clue.id: clue.name for clue in consequences.clues}
        for quest, status in consequences.quests:
            self._story.finished.pop(quest.id, None)
            if status != OPEN:
                self._story.finished[quest.id] = quest.name + f" ({status})" * (status != DONE)
        self._story.died |= {
            who.id: who for who, fate in consequences.fates if fate is Downfall.DIED
        }
        if self._fight:
            self._fight.fates |= {who.id: (who, fate) for who, fate in consequences.fates}
            self._fight.blows.update(consequences.blows)
        time, passed = self._policy.table.clock_face(entry.clock), entry.clock - self._clock
        if moment := happening(entry, consequences, time, passed, in_full=self._in_full):
            self._add(moment)
        if self._fight and any(fact.kind is FactKind.FIGHT_ENDED for fact in entry.facts):
            self._fight.is_over = True
            self._close_fight()
        self._clock, self._last = entry.clock, entry.position

    def finish(self) -> SessionStory:
        self._close_fight()
        for scene in self._scenes:
            for fight in [each for each in scene.passages if isinstance(each, FightStory)]:
                scene.met = {id: t for id, t in scene.met.items() if id not in fight.fighters}
                if not (fight.fighters or fight.moments):
                    scene.passages.remove(fight)
        # The first scene began before this story did, so its title alone tells nothing.
        first = self._scenes[0]
        if not first.passages:
            first.title = ""
        self._story.scenes = [
            each for each in self._scenes if each.passages or each.met or each.title
        ]
        return self._story

    def _begin_fight(self) -> FightStory:
        self._fight = FightStory()
        self._scenes[-1].passages.append(self._fight)
        return self._fight

    def _enlist(self, fighters: Iterable[Named]) -> None:
        if self._fight:
            self._fight.fighters |= {each.id: each for each in fighters}

    def _close_fight(self) -> None:
        if self._fight:
            # One who joined unseen may have been revealed since.
            self._enlist(fighters_at(self._policy, self._last))
        self._fight = None

    def _add(self, moment: Happening) -> None:
        passages: list[Happening] | list[Happening | FightStory] = (
            self._fight.moments if self._fight else self._scenes[-1].passages
        )
        last = passages[-1] if passages else None
        if isinstance(last, Happening) and last.repeats(moment):
            working = last.working + moment.working
            passages[-1] = replace(last, times=last.times + 1, working=working)
        else:
            passages.append(moment)


def _strangers(things: Iterable[Named]) -> dict[str, Named]:
    return {each.id: each for each in things if not each.is_players}
