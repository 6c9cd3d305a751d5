"""Checking a player's line. Every refusal from here is worded on the table that they know."""

from collections.abc import Iterable
from functools import partial

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing
from tracker.errors import Code, FileTrouble, Refused
from tracker.language.arguments.pools_and_effects import PoolName
from tracker.language.binding import COMMON_FLAGS, Binding
from tracker.language.declarations.commands import DefinedCommand
from tracker.language.loose.reader import Player, understood
from tracker.language.registry import registry_of
from tracker.language.words import is_blank, tidy
from tracker.players import macros, naming, verbs
from tracker.players.changes import read_change
from tracker.players.deciding import or_refusal
from tracker.players.guesses import guessed_secrets
from tracker.players.sender import Intent, Sender
from tracker.players.trials import check_has_effect, weigh
from tracker.text import canonical, quote

MAX_LINE_LENGTH = 500


def read_line(sender: Sender, typed: str) -> Intent:
    if sender.real.rule("players") == "off":
        raise Refused("The GM has made the pages read-only.")
    check_in_play(sender)
    if len(typed) > MAX_LINE_LENGTH:
        raise Refused(f"That line is over the limit of {MAX_LINE_LENGTH} characters.", Code.LIMIT)
    known, typed = sender.known, tidy(typed)
    if is_blank(typed):
        raise verbs.closed(known)
    player = Player(sender.usual_doer.id, verbs.is_open)
    return understood(known, typed, partial(_read_as_written, sender), player)[1]


def objection(sender: Sender, line: str) -> Refused | None:
    """Why a strict line deserves no button: it would be refused, or a part would do nothing."""
    return or_refusal(lambda: check_has_effect(read_strict(sender, line)))


def check_in_play(sender: Sender) -> None:
    if not sender.in_play:
        raise Refused("Your character is not in play just now.")


def _read_as_written(sender: Sender, typed: str) -> Intent:
    known = sender.known
    line = registry_of(known).expand(typed, known)
    try:
        intent = read_strict(sender, line)
        weigh(intent)
    except Refused as refusal:
        is_alias = canonical(typed.split()[0]) in known.house_rules.aliases
        if is_alias and not isinstance(refusal, FileTrouble):
            # Its refusal would quote the GM's words.
            raise verbs.closed(known) from None
        raise
    return intent


def bound(sender: Sender, line: str) -> Binding:
    """The line's binding. Refuses a verb or a word that is the GM's alone."""
    # The whole table's registry, since a macro that was defined in secret may be for players.
    registry = registry_of(sender.real)
    words = canonical(line).split()
    commands = registry.verbs.get(" ".join(words[:2])) or registry.verbs.get(words[0], [])
    if not any(map(verbs.is_open, commands)):
        raise verbs.closed(sender.known)
    binding = registry.resolve(line, Decision.for_reading(sender.known))
    if not verbs.is_open(binding.command):
        raise verbs.closed(sender.known)
    for word in sorted({*binding.flags, *binding.words} & {*COMMON_FLAGS, *verbs.CLOSED_OPTIONS}):
        raise Refused(f"Only the GM may use {word}. Leave that word out.")
    return binding


def with_words(sender: Sender, line: str, more: str) -> str:
    """The line with more words, ahead of any `# note`."""
    end = registry_of(sender.real).words(line)[-1].end
    return f"{line[:end]} {more}{line[end:]}"


def read_strict(sender: Sender, line: str) -> Intent:
    """Check a strict line's words, without trying it."""
    binding = bound(sender, line)
    if binding.command.changes_roll:
        return read_change(sender, binding)
    is_macro = isinstance(binding.command, DefinedCommand)
    doer = "" if is_macro else binding.command.doer
    option = next((each for each in binding.command.options.values() if each.name == doer), None)
    if option and doer not in binding.words:
        # A gift comes from the character, whoever's turn it is.
        who = sender.own[sender.id] if doer == "from_" else sender.usual_doer
        line = with_words(sender, line, f"{option.key}={quote(who.name)}")
        binding = bound(sender, line)
    if misfit := binding.misfit():
        raise misfit
    found = list(naming.namings(binding, sender, Decision.for_reading(sender.known)))
    if doer:
        _check_doers(sender, binding, (t for e in found if e.param.name == doer for t in e.things))
    if doer == "from_":
        _check_receivers(found)
    naming.check_references(binding, sender)
    return _intent(sender, line, binding, found)


def _intent(sender: Sender, line: str, binding: Binding, found: list[naming.Naming]) -> Intent:
    known, real = sender.known, sender.real
    pinned, real_line = (naming.in_names_of(each, line, found) for each in (known, real))
    named = tuple({thing.id: None for each in found for thing in each.things})
    own_words = macros.own_words(binding, {each.param.name for each in found})
    given = {*binding.flags, *(param.key for param in binding.given)}
    moves_a_stat = any(
        verbs.moves_a_stat(known, thing, known.ruleset.full_name(canonical(word.text)))
        for param in binding.given
        if isinstance(param.kind, PoolName)
        for word in binding.words[param.name]
        for thing in sender.own.values()
    )
    names_something = any(macros.gives_a_name(param, real) for param in own_words)
    return Intent(
        sender,
        pinned,
        real_line,
        named,
        guessed_secrets(binding, sender),
        binding,
        own_words,
        reaches_out=not sender.own.keys() >= {*named},
        needs_consent=moves_a_stat or names_something or bool(given & {*binding.command.consent}),
    )


def _check_doers(sender: Sender, binding: Binding, things: Iterable[Thing]) -> None:
    name = sender.own[sender.id].name
    for doer in things:
        if doer.id not in sender.own and not sender.shares(doer):
            verb = binding.command.verb
            raise Refused(
                f"{doer.name} is not yours. You can {verb} for {name}, and what {name} owns."
            )


def _check_receivers(found: list[naming.Naming]) -> None:
    givers = {thing.id for each in found if each.param.name == "from_" for thing in each.things}
    for thing in (t for each in found if each.param.name == "who" for t in each.things):
        if thing.id in givers:
            raise Refused(f"{thing.name} can give only to another. A gain is up to the GM.")
