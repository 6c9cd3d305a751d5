"""All that a game or a rule system imports. It is provisional, and docs/api.md describes it."""

from tracker.commands.afflictions.afflicting import begin_affliction
from tracker.commands.afflictions.state import Affliction
from tracker.commands.combat.attacks import make_attack
from tracker.commands.combat.checks import check
from tracker.commands.effects.saves import Save, count_save
from tracker.commands.time.delay_and_ready import act_early
from tracker.dice.odds import distribution
from tracker.dice.rolling import evaluate
from tracker.engine.checks.attacks import AskedCheck, Attack
from tracker.engine.checks.damage import expose, heal, hurt
from tracker.engine.checks.mechanics import CheckRequest, Mechanic, Possibility, Result
from tracker.engine.checks.rolls import amount, arithmetic, roll
from tracker.engine.checks.totals import D20, TotalMechanic
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge, Need, Row, Rows
from tracker.engine.declarations.harm import Damage, DamageKind, Healing, Parts, Stage, Status
from tracker.engine.declarations.rulebook import read_rules
from tracker.engine.declarations.scheduled import Due, EachTurn, Routine, UntimedNotice
from tracker.engine.declarations.sheet_entries import PoolType, Printed, StatRule, Trait
from tracker.engine.events.pools import (
    DamageTaken,
    Heading,
    Healed,
    PoolGained,
    PoolOpened,
    Posting,
)
from tracker.engine.events.story import DiceRolled, HouseRuleSet, SceneEnded
from tracker.engine.events.things import (
    Armed,
    Attacked,
    Concealed,
    EffectBegan,
    EffectEnded,
    Moved,
    OwnerChanged,
    Removed,
    TraitSet,
)
from tracker.engine.events.time import FightEnded, FightJoined
from tracker.engine.replies.phrases import (
    Words,
    as_sentence,
    depends_on,
    figure,
    listed,
    omissible,
    phrase,
    private,
    public,
)
from tracker.engine.replies.reply import Check, Grade, Outcome
from tracker.engine.sheets.swapping import swap_entries
from tracker.engine.state.base import GM_ONLY, Created, Event, Part, Value
from tracker.engine.state.durations import DAY, span
from tracker.engine.state.effects import Effect, Modifier, Term, Terms, Until
from tracker.engine.state.pools import Pool
from tracker.engine.state.prepared import Template
from tracker.engine.state.singletons import HouseRules, Rest, Story
from tracker.engine.state.things import Actor, Character, Place, Thing
from tracker.engine.state.values import Form, as_number, read_number
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats import pools
from tracker.engine.stats.book_notation import is_blank, read_attacks, read_damage
from tracker.engine.stats.effect_terms import condition, read_terms
from tracker.engine.stats.formulas import check_readable, is_formula, stats_in
from tracker.engine.stats.resolver import (
    Stat,
    calculate,
    expanded,
    is_numeric,
    modifiers_to,
    rating,
    score,
    stat,
)
from tracker.engine.time.effects import begin_effect, end_effect, lasts
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    Choice,
    KindOfDamage,
    Label,
    Name,
    Number,
    Suggestion,
    Text,
)
from tracker.language.arguments.damage import DamageWords
from tracker.language.arguments.dice import Amount, Duration
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.stats import StatName, Total
from tracker.language.arguments.things import One, Several, find, names_of
from tracker.language.binding import bind
from tracker.language.declarations.advancement import Advancement, Price
from tracker.language.declarations.block_layouts import (
    BlockEntry,
    BlockLayout,
    SheetDraft,
    list_items,
)
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.systems import Game, Rests, System
from tracker.language.declarations.wordings import Wording
from tracker.language.packages import Package
from tracker.language.registry import claimed_words
from tracker.language.words import Word
from tracker.structs import Record, replace
from tracker.text import canonical, counted, listing, quote, slug

__all__ = [
    "D20",
    "DAY",
    "GM_ONLY",
    "APool",
    "Actor",
    "Advancement",
    "Affliction",
    "Amount",
    "ArgumentType",
    "Armed",
    "AskedCheck",
    "Attack",
    "Attacked",
    "Badge",
    "BlockEntry",
    "BlockLayout",
    "Character",
    "Check",
    "CheckRequest",
    "Choice",
    "Concealed",
    "Created",
    "Damage",
    "DamageKind",
    "DamageTaken",
    "DamageWords",
    "Decision",
    "DiceRolled",
    "Due",
    "Duration",
    "EachTurn",
    "Effect",
    "EffectBegan",
    "EffectEnded",
    "Event",
    "FightEnded",
    "FightJoined",
    "Form",
    "Game",
    "Grade",
    "Heading",
    "Healed",
    "Healing",
    "HouseRuleSet",
    "HouseRules",
    "KindOfDamage",
    "Label",
    "Mechanic",
    "Mode",
    "Modifier",
    "Moved",
    "Name",
    "Need",
    "Number",
    "One",
    "Outcome",
    "OwnerChanged",
    "Package",
    "Part",
    "Parts",
    "Place",
    "Pool",
    "PoolGained",
    "PoolOpened",
    "PoolType",
    "Possibility",
    "Posting",
    "Price",
    "Printed",
    "Record",
    "Refused",
    "Removed",
    "Rest",
    "Rests",
    "Result",
    "Routine",
    "Row",
    "Rows",
    "Save",
    "SceneEnded",
    "Several",
    "SheetDraft",
    "Stage",
    "Stat",
    "StatName",
    "StatRule",
    "Status",
    "Story",
    "Suggestion",
    "System",
    "Table",
    "Template",
    "Term",
    "Terms",
    "Text",
    "Thing",
    "Total",
    "TotalMechanic",
    "Trait",
    "TraitSet",
    "Until",
    "UntimedNotice",
    "Value",
    "Weapon",
    "Word",
    "Wording",
    "Words",
    "act_early",
    "amount",
    "apply_settings",
    "arithmetic",
    "as_number",
    "as_sentence",
    "begin_affliction",
    "begin_effect",
    "bind",
    "calculate",
    "canonical",
    "check",
    "check_readable",
    "claimed_words",
    "command",
    "condition",
    "count_save",
    "counted",
    "depends_on",
    "distribution",
    "end_effect",
    "evaluate",
    "expanded",
    "expose",
    "figure",
    "find",
    "heal",
    "hurt",
    "is_blank",
    "is_formula",
    "is_numeric",
    "lasts",
    "list_items",
    "listed",
    "listing",
    "make_attack",
    "modifiers_to",
    "names_of",
    "omissible",
    "phrase",
    "pools",
    "private",
    "public",
    "quote",
    "rating",
    "read_attacks",
    "read_damage",
    "read_number",
    "read_rules",
    "read_terms",
    "replace",
    "roll",
    "score",
    "slug",
    "span",
    "stat",
    "stats_in",
    "swap_entries",
    "traits_for",
]
