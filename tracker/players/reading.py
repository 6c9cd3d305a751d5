"""Checking a player's line. Every refusal from here is worded on the table that they know."""

from collections.abc import Iterable
from functools import partial

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.state.things import Thing
from tracker.errors import Code, FileTrouble, Refused
from tracker.history.attempt import stand_in_dice
from tracker.language.binding import COMMON_FLAGS, Binding
from tracker.language.commands import DefinedCommand
from tracker.language.held_types import PoolName
from tracker.language.interpreter import perform
from tracker.language.loose.reader import Player, understood
from tracker.language.registry import registry_of
from tracker.language.words import is_blank, tidy
from tracker.players import macros, naming, verbs
from tracker.players.changes import ChangeIntent, change_reaches_out, read_change, try_change
from tracker.players.deciding import decide, or_refusal
from tracker.players.guesses import guessed_secrets
from tracker.players.ownership import could_reach_out
from tracker.players.sender import Intent, Sender
from tracker.store.sharing import Request
from tracker.structs import replace
from tracker.text import canonical, quote

MAX_LINE_LENGTH = 500


def read_line(sender: Sender, typed: str) -> Intent:
    if sender.real.rule("players") == "off":
        raise Refused("The GM has made the pages read-only.")
    _check_in_play(sender)
    if len(typed) > MAX_LINE_LENGTH:
        raise Refused(f"That line is over the limit of {MAX_LINE_LENGTH} characters.", Code.LIMIT)
    known, typed = sender.known, tidy(typed)
    if is_blank(typed):
        raise verbs.closed(known)
    player = Player(sender.usual_doer.id, verbs.is_open)
    return understood(known, typed, partial(_read_as_written, sender), player)[1]


def read_request(sender: Sender, request: Request) -> Intent:
    """A line that was checked when it was sent, and is not tried out again."""
    return _read(sender, _in_todays_names(sender, request))


def objection(sender: Sender, line: str) -> Refused | None:
    """Why a strict line deserves no button: it would be refused, or a part would do nothing."""

    def try_line() -> None:
        intent = _read(sender, line)
        if isinstance(intent, ChangeIntent):
            try_change(intent)
        elif idle := _try(intent).reply.without_effect:
            raise Refused.missing(idle[0])

    return or_refusal(try_line)


def described(sender: Sender, request: Request) -> str:
    """A request in words, such as `Attack: Raider-2, with Rifle`, naming nothing now hidden."""
    try:
        binding = _bound(sender, _in_todays_names(sender, request))
    except Refused:
        return request.pinned.split()[0].capitalize()
    command, parts = binding.command, []
    for param in (*command.arguments, *command.options.values()):
        words = binding.words.get(param.name, ())
        text = ", ".join(item.text for word in words for item in word.items)
        if param.name == "entry":
            parts.append(f"the roll of #{text}")
        elif text and not (param.name == command.doer and quote(text) == sender.word):
            parts.append(text if param in command.arguments else f"{param.key} {text}")
    details = ", ".join([*parts, *sorted(binding.flags)])
    return command.verb.capitalize() + (details and f": {details}")


def _check_in_play(sender: Sender) -> None:
    if not sender.in_play:
        raise Refused("Your character is not in play just now.")


def _in_todays_names(sender: Sender, request: Request) -> str:
    """Its pinned line, which still means the same things though they have been renamed."""
    _check_in_play(sender)
    decision = Decision.for_reading(sender.known)
    for id, name in request.names.items():
        if decision.get(id, Thing) is None:
            raise Refused(f"{name} is not there any more.")
    decision.inputs.recalled_names = {canonical(name): (id,) for id, name in request.names.items()}
    binding = registry_of(sender.real).resolve(request.pinned, decision)
    found = list(naming.namings(binding, sender, decision))
    return naming.in_names_of(sender.known, request.pinned, found)


def _read_as_written(sender: Sender, typed: str) -> Intent:
    known = sender.known
    line = registry_of(known).expand(typed, known)
    try:
        intent = _read(sender, line)
        _weigh(intent)
    except Refused as refusal:
        is_alias = canonical(typed.split()[0]) in known.house_rules.aliases
        if is_alias and not isinstance(refusal, FileTrouble):
            # Its refusal would quote the GM's words.
            raise verbs.closed(known) from None
        raise
    return intent


