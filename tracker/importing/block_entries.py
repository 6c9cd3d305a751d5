"""Finding a game's labelled entries in text, and reading them. It serves blocks and cells alike."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.importing.troubles import reason
from tracker.language.declarations.block_layouts import BlockEntry, BlockLayout, SheetDraft
from tracker.language.registry import registry_of
from tracker.text import printable, slug

MAX_ENTRY_LENGTH = 1_000
"""How much of one entry is read. The rest is kept as text, which keeps the reading linear."""

_SIGNS = str.maketrans("−–‑‒×⁄’·\t|¶", "----x/'•••\n", "\u200b\ufeff\xad\r`")
_LINE_TAG = re.compile(r"<(?:br|/?(?:p|div|tr|li|h\d|table|caption))\b[^<>]{0,200}>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]{0,300}>|\x1b\[[\d;]{0,20}m", re.I)
_LINK = re.compile(r"\[\[?([^\[\]]{1,80})\](?:\]|\([^()\s]{0,300}\))")
_EMPHASIS = re.compile(r"\*{2,}|_{2,}|(?<![\w/])[*_](?=[\w+])|(?<=[^\W\d]|[:.])[*_](?!\w)|\\(?=\W)")
_MARGIN = re.compile(r"^[-=:•+ ]{3,}$|^(?:[#>•]+ ?|[-*] (?=\D))+")
_BRACKETED = r"\([^()]{0,200}\)"
_NOTHING = re.compile(r"(?:none|n/a|[-—]*)", re.I)
_OTHER_ENTRY = re.compile(r"(?<![,;\n])\n(?=\n+[A-Z]|[A-Z][\w /()'-]{1,40}:)")


class EntryLabel(NamedTuple):
    """Where an entry starts in a text, and where the words after its label do."""

    entry: BlockEntry
    start: int
    end: int


class Unread(NamedTuple):
    """An entry's text, or what is left of it after reading. `why` says why a number was refused."""

    entry: BlockEntry
    label: str
    text: str
    why: str = ""


def plain_text(text: str) -> str:
    """Without the marks of Markdown, HTML or colour, with plain signs, and • between cells."""
    text = re.sub(r"</t[dh]>\s*", "|", text.replace("\r\n", "\n").replace("\r", "\n"), flags=re.I)
    text = html.unescape(_TAG.sub("", _LINE_TAG.sub("\n", text)))
    text = unicodedata.normalize("NFKC", _EMPHASIS.sub("", _LINK.sub(r"\1", text)))
    lines = (" ".join(line.split()) for line in text.translate(_SIGNS).split("\n"))
    text = "\n".join(printable(_MARGIN.sub("", line).strip("• ")) for line in lines)
    text = re.sub(r"(?<=[\s(/])—(?=\d)", "-", text)
    return re.sub(_BRACKETED, lambda found: found[0].replace("\n", " "), text)


