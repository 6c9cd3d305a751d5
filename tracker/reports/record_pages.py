"""The campaign's record as pages of rows, for the wiki, the campaign screen and the phones."""

from tracker.engine.events.story import SessionBegan
from tracker.errors import Refused
from tracker.reports.fight_story import FightStory
from tracker.reports.recap import Recap, brief_recap
from tracker.structs import Frozen
from tracker.visibility.campaign_record import HEADINGS, CampaignRecord, LinkView, OpenItem
from tracker.visibility.entries import FactKind, entries_at, title_of, written_steps
from tracker.visibility.mentions import Mention
from tracker.visibility.policy import Policy


class PageRow(Frozen):
    """A label, then a name, then text; any may be empty.

    page: the id of the page that the name leads to. entry: the entry that the row tells of.
    """

    label: str = ""
    name: str = ""
    text: str = ""
    page: str = ""
    entry: int = 0

    @property
    def colon(self) -> str:
        """What follows the name."""
        return ":" if self.name and self.text and not self.text.startswith("(") else ""


class Page(Frozen):
    """Each section is a heading, which may be empty, and its rows."""

    title: str
    subtitle: str
    sections: list[tuple[str, list[PageRow]]]


def overview_page(record: CampaignRecord) -> Page:
    def row(item: OpenItem) -> PageRow:
        title = record.titles.get(item.id)
        if title and title.name == item.name:
            return PageRow("", item.name, item.text, item.id)
        return PageRow(item.name and f"{item.name}:", "", item.text, item.id if title else "")

    sections = [(heading, list(map(row, items))) for heading, items in record.overview().sections]
    return Page("Overview", "" if sections else "Nothing is open", sections)


def thing_page(record: CampaignRecord, id: str) -> Page:
    page = record.page(id)
    title, numbers = page.title, " · ".join(f"{key} {value}" for key, value in page.numbers)
    last_met = "Last visited" if title.kind == "place" else "Last met"
    sections = {
        "": _paragraphs(page.description),
        "Secret": _paragraphs(page.secret),
        "Numbers": _paragraphs(numbers),
        "Links": list(map(_link, page.links)),
        "Linked from": [PageRow("", e.to.name, f"({e.label})", e.to.id) for e in page.backlinks],
        last_met: [_mention(page.last_met)] if page.last_met else [],
        "Notes": list(map(_mention, page.mentions)),
    }
    subtitle = " · ".join(filter(None, (title.kind, title.status, title.seen_by)))
    return Page(title.name, subtitle, [each for each in sections.items() if each[1]])


def session_page(recap: Recap) -> Page:
    sections = [("", [PageRow(f"{label}:", text=text) for label, text in recap.summary])]
    for scene in recap.scenes:
        rows = []
        for passage in scene.passages:
            if isinstance(passage, FightStory):
                rows.append(PageRow(text=passage.opening))
                rows += (PageRow("·", text=e.told, entry=e.number) for e in passage.highlights)
                rows.append(PageRow(text=passage.closing))
            else:
                rows.append(PageRow(text=passage.told, entry=passage.number))
        sections.append((scene.title, rows))
    return Page(recap.title, "", [each for each in sections if any(each)])


def journal_page(policy: Policy, wanted: str) -> Page:
    """A page of the phones' Journal tab.

    `wanted` is the `page` of a row on another page, or empty for the contents.
    """
    record = CampaignRecord(policy)
    sessions = {f"session-{n}": n for n in range(policy.table.story.sessions, 0, -1)}
    if wanted in sessions:
        return session_page(brief_recap(policy, sessions[wanted]))
    if wanted in record.titles:
        return thing_page(record, wanted)
    if wanted:
        raise Refused("The journal has no such page.")
    texts = {each.id: each.text for each in (*record.open_quests(), *record.clues())}
    sections: dict[str, list[PageRow]] = {
        kind: [] for kind in ("quest", "clue", "clock", *HEADINGS)
    }
    # What is open comes first, and the party last.
    for each in sorted(
        record.titles.values(), key=lambda each: (each.id not in texts, policy.is_players(each.id))
    ):
        status = "" if each.id in texts else each.status
        sections[each.kind].append(PageRow(status, each.name, texts.get(each.id, ""), each.id))
    recaps = [
        PageRow("", f"Session {number}", title_of(policy, SessionBegan, number), page)
        for page, number in sessions.items()
    ]
    found = [*((HEADINGS[kind], rows) for kind, rows in sections.items()), ("Recaps", recaps)]
    return Page("", "", [each for each in found if each[1]])


def all_notes(policy: Policy) -> list[PageRow]:
    """Every note in force that the viewer may read, newest first."""
    entries = entries_at(policy, written_steps(policy.journal, [FactKind.NOTE]))
    return [
        PageRow(f"{policy.table.clock_face(each.clock)}:", text=each.note, entry=each.number)
        for each in entries
        if each.note
    ][::-1]


def _paragraphs(text: str) -> list[PageRow]:
    return [PageRow(text=line) for line in text.splitlines() if line.strip()]


def _link(link: LinkView) -> PageRow:
    return PageRow(link.label, link.to.name, link.to.status and f"({link.to.status})", link.to.id)


def _mention(mention: Mention) -> PageRow:
    when = (f"session {mention.session}" * bool(mention.session), mention.time, mention.place)
    text = mention.text + " (secret)" * mention.secret
    return PageRow(f"{', '.join(filter(None, when))}:", text=text, entry=mention.number)
