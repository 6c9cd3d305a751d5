"""What a rule system declares, and the points at which it plugs into the engine.

The table and the decision are built on these, so their types are parameters here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from tracker.engine.declarations.display import Badge, Need, Rows
from tracker.engine.declarations.harm import Damage, DamageKind, Stage, Status
from tracker.engine.declarations.rulebook import Rule
from tracker.engine.declarations.scheduled import Scheduled
from tracker.engine.declarations.sheet_entries import PoolType, StatRule, Trait
from tracker.engine.replies.reply import Outcome
from tracker.engine.state.base import Event
from tracker.engine.state.effects import Effect, Modifier
from tracker.engine.state.things import Actor, Thing
from tracker.engine.state.weapons import Weapon
from tracker.structs import Frozen, field

TableT = TypeVar("TableT")
DecisionT = TypeVar("DecisionT")


class SystemHooks(Frozen, Generic[TableT, DecisionT], kw_only=True):
    """All that the core asks of one rule system. docs/adding-a-system.md explains each field."""

    name: str
    rules: Sequence[Rule] = ()
    traits: Sequence[Trait] = ()
    stats: Sequence[StatRule] = ()
    pools: Sequence[PoolType] = ()
    damage_kinds: Sequence[DamageKind] = ()
    outcomes: Sequence[Outcome] = ()

    modifiers: Callable[[TableT, Thing], Iterable[Modifier]] | None = None
    granted_stats: Callable[[TableT, Thing], Iterable[str]] | None = None
    traits_set: Callable[[DecisionT, Thing], None] | None = None
    status: Callable[[TableT, Actor], Status | None] | None = None
    roll_changes: Mapping[str, Callable[[DecisionT, Any, Any, str], Any]] = field(
        default_factory=dict
    )

    schedule: Callable[[TableT, Thing], Iterable[Scheduled]] | None = None
    reactions: Mapping[type[Event], Callable[[DecisionT, Any, Any], None]] = field(
        default_factory=dict
    )
    owns_effect: Callable[[Effect], bool] | None = None
    terms_read: Callable[[Effect], Iterable[str]] | None = None
    effect_ended: Callable[[DecisionT, Thing, Effect, str], None] | None = None

    defences: Mapping[Stage, Callable[[DecisionT, Thing, Damage], Damage | None]] = field(
        default_factory=dict
    )
    adjusts: Mapping[type, Callable[[DecisionT, Any], Any]] = field(default_factory=dict)
    wounded: Callable[[DecisionT, Thing, Damage], None] | None = None

    badges: Callable[[TableT, Thing], Iterable[Badge]] | None = None
    sheet: Sequence[Rows] = ()
    wielded: Callable[[DecisionT, Actor, Weapon], tuple[Actor, Weapon]] | None = None
    needs: Callable[[TableT, Thing], Iterable[Need]] | None = None
    banner: Callable[[TableT], Iterable[str]] | None = None
