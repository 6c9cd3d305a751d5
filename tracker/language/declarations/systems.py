"""A rule system and a game, as their folders declare them."""

from collections.abc import Callable, Iterator, Sequence
from types import ModuleType

from tracker.engine.checks.attacks import AskedCheck, Attack, attack_bonus
from tracker.engine.checks.mechanics import CheckRequest
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.hooks import SystemHooks
from tracker.engine.replies.reply import Check, Outcome
from tracker.engine.state.singletons import Rest
from tracker.engine.state.things import Actor
from tracker.engine.stats.resolver import Stat
from tracker.language.declarations.advancement import Advancement
from tracker.language.declarations.block_layouts import BlockLayout
from tracker.language.declarations.commands import Command
from tracker.structs import Frozen


class System(SystemHooks[Table, Decision], kw_only=True):
    """One rule system: its hooks, and the commands that drive them."""

    title: str
    commands: Sequence[Command | ModuleType] = ()

    def each_command(self) -> Iterator[Command]:
        """A module stands for the commands that are defined in it."""
        for listed in self.commands:
            if isinstance(listed, Command):
                yield listed
                continue
            for value in vars(listed).values():
                if isinstance(value, Command) and value.run.__module__ == listed.__name__:
                    yield value


class Rests(Frozen):
    """What a rest does in a game, besides resetting pools. The dead get nothing from it.

    Its lengths are the rules `rest.short` and `rest.long`, which a game's own rules may replace.
    check: refuses one who may not take the rest. It runs before any time passes.
    recover: applies one character's recovery, once all of the time has passed.
    waiting: is given when a wait or a journey is to end, and whether it is setting off or stopping.
    length: how long a rest of a kind takes someone, if not the rule's. A group takes its longest.
    """

    check: Callable[[Decision, Actor, Rest], None] | None = None
    recover: Callable[[Decision, Actor, Rest], None] | None = None
    waiting: Callable[[Decision, int, bool], None] | None = None
    length: Callable[[Table, Actor, str], int] | None = None


class Game(System, kw_only=True):
    """A game's core rules. A campaign has one at most.

    initiative_die: what is rolled, and added to the stat `initiative`.
    check_dice: the dice on which a plain `roll` with a target counts as a check.
    cost_pool: what `cost=` on a check or a weapon is paid from.
    columns: the stats that the table shows for each fighter.
    attack_rating: what a weapon is rolled with, whatever its target. It must emit nothing.
    attack_format: how that number is written.
    options: the words that mean something only in some games, such as `pool`, `aid` and `ap`.
    task_time: how many seconds a task takes, given its check and the time that was set for it.
    distance_unit: what `range=` is measured in, `ft` or `m`.
    adds_stats: a check is usually of two stats, so a loose line may leave out the + between them.
    advancement: what `raise` costs. stat_block: how its books print a stat block.
    """

    check: Callable[[Decision, AskedCheck], CheckRequest]
    attack: Callable[[Decision, Attack], Outcome]
    initiative_die: str = "1d20"
    check_dice: tuple[str, ...] = ("20",)
    cost_pool: str = ""
    columns: tuple[str, ...] = ()
    attack_rating: Callable[[Decision, Attack], Stat] = attack_bonus
    attack_format: str = "{:+}"
    options: tuple[str, ...] = ()
    task_time: Callable[[Decision, Check, int], int] = lambda decision, check, seconds: seconds
    distance_unit: str = ""
    adds_stats: bool = False
    rests: Rests = Rests()
    advancement: Advancement = Advancement()
    stat_block: BlockLayout = BlockLayout()
