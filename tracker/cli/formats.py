"""Writing a report as a table, CSV or JSON, and the options that choose which."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

import click

from tracker.cli.common import write_out
from tracker.text import printable

Command = TypeVar("Command", bound=Callable[..., object])


def format_choice(*forms: str, by_default: str) -> Callable[[Command], Command]:
    about = f"By default {by_default}, or as the output's name ends."
    return click.option("--format", "form", type=click.Choice(forms), help=about)


format_option = format_choice("table", "csv", "json", by_default="a table")
json_option = click.option("--json", "form", flag_value="json", help="The same as --format json.")
session_option = click.option("--session", type=int, help="Only this session.")


def chosen_format(form: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    return form or (suffix if suffix in ("csv", "json") else "table")


def as_text_lines(lines: Iterable[str]) -> Iterator[str]:
    return (f"{printable(line)}\n" for line in lines)


def write_report(pieces: Iterable[str], form: str, output: Path | None) -> None:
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
