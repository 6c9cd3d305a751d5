"""Finding the stat blocks in a text, each with its name, and reading each into a row."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tracker.engine.deciding.decision import MAX_NAME_LENGTH
from tracker.errors import OverLimit
from tracker.importing.block_entries import EntryLabel, EntryReader, Unread, plain_text
from tracker.importing.rows import Row
from tracker.language.declarations.block_layouts import CLOSING_FLAG, SheetDraft
from tracker.language.words import QUOTES
from tracker.text import canonical

MAX_TEXT_LENGTH = 5_000_000
_LEAST_ENTRIES = 3
_NAME_SEARCHED = 2_000
_LONGEST_GAP = 400
_MOST_SIDE_BY_SIDE = 12
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3}[.!?]) |(?<=\d\.) ")


class Block(NamedTuple):
    """One creature's part of a text. `preface` is what stands before its first entry."""

    name: str
    preface: str
    parts: list[Unread]
    text: str


def find_blocks(text: str, entries: EntryReader) -> list[Block]:
    if len(text) > MAX_TEXT_LENGTH:
        raise OverLimit(f"That is over the limit of {MAX_TEXT_LENGTH:,} characters of stat blocks.")

    def unbracketed(found: re.Match[str]) -> str:
        entry = entries.labelled(found[1])
        return f": {found[1]} {found[2]};" if entry and entry.opens else found[0]

    text = "\n".join(_one_after_another(plain_text(text), entries))
    # As in the title "Dust Hare (CR 1/4)".
    text = re.sub(r" \((\w+):? ([\d/]+)\)$", unbracketed, text, flags=re.M)
    runs = [run for run in _runs(text, entries.labels_in(text)) if _is_block(run)]
    floors = [0, *(run[-1].end for run in runs)]
    heads = [
        _name(text, max(floor, run[0].start - _NAME_SEARCHED), run[0].start, entries)
        for floor, run in zip(floors, runs, strict=False)
    ]
    # Whatever comes before the first name belongs to the first block.
    starts = [0, *(start for _, start, _ in heads[1:]), len(text)]
    bare = Counter(canonical(_without_brackets(name)) for name, _, _ in heads)
    blocks = []
    for run, (name, at, after), start, end in zip(runs, heads, starts, starts[1:], strict=False):
        short = _without_brackets(name)
        kept = short if bare[canonical(short)] == 1 or len(name) > MAX_NAME_LENGTH else name
        preface = f"{text[start:at]} {name.removeprefix(kept)} {text[after : run[0].start]}"
        own = text[start:end]
        labels = [EntryLabel(each.entry, each.start - start, each.end - start) for each in run]
        preface = " ".join(preface.split()).strip(" :;,•")
        blocks.append(Block(kept.replace('"', "'"), preface, entries.parts(own, labels), own))
    return blocks


def _runs(text: str, labels: list[EntryLabel]) -> Iterator[list[EntryLabel]]:
    """The labels of each block. One that can open a block, and comes again, starts the next."""
    run: list[EntryLabel] = []
    seen = set()
    for label in labels:
        is_far = bool(run) and label.start - run[-1].end > _LONGEST_GAP
        if label.entry.opens and (label.entry in seen or is_far):
            following = [label]
            while run and _leads_to(text, run[-1], following):
                following.insert(0, run.pop())
            yield run
            run, seen = following, {each.entry for each in following}
        elif run or label.entry.opens:
            run.append(label)
            seen.add(label.entry)
    yield run


def _leads_to(text: str, one: EntryLabel, following: list[EntryLabel]) -> bool:
    """Whether an entry opens the block that follows it, with no room for a name between."""
    if not one.entry.opens or any(each.entry is one.entry for each in following):
        return False
    gap = text[one.end : min(following[0].start, one.end + _LONGEST_GAP)]
    return len(gap) < 80 and gap.strip().count("\n") == 0 and ":" not in gap


def _is_block(run: list[EntryLabel]) -> bool:
    return len({label.entry for label in run if label.entry.key}) >= _LEAST_ENTRIES


