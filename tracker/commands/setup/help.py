"""The help command."""

from collections.abc import Iterable
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.prepared import Prepared
from tracker.language import help as pages
from tracker.language.arguments.basic import Earlier, Prose, Suggestion
from tracker.language.declarations.commands import Mode, command
from tracker.language.registry import Definition, Registry, registry_of
from tracker.text import canonical, listing, quote, slug


class Topic(Prose):
    about = "a verb, a task, a rule system, verbs, lines, dice, durations or traits"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        registry = registry_of(table)
        own = (quote(each.name) for each in registry.definitions(table))
        return map(Suggestion, [*registry.verbs, *pages.TOPICS, "verbs", "traits", *own])


@command("help", "help", "help cast", "help poison", mode=Mode.LOOK, short=["?"])
def help(decision: Decision, topic: Annotated[str, Topic()] = "") -> None:
    """Show the usual lines and what you have defined, explain a verb, or find those for a task."""
    registry = registry_of(decision)
    own = registry.definitions(decision)
    first, *rest = _about(registry, topic, own) if topic else _overview(decision, own)
    decision.reply.answer(first)
    decision.reply.advise(*rest)


def _overview(table: Table, own: list[Definition]) -> list[str]:
    names: dict[str, list[str]] = {}
    for each in own:
        names.setdefault(f"{each.kind}s", []).append(each.name)
    for thing in table.things(Prepared):
        names.setdefault(f"{thing.TAG}s", []).append(thing.name)
    names["aliases"] = list(table.house_rules.aliases)
    lists = (f"Your {kinds}: {listing(found, 60)}" for kinds, found in names.items() if found)
    return [*pages.overview(), *lists]


def _about(registry: Registry, topic: str, own: list[Definition]) -> list[str]:
    # Macros are verbs, so the registry's own pages have them.
    named = (each for each in own if each.key in (canonical(topic), slug(topic)))
    lines = [each.line for each in named if each.kind != "macro"]
    if lines and canonical(topic) not in registry.first_words:
        return lines
    return [*pages.about(registry, topic), *lines]
