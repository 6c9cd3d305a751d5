"""Attacks, by the campaign's game."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, NamedTuple

from tracker.commands.combat.attack_replies import Made, tell
from tracker.commands.combat.full_attack import Strike, is_secret_weapon, strikes
from tracker.commands.combat.options_in_force import check_together, finish_options, in_force
from tracker.engine.checks.attacks import Attack
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Attacked
from tracker.engine.replies.phrases import figure, phrase
from tracker.engine.replies.reply import Line, Outcome
from tracker.engine.state.things import Actor, mob_of
from tracker.engine.stats import pools
from tracker.engine.stats.option_terms import find_option
from tracker.errors import Refused
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.stats import Total
from tracker.language.arguments.things import names_of
from tracker.language.attack_arguments import DiceText, Targets, WeaponName
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.registry import game_of, has_game
from tracker.structs import replace, without


@command(
    "attack",
    "attack Raider-1",
    "attack Vex,Ora by=Raider-*",
    "attack Raider-1 by=Vex with=rifle dice=t19,t6",
    short=["a"],
    bare=["with"],
    applies=has_game,
    game_options=["pool"],
    wordings=[
        Wording(
            "attack, strike, hit, atk, att, aoo",
            "by, target, bonus",
            marks={"by": "as, from, attacker", "target": "to, vs", "bonus": "b"},
            takes={"bonus": takes.a_modifier},
            spare="make, roll",
        ),
        Wording(
            "shoot, fire, blast, zap",
            "by, target, bonus",
            marks={"target": "at", "range": "at"},
            takes={"bonus": takes.a_modifier},
            gives={"with": takes.a_weapon(ranged=True)},
            spare="attack",
        ),
        Wording(
            "stab, slash, swing, smash, bash, chop, punch, melee",
            "by, target, bonus",
            takes={"bonus": takes.a_modifier},
            gives={"with": takes.a_weapon(ranged=False)},
            spare="attack",
        ),
        Wording("use, throw", "by, target", needs="with", spare="attack, to attack"),
        # `roll Vex guns vs Ora` may be an opposed check, too.
        Wording(
            "roll",
            "by, target",
            needs="with",
            marks={"target": "vs"},
            takes={"with": takes.a_weapon_by_its_skill},
            doubtful=True,
        ),
        Wording(order="by, target", needs="with", marks={"target": "vs"}),
    ],
    tasks="shoot, hit, fight, ammo, cover, weapon",
    players=True,
    doer="by",
    rolls=["attack"],
)
def attack(
    decision: Decision,
    target: Targets,
    *,
    with_: Annotated[str, WeaponName()] = "",
    by: Annotated[list[Actor] | None, "who attacks, if not whoever is to act"] = None,
    bonus: Annotated[Total, "added to the attack"] = 0,
    defense_bonus: Annotated[Total, "added to the defence"] = 0,
    extra: Annotated[DiceText, "more damage dice"] = "",
    pool: Annotated[APool, "a pool to spend before the roll, for a bonus such as +20"] = "",
    full: Annotated[bool, "each attack of +9/+4, or of the sheet's full-attack"] = False,
    options: Mapping[str, str] = {},
) -> None:
    """Attack from the sheet: the roll, the defence, the damage and the ammunition, in one entry.

    Of several attackers, those still standing attack in order, and take the targets in rotation.
    So do the attacks of a full one, until no target is standing or the ammunition runs out. The
    weapon is the one last used, or else the first. For words such as cover and range=, see: options
    """
    game_of(decision)
    named = by or whoever_is_to_act(decision, "Who attacks? Outside a fight, add by=WHO.")
    attackers = [each for each in named if not decision.hindrance(each)] or named[:1]
    targets = [each for each in target if not (mob_of(each) and each.down)] or target
    # A weapon may have the name of an option, and then the bare word is the weapon.
    bare = [*(name for name, value in options.items() if not value), *["full"] * full]
    if not with_ and (with_ := next((each for each in bare if each in named[0].weapons), "")):
        options, full = without(options, with_), full and with_ != "full"
    at_once = len(targets) if len(named) == 1 and not full else 1
    chosen = [find_option(decision, *each, targets=at_once) for each in options.items()]
    check_together(chosen)
    if at_once > (most := max((each.targets for each in chosen), default=1)):
        how_many = "one" if most == 1 else f"at most {most}"
        raise Refused(
            f"{named[0].name} attacks {how_many} at a time. Name {how_many} of {names_of(targets)}."
        )
    decision.require_able(attackers[0])
    planned = [
        _Planned(attacker, strike, nth, (place + nth) % len(targets))
        for place, attacker in enumerate(attackers)
        for nth, strike in enumerate(strikes(attacker, with_, full=full) * at_once)
    ]
    asked = Attack(attackers[0], targets[0], planned[0].strike.weapon, bonus, defense_bonus, extra)
    asked = replace(asked, pool=pool, options={each.name: each for each in chosen})
    if full and len(planned) == len(attackers):
        decision.reply.no_effect("full", f"{attackers[0].name} has one attack")
    pays_once = at_once > 1 or len(planned) == 1
    paid = planned if pays_once or decision.forced else _paid_for(decision, planned, asked)
    made = _make_all(decision, asked, paid or planned, targets, one_roll=at_once > 1)
    if spared := targets[len(planned) :]:
        decision.reply.advise(f"Nobody is left to attack {names_of(spared)}")
    outcomes = [each.outcome.name for each in made]
    decision.reply.value = outcomes if len(named) > 1 or full or at_once > 1 else outcomes[0]
    # A concealed attacker beside one in sight must not change what the players get.
    shown = [each for each in made if each.in_sight] or made
    # One roll at several has the outcome, and so the odds, of the first.
    decision.reply.outcome = shown[0].outcome if len(shown) == 1 or at_once > 1 else None


class _Planned(NamedTuple):
    """An attacker's `nth` attack, and the place of its target among those named."""

    attacker: Actor
    strike: Strike
    nth: int
    place: int


