"""Setting `key=value` on a thing."""

import re
from collections.abc import Iterable, Sequence

from tracker.dice.notation import parse
from tracker.dice.totals import bounds
from tracker.engine.checks.rolls import arithmetic, roll, unlabelled
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading
from tracker.engine.events.things import TraitSet, TraitsGiven, TraitUnset
from tracker.engine.sheets.fields import lazy_fields, stat_names
from tracker.engine.state.base import Value
from tracker.engine.state.prepared import HIT_DICE, Template
from tracker.engine.state.things import Character, Thing
from tracker.engine.state.values import as_number, in_digits, read_number
from tracker.engine.stats.formula_checks import check_formulas
from tracker.engine.stats.formulas import check_readable, is_formula, references
from tracker.engine.stats.numbers import EARNED, form_of
from tracker.engine.stats.pools import assign_pool, make_pool, set_maximum
from tracker.engine.stats.pools.setting import SET_BY_THE_GM
from tracker.engine.stats.resolver import expanded, printed
from tracker.errors import OverLimit, Refused
from tracker.text import canonical, quote, slip_for

RATINGS = ("armor", "armour", "soak", "cr")
"""Keys whose `A/B` is one rating, and not a pool."""

NOT_FOR_TEMPLATES = ("player", "owner", "place")
OWN_KEY = re.compile(r"\w[\w' -]{0,39}")

MAX_HIT_DICE = 200_000

Settings = Sequence[tuple[str, str]]

_MOST_ROLLS_SHOWN = 24
_DICE = re.compile(r"(?<![^\W\d])d[\d%]", re.I)
_WITH_AVERAGE = re.compile(r"[\d/ ]+\(.*\)")
_NEARLY_A_NUMBER = re.compile(r"[-+−–]?\d[\d.,/–-]* ?[a-z'.]{0,6}(?: ?\(.*\))?")
# A small creature's hit dice, as in 1/2d8 or ½d8+1.
_PART_OF_A_DIE = re.compile(r"1/(\d) ?d(\d+)((?:[-+]\d+)?)", re.I)
_POOL = re.compile(r"\d+/\d+")


def full_key(decision: Decision, thing: Thing, key: str) -> str:
    """A short name such as `ac` spelled out, unless the sheet has a pool under the short one."""
    name = canonical(key)
    return name if name in thing.pools else decision.ruleset.full_name(name)


def by_full_key(decision: Decision, thing: Thing, settings: Settings) -> dict[str, str]:
    """The settings, with short names such as `ac` spelled out."""
    found: dict[str, str] = {}
    for key, text in settings:
        name = full_key(decision, thing, key)
        if name in found:
            raise Refused(f"{key}= is given twice. Give it once.")
        found[name] = text
    return found


def assign_all(
    decision: Decision,
    thing: Thing,
    settings: Settings,
    options: Iterable[str] = (),
    *,
    keys_checked: bool = False,
) -> list[str]:
    """Apply settings, and give the keys that became the GM's own traits.

    `options` are the line's other keys, so that a slip in one of those is caught too.
    With `keys_checked`, the caller vouches for every key that is new.
    """
    pending = by_full_key(decision, thing, settings)
    # A maximum goes first if its pool exists, to make room for a new balance; else it goes last.
    maxima = {key: key.removesuffix(".max") for key in pending if key.endswith(".max")}
    order = {key: -1 if pool in thing.pools else 1 for key, pool in maxima.items()}
    assigner = _Assigner(decision, thing, None if keys_checked else list(options))
    for key in sorted(pending, key=lambda key: order.get(key, 0)):
        try:
            assigner.assign(key, pending[key])
        except Refused as refusal:
            raise BadSetting(key, refusal) from None
    assigner.store_traits()
    for system in decision.ruleset.systems:
        if system.traits_set:
            system.traits_set(decision, decision.fresh(thing))
    thing, known = decision.fresh(thing), decision.ruleset.traits_of(type(thing))
    check_formulas(decision, thing, decision.before)
    for trait in filter(None, map(known.get, pending)):
        if trait.no_effect and (why := trait.no_effect(decision, thing)):
            decision.reply.no_effect(trait.name, why)
    return assigner.own


class BadSetting(Refused):
    """A refusal, with the key of the setting at fault."""

    def __init__(self, key: str, refusal: Refused) -> None:
        super().__init__(str(refusal), refusal.code)
        self.key = key


