"""What gadgets and devices share when they are used: who may use one, and the roll."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Annotated, TypedDict

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, phrase, quote, replace
from tracker.rules.aberrant.nova import hits
from tracker.rules.aberrant.nova.dice_pool import DicePool, harder, pool_check
from tracker.rules.aberrant.nova.secrecy import design_figure, trait_figure
from tracker.rules.aberrant.nova.state import RATED, Fitting, Item


class Aim(TypedDict, total=False):
    target: Annotated[Actor, "whom to attack with it"]
    difficulty: Annotated[int, "the extra successes needed"]
    bonus: Annotated[api.Total, "more dice, or fewer"]


def fitted(item: Item, trait: str) -> Fitting:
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
    return next(
        (each for each in item.weapons.values() if api.slug(each.name) == api.slug(name)), None
    )


def with_strength(
    table: Table, roller: Actor, weapon: api.Weapon, quantum: int, power: int
) -> api.Weapon:
    """A power's weapon, with numbers for `@quantum`, `@power` and the rest of its damage."""
    damage = api.expanded(table, roller, weapon.damage, quantum=quantum, power=power)
    return replace(weapon, damage=damage)


def attack_by(who: Actor, item: Item, target: Actor, weapon: api.Weapon) -> tuple[api.Attack, str]:
    """An attack with an item, and the id of its cause.

    The damage is posted with a reason that names the user and the weapon, but it can be concealed
    with only one cause. An item is concealed with its owner, so only the user's own is named.
    """
    if who.id in (item.id, item.owner):
        name = weapon.name if who.id == item.id else f"{item.name} ({weapon.name})"
        return api.Attack(who, target, replace(weapon, name=name)), item.id
    return api.Attack(who, target, replace(weapon, name=item.TAG)), who.id


class Use(api.Record):
    """One use of a trait. `roller` is the user, or an item that rolls only its own dice."""

    who: Actor
    roller: Actor
    item: Item
    fitting: Fitting
    aim: Aim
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
        require_in_reach(decision, self.who, self.item, self.aim.get("target"))
        if self.options and "target" not in self.aim:
            raise Refused(f"{next(iter(self.options))} is for an attack. Add target=WHO.")
        if "target" in self.aim and self.fitting.kind != "power":
            raise Refused(
                f"Only a power attacks, and {self.fitting.name} is not one. Omit target=."
            )
        name, weapon = self.fitting.name, weapon_named(self.item, self.fitting.name)
        if "target" in self.aim and api.slug(name) == "healing" and not weapon:
            raise Refused(f"{name} is no attack. Roll it without target=, and then use heal.")
        if weapon and "target" not in self.aim:
            decision.reply.no_effect("Its damage", "it has no target=")

    def roll(
        self,
        decision: Decision,
        parts: Mapping[str, int],
        pool: DicePool,
        strength: tuple[int, int],
    ) -> None:
        """Roll it and conclude the line. `strength` is its Quantum and its power, for damage."""
        aimed, cause = self._attack(decision, *strength)
        with api.with_options(decision, aimed, self.options) if aimed else nullcontext() as attack:
            outcome = self._outcome(decision, parts, pool, attack, cause)
        decision.reply.conclude(outcome, "{use}", use=self.words)

    def _outcome(
        self,
        decision: Decision,
        parts: Mapping[str, int],
        pool: DicePool,
        attack: api.Attack | None,
        cause: str,
    ) -> api.Outcome:
        is_skill = pool.ability is not None and not attack
        request = pool_check(
            decision,
            self.roller,
            "Use",
            parts,
            pool,
            label=api.figure(self.item, f"{self.fitting.name},"),
            also=attack.selectors if attack else ["skills"] if is_skill else [],
            bonus=self.aim.get("bonus", 0),
        )
        request = harder(decision, request, self.aim.get("difficulty", 0), "difficulty")
        with decision.caused_by(api.GM_ONLY if self._is_secret(parts) else self.item.id):
            check = (
                hits.roll_to_hit(decision, attack, request) if attack else request.roll(decision)
            )
            self._tell_of_cap(decision, check, pool)
        with decision.caused_by(api.GM_ONLY if self.fitting.secret else cause):
            return hits.resolve(decision, attack, check) if attack else check.verdict

    def _is_secret(self, rolled: Iterable[str]) -> bool:
        keys = {self.fitting.key, *rolled, *(f"mega-{key}" for key in rolled)}
        return any(each.secret and each.key in keys for each in self.item.fittings.values())

    def _tell_of_cap(self, decision: Decision, check: api.Check, pool: DicePool) -> None:
        if pool.cap is not None and check.total > pool.cap:
            cap = design_figure(self.item, pool.cap)
            decision.reply.say("Capped at effect level {cap}", cap=cap)

    def _attack(
        self, decision: Decision, quantum: int, power: int
    ) -> tuple[api.Attack | None, str]:
        """The item's weapon of the power's name says what it deals, if it has one."""
        target, name = self.aim.get("target"), self.fitting.name
        if target is None:
            return None, ""
        weapon = weapon_named(self.item, name)
        if weapon is None:
            weapon = api.Weapon(name, str(decision.rule("nova.damage.power")), ranged=True)
        weapon = with_strength(decision, self.roller, weapon, quantum, power)
        return attack_by(self.roller, self.item, target, weapon)