def _paid_for(decision: Decision, planned: Sequence[_Planned], asked: Attack) -> list[_Planned]:
    """The attacks for which there is ammunition. The reply says who runs out, and when."""
    paid, spent, short = [], Counter[tuple[str, str]](), dict[str, str]()
    for each in planned:
        who, weapon = each.attacker, each.strike.weapon
        cost, held = weapon.cost * _shots(asked), who.number(weapon.uses)
        if held is None or spent[who.id, weapon.uses] + cost <= max(held, 0):
            spent[who.id, weapon.uses] += cost
            paid.append(each)
        else:
            short[who.id] = weapon.uses
    for id, pool in short.items():
        who = decision.state(id)
        some, meant = (sum(each.attacker.id == id for each in these) for these in (paid, planned))
        text = f" has {pool} for only {some} of {meant} attacks"
        why = pools.pool_words(who, pool, text if some else f" has too little {pool} to attack")
        decision.reply.say("{who}{why}", who=who, why=why)
    return paid


def _shots(attack: Attack) -> int:
    return next((each.shots for each in attack.options.values() if each.shots is not None), 1)


def _make_all(
    decision: Decision,
    asked: Attack,
    planned: Sequence[_Planned],
    targets: list[Actor],
    *,
    one_roll: bool,
) -> list[Made]:
    """Make the attacks in order, and tell them. `asked` holds what the line gives them all."""

    def is_seen(attacker: Actor, place: int) -> bool:
        return not (decision.is_concealed(attacker) or decision.is_concealed(targets[place]))

    is_full = not one_roll and any(each.nth for each in planned)
    planned = planned if one_roll else decision.each(planned)
    in_sight = sum(is_seen(each.attacker, each.place) for each in planned)
    made, counted, checks = list[Made](), set[str](), len(decision.reply.checks)
    last = planned[0].place - 1
    for attacker, strike, nth, place in planned:
        if is_full:
            start = last + 1 if nth else place
            order = ((start + step) % len(targets) for step in range(len(targets)))
            standing = [each for each in order if not decision.fresh(targets[each]).down]
            if made and not standing:
                continue
            place = next(iter(standing), place)
        decision.require_able(attacker)
        seen, last = is_seen(attacker, place), place
        one = replace(
            asked,
            attacker=decision.fresh(attacker),
            target=decision.fresh(targets[place]),
            weapon=strike.weapon,
            bonus=asked.bonus + strike.penalty,
            extra="+".join(filter(None, (strike.weapon.plus, asked.extra))),
            brief=(in_sight if seen else len(planned)) > 1,
            shared_roll=decision.reply.checks[checks] if nth and one_roll else None,
        )
        made.append(Made(one, *_make(decision, one, strike.key, counted), seen))
    tell(decision, made)
    attackers = (each.attack.attacker for each in made)
    finish_options(decision, list(asked.options.values()), attackers, counted, attack=True)
    if unmade := len(planned) - len(made):
        decision.reply.advise(f"Attacks left, with no target standing: {unmade}")
    return made


