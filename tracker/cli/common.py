"""What the shell's commands share."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tracker import campaign_files
from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.store.replay import Progress
from tracker.text import printable


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))


def complain(line: str) -> None:
    sys.stdout.flush()
    click.echo(printable(line), err=True)


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    folder = Path(typed).parent if not typed.endswith("/") else Path(typed)
    names = [
        *(path.stem for path in campaign_files.named_campaigns()),
        *map(str, folder.glob(f"*{campaign_files.SUFFIX}")),
    ]
    return [name for name in names if name.startswith(typed)]


campaign_argument = click.argument("campaign", shell_complete=_complete)
optional_campaign = click.argument("campaign", required=False, shell_complete=_complete)
output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A new file to write, not the screen."
)


def opened(name: str) -> Campaign:
    return Campaign(campaign_files.existing(name))


def write_out(pieces: Iterable[str], output: Path | None) -> None:
    if output is None or output == Path("-"):
        sys.stdout.writelines(pieces)
        return
    from tracker.store.database import new_file

    with new_file(output) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


@contextmanager
def progress(doing: str) -> Iterator[Progress | None]:
    """A line on a terminal's standard error, once the job has proved slow."""
    if not sys.stderr.isatty():
        yield None
        return
    began = shown = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown > 0.2:
            shown = time.monotonic()
            share = f" of {total:,} ({100 * done // total}%)" if total else ""
            click.echo(f"\r{doing} {done:,}{share}", nl=False, err=True)

    try:
        yield report
    finally:
        if shown > began:
            click.echo(f"\r{' ' * 60}\r", nl=False, err=True)


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The console needs a terminal. For scripts, use tracker do or tracker run.")
