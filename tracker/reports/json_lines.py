"""The whole log as JSON Lines, and back. docs/format.md specifies the lines."""

import json
from collections.abc import Generator, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

import msgpack

from tracker.engine.declarations.ruleset import Catalog
from tracker.errors import Damaged, Refused
from tracker.files import read_lines
from tracker.store import maintenance
from tracker.store.chain import BrokenEntry, all_rows
from tracker.store.codec import UNREADABLE
from tracker.store.entries import ENTRY_TOPIC, JOURNAL, Entry, Row, Step, sealed_with, unseal
from tracker.store.journal import Journal
from tracker.store.migrations import FORMAT, check_readable
from tracker.store.replay import Checked, Progress, Replay

MAX_LINE = 200_000_000
_KIND = "tracker campaign"


def export(journal: Journal, progress: Progress | None = None) -> Generator[str, None, None]:
    """Each entry is checked as it goes out, so damage stops the export before its last line."""
    yield json.dumps({"kind": _KIND, "format": FORMAT})
    replay = Replay(journal.streams)
    for number, (*rows, own) in enumerate(replay.entries(all_rows(journal.database))):
        replay.take_rows()
        digest, body = unseal(own[3])
        entry = dict(zip(Entry.__struct_fields__, msgpack.unpackb(body), strict=False))
        if "steps" in entry:
            entry["steps"] = [
                dict(zip(Step.__struct_fields__, s, strict=False)) for s in entry["steps"]
            ]
        events = [
            {"stream": id, "version": version, "topic": topic, "data": msgpack.unpackb(data)}
            for id, version, topic, data in rows
        ]
        yield json.dumps({"entry": entry, "events": events, "digest": digest.hex()})
        if progress:
            progress(number, journal.last.number)
    yield json.dumps({"end": Checked.of(replay).entries, "digest": replay.digest.hex()})


class _Reader:
    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self.line = 0
        self.end: Any = None

    def records(self) -> Iterator[Any]:
        for text in self._lines:
            self.line += 1
            if text := text.strip():
                try:
                    yield json.loads(text)
                except (ValueError, RecursionError):
                    raise Damaged("it is not JSON") from None

    def rows(self, records: Iterator[Any]) -> Iterator[Row]:
        for record in records:
            try:
                if self.end is not None:
                    raise Damaged("it comes after the end")
                if "end" in record:
                    self.end = record
                else:
                    yield from _rows_of(record)
            except (*UNREADABLE, OverflowError, RecursionError):
                raise Damaged("it is not an entry as export writes them") from None


def _rows_of(record: Any) -> list[Row]:
    def in_order(named: dict[str, Any], names: tuple[str, ...]) -> list[Any]:
        return [named[name] for name in names[: len(named)]]

    entry = dict(record["entry"])
    if "steps" in entry:
        entry["steps"] = [in_order(step, Step.__struct_fields__) for step in entry["steps"]]
    body = msgpack.packb(in_order(entry, Entry.__struct_fields__))
    rows = [
        (str(event["stream"]), event["version"], event["topic"], msgpack.packb(event["data"]))
        for event in record["events"]
    ]
    sealed = sealed_with(bytes.fromhex(record["digest"]), body)
    return [*rows, (JOURNAL, entry["number"] + 1, ENTRY_TOPIC, sealed)]


def import_into(
    path: Path, catalog: Catalog, file: BufferedReader, name: str, progress: Progress | None = None
) -> Checked:
    """Make a new campaign from an export. If any line is wrong, nothing is created."""
    reader = _Reader(read_lines(file, name, MAX_LINE))
    records = reader.records()
    try:
        header = next(records, None)
        if not (
            isinstance(header, dict)
            and header.get("kind") == _KIND
            and type(header.get("format")) is int
        ):
            raise Damaged("it is not the first line of an export")
        check_readable(header["format"], name)
        with maintenance.copying(path, catalog, reader.rows(records)) as (replay, copy):
            for number in copy:
                if progress:
                    progress(number, 0)
            checked = Checked.of(replay)
            if reader.end != {"end": checked.entries, "digest": checked.digest}:
                raise Damaged("the export stops here, and is cut short")
            return checked
    except Damaged as error:
        is_wrapped = isinstance(error, BrokenEntry) and isinstance(error.__cause__, Damaged)
        fault = str(error.__cause__ if is_wrapped else error).rstrip(".")
        raise Refused(
            f"{name}, line {max(reader.line, 1)}: {fault}. Nothing was created."
        ) from None
