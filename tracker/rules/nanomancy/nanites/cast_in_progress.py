"""One cast while it is being decided, and the steps that its effects share."""

from typing import NamedTuple

from msgspec import Struct

from tracker import api
from tracker.api import Actor, Character, Decision
from tracker.rules.nanomancy.nanites.conditions import key_for
from tracker.rules.nanomancy.nanites.effect_data import NO_DATA, EffectData
from tracker.rules.nanomancy.nanites.state import LatestCast

PREFIX = "nanomancy.effect."
RANGES = ("melee", "very-near", "near", "medium", "long")


def title_of(effect: str) -> str:
    return "Push/Pull" if effect == "push-pull" else effect.replace("-", " ").title()


class Sum(NamedTuple):
    """A number and its arithmetic, such as 4 and `1 + ND 3`."""

    value: int
    working: str

    def plus(self, base: int) -> "Sum":
        return Sum(base + self.value, f"{base} + {self.working}") if base else self


class Cast(Struct):
    """A cast that is being decided, with the steps that its effect can take.

    nd: the effect's own density: after range, and then after the result and any scaling.
    answers: the cast that a Nullify counters. extreme: an extreme success or failure.
    """

    decision: Decision
    who: Character
    effect: str
    targets: list[Actor]
    actions: int
    range: str
    nd: int
    answers: LatestCast | None = None
    collides: bool = False
    extreme: bool = False

    @property
    def title(self) -> str:
        return title_of(self.effect)

    @property
    def patients(self) -> list[Actor]:
        """Whom a helpful effect falls on."""
        return self.targets or [self.who]

    @property
    def most_bulk(self) -> int:
        bands_closer = RANGES.index("long") - RANGES.index(self.range)
        return self.number("bulk") + self.number("bulk-per-band") * bands_closer

    def key(self, name: str) -> str:
        return f"{PREFIX}{self.effect}.{name}"

    def number(self, name: str) -> int:
        return self.decision.number(self.key(name))

    def times_nd(self, name: str) -> Sum:
        """The ND times the rule `NAME-per-nd`."""
        factor = self.number(f"{name}-per-nd")
        working = f"ND {self.nd}" if factor == 1 else f"{factor} × ND {self.nd}"
        return Sum(factor * self.nd, working)

    def share_of_nd(self, name: str) -> Sum:
        """The ND divided by the rule `nd-per-NAME`, rounded up."""
        divisor = self.number(f"nd-per-{name}")
        working = f"half of ND {self.nd}" if divisor == 2 else f"ND {self.nd} / {divisor}"
        return Sum(-(-self.nd // divisor), working)

    def own(self, text: str) -> api.Words:
        """Words that show the ND or a DC, which players get only for a cast of their own."""
        return api.figure(self.who, text)

    def harm(
        self,
        whom: list[Actor],
        amount: Sum,
        kind: str,
        *,
        area: str = "",
        because: api.Effect | None = None,
    ) -> None:
        """Deal damage to each. `because` is an effect that the arithmetic names."""
        text = f"{amount.working} = "
        working = api.private(text) if because and because.secret else self.own(text)
        self.decision.reply.say(
            "Damage {working}{amount}{area}",
            working=api.omissible((*working, *api.depends_on(because.source if because else ""))),
            amount=api.public(amount.value),
            area=api.public(area and f", to all within {area} range"),
        )
        if amount.value:
            blow = api.Damage(amount.value, self.title, kind, area=bool(area))
            for target in whom:
                api.hurt(self.decision, target, blow)

    def impose(
        self,
        whom: list[Actor],
        name: str,
        rounds: int,
        *,
        resisted_with: str = "",
        modifiers: tuple[api.Modifier, ...] = (),
        data: EffectData = NO_DATA,
    ) -> None:
        """Put a condition on each. `resisted_with` is such as "Endurance or Athletics"."""
        decision, key = self.decision, key_for(name)
        seconds, save, note = rounds * decision.round_length, None, ""
        if resisted_with:
            dc = self.times_nd("resist-dc").plus(self.number("resist-dc")).value
            save, note = (api.canonical(resisted_with), dc), f"DC {dc}"
        terms = api.Terms(modifiers, save=save)
        for target in whom if rounds else ():
            old = decision.fresh(target).effects.get(key)
            if old and old.ends and old.ends.at > decision.now + seconds:
                decision.reply.say(
                    "{who}'s earlier {old} lasts longer, and stays", who=target, old=old
                )
            else:
                api.begin_effect(
                    decision,
                    target,
                    name,
                    seconds,
                    key=key,
                    note=note,
                    source=self.who,
                    data=data.stored,
                    terms=terms,
                )
        decision.reply.say(
            "{whom}: {name} for {rounds}{save}",
            whom=api.listed(whom) if whom else api.public("The target"),
            name=api.public(name),
            rounds=api.public(api.counted(rounds, "round")),
            save=api.omissible(self.own(f", {note} to end with {resisted_with}") if note else ()),
        )
