"""House rules and aliases."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from tracker.core.decision import Decision
from tracker.core.events.story import AliasDefined, AliasDropped, HouseRuleLifted, HouseRuleSet
from tracker.core.rulebook import Rule
from tracker.core.table import Table
from tracker.core.terms import condition
from tracker.core.values import spelled
from tracker.errors import Refused, unknown
from tracker.files import lines_of, write_text
from tracker.language.argument_types import (
    ArgumentType,
    Earlier,
    Key,
    Label,
    SettingKind,
    Suggestion,
    WholeLine,
)
from tracker.language.commands import Mode, command
from tracker.language.registry import registry_of
from tracker.language.words import Word
from tracker.text import canonical, counted, listing, regex

MAX_RULES_FILE, MAX_RULES_LINE = 200_000, 400

_TOML_PIECE = regex(
    r"""(?P<exact>"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'|\#.*)"""
    r"""|[“”„"](?P<double>[^“”"\n]*+)[“”"]"""
    r"""|[‘’'](?P<single>(?:[^’'\n]|’(?=\w))*+)[’']"""
    r"""|(?P<unclosed>[“”„"‘’'].*)|[\xa0\u202f]"""
)
"""A string or a comment, a string in a word processor's quotes, or a hard space."""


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
            raise unknown("rule", key, (rule.key for rule in rules))
        return found

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(rule.key, rule.about) for rule in all_rules(table))


def _keys(table: Table, earlier: Earlier) -> Iterator[Key]:
    for rule in all_rules(table):
        yield Key(rule.key, f"{spelled(table.rule(rule.key))}: {rule.about}", rule.form.examples)


Rules = Annotated[list[Rule], RuleKey()]
File = Annotated[str, ArgumentType(), "a TOML file"]


@command("rules", "rules", "rules nanotech.area.rich", "rules assumed", mode=Mode.LOOK)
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


@command("rules set", "rules set round=3s", "rules set dice=ask")
def rules_set(
    decision: Decision, *rules: Annotated[tuple[str, str], SettingKind(_keys, owns_every_key=True)]
) -> None:
    """Make a house rule. It applies from now on, and undoes like anything else."""
    if not rules:
        raise Refused("Set what? Write: rules set KEY=VALUE")
    decision.reply.answer(
        f"House rule: {listing([_set(decision, key, text) for key, text in rules])}"
    )


def _set(decision: Decision, key: str, text: str) -> str:
    if "*" in key:
        raise Refused(f"In {key}, put a name of your own in place of the *.")
    rule = decision.ruleset.rulebook.find(canonical(key))
    if rule is None:
        known = [
            *decision.ruleset.rulebook.fixed,
            *(rule.key for rule in decision.ruleset.rulebook.open),
        ]
        raise unknown("rule", key, known)
    if rule.key == "round" and re.search(r"\d\s*r", canonical(text)):
        raise Refused("A round cannot be measured in rounds. Try round=6s.")
    value = rule.form.read(text, rule.key)
    decision.emit(decision.house_rules, HouseRuleSet(rule.key, value))
    if rule.key.startswith("condition."):
        condition(decision, rule.key.removeprefix("condition."))
    return f"{rule.key}={spelled(value)}"


@command("rules confirm", "rules confirm nanotech.area")
def rules_confirm(decision: Decision, key: Rules) -> None:
    """Accept assumed numbers as they are, so that replies stop marking them."""
    assumed = [rule for rule in key if standing(decision, rule) == "assumed"]
    if not assumed:
        raise Refused("Nothing there is assumed. See: rules assumed")
    for rule in assumed:
        decision.emit(decision.house_rules, HouseRuleSet(rule.key, rule.value))
    decision.reply.answer(f"Confirmed {listing(rule.key for rule in assumed)}")


@command("rules reset", "rules reset round")
def rules_reset(decision: Decision, key: Rules) -> None:
    """Go back to the built-in value."""
    changed = [rule.key for rule in key if standing(decision, rule) == "house"]
    if not changed:
        raise Refused("That has its built-in value already.")
    for each in changed:
        decision.emit(decision.house_rules, HouseRuleLifted(each))
    decision.reply.answer(f"Built-in again: {listing(changed)}")


