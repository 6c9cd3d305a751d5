"""A check and an attack as a line asks for them, and the steps of an attack that games share."""

import re
from collections.abc import Mapping

from tracker.engine.checks.damage import blow_of, hurt
from tracker.engine.checks.damage_rolls import DiceOfKind, roll_parts, split_by_kind
from tracker.engine.checks.rolls import arithmetic, roll
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import Parts
from tracker.engine.replies.phrases import phrase, public
from tracker.engine.replies.reply import Check
from tracker.engine.state.effects import Term
from tracker.engine.state.things import Actor
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.book_notation import read_bonuses
from tracker.engine.stats.formulas import is_formula
from tracker.engine.stats.option_terms import Option
from tracker.engine.stats.resolver import (
    ATTACK,
    DAMAGE,
    MISS_CHANCE,
    ROLLS,
    WEAPON_DICE,
    Stat,
    dice_added_to,
    expanded,
    modifiers_to,
    rating,
    stat,
)
from tracker.structs import Frozen, replace

_FIRST_DICE = re.compile(r"(?<![\w@])(\d*)d(?=\d)", re.I)


class AskedCheck(Frozen):
    """A check as a line asks for it.

    pool: what is spent on it beforehand. also: more kinds of modifier that apply, such as `saves`.
    from_effect: `dc` is the N of an effect's `save=STAT:N`, which each game reads in its own way.
    helpers: those who aid it. options: the line's, by name. Their modifiers are already in force.
    """

    who: Actor
    stat: str
    purpose: str = "Check"
    dc: int | None = None
    difficulty: int | None = None
    bonus: int = 0
    pool: str = ""
    also: tuple[str, ...] = ()
    from_effect: bool = False
    helpers: tuple[Actor, ...] = ()
    options: Mapping[str, Option] = {}

    @property
    def bonuses(self) -> tuple[Term, ...]:
        return (Term("bonus", self.bonus),) if self.bonus else ()


class Attack(Frozen):
    """One attack as a line asks for it.

    extra: more damage dice, which a critical does not roll again.
    brief: it is one of several, and is told on one line that starts by naming its target.
    options: the line's, by name. Their modifiers are already in force.
    shared_roll: for a later target of one roll, the attack roll that was made against the first.
    """

    attacker: Actor
    target: Actor
    weapon: Weapon
    bonus: int = 0
    defense_bonus: int = 0
    extra: str = ""
    pool: str = ""
    brief: bool = False
    options: Mapping[str, Option] = {}
    shared_roll: Check | None = None

    @property
    def reach(self) -> str:
        return "ranged" if self.weapon.ranged else "melee"

    @property
    def kind(self) -> str:
        """The kind of its damage: an option's, or else the weapon's."""
        return next((each.kind for each in self.options.values() if each.kind), self.weapon.kind)

    @property
    def against(self) -> str:
        """The target's stat that an option puts in place of the usual defence, if one does."""
        return next((each.against for each in self.options.values() if each.against), "")

    @property
    def selectors(self) -> tuple[str, ...]:
        """The modifiers that reach the attack roll."""
        return (ATTACK, f"{self.reach}-attack", ROLLS)

    def damage_modifiers(self, table: Table) -> tuple[Term, ...]:
        name = f"{self.reach}-damage"
        if is_formula(self.weapon.damage):
            # A formula already follows the stats that it names, so only direct modifiers are added.
            return modifiers_to(table, self.attacker, name, DAMAGE)
        return stat(table, self.attacker, name, given="0", also=[DAMAGE]).modifiers

    def extra_dice(self, table: Table) -> list[tuple[str, str]]:
        """`extra`, and then the dice that effects and options add, each after its label."""
        added = dice_added_to(table, self.attacker, DAMAGE, f"{self.reach}-damage")
        return [("", self.extra), *added] if self.extra else added

    def misses_anyway(self, decision: Decision) -> bool:
        """Roll for the attacker's `miss-chance`, if they have one. Call it after a hit."""
        terms = modifiers_to(decision, self.attacker, MISS_CHANCE)
        if (chance := sum(term.amount for term in terms)) <= 0:
            return False
        made, _ = roll(
            decision, "1d100", "Miss chance", by=self.attacker, thresholds=[chance + 1], quiet=True
        )
        why = ", ".join(term.label for term in terms)
        working = f"1d100: {made.total}, a miss on {chance} or under [{why}]"
        shown = arithmetic(decision, self.attacker, working)
        decision.reply.show_roll("Miss chance {shown}", shown=shown)
        return made.total <= chance

    def _weapon_dice(self, decision: Decision) -> str:
        """The weapon's damage, with `weapon-dice` more of its first die."""
        damage = self.weapon.damage
        more = sum(term.amount for term in modifiers_to(decision, self.attacker, WEAPON_DICE))
        if more and not _FIRST_DICE.search(damage):
            decision.reply.no_effect(WEAPON_DICE, f"{self.weapon.name} rolls no dice")
        if not more:
            return damage
        return _FIRST_DICE.sub(lambda dice: f"{max(int(dice[1] or 1) + more, 1)}d", damage, count=1)

    def roll_damage(self, decision: Decision, *, times: int = 1) -> Parts:
        """Roll the weapon's damage that many times over. Extra and added dice are rolled once."""
        who, terms = self.attacker, self.damage_modifiers(decision)

        def dice_of(text: str) -> list[DiceOfKind]:
            split = split_by_kind(decision, text, [self.target])
            return [DiceOfKind(expanded(decision, who, dice), kind) for dice, kind in split]

        parts = Parts()
        for damage in (self._weapon_dice(decision), *[self.weapon.damage] * (times - 1)):
            parts += roll_parts(decision, dice_of(damage), "Damage", by=who, terms=terms)
        for label, extra in self.extra_dice(decision):
            labelled = [each._replace(dice=_labelled(each.dice, label)) for each in dice_of(extra)]
            parts += roll_parts(decision, labelled, "Extra damage", by=who)
        return parts

    def deal(
        self, decision: Decision, amount: Parts | int, *, armour_counted: bool = False
    ) -> None:
        """Put a hit's damage through the target's defences."""
        weapon, parts = self.weapon, Parts.of(amount) if isinstance(amount, int) else amount
        reason = phrase("{who}'s {weapon}", who=self.attacker, weapon=weapon.name)
        blow = blow_of(parts, reason, self.kind)
        to = () if self.brief else phrase(" to {target}", target=self.target)
        decision.reply.say("{dealt} damage{to}", dealt=public(str(blow.parts)), to=to)
        hurt(
            decision, self.target, replace(blow, piercing=weapon.ap, armour_counted=armour_counted)
        )


def _labelled(dice: str, label: str) -> str:
    """Such as `1d4[Keen]`."""
    if not label:
        return dice
    whole = dice if dice.isalnum() else f"({dice})"
    return f"{whole}[{label.replace('[', '(').replace(']', ')')}]"


def attack_bonus(table: Table, attack: Attack) -> Stat:
    """The weapon's `attack`, else its `skill`, else the sheet's `attack`, else the game's."""
    weapon, who = attack.weapon, attack.attacker
    if weapon.attack is None and weapon.skill:
        return rating(table, who, weapon.skill, also=attack.selectors, as_skill=False)
    given = who.traits.get(ATTACK) if weapon.attack is None else weapon.attack
    name = f"{attack.reach}-attack"
    first = None if given is None else read_bonuses(str(given))[0]
    found = stat(table, who, name, given=first, also=attack.selectors)
    return replace(found, base=Term(weapon.name, found.base.amount))
