"""Looking up rule numbers, and changing them with house rules."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import CONDITION_RULE, Table
from tracker.engine.declarations.rulebook import Rule
from tracker.engine.events.story import HouseRuleLifted, HouseRuleSet
from tracker.engine.state.values import spelled
from tracker.engine.stats.effect_terms import condition
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Key, SettingType, Suggestion
from tracker.language.declarations.commands import Mode, command
from tracker.language.words import Word
from tracker.text import canonical, counted, listing


def all_rules(table: Table) -> list[Rule]:
    book = table.ruleset.rulebook
    added = (book.find(key) for key in table.house_rules.values if key not in book.fixed)
    return [*book.fixed.values(), *filter(None, added)]


def standing(table: Table, rule: Rule) -> str:
    return "house" if rule.key in table.house_rules.values else rule.standing


class RuleKey(ArgumentType):
    about = "a rule's key, or the start of several"

    def read(self, word: Word, decision: Decision) -> list[Rule]:
        key, rules = canonical(word.text).removesuffix("*").rstrip("."), all_rules(decision)
        found = [rule for rule in rules if rule.key == key] or [
            rule
            for rule in rules
            if rule.key.startswith(f"{key}.") or standing(decision, rule) == key
        ]
        if not found and key not in ("house", "assumed"):
            raise Refused.unknown("rule", key, (rule.key for rule in rules))
        return found

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(rule.key, rule.about) for rule in all_rules(table))


def _keys(table: Table, earlier: Earlier) -> Iterator[Key]:
    for rule in all_rules(table):
        yield Key(rule.key, f"{spelled(table.rule(rule.key))}: {rule.about}", rule.form.examples)


Rules = Annotated[list[Rule], RuleKey()]


@command(
    "rules", "rules", "rules nanotech.area.rich", "rules assumed", mode=Mode.LOOK, screened=False
)
def rules(decision: Decision, key: Rules | None = None) -> None:
    """Show rule numbers with their standing. With no key, show your house rules."""
    table = decision.before
    shown = [r for r in all_rules(table) if standing(table, r) == "house"] if key is None else key
    for rule in shown:
        decision.reply.advise(
            f"{rule.key} = {spelled(table.rule(rule.key))} ({standing(table, rule)}): {rule.about}"
        )
    values = {rule.key: table.rule(rule.key) for rule in shown}
    decision.reply.value = values
    if key is None:
        assumed = sum(standing(table, rule) == "assumed" for rule in all_rules(table))
        decision.reply.answer(
            f"{counted(len(shown), 'house rule')}; rules assumed lists {assumed} stand-ins"
        )
    elif len(shown) == 1:
        decision.reply.answer(decision.reply.lines.pop().text)
        decision.reply.value = values[shown[0].key]
    else:
        decision.reply.answer(counted(len(shown), "rule"))


@command("rules set", "rules set round=3s", "rules set dice=ask", screened=False)
def rules_set(
    decision: Decision, *rules: Annotated[tuple[str, str], SettingType(_keys, owns_every_key=True)]
) -> None:
    """Make a house rule. It applies from now on, and undoes like anything else."""
    if not rules:
        raise Refused("Set what? Write: rules set KEY=VALUE")
    decision.reply.answer(
        f"House rule: {listing([set_rule(decision, key, text) for key, text in rules])}"
    )


def set_rule(decision: Decision, key: str, text: str) -> str:
    """Make one house rule, and give it back as KEY=VALUE."""
    if "*" in key:
        raise Refused(f"In {key}, put a name of your own in place of the *.")
    rule = decision.ruleset.rulebook.find(canonical(key))
    if rule is None:
        known = [
            *decision.ruleset.rulebook.fixed,
            *(rule.key for rule in decision.ruleset.rulebook.open),
        ]
        raise Refused.unknown("rule", key, known)
    if rule.key == "round" and re.search(r"\d\s*r", canonical(text)):
        raise Refused("A round cannot be measured in rounds. Try round=6s.")
    value = rule.form.read(text, rule.key)
    decision.emit(decision.house_rules, HouseRuleSet(rule.key, value))
    if rule.key.startswith(CONDITION_RULE):
        condition(decision, rule.key.removeprefix(CONDITION_RULE))
    return f"{rule.key}={spelled(value)}"


@command("rules confirm", "rules confirm nanotech.area", screened=False)
def rules_confirm(decision: Decision, key: Rules) -> None:
    """Accept assumed numbers as they are, so that replies stop marking them."""
    assumed = [rule for rule in key if standing(decision, rule) == "assumed"]
    if not assumed:
        raise Refused("Nothing there is assumed. See: rules assumed")
    for rule in assumed:
        decision.emit(decision.house_rules, HouseRuleSet(rule.key, rule.value))
    decision.reply.answer(f"Confirmed {listing(rule.key for rule in assumed)}")


@command("rules reset", "rules reset round", screened=False)
def rules_reset(decision: Decision, key: Rules) -> None:
    """Go back to the built-in value."""
    changed = [rule.key for rule in key if standing(decision, rule) == "house"]
    if not changed:
        raise Refused("That has its built-in value already.")
    for each in changed:
        decision.emit(decision.house_rules, HouseRuleLifted(each))
    decision.reply.answer(f"Built-in again: {listing(changed)}")
