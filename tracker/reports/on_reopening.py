"""What a GM reads on opening a campaign again: the last session's story, and what is open."""

from tracker.reports.fight_story import FightStory
from tracker.reports.recap import Recap, brief_recap
from tracker.text import real_date
from tracker.visibility.campaign_record import CampaignRecord, OpenItem
from tracker.visibility.policy import Policy

MOST_STEPS_READ = 1000
"""An evening has fewer. The limit keeps a campaign that never ended its session quick to open."""

_NOTE, _FIGHT = 10, 20
"""Weights, on the scale of `Happening.weight`."""


def coming_back(policy: Policy, most_lines: int) -> tuple[list[str], list[str]]:
    """The story under its heading, and what is open. What matters least is left out to fit."""
    journal = policy.journal
    recap = brief_recap(policy, None, MOST_STEPS_READ)
    played = real_date(journal.entry(journal.last.number).time)
    heading = f"Last played {played}{f' · {recap.title}' * bool(recap.session)}"
    still_open = [
        f"{title}: {' · '.join(_item(each, in_short=len(items) > 2) for each in items)}"
        for title, items in CampaignRecord(policy).overview().sections
    ][: most_lines // 2]
    summary = [f"{label}: {text}" for label, text in recap.summary]
    room = max(most_lines - 1 - len(still_open), 0)
    story = _weightiest(recap, max(room - len(summary), room // 2))
    return [heading, *story, *summary][: room + 1], still_open


def _item(item: OpenItem, *, in_short: bool) -> str:
    if item.name and item.text and not (in_short and len(item.text) > 20):
        return f"{item.name} ({item.text})"
    return item.name or item.text


def _weightiest(recap: Recap, most: int) -> list[str]:
    """Fights and notes come before other deeds, and later ones before earlier, in their order."""
    told = [
        (_FIGHT, each.in_a_line)
        if isinstance(each, FightStory)
        else (_NOTE if each.is_note else each.weight, each.told)
        for scene in recap.scenes
        for each in scene.passages
    ]
    kept = sorted(range(len(told)), key=lambda place: (told[place][0], place), reverse=True)[:most]
    return [told[place][1] for place in sorted(kept)]
