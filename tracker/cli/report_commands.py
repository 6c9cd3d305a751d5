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
import msgpack

from tracker import campaign_files
from tracker.cli.common import campaign_argument, complain, opened, output_option, write_out
from tracker.core.durations import clock_face
from tracker.core.reply import Line, as_text, joined
from tracker.errors import Refused
from tracker.history.log import Filter, last_known, matching, matching_in_force, standing
from tracker.reports import audit as reports
from tracker.reports.accounts import Question
from tracker.reports.grids import Grid, csv_lines
from tracker.reports.luck import luck as dice_luck
from tracker.reports.register import real_date
from tracker.reports.spans import latest_session, span_of
from tracker.store import log_index
from tracker.store.entries import Entry, Position, Row, position
from tracker.store.journal import Journal
from tracker.text import printable
from tracker.visibility.policy import GM, TABLE, Policy, player_named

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
    form, wanted, latest = _chosen(form, output), Filter(**filters), slice(-(last or 0), None)
    with opened(campaign) as found:
        journal = found.journal
        if current:
            positions = matching_in_force(journal, wanted)[latest]
            items = (_step_item(journal, at, events) for at in positions)
        else:
            numbers = matching(journal, wanted)[latest]
            items = (_entry_item(journal, journal.entry(number), events) for number in numbers)
        if form == "json":
            pieces = _log_as_json(items)
        elif form == "csv":
            pieces = _log_as_csv(items, events)
        else:
            calendar = journal.table.calendar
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


def _entry_item(journal: Journal, entry: Entry, with_events: bool) -> _Item:
    clock, session = log_index.clock_and_session(journal, position(entry.number, 0))
    own = entry.steps[0] if entry.is_plain else None
    values = (
        *(entry.number, own.verb if own else entry.kind, real_date(entry.time)),
        *(clock, session or None, standing(journal, entry)),
        *(bool(own and own.secret), bool(own and own.overruled)),
        *(entry.typed, as_text(entry.answer), _author(journal, entry.author)),
    )
    rows = journal.events_of(entry) if with_events else None
    return _record(journal, values, rows), entry.answer


def _step_item(journal: Journal, at: Position, with_events: bool) -> _Item:
    clock, session = log_index.clock_and_session(journal, at)
    step = journal.step(at)
    values = (
        *(step.number, step.verb, real_date(journal.entry(step.number).time)),
        *(clock, session or None, "", step.secret, step.overruled, step.line, as_text(step.reply)),
        _author(journal, step.author),
    )
    rows = log_index.events_of_step(journal, at) if with_events else None
    return _record(journal, values, rows), step.reply


def _author(journal: Journal, id: str) -> str:
    player = last_known(journal, id) if id else None
    return player.name if player else "a player" if id else "GM"


def _record(journal: Journal, values: Sequence[object], rows: list[Row] | None) -> dict[str, Any]:
    record: dict[str, Any] = dict(zip(_COLUMNS, values, strict=True))
    if rows is not None:
        codec = journal.streams.codec
        record["events"] = [
            {
                "event": type(codec.decode_event(topic, data)).__name__,
                **{"stream": id, "version": version, "topic": topic, "data": msgpack.unpackb(data)},
            }
            for id, version, topic, data in rows
        ]
    return record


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
        report = reports.audit(found.journal, question, 0 if by_session else last)
        form = _chosen(form, output)
        if by_session:
            pieces = _grid(reports.sessions_grid(found.journal, report.accounts, question), form)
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
        journal = found.journal
        span = span_of(journal, latest_session(journal) if session is None and not who else session)
        grid = reports.luck_grid(dice_luck(journal, span, who, players=players))
    form = _chosen(form, output)
    _write(_grid(grid, form), form, output)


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
    from tracker.reports.recap import recap as gather

    if gm and player is not None:
        raise click.UsageError("A recap is for the GM or for a player. Give --gm or --for.")
    with opened(campaign) as found:
        viewer = GM if gm else TABLE if player is None else player_named(found.journal, player)
        told = gather(found.journal, campaign_files.name_of(found.path), session, viewer)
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
        view = player_view(Policy(found.journal, player_named(found.journal, who)))
    if view is None:
        raise Refused(f"{who} is hidden or offstage, so players see nothing of that sheet.")
    write_out([as_page(view)] if _wants_html(form, output) else _text(as_lines(view)), output)


COMMANDS = (log, audit, luck, recap, sheet)
