"""What gadgets and devices share when they are used: who may use one, and the roll."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, NamedTuple, TypedDict

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, phrase, quote, replace
from tracker.rules.aberrant.nova import hits
from tracker.rules.aberrant.nova.dice_pool import DicePool, harder, pool_check
from tracker.rules.aberrant.nova.secrecy import design_figure, trait_figure
from tracker.rules.aberrant.nova.state import RATED, Fitting, Item

HEALING = "healing"
"""The one power that is never taken for an attack, unless it has a weapon line."""


class Targeting(TypedDict, total=False):
    """The keys of `use` that shape its roll."""

    target: Annotated[Actor, "whom to attack with it"]
    difficulty: Annotated[int, "the extra successes needed"]
    bonus: Annotated[api.Total, "more dice, or fewer"]


def fitted(item: Item, trait: str) -> Fitting:
    """The trait that a line names. `wits` finds `mega-wits`, if the item has only that."""
    found = item.fittings.get(api.slug(trait)) or item.fittings.get(f"mega-{api.slug(trait)}")
    if found is None or found.kind not in RATED:
        known = (each.name for each in item.fittings.values() if each.kind in RATED)
        raise Refused.unknown(f"trait of {item.name} called", trait, known)
    if not found.dots:
        raise Refused(f"{item.name}'s {found.name} has decayed to nothing.")
    return found


def require_usable(item: Item) -> None:
    if not item.usable:
        advice = "" if item.down else f" To make it ready now: finish {quote(item.name)}"
        raise Refused(f"{item.name} is not ready: its status is {item.status}.{advice}")


def require_in_reach(decision: Decision, who: Actor, item: Item, target: Actor | None) -> None:
    """The user can act, and both the item and any target are where the user is."""
    decision.require_able(who)
    holder = decision.get(item.owner, Actor) or item
    if who.id != item.id:
        there, here = decision.place_of(holder), decision.place_of(who)
        decision.require(
            there.id == here.id, f"{item.name} is at {there.name}, and {who.name} at {here.name}."
        )
    if target:
        decision.require_same_place(who, [target])
        decision.require(target.id != who.id, f"target= is an attack, and {who.name} is the user.")


def base_cost(table: Table, fitting: Fitting) -> int:
    """What a trait would cost a nova as their own. Only a power costs anything."""
    return fitting.level * table.number("nova.cost-per-level") if fitting.kind == "power" else 0


def weapon_named(item: Item, name: str) -> api.Weapon | None:
    key = api.slug(name)
    return next((each for each in item.weapons.values() if api.slug(each.name) == key), None)


def attack_by(who: Actor, item: Item, target: Actor, weapon: api.Weapon) -> tuple[api.Attack, str]:
    """An attack with an item, and the id of its cause.

    The damage's reason names both the user and the weapon, but is hidden with only one cause.
    Hiding an owner hides their items too, so the user's own item can be named, and be the cause.
    A borrowed one is only called "gadget" or "device".
    """
    if who.id in (item.id, item.owner):
        name, cause = weapon.name if who.id == item.id else f"{item.name} ({weapon.name})", item.id
    else:
        name, cause = item.TAG, who.id
    return api.Attack(who, target, replace(weapon, name=name), extra=weapon.plus), cause


class TraitRoll(NamedTuple):
    """The dice of an item's trait, and who rolls them.

    parts: the dots of each trait in the pool. quantum, power: `@quantum` and `@power` in damage.
    """

    roller: Actor
    parts: Mapping[str, int]
    pool: DicePool
    quantum: int
    power: int

    @property
    def dice(self) -> int:
        return sum(self.parts.values()) + self.pool.mega

    def request(self, table: Table, attack: api.Attack | None, bonus: int = 0) -> api.CheckRequest:
        """The check, with the roller's modifiers to attacks, or else to skills if it is one."""
        also = attack.selectors if attack else [] if self.pool.ability is None else ["skills"]
        return pool_check(table, self.roller, "Use", self.parts, self.pool, also=also, bonus=bonus)

    def weapon(self, table: Table, item: Item, name: str) -> api.Weapon:
        """What a power deals: the item's weapon of that name, or else the usual damage."""
        weapon = weapon_named(item, name)
        if weapon is None:
            weapon = api.Weapon(name, str(table.rule("nova.damage.power")), ranged=True)
        strength = {"quantum": self.quantum, "power": self.power}
        return replace(weapon, damage=api.expanded(table, self.roller, weapon.damage, **strength))

    def wielded(self, table: Table, item: Item, name: str) -> tuple[Actor, api.Weapon]:
        """A power's weapon as a sheet shows it, with these dice as its attack."""
        return self.roller, replace(self.weapon(table, item, name), attack=str(self.dice), skill="")


