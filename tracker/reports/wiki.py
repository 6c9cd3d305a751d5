"""The campaign as linked Markdown files, which Obsidian opens as a vault."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from urllib.parse import quote

from tracker.reports.markup import as_markdown, markdown_file
from tracker.reports.recap import brief_recap
from tracker.reports.recap_pages import markdown_story
from tracker.reports.record_pages import Page, PageRow, overview_page, thing_page
from tracker.text import WINDOWS_DEVICE
from tracker.visibility.campaign_record import HEADINGS, CampaignRecord
from tracker.visibility.policy import Policy

LONGEST_FILE_NAME = 60
"""In characters. At four bytes each, it fits the 255 that file systems allow."""


def wiki(policy: Policy, campaign: str) -> dict[str, str]:
    """The text of each file, by its path in the vault."""
    record = CampaignRecord(policy)
    links, files = _Links(record), {}
    index = defaultdict[str, list[str]](list)
    told_in = defaultdict[str, list[str]](list)
    for id, title in record.titles.items():
        index[HEADINGS[title.kind]].append(f"- {links.to(id, '')}")
    for number in range(1, policy.table.story.sessions + 1) or (None,):
        recap = brief_recap(policy, number)
        path = f"Sessions/Session {number}.md" if number else "Sessions/The story so far.md"
        links.used.clear()
        files[path] = [f"# {as_markdown(recap.title)}", "", *markdown_story(recap, links.within)]
        index["Sessions"].append(f"- {_link(recap.title, path)}")
        for id in links.used:
            told_in[id].append(f"- {_link(recap.title, f'../{path}')}")
    for id, path in links.paths.items():
        files[path] = [*_lines(thing_page(record, id), links), *_section("Sessions", told_in[id])]
    overview = overview_page(record)
    links.root = ""
    files["Overview.md"] = [
        *_lines(Page(campaign, overview.subtitle, overview.sections), links),
        *(
            line
            for kind in (*HEADINGS.values(), "Sessions")
            for line in _section(f"All {kind.lower()}", index[kind])
        ),
    ]
    return {path: markdown_file(lines) for path, lines in files.items()}


class _Links:
    """Each thing's file, and links to those files.

    root: the way from the page being written to the top of the vault. used: the ids linked so far.
    """

    def __init__(self, record: CampaignRecord) -> None:
        self._titles, self.root, self.used = record.titles, "../", set[str]()
        self.paths: dict[str, str] = {}
        taken = set[str]()
        for id, title in self._titles.items():
            stem = f"{HEADINGS[title.kind]}/{_file_name(title.name) or title.kind}"
            paths = (f"{stem}.md" if n == 1 else f"{stem} {n}.md" for n in count(1))
            # Windows compares names in upper case, and macOS folded.
            self.paths[id] = next(path for path in paths if path.upper().casefold() not in taken)
            taken.add(self.paths[id].upper().casefold())
        self._ids = {title.name: id for id, title in reversed(self._titles.items())}
        names = "|".join(map(re.escape, sorted(self._ids, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<![\w-])({names})(?!-?\w)")

    def to(self, id: str, root: str | None = None) -> str:
        self.used.add(id)
        return _link(self._titles[id].name, (self.root if root is None else root) + self.paths[id])

    def within(self, text: str, *, prose: bool = False) -> str:
        """Text as Markdown, with each name that has a page as a link."""
        pieces = self._names.split(text)
        if len(pieces) == 1:
            return as_markdown(text, prose=prose)
        return "".join(
            self.to(self._ids[piece]) if place % 2 else as_markdown(piece)
            for place, piece in enumerate(pieces)
        )


def _file_name(name: str) -> str:
    """Only letters, digits and a few signs, so that no disk and no link reads more into it."""
    letters = unicodedata.normalize("NFKC", name)
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "-'" else " " for c in letters)
    plain = " ".join("".join(kept).split())[:LONGEST_FILE_NAME].strip()
    return f"{plain}-" if re.fullmatch(WINDOWS_DEVICE, plain, re.I) else plain


def _link(text: str, path: str) -> str:
    return f"[{as_markdown(text)}]({quote(path)})"


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"## {heading}" if heading else "", "", *lines, ""] if lines else []


def _lines(page: Page, links: _Links) -> Iterator[str]:
    yield from (f"# {as_markdown(page.title)}", "", as_markdown(page.subtitle), "")
    for heading, rows in page.sections:
        yield from _section(heading, [_row(row, links) for row in rows])


def _row(row: PageRow, links: _Links) -> str:
    text = links.within(row.text.strip(), prose=True)
    if not (row.label or row.name or row.entry):
        return f"{text}\n"
    name = links.to(row.page) if row.page and row.name else as_markdown(row.name)
    return f"- {' '.join(filter(None, (as_markdown(row.label), name + row.colon, text)))}"
