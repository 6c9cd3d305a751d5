"""Loading and saving house rules as TOML."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from tracker.commands.setup.rule_numbers import set_rule
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.values import spelled
from tracker.errors import Refused
from tracker.files import lines_of, write_text
from tracker.language.arguments.basic import ArgumentType, Overwrite
from tracker.language.declarations.commands import Mode, command
from tracker.text import counted, listing

MAX_RULES_FILE, MAX_RULES_LINE = 200_000, 400

_TOML_PIECE = re.compile(
    r"""(?P<exact>"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'|\#.*)"""
    r"""|[“”„"](?P<double>[^“”"\n]*+)[“”"]"""
    r"""|[‘’'](?P<single>(?:[^’'\n]|’(?=\w))*+)[’']"""
    r"""|(?P<unclosed>[“”„"‘’'].*)|[\xa0\u202f]"""
)
"""A string or a comment, a string in a word processor's quotes, or a hard space."""


File = Annotated[str, ArgumentType(), "a TOML file"]


@command("rules load", "rules load house.toml")
def rules_load(decision: Decision, file: File) -> None:
    """Make house rules from a TOML file. The entry keeps the file's contents."""
    plain = _plain_toml(decision.inputs.file(file), file)
    try:
        made = [set_rule(decision, key, value) for key, value in _flattened(tomllib.loads(plain))]
    except (ValueError, Refused) as error:
        raise Refused(f"{file}: {error}") from None
    except RecursionError:
        raise Refused(f"{file} is nested too deeply to be house rules.") from None
    loaded = f"Loaded {counted(len(made), 'house rule')}"
    decision.reply.answer(f"{loaded}: {listing(made)}" if made else loaded)


def _plain_toml(text: str, file: str) -> str:
    """Undo a word processor's quotes and spaces, except inside values, and check the limits."""

    def straightened(piece: re.Match[str]) -> str:
        if piece["double"] is not None:
            return f'"{piece["double"]}"'
        if piece["single"] is not None:
            return f"'{piece['single']}'"
        return piece["exact"] or piece["unclosed"] or " "

    if len(text) <= MAX_RULES_FILE:
        plain = _TOML_PIECE.sub(straightened, "\n".join(lines_of(text)))
        # A key of very many parts is slow to parse. A long string is not.
        bare = _TOML_PIECE.sub(lambda piece: piece["unclosed"] or "", plain)
        if all(len(line) <= MAX_RULES_LINE for line in lines_of(bare)):
            return plain
    raise Refused(
        f"{file} is over the limits for house rules:"
        f" {MAX_RULES_FILE:,} characters, and {MAX_RULES_LINE} in a line outside quotes."
    )


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, spelled(value)


@command("rules save", "rules save my-rules.toml", mode=Mode.FILE)
def rules_save(
    decision: Decision,
    file: File,
    *,
    overwrite: Overwrite = False,
) -> None:
    """Write your house rules to a TOML file, for another campaign to load."""
    if not file.lower().endswith(".toml"):
        raise Refused(
            f"House rules are saved as TOML. Write: rules save {Path(file).stem or 'house'}.toml"
        )
    values = decision.house_rules.values
    rows = (
        " = ".join(
            json.dumps(side, ensure_ascii=False) for side in (key, "none" if v is None else v)
        )
        for key, v in values.items()
    )
    text = "".join(f"{row}\n" for row in rows)
    # What could not be loaded again is not saved.
    _plain_toml(text, file)
    write_text(Path(file), text, overwrite=overwrite)
    decision.reply.answer(f"Saved {counted(len(values), 'house rule')} to {file}")
