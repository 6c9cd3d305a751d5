"""From a bound line to a finished decision."""

from tracker.core.decision import Decision
from tracker.core.reply import Line, Tone
from tracker.core.scheduler import settle
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.core.values import spelled
from tracker.core.views import shifts
from tracker.dice.source import read_faces
from tracker.errors import Refused
from tracker.language.binding import Binding
from tracker.language.commands import Mode
from tracker.record import replace
from tracker.text import canonical, listing

MOST_CHANGES_SHOWN = 60


def perform(binding: Binding, decision: Decision) -> None:
    decision.forced = "force" in binding.flags
    decision.secret = decision.secret or "secret" in binding.flags
    if binding.dice:
        decision.dice_source.typed.extend(read_faces(item.text for item in binding.dice.items))
        if not decision.dice_source.typed:
            raise Refused("dice= needs faces, such as dice=12,7, with no space after the =.")
    arguments, keywords = binding.read(decision)
    binding.command.run(decision, *arguments, **keywords)
    if binding.command.mode is Mode.PLAY:
        settle(decision)


def reply_lines(binding: Binding, decision: Decision) -> list[Line]:
    """The headline, the working, the balances that moved, and then what to bear in mind."""
    touched = dict.fromkeys(change.id for change in decision.changes)
    shifted = shifts(decision.before, decision, touched)
    moved = [
        Line(str(shift), Tone.CHANGE, shift.new.secret or decision.keeps_figures(shift.holder))
        for shift in shifted
    ]
    if len(moved) > MOST_CHANGES_SHOWN:
        moved[MOST_CHANGES_SHOWN:] = [Line(f"{len(moved) - MOST_CHANGES_SHOWN} more", Tone.CHANGE)]
    lines = [Line(decision.title), *decision.lines, *moved]
    lines += (Line(text, Tone.ASIDE) for text in _asides(binding, decision))
    if binding.command.mode is not Mode.PLAY:
        return lines
    if _names_secret(binding, decision):
        return [replace(line, private=True) for line in lines]
    # A thing that this line hides or reveals counts as it is afterwards.
    hidden = Table(
        decision.ruleset, {**decision.before.states, **decision.states}
    ).concealed_names()
    if not hidden:
        return lines
    return [replace(line, private=True) if mentions(line.text, hidden) else line for line in lines]


def _names_secret(binding: Binding, decision: Decision) -> bool:
    """Whether the line names a secret pool or effect of anything that it names."""
    named = (decision.before.get(id, Thing) for ids in decision.names.values() for id in ids)
    secrets: set[str] = set()
    for thing in filter(None, named):
        secrets.update(name for name, pool in thing.pools.items() if pool.secret)
        secrets.update(canonical(effect.name) for effect in thing.effects.values() if effect.secret)
    words = (word for words in binding.words.values() for word in words)
    return bool(secrets) and any(mentions(word.text, list(secrets)) for word in words)


def _runs_on(character: str) -> bool:
    """Whether a neighbour makes a name part of a longer word. Caseless scripts lack spaces."""
    return character.isdigit() or character.islower()


def mentions(text: str, folded_names: list[str]) -> bool:
    """Whether any of the names stands in the text as a word of its own."""
    padded = f" {canonical(text)} "
    for name in folded_names:
        at = padded.find(name)
        while at >= 0:
            if not (_runs_on(padded[at - 1]) or _runs_on(padded[at + len(name)])):
                return True
            at = padded.find(name, at + 1)
    return False


def _asides(binding: Binding, decision: Decision) -> list[str]:
    asides = [f"Overruled: {rule}" for rule in decision.overruled]
    if binding.dice and decision.dice_source.untyped_purposes:
        asides.append(
            f"The tracker rolled: {listing(dict.fromkeys(decision.dice_source.untyped_purposes))}"
        )
    if decision.dice_source.typed:
        asides.append(f"Faces left over: {','.join(decision.dice_source.typed)}")
    if decision.missing_traits:
        asides.append(f"Not on the sheet, so 0: {listing(decision.missing_traits)}")
    if decision.assumed:
        used = (f"{key}={spelled(value)}" for key, value in decision.assumed.items())
        asides.append(f"Assumed: {', '.join(used)}")
    return asides
