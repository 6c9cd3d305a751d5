"""Scenes, sessions and notes."""

from tracker.core.decision import Decision
from tracker.core.effects import expire_at
from tracker.core.events.story import Noted, SceneBegan, SceneEnded, SessionBegan, SessionEnded
from tracker.core.pools import reset_all
from tracker.core.state import Character, Thing
from tracker.errors import Refused
from tracker.language.argument_types import Text
from tracker.language.commands import command


@command("scene", "scene The pump house")
def scene(decision: Decision, title: Text) -> None:
    """End the running scene and start another."""
    _end_scene(decision)
    decision.emit(decision.story, SceneBegan(title))
    decision.headline(f"Scene: {title}")


@command("end scene", "end scene")
def end_scene(decision: Decision) -> None:
    """End the scene: pools reset, and what lasts a scene runs out."""
    decision.headline(f"The scene ends{_titled(decision.story.scene_title)}")
    _end_scene(decision)


def _end_scene(decision: Decision) -> None:
    expire_at(decision, "scene")
    reset_all(decision, "scene")
    decision.emit(decision.story, SceneEnded())


@command("session", "session Into the crater")
def session(decision: Decision, title: Text = "") -> None:
    """End the running session, if any, and start the next."""
    if decision.story.session:
        decision.say(f"Session {decision.story.session} ends")
        _end_session(decision)
    number = decision.story.sessions + 1
    decision.emit(decision.story, SessionBegan(number, title))
    decision.headline(f"Session {number}{_titled(title)}")


@command("end session", "end session", applies=lambda table: table.story.session)
def end_session(decision: Decision) -> None:
    """End the session and print closing balances. The scene goes on."""
    story = decision.story
    if not story.session:
        raise Refused("No session is running. Start one: session TITLE")
    decision.headline(f"Session {story.session} ends{_titled(story.session_title)}")
    _end_session(decision)


def _end_session(decision: Decision) -> None:
    reset_all(decision, "session")
    for holder in sorted(decision.things(Thing), key=lambda thing: not decision.is_players(thing)):
        fallen = isinstance(holder, Character) and holder.mob and holder.down
        if holder.pools and not fallen:
            for secret in (False, True):
                held = [f"{name} {p}" for name, p in holder.pools.items() if p.secret == secret]
                if held:
                    decision.say(
                        f"{holder.name} closes with {', '.join(held)}",
                        private=secret or decision.keeps_figures(holder),
                    )
    decision.emit(decision.story, SessionEnded())


@command("note", "note The door code is 4471", "note The guide is lying secret")
def note(decision: Decision, text: Text) -> None:
    """Write in the log. End it with secret to keep it from the players."""
    decision.emit(decision.story, Noted(text))
    decision.headline(text)


def _titled(title: str) -> str:
    return f": {title}" if title else ""
