"""Random lines of play, drawn from the registry so that every rule system falls under them."""

from tests.support import REGISTRY
from tracker.core.decision import Decision
from tracker.language.argument_types import SettingKind
from tracker.language.commands import Mode
from tracker.language.completion import values_so_far

PLAYS = [command for command in REGISTRY.commands if command.mode is Mode.PLAY]


def _value(random, kind, table, earlier):
    if isinstance(kind, SettingKind):
        key = random.choice(list(kind.known(table, earlier)))
        return f"{key.name}={random.choice(key.values or ['3'])}"
    texts = [suggestion.text for suggestion in kind.suggest(table, earlier)] or ["1"]
    return random.choice(texts)


def random_line(random, table, commands=PLAYS):
    command = random.choice(commands)
    if random.random() < 0.2:
        return random.choice(command.examples)
    line = command.verb
    for param in (*command.arguments, *command.options.values()):
        is_option = param.key in command.options and param not in command.arguments
        if not param.required and random.random() > (0.2 if is_option else 0.85):
            continue
        binding = next(b for b in REGISTRY.bindings(line, table) if b.command.verb == command.verb)
        earlier = values_so_far(binding, Decision.for_reading(table))
        for _ in range(random.randint(1, 3) if param.many else 1):
            value = _value(random, param.kind, table, earlier)
            value = f'"{value}"' if is_option and " " in value and '"' not in value else value
            line += f" {param.key}={value}" if is_option else f" {value}"
    flags = [flag for flag in (*command.flags, "force", "secret") if random.random() < 0.15]
    return " ".join([line, *flags])
