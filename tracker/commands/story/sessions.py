"""Scenes, sessions and notes."""

from typing import Annotated

from tracker.commands.sheets.things import balances
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.story import Noted, SceneBegan, SceneEnded, SessionBegan, SessionEnded
from tracker.engine.replies.phrases import Words, listed, omissible, private, public
from tracker.engine.state.things import Actor, StoryElement, Thing, mob_of
from tracker.engine.stats.pools import reset_all
from tracker.engine.time.effects import expire_at
from tracker.errors import Refused
from tracker.language.arguments.basic import NoteText, Prose
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word


class TitleType(Prose):
    """In `scene start Airlock`, the second word is more likely a verb than part of the title."""

    def read(self, word: Word, decision: Decision) -> str:
        first = word.shape.partition(" ")[0]
        if first in ("start", "begin", "new", "end"):
            raise Refused(f'Leave {first} out. If it is part of the title, put that in "quotes".')
        return super().read(word, decision)


Title = Annotated[str, TitleType()]


@command(
    "scene",
    "scene The pump house",
    wordings=[Wording("scene, new scene, start scene, begin scene", spare="called, named")],
)
def scene(decision: Decision, title: Title) -> None:
    """End the running scene and start another."""
    _end_scene(decision)
    decision.emit(decision.story, SceneBegan(title, decision.secret))
    decision.reply.headline("Scene: {title}", title=public(title))


@command("end scene", "end scene")
def end_scene(decision: Decision) -> None:
    """End the scene: pools reset, and what lasts a scene runs out."""
    title = _titled(decision.story.scene_title, decision.story.scene_secret)
    decision.reply.headline("The scene ends{title}", title=title)
    _end_scene(decision)


def _end_scene(decision: Decision) -> None:
    expire_at(decision, "scene")
    reset_all(decision, "scene")
    decision.emit(decision.story, SceneEnded())


@command(
    "session",
    "session Into the crater",
    wordings=[Wording("session, new session, start session, begin session", spare="called, named")],
)
def session(decision: Decision, title: Title = "") -> None:
    """End the running session, if any, and start the next."""
    if decision.story.session:
        decision.reply.say("Session {number} ends", number=public(decision.story.session))
        _end_session(decision)
    number = decision.story.sessions + 1
    decision.emit(decision.story, SessionBegan(number, title, decision.secret))
    decision.reply.headline(
        "Session {number}{title}", number=public(number), title=_titled(title, decision.secret)
    )


@command("end session", "end session", applies=lambda table: table.story.session)
def end_session(decision: Decision) -> None:
    """End the session and print closing balances. The scene goes on."""
    story = decision.story
    if not story.session:
        raise Refused("No session is running. Start one: session TITLE")
    title = _titled(story.session_title, story.session_secret)
    decision.reply.headline(
        "Session {number} ends{title}", number=public(story.session), title=title
    )
    _end_session(decision)


def _end_session(decision: Decision) -> None:
    reset_all(decision, "session")
    holders = [thing for thing in decision.things(Thing) if thing.pools]
    # With nobody marked as a player, whoever is here and in no mob stands in for the party.
    party = [thing for thing in holders if decision.is_players(thing)] or [
        thing for thing in holders if _may_be_in_party(decision, thing)
    ]
    for holder in party:
        if held := balances(decision, holder):
            decision.reply.say("{who} closes with {held}", who=holder, held=_closing(holder, held))
    decision.emit(decision.story, SessionEnded())


def _closing(holder: Thing, held: dict[str, Words]) -> Words:
    """List hit points and the pools that are not full, and then the rest as minor words."""
    open_pools = (name for name in held if not holder.is_secret(name))
    said = [name for name in open_pools if name == "hp" or holder.pools[name].room] or list(held)
    rest = [words for name, words in held.items() if name not in said]
    return *listed(map(held.__getitem__, said)), *omissible(
        (", ", *listed(rest)) if rest else (), minor=True
    )


def _may_be_in_party(decision: Decision, thing: Thing) -> bool:
    if thing.offstage or mob_of(thing) or isinstance(thing, StoryElement):
        return False
    return not isinstance(thing, Actor) or thing.place == decision.story.place


@command(
    "note",
    "note The door code is 4471",
    "note Vex: owes Ora a favour",
    "note The guide is lying secret",
    wordings=[
        Wording(
            "note, journal, jot down, jot, remember, write down, add note, add a note, make a note"
        )
    ],
    tasks="remember, write",
)
def note(decision: Decision, text: NoteText) -> None:
    """Write in the log. End it with secret to keep it from the players.

    One that starts with a name and a colon also shows on that sheet.
    """
    decision.emit(decision.story, Noted(text))
    decision.reply.headline("{text}", text=public(text))


def _titled(title: str, secret: bool) -> Words:
    return omissible((private if secret else public)(f": {title}")) if title else ()
