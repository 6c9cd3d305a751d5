"""Reports from the shell: the log, audits, luck, recaps and sheets."""

import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click

from tracker import campaign_files
from tracker.cli.common import campaign_argument, complain, opened, output_option, write_out
from tracker.core.durations import clock_face
from tracker.core.reply import Line, as_text, joined
from tracker.errors import Refused
from tracker.history.log import Filter
from tracker.history.reader import LogItem, LogReader
from tracker.reports.accounts import Question
from tracker.reports.grids import Grid, csv_lines
from tracker.text import printable, real_date
from tracker.visibility.policy import GM, TABLE

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"]),
    help="By default a table, or as the output's name ends.",
)
json_option = click.option("--json", "form", flag_value="json", help="The same as --format json.")
session_option = click.option("--session", type=int, help="Only this session.")


@click.command()
@campaign_argument
@session_option
@click.option("--who", default="", help="Only entries that name or change this thing.")
@click.option("--kind", default="", help="Only this verb, such as cast or undo.")
@click.option("--text", default="", help="Only entries whose line or reply holds this.")
@click.option("--last", type=click.IntRange(1, 10**9), help="Only the latest N.")
@click.option("--events", is_flag=True, help="Show the events under each entry.")
@click.option("--current", is_flag=True, help="Only the play in force, as corrected.")
@json_option
@format_option
@output_option
def log(
    campaign: str,
    last: int | None,
    events: bool,
    current: bool,
    form: str | None,
    output: Path | None,
    **filters: Any,
) -> None:
    """Print the log as it was written, undone entries included, or as it now stands."""
    form, wanted = _chosen(form, output), Filter(**filters)
    with opened(campaign) as found:
        reader = found.log
        if current:
            chosen = reader.in_force(wanted, last or 0)
        else:
            chosen = map(reader.item, reader.matching(wanted)[-(last or 0) :])
        items = ((_record(reader, item, events), item.reply) for item in chosen)
        if form == "json":
            pieces = _log_as_json(items)
        elif form == "csv":
            pieces = _log_as_csv(items, events)
        else:
            calendar = found.table.calendar
            pieces = _text(line for item in items for line in _item_lines(*item, calendar))
        _write(pieces, form, output)