def _bound(sender: Sender, line: str) -> Binding:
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


def _read(sender: Sender, line: str) -> Intent:
    """Check a strict line's words, without trying it."""
    binding = _bound(sender, line)
    if binding.command.changes_roll:
        return read_change(sender, binding)
    is_macro = isinstance(binding.command, DefinedCommand)
    doer = "" if is_macro else binding.command.doer
    option = next((each for each in binding.command.options.values() if each.name == doer), None)
    if option and doer not in binding.words:
        # A gift comes from the character, whoever's turn it is.
        who = sender.own[sender.id] if doer == "from_" else sender.usual_doer
        line = with_words(sender, line, f"{option.key}={quote(who.name)}")
        binding = _bound(sender, line)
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
    known, real, command = sender.known, sender.real, binding.command
    pinned, real_line = (naming.in_names_of(each, line, found) for each in (known, real))
    named = tuple({thing.id: None for each in found for thing in each.things})
    own_words = macros.own_words(binding, {each.param.name for each in found})
    params = (*command.arguments, *command.options.values())
    given = {*binding.flags, *(param.key for param in params if param.name in binding.words)}
    moves_a_stat = any(
        verbs.moves_a_stat(known, thing, known.ruleset.full_name(canonical(word.text)))
        for param in params
        if isinstance(param.kind, PoolName)
        for word in binding.words.get(param.name, ())
        for thing in sender.own.values()
    )
    names_something = any(macros.gives_a_name(param, real) for param in own_words)
    return Intent(
        *(sender, pinned, real_line, named, guessed_secrets(binding, sender), binding, own_words),
        reaches_out=not sender.own.keys() >= {*named},
        needs_consent=moves_a_stat or names_something or bool(given & {*command.consent}),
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


def _would_run(intent: Intent) -> bool:
    agenda = intent.sender.knowledge.real_agenda
    return not isinstance(or_refusal(decide, intent, agenda, stand_in_dice()), Refused)


def _try(intent: Intent) -> Decision:
    """Decide the line on the known table, with dice that are never kept. Refuse it if that does."""
    sender, binding = intent.sender, intent.binding
    assert binding is not None
    dice = sender.dice(stand_in_dice())
    decision = Decision(sender.known, sender.knowledge.agenda, dice, SCRATCH_ENTRY)
    decision.author, other = sender.id, None
    try:
        # Overruled, a rule gives its bare sentence, without the advice to use force.
        perform(replace(binding, flags={*binding.flags, "force"}), decision)
    except Refused as refusal:
        other = refusal
    broken = next((Refused(rule, Code.RULE) for rule in decision.overruled), None)
    if isinstance(binding.command, DefinedCommand):
        # Its lines are the GM's, and may name anything, so a refusal does not quote them.
        other, is_certain = None, False
        decision.reply.without_effect.clear()
    else:
        # A stand-in lacks what some lines need of their target, such as a poison to treat.
        has_stand_in = not all(map(sender.policy.is_players, intent.named))
        is_certain = not has_stand_in or bool(other and other.code in (Code.UNKNOWN, Code.DICE))
    if (why := broken or other) and (is_certain or not _would_run(intent)):
        raise why
    return decision


def _weigh(intent: Intent) -> None:
    """Try the line, and note whether it could reach what is not the player's, or makes a thing."""
    if isinstance(intent, ChangeIntent):
        intent.reaches_out = change_reaches_out(intent)
        return
    sender, table, binding = intent.sender, intent.sender.known, intent.binding
    assert binding is not None
    tried = _try(intent)
    if isinstance(binding.command, DefinedCommand):
        table = macros.with_known_triggers(intent.table, sender.known)
        binding = registry_of(sender.real).resolve(intent.marked_line, Decision.for_reading(table))
    else:
        intent.needs_consent |= any(
            tried.get(id, Thing) for id in tried.states.keys() - table.states
        )
    if not intent.reaches_out:
        agenda = sender.knowledge.agenda if table is sender.known else Agenda()
        intent.reaches_out = could_reach_out(table, binding, sender.own, agenda)
