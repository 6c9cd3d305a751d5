"""Running lines and scripts from the shell."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tracker import campaign_files, files
from tracker.campaign import Campaign, Reply
from tracker.cli.common import (
    campaign_argument,
    complain,
    discard_output,
    opened,
    progress,
    say,
)
from tracker.engine.replies.reply import joined
from tracker.language.words import is_blank

_REHEARSING = "Rehearsing: run"

json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object for each line.")


class _TakesLine(click.Command):
    """Once the line has begun, only --json is an option: `-1d4[shaken]` and `--` are its words."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options: list[str] = []
        words: list[str] = []
        for place, word in enumerate(args):
            if word == "--" and len(words) < 2:
                words += args[place + 1 :]
                break
            is_option = word == "--json" or (word.startswith("-") and len(words) < 2)
            (options if is_option else words).append(word)
        return super().parse_args(ctx, [*options, "--", *words] if words else options)


@click.command(cls=_TakesLine)
@campaign_argument
@click.argument("line", nargs=-1, required=True)
@json_option
def do(campaign: str, line: tuple[str, ...], as_json: bool) -> None:
    """Run one console line."""
    # The shell has taken the quotes off any name with spaces, so they go back on.
    text = line[0] if len(line) == 1 else " ".join(map(_requoted, line))
    with opened(campaign) as found:
        reply = Reply(True, []) if is_blank(text) else _execute(found, text)
    with _after_commit():
        _tell(1, reply, as_json, where="")
    sys.exit(0 if reply.ok else 1)


def _execute(campaign: Campaign, line: str) -> Reply:
    with progress(_REHEARSING) as report:
        return campaign.execute(line, progress=report)


def _requoted(word: str) -> str:
    if " " not in word or '"' in word or word.startswith("#"):
        return word
    key, equals, value = word.partition("=")
    if equals and " " not in key:
        return f'{key}="{value}"'
    return f'"{key}"={value}' if value.isdigit() else f'"{word}"'


@click.command()
@campaign_argument
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--keep-going", is_flag=True, help="Commit each line alone, and pass over refusals.")
@json_option
def run(campaign: str, file: str, keep_going: bool, as_json: bool) -> None:
    """Run a script, all or nothing. A FILE of - is standard input."""
    name = "standard input" if file == "-" else file
    with opened(campaign) as found:
        lines = enumerate(_lines(file, name, live=keep_going), 1)
        numbered = ((number, line) for number, line in lines if not is_blank(line))
        if keep_going:
            ok = _run_each(found, numbered, as_json, name)
        else:
            ok = _run_all(found, list(numbered), as_json, name)
    sys.exit(0 if ok else 1)


def _lines(file: str, name: str, *, live: bool) -> Iterable[str]:
    if file != "-":
        return files.lines_of(files.read_text(Path(file)))
    if live:
        return files.read_lines(files.standard_input(), name)
    return files.lines_of(files.read_stream(files.standard_input(), name))


@contextmanager
def _after_commit() -> Iterator[None]:
    """The exit status says what was kept, so output that cannot be delivered must not change it."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        discard_output()
        if not isinstance(error, BrokenPipeError):
            complain(f"The replies cannot be printed ({error.strerror}), but the lines were run.")


def _run_each(
    campaign: Campaign, lines: Iterable[tuple[int, str]], as_json: bool, name: str
) -> bool:
    ok = True
    with progress("Line") as report:
        for number, line in lines:
            reply = _execute(campaign, line)
            with _after_commit():
                _tell(number, reply, as_json, where=f"{name}, line {number}: ")
            if reply.displaced:
                campaign.continue_in_copy(campaign_files.path_for_copy(campaign.path))
                complain(f"Stopped. All that came before is saved in {campaign.path}")
                return False
            ok &= reply.ok
            if report and not sys.stdout.isatty():
                report(number, 0)
    return ok


class _Stopped(Exception):
    def __init__(self, number: int, reply: Reply) -> None:
        self.number, self.reply = number, reply


def _run_all(campaign: Campaign, lines: list[tuple[int, str]], as_json: bool, name: str) -> bool:
    replies = []
    try:
        with (
            progress("Line") as report,
            progress(_REHEARSING) as report_run,
            campaign.all_or_nothing() as afterwards,
        ):
            for number, line in lines:
                reply = campaign.execute(line, progress=report_run)
                if not reply.ok:
                    raise _Stopped(number, reply)
                replies.append((number, reply))
                if report:
                    report(number, lines[-1][0])
    except _Stopped as stop:
        if as_json:
            _tell(stop.number, stop.reply, as_json, where="")
        complain(f"{name}, line {stop.number}: {stop.reply.text} Nothing in the script was kept.")
        return False
    with _after_commit():
        for number, reply in replies:
            _tell(number, reply, as_json, where="")
        for note in afterwards:
            (complain if as_json else say)(note.text)
    return True


def _tell(number: int, reply: Reply, as_json: bool, where: str) -> None:
    if as_json:
        outcome = {"ok": reply.ok, "entry": reply.entry, "text": reply.text, "value": reply.value}
        outcome |= {"read_as": reply.read_as} if reply.read_as else {}
        say(json.dumps({"line": number, **outcome}))
    elif not reply.ok:
        complain(where + reply.text)
    elif reply.lines:
        first, *rest = joined(reply.lines)
        entry = "" if reply.entry is None else f"#{reply.entry} "
        say(entry + first.text, *(f"    {line.text}" for line in rest))
        if reply.read_as:
            say(f"    Read as: {reply.read_as}")


COMMANDS = (do, run)
