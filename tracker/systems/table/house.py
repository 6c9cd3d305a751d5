"""House rules and aliases."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from tracker.core.events.story import AliasDefined, AliasDropped, HouseRuleLifted, HouseRuleSet
from tracker.core.play import Play
from tracker.core.rulebook import Rule
from tracker.core.table import Table
from tracker.core.values import spelled
from tracker.errors import Refused, unknown
from tracker.files import write_text
from tracker.language.commands import Mode, command
from tracker.language.kinds import Earlier, Key, Kind, Label, SettingKind, Suggestion, WholeLine
from tracker.language.registry import registry_of
from tracker.language.words import Word
from tracker.text import counted, fold, listing

MAX_RULES_FILE, MAX_RULES_LINE = 200_000, 400


def all_rules(table: Table) -> list[Rule]:
    book = table.game.rulebook
    added = (book.find(key) for key in table.house_rules.values if key not in book.fixed)
    return [*book.fixed.values(), *filter(None, added)]


def standing(table: Table, rule: Rule) -> str:
    return "house" if rule.key in table.house_rules.values else rule.standing


class RuleKey(Kind):
    about = "a rule's key, or the start of several"

    def read(self, word: Word, play: Play) -> list[Rule]:
        key, rules = fold(word.text).removesuffix("*").rstrip("."), all_rules(play)
        found = [rule for rule in rules if rule.key == key] or [
            rule for rule in rules if rule.key.startswith(f"{key}.") or standing(play, rule) == key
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
File = Annotated[str, Kind(), "a TOML file"]


@command("rules", "rules", "rules nanotech.area.rich", "rules assumed", mode=Mode.LOOK)
def rules(play: Play, key: Rules | None = None) -> None:
    """Show rule numbers with their standing. With no key, show your house rules."""
    table = play.before
    shown = [r for r in all_rules(table) if standing(table, r) == "house"] if key is None else key
    for rule in shown:
        play.say(
            f"{rule.key} = {spelled(table.rule(rule.key))} ({standing(table, rule)}): {rule.about}"
        )
    values = {rule.key: table.rule(rule.key) for rule in shown}
    play.value = values
    if key is None:
        assumed = sum(standing(table, rule) == "assumed" for rule in all_rules(table))
        play.headline(
            f"{counted(len(shown), 'house rule')}; rules assumed lists {assumed} stand-ins"
        )
    elif len(shown) == 1:
        play.headline(play.lines.pop().text)
        play.value = values[shown[0].key]
    else:
        play.headline(counted(len(shown), "rule"))


@command("rules set", "rules set round=3s", "rules set dice=ask")
def rules_set(
    play: Play, *rules: Annotated[tuple[str, str], SettingKind(_keys, owns_every_key=True)]
) -> None:
    """Make a house rule. It applies from now on, and undoes like anything else."""
    if not rules:
        raise Refused("Set what? Write: rules set KEY=VALUE")
    play.headline(f"House rule: {listing([_set(play, key, text) for key, text in rules])}")


def _set(play: Play, key: str, text: str) -> str:
    if "*" in key:
        raise Refused(f"In {key}, put a name of your own in place of the *.")
    rule = play.game.rulebook.find(fold(key))
    if rule is None:
        known = [*play.game.rulebook.fixed, *(rule.key for rule in play.game.rulebook.open)]
        raise unknown("rule", key, known)
    if rule.key == "round" and re.search(r"\d\s*r", fold(text)):
        raise Refused("A round cannot be measured in rounds. Try round=6s.")
    value = rule.form.read(text, rule.key)
    play.emit(play.house_rules, HouseRuleSet(rule.key, value))
    return f"{rule.key}={spelled(value)}"


@command("rules confirm", "rules confirm nanotech.area")
def rules_confirm(play: Play, key: Rules) -> None:
    """Accept assumed numbers as they are, so that replies stop marking them."""
    assumed = [rule for rule in key if standing(play, rule) == "assumed"]
    if not assumed:
        raise Refused("Nothing there is assumed. See: rules assumed")
    for rule in assumed:
        play.emit(play.house_rules, HouseRuleSet(rule.key, rule.value))
    play.headline(f"Confirmed {listing(rule.key for rule in assumed)}")


@command("rules reset", "rules reset round")
def rules_reset(play: Play, key: Rules) -> None:
    """Go back to the built-in value."""
    changed = [rule.key for rule in key if standing(play, rule) == "house"]
    if not changed:
        raise Refused("That has its built-in value already.")
    for each in changed:
        play.emit(play.house_rules, HouseRuleLifted(each))
    play.headline(f"Built-in again: {listing(changed)}")


@command("rules load", "rules load house.toml")
def rules_load(play: Play, file: File) -> None:
    """Make house rules from a TOML file. The entry keeps the file's contents."""
    text = play.read_file(file)
    if len(text) > MAX_RULES_FILE or any(len(line) > MAX_RULES_LINE for line in text.splitlines()):
        raise Refused(
            f"{file} is over the limits for house rules:"
            f" {MAX_RULES_FILE:,} characters, and {MAX_RULES_LINE} in a line."
        )
    # Word processors curl the quotes and harden the spaces.
    plain = "\n".join(text.splitlines()).translate(str.maketrans("“”„‘’\xa0\u202f", '"""\'\'  '))
    try:
        made = [_set(play, key, value) for key, value in _flattened(tomllib.loads(plain))]
    except (ValueError, Refused) as error:
        raise Refused(f"{file}: {error}") from None
    except RecursionError:
        raise Refused(f"{file} is nested too deeply to be house rules.") from None
    play.headline(f"Loaded {counted(len(made), 'house rule')}: {listing(made)}")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, spelled(value)


