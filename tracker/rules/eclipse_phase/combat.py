"""An attack: the attacker's test, opposed by the defender's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, replace
from tracker.rules.eclipse_phase import hit_damage
from tracker.rules.eclipse_phase.percentile import FACES, Percentile
from tracker.rules.eclipse_phase.skill_tests import percentile_test, request_test, target_number
from tracker.rules.eclipse_phase.swarms.situations import blind_fire
from tracker.rules.eclipse_phase.swarms.state import Swarm

# An effect with this modifier lets its bearer dodge, even if it allows no actions.
DEFENDS = "defends"
_LARGEST_WEAPON_BONUS = 30


def resolve(decision: Decision, attack: api.Attack) -> api.Outcome:
    held = attack.weapon.ranged and attack.attacker.effects_named("Grappled")
    decision.require(not held, f"{attack.attacker.name} is Grappled, and cannot shoot.")
    check, defense = _tests(decision, attack)
    # Nobody gets wholly clear of an area attack.
    is_area = hit_damage.is_area(attack)
    is_beaten = defense and not is_area and _rank(defense) >= _rank(check)
    if not check.passed or is_beaten or attack.misses_anyway(decision):
        return api.Outcome.MISS
    dodged = bool(is_area and defense and defense.passed)
    if attack.attacker.effects_named("Blinded") and not api.modifiers_to(
        decision, attack.attacker, "miss-chance"
    ):
        decision.reply.advise(
            f"{attack.attacker.name} is Blinded: half of such hits miss after all"
        )
    attack.deal(decision, hit_damage.rolled(decision, attack, check, dodged=dodged))
    return api.Outcome.CRITICAL if check.critical else api.Outcome.HIT


def _tests(decision: Decision, attack: api.Attack) -> tuple[api.Check, api.Check | None]:
    """The attacker's test, and the defender's if that succeeds and they can make one."""
    own = attack.shared_roll or _attack_test(decision, attack)
    defense = _defense_test(decision, attack) if _can_defend(decision, attack.target) else None
    if isinstance(own, api.CheckRequest):
        if defense and not hit_damage.is_area(attack):
            cases = partial(_cases, own.mechanic, defense.mechanic)
            return own.oppose(decision, defense, unless_failed=True, cases=cases)[:2]
        own = own.roll(decision)
    return own, defense.roll(decision) if defense and own.passed else None


def _rank(check: api.Check) -> tuple[bool, bool, int]:
    """A success beats a failure, a critical beats any other success, and then the higher wins."""
    return check.passed, check.critical, check.total


@lru_cache(maxsize=256)
def _cases(attack: Percentile, defense: Percentile) -> list[tuple[Fraction, Sequence[str]]]:
    """For the odds: each way to hit, and a miss, with its chance and an example of its rolls.

    The engine would tell more cases apart, which is too many for an attack on three targets.
    """
    defenses = sorted((defense.rank(defense.result_of(face), face) or (), face) for face in FACES)
    ranks = [rank for rank, _ in defenses]
    ways: Counter[api.Result | None] = Counter()
    examples: dict[api.Result | None, list[str]] = {}
    for face in FACES:
        result = attack.result_of(face)
        rank = attack.rank(result, face)
        beaten = bisect_left(ranks, rank) if rank else 0
        ways[None] += len(ranks) - beaten
        if beaten:
            ways[result] += beaten
            examples.setdefault(result, [f"t{face}", f"t{defenses[0][1]}"])
        elif not rank:
            examples.setdefault(None, [f"t{face}"])
    return [(Fraction(count, ways.total()), examples[way]) for way, count in ways.items()]


def _attack_test(decision: Decision, attack: api.Attack) -> api.CheckRequest:
    situation = (*_weapon_bonus(decision, attack), *_situation(decision, attack))
    return request_test(decision, _asked(attack), situation)


def attack_rating(table: Table, attack: api.Attack) -> api.Stat:
    return target_number(table, _asked(attack), _weapon_bonus(table, attack))


def _asked(attack: api.Attack) -> api.AskedCheck:
    skill = attack.weapon.skill or ("guns" if attack.weapon.ranged else "melee")
    return api.AskedCheck(
        attack.attacker,
        skill,
        "Attack",
        bonus=attack.bonus,
        pool=attack.pool,
        also=attack.selectors,
        options=attack.options,
    )


def _weapon_bonus(table: Table, attack: api.Attack) -> Iterator[api.Term]:
    if attack.weapon.attack is not None:
        bonus = api.stat(table, attack.attacker, "weapon", given=attack.weapon.attack)
        yield api.Term(attack.weapon.name, bonus.base.amount)


def _situation(table: Table, attack: api.Attack) -> Iterator[api.Term]:
    """What the target adds to the attacker's skill."""
    target = attack.target
    size = table.trait(target, "size")
    if table.ruleset.rulebook.find(rule := f"swarms.size.{size}"):
        yield api.Term(str(size), table.number(rule))
    yield from blind_fire(table, attack.attacker, target)
    incoming = api.modifiers_to(table, target, f"incoming-{attack.reach}")
    if incoming and any(effect.secret or effect.source for effect in target.effects.values()):
        # The roll would name an effect that players may not know of, so it is the target's too.
        table.referenced.setdefault(target.id, set())
    yield from incoming


def _can_defend(table: Table, target: Actor) -> bool:
    held = (e for e in target.effects.values() if e.terms.no_actions)
    stowed = isinstance(target, Swarm) and not target.out
    able = table.status_of(target).acts and not stowed
    return able and all(any(m.stat == DEFENDS for m in e.terms.modifiers) for e in held)


def _defense_test(table: Table, attack: api.Attack) -> api.CheckRequest:
    """Half Fray against a ranged or an area attack, and in melee the better of Fray and Melee."""
    also = ("defense", f"{attack.reach}-defense")
    skill = attack.against or "fray"
    asked = api.AskedCheck(attack.target, skill, "Defense", bonus=attack.defense_bonus, also=also)
    if attack.weapon.ranged or hit_damage.is_area(attack):
        asked = replace(asked, stat=f"{skill}/{table.number('eclipse-phase.ranged.divisor')}")
    elif not attack.against:
        # The reply should note a missing stat only for the one that is used.
        unnoted = table.unnoted()
        asked = max(
            (asked, replace(asked, stat="melee")),
            key=lambda each: (target_number(unnoted, each).value, each.stat in each.who.traits),
        )
    return percentile_test(table, asked, target_number(table, asked))


def on_armed(decision: Decision, who: Thing, event: api.Armed) -> None:
    """Refuse a weapon's terms that this game would ignore or misread."""
    if who.id not in decision.before.states:
        return
    weapon = event.weapon
    decision.require(not weapon.written_crit, "Doubles are critical here, so crit= does nothing.")
    decision.require(not weapon.further, "Here attack= is one modifier, such as +10.")
    # A stat block prints the whole skill beside a weapon.
    bonus = api.as_number(weapon.attack or "") or 0
    decision.require(
        bonus <= _LARGEST_WEAPON_BONUS,
        f"Here attack= is added to the skill, as +10 is for a smartlink. If {bonus} is the whole"
        f" skill, write skill={bonus}.",
    )