def _name(text: str, floor: int, first: int, entries: EntryReader) -> tuple[str, int, int]:
    """The last short line or sentence before a block's first entry, with its start and end."""
    # A name that follows a sentence may run on to the next line.
    head = re.sub(
        r"(\. (?:[A-Z][\w'-]* ){0,2}[A-Z][\w'-]*)\n(?=.{1,80}: $)", r"\1 ", text[floor:first]
    )
    subtitle = re.search(rf"(?:{entries.layout.subtitle or '(?!)'})[\s:;,•]*$", head, re.I)
    # A creature may be called Small Elemental.
    if subtitle and re.search(r"\w", head[: subtitle.start()]) and ":" not in subtitle[0]:
        head = head[: subtitle.start()]
    for line in reversed(list(re.finditer(r"[^\n]+", head))):
        *earlier, last = _SENTENCE_END.split(line[0].rstrip())
        is_inline = line.end() == len(head)
        # As in "Dust Hare: small animal; CR 1/4".
        last = last.partition(": ")[0] if is_inline and last.endswith(";") else last
        name = re.sub(r"^name ?[:•] ?", "", last, flags=re.I).rstrip(" :;,•-—(")
        is_prose = re.search(r" .*[.!?]$|: |•|^size\b", name[:200], re.I) or (
            earlier and not is_inline
        )
        if name[:1].isalnum() and not is_prose and len(_without_brackets(name)) <= MAX_NAME_LENGTH:
            start = floor + line.start() + line[0].rindex(name)
            return name, start, start + len(name)
    return "", first, first


def _one_after_another(text: str, entries: EntryReader) -> Iterator[str]:
    """The lines of a text, with each table of creatures side by side made a block for each."""
    lines = re.sub(r"\n\n(?=.{0,300}•)", "\n", text).split("\n")
    for _, group in groupby((line.split("•") for line in lines), lambda cells: len(cells) > 1):
        rows = list(group)
        labelled = [row for row in rows if entries.labelled(row[0].strip(" :")) and row[2:]]
        if len(labelled) < _LEAST_ENTRIES or ":" in labelled[0][1]:
            yield from map("•".join, rows)
            continue
        count = min(len(labelled[0]) - 1, _MOST_SIDE_BY_SIDE)
        for place in range(count):
            yield ""
            for row in rows:
                # The names and the types have an empty cell in the place of a label.
                label, values = (f"{row[0].strip(' :')}: ", row[1:]) if row[count:] else ("", row)
                yield label + (values[place].strip() if values[place:] else "")


def _without_brackets(name: str) -> str:
    return name.partition(" (")[0].replace("*", "")


def as_row(number: int, block: Block, entries: EntryReader) -> Row:
    """What a block says. A number that cannot be read is left off the sheet, and noted."""
    draft, row = SheetDraft(), Row(number, block.name)
    left = entries.read(block.parts, draft)
    row.unread = [("", block.preface)] * bool(block.preface)
    # Attack and Full Attack often leave the same words.
    row.unread += {part.text: (part.label, part.text) for part in left if part.text}.values()
    row.take(draft, dict.fromkeys(draft.settings, 0), 0)
    row.doubts = {part.entry.key: part.why for part in left if part.why}
    row.optional = set(row.settings)
    return row


def is_table(text: str) -> bool:
    """Whether a text is a spreadsheet, whose headings would be taken for a block's labels."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()][:40]
    rows = [[cell.strip(' "*') for cell in re.split(r"[\t|]", line.strip("| "))] for line in lines]
    # The labels of a block have colons, or stand in one cell with their numbers.
    wide = sum(
        len(row) > 2 and not re.match(r"[^\W\d][\w /]* [-+−–]?\d|.*:", row[0]) and bool(row[2])
        for row in rows
    )
    has_names = any(re.match(r'\W*name"?\s*[,;]', line, re.I) for line in lines)
    return (
        has_names
        or wide * 2 > len(rows)
        or any(row[0].lower() == "name" and row[1:] for row in rows)
    )


def as_lines(text: str, entries: EntryReader) -> list[str]:
    """Each block of a pasted text as one line, with ¶ for its line breaks."""
    texts = (re.sub(r"\n{3,}", "\n\n", each.text.strip()) for each in find_blocks(text, entries))
    # A closing line break keeps a last word such as `force` from being read as the line's flag.
    texts = (each + "\n" * bool(CLOSING_FLAG.search(each)) for each in texts)
    return [
        re.sub(f"[{QUOTES}]", "'", each).replace(":•", ": ").replace("\n", " ¶ ").lstrip("# ")
        for each in texts
    ]