class EntryReader:
    """A layout's entries, by their labels."""

    def __init__(self, layout: BlockLayout) -> None:
        self.layout = layout
        self._by_label = {
            slug(label): entry for entry in layout.entries for label in entry.labels.split(",")
        }
        self._named = [entry for entry in layout.entries if entry.pattern]
        labels = (label.strip() for entry in layout.entries for label in entry.labels.split(","))
        spelled = (
            re.escape(label).replace(r"\ ", r"\s").replace("/", r"\s?/\s?").replace(r"\-", r"-\s?")
            for label in sorted(labels, key=len, reverse=True)
        )
        named = "".join(f"|(?P<named{n}>{each.pattern})" for n, each in enumerate(self._named))
        self._finder = re.compile(
            rf"{_BRACKETED}|(?<![\w/@-])(?:(?P<label>{'|'.join(spelled) or '(?!)'})"
            r"(?![^\W\d]|-[a-z])"
            rf"(?P<colon>\.? ?[:•]|\.(?= [-+\d]))?[\s•]*{named})",
            re.I | re.M,
        )

    def labelled(self, label: str) -> BlockEntry | None:
        return self._by_label.get(re.sub("-+", "-", slug(label)))

    def giving(self, key: str) -> BlockEntry | None:
        return next((entry for entry in self.layout.entries if entry.key == key), None)

    def labels_in(self, text: str) -> list[EntryLabel]:
        """Each label that is outside brackets, and that has a colon or the right words after it."""
        labels = []
        for found in self._finder.finditer(text):
            if found["label"]:
                entry = self.labelled(found["label"])
                if entry and (found["colon"] or _starts_entry(entry, text, found)):
                    labels.append(EntryLabel(entry, *found.span()))
            elif found.lastgroup:
                entry = self._named[int(found.lastgroup.removeprefix("named"))]
                labels.append(EntryLabel(entry, found.start(), found.start()))
        return labels

    def parts(self, text: str, labels: list[EntryLabel]) -> list[Unread]:
        """The text of each entry, up to the next. A label that comes again is only a word."""
        by_entry = {x if x.entry.pattern else x.entry: x for x in reversed(labels)}
        firsts = sorted(by_entry.values(), key=lambda label: (label.start, label.end))
        ends = [*(label.start for label in firsts[1:]), len(text)]
        return [
            Unread(
                x.entry, " ".join(text[x.start : x.end].split()).strip(" .:•"), text[x.end : end]
            )
            for x, end in zip(firsts, ends, strict=False)
        ]

    def parts_of_cell(self, entry: BlockEntry, heading: str, cell: str) -> list[Unread]:
        """A cell is its column's entry, and may hold more: `14, touch 13`."""
        text = plain_text(cell)
        labels = [x for x in self.labels_in(text) if x.entry is not entry or x.start]
        first, *more = self.parts(text, [EntryLabel(entry, 0, 0), *labels])
        return [first._replace(label=heading), *more]

    def read(self, parts: Iterable[Unread], draft: SheetDraft) -> list[Unread]:
        """Read the parts into the draft, and give what is left of each."""
        left = list(parts)
        order = self.layout.entries.index
        for place, part in sorted(enumerate(left), key=lambda each: order(each[1].entry)):
            left[place] = _read(part, draft)
        return left


_entries = cache(EntryReader)
_NO_LAYOUT = BlockLayout()


def entries_of(table: Table) -> EntryReader:
    game = registry_of(table).game
    return _entries(game.stat_block if game else _NO_LAYOUT)


def _starts_entry(entry: BlockEntry, text: str, found: re.Match[str]) -> bool:
    """Whether a label with no colon starts its entry, unlike the Attack of `Power Attack`."""
    if not re.match(entry.starts, text[found.end() : found.end() + 40], re.I):
        return False
    takes_words, is_title = re.match(entry.starts, "any words"), found["label"][0].isupper()
    if not takes_words or (is_title and " " in found["label"]):
        return True
    before = text[max(found.start() - 2, 0) : found.start()]
    return bool(re.search(r"(?:^|[;•]|[^,]\n)\s?$" + r"|[^a-zA-Z,]\s$" * is_title, before))


def _read(part: Unread, draft: SheetDraft) -> Unread:
    entry, whole = part.entry, part.text.strip()
    other = _OTHER_ENTRY.search(whole, 0, MAX_ENTRY_LENGTH)
    end = other.start() if other else MAX_ENTRY_LENGTH
    # A dash or a star may part one entry from the next.
    text, why = re.sub(r"(?<=[\d)]) [-*]$", "", " ".join(whole[:end].split())).rstrip(" ;,•"), ""
    try:
        if entry.read:
            text = entry.read(draft, text)
        elif entry.key:
            text = draft.take_number(entry.key, text)
    except Refused as refusal:
        why = reason(refusal)
    # What follows a semicolon is no part of the entry, as the size and type after a CR are not.
    label = "" if not text or text.lstrip().startswith((";", "•")) else part.label
    text = text.strip(" .,;•*")
    pieces = ("" if _NOTHING.fullmatch(text) and not why else text, " ".join(whole[end:].split()))
    return part._replace(label=label, text="; ".join(filter(None, pieces)), why=why)
