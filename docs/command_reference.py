"""The command reference, written as Markdown from the declarations that `help` reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tracker.api import System
from tracker.engine.state.things import Thing
from tracker.language.declarations.commands import Command
from tracker.language.help import meanings
from tracker.language.registry import Registry

Meaning = tuple[str, str]
LEAST_SHARED = 3
LEAST_IN_ONE_CHAPTER = 5
PREFACE = """\
# Commands

Each verb in its [strict form](lines.md). What is in brackets may be left out, and so may an option
that is only listed under the form. A trait is a character's unless it names another holder.
`help VERB` adds examples and synonyms. `make docs` writes this page.

Unless a verb says otherwise:
"""


def reference(registry: Registry) -> str:
    common = _common_meanings(registry)
    lines = [PREFACE, *_listed(sorted(common))]
    earlier: dict[Command, System] = {}
    for system in (each for each in registry.chapters if each.commands or each.traits):
        lines += ["", f"## {system.title}"]
        for command in registry.commands_of(system):
            names = {each: _called(each, its, system) for each, its in earlier.items()}
            lines += ["", *_described(command, common, names)]
            earlier[command] = system
        lines += _traits(system)
    return "\n".join(lines) + "\n"


def _common_meanings(registry: Registry) -> set[Meaning]:
    """The usual meaning of each argument or option that many verbs, or chapters, share."""
    uses = [
        (meaning, system.name)
        for system in registry.chapters
        for command in registry.commands_of(system)
        for meaning in _explained(command)
    ]
    verbs = Counter(meaning for meaning, _ in uses)
    chapters = Counter(meaning for meaning, _ in set(uses))
    usual = {
        name: about
        for (name, about), count in reversed(verbs.most_common())
        if count >= (LEAST_SHARED if chapters[name, about] > 1 else LEAST_IN_ONE_CHAPTER)
        and name != "KEY=VALUE"  # Most verbs that take these leave them unexplained.
    }
    return set(usual.items())


def _explained(command: Command) -> list[Meaning]:
    """What `help` says of each argument, named as the form names it, unless the purpose says it."""
    placeholders = {param.key.upper(): param.placeholder for param in command.arguments}
    purpose = " ".join(command.explanation)
    return [
        (placeholders.get(name, name), about)
        for name, about in meanings(command)
        if about not in purpose
    ]


def _called(command: Command, its: System, here: System) -> str:
    return f"`{command.verb}`" + ("" if its is here else f", under {its.title}")


def _described(
    command: Command, common: set[Meaning], earlier: dict[Command, str]
) -> Iterator[str]:
    """Its form and purpose, and each argument that is not common or shared with an earlier verb."""
    if same := next((each for each in earlier if each.summary == command.summary), None):
        yield f"**`{command.verb}`** is the same as {earlier[same]}."
        return
    own = [each for each in _explained(command) if each not in common]
    form, spelt = _form(command, [name for name, _ in own])
    short = f" (short: `{'`, `'.join(command.short)}`)" if command.short else ""
    yield f"**`{form}`**{short}\\"
    yield " ".join(command.explanation).replace("*", "\\*")
    like = _extended(command, own, earlier)
    if own:
        yield ""
    shared = meanings(like) if like else []
    yield from _listed((spelt[name], about) for name, about in own if (name, about) not in shared)
    if like:
        yield f"- And all those of {earlier[like]}"


def _extended(command: Command, own: list[Meaning], earlier: Iterable[Command]) -> Command | None:
    """The first earlier verb whose options this one has too, if several mean the same."""
    for other in earlier:
        shared = [each for each in meanings(other) if each in own]
        if len(shared) >= LEAST_SHARED and _options(other) <= _options(command):
            return other
    return None


def _options(command: Command) -> set[str]:
    return {*command.offered_options, *command.offered_flags}


def _form(command: Command, listed: list[str]) -> tuple[str, dict[str, str]]:
    """The usage without the options that are listed below it, and how it spells each of those."""
    form, spelt = command.usage, {name: name for name in listed}
    for name in filter(str.islower, listed):
        value = r"(?:[^][]|\[.*?\])*" if name.endswith("=") else ""
        if found := re.search(rf" \[({re.escape(name)}{value})\]", form):
            form, spelt[name] = form.replace(found[0], ""), found[1]
    return form, spelt


def _listed(pairs: Iterable[Meaning]) -> Iterator[str]:
    return (f"- `{name}` {meaning}".replace("*", "\\*") for name, meaning in pairs)


def _traits(system: System) -> Iterator[str]:
    """Traits that have the same meaning and holders share a line."""
    holders = defaultdict[Meaning, list[str]](list)
    for trait in system.traits:
        holders[trait.name, trait.about].append("anything" if trait.on is Thing else trait.on.TAG)
    names = defaultdict[str, list[str]](list)
    for (name, about), kinds in holders.items():
        names[about if kinds == ["character"] else f"({' or '.join(kinds)}) {about}"].append(name)
    if names:
        yield from ("", "**Traits**", "")
        yield from _listed(("`, `".join(each), about) for about, each in names.items())
