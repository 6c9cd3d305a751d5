"""The shell. Only the commands that open the console import Textual."""

import os
import re
import sys

import click
from click.shell_completion import BashComplete, CompletionItem, add_completion_class

from tracker import __version__, campaign_files
from tracker.cli import console_commands, line_commands
from tracker.cli.common import complain, discard_output
from tracker.errors import Damaged, Refused
from tracker.folders import log_error
from tracker.signals import Stopped, on_stop, raise_stopped
from tracker.store import backups
from tracker.store.header import NotACampaign
from tracker.text import quote


def _backup_offer(ctx: click.Context) -> str:
    name = ctx.meta.get("campaign")
    if backup := name and backups.newest_good(campaign_files.path_for(name)):
        return (
            f" The newest good backup has {backup.summary}:"
            f" tracker restore {quote(str(name))} {backup.path.stem}"
        )
    return ""


class _Shell(click.Group):
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
            return
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            # The reader has had all that it wanted, as with `tracker log | head`.
            discard_output()
            return
        except Damaged as damage:
            advice = " tracker verify finds damage; tracker recover copies what is intact."
            advice = "" if ctx.invoked_subcommand == "recover" else advice
            complain(f"{damage}{advice}{_backup_offer(ctx)}")
        except NotACampaign as trouble:
            complain(f"{trouble}{_backup_offer(ctx)}")
        except Refused as refusal:
            complain(str(refusal))
        except KeyboardInterrupt as stop:
            complain("Stopped. Nothing was left half done.")
            sys.exit(stop.status if isinstance(stop, Stopped) else 130)
        except OSError as error:
            complain(f"{error.filename or 'Output'}: {error.strerror}.")
        except Exception as error:
            complain(log_error(error))
        sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_rest()
        return list(self.commands)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.commands:
            self._add_the_rest()
        return super().get_command(ctx, name)

    def _add_the_rest(self) -> None:
        """The commands that a launch of the console does not import."""
        from tracker.cli import file_commands, log_command, report_commands, serve_command

        reports = (log_command.log, *report_commands.COMMANDS)
        for each in (serve_command.serve, *reports, *file_commands.COMMANDS, completion):
            self.add_command(each)


@click.group(
    "tracker",
    cls=_Shell,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="CAMPAIGN is a name in your data folder (TRACKER_HOME), or a path ending in .campaign.",
)
@click.version_option(__version__, prog_name="tracker", message="%(prog)s %(version)s")
@click.pass_context
def shell(ctx: click.Context) -> None:
    """A game master's console. With no command, pick a campaign and play."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(console_commands.play)


@add_completion_class
class _BashCompletion(BashComplete):
    """Click's own inserts a name with spaces unescaped, and its script reads backslashes away."""

    source_template = BashComplete.source_template.replace("read type", "read -r type")

    def format_completion(self, item: CompletionItem) -> str:
        words = os.environ["COMP_WORDS"]
        # Inside a quote that is still open, bash closes it and nothing needs escaping.
        is_quoted = re.search("[\"']", re.sub(r"""\\.|"[^"]*"|'[^']*'""", "", words))
        value = item.value if is_quoted else re.sub(r"([^\w./~-])", r"\\\1", item.value)
        return f"{item.type},{value}"


@click.command()
@click.argument("name", metavar="SHELL", type=click.Choice(["bash", "zsh", "fish"]))
def completion(name: str) -> None:
    """Print a shell completion script. For bash: eval "$(tracker completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(shell, {}, "tracker", "_TRACKER_COMPLETE", f"{name}_source")


for command in (*console_commands.COMMANDS, *line_commands.COMMANDS):
    shell.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    on_stop(raise_stopped)
    shell(prog_name="tracker", windows_expand_args=False)