@command("rules save", "rules save my-rules.toml", mode=Mode.DESK)
def rules_save(
    play: Play, file: File, *, overwrite: Annotated[bool, "replace an existing file"] = False
) -> None:
    """Write your house rules to a TOML file, for another campaign to load."""
    if not file.lower().endswith(".toml"):
        raise Refused(
            f"House rules are saved as TOML. Write: rules save {Path(file).stem or 'house'}.toml"
        )
    values = play.house_rules.values
    rows = (
        " = ".join(
            json.dumps(side, ensure_ascii=False) for side in (key, "none" if v is None else v)
        )
        for key, v in values.items()
    )
    write_text(Path(file), "".join(f"{row}\n" for row in rows), overwrite=overwrite)
    play.headline(f"Saved {counted(len(values), 'house rule')} to {file}")


AliasName = Annotated[str, Label("zap")]


@command("alias", "alias zap cast Vex plasma-blast")
def alias(play: Play, name: AliasName, line: WholeLine) -> None:
    """Make a word stand for the start of a line. What you type after it is added on."""
    registry = registry_of(play)
    key = fold(name)
    if key in registry.first_words or not re.fullmatch(r"[\w-]+", key):
        raise Refused(f"An alias is one word that is not a command, so {name} will not do.")
    words = registry.words(line)
    if fold(words[0].raw) not in registry.first_words:
        raise unknown("command", words[0].text, registry.verbs)
    start = line[: words[-1].end]
    play.emit(play.house_rules, AliasDefined(key, start))
    play.headline(f"{key} now means: {start}")


@command("unalias", "unalias blast", applies=lambda table: table.house_rules.aliases)
def unalias(play: Play, name: AliasName) -> None:
    """Forget an alias."""
    if fold(name) not in play.house_rules.aliases:
        raise unknown("alias", name, play.house_rules.aliases)
    play.emit(play.house_rules, AliasDropped(fold(name)))
    play.headline(f"{fold(name)} is no longer an alias")


@command("aliases", "aliases", mode=Mode.LOOK)
def aliases(play: Play) -> None:
    """List your aliases."""
    play.value = play.house_rules.aliases
    play.headline(counted(len(play.house_rules.aliases), "alias", "aliases"))
    for name, line in play.house_rules.aliases.items():
        play.say(f"{name}: {line}")
