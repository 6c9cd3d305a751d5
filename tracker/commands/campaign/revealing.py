"""Letting all of the players, or some, know of a thing, and taking that back."""

from typing import Annotated

from tracker.commands.campaign.describing import describe_openly
from tracker.commands.campaign.elements import colon_and_text
from tracker.commands.campaign.state import Clue
from tracker.commands.left_out import tell_left_out
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.unknown_names import UnknownNames
from tracker.engine.events.things import Concealed, Confided, Revealed
from tracker.engine.replies.phrases import listed, omissible, phrase, private, public
from tracker.engine.state.things import Actor, Character, Place, Thing
from tracker.errors import Refused
from tracker.language.arguments.things import Several, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import listing, quote

Hidden = Annotated[list[Thing], Several(Thing, lambda thing: thing.hidden)]
Seen = Annotated[list[Thing], Several(Thing, lambda t: not t.hidden or t.confidants)]
Players = Annotated[
    list[Character] | None, Several(Character, lambda c: c.is_player), "only these players learn it"
]


def audience(table: Table, thing: Thing) -> str:
    """For the GM, who knows of a thing. Empty if all the players do."""
    if thing.hidden and thing.confidants:
        return f"only {listing(map(table.name_of, thing.confidants))}"
    return "offstage" if thing.offstage else "hidden" * table.is_concealed(thing)


@command(
    "reveal",
    "reveal Start",
    wordings=[
        Wording(
            "reveal, unhide, discover, uncover, learn, tell, expose, find",
            marks={"to": "to, by"},
            spare="clue, about, of, players",
        ),
        Wording(
            "find, discover, uncover, learn", "to, name", needs="to, name", spare="clue, about"
        ),
    ],
    exact=True,
    tasks="clue, found, secret, unhide",
    replaceable=True,
)
def reveal(decision: Decision, name: Hidden, *, to: Players = None) -> None:
    """Let the players know of a clue, or of anything hidden. With to=, only those do."""
    if decision.secret and not decision.inner.depth:
        raise Refused("A thing cannot be revealed in secret. To tell only some, add: to=WHO")
    for stranger in (each for each in to or () if not each.is_player):
        raise Refused(
            f"{stranger.name} is no player's. First: set {quote(stranger.name)} player=yes"
        )
    for thing in name:
        _reveal(decision, thing, to or [])
    shown = list(map(decision.fresh, name))
    for thing in shown:
        _check_text(decision, thing, to or [])
    told = [phrase("{it}{text}", it=t, text=colon_and_text(decision.fresh(t))) for t in shown]
    decision.reply.headline(
        "{how}{whom}: {what}",
        how=public("Found" if all(isinstance(each, Clue) for each in shown) else "Revealed"),
        whom=omissible(private(f", for {names_of(to)} only")) if to else (),
        what=listed(told, "; " if any(each.description.text for each in shown) else ", ")
        if told[1:]
        else told[0],
    )


def _reveal(decision: Decision, thing: Thing, to: list[Character]) -> None:
    name = quote(thing.name)
    if to and thing.hidden:
        if not (new := tuple(each.id for each in to if each.id not in thing.confidants)):
            raise Refused(f"{thing.name} is known to {names_of(to)} already.")
        decision.emit(thing, Confided(new))
    elif thing.hidden or (isinstance(thing, Place) and not to):
        # A place that is not hidden may still be news.
        decision.emit(thing, Revealed())
    elif thing.offstage:
        raise Refused(f"{thing.name} is offstage. To bring one on, use go or join.")
    elif decision.is_concealed(thing):
        raise Refused(f"{thing.name} is hidden with its owner or maker. Reveal that.")
    elif thing.known_as and not to:
        raise Refused(f"{thing.name} is not hidden. To give the real name: unset {name} known-as")
    else:
        raise Refused(f"{thing.name} is not hidden." + f" First: hide {name}" * bool(to))
    if thing.offstage:
        decision.reply.advise(f"{thing.name} is still offstage. To bring one on, use go or join")


def _check_text(decision: Decision, thing: Thing, to: list[Character]) -> None:
    """What players are about to read must not name what they do not know, unless it is meant to."""
    known = [
        each
        for each in decision.things(Thing)
        if not each.known_as
        and (each.id == thing.id or (to and all(who.id in each.confidants for who in to)))
    ]
    text = thing.description.text
    names = [each.name for each in known]
    unknown = decision.unknown_name_in(text, names)
    # People share parts of their names, as a family or a mob does, so theirs are not checked.
    if not (unknown or isinstance(thing, Actor)):
        # Once a name is in sight it excuses all that it holds, so it is read as things were.
        unknown = UnknownNames(decision.before).first_in(thing.name, names)
    if unknown and not decision.public:
        raise Refused(
            f"What players would read of {thing.name} names {unknown}, who is hidden."
            " To let them read it, add: public"
        )
    if text:
        describe_openly(decision, thing, text)


@command(
    "hide",
    "hide Raider-*",
    wordings=[Wording("hide, conceal, unreveal", spare="from players", passive=True)],
    exact=True,
    tasks="secret, conceal",
    replaceable=True,
)
def hide(decision: Decision, name: Seen) -> None:
    """Keep anything from all of the players, in the past too, until you reveal it."""
    if not (seen := [each for each in name if not each.hidden or each.confidants]):
        raise Refused(f"Hidden already: {names_of(name)}.")
    tell_left_out(decision, name, seen, "is hidden already")
    for thing in seen:
        decision.emit(thing, Concealed())
    decision.reply.answer(f"Hidden from the players: {names_of(seen)}")
