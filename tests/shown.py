"""Everything that players can be shown of a campaign, as text."""

import msgspec

from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.reports import recap_pages, sheet
from tracker.reports.audit import audit, sessions_grid
from tracker.reports.luck import luck
from tracker.reports.pool_totals import Question
from tracker.reports.recap import recap
from tracker.reports.screen import banner, screen_lines
from tracker.reports.spans import Span
from tracker.reports.wiki import wiki
from tracker.visibility.campaign_record import CampaignRecord
from tracker.visibility.entries import entries_at
from tracker.visibility.policy import TABLE, Policy, Viewer
from tracker.visibility.rolls import last_roll
from tracker.visibility.sheets import player_view
from tracker.visibility.table import table_view


def watch(gm):
    policy = Policy(gm.journal, TABLE)
    view = table_view(policy)
    lines = screen_lines(view, last_roll(policy), 200)
    return "\n".join([*banner(view), *(" ".join(line.text.split()) for line in lines)])


def recap_text(gm, session=None, viewer=TABLE, render=recap_pages.markdown):
    return render(recap(gm.journal, "Test", session, viewer)).replace(gm.journal.digest, "")


def _json(value):
    return msgspec.json.format(msgspec.json.encode(value)).decode()


def _audits(gm, policy):
    known = [t for t in gm.table.things(Thing) if policy.sees(t.id)]
    asked = [(policy.name(t), pool) for t in known for pool in ("", "nothing", *policy.pools(t))]
    for who, pool in [("", ""), ("Nobody", ""), *asked]:
        question = Question(who, pool, everything=True, players=True)
        try:
            found = audit(gm.journal, question)
        except Refused as refusal:
            yield str(refusal)
            continue
        rows = [{**row, "date": ""} for row in found.as_json.get("rows", ())]
        yield found.headline + _json({**found.as_json, "rows": rows})
        for text in ("zork", "quux", "from") if pool else ():
            searched = audit(gm.journal, Question(who, pool, reason=text, players=True))
            yield f"{searched.headline} {[row.entry for row in searched.rows]}"
        if not who:
            yield sessions_grid(gm.journal, found.accounts, question).csv()


def _record(policy):
    record = CampaignRecord(policy)
    return _json([record.overview(), *map(record.page, record.titles), wiki(policy, "Test")])


def shown_to_players(gm):
    """Each face's output by name, without digests and dates."""
    journal, policy = gm.journal, Policy(gm.journal, TABLE)
    shown = {
        "watch": watch(gm),
        "entries": _json(list(entries_at(policy, policy.journal.lineage.steps_from(0)))),
        "record": _record(policy),
        "audits": "\n".join(_audits(gm, policy)),
        "luck": luck(journal, Span(), players=True).csv(),
    }
    for session in range(1, gm.table.story.sessions + 1) or [None]:
        shown[f"recap {session}"] = recap_text(gm, session)
        shown[f"page {session}"] = recap_text(gm, session, render=recap_pages.page)
    for thing in gm.table.things(Thing):
        if thing.traits.get("player") is True:
            theirs = Policy(journal, Viewer(player=thing.id))
            own = player_view(theirs)
            shown[f"table for {thing.id}"] = _json([table_view(theirs), own])
            shown[f"recap for {thing.id}"] = recap_text(gm, None, Viewer(player=thing.id))
            shown[f"record for {thing.id}"] = _record(theirs)
            shown[f"sheet of {thing.id}"] = sheet.as_page(own) if own else ""
    return shown


def all_shown(gm):
    return "\n".join(shown_to_players(gm).values())
