"""Using a power, and paying to keep it up."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from tracker.commands.powers.defining import MAINTAINED
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import Routine, Watch
from tracker.engine.replies.phrases import omissible, phrase, public
from tracker.engine.state.durations import span
from tracker.engine.state.effects import Effect
from tracker.engine.state.powers import Power
from tracker.engine.state.things import Actor, Character, Thing, powers_of
from tracker.engine.stats import pools
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.engine.stats.resolver import calculate, score
from tracker.engine.time.effects import begin_effect, end_effect
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.arguments.things import One, subjects
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word
from tracker.text import canonical, quote, slug

_KEY = "power:"


class PowerName(ArgumentType):
    about = "one of their powers"

    def read(self, word: Word, decision: Decision) -> str:
        held = {key: each for who in decision.things(Character) for key, each in who.powers.items()}
        if slug(word.text) not in held:
            # The verb is shared with items, and this is the refusal that a slip in one gets.
            items = [each.name for each in decision.things(Actor) if each.carried]
            known = [*(each.name for each in held.values()), *items]
            raise Refused.unknown(
                "power or item called" if items else "power called", word.text, known
            )
        return word.text

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for who in subjects(earlier)[:1]:
            for power in powers_of(who).values():
                yield Suggestion(quote(power.name), power.price)


@command(
    "use",
    "use Vex Flight",
    "use Vex Flight target=Ora",
    claims=["power"],
    applies=lambda table: any(map(powers_of, table.things(Character))),
    players=True,
    wordings=[
        Wording(
            "use, activate, turn on, switch on, invoke",
            "who, power, target",
            marks={"target": "on, at"},
            spare="power, mutation",
            actor=True,
        )
    ],
    tasks="power, mutation, upkeep",
)
def use(
    decision: Decision,
    who: Annotated[Character, One(Character, likely=powers_of)],
    power: Annotated[str, PowerName()],
    *,
    target: Annotated[Actor | None, "who gets its effect, if not the user"] = None,
) -> None:
    """Pay for one of a character's own powers, and begin its effect. clear ends it."""
    used, bearer = who.powers.get(slug(power)), target or who
    if used is None:
        raise Refused.unknown(
            f"power of {who.name} called", power, (p.name for p in who.powers.values())
        )
    decision.secret |= (used.secret or who.is_secret(used.uses)) and not decision.public
    decision.require_able(who)
    decision.require_same_place(who, [bearer])
    name, key = used.name, _KEY + slug(used.name)
    decision.require(
        not decision.ruleset.immunity_among(bearer, name), f"{bearer.name} is immune to {name}."
    )
    period = _period(decision, who, used)
    if period and key in bearer.effects and not bearer.effects[key].secret:
        decision.require(
            False, f"{name} is kept up already. To end it: clear {quote(bearer.name)} {quote(name)}"
        )
    if used.cost:
        pools.spend(decision, who, used.uses, used.cost, name)
    upkeep: dict[str, int | str] = {"cost": used.cost, "pool": used.uses, "period": period}
    begun = begin_effect(
        decision,
        bearer,
        name,
        used.lasts or None,
        key=key,
        note=f"{used.price} every {span(period)}" if period else "",
        source=who,
        data=upkeep if period else {},
        terms=used.terms,
    )
    on = omissible(phrase(" on {target}", target=bearer)) if bearer.id != who.id else ()
    decision.reply.headline("{who} uses {name}{on}", who=who, name=public(name), on=on)
    ending = f"for {span(used.lasts)}" if used.lasts else "until cleared"
    decision.reply.advise(", ".join(filter(None, (spelled_terms(begun.terms), begun.note, ending))))


def _period(table: Table, who: Character, power: Power) -> int:
    """The seconds between payments, or 0 if it is paid for once."""
    if not (power.maintained and MAINTAINED in table.ruleset.rulebook.fixed):
        return power.upkeep
    written = canonical(power.name)
    rating = score(table, who, written if written in who.traits else slug(written))
    rounds = calculate(table, who, str(table.rule(MAINTAINED)).replace("@power", str(rating)))
    return max(rounds, 1) * table.round_length


def owns_effect(effect: Effect) -> bool:
    return effect.key.startswith(_KEY)


def upkeep(table: Table, bearer: Thing) -> Iterator[Routine | Watch]:
    for effect in bearer.effects.values():
        if not (effect.data and owns_effect(effect)):
            continue
        cost, pool, period = _upkeep_of(effect)
        key, pay = f"upkeep:{effect.key}", partial(_pay, effect.key)
        label = phrase("{who}: upkeep of {power}", who=bearer, power=effect)
        if effect.source != bearer.id or pool == "hp" or pool not in bearer.pools:
            yield Routine(key, period, label, pay, posts=(pool, -cost))
            continue
        # The first payment from a full pool may set its recovery going.
        needed = 1 if bearer.pools[pool].room == 0 else max(bearer.balance(pool) // cost, 1)
        yield Routine(key, period, label, pay, True, needed, (pool, -cost))
        yield Watch(pool, cost)


def _upkeep_of(effect: Effect) -> tuple[int, str, int]:
    return int(effect.data["cost"]), str(effect.data["pool"]), int(effect.data["period"])


def _pay(key: str, decision: Decision, bearer: Thing, periods: int) -> None:
    effect = bearer.effects[key]
    cost, pool, _ = _upkeep_of(effect)
    user = decision.get(effect.source, Actor)
    is_there = user and not (user.offstage or decision.is_dead(user))
    with decision.caused_by(effect.cause):
        if user and is_there and (user.number(pool) or 0) >= cost * periods:
            pools.spend(decision, user, pool, cost * periods, f"upkeep of {effect.name}")
            return
        end_effect(decision, bearer, key, "unpaid")
        decision.reply.alert(
            "{who}: {power} ends, as it cannot be paid for", who=bearer, power=effect
        )
