"""Reading and writing a pack, which is a script of definitions."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tracker.commands.definitions.as_lines import all_definitions
from tracker.commands.definitions.kept_lines import in_definitions
from tracker.commands.definitions.limits import MAX_PACK_CHARACTERS, MAX_PACK_LINES
from tracker.commands.definitions.listing import faults
from tracker.commands.definitions.state import Definitions
from tracker.dice.source import stand_in_dice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import FIXTURES
from tracker.engine.events.things import EncounterChanged, Removed
from tracker.engine.sheets.as_lines import defining_lines
from tracker.engine.state.base import DICE, RULES
from tracker.engine.state.prepared import Encounter, Prepared, Template
from tracker.engine.state.things import Place
from tracker.errors import OverLimit, Refused
from tracker.files import lines_of
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Mode
from tracker.language.inner_lines.one_line import run_bound
from tracker.language.registry import registry_of
from tracker.language.words import is_blank, tidy
from tracker.structs import replace, without
from tracker.text import canonical, counted

_DEFINING = {
    "template": "template",
    "encounter": "encounter",
    "condition": "condition",
    "option": "option",
    "macro": "macro",
    "when": "trigger",
    "table": "table",
    "alias": "alias",
    "rules set": "house rule",
}
_ON_TEMPLATES = ("set", "pool", "weapon", "power", "give")
_QUESTIONS = ("get", "show")
_ONLY = f"A pack holds only {', '.join(_DEFINING)}, and {', '.join(_ON_TEMPLATES)} on a template."


def load(decision: Decision, text: str, file: str) -> str:
    """Make a pack's definitions, and say how many there were."""
    if len(text) > MAX_PACK_CHARACTERS:
        raise OverLimit(f"{file} is over the limit of {MAX_PACK_CHARACTERS:,} characters.")
    lines = [(n, line) for n, line in enumerate(lines_of(text), 1) if not is_blank(line)]
    if len(lines) > MAX_PACK_LINES:
        raise OverLimit(f"{file} is over the limit of {MAX_PACK_LINES:,} lines.")
    if not lines:
        raise Refused(f"{file} has no definitions in it.")
    made: Counter[str] = Counter()
    checks: list[tuple[int, Callable[[], None]]] = []
    said, forced = len(decision.reply.lines), decision.forced
    for number, line in lines:
        # Definitions may use each other in any order, so their lines are checked last.
        later: list[Callable[[], None]] = []
        decision.inner.unchecked = later
        with _at(file, number), decision.own_line():
            binding = _bound(decision, tidy(line))
            binding.flags |= {"force"} if forced else set()
            _define(decision, binding)
        made[_DEFINING.get(binding.command.verb, "")] += 1
        checks += ((number, check) for check in later)
    decision.inner.unchecked = None
    for number, check in checks:
        with _at(file, number):
            check()
    reply = decision.reply
    reply.lines[said:] = [line for line in reply.lines[said:] if line.needs_attention]
    del made[""]
    kinds = (counted(n, kind, "aliases" * (kind == "alias")) for kind, n in made.items())
    return ", ".join(kinds) or "changes to templates"


@contextmanager
def _at(file: str, number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise refusal.within(f"{file}, line {number}") from None


def _bound(decision: Decision, line: str) -> Binding:
    """Read a pack's line without aliases, so that it means the same in every campaign."""
    registry = registry_of(decision)
    first = canonical(line.split()[0])
    if first not in {verb.split()[0] for verb in (*_DEFINING, *_ON_TEMPLATES)}:
        raise Refused(f"{line.split()[0][:40]} is no definition. {_ONLY}")
    binding = registry.resolve(line, decision)
    if (verb := binding.command.verb) not in (*_DEFINING, *_ON_TEMPLATES):
        raise Refused(f"{verb} is no definition. {_ONLY}")
    return binding


def _define(decision: Decision, binding: Binding) -> None:
    verb, start = binding.command.verb, len(decision.changes)
    name = binding.words.get("name")
    old = decision.named(name[0].text) if name and verb == "template" else None
    if isinstance(old, Template):
        decision.emit(old, Removed())
    run_bound(decision, binding)
    if isinstance(old, Template):
        _replace_in_encounters(decision, old)
    if name and verb == "alias" and not _is_harmless(decision, canonical(name[0].text)):
        raise Refused("An alias in a pack cannot stand for a history, file or server command.")
    changed = [each.state for each in decision.changes[start:] if each.id not in (RULES, DICE)]
    named = decision.inputs.rollers if verb in _ON_TEMPLATES else []
    if not all(isinstance(each, Prepared | None) for each in (*changed, *named)):
        raise Refused(f"That changes something on the table. {_ONLY}")


def _replace_in_encounters(decision: Decision, old: Template) -> None:
    new = decision.named(old.name)
    assert new is not None
    for encounter in decision.things(Encounter):
        if old.id in encounter.members:
            members = {new.id if id == old.id else id: n for id, n in encounter.members.items()}
            decision.emit(encounter, EncounterChanged(members))


def _is_harmless(table: Table, alias: str) -> bool:
    """Whether every command that an alias can start is a line of play or a question."""
    registry = registry_of(table)
    words = canonical(registry.expand(alias, table)).split()
    verbs = [" ".join(words[:2])] if " ".join(words[:2]) in registry.verbs else []
    verbs = verbs or [verb for verb in registry.verbs if verb.split()[0] == words[0]]
    return all(
        (each.mode in (Mode.PLAY, Mode.LOOK) or each.verb in _QUESTIONS) and not each.names_file
        for verb in verbs
        for each in registry.verbs[verb]
    )


def pack_text(decision: Decision, file: str) -> tuple[str, str]:
    """The campaign's definitions as a pack, and how many there are. It is known to load."""
    for what, refusal in faults(decision, in_definitions(decision)):
        raise Refused(f"The {what} cannot run, so define it again or forget it. {refusal}")
    rules = decision.house_rules
    prepared = [*decision.things(Template), *decision.things(Encounter)]
    lines = [each.line for each in all_definitions(decision)]
    for thing in prepared:
        assert isinstance(thing, Template | Encounter)
        lines += defining_lines(decision, thing)
    for name, start in rules.aliases.items():
        if _is_harmless(decision, name):
            lines.append(f"alias {name} {start}")
        else:
            decision.reply.advise(f"Left out, as no pack may hold it: alias {name} {start}")
    if not lines:
        raise Refused("Nothing is defined yet, so there is nothing to save.")
    game = f" for game {rules.game}" if rules.game else ""
    text = "".join(f"{line}\n" for line in (f"# A tracker pack{game}", *lines))
    try:
        return text, load(_empty_campaign(decision), text, file)
    except Refused as refusal:
        raise Refused(f"Not saved, as it would not load again. {refusal}") from None


def _empty_campaign(table: Table) -> Decision:
    """A scratch campaign with the same game and rules, and no things or definitions."""
    rules = table.house_rules
    states = {id: s for id, s in table.states.items() if id in FIXTURES or isinstance(s, Place)}
    parts = without(rules.parts, Definitions.TAG)
    states[RULES] = replace(rules, conditions={}, options={}, aliases={}, parts=parts)
    return Decision(Table(table.catalog, states), Agenda(), stand_in_dice(), SCRATCH_ENTRY)
