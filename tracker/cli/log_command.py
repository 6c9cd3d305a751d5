"""Printing the log from the shell."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from tracker.cli.common import campaign_argument, opened, output_option
from tracker.cli.formats import (
    as_text_lines,
    chosen_format,
    format_option,
    json_option,
    session_option,
    write_report,
)
from tracker.engine.replies.reply import Line, as_text, joined
from tracker.engine.state.durations import clock_face
from tracker.history.log import Filter
from tracker.history.log_reader import LogItem, LogReader
from tracker.reports.grids import csv_lines
from tracker.text import real_date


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
    form, wanted = chosen_format(form, output), Filter(**filters)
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
            pieces = as_text_lines(line for item in items for line in _item_lines(*item, calendar))
        write_report(pieces, form, output)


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
