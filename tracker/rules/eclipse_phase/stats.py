"""Aptitudes, skills and derived stats. Division rounds to the nearest, halves up."""

from collections.abc import Iterator
from functools import partial

from tracker.api import Form, StatRule, Table, Thing
from tracker.rules.eclipse_phase.bodies import SCORE
from tracker.rules.eclipse_phase.swarms.state import Swarm

APTITUDES = ("cog", "int", "ref", "sav", "som", "wil")
PHYSICAL = ("ref", "som")

LINKED_SKILLS = {
    "cog": ("hardware", "infosec", "interface", "know", "medicine", "program"),
    "int": ("perceive", "research", "survival"),
    "ref": ("fray", "guns", "infiltrate", "pilot"),
    "sav": ("deceive", "kinesics", "persuade", "provoke"),
    "som": ("athletics", "free-fall", "melee"),
    "wil": ("psi",),
}
# Each field of these is a skill of its own, such as `pilot-space`.
FIELD_SKILLS = ("hardware", "know", "medicine", "pilot")
BASE_SKILLS = ("fray", "perceive")
# Know, technical and vehicle skills, with which only the trained can help.
EXPERT_SKILLS = (*FIELD_SKILLS, "infosec", "interface", "program", "research")


def tests_of(aptitude: str) -> tuple[str, str]:
    """The selectors that reach a check of an aptitude, and a test of any skill linked to it."""
    return f"{aptitude}-tests", "physical" if aptitude in PHYSICAL else "mental"


def _aptitude_check(aptitude: str, table: Table, who: Thing) -> str:
    return f"@{aptitude}*{table.number('swarms.test.aptitude')}"


def _aptitudes() -> Iterator[StatRule]:
    for name in APTITUDES:
        yield StatRule(name, rolled_as=f"@{name}-check", form=SCORE)
        formula = partial(_aptitude_check, name)
        yield StatRule(
            f"{name}-check", formula, ("saves", *tests_of(name)), derived=True, form=SCORE
        )


def _default(skill: str, aptitude: str, table: Table, who: Thing) -> str:
    if skill in BASE_SKILLS:
        return f"@{aptitude}*{table.number('eclipse-phase.base-skill')}"
    return f"@{aptitude}"


def _skills() -> Iterator[StatRule]:
    for aptitude, skills in LINKED_SKILLS.items():
        for skill in skills:
            formula, groups = partial(_default, skill, aptitude), ("skills", *tests_of(aptitude))
            yield StatRule(skill, formula, groups, form=SCORE)
            # A swarm has no aptitudes to default to, and its Perceive comes with its type.
            if skill != "perceive":
                yield StatRule(skill, groups=groups, on=Swarm, form=SCORE)
            if skill in FIELD_SKILLS:
                yield StatRule(f"{skill}-*", formula, (*groups, skill), form=SCORE)
    # The GM says which aptitude an exotic skill goes with, so it has no default.
    yield StatRule("exotic-*", groups=("skills",), form=SCORE)


def _derived(name: str, formula: str, rule: str, short: str) -> StatRule:
    """`{}` in the formula stands for the rule's number."""

    def filled_in(table: Table, who: Thing) -> str:
        return formula.format(table.number(f"eclipse-phase.{rule}"))

    form = Form() if name == "initiative" else SCORE
    return StatRule(name, filled_in, short=(short,), derived=True, form=form)


def _death_rating(table: Table, who: Thing) -> str:
    morph = "synthmorph" if who.traits.get("synth") else "biomorph"
    return f"round(@hp.max*{table.number(f'eclipse-phase.death-rating.{morph}')}/100)"


STATS = (
    *_aptitudes(),
    *_skills(),
    StatRule("*-rep"),
    _derived("initiative", "round((@int+@ref)/{})", "initiative.divisor", "init"),
    _derived("wound-threshold", "round(@hp.max/{})", "wound-threshold.divisor", "wt"),
    StatRule("death-rating", _death_rating, derived=True, form=SCORE),
    _derived("lucidity", "@wil*{}", "lucidity", "luc"),
    _derived("trauma-threshold", "round(@lucidity/{})", "trauma-threshold.divisor", "tt"),
    _derived("insanity-rating", "@lucidity*{}", "insanity-rating", "ir"),
)
