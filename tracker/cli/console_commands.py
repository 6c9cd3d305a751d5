"""The commands that open a screen. Each imports Textual only once it runs."""

import shutil
import sys
from contextlib import nullcontext

import click

from tracker import campaign_files
from tracker.campaign import Campaign
from tracker.cli.common import (
    campaign_argument,
    opened,
    optional_campaign,
    require_terminal,
    say,
)


@click.command()
@optional_campaign
def play(campaign: str | None = None) -> None:
    """Open the console. Without a name, pick or create a campaign."""
    path = campaign_files.existing(campaign) if campaign else None
    from tracker.tui.app import open_for_play, run_console

    with open_for_play(path) if path else nullcontext() as found:
        require_terminal()
        sys.exit(run_console(found))


@click.command()
@click.argument(
    "name",
    default=campaign_files.DEMO,
    shell_complete=lambda _, __, typed: [
        n for n in campaign_files.examples() if n.startswith(typed)
    ],
)
def demo(name: str) -> None:
    """Open the console on a scratch copy of an example campaign."""
    name = campaign_files.example_called(name)
    require_terminal()
    from tracker.tui.app import run_console

    with campaign_files.scratch_example(name) as path:
        sys.exit(run_console(path, scratch=True))


@click.command()
@campaign_argument
@click.option("--once", is_flag=True, help="Print the screen as text, and stop.")
def watch(campaign: str, once: bool) -> None:
    """Show the read-only players' screen, for a second monitor."""
    with opened(campaign) as found:
        if once:
            _print_screen(found)
            return
        require_terminal()
        from tracker.tui.running import run_until_stopped
        from tracker.tui.watch import WatchApp

        status = run_until_stopped(WatchApp(found))
    sys.exit(status)


def _print_screen(campaign: Campaign) -> None:
    from tracker.reports.screen import banner, screen_lines
    from tracker.visibility.policy import TABLE
    from tracker.visibility.rolls import last_roll
    from tracker.visibility.table import table_view

    policy = campaign.seen_by(TABLE)
    view = table_view(policy)
    lines = screen_lines(view, last_roll(policy), shutil.get_terminal_size((100, 24)).columns)
    title = " · ".join([campaign_files.name_of(campaign.path), *banner(view)])
    say(title, *(line.text for line in lines))


COMMANDS = (play, demo, watch)
