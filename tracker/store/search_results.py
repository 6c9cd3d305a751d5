"""The latest steps in force that hold some words, and where in the story each one is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.events.story import SceneBegan
from tracker.engine.state.base import STORY
from tracker.engine.state.singletons import Story
from tracker.store.entries import Position
from tracker.store.journal import Journal

_PAGE = 256


class PlaceInStory(NamedTuple):
    """`session` is 0 between sessions."""

    session: int
    scene: int
    scene_title: str
    clock: int


def steps_holding(journal: Journal, texts: Sequence[str], before: Position) -> Iterator[Position]:
    """The steps in force, newest first, whose folded text holds any of `texts`."""
    lineage, test = journal.lineage, " OR ".join(["instr(text, ?)"] * len(texts))
    sql = f"SELECT position FROM log WHERE ({test}) AND position <= ? ORDER BY 1 DESC LIMIT ?"
    while before := lineage.at_or_before(before - 1):
        rows = journal.database.rows(sql, [*texts, before, _PAGE])
        yield from (at for (at,) in rows if at in lineage)
        if len(rows) < _PAGE:
            return
        before = rows[-1][0]


def step_numbers(journal: Journal, positions: Sequence[Position]) -> list[int]:
    sql = "SELECT number FROM log WHERE position = ?"
    with journal.database.held(write=False):
        return [journal.database.value(sql, [at]) for at in positions]


def place_in_story(journal: Journal, at: Position) -> PlaceInStory:
    database = journal.database
    session, scene, clock = database.rows(
        "SELECT session, scene, clock FROM log WHERE position = ?", [at]
    )[0]
    sql = "SELECT position FROM landmarks WHERE kind = ? AND number = ? AND position <= ?"
    title = ""
    for (began,) in database.rows(sql, [SceneBegan.TOPIC, scene, at]):
        if began in journal.lineage:
            story = journal.state_at(STORY, journal.step(began).versions[STORY])
            title = story.scene_title if isinstance(story, Story) and story.scene == scene else ""
    return PlaceInStory(session, scene, title, clock)