def _chosen(form: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    return form or (suffix if suffix in ("csv", "json") else "table")


def _text(lines: Iterable[str]) -> Iterator[str]:
    return (f"{printable(line)}\n" for line in lines)


def _write(pieces: Iterable[str], form: str, output: Path | None) -> None:
    """Excel needs a byte order mark on a CSV file. A program reading a pipe does not expect one."""
    if form == "csv" and (output not in (None, Path("-")) or _stdout_is_new_file()):
        pieces = chain(["\ufeff"], pieces)
    write_out(pieces, output)


def _stdout_is_new_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


_Item = tuple[dict[str, Any], Sequence[Line]]
"""An entry or step as the fields of its record, and its reply."""

_COLUMNS = (
    "entry",
    "kind",
    "date",
    "clock",
    "session",
    "standing",
    "secret",
    "overruled",
    "line",
    "text",
    "author",
)


def _record(reader: LogReader, item: LogItem, with_events: bool) -> dict[str, Any]:
    clock, session = reader.when(item)
    values = (
        *(item.number, item.kind, real_date(item.time), clock, session or None, item.standing),
        *(item.secret, item.overruled, item.line, as_text(item.reply), reader.author_name(item)),
    )
    record: dict[str, Any] = dict(zip(_COLUMNS, values, strict=True))
    return record | ({"events": reader.events(item)} if with_events else {})


def _log_as_json(items: Iterable[_Item]) -> Iterator[str]:
    yield "["
    for place, (record, _) in enumerate(items):
        yield f"{',' if place else ''}\n{json.dumps(record)}"
    yield "\n]\n"


def _log_as_csv(items: Iterable[_Item], with_events: bool) -> Iterator[str]:
    yield csv_lines([(*_COLUMNS, "events") if with_events else _COLUMNS])
    for record, _ in items:
        cells = (json.dumps(v) if isinstance(v, list) else v for v in record.values())
        yield csv_lines([[c.replace("\n", "; ") if isinstance(c, str) else c for c in cells]])


def _item_lines(record: dict[str, Any], reply: Sequence[Line], calendar: str) -> Iterator[str]:
    marks = [record["standing"], *(flag for flag in ("secret", "overruled") if record[flag])]
    noted = "".join(f" [{mark}]" for mark in marks if mark)
    when = f"({clock_face(record['clock'], calendar)}) by {record['author']}"
    yield f"#{record['entry']} {record['line']}{noted}  {when}"
    yield from (f"    {line.text}" for line in joined(reply))
    for event in record.get("events", ()):
        data = json.dumps(event["data"], ensure_ascii=False)
        yield f"      {event['stream']} v{event['version']} {event['event']} {data}"


@click.command()
@campaign_argument
@click.argument("who", default="")
@click.argument("pool", default="")
@session_option
@click.option("--scene", type=int, help="Only this scene.")
@click.option("--pool", "only_pool", default="", help="Only this pool, whoever holds it.")
@click.option("--reason", default="", help="A heading such as wasted, or text in the reason.")
@click.option("--all", "everything", is_flag=True, help="With undone and amended rows.")
@click.option("--players", is_flag=True, help="As the players may see it.")
@click.option("--by-session", is_flag=True, help="A row for each session.")
@click.option("--last", type=click.IntRange(1, 10**9), help="Only the latest N rows.")
@json_option
@format_option
@output_option
def audit(
    campaign: str,
    who: str,
    pool: str,
    only_pool: str,
    by_session: bool,
    last: int | None,
    form: str | None,
    output: Path | None,
    **filters: Any,
) -> None:
    """Where a pool went. Without POOL, a summary; without WHO, the latest session."""
    with opened(campaign) as found:
        question = Question(who, pool or only_pool, **filters)
        report = found.reports.audit(question, 0 if by_session else last)
        form = _chosen(form, output)
        if by_session:
            pieces = _grid(found.reports.by_session(report, question), form)
        elif form == "json":
            pieces = [json.dumps(report.as_json), "\n"]
        elif form == "csv":
            pieces = [report.as_csv]
        else:
            pieces = [*_grid(report.grid, form), *_text([report.headline, *report.totals])]
    if report.advice and (by_session or form != "table"):
        complain(report.advice)
    _write(pieces, form, output)


def _grid(grid: Grid, form: str) -> list[str]:
    if form == "json":
        return [json.dumps(grid.records), "\n"]
    if form == "csv":
        return [grid.csv()]
    return list(_text(grid.trimmed.lines())) if grid.rows else []


@click.command()
@campaign_argument
@click.argument("who", default="")
@session_option
@click.option("--players", is_flag=True, help="Only the players' open rolls.")
@json_option
@format_option
@output_option
def luck(
    campaign: str,
    who: str,
    session: int | None,
    players: bool,
    form: str | None,
    output: Path | None,
) -> None:
    """Dice against expectation. Without WHO, the latest session."""
    with opened(campaign) as found:
        span = found.reports.span(session, who)
        grid = found.reports.luck(span, who, players=players)
    form = _chosen(form, output)
    _write(_grid(grid, form) or _text([f"Dice in {span.title}: none rolled"]), form, output)


@click.command()
@campaign_argument
@click.option("--session", type=int, help="If not the latest.")
@click.option("--gm", is_flag=True, help="Include secrets, hidden things and the lines as typed.")
@click.option("--for", "player", metavar="WHO", help="With only this player's own figures.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "html"]),
    help="By default md, or as the output's name ends.",
)
@output_option
def recap(
    campaign: str,
    session: int | None,
    gm: bool,
    player: str | None,
    form: str | None,
    output: Path | None,
) -> None:
    """Write up a session for the players, as Markdown or one HTML page."""
    from tracker.reports import recap_pages

    if gm and player is not None:
        raise click.UsageError("A recap is for the GM or for a player. Give --gm or --for.")
    with opened(campaign) as found:
        viewer = GM if gm else TABLE if player is None else found.player_named(player)
        told = found.reports.recap(campaign_files.name_of(found.path), session, viewer)
    render = recap_pages.page if _wants_html(form, output) else recap_pages.markdown
    write_out([render(told)], output)
    if told.advice:
        complain(told.advice)


def _wants_html(form: str | None, output: Path | None) -> bool:
    return form == "html" if form else bool(output and output.suffix.lower() in (".html", ".htm"))


@click.command()
@campaign_argument
@click.argument("who")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "html"]),
    help="By default text, or as the output's name ends.",
)
@output_option
def sheet(campaign: str, who: str, form: str | None, output: Path | None) -> None:
    """Print a player's own sheet and belongings, as text or one HTML page."""
    from tracker.reports.sheet import as_lines, as_page
    from tracker.visibility.sheets import player_view

    with opened(campaign) as found:
        view = player_view(found.seen_by(found.player_named(who)))
    if view is None:
        raise Refused(f"{who} is hidden or offstage, so players see nothing of that sheet.")
    write_out([as_page(view)] if _wants_html(form, output) else _text(as_lines(view)), output)


COMMANDS = (log, audit, luck, recap, sheet)
