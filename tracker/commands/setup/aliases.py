"""Aliases: words that stand for the start of a line."""

import re
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.story import AliasDefined, AliasDropped
from tracker.errors import Refused
from tracker.language.arguments.basic import Label, WholeLine
from tracker.language.declarations.commands import DefinedCommand, Mode, command
from tracker.language.registry import registry_of
from tracker.text import canonical, counted

AliasName = Annotated[str, Label("zap")]


@command("alias", "alias zap cast Vex plasma-blast", screened=False)
def alias(decision: Decision, name: AliasName, line: WholeLine) -> None:
    """Make a word stand for the start of a line. What you type after it is added on."""
    registry = registry_of(decision)
    key = canonical(name)
    is_new = key not in decision.house_rules.aliases
    is_macro = any(isinstance(each, DefinedCommand) for each in registry.verbs.get(key, ()))
    if (is_new and (is_macro or registry.is_reserved(key))) or not re.fullmatch(r"[\w-]+", key):
        raise Refused(f"An alias is one word that is not a command, so {name} will not do.")
    words = registry.words(line)
    if canonical(words[0].raw) not in registry.first_words:
        raise Refused.unknown("command", words[0].text, registry.verbs)
    start = line[: words[-1].end]
    decision.emit(decision.house_rules, AliasDefined(key, start))
    decision.reply.answer(f"{key} now means: {start}")
    if is_new and key in registry.first_words:
        decision.reply.advise(f"It takes the place of the built-in {key}, until: unalias {key}")


@command("unalias", "unalias blast", applies=lambda table: table.house_rules.aliases)
def unalias(decision: Decision, name: AliasName) -> None:
    """Forget an alias."""
    if canonical(name) not in decision.house_rules.aliases:
        raise Refused.unknown("alias", name, decision.house_rules.aliases)
    decision.emit(decision.house_rules, AliasDropped(canonical(name)))
    decision.reply.answer(f"{canonical(name)} is no longer an alias")


@command("aliases", "aliases", mode=Mode.LOOK)
def aliases(decision: Decision) -> None:
    """List your aliases."""
    decision.reply.value = decision.house_rules.aliases
    decision.reply.answer(counted(len(decision.house_rules.aliases), "alias", "aliases"))
    for name, line in decision.house_rules.aliases.items():
        decision.reply.advise(f"{name}: {line}")
