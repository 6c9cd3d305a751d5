"""What a load says: who was loaded, how each column and weapon was read, and what was not."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tracker.engine.deciding.decision import Decision
from tracker.engine.sheets.fields import own_traits
from tracker.engine.sheets.weapons_and_powers import weapon_terms
from tracker.engine.state.prepared import HIT_DICE, Template
from tracker.engine.state.things import Character
from tracker.engine.state.values import spelled
from tracker.errors import Refused
from tracker.importing.blocks import Block
from tracker.importing.filling import Filler
from tracker.importing.rows import Row
from tracker.importing.spreadsheets.columns import ColumnReader
from tracker.importing.spreadsheets.layout import Layout
from tracker.importing.troubles import Column, FileTroubles, Trouble
from tracker.language.arguments.things import names_of
from tracker.text import counted, listing, quote, shortened, slug

MOST_ROLLS_SHOWN = 12
_MOST_SHEETS_SHOWN = 12
_MOST_COLUMNS_SHOWN = 100
_MOST_SAMPLES = 8
_MOST_LISTED = 50
_FIRST_SHOWN = ("defense", "initiative", "fray")


class Loaded(NamedTuple):
    """Each row with its sheet as it was before the row was applied, and the rows left out."""

    made: list[tuple[Row, Character]]
    new: list[Character]
    updated: list[Character]
    filler: Filler
    skipped: Sequence[Trouble] = ()


def tell_of_table(
    decision: Decision, loaded: Loaded, layout: Layout, table: ColumnReader, remark: str
) -> None:
    reply, filler = decision.reply, loaded.filler
    sheets = _headline(decision, loaded)
    if filler.not_moved:
        reply.no_effect(f"offstage for {listing(filler.not_moved)}", "use park, go or join")
    were = {who.id for _, who in loaded.made if who.is_player}
    joined = [who.name for who in sheets if who.is_player and who.id not in were]
    described = dict.fromkeys(label for row, _ in loaded.made for label, _ in row.unread if label)
    remarks = {
        "Now players, so their numbers show": listing(joined, 30),
        "Not refilled": listing(filler.still_spent),
        "Left out": "; ".join(layout.left_out[:12]),
        "No number, so kept as text": "; ".join(
            _by_column(layout, table.kept_as_text[:_MOST_SAMPLES])
        ),
        "Kept in the description": listing(described, 30),
    }
    lines = [f"{title}: {text}" for title, text in remarks.items() if text]
    lines += [*_lacks(sheets, 'If a column has it, add as="HEADING=hp"'), *filter(None, [remark])]
    became = [(layout.headings[place].text, each) for place, each in table.became.items()]
    weapons = list(_weapons(decision, loaded))
    skipped = [f"Skipped for {each}" for each in _by_column(layout, loaded.skipped)]
    reply.advise(*skipped, _mapping(became), *lines, *weapons)
    # The preview has little room, so it starts with what the GM would not expect.
    became.sort(key=lambda each: each[1] in ("names", slug(each[0])))
    for line in (*skipped, *lines, _mapping(became), *weapons):
        reply.hint(line)


def tell_of_blocks(decision: Decision, loaded: Loaded, blocks: list[Block]) -> None:
    reply, sheets = decision.reply, _headline(decision, loaded)
    lines = [f"Skipped {each}" for each in _by_block(blocks, loaded.skipped)]
    lines += _lacks(sheets, "Write: set NAME hp=N")
    doubts = (
        f"{who.name}: {why}. To give it: set {quote(who.name)} {key or 'STAT'}=N"
        for row, who in loaded.made
        for key, why in row.doubts.items()
    )
    lines += islice(doubts, _MOST_COLUMNS_SHOWN)
    for (row, _), who in islice(zip(loaded.made, sheets, strict=True), _MOST_SHEETS_SHOWN):
        lines += _understood(row, who, f"{who.name}: " if len(sheets) > 1 else "")
    if len(sheets) == 1:
        reply.answer(f"{'Template' if loaded.new else 'Updated'} {sheets[0].name}")
    for line in lines:
        reply.advise(line)
        reply.hint(line)
    first = quote(sheets[0].name)
    reply.advise(f"To use it: spawn {first} N. To change it: set {first} …, or weapon {first} …")


def _understood(row: Row, who: Character, start: str) -> Iterator[str]:
    traits = own_traits(who)
    hit_points = traits.pop(HIT_DICE, None)
    numbers = {name: pool.value for name, pool in who.pools.items()} | traits
    numbers |= {"hp": hit_points} if hit_points else {}
    said = {key: f"{key} {spelled(value)}" for key, value in numbers.items()}
    first = [said.pop(key) for key in ("hp", *_FIRST_SHOWN) if key in said]
    yield start + ", ".join(first)
    yield from (f"{weapon.name}: {weapon_terms(weapon)}" for weapon in who.weapons.values())
    yield from filter(None, [", ".join(said.values())])
    if kept := [f"{label} {shortened(text, 40)}".strip() for label, text in row.unread]:
        yield f"Kept only as text: {' • '.join(kept)}"


def _headline(decision: Decision, loaded: Loaded) -> list[Character]:
    """Say how many were loaded, and give their sheets as they now are."""
    sheets = [decision.fresh(who) for _, who in loaded.made]
    counts = {"new": loaded.new, "updated": loaded.updated}
    told = [f"{len(who):,} {word} ({names_of(who)})" for word, who in counts.items() if who]
    if same := len(sheets) - len(loaded.new) - len(loaded.updated):
        told.append(f"{same:,} unchanged")
    noun = counted(len(sheets), "template" if isinstance(sheets[0], Template) else "character")
    decision.reply.answer(f"Loaded {noun}: {', '.join(told)}")
    decision.reply.value = [each.name for each in sheets]
    return sheets


def _lacks(sheets: list[Character], how_to_give_hp: str) -> Iterator[str]:
    if frail := [who for who in sheets if "hp" not in who.pools]:
        yield f"No hp: {names_of(frail)}. {how_to_give_hp}"
    if unarmed := [who for who in sheets if not (who.weapons or who.is_player)]:
        line = f"weapon {quote(unarmed[0].name)} NAME damage=1d6"
        yield f"No weapon: {names_of(unarmed)}. To give one: {line}"


def _weapons(decision: Decision, loaded: Loaded) -> Iterator[str]:
    armed = [decision.fresh(who) for row, who in loaded.made if row.weapons]
    for who in armed[:_MOST_SHEETS_SHOWN]:
        terms = (
            f"{each.name} {weapon_terms(each)}{'' if each.ranged else ', melee'}"
            for each in who.weapons.values()
        )
        yield f"{who.name}: {'; '.join(terms)}"
    for who in armed[:1]:
        more = len(armed) - _MOST_SHEETS_SHOWN
        line = f"weapon {quote(who.name)} {quote(next(iter(who.weapons)))} ranged uses=ammo"
        yield (
            f"{more:,} more have weapons. " * (more > 0)
            + f"To change a weapon, write as in: {line}"
        )


def _mapping(columns: list[tuple[str, str]]) -> str:
    return listing((f"{heading} → {became}" for heading, became in columns), _MOST_COLUMNS_SHOWN)


def _by_reason(troubles: Sequence[tuple[str, str]]) -> list[str]:
    """A sentence for each reason, given the place and the reason of each trouble."""
    places: dict[str, list[str]] = {}
    for where, why in troubles:
        places.setdefault(why, []).append(where)
    told = [
        f"{listing(where, _MOST_LISTED)}: {why}" if any(where) else why
        for why, where in places.items()
    ]
    more = len(told) - _MOST_LISTED
    return told[:_MOST_LISTED] + [counted(more, "more trouble")] * (more > 0)


def _reasons(layout: Layout, troubles: Sequence[Trouble]) -> dict[int, list[str]]:
    """By the place of each column, a sentence for each kind of trouble in it."""
    found: dict[int, list[tuple[str, str]]] = {}
    for record, place, why, meanings in sorted(
        set(troubles), key=lambda t: (t.place, t.record or 0)
    ):
        if record is None:
            choices = (f"as={quote(f'{layout.headings[place].text}={each}')}" for each in meanings)
            found.setdefault(place, []).append(("", f"{why}. Add {' or '.join(choices)}"))
        else:
            row = layout.records.get(record)
            name = f" ({shortened(row[layout.names_at], 40)})" if row else ""
            found.setdefault(place, []).append((layout.record_name(record) + name, why))
    return {place: _by_reason(each) for place, each in found.items()}


def _by_column(layout: Layout, troubles: Sequence[Trouble]) -> list[str]:
    reasons = _reasons(layout, troubles)
    return [f"{layout.column_name(place)}: {'; '.join(told)}" for place, told in reasons.items()]


def refusal_of_table(layout: Layout, became: Mapping[int, str], troubles: list[Trouble]) -> Refused:
    # What a column's cells are refused for may follow from taking it for the wrong thing.
    in_doubt = {each.place: each.meanings[0] for each in troubles if each.record is None}
    troubles = [each for each in troubles if each.record is None or each.place not in in_doubt]
    first, reasons = troubles[0], _reasons(layout, troubles)
    told = f"has {counted(len(set(troubles)), 'trouble')}. " + " ".join(
        f"In {each}." for each in _by_column(layout, troubles)
    )
    if len(troubles) == 1 and first.record is not None:
        told = f"{layout.cell_name(first.record, first.place)}: {first.why}."
    advice = ""
    if all(each.record is not None for each in troubles):
        advice = ' Add skip to load the rest, or as="HEADING=text" to keep a column as text.'
    columns = []
    for place, heading in layout.headings.items():
        bad = (
            layout.records.get(t.record, ())
            for t in troubles
            if t.place == place and t.record is not None
        )
        cells = [
            *(row[place] for row in bad if place < len(row)),
            *islice(layout.cells_at(place), 200),
        ]
        samples = list(dict.fromkeys(cells))[:_MOST_SAMPLES]
        told_of, likely = reasons.get(place, ()), in_doubt.get(place, "")
        columns.append(Column(heading.text, became[place], samples, told_of, likely))
    gap = " " if told.startswith("has ") else ", "
    return FileTroubles(f"{layout.file}{gap}{told} Nothing is loaded.{advice}", columns)


def _by_block(blocks: list[Block], troubles: Sequence[Trouble]) -> list[str]:
    where = ((t.record or 0, t.why) for t in troubles)
    return _by_reason([(f"block {n + 1} {blocks[n].name}".strip(), why) for n, why in where])


def refusal_of_blocks(blocks: list[Block], file: str, troubles: list[Trouble]) -> Refused:
    if len(blocks) == 1:
        return Refused(f"{file}{'. '.join(each.why for each in troubles)}.")
    advice = " Add skip to load the rest." if file else ""
    return Refused(f"{file}{'. '.join(_by_block(blocks, troubles))}. Nothing is loaded.{advice}")
