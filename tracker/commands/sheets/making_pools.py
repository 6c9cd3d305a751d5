"""Making a pool, and saying how it refills."""

from typing import Annotated

from tracker.dice.notation import parse
from tracker.dice.totals import bounds
from tracker.dice.tree import MAX_NUMBER
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading, RefillSet
from tracker.engine.replies.phrases import public
from tracker.engine.sheets.fields import reserved_fields
from tracker.engine.state.durations import Piece
from tracker.engine.state.pools import Pool, Regen
from tracker.engine.state.values import read_number
from tracker.engine.stats import pools
from tracker.engine.stats.pools.setting import SET_BY_THE_GM
from tracker.engine.time.refills import RESETS, refill_terms
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Choice, Number
from tracker.language.arguments.dice import DurationType, with_references
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.things import Sheets
from tracker.language.declarations.commands import command
from tracker.language.words import Word


class Balance(ArgumentType):
    label = "N[/MAX]"
    examples = ("3", "4/6")

    def read(self, word: Word, decision: Decision) -> tuple[int, int | None]:
        left, slash, right = word.text.partition("/")
        balance = read_number(left, "balance", least=0)
        return balance, read_number(right, "max", least=0) if slash else None


class Regeneration(ArgumentType):
    label = "N/TIME"
    examples = ("2/1h", "1/1r", "1d4/1d", "-1/1h")

    def read(self, word: Word, decision: Decision) -> tuple[int | str, tuple[Piece, ...]]:
        amount, slash, period = Word(with_references(word, decision)).text.rpartition("/")
        if not slash:
            raise Refused("regen takes an amount and a period, such as regen=2/1h or -1d4/1d.")
        pieces = DurationType().read(Word("1" * period[:1].isalpha() + period), decision)
        sign = "-" if amount.startswith(("-", "−", "–")) else ""
        dice = parse(amount[len(sign) :].removeprefix("+"))
        most = read_number(str(bounds(dice)[not dice.open_ended]), "regen", 0, 1_000_000)
        return sign + dice.text if dice.dice_terms else int(f"{sign}{most}"), pieces

    def rolled(self, value: tuple[int | str, tuple[Piece, ...]], decision: Decision) -> Regen:
        seconds = DurationType().rolled(value[1], decision)
        if not seconds:
            raise Refused("regen needs a period of at least 1s.")
        return value[0], seconds


@command(
    "pool",
    "pool Vex grenades 3 max=3 reset=scene",
    "pool Vex charges 4/6",
    "pool Vex focus 0 max=5 regen=2/1h",
    "pool Vex prayers max=3 reset=long",
    tasks="ammo, counter, resource",
)
def pool(
    decision: Decision,
    who: Sheets,
    pool: APool,
    balance: Annotated[
        tuple[int, int | None] | None, Balance(), "if not the present one; 4/6 has a maximum"
    ] = None,
    *,
    max: Annotated[int | None, Number(most=MAX_NUMBER), "gains stop here"] = None,
    reset: Annotated[str, Choice("reset", {**RESETS, "never": "it does not"})] = "",
    regen: Annotated[
        Regen | None, Regeneration(), "such as 2/1h or 1d4/1d; -1/1h decays; 0/1h stops it"
    ] = None,
) -> None:
    """Give someone a counter, or restate one. What you leave out of a restated pool stays.

    A new pool with no balance starts at its maximum, or at 0 if it has none.
    """
    value, size = balance or (None, None)
    if size is not None and max not in (None, size):
        raise Refused(f"The maximum is given as both {size} and {max}. Give it once.")
    max = size if max is None else max
    for holder in who:
        if pool not in holder.pools and (
            pool.endswith(".max") or pool in reserved_fields(decision, holder)
        ):
            raise Refused(f"{pool} already means something on {holder.name}. Choose another name.")
        pools.make_pool(decision, holder, pool)
        holder = decision.fresh(holder)
        old = holder.pools.get(pool, Pool())
        resets = "" if reset == "never" else reset or old.reset
        most = old.max if max is None else max
        if resets and most is None:
            most = old.value if value is None else value
            if value is None and most <= 0:
                raise Refused(f"{holder.name} has no {pool} to refill to. Add max=N.")
        if value is not None:
            pools.open_pool(decision, holder, pool, value, most)
        elif pool in holder.pools:
            pools.set_maximum(decision, holder, pool, most, SET_BY_THE_GM, Heading.CORRECTION)
        else:
            starts_empty = decision.ruleset.pool_type(pool).on_demand
            pools.open_pool(decision, holder, pool, 0 if starts_empty else most or 0, most)
        regenerates = old.regen if regen is None else regen if regen[0] else None
        if (resets, regenerates) != (old.reset, old.regen):
            decision.emit(holder, RefillSet(pool, resets, regenerates))
    has = public("has" if len(who) == 1 else "have")
    decision.reply.headline("{who} {has} a pool of {pool}", who=who, has=has, pool=pool)
    if terms := refill_terms(decision.fresh(who[0]).pools[pool]):
        decision.reply.hint(", ".join(terms))
