"""Looking after campaign files."""

import os
from contextlib import closing
from pathlib import Path

import click

from tracker import campaign_files, files
from tracker.campaign import REGISTRY
from tracker.cli.common import campaign_argument, opened, output_option, progress, say, write_out
from tracker.reports import exchange
from tracker.store import backups, maintenance
from tracker.store.database import Database, check_header


@click.command()
@campaign_argument
@click.option("--rebuild", is_flag=True, help="First make every cache again from the log.")
def verify(campaign: str, rebuild: bool) -> None:
    """Replay from nothing, and check digests, balances and caches."""
    path = campaign_files.existing(campaign)
    with progress("Entry") as report:
        if rebuild:
            maintenance.rebuild(path, REGISTRY, report)
        checked = maintenance.verify(path, REGISTRY, report)
    say(f"Whole: {checked}")


@click.command()
@campaign_argument
@click.argument("target", required=False)
def recover(campaign: str, target: str | None) -> None:
    """Copy the intact part of a damaged campaign into a new one. The old is left untouched."""
    source = campaign_files.existing(campaign)
    path = (
        campaign_files.path_for(target) if target else source.with_stem(f"{source.stem}-recovered")
    )
    with progress("Entry") as report:
        checked, fault = maintenance.recover(source, path, REGISTRY, report)
    say(f"Recovered into {path}: {checked}", fault or "Every entry in the file was intact.")


@click.command()
@campaign_argument
@click.argument("target", required=False)
def backup(campaign: str, target: str | None) -> None:
    """Copy a campaign, even while it is open, to a name, a path, a folder, or the backups."""
    source, path = campaign_files.existing(campaign), None
    if target and (Path(target).is_dir() or target.endswith(("/", os.sep))):
        path = Path(target) / source.name
    elif target:
        path = campaign_files.path_for(target)
    check_header(source)
    with closing(Database(source)) as database:
        say(f"Backed up to {backups.back_up(database, path)}")


@click.command()
@campaign_argument
@output_option
def export(campaign: str, output: Path | None) -> None:
    """Write the whole log, undone entries included, as JSON Lines."""
    with (
        opened(campaign) as found,
        progress("Entry") as report,
        closing(exchange.export(found.journal, report)) as lines,
    ):
        write_out((f"{line}\n" for line in lines), output)


@click.command("import")
@click.argument("campaign")
@click.argument("file", type=click.Path(allow_dash=True))
def import_(campaign: str, file: str) -> None:
    """Create a campaign from an export. A FILE of - is standard input."""
    path = campaign_files.path_for(campaign)
    with files.open_large(file) as stream, progress("Entry") as report:
        checked = exchange.import_into(path, REGISTRY, stream, file, report)
    say(f"Created {path}: {checked}")


COMMANDS = (verify, backup, recover, export, import_)
