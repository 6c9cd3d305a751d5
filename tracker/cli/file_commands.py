"""Creating, listing and looking after campaign files."""

import os
from contextlib import closing, nullcontext
from pathlib import Path

import click

from tracker import campaign_files, files, folders
from tracker.campaign import Campaign
from tracker.cli.common import campaign_argument, opened, output_option, progress, say, write_out
from tracker.errors import Refused
from tracker.installed import CATALOG
from tracker.reports import json_lines
from tracker.reports.grids import Grid
from tracker.store import backups, maintenance, restoring, verifying
from tracker.text import quote, real_date


@click.command()
@click.argument("campaign")
@click.option("--game", default="", help=f"One of: {', '.join(CATALOG.games)}.")
def new(campaign: str, game: str) -> None:
    """Create a campaign."""
    path = campaign_files.path_for(campaign)
    Campaign.create(path, game)
    say(f"Created {path}", f"Open it: tracker play {quote(campaign)}")


@click.command("list")
def list_campaigns() -> None:
    """List the campaigns in your data folder, with their paths."""
    rows = [[campaign_files.name_of(path), str(path)] for path in campaign_files.named_campaigns()]
    if rows:
        say(*Grid(("campaign", "path"), rows).lines()[1:])
    else:
        say(f"No campaigns in {folders.data_folder()}. Create one: tracker new NAME")


@click.command()
@campaign_argument
@click.option("--rebuild", is_flag=True, help="First make every cache again from the log.")
def verify(campaign: str, rebuild: bool) -> None:
    """Replay from nothing, and check digests, balances and caches."""
    path = campaign_files.existing(campaign)
    with progress("Entry") as report:
        if rebuild:
            maintenance.rebuild(path, CATALOG, report)
        checked = verifying.verify(path, CATALOG, report)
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
        checked, fault = maintenance.recover(source, path, CATALOG, report)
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
    made = backups.copy_of_file(source, path or backups.new_path(source, "manual"))
    say(f"Backed up to {made}")


@click.command("backups")
@campaign_argument
def list_backups(campaign: str) -> None:
    """List a campaign's backups, newest first, each with its last session."""
    found = backups.listed(campaign_files.path_for(campaign))
    if not found:
        campaign_files.existing(campaign)
        say(f"No backups yet. Take one: tracker backup {quote(campaign)}")
        return
    rows = [f"{real_date(int(each.taken))}  {each.summary}" for each in found]
    width = max(map(len, rows))
    say(*(f"{row:{width}}  {each.path}" for row, each in zip(rows, found, strict=True)))


@click.command()
@campaign_argument
@click.argument("backup")
def restore(campaign: str, backup: str) -> None:
    """Put a backup in a campaign's place. The present file is first kept as a backup.

    BACKUP is a path, a file name from `tracker backups`, or `newest` for the newest good one.
    """
    path = campaign_files.path_for(campaign)
    source = _find_backup(path, backup)
    with progress("Entry") as report:
        kept = restoring.restore(path, source, CATALOG, report)
    say(f"Restored {path} from {source}")
    if kept:
        say(f"The file that it replaced is kept as {kept}")


def _find_backup(campaign: Path, name: str) -> Path:
    if name == "newest":
        if newest := backups.newest_good(campaign):
            return newest.path
        raise Refused(f"{campaign} has no good backup. tracker recover copies what is intact.")
    known = {each.path.stem: each.path for each in backups.listed(campaign)}
    if found := known.get(name.removesuffix(campaign_files.SUFFIX)):
        return found
    if files.is_file(Path(name)):
        return files.user_path(name)
    if files.is_file(named := campaign_files.path_for(name)):
        return named
    raise Refused.unknown("backup", name, ["newest", *known])


@click.command()
@campaign_argument
@output_option
def export(campaign: str, output: Path | None) -> None:
    """Write the whole log, undone entries included, as JSON Lines."""
    with (
        opened(campaign) as found,
        progress("Entry") as report,
        closing(found.reports.export(report)) as lines,
    ):
        write_out((f"{line}\n" for line in lines), output)


@click.command("import")
@click.argument("campaign")
@click.argument("file", type=click.Path(allow_dash=True))
def import_(campaign: str, file: str) -> None:
    """Create a campaign from an export. A FILE of - is standard input."""
    path = campaign_files.path_for(campaign)
    source = nullcontext(files.standard_input()) if file == "-" else files.reading(Path(file))
    with source as stream, progress("Entry") as report:
        checked = json_lines.import_into(path, CATALOG, stream, file, report)
    say(f"Created {path}: {checked}")


COMMANDS = (new, list_campaigns, verify, backup, list_backups, restore, recover, export, import_)
