"""Recognising a pasted stat block, and a line that loads a file."""

from contextlib import suppress

from textual.dom import DOMNode

from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.files import user_path
from tracker.language.registry import registry_of
from tracker.language.words import MAX_BLOCK_LENGTH, split

_LEAST_BYTES_SHOWN = 20_000
_LONGEST_PASTE = 100_000


def statblock_lines(node: DOMNode, table: Table, pasted: str) -> list[str]:
    """A `statblock` line for each stat block in a pasted text. Lines of commands have none."""
    from tracker.importing.block_entries import entries_of
    from tracker.importing.blocks import as_lines

    first = "".join(pasted.split()[:1])
    is_command = first in (*registry_of(table).first_words, *table.house_rules.aliases)
    if is_command or len(pasted) > _LONGEST_PASTE:
        return []
    lines = [f"statblock {each}" for each in as_lines(pasted, entries_of(table))]
    if any(len(line) > MAX_BLOCK_LENGTH for line in lines):
        advice = "A block is too long for a line. Save the text in a file, and use sheets load."
        node.app.notify(advice, severity="warning")
    return lines


def file_in(line: str) -> str:
    """The file of a `sheets load` line. Empty for any other line."""
    with suppress(Refused):
        words = [word for word in split(line) if not word.pair()]
        if [word.keyword for word in words[:2]] == ["sheets", "load"] and words[2:]:
            return words[2].text
    return ""


def is_large(file: str) -> bool:
    """Whether loading it may take long enough to be felt."""
    with suppress(Refused, OSError, ValueError):
        return bool(file) and user_path(file).stat().st_size > _LEAST_BYTES_SHOWN
    return False
