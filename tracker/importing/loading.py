"""Loading characters and templates from a spreadsheet or from stat blocks, in one entry."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.importing import replies
from tracker.importing.block_entries import EntryReader, entries_of
from tracker.importing.blocks import Block, as_row, find_blocks, is_table
from tracker.importing.filling import Filler
from tracker.importing.progress import WATCHER
from tracker.importing.replies import Loaded
from tracker.importing.rows import Row
from tracker.importing.spreadsheets.columns import ColumnReader
from tracker.importing.spreadsheets.grids import CellGrid, read_grid
from tracker.importing.spreadsheets.headings import Headings
from tracker.importing.spreadsheets.layout import find_layout, score
from tracker.importing.troubles import Trouble
from tracker.language.registry import game_of
from tracker.text import canonical

_MOST_DOUBTS = 2


def load(
    decision: Decision,
    file: str,
    tab: str,
    chosen: Mapping[str, str],
    *,
    templates: bool,
    offstage: bool,
    skip: bool,
) -> None:
    """Load a file. `chosen` has the meanings that the GM gave its headings, with `as=`."""
    entries = entries_of(decision)
    headings = Headings(decision.ruleset, entries, chosen)

    def read(name: str) -> str:
        return read_grid(
            name, tab, partial(score, headings), partial(_has_blocks, entries)
        ).packed()

    grid = CellGrid.unpacked(decision.inputs.file(file, read))
    if grid.text:
        if chosen:
            raise Refused(f"{file} holds stat blocks, which have no columns. Leave as= out.")
        templates = True
        loaded = _load_blocks(decision, find_blocks(grid.text, entries), f"{file}, ", skip=skip)
    else:
        layout = find_layout(grid, file, headings)
        table = ColumnReader(decision, layout, headings, grid.commas, templates)
        filler = partial(Filler, decision, layout.names_at, templates=templates, offstage=offstage)
        refusal = partial(replies.refusal_of_table, layout, table.became)
        loaded = _fill(decision, table.rows, filler, layout.troubles, refusal, skip=skip)
        replies.tell_of_table(decision, loaded, layout, table, grid.remark)
    if offstage and (templates or not loaded.new):
        decision.reply.no_effect("offstage", "it is for new characters, and the file makes none")
    if skip and not loaded.skipped:
        decision.reply.no_effect("skip", "the file has no troubles")


def load_block(decision: Decision, text: str) -> None:
    """Make a template of each stat block in a text."""
    game, entries = game_of(decision), entries_of(decision)
    if not entries.layout.entries:
        raise Refused(f"{game.title} has no layout of stat blocks. Write: template NAME KEY=VALUE")
    blocks = find_blocks(text, entries)
    if not blocks:
        needed = [
            each.labels.split(",")[0] for each in entries.layout.entries if each.opens and each.key
        ]
        raise Refused(
            f"That is no stat block of {game.title}. One has a name, and then at least three"
            f" entries with numbers, such as {', '.join(needed)}."
        )
    _load_blocks(decision, blocks, "", skip=False)


def _has_blocks(entries: EntryReader, text: str) -> bool:
    return not is_table(text) and bool(find_blocks(text[:200_000], entries))


def _load_blocks(decision: Decision, blocks: list[Block], file: str, *, skip: bool) -> Loaded:
    entries, rows, troubles = entries_of(decision), [], []
    seen: dict[str, int] = {}
    for number, block in enumerate(blocks):
        WATCHER.get()(number, 2 * len(blocks))
        if not block.name:
            troubles.append(Trouble(number, 0, "It has no name. Put one before it, with a colon"))
        elif (first := seen.setdefault(canonical(block.name), number)) != number:
            troubles.append(Trouble(number, 0, f"Block {first + 1} has that name too"))
        elif len((row := as_row(number, block, entries)).doubts) > _MOST_DOUBTS:
            why = f"{len(row.doubts)} entries cannot be read. If they are of several, part them"
            troubles.append(Trouble(number, 0, why))
        else:
            rows.append(row)
    filler = partial(Filler, decision, 0, templates=True, offstage=False)
    refusal = partial(replies.refusal_of_blocks, blocks, file)
    loaded = _fill(decision, rows, filler, troubles, refusal, skip=skip)
    replies.tell_of_blocks(decision, loaded, blocks)
    return loaded


def _fill(
    decision: Decision,
    rows: list[Row],
    make_filler: Callable[[], Filler],
    troubles: list[Trouble],
    refusal: Callable[[list[Trouble]], Refused],
    *,
    skip: bool,
) -> Loaded:
    """Apply the rows. With `skip`, those that have troubles are left out; else none is loaded."""
    troubles, start = list(troubles), len(decision.reply.lines)
    can_skip = skip and all(each.record is not None for each in troubles)
    while True:
        bad = {each.record for each in troubles if can_skip}
        sound, filler = [row for row in rows if row.number not in bad], make_filler()
        if not sound:
            raise refusal(troubles)
        # The rules find some troubles only as the rows are applied. Those rows are then taken back.
        with suppress(_Retry), decision.undone_if_refused():
            loaded = _apply(decision, sound, filler)
            troubles += filler.troubles
            if troubles and not can_skip:
                raise refusal(troubles)
            if filler.troubles:
                raise _Retry("")
            del decision.reply.lines[start + replies.MOST_ROLLS_SHOWN :]
            return loaded._replace(skipped=troubles)


class _Retry(Refused):
    """Takes back the rows that have been applied."""


def _apply(decision: Decision, rows: list[Row], filler: Filler) -> Loaded:
    # All are made first, since a formula or an owner may name a later row.
    made = [(row, who) for row in rows if (who := filler.find_or_make(row))]
    watcher, changed = WATCHER.get(), []
    for done, (row, who) in enumerate(made):
        watcher(len(made) + done, 2 * len(made))
        changed += [who] if filler.fill(who, row) else []
    new = [who for _, who in made if who.id not in decision.before.states]
    updated = [who for who in changed if who.id in decision.before.states]
    return Loaded(made, new, updated, filler)
