"""The d100 test."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.reply import Grade
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.core.values import as_number, read_number
from tracker.errors import unknown
from tracker.language.argument_types import Earlier, Label, Signed, Suggestion
from tracker.language.commands import command
from tracker.language.names import AnActor
from tracker.systems import legacy
from tracker.systems.swarms.harm import penalty
from tracker.systems.swarms.orders import require_active
from tracker.systems.swarms.state import Swarm
from tracker.text import canonical

_BUILT_IN = {"scout": ("chemistry", "forensics"), "spy": ("perceive",)}


def skills(table: Table, who: Thing) -> Mapping[str, int]:
    kind = who.kind if isinstance(who, Swarm) else ""
    built_in = {name: table.number(f"swarms.{kind}.{name}") for name in _BUILT_IN.get(kind, ())}
    own = {name: value for name, value in who.traits.items() if type(value) is int}
    return built_in | own


class SkillOrTarget(Label):
    about = "a skill on the sheet, or the number to roll at or under"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        known = skills(table, earlier["who"]) if "who" in earlier else {}
        yield from (Suggestion(name, str(value)) for name, value in known.items())
        yield Suggestion("50", example=True)


def _judge(face: int, target: int) -> tuple[bool, bool]:
    """Whether it succeeds, and whether it is critical."""
    return face == 0 or (face <= target and face != 99), face % 11 == 0


@command("test", "test Eyes perceive", "test Vex 55 bonus=10 dice=33")
def test(
    decision: Decision,
    who: AnActor,
    skill: Annotated[str, SkillOrTarget()],
    *,
    bonus: Annotated[Signed, "any modifier"] = 0,
) -> None:
    """A d100 test: roll 00 to 99, at or under the target. A swarm's penalty counts."""
    if isinstance(who, Swarm):
        require_active(decision, who)
        decision.require(canonical(skill) != "som", "A swarm makes no strength-based SOM checks.")
    known = skills(decision, who)
    if as_number(skill) is None and canonical(skill) not in known:
        raise unknown(f"skill of {who.name} called", skill, known)
    base = (
        known[canonical(skill)]
        if canonical(skill) in known
        else read_number(skill, "target", 0, 1000)
    )
    jammed = penalty(decision, who) if isinstance(who, Swarm) else 0
    target = base + bonus + jammed
    parts = "".join(f"{n:+}[{why}]" for why, n in (("bonus", bonus), ("penalty", jammed)) if n)

    def cases() -> list[tuple[Fraction, Sequence[str]]]:
        alike = defaultdict(list)
        for face in range(100):
            alike[_judge(face, target)].append(str(face))
        return [(Fraction(len(faces), 100), faces[:1]) for faces in alike.values()]

    face = legacy.roll(decision, "1d00", "Test", by=who, cases=cases, tell=lambda _: None).total
    passed, critical = _judge(face, target)
    decision.reply.say(f"{face:02} vs {f'{base}{parts} = ' if parts else ''}{target}")
    decision.reply.hint(f"target {target}")
    steps = sum(
        face >= decision.number(f"swarms.test.{key}") for key in ("superior", "twice-superior")
    )
    quality = "critical " if critical else ("", "superior ", "twice superior ")[steps * passed]
    grade = Grade.SUCCESS if passed else Grade.DISASTER if critical else Grade.FAILURE
    outcome = "success" if passed else "failure"
    legacy.conclude(decision, f"{who.name} tests {skill}", quality + outcome, grade)
    decision.reply.value = outcome
