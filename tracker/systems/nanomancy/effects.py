"""What each nanomantic effect does when it works."""

from collections.abc import Callable
from dataclasses import dataclass

from tracker.core.damage import expose, hurt
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect, effects_named
from tracker.core.hooks import Damage
from tracker.core.state import Actor, Character
from tracker.systems.nanomancy.conditions import heal_wounds, make_bleed
from tracker.systems.nanomancy.density import lower
from tracker.systems.nanomancy.state import WOUNDS
from tracker.text import canonical, counted

RANGES = ("melee", "very-near", "near", "medium", "long")


def title_of(effect: str) -> str:
    return "Push/Pull" if effect == "push-pull" else effect.replace("-", " ").title()


@dataclass
class Cast:
    """`nd` is the effect's own density: after range, and then after the result and any scaling."""

    decision: Decision
    who: Character
    effect: str
    targets: list[Actor]
    actions: int
    range: str
    nd: int
    collides: bool = False
    extreme: bool = False

    @property
    def title(self) -> str:
        return title_of(self.effect)

    @property
    def half_nd(self) -> int:
        return -(-self.nd // 2)

    @property
    def patients(self) -> list[Actor]:
        """Whom a helpful effect falls on."""
        return self.targets or [self.who]

    def key(self, name: str) -> str:
        return f"nanomancy.effect.{self.effect}.{name}"

    def number(self, name: str) -> int:
        return self.decision.number(self.key(name))

    @property
    def most_bulk(self) -> int:
        bands_closer = RANGES.index("long") - RANGES.index(self.range)
        return self.number("bulk") + self.number("bulk-per-band") * bands_closer

    def harm(self, whom: list[Actor], amount: int, working: str, kind: str, area: str = "") -> None:
        self.decision.reply.say(
            f"Damage {working} = {amount}{area and f', to all within {area} range'}"
        )
        for target in whom if amount else ():
            hurt(self.decision, target, Damage(amount, self.title, kind, area=bool(area)))

    def impose(
        self, whom: list[Actor], name: str, rounds: int, checks: str = "", **data: int | str
    ) -> None:
        if checks:
            data |= {"resist-dc": self.number("resist-dc") + self.nd, "checks": checks}
        note = f"DC {data['resist-dc']}" if checks else ""
        seconds = rounds * self.decision.round_length
        if "heals" in data or "stresses" in data:
            data["owed"] = rounds
        # Its own key keeps it apart from a condition of the same name that the GM has set.
        key = f"nanomancy {canonical(name)}"
        for target in whom if rounds else ():
            old = self.decision.fresh(target).effects.get(key)
            if old and old.ends and old.ends.at > self.decision.now + seconds:
                self.decision.reply.say(f"{target.name}'s earlier {name} lasts longer, and stays")
            else:
                begin_effect(
                    self.decision,
                    target,
                    name,
                    seconds,
                    key=key,
                    note=note,
                    source=self.who,
                    data=data,
                )
        names = ", ".join(target.name for target in whom) or "The target"
        self.decision.reply.say(
            f"{names}: {name} for {counted(rounds, 'round')}{note and f', {note} to end'}"
        )


def thermal_bloom(cast: Cast) -> None:
    cast.harm(cast.targets, cast.half_nd, f"half of ND {cast.nd}", "fire", area="Very Near")


def absolute_zero(cast: Cast) -> None:
    factor = cast.number("damage-per-nd")
    cast.harm(cast.targets, factor * cast.nd, f"{factor} × ND {cast.nd}", "cold", area="melee")


def static_burst(cast: Cast) -> None:
    decision = cast.decision
    cast.harm(cast.targets[:1], cast.nd, "ND", "electricity")
    if cast.targets[1:] or cast.actions > 1:
        cast.harm(cast.targets[1:], cast.half_nd, "to the rest, half ND", "electricity")
    if cast.nd:
        for target in cast.targets:
            expose(decision, target, Damage(0, cast.title, "emp"))
        lower(decision, decision.place_of(cast.who), "EMP", cast.nd * decision.round_length)


def regenerative_cloud(cast: Cast) -> None:
    moderate = int(cast.extreme)
    cast.impose(cast.patients, cast.title, cast.actions, heals=cast.half_nd, moderate=moderate)
    grade = "moderate or light" if cast.extreme else "light"
    cast.decision.reply.say(
        f"It heals {counted(cast.half_nd, f'{grade} wound')} as each turn starts"
    )


def knit_together(cast: Cast) -> None:
    base = cast.number("wounds")
    count = base + cast.half_nd
    cast.decision.reply.say(f"Up to {base} + half of ND {cast.nd} = {counted(count, 'wound')}")
    for target in cast.patients:
        heal_wounds(
            cast.decision, target, count, WOUNDS if cast.extreme else WOUNDS[1:], cast.title
        )


def knit_gone_wrong(cast: Cast) -> None:
    rating = cast.number("extreme-bleeding" if cast.extreme else "failure-bleeding")
    for target in cast.patients:
        make_bleed(cast.decision, target, rating, cast.who)


def exsanguinate(cast: Cast) -> None:
    rating = cast.number("bleeding") + cast.nd
    cast.decision.reply.say(f"Bleeding {cast.number('bleeding')} + ND {cast.nd} = {rating}")
    for target in cast.targets:
        make_bleed(cast.decision, target, rating, cast.who)


def horrifying_hallucinations(cast: Cast) -> None:
    stress = cast.number("extreme-stress" if cast.extreme else "turn-stress")
    cast.impose(cast.targets, "Blinded", cast.nd, "Willpower or Composure", stresses=stress)


def macabre_puppeteering(cast: Cast) -> None:
    rounds = cast.number("rounds") + cast.half_nd
    cast.impose(cast.targets, "Puppeteered", rounds, "Willpower", puppet=1)


def push_pull(cast: Cast) -> None:
    feet = cast.number("feet-per-nd") * cast.nd
    cast.decision.reply.say(f"Moves up to {cast.most_bulk} bulk as far as {feet} ft")
    if cast.collides:
        cast.harm(cast.targets, cast.nd, "from the collision, ND", "kinetic")


def crush(cast: Cast) -> None:
    amount, working = cast.number("damage") + cast.nd, f"{cast.number('damage')} + ND {cast.nd}"
    held = [target for target in cast.targets if effects_named(target, "Immobile")]
    free = [target for target in cast.targets if target not in held]
    if held:
        factor = cast.number("immobile-factor")
        cast.harm(held, amount * factor, f"({working}) × {factor}[Immobile]", "kinetic")
    if free or not held:
        cast.harm(free, amount, working, "kinetic")


def hold(cast: Cast) -> None:
    cast.impose(cast.targets, "Immobile", cast.nd, "Endurance or Athletics")


def shrapnel(cast: Cast) -> None:
    base = cast.number("damage")
    cast.harm(cast.targets, base + cast.nd, f"{base} + ND {cast.nd}", "kinetic", area="melee")


def house_effect(cast: Cast) -> None:
    """An effect that the GM has defined through house rules."""

    def amount(name: str) -> int:
        return cast.number(name) + cast.number(f"{name}-per-nd") * cast.nd

    if amount("damage"):
        working = f"{cast.number('damage')} + {cast.number('damage-per-nd')} × ND {cast.nd}"
        cast.harm(cast.targets, amount("damage"), working, "")
    for target in cast.patients if amount("wounds") else ():
        heal_wounds(cast.decision, target, amount("wounds"), WOUNDS[1:], cast.title)
    condition = cast.decision.rule(cast.key("condition"))
    if condition or amount("rounds") or amount("blocks"):
        checks = "" if cast.decision.rule(cast.key("resist-dc")) is None else "a check"
        name, rounds = str(condition or cast.title), max(amount("rounds"), 1)
        whom = cast.targets if checks or amount("damage") else cast.patients
        cast.impose(whom, name, rounds, checks, blocks=amount("blocks"))


WORKS: dict[str, Callable[[Cast], None]] = {
    "thermal-bloom": thermal_bloom,
    "absolute-zero": absolute_zero,
    "static-burst": static_burst,
    "regenerative-cloud": regenerative_cloud,
    "knit-together": knit_together,
    "exsanguinate": exsanguinate,
    "horrifying-hallucinations": horrifying_hallucinations,
    "macabre-puppeteering": macabre_puppeteering,
    "push-pull": push_pull,
    "crush": crush,
    "hold": hold,
    "shrapnel": shrapnel,
}
ONE_TARGET = (
    "knit-together",
    "exsanguinate",
    "horrifying-hallucinations",
    "macabre-puppeteering",
    "push-pull",
    "crush",
    "hold",
)
