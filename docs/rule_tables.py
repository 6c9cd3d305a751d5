"""The lists of rule numbers, written as Markdown from the rulebooks."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tracker.api import Game
from tracker.engine.declarations.rulebook import Rule
from tracker.engine.state.values import spelled
from tracker.installed import CATALOG

LEAST_IN_A_FAMILY = 3


def numbers(name: str) -> str:
    """A system's numbers, or for `game NAME` those that no system has. Assumed ones come first."""
    chapters = CATALOG.everything().chapters
    systems = {each.name: each.rules for each in chapters if not isinstance(each, Game)}
    if name.startswith("game "):
        listed = {_line(rule) for rules in systems.values() for rule in rules}
        game = CATALOG.games[name.removeprefix("game ")].load()
        rules = [rule for rule in game.rules if _line(rule) not in listed]
    else:
        rules = list(systems[name])
    by_standing = defaultdict[str, list[Rule]](list)
    for rule in sorted(rules, key=lambda rule: rule.standing != "assumed"):
        by_standing[rule.standing].append(rule)
    return "\n".join(
        f"**{standing.capitalize()}**\n\n" + "".join(_lines(each))
        for standing, each in by_standing.items()
    )


def _line(rule: Rule) -> str:
    """`key=value`, or a condition's or option's key and terms; then what the key leaves unsaid."""
    value = spelled(rule.value)
    if not value:
        setting = f"`{rule.key}`"
    else:
        setting = f"`{rule.key}` (`{value}`)" if "=" in value else f"`{rule.key}={value}`"
    obvious = rule.key.endswith(f".{rule.about.lower()}")
    return f"- {setting}\n" if obvious else f"- {setting} {rule.about}\n"


def _lines(rules: list[Rule]) -> Iterator[str]:
    """Rules that differ in one part of the key, and mean the same of it, share a line."""
    families = defaultdict[tuple[str, str], list[str]](list)
    for rule in rules:
        for family, part in _families(rule).items():
            families[family].append(f"{part}={spelled(rule.value)}")
    written = set()
    for rule in rules:
        largest = max(_families(rule), key=lambda each: len(families[each]), default=None)
        if largest is None or len(families[largest]) < LEAST_IN_A_FAMILY:
            yield _line(rule)
        elif largest not in written:
            written.add(largest)
            yield f"- `{largest[0]}` {largest[1]}: {', '.join(families[largest])}\n"


def _families(rule: Rule) -> dict[tuple[str, str], str]:
    """The key and meaning with NAME or N for each part of the key in turn, and that part."""
    parts = rule.key.split(".")
    if "*" in parts or "=" in spelled(rule.value):
        return {}
    found = {}
    for i, part in enumerate(parts):
        blank = "N" if part.isdigit() else "NAME"
        key = ".".join([*parts[:i], blank, *parts[i + 1 :]])
        found[key, re.sub(rf"\b{re.escape(part)}\b", blank, rule.about)] = part
    return found
