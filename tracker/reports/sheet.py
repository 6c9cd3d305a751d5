"""A player's sheet, as text or as one printable page."""

from collections.abc import Iterator

from tracker.commands.sheets.sheet import SheetRow
from tracker.reports.grids import Grid
from tracker.reports.markup import as_html, html_page
from tracker.visibility.sheets import PlayerView

_Group = tuple[str, list[SheetRow]]
_SHORT_ROW = 24


def _parts(view: PlayerView) -> Iterator[tuple[str, list[_Group]]]:
    own, state = view.character, view.character.thing.health
    coming = [("Coming up", [SheetRow(each.text, each.when) for each in view.coming_up])]
    groups = [*own.sections, *coming * bool(view.coming_up)]
    yield f"{own.thing.name}{state and f' ({state})'}", groups
    for sheet in view.belongings:
        about = ", ".join(filter(None, (sheet.thing.kind, sheet.status)))
        yield f"{sheet.thing.name} ({about})", list(sheet.sections)


def as_lines(view: PlayerView) -> Iterator[str]:
    for place, (title, groups) in enumerate(_parts(view)):
        yield from ("", title) if place else (title,)
        for name, rows in groups:
            yield f"  {name}"
            grid = Grid(("", ""), [(row.label, row.text) for row in rows])
            yield from (f"    {line}" for line in grid.lines()[1:])


def as_page(view: PlayerView) -> str:
    parts, body = list(_parts(view)), []
    for place, (title, groups) in enumerate(parts):
        body += [f"<h2>{as_html(title)}</h2>"] if place else []
        for name, rows in groups:
            cells = ((as_html(row.label), as_html(row.text)) for row in rows)
            facts = "".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in cells)
            is_short = all(len(row.label + row.text) <= _SHORT_ROW for row in rows)
            style = "facts" if is_short else "facts long"
            body.append(f'<h3>{as_html(name)}</h3><dl class="{style}">{facts}</dl>')
    return html_page(parts[0][0], body)