class _Assigner:
    """Assigns to one thing. A new character's plain traits are gathered into one event."""

    def __init__(self, decision: Decision, thing: Thing, options: list[str] | None) -> None:
        self._decision, self._thing, self._options = decision, decision.fresh(thing), options
        self._ruleset = decision.ruleset
        self._known = self._ruleset.traits_of(type(thing))
        self._gathers = isinstance(thing, Character) and thing.id not in decision.before.states
        self._gathered: dict[str, Value] = {}
        self.own: list[str] = []

    def assign(self, key: str, text: str) -> None:
        decision, trait = self._decision, self._known.get(key)
        pool_type = self._ruleset.pool_types.get(key)
        is_free_pool = pool_type and (pool_type.on_demand or not pool_type.permanent)
        if isinstance(self._thing, Template) and key in NOT_FOR_TEMPLATES:
            decision.reply.advise(f"A template keeps no {key}=, so set it on what you spawn")
            return
        form = form_of(decision, self._thing, key)
        text = in_digits(text) if form.kind == "number" else text
        if text[:1] == "+" and not form.signed and as_number(text) is not None:
            decision.reply.advise_once(f"{key} is no modifier, so {text} sets it to {text[1:]}")
        if not self._thing.is_counter(key) and (book := printed(decision, self._thing, key, text)):
            self._set(key, book.text)
        elif trait and trait.assign:
            self.store_traits()
            text = _hit_points(decision, self._thing, text) if key == "hp" else text
            trait.assign(decision, self._thing, text)
        elif key.endswith(".max"):
            most = None if canonical(text) == "none" else read_number(text, key, least=0)
            pool = key.removesuffix(".max")
            self.store_traits()
            make_pool(decision, self._thing, pool)
            set_maximum(decision, self._thing, pool, most, SET_BY_THE_GM, Heading.CORRECTION)
        elif self._thing.is_counter(key) or (is_free_pool and not trait):
            assign_pool(key, decision, self._thing, text)
        elif trait and not (is_formula(text) and trait.form.kind in ("number", "dice")):
            self._set(key, trait.form.read(text, key))
        else:
            self._assign_stat(key, text)
        self._thing = decision.fresh(self._thing)

    def _assign_stat(self, key: str, text: str) -> None:
        """A number, a formula, a pool such as 3/5, or text."""
        decision, ruleset, thing = self._decision, self._ruleset, self._thing
        is_known = key in self._known or ruleset.stat_rule(type(thing), key)
        is_new = not is_known and key not in (*thing.traits, *EARNED)
        if is_new and self._options is not None:
            known = (*self._known, *ruleset.stats_of(type(thing)), *ruleset.pool_types)
            _check_own_key(decision, thing, key, [*known, *thing.pools, *self._options])
        if _POOL.fullmatch(text) and not is_known and key not in RATINGS:
            assign_pool(key, decision, thing, text)
            return
        if is_formula(text):
            _check_formula(decision, text)
        is_number = not is_formula(text) and (is_known or as_number(text) is not None)
        self._set(key, form_of(decision, thing, key).read(text, key) if is_number else text)
        if (
            not (is_number or is_formula(text))
            and key not in RATINGS
            and _NEARLY_A_NUMBER.fullmatch(text)
        ):
            decision.reply.advise_once(f"{key} is kept as text, so it cannot be rolled or spent")
        if is_new:
            self.own.append(key)

    def _set(self, key: str, value: Value) -> None:
        if self._gathers:
            self._gathered[key] = value
        else:
            self._decision.emit(self._thing, TraitSet(key, value))

    def store_traits(self) -> None:
        if self._gathered:
            self._thing = self._decision.emit(self._thing, TraitsGiven(self._gathered))
            self._gathered = {}


def _hit_points(decision: Decision, thing: Thing, text: str) -> str:
    """Dice are rolled for a full pool. A template keeps them, and shows their middle."""
    if part := _PART_OF_A_DIE.fullmatch(text.replace("½", "1/2").replace("¼", "1/4")):
        text = f"1d{part[2]}/{part[1]}{part[3]}"
    if not _DICE.search(text) or _WITH_AVERAGE.fullmatch(text):
        if HIT_DICE in thing.traits:
            decision.emit(thing, TraitUnset(HIT_DICE))
        return text
    check_readable(text)
    dice = parse(expanded(decision, thing, text))
    if isinstance(thing, Template):
        decision.emit(thing, TraitSet(HIT_DICE, text))
        points = sum(bounds(dice)) // 2
    else:
        rolled = len(decision.dice_source.untyped_purposes)
        if rolled + sum(term.count for term in dice.dice_terms) > MAX_HIT_DICE:
            raise OverLimit(f"That line is over the limit of {MAX_HIT_DICE:,} dice for hit points.")
        made, working = roll(decision, dice, "Hit points", by=thing, quiet=True)
        shown = arithmetic(decision, thing, f"{unlabelled(dice.text)}: {working}")
        if len(decision.reply.lines) < _MOST_ROLLS_SHOWN:
            decision.reply.show_roll("{who} hp {shown}", who=thing, shown=shown)
        points = made.total
    return f"{max(points, 1)}/{max(points, 1)}"


def _check_formula(decision: Decision, text: str) -> None:
    check_readable(text)
    for owner in (each.owner for each in references(text)):
        if owner and not decision.inputs.find(decision, owner):
            raise decision.nobody_called(owner)


def _check_own_key(decision: Decision, thing: Thing, key: str, known: list[str]) -> None:
    if key == "offstage":
        raise Refused(
            "offstage is a flag of character, with no =. To bring one on, use go or join."
        )
    if key in lazy_fields(decision, thing) and key not in stat_names(decision, thing):
        raise Refused(f"{thing.name}'s {key} follows from play, and cannot be set.")
    if not OWN_KEY.fullmatch(key):
        raise Refused(f'"{key[:40]}" cannot be a trait. Use up to 40 letters, digits and hyphens.')
    if key in decision.ruleset.pool_types:
        raise Refused(f"{thing.name} has no {key} pool. Write: pool {quote(thing.name)} {key} N")
    if meant := slip_for(key, known):
        if not decision.forced:
            raise Refused(f"No trait {key}. Did you mean {meant}? (force keeps it as your own)")
        if (kept := f"{key} looks like a slip for {meant}.") not in decision.overruled:
            decision.overruled.append(kept)
