"""Playing lines one after another on a table that is only in memory."""

from collections.abc import Mapping
from functools import lru_cache

from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line
from tracker.engine.state.fight import Fight
from tracker.engine.state.things import Actor
from tracker.language.binding import Binding, bind
from tracker.language.inner_lines.running import run_macro
from tracker.language.interpreter import balance_lines, perform, reply_lines
from tracker.language.registry import Registry, built_in_registry
from tracker.language.words import Word
from tracker.rehearsal.tactics import tactic_of
from tracker.structs import Frozen, replace


class Played(Frozen):
    """A line that was accepted, its reply, and the table after it."""

    line: str
    reply: list[Line]
    table: Table


class ScratchTable:
    """A table on which lines are played. One that is refused raises Refused, and changes nothing.

    entry: the number of the next line. record: if it is a list, each line is added to it.
    """

    def __init__(
        self, table: Table, dice: DiceSource, entry: int, record: list[Played] | None = None
    ) -> None:
        self.table, self.entry, self._record = table, entry, record
        self._dice, self._agenda = dice, Agenda()

    def play(self, line: str) -> Decision:
        """Run a built-in command, whatever macro or alias the campaign has under its name."""
        decision = Decision(self.table, self._agenda, self._dice, self.entry)
        registry = built_in_registry(self.table)
        binding = _bound(registry, line) or registry.resolve(line, decision)
        # No player sees a scratch table, so its lines need not be screened for secrets.
        binding.flags.add("public")
        perform(binding, decision)
        self._keep(decision)
        if self._record is not None:
            self._record.append(Played(line, reply_lines(binding, decision), self.table))
        return decision

    def play_tactic(self, who: Actor, named: Mapping[str, Actor]) -> Decision:
        """Run a fighter's tactic as a macro, with these for its parameters."""
        decision = _OwnTurn(self.table, self._agenda, self._dice, self.entry)
        decision.fighter, tactic = who.id, tactic_of(who)
        arguments = {key: Word.literal(each.name) for key, each in named.items()}
        run_macro(decision, "Tactic", tactic, arguments)
        self._keep(decision)
        if self._record is not None:
            moved = balance_lines(decision.before, decision, decision.changes)
            reply = [decision.reply.title, *decision.reply.lines, *moved]
            self._record.append(Played(tactic, reply, self.table))
        return decision

    def _keep(self, decision: Decision) -> None:
        self.table = Table(decision.catalog, decision.states, decision.index)
        self.entry += 1
        self._dice.untyped_purposes.clear()


@lru_cache(maxsize=4096)
def _bound(registry: Registry, line: str) -> Binding | None:
    """Bind a line once for all runs. None if it has a shared verb, which the table must settle."""
    verb, *words = registry.words(line)
    commands = registry.verbs.get(verb.keyword, ())
    return bind(commands[0], words, line) if len(commands) == 1 else None


class _OwnTurn(Decision):
    """Reads a shared turn as that of `fighter` alone, so that a bare `attack` is not the mob's."""

    fighter = ""

    @property
    def fight(self) -> Fight:
        fight = super().fight
        active = fight.active
        if not (active and len(active.members) > 1 and self.fighter in active.members):
            return fight
        order = (
            replace(slot, sitting_out=tuple(id for id in slot.members if id != self.fighter))
            if slot.rank == active.rank
            else slot
            for slot in fight.order
        )
        return replace(fight, order=tuple(order))
