"""From a bound line to a finished decision."""

from tracker.core.play import Play
from tracker.core.reply import Line, Tone
from tracker.core.scheduler import settle
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.core.values import spelled
from tracker.core.views import shifts
from tracker.dice.cup import read_faces
from tracker.errors import Refused
from tracker.language.binding import Binding
from tracker.language.commands import Mode
from tracker.record import replace
from tracker.text import fold, listing

MOST_CHANGES_SHOWN = 60


def perform(binding: Binding, play: Play) -> None:
    play.forced = "force" in binding.flags
    play.secret = play.secret or "secret" in binding.flags
    if binding.dice:
        play.cup.typed.extend(read_faces(item.text for item in binding.dice.items))
        if not play.cup.typed:
            raise Refused("dice= needs faces, such as dice=12,7, with no space after the =.")
    arguments, keywords = binding.read(play)
    binding.command.run(play, *arguments, **keywords)
    if binding.command.mode is Mode.PLAY:
        settle(play)


def reply_lines(binding: Binding, play: Play) -> list[Line]:
    """The headline, the working, the balances that moved, and then what to bear in mind."""
    touched = dict.fromkeys(change.id for change in play.changes)
    shifted = shifts(play.before, play, touched)
    moved = [
        Line(str(shift), Tone.CHANGE, shift.new.secret or play.keeps_figures(shift.holder))
        for shift in shifted
    ]
    if len(moved) > MOST_CHANGES_SHOWN:
        moved[MOST_CHANGES_SHOWN:] = [Line(f"{len(moved) - MOST_CHANGES_SHOWN} more", Tone.CHANGE)]
    lines = [Line(play.title), *play.lines, *moved]
    lines += (Line(text, Tone.ASIDE) for text in _asides(binding, play))
    if binding.command.mode is not Mode.PLAY:
        return lines
    if _names_secret(binding, play):
        return [replace(line, private=True) for line in lines]
    # A thing that this line hides or reveals counts as it is afterwards.
    hidden = Table(play.game, {**play.before.states, **play.states}).concealed_names()
    if not hidden:
        return lines
    return [replace(line, private=True) if mentions(line.text, hidden) else line for line in lines]


def _names_secret(binding: Binding, play: Play) -> bool:
    """Whether the line names a secret pool or effect of anything that it names."""
    named = (play.before.get(id, Thing) for ids in play.names.values() for id in ids)
    secrets: set[str] = set()
    for thing in filter(None, named):
        secrets.update(name for name, pool in thing.pools.items() if pool.secret)
        secrets.update(fold(effect.name) for effect in thing.effects.values() if effect.secret)
    words = (word for words in binding.words.values() for word in words)
    return bool(secrets) and any(mentions(word.text, list(secrets)) for word in words)


def _runs_on(character: str) -> bool:
    """Whether a neighbour makes a name part of a longer word. Caseless scripts lack spaces."""
    return character.isdigit() or character.islower()


def mentions(text: str, folded_names: list[str]) -> bool:
    """Whether any of the names stands in the text as a word of its own."""
    padded = f" {fold(text)} "
    for name in folded_names:
        at = padded.find(name)
        while at >= 0:
            if not (_runs_on(padded[at - 1]) or _runs_on(padded[at + len(name)])):
                return True
            at = padded.find(name, at + 1)
    return False


def _asides(binding: Binding, play: Play) -> list[str]:
    asides = [f"Overruled: {rule}" for rule in play.overruled]
    if binding.dice and play.cup.untyped_purposes:
        asides.append(f"The tracker rolled: {listing(dict.fromkeys(play.cup.untyped_purposes))}")
    if play.cup.typed:
        asides.append(f"Faces left over: {','.join(play.cup.typed)}")
    if play.missing_traits:
        asides.append(f"Not on the sheet, so 0: {listing(play.missing_traits)}")
    if play.assumed:
        used = (f"{key}={spelled(value)}" for key, value in play.assumed.items())
        asides.append(f"Assumed: {', '.join(used)}")
    return asides
