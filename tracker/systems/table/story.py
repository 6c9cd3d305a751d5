"""Scenes, sessions and notes."""

from tracker.core.effects import expire_at
from tracker.core.events.story import Noted, SceneBegan, SceneEnded, SessionBegan, SessionEnded
from tracker.core.play import Play
from tracker.core.pools import reset_all
from tracker.core.state import Character, Thing
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Text


@command("scene", "scene The pump house")
def scene(play: Play, title: Text) -> None:
    """End the running scene and start another."""
    _end_scene(play)
    play.emit(play.story, SceneBegan(title))
    play.headline(f"Scene: {title}")


@command("end scene", "end scene")
def end_scene(play: Play) -> None:
    """End the scene: pools reset, and what lasts a scene runs out."""
    play.headline(f"The scene ends{_titled(play.story.scene_title)}")
    _end_scene(play)


def _end_scene(play: Play) -> None:
    expire_at(play, "scene")
    reset_all(play, "scene")
    play.emit(play.story, SceneEnded())


@command("session", "session Into the crater")
def session(play: Play, title: Text = "") -> None:
    """End the running session, if any, and start the next."""
    if play.story.session:
        play.say(f"Session {play.story.session} ends")
        _end_session(play)
    number = play.story.sessions + 1
    play.emit(play.story, SessionBegan(number, title))
    play.headline(f"Session {number}{_titled(title)}")


@command("end session", "end session", applies=lambda table: table.story.session)
def end_session(play: Play) -> None:
    """End the session and print closing balances. The scene goes on."""
    story = play.story
    if not story.session:
        raise Refused("No session is running. Start one: session TITLE")
    play.headline(f"Session {story.session} ends{_titled(story.session_title)}")
    _end_session(play)


def _end_session(play: Play) -> None:
    reset_all(play, "session")
    for holder in sorted(play.things(Thing), key=lambda thing: not play.is_players(thing)):
        fallen = isinstance(holder, Character) and holder.mob and holder.down
        if holder.pools and not fallen:
            for secret in (False, True):
                held = [f"{name} {p}" for name, p in holder.pools.items() if p.secret == secret]
                if held:
                    play.say(
                        f"{holder.name} closes with {', '.join(held)}",
                        private=secret or play.keeps_figures(holder),
                    )
    play.emit(play.story, SessionEnded())


@command("note", "note The door code is 4471", "note The guide is lying secret")
def note(play: Play, text: Text) -> None:
    """Write in the log. End it with secret to keep it from the players."""
    play.emit(play.story, Noted(text))
    play.headline(text)


def _titled(title: str) -> str:
    return f": {title}" if title else ""
