"""Defining and listing options: words of `attack` and `check` that change one line."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.commands.definitions.limits import check_room
from tracker.commands.effects.conditions import check_modifiers
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import HouseRuleSet, OptionDefined
from tracker.engine.state.singletons import HouseRules
from tracker.engine.stats.effect_terms import LINE_KEYS
from tracker.engine.stats.option_terms import BARE, OWN_TERMS, band, option_rows, read_option
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Key, Label, SettingType
from tracker.language.arguments.effect_terms import term_types
from tracker.language.binding import COMMON_FLAGS
from tracker.language.declarations.commands import Mode, command
from tracker.language.registry import registry_of
from tracker.text import canonical, counted, quote, slug

_OF_EFFECTS = ("save", *LINE_KEYS)


def _term_keys(table: Table, earlier: Earlier) -> Iterator[Key]:
    yield from (key for key in term_types().known(table, earlier) if key.name not in _OF_EFFECTS)
    yield from (Key(name, about) for name, about in OWN_TERMS.items())


@command(
    "option",
    "option wild attack=-2 damage=+1d6",
    "option reckless attack=+2 lasting.defense=-2 only=melee",
    "option height N attack=@height/10",
    tasks="manoeuvre, maneuver, feat, situation, modifier, homebrew",
    replaceable=True,
)
def option(
    decision: Decision,
    name: Annotated[str, Label("wild", "braced", single=True), "the new word"],
    value: Annotated[str, Label("1/2"), "for NAME=VALUE: a word, a band such as 3-10, or N"] = "",
    *terms: Annotated[tuple[str, str], SettingType(_term_keys), "STAT=±N, damage=±DICE, shots=N"],
) -> None:
    """Make a word of attack and check, whose terms apply to that line alone.

    defense= is the target's, and lasting.STAT= stays on the roller until their next turn.
    A formula may use @weapon.range, and the option's own name for its number.
    """
    name, value = slug(name), canonical(value)
    _check_words(decision, name, value)
    if not terms:
        raise Refused(f"What does it do? Write: option {name} attack=-2. See: options")
    if decision.secret:
        raise Refused("An option cannot be secret, as the players are offered it. Use an effect.")
    for term in (canonical(key) for key, _ in terms):
        if term in _OF_EFFECTS or term.endswith(".max"):
            raise Refused(f"{term}= needs an effect, as an option lasts for one line.")
        decision.check_spelling("stat", term, OWN_TERMS)
    key = f"{name}.{value}" if value not in ("", BARE) else name
    made = read_option(decision.ruleset, key, terms)
    check_modifiers(decision, (*made.modifiers, *made.lasting))
    if made.most and not band(value):
        raise Refused(f"most= is for an option that takes a number: option {name} N most=…")
    rules, text = decision.house_rules, option_text(terms)
    rows = option_rows(decision.ruleset, rules).get(name, [])
    if value and any(
        e.option.value and bool(band(e.option.value)) != bool(band(value)) for e in rows
    ):
        raise Refused(f"The values of {name} are all numbers, or all words. Choose another name.")
    check_room(rules.options, key, "options")
    decision.emit(rules, OptionDefined(key, text))
    decision.reply.answer(f"{made.typed} means: {text}")
    for old in (row for row in rows if row.option.value == made.value):
        decision.reply.advise(f"It replaces {old.text}")


def option_text(terms: Iterable[tuple[str, str]]) -> str:
    """An option's terms as they are stored."""
    return " ".join(f"{canonical(key)}={quote(value)}" for key, value in terms)


def _check_words(decision: Decision, name: str, value: str) -> None:
    if not re.fullmatch(r"[^\W\d_]([^\W_]|-)*", name):
        raise Refused("An option's name is one word that starts with a letter.")
    if not re.fullmatch(r"[\w/-]*", value):
        raise Refused("An option's value is one word, such as heavy, 1/2, 3-10 or N.")
    rolling = (each for each in registry_of(decision).built_in if each.rolls)
    taken = {key for each in rolling for key in (*each.options, *each.flags)}
    if name in {*taken, *COMMON_FLAGS, "dice", "who", "stat", "target", "options"}:
        raise Refused(f"{name} is a word of attack or check already. Choose another name.")


@command(
    "options", "options", mode=Mode.LOOK, tasks="cover, range, burst, flanking", replaceable=True
)
def options(decision: Decision) -> None:
    """List the words that attack and check take for a situation: the game's, and your own."""
    by_name = option_rows(decision.ruleset, decision.house_rules)
    rows = [row for rows in by_name.values() for row in rows]
    decision.reply.value = {row.option.typed: row.text for row in rows}
    decision.reply.answer(counted(len(by_name), "option"))
    for row in rows:
        about = f" ({row.about})" if row.rule else ""
        decision.reply.advise(f"{row.option.typed}: {row.text}{about}")


def on_house_rule(decision: Decision, rules: HouseRules, event: HouseRuleSet) -> None:
    """Refuse terms for one of the game's options that cannot be read, as every line reads them."""
    option_rows(decision.ruleset, rules)
