"""What the shell's commands share."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tracker import campaign_files, files
from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.store.replay import Progress
from tracker.text import printable

_PROGRESS_WIDTH = 60


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))


def complain(line: str) -> None:
    sys.stdout.flush()
    click.echo(printable(line), err=True)


def discard_output() -> None:
    """Send all further output nowhere, once standard output has failed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    # The folder stays as it was typed, with its ./ or ~/, or the shell would not match it.
    folder = typed[: typed.rfind("/") + 1]
    nearby = files.user_path(folder or ".").glob(f"*{campaign_files.SUFFIX}")
    names = [
        *map(campaign_files.name_of, campaign_files.named_campaigns()),
        *(folder + path.name for path in sorted(nearby)),
    ]
    return [name for name in names if name.startswith(typed)]


def _remember(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    """Note the campaign, so that an error about it can offer a backup."""
    ctx.meta["campaign"] = name
    return name


campaign_argument = click.argument("campaign", shell_complete=_complete, callback=_remember)
optional_campaign = click.argument(
    "campaign", required=False, shell_complete=_complete, callback=_remember
)
output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A new file to write, not the screen."
)


@contextmanager
def opened(name: str) -> Iterator[Campaign]:
    """A campaign by name. Any rescue that closing it needs is reported."""
    campaign = Campaign(campaign_files.existing(name))
    try:
        with campaign:
            yield campaign
    finally:
        for line in campaign.backup_news():
            complain(line.text)


def write_out(pieces: Iterable[str], output: Path | None) -> None:
    if output is None or output == Path("-"):
        sys.stdout.writelines(pieces)
        return
    with (
        files.new_file(files.user_path(output)) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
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
            click.echo(f"\r{doing} {done:,}{share}".ljust(_PROGRESS_WIDTH), nl=False, err=True)

    try:
        yield report
    finally:
        if shown > began:
            click.echo(f"\r{' ' * _PROGRESS_WIDTH}\r", nl=False, err=True)


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The console needs a terminal. For scripts, use tracker do or tracker run.")
