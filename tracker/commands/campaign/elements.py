"""Making factions, quests and clues, and closing a quest."""

from typing import Annotated

from tracker.commands.campaign.describing import Text, describe_openly
from tracker.commands.campaign.links import public_text
from tracker.commands.campaign.state import (
    DONE,
    FAILED,
    OPEN,
    STATUS,
    Clue,
    CluePlanted,
    ElementCreated,
    Faction,
    FactionFounded,
    Quest,
    QuestOpened,
)
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Concealed, TraitSet
from tracker.engine.replies.phrases import Words, omissible, public
from tracker.engine.sheets.traits import Settings
from tracker.engine.state.things import StoryElement, Thing
from tracker.errors import Refused
from tracker.language.arguments.basic import Name
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.things import One
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import quote

Setting = tuple[str, str]


def make(
    decision: Decision, event: ElementCreated, traits: Settings, text: str, *, hidden: bool = False
) -> StoryElement:
    thing = decision.create(event.KIND, event)
    if hidden and not thing.hidden:
        decision.emit(thing, Concealed())
    apply_settings(decision, [thing], traits)
    describe_openly(decision, thing, text)
    return decision.fresh(thing)


def colon_and_text(thing: Thing) -> Words:
    return omissible((": ", *text)) if (text := public_text(thing)) else ()


@command(
    "faction",
    "faction Archivists standing=1",
    "faction Reavers hidden=yes: Raiders out of the salt flats",
    wordings=[Wording("faction, organization, organisation, guild", spare="new, add, create")],
    tasks="organization, guild, reputation, standing",
    replaceable=True,
)
def faction(
    decision: Decision,
    name: Name,
    *traits: Annotated[Setting, traits_for(Faction)],
    text: Text = "",
) -> None:
    """Add a faction, with any numbers. set WHO faction=NAME makes someone a member."""
    made = make(decision, FactionFounded(name), traits, text)
    decision.reply.headline("New faction: {it}{text}", it=made, text=colon_and_text(made))


@command(
    "quest",
    "quest Filters: Find clean filters for the town",
    "quest Escort giver=Ora reward=50",
    wordings=[Wording("quest, mission, objective, job", spare="new, add, create, start")],
    tasks="mission, goal, plot, thread",
    replaceable=True,
)
def quest(
    decision: Decision, name: Name, *traits: Annotated[Setting, traits_for(Quest)], text: Text = ""
) -> None:
    """Open a quest. It stays in the overview until you close it."""
    made = make(decision, QuestOpened(name), traits, text)
    decision.reply.headline("New quest: {it}{text}", it=made, text=colon_and_text(made))


@command(
    "clue",
    "clue Tracks about=Vex: They lead to the depot",
    wordings=[Wording("clue, hint, lead, rumor, rumour")],
    tasks="hint, lead, mystery, rumour, handout",
    replaceable=True,
)
def clue(
    decision: Decision,
    name: Name,
    *traits: Annotated[Setting, traits_for(Clue)],
    about: Annotated[Thing | None, "what it points to"] = None,
    text: Text,
) -> None:
    """Plant a clue. It is hidden until you reveal it, and the players then read its text."""
    traits += (("about", about.name),) if about else ()
    make(decision, CluePlanted(name), traits, text, hidden=True)
    decision.reply.answer(f"Clue {name} is planted. When they find it: reveal {quote(name)}")


@command(
    "close",
    applies=lambda table: any(each.status == OPEN for each in table.things(Quest)),
    wordings=[
        Wording("close, complete, finish, solve, resolve, done", spare="quest, is, as"),
        Wording("fail, abandon", spare="quest, is, has", gives={"failed": "failed"}),
    ],
    tasks="quest, finish, complete, fail",
    replaceable=True,
)
def close(
    decision: Decision,
    name: Annotated[Quest, One(Quest, lambda quest: quest.status == OPEN)],
    *,
    failed: Annotated[bool, "it has failed"] = False,
) -> None:
    """Finish a quest, which is then done or failed."""
    _set_status(decision, name, FAILED if failed else DONE, "failed" if failed else "done")


@command(
    "reopen",
    applies=lambda table: any(each.status != OPEN for each in table.things(Quest)),
    wordings=[Wording("reopen, re-open", spare="quest")],
    tasks="quest",
    replaceable=True,
)
def reopen(
    decision: Decision, name: Annotated[Quest, One(Quest, lambda quest: quest.status != OPEN)]
) -> None:
    """Open a quest that was closed."""
    _set_status(decision, name, OPEN, "reopened")


def _set_status(decision: Decision, quest: Quest, status: str, how: str) -> None:
    # To say openly what was settled in secret is no repeat.
    is_news = STATUS in quest.secret_traits and not decision.secret
    if quest.status == status and not is_news:
        raise Refused(f"The quest {quest.name} is {status} already.")
    decision.emit(quest, TraitSet(STATUS, status, decision.secret and not quest.hidden))
    decision.reply.headline(
        "Quest {how}: {it}{text}", how=public(how), it=quest, text=colon_and_text(quest)
    )