class TraitUse(NamedTuple):
    """One use of an item's trait, as a `use` line asks for it."""

    who: Actor
    item: Item
    fitting: Fitting
    aim: Targeting
    options: Mapping[str, str]

    @property
    def words(self) -> api.Words:
        item, fitting = self.item, self.fitting
        target = self.aim.get("target")
        aimed = phrase(" on {target}", target=target) if target else ()
        if self.who.id == item.id:
            trait = api.omissible(trait_figure(item, fitting, f" {fitting.name}"))
            return phrase(
                "{item} uses its power{trait}{aimed}", item=item, trait=trait, aimed=aimed
            )
        trait = api.omissible(trait_figure(item, fitting, f"'s {fitting.name}"))
        return phrase(
            "{who} uses {item}{trait}{aimed}", who=self.who, item=item, trait=trait, aimed=aimed
        )

    def check_aim(self, decision: Decision) -> None:
        """Refuse a use that is out of reach, or an attack with what cannot attack."""
        target, name = self.aim.get("target"), self.fitting.name
        require_in_reach(decision, self.who, self.item, target)
        weapon = weapon_named(self.item, name)
        if target is None:
            if self.options:
                raise Refused(f"{next(iter(self.options))} is for an attack. Add target=WHO.")
            if weapon:
                decision.reply.no_effect("Its damage", "it has no target=")
        elif self.fitting.kind != "power":
            raise Refused(f"Only a power attacks, and {name} is not one. Omit target=.")
        elif self.fitting.key == HEALING and not weapon:
            raise Refused(f"{name} is no attack. Roll it without target=, and then use heal.")

    def roll(self, decision: Decision, dice: TraitRoll) -> None:
        """Roll it, as an attack if it has a target, and conclude the line."""
        if target := self.aim.get("target"):
            weapon = dice.weapon(decision, self.item, self.fitting.name)
            attack, cause = attack_by(dice.roller, self.item, target, weapon)
            roll = partial(self._attack, decision, dice, cause)
            outcome = api.make_attack(decision, attack, self.options, roll=roll)
        else:
            outcome = self._check(decision, dice, None).verdict
        decision.reply.conclude(outcome, "{use}", use=self.words)

    def _attack(
        self, decision: Decision, dice: TraitRoll, cause: str, attack: api.Attack
    ) -> api.Outcome:
        check = self._check(decision, dice, attack)
        with decision.caused_by(api.GM_ONLY if self.fitting.secret else cause):
            return hits.resolve(decision, attack, check)

    def _check(self, decision: Decision, dice: TraitRoll, attack: api.Attack | None) -> api.Check:
        parts, pool, item = dice.parts, dice.pool, self.item
        asked = dice.request(decision, attack, self.aim.get("bonus", 0))
        asked = replace(asked, label=api.figure(item, f"{self.fitting.name},"))
        asked = harder(decision, asked, self.aim.get("difficulty", 0), "difficulty")
        keys = {self.fitting.key, *parts, *(f"mega-{key}" for key in parts)}
        is_secret = any(each.secret and each.key in keys for each in item.fittings.values())
        with decision.caused_by(api.GM_ONLY if is_secret else item.id):
            check = hits.roll_to_hit(decision, attack, asked) if attack else asked.roll(decision)
            if pool.cap is not None and check.total > pool.cap:
                cap = design_figure(item, pool.cap)
                decision.reply.say("Capped at effect level {cap}", cap=cap)
        return check
