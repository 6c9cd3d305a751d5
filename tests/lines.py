"""Random lines of play, drawn from the registry so that every rule system falls under them."""

from tests.support import REGISTRY
from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.language.arguments.basic import Label, Prose, SettingType
from tracker.language.completion import values_so_far
from tracker.language.declarations.commands import Mode
from tracker.language.registry import registry_of


def plays_of(registry):
    return [command for command in registry.commands if command.mode is Mode.PLAY]


PLAYS = plays_of(REGISTRY)


def _value(random, kind, table, earlier, secret):
    if secret and isinstance(kind, Label | Prose) and random.random() < 0.8:
        return secret
    if isinstance(kind, SettingType):
        key = random.choice(list(kind.known(table, earlier)))
        return f"{key.name}={random.choice(key.values or ['3'])}"
    texts = [suggestion.text for suggestion in kind.suggest(table, earlier)] or ["1"]
    return random.choice(texts)


def random_line(random, table, commands=None, secret=""):
    """A line of the table's own ruleset, or for one of these commands.

    With `secret` the line is secret, and that word stands for most of its new names and free text.
    """
    registry = registry_of(table)
    command = random.choice(commands or plays_of(registry))
    if not secret and random.random() < 0.2 and command.examples:
        return random.choice(command.examples)
    return _line_for(random, table, registry, command, secret)


def _line_for(random, table, registry, command, secret):
    line = command.verb
    for param in (*command.arguments, *command.options.values()):
        is_option = param.key in command.options and param not in command.arguments
        if not param.required and random.random() > (0.2 if is_option else 0.85):
            continue
        try:
            bindings = registry.bindings(line, table)
        except Refused:
            return line
        binding = next(b for b in bindings if b.command.verb == command.verb)
        earlier = values_so_far(binding, Decision.for_reading(table))
        for _ in range(random.randint(1, 3) if param.many else 1):
            value = _value(random, param.kind, table, earlier, secret)
            value = f'"{value}"' if is_option and " " in value and '"' not in value else value
            line += f" {param.key}={value}" if is_option else f" {value}"
    flags = [flag for flag in (*command.flags, "force", "secret") if random.random() < 0.15]
    line = " ".join([line, *dict.fromkeys(flags + ["secret"] * bool(secret))])
    if command.body:
        plain = [each for each in plays_of(registry) if not each.body]
        inner = [_line_for(random, table, registry, random.choice(plain), secret) for _ in "ab"]
        lines = [*inner[: random.randrange(3)], random.choice(command.body.kind.examples)]
        line += f": {'; '.join(lines)}"
    return line