def _make(
    decision: Decision, attack: Attack, key: str, counted: set[str]
) -> tuple[Outcome, list[Line]]:
    """Make one attack. Its lines are taken out of the reply, for `tell` to arrange.

    `counted` gains the labels of the modifiers that its stats counted.
    """
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    decision.require(attacker.id != target.id, f"{target.name} is the one attacking. Add by=WHO.")
    decision.secret |= is_secret_weapon(attacker, key) and not decision.public
    lines, options = decision.reply.lines, list(attack.options.values())
    first = len(lines)
    shots = _shots(attack)
    with (
        decision.caused_by(attacker.id),
        in_force(decision, options, attacker, target, weapon) as sources,
    ):
        if weapon.uses and shots and not attack.shared_roll:
            reason = phrase(
                "{weapon} at {target}", weapon=figure(attacker, weapon.name), target=target
            )
            pools.spend(decision, attacker, weapon.uses, weapon.cost * shots, reason)
        outcome = _resolve(decision, attack)
        decision.emit(attacker, Attacked(target.id, key, outcome.name))
    counted |= sources
    own, lines[first:] = lines[first:], []
    return outcome, own


def make_attack(
    decision: Decision,
    attack: Attack,
    options: Mapping[str, str],
    *,
    pay: Callable[[int], object] | None = None,
    roll: Callable[[Attack], Outcome] | None = None,
) -> Outcome:
    """Make the one attack of a verb that declares `rolls=["attack"]`, with the line's options.

    pay: spends the ammunition for so many shots, if there is any to spend.
    roll: rolls it and deals its damage, in place of the campaign's game.
    """
    chosen = [find_option(decision, *each) for each in options.items()]
    check_together(chosen)
    attack = replace(attack, options={each.name: each for each in chosen})
    who, weapon, shots = attack.attacker, attack.weapon, _shots(attack)
    with in_force(decision, chosen, who, attack.target, weapon) as counted:
        if pay and shots:
            pay(shots)
        outcome = roll(attack) if roll else _resolve(decision, attack)
    for option in chosen:
        if option.shots is not None and not pay:
            decision.reply.no_effect(f"shots= of {option.typed}", "this spends no ammunition")
    finish_options(decision, chosen, [who], counted, attack=True)
    return outcome


def _resolve(decision: Decision, attack: Attack) -> Outcome:
    """Roll an attack and deal its damage by the campaign's game, as its systems adjust it."""
    return game_of(decision).attack(decision, decision.ruleset.adjusted(decision, attack))


def whoever_is_to_act(decision: Decision, or_else: str) -> list[Actor]:
    if not (acting := decision.acting):
        raise Refused.missing(or_else)
    return acting
