"""One run of a rehearsal. It chooses the lines that a GM would, and the engine decides them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from tracker.commands.combat.hit_points import TEMP_HP
from tracker.commands.effects.each_turn import resist_line
from tracker.dice.source import DiceSource
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.replies.reply import LineKind
from tracker.engine.state.things import Actor, mob_of
from tracker.errors import Refused
from tracker.rehearsal.best_attacks import Rankings, moves_of
from tracker.rehearsal.fighters import belongs_to, is_beaten
from tracker.rehearsal.plan import MOST_ROUNDS, RehearsalPlan
from tracker.rehearsal.scratch_table import Played, ScratchTable
from tracker.rehearsal.tactics import tactic_of
from tracker.structs import Frozen

WIN, DRAW, LOSS = "win", "draw", "loss"
MOST_LINES = 20_000


class RunResult(Frozen):
    """How a run went for our side.

    down: the ids of those who were out at any time. dead, dying: of those who ended so.
    costs: by id and pool, what was lost or spent, or for a pool such as stress, taken on.
    left_out: by what it was, the first example of each thing that could not be played.
    """

    number: int
    ending: str
    rounds: int
    lines: int
    down: set[str]
    dead: set[str]
    dying: set[str]
    costs: Counter[tuple[str, str]]
    left_out: dict[str, str]


class Run:
    """One fight. Its dice follow from the plan's seed and its number, wherever it is played."""

    def __init__(
        self,
        plan: RehearsalPlan,
        rankings: Rankings,
        number: int,
        record: list[Played] | None = None,
    ) -> None:
        self._plan, self._rankings, self._number = plan, rankings, number
        self._random = Random(f"{plan.seed} {number}")
        self._scratch = ScratchTable(plan.table, DiceSource(self._random), plan.entry, record)
        self._is_ours = dict.fromkeys(plan.ours, True) | dict.fromkeys(plan.foes, False)
        self._out: set[str] = set()
        self._down: set[str] = set()
        self._joined = 0
        self._saves_due: dict[str, None] = {}
        self._costs = Counter[tuple[str, str]]()
        self._left_out: dict[str, str] = {}

    def play(self) -> RunResult:
        try:
            return self._result(*self._fight())
        except Refused as refusal:
            raise Refused(f"Run {self._number + 1} cannot go on: {refusal}") from None
        except Exception as fault:
            fault.add_note(f"In run {self._number + 1} of a rehearsal with seed={self._plan.seed}")
            raise

    def _fight(self) -> tuple[str, int]:
        """How it ends, and after how many rounds."""
        scratch, entrants = self._scratch, self._plan.entrants
        if entrants:
            # Ties keep the order typed, which must favour neither side.
            self._play(f"fight {' '.join(self._random.sample(entrants, 2))}")
        self._look_at(self._is_ours)
        before, acted, rounds = scratch.table.fight.round - 1, set[tuple[str, int]](), 1
        while scratch.entry < self._plan.entry + MOST_LINES:
            while self._saves_due:
                self._roll_saves(self._saves_due.popitem()[0])
            fight = scratch.table.fight
            if not fight.running or fight.round - before > MOST_ROUNDS:
                return DRAW, rounds
            rounds = fight.round - before
            if not any(self._standing(True)):
                return LOSS, rounds
            if not any(self._standing(False)):
                return WIN, rounds
            active = fight.active
            turns = [(id, active.began) for id in active.members] if active else []
            if turn := next((each for each in turns if each not in acted), None):
                acted.add(turn)
                self._act(scratch.table.state(turn[0]))
            else:
                self._play("next")
        raise Refused(f"it is over the limit of {MOST_LINES:,} lines.")

    def _standing(self, ours: bool) -> Iterator[str]:
        """The ids of those of one side who are in the fight, and not out."""
        fight = self._scratch.table.fight
        for id, side in self._is_ours.items():
            if side is ours and id not in self._out and fight.slots_of(id):
                yield id

    def _act(self, who: Actor) -> None:
        """Their tactic, or else the best of their moves that the engine accepts."""
        table, side = self._scratch.table, self._is_ours[who.id]
        if table.hindrance(who):
            return
        target = table.state(self._random.choice(list(self._standing(not side))))
        name = mob_of(who) or who.name
        if tactic_of(who):
            named = {"who": who, "target": target, "ally": self._most_hurt(side)}
            try:
                self._take_in(self._scratch.play_tactic(who, named))
                return
            except Refused as refusal:
                self._left_out.setdefault(f"{name}'s tactic was refused", str(refusal))
        lines = (move.line(who, target) for move in moves_of(who, self._rankings))
        self._play_one_of(lines, f"{name} could not attack")

    def _most_hurt(self, ours: bool) -> Actor:
        """The living one of a side who has the least share of their hit points."""

        def health(who: Actor) -> float:
            hp = who.pools.get("hp")
            return hp.value / hp.max if hp and hp.max else 1

        table = self._scratch.table
        side = (table.get(id, Actor) for id, each in self._is_ours.items() if each is ours)
        return min((who for who in side if who and not table.is_dead(who)), key=health)

    def _roll_saves(self, id: str) -> None:
        who = self._scratch.table.get(id, Actor)
        if who and not self._scratch.table.is_dead(who):
            # An accepted save changes them, which brings them back here for any other.
            lines = (resist_line(who, each) for each in who.effects.values() if each.save_due)
            self._play_one_of(lines, "A save could not be rolled")

    def _play_one_of(self, lines: Iterable[str], failing: str) -> None:
        """Play the first that is accepted. If all are refused, note why the first was."""
        refusals = []
        for line in lines:
            try:
                self._play(line)
                return
            except Refused as refusal:
                refusals.append(str(refusal))
        if refusals:
            self._left_out.setdefault(failing, refusals[0])

    def _play(self, line: str) -> None:
        self._take_in(self._scratch.play(line))

    def _take_in(self, decision: Decision) -> None:
        table = self._scratch.table
        changed = dict.fromkeys(change.id for change in decision.changes)
        if table.fight.joined != self._joined:
            self._joined = table.fight.joined
            for id in (id for slot in table.fight.order for id in slot.members):
                if id not in self._is_ours:
                    self._is_ours[id] = belongs_to(table, table.thing(id), self._plan.ours)
                    changed[id] = None
        self._look_at(id for id in changed if id in self._is_ours)
        for id, event, _ in decision.changes:
            if isinstance(event, Posting) and event.heading is not Heading.OPENING:
                is_track = table.ruleset.pool_type(event.pool).on_demand
                cost = event.amount if is_track and event.pool != TEMP_HP else -event.amount
                if cost > 0 and belongs_to(table, self._plan.table.thing(id), self._plan.ours):
                    self._costs[id, event.pool] += cost
        for line in decision.reply.lines:
            if line.kind is LineKind.RULING:
                self._left_out.setdefault("Your ruling was needed", line.text)

    def _look_at(self, ids: Iterable[str]) -> None:
        """Note who of them is out, and who has a save due."""
        table = self._scratch.table
        for id in ids:
            who = table.get(id, Actor)
            if who is None or is_beaten(table, who):
                self._out.add(id)
                self._down.add(id)
            else:
                self._out.discard(id)
            if who and any(effect.save_due for effect in who.effects.values()):
                self._saves_due[id] = None

    def _result(self, ending: str, rounds: int) -> RunResult:
        table, ours = self._scratch.table, self._plan.ours
        left = table.existing(ours, Actor)
        return RunResult(
            self._number,
            ending,
            rounds,
            lines=self._scratch.entry - self._plan.entry,
            down=self._down.intersection(ours),
            dead={who.id for who in left if table.is_dead(who)},
            dying={who.id for who in left if table.status_of(who).rolls},
            costs=self._costs,
            left_out=self._left_out,
        )