@command("rules load", "rules load house.toml")
def rules_load(decision: Decision, file: File) -> None:
    """Make house rules from a TOML file. The entry keeps the file's contents."""
    plain = _plain_toml(decision.inputs.file(file), file)
    try:
        made = [_set(decision, key, value) for key, value in _flattened(tomllib.loads(plain))]
    except (ValueError, Refused) as error:
        raise Refused(f"{file}: {error}") from None
    except RecursionError:
        raise Refused(f"{file} is nested too deeply to be house rules.") from None
    decision.reply.answer(f"Loaded {counted(len(made), 'house rule')}: {listing(made)}")


def _plain_toml(text: str, file: str) -> str:
    """Undo a word processor's quotes and spaces, except inside values, and check the limits."""

    def straightened(piece: re.Match[str]) -> str:
        if piece["double"] is not None:
            return f'"{piece["double"]}"'
        if piece["single"] is not None:
            return f"'{piece['single']}'"
        return piece["exact"] or piece["unclosed"] or " "

    if len(text) <= MAX_RULES_FILE:
        plain = _TOML_PIECE.sub(straightened, "\n".join(lines_of(text)))
        # A key of very many parts is slow to parse. A long string is not.
        bare = _TOML_PIECE.sub(lambda piece: piece["unclosed"] or "", plain)
        if all(len(line) <= MAX_RULES_LINE for line in lines_of(bare)):
            return plain
    raise Refused(
        f"{file} is over the limits for house rules:"
        f" {MAX_RULES_FILE:,} characters, and {MAX_RULES_LINE} in a line outside quotes."
    )


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, spelled(value)


@command("rules save", "rules save my-rules.toml", mode=Mode.FILE)
def rules_save(
    decision: Decision,
    file: File,
    *,
    overwrite: Annotated[bool, "replace an existing file"] = False,
) -> None:
    """Write your house rules to a TOML file, for another campaign to load."""
    if not file.lower().endswith(".toml"):
        raise Refused(
            f"House rules are saved as TOML. Write: rules save {Path(file).stem or 'house'}.toml"
        )
    values = decision.house_rules.values
    rows = (
        " = ".join(
            json.dumps(side, ensure_ascii=False) for side in (key, "none" if v is None else v)
        )
        for key, v in values.items()
    )
    text = "".join(f"{row}\n" for row in rows)
    # What could not be loaded again is not saved.
    _plain_toml(text, file)
    write_text(Path(file), text, overwrite=overwrite)
    decision.reply.answer(f"Saved {counted(len(values), 'house rule')} to {file}")


AliasName = Annotated[str, Label("zap")]


@command("alias", "alias zap cast Vex plasma-blast")
def alias(decision: Decision, name: AliasName, line: WholeLine) -> None:
    """Make a word stand for the start of a line. What you type after it is added on."""
    registry = registry_of(decision)
    key = canonical(name)
    if (
        key in registry.first_words and key not in decision.house_rules.aliases
    ) or not re.fullmatch(r"[\w-]+", key):
        raise Refused(f"An alias is one word that is not a command, so {name} will not do.")
    words = registry.words(line)
    if canonical(words[0].raw) not in registry.first_words:
        raise unknown("command", words[0].text, registry.verbs)
    start = line[: words[-1].end]
    decision.emit(decision.house_rules, AliasDefined(key, start))
    decision.reply.answer(f"{key} now means: {start}")


@command("unalias", "unalias blast", applies=lambda table: table.house_rules.aliases)
def unalias(decision: Decision, name: AliasName) -> None:
    """Forget an alias."""
    if canonical(name) not in decision.house_rules.aliases:
        raise unknown("alias", name, decision.house_rules.aliases)
    decision.emit(decision.house_rules, AliasDropped(canonical(name)))
    decision.reply.answer(f"{canonical(name)} is no longer an alias")


@command("aliases", "aliases", mode=Mode.LOOK)
def aliases(decision: Decision) -> None:
    """List your aliases."""
    decision.reply.value = decision.house_rules.aliases
    decision.reply.answer(counted(len(decision.house_rules.aliases), "alias", "aliases"))
    for name, line in decision.house_rules.aliases.items():
        decision.reply.advise(f"{name}: {line}")
