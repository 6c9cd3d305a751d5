"""Reports from the shell: audits, luck, recaps, sheets and the wiki."""

import json
from pathlib import Path
from typing import Any

import click

from tracker import campaign_files, files
from tracker.campaign import Campaign
from tracker.cli.common import campaign_argument, complain, opened, output_option, say, write_out
from tracker.cli.formats import (
    as_text_lines,
    chosen_format,
    format_choice,
    format_option,
    json_option,
    session_option,
    write_report,
)
from tracker.errors import Refused
from tracker.reports import recap_pages
from tracker.reports.grids import Grid
from tracker.reports.pool_totals import Question
from tracker.reports.sheet import as_lines, as_page
from tracker.reports.wiki import wiki as pages_of
from tracker.text import counted
from tracker.visibility.policy import GM, TABLE, Viewer
from tracker.visibility.sheets import player_view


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
        report = found.reports.audit(question, 0 if by_session else last)
        form = chosen_format(form, output)
        if by_session:
            pieces = _grid(found.reports.by_session(report, question), form)
        elif form == "json":
            pieces = [json.dumps(report.as_json), "\n"]
        elif form == "csv":
            pieces = [report.as_csv]
        else:
            pieces = [*_grid(report.grid, form), *as_text_lines([report.headline, *report.totals])]
    if report.advice and (by_session or form != "table"):
        complain(report.advice)
    write_report(pieces, form, output)


def _grid(grid: Grid, form: str) -> list[str]:
    if form == "json":
        return [json.dumps(grid.records), "\n"]
    if form == "csv":
        return [grid.csv()]
    return list(as_text_lines(grid.trimmed.lines())) if grid.rows else []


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
        span = found.reports.span(session, who)
        grid = found.reports.luck(span, who, players=players)
    form = chosen_format(form, output)
    write_report(
        _grid(grid, form) or as_text_lines([f"Dice in {span.title}: none rolled"]), form, output
    )


@click.command()
@campaign_argument
@click.option("--session", type=int, help="If not the last that had play.")
@click.option("--gm", is_flag=True, help="Include secrets, hidden things and the lines as typed.")
@click.option("--for", "player", metavar="WHO", help="With only this player's own figures.")
@format_choice("md", "html", by_default="md")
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
    with opened(campaign) as found:
        viewer = _viewer(found, gm, player)
        told = found.reports.recap(campaign_files.name_of(found.path), session, viewer)
    render = recap_pages.page if _wants_html(form, output) else recap_pages.markdown
    write_out([render(told)], output)
    if told.advice:
        complain(told.advice)


def _viewer(campaign: Campaign, gm: bool, player: str | None) -> Viewer:
    if gm and player is not None:
        raise click.UsageError("It is for the GM or for a player. Give --gm or --for.")
    return GM if gm else TABLE if player is None else campaign.player_named(player)


@click.command()
@campaign_argument
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--gm", is_flag=True, help="Include secrets and hidden things.")
@click.option("--for", "player", metavar="WHO", help="With what only this player knows.")
def wiki(campaign: str, folder: Path, gm: bool, player: str | None) -> None:
    """Write a linked Markdown page for each thing and session, into a new or empty folder."""
    folder = files.user_path(folder)
    if folder.exists() and any(folder.iterdir()):
        raise Refused(f"{folder} is not empty. Name a new or empty folder.")
    with opened(campaign) as found:
        policy = found.seen_by(_viewer(found, gm, player))
        pages = pages_of(policy, campaign_files.name_of(found.path))
    for path, text in pages.items():
        write_out([text], folder / path)
    whose = "with the GM's secrets" if gm else f"as {player or 'the players'} may see it"
    say(f"Wrote {counted(len(pages), 'page')} to {folder}, {whose}. Start at Overview.md.")


def _wants_html(form: str | None, output: Path | None) -> bool:
    return form == "html" if form else bool(output and output.suffix.lower() in (".html", ".htm"))


@click.command()
@campaign_argument
@click.argument("who")
@format_choice("text", "html", by_default="text")
@output_option
def sheet(campaign: str, who: str, form: str | None, output: Path | None) -> None:
    """Print a player's own sheet and belongings, as text or one HTML page."""
    with opened(campaign) as found:
        view = player_view(found.seen_by(found.player_named(who)))
    if view is None:
        raise Refused(f"{who} is hidden or offstage, so players see nothing of that sheet.")
    write_out(
        [as_page(view)] if _wants_html(form, output) else as_text_lines(as_lines(view)), output
    )


COMMANDS = (audit, luck, recap, sheet, wiki)
