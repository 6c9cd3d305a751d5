"""The text of `help`, written from the registry."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tracker.errors import Refused
from tracker.language.binding import COMMON_FLAGS, DICE_ABOUT
from tracker.language.declarations.commands import Command
from tracker.language.loose.help_search import commands_for
from tracker.language.registry import Registry
from tracker.text import canonical

TOPICS = {
    "lines": [
        "A line is: verb arguments key=value flag # a note",
        'Case does not matter. Put a name with spaces in "double quotes".',
        "Several at once: Vex,Ora or Raider-* or a group's name. A bare 3 is Raider-3.",
        "Other orders and words are understood, as in Vex -7. The preview shows how it is read.",
        f"dice= gives {DICE_ABOUT}.",
        *(f"{flag}: {about}." for flag, about in COMMON_FLAGS.items()),
    ],
    "dice": [
        "2d6+3, d20, d% (1 to 100), d00 (0 to 99), dF, with + - * / and brackets",
        "Keep or drop: 4d6kh3, 2d20kl1, 4d6dl1, 4d6dh1. Explode: 3d6!, 3d6x, 3d6e>=5",
        "Reroll once: 2d6ro1. Reroll until: 2d6rr1. At least, at most: 4d6mi2, 4d6ma5",
        "Count successes: 5d10cs>=7. Score each face: 2d4{0,0,1,3}. Label: 1d6[fire]",
        "Explode once: 3d6xo. Best of several rolls: {1d8,1d6}kh1. A count in brackets: (2+1)d6",
        "Each / rounds down. Inside floor(7/2) or ceil(7/2), only the result is rounded",
        "With roll: 1d20+2 adv, 1d20+2 dis, 6x 4d6dl1, 1d100<=45 (roll under), 1d20+5 to climb",
        "A line that starts with dice is a roll, as is one that starts with /r, /roll or !r",
    ],
    "durations": [
        "3r (rounds), 30s, 10m, 2h, 1d, 1w, 1mo (30 days), 1y, 1h30m, 10 minutes",
        "Rolled: 1d4r, 2d6m, 1d4+1 rounds, 1d6 days. For 2d6h, write 2d 6h or 2d6 hours",
    ],
}
EVENING = {
    "character Vex hp=26 spot=5 player=yes": "add someone",
    "weapon Vex rifle attack=+7 damage=2d10": "arm them",
    "fight Vex Raider-*": "roll initiative",
    "attack Raider-1": "by whoever is to act",
    "hurt Vex 7": "or: Vex -7",
    "heal Vex 4": "or: Vex +4",
    "effect Vex Shaken 2r": "or: Vex shaken 2r",
    "check Vex spot dc=15": "or: Vex spot 15",
    "next": "end the turn",
    "end fight": "then wait 2h, or rest Vex long",
    "give Vex scrip 25": "spend takes it away",
    "undo": "take back the last line",
}
MOST_FOR_A_TASK = 5


class HelpKind(Enum):
    HEADING = auto()
    TEXT = auto()
    PARAMETER = auto()
    EXAMPLE = auto()


class HelpLine(NamedTuple):
    kind: HelpKind
    words: str

    @property
    def text(self) -> str:
        """As plain text, where there is no styling to show its kind."""
        return {HelpKind.PARAMETER: "  ", HelpKind.EXAMPLE: "> "}.get(self.kind, "") + self.words


def _headed(heading: str, rest: Iterable[str] = ()) -> list[HelpLine]:
    return [HelpLine(HelpKind.HEADING, heading), *(HelpLine(HelpKind.TEXT, each) for each in rest)]


def overview() -> list[str]:
    """The lines of an ordinary evening, and how to find the rest."""
    return [
        "Type a line as you would say it. An ordinary evening:",
        *(f"{line:<40}{about}" for line, about in EVENING.items()),
        "help takes a verb, or a task: help attack, help poison, help who is next",
        f"Also: help {', '.join(['verbs', *TOPICS, 'traits'])}",
    ]


def verbs_by_system(registry: Registry) -> Iterator[str]:
    for system in registry.chapters:
        if verbs := dict.fromkeys(command.verb for command in registry.commands_of(system)):
            yield f"{system.title}: {', '.join(verbs)}"


def about(registry: Registry, topic: str) -> list[str]:
    return [line.text for line in page(registry, topic)]


def page(registry: Registry, topic: str) -> list[HelpLine]:
    topic = registry.verb_for(topic)
    commands = [c for c in registry.commands if topic in (c.verb, c.verb.split()[0])]
    if commands:
        return [line for command in commands for line in _describe(command)]
    if topic == "verbs":
        return _headed("Type help VERB for its form and examples", verbs_by_system(registry))
    if topic in TOPICS:
        return _headed(TOPICS[topic][0], TOPICS[topic][1:])
    if topic == "traits":
        lists = (
            f"{system.title}: {', '.join(dict.fromkeys(trait.name for trait in system.traits))}"
            for system in registry.chapters
            if system.traits
        )
        return _headed("Traits, given as key=value", lists)
    for system in registry.chapters:
        if topic in (system.name, canonical(system.title)):
            summaries = (f"{c.usage}: {c.summary}" for c in registry.commands_of(system))
            return _headed(system.title, summaries)
        for trait in system.traits:
            if topic == trait.name:
                return _headed(f"{trait.name}=: {trait.about}") + _for_task(registry, topic)
    if found := _for_task(registry, topic):
        return _headed(f"For {topic}:") + found
    raise Refused.unknown(
        "help on", topic, [*registry.verbs, *TOPICS, *(s.name for s in registry.chapters)]
    )


def _for_task(registry: Registry, task: str) -> list[HelpLine]:
    lines = []
    for command in commands_for(registry, task.split())[:MOST_FOR_A_TASK]:
        lines.append(HelpLine(HelpKind.TEXT, f"{command.verb}: {command.summary}"))
        lines += (HelpLine(HelpKind.EXAMPLE, each) for each in _best_example(command, task))
    return lines


def _best_example(command: Command, task: str) -> list[str]:
    """The one that has most of the task's words."""
    words = set(task.split())
    ranked = sorted(command.examples, key=lambda each: -len(words & set(re.split(r"\W+", each))))
    return ranked[:1]


def _describe(command: Command) -> list[HelpLine]:
    lines = _headed(command.usage, command.explanation)
    lines += (HelpLine(HelpKind.PARAMETER, f"{name}: {what}") for name, what in meanings(command))
    if command.short:
        lines.append(HelpLine(HelpKind.TEXT, f"Short: {', '.join(command.short)}"))
    said = {" ".join(each): None for w in command.wordings for each in w.verb_phrases if not w.also}
    if others := [each for each in said if each != command.verb]:
        lines.append(HelpLine(HelpKind.TEXT, f"Also said as: {', '.join(others)}"))
    return lines + [HelpLine(HelpKind.EXAMPLE, example) for example in command.examples]


def meanings(command: Command) -> list[tuple[str, str]]:
    """Each argument, option and flag that has an explanation, with it."""
    params = [(param.key.upper(), param) for param in command.arguments]
    params += [(f"{key}=", param) for key, param in command.offered_options.items()]
    return [
        (name, param.about)
        for name, param in (*params, *command.offered_flags.items())
        if param.about
    ]
