"""Reports from the shell: the log, audits, luck and recaps."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgpack

from tracker.campaign import REGISTRY
from tracker.cli.common import campaign_argument, opened, output_option, say, write_out
from tracker.core.durations import clock_face
from tracker.core.reply import as_text, joined
from tracker.history.log import Filter, matching, setting_of, standing
from tracker.reports import audit as reports
from tracker.reports.accounts import Question
from tracker.reports.grids import Grid, csv_lines
from tracker.reports.luck import luck as dice_luck
from tracker.reports.register import real_date
from tracker.reports.spans import latest_session, span_of
from tracker.store.entries import Entry
from tracker.store.journal import Journal

format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table"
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
@json_option
@format_option
def log(
    campaign: str,
    session: int | None,
    who: str,
    kind: str,
    text: str,
    last: int | None,
    events: bool,
    form: str,
) -> None:
    """Print the log, undone entries included."""
    with opened(campaign) as found:
        journal = found.journal
        numbers = matching(journal, REGISTRY, Filter(who, kind, session, text))[-(last or 0) :]
        records = (_record(journal, journal.entry(number), events) for number in numbers)
        if form == "json":
            say("[")
            for place, record in enumerate(records, 1):
                say(json.dumps(record) + ("," if place < len(numbers) else ""))
            say("]")
        elif form == "csv":
            sys.stdout.write(csv_lines([(*_COLUMNS, "events") if events else _COLUMNS]))
            for record in records:
                cells = (json.dumps(v) if isinstance(v, list) else v for v in record.values())
                sys.stdout.write(
                    csv_lines([[c.replace("\n", "; ") if isinstance(c, str) else c for c in cells]])
                )
        else:
            for number, record in zip(numbers, records, strict=True):
                say(*_entry_lines(journal.entry(number), record))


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
)


def _record(journal: Journal, entry: Entry, with_events: bool) -> dict[str, Any]:
    clock, session = setting_of(journal, entry.number)
    own = entry.steps[0] if entry.is_plain else None
    values = (
        *(
            entry.number,
            own.verb if own else entry.kind,
            real_date(entry.time),
            clock,
            session or None,
        ),
        *(standing(journal, entry), bool(own and own.secret), bool(own and own.overruled)),
        *(entry.typed, as_text(entry.answer)),
    )
    record: dict[str, Any] = dict(zip(_COLUMNS, values, strict=True))
    if with_events:
        codec = journal.streams.codec
        record["events"] = [
            {
                "event": type(codec.decode_event(topic, data)).__name__,
                **{"stream": id, "version": version, "topic": topic, "data": msgpack.unpackb(data)},
            }
            for id, version, topic, data in journal.events_of(entry)
        ]
    return record


def _entry_lines(entry: Entry, record: dict[str, Any]) -> Iterator[str]:
    marks = [record["standing"], *(flag for flag in ("secret", "overruled") if record[flag])]
    noted = "".join(f" [{mark}]" for mark in marks if mark)
    yield f"#{entry.number} {entry.typed}{noted}  ({clock_face(record['clock'])})"
    yield from (f"    {line.text}" for line in joined(entry.answer))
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
@click.option("--players", is_flag=True, help="Mask secrets.")
@click.option("--by-session", is_flag=True, help="A row for each session.")
@click.option("--last", type=click.IntRange(1, 10**9), help="Only the latest N rows.")
@json_option
@format_option
def audit(
    campaign: str,
    who: str,
    pool: str,
    only_pool: str,
    by_session: bool,
    last: int | None,
    form: str,
    **filters: Any,
) -> None:
    """Where a pool went. Without POOL, a summary; without WHO, the latest session."""
    with opened(campaign) as found:
        question = Question(who, pool or only_pool, **filters)
        report = reports.audit(found.journal, question, 0 if by_session else last)
        if by_session:
            _print_grid(reports.sessions_grid(found.journal, report.accounts, question), form)
        elif form == "json":
            say(json.dumps(report.as_json))
        elif form == "csv":
            sys.stdout.write(report.as_csv)
        else:
            _print_grid(report.grid, form)
            say(report.headline)
            if report.rows:
                say(reports.breakdown(report.accounts[0]))


def _print_grid(grid: Grid, form: str) -> None:
    if form == "json":
        say(json.dumps(grid.records))
    elif form == "csv":
        sys.stdout.write(grid.csv())
    elif grid.rows:
        say(*grid.trimmed.lines())


@click.command()
@campaign_argument
@click.argument("who", default="")
@session_option
@json_option
@format_option
def luck(campaign: str, who: str, session: int | None, form: str) -> None:
    """Dice against expectation. Without WHO, the latest session."""
    with opened(campaign) as found:
        journal = found.journal
        span = span_of(journal, latest_session(journal) if session is None and not who else session)
        _print_grid(reports.luck_grid(dice_luck(journal, span, who)), form)


@click.command()
@campaign_argument
@click.option("--session", type=int, help="If not the latest.")
@click.option("--gm", is_flag=True, help="Include secrets, hidden things and the lines as typed.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "html"]),
    help="By default md, or as the output's name ends.",
)
@output_option
def recap(
    campaign: str, session: int | None, gm: bool, form: str | None, output: Path | None
) -> None:
    """Write up a session for the players, as Markdown or one HTML page."""
    from tracker.reports import pages
    from tracker.reports.recap import recap as gather

    with opened(campaign) as found:
        told = gather(found.journal, found.path.stem, session, for_gm=gm)
    as_html = form == "html" or (not form and output and output.suffix.lower() in (".html", ".htm"))
    write_out([pages.page(told) if as_html else pages.markdown(told)], output)


COMMANDS = (log, audit, luck, recap)
