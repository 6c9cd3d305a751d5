"""The shell. Only the commands that open the console import Textual."""

import sys
from typing import Any

import click

from tracker import __version__
from tracker.cli import file_commands, play_commands, report_commands
from tracker.cli.common import complain
from tracker.errors import Damaged, Refused
from tracker.files import log_error


class _Shell(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Damaged as damage:
            advice = " tracker verify finds damage; tracker recover copies what is intact."
            complain(str(damage) + ("" if ctx.invoked_subcommand == "recover" else advice))
        except Refused as refusal:
            complain(str(refusal))
        except KeyboardInterrupt:
            complain("Stopped. Nothing was left half done.")
            sys.exit(130)
        except OSError as error:
            complain(f"{error.filename or 'Output'}: {error.strerror}.")
        except Exception as error:
            complain(log_error(error))
        sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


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
        ctx.invoke(play_commands.play)


@click.command()
@click.argument("name", metavar="SHELL", type=click.Choice(["bash", "zsh", "fish"]))
def completion(name: str) -> None:
    """Print a shell completion script. For bash: eval "$(tracker completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(shell, {}, "tracker", "_TRACKER_COMPLETE", f"{name}_source")


for command in (
    *play_commands.COMMANDS,
    *report_commands.COMMANDS,
    *file_commands.COMMANDS,
    completion,
):
    shell.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    shell(prog_name="tracker")
