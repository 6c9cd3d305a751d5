"""Serving the players' pages from the shell."""

import json
import sys
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from tracker.cli.common import campaign_argument, complain, opened, say
from tracker.signals import on_stop

if TYPE_CHECKING:
    from tracker.server.serving import Server


@click.command()
@campaign_argument
@click.option("--lan", is_flag=True, help="Let phones on this network in, not only this computer.")
@click.option("--address", "host", default="", help="As --lan, with this IP address in links.")
@click.option("--port", type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--public-url", default="", metavar="URL", help="The address of a proxy in front.")
@click.option("--json", "as_json", is_flag=True, help="Print the links as one line of JSON.")
def serve(
    campaign: str, lan: bool, host: str, port: int | None, public_url: str, as_json: bool
) -> None:
    """Serve the players' pages, and show a link for the table and for each player."""
    # Imported late, so that the other commands need not load a web server.
    from tracker.server.address import address_for
    from tracker.server.serving import Server

    lan = lan or bool(host)
    address = address_for(lan=lan, public=public_url, host=host)
    with opened(campaign) as found, Server(found, address, port, complain) as server:
        on_stop(lambda _: server.stop())
        if as_json:
            table, *players = server.links
            urls = {link.name: server.url(link) for link in players}
            print(json.dumps({"table": server.url(table), "players": urls}))
        else:
            _show_links(server, lan)
        sys.stdout.flush()
        server.serve_until_stopped()


def _show_links(server: "Server", lan: bool) -> None:
    from tracker.server.address import who_can_reach
    from tracker.server.qr import qr_lines

    for link in server.links:
        say(f"{link.name or 'The table'}: {server.url(link)}")
        for line in qr_lines(server.url(link)):
            click.secho(line, fg=16, bg=231)
    if len(server.links) == 1:
        say("Nobody is marked as a player. In the console: set NAME player=yes")
    if others := [urlsplit(base).hostname or "" for base in server.bases[1:]]:
        say(f"If phones cannot connect, try --address with another of: {', '.join(others)}")
    say(who_can_reach(server.base, lan=lan, how="add --lan"), "Ctrl+C stops it.")
